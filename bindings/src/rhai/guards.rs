//! Looks at the arguments of those of Rhai's functions that can take far more memory or time in one
//! operation than their arguments did, and then lets them run.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use moonlet_sim::Overrun;
use rhai::{
    Array, Blob, Caches, Dynamic, Engine, EvalContext, ImmutableString, Map, Module, NativeCallContext, Scope,
};

use super::Link;
use super::members::{Receiver, register};

const ITEM_BYTES: usize = size_of::<Dynamic>();
/// What a short string takes in an array.
const PIECE_BYTES: usize = 128;
const PARSED_BYTES_PER_BYTE: usize = 32;
/// Either takes a few tenths of a second.
const MAX_SORTED_ITEMS: usize = 3_000_000;
const MAX_SORTED_BYTES: usize = 200_000_000;

/// Tells what a call would go over, given the bytes that are left.
type Check = fn(&[&mut Dynamic], usize) -> Option<Overrun>;

/// By name, with the numbers of parameters of the overloads that it is for.
const GUARDS: [(&str, &[usize], Receiver, Check); 12] = [
    ("blob", &[1, 2], Receiver::Cloned, |arguments, room| needs(count(arguments[0]), room)),
    ("order", &[1], Receiver::Borrowed, sorting),
    ("order_desc", &[1], Receiver::Borrowed, sorting),
    ("pad", &[3], Receiver::Changed, padding),
    ("parse_json", &[1], Receiver::Cloned, |arguments, room| {
        needs(length(arguments[0]) * PARSED_BYTES_PER_BYTE, room)
    }),
    ("replace", &[3], Receiver::Changed, replacing),
    ("sort", &[1], Receiver::Changed, sorting),
    ("sort_desc", &[1], Receiver::Changed, sorting),
    ("split", &[1, 2, 3], Receiver::Borrowed, splitting),
    ("split_rev", &[2, 3], Receiver::Borrowed, splitting),
    ("to_array", &[1], Receiver::Borrowed, |arguments, room| needs(length(arguments[0]) * ITEM_BYTES, room)),
    ("to_chars", &[1], Receiver::Cloned, |arguments, room| needs(length(arguments[0]) * ITEM_BYTES, room)),
];

/// Functions to register after `standard`, whose own they stand in front of.
pub(super) fn guards(standard: Rc<Module>, link: &Rc<Link>) -> Module {
    let mut plain = Engine::new_raw();
    plain.register_global_module(standard);
    let overloads = plain.collect_fn_metadata(
        None,
        |function| {
            let types = &function.metadata.param_types;
            let guard = GUARDS
                .iter()
                .find(|(name, counts, ..)| *name == function.metadata.name && counts.contains(&types.len()));
            guard.map(|guard| (guard, types.to_vec()))
        },
        true,
    );
    let (mut module, plain) = (Module::new(), Rc::new((plain, RefCell::new(Caches::new()))));
    for (&(name, _, receiver, check), types) in overloads {
        let (link, plain) = (link.clone(), plain.clone());
        register(&mut module, name, &types, receiver, move |_, arguments| {
            if let Some(reason) = check(arguments, link.ledger.room().max(0) as usize) {
                return Err(link.stop(reason));
            }
            let (engine, caches) = (&plain.0, &mut *plain.1.borrow_mut());
            EvalContext::new(engine, &mut engine.new_global_runtime_state(), caches, &mut Scope::new(), None)
                .call_native_fn_raw(name, true, arguments)
        });
    }
    for name in ["print", "to_string", "debug", "to_debug"] {
        for collection in [TypeId::of::<Array>(), TypeId::of::<Map>()] {
            register(&mut module, name, &[collection], Receiver::Borrowed, |context, arguments| {
                Ok(context.and_then(|context| show(&context, arguments[0])).unwrap_or_default().into())
            });
        }
    }
    module
}

/// As Rhai's own, which does not end when its items fail, and then prints the rest with no check at all.
fn show(context: &NativeCallContext, collection: &mut Dynamic) -> Option<String> {
    let mut text = String::new();
    let mut add = |index: usize, key: Option<&str>, item: &mut Dynamic| {
        text.push_str(if index == 0 { "" } else { ", " });
        key.map_or(Ok(()), |key| write!(text, "{key:?}: ")).ok()?;
        write!(text, "{}", context.call_native_fn_raw("to_debug", true, &mut [item]).ok()?).ok()
    };
    if let Ok(mut items) = collection.as_array_mut() {
        items.iter_mut().enumerate().try_for_each(|(index, item)| add(index, None, item))?;
        return Some(format!("[{text}]"));
    }
    collection
        .as_map_mut()
        .ok()?
        .iter_mut()
        .enumerate()
        .try_for_each(|(index, (key, item))| add(index, Some(key), item))?;
    Some(format!("#{{{text}}}"))
}

fn needs(bytes: usize, room: usize) -> Option<Overrun> {
    (bytes > room).then_some(Overrun::Memory)
}

fn count(value: &Dynamic) -> usize {
    value.as_int().unwrap_or(0).max(0) as usize
}

/// Of a string, a character or a blob.
fn length(value: &Dynamic) -> usize {
    let of_text = value.read_lock::<ImmutableString>().map(|text| text.len());
    let of_blob = || value.read_lock::<Blob>().map(|bytes| bytes.len());
    of_text.or_else(of_blob).unwrap_or_else(|| value.as_char().map_or(0, char::len_utf8))
}

/// The bytes that `each` for every place where the second argument is in the first comes to.
fn for_each_match(arguments: &[&mut Dynamic], each: usize, room: usize) -> Option<Overrun> {
    // Counting is only worth it if the worst would be too much.
    needs((length(arguments[0]) + 1).saturating_mul(each), room)?;
    let text = arguments[0].read_lock::<ImmutableString>()?;
    let matches = arguments
        .get(1)
        .map_or_else(|| text.split_whitespace().count(), |sought| text.matches(&sought.to_string()).count());
    needs(matches.saturating_mul(each), room)
}

fn replacing(arguments: &[&mut Dynamic], room: usize) -> Option<Overrun> {
    for_each_match(arguments, length(arguments[2]), room)
}

fn splitting(arguments: &[&mut Dynamic], room: usize) -> Option<Overrun> {
    let is_few = arguments.get(2).is_some_and(|most| count(most).saturating_mul(PIECE_BYTES) <= room);
    for_each_match(arguments, PIECE_BYTES, room)
        .filter(|_| !is_few && !arguments.get(1).is_some_and(|it| it.is_int()))
}

fn padding(arguments: &[&mut Dynamic], room: usize) -> Option<Overrun> {
    let each = if arguments[0].is_array() { weight(arguments[2]) } else { length(arguments[2]).clamp(1, 4) };
    needs(count(arguments[1]).saturating_mul(each), room)
}

/// The bytes of a clone. Strings and shared values are not copied.
fn weight(value: &Dynamic) -> usize {
    let within = if value.is_shared() {
        0
    } else if let Ok(items) = value.as_array_ref() {
        PIECE_BYTES + items.iter().map(weight).sum::<usize>()
    } else if let Ok(map) = value.as_map_ref() {
        4 * PIECE_BYTES + map.iter().map(|(key, item)| key.len() + PIECE_BYTES + weight(item)).sum::<usize>()
    } else if let Some(function) = value.read_lock::<rhai::FnPtr>() {
        2 * PIECE_BYTES + function.curry().iter().map(weight).sum::<usize>()
    } else {
        value
            .read_lock::<Blob>()
            .map_or(usize::from(value.is_variant()) * PIECE_BYTES, |bytes| PIECE_BYTES + bytes.len())
    };
    ITEM_BYTES + within
}

fn sorting(arguments: &[&mut Dynamic], _room: usize) -> Option<Overrun> {
    let items = arguments[0].as_array_ref().ok()?;
    (items.len() > MAX_SORTED_ITEMS || items.iter().map(length).sum::<usize>() > MAX_SORTED_BYTES)
        .then_some(Overrun::Work)
}
