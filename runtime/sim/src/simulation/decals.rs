//! Marks that are laid on whatever a ray meets. Each is an entity with a mesh that hugs the surface.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};
use moonlet_level::{Bounds, Color, Image, Material, Mesh, Pose, Problem, Shape, Text};

use super::Simulation;
use super::origins::root_of;
use super::reloading::IsChanged;
use super::shelf::Shelf;
use crate::{Blank, Cell, Entity, Fault, Filter, PackageId};

/// Of one package. Beyond this many, the oldest goes.
const MAX_DECALS: usize = 256;
/// How far behind a collider the mesh that it stands for may be, in metres.
const MAX_DEPTH: f32 = 2.0;
/// How far it floats above its surface, in metres.
const LIFT: f32 = 0.002;

/// How a decal looks.
pub struct DecalOptions {
    /// With none, it is a bullet hole.
    pub texture: Option<Text>,
    /// Its side, in metres.
    pub size: f32,
    /// About the surface's normal.
    pub angle: f32,
    /// Multiplies the picture.
    pub color: Option<Color>,
    /// In seconds.
    pub lifetime: f64,
}

struct Decal {
    entity: Entity,
    package: PackageId,
    cell: Option<Cell>,
    ends: f64,
}

#[derive(Default)]
pub(super) struct Decals {
    /// The oldest first.
    laid: RefCell<VecDeque<Decal>>,
    materials: Shelf<Arc<Material>>,
}

impl Simulation {
    /// Marks the first mesh that can be seen along a ray. A block that stops the ray and takes no decals leaves none.
    pub fn spawn_decal(
        &self,
        package: PackageId,
        (origin, direction, reach): (DVec3, Vec3, f32),
        (options, filter): (DecalOptions, &Filter),
    ) -> Result<Option<Entity>, Fault> {
        let material = self.decal_material(package, options.texture.as_deref())?;
        let hit = self.physics(|physics| physics.cast_ray(origin, direction, reach, filter));
        let reach = hit.map_or(reach, |hit| match hit.cell {
            Some(cell) if !self.world().takes_marks(cell) => hit.distance - LIFT,
            _ => hit.distance + MAX_DEPTH,
        });
        let world = self.world();
        let Some((surface, distance, normal)) = world.sight(origin, direction, reach, &filter.excluded)
        else {
            return Ok(None);
        };
        let (parent, cell, point) =
            (surface.entity, surface.cell, origin + (direction * distance).as_dvec3());
        let Ok(to_parent) = world.inverse_transform(parent) else { return Ok(None) };

        let up = if normal.y.abs() > 0.99 { Vec3::NEG_Z } else { Vec3::Y };
        let turn = glam::camera::rh::view::look_to_quat(-normal, up).inverse()
            * Quat::from_rotation_z(options.angle);
        let side = f64::from(options.size);
        let projector = DAffine3::from_mat3_translation(DMat3::from_quat(turn.as_dquat()) * side, point);
        let is_near = |it: Bounds| point.clamp(it.min.min(it.max), it.max).distance(point) < side;
        let near = world.surfaces(&is_near, &filter.excluded);
        let triangles =
            near.iter().filter(|it| it.entity == parent).flat_map(|it| it.triangles(projector.inverse()));
        let DAffine3 { matrix3, translation: position } = to_parent * projector;
        let place = DAffine3::from_mat3(matrix3).as_affine3a();
        let mesh = Arc::new(Mesh::decal(triangles, LIFT / options.size, &place, material));
        drop(near);
        drop(world);

        let blank = Blank {
            name: "Decal".into(),
            tag: None,
            parent: Some(parent),
            pose: Pose { position, ..Pose::IDENTITY },
        };
        let entity = self.spawn_with(package, blank, Arc::default(), |entity| {
            let mut world = self.world_mut();
            let (info, mut shape) = (world.info_mut(entity)?, Shape::from(mesh));
            shape.casts_shadows = false;
            (info.shape, info.keeps_own_meshes, info.is_decal) = (Some(shape), true, true);
            options.color.map_or(Ok(()), |color| world.edit_paint(entity, |paint| paint.color = Some(color)))
        })?;
        let (package, ends) = (self.maker(package), self.clock().elapsed + options.lifetime);
        self.decals.laid.borrow_mut().push_back(Decal { entity, package, cell, ends });
        let own = Vec::from_iter(
            self.decals.laid.borrow().iter().filter(|it| it.package == package).map(|it| it.entity),
        );
        self.remove_decals(|decal| own.len() > MAX_DECALS && decal.entity == own[0]);
        Ok(Some(entity))
    }

    pub(super) fn expire_decals(&self) {
        self.remove_decals(|decal| {
            decal.ends <= self.clock().elapsed || !self.world().contains(decal.entity)
        });
    }

    pub(super) fn remove_decals_on(&self, cell: Cell) {
        self.remove_decals(|decal| decal.cell == Some(cell));
    }

    /// A saved picture shows in the decals that are laid from then on.
    pub(super) fn reload_decals(&self, is_changed: &IsChanged) {
        self.decals.materials.outdate(self, is_changed);
    }

    fn remove_decals(&self, is_over: impl Fn(&Decal) -> bool) {
        let over =
            Vec::from_iter(self.decals.laid.borrow().iter().filter(|it| is_over(it)).map(|it| it.entity));
        if !over.is_empty() {
            self.decals.laid.borrow_mut().retain(|decal| !over.contains(&decal.entity));
            // Any may be gone already.
            over.into_iter().for_each(|entity| drop(self.destroy(entity)));
        }
    }

    fn decal_material(&self, package: PackageId, texture: Option<&str>) -> Result<Arc<Material>, Fault> {
        let (holder, path) = texture.map(|name| self.locate_as(package, name, "image")).transpose()?.unzip();
        let read = |files: &_, problems: &mut Vec<Problem>| {
            let image = path
                .as_ref()
                .map(|path| Image::read(files, path).and_then(|image| image.decode().map(|_| image)));
            Some(Arc::new(Material::decal(
                image.transpose().map_err(|problem| problems.push(*problem)).ok()?,
            )))
        };
        let key =
            (&root_of(holder.unwrap_or(PackageId::GAME))?, path.as_ref().map_or("", |path| path.as_str()));
        Ok(self
            .decals
            .materials
            .get(self, key, read)
            .map_or_else(|| Arc::new(Material::decal(None)), |it| Arc::clone(&it)))
    }
}
