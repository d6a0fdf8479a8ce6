//! A call from Rhai, as the API's functions see it.

use glam::Vec3;
use moonlet_sim::{Fault, Value};
use rhai::{Dynamic, NativeCallContext};

use super::values::{object_bits, to_value};
use super::{Evaluated, Link};
use crate::declaration::{Frame, Kind, Native};

struct RhaiFrame<'a, 'b> {
    link: &'a Link,
    arguments: &'a [&'b mut Dynamic],
    caller: Option<&'a NativeCallContext<'a>>,
    result: Value,
}

impl Link {
    #[inline]
    pub(super) fn invoke(
        &self,
        native: &Native,
        arguments: &[&mut Dynamic],
        caller: Option<&NativeCallContext>,
    ) -> Evaluated {
        self.serve(|context| {
            let mut frame = RhaiFrame { link: self, arguments, caller, result: Value::Nil };
            native.call(context, &mut frame).map(|()| frame.result)
        })
    }
}

impl Frame for RhaiFrame<'_, '_> {
    fn is_nil(&self, index: usize) -> bool {
        self.arguments.get(index).is_none_or(|argument| argument.is_unit())
    }

    fn number(&self, index: usize) -> Option<f64> {
        let argument = self.arguments.get(index)?;
        argument.as_float().or_else(|_| argument.as_int().map(|number| number as f64)).ok()
    }

    fn vec3(&self, index: usize) -> Option<Vec3> {
        self.arguments.get(index)?.read_lock::<Vec3>().map(|vector| *vector)
    }

    fn object(&self, index: usize, kind: Kind) -> Option<u64> {
        object_bits(self.arguments.get(index)?, kind)
    }

    fn value(&self, index: usize) -> Result<Value, Fault> {
        let reach = self.caller.map(|caller| (caller.global_runtime_state(), &self.link.ledger));
        self.arguments.get(index).map_or(Ok(Value::Nil), |argument| to_value(argument, reach))
    }

    fn warn(&mut self, mut warning: Fault) {
        if let Some((file, line)) = self.caller.and_then(|it| it.call_source().zip(it.call_position().line()))
        {
            warning = self.link.library.place(*warning, file, line as u32);
        }
        if let Some(simulation) = self.link.simulation.upgrade() {
            simulation.warn(warning);
        }
    }

    fn give(&mut self, value: Value) {
        self.result = value;
    }
}
