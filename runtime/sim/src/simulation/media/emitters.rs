//! Particle emitters. The view moves the single particles.

use std::rc::Rc;

use glam::DAffine3;
use moonlet_level::{Data, Files};
use moonlet_particles::{Effect, Emitter};

use super::{Medium, MediumId, Recipe};
use crate::{Entity, Fault, Fields, PackageId, Simulation};

/// One PARTICLE row, or an effect that a script has set off.
#[non_exhaustive]
pub struct Particles {
    /// A new `Rc` means that it was read again.
    pub effect: Option<Rc<Effect>>,
    /// One for each of its systems.
    pub emitters: Vec<Emitter>,
    /// Where they are, in the world.
    pub transform: DAffine3,
    /// Whose layers they are drawn in, and who hides them.
    pub entity: Option<Entity>,
    /// Whose mesh each particle is.
    pub mesh: Option<Entity>,
    /// How often the living particles were wiped.
    pub clears: u32,
}

impl Medium for Particles {
    const TYPES: &[&str] = &["PARTICLE"];
    const LIMIT: (usize, &str) = (1024, "particle effects");

    fn new(simulation: &Simulation, recipe: &Recipe) -> Self {
        let entity = recipe.entity;
        let transform = entity.and_then(|it| simulation.world().world_transform(it).ok()).unwrap_or_default();
        let mut particles =
            Self { effect: None, emitters: Vec::new(), transform, entity, mesh: None, clears: 0 };
        particles.reload(simulation, recipe);
        particles
    }

    fn reload(&mut self, simulation: &Simulation, Recipe { origin, row, .. }: &Recipe) {
        let read = |files: &Files, problems: &mut _| {
            Some(Effect::load(&row.fields, files, &origin.manifest, problems))
                .filter(|it| !it.systems.is_empty())
        };
        let effect = simulation.media.effects.get(simulation, (origin, &row.fields.to_string()), read);
        if effect.as_ref().map(Rc::as_ptr) != self.effect.as_ref().map(Rc::as_ptr) {
            let was_emitting = self.is_emitting() || (self.effect.is_none() && row.fields.flag("autoStart"));
            self.emitters = effect.iter().flat_map(|it| &it.systems).cloned().map(Emitter::new).collect();
            self.emitters.iter_mut().filter(|_| was_emitting).for_each(Emitter::start);
            self.effect = effect;
        }
    }
}

impl Particles {
    /// Whether any of its systems is.
    pub fn is_emitting(&self) -> bool {
        self.emitters.iter().any(Emitter::is_emitting)
    }

    /// Whether it is emitting, or any of its particles may still live.
    pub fn is_alive(&self) -> bool {
        self.emitters.iter().any(Emitter::is_alive)
    }
}

impl Simulation {
    /// Runs `work` on an effect that is still there.
    pub fn particles<T>(&self, id: MediumId, work: impl FnOnce(&mut Particles) -> T) -> Option<T> {
        self.media.particles.with(id, work)
    }

    /// Shows each effect to `visit`.
    pub fn each_effect(&self, mut visit: impl FnMut(MediumId, &Particles)) {
        self.media.particles.items.borrow().iter().for_each(|(id, (_, particles))| visit(*id, particles));
    }

    /// The entity's first PARTICLE, or the one with this label or file.
    pub fn particles_of(&self, entity: Entity, name: Option<&str>) -> Option<MediumId> {
        self.media.particles.named(entity, name).first().copied()
    }

    /// Sets off an effect with a PARTICLE row's fields. It is forgotten when its last particle is gone.
    pub fn spawn_particles(
        &self,
        package: PackageId,
        fields: &Data,
        transform: DAffine3,
    ) -> Result<MediumId, Fault> {
        let recipe = self.recipe(package, "PARTICLE", fields)?;
        let particles = Particles { transform, ..Particles::new(self, &recipe) };
        self.add_medium(&self.media.particles, recipe, particles, true)
    }

    pub(super) fn advance_emitters(&self, dt: f64) {
        self.media
            .particles
            .remove(|_, recipe, it| self.is_orphan(recipe) || (!recipe.is_attached && !it.is_alive()));
        let world = self.world();
        for (recipe, particles) in self.media.particles.items.borrow_mut().values_mut() {
            if recipe.entity.is_some_and(|entity| !world.is_active(entity)) || !particles.is_alive() {
                continue;
            }
            let carrier = recipe.entity.filter(|_| recipe.fields().flag("attachToEntity"));
            particles.transform =
                carrier.and_then(|it| world.drawn_transform(it).ok()).unwrap_or(particles.transform);
            particles.mesh =
                world.referent(recipe.entity.unwrap_or(Entity::from_bits(0)), recipe.fields().get("mesh"));
            particles.emitters.iter_mut().for_each(|emitter| emitter.advance(dt as f32));
        }
    }
}
