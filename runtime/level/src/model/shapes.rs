//! Gives nodes their meshes, shared wherever the geometry comes out the same.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, Mat4, Quat, Vec3};
use gltf::json;

use super::accessor::Selection;
use super::document::Document;
use super::materials::Materials;
use super::nodes::unit_rotation;
use super::{At, Deformation, Imported, Joint, Mesh, Shape, lookup, primitive, refuse};
use crate::{Data, Problem};

/// The most vertices that a file's instances may add up to, so that measuring them ends.
const MAX_INSTANCED_VERTICES: usize = 2_000_000_000;
/// The most primitives that a file's nodes may add up to. Sharing a mesh makes them cheap to write.
const MAX_PLACED_PRIMITIVES: usize = 10_000_000;
const BYTES_PER_MORPH: usize = 64;
const BYTES_PER_VERTEX: usize = 72;

pub(super) struct Shapes<'a> {
    document: &'a Document<'a>,
    /// From each node's space to the world.
    transforms: &'a [DAffine3],
    materials: Materials<'a>,
    /// By the mesh's index, and how many joints its skin has.
    shared: HashMap<(usize, Option<usize>), Arc<Mesh>>,
    /// Those with no skin, at rest: by the address of the mesh, and the bits of its weights.
    morphed: HashMap<(usize, Vec<u32>), Arc<Mesh>>,
    instanced_vertices: usize,
    placed_primitives: usize,
    has_points_or_lines: bool,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(document: &'a Document<'a>, transforms: &'a [DAffine3]) -> Self {
        Self {
            document,
            transforms,
            materials: Materials::new(document),
            shared: HashMap::new(),
            morphed: HashMap::new(),
            instanced_vertices: 0,
            placed_primitives: 0,
            has_points_or_lines: false,
        }
    }

    pub(super) fn of_node(&mut self, index: usize, casts_shadows: bool) -> Imported<Option<Shape>> {
        let node = &self.document.root.nodes[index];
        let Some(mesh_index) = node.mesh.map(|mesh| mesh.value()) else { return Ok(None) };
        let joints = node.skin.map(|skin| self.joints(skin.value(), index)).transpose()?;
        let key = (mesh_index, joints.as_ref().map(Vec::len));
        let mesh = match self.shared.get(&key) {
            Some(mesh) => mesh.clone(),
            None => Arc::new(self.mesh(mesh_index, key.1)?),
        };
        self.shared.insert(key, mesh.clone());
        let deformation = self.deformation(node, (mesh_index, &mesh), joints.unwrap_or_default())?;
        let mesh = deformation.as_ref().map_or(Ok(mesh), |it| self.at_rest(it))?;
        let shape = Shape {
            mesh,
            deformation: deformation.map(Arc::new),
            instances: self.instances(node)?,
            casts_shadows,
        };
        self.count(&shape)?;
        Ok(Some(shape))
    }

    fn count(&mut self, shape: &Shape) -> Imported<()> {
        let primitives = &shape.mesh.primitives;
        self.placed_primitives += primitives.len();
        if self.placed_primitives > MAX_PLACED_PRIMITIVES {
            return Err(refuse(format!(
                "the nodes show more than the limit of {MAX_PLACED_PRIMITIVES} primitives"
            )));
        }
        let Some(instances) = &shape.instances else { return Ok(()) };
        let each: usize = primitives.iter().map(|primitive| primitive.positions.len().max(1)).sum();
        self.instanced_vertices =
            self.instanced_vertices.saturating_add(each.saturating_mul(instances.len()));
        if self.instanced_vertices > MAX_INSTANCED_VERTICES {
            return Err(refuse(format!(
                "the instances have more than the limit of {MAX_INSTANCED_VERTICES} vertices"
            )));
        }
        Ok(())
    }

    fn deformation(
        &self,
        node: &json::Node,
        (index, mesh): (usize, &Arc<Mesh>),
        joints: Vec<Joint>,
    ) -> Imported<Option<Deformation>> {
        let source = &self.document.root.meshes[index];
        let count = source
            .primitives
            .iter()
            .filter_map(|it| it.targets.as_ref())
            .map(Vec::len)
            .max()
            .unwrap_or_default();
        if count == 0 && joints.is_empty() {
            return Ok(None);
        }
        self.document.charge(count, BYTES_PER_MORPH)?;
        let extras: Data =
            source.extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
        let names = extras.items_at("targetNames");
        let name = |morph: usize| {
            names.get(morph).and_then(Data::as_text).cloned().unwrap_or_else(|| morph.to_string().into())
        };
        let mut weights =
            node.weights.clone().filter(|it| !it.is_empty()).or(source.weights.clone()).unwrap_or_default();
        weights.resize(count, 0.0);
        Ok(Some(Deformation { mesh: mesh.clone(), joints, morphs: (0..count).map(name).collect(), weights }))
    }

    /// For colliders and whatever else does not follow a mesh as it bends.
    fn at_rest(&mut self, Deformation { mesh, joints, weights, .. }: &Deformation) -> Imported<Arc<Mesh>> {
        let key = (Arc::as_ptr(mesh).addr(), Vec::from_iter(weights.iter().map(|weight| weight.to_bits())));
        let known = self.morphed.get(&key).or(weights.iter().all(|&weight| weight == 0.0).then_some(mesh));
        if let Some(known) = known.filter(|_| joints.is_empty()) {
            return Ok(known.clone());
        }
        let size = |it: &super::Primitive| it.positions.len() + it.morphs.len() + it.triangles.len() / 4 + 4;
        self.document.charge(mesh.primitives.iter().map(size).sum(), BYTES_PER_VERTEX)?;
        let posed = mesh.posed(&Vec::from_iter(joints.iter().map(|joint| joint.at_rest)), weights);
        if !posed.is_finite() {
            return Err(refuse("its skin or morph weights move a vertex to infinity"));
        }
        let posed = Arc::new(posed);
        self.morphed.extend(joints.is_empty().then(|| (key, posed.clone())));
        Ok(posed)
    }

    fn mesh(&mut self, index: usize, joints: Option<usize>) -> Imported<Mesh> {
        let document = self.document;
        let source = lookup(&document.root.meshes, index, "meshes")?;
        document.charge(source.primitives.len(), size_of::<super::Primitive>())?;
        let mut primitives = Vec::new();
        for (part, source) in source.primitives.iter().enumerate() {
            let place = || format!("meshes[{index}].primitives[{part}]");
            let material = self.materials.get(source.material.map(|material| material.value())).at(place)?;
            primitives.extend(primitive::import(document, source, material, joints).at(place)?);
        }
        if !self.has_points_or_lines && source.primitives.iter().any(primitive::is_points_or_lines) {
            self.has_points_or_lines = true;
            let problem = Problem::warning("not-supported", "points and lines are not drawn");
            document.warn(problem.at_path(format!("meshes[{index}]")));
        }
        Ok(Mesh::new(primitives))
    }

    fn joints(&self, index: usize, node_index: usize) -> Imported<Vec<Joint>> {
        let skin = lookup(&self.document.root.skins, index, "skins")?;
        let place = || format!("skins[{index}]");
        self.document.charge(skin.joints.len(), size_of::<Joint>())?;
        let unbind = match skin.inverse_bind_matrices {
            Some(accessor) => self.document.floats::<16>(accessor, Selection::All)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        if unbind.len() < skin.joints.len() {
            return Err(refuse("it has fewer inverse bind matrices than joints")).at(place);
        }
        // A skin places its vertices in the world, whatever its node's transform, so undo that.
        let to_node =
            Some(self.transforms[node_index].inverse()).filter(DAffine3::is_finite).unwrap_or_default();
        let joint = |(joint, unbind): (&json::Index<json::Node>, &[f32; 16])| {
            let placed = (to_node * *lookup(self.transforms, joint.value(), "nodes")?).as_affine3a();
            let inverse_bind = Affine3A::from_mat4(Mat4::from_cols_array(unbind));
            Ok(Joint { id: None, inverse_bind, at_rest: placed * inverse_bind, node: Some(joint.value()) })
        };
        skin.joints.iter().zip(&unbind).map(joint).collect::<Imported<_>>().at(place)
    }

    /// The node's `EXT_mesh_gpu_instancing`.
    fn instances(&self, node: &json::Node) -> Imported<Option<Arc<[Affine3A]>>> {
        let Some(extension) =
            node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"))
        else {
            return Ok(None);
        };
        let accessor = |name: &str| {
            let index = extension.get("attributes")?.get(name)?.as_u64();
            Some(json::Index::new(index.and_then(|index| index.try_into().ok()).unwrap_or(u32::MAX)))
        };
        let positions = accessor("TRANSLATION")
            .map(|index| self.document.floats::<3>(index, Selection::All))
            .transpose()?;
        let rotations =
            accessor("ROTATION").map(|index| self.document.floats::<4>(index, Selection::All)).transpose()?;
        let scales =
            accessor("SCALE").map(|index| self.document.floats::<3>(index, Selection::All)).transpose()?;
        let counts = [
            positions.as_ref().map(Vec::len),
            rotations.as_ref().map(Vec::len),
            scales.as_ref().map(Vec::len),
        ];
        let Some(&count) = counts.iter().flatten().next() else { return Ok(None) };
        if counts.iter().flatten().any(|&other| other != count) {
            return Err(refuse("its instances' translations, rotations and scales differ in count"));
        }
        self.document.charge(count, size_of::<Affine3A>())?;
        let instance = |index: usize| {
            let transform = Affine3A::from_scale_rotation_translation(
                scales.as_ref().map_or(Vec3::ONE, |all| all[index].into()),
                rotations.as_ref().map_or(Quat::IDENTITY, |all| unit_rotation(all[index])),
                positions.as_ref().map_or(Vec3::ZERO, |all| all[index].into()),
            );
            if transform.is_finite() {
                Ok(transform)
            } else {
                Err(refuse(format!("instance {index} is NaN or infinite")))
            }
        };
        (0..count).map(instance).collect::<Imported<_>>().map(Some)
    }
}
