//! Draws water. It has no mesh: each pixel's ray is followed to the waves, so they have their true height
//! at any distance, and the same pass fades what is seen from under them.

use fyrox::graphics::DrawParameters;
use fyrox::graphics::framebuffer::ResourceBinding;
use glam::{Affine3A, DVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use moonlet_level::{AlphaMode, Data, Quality};
use moonlet_sim::{Entity, Fields, Water, Wave};

use super::{Image, bind_image};
use crate::device::{Block, Drawn, Member, Painter, Program, Row, Target};
use crate::pass::eye::{EYE_BLOCK, Eye};
use crate::pass::lighting::LIGHTING_BLOCK;
use crate::pass::painter::{Seen, solid};
use crate::pass::probes::PROBE_BLOCK;
use crate::pass::programs::SURFACES;
use crate::pass::shadows::SHADOWS_BLOCK;
use crate::pass::space::Extent;
use crate::stage::Stage;

/// In one view, the nearest.
const MAX_POOLS: usize = 8;
/// In metres. A sea is culled as a square that reaches this far from the camera.
const SEA_REACH: f32 = 1e7;
/// The cells after which `waves.glsl`'s noise repeats.
const NOISE_PERIOD: f64 = 256.0;
/// Each layer of noise's size as a share of `rippleLength`, and its turn from the waves. The last is for gusts.
const RIPPLES: [[f64; 2]; 6] = [[6.1, 0.3], [2.4, -0.5], [1.0, 0.8], [0.43, -1.1], [0.19, 2.4], [53.0, 1.2]];

const WATER_BLOCK: Block = Block {
    name: "water",
    binding: 0,
    members: &[
        Member::Matrix("viewProjection"),
        Member::Vector("center"),
        Member::Vector("axis"),
        Member::Vector("lake"),
        Member::Vector("deep"),
        Member::Vector("shallow"),
        Member::Vector("look"),
        Member::Vectors("waves", 16),
        Member::Vectors("ripples", RIPPLES.len()),
    ],
};
const WATER: Program = Program {
    name: "Water",
    vertex: Program::SCREEN,
    fragment: &[
        // What `reflection.glsl` reads of a material: water's reflectance.
        "struct Finish { vec4 more; };\nconst Finish material = Finish(vec4(0.02));\n",
        Program::COMMON,
        include_str!("../../shaders/fog.glsl"),
        include_str!("../../shaders/shadows.glsl"),
        include_str!("../../shaders/reflection.glsl"),
        include_str!("../../shaders/lamps.glsl"),
        include_str!("../../shaders/surroundings.glsl"),
        include_str!("../../shaders/waves.glsl"),
        include_str!("../../shaders/water.frag"),
    ],
    blocks: &[WATER_BLOCK, EYE_BLOCK, LIGHTING_BLOCK, SHADOWS_BLOCK, PROBE_BLOCK],
    ..SURFACES[0]
};

/// A sea or a lake that a camera sees.
pub(super) struct Pool<'a> {
    pub(super) entity: Entity,
    fields: &'a Data,
    water: Water,
    stage: &'a Stage,
    center: Vec3,
    /// Around its waves.
    surface: Extent,
}

/// The farthest first, so that each shows through the nearer ones.
pub(super) fn seen<'a>(stage: &'a Stage, eye: &Eye) -> Vec<Pool<'a>> {
    let shown = stage.planes.waters.iter().filter(|(_, it)| it.style.layer_mask & eye.layer_mask != 0);
    let mut pools = Vec::from_iter(shown.filter_map(|(&entity, plane)| {
        let water = Water::new(&plane.fields, &plane.transform, stage.planes.time);
        let (center, swell) = ((water.center - eye.origin).as_vec3(), water.swell() as f32);
        let (surface, depth) = match water.lake {
            Some(lake) => {
                let half = (water.right.abs() * lake.x + water.right.perp().abs() * lake.z).as_vec2();
                (Extent::around(center.into(), Vec3A::new(half.x, swell, half.y)), lake.y as f32)
            }
            None => (Extent::around(Vec3A::Y * center.y, Vec3A::new(SEA_REACH, swell, SEA_REACH)), SEA_REACH),
        };
        let body = Extent { min: surface.min - Vec3A::Y * depth, ..surface };
        let lens = eye.slice([eye.near; 2], &Affine3A::IDENTITY);
        // A sea goes on past the far plane, to the horizon.
        let ahead = if water.lake.is_none() && eye.is_perspective {
            !eye.slice([eye.near, SEA_REACH], &Affine3A::IDENTITY).intersection(surface).is_empty()
        } else {
            eye.frustum.touches(&surface)
        };
        (center.is_finite() && (ahead || !lens.intersection(body).is_empty())).then_some(Pool {
            entity,
            fields: &plane.fields,
            water,
            stage,
            center,
            surface,
        })
    }));
    let distance = |it: &Pool| eye.position.distance(eye.position.min(it.surface.max).max(it.surface.min));
    pools.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    pools.truncate(MAX_POOLS);
    pools.reverse();
    pools
}

impl Pool<'_> {
    /// The plane to reflect the level in, unless the sky will do.
    pub(super) fn mirroring_plane(&self, eye: &Eye) -> Option<Vec4> {
        let is_wanted = self.fields.text("reflection") == "PLANAR" && self.stage.quality > Quality::Low;
        Some(Vec3::Y.extend(-self.center.y)).filter(|&plane| is_wanted && eye.height_over(plane) > 0.0)
    }

    pub(super) fn draw(
        &self,
        painter: &Painter,
        (eye, target): (&Eye, &Target),
        image: Option<&Image>,
        (seen, sky): (&[Seen], &[ResourceBinding]),
    ) -> Drawn {
        let device = painter.device;
        let name = if eye.position == Vec3A::ZERO { "under water" } else { "under mirrored water" };
        let (below, depths) = device.deep_scratch(name, target.size)?;
        target.copy_to(&below, true);
        // The surface will hide what is see-through beyond it, so that goes into what it refracts.
        Painter { target: &below.frame_buffer, ..*painter }.draw_blended(
            &self.beyond(seen, eye),
            eye,
            &SURFACES,
        )?;

        let (rows, picture) = bind_image(device, image);
        let own = [
            picture,
            ResourceBinding::texture(&below.texture, &device.clamped, 1),
            ResourceBinding::texture(&depths, &device.clamped, 2),
            device.bind(&WATER_BLOCK, &[rows.as_slice(), &self.rows(eye)].concat())?,
        ];
        painter.draw(
            &device.screen_triangle,
            &WATER,
            &DrawParameters { cull_face: None, ..solid() },
            &[sky, &own],
        )
    }

    fn beyond<'a>(&self, seen: &[Seen<'a>], eye: &Eye) -> Vec<Seen<'a>> {
        let side = eye.height_over(Vec3::Y.extend(-self.center.y));
        let blends = |it: &&Seen| {
            let mut materials = it.group.parts.iter().map(|part| part.material.source.alpha_mode);
            it.group.fades || materials.any(|mode| mode == AlphaMode::Blend)
        };
        let narrowed = seen.iter().filter(blends).map(|it| {
            let copies =
                it.copies.iter().filter(|copy| (copy.extent.center().y - self.center.y) * side <= 0.0);
            Seen { copies: copies.copied().collect(), ..*it }
        });
        narrowed.collect()
    }

    /// Phases are those at the camera, worked out in 64 bits, so nothing jitters far from the centre.
    fn rows(&self, eye: &Eye) -> Vec<Row> {
        let (water, number) = (&self.water, |key| self.fields.number(key));
        let (here, time) = ((eye.origin - water.center).xz(), self.stage.planes.time);
        let wave = |it: &Wave| {
            let phase = it.phase_at(here).rem_euclid(std::f64::consts::TAU) as f32;
            [
                row(it.direction.as_vec2(), it.number as f32, phase),
                [it.amplitude as f32, it.sway as f32, 0.0, 0.0],
            ]
        };
        let ripple = |[size, turn]: [f64; 2]| {
            let cells = (size * f64::from(number("rippleLength"))).recip();
            let axis = DVec2::from_angle(turn).rotate(water.waves[0].direction) * cells;
            let drift = time * f64::from(number("rippleSpeed")) * size.sqrt() * cells;
            let start = DVec2::new(axis.dot(here) - drift, axis.perp().dot(here));
            let start = start.rem_euclid(DVec2::splat(NOISE_PERIOD)).as_vec2();
            row(axis.as_vec2(), start.x, start.y)
        };
        let head = [
            self.center.extend(water.swell() as f32).into(),
            row(water.right.as_vec2(), 0.0, (time * 0.2).fract() as f32),
            water.lake.map_or([0.0; 4], |lake| lake.as_vec3().extend(1.0).into()),
            self.fields.color("color").extend(0.0).into(),
            self.fields.color("shallowColor").min(Vec3::ONE).extend(number("clarity")).into(),
            ["ripples", "refraction", "shoreFoam", "crestFoam"].map(number),
        ];
        head.into_iter().chain(water.waves.iter().flat_map(wave)).chain(RIPPLES.map(ripple)).collect()
    }
}

/// A point of the ground's plane and two more numbers.
fn row(pair: Vec2, z: f32, w: f32) -> Row {
    [pair.x, pair.y, z, w]
}
