//! The reference of component types, which are also what `GetAttachment` gives, and of a manifest's settings.

use moonlet_level::{ComponentRegistry, Field, FieldKind, Level};

use super::{Lines, NOTICE, join};

pub(super) fn page() -> String {
    let mut out = Lines::default();
    out.add(format!("<!-- {NOTICE} -->"));
    out.add("# Components\n");
    out.add(
        "The rows of an entity's `components` in a [manifest](levels.md). Each has a `type`, and may have a",
    );
    out.add("`name` as its label. Scripts read a row with `GetAttachment`, and add one with `AddComponent`.");
    for component in ComponentRegistry::default().types() {
        out.add(format!("\n## {}\n\n{}", component.name, component.doc));
        if !component.fields.is_empty() {
            out.add("\n| Field | Type | Default | |\n|---|---|---|---|");
        }
        rows(&mut out, "", &component.fields);
    }
    out.0
}

pub(super) fn settings_page() -> String {
    let mut out = Lines::default();
    out.add(format!("<!-- {NOTICE} -->"));
    out.add("# Settings\n");
    out.add("The blocks of a [manifest](levels.md), and of its rows. One with no default may be left out, or be `null`.");
    for block in Level::settings_schema().into_iter().chain(Level::row_schema()) {
        if let Some(fields) = inner_fields(&block.kind) {
            out.add(format!(
                "\n## {}\n\n{}\n\n| Field | Type | Default | |\n|---|---|---|---|",
                block.name, block.doc
            ));
            rows(&mut out, "", fields);
        }
    }
    out.0
}

fn inner_fields(kind: &FieldKind) -> Option<&[Field]> {
    match kind {
        FieldKind::Record(fields) => Some(fields),
        FieldKind::List(item) => inner_fields(item),
        _ => None,
    }
}

fn rows(out: &mut Lines, prefix: &str, fields: &[Field]) {
    for field in fields {
        let name = format!("{prefix}{}", field.name);
        let range = match (field.min, field.max) {
            (Some(min), Some(max)) => format!(", {min} to {max}"),
            (Some(min), None) => format!(", from {min}"),
            (None, _) => String::new(),
        };
        let default = if field.default.is_nil() || matches!(field.kind, FieldKind::Record(_)) {
            String::new()
        } else {
            format!("`{}`", field.default)
        };
        out.add(format!("| `{name}` | {}{range} | {default} | {} |", kind_text(&field.kind), field.doc));
        let step = if matches!(field.kind, FieldKind::List(_)) { "[]." } else { "." };
        rows(out, &format!("{name}{step}"), inner_fields(&field.kind).unwrap_or_default());
    }
}

fn kind_text(kind: &FieldKind) -> String {
    match kind {
        FieldKind::Enum(choices) => join(choices.iter().map(|choice| format!("`{choice}`"))),
        FieldKind::List(item) => format!("list of {}", kind_text(item)),
        FieldKind::Record(_) => "object".to_owned(),
        FieldKind::Quat => "quaternion".to_owned(),
        FieldKind::Any => "any".to_owned(),
        other => crate::source::kind_name(other).to_owned(),
    }
}
