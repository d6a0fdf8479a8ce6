//! A call from Rhai, as the API's functions see it.

use glam::Vec3;
use moonlet_sim::{Fault, Value};
use rhai::{Dynamic, GlobalRuntimeState};

use super::values::{object_bits, to_dynamic, to_value};
use super::{Evaluated, Link};
use crate::declaration::{Frame, Kind, Native};

struct RhaiFrame<'a, 'b> {
    arguments: &'a [&'b mut Dynamic],
    reach: Option<&'a GlobalRuntimeState>,
    result: Value,
}

impl Link {
    #[inline]
    pub(super) fn invoke(
        &self,
        native: &Native,
        arguments: &[&mut Dynamic],
        reach: Option<&GlobalRuntimeState>,
    ) -> Evaluated {
        self.serve(|context| {
            let mut frame = RhaiFrame { arguments, reach, result: Value::Nil };
            native.call(context, &mut frame)?;
            Ok(to_dynamic(context, frame.result))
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
        self.arguments.get(index).map_or(Ok(Value::Nil), |argument| to_value(argument, self.reach))
    }

    fn give(&mut self, value: Value) {
        self.result = value;
    }
}
