//! A level's meshes, materials and images on the device, each uploaded once.

mod geometry;
mod material;
mod textures;

use std::rc::Rc;
use std::sync::Arc;

use fyrox::fxhash::FxHashMap;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::server::SharedGraphicsServer;
use glam::Vec3A;
use moonlet_level::{Bounds, Level, Material, Mesh, Primitive, Problem, Shape};

pub(crate) use self::geometry::{CopyRows, INSTANCE_BUFFER, LineEnd, line_buffer, screen_triangle};
pub(crate) use self::material::{DeviceMaterial, MATERIAL_BLOCK};
use self::textures::Textures;
pub(crate) use self::textures::max_texture_side;

/// The triangles of one material.
pub(crate) struct Part {
    pub(crate) geometry: GpuGeometryBuffer,
    pub(crate) material: Rc<DeviceMaterial>,
    /// In the mesh's space. Parts that blend are sorted by it.
    pub(crate) center: Vec3A,
}

/// Everything is filed by address, along with the `Arc` that keeps the address taken.
pub(crate) struct Assets {
    server: SharedGraphicsServer,
    meshes: FxHashMap<*const Mesh, (Arc<Mesh>, Vec<Part>)>,
    materials: FxHashMap<*const Material, Rc<DeviceMaterial>>,
    textures: Textures,
}

impl Assets {
    pub(crate) fn new(server: SharedGraphicsServer, max_side: u32) -> Result<Self, FrameworkError> {
        let textures = Textures::new(server.clone(), max_side)?;
        Ok(Self { server, meshes: FxHashMap::default(), materials: FxHashMap::default(), textures })
    }

    /// Uploads all of a level that the last one did not share, so that nothing stutters when it is
    /// first shown. Gives the warnings.
    pub(crate) fn load(&mut self, level: &Level) -> Result<Vec<Problem>, FrameworkError> {
        self.drop_unused();
        let mut problems = Vec::new();
        for Shape { mesh, .. } in level.entities.iter().filter_map(|entity| entity.shape.as_ref()) {
            self.add(mesh, &mut problems)?;
            for (index, primitive) in drawn(mesh).enumerate() {
                let material = self.material(level.material(&primitive.material), &mut problems)?;
                if let Some((_, parts)) = self.meshes.get_mut(&Arc::as_ptr(mesh)) {
                    parts[index].material = material;
                }
            }
        }
        Ok(problems)
    }

    fn drop_unused(&mut self) {
        let counts = (self.meshes.len(), self.materials.len());
        self.meshes.retain(|_, (mesh, _)| Arc::strong_count(mesh) > 1);
        self.materials.retain(|_, material| Rc::strong_count(material) > 1);
        if (self.meshes.len(), self.materials.len()) != counts {
            self.textures.drop_unused();
            // OpenGL reuses the names of what was just deleted, and Fyrox would take them as still bound.
            self.server.invalidate_resource_bindings_cache();
        }
    }

    /// Uploads those of these meshes that scripts have made or spawned, and drops such as nothing uses any more.
    pub(crate) fn refresh<'a>(
        &mut self,
        meshes: impl Iterator<Item = &'a Arc<Mesh>>,
    ) -> Result<(), FrameworkError> {
        self.drop_unused();
        // A broken image in a spawned model is left out here, and `check` names it.
        meshes.into_iter().try_for_each(|mesh| self.add(mesh, &mut Vec::new()))
    }

    fn add(&mut self, mesh: &Arc<Mesh>, problems: &mut Vec<Problem>) -> Result<(), FrameworkError> {
        if !self.meshes.contains_key(&Arc::as_ptr(mesh)) {
            let parts =
                drawn(mesh).map(|primitive| self.upload(primitive, problems)).collect::<Result<_, _>>()?;
            self.meshes.insert(Arc::as_ptr(mesh), (mesh.clone(), parts));
        }
        Ok(())
    }

    /// What to draw for a mesh of the loaded level.
    pub(crate) fn parts(&self, mesh: &Arc<Mesh>) -> &[Part] {
        self.meshes.get(&Arc::as_ptr(mesh)).map_or(&[], |(_, parts)| parts)
    }

    fn material(
        &mut self,
        source: &Arc<Material>,
        problems: &mut Vec<Problem>,
    ) -> Result<Rc<DeviceMaterial>, FrameworkError> {
        if let Some(material) = self.materials.get(&Arc::as_ptr(source)) {
            return Ok(material.clone());
        }
        let material = Rc::new(DeviceMaterial::new(&*self.server, source, &mut self.textures, problems)?);
        self.materials.insert(Arc::as_ptr(source), material.clone());
        Ok(material)
    }

    fn upload(&mut self, primitive: &Primitive, problems: &mut Vec<Problem>) -> Result<Part, FrameworkError> {
        let material = self.material(&primitive.material, problems)?;
        let bounds = Bounds::around(primitive.positions.iter().map(|position| position.as_dvec3()));
        Ok(Part {
            geometry: geometry::upload(&*self.server, primitive)?,
            material,
            center: bounds.map_or(Vec3A::ZERO, |bounds| bounds.center().as_vec3a()),
        })
    }
}

fn drawn(mesh: &Mesh) -> impl Iterator<Item = &Primitive> {
    mesh.primitives.iter().filter(|primitive| !primitive.triangles.is_empty())
}
