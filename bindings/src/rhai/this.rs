//! `this`: a behavior's variables, behind a handle.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use moonlet_sim::{BehaviorId, Entity};
use rhai::{Array, Dynamic, ImmutableString, Map, Module};

use super::Evaluated;
use super::members::{Receiver, any, register};
use super::values::object_type;
use crate::declaration::Kind;

#[derive(Clone)]
pub(super) struct This(Rc<Instance>);

struct Instance {
    id: BehaviorId,
    entity: Option<Entity>,
    variables: RefCell<Map>,
}

impl This {
    pub(super) fn new(id: BehaviorId, entity: Option<Entity>) -> Self {
        Self(Rc::new(Instance { id, entity, variables: RefCell::default() }))
    }

    pub(super) fn id(&self) -> BehaviorId {
        self.0.id
    }

    pub(super) fn get(&self, name: &str) -> Dynamic {
        self.0.variables.borrow().get(name).cloned().unwrap_or_default()
    }

    pub(super) fn set(&self, name: &str, value: Dynamic) {
        // A shared array or map is handed out without a copy, so `this.list[i]` does not clone it.
        let value = value.flatten();
        let mut value =
            if value.is_array() || value.is_map() || value.is_blob() { value.into_shared() } else { value };
        let mut variables = self.0.variables.borrow_mut();
        match variables.get_mut(name) {
            Some(slot) => std::mem::swap(slot, &mut value),
            None => drop(variables.insert(name.into(), value)),
        }
    }

    pub(super) fn entries(&self) -> Map {
        self.0.variables.borrow().clone()
    }

    /// A variable may hold `this`, and that would keep both alive.
    pub(super) fn clear(&self) {
        drop(self.0.variables.take());
    }
}

fn with_this<T: Into<Dynamic>>(receiver: &Dynamic, work: impl FnOnce(&This) -> T) -> Evaluated {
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
        with_this(arguments[0], |this| this.get(&arguments[1].to_string()))
    });
    register(module, "index$set$", &[this, text, any()], Receiver::Borrowed, |_, arguments| {
        let value = arguments[2].take();
        with_this(arguments[0], |this| this.set(&arguments[1].to_string(), value))
    });
    register(module, "contains", &[this, text], Receiver::Cloned, |_, arguments| {
        with_this(arguments[0], |this| !this.get(&arguments[1].to_string()).is_unit())
    });
    register(module, "keys", &[this], Receiver::Cloned, |_, arguments| {
        with_this(arguments[0], |this| {
            this.entries().into_keys().map(|name| name.as_str().into()).collect::<Array>()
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
