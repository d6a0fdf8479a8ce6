//! Reads a glTF primitive, and fills in what the file leaves out.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::accessor::Selection;
use super::deformation::{read_influences, read_morphs};
use super::document::Document;
use super::{Imported, Material, MorphOffset, Primitive, refuse, tangents, valid};

/// The bytes of one vertex with every attribute.
const VERTEX_BYTES: usize = 136;
/// The bytes that one index takes on its way to becoming a triangle.
const CORNER_BYTES: usize = 24;

/// A primitive's attributes in the file.
pub(super) struct Attributes<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) source: &'a mesh::Primitive,
    /// Those that its indices name.
    pub(super) vertices: Selection<'a>,
}

impl Attributes<'_> {
    pub(super) fn find(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.source.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// The values of an accessor, or none if there is no accessor.
    pub(super) fn read<T: From<[f32; WIDTH]>, const WIDTH: usize>(
        &self,
        accessor: Option<Index<Accessor>>,
    ) -> Imported<Vec<T>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        Ok(self.document.floats::<WIDTH>(accessor, self.vertices)?.into_iter().map(T::from).collect())
    }

    fn colors(&self) -> Imported<Vec<Vec4>> {
        let accessor = self.find(Semantic::Colors(0));
        if accessor.map(|accessor| self.document.width(accessor)).transpose()? == Some(3) {
            return Ok(self.read::<Vec3, 3>(accessor)?.into_iter().map(|color| color.extend(1.0)).collect());
        }
        self.read(accessor)
    }
}

/// Gives nothing for a primitive without positions, which glTF says to skip. `joints` counts those of its skin.
pub(super) fn import(
    document: &Document,
    source: &mesh::Primitive,
    material: Arc<Material>,
    joints: Option<usize>,
) -> Imported<Option<Primitive>> {
    let Some(&positions) = source.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(None);
    };
    let mode = valid(&source.mode).ok_or_else(|| refuse("its mode is unknown"))?;
    let count = document.count(positions)?;
    let mut corners = corners(document, source, count)?;
    let used = renumber(&mut corners);

    let attributes = Attributes { document, source, vertices: Selection::Vertices { used: &used, count } };
    let uvs = |set| attributes.read::<Vec2, 2>(attributes.find(Semantic::TexCoords(set)));
    let needs_tangents = material.normal_texture.is_some();
    let mut primitive = Primitive {
        positions: attributes.read(Some(positions))?,
        normals: attributes.read(attributes.find(Semantic::Normals))?,
        tangents: attributes.read(attributes.find(Semantic::Tangents).filter(|_| needs_tangents))?,
        uvs: [uvs(0)?, uvs(1)?],
        colors: attributes.colors()?,
        triangles: triangles(mode, &corners),
        material,
        influences: joints
            .map(|joints| read_influences(&attributes, joints))
            .transpose()?
            .unwrap_or_default(),
        morphs: read_morphs(&attributes)?,
        is_flat: false,
        back_faces: 0,
    };
    drop_needless_triangles(&mut primitive);

    if primitive.normals.is_empty() && !primitive.triangles.is_empty() {
        document.charge(primitive.triangles.len(), 3 * VERTEX_BYTES)?;
        shade_flat(document, &mut primitive)?;
    }
    for normal in &mut primitive.normals {
        *normal = normal.normalize_or(Vec3::Y);
    }
    for (tangent, normal) in primitive.tangents.iter_mut().zip(&primitive.normals) {
        let direction = tangent.truncate().try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
        *tangent = direction.extend(1.0_f32.copysign(tangent.w));
    }
    if needs_tangents && primitive.tangents.is_empty() {
        document.charge(primitive.triangles.len(), tangents::BYTES_PER_TRIANGLE)?;
        tangents::generate(&mut primitive);
    }
    Ok(Some(primitive))
}

pub(super) fn is_points_or_lines(source: &mesh::Primitive) -> bool {
    matches!(valid(&source.mode), Some(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
}

/// The primitive's indices into its `count` vertices.
fn corners(document: &Document, source: &mesh::Primitive, count: usize) -> Imported<Vec<u32>> {
    match source.indices {
        Some(indices) => {
            document.charge(document.count(indices)?, CORNER_BYTES)?;
            Ok(document.indices::<1>(indices, Selection::All, count, "vertices")?.into_flattened())
        }
        None => document.charge(count, CORNER_BYTES).map(|()| (0..count as u32).collect()),
    }
}

/// Gives the vertices that `corners` uses, in rising order, and makes each corner an index of those.
fn renumber(corners: &mut [u32]) -> Vec<u32> {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    let uses_all = used.last().is_none_or(|&last| last as usize == used.len() - 1);
    if !uses_all {
        for corner in corners {
            *corner = used.partition_point(|vertex| vertex < corner) as u32;
        }
    }
    used
}

fn triangles(mode: Mode, corners: &[u32]) -> Vec<[u32; 3]> {
    match mode {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => (corners.array_windows().enumerate())
            .map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => corners.array_windows().skip(1).map(|&[b, c]| [b, c, corners[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

/// Like Blender, drops triangles that repeat a corner, as the stitches of strips do, and those that
/// repeat another. One that only backs another stays, since without it that side would vanish.
fn drop_needless_triangles(primitive: &mut Primitive) {
    let mut sides_seen: HashMap<[u32; 3], [bool; 2]> = HashMap::with_capacity(primitive.triangles.len());
    primitive.triangles.retain(|&[a, b, c]| {
        if a == b || b == c || a == c {
            return false;
        }
        let mut vertices = [a, b, c];
        vertices.sort_unstable();
        let side = usize::from((a < b) ^ (b < c) ^ (c < a));
        !std::mem::replace(&mut sides_seen.entry(vertices).or_default()[side], true)
    });
    primitive.back_faces = primitive.triangles.len() - sides_seen.len();
}

/// glTF asks for flat shading where normals are missing, so no vertex can be shared.
fn shade_flat(document: &Document, primitive: &mut Primitive) -> Imported<()> {
    let mut vertices = primitive.triangles.as_flattened().to_vec();
    // The vertices of dropped triangles still count towards the bounds.
    let mut is_loose = vec![true; primitive.positions.len()];
    vertices.iter().for_each(|&vertex| is_loose[vertex as usize] = false);
    vertices.extend((0..is_loose.len() as u32).filter(|&vertex| is_loose[vertex as usize]));

    primitive.tangents.clear();
    gather(document, primitive, &vertices)?;
    primitive.is_flat = true;
    primitive.normals = vec![Vec3::Y; vertices.len()];
    for (face, triangle) in primitive.triangles.iter_mut().enumerate() {
        let corners = [0, 1, 2].map(|corner| face * 3 + corner);
        let [a, b, c] = corners.map(|corner| primitive.positions[corner].as_dvec3());
        primitive.normals[face * 3..][..3].fill((b - a).cross(c - a).normalize_or_zero().as_vec3());
        *triangle = corners.map(|corner| corner as u32);
    }
    Ok(())
}

/// Replaces the vertices, which have no normals or tangents, by those at `indices`.
fn gather(document: &Document, primitive: &mut Primitive, indices: &[u32]) -> Imported<()> {
    fn pick<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
        if !values.is_empty() {
            *values = indices.iter().map(|&index| values[index as usize]).collect();
        }
    }
    pick(&mut primitive.positions, indices);
    pick(&mut primitive.colors, indices);
    for uvs in &mut primitive.uvs {
        pick(uvs, indices);
    }
    pick(&mut primitive.influences, indices);
    let morphs = std::mem::take(&mut primitive.morphs);
    for (&index, vertex) in indices.iter().zip(0..) {
        let own = morphs[morphs.partition_point(|it| it.vertex < index)..]
            .iter()
            .take_while(|it| it.vertex == index);
        document.charge(own.clone().count(), size_of::<MorphOffset>())?;
        primitive.morphs.extend(own.map(|offset| MorphOffset { vertex, normal: Vec3::ZERO, ..*offset }));
    }
    Ok(())
}
