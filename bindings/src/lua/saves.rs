//! Carries a VM's data out of `saves.luau`, which flattens it, and back in.

use moonlet_level::Text;
use moonlet_sim::{BehaviorId, Fault, Handle, Value};

use super::Vm;
use super::calls::Manner;
use super::raw::Stack;
use crate::copying::Copier;

impl Vm {
    /// Gives the heap, and how its modules were required. With `is_own` it has `game.state` and the modules.
    pub(crate) fn save(
        &self,
        behaviors: &[&(BehaviorId, Vec<(Text, Value)>)],
        is_own: bool,
        (copier, incomplete): (&mut Copier, &mut Vec<BehaviorId>),
    ) -> Result<(Value, Value), Fault> {
        let instances = behaviors.iter().flat_map(|(id, authored)| {
            [Value::Reference(Handle::Behavior(*id)), Value::record(authored.iter().cloned())]
        });
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.save);
            stack.compile_natively();
            self.push_value(stack, &Value::List(instances.collect()));
            stack.push_bool(is_own);
        };
        self.call(Manner::default(), prepare, |stack| {
            let lacking = self.read_value(stack, 3)?;
            let id_of =
                |it: &Value| if let Value::Reference(Handle::Behavior(id)) = it { Some(*id) } else { None };
            incomplete.extend(lacking.items().iter().filter_map(id_of));
            Ok((self.read(stack, 1, copier)?, self.read_value(stack, 2)?))
        })
    }

    /// Runs the modules that the saved game had run. This is the only part that runs scripts' code.
    pub(crate) fn require_all(&self, required: &Value) -> Result<(), Fault> {
        self.helper(|prelude| &prelude.require_all, |stack| self.push_value(stack, required)).map(drop)
    }

    pub(crate) fn restore(
        &self,
        heap: &Value,
        behaviors: &[BehaviorId],
        is_own: bool,
        adds: bool,
    ) -> Result<(), Fault> {
        let instances =
            Value::List(behaviors.iter().map(|id| Value::Reference(Handle::Behavior(*id))).collect());
        let arguments = |stack: Stack| {
            // `helper` has just pushed the function.
            stack.compile_natively();
            self.push_value(stack, heap);
            self.push_value(stack, &instances);
            stack.push_bool(is_own);
            stack.push_bool(adds);
        };
        self.helper(|prelude| &prelude.restore, arguments).map(drop)
    }
}
