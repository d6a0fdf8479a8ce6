//! Boxes of plain text over the picture, laid out on a grid of characters.

use glam::Vec2;

/// A character's width and height in pixels, on a screen of usual density.
const CELL: [u32; 2] = [8, 16];

/// A picture, divided into the cells that characters take.
#[derive(Clone, Copy)]
pub struct Grid {
    /// In pixels.
    pub size: [u32; 2],
    /// How many times larger text is than on a screen of usual density.
    pub scale: u32,
}

impl Grid {
    /// All of the picture.
    pub fn area(self) -> Area {
        let [width, height] = (glam::UVec2::from(self.size).as_vec2() / self.cell()).to_array();
        Area { left: 0, top: 0, width: width as usize, height: height as usize }
    }

    /// The column and row under a pointer.
    pub fn cell_at(self, pointer: Vec2) -> [usize; 2] {
        (pointer / self.cell()).to_array().map(|place| place as usize)
    }

    pub(crate) fn cell(self) -> Vec2 {
        (glam::UVec2::from(CELL) * self.scale.max(1)).as_vec2()
    }
}

/// A rectangle of cells, counted from the top left corner.
#[derive(Clone, Copy, Default)]
#[expect(missing_docs, reason = "the fields name themselves")]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// How many characters fit in a row, between margins of one cell.
    pub fn text_width(self) -> usize {
        self.width.saturating_sub(2).max(1)
    }

    /// Whether the cell at this column and row is inside.
    pub fn contains(self, [column, row]: [usize; 2]) -> bool {
        (self.left..self.left + self.width).contains(&column)
            && (self.top..self.top + self.height).contains(&row)
    }

    /// The first `rows`, and the rest.
    pub fn split(self, rows: usize) -> (Self, Self) {
        let rows = rows.min(self.height);
        (Self { height: rows, ..self }, Self { top: self.top + rows, height: self.height - rows, ..self })
    }
}

/// A dark box with rows of text. What does not fit is cut off.
pub struct Panel {
    /// Where it is.
    pub area: Area,
    /// From the top.
    pub rows: Vec<Row>,
}

/// One line of a panel.
#[derive(Clone)]
pub struct Row {
    /// Shown as it is: there is no markup.
    pub text: String,
    /// Its colour.
    pub tone: Tone,
    /// Whether a bar lies behind it.
    pub is_marked: bool,
    /// The character that a text cursor stands before.
    pub caret: Option<usize>,
}

impl Row {
    /// With no bar and no cursor.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone, is_marked: false, caret: None }
    }
}

/// What a row's colour says about it.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum Tone {
    Plain,
    Faint,
    Heading,
    Warning,
    Error,
}
