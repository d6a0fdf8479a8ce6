//! Writes meshes as triangles, one primitive for each material, with their skins and morphs.

use std::collections::HashMap;

use glam::{DVec3, Mat4};
use serde_json::{Value, json};
use ufbx::{BlendChannel, Mesh, Node, Scene, SkinDeformer};

use super::glb::Glb;
use super::materials::{Materials, Written};
use super::nodes::{index_of, within};
use super::obj::unescaped;
use super::progress::{BAKED, Progress, SHAPED};
use super::{Imported, refuse, vector};
use crate::color::from_srgb;
use crate::model::deformation::MAX_INFLUENCES;

/// What the conversion holds for a corner of a face, before it is joined with its equals.
const CORNER_BYTES: usize = 32;
/// Cutting up a face may take the square of its corners in steps, of which this many count as a byte.
const STEPS_PER_BYTE: usize = 16;

pub(super) struct Meshes<'a, 'b> {
    materials: Materials<'a, 'b>,
    /// By the ids of a mesh and of the materials that a node gives it.
    written: HashMap<Vec<u32>, Option<usize>>,
    progress: &'a Progress<'a>,
    faces_done: usize,
    faces: usize,
}

/// One corner of a face: an index of the mesh's vertices, and the bits of its normal, its two UVs and its colour.
type Corner = (usize, [u32; 10]);

impl<'a, 'b> Meshes<'a, 'b> {
    pub(super) fn new(scene: &Scene, materials: Materials<'a, 'b>, progress: &'a Progress<'a>) -> Self {
        let faces = scene.meshes.iter().map(|mesh| mesh.num_faces).sum();
        Self { materials, written: HashMap::new(), progress, faces_done: 0, faces }
    }

    /// The indices of its mesh and its skin.
    pub(super) fn of_node(&mut self, node: &Node, glb: &mut Glb) -> Imported<(Option<usize>, Option<usize>)> {
        let Some(mesh) = node.mesh.as_deref() else { return Ok((None, None)) };
        let ids = node.materials.iter().map(|it| it.element.typed_id);
        let key = Vec::from_iter(ids.chain([mesh.element.typed_id]));
        let index = match self.written.get(&key) {
            Some(&index) => index,
            None => self.mesh(node, mesh, glb)?,
        };
        self.written.insert(key, index);
        let skin = skin_of(mesh).filter(|_| index.is_some()).map(|skin| write_skin(node, mesh, skin, glb));
        Ok((index, skin.transpose()?))
    }

    fn mesh(&mut self, node: &Node, mesh: &Mesh, glb: &mut Glb) -> Imported<Option<usize>> {
        glb.charge(mesh.num_indices, CORNER_BYTES)?;
        if mesh.vertex_indices.iter().any(|&vertex| vertex as usize >= mesh.vertices.len()) {
            return Err(refuse("one of its faces names a vertex that is out of range"));
        }
        // Slots that hold the same material are one primitive, so that a material's name finds only one.
        let mut groups: Vec<(Option<&ufbx::Material>, Vec<u32>)> = Vec::new();
        let mut by_material = HashMap::new();
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let material = node.materials.get(part.index as usize).map(|it| &**it);
            let group = *by_material.entry(material.map(|it| it.element.typed_id)).or_insert_with(|| {
                groups.push((material, Vec::new()));
                groups.len() - 1
            });
            groups[group].1.extend(part.face_indices.iter());
        }
        let mut primitives = Vec::new();
        for (material, faces) in groups {
            let material = material.map(|it| self.materials.get(it, mesh, glb)).transpose()?;
            let (corners, indices) = self.triangulate(mesh, &faces, glb)?;
            if !indices.is_empty() {
                primitives.push(primitive(mesh, &corners, &indices, material, glb)?);
            }
        }
        let names = Vec::from_iter(morphs_of(mesh).map(|it| &*it.element.name));
        let weights = Vec::from_iter(morphs_of(mesh).map(|it| within(it.weight, -1e3, 1e3)));
        let has_faces = !primitives.is_empty();
        let mut written = json!({"name": unescaped(&mesh.element.name), "primitives": primitives});
        if !names.is_empty() {
            (written["weights"], written["extras"]) = (json!(weights), json!({"targetNames": names}));
        }
        has_faces.then(|| glb.push("meshes", written)).transpose()
    }

    /// The different corners of some faces, and three indices of those for each triangle.
    fn triangulate(
        &mut self,
        mesh: &Mesh,
        faces: &[u32],
        glb: &mut Glb,
    ) -> Imported<(Vec<Corner>, Vec<u32>)> {
        let (mut corners, mut indices, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        let mut triangles = Vec::new();
        for &face in faces.iter().filter_map(|&face| mesh.faces.get(face as usize)) {
            self.faces_done += 1;
            self.progress.step([BAKED, SHAPED], self.faces_done, self.faces);
            let size = face.num_indices as usize;
            if size < 3 {
                continue;
            }
            glb.charge(size, size / STEPS_PER_BYTE)?;
            triangles.resize(3 * (size - 2), 0);
            let count = ufbx::triangulate_face(&mut triangles, mesh, face) as usize;
            let flat = vector(ufbx::get_weighted_face_normal(&mesh.vertex_position, face));
            for &index in triangles.iter().take(3 * count) {
                let corner = corner(mesh, index as usize, flat);
                indices.push(*known.entry(corner).or_insert_with(|| {
                    corners.push(corner);
                    corners.len() as u32 - 1
                }));
            }
        }
        Ok((corners, indices))
    }
}

/// Some faces of a mesh may lack what others have.
fn corner(mesh: &Mesh, index: usize, face_normal: DVec3) -> Corner {
    fn value<T: Copy>(values: &[T], indices: &[u32], index: usize) -> Option<T> {
        values.get(*indices.get(index)? as usize).copied()
    }
    let normal = value(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, index).map(vector);
    let normal = normal.and_then(DVec3::try_normalize).unwrap_or_else(|| face_normal.normalize_or(DVec3::Y));
    let [first, second] = [0, 1].map(|set| {
        let uv =
            mesh.uv_sets.get(set).and_then(|it| value(&it.vertex_uv.values, &it.vertex_uv.indices, index));
        uv.map_or([0.0; 2], |uv| [uv.x, 1.0 - uv.y])
    });
    let color = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, index);
    let [red, green, blue] = color.map_or([1.0; 3], |it| [it.x, it.y, it.z]);
    let values = [normal.x, normal.y, normal.z, first[0], first[1], second[0], second[1], red, green, blue];
    let bits = values.map(|it| Some(it as f32).filter(|it| it.is_finite()).unwrap_or_default().to_bits());
    (mesh.vertex_indices.get(index).map_or(0, |&vertex| vertex as usize), bits)
}

fn primitive(
    mesh: &Mesh,
    corners: &[Corner],
    indices: &[u32],
    material: Option<Written>,
    glb: &mut Glb,
) -> Imported<Value> {
    fn column<const WIDTH: usize>(corners: &[Corner], start: usize) -> Vec<[f32; WIDTH]> {
        corners.iter().map(|(_, bits)| std::array::from_fn(|at| f32::from_bits(bits[start + at]))).collect()
    }
    let position =
        |(vertex, _): &Corner| mesh.vertices.get(*vertex).map_or([0.0; 3], |&it| narrow(vector(it)));
    let mut attributes = json!({
        "POSITION": glb.floats(&Vec::from_iter(corners.iter().map(position)))?,
        "NORMAL": glb.floats(&column::<3>(corners, 0))?,
    });
    for set in 0..mesh.uv_sets.len().min(2) {
        attributes[format!("TEXCOORD_{set}")] = glb.floats(&column::<2>(corners, 3 + 2 * set))?.into();
    }
    // Beside a texture, vertex colours are mostly masks for some other engine's shader.
    if mesh.vertex_color.exists && material.is_none_or(|it| !it.has_color_texture) {
        attributes["COLOR_0"] =
            glb.floats(&Vec::from_iter(column(corners, 7).into_iter().map(linear)))?.into();
    }
    if let Some(skin) = skin_of(mesh) {
        for set in 0..skin.max_weights_per_vertex.clamp(1, MAX_INFLUENCES).div_ceil(4) {
            let (joints, weights): (Vec<_>, Vec<_>) =
                corners.iter().map(|it| influences(skin, it.0, set)).unzip();
            attributes[format!("JOINTS_{set}")] = glb.joints(&joints)?.into();
            attributes[format!("WEIGHTS_{set}")] = glb.floats(&weights)?.into();
        }
    }
    let mut primitive = json!({"attributes": attributes, "indices": glb.indices(indices)?});
    if let Some(material) = material {
        primitive["material"] = material.index.into();
    }
    let targets = morphs_of(mesh).map(|morph| target(morph, corners, glb)).collect::<Imported<Vec<_>>>()?;
    if !targets.is_empty() {
        primitive["targets"] = targets.into();
    }
    Ok(primitive)
}

pub(super) fn morphs_of(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

fn target(morph: &BlendChannel, corners: &[Corner], glb: &mut Glb) -> Imported<Value> {
    glb.charge(corners.len(), 1)?;
    let (mut positions, mut normals) = (Vec::new(), Vec::new());
    if let Some(shape) = &morph.target_shape {
        for ((vertex, _), index) in corners.iter().zip(0..) {
            let place = ufbx::get_blend_shape_offset_index(shape, *vertex) as usize;
            let offset = |all: &[ufbx::Vec3]| {
                all.get(place).map(|&it| (index, narrow(vector(it)))).filter(|(_, it)| *it != [0.0; 3])
            };
            positions.extend(offset(&shape.position_offsets));
            normals.extend(offset(&shape.normal_offsets));
        }
    }
    let mut target = json!({"POSITION": glb.sparse(corners.len(), &positions)?});
    if !normals.is_empty() {
        target["NORMAL"] = glb.sparse(corners.len(), &normals)?.into();
    }
    Ok(target)
}

fn skin_of(mesh: &Mesh) -> Option<&SkinDeformer> {
    mesh.skin_deformers.iter().map(|it| &**it).find(|skin| !skin.clusters.is_empty())
}

/// Heaviest first.
fn weights_of(skin: &SkinDeformer, vertex: usize) -> &[ufbx::SkinWeight] {
    let own =
        |it: &ufbx::SkinVertex| skin.weights.get(it.weight_begin as usize..)?.get(..it.num_weights as usize);
    skin.vertices.get(vertex).and_then(own).unwrap_or_default()
}

/// One set of four. A vertex that no bone moves follows its own node, which is then the last joint.
fn influences(skin: &SkinDeformer, vertex: usize, set: usize) -> ([u16; 4], [f32; 4]) {
    let all = weights_of(skin, vertex);
    if all.is_empty() && set == 0 {
        return ([skin.clusters.len() as u16, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    }
    let total: f64 = all.iter().take(MAX_INFLUENCES).map(|it| it.weight).sum();
    let four = [0, 1, 2, 3].map(|place| all.get(4 * set + place));
    (
        four.map(|it| it.map_or(0, |it| it.cluster_index as u16)),
        four.map(|it| it.map_or(0.0, |it| within(it.weight / total, 0.0, 1.0) as f32)),
    )
}

fn write_skin(node: &Node, mesh: &Mesh, skin: &SkinDeformer, glb: &mut Glb) -> Imported<usize> {
    if skin.clusters.len() >= usize::from(u16::MAX) {
        return Err(refuse(format!("its skin has more than the limit of {} bones", u16::MAX - 1)));
    }
    glb.charge(mesh.vertices.len(), 1)?;
    let itself = (index_of(node).unwrap_or_default(), Mat4::IDENTITY.to_cols_array());
    let joint = |cluster: &ufbx::SkinCluster| {
        let it = &cluster.geometry_to_bone;
        let columns = [
            [it.m00, it.m10, it.m20, 0.0],
            [it.m01, it.m11, it.m21, 0.0],
            [it.m02, it.m12, it.m22, 0.0],
            [it.m03, it.m13, it.m23, 1.0],
        ];
        let matrix = glam::DMat4::from_cols_array_2d(&columns).as_mat4().to_cols_array();
        cluster.bone_node.as_deref().and_then(index_of).map_or(itself, |bone| (bone, matrix))
    };
    let has_loose = (0..mesh.vertices.len()).any(|vertex| weights_of(skin, vertex).is_empty());
    let (joints, matrices): (Vec<_>, Vec<_>) =
        skin.clusters.iter().map(|it| joint(it)).chain(has_loose.then_some(itself)).unzip();
    let matrices = glb.floats(&matrices)?;
    glb.push("skins", json!({"joints": joints, "inverseBindMatrices": matrices}))
}

fn narrow(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().to_array()
}

/// Vertex colours are stored as sRGB.
fn linear(color: [f32; 3]) -> [f32; 3] {
    color.map(|channel| from_srgb(channel.clamp(0.0, 1.0)))
}
