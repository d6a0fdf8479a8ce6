//! The types of parameters, results and properties.

use super::Kind;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Nothing,
    Any,
    Bool,
    Int,
    Number,
    Text,
    Object(Kind),
    /// A function, or the name of a method.
    Action,
    Either(Box<[Type; 2]>),
    Optional(Box<Type>),
    List(Box<Type>),
    /// Names of any kind, with values of any type.
    Table,
    /// These names, each with its type and a sentence.
    Record(Vec<(&'static str, Type, &'static str)>),
    /// Not written by the caller: the code that follows the call.
    Coroutine,
}

impl Type {
    pub(crate) fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    /// As a message words it: "must be …".
    pub(crate) fn description(&self) -> String {
        match self {
            Self::Nothing | Self::Any | Self::Coroutine => "a value".to_owned(),
            Self::Bool => "true or false".to_owned(),
            Self::Int => "a whole number".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Text => "a string".to_owned(),
            Self::Object(kind) if kind.name().starts_with(['A', 'E', 'I', 'a', 'e', 'i']) => {
                format!("an {}", kind.name())
            }
            Self::Object(kind) => format!("a {}", kind.name()),
            Self::Action => "a function or a method's name".to_owned(),
            Self::Either(types) => format!("{} or {}", types[0].description(), types[1].description()),
            Self::Optional(inner) => inner.description(),
            Self::List(_) => "a list".to_owned(),
            Self::Table | Self::Record(_) => "a table".to_owned(),
        }
    }
}
