//! The manifest's `scene` block, and its other settings for a whole level.

mod input;
mod materials;
mod navigation;
mod post_processing;
mod sky;

pub(crate) use materials::{detail_maps, node_materials};

use crate::{Color, Data, Field, FieldKind, Unit};

const DEFAULT_CLEAR_COLOR: Color = Color::rgb(0.05, 0.05, 0.08);

/// What holds for a level as a whole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneSettings {
    /// The whole block, checked, with defaults filled in.
    pub fields: Data,
}

impl SceneSettings {
    pub(crate) fn new(fields: Data) -> Self {
        Self { fields }
    }

    /// Its fields.
    pub fn schema() -> Field {
        let layers = vec![
            Field::list("layers", FieldKind::Text, "The names of up to 32 layers."),
            Field::list("matrix", FieldKind::Bool.list(), "For each layer, which layers it can touch."),
        ];
        let fields = vec![
            Field::color("clearColor", DEFAULT_CLEAR_COLOR, "The background."),
            Field::color("ambientColor", Color::BLACK, "Light that reaches every surface."),
            sky::environment(),
            sky::fog(),
            sky::atmosphere(),
            post_processing::declare(),
            input::declare(),
            Field::text("defaultInputMap", "Player", "The name of the input map that behaviors read."),
            Field::vec3(
                "gravity",
                [0.0, -9.81, 0.0],
                "What dynamic bodies fall by, in metres per second squared.",
            )
            .unit(Unit::Direction),
            Field::optional_record("collisionLayers", layers, "Which colliders can touch which."),
            navigation::declare(),
            Field::bool("freezeShadows", false, "Draws shadows once and keeps them."),
            Field::bool(
                "depthPrepass",
                false,
                "Draws depth first, so that hidden surfaces are never shaded.",
            ),
            Field::int("lightBudget", 8, "How many lamps may cast shadows. Any more are also clustered.")
                .at_least(0.0),
            Field::bool("clusterPunctualLights", true, "Clusters point and spot lamps over the budget."),
            Field::bool(
                "largeWorldRendering",
                false,
                "Has far bodies wait, and physics follow far rays, so that neither loses precision.",
            ),
            Field::float(
                "floatingOriginWorldRadius",
                100_000.0,
                "Bodies farther than this from the action wait until it comes near, in metres.",
            )
            .unit(Unit::Metres)
            .at_least(0.0)
            .when_switch("largeWorldRendering", true),
        ];
        Field::record("scene", fields, "Settings for the whole level.")
    }
}
