//! All that a save holds. An entity goes by its id and a package by its name, which for the game is empty.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Data, Solid, Text};
use serde::{Deserialize, Serialize};

use super::{BehaviorName, ControlName, Name, Patch, RowName, Tree, records};
use crate::animation::SavedAnimation;
use crate::cameras::SavedRig;
use crate::clock::SavedClock;
use crate::physics::{SavedBody, SavedJoint, SavedSpace};
use crate::simulation::{SavedMap, SavedMedium, SavedModel, SavedSound};

records! {
    struct Save {
        /// The name of the game that wrote it.
        game: Text,
        /// Its package and its path there.
        level: (Text, Text),
        clock: SavedClock,
        /// The level's own entities that are gone.
        destroyed: Vec<Text>,
        /// Empty for none.
        camera: Option<Text>,
        graphics: Vec<(Text, Data)>,
        space: SavedSpace,
        disabled_input_maps: Vec<Text>,
        captures_cursor: bool,
        /// The game's first.
        sections: Vec<Section>,
    }

    /// All that is one package's. That of a mod which is not there goes from save to save unread.
    struct Section {
        package: Text,
        version: Text,
        /// Whether its mod was not running, so that its changes to others' variables were undone.
        is_carried: bool,
        /// The scaled and the unscaled time, which its timers count by.
        time: [f64; 2],
        random: (u128, u128),
        /// The seed and the number that its next entity's id comes from.
        numbering: (u64, u64),
        /// The blocks and the names of blocks that count against its caps.
        blocks: (u32, u32),
        /// Oldest first. One that is as the level has it is left out.
        entities: Vec<SavedEntity>,
        /// For each spawned copy: the ids in its template, each with the entity that stands for it.
        copies: Vec<Vec<(Text, Text)>>,
        /// The components that it has added, and where each is: the entity, which of these, and its `index`.
        rows: Vec<SavedRow>,
        row_places: Vec<(Text, usize, u32)>,
        behaviors: Vec<SavedBehavior>,
        changes: Vec<SavedChange>,
        sounds: Vec<SavedSound>,
        /// What the script host has kept.
        data: Tree,
    }

    /// How an entity differs from what it was made from.
    struct SavedEntity {
        id: Text,
        origin: Origin,
        /// Which of its section's.
        copies: Option<usize>,
        name: Option<Text>,
        tag: Option<Text>,
        /// Empty for none.
        parent: Option<Text>,
        position: Option<DVec3>,
        rotation: Option<Quat>,
        scale: Option<Vec3>,
        /// Its pose in the world, if its parent is a mod's or a model's part, and so may not be there.
        adrift: Option<Box<(DVec3, Quat, Vec3)>>,
        visible: Option<bool>,
        is_inactive: bool,
        removed_rows: Vec<Text>,
        light: Option<Patch>,
        camera: Option<Patch>,
        paint: Patch,
        inputs: Vec<(Text, [f32; 4])>,
        morphs: Vec<f32>,
        /// A component's type, a field and its value.
        tuned: Vec<(Text, Text, Data)>,
        body: Option<Box<SavedBody>>,
        /// These two go by their rows' names.
        joints: Vec<(Text, SavedJoint)>,
        media: Vec<(Text, SavedMedium)>,
        rig: Option<Box<SavedRig>>,
        animation: Option<Box<SavedAnimation>>,
        map: Option<Box<SavedMap>>,
        model: Option<Box<SavedModel>>,
    }

    struct SavedRow {
        type_name: Text,
        label: Option<Text>,
        /// As a manifest writes them.
        fields: Data,
        /// Whether it came with its entity, as a primitive's collider does.
        is_innate: bool,
    }

    struct SavedBehavior {
        name: BehaviorName,
        /// Its script's.
        file: Text,
        /// Behaviors take their turns in this order.
        order: u64,
        is_dormant: bool,
        is_disabled: bool,
        /// Whether it had functions or screens, which a `main` makes again.
        is_incomplete: bool,
        /// How many lasting timers of a `main` had functions.
        functions: usize,
        timers: Vec<SavedTimer>,
        /// What it did as it started, which an edit of its file undoes.
        setup: Vec<SavedStep>,
    }

    struct SavedTimer {
        order: u64,
        is_unscaled: bool,
        is_paused: bool,
        time: f64,
        method: Option<Text>,
        task: SavedTask,
    }

    struct SavedTween {
        target: Tree,
        property: Text,
        start: Tree,
        goal: Tree,
        seconds: f64,
        ease: String,
    }

    struct SavedRule {
        row: Data,
        tag: Option<Text>,
        name: Option<Text>,
        id: Option<Text>,
        beside: Option<Text>,
        block: Option<Text>,
    }

    /// What a mod has written into another's variable.
    struct SavedChange {
        behavior: BehaviorName,
        variable: Text,
        former: Tree,
        written: Tree,
    }
}

/// What an entity was made from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// It is one of the level's own.
    #[default]
    Level,
    /// The level's entity with this id.
    Template(Text),
    /// A package, a prefab's path there, and an id in that.
    Prefab(Text, Text, Text),
    /// The entity that has a model, and the name of one of its parts.
    Part(Text, Text),
    /// The same for a copy of that part.
    PartCopy(Text, Text),
    Nothing,
    Solid(Solid, [f32; 4]),
    /// A map's entity, and a cell.
    Block(Text, [i32; 3]),
    /// It only looks like the block of this name.
    BlockModel(Text),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum SavedTask {
    #[default]
    Once,
    Every(f64),
    Updater,
    Tween(Box<SavedTween>),
    Rule(Box<SavedRule>),
    /// An action, and the number of its edge.
    Input(Name, u8),
    Event(Text),
    Press,
    Control(Box<ControlName>, Text),
    /// The end of one of an entity's playbacks, or of a sound, and whether only playing to the end counts.
    Clip(Text, usize, bool),
    Sound(Name, bool),
    /// The method, and the behavior or the script that has it.
    Wrapper(Text, BehaviorName),
    ScriptWrapper(Text, Text),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum SavedStep {
    Entity(Text),
    Row(RowName),
    Change(BehaviorName, Text),
    ModelEdits(Text),
}

impl Section {
    /// Leaves only what outlives a level.
    pub(crate) fn leave_level(&mut self) {
        let Self { package, version, random, numbering, data, .. } = std::mem::take(self);
        *self = Self { package, version, random, numbering, data, ..Self::default() };
    }
}
