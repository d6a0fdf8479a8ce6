//! Reads projects, mods, manifests, models, block maps and side files into plain checked data.
//!
//! Broken input is ordinary here: a reader loads what it can and adds the rest to a list of
//! [`Problem`]s. This crate knows nothing of drawing, scripts or physics.

mod advice;
mod assemble;
pub mod blocks;
mod camera;
mod color;
mod components;
mod data;
mod edit;
mod extras;
mod files;
mod geometry;
mod json;
mod level;
mod light;
mod loading;
mod manifest;
mod model;
mod pack;
mod pictures;
mod prefab;
mod problem;
mod project;
mod reader;
mod scene;
mod schema;
mod seal;
mod side;
mod store;
mod suggest;
pub mod terrain;
mod text;

pub use camera::{Camera, DEFAULT_LAYER_MASK, Lens};
pub use color::Color;
pub use components::{Component, ComponentRegistry, ComponentType};
pub use data::{Data, Text};
pub use edit::Edit;
pub use files::{AssetPath, FILE_EXTENSIONS, Files};
pub use geometry::{Bounds, Pose};
pub use image::GrayImage;
pub use level::{Level, LevelEntity, MAX_HIERARCHY_DEPTH};
pub use light::{Light, LightKind, LightMask, ShadowStyle};
pub use model::{
    AlphaMode, Assembly, Channel, Clip, Conversion, Deformation, Drawing, Image, Influences, Joint,
    LastVersion, Material, Mesh, ModelFile, Moment, MorphOffset, Override, Part, Pins, Primitive, Renames,
    Seat, Shape, Solid, Texture, TextureFilter, TextureWrap, Timeline, Topology, Track, follow_nodes,
};
pub use pack::{Pack, Platform};
pub use pictures::{ColorTable, read_mask, read_panorama};
pub use problem::{Problem, Severity};
pub use project::{
    Budgets, DeclaredAction, DisabledMods, Graphics, ModListing, ModStatus, Package, Project, Quality,
    read_mod,
};
pub use reader::Reader;
pub use scene::SceneSettings;
pub use schema::{Field, FieldKind, Unit};
pub use seal::{Seal, Unsealed};
pub use side::{BitmapFont, BitmapGlyph, Block, Graph, JsonFile, Port, Samples, SoundFile};
pub use store::Store;
pub use suggest::{closest, did_you_mean};
