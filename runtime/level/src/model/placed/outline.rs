//! What an editor needs to know of a model, so that it reads no model file itself.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{ModelFile, Part, merging};
use crate::{Pose, Primitive};

/// With more than this, some of each mesh's are left out.
const MAX_TRIANGLES: u64 = 200_000;

impl ModelFile {
    /// What `moonlet model` prints. With `has_geometry` each node has its triangles, in its own space.
    pub fn outline(&self, has_geometry: bool) -> Value {
        let shapes = self.nodes.iter().filter_map(|part| part.entity.shape.as_ref());
        let stride = shapes.map(|shape| shape.triangle_count()).sum::<u64>().div_ceil(MAX_TRIANGLES).max(1);
        let node = |Part { entity, is_joint, is_animated, .. }: &Part| {
            let Pose { position, rotation, scale } = entity.pose;
            let corners = entity.shape.iter().filter(|_| has_geometry).flat_map(|shape| {
                let identity = glam::DAffine3::IDENTITY;
                let places = Vec::from_iter(shape.placements(&identity).step_by(stride as usize));
                let stride = if shape.instances.is_some() { 1 } else { stride as usize };
                places.into_iter().flat_map(move |place| {
                    let triangles = shape.mesh.primitives.iter().flat_map(triangles).step_by(stride);
                    triangles
                        .flatten()
                        .flat_map(move |it| place.transform_point3(it.as_dvec3()).as_vec3().to_array())
                })
            });
            json!({
                "name": &*entity.name, "parent": entity.parent, "isJoint": is_joint, "isAnimated": is_animated,
                "position": position, "rotation": rotation, "scale": scale, "visible": entity.visible,
                "corners": Vec::from_iter(corners.take(9 * MAX_TRIANGLES as usize)),
            })
        };
        let mut seen = HashSet::new();
        let materials =
            self.nodes.iter().flat_map(|part| &part.entity.shape).flat_map(|it| &it.mesh.primitives);
        let materials = materials.map(|it| &it.material).filter(|it| seen.insert(&it.name)).map(|it| {
            let values = json!({
                "color": it.base_color.to_array()[..3], "alpha": it.base_color.a, "metallic": it.metallic,
                "roughness": it.roughness, "emission": it.emission.to_array()[..3], "transmission": it.transmission,
                "normalScale": it.normal_scale, "occlusionStrength": it.occlusion_strength,
            });
            (it.name.clone(), values)
        });
        let submesh = |[node, material]: [&str; 2]| json!({"node": node, "material": material});
        json!({
            "format": 1,
            "nodes": Vec::from_iter(self.nodes.iter().map(node)),
            "submeshes": Vec::from_iter(self.submeshes().into_iter().map(submesh)),
            "materials": serde_json::Map::from_iter(materials),
            "clips": Vec::from_iter(self.clips.iter().map(|clip| &*clip.name)),
            "mergeRefusal": merging::refusal(&self.nodes, None),
        })
    }
}

fn triangles(primitive: &Primitive) -> impl Iterator<Item = [glam::Vec3; 3]> {
    primitive.triangles.iter().map(|corners| corners.map(|corner| primitive.positions[corner as usize]))
}
