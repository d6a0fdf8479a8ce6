//! Draws the GUIs into textures, each only when it has changed.

use std::collections::BTreeMap;

use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::graphics::framebuffer::{Attachment, ResourceBinding};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::{
    ColorMask, CompareFunc, DrawParameters, ScissorBox, StencilAction, StencilFunc, StencilOp,
};
use glam::{UVec2, Vec2, Vec4};
use moonlet_gui::{Batch, GlyphAtlas, Source};
use moonlet_level::Problem;
use moonlet_sim::{MediumId, Placement, Simulation};

use crate::assets::{GuiCorner, Sampling, Textures, gui_buffer};
use crate::device::{Device, Drawn, EFFECT_BLOCK, Painter, Program, Target, over};

/// The pixels of all the textures for meshes. Any more are drawn smaller.
const MAX_MESH_PIXELS: f32 = 64e6;
const PROGRAM: Program = Program {
    name: "Gui",
    vertex: include_str!("shaders/gui.vert"),
    fragment: &[include_str!("shaders/gui.frag")],
    textures: &["picture"],
    blocks: &[EFFECT_BLOCK],
};

/// A texture that GUIs are drawn in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Front,
    Behind,
    Mesh(MediumId),
}

/// Tells whether a GUI's triangles are still right.
type Version = (MediumId, u32, u64, u64);

struct Painted {
    version: Version,
    layer: Layer,
    size: Vec2,
    batches: Vec<Batch>,
}

#[derive(Default)]
pub(crate) struct Screens {
    /// The lowest first.
    painted: BTreeMap<MediumId, Painted>,
    atlas: GlyphAtlas,
    /// With the atlas's revision.
    glyphs: Option<(u64, GpuTexture)>,
    layers: BTreeMap<Layer, (Vec<Version>, Target)>,
    buffer: Option<GpuGeometryBuffer>,
}

impl Screens {
    /// Takes the triangles of the GUIs that have changed.
    pub(crate) fn follow(&mut self, simulation: &Simulation) {
        let generation = self.atlas.generation();
        self.paint(simulation);
        if self.atlas.generation() != generation {
            self.paint(simulation);
        }
    }

    fn paint(&mut self, simulation: &Simulation) {
        let (mut former, window) =
            (std::mem::take(&mut self.painted), simulation.input().devices.window_size);
        simulation.each_gui(|id, gui| {
            let (layer, size) = match gui.placement {
                _ if !gui.is_shown => return,
                Placement::Front => (Layer::Front, window),
                Placement::Behind => (Layer::Behind, window),
                Placement::Mesh(size) => (Layer::Mesh(id), size),
            };
            let version = |atlas: &GlyphAtlas| (id, gui.reloads, gui.screen.revision(), atlas.generation());
            let kept =
                former.remove(&id).filter(|it| it.version == version(&self.atlas)).map(|it| it.batches);
            let batches = kept.unwrap_or_else(|| gui.screen.paint(&mut self.atlas));
            self.painted.insert(id, Painted { version: version(&self.atlas), layer, size, batches });
        });
    }

    /// It holds sRGB times alpha. That of a mesh has its top row first.
    pub(crate) fn texture(&self, layer: Layer) -> Option<&GpuTexture> {
        self.layers.get(&layer).map(|(_, target)| &target.texture)
    }

    /// Brings the layers up to date, for a picture of this size.
    pub(crate) fn draw(
        &mut self,
        device: &Device,
        textures: &mut Textures,
        size: [u32; 2],
        problems: &mut Vec<Problem>,
    ) -> Drawn {
        let mut wanted: BTreeMap<Layer, Vec<&Painted>> = BTreeMap::new();
        self.painted.values().for_each(|painted| wanted.entry(painted.layer).or_default().push(painted));
        self.layers.retain(|layer, _| wanted.contains_key(layer));
        let pixels: f32 = wanted.values().map(|screens| screens[0].size.element_product()).sum();
        let shrink = ((MAX_MESH_PIXELS / pixels).sqrt().log2().floor()).min(0.0).exp2();
        for (layer, screens) in wanted {
            let own =
                (screens[0].size * shrink).as_uvec2().clamp(UVec2::ONE, UVec2::splat(device.max_side)).into();
            let (size, versions) = (
                if let Layer::Mesh(_) = layer { own } else { size },
                Vec::from_iter(screens.iter().map(|it| it.version)),
            );
            let known = self.layers.remove(&layer).filter(|(_, target)| target.size == size);
            let is_current = known.as_ref().is_some_and(|(drawn, _)| *drawn == versions);
            let target = known.map_or_else(|| stencilled(device, size), |(_, target)| Ok(target))?;
            if !is_current {
                let glyphs =
                    match self.glyphs.take().filter(|(revision, _)| *revision == self.atlas.revision()) {
                        Some((_, texture)) => texture,
                        None => device.texture(
                            [self.atlas.side(); 2],
                            PixelKind::R8,
                            Some(self.atlas.pixels()),
                        )?,
                    };
                let buffer = self.buffer.take().map_or_else(|| gui_buffer(&*device.server), Ok)?;
                let mut brush = Brush { device, target: &target, buffer: &buffer, glyphs: &glyphs, textures };
                target.frame_buffer.clear(target.viewport(), Some(Color::TRANSPARENT), None, None);
                screens.into_iter().try_for_each(|screen| brush.draw(screen, problems))?;
                if let Layer::Mesh(_) = layer {
                    device.server.generate_mipmap(&target.texture);
                }
                // This clears nothing, but turns off the scissor box.
                target.frame_buffer.clear(target.viewport(), None, None, None);
                (self.glyphs, self.buffer) = (Some((self.atlas.revision(), glyphs)), Some(buffer));
            }
            self.layers.insert(layer, (versions, target));
        }
        Ok(())
    }
}

fn stencilled(device: &Device, size: [u32; 2]) -> Drawn<Target> {
    let (texture, stencil) =
        (device.texture(size, PixelKind::RGBA8, None)?, device.texture(size, PixelKind::D24S8, None)?);
    let frame_buffer = device.server.create_frame_buffer(
        Some(Attachment::depth_stencil(stencil)),
        vec![Attachment::color(texture.clone())],
    )?;
    Ok(Target { texture, frame_buffer, size })
}

struct Brush<'a> {
    device: &'a Device,
    target: &'a Target,
    buffer: &'a GpuGeometryBuffer,
    glyphs: &'a GpuTexture,
    textures: &'a mut Textures,
}

impl Brush<'_> {
    fn draw(&mut self, Painted { layer, size, batches, .. }: &Painted, problems: &mut Vec<Problem>) -> Drawn {
        let (device, pixels) = (self.device, UVec2::from(self.target.size).as_vec2());
        let flip = Vec2::new(1.0, if let Layer::Mesh(_) = layer { 1.0 } else { -1.0 });
        let (stretch, shift) = (2.0 * flip / *size, -flip);
        for Batch { vertices, triangles, texture, clip: [left, top, width, height], clip_shape } in batches {
            let glyphs = || ResourceBinding::texture(self.glyphs, &device.clamped, 0);
            let (source, picture) = match texture {
                Source::None => (0.0, glyphs()),
                Source::Glyphs => (1.0, glyphs()),
                Source::Image(image) => {
                    let Some(picture) = self.textures.bind(image, Sampling::FLAT, 0, problems)? else {
                        continue;
                    };
                    (2.0, picture)
                }
            };
            let bindings = [
                picture,
                device.bind(&EFFECT_BLOCK, &[[stretch.x, stretch.y, shift.x, shift.y], [source; 4]])?,
            ];
            let [start, end] =
                [Vec2::new(*left, *top), Vec2::new(left + width, top + height)].map(|corner| {
                    ((corner * stretch + shift + 1.0) / 2.0 * pixels)
                        .clamp(Vec2::ZERO, pixels)
                        .round()
                        .as_ivec2()
                });
            let (corner, extent) = (start.min(end), (end - start).abs());
            let mut parameters = DrawParameters {
                scissor_box: Some(ScissorBox { x: corner.x, y: corner.y, width: extent.x, height: extent.y }),
                ..over()
            };
            if let Some(shape) = clip_shape {
                self.mark(shape, &bindings, &parameters)?;
                parameters.stencil_test =
                    Some(StencilFunc { func: CompareFunc::Equal, ref_value: 1, ..Default::default() });
            }
            let corner = |it: &moonlet_gui::Vertex| {
                [
                    [it.position.x, it.position.y, it.uv.x, it.uv.y],
                    (Vec4::from(it.color.map(f32::from)) / 255.0).into(),
                ]
            };
            self.fill(&Vec::from_iter(vertices.iter().map(corner)), triangles, &bindings, &parameters)?;
        }
        Ok(())
    }

    /// Sets the stencil to 1 inside a shape, and to 0 elsewhere.
    fn mark(&self, shape: &[[Vec2; 3]], bindings: &[ResourceBinding], parameters: &DrawParameters) -> Drawn {
        self.target.frame_buffer.clear(self.target.viewport(), None, None, Some(0));
        let parameters = DrawParameters {
            color_write: ColorMask::all(false),
            stencil_test: Some(StencilFunc { func: CompareFunc::Always, ref_value: 1, ..Default::default() }),
            stencil_op: StencilOp { zpass: StencilAction::Replace, ..Default::default() },
            ..parameters.clone()
        };
        let corners =
            Vec::from_iter(shape.as_flattened().iter().map(|corner| [[corner.x, corner.y, 0.0, 0.0]; 2]));
        self.fill(
            &corners,
            &Vec::from_iter((0..shape.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner))),
            bindings,
            &parameters,
        )
    }

    fn fill(
        &self,
        corners: &[GuiCorner],
        triangles: &[[u32; 3]],
        bindings: &[ResourceBinding],
        parameters: &DrawParameters,
    ) -> Drawn {
        self.buffer.set_buffer_data_of_type(0, corners);
        self.buffer.set_triangles(&Vec::from_iter(triangles.iter().copied().map(TriangleDefinition)));
        Painter::new(self.device, self.target, bindings).draw(self.buffer, &PROGRAM, parameters, &[])
    }
}
