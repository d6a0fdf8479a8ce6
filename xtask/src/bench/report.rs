//! Lays the figures out as Markdown.

use super::SIZES;
use super::measure::Figures;
use super::workload::Workload;

pub struct Row {
    pub workload: Workload,
    /// One for each of [`SIZES`].
    pub figures: [Figures; 2],
}

pub fn markdown(rows: &[Row], rounds: u32) -> String {
    let is_idle = |row: &&Row| row.workload == Workload::Idle;
    let (idle, scripted): (Vec<_>, Vec<_>) = rows.iter().partition(is_idle);
    let all: Vec<_> = rows.iter().collect();
    [
        format!("Headless, best of {rounds}. A ratio is the large level's figure over the small one's.\n"),
        table("Scripted frames", &scripted, &[FRAME, ENTITY]),
        table("Frames with nothing to do", &idle, &[IDLE_FRAME]),
        table("Loading and starting", &all, &[LOAD, MEMORY]),
    ]
    .concat()
}

/// Fills three columns: the small level, the large one and their ratio.
struct Quantity {
    unit: &'static str,
    decimals: usize,
    value: fn(&Figures, entities: usize) -> Option<f64>,
}

const FRAME: Quantity =
    Quantity { unit: "ms/frame", decimals: 2, value: |figures, _| Some(figures.frame_seconds * 1e3) };
const ENTITY: Quantity = Quantity {
    unit: "ns/entity",
    decimals: 0,
    value: |figures, entities| Some(figures.frame_seconds * 1e9 / entities as f64),
};
const IDLE_FRAME: Quantity =
    Quantity { unit: "µs/frame", decimals: 3, value: |figures, _| Some(figures.frame_seconds * 1e6) };
const LOAD: Quantity =
    Quantity { unit: "Seconds", decimals: 3, value: |figures, _| Some(figures.load_seconds) };
const MEMORY: Quantity =
    Quantity { unit: "Peak MB", decimals: 1, value: |figures, _| figures.peak_megabytes };

impl Quantity {
    fn headings(&self) -> [String; 3] {
        let [small, large] = SIZES.map(|size| format!("{}, {}k", self.unit, size / 1000));
        [small, large, "Ratio".to_owned()]
    }

    fn cells(&self, row: &Row) -> [String; 3] {
        let [small, large] = [0, 1].map(|size| (self.value)(&row.figures[size], SIZES[size]));
        let ratio = small.zip(large).map(|(small, large)| large / small);
        [(small, self.decimals), (large, self.decimals), (ratio, 2)].map(|cell| match cell {
            (Some(value), decimals) if value.is_finite() => format!("{value:.decimals$}"),
            _ => "-".to_owned(),
        })
    }
}

fn table(title: &str, rows: &[&Row], quantities: &[Quantity]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let headings: Vec<_> = quantities.iter().flat_map(Quantity::headings).collect();
    let mut text = format!("\n### {title}\n\n| Workload | {} |\n", headings.join(" | "));
    text += &format!("|---|{}\n", "--:|".repeat(headings.len()));
    for row in rows {
        let cells = quantities.iter().flat_map(|quantity| quantity.cells(row));
        let cells = cells.collect::<Vec<_>>().join(" | ");
        text += &format!("| `{}` | {cells} |\n", row.workload);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(workload: Workload, frame_seconds: f64, peak_megabytes: Option<f64>) -> String {
        let figures = [1.0, 11.0].map(|scale| Figures {
            frame_seconds: frame_seconds * scale,
            load_seconds: 0.1 * scale,
            peak_megabytes: peak_megabytes.map(|megabytes| megabytes * scale),
        });
        markdown(&[Row { workload, figures }], 3)
    }

    #[test]
    fn shows_both_sizes_and_their_ratio() {
        let text = report(Workload::Mover, 1e-3, Some(40.0));
        assert!(text.contains("| `mover` | 1.00 | 11.00 | 11.00 | 100 | 110 | 1.10 |"));
        assert!(text.contains("| `mover` | 0.100 | 1.100 | 11.00 | 40.0 | 440.0 | 11.00 |"));
        assert!(!text.contains("nothing to do"));
    }

    #[test]
    fn shows_a_dash_for_what_is_unknown() {
        let text = report(Workload::Idle, 0.0, None);
        assert!(text.contains("| `idle` | 0.000 | 0.000 | - |"));
        assert!(text.contains("| `idle` | 0.100 | 1.100 | 11.00 | - | - | - |"));
    }
}
