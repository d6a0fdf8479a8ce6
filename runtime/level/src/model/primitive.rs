//! Reads a glTF primitive, and fills in what the file leaves out.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::Document;
use super::rest_pose::RestPose;
use super::{Imported, Material, Primitive, refuse, tangents, valid};

/// The bytes of one vertex with every attribute.
const VERTEX_BYTES: usize = 72;

/// A primitive's attributes in the file, all of which must have `count` elements.
pub(super) struct Attributes<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) source: &'a mesh::Primitive,
    pub(super) count: usize,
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
        let values = self.document.floats::<WIDTH>(accessor)?;
        self.check_count(accessor, values.len())?;
        Ok(values.into_iter().map(T::from).collect())
    }

    pub(super) fn check_count(&self, accessor: Index<Accessor>, count: usize) -> Imported<()> {
        if count == self.count {
            return Ok(());
        }
        Err(refuse(format!("accessors[{accessor}] has {count} elements for {} vertices", self.count)))
    }

    fn colors(&self) -> Imported<Vec<Vec4>> {
        let accessor = self.find(Semantic::Colors(0));
        if accessor.map(|accessor| self.document.width(accessor)).transpose()? == Some(3) {
            return Ok(self.read::<Vec3, 3>(accessor)?.into_iter().map(|color| color.extend(1.0)).collect());
        }
        self.read(accessor)
    }
}

/// Gives nothing for a primitive without positions, which glTF says to skip.
pub(super) fn import(
    document: &Document,
    source: &mesh::Primitive,
    material: Arc<Material>,
    rest_pose: &RestPose,
) -> Imported<Option<Primitive>> {
    let Some(&positions) = source.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(None);
    };
    let positions: Vec<Vec3> = document.floats(positions)?.into_iter().map(Vec3::from).collect();
    let attributes = Attributes { document, source, count: positions.len() };
    let uvs = |set| attributes.read::<Vec2, 2>(attributes.find(Semantic::TexCoords(set)));
    let needs_tangents = material.normal_texture.is_some();
    let mut primitive = Primitive {
        positions,
        normals: attributes.read(attributes.find(Semantic::Normals))?,
        tangents: attributes.read(attributes.find(Semantic::Tangents).filter(|_| needs_tangents))?,
        uvs: [uvs(0)?, uvs(1)?],
        colors: attributes.colors()?,
        triangles: Vec::new(),
        material,
    };
    rest_pose.apply(&attributes, &mut primitive)?;

    let corners = match source.indices {
        Some(indices) => document.indices::<1>(indices, attributes.count, "vertices")?.into_flattened(),
        None => (0..attributes.count as u32).collect(),
    };
    document.charge(corners.len(), size_of::<[u32; 3]>())?;
    let mode = valid(&source.mode).ok_or_else(|| refuse("its mode is unknown"))?;
    match triangles(mode, &corners) {
        Some(triangles) if primitive.normals.is_empty() => {
            document.charge(triangles.len() * 3, VERTEX_BYTES)?;
            shade_flat(&mut primitive, &triangles);
        }
        Some(triangles) => {
            primitive.triangles = keep_used(&mut primitive, triangles.as_flattened()).as_chunks().0.to_vec();
            for normal in &mut primitive.normals {
                *normal = normal.normalize_or(Vec3::Y);
            }
        }
        None => drop(keep_used(&mut primitive, &corners)),
    }
    if needs_tangents && primitive.tangents.is_empty() {
        tangents::generate(&mut primitive);
    }
    Ok(Some(primitive))
}

/// Gives nothing for points and lines.
fn triangles(mode: Mode, corners: &[u32]) -> Option<Vec<[u32; 3]>> {
    let mut triangles = match mode {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => (corners.array_windows().enumerate())
            .map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => corners.array_windows().skip(1).map(|&[b, c]| [b, c, corners[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return None,
    };
    // Strips are stitched together with triangles that repeat a corner.
    triangles.retain(|[a, b, c]| a != b && b != c && a != c);
    Some(triangles)
}

/// Drops the vertices that `corners` leaves unused, and gives the corners' new indices.
fn keep_used(primitive: &mut Primitive, corners: &[u32]) -> Vec<u32> {
    let mut new_indices = vec![None; primitive.positions.len()];
    let mut used = Vec::new();
    let renumber = |&corner: &u32| {
        *new_indices[corner as usize].get_or_insert_with(|| {
            used.push(corner);
            used.len() as u32 - 1
        })
    };
    let corners = corners.iter().map(renumber).collect();
    gather(primitive, &used);
    corners
}

/// glTF asks for flat shading where normals are missing, so no vertex can be shared.
fn shade_flat(primitive: &mut Primitive, triangles: &[[u32; 3]]) {
    primitive.tangents.clear();
    gather(primitive, triangles.as_flattened());
    let faces = primitive.positions.as_chunks().0.iter();
    primitive.normals =
        faces.flat_map(|&[a, b, c]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3]).collect();
    primitive.triangles =
        (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| face * 3 + corner)).collect();
}

/// Replaces the vertices by those at `indices`.
fn gather(primitive: &mut Primitive, indices: &[u32]) {
    fn pick<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
        if !values.is_empty() {
            *values = indices.iter().map(|&index| values[index as usize]).collect();
        }
    }
    pick(&mut primitive.positions, indices);
    pick(&mut primitive.normals, indices);
    pick(&mut primitive.tangents, indices);
    pick(&mut primitive.colors, indices);
    for uvs in &mut primitive.uvs {
        pick(uvs, indices);
    }
}
