//! Draws particles, each system in one call.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::{BlendFactor, DrawParameters};
use glam::{DVec3, Vec3};
use moonlet_level::Problem;
use moonlet_particles::{Blend, Facing, Sprite};
use moonlet_sim::Style;

use super::eye::Eye;
use super::painter::blending;
use super::programs;
use crate::assets::{Assets, Encoding, INSTANCE_BUFFER, QuadRows, Sampling};
use crate::device::{Block, Device, Drawn, Member, Painter, Row};
use crate::stage::Stage;

pub(super) const SPRITE_BLOCK: Block =
    Block { name: "sprite", binding: 0, members: &[Member::Vector("look"), Member::Vector("sheet")] };

/// One system, ready to draw.
pub(super) struct Sprites {
    pub(super) style: Style,
    rows: Vec<Row>,
    parameters: DrawParameters,
    bindings: [ResourceBinding; 2],
}

/// The farthest emitter first.
pub(super) fn gather(
    device: &Device,
    stage: &Stage,
    assets: &mut Assets,
    eye: &Eye,
    problems: &mut Vec<Problem>,
) -> Drawn<Vec<Sprites>> {
    let (forward, mut all) = (Vec3::from(eye.forward()), Vec::new());
    let depth = |position: DVec3| forward.as_dvec3().dot(position - eye.origin);
    let mut clouds = Vec::from_iter(stage.clouds.sprites().filter_map(|cloud| Some((cloud, cloud.style?))));
    clouds.sort_by(|(a, _), (b, _)| depth(b.position).total_cmp(&depth(a.position)));
    for (style, (system, swarm)) in
        clouds.into_iter().flat_map(|(cloud, style)| cloud.swarms.iter().map(move |it| (style, it)))
    {
        if swarm.is_empty() {
            continue;
        }
        let (look, mut rows) = (system.look(), Vec::new());
        swarm.write(eye.origin, forward, &mut rows);
        let image = if let Sprite::Image(image) = &look.sprite { Some(image) } else { None };
        let sampling = Sampling { encoding: Encoding::Srgb, ..Sampling::FLAT };
        let texture = image.map(|it| assets.textures.bind(it, sampling, 0, problems)).transpose()?.flatten();
        let picture = if texture.is_some() { 2.0 } else { f32::from(matches!(look.sprite, Sprite::Square)) };
        let facing = [Facing::Camera, Facing::Upright, Facing::Stretched, Facing::Motion]
            .iter()
            .position(|it| *it == look.facing);
        let (mode, parameters) = match look.blend {
            Blend::Alpha => (0.0, blending(BlendFactor::One, BlendFactor::OneMinusSrcAlpha)),
            Blend::Add => (0.0, blending(BlendFactor::One, BlendFactor::One)),
            Blend::AddColor => (1.0, blending(BlendFactor::One, BlendFactor::One)),
            Blend::Multiply => (2.0, blending(BlendFactor::DstColor, BlendFactor::Zero)),
            Blend::MultiplyAdd => (3.0, blending(BlendFactor::One, BlendFactor::SrcAlpha)),
        };
        let [width, height] = look.sheet.unwrap_or_default().map(|side| side as f32);
        let values = [
            [picture, facing.unwrap_or_default() as f32, mode, f32::from(look.blend == Blend::Alpha)],
            [width, height, f32::from(look.is_flipped), 0.0],
        ];
        let bindings =
            [texture.unwrap_or_else(|| assets.textures.bind_blank(0)), device.bind(&SPRITE_BLOCK, &values)?];
        all.push(Sprites {
            style,
            rows,
            parameters: DrawParameters { cull_face: None, ..parameters },
            bindings,
        });
    }
    Ok(all)
}

impl Painter<'_> {
    pub(super) fn draw_sprites(
        &self,
        Sprites { rows, parameters, bindings, .. }: &Sprites,
        quad: &GpuGeometryBuffer,
    ) -> Drawn {
        let quads: &[QuadRows] = rows.as_chunks().0;
        quad.set_buffer_data_of_type(INSTANCE_BUFFER, quads);
        self.draw_instances(
            (quad, quads.len()),
            &self.device.program(&programs::SPRITES)?,
            parameters,
            &[bindings],
        )
    }
}
