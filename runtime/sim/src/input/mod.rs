//! Input: devices, and the maps of actions that they drive.
//!
//! A map or action keeps its id for as long as the game runs, by name. A handle that a module holds
//! therefore still works in the next level, and rests while a level lacks it.

mod action;
mod binding;
mod control;
mod devices;

use moonlet_level::{Data, DeclaredAction, Level, Package, Problem, Project, Reader, Text, did_you_mean};

pub use self::action::{Edge, InputAction};
pub use self::binding::Binding;
pub use self::control::Control;
pub use self::devices::{Devices, InputEvent};
use crate::Fault;
use crate::fields::Fields;
use crate::value::fault;

/// The `inputActions` of a level that has none, as JSON.
pub const BUILT_IN_INPUT: &str = include_str!("built_in.json");

/// A handle to an input map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputMapId(pub u32);

/// A handle to an input action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputActionId(pub u32);

impl InputMapId {
    /// Stands for whichever map is the running level's default.
    pub(crate) const DEFAULT: Self = Self(u32::MAX);
}

/// A group of actions that are switched on and off together.
#[non_exhaustive]
pub struct InputMap {
    /// What scripts call it.
    pub name: Text,
    /// From the next frame on, a disabled map's actions are at rest.
    pub is_enabled: bool,
    /// Whether the running level has it.
    exists: bool,
}

/// All that scripts can know of the player's hands.
#[derive(Default)]
#[non_exhaustive]
pub struct Input {
    /// The devices themselves.
    pub devices: Devices,
    /// Whether scripts want the pointer hidden and held in the window.
    pub captures_cursor: bool,
    /// While a modal screen is open: the only maps that work.
    pub(crate) live_maps: Option<Vec<InputMapId>>,
    maps: Vec<InputMap>,
    actions: Vec<InputAction>,
    default_map: usize,
    in_fixed_step: bool,
}

impl Input {
    /// Takes on a level's maps, all enabled. Keys that are held stay held.
    pub(crate) fn configure(&mut self, level: &Level) {
        self.maps.iter_mut().for_each(|map| map.exists = false);
        self.actions.iter_mut().for_each(|action| action.exists = false);
        self.captures_cursor = false;
        let built_in = serde_json::from_str(BUILT_IN_INPUT).unwrap_or_default();
        let authored = level.scene.fields.get("inputActions").filter(|block| !block.rows("maps").is_empty());
        let maps = authored.unwrap_or(&built_in).rows("maps");
        for row in maps {
            let map = self.map_id(row.text("name"));
            self.maps[map.0 as usize] =
                InputMap { name: row.text("name").into(), is_enabled: true, exists: true };
            for row in row.rows("actions") {
                self.action_named(map, row.text("name")).configure(row);
            }
        }
        let is_default = |row: &&Data| row.text("name") == level.scene.fields.text("defaultInputMap");
        let default = maps.iter().find(is_default).or(maps.first()).map_or("", |row| row.text("name"));
        self.default_map = self.map_id(default).0 as usize;
    }

    /// Takes on each package's `[actions]`, as the map `@NAME`.
    pub(crate) fn declare(&mut self, project: &Project, problems: &mut Vec<Problem>) {
        for action in self.actions.iter_mut().filter(|it| self.maps[it.map.0 as usize].name.starts_with('@'))
        {
            action.exists = false;
        }
        for package in project.packages().filter(|package| !package.actions.is_empty()) {
            let map = self.map_id(&format!("@{}", package.name));
            let own = &mut self.maps[map.0 as usize];
            own.is_enabled |= !std::mem::replace(&mut own.exists, true);
            for action in &package.actions {
                let bindings = declared_bindings(package, action, problems);
                self.action_named(map, &action.name).declare(bindings);
            }
        }
    }

    fn action_named(&mut self, map: InputMapId, name: &str) -> &mut InputAction {
        let known = self.actions.iter().position(|action| action.map == map && &*action.name == name);
        let index = known.unwrap_or_else(|| {
            self.actions.push(InputAction::new(map, name.into()));
            self.actions.len() - 1
        });
        &mut self.actions[index]
    }

    /// The action that the package with this name declares.
    pub fn declared_action(&self, package: &str, name: &str) -> Option<InputActionId> {
        let is_it = |action: &InputAction| {
            action.exists
                && &*action.name == name
                && self.maps[action.map.0 as usize].name.strip_prefix('@') == Some(package)
        };
        self.actions.iter().position(is_it).map(|index| InputActionId(index as u32))
    }

    /// The id of the map with this name, whether or not the running level has it.
    pub(crate) fn map_id(&mut self, name: &str) -> InputMapId {
        let index = self.maps.iter().position(|map| &*map.name == name).unwrap_or_else(|| {
            self.maps.push(InputMap { name: name.into(), is_enabled: true, exists: false });
            self.maps.len() - 1
        });
        InputMapId(index as u32)
    }

    /// The running level's map with this name.
    pub fn find_map(&self, name: &str) -> Result<InputMapId, Fault> {
        let found = self.maps.iter().position(|map| map.exists && &*map.name == name);
        found.map(|index| InputMapId(index as u32)).ok_or_else(|| {
            let names = self.maps.iter().filter(|map| map.exists).map(|map| &*map.name);
            missing(format!("this level has no input map \"{name}\""), name, names.collect())
        })
    }

    /// The action with this name in one of the running level's maps.
    pub fn find_action(&self, map: InputMapId, name: &str) -> Result<InputActionId, Fault> {
        let map_name = &self.map(map)?.name;
        let map = self.find_map(map_name)?;
        let actions =
            || self.actions.iter().zip(0..).filter(|(action, _)| action.exists && action.map == map);
        actions().find(|(action, _)| &*action.name == name).map(|(_, index)| InputActionId(index)).ok_or_else(
            || {
                let names = actions().map(|(action, _)| &*action.name).collect();
                missing(format!("the input map \"{map_name}\" has no action \"{name}\""), name, names)
            },
        )
    }

    /// Whether the pointer is hidden and held: scripts want that, and no modal screen is open.
    pub fn holds_cursor(&self) -> bool {
        self.captures_cursor && self.live_maps.is_none()
    }

    /// The running level's maps, and those that packages declare.
    pub fn maps(&self) -> Vec<InputMapId> {
        let mut maps = Vec::from_iter(self.maps.iter().zip(0..).filter(|(map, _)| map.exists));
        maps.sort_by_key(|(map, _)| map.name.starts_with('@'));
        maps.into_iter().map(|(_, index)| InputMapId(index)).collect()
    }

    /// A map's actions.
    pub fn actions(&self, map: InputMapId) -> Vec<InputActionId> {
        let is_its = |action: &InputAction| action.exists && action.map.0 as usize == self.index_of(map);
        self.actions
            .iter()
            .zip(0..)
            .filter(|(action, _)| is_its(action))
            .map(|(_, index)| InputActionId(index))
            .collect()
    }

    /// The map behind a handle.
    pub fn map(&self, id: InputMapId) -> Result<&InputMap, Fault> {
        self.maps.get(self.index_of(id)).ok_or_else(|| fault("bad-argument", "there is no such input map"))
    }

    /// Switches a map on or off.
    pub fn set_enabled(&mut self, id: InputMapId, is_enabled: bool) {
        let index = self.index_of(id);
        self.maps.get_mut(index).into_iter().for_each(|map| map.is_enabled = is_enabled);
    }

    fn index_of(&self, id: InputMapId) -> usize {
        if id == InputMapId::DEFAULT { self.default_map } else { id.0 as usize }
    }

    /// The action behind a handle.
    pub fn action(&self, id: InputActionId) -> Result<&InputAction, Fault> {
        self.actions.get(id.0 as usize).ok_or_else(|| fault("bad-argument", "there is no such input action"))
    }

    /// Replaces an action's bindings, for this level and all later ones. None puts the authored ones back.
    pub fn rebind(&mut self, id: InputActionId, mut bindings: Option<Vec<Binding>>) {
        if let Some(action) = self.actions.get_mut(id.0 as usize) {
            bindings
                .iter_mut()
                .flatten()
                .zip(&action.authored)
                .for_each(|(new, authored)| new.inherit(authored));
            action.chosen = bindings;
        }
    }

    /// Whether the edge came in this frame or, inside a fixed step, since the step before.
    pub fn had_edge(&self, id: InputActionId, edge: Edge) -> Result<bool, Fault> {
        let action = self.action(id)?;
        Ok((if self.in_fixed_step { action.step_edges } else { action.frame_edges }) & 1 << edge as u8 != 0)
    }

    /// Clears the last frame's edges, and takes in the mouse's motion, which is one value a frame.
    pub(crate) fn begin_frame(&mut self, events: &[InputEvent]) -> Vec<(InputActionId, Edge)> {
        self.devices.begin_frame();
        self.actions.iter_mut().for_each(|action| action.frame_edges = 0);
        events.iter().filter(|event| event.is_summed()).for_each(|event| self.devices.apply(event));
        self.follow_devices()
    }

    /// Takes in one of the frame's other events, and gives the edges that it makes.
    pub(crate) fn apply(&mut self, event: &InputEvent) -> Vec<(InputActionId, Edge)> {
        self.devices.apply(event);
        self.follow_devices()
    }

    fn follow_devices(&mut self) -> Vec<(InputActionId, Edge)> {
        let mut edges = Vec::new();
        for (action, index) in self.actions.iter_mut().zip(0..) {
            let is_own = |&map: &InputMapId| {
                map == action.map || (map == InputMapId::DEFAULT && action.map.0 as usize == self.default_map)
            };
            let is_held = self.live_maps.as_ref().is_some_and(|live| !live.iter().any(is_own));
            let is_live = action.exists && self.maps[action.map.0 as usize].is_enabled && !is_held;
            edges.extend(
                action.follow(is_live.then_some(&self.devices)).map(|edge| (InputActionId(index), edge)),
            );
        }
        edges
    }

    pub(crate) fn begin_fixed_step(&mut self) {
        self.in_fixed_step = true;
    }

    /// Also for a paused frame, whose presses must not wait for play to go on.
    pub(crate) fn end_fixed_step(&mut self) {
        self.in_fixed_step = false;
        self.actions.iter_mut().for_each(|action| action.step_edges = 0);
    }
}

/// A binding that names no control is left out, with a warning.
pub(crate) fn declared_bindings(
    package: &Package,
    action: &DeclaredAction,
    problems: &mut Vec<Problem>,
) -> Vec<Binding> {
    let read = |names: &Vec<Text>| {
        Binding::new(names.iter().map(|name| Control::named(name).map(Some)).collect::<Result<_, _>>()?)
    };
    let mut warn = |fault: Fault| {
        problems.push(fault.into_warning().in_file(package.settings_file()).at_line(action.line, ""))
    };
    action.bindings.iter().filter_map(|names| read(names).map_err(&mut warn).ok()).collect()
}

fn missing(message: String, name: &str, known: Vec<&str>) -> Fault {
    let hint =
        did_you_mean(name, known.iter().copied()).unwrap_or_else(|| format!("it has: {}", known.join(", ")));
    Box::new(fault("unknown-action", message).with_hint(hint))
}

/// Warns of each binding that names no control. The cursor is at the manifest's `inputActions`.
pub(crate) fn check(reader: &mut Reader, block: &Data) {
    fn each(reader: &mut Reader, owner: &Data, key: &str, visit: impl Fn(&mut Reader, &Data)) {
        for (index, row) in owner.rows(key).iter().enumerate() {
            reader.at_key(key, |reader| reader.at_index(index, |reader| visit(reader, row)));
        }
    }
    let check_binding = |reader: &mut Reader, row: &Data| {
        Binding::from_row(row).err().into_iter().for_each(|fault| reader.report(fault.into_warning()));
    };
    each(reader, block, "maps", |reader, map| {
        each(reader, map, "actions", |reader, action| each(reader, action, "bindings", check_binding));
    });
}
