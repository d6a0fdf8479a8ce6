//! The API reference.

use moonlet_sim::Hook;

use super::{Lines, NOTICE, join};
use crate::declaration::{Api, Class, Kind, Native, Style, Type};

pub(super) fn page(api: &Api) -> String {
    let mut out = Lines::default();
    out.add(format!("<!-- {NOTICE} -->"));
    out.add("# Script API\n");
    out.add("Names are the same in Lua and Rhai. A method, shown here as `:Name`, takes a colon in Lua and a dot in");
    out.add(
        "Rhai. `?` marks what may be nil, which Rhai writes `()`. Units are metres, seconds and radians.",
    );
    out.add("[Scripting](scripting.md) explains how the parts fit together.\n");
    out.add("## Hooks\n");
    out.add("| Hook | Runs |\n|---|---|");
    for hook in Hook::ALL {
        out.add(format!("| `{}({})` | {} |", hook.name(), hook.parameters().join(", "), hook.doc()));
    }
    for class in api.classes.iter().filter(|class| !class.doc.is_empty()) {
        section(&mut out, class);
    }
    out.0
}

fn section(out: &mut Lines, class: &Class) {
    let name = class.kind.name();
    out.add(format!("\n## {name}\n\n{}\n", class.doc));
    if class.kind == Kind::Ease {
        return out.add(join(class.functions.iter().map(|function| format!("`{}`", function.name))) + ".");
    }
    out.add("| Member | Gives | |\n|---|---|---|");
    let mut row = |member: String, native: &Native, note: &str| {
        let result = if native.result == Type::Nothing {
            String::new()
        } else {
            format!("`{}`", type_text(&native.result))
        };
        out.add(format!("| `{member}` | {result} | {} |", format!("{} {note}", native.doc).trim()));
    };
    if let Some(constructor) = &class.constructor {
        row(call(constructor), constructor, "");
    }
    for function in &class.functions {
        row(format!("{name}.{}", call(function)), function, "");
    }
    for property in &class.properties {
        row(
            format!(".{}", property.getter.name),
            &property.getter,
            if property.setter.is_some() { "Writable." } else { "" },
        );
    }
    for method in &class.methods {
        row(format!(":{}", call(method)), method, if method.is_lua_only { "Lua only." } else { "" });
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
        Type::Optional(inner) => format!("{}?", type_text(inner)),
        Type::List(item) => format!("list of {}", type_text(item)),
        Type::Table => "table".to_owned(),
        Type::Record(keys) => format!("{{{}}}", join(keys.iter().map(|(key, ..)| (*key).to_owned()))),
    }
}
