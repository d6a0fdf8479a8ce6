use crate::{ComponentType, Field, FieldKind};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::text("script", "", "A path under `scripts/` without its extension, or a file's stem."),
        Field::optional("path", FieldKind::Text, "Where the editor last saw the file. Not used in play."),
        // Only the script's own declarations give these values their types.
        Field::optional("vars", FieldKind::Any, "Values for the script's `@exposed` variables, by name."),
    ];
    ComponentType::new("SCRIPT", "Attaches a Lua or Rhai behavior.", fields)
}
