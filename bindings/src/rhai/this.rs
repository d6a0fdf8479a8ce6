//! `this`: a behavior's variables, behind a handle.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use moonlet_sim::{BehaviorId, Entity};
use rhai::{Array, Dynamic, ImmutableString, Module};

use super::Evaluated;
use super::members::{Receiver, any, register};
use super::values::object_type;
use crate::declaration::Kind;

#[derive(Clone)]
pub(super) struct This(Rc<Instance>);

struct Instance {
    id: BehaviorId,
    entity: Option<Entity>,
    /// A behavior has few, and comparing their names' addresses is quicker than any map.
    variables: RefCell<Vec<(ImmutableString, Dynamic)>>,
}

impl This {
    pub(super) fn new(id: BehaviorId, entity: Option<Entity>) -> Self {
        Self(Rc::new(Instance { id, entity, variables: RefCell::default() }))
    }

    pub(super) fn id(&self) -> BehaviorId {
        self.0.id
    }

    #[inline]
    pub(super) fn get(&self, name: &ImmutableString) -> Dynamic {
        let variables = self.0.variables.borrow();
        position(&variables, name).map_or(Dynamic::UNIT, |at| variables[at].1.clone())
    }

    #[inline]
    pub(super) fn set(&self, name: &ImmutableString, value: Dynamic) {
        let value = value.flatten();
        let is_large = value.is_array() || value.is_map() || value.is_blob();
        let mut value = if is_large { shared_twice(value) } else { value };
        let mut variables = self.0.variables.borrow_mut();
        match position(&variables, name) {
            Some(at) => std::mem::swap(&mut variables[at].1, &mut value),
            None => variables.push((name.clone(), value)),
        }
    }

    pub(super) fn entries(&self) -> Vec<(ImmutableString, Dynamic)> {
        self.0.variables.borrow().clone()
    }

    /// Swaps each variable's name for an equal one, which accessors will find by its address.
    pub(super) fn rename(&self, shared: impl Fn(&str) -> ImmutableString) {
        self.0.variables.borrow_mut().iter_mut().for_each(|(name, _)| *name = shared(name));
    }

    /// A variable may hold `this`, and that would keep both alive.
    pub(super) fn clear(&self) {
        drop(self.0.variables.take());
    }
}

/// Once, so that `this.list[i]` does not clone the list. Twice, because Rhai opens one layer for
/// `this.list.push(x)` and hands what it finds back to the setter, scanning all of it unless it is shared.
fn shared_twice(value: Dynamic) -> Dynamic {
    Rc::new(RefCell::new(value.into_shared())).into()
}

#[inline]
fn position(variables: &[(ImmutableString, Dynamic)], name: &ImmutableString) -> Option<usize> {
    let by_address = variables.iter().position(|(known, _)| known.ptr_eq(name));
    by_address.or_else(|| variables.iter().position(|(known, _)| known == name))
}

fn name_in(argument: &Dynamic) -> ImmutableString {
    argument.clone().into_immutable_string().unwrap_or_default()
}

#[inline]
fn with_this<T: Into<Dynamic>>(receiver: &Dynamic, work: impl FnOnce(&This) -> T) -> Evaluated {
    super::budgets::go_on()?;
    Ok(receiver.read_lock::<This>().map_or(Dynamic::UNIT, |this| work(&this).into()))
}

/// What works on `this` in every script: `entity`, and any variable by way of the indexer.
pub(super) fn common_members(module: &mut Module) {
    let (this, text) = (TypeId::of::<This>(), TypeId::of::<ImmutableString>());
    let wrap = object_type(Kind::Entity).wrap;
    register(module, "get$entity", &[this], Receiver::Borrowed, move |_, arguments| {
        with_this(arguments[0], |this| this.0.entity.map_or(Dynamic::UNIT, |entity| wrap(entity.to_bits())))
    });
    register(module, "set$entity", &[this, any()], Receiver::Borrowed, |_, arguments| {
        let entity = (object_type(Kind::Entity).unwrap)(arguments[1]);
        // Rhai writes `this.entity` back after a call on it, which changes nothing.
        let is_same =
            arguments[0].read_lock::<This>().is_some_and(|this| this.0.entity.map(Entity::to_bits) == entity);
        if is_same { Ok(Dynamic::UNIT) } else { Err("this.entity is read-only".into()) }
    });
    register(module, "index$get$", &[this, text], Receiver::Borrowed, |_, arguments| {
        with_this(arguments[0], |this| this.get(&name_in(arguments[1])))
    });
    register(module, "index$set$", &[this, text, any()], Receiver::Borrowed, |_, arguments| {
        let value = arguments[2].take();
        with_this(arguments[0], |this| this.set(&name_in(arguments[1]), value))
    });
    register(module, "contains", &[this, text], Receiver::Cloned, |_, arguments| {
        with_this(arguments[0], |this| !this.get(&name_in(arguments[1])).is_unit())
    });
    register(module, "keys", &[this], Receiver::Cloned, |_, arguments| {
        with_this(arguments[0], |this| {
            this.entries().into_iter().map(|(name, _)| name.into()).collect::<Array>()
        })
    });
}

/// A getter and a setter for one variable, which are several times quicker than the indexer.
pub(super) fn variable_members(module: &mut Module, name: &ImmutableString) {
    let this = TypeId::of::<This>();
    let (to_get, to_set) = (name.clone(), name.clone());
    register(module, &format!("get${name}"), &[this], Receiver::Borrowed, move |_, arguments| {
        with_this(arguments[0], |this| this.get(&to_get))
    });
    register(module, &format!("set${name}"), &[this, any()], Receiver::Borrowed, move |_, arguments| {
        let value = arguments[1].take();
        with_this(arguments[0], |this| this.set(&to_set, value))
    });
}
