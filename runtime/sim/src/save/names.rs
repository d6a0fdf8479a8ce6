//! What a save calls things. No name depends on a handle, a row's place or which mods are there.

use std::collections::BTreeMap;

use moonlet_level::{Component, Text};
use serde::{Deserialize, Serialize};

use crate::EntityInfo;
use crate::check::script_name;

/// An entity's id, and one of [`row_names`].
pub(crate) type RowName = (Text, Text);
/// Its SCRIPT row, or for a `main` no id and its file.
pub(crate) type BehaviorName = RowName;
/// Its GUI's row, its own name if that finds it, and otherwise which child it is at each level.
pub(crate) type ControlName = (RowName, Text, Vec<usize>);

/// A handle. One to something that has ended has an empty name, and comes back as ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Name {
    /// What cannot be kept.
    Lost,
    Entity(Text),
    /// A destroyed entity's id, name and tag.
    Gone(Box<[Text; 3]>),
    /// Such as the `body` of an entity.
    Aspect(Text, Box<Name>),
    Behavior(BehaviorName),
    /// Which of its owner's saved timers it is.
    Timer(Box<(BehaviorName, usize)>),
    /// By its package.
    State(Text),
    /// None is the level's default.
    InputMap(Option<Text>),
    InputAction(Text, Text),
    Sound(RowName),
    /// Which of a package's saved sounds it is.
    PlayedSound(Text, usize),
    Particles(RowName),
    Label(RowName),
    Control(Box<ControlName>),
    /// Which of an entity's it is.
    Collider(Text, usize),
    Joint(RowName),
}

/// A name for each of the entity's rows, and then for each authored one that it no longer has.
///
/// It is the script or the type, `+` and the package for one that was added, and a count if several are alike.
pub(crate) fn row_names(info: &EntityInfo, package_name: impl Fn(u16) -> Text) -> Vec<Text> {
    let authored = info.source.as_ref().map_or(&[][..], |source| &source.entity().components);
    let mut authored_names =
        Vec::from_iter(counted(authored.iter().map(|row| kind_of(row).into())).map(Some));
    let stems = info.components.iter().map(|row| match info.authored_place(row) {
        Some(place) => authored_names[place].take().unwrap_or_default(),
        None => format!("{}+{}", kind_of(row), row.maker.map(&package_name).unwrap_or_default()).into(),
    });
    let mut names = Vec::from_iter(counted(stems));
    names.extend(authored_names.into_iter().flatten());
    names
}

fn kind_of(row: &Component) -> &str {
    if &*row.type_name == "SCRIPT" { script_name(row) } else { &row.type_name }
}

/// Each name, with a count if an earlier one is the same.
pub(crate) fn counted(stems: impl Iterator<Item = Text>) -> impl Iterator<Item = Text> {
    let mut counts = BTreeMap::new();
    stems.map(move |stem| match *counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(0) {
        0 => stem,
        earlier => format!("{stem}#{earlier}").into(),
    })
}
