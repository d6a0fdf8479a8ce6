//! The closures that a program can give to scripts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use moonlet_level::Problem;
use moonlet_sim::Fault;

use super::World;
use crate::declaration::{FromScript, IntoScript, Native, read_argument};

/// A closure that takes a [`&World`](World) and up to six arguments. Each needs its type written out.
///
/// An argument or a result is a `bool`, `i64`, `f32`, `f64`, `String`, `Vec2`, `Vec3`, `Quat`, `Color` or `Entity`,
/// or an `Option` or a `Vec` of those. A result may also be `()`, or a `Result` whose error is a [`Fault`].
#[expect(private_bounds, reason = "only this crate may implement it")]
pub trait ScriptFunction<Types>: Declare<Types> {}

impl<Types, Closure: Declare<Types>> ScriptFunction<Types> for Closure {}

pub(super) trait Declare<Types> {
    const PARAMETERS: usize;

    fn declare(self, signature: &str, doc: &str) -> Rc<Native>;
}

macro_rules! closures {
    ($count:literal: $($argument:ident $index:tt),*) => {
        impl<Closure, Output, $($argument),*> Declare<(Output, $($argument),*)> for Closure
        where
            Closure: Fn(&World, $($argument),*) -> Output + 'static,
            Output: IntoScript,
            $($argument: FromScript,)*
        {
            const PARAMETERS: usize = $count;

            fn declare(self, signature: &str, doc: &str) -> Rc<Native> {
                let (types, usage) = ((vec![$($argument::script_type()),*], Output::script_type()), signature.to_owned());
                Native::shared(signature, doc, types, move |context, frame| {
                    let world = World { simulation: context.simulation, package: context.package };
                    let _arguments = ($(read_argument::<$argument>(frame, $index)?,)*);
                    let output = without_panic(&usage, || self(&world, $(_arguments.$index),*))?;
                    Ok(output.give_to(frame)?)
                })
            }
        }
    };
}

closures!(0:);
closures!(1: A 0);
closures!(2: A 0, B 1);
closures!(3: A 0, B 1, C 2);
closures!(4: A 0, B 1, C 2, D 3);
closures!(5: A 0, B 1, C 2, D 3, E 4);
closures!(6: A 0, B 1, C 2, D 3, E 4, F 5);

/// Any mod may call the function with arguments that its author never thought of.
fn without_panic<T>(usage: &str, call: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!("native.{usage} panicked: {}", text.unwrap_or("it gave no reason"));
        Box::new(Problem::error("native-panic", message))
    })
}
