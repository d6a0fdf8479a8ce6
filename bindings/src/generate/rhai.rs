//! A definitions file for Rhai's language server.

use super::{Lines, NOTICE, class_name, join};
use crate::declaration::{Api, Class, Native, Style, Type};

pub(super) fn definitions(api: &Api) -> String {
    let mut out = Lines::default();
    out.add(format!("// {NOTICE}"));
    out.add("module static;");
    for class in &api.classes {
        members(&mut out, class);
        if class.kind.style() != Style::Handle {
            global(&mut out, class);
        }
    }
    out.0
}

fn members(out: &mut Lines, class: &Class) {
    let owner = class_name(class.kind);
    for property in &class.properties {
        let (getter, value_type) = (&property.getter, type_text(&property.getter.result));
        item(out, &getter.doc, format!("fn get {}(owner: {owner}) -> {value_type};", getter.name));
        if property.setter.is_some() {
            item(
                out,
                &getter.doc,
                format!("fn set {}(owner: {owner}, value: {value_type}) -> ();", getter.name),
            );
        }
    }
    for method in class.methods.iter().filter(|method| !method.is_lua_only) {
        overloads(out, None, method);
    }
    for operator in &class.operators {
        let operands = join(operator.parameters.iter().map(|operand| type_text(&operand.value_type)));
        item(out, "", format!("op {}({operands}) -> {};", operator.name, type_text(&operator.result)));
    }
}

fn global(out: &mut Lines, class: &Class) {
    let suffix = if class.kind.style() == Style::Value { "Library" } else { "" };
    let library = format!("{}{suffix}", class_name(class.kind));
    item(out, class.doc, format!("const {}: {library};", class.kind.name()));
    if let Some(constructor) = &class.constructor {
        overloads(out, None, constructor);
    }
    for constant in &class.constants {
        item(
            out,
            "",
            format!("fn get {}(library: {library}) -> {};", constant.name, type_text(&constant.value_type)),
        );
    }
    for function in class.library_functions() {
        overloads(out, Some(&library), function);
    }
}

/// One for each number of optional parameters that may be left off the end.
fn overloads(out: &mut Lines, library: Option<&str>, native: &Native) {
    let optional =
        native.parameters.iter().rev().take_while(|it| matches!(it.value_type, Type::Optional(_))).count();
    for count in native.parameters.len() - optional..=native.parameters.len() {
        let own =
            native.parameters[..count].iter().map(|it| format!("{}: {}", it.name, type_text(&it.value_type)));
        let parameters = join(library.map(|library| format!("library: {library}")).into_iter().chain(own));
        item(out, &native.doc, format!("fn {}({parameters}) -> {};", native.name, type_text(&native.result)));
    }
}

fn item(out: &mut Lines, doc: &str, text: String) {
    out.add("");
    out.doc("///", doc);
    out.add(text);
}

fn type_text(value_type: &Type) -> String {
    match value_type {
        Type::Nothing => "()".to_owned(),
        Type::Any | Type::Action | Type::Either(_) | Type::Coroutine => "?".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Int => "int".to_owned(),
        Type::Number => "float".to_owned(),
        Type::Text => "String".to_owned(),
        Type::Object(kind) => class_name(*kind),
        Type::Optional(inner) => type_text(inner),
        Type::List(_) => "Array".to_owned(),
        Type::Table | Type::Record(_) => "Map".to_owned(),
    }
}
