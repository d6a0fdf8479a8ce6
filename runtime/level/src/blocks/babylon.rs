//! The meshes of a `.babylon` file, turned from its left-handed frame into ours.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::stand_in::PLAIN;
use super::tree::Part;
use crate::json::syntax_problem;
use crate::problem::excerpt;
use crate::{AssetPath, Files, Mesh, Pose, Primitive, Problem};

const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);

#[derive(Deserialize)]
struct Scene<'a> {
    #[serde(borrow)]
    meshes: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    name: String,
    id: Option<Value>,
    parent_id: Option<Value>,
    position: Option<[f32; 3]>,
    rotation: Option<[f32; 3]>,
    rotation_quaternion: Option<[f32; 4]>,
    scaling: Option<[f32; 3]>,
    positions: Option<Vec<f32>>,
    /// JavaScript writes those that are no numbers as `null`.
    normals: Option<Vec<Option<f32>>>,
    colors: Option<Vec<f32>>,
    indices: Option<Vec<f64>>,
}

/// In the file's order, where a child may come before its parent. A broken mesh is left out.
pub(super) fn read(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Vec<Part>> {
    let text = files.read_text(path).map_err(|problem| problems.push(*problem)).ok()?;
    let refuse = |error: serde_json::Error| match syntax_problem(&error, &text) {
        problem if error.is_data() => {
            Problem { code: "bad-model", message: format!("this is no Babylon.js scene: {error}"), ..problem }
        }
        problem => problem,
    };
    let Scene { meshes } = serde_json::from_str(&text)
        .map_err(|error| problems.push(refuse(error).in_file(files.name_of(path))))
        .ok()?;
    let mut leave_out = |index: usize, name: &str, cause: &str| {
        let problem =
            Problem::warning("bad-model", format!("the mesh \"{}\" is left out: {cause}", excerpt(name)));
        let problem = problem.in_file(files.name_of(path)).at_path(format!("meshes[{index}]"));
        problems.push(problem.with_hint("export it again".to_owned()));
    };
    let read = |(index, json): (usize, &RawValue)| {
        let entry =
            serde_json::from_str::<Entry>(json.get()).map_err(|_| "one of its values is of the wrong type");
        entry.and_then(|entry| Ok((entry.mesh()?, entry))).unwrap_or_else(|cause| {
            let raw: Value = serde_json::from_str(json.get()).unwrap_or_default();
            leave_out(index, raw["name"].as_str().unwrap_or_default(), cause);
            // With no name it is no block, and the one of a weaker palette or a stand-in is used.
            (
                None,
                Entry {
                    id: raw.get("id").cloned(),
                    parent_id: raw.get("parentId").cloned(),
                    ..Entry::default()
                },
            )
        })
    };
    let entries = Vec::from_iter(meshes.into_iter().enumerate().map(read));
    let ids = entries.iter().enumerate().rev().filter_map(|(index, (_, it))| Some((it.id.as_ref()?, index)));
    let places = HashMap::<_, _>::from_iter(ids);
    let part = |(mesh, entry): &(Option<Arc<Mesh>>, Entry)| {
        let parent = entry.parent_id.as_ref().and_then(|id| places.get(id)).copied();
        Part { name: entry.name.as_str().into(), parent, pose: entry.pose(), mesh: mesh.clone() }
    };
    Some(entries.iter().map(part).collect())
}

impl Entry {
    fn pose(&self) -> Pose {
        let [pitch, yaw, roll] = self.rotation.unwrap_or_default();
        let own = self
            .rotation_quaternion
            .map_or(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), Quat::from_array);
        let rotation =
            Vec4::new(-own.x, -own.y, own.z, own.w).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
        let position = Vec3::from(self.position.unwrap_or_default()) * MIRROR;
        Pose { position: position.as_dvec3(), rotation, scale: self.scaling.map_or(Vec3::ONE, Vec3::from) }
    }

    /// Mirroring makes its clockwise faces counter-clockwise.
    fn mesh(&self) -> Result<Option<Arc<Mesh>>, &'static str> {
        let (Some(positions), Some(indices @ [_, ..])) = (&self.positions, self.indices.as_deref()) else {
            return Ok(None);
        };
        let vectors = |numbers: &[f32]| {
            Vec::from_iter(numbers.as_chunks::<3>().0.iter().map(|it| Vec3::from(*it) * MIRROR))
        };
        let mut primitive = Primitive::empty(PLAIN.clone());
        (primitive.positions, primitive.triangles) = (
            vectors(positions),
            indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|it| it as u32)).collect(),
        );
        let count = primitive.positions.len();
        if indices.iter().any(|&index| index < 0.0 || index as usize >= count) {
            return Err("one of its indices is beyond its positions");
        }
        if !primitive.positions.iter().all(|position| position.is_finite()) {
            return Err("one of its positions is too large");
        }
        let given = self
            .normals
            .as_ref()
            .and_then(|it| Some(vectors(&it.iter().copied().collect::<Option<Vec<_>>>()?)))
            .filter(|normals| normals.len() == count);
        primitive.normals = given.unwrap_or_else(|| smooth_normals(&primitive));
        primitive.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        // Babylon.js shows them as they are, so they are in the screen's own scale.
        let linear = |rgba: &[f32]| Vec3::from_slice(rgba).clamp(Vec3::ZERO, Vec3::ONE).powf(2.2).extend(1.0);
        let colors = self.colors.as_deref().filter(|colors| [3 * count, 4 * count].contains(&colors.len()));
        primitive.colors =
            colors.map_or(vec![Vec4::ONE; count], |it| it.chunks(it.len() / count).map(linear).collect());
        Ok(Some(Arc::new(Mesh::new(vec![primitive]))))
    }
}

fn smooth_normals(Primitive { positions, triangles, .. }: &Primitive) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
    }
    normals
}
