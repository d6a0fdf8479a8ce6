//! The API reference.

use moonlet_sim::Hook;

use super::{Lines, NOTICE, join};
use crate::declaration::{Api, Class, Kind, Native, Property, Style, Type};

pub(super) fn page(api: &Api) -> String {
    let mut out = Lines::default();
    out.add(format!("<!-- {NOTICE} -->"));
    out.add("# Script API\n");
    out.add("`?` marks what may be nil, which Rhai writes `()`. A table is `{ a = 1 }` in Lua and `#{ a: 1 }` in Rhai.");
    out.add("The types in the Lua column hold for both. Units are metres, seconds and radians.");
    out.add("[Scripting](scripting.md) explains how the parts fit together.\n");
    out.add("## Hooks\n");
    out.add("| Lua | Rhai | Runs |\n|---|---|---|");
    for hook in Hook::ALL {
        let (name, typed) = (hook.name(), hook.parameters().join(", "));
        let names = join(hook.parameters().iter().flat_map(|it| it.split(':').next()).map(str::to_owned));
        out.add(format!("| `function Door:{name}({typed})` | `fn {name}({names})` | {} |", hook.doc()));
    }
    for class in api.classes.iter().filter(|class| !class.doc.is_empty()) {
        section(&mut out, class);
    }
    out.0
}

fn section(out: &mut Lines, class: &Class) {
    let name = class.kind.name();
    out.add(format!("\n## {name}\n\n{}\n", class.doc));
    if class.kind == Kind::Native {
        return;
    }
    if class.kind == Kind::Ease {
        return out.add(join(class.functions.iter().map(|function| format!("`{}`", function.name))) + ".");
    }
    out.add("| Lua | Rhai | Gives | |\n|---|---|---|---|");
    let mut row = |lua: String, rhai: String, native: &Native, note: &str| {
        let result = if native.result == Type::Nothing {
            String::new()
        } else {
            format!("`{}`", type_text(&native.result))
        };
        let rhai = if native.is_lua_only { "None".to_owned() } else { format!("`{rhai}`") };
        out.add(format!("| `{lua}` | {rhai} | {result} | {} |", format!("{} {note}", native.doc).trim()));
    };
    if let Some(constructor) = &class.constructor {
        row(call(constructor), short_call(constructor), constructor, "");
    }
    for function in &class.functions {
        row(format!("{name}.{}", call(function)), format!("{name}.{}", short_call(function)), function, "");
    }
    let [lua, rhai] = receivers(class.kind);
    for Property { getter, setter } in &class.properties {
        let note = if setter.is_some() { "Writable." } else { "" };
        row(format!("{lua}.{}", getter.name), format!("{rhai}.{}", getter.name), getter, note);
    }
    for method in &class.methods {
        row(format!("{lua}:{}", call(method)), format!("{rhai}.{}", short_call(method)), method, "");
    }
    if !class.constants.is_empty() {
        out.add(format!(
            "\nConstants: {}.",
            join(class.constants.iter().map(|it| format!("`{name}.{}`", it.name)))
        ));
    }
    if class.kind.style() == Style::Value {
        let operators = join(class.operators.iter().map(|operator| format!("`{}`", operation(operator))));
        out.add(format!("\nOperators: {operators}, `==`. Each method is also a function of `{name}`."));
    }
    options(out, class);
}

fn options(out: &mut Lines, class: &Class) {
    let mut rows: Vec<(_, Vec<String>)> = Vec::new();
    for method in &class.methods {
        for parameter in &method.parameters {
            let Type::Optional(inner) = &parameter.value_type else { continue };
            let Type::Record(keys) = &**inner else { continue };
            for option in keys.iter().map(|(key, kind, doc)| (*key, kind, *doc)) {
                let user = format!("`{}`", method.name);
                match rows.iter_mut().find(|(known, _)| *known == option) {
                    Some((_, users)) => users.push(user),
                    None => rows.push((option, vec![user])),
                }
            }
        }
    }
    if !rows.is_empty() {
        out.add("\n| Option | Of | |\n|---|---|---|");
    }
    for ((key, kind, doc), users) in rows {
        out.add(format!("| `{key}: {}` | {} | {doc} |", type_text(kind).trim_end_matches('?'), join(users)));
    }
}

/// What a Lua and a Rhai script might call an object of this kind.
fn receivers(kind: Kind) -> [String; 2] {
    let name = kind.name();
    let name = match kind.style() {
        _ if kind == Kind::Behavior => return ["self", "this"].map(str::to_owned),
        Style::Value => name[..1].to_owned(),
        _ => name[name.rfind(char::is_uppercase).unwrap_or(0)..].to_lowercase(),
    };
    [name.clone(), name]
}

/// Without the types, which the Lua column has.
fn short_call(native: &Native) -> String {
    format!("{}({})", native.name, join(native.arguments().iter().map(|it| it.name.clone())))
}

fn call(native: &Native) -> String {
    let parameter = |name: &str, value_type: &Type| match value_type {
        Type::Optional(inner) if matches!(**inner, Type::Record(_)) => format!("{name}?"),
        other => format!("{name}: {}", type_text(other)),
    };
    format!(
        "{}({})",
        native.name,
        join(native.arguments().iter().map(|it| parameter(&it.name, &it.value_type)))
    )
}

fn operation(operator: &Native) -> String {
    let operands: Vec<String> =
        operator.parameters.iter().map(|operand| type_text(&operand.value_type)).collect();
    match operands.as_slice() {
        [only] => format!("{}{only}", operator.name),
        _ => operands.join(&format!(" {} ", operator.name)),
    }
}

fn type_text(value_type: &Type) -> String {
    match value_type {
        Type::Nothing | Type::Any | Type::Coroutine => "any".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Int => "integer".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Text => "string".to_owned(),
        Type::Object(kind) => kind.name().to_owned(),
        Type::Action => "function or name".to_owned(),
        Type::Either(types) => format!("{} or {}", type_text(&types[0]), type_text(&types[1])),
        Type::Optional(inner) => format!("{}?", type_text(inner)),
        Type::List(item) => format!("list of {}", type_text(item)),
        Type::Table => "table".to_owned(),
        Type::Record(keys) => format!("{{{}}}", join(keys.iter().map(|(key, ..)| (*key).to_owned()))),
    }
}
