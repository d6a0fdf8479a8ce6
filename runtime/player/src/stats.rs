//! `--stats`: where the time went, by mod, script and system.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use moonlet_sim::Span;

#[derive(Default)]
pub(crate) struct Stats(RefCell<Ledger>);

#[derive(Default)]
struct Ledger {
    accounts: Vec<Account>,
    /// By the address of a script or of a system's name, which is quicker than by text.
    known: HashMap<usize, usize>,
    /// The accounts of the open spans. Time goes to the innermost alone.
    open: Vec<usize>,
    since: Option<Instant>,
}

struct Account {
    /// None for a system.
    package: Option<String>,
    name: String,
    cost: Cost,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    calls: u64,
    time: Duration,
}

impl Ledger {
    fn settle(&mut self) {
        let now = Instant::now();
        if let Some((&account, since)) = self.open.last().zip(self.since) {
            self.accounts[account].cost.time += now - since;
        }
        self.since = Some(now);
    }
}

impl Stats {
    pub(crate) fn enter(&self, span: Span) {
        let ledger = &mut *self.0.borrow_mut();
        ledger.settle();
        let (address, package, name) = match span {
            Span::System(name) => (name.as_ptr().addr(), None, name),
            Span::Script(package, script) => {
                (std::ptr::from_ref(script).addr(), Some(package), script.path.as_str())
            }
        };
        let account = *ledger.known.entry(address).or_insert_with(|| {
            let (package, name) = (package.map(str::to_owned), name.to_owned());
            ledger.accounts.push(Account { package, name, cost: Cost::default() });
            ledger.accounts.len() - 1
        });
        ledger.accounts[account].cost.calls += 1;
        ledger.open.push(account);
    }

    pub(crate) fn exit(&self) {
        let ledger = &mut *self.0.borrow_mut();
        ledger.settle();
        ledger.open.pop();
    }

    /// The table for a run of this many frames. A system's time leaves out its scripts'.
    pub(crate) fn table(&self, frames: u64) -> String {
        let ledger = self.0.borrow();
        let mut sections: [(&str, BTreeMap<&str, Cost>); 3] =
            ["mod", "script", "system"].map(|it| (it, BTreeMap::new()));
        for Account { package, name, cost } in &ledger.accounts {
            let rows = package.as_ref().map_or(vec![(2, name)], |package| vec![(0, package), (1, name)]);
            for (section, name) in rows {
                let total = sections[section].1.entry(name).or_default();
                *total = Cost { calls: total.calls + cost.calls, time: total.time + cost.time };
            }
        }
        let names = sections.iter().flat_map(|(_, rows)| rows.keys());
        let width = names.map(|name| name.chars().count()).max().unwrap_or_default().max(12);
        let mut lines = vec![format!("{frames} frames")];
        for (title, rows) in sections {
            lines
                .push(format!("\n{title:width$}  {:>10}  {:>10}  {:>10}", "calls", "total ms", "ms a frame"));
            let mut rows = Vec::from_iter(rows);
            rows.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.time));
            for (name, Cost { calls, time }) in rows {
                let total = time.as_secs_f64() * 1000.0;
                let name = name.replace(char::is_control, " ");
                lines.push(format!(
                    "{name:width$}  {calls:>10}  {total:>10.2}  {:>10.4}",
                    total / frames.max(1) as f64
                ));
            }
        }
        lines.extend(peak_megabytes().map(|peak| format!("\npeak memory: {peak:.1} MB")));
        lines.join("\n")
    }
}

/// Only Linux says, without a system call of its own for each platform.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
