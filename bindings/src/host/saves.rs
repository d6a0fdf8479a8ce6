//! A package's share of a save: `lua` has a heap for each VM that runs its behaviors, and `rhai` each one's variables.

use std::any::Any;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use moonlet_level::Text;
use moonlet_sim::{BehaviorId, Fault, Handle, Kept, PackageId, Value};

use super::Host;
use crate::copying::Copier;
use crate::rhai::RhaiBehavior;

impl Host {
    pub(super) fn save_package(
        &self,
        package: PackageId,
        behaviors: &[(BehaviorId, Vec<(Text, Value)>)],
    ) -> Result<Kept, Fault> {
        let (simulation, copier) = (self.simulation()?, &mut Copier::for_save(package));
        let (mut lua, mut rhai, mut incomplete) = (Vec::new(), Vec::new(), Vec::new());
        let mut by_vm =
            BTreeMap::from_iter(self.package(package)?.running_lua().map(|_| (package, Vec::new())));
        for behavior @ (id, authored) in behaviors {
            let Some(instance) = self.rhai_behavior(*id) else {
                simulation
                    .script_of(*id)
                    .into_iter()
                    .for_each(|it| by_vm.entry(it.package).or_default().push(behavior));
                continue;
            };
            let (variables, is_whole) = instance.save(authored, copier);
            rhai.push(Value::List(vec![Value::Reference(Handle::Behavior(*id)), variables]));
            incomplete.extend((!is_whole).then_some(*id));
        }
        for (holder, own) in by_vm {
            let (heap, required) =
                self.lua(holder)?.save(&own, holder == package, (copier, &mut incomplete))?;
            lua.push(Value::record([
                ("vm", Value::Reference(Handle::State(holder))),
                ("required", required),
                ("heap", heap),
            ]));
        }
        copier.check_room()?;
        Ok(Kept { data: Value::record([("lua", Value::List(lua)), ("rhai", Value::List(rhai))]), incomplete })
    }

    pub(super) fn restore_package(
        &self,
        package: PackageId,
        behaviors: &[BehaviorId],
        data: &Value,
        adds: bool,
    ) -> Result<(), Fault> {
        let (list, wanted) =
            (|key| data.get(key).map_or(&[][..], Value::items), HashSet::<_>::from_iter(behaviors));
        for entry in list("rhai") {
            if let [Value::Reference(Handle::Behavior(id)), variables] = entry.items()
                && let Some(instance) = self.rhai_behavior(*id).filter(|_| wanted.contains(id))
            {
                instance.restore(variables);
            }
        }
        let mut by_vm =
            BTreeMap::from_iter(self.package(package)?.running_lua().map(|_| (package, &Value::Nil)));
        for entry in list("lua") {
            if let Some(Value::Reference(Handle::State(holder))) = entry.get("vm") {
                by_vm.insert(*holder, entry);
            }
        }
        for (holder, entry) in by_vm {
            let (vm, [required, heap]) =
                (self.lua(holder)?, ["required", "heap"].map(|key| entry.get(key).unwrap_or(&Value::Nil)));
            if required.fields().next().is_some() {
                self.simulation()?.run_in(holder, "loading a save", || vm.require_all(required))?;
            }
            vm.restore(heap, behaviors, holder == package, adds)?;
        }
        Ok(())
    }

    fn rhai_behavior(&self, id: BehaviorId) -> Option<Rc<RhaiBehavior>> {
        (self.simulation().ok()?.behavior(id).ok()? as Rc<dyn Any>).downcast().ok()
    }
}
