//! Where the time and the memory went, by mod, script and system, for `--stats` and F3.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use moonlet_sim::{PackageUsage, Span};

#[derive(Default)]
pub(crate) struct Stats {
    ledger: RefCell<Ledger>,
    /// What drawing has cost so far. Empty without a window.
    pub(crate) passes: RefCell<Vec<moonlet_view::PassCost>>,
}

#[derive(Default)]
struct Ledger {
    /// One for each name, however often its script is replaced.
    accounts: Vec<Account>,
    /// By the address of a script or of a system's name, which is quicker than by text. It is only a
    /// guess, since a new script may take a dropped one's address.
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
pub(crate) struct Cost {
    pub(crate) calls: u64,
    pub(crate) time: Duration,
}

/// The costs at one moment, to measure from. The default is the start of the run.
#[derive(Default)]
pub(crate) struct Mark(Vec<Cost>);

/// Each list has the slowest first. A system's time leaves out its scripts'.
pub(crate) struct Report {
    pub(crate) packages: Vec<Entry>,
    pub(crate) systems: Vec<Entry>,
}

/// A package, a script or a system.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) cost: Cost,
    pub(crate) bytes: Option<usize>,
    pub(crate) is_stopped: bool,
    pub(crate) scripts: Vec<Entry>,
}

impl Ledger {
    fn settle(&mut self) {
        let now = Instant::now();
        if let Some((&account, since)) = self.open.last().zip(self.since) {
            self.accounts[account].cost.time += now - since;
        }
        self.since = Some(now);
    }

    fn account_of(&mut self, address: usize, package: Option<&str>, name: &str) -> usize {
        let fits = |account: &Account| account.name == name && account.package.as_deref() == package;
        if let Some(&index) = self.known.get(&address).filter(|&&index| fits(&self.accounts[index])) {
            return index;
        }
        let index = self.accounts.iter().position(fits).unwrap_or_else(|| {
            let (package, name) = (package.map(str::to_owned), name.to_owned());
            self.accounts.push(Account { package, name, cost: Cost::default() });
            self.accounts.len() - 1
        });
        self.known.insert(address, index);
        index
    }
}

impl Stats {
    pub(crate) fn enter(&self, span: Span) {
        let ledger = &mut *self.ledger.borrow_mut();
        ledger.settle();
        let account = match span {
            Span::System(name) => ledger.account_of(name.as_ptr().addr(), None, name),
            Span::Script(package, script) => {
                ledger.account_of(std::ptr::from_ref(script).addr(), Some(package), &script.file)
            }
        };
        ledger.accounts[account].cost.calls += 1;
        ledger.open.push(account);
    }

    pub(crate) fn exit(&self) {
        let ledger = &mut *self.ledger.borrow_mut();
        ledger.settle();
        ledger.open.pop();
    }

    /// Keeps the addresses of replaced scripts from piling up.
    pub(crate) fn forget_addresses(&self) {
        self.ledger.borrow_mut().known.clear();
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.ledger.borrow().accounts.iter().map(|account| account.cost).collect())
    }

    /// The time since `mark`, beside the memory in `usage`.
    pub(crate) fn report(&self, mark: &Mark, usage: &[PackageUsage]) -> Report {
        let ledger = self.ledger.borrow();
        let mut packages: BTreeMap<&str, (Entry, BTreeMap<&str, Entry>)> = BTreeMap::new();
        let mut systems: BTreeMap<&str, Entry> = BTreeMap::new();
        for used in usage {
            let (package, scripts) = packages.entry(&used.name).or_default();
            (package.bytes, package.is_stopped) = (Some(used.bytes), used.is_stopped);
            for (file, bytes) in &used.scripts {
                scripts.entry(file).or_default().bytes = Some(*bytes);
            }
        }
        for (index, Account { package, name, cost }) in ledger.accounts.iter().enumerate() {
            let before = mark.0.get(index).copied().unwrap_or_default();
            let cost = Cost { calls: cost.calls - before.calls, time: cost.time - before.time };
            match package {
                _ if cost.calls == 0 => {}
                None => systems.entry(name).or_default().cost = cost,
                Some(package) => {
                    let (package, scripts) = packages.entry(package).or_default();
                    scripts.entry(name).or_default().cost = cost;
                    package.cost.calls += cost.calls;
                    package.cost.time += cost.time;
                }
            }
        }
        let packages = (packages.into_iter())
            .map(|(name, (package, scripts))| (name, Entry { scripts: slowest_first(scripts), ..package }));
        Report { packages: slowest_first(packages), systems: slowest_first(systems) }
    }

    /// The table for a run of this many frames.
    pub(crate) fn table(&self, frames: u64, usage: &[PackageUsage]) -> String {
        let Report { packages, systems } = self.report(&Mark::default(), usage);
        let mut scripts = Vec::new();
        for package in &packages {
            scripts.extend(package.scripts.iter().map(|script| (script, &*package.name)));
        }
        scripts.sort_by_key(|(script, _)| Reverse(script.cost.time));
        let states =
            packages.iter().map(|package| (package, if package.is_stopped { "stopped" } else { "" }));
        let sections = [
            (["mod", "memory KB", ""], states.collect()),
            (["script", "memory KB", "mod"], scripts),
            (["system", "", ""], systems.iter().map(|system| (system, "")).collect()),
        ];

        let entries = sections.iter().flat_map(|(_, rows)| rows);
        let width = entries.map(|(entry, _)| entry.name.chars().count()).max().unwrap_or_default().max(14);
        let line = |[name, calls, total, each, memory, note]: [&str; 6]| {
            let line = format!("{name:width$}  {calls:>10}  {total:>10}  {each:>10}  {memory:>10}  {note}");
            line.trim_end().replace(char::is_control, " ")
        };
        let mut lines = vec![format!("{frames} frames")];
        for ([title, memory, note], rows) in sections {
            lines.extend([String::new(), line([title, "calls", "total ms", "ms a frame", memory, note])]);
            for (entry, note) in rows {
                let (calls, total) = (entry.cost.calls.to_string(), format!("{:.2}", entry.milliseconds(1)));
                let each = format!("{:.4}", entry.milliseconds(frames));
                lines.push(line([&entry.name, &calls, &total, &each, &entry.kilobytes(), note]));
            }
        }
        for (index, pass) in self.passes.borrow().iter().enumerate() {
            let heads = ["pass", "pictures", "draw calls", "CPU ms", "", ""];
            lines.extend((index == 0).then(|| format!("\n{}", line(heads))));
            let (pictures, milliseconds) = (pass.pictures.max(1), pass.time.as_secs_f64() * 1000.0);
            let (calls, each) =
                (pass.calls.div_ceil(pictures).to_string(), format!("{:.3}", milliseconds / pictures as f64));
            lines.push(line([pass.name, &pictures.to_string(), &calls, &each, "", ""]));
        }
        lines.extend(peak_megabytes().map(|peak| format!("\npeak memory: {peak:.1} MB")));
        lines.join("\n")
    }
}

impl Entry {
    /// Its time, shared among this many frames.
    pub(crate) fn milliseconds(&self, frames: u64) -> f64 {
        self.cost.time.as_secs_f64() * 1000.0 / frames.max(1) as f64
    }

    /// Empty where memory is not counted.
    pub(crate) fn kilobytes(&self) -> String {
        self.bytes.map(|bytes| format!("{:.1}", bytes as f64 / 1000.0)).unwrap_or_default()
    }
}

fn slowest_first<'a>(entries: impl IntoIterator<Item = (&'a str, Entry)>) -> Vec<Entry> {
    let named = entries.into_iter().map(|(name, entry)| Entry { name: name.to_owned(), ..entry });
    let mut entries: Vec<Entry> = named.collect();
    entries.sort_by_key(|entry| Reverse(entry.cost.time));
    entries
}

/// Only Linux says, without a system call of its own for each platform.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

#[cfg(test)]
mod tests {
    use super::Ledger;

    #[test]
    fn an_account_follows_its_name_and_not_its_address() {
        let mut ledger = Ledger::default();
        let door = ledger.account_of(1, Some("game"), "Door.lua");
        assert_eq!(ledger.account_of(2, Some("game"), "Door.lua"), door);
        assert_ne!(ledger.account_of(1, Some("game"), "Lift.lua"), door);
        assert_ne!(ledger.account_of(2, Some("mod"), "Door.lua"), door);
    }
}
