//! The arguments and result of one call, in whichever language made it.

use glam::Vec3;
use moonlet_sim::{Fault, Function, Value};

use super::{Kind, bad_argument, type_name};

/// Arguments count from 0, which is the receiver where there is one. A missing one is nil.
///
/// The first four readers are short cuts past [`value`](Self::value) for the types of the hot path.
pub(crate) trait Frame {
    fn is_nil(&self, index: usize) -> bool;

    fn number(&self, index: usize) -> Option<f64>;

    fn vec3(&self, index: usize) -> Option<Vec3>;

    /// The bits of a handle or service of this kind.
    fn object(&self, index: usize, kind: Kind) -> Option<u64>;

    /// A copy of the argument.
    fn value(&self, index: usize) -> Result<Value, Fault>;

    /// The argument's type, as a message words it.
    fn type_name(&self, index: usize) -> String {
        self.value(index).map_or_else(|_| "a table".to_owned(), |value| type_name(&value))
    }

    /// Has the caller pause when this call returns, and gives the way to resume it.
    fn pause(&self) -> Result<Function, Fault> {
        Err(bad_argument("only Lua can wait"))
    }

    /// Reports a warning at the caller's line.
    fn warn(&mut self, _warning: Fault) {}

    /// Sets the result.
    fn give(&mut self, value: Value);
}

/// A call that the engine makes itself, as a tween does.
pub(crate) struct ValueFrame<'a> {
    arguments: &'a [Value],
    pub(crate) result: Value,
}

impl<'a> ValueFrame<'a> {
    pub(crate) fn new(arguments: &'a [Value]) -> Self {
        Self { arguments, result: Value::Nil }
    }
}

impl Frame for ValueFrame<'_> {
    fn is_nil(&self, index: usize) -> bool {
        self.arguments.get(index).is_none_or(Value::is_nil)
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.arguments.get(index)?.as_number()
    }

    fn vec3(&self, index: usize) -> Option<Vec3> {
        if let Value::Vec3(vector) = self.arguments.get(index)? { Some(*vector) } else { None }
    }

    fn object(&self, index: usize, kind: Kind) -> Option<u64> {
        let Value::Reference(handle) = self.arguments.get(index)? else { return None };
        Kind::pack(handle).filter(|(found, _)| *found == kind).map(|(_, bits)| bits)
    }

    fn value(&self, index: usize) -> Result<Value, Fault> {
        Ok(self.arguments.get(index).cloned().unwrap_or_default())
    }

    fn give(&mut self, value: Value) {
        self.result = value;
    }
}
