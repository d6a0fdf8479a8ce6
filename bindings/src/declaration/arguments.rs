//! The types that an API function can take. A precondition is a type here, so it is checked once.

use glam::{Quat, Vec2, Vec3};
use moonlet_level::{Color, Problem, Text, did_you_mean};
use moonlet_sim::{
    Action, BehaviorId, ColliderId, ControlId, Entity, Fault, Function, Handle, InnerId, InputActionId,
    InputMapId, JointId, TimerId, Value,
};

use super::{Frame, Kind, Number, Type, ValueFrame};

/// A parameter's type.
pub(crate) trait FromScript: Sized {
    fn script_type() -> Type;

    /// A fault's message goes on from the parameter's name: "must be …".
    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault>;

    /// A short cut to the value when all is well. It spares the hot path a `Result`, which would
    /// take the value through memory.
    #[inline(always)]
    fn read_quickly(_frame: &(impl Frame + ?Sized), _index: usize) -> Option<Self> {
        None
    }

    /// The fault of an argument of another type.
    #[cold]
    fn mismatch(frame: &(impl Frame + ?Sized), index: usize) -> Fault {
        bad_argument(format!("must be {}, not {}", Self::script_type().description(), frame.type_name(index)))
    }
}

pub(crate) fn bad_argument(message: impl Into<String>) -> Fault {
    Box::new(Problem::error("bad-argument", message))
}

/// Whether it is a table with keys. Lua's empty table arrives as a list.
pub(crate) fn is_table(value: &Value) -> bool {
    matches!(value, Value::Table(_)) || matches!(value, Value::List(items) if items.is_empty())
}

/// Each line is a type, what scripts call it, and how to read it if it is there.
macro_rules! parameters {
    ($($rust:ty: $script:expr, |$frame:ident, $index:ident| $read:expr;)*) => {$(
        impl FromScript for $rust {
            fn script_type() -> Type {
                $script
            }

            fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
                Self::read_quickly(frame, index).ok_or_else(|| Self::mismatch(frame, index))
            }

            #[inline(always)]
            fn read_quickly($frame: &(impl Frame + ?Sized), $index: usize) -> Option<Self> {
                $read
            }
        }
    )*};
}
pub(super) use parameters;

macro_rules! pick {
    ($value:expr, $($pattern:pat => $picked:expr),+) => {
        match $value {
            $(Ok($pattern) => Some($picked),)+
            _ => None,
        }
    };
}

parameters! {
    f64: Type::Number, |frame, index| frame.number(index);
    f32: Type::Number, |frame, index| frame.number(index).map(|number| number as f32);
    i64: Type::Int, |frame, index| frame.number(index).filter(|it| it.fract() == 0.0).map(|it| it as i64);
    Number: Type::Number, |frame, index| frame.number(index).and(frame.value(index).ok()).map(Number);
    bool: Type::Bool, |frame, index| pick!(frame.value(index), Value::Bool(value) => value);
    Text: Type::Text, |frame, index| pick!(frame.value(index), Value::Text(text) => text);
    String: Type::Text, |frame, index| pick!(frame.value(index), Value::Text(text) => text.to_string());
    Vec3: Type::Object(Kind::Vec3), |frame, index| frame.vec3(index);
    Vec2: Type::Object(Kind::Vec2), |frame, index| pick!(frame.value(index), Value::Vec2(vector) => vector);
    Quat: Type::Object(Kind::Quat), |frame, index| pick!(frame.value(index), Value::Quat(rotation) => rotation);
    Color: Type::Object(Kind::Color), |frame, index| pick!(frame.value(index), Value::Color(color) => color);
    Entity: Type::Object(Kind::Entity), |frame, index| frame.object(index, Kind::Entity).map(Entity::from_bits);
    TimerId: Type::Object(Kind::Timer), |frame, index| frame.object(index, Kind::Timer).map(TimerId::from_bits);
    ColliderId: Type::Object(Kind::Collider), |frame, index| {
        frame.object(index, Kind::Collider).map(ColliderId::from_bits)
    };
    ControlId: Type::Object(Kind::Control), |frame, index| frame.object(index, Kind::Control).map(ControlId::from_bits);
    InnerId: Type::Object(Kind::Inner), |frame, index| frame.object(index, Kind::Inner).map(InnerId::from_bits);
    JointId: Type::Object(Kind::Joint), |frame, index| frame.object(index, Kind::Joint).map(JointId::from_bits);
    BehaviorId: Type::Object(Kind::Behavior), |frame, index| {
        frame.object(index, Kind::Behavior).map(BehaviorId::from_bits)
    };
    InputMapId: Type::Object(Kind::InputMap), |frame, index| {
        frame.object(index, Kind::InputMap).map(|bits| InputMapId(bits as u32))
    };
    InputActionId: Type::Object(Kind::InputAction), |frame, index| {
        frame.object(index, Kind::InputAction).map(|bits| InputActionId(bits as u32))
    };
    Action: Type::Action, |frame, index| pick!(
        frame.value(index),
        Value::Text(name) => Action::Method(name),
        Value::Reference(Handle::Function(function)) => Action::Function(function)
    );
}

impl FromScript for Value {
    fn script_type() -> Type {
        Type::Any
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        frame.value(index)
    }
}

impl<T: FromScript> FromScript for Option<T> {
    fn script_type() -> Type {
        T::script_type().optional()
    }

    #[inline]
    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        if frame.is_nil(index) { Ok(None) } else { T::read(frame, index).map(Some) }
    }
}

/// One item may stand for a list of one.
impl<T: FromScript> FromScript for Vec<T> {
    fn script_type() -> Type {
        Type::List(Box::new(T::script_type()))
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let items = match frame.value(index)? {
            Value::List(items) => items,
            Value::Table(entries) if entries.is_empty() => Vec::new(),
            item => vec![item],
        };
        (0..items.len()).map(|index| T::read(&ValueFrame::new(&items), index)).collect()
    }
}

/// Text that the engine keeps or searches by, and that must therefore be short.
pub(crate) struct Name(pub(crate) Text);

impl FromScript for Name {
    fn script_type() -> Type {
        Type::Text
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        const MAX_BYTES: usize = 1024;
        let name = Some(Text::read(frame, index)?).filter(|name| name.len() <= MAX_BYTES);
        name.map(Self).ok_or_else(|| bad_argument(format!("must be at most {MAX_BYTES} bytes long")))
    }
}

/// A handle, or a [`Name`] in its place.
pub(crate) enum OrName<T> {
    Handle(T),
    Name(Text),
}

impl<T: FromScript> FromScript for OrName<T> {
    fn script_type() -> Type {
        Type::Either(Box::new([T::script_type(), Type::Text]))
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        if let Some(handle) = T::read_quickly(frame, index) {
            Ok(Self::Handle(handle))
        } else if Text::read_quickly(frame, index).is_some() {
            Name::read(frame, index).map(|Name(name)| Self::Name(name))
        } else {
            Err(Self::mismatch(frame, index))
        }
    }
}

/// Lets an enum be passed and given as one of these words, in any case.
macro_rules! choices {
    ($rust:ident: $($word:literal => $variant:ident),+) => {
        impl $crate::declaration::FromScript for $rust {
            fn script_type() -> $crate::declaration::Type {
                $crate::declaration::Type::Text
            }

            fn read(frame: &(impl $crate::declaration::Frame + ?Sized), index: usize) -> Result<Self, Fault> {
                $crate::declaration::choose(&Text::read(frame, index)?, &[$(($word, $rust::$variant)),+])
            }
        }

        impl $crate::declaration::IntoScript for $rust {
            fn script_type() -> $crate::declaration::Type {
                $crate::declaration::Type::Text
            }

            fn into_value(self) -> Result<moonlet_sim::Value, Fault> {
                let word = [$(($word, $rust::$variant)),+].into_iter().find(|(_, choice)| *choice == self);
                word.map(|(word, _)| Text::from(word)).into_value()
            }
        }
    };
}
pub(crate) use choices;

pub(crate) fn choose<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    chosen.map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let message = format!("must be one of {}, not \"{word}\"", names.join(", "));
        Box::new(bad_argument(message).with_hint(did_you_mean(word, names)))
    })
}

/// A value with no function in it, which can therefore go to any script.
pub(crate) struct Plain(pub(crate) Value);

impl Plain {
    pub(crate) fn new(value: Value) -> Result<Self, Fault> {
        if has_function(&value) {
            let hint = "values are copied from script to script, so pass a method's name instead; mods:Wrap changes a method".to_owned();
            return Err(Box::new(bad_argument("must be plain data, and a function is not").with_hint(hint)));
        }
        Ok(Self(value))
    }
}

pub(crate) fn has_function(value: &Value) -> bool {
    match value {
        Value::Reference(handle) => matches!(handle, Handle::Function(_)),
        Value::Table(entries) => entries.iter().any(|(key, value)| has_function(key) || has_function(value)),
        other => other.items().iter().any(has_function),
    }
}

impl FromScript for Plain {
    fn script_type() -> Type {
        Type::Any.optional()
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        Self::new(frame.value(index)?)
    }
}

/// As a function's last parameter: the caller pauses, and this resumes it.
pub(crate) struct Coroutine(pub(crate) Function);

impl FromScript for Coroutine {
    fn script_type() -> Type {
        Type::Coroutine
    }

    fn read(frame: &(impl Frame + ?Sized), _index: usize) -> Result<Self, Fault> {
        frame.pause().map(Self)
    }
}
