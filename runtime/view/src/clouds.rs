//! The single particles of each emitter.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Quat, Vec3, Vec4};
use moonlet_level::Shape;
use moonlet_particles::{Effect, Obstacle, Swarm, System};
use moonlet_sim::{Entity, Filter, MediumId, Particles, Simulation, Style};

use crate::batches::Batch;
use crate::dressing::Dressing;

/// Of all systems together. Those that start beyond it show nothing.
const MAX_PARTICLES: usize = 2_000_000;
const MAX_MESH_PARTICLES: usize = 100_000;
/// Tells the shader that the paint's colour multiplies the material's.
const TINTS: [f32; 4] = [-2.0; 4];

/// One effect.
pub(crate) struct Cloud {
    effect: Rc<Effect>,
    pub(crate) swarms: Vec<(Arc<System>, Swarm)>,
    pub(crate) position: DVec3,
    /// None while it is hidden.
    pub(crate) style: Option<Style>,
    /// What each particle is in place of a sprite.
    mesh: Option<(Entity, Shape, Option<Rc<Dressing>>)>,
    clears: u32,
}

#[derive(Default)]
pub(crate) struct Clouds(BTreeMap<MediumId, Cloud>);

impl Clouds {
    /// Moves every particle on to where its emitter's clock is.
    pub(crate) fn follow(&mut self, simulation: &Simulation) {
        let (mut former, mut count) = (std::mem::take(&mut self.0), 0);
        simulation.each_effect(|id, particles| {
            let Some(effect) = &particles.effect else { return };
            let kept = former.remove(&id).filter(|cloud| Rc::ptr_eq(&cloud.effect, effect));
            let mut cloud = kept.unwrap_or_else(|| Cloud::new(id, effect));
            if count < MAX_PARTICLES {
                cloud.follow(particles, simulation);
                count += cloud.swarms.iter().map(|(_, swarm)| swarm.len()).sum::<usize>();
                self.0.insert(id, cloud);
            }
        });
    }

    /// Those of sprites.
    pub(crate) fn sprites(&self) -> impl Iterator<Item = &Cloud> {
        self.0.values().filter(|cloud| cloud.mesh.is_none())
    }

    /// Those of meshes, as copies to draw.
    pub(crate) fn batches(&self) -> Vec<Batch> {
        self.0.values().filter_map(Cloud::batch).collect()
    }
}

impl Cloud {
    fn new(id: MediumId, effect: &Rc<Effect>) -> Self {
        let swarm = |(system, index): (&Arc<System>, u64)| {
            (system.clone(), Swarm::new(system.clone(), id.0 << 8 | index))
        };
        let swarms = effect.systems.iter().zip(0..).map(swarm).collect();
        Self { effect: effect.clone(), swarms, position: DVec3::ZERO, style: None, mesh: None, clears: 0 }
    }

    fn follow(&mut self, particles: &Particles, simulation: &Simulation) {
        let mut filter = Filter::default();
        filter.passes_soft = true;
        let cast = |from: DVec3, to: DVec3| {
            let (direction, reach) = (to - from).as_vec3().normalize_and_length();
            let hit = simulation.physics(|physics| physics.cast_ray(from, direction, reach, &filter))?;
            (Some(hit.entity) != particles.entity).then_some((hit.point, hit.normal))
        };
        let is_cleared = std::mem::replace(&mut self.clears, particles.clears) != particles.clears;
        for ((system, swarm), emitter) in self.swarms.iter_mut().zip(&particles.emitters) {
            // A finished emitter's clock stands still, which would leave its last particles hanging.
            if is_cleared || !emitter.is_alive() {
                swarm.clear();
            }
            swarm.follow(
                emitter.progress(),
                particles.transform,
                system.collides().then_some(&cast as Obstacle),
            );
        }
        let world = simulation.world();
        self.position = particles.transform.translation;
        self.style =
            particles.entity.map_or(Some(Style::default()), |it| world.is_shown(it).then(|| world.style(it)));
        self.mesh = particles.mesh.and_then(|entity| {
            let info = world.info(entity).ok()?;
            let mesh = &info.shape.as_ref()?.mesh;
            Some((entity, mesh.clone().into(), Dressing::of(info, mesh, simulation)))
        });
    }

    fn batch(&self) -> Option<Batch> {
        let ((entity, shape, dressing), mut rows) = (self.mesh.clone()?, Vec::new());
        self.swarms.iter().for_each(|(_, swarm)| swarm.write(self.position, Vec3::NEG_Z, &mut rows));
        let particles = &rows.as_chunks::<4>().0[..(rows.len() / 4).min(MAX_MESH_PARTICLES)];
        let mut batch = Batch {
            dressing,
            fades: particles.iter().any(|[_, _, color, _]| color[3] < 0.99),
            ..Batch::empty(shape, self.style?)
        };
        for &[[x, y, z, angle], [width, height, _, chance], color, _] in particles {
            // Each tumbles about an axis of its own.
            let axis = (Vec3::new(91.0, 317.0, 743.0) * chance).map(f32::sin).normalize_or(Vec3::Z);
            let (scale, turn) = (Vec3::new(width, height, width), Quat::from_axis_angle(axis, angle));
            let position = self.position + Vec3::new(x, y, z).as_dvec3();
            batch.transforms.push(DAffine3::from_scale_rotation_translation(
                scale.as_dvec3(),
                turn.as_dquat(),
                position,
            ));
            batch.paints.push([
                Vec4::from(color).with_w(if batch.fades { color[3] } else { 1.0 }).into(),
                TINTS,
                [-1.0; 4],
            ]);
            batch.entities.push(entity);
        }
        Some(batch)
    }
}
