//! Colliders, joints and centres of mass, as lines to draw.

use glam::{DVec3, Vec3};
use moonlet_level::Color;
use rapier3d::parry::shape::TypedShape;
use rapier3d::prelude::SharedShape;

use super::{BodyMotion, Physics};
use crate::{Entity, Line};

const SEGMENTS: u32 = 24;
/// Half the span of a cross or an axis, in metres.
const MARK: f32 = 0.12;

/// A block map is outlined only this near the camera, in metres.
const MAP_RANGE: f32 = 32.0;

const STATIC: Color = Color::rgb(0.1, 0.9, 0.1);
const KINEMATIC: Color = Color::rgb(0.1, 0.6, 1.0);
const DYNAMIC: Color = Color::rgb(1.0, 0.35, 0.05);
const ASLEEP: Color = Color::rgb(0.45, 0.2, 0.1);
const TRIGGER: Color = Color::rgb(1.0, 0.9, 0.05);
const JOINT: Color = Color::rgb(1.0, 0.1, 1.0);

impl Physics<'_> {
    /// Adds the lines of each live body that `is_shown`, where its entity is drawn.
    pub(crate) fn outline(&self, is_shown: impl Fn(Entity) -> bool, lines: &mut Vec<Line>) {
        let camera = self.world.active_camera().and_then(|camera| self.world.world_pose(camera).ok());
        let eye = self.space.to_solver(camera.map_or(DVec3::ZERO, |pose| pose.position));
        for (&entity, body) in self.space.bodies.iter().filter(|(entity, _)| is_shown(**entity)) {
            let (Some(live), Ok(drawn)) = (self.space.live(entity), self.world.drawn_transform(entity))
            else {
                continue;
            };
            let rotation = match (&body.character, body.stretch) {
                (None, Some(stretch)) if live.is_dynamic() && stretch.determinant().abs() > 1e-9 => {
                    glam::Quat::from_mat3(&(drawn.matrix3.as_mat3() * stretch.inverse())).normalize()
                }
                _ => self.frame(entity, body).0.rotation,
            };
            let place = |point: Vec3| drawn.translation + (rotation * point).as_dvec3();
            for collider in body.colliders.iter().filter_map(|id| self.space.colliders.get(id.0)) {
                let Some((pose, shape)) = &collider.shape else { continue };
                let color = match body.settings.motion {
                    _ if collider.is_trigger => TRIGGER,
                    BodyMotion::Static => STATIC,
                    BodyMotion::Kinematic => KINEMATIC,
                    BodyMotion::Dynamic if live.is_sleeping() => ASLEEP,
                    BodyMotion::Dynamic => DYNAMIC,
                };
                let (points, edges) = edges(shape);
                let line =
                    |edge: [u32; 2]| Line { ends: edge.map(|at| place(*pose * points[at as usize])), color };
                lines.extend(edges.into_iter().map(line));
            }
            let pieces = live
                .colliders()
                .iter()
                .filter(|_| body.masonry.is_some())
                .map(|&it| &self.space.solver.colliders[it]);
            for piece in pieces.filter(|it| it.translation().distance(eye) < MAP_RANGE) {
                let (points, edges) = edges(piece.shared_shape());
                let end = |at: u32| self.space.to_world(piece.position() * points[at as usize]);
                lines.extend(edges.into_iter().map(|edge| Line { ends: edge.map(end), color: STATIC }));
            }
            if live.is_dynamic() {
                lines.extend(cross(place(live.local_center_of_mass()), Color::WHITE));
            }
            for &id in &body.joints {
                let Ok([(from, turn), (to, _)]) = self.joint_frames(id) else { continue };
                let axis = (turn * Vec3::X * 3.0 * MARK).as_dvec3();
                let has_axis = self.joint(id).is_ok_and(|joint| joint.kind.has_axis());
                let own_end = if self.joint(id).is_ok_and(|joint| joint.owner == entity) { to } else { from };
                let spans = [[from, to], [drawn.translation, own_end]]
                    .into_iter()
                    .chain(has_axis.then_some([from - axis, from + axis]));
                lines.extend(spans.map(|ends| Line { ends, color: JOINT }).chain(cross(own_end, JOINT)));
            }
        }
    }
}

fn cross(center: DVec3, color: Color) -> [Line; 3] {
    Vec3::AXES.map(|axis| Line { ends: [-MARK, MARK].map(|end| center + (axis * end).as_dvec3()), color })
}

fn edges(shape: &SharedShape) -> (Vec<Vec3>, Vec<[u32; 2]>) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(shape) => shape.to_outline(),
        TypedShape::Ball(shape) => shape.to_outline(SEGMENTS),
        TypedShape::Capsule(shape) => shape.to_outline(SEGMENTS),
        TypedShape::Cylinder(shape) => shape.to_outline(SEGMENTS),
        TypedShape::ConvexPolyhedron(hull) => {
            let edges = hull.edges_adj_to_face().iter().map(|&edge| hull.edges()[edge as usize].vertices);
            (hull.points().to_vec(), edges.collect())
        }
        TypedShape::TriMesh(mesh) => (
            mesh.vertices().to_vec(),
            mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect(),
        ),
        TypedShape::Compound(whole) => {
            let (mut points, mut all) = (Vec::new(), Vec::new());
            for (pose, (own, edges)) in whole.shapes().iter().map(|(pose, part)| (pose, edges(part))) {
                all.extend(edges.into_iter().map(|edge| edge.map(|at| at + points.len() as u32)));
                points.extend(own.into_iter().map(|point| pose * point));
            }
            (points, all)
        }
        _ => Default::default(),
    }
}
