//! The images that a graph reads, and how each is to be read.

use std::sync::Arc;

use glam::{EulerRot, Quat, Vec2, Vec3};
use moonlet_level::{AssetPath, Image, JsonFile, Problem, TextureFilter, TextureWrap};
use serde_json::Value as Json;

use crate::node::Node;
use crate::value::{Kind, Value, number};

/// The most samplers that a graph's code uses.
pub const MAX_TEXTURES: usize = 12;

/// What one of the code's samplers is to be given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphTexture {
    /// Still encoded. With none, the sampler is to read as white.
    pub image: Option<Arc<Image>>,
    /// Along u and v.
    pub wrap: [TextureWrap; 2],
    /// How it is enlarged.
    pub filter: TextureFilter,
    /// Whether smaller copies are read from afar.
    pub has_mipmaps: bool,
    /// From 1 to 16.
    pub anisotropy: u8,
}

/// Where an image comes from.
#[derive(Clone, Copy)]
pub enum Address<'a> {
    Override(&'a AssetPath),
    /// The text in the graph, and the key that it is under.
    Saved(&'a str, &'static str),
    Missing,
}

impl PartialEq for Address<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Override(path), Self::Override(other)) => path == other,
            // An embedded image is megabytes of text, and many blocks may read it.
            (Self::Saved(text, _), Self::Saved(other, _)) => std::ptr::eq(text, other) || text == other,
            (Self::Missing, Self::Missing) => true,
            _ => false,
        }
    }
}

/// A block's view of an image.
pub struct Sampler<'a> {
    /// Which of the textures it is, unless there was no room.
    slot: Option<usize>,
    /// The `texture` record, or null.
    settings: &'a Json,
}

impl<'a> Sampler<'a> {
    /// The image of the ImageSource at `port`, or else the block's own.
    pub fn at(node: &mut Node<'_, 'a>, port: &str) -> Self {
        let (graph, overrides) = (node.compiler.graph, node.compiler.overrides);
        let holder = node.source(port).unwrap_or(node.index);
        let settings = &graph.blocks[holder].fields["texture"];
        let own_override = overrides.textures.get(&node.index).filter(|_| port == "source");
        let address = own_override.or(overrides.textures.get(&holder)).map(Address::Override);
        let address = address.unwrap_or_else(|| saved_address(graph.file, settings));
        Self { slot: slot(&mut node.compiler.node(holder, ""), address, settings), settings }
    }

    /// Reads at `uv`. `how` is the GLSL function, and `more` its further arguments, each after a comma.
    pub fn read(&self, node: &mut Node, how: &str, uv: &Value, more: &str) -> Value {
        let Some(slot) = self.slot else { return Kind::Vec4.of("vec4(1.0)") };
        // Babylon turns an image over as it loads it, unless told not to.
        let is_flipped = self.settings.is_object() && self.settings["invertY"] != false;
        let uv = node.keep(uv.clone());
        let uv = if is_flipped { format!("vec2({uv}.x, 1.0 - {uv}.y)") } else { uv.code };
        let texel = node.keep(Kind::Vec4.of(format!("{how}(graphTexture{slot}, {uv}{more})")));
        if self.settings["_useSRGBBuffer"] != true {
            return texel;
        }
        node.include(crate::blocks::COLOR_SPACES);
        node.keep(Kind::Vec4.of(format!("vec4(graphFromSrgb({texel}.rgb), {texel}.a)")))
    }

    /// In pixels.
    pub fn size(&self) -> Value {
        Kind::Vec2
            .of(self.slot.map_or("vec2(1.0)".into(), |it| format!("vec2(textureSize(graphTexture{it}, 0))")))
    }

    /// Whether what is read is as a screen would show it, and not linear.
    pub fn is_gamma(&self) -> bool {
        self.settings["gammaSpace"] != false && self.settings["_useSRGBBuffer"] != true
    }

    pub fn number(&self, setting: &str, default: f32) -> f32 {
        number(&self.settings[setting], default)
    }

    /// A setting that there is one of for u and one for v.
    pub fn both(&self, setting: &str, default: f32) -> Vec2 {
        Vec2::from(["u", "v"].map(|axis| self.number(&format!("{axis}{setting}"), default)))
    }

    /// Scales, turns and shifts `uv` as the texture's settings say.
    pub fn transform(&self, uv: Value) -> Value {
        let (scale, offset) = (self.both("Scale", 1.0), self.both("Offset", 0.0));
        let [pitch, yaw, roll] = ["uAng", "vAng", "wAng"].map(|angle| self.number(angle, 0.0));
        if (scale, offset, [pitch, yaw, roll]) == (Vec2::ONE, Vec2::ZERO, [0.0; 3]) {
            return uv;
        }
        let turn = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        let center = self.both("RotationCenter", 0.5).extend(self.number("wRotationCenter", 0.5));
        let (before, after) = match self.settings["homogeneousRotationInUVTransform"].as_bool() {
            Some(true) => (Vec3::ONE, scale),
            _ => (scale.extend(1.0), Vec2::ONE),
        };
        let place =
            |point: Vec3| (turn * ((point - center) * before) + center * before).truncate() * after + offset;
        let origin = place(Vec3::ZERO);
        let [u, v, origin] = [place(Vec3::X) - origin, place(Vec3::Y) - origin, origin]
            .map(|column| Kind::Vec2.constant(&column.to_array()));
        Kind::Vec2.of(format!("mat2({u}, {v}) * {uv} + {origin}"))
    }
}

/// Babylon may save an image's file as its `url`, its `name` or both, and one of the two may be stale.
fn saved_address<'a>(file: &JsonFile, settings: &'a Json) -> Address<'a> {
    let saved = |key| Some((settings[key].as_str().filter(|text| !text.is_empty())?, key));
    let is_there = |text: &str| {
        text.starts_with("data:") || file.path.sibling(text).is_ok_and(|path| file.files.contains(&path))
    };
    let best =
        ["base64String", "url", "name"].into_iter().filter_map(saved).min_by_key(|(text, _)| !is_there(text));
    best.map_or(Address::Missing, |(text, key)| Address::Saved(text, key))
}

/// Finds or adds the texture of the block that holds an image.
fn slot<'a>(holder: &mut Node<'_, 'a>, address: Address<'a>, settings: &Json) -> Option<usize> {
    let wrap = ["wrapU", "wrapV"].map(|key| match settings[key].as_u64() {
        Some(0) => TextureWrap::Clamp,
        Some(2) => TextureWrap::Mirror,
        _ => TextureWrap::Repeat,
    });
    let filter = match settings["samplingMode"].as_u64() {
        Some(1 | 4..=8) => TextureFilter::Nearest,
        _ => TextureFilter::Linear,
    };
    if address == Address::Missing {
        holder.warn("bad-graph", "has no image, so it reads as white");
    }
    let textures = &holder.compiler.textures;
    let is_same =
        |(other, it): &(Address, GraphTexture)| (*other, it.wrap, it.filter) == (address, wrap, filter);
    if let Some(slot) = textures.iter().position(is_same) {
        return Some(slot);
    }
    let slot = textures.len();
    if slot == MAX_TEXTURES {
        holder.warn(
            "bad-graph",
            &format!("is past the limit of {MAX_TEXTURES} textures, so it reads as white"),
        );
        return None;
    }
    let image = image(holder, address);
    let has_mipmaps =
        settings["noMipmap"] != true && !matches!(settings["samplingMode"].as_u64(), Some(1 | 2 | 7 | 12));
    let anisotropy = settings["anisotropicFilteringLevel"].as_u64().unwrap_or(4).clamp(1, 16) as u8;
    holder.compiler.textures.push((address, GraphTexture { image, wrap, filter, has_mipmaps, anisotropy }));
    Some(slot)
}

fn image(holder: &mut Node, address: Address) -> Option<Arc<Image>> {
    let file = holder.compiler.graph.file;
    let image = match address {
        Address::Override(path) => Image::read(&file.files, path),
        Address::Saved(text, key) => file.image(&format!("/blocks/{}/texture/{key}", holder.index), text),
        Address::Missing => return None,
    };
    let report = |problem: Box<Problem>| {
        let hint = problem.hint.clone().unwrap_or_else(|| "the texture reads as white".into());
        holder.compiler.warn(holder.index, problem.into_warning().with_hint(hint));
    };
    image.map_err(report).ok()
}
