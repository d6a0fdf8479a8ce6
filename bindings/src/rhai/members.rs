//! Registers the API's classes with Rhai.

use std::any::TypeId;
use std::rc::Rc;

use moonlet_level::Data;
use moonlet_sim::{BehaviorId, Handle, Value};
use rhai::{Array, Dynamic, FuncRegistration, ImmutableString, Map, Module, NativeCallContext, RhaiFunc};

use super::this::This;
use super::values::{object_bits, object_type, receiver_type, to_value};
use super::{Evaluated, Link};
use crate::copying::{MAX_ARGUMENTS, check_argument_count};
use crate::declaration::{Class, Context, Kind, Native, Plain, Style, Type, bad_argument, display};
use crate::raised::about;

/// What a script's own method calls when its name hides an API's or a proxy's; see `class.rs`.
pub(super) const FORWARD: &str = "forward_to_receiver";

/// Whether Rhai should take a call to have changed its receiver.
///
/// If so, it writes the receiver back through the property that gave it, which is wrong for a
/// handle. If not, it clones the receiver for the call, which a getter can do without.
#[derive(Clone, Copy)]
pub(super) enum Receiver {
    Borrowed,
    Cloned,
    /// As `Borrowed`, and not allowed on a constant.
    Changed,
}

pub(super) fn any() -> TypeId {
    TypeId::of::<Dynamic>()
}

pub(super) fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    receiver: Receiver,
    call: impl Fn(Option<NativeCallContext>, &mut [&mut Dynamic]) -> Evaluated + 'static,
) {
    let (func, has_context, is_pure, is_volatile) =
        (Rc::new(call), true, !matches!(receiver, Receiver::Changed), true);
    let function = match receiver {
        Receiver::Borrowed | Receiver::Changed => {
            RhaiFunc::Method { func, has_context, is_pure, is_volatile }
        }
        Receiver::Cloned => RhaiFunc::Pure { func, has_context, is_pure, is_volatile },
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

/// Every function that the API gives Rhai.
pub(super) fn api_module(link: &Rc<Link>) -> Module {
    let mut registrar = Registrar { module: Module::new(), link };
    for class in &link.library.api.classes {
        registrar.members(class);
        if class.kind.style() != Style::Handle {
            registrar.library(class);
        }
        if matches!(class.kind.style(), Style::Handle | Style::Value) {
            registrar.equality_and_text(receiver_type(class.kind));
        }
        if class.kind.is_open() {
            registrar.open_members(class.kind);
        }
    }
    registrar.equality_and_text(TypeId::of::<This>());
    // Rhai's own knows nothing of our types, and follows a closure's captures round a cycle.
    registrar.serve("to_json", &[TypeId::of::<Map>()], |_, context, arguments| {
        let by_id = |handle: &Handle| match handle {
            Handle::Entity(entity) => Data::Text(context.world().id(*entity)),
            _ => Data::Nil,
        };
        let map: Data =
            to_value(arguments[0], None).map_err(|fault| about("the map", fault))?.resolve(&by_id);
        Ok(Value::Text(map.to_string().into()))
    });
    super::wrapping::register_call(&mut registrar.module, link.clone());
    let link = link.clone();
    register(&mut registrar.module, FORWARD, &[any(); 3], Receiver::Cloned, move |context, arguments| {
        forward(&link, context.as_ref(), arguments)
    });
    registrar.module
}

struct Registrar<'a> {
    module: Module,
    link: &'a Rc<Link>,
}

impl Registrar<'_> {
    /// Registers `native` for exactly these types, of which it is not given the first `skip`.
    fn native(&mut self, name: &str, types: &[TypeId], receiver: Receiver, skip: usize, native: &Rc<Native>) {
        let (link, native) = (self.link.clone(), native.clone());
        register(&mut self.module, name, types, receiver, move |context, arguments| {
            link.invoke(&native, &arguments[skip..], context.as_ref())
        });
    }

    /// Too few arguments then get the same message as in Lua.
    fn for_any_count(&mut self, first: Option<TypeId>, skip: usize, native: &Rc<Native>) {
        let most = native.parameters.len() + skip;
        for count in first.iter().count().max(1)..=most {
            let types: Vec<TypeId> = first.into_iter().chain(std::iter::repeat(any())).take(count).collect();
            self.native(&native.name, &types, Receiver::Cloned, skip, native);
        }
    }

    fn serve(
        &mut self,
        name: &str,
        types: &[TypeId],
        work: impl Fn(&Link, &Context, &mut [&mut Dynamic]) -> Served + 'static,
    ) {
        let link = self.link.clone();
        register(&mut self.module, name, types, Receiver::Cloned, move |_, arguments| {
            link.serve(|context| work(&link, context, arguments))
        });
    }

    fn members(&mut self, class: &Class) {
        let kind = class.kind;
        let receiver = receiver_type(kind);
        for property in &class.properties {
            let name = property.getter.name.clone();
            self.native(&format!("get${name}"), &[receiver], Receiver::Borrowed, 0, &property.getter);
            match &property.setter {
                Some(setter) => {
                    self.native(&format!("set${name}"), &[receiver, any()], Receiver::Cloned, 0, setter)
                }
                None if kind.style() == Style::Value => {
                    self.serve(&format!("set${name}"), &[receiver, any()], move |link, _, _| {
                        Err(link.library.api.class(kind).unwritable_member(&name, '.'))
                    });
                }
                // Rhai writes back what a method may have changed, and only forgives a missing setter.
                None => {}
            }
        }
        // Another behavior keeps its timers to itself.
        let owner = if kind == Kind::Behavior { TypeId::of::<This>() } else { receiver };
        for method in class.methods.iter().filter(|method| !method.is_lua_only) {
            self.for_any_count(Some(owner), 0, method);
        }
        for operator in &class.operators {
            for number in [TypeId::of::<f64>(), TypeId::of::<i64>()] {
                let type_of = |value_type: &Type| {
                    if let Type::Object(kind) = value_type { receiver_type(*kind) } else { number }
                };
                let types: Vec<TypeId> =
                    operator.parameters.iter().map(|it| type_of(&it.value_type)).collect();
                self.native(&operator.name, &types, Receiver::Cloned, 0, operator);
            }
        }
    }

    fn library(&mut self, class: &Class) {
        let library = (object_type(class.kind).id)();
        if let Some(constructor) = &class.constructor {
            self.for_any_count(None, 0, constructor);
        }
        for function in class.library_functions() {
            self.for_any_count(Some(library), 1, function);
        }
        for constant in &class.constants {
            let value = constant.value.clone();
            self.serve(&format!("get${}", constant.name), &[library], move |_, _, _| Ok(value.clone()));
        }
    }

    fn equality_and_text(&mut self, receiver: TypeId) {
        for (symbol, when_equal) in [("==", true), ("!=", false)] {
            for types in [[receiver, any()], [any(), receiver]] {
                self.serve(symbol, &types, move |_, _, operands| {
                    let [left, right] = [0, 1].map(|side| to_value(operands[side], None));
                    Ok(Value::Bool((left.is_ok() && left == right) == when_equal))
                });
            }
        }
        for name in ["to_string", "to_debug", "print", "debug"] {
            self.serve(name, &[receiver], |_, context, arguments| {
                Ok(Value::Text(display(context, &to_value(arguments[0], None)?).into()))
            });
        }
    }

    /// Rhai falls back on the indexer for a property that it does not know.
    fn open_members(&mut self, kind: Kind) {
        let (receiver, text) = (receiver_type(kind), TypeId::of::<ImmutableString>());
        let owner = move |value: &Dynamic| {
            object_bits(value, kind)
                .and_then(|bits| kind.unpack(bits))
                .ok_or_else(|| bad_argument("this is no proxy"))
        };
        self.serve("index$get$", &[receiver, text], move |_, context, arguments| {
            context.scripts().get(context.package, &owner(arguments[0])?, &arguments[1].to_string())
        });
        self.serve("index$set$", &[receiver, text, any()], move |_, context, arguments| {
            let name = arguments[1].to_string();
            let Plain(value) =
                to_value(arguments[2], None).and_then(Plain::new).map_err(|fault| about(&name, fault))?;
            context.scripts().set(context.package, &owner(arguments[0])?, &name, value).map(|()| Value::Nil)
        });
        self.serve("keys", &[receiver], move |_, context, arguments| {
            let names = context.scripts().names(&owner(arguments[0])?)?;
            Ok(Value::List(names.into_iter().map(Value::Text).collect()))
        });
        self.serve("contains", &[receiver, text], move |_, context, arguments| {
            let value =
                context.scripts().get(context.package, &owner(arguments[0])?, &arguments[1].to_string())?;
            Ok(Value::Bool(!value.is_nil()))
        });
    }
}

type Served = Result<Value, moonlet_sim::Fault>;

/// Registers the call of a behavior's own method, with this many arguments, through a proxy.
pub(super) fn proxy_method(module: &mut Module, link: &Rc<Link>, name: &ImmutableString, count: usize) {
    const OF_EVERY_PROXY: [&str; 6] = ["contains", "debug", "keys", "print", "to_debug", "to_string"];
    if OF_EVERY_PROXY.contains(&name.as_str()) || count > MAX_ARGUMENTS {
        return;
    }
    let types = Vec::from_iter([receiver_type(Kind::Behavior)].into_iter().chain(vec![any(); count]));
    let (link, method) = (link.clone(), name.clone());
    register(module, name, &types, Receiver::Cloned, move |_, arguments| {
        let id = proxy_of(arguments[0]).ok_or("this is no proxy")?;
        let result = link.serve(|context| {
            call_proxy(context, id, &method, arguments[1..].iter().map(|it| -> &Dynamic { it }))
        });
        link.has_failed_on_proxy.set(result.is_err());
        result
    });
}

/// Calls a method of the behavior behind a proxy.
pub(super) fn call_proxy<'a>(
    context: &Context,
    id: BehaviorId,
    name: &str,
    arguments: impl ExactSizeIterator<Item = &'a Dynamic>,
) -> Served {
    context.call_method(id, name, &plain_arguments(name, arguments)?)
}

pub(super) fn plain_arguments<'a>(
    function: &str,
    arguments: impl ExactSizeIterator<Item = &'a Dynamic>,
) -> Result<Vec<Value>, moonlet_sim::Fault> {
    check_argument_count(function, arguments.len())?;
    let copies = arguments.map(|argument| to_value(argument, None).and_then(Plain::new).map(|it| it.0));
    copies.collect::<Result<_, _>>().map_err(|fault| about(&format!("an argument of {function}"), fault))
}

/// Takes a receiver, a method's name and an array of arguments.
fn forward(link: &Link, caller: Option<&NativeCallContext>, arguments: &mut [&mut Dynamic]) -> Evaluated {
    let [receiver, name, rest] = arguments else { return Ok(Dynamic::UNIT) };
    let (name, mut rest) = (name.to_string(), rest.take().try_cast::<Array>().unwrap_or_default());
    if let Some(id) = proxy_of(receiver) {
        return link.serve(|context| call_proxy(context, id, &name, rest.iter()));
    }
    let receiver_id = (**receiver).type_id();
    let mut arguments: Vec<&mut Dynamic> = [&mut **receiver].into_iter().chain(&mut rest).collect();
    for class in &link.library.api.classes {
        if let Some(method) = class.find_method(&name).filter(|_| receiver_id == receiver_type(class.kind)) {
            return link.invoke(method, &arguments, caller);
        }
        let function = class.library_functions().find(|function| function.name == name);
        if let Some(function) = function.filter(|_| receiver_id == (object_type(class.kind).id)()) {
            return link.invoke(function, &arguments.split_off(1), caller);
        }
    }
    Err(format!("there is no method \"{name}\"").into())
}

/// The behavior behind a proxy. `this` is not one.
pub(super) fn proxy_of(value: &Dynamic) -> Option<BehaviorId> {
    (object_type(Kind::Behavior).unwrap)(value).map(BehaviorId::from_bits)
}
