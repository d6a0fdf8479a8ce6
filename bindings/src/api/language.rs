//! `tr`.

use moonlet_level::Text;
use moonlet_sim::{Fault, Value};

use crate::declaration::{Api, Context, Kind, Name, Plain, Warned, bad_argument, display};

/// A text may name one long argument many times.
const MAX_BYTES: usize = 1 << 20;

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Translate, "[Translated](gui.md#languages) text.").constructor(
        "key, args, fallback",
        "The text under `key` in the language's `locale` files, with each `{name}` replaced from `args`. \
         If there is none it gives `fallback`, or else warns and gives the key.",
        translate,
    );
}

fn translate(
    cx: &Context,
    Name(key): Name,
    Plain(args): Plain,
    fallback: Option<Text>,
) -> Result<Warned<String>, Fault> {
    let (text, warning) = match (cx.translation(&key, args.get("count").and_then(Value::as_number)), fallback)
    {
        (Ok(text), _) | (Err(_), Some(text)) => (text, None),
        (Err(fault), None) => (key, Some(fault.into_warning())),
    };
    // One pass, so that braces in an argument stay as they are.
    let mut pieces = text.split('{');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((args.get(name)?, rest))) {
            Some((Value::Text(words), rest)) => result.extend([words, rest]),
            Some((value, rest)) => result.extend([&display(cx, value), rest]),
            None => result.extend(["{", piece]),
        }
        if result.len() > MAX_BYTES {
            return Err(bad_argument(format!("tr: the text would be over {MAX_BYTES} bytes long")));
        }
    }
    Ok(Warned(result, warning))
}
