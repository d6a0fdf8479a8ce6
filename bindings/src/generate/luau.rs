//! A definitions file for Luau's type checker and language server.

use super::{Lines, NOTICE, class_name, join};
use crate::declaration::{Api, Class, Kind, Native, Style, Type};

const METAMETHODS: [(&str, &str); 4] = [("+", "__add"), ("-", "__sub"), ("*", "__mul"), ("/", "__div")];

pub(super) fn definitions(api: &Api) -> String {
    let mut out = Lines::default();
    out.add(format!("-- {NOTICE}"));
    out.add("\n--- Where two bodies touch.");
    out.add("export type Contact = { point: Vec3, normal: Vec3, impulse: number, distance: number }");
    // Luau resolves extern types in any order.
    for class in
        api.classes.iter().filter(|class| class.kind.style() != Style::Library && !class.doc.is_empty())
    {
        extern_type(&mut out, class);
    }
    for class in api.classes.iter().filter(|class| class.kind.style() != Style::Handle) {
        global(&mut out, class);
    }
    out.0
}

fn extern_type(out: &mut Lines, class: &Class) {
    out.add("");
    out.doc("---", class.doc);
    out.add(format!("declare extern type {} with", class_name(class.kind)));
    for property in &class.properties {
        out.doc("    ---", &property.getter.doc);
        // Only `main` has no entity, and checking for that would burden every other script.
        let result = type_text(&property.getter.result);
        let result = if class.kind == Kind::Behavior { result.trim_end_matches('?') } else { &result };
        out.add(format!("    {}: {result}", property.getter.name));
    }
    for method in &class.methods {
        out.doc("    ---", &method.doc);
        let parameters = join(["self".to_owned()].into_iter().chain(parameters(method).skip(1)));
        out.add(format!("    function {}({parameters}): {}", method.name, type_text(&method.result)));
    }
    for operator in
        class.operators.iter().filter(|it| it.parameters[0].value_type == Type::Object(class.kind))
    {
        let name =
            METAMETHODS.iter().find(|(symbol, _)| *symbol == operator.name).map_or("", |(_, name)| name);
        let (name, operand) = match operator.parameters.get(1) {
            Some(other) => (name, format!(", other: {}", type_text(&other.value_type))),
            None => ("__unm", String::new()),
        };
        out.add(format!("    function {name}(self{operand}): {}", type_text(&operator.result)));
    }
    if class.kind.is_open() {
        out.add("    [string]: any");
    }
    out.add("end");
}

fn global(out: &mut Lines, class: &Class) {
    let name = class.kind.name();
    out.add("");
    out.doc("---", class.doc);
    if class.kind.style() == Style::Service {
        return out.add(format!("declare {name}: {}", class_name(class.kind)));
    }
    let base = match &class.constructor {
        Some(constructor) => format!("({}) & ", function_type(constructor)),
        None if class.kind == Kind::Math => "typeof(math) & ".to_owned(),
        None => String::new(),
    };
    out.add(format!("declare {name}: {base}{{"));
    // Luau declares its own members of `math`, and they are the ones in lower case.
    let is_ours = |member: &str| class.kind != Kind::Math || member.starts_with(char::is_uppercase);
    for constant in class.constants.iter().filter(|constant| is_ours(constant.name)) {
        out.add(format!("    {}: {},", constant.name, type_text(&constant.value_type)));
    }
    for function in class.library_functions().filter(|function| is_ours(&function.name)) {
        out.doc("    ---", &function.doc);
        out.add(format!("    {}: {},", function.name, function_type(function)));
    }
    out.add("}");
}

fn parameters(native: &Native) -> impl Iterator<Item = String> {
    native
        .parameters
        .iter()
        .map(|parameter| format!("{}: {}", parameter.name, type_text(&parameter.value_type)))
}

fn function_type(native: &Native) -> String {
    format!("({}) -> {}", join(parameters(native)), type_text(&native.result))
}

fn type_text(value_type: &Type) -> String {
    match value_type {
        Type::Nothing => "()".to_owned(),
        Type::Any | Type::Coroutine => "any".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Int | Type::Number => "number".to_owned(),
        Type::Text => "string".to_owned(),
        Type::Object(kind) => class_name(*kind),
        Type::Action => "(string | ((...any) -> ...any) | ((...any) -> ()))".to_owned(),
        Type::Either(types) => format!("({} | {})", type_text(&types[0]), type_text(&types[1])),
        Type::Optional(inner) => format!("{}?", type_text(inner)),
        Type::List(item) => format!("{{ {} }}", type_text(item)),
        Type::Table => "{ [string]: any }".to_owned(),
        Type::Record(keys) => {
            format!("{{ {} }}", join(keys.iter().map(|(key, kind, _)| format!("{key}: {}", type_text(kind)))))
        }
    }
}
