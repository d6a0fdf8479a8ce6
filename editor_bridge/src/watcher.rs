//! Tells which files were saved, however an editor goes about it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// One save is several events: a truncation and a write, or two renames. They come within this of each other.
const QUIET: Duration = Duration::from_millis(20);
/// A file that is written without end must not hold back the others.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// A level that is kept in a home folder must not take all of the system's watches.
const MAX_FOLDERS: usize = 2000;
const MAX_ENTRIES: usize = 50_000;
const IGNORED_FOLDERS: [&str; 3] = ["target", "node_modules", "__pycache__"];

/// Watches folders, and all below them.
pub struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<(Instant, Event)>,
    is_relevant: fn(&Path) -> bool,
    folders: BTreeSet<PathBuf>,
    changed: BTreeSet<PathBuf>,
    /// When the first and the last of `changed` came.
    span: Option<(Instant, Instant)>,
}

impl Watcher {
    /// Only files that pass `is_relevant` are told of. The error is the system's, in words.
    pub fn new(roots: &[PathBuf], is_relevant: fn(&Path) -> bool) -> Result<Self, String> {
        let (sender, events) = mpsc::channel();
        let pass_on = move |event: notify::Result<Event>| {
            // Reading a file is an event too, and reloading reads.
            if let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                let _ = sender.send((Instant::now(), event));
            }
        };
        let system = notify::recommended_watcher(pass_on).map_err(|error| error.to_string())?;
        let mut watcher = Self {
            system,
            events,
            is_relevant,
            folders: BTreeSet::new(),
            changed: BTreeSet::new(),
            span: None,
        };
        for root in roots.iter().filter_map(|root| std::path::absolute(root).ok()) {
            watcher.watch(&root).map_err(|error| error.to_string())?;
        }
        watcher.changed.clear();
        Ok(watcher)
    }

    /// The files and folders that have changed, come or gone, once their saving seems to be over.
    pub fn poll(&mut self) -> Option<BTreeSet<PathBuf>> {
        while let Ok((time, event)) = self.events.try_recv() {
            let is_only_metadata =
                matches!(event.kind, EventKind::Modify(notify::event::ModifyKind::Metadata(_)));
            for path in event.paths.into_iter().filter(|path| !is_ignored(path)) {
                let is_folder = path.is_dir() || self.folders.contains(&path);
                if is_folder && !is_only_metadata {
                    self.rewatch(&path);
                } else if is_folder || !(self.is_relevant)(&path) {
                    continue;
                }
                self.changed.insert(path);
                self.span = Some((self.span.map_or(time, |(first, _)| first), time));
            }
        }
        self.span.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= LONGEST_WAIT)?;
        Some(std::mem::take(&mut self.changed))
    }

    /// A folder that came, went or was swapped for another.
    fn rewatch(&mut self, folder: &Path) {
        for gone in self.folders.extract_if(.., |known| known.starts_with(folder)) {
            let _ = self.system.unwatch(&gone);
        }
        // It may be gone again already, and then there is nothing to watch.
        let _ = self.watch(folder);
    }

    /// What is in a new folder counts as changed: it was written before the watch began.
    fn watch(&mut self, root: &Path) -> notify::Result<()> {
        let entries = walkdir::WalkDir::new(root).follow_links(true).into_iter();
        for entry in
            entries.filter_entry(|it| it.depth() == 0 || !is_ignored(it.path())).take(MAX_ENTRIES).flatten()
        {
            if !entry.file_type().is_dir() {
                self.changed.extend(Some(entry.into_path()).filter(|path| (self.is_relevant)(path)));
            } else if self.folders.len() < MAX_FOLDERS && self.folders.insert(entry.path().to_owned()) {
                let watched = self.system.watch(entry.path(), RecursiveMode::NonRecursive);
                watched.or_else(|error| if entry.depth() == 0 { Err(error) } else { Ok(()) })?;
            }
        }
        Ok(())
    }
}

fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || IGNORED_FOLDERS.contains(&&*name)
}
