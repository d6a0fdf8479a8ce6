//! Finds nodes again in a model that was exported anew: by name first, and by index second.

use std::collections::{HashMap, HashSet};

use super::{ModelFile, text};
use crate::{Data, Text};

/// The index that each of the `former` nodes has `now`. Namesakes keep their order, and an index only
/// leads to a node that no name has claimed.
pub fn follow_nodes(former: &[Text], now: &[Text]) -> Vec<Option<usize>> {
    let mut free: HashMap<&Text, Vec<usize>> = HashMap::new();
    now.iter().enumerate().rev().for_each(|(index, name)| free.entry(name).or_default().push(index));
    let by_name = Vec::from_iter(former.iter().map(|name| free.get_mut(name)?.pop()));
    let unclaimed: HashSet<usize> = free.into_values().flatten().collect();
    by_name.into_iter().enumerate().map(|(index, found)| found.or(unclaimed.get(&index).copied())).collect()
}

/// Finds the nodes that one row names.
pub(super) struct Finder {
    former: Names,
    now: Names,
    followed: Vec<Option<usize>>,
    /// An index never leads to a node that the row knows by its name.
    known: HashSet<Text>,
}

struct Names {
    all: Vec<Text>,
    firsts: HashMap<Text, usize>,
}

impl Names {
    fn new(all: Vec<Text>) -> Self {
        Self {
            firsts: all.iter().enumerate().rev().map(|(index, name)| (name.clone(), index)).collect(),
            all,
        }
    }

    fn find(&self, name: &str, index: Option<usize>) -> Option<usize> {
        let exact = index.filter(|&index| self.all.get(index).is_some_and(|own| &**own == name));
        exact.or_else(|| self.firsts.get(name).copied())
    }
}

impl Finder {
    pub(super) fn new(now: Vec<Text>, row: &Data) -> Self {
        let listed = row.get("nodes").map_or(&[][..], Data::items);
        let former = Vec::from_iter(listed.iter().filter_map(Data::as_text).cloned());
        let edits = ["parts", "attachments"].into_iter().flat_map(|list| ModelFile::edits(row, list));
        let named = edits.flat_map(|edit| ["node", "parent"].map(|key| text(edit, key).into()));
        Self {
            followed: follow_nodes(&former, &now),
            known: named.chain(former.iter().cloned()).collect(),
            former: Names::new(former),
            now: Names::new(now),
        }
    }

    /// The node whose name and index an edit has under these keys.
    pub(super) fn find(&self, edit: &Data, [name, index]: [&str; 2]) -> Option<usize> {
        let (name, index) =
            (text(edit, name), edit.get(index).and_then(Data::as_number).map(|it| it as usize));
        if let Some(former) = self.former.find(name, index) {
            return self.followed[former];
        }
        let is_new = |&index: &usize| self.now.all.get(index).is_some_and(|name| !self.known.contains(name));
        self.now.find(name, index).or(index.filter(is_new))
    }
}
