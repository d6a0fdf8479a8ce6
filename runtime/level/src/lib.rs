//! Reads projects, manifests and models into plain checked data.
//!
//! Broken input is ordinary here: a reader loads what it can and adds the rest to a list of
//! [`Problem`]s. This crate knows nothing of drawing, scripts or physics.

mod advice;
mod assemble;
pub mod blocks;
mod camera;
mod components;
mod data;
mod edit;
mod extras;
mod files;
mod geometry;
mod json;
mod level;
mod light;
mod manifest;
mod model;
mod pictures;
mod prefab;
mod problem;
mod project;
mod reader;
mod scene;
mod schema;
mod side;
mod store;
mod suggest;
pub mod terrain;
mod text;

pub use camera::{Camera, DEFAULT_LAYER_MASK, Lens};
pub use components::{Component, ComponentRegistry, ComponentType};
pub use data::{Color, Data, Text};
pub use edit::Edit;
pub use files::{AssetPath, Files};
pub use geometry::{Bounds, Pose};
pub use image::GrayImage;
pub use level::{Level, LevelEntity, MAX_HIERARCHY_DEPTH};
pub use light::{Light, LightKind, LightMask, ShadowStyle};
pub use model::Conversion;
pub use model::{
    AlphaMode, Channel, Clip, Deformation, Image, Influences, Joint, Material, Mesh, Moment, MorphOffset,
    Primitive, Shape, Solid, Texture, TextureFilter, TextureWrap, Timeline, Track,
};
pub use model::{
    Assembly, Drawing, LastVersion, ModelFile, Override, Part, Pins, Renames, Seat, Topology, follow_nodes,
};
pub use pictures::{ColorTable, read_mask, read_panorama};
pub use problem::{Problem, Severity};
pub use project::{
    Budgets, DeclaredAction, DisabledMods, Graphics, ModListing, ModStatus, Package, Project, Quality,
    read_mod,
};
pub use reader::Reader;
pub use scene::SceneSettings;
pub use schema::{Field, FieldKind, Unit};
pub use side::{BitmapFont, BitmapGlyph, Block, Graph, JsonFile, Port, Recording, Samples};
pub use store::Store;
pub use suggest::{closest, did_you_mean};
