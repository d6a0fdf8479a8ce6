//! Bindings: how controls give an action its value.

use glam::Vec2;
use moonlet_level::Data;

use super::{Control, Devices};
use crate::Fault;
use crate::fields::Fields;
use crate::value::fault;

/// One control, perhaps scaled or cut to half of its range.
#[derive(Clone, Debug)]
struct Part {
    control: Control,
    scale: f32,
    /// 1 or -1 to read only that half of an axis, as a positive value.
    half: Option<f32>,
}

/// One control, or two that make an axis, or four that make a vector.
#[derive(Clone, Debug)]
pub struct Binding(Vec<Option<Part>>);

/// The parts of each composite, in the order of [`Binding::new`].
const COMPOSITES: [(&str, &[&str]); 2] =
    [("1DAXIS", &["positive", "negative"]), ("2DVECTOR", &["up", "down", "left", "right"])];

impl Binding {
    /// Takes one control, or positive and negative, or up, down, left and right. A composite may lack some.
    pub fn new(controls: Vec<Option<Control>>) -> Result<Self, Fault> {
        if ![1, 2, 4].contains(&controls.len()) {
            let message =
                "a binding is one control, or two (positive, negative), or four (up, down, left, right)";
            return Err(fault("bad-argument", message));
        }
        Ok(Self(
            controls
                .into_iter()
                .map(|control| Some(Part { control: control?, scale: 1.0, half: None }))
                .collect(),
        ))
    }

    /// Reads a checked row of a manifest's `bindings`.
    pub(crate) fn from_row(row: &Data) -> Result<Self, Fault> {
        let composite = COMPOSITES.iter().find(|(name, _)| row.text("composite") == *name);
        let rows = match composite {
            Some((_, names)) => names.iter().map(|name| row.get("parts")?.get(name)).collect(),
            None => vec![Some(row)],
        };
        let parts = rows.into_iter().map(|row| row.map_or(Ok(None), Part::from_row));
        parts.collect::<Result<_, _>>().map(Self)
    }

    /// Its controls, in the order of [`new`](Self::new). A composite may lack some.
    pub fn controls(&self) -> impl Iterator<Item = Option<&Control>> {
        self.0.iter().map(|part| part.as_ref().map(|part| &part.control))
    }

    /// A name says nothing of scales and halves, so a control that stays where it was keeps those.
    pub(super) fn inherit(&mut self, former: &Self) {
        for (part, former) in
            self.0.iter_mut().zip(&former.0).filter_map(|(new, old)| new.as_mut().zip(old.as_ref()))
        {
            if part.control == former.control {
                *part = former.clone();
            }
        }
    }

    /// The value, and whether it has two axes.
    pub(super) fn read(&self, devices: &Devices) -> (Vec2, bool) {
        let axis = |part: &Option<Part>| part.as_ref().map_or(0.0, |part| narrow(part.read(devices)));
        match self.0.as_slice() {
            [Some(only)] => only.read(devices),
            [positive, negative] => (Vec2::X * (axis(positive) - axis(negative)), false),
            [up, down, left, right] => {
                (Vec2::new(axis(right) - axis(left), axis(up) - axis(down)).clamp_length_max(1.0), true)
            }
            _ => (Vec2::ZERO, false),
        }
    }
}

/// A value as one number: a vector gives its length.
pub(super) fn narrow((value, is_vector): (Vec2, bool)) -> f32 {
    if is_vector { value.length() } else { value.x }
}

impl Part {
    /// Gives nothing for a key that was left blank.
    fn from_row(row: &Data) -> Result<Option<Self>, Fault> {
        let number = |key| row.get(key).and_then(Data::as_number);
        let index = number("index").unwrap_or_default() as usize;
        let control = match (row.text("device"), row.text("control")) {
            (_, "") => return Ok(None),
            ("GAMEPAD", "button") => Control::PadButton(index),
            ("GAMEPAD", "axis") => Control::PadAxis(index),
            ("GAMEPAD", "stick") => Control::PadStick(index),
            ("GAMEPAD", name) => Control::named(&format!("pad/{name}"))?,
            ("MOUSE", name) => Control::named(&format!("mouse/{name}"))?,
            (_, name) => Control::named(name)?,
        };
        if !control.exists() {
            return Err(fault("unknown-control", format!("a pad has no {} {index}", row.text("control"))));
        }
        let half = match (&control, row.text("axisHalf")) {
            (Control::PadAxis(_) | Control::Wheel, "POSITIVE") => Some(1.0),
            (Control::PadAxis(_) | Control::Wheel, "NEGATIVE") => Some(-1.0),
            _ => None,
        };
        Ok(Some(Self { control, scale: number("scale").unwrap_or(1.0).clamp(-1e6, 1e6) as f32, half }))
    }

    fn read(&self, devices: &Devices) -> (Vec2, bool) {
        let value = devices.read(&self.control);
        let value = self.half.map_or(value, |sign| (value * sign).max(Vec2::ZERO));
        (value * self.scale, matches!(self.control, Control::MouseMotion | Control::PadStick(_)))
    }
}
