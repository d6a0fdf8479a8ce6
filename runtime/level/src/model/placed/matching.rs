//! Finds nodes again in a model that was exported anew: by name first, and by index second.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::ModelFile;
use crate::{Data, Text};

pub(super) const NODE: [&str; 2] = ["node", "index"];
pub(super) const PARENT: [&str; 2] = ["parent", "parentIndex"];

/// A node's name, and how many of that name come before it.
type Key = (Text, usize);

/// The index that each of the `former` nodes has `now`. Namesakes keep their order. An index only leads
/// to a node that no name has claimed, and only where the nodes around it have kept theirs.
pub fn follow_nodes(former: &[Text], now: &[Text]) -> Vec<Option<usize>> {
    let now = Names::new(now);
    let by_name = Vec::from_iter(Names::new(former).keys.iter().map(|key| now.index(key)));
    let claimed: HashSet<usize> = by_name.iter().flatten().copied().collect();
    let survivors = Survivors::new(by_name.iter().copied().enumerate());
    let is_open = |at: &usize| *at < now.keys.len() && !claimed.contains(at) && survivors.vouch_for(*at);
    by_name.iter().enumerate().map(|(index, found)| found.or(Some(index).filter(is_open))).collect()
}

/// Whether each node that has kept its name has kept its index too, by its former index.
struct Survivors(BTreeMap<usize, bool>);

impl Survivors {
    fn new(moves: impl Iterator<Item = (usize, Option<usize>)>) -> Self {
        Self(moves.filter_map(|(former, now)| Some((former, now? == former))).collect())
    }

    /// Whether the nearest on either side of an index are where they were.
    fn vouch_for(&self, index: usize) -> bool {
        let nearest = [self.0.range(..index).next_back(), self.0.range(index..).next()];
        nearest.into_iter().flatten().all(|(_, &has_stayed)| has_stayed)
    }
}

struct Names {
    keys: Vec<Key>,
    indices: HashMap<Text, Vec<usize>>,
}

impl Names {
    fn new<'a>(all: impl IntoIterator<Item = &'a Text>) -> Self {
        let (mut keys, mut indices) = (Vec::new(), HashMap::<Text, Vec<usize>>::new());
        for (index, name) in all.into_iter().enumerate() {
            let namesakes = indices.entry(name.clone()).or_default();
            keys.push((name.clone(), namesakes.len()));
            namesakes.push(index);
        }
        Self { keys, indices }
    }

    fn listed_in(row: &Data) -> Self {
        Self::new(row.items_at("nodes").iter().filter_map(Data::as_text))
    }

    fn index(&self, (name, before): &Key) -> Option<usize> {
        self.indices.get(name)?.get(*before).copied()
    }

    fn key(&self, name: &str, index: Option<usize>) -> Option<Key> {
        let exact = index.and_then(|index| self.keys.get(index)).filter(|(own, _)| &**own == name);
        exact.cloned().or_else(|| Some((self.indices.get_key_value(name)?.0.clone(), 0)))
    }
}

/// For each node that a row names and its file does not, the name that it has now, or had last.
#[derive(Debug, Default)]
pub struct Renames(BTreeMap<Key, Key>);

/// The version of a file that a running game had until now.
pub struct LastVersion<'a> {
    /// Its nodes' names.
    pub names: &'a [Text],
    /// The index that each of them has now.
    pub followed: &'a [Option<usize>],
    /// What the row's names had come to in it.
    pub renames: &'a Renames,
}

impl ModelFile {
    /// Follows a row's names into this file: from the `last` version if that knew them, and else by the row's indices.
    pub fn renames(&self, row: &Data, last: Option<LastVersion>) -> Renames {
        let (names, none) = (self.names(), Renames::default());
        let finder = Finder::new(&names, row, &none);
        let Finder { listed, now, .. } = &finder;
        let edits = ["parts", "attachments", "overrides"].into_iter().flat_map(|it| Self::edits(row, it));
        let named = edits.flat_map(|edit| [NODE, PARENT].map(|keys| finder.key(edit, keys)));
        let unlisted = named.filter(|(key, _)| !key.0.is_empty() && listed.index(key).is_none());
        let mut all = Vec::from_iter(listed.keys.iter().cloned().zip((0..).map(Some)).chain(unlisted));
        // Of two mentions of one node, that with an index counts.
        all.sort_by_key(|(_, index)| index.is_some());

        let known: HashSet<&Key> = all.iter().map(|(key, _)| key).collect();
        let survivors = Survivors::new(all.iter().filter_map(|(key, at)| Some(((*at)?, now.index(key)))));
        let by_index = |index: Option<usize>| {
            now.keys.get(index.filter(|&it| survivors.vouch_for(it))?).filter(|key| !known.contains(key))
        };
        let last = last.map(|last| (Names::new(last.names), last));
        let by_history = |key| {
            let (names, last) = last.as_ref()?;
            let latest = last.renames.0.get(key);
            let Some(index) = names.index(latest.unwrap_or(key)) else { return latest };
            let followed = last.followed.get(index).copied().flatten();
            followed.and_then(|index| now.keys.get(index)).or(names.keys.get(index))
        };
        let mut renames = BTreeMap::new();
        for (key, index) in all.iter().filter(|(key, _)| now.index(key).is_none()) {
            renames.insert(key.clone(), by_history(key).or_else(|| by_index(*index)).unwrap_or(key).clone());
        }
        Renames(renames)
    }
}

impl Renames {
    /// What the first node of a name is called now.
    pub(super) fn name_of<'a>(&'a self, name: &'a Text) -> &'a Text {
        self.0.get(&(name.clone(), 0)).map_or(name, |(now, _)| now)
    }
}

/// Finds the nodes that one row names.
pub(super) struct Finder<'a> {
    listed: Names,
    now: Names,
    renames: &'a Renames,
}

impl<'a> Finder<'a> {
    pub(super) fn new(now: &[Text], row: &Data, renames: &'a Renames) -> Self {
        Self { listed: Names::listed_in(row), now: Names::new(now), renames }
    }

    /// The node whose name and index an edit has under these keys.
    pub(super) fn find(&self, edit: &Data, keys: [&str; 2]) -> Option<usize> {
        self.now.index(&self.latest(edit, keys))
    }

    /// The name that it has now, or had last.
    pub(super) fn name(&self, edit: &Data, keys: [&str; 2]) -> Text {
        self.latest(edit, keys).0
    }

    fn latest(&self, edit: &Data, keys: [&str; 2]) -> Key {
        let (key, _) = self.key(edit, keys);
        self.renames.0.get(&key).cloned().unwrap_or(key)
    }

    fn key(&self, edit: &Data, [name, index]: [&str; 2]) -> (Key, Option<usize>) {
        let (name, index) = (edit.text_at(name), edit.number_at(index).map(|it| it as usize));
        let key = self.listed.key(name, index).or_else(|| self.now.key(name, index));
        (key.unwrap_or_else(|| (name.into(), 0)), index)
    }
}
