//! The reference of component types, which are also what `GetAttachment` gives.

use moonlet_level::{ComponentRegistry, Field, FieldKind};

use super::{Lines, NOTICE, join};

pub(super) fn page() -> String {
    let mut out = Lines::default();
    out.add(format!("<!-- {NOTICE} -->"));
    out.add("# Components\n");
    out.add(
        "The rows of an entity's `components` in a [manifest](levels.md). Each has a `type`, and may have a",
    );
    out.add("`name` as its label. Every type is read, checked and given to scripts by `GetAttachment`. One that the");
    out.add("player does not act on gives one warning a level.");
    for component in ComponentRegistry::default().types() {
        let support = if moonlet_sim::acts_on(&component.name) { "" } else { " **Not acted on.**" };
        out.add(format!("\n## {}\n\n{}{support}", component.name, component.doc));
        if !component.fields.is_empty() {
            out.add("\n| Field | Type | Default | |\n|---|---|---|---|");
        }
        rows(&mut out, "", &component.fields);
    }
    out.0
}

fn rows(out: &mut Lines, prefix: &str, fields: &[Field]) {
    for field in fields {
        let name = format!("{prefix}{}", field.name);
        let range = match (field.min, field.max) {
            (Some(min), Some(max)) => format!(", {min} to {max}"),
            (Some(min), None) => format!(", from {min}"),
            (None, _) => String::new(),
        };
        let default = if field.default.is_nil() { String::new() } else { format!("`{}`", field.default) };
        out.add(format!("| `{name}` | {}{range} | {default} | {} |", kind_text(&field.kind), field.doc));
        match &field.kind {
            FieldKind::Record(inner) => rows(out, &format!("{name}."), inner),
            FieldKind::List(item) => {
                if let FieldKind::Record(inner) = &**item {
                    rows(out, &format!("{name}[]."), inner);
                }
            }
            _ => {}
        }
    }
}

fn kind_text(kind: &FieldKind) -> String {
    match kind {
        FieldKind::Enum(choices) => join(choices.iter().map(|choice| format!("`{choice}`"))),
        FieldKind::List(item) => format!("list of {}", kind_text(item)),
        FieldKind::Record(_) => "object".to_owned(),
        FieldKind::Quat => "quaternion".to_owned(),
        FieldKind::Any => "any".to_owned(),
        other => crate::source::type_name(other).to_owned(),
    }
}
