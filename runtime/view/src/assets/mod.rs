//! A level's meshes, materials and images on the device, each uploaded once.

mod geometry;
mod graph;
mod material;
mod textures;
mod wardrobe;

use std::rc::Rc;
use std::sync::Arc;

use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::server::SharedGraphicsServer;
use glam::Vec3A;
use moonlet_level::terrain::Tufts;
use moonlet_level::{Bounds, Level, Material, Mesh, Primitive, Problem, Shape};

pub(crate) use self::geometry::{
    CopyRows, GuiCorner, INSTANCE_BUFFER, LineEnd, QuadRows, gui_buffer, line_buffer, screen_triangle,
};
pub(crate) use self::material::{DeviceMaterial, MATERIAL_BLOCK};
pub(crate) use self::textures::{Encoding, Sampling, Textures, max_texture_side};
pub(crate) use self::wardrobe::Occasion;
use crate::device::{Device, TABLE_WIDTH};
use crate::dressing::Finish;

/// The triangles of one material.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) geometry: GpuGeometryBuffer,
    pub(crate) material: Rc<DeviceMaterial>,
    /// In the mesh's space. Parts that blend are sorted by it.
    pub(crate) center: Vec3A,
    /// Its joints and morphs, as `bending.glsl` reads them.
    pub(crate) bend_table: Option<GpuTexture>,
    /// How many instances each copy stands for. For a scattered mesh, `bend_table` has their places.
    pub(crate) repeats: usize,
    /// In this picture: its GUI, or its graph's inputs.
    pub(crate) own: Option<Rc<ResourceBinding>>,
}

/// A material and a finish, which keep their addresses taken, and what was made of the two.
type Finished = (Arc<Material>, Finish, Rc<DeviceMaterial>);

/// Everything is filed by address, along with the `Arc` that keeps the address taken.
pub(crate) struct Assets {
    server: SharedGraphicsServer,
    meshes: FxHashMap<*const Mesh, (Arc<Mesh>, Rc<[Part]>)>,
    materials: FxHashMap<*const Material, Rc<DeviceMaterial>>,
    finished: FxHashMap<(*const Material, [usize; 2]), Finished>,
    screen_material: Option<Rc<DeviceMaterial>>,
    pub(crate) textures: Textures,
    /// For particles and letters.
    pub(crate) quad: GpuGeometryBuffer,
}

impl Assets {
    pub(crate) fn new(server: SharedGraphicsServer, max_side: u32) -> Result<Self, FrameworkError> {
        let textures = Textures::new(server.clone(), max_side)?;
        let (meshes, materials, finished) = Default::default();
        Ok(Self {
            quad: geometry::quad(&*server)?,
            server,
            meshes,
            materials,
            finished,
            screen_material: None,
            textures,
        })
    }

    /// Uploads all of a level that the last one did not share, so that nothing stutters when it is
    /// first shown. Gives the warnings.
    pub(crate) fn load(&mut self, device: &Device, level: &Level) -> Result<Vec<Problem>, FrameworkError> {
        self.drop_unused();
        let mut problems = Vec::new();
        for mesh in level.entities.iter().filter_map(|entity| entity.shape.as_ref()).map(drawn_mesh) {
            self.add(device, mesh, &mut problems)?;
            for (index, primitive) in drawn(mesh).enumerate() {
                let material = self.material(level.material(&primitive.material), &mut problems)?;
                if let Some((_, parts)) = self.meshes.get_mut(&Arc::as_ptr(mesh)) {
                    Rc::make_mut(parts)[index].material = material;
                }
            }
        }
        Ok(problems)
    }

    /// Keeps only these finishes, whose programs take long to compile.
    pub(crate) fn keep_finishes(&mut self, worn: impl Iterator<Item = [usize; 2]>) {
        let worn = FxHashSet::from_iter(worn);
        self.finished
            .retain(|(_, finish), (source, ..)| worn.contains(finish) && Arc::strong_count(source) > 1);
    }

    fn drop_unused(&mut self) {
        let count = |assets: &Self| assets.meshes.len() + assets.materials.len() + assets.finished.len();
        let before = count(self);
        self.meshes.retain(|_, (mesh, _)| Arc::strong_count(mesh) > 1);
        self.materials.retain(|_, material| Rc::strong_count(material) > 1);
        self.finished.retain(|_, (source, ..)| Arc::strong_count(source) > 1);
        if self.textures.drop_unused() || count(self) != before {
            // OpenGL reuses the names of what was just deleted, and Fyrox would take them as still bound.
            self.server.invalidate_resource_bindings_cache();
        }
    }

    /// Uploads those of these meshes that scripts have made or spawned, and drops such as nothing uses any more.
    pub(crate) fn refresh<'a>(
        &mut self,
        device: &Device,
        mut meshes: impl Iterator<Item = &'a Arc<Mesh>>,
    ) -> Result<(), FrameworkError> {
        self.drop_unused();
        // A broken image in a spawned model is left out here, and `check` names it.
        meshes.try_for_each(|mesh| self.add(device, mesh, &mut Vec::new()))
    }

    fn add(
        &mut self,
        device: &Device,
        mesh: &Arc<Mesh>,
        problems: &mut Vec<Problem>,
    ) -> Result<(), FrameworkError> {
        if !self.meshes.contains_key(&Arc::as_ptr(mesh)) {
            let rows = mesh.tufts.as_ref().map(geometry::tuft_rows);
            let tufts = rows.map(|rows| device.table(TABLE_WIDTH, rows)).transpose()?;
            let parts = drawn(mesh)
                .map(|primitive| {
                    self.upload(
                        device,
                        primitive,
                        tufts.clone().zip(mesh.tufts.as_ref().map(Tufts::size)),
                        problems,
                    )
                })
                .collect::<Result<_, _>>()?;
            self.meshes.insert(Arc::as_ptr(mesh), (mesh.clone(), parts));
        }
        Ok(())
    }

    fn material(
        &mut self,
        source: &Arc<Material>,
        problems: &mut Vec<Problem>,
    ) -> Result<Rc<DeviceMaterial>, FrameworkError> {
        if let Some(material) = self.materials.get(&Arc::as_ptr(source)) {
            return Ok(material.clone());
        }
        let material =
            Rc::new(DeviceMaterial::new(&*self.server, source, None, None, &mut self.textures, problems)?);
        self.materials.insert(Arc::as_ptr(source), material.clone());
        Ok(material)
    }

    fn upload(
        &mut self,
        device: &Device,
        primitive: &Primitive,
        tufts: Option<(GpuTexture, usize)>,
        problems: &mut Vec<Problem>,
    ) -> Result<Part, FrameworkError> {
        let material = self.material(&primitive.material, problems)?;
        let bounds = Bounds::around(primitive.positions.iter().map(|position| position.as_dvec3()));
        let bend_rows = geometry::bends(primitive).then(|| geometry::bend_rows(primitive));
        let fits = |rows: &Vec<_>| rows.len() <= TABLE_WIDTH * device.max_side as usize;
        let (tufts, repeats) = tufts.map_or((None, 1), |(table, size)| (Some(table), size));
        Ok(Part {
            repeats,
            geometry: geometry::upload(&*self.server, primitive, repeats)?,
            material,
            center: bounds.map_or(Vec3A::ZERO, |bounds| bounds.center().as_vec3a()),
            bend_table: bend_rows
                .filter(fits)
                .map(|rows| device.table(TABLE_WIDTH, rows))
                .transpose()?
                .or(tufts),
            own: None,
        })
    }
}

/// For one that bends, that is the mesh before it does.
pub(crate) fn drawn_mesh(shape: &Shape) -> &Arc<Mesh> {
    shape.deformation.as_ref().map_or(&shape.mesh, |deformation| &deformation.mesh)
}

fn drawn(mesh: &Mesh) -> impl Iterator<Item = &Primitive> {
    mesh.primitives.iter().filter(|primitive| !primitive.triangles.is_empty())
}
