//! The joints and morph weights of each mesh that bends, laid out as `bending.glsl` reads them.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use fyrox::fxhash::FxHashMap;
use glam::{Affine3A, DAffine3, Mat4, Vec4};
use moonlet_level::{Deformation, Mesh};
use moonlet_sim::{Entity, World};

use crate::device::Row;
use crate::pass::Extent;

/// A row's number must fit an `f32`.
const MAX_ROWS: usize = 1 << 22;

type Transform = Rc<Cell<DAffine3>>;
/// A mesh, and the box of each of its joints.
type Boxes = (Weak<Mesh>, Rc<[Option<Extent>]>);

struct Bent {
    deformation: Arc<Deformation>,
    transform: Transform,
    joints: Vec<Option<Transform>>,
    boxes: Rc<[Option<Extent>]>,
    /// Its first row, and the box around it in its own space.
    pose: Option<(usize, Extent)>,
}

#[derive(Default)]
pub(crate) struct Bending {
    /// For each mesh: the number of its joints, three rows for each, and one for each weight.
    pub(crate) rows: Vec<Row>,
    meshes: FxHashMap<Entity, Bent>,
    /// In the world, of those meshes and their joints.
    transforms: FxHashMap<Entity, Transform>,
    /// By the mesh's address, which the `Weak` keeps taken, and the number of joints that its skin has.
    boxes: FxHashMap<(*const Mesh, usize), Boxes>,
    has_leftovers: bool,
}

impl Bending {
    pub(crate) fn insert(&mut self, entity: Entity, deformation: &Arc<Deformation>, world: &World) {
        let mut follow = |entity| {
            let transform = self
                .transforms
                .entry(entity)
                .or_insert_with(|| Rc::new(world.drawn_transform(entity).unwrap_or_default().into()));
            transform.clone()
        };
        let (transform, joints) =
            (follow(entity), world.joints(entity).into_iter().map(|it| it.map(&mut follow)).collect());
        let measure = || {
            let bounds = deformation.mesh.bounds_by_joint(deformation.joints.len());
            (Arc::downgrade(&deformation.mesh), bounds.into_iter().map(|it| it.map(Extent::from)).collect())
        };
        let key = (Arc::as_ptr(&deformation.mesh), deformation.joints.len());
        let boxes = self.boxes.entry(key).or_insert_with(measure).1.clone();
        self.meshes
            .insert(entity, Bent { deformation: deformation.clone(), transform, joints, boxes, pose: None });
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.has_leftovers |= self.meshes.remove(&entity).is_some();
    }

    /// Keeps what it has measured, since the meshes may come again.
    pub(crate) fn clear(&mut self) {
        (self.meshes, self.transforms, self.has_leftovers) =
            (FxHashMap::default(), FxHashMap::default(), true);
    }

    pub(crate) fn set_transforms(&mut self, moved: &[(Entity, DAffine3)]) {
        for (entity, transform) in moved.iter().take_while(|_| !self.transforms.is_empty()) {
            self.transforms.get(entity).into_iter().for_each(|own| own.set(*transform));
        }
    }

    /// The entity's first row, and the box around it in its own space.
    pub(crate) fn pose_of(&self, entity: Entity) -> Option<(usize, Extent)> {
        self.meshes.get(&entity)?.pose
    }

    /// Joints are relative to their mesh's entity, so that they stay exact far from the origin.
    pub(crate) fn pose(&mut self, world: &World) {
        if std::mem::take(&mut self.has_leftovers) {
            self.transforms.retain(|_, transform| Rc::strong_count(transform) > 1);
            self.boxes.retain(|_, (mesh, _)| mesh.strong_count() > 0);
        }
        self.rows.clear();
        for (&entity, Bent { deformation, transform, joints, boxes, pose }) in &mut self.meshes {
            let (first, own) = (self.rows.len(), transform.get());
            if first > MAX_ROWS {
                *pose = None;
                continue;
            }
            let unturn = Affine3A::from_mat3(own.matrix3.inverse().as_mat3());
            let mut extent = boxes[0].filter(|_| joints.is_empty()).unwrap_or(Extent::EMPTY);
            self.rows.push([joints.len() as f32, 0.0, 0.0, 0.0]);
            for ((joint, placed), own_box) in deformation.joints.iter().zip(&*joints).zip(boxes.iter()) {
                let matrix = placed.as_ref().map_or(joint.at_rest, |placed| {
                    let mut placed = placed.get();
                    placed.translation -= own.translation;
                    unturn * placed.as_affine3a() * joint.inverse_bind
                });
                extent = own_box.map_or(extent, |it| extent.union(it.transformed(&matrix)));
                self.rows.extend_from_slice(&Mat4::from(matrix).transpose().to_cols_array_2d()[..3]);
            }
            if !deformation.morphs.is_empty() {
                let weights = world.info(entity).into_iter().flat_map(|info| info.morph_weights());
                self.rows.extend(weights.map(|&weight| Row::from(Vec4::splat(weight))));
            }
            *pose = Some((first, extent));
        }
    }
}
