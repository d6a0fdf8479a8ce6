//! The one scene node that stands for every entity.
//!
//! Moving a Fyrox node costs more than a whole script call, so entities are rows of arrays in here.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::scene::base::Base;
use fyrox::scene::node::{Node, NodeTrait};
use glam::{DAffine3, DQuat, DVec3, Vec3};
use moonlet_level::{Color, Level, Light, LightKind};
use moonlet_sim::{Entity, Line, World};

use crate::batches::Batches;

const DEFAULT_SUN_INTENSITY: f32 = 2.2;
const DEFAULT_SKY_LIGHT: f32 = 0.22;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub(crate) light: Light,
    pub(crate) transform: DAffine3,
}

/// What surrounds a level. Colours are linear.
#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    pub(crate) background: Vec3,
    pub(crate) ambient: Vec3,
    /// Soft white light from above, which comes with the default sun.
    pub(crate) sky_light: f32,
    default_sun: Option<Lamp>,
}

#[derive(Clone, Debug, Default, ComponentProvider, Reflect, Visit)]
#[reflect(derived_type = "Node")]
pub(crate) struct Stage {
    base: Base,
    /// The point of the world that is at the Fyrox scene's origin.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) origin: DVec3,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) environment: Environment,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) batches: Batches,
    #[reflect(hidden)]
    #[visit(skip)]
    lamps: BTreeMap<Entity, Lamp>,
    /// Drawn over everything.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) lines: Vec<Line>,
}

impl Stage {
    /// Forgets the last level, and reads the whole world.
    pub(crate) fn reset(&mut self, level: &Level, world: &World) {
        self.environment = Environment::new(level);
        self.batches = Batches::default();
        self.lamps.clear();
        for entity in world.entities() {
            self.look_up(entity, world);
        }
    }

    pub(crate) fn apply_changes(&mut self, world: &World) {
        let changes = world.changes();
        for &entity in &changes.restyled {
            self.look_up(entity, world);
        }
        for (entity, transform) in &changes.moved {
            self.batches.set_transform(*entity, transform);
            if let Some(lamp) = self.lamps.get_mut(entity) {
                lamp.transform = *transform;
            }
        }
    }

    /// The lamps that are on.
    pub(crate) fn lamps(&self) -> impl Iterator<Item = &Lamp> {
        self.environment.default_sun.iter().chain(self.lamps.values())
    }

    fn look_up(&mut self, entity: Entity, world: &World) {
        self.batches.remove(entity);
        self.lamps.remove(&entity);
        // Asking about a destroyed entity would word a fault that nobody reads.
        if world.contains(entity)
            && let Ok(info) = world.info(entity)
            && (info.shape.is_some() || info.light.is_some())
            && world.is_shown(entity)
            && let Ok(transform) = world.drawn_transform(entity)
        {
            if let Some(shape) = &info.shape {
                self.batches.insert(entity, shape, transform);
            }
            if let Some(light) = info.light {
                self.lamps.insert(entity, Lamp { light, transform });
            }
        }
    }
}

impl Environment {
    fn new(level: &Level) -> Self {
        let ambient = rgb(level.scene.ambient_color);
        let has_lamp = level.entities.iter().any(|entity| entity.light.is_some());
        let needs_sun = !has_lamp && (level.is_bare_model || ambient == Vec3::ZERO);
        Self {
            background: rgb(level.scene.clear_color),
            ambient,
            sky_light: if needs_sun { DEFAULT_SKY_LIGHT } else { 0.0 },
            default_sun: needs_sun.then(default_sun),
        }
    }
}

/// Over the orbit camera's left shoulder, so that each side of a box has a shade of its own.
fn default_sun() -> Lamp {
    let mut light = Light::new(LightKind::Sun, DEFAULT_SUN_INTENSITY);
    light.casts_shadows = true;
    let rotation = DQuat::from_rotation_arc(DVec3::Z, DVec3::new(-0.3, 0.8, 0.55).normalize());
    Lamp { light, transform: DAffine3::from_quat(rotation) }
}

/// Without alpha, and without negative light.
pub(crate) fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b).max(Vec3::ZERO)
}

impl NodeTrait for Stage {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        uuid!("6f0c1b52-93d7-4a8e-b1c4-5e27d80a3f19")
    }
}

impl Deref for Stage {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
