//! Gives submeshes other materials.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use super::merging::MAX_VERTICES;
use super::{ModelFile, Part, Pins, Renames};
use crate::model::tangents;
use crate::problem::excerpt;
use crate::{Material, Mesh, Primitive, Problem, Shape, Text};

/// What is pinned of one submesh, with its files read.
#[derive(Clone)]
pub struct Override {
    /// The names of its node and of its material.
    pub submesh: [Text; 2],
    /// A `.material` file. `Some(None)` undoes the link of an earlier override.
    pub link: Option<Option<Rc<Pins>>>,
    /// What is laid over that, or over the model's own material.
    pub pins: Rc<Pins>,
}

/// Each primitive of each name, as the indices of its node and of itself.
type Submeshes<'a> = BTreeMap<[&'a str; 2], Vec<[usize; 2]>>;

impl ModelFile {
    /// The names of the node and the material of each submesh that an override can find.
    pub fn submeshes(&self) -> Vec<[&str; 2]> {
        let all = self.primitives();
        all.keys().copied().filter(|&names| self.matches(&all, names).is_ok()).collect()
    }

    /// The names by which an override of this submesh is known, or why there can be none.
    pub fn submesh<'a>(&self, names: [&'a str; 2]) -> Result<[&'a str; 2], String> {
        self.matches(&self.primitives(), names).map(|_| self.key(names))
    }

    /// An OBJ's groups come and go between exports, so there a material is one submesh wherever it is used.
    fn key<'a>(&self, [node, material]: [&'a str; 2]) -> [&'a str; 2] {
        [if self.path.ends_with(".obj") { "" } else { node }, material]
    }

    fn primitives(&self) -> Submeshes<'_> {
        let mut all = Submeshes::new();
        for (node, Part { entity, .. }) in self.nodes.iter().enumerate() {
            for (index, primitive) in entity.shape.iter().flat_map(|it| &it.mesh.primitives).enumerate() {
                all.entry(self.key([&entity.name, &primitive.material.name]))
                    .or_default()
                    .push([node, index]);
            }
        }
        all
    }

    fn matches<'a>(&self, all: &Submeshes<'a>, names: [&'a str; 2]) -> Result<Vec<[usize; 2]>, String> {
        let found = all.get(&self.key(names)).map_or(&[][..], Vec::as_slice);
        if found.len() == 1 || (!found.is_empty() && self.path.ends_with(".obj")) {
            return Ok(found.to_vec());
        }
        let [node, material] = self.key(names).map(excerpt);
        let place = if node.is_empty() { node } else { format!(" on \"{node}\"") };
        Err(format!("the material \"{material}\"{place} matches {} primitives of {}", found.len(), self.path))
    }
}

/// Gives how many vertices had to be copied.
pub(super) fn apply(
    file: &ModelFile,
    parts: &mut [Part],
    (overrides, renames): (&[Override], &Renames),
    warnings: &mut Vec<Problem>,
) -> usize {
    let all = if overrides.is_empty() { Submeshes::new() } else { file.primitives() };
    let mut layers: BTreeMap<usize, BTreeMap<usize, Vec<&Override>>> = BTreeMap::new();
    for layer in overrides {
        match file.matches(&all, [renames.name_of(&layer.submesh[0]), &layer.submesh[1]]) {
            Ok(found) => found.into_iter().for_each(|[node, index]| {
                layers.entry(node).or_default().entry(index).or_default().push(layer);
            }),
            Err(cause) => {
                warnings.push(Problem::warning("lost-override", format!("an override is dropped: {cause}")))
            }
        }
    }
    // Submeshes that come to look the same share a material, and so merge into one mesh.
    let (mut made, mut copied) = (HashMap::new(), 0);
    for (node, layers) in layers {
        let Some(shape) = &mut parts[node].entity.shape else { continue };
        if copied + shape.mesh.vertex_count() > MAX_VERTICES {
            let message = format!("some overrides are dropped: they would copy over {MAX_VERTICES} vertices");
            warnings.push(Problem::warning("limit", message));
            break;
        }
        redress(shape, |index, own| {
            let Some(layers) = layers.get(&index) else { return own.clone() };
            let link = layers.iter().rev().find_map(|layer| layer.link.as_ref()).and_then(Option::as_ref);
            let base = link.map_or(Arc::as_ptr(own).addr(), |link| Rc::as_ptr(link).addr());
            let key = (base, Vec::from_iter(layers.iter().map(|layer| Rc::as_ptr(&layer.pins))));
            let make = || {
                let mut material = link.map_or_else(|| (**own).clone(), |link| link.material(&own.name));
                layers.iter().for_each(|layer| layer.pins.apply(&mut material));
                Arc::new(material)
            };
            made.entry(key).or_insert_with(make).clone()
        });
        copied += shape.mesh.vertex_count();
    }
    copied
}

/// Gives a shape meshes of its own, with the materials that `choose` gives for each primitive's index and own.
pub(super) fn redress(shape: &mut Shape, mut choose: impl FnMut(usize, &Arc<Material>) -> Arc<Material>) {
    let bent = shape.deformation.as_mut().map(|deformation| &mut Arc::make_mut(deformation).mesh);
    for mesh in [&mut shape.mesh].into_iter().chain(bent) {
        let redressed = |(index, own): (usize, &Primitive)| {
            let mut primitive = Primitive { material: choose(index, &own.material), ..own.clone() };
            if own.tangents.is_empty() && primitive.material.normal_texture.is_some() {
                tangents::generate(&mut primitive);
            }
            primitive
        };
        *mesh = Arc::new(Mesh::new(mesh.primitives.iter().enumerate().map(redressed).collect()));
    }
}
