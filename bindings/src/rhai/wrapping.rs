//! Calls of a Rhai method that a mod has wrapped.
//!
//! Rhai prefers a method for one type to one for any. So a wrapped method gets a stand-in for the type
//! of `this`, and stays in reach under another name.

use std::any::TypeId;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{Array, Dynamic, Module, ScriptFuncDef};

use super::class::{functions_of, parameter_list};
use super::ledger::Counted;
use super::members::{Receiver, any, register};
use super::this::This;
use super::values::{to_dynamic, what_can_be_copied};
use super::{Evaluated, Link, Vm};
use crate::declaration::Kind;
use crate::originals::Copied;

const CALL_WRAPPED: &str = "call_through_wrappers";

/// Put after a method's name. Rhai would take anything but a plain name for an operator.
pub(super) const ORIGINAL: &str = "_without_wrappers";

pub(super) type Original = Rc<Counted<Dynamic>>;

impl Link {
    pub(super) fn copied(&self, value: &Dynamic) -> Copied<Original> {
        (what_can_be_copied(value), Rc::new(Counted::new(&self.ledger, || value.clone())))
    }
}

impl Vm {
    /// The stand-ins for a method of `functions`, and the method under its other name.
    pub(super) fn stand_ins(&self, functions: &Module, method: &str) -> Evaluated<[Rc<Module>; 2]> {
        let (mut text, mut originals) = (String::new(), Module::new());
        originals.set_id(functions.id().unwrap_or_default());
        for (_, _, _, count, definition) in
            functions.iter_script_fn_info().filter(|(_, _, name, ..)| *name == method)
        {
            originals.set_script_fn(ScriptFuncDef {
                name: format!("{method}{ORIGINAL}").into(),
                ..(**definition).clone()
            });
            let (receiver, parameters) = (Kind::Behavior.name(), parameter_list(count));
            // Writing to a string cannot fail.
            let _ = writeln!(
                text,
                "fn \"{receiver}\".{method}({parameters}) {{ {CALL_WRAPPED}(this, \"{method}\", [{parameters}]) }}"
            );
        }
        let mut ast = self.engine.compile(text)?;
        ast.set_source(super::errors::GENERATED);
        Ok([functions_of(&ast), originals.into()])
    }
}

pub(super) fn register_call(module: &mut Module, link: Rc<Link>) {
    register(
        module,
        CALL_WRAPPED,
        &[TypeId::of::<This>(), any(), any()],
        Receiver::Cloned,
        move |_, arguments| {
            let id = arguments[0].read_lock::<This>().map(|this| this.id()).ok_or("this is no behavior")?;
            let (name, own) =
                (arguments[1].to_string(), arguments[2].take().try_cast::<Array>().unwrap_or_default());
            link.serve_dynamic(|context| {
                let arguments = own.iter().map(|value| link.copied(value)).collect();
                let (result, own) =
                    link.originals.during(arguments, |copies| context.call_wrapped(id, &name, copies))?;
                let own = own.as_ref().and_then(|own| own.first());
                Ok(link
                    .ledger
                    .counted(|| own.map_or_else(|| to_dynamic(context, &result), |own| Dynamic::clone(own))))
            })
        },
    );
}
