//! The manifest's `scene` block.

use crate::{Color, Data, Field, FieldKind};

const DEFAULT_CLEAR_COLOR: Color = Color::rgb(0.05, 0.05, 0.08);

/// What holds for a level as a whole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneSettings {
    /// The background.
    pub clear_color: Color,
    /// Light that reaches every surface, as a share of its colour.
    pub ambient_color: Color,
    /// The whole block, checked, with defaults filled in.
    pub fields: Data,
}

impl SceneSettings {
    pub(crate) fn new(fields: Data) -> Self {
        let color = |key| fields.get(key).and_then(Data::as_color);
        Self {
            clear_color: color("clearColor").unwrap_or(DEFAULT_CLEAR_COLOR),
            ambient_color: color("ambientColor").unwrap_or(Color::BLACK),
            fields,
        }
    }

    pub(crate) fn schema() -> Field {
        let fields = vec![
            Field::color("clearColor", DEFAULT_CLEAR_COLOR, "The background."),
            Field::color("ambientColor", Color::BLACK, "Light that reaches every surface."),
        ];
        Field::optional("scene", FieldKind::Record(fields), "Settings for the whole level.")
    }
}
