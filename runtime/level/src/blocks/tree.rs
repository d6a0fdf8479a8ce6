//! Finds the blocks and their proxies among the nodes of a palette file.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{BlockCollider, BlockKind, BlockName, BlockSolid};
use crate::problem::excerpt;
use crate::{Bounds, Mesh, Pose, Problem, Text};

const MAX_PROXY_MESHES: usize = 256;
const MAX_PROXY_TRIANGLES: usize = 4096;
/// How far a proxy can reach from the middle of its cell.
const MAX_REACH: f32 = 64.0;
/// Turned or scaled models are copied, and a small file can turn one mesh many ways.
const MAX_COPIED_VERTICES: usize = 4_000_000;

/// One node of a palette file.
pub(super) struct Part {
    pub(super) name: Text,
    pub(super) parent: Option<usize>,
    pub(super) pose: Pose,
    pub(super) mesh: Option<Arc<Mesh>>,
}

pub(super) struct Tree<'a> {
    parts: &'a [Part],
    children: Vec<Vec<usize>>,
    copied_vertices: usize,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(parts: &'a [Part], problems: &'a mut Vec<Problem>) -> Self {
        let mut children = vec![Vec::new(); parts.len()];
        for (index, part) in parts.iter().enumerate() {
            part.parent.into_iter().for_each(|parent| children[parent].push(index));
        }
        Self { parts, children, copied_vertices: 0, problems }
    }

    pub(super) fn kinds(&mut self) -> BTreeMap<Text, Arc<BlockKind>> {
        let (parts, mut kinds) = (self.parts, BTreeMap::new());
        let is_block = |part: &Part| part.name.split('.').count() >= 3;
        let tops = (0..parts.len()).filter(|&index| parts[index].parent.is_none());
        for (index, place) in self.below(tops, Affine3A::IDENTITY, |part| !is_block(part)) {
            let name = BlockName::new(parts[index].name.clone());
            if is_block(&parts[index]) {
                self.problems.extend(name.problem());
                // Blocks may stand side by side in their file.
                let kind = self.kind(name, index, Affine3A::from_mat3(place.matrix3.into()));
                if let Some(twin) = kind.and_then(|kind| kinds.insert(kind.name.text.clone(), Arc::new(kind)))
                {
                    let flaw = "is in this palette twice, and the later one is used";
                    self.problems.push(twin.name.warning(
                        "bad-block-name",
                        flaw,
                        "rename or delete one of them",
                    ));
                }
            } else if parts[index].mesh.is_some() {
                let problem = Problem::warning(
                    "bad-block-name",
                    format!("the mesh \"{}\" is no block, so it is left out", excerpt(&name.text)),
                );
                self.problems.push(
                    problem
                        .with_hint("name it theme.name.colliderType, or make it a block's child".to_owned()),
                );
            }
        }
        kinds
    }

    fn kind(&mut self, name: BlockName, index: usize, place: Affine3A) -> Option<BlockKind> {
        let mut children =
            self.children[index].iter().copied().filter(|&child| self.parts[child].mesh.is_some());
        let (first, second) = (children.next(), children.next());
        if let Some(second) = second {
            let flaw =
                format!("has a second child, \"{}\", which is ignored", excerpt(&self.parts[second].name));
            self.problems.push(name.warning(
                "bad-proxy",
                &flaw,
                "make it a child of the first, which is the proxy, or join it to the block",
            ));
        }
        let mesh = match self.parts[index].mesh.clone() {
            Some(mesh) if place == Affine3A::IDENTITY => mesh,
            Some(mesh) => Arc::new(self.placed(&name, &mesh, &place)?),
            None => Arc::new(Mesh::new(Vec::new())),
        };
        if let Some(solid) = BlockSolid::by_name(name.collider) {
            return Some(BlockKind::new(name, mesh, solid));
        }
        let proxy = self.below(first.into_iter(), place, |_| true).into_iter();
        let proxy =
            Vec::from_iter(proxy.filter_map(|(part, place)| Some((self.parts[part].mesh.as_ref()?, place))));
        let proxy = proxy
            .into_iter()
            .take(MAX_PROXY_MESHES + 1)
            .map(|(mesh, place)| self.placed(&name, mesh, &place));
        let solid =
            solid_of(&proxy.collect::<Option<Vec<_>>>()?, name.collider).unwrap_or_else(|(flaw, hint)| {
                self.problems.push(name.warning(
                    "bad-proxy",
                    &format!("{flaw}, so it collides as the box of its model"),
                    hint,
                ));
                mesh.bounds.map_or(BlockSolid::Cell, |bounds| BlockSolid::Boxes(vec![corners(bounds)]))
            });
        Some(BlockKind::new(name, mesh, solid))
    }

    fn placed(&mut self, name: &BlockName, mesh: &Mesh, place: &Affine3A) -> Option<Mesh> {
        self.copied_vertices += mesh.vertex_count();
        let placed = (self.copied_vertices <= MAX_COPIED_VERTICES).then(|| mesh.transformed(place));
        let placed = placed.filter(Mesh::is_finite);
        if placed.is_none() {
            self.problems.push(name.warning(
                "limit",
                "is left out, since it or its palette is too large",
                "apply its scale and rotation, and keep its proxy simple",
            ));
        }
        placed
    }

    /// These parts and all below those that it `enters`, parents first. A ring of parents is below nothing.
    fn below(
        &self,
        tops: impl DoubleEndedIterator<Item = usize>,
        place: Affine3A,
        enters: impl Fn(&Part) -> bool,
    ) -> Vec<(usize, Affine3A)> {
        let (mut pending, mut found) = (Vec::from_iter(tops.rev().map(|top| (top, place))), Vec::new());
        while let Some((index, above)) = pending.pop() {
            let place = above * self.parts[index].pose.to_transform().as_affine3a();
            pending.extend(
                self.children[index]
                    .iter()
                    .rev()
                    .filter(|_| enters(&self.parts[index]))
                    .map(|&child| (child, place)),
            );
            found.push((index, place));
        }
        found
    }
}

/// The error is a flaw and its cure.
fn solid_of(proxy: &[Mesh], collider: BlockCollider) -> Result<BlockSolid, (String, &'static str)> {
    let boxes = Vec::from_iter(proxy.iter().filter_map(|mesh| mesh.bounds).map(corners));
    let too_many =
        |most, what| Err((format!("has a proxy of more than {most} {what}"), "make the proxy simpler"));
    let no_proxy = || {
        Err((
            "has no child mesh to be its proxy".to_owned(),
            "give it a child with the shape that it should collide as",
        ))
    };
    if proxy.len() > MAX_PROXY_MESHES {
        return too_many(MAX_PROXY_MESHES, "meshes");
    }
    if collider != BlockCollider::Triangles {
        return if boxes.is_empty() { no_proxy() } else { Ok(BlockSolid::Boxes(boxes)) };
    }
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for primitive in proxy.iter().flat_map(|mesh| &mesh.primitives) {
        let first = vertices.len() as u32;
        vertices.extend(primitive.positions.iter().copied().map(within_reach));
        triangles.extend(primitive.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
    }
    triangles.retain(|corners| {
        let [a, b, c] = corners.map(|index| vertices[index as usize]);
        (b - a).cross(c - a).length_squared().is_normal()
    });
    match triangles.len() {
        0 => no_proxy(),
        1..=MAX_PROXY_TRIANGLES => Ok(BlockSolid::Triangles(vertices, triangles)),
        _ => too_many(MAX_PROXY_TRIANGLES, "triangles"),
    }
}

fn corners(bounds: Bounds) -> [Vec3; 2] {
    [bounds.min, bounds.max].map(|corner| within_reach(corner.as_vec3()))
}

fn within_reach(point: Vec3) -> Vec3 {
    point.clamp(Vec3::splat(-MAX_REACH), Vec3::splat(MAX_REACH))
}
