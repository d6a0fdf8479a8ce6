//! Entities that scripts make from nothing.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::Vec3;
use moonlet_level::{Color, Data, Mesh, Pose, Solid, Text};

use super::Simulation;
use crate::{BodySettings, Entity, Fault, PackageId};

/// What a new entity is called, and where it is.
pub struct Blank {
    /// Its name.
    pub name: Text,
    /// With none, it is untagged.
    pub tag: Option<Text>,
    /// Its parent.
    pub parent: Option<Entity>,
    /// Relative to its parent.
    pub pose: Pose,
}

/// Solids of one colour share a mesh for as long as any of them is left, and are drawn together.
#[derive(Default)]
pub(super) struct SolidMeshes(HashMap<(Solid, [u32; 4]), Weak<Mesh>>);

impl SolidMeshes {
    fn get(&mut self, solid: Solid, color: Color) -> Arc<Mesh> {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, mesh| mesh.strong_count() > 0);
        }
        let known = self.0.entry((solid, color.to_array().map(f32::to_bits))).or_default();
        known.upgrade().unwrap_or_else(|| {
            let mesh = Arc::new(solid.mesh(color));
            *known = Arc::downgrade(&mesh);
            mesh
        })
    }
}

impl Simulation {
    /// Makes an entity with no mesh and no components.
    pub fn spawn_empty(&self, package: PackageId, blank: Blank) -> Result<Entity, Fault> {
        self.world_mut().create(package, (blank.name, blank.tag), (blank.parent, blank.pose))
    }

    /// Makes a solid. With `body` it has a collider, which may be a trigger, and a RIGIDBODY.
    pub fn spawn_solid(
        &self,
        package: PackageId,
        blank: Blank,
        (solid, color): (Solid, Color),
        body: Option<(BodySettings, bool)>,
    ) -> Result<Entity, Fault> {
        let entity = self.spawn_empty(package, blank)?;
        let mesh = self.solid_meshes.borrow_mut().get(solid, color);
        self.world_mut().info_mut(entity)?.shape = Some(mesh.into());
        let Some((settings, is_trigger)) = body else { return Ok(entity) };

        let Vec3 { x, y, z } = self.world().world_pose(entity)?.scale.abs();
        // A stretched round solid gets a hull, so that it collides as it looks.
        let shape = match solid {
            Solid::Box => "BOX",
            Solid::Sphere if x == y && x == z => "SPHERE",
            Solid::Capsule if x == y && x == z => "CAPSULE",
            Solid::Cylinder if x == z => "CYLINDER",
            _ => "CONVEX",
        };
        // The rows are there for copies that are spawned from it.
        let collider =
            Data::record([("shape", Data::Text(shape.into())), ("isTrigger", Data::Bool(is_trigger))]);
        let collider = self.registry.make("COLLIDER", &collider, &[])?;
        let rigid_body =
            self.registry.make("RIGIDBODY", &settings.to_row(), std::slice::from_ref(&collider))?;
        self.world_mut().info_mut(entity)?.components = Arc::new([collider, rigid_body]);
        self.adopt(&[entity]);
        self.physics(|physics| physics.edit_settings(entity, |own| *own = settings))?;
        Ok(entity)
    }
}
