//! Copies values into and out of Rhai.

use std::any::TypeId;
use std::rc::Rc;

use glam::{Quat, Vec2, Vec3};
use moonlet_level::Color;
use moonlet_sim::{Fault, Function, Handle, Simulation, Value};
use rhai::{Array, Dynamic, Engine, FnPtr, GlobalRuntimeState, ImmutableString, Map};

use super::ledger::{Counted, Ledger};
use super::this::This;
use crate::copying::{Copier, Policy};
use crate::declaration::{Kind, Style, display};

/// A handle, or the global of a service, library or value type. Rhai finds members by Rust type,
/// so each kind gets a type of its own.
#[derive(Clone, Copy)]
struct Object<const KIND: usize>(u64);

/// The way to a kind's [`Object`] type when the kind is not a constant.
pub(super) struct ObjectType {
    pub(super) id: fn() -> TypeId,
    pub(super) wrap: fn(u64) -> Dynamic,
    pub(super) unwrap: fn(&Dynamic) -> Option<u64>,
    pub(super) register: fn(&mut Engine, &str),
}

macro_rules! object_types {
    ($($kind:literal)*) => {
        [$(ObjectType {
            id: TypeId::of::<Object<$kind>>,
            wrap: |bits| Dynamic::from(Object::<$kind>(bits)),
            unwrap: |value| value.read_lock::<Object<$kind>>().map(|object| object.0),
            register: |engine, name| {
                engine.register_type_with_name::<Object<$kind>>(name);
            },
        }),*]
    };
}

const OBJECT_TYPES: &[ObjectType] = &object_types!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47);
const _: () = assert!(Kind::ALL.len() <= OBJECT_TYPES.len(), "add numbers to OBJECT_TYPES");

#[inline]
pub(super) fn object_type(kind: Kind) -> &'static ObjectType {
    &OBJECT_TYPES[kind as usize]
}

/// The Rust type of what has this kind's properties and methods.
pub(super) fn receiver_type(kind: Kind) -> TypeId {
    match kind {
        Kind::Vec2 => TypeId::of::<Vec2>(),
        Kind::Vec3 => TypeId::of::<Vec3>(),
        Kind::Quat => TypeId::of::<Quat>(),
        Kind::Color => TypeId::of::<Color>(),
        _ => (object_type(kind).id)(),
    }
}

/// What `type_of` says of a kind's [`Object`].
pub(super) fn object_name(kind: Kind) -> String {
    match kind.style() {
        Style::Value => format!("{} library", kind.name()),
        _ if kind == Kind::Behavior => "Behavior proxy".to_owned(),
        _ => kind.name().to_owned(),
    }
}

/// The bits of a handle or service of this kind.
#[inline]
pub(super) fn object_bits(value: &Dynamic, kind: Kind) -> Option<u64> {
    (object_type(kind).unwrap)(value).or_else(|| {
        value.read_lock::<This>().filter(|_| kind == Kind::Behavior).map(|this| this.id().to_bits())
    })
}

/// A function, with the scripts and modules that were in reach where it was handed over.
pub(super) type RhaiFunction = Counted<Option<(FnPtr, GlobalRuntimeState)>>;

/// Where a function is handed over, and who counts it.
pub(super) type Reach<'a> = (&'a GlobalRuntimeState, &'a Rc<Ledger>);

pub(super) fn to_dynamic(simulation: &Simulation, value: &Value) -> Dynamic {
    match *value {
        Value::Nil => Dynamic::UNIT,
        Value::Bool(value) => value.into(),
        Value::Int(number) => number.into(),
        Value::Float(number) => number.into(),
        Value::Text(ref text) => ImmutableString::from(&**text).into(),
        Value::Vec2(vector) => Dynamic::from(vector),
        Value::Vec3(vector) => Dynamic::from(vector),
        Value::Quat(rotation) => Dynamic::from(rotation),
        Value::Color(color) => Dynamic::from(color),
        Value::Reference(ref handle) => {
            Kind::pack(handle).map_or(Dynamic::UNIT, |(kind, bits)| (object_type(kind).wrap)(bits))
        }
        Value::List(ref items) => {
            items.iter().map(|item| to_dynamic(simulation, item)).collect::<Array>().into()
        }
        Value::Table(ref entries) => {
            // A map's keys are strings.
            let entry = |(key, value): &(Value, Value)| {
                let key = match key {
                    Value::Text(key) => (**key).into(),
                    Value::Reference(Handle::Entity(entity)) => (*simulation.world().id(*entity)).into(),
                    other => display(simulation, other).into(),
                };
                (key, to_dynamic(simulation, value))
            };
            entries.iter().map(entry).collect::<Map>().into()
        }
    }
}

/// A function can only be copied where its `reach` is known.
pub(super) fn to_value(value: &Dynamic, reach: Option<Reach>) -> Result<Value, Fault> {
    read(value, reach, &mut Copier::new(Policy::Refuse))
}

/// A copy with nil in place of what cannot be copied.
pub(super) fn what_can_be_copied(value: &Dynamic) -> Value {
    read(value, None, &mut Copier::new(Policy::LeaveOut)).unwrap_or_default()
}

pub(super) fn read(value: &Dynamic, reach: Option<Reach>, copier: &mut Copier) -> Result<Value, Fault> {
    if value.is_shared() {
        return match value.read_lock::<Dynamic>() {
            Some(inner) => read(&inner, reach, copier),
            None => copier.cannot_copy("must not be read while the script is in the middle of changing it"),
        };
    }
    if let Some(plain) = read_plain(value) {
        Ok(plain)
    } else if let Ok(text) = value.as_immutable_string_ref() {
        copier.text(&text)
    } else if let Ok(items) = value.as_array_ref() {
        copier.nested(None, |copier| {
            copier.count(items.len())?;
            items.iter().map(|item| read(item, reach, copier)).collect::<Result<_, _>>().map(Value::List)
        })
    } else if let Ok(map) = value.as_map_ref() {
        copier.nested(None, |copier| {
            copier.count(map.len())?;
            let entries = map
                .iter()
                .map(|(key, item)| Ok((Value::Text(key.as_str().into()), read(item, reach, copier)?)));
            entries.collect::<Result<_, _>>().map(Value::Table)
        })
    } else if let Some(pointer) = value.read_lock::<FnPtr>() {
        let function: Rc<dyn std::any::Any> = match reach {
            Some((reach, ledger)) => {
                Rc::new(RhaiFunction::new(ledger, || Some((pointer.clone(), reach.clone()))))
            }
            None => Rc::new(()),
        };
        Ok(Value::Reference(Handle::Function(Function(function))))
    } else {
        copier.cannot_copy("must be plain data or handles")
    }
}

fn read_plain(value: &Dynamic) -> Option<Value> {
    fn copied<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
        value.read_lock::<T>().map(|found| found.clone())
    }
    let handle = || Kind::ALL.iter().find_map(|&kind| kind.unpack(object_bits(value, kind)?));
    (value.is_unit().then_some(Value::Nil))
        .or_else(|| value.as_bool().ok().map(Value::Bool))
        .or_else(|| value.as_int().ok().map(Value::Int))
        .or_else(|| value.as_float().ok().map(Value::Float))
        .or_else(|| value.as_char().ok().map(|character| Value::Text(character.to_string().into())))
        .or_else(|| copied(value).map(Value::Vec3))
        .or_else(|| copied(value).map(Value::Vec2))
        .or_else(|| copied(value).map(Value::Quat))
        .or_else(|| copied(value).map(Value::Color))
        .or_else(|| handle().map(Value::Reference))
}
