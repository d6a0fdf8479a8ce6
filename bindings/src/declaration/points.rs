//! Points in double precision.

use glam::{DVec3, Vec3};
use moonlet_sim::{Fault, Value};

use super::{Finite, Frame, FromScript, IntoScript, Kind, Type, bad_argument};

const AXES: [&str; 3] = ["x", "y", "z"];

/// Three doubles, as a table with `x`, `y` and `z`.
pub(crate) struct Precise(pub(crate) DVec3);

/// A finite point, given as a `vec3` or as a [`Precise`].
pub(crate) struct Point(pub(crate) DVec3);

impl IntoScript for Precise {
    fn script_type() -> Type {
        Type::Record(AXES.map(|axis| (axis, Type::Number, "")).into())
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::record(AXES.into_iter().zip(self.0.to_array().map(Value::Float))))
    }
}

impl FromScript for Point {
    fn script_type() -> Type {
        Type::Either(Box::new([Type::Object(Kind::Vec3), Precise::script_type()]))
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let Ok(table @ Value::Table(_)) = frame.value(index) else {
            return Finite::<Vec3>::read(frame, index).map(|Finite(point)| Self(point.as_dvec3()));
        };
        let point =
            DVec3::from(AXES.map(|axis| table.get(axis).and_then(Value::as_number).unwrap_or(f64::NAN)));
        // Scripts also read it as a vec3, so it must fit one.
        if !point.as_vec3().is_finite() {
            return Err(bad_argument("must be a vec3, or a table with finite numbers x, y and z"));
        }
        Ok(Self(point))
    }

    #[inline(always)]
    fn read_quickly(frame: &(impl Frame + ?Sized), index: usize) -> Option<Self> {
        Finite::<Vec3>::read_quickly(frame, index).map(|Finite(point)| Self(point.as_dvec3()))
    }
}
