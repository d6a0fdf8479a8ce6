//! Entities that scripts make from nothing.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::Vec3;
use moonlet_level::{Camera, Color, Component, Data, Light, Mesh, Pose, Solid, Text};

use super::Simulation;
use super::allowances::Footprint;
use super::changes::Made;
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
    /// What each mesh is, by its address.
    pub(super) fn by_address(&self) -> HashMap<*const Mesh, (Solid, [f32; 4])> {
        self.0
            .iter()
            .map(|((solid, color), mesh)| (mesh.as_ptr(), (*solid, color.map(f32::from_bits))))
            .collect()
    }

    pub(super) fn get(&mut self, solid: Solid, color: Color) -> Arc<Mesh> {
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
        self.spawn_with(package, blank, Arc::default(), |_| Ok(()))
    }

    /// Makes an entity with a camera.
    pub fn spawn_camera(&self, package: PackageId, blank: Blank) -> Result<Entity, Fault> {
        self.spawn_with(package, blank, Arc::default(), |entity| {
            self.world_mut().set_camera(entity, Camera::default())
        })
    }

    /// Makes an entity with a lamp.
    pub fn spawn_light(&self, package: PackageId, blank: Blank, light: Light) -> Result<Entity, Fault> {
        self.spawn_with(package, blank, Arc::default(), |entity| self.world_mut().set_light(entity, light))
    }

    pub(super) fn spawn_with(
        &self,
        package: PackageId,
        blank: Blank,
        rows: Arc<[Component]>,
        finish: impl FnOnce(Entity) -> Result<(), Fault>,
    ) -> Result<Entity, Fault> {
        let package = self.maker(package);
        self.allow_making(package, || Footprint::of_entity(&rows))?;
        let entity = self.world_mut().create(package, (blank.name, blank.tag), (blank.parent, blank.pose))?;
        self.note_made(|| Made::Entity(entity));
        self.world_mut().info_mut(entity)?.components = rows;
        finish(entity)?;
        self.apply_rules(&[entity]);
        Ok(entity)
    }

    /// Makes a solid. With `body` it has a collider, which may be a trigger, and a RIGIDBODY.
    pub fn spawn_solid(
        &self,
        package: PackageId,
        blank: Blank,
        (solid, color): (Solid, Color),
        body: Option<(BodySettings, bool)>,
    ) -> Result<Entity, Fault> {
        let inherited = blank.parent.map(|parent| self.world().world_pose(parent)).transpose()?;
        let scale = blank.pose.scale * inherited.map_or(Vec3::ONE, |pose| pose.scale);
        let rows = body
            .map(|(settings, is_trigger)| self.rows_of_solid(solid, scale, settings, is_trigger))
            .transpose()?;
        self.spawn_with(package, blank, rows.unwrap_or_default(), |entity| {
            let mesh = self.solid_meshes.borrow_mut().get(solid, color);
            self.world_mut().info_mut(entity)?.shape = Some(mesh.into());
            self.adopt(&[entity]);
            body.map_or(Ok(()), |(settings, _)| {
                self.physics(|physics| physics.edit_settings(entity, |own| *own = settings))
            })
        })
    }

    /// They are there for the copies that are spawned from it.
    fn rows_of_solid(
        &self,
        solid: Solid,
        scale: Vec3,
        settings: BodySettings,
        is_trigger: bool,
    ) -> Result<Arc<[Component]>, Fault> {
        let Vec3 { x, y, z } = scale.abs();
        // A stretched round solid gets a hull, so that it collides as it looks.
        let shape = match solid {
            Solid::Box => "BOX",
            Solid::Sphere if x == y && x == z => "SPHERE",
            Solid::Capsule if x == y && x == z => "CAPSULE",
            Solid::Cylinder if x == z => "CYLINDER",
            _ => "CONVEX",
        };
        let collider =
            Data::record([("shape", Data::Text(shape.into())), ("isTrigger", Data::Bool(is_trigger))]);
        let collider = self.registry.make("COLLIDER", &collider, &[])?;
        let rigid_body =
            self.registry.make("RIGIDBODY", &settings.to_row(), std::slice::from_ref(&collider))?;
        Ok(Arc::new([collider, rigid_body]))
    }
}
