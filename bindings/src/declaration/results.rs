//! The types that an API function can give.

use glam::{DVec3, Quat, Vec2, Vec3};
use moonlet_level::{Color, Problem, Text};
use moonlet_sim::{
    BehaviorId, ColliderId, ControlId, Entity, Fault, Handle, InputActionId, InputMapId, JointId, TimerId,
    Value,
};

use super::{Frame, Kind, Type};

/// A result's type.
pub(crate) trait IntoScript: Sized {
    fn script_type() -> Type;

    fn into_value(self) -> Result<Value, Fault>;

    /// Makes it the result of a call.
    #[inline(always)]
    fn give_to(self, frame: &mut (impl Frame + ?Sized)) -> Result<(), Fault> {
        self.into_value().map(|value| frame.give(value))
    }
}

macro_rules! results {
    ($($rust:ty: $script:expr, $convert:expr;)*) => {$(
        impl IntoScript for $rust {
            fn script_type() -> Type {
                $script
            }

            fn into_value(self) -> Result<Value, Fault> {
                let convert: fn(Self) -> Value = $convert;
                Ok(convert(self))
            }

            #[inline(always)]
            fn give_to(self, frame: &mut (impl Frame + ?Sized)) -> Result<(), Fault> {
                let convert: fn(Self) -> Value = $convert;
                frame.give(convert(self));
                Ok(())
            }
        }
    )*};
}
pub(super) use results;

results! {
    bool: Type::Bool, Value::Bool;
    i64: Type::Int, Value::Int;
    f64: Type::Number, Value::Float;
    f32: Type::Number, |number| Value::Float(number.into());
    Text: Type::Text, Value::Text;
    String: Type::Text, |text| Value::Text(text.into());
    Vec2: Type::Object(Kind::Vec2), Value::Vec2;
    Vec3: Type::Object(Kind::Vec3), Value::Vec3;
    DVec3: Type::Object(Kind::Vec3), |vector| Value::Vec3(vector.as_vec3());
    Quat: Type::Object(Kind::Quat), Value::Quat;
    Color: Type::Object(Kind::Color), Value::Color;
    Entity: Type::Object(Kind::Entity), |entity| Value::Reference(Handle::Entity(entity));
    BehaviorId: Type::Object(Kind::Behavior), |behavior| Value::Reference(Handle::Behavior(behavior));
    InputMapId: Type::Object(Kind::InputMap), |map| Value::Reference(Handle::InputMap(map));
    InputActionId: Type::Object(Kind::InputAction), |action| Value::Reference(Handle::InputAction(action));
    ColliderId: Type::Object(Kind::Collider), |collider| Value::Reference(Handle::Collider(collider));
    JointId: Type::Object(Kind::Joint), |joint| Value::Reference(Handle::Joint(joint));
    ControlId: Type::Object(Kind::Control), |control| Value::Reference(Handle::Control(control));
    Handle: Type::Any, Value::Reference;
    TimerId: Type::Object(Kind::Timer), |timer| Value::Reference(Handle::Timer(timer));
}

impl IntoScript for () {
    fn script_type() -> Type {
        Type::Nothing
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::Nil)
    }

    #[inline(always)]
    fn give_to(self, _frame: &mut (impl Frame + ?Sized)) -> Result<(), Fault> {
        Ok(())
    }
}

impl<T: IntoScript> IntoScript for Result<T, Fault> {
    fn script_type() -> Type {
        T::script_type()
    }

    fn into_value(self) -> Result<Value, Fault> {
        self?.into_value()
    }

    #[inline(always)]
    fn give_to(self, frame: &mut (impl Frame + ?Sized)) -> Result<(), Fault> {
        self?.give_to(frame)
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    fn script_type() -> Type {
        T::script_type().optional()
    }

    #[inline]
    fn into_value(self) -> Result<Value, Fault> {
        self.map_or(Ok(Value::Nil), T::into_value)
    }
}

impl<T: IntoScript> IntoScript for Vec<T> {
    fn script_type() -> Type {
        Type::List(Box::new(T::script_type()))
    }

    fn into_value(self) -> Result<Value, Fault> {
        self.into_iter().map(T::into_value).collect::<Result<_, _>>().map(Value::List)
    }
}

/// A result, perhaps with a warning for the line that asked for it.
pub(crate) struct Warned<T>(pub(crate) T, pub(crate) Option<Problem>);

impl<T: IntoScript> IntoScript for Warned<T> {
    fn script_type() -> Type {
        T::script_type()
    }

    fn into_value(self) -> Result<Value, Fault> {
        self.0.into_value()
    }

    fn give_to(self, frame: &mut (impl Frame + ?Sized)) -> Result<(), Fault> {
        if let Some(warning) = self.1 {
            frame.warn(Box::new(warning));
        }
        self.0.give_to(frame)
    }
}

/// A table with keys that only the level knows.
pub(crate) struct Table(pub(crate) Value);

/// An integer or a float, which Rhai tells apart.
pub(crate) struct Number(pub(crate) Value);

results! {
    Table: Type::Table, |table| table.0;
    Number: Type::Number, |number| number.0;
    Value: Type::Any, |value| value;
}
