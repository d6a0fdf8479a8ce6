//! What is known of an expression's value.

use crate::declaration::{Api, Kind, Style, Type};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Known {
    #[default]
    Nothing,
    /// A value of a declared type, if it is not nil.
    Value(Type),
    /// A function of the API, by its result.
    Function(Type),
    /// The global that holds a class's functions: `vec3`, `math`.
    Library(Kind),
    /// One of Luau's own libraries: `table`.
    LuaLibrary(&'static str),
    /// The file's own behavior: `self` or `this`.
    Own,
}

impl Known {
    pub(super) fn of(value_type: &Type) -> Self {
        match value_type {
            Type::Optional(inner) => Self::of(inner),
            Type::Int => Self::Value(Type::Number),
            other => Self::Value(other.clone()),
        }
    }

    /// The API's global of this name.
    pub(super) fn global(api: &Api, name: &str) -> Option<Self> {
        let kind = api.class_named(name)?.kind;
        match kind.style() {
            Style::Handle => None,
            Style::Service => Some(Self::Value(Type::Object(kind))),
            Style::Value | Style::Library => Some(Self::Library(kind)),
        }
    }

    /// What a hook is given for a parameter that is declared as, say, `source: Entity?`.
    pub(super) fn parameter(api: &Api, declaration: &str) -> Self {
        let class =
            declaration.split_once(": ").and_then(|(_, name)| api.class_named(name.trim_end_matches('?')));
        class.map_or(Self::Nothing, |class| Self::Value(Type::Object(class.kind)))
    }

    /// What calling it gives.
    pub(super) fn result(&self, api: &Api) -> Self {
        match self {
            Self::Function(result) => Self::of(result),
            Self::Library(kind) => {
                api.class(*kind).constructor.as_ref().map_or(Self::Nothing, |it| Self::of(&it.result))
            }
            _ => Self::Nothing,
        }
    }

    /// What it holds, if it is a list.
    pub(super) fn item(&self) -> Self {
        if let Self::Value(Type::List(item)) = self { Self::of(item) } else { Self::Nothing }
    }

    /// What an operator of the API gives for these operands.
    pub(super) fn operation(api: &Api, symbol: &str, operands: &[Self]) -> Self {
        let overload = api.classes.iter().flat_map(|class| &class.operators).find(|operator| {
            let parameters = operator.parameters.iter().map(|it| Self::of(&it.value_type));
            operator.name == symbol && parameters.eq(operands.iter().cloned())
        });
        overload.map_or(Self::Nothing, |operator| Self::of(&operator.result))
    }
}
