//! Turns a typed closure into a function that either language can call.

use std::rc::Rc;

use moonlet_sim::Fault;

use super::{Context, Frame, FromScript, IntoScript, Kind, Style, Type};
use crate::lua::LuaFrame;

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) value_type: Type,
}

/// One function of the API.
pub(crate) struct Native {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) has_receiver: bool,
    /// With the receiver, and without a [`Type::Coroutine`].
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) result: Type,
    /// Rhai has no coroutines.
    pub(crate) is_lua_only: bool,
    /// Lua gets a copy of its own, with the argument readers inlined.
    for_lua: Box<ForLua>,
    for_any: Box<ForAny>,
}

type ForLua = dyn Fn(&Context, &mut LuaFrame) -> Result<(), Failure>;
type ForAny = dyn Fn(&Context, &mut dyn Frame) -> Result<(), Failure>;

/// A fault, with the argument that it is about if it is about one.
pub(crate) struct Failure(Fault, Option<usize>);

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault, None)
    }
}

impl Native {
    pub(super) fn new<S, F: IntoNative<S>>(
        signature: &str,
        has_receiver: bool,
        doc: &str,
        call: F,
    ) -> Rc<Self> {
        let for_lua: Box<ForLua> = Box::new(move |context, frame| call.invoke(context, frame));
        let for_any: Box<ForAny> = Box::new(move |context, frame| call.invoke(context, frame));
        Self::assemble(signature, has_receiver, doc, F::types(), (for_lua, for_any))
    }

    /// A function that both languages reach through one closure, which may therefore own things.
    pub(crate) fn shared(
        signature: &str,
        doc: &str,
        types: (Vec<Type>, Type),
        call: impl Fn(&Context, &mut dyn Frame) -> Result<(), Failure> + 'static,
    ) -> Rc<Self> {
        let call = Rc::new(call);
        let twin = call.clone();
        let for_lua: Box<ForLua> = Box::new(move |context, frame| twin(context, frame));
        let for_any: Box<ForAny> = Box::new(move |context, frame| call(context, frame));
        Self::assemble(signature, false, doc, types, (for_lua, for_any))
    }

    fn assemble(
        signature: &str,
        has_receiver: bool,
        doc: &str,
        (mut types, result): (Vec<Type>, Type),
        (for_lua, for_any): (Box<ForLua>, Box<ForAny>),
    ) -> Rc<Self> {
        let (name, names) = signature.split_once('(').unwrap_or((signature, ""));
        let names = names.trim_end_matches(')').split(", ").filter(|name| !name.is_empty());
        let names = has_receiver.then_some("self").into_iter().chain(names).chain(std::iter::repeat(""));
        let is_lua_only = types.pop_if(|last| *last == Type::Coroutine).is_some();
        let parameter = |(value_type, name): (Type, &str)| Parameter { name: name.to_owned(), value_type };
        Rc::new(Self {
            name: name.to_owned(),
            doc: doc.to_owned(),
            has_receiver,
            parameters: types.into_iter().zip(names).map(parameter).collect(),
            result,
            is_lua_only,
            for_lua,
            for_any,
        })
    }

    #[inline]
    pub(crate) fn call_from_lua(&self, context: &Context, frame: &mut LuaFrame) -> Result<(), Fault> {
        (self.for_lua)(context, frame).map_err(|failure| self.explain(failure))
    }

    #[inline]
    pub(crate) fn call(&self, context: &Context, frame: &mut dyn Frame) -> Result<(), Fault> {
        (self.for_any)(context, frame).map_err(|failure| self.explain(failure))
    }

    /// The parameters that the caller writes between the parentheses.
    pub(crate) fn arguments(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.has_receiver)..]
    }

    /// As in `Rotate(axis, angle)`.
    pub(crate) fn usage(&self) -> String {
        let names: Vec<&str> = self.arguments().iter().map(|parameter| parameter.name.as_str()).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    /// Puts the function's and the parameter's names before "must be …".
    #[cold]
    fn explain(&self, Failure(mut fault, index): Failure) -> Fault {
        let Some(parameter) = index.and_then(|index| self.parameters.get(index)) else { return fault };
        fault.message = match parameter.name.as_str() {
            "" => format!("{} {}", self.name, fault.message),
            name => format!("{}: {name} {}", self.usage(), fault.message),
        };
        // A wrong receiver is nearly always Lua's colon and dot mixed up.
        if let (Some(0), Type::Object(kind)) = (index, &parameter.value_type) {
            let (usage, name) = (self.usage(), kind.name().to_lowercase());
            fault.hint = match kind.style() {
                Style::Value if fault.message.ends_with("a table") && self.has_receiver => {
                    Some(format!("after {name} itself write a dot: {name}.{}(…)", self.name))
                }
                _ if !self.has_receiver || kind.style() == Style::Value => fault.hint.take(),
                _ if *kind == Kind::Behavior => Some(format!("in Lua a method takes a colon: self:{usage}")),
                _ => Some(format!("in Lua a method takes a colon: {name}:{usage}")),
            };
        }
        fault
    }
}

/// A closure of [`FromScript`] parameters, with or without a leading `&Context`.
pub(crate) trait IntoNative<Signature>: Copy + 'static {
    fn types() -> (Vec<Type>, Type);

    fn invoke(self, context: &Context, frame: &mut (impl Frame + ?Sized)) -> Result<(), Failure>;
}

#[cold]
#[inline(never)]
pub(crate) fn read_argument<T: FromScript>(
    frame: &(impl Frame + ?Sized),
    index: usize,
) -> Result<T, Failure> {
    T::read(frame, index).map_err(|fault| Failure(fault, Some(index)))
}

/// Marks the signature of a closure that takes the context.
pub(crate) struct InWorld;
/// Marks the signature of one that does not.
pub(crate) struct Pure;

macro_rules! closures {
    ($($argument:ident $index:literal),*) => {
        closures!(@one InWorld, (&Context,), context, (context,), $($argument $index),*);
        closures!(@one Pure, (), _context, (), $($argument $index),*);
    };
    (@one $marker:ident, ($($first:ty,)?), $context:ident, ($($passed:ident,)?), $($argument:ident $index:literal),*) => {
        impl<Closure, Output, $($argument),*> IntoNative<($marker, Output, $($argument),*)> for Closure
        where
            Closure: Fn($($first,)? $($argument),*) -> Output + Copy + 'static,
            Output: IntoScript,
            $($argument: FromScript,)*
        {
            fn types() -> (Vec<Type>, Type) {
                (vec![$($argument::script_type()),*], Output::script_type())
            }

            #[inline(always)]
            fn invoke(self, $context: &Context, frame: &mut (impl Frame + ?Sized)) -> Result<(), Failure> {
                let output = self(
                    $($passed,)?
                    $(match $argument::read_quickly(frame, $index) {
                        Some(argument) => argument,
                        None => read_argument(frame, $index)?,
                    }),*
                );
                output.give_to(frame).map_err(Failure::from)
            }
        }
    };
}

closures!(A 0);
closures!(A 0, B 1);
closures!(A 0, B 1, C 2);
closures!(A 0, B 1, C 2, D 3);
closures!(A 0, B 1, C 2, D 3, E 4);
closures!(A 0, B 1, C 2, D 3, E 4, F 5);
closures!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
