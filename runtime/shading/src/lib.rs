//! Compiles the graphs of Babylon's Node Material Editor to GLSL that is valid as 330 core and as ES 3.00.
//!
//! This crate knows nothing of drawing. It checks every link's type itself, and no text from a file reaches the code,
//! so a driver sees only what is sound. Every global name that it defines begins with `graph`.
//!
//! The engine declares these before the code, in both stages:
//!
//! | Name | Meaning |
//! |---|---|
//! | `sampler2D graphTexture0`, … | [`NodeMaterial::textures`]: top row first, with no sRGB decoding |
//! | `vec4 graph.values[128]` | [`NodeMaterial::inputs`] |
//! | `vec3 graphPosition, graphNormal`, `vec4 graphTangent, graphUvs, graphTint` | The mesh's attributes, in its own space |
//! | `mat4 graphWorld, graphView, graphProjection`, `vec3 graphCamera` | Right-handed, with OpenGL's clip space |
//! | `float graphTime, graphRealTime, graphDeltaTime`, `vec2 graphScreenSize` | Seconds and pixels |
//!
//! The fragment stage also has `bool graphIsFront`, and `graphLight`, which gives linear light:
//!
//! ```glsl
//! void graphLight(vec3 worldNormal, vec3 linearAlbedo, float metallic, float roughness, float occlusion,
//!     out vec3 diffuseDirect, out vec3 specularDirect, out vec3 diffuseAround, out vec3 specularAround);
//! ```

mod blocks;
mod compiler;
mod inputs;
mod material;
mod node;
mod outputs;
mod overrides;
mod terrain;
mod textures;
mod value;

pub use inputs::{Input, InputKind, MAX_INPUTS};
pub use material::NodeMaterial;
pub use textures::{GraphTexture, MAX_TEXTURES};

/// The error is why the whole graph cannot be used.
type Compiled<T> = Result<T, Box<moonlet_level::Problem>>;
