//! An action: its value, and the moments at which that changes.

use glam::Vec2;
use moonlet_level::{Data, Text};

use super::binding::narrow;
use super::{Binding, Control, Devices, InputMapId};
use crate::fields::Fields;

/// A control counts as pressed beyond this.
const PRESS_POINT: f32 = 0.5;

/// Something that happens to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// It went past the press point.
    Pressed,
    /// It came back.
    Released,
    /// A button was pressed, or a value left zero.
    Started,
    /// A button was pressed, or a value changed.
    Performed,
    /// A button was released, or a value came back to zero.
    Canceled,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Button,
    Value,
    Passthrough,
}

/// One thing that the player can do.
#[non_exhaustive]
pub struct InputAction {
    /// What scripts call it.
    pub name: Text,
    pub(super) authored: Vec<Binding>,
    pub(crate) map: InputMapId,
    /// Whether the running level has it.
    pub(super) exists: bool,
    /// A player's own choice outlives the level that it was made in.
    pub(super) chosen: Option<Vec<Binding>>,
    kind: Kind,
    is_vector: bool,
    value: Vec2,
    /// Bits of the edges in this frame, and of those that no fixed step has seen yet.
    pub(super) frame_edges: u8,
    pub(super) step_edges: u8,
}

impl InputAction {
    pub(super) fn new(map: InputMapId, name: Text) -> Self {
        Self {
            name,
            authored: Vec::new(),
            map,
            exists: false,
            chosen: None,
            kind: Kind::Button,
            is_vector: false,
            value: Vec2::ZERO,
            frame_edges: 0,
            step_edges: 0,
        }
    }

    /// Takes on a checked row of a manifest's `actions`.
    pub(super) fn configure(&mut self, row: &Data) {
        self.exists = true;
        self.is_vector = row.text("controlType") == "VECTOR2";
        self.kind = match row.text("type") {
            "VALUE" => Kind::Value,
            "PASSTHROUGH" => Kind::Passthrough,
            _ => Kind::Button,
        };
        // The level's check reports the bindings that are left out here.
        self.authored = row.rows("bindings").iter().flat_map(Binding::from_row).collect();
    }

    /// Takes on the bindings of a settings file. They tell what kind of action it is.
    pub(super) fn declare(&mut self, bindings: Vec<Binding>) {
        let is_button =
            |it: &Binding| it.controls().count() == 1 && it.controls().flatten().all(Control::is_button);
        self.exists = true;
        self.is_vector = bindings.iter().any(|binding| binding.read(&Devices::default()).1);
        self.kind = if bindings.iter().all(is_button) { Kind::Button } else { Kind::Value };
        self.authored = bindings;
    }

    /// Its controls. The one that is pushed furthest counts.
    pub fn bindings(&self) -> &[Binding] {
        self.chosen.as_ref().unwrap_or(&self.authored)
    }

    /// Its value as a vector. A single axis is `x`.
    pub fn vector(&self) -> Vec2 {
        self.value
    }

    /// Its value as a number. A vector gives its length.
    pub fn number(&self) -> f32 {
        narrow((self.value, self.is_vector))
    }

    /// Whether it is pushed beyond half way.
    pub fn is_pressed(&self) -> bool {
        self.value.length() > PRESS_POINT
    }

    /// Follows the devices, or with none goes to rest, and gives the edges in order.
    pub(super) fn follow(&mut self, devices: Option<&Devices>) -> impl Iterator<Item = Edge> + use<> {
        let readings = devices
            .into_iter()
            .flat_map(|devices| self.bindings().iter().map(|binding| binding.read(devices)));
        let furthest =
            readings.reduce(|best, next| if next.0.length() > best.0.length() { next } else { best });
        let value =
            furthest.map_or(Vec2::ZERO, |it| if self.is_vector { it.0 } else { Vec2::X * narrow(it) });
        let (was_pressed, former) = (self.is_pressed(), std::mem::replace(&mut self.value, value));
        let (pressed, released) = (!was_pressed && self.is_pressed(), was_pressed && !self.is_pressed());
        let (changed, is_zero) = (value != former, value == Vec2::ZERO);
        let [started, performed, canceled] = match self.kind {
            Kind::Button => [pressed, pressed, released],
            Kind::Value => [changed && former == Vec2::ZERO, changed && !is_zero, changed && is_zero],
            Kind::Passthrough => [false, changed, false],
        };
        let edges = [
            (pressed, Edge::Pressed),
            (released, Edge::Released),
            (started, Edge::Started),
            (performed, Edge::Performed),
            (canceled, Edge::Canceled),
        ];
        let edges = edges.into_iter().filter_map(|(happened, edge)| happened.then_some(edge));
        let bits = edges.clone().fold(0, |bits, edge| bits | 1 << edge as u8);
        self.frame_edges |= bits;
        self.step_edges |= bits;
        edges
    }
}
