//! Turns a COLLIDER row into a shape, with the entity's scale baked in.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};
use moonlet_level::{Data, Mesh, Problem};
use rapier3d::math::Pose;
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, TriMeshFlags};
use rapier3d::prelude::SharedShape;

use super::geometry::Geometry;
use crate::fields::{Fields, MAX_MAGNITUDE, bounded};

/// In metres: half the thickness of a shape that is flat, or scaled to nothing.
pub(super) const MIN_HALF: f32 = 0.001;
const MAX_VERTICES: usize = 10_000_000;
/// Scales that differ by less than this share are the same, and axes this near to square are square.
const TOLERANCE: f32 = 0.01;
const MAX_CACHED_SHAPES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Convex,
    Mesh,
}

/// A shape before it is scaled.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub(super) form: Form,
    /// The middle, the sides and the rotation. With none, it is fitted to the meshes.
    manual: Option<(Vec3, Vec3, Quat)>,
    pub(super) takes_own_scale: bool,
}

/// What a recipe gave. It may be second best, or nothing, and then there is a warning.
pub(super) struct Baked {
    pub(super) shape: Option<(Pose, SharedShape)>,
    pub(super) warning: Option<Problem>,
}

/// Hulls and triangle meshes, by the mesh's address, which the `Arc` keeps taken, and by their scale.
#[derive(Default)]
pub(super) struct Cache(HashMap<CacheKey, (Arc<Mesh>, Option<SharedShape>)>);
type CacheKey = (usize, Form, [u32; 9]);

impl Recipe {
    pub(super) const FITTED_BOX: Self = Self { form: Form::Box, manual: None, takes_own_scale: true };

    pub(super) fn from_row(row: &Data) -> Self {
        let (diameter, height) = (2.0 * row.number("radius"), row.number("height"));
        let (form, sides) = match row.text("shape") {
            "SPHERE" => (Form::Sphere, Some(Vec3::splat(diameter))),
            "CAPSULE" => (Form::Capsule, Some(Vec3::new(diameter, height, diameter))),
            "CYLINDER" => (Form::Cylinder, Some(Vec3::new(diameter, height, diameter))),
            "CONVEX" => (Form::Convex, None),
            "MESH" => (Form::Mesh, None),
            _ => (Form::Box, Some(row.vector("size").abs())),
        };
        let rotation =
            if let Some(Data::Quat(rotation)) = row.get("rotation") { *rotation } else { Quat::IDENTITY };
        let manual =
            sides.filter(|_| !row.flag("autoFit")).map(|sides| (row.vector("center"), sides, rotation));
        Self { form, manual, takes_own_scale: row.flag("applyObjectScale") }
    }

    /// `stretch` leads from the entity's space to its body's. A shape that `needs_inside` has a volume.
    pub(super) fn bake(
        &self,
        geometry: &Geometry,
        stretch: Mat3,
        needs_inside: bool,
        cache: &mut Cache,
    ) -> Baked {
        let fitted = || geometry.extent().map(|(middle, sides)| (middle, sides, Quat::IDENTITY));
        let Some(extent) = self.manual.or_else(fitted) else {
            let hint = "give it a mesh, or turn autoFit off and give a simple shape its size";
            return Baked::warned(None, "this collider has no mesh to fit, so it is skipped", hint);
        };
        let fitted_box = || solid(Form::Box, extent, stretch).shape;
        let form = match self.form {
            Form::Convex | Form::Mesh if geometry.vertex_count() > MAX_VERTICES => {
                let message = format!("this collider has over {MAX_VERTICES} vertices, so it is a box");
                return Baked::warned(fitted_box(), &message, "make a simpler mesh for collision");
            }
            Form::Mesh if needs_inside => Form::Convex,
            Form::Convex | Form::Mesh => self.form,
            simple => return solid(simple, extent, stretch),
        };
        let shape = cache.get(geometry, form, stretch).map(|shape| (Pose::IDENTITY, shape));
        match (self.form, shape) {
            (Form::Mesh, None) if geometry.triangles(stretch).1.is_empty() => {
                let hint = "give the mesh faces, or choose another shape";
                Baked::warned(None, "this MESH collider has no triangles, so it is skipped", hint)
            }
            (Form::Mesh, shape) if needs_inside => {
                let message = "a MESH collider has no inside, so on a dynamic body or a trigger it is a hull";
                Baked::warned(
                    shape.or_else(fitted_box),
                    message,
                    "choose CONVEX, or add several simple shapes",
                )
            }
            (_, shape) => Baked { shape: shape.or_else(fitted_box), warning: None },
        }
    }
}

impl Baked {
    fn warned(shape: Option<(Pose, SharedShape)>, message: &str, hint: &str) -> Self {
        Self { shape, warning: Some(Problem::warning("bad-collider", message).with_hint(hint.to_owned())) }
    }
}

fn solid(form: Form, (middle, sides, rotation): (Vec3, Vec3, Quat), stretch: Mat3) -> Baked {
    let axes = stretch * Mat3::from_quat(rotation);
    let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
    let [x, y, z] = [0, 1, 2].map(|axis| axes.col(axis).normalize_or_zero());
    let position = bounded(stretch * middle);
    let is_square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < TOLERANCE);
    let usable = |half: f32| half.clamp(MIN_HALF, MAX_MAGNITUDE);
    if !is_square && let Some(shape) = sheared(form, sides / 2.0, axes) {
        return Baked { shape: Some((Pose::from_translation(position), shape)), warning: None };
    }

    let differ = |a: f32, b: f32| (a - b).abs() > TOLERANCE * a.max(b);
    let radius = usable(sides.x.max(sides.z) / 2.0 * scale.x.max(scale.z));
    let half_height = usable(sides.y / 2.0 * scale.y);
    let (shape, is_distorted) = match form {
        Form::Sphere => (
            SharedShape::ball(usable(sides.max_element() / 2.0 * scale.max_element())),
            differ(scale.min_element(), scale.max_element()),
        ),
        Form::Capsule => {
            (SharedShape::capsule_y((half_height - radius).max(0.0), radius), differ(scale.x, scale.z))
        }
        Form::Cylinder => (SharedShape::cylinder(half_height, radius), differ(scale.x, scale.z)),
        _ => (SharedShape::new(Cuboid::new((sides / 2.0 * scale).map(usable))), false),
    };
    // Every one of these shapes is its own mirror image, so a mirrored Z is of no account.
    let y = y.try_normalize().unwrap_or(Vec3::Y);
    let x = x.reject_from_normalized(y).try_normalize().unwrap_or_else(|| y.any_orthonormal_vector());
    let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize();
    let shape = Some((Pose::from_parts(position, rotation), shape));
    if !is_distorted {
        return Baked { shape, warning: None };
    }
    let message = "this round collider cannot take an uneven scale, so its radius follows the largest axis";
    Baked::warned(shape, message, "apply the scale in Blender, or choose the shape CONVEX")
}

/// The hull of a simple shape whose axes are not square, as under a parent with an uneven scale.
fn sheared(form: Form, half: Vec3, axes: Mat3) -> Option<SharedShape> {
    let (half, radius) = (half.max(Vec3::splat(MIN_HALF)), half.x.max(half.z).max(MIN_HALF));
    let (points, _) = match form {
        Form::Sphere => Ball::new(half.max_element()).to_trimesh(16, 8),
        Form::Capsule => Capsule::new_y((half.y - radius).max(0.0), radius).to_trimesh(16, 8),
        Form::Cylinder => Cylinder::new(half.y, radius).to_trimesh(16),
        _ => Cuboid::new(half).to_trimesh(),
    };
    hull(&Vec::from_iter(points.into_iter().map(|point| bounded(axes * point))))
}

/// Points in a plane get a thickness.
fn hull(points: &[Vec3]) -> Option<SharedShape> {
    let solid = |points: &[Vec3]| {
        let hull = (points.len() >= 4).then(|| SharedShape::convex_hull(points)).flatten()?;
        let (volume, size) =
            (hull.mass_properties(1.0).mass(), hull.compute_local_aabb().extents().max_element());
        (volume.is_normal() && volume > size * size * MIN_HALF * 1e-2).then_some(hull)
    };
    solid(points).or_else(|| {
        let farthest = |distance: &dyn Fn(Vec3) -> f32| {
            points.iter().map(|&point| point - points[0]).max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        let along = farthest(&Vec3::length)?;
        let normal = along.cross(farthest(&|offset| along.cross(offset).length())?).try_normalize()?;
        solid(&Vec::from_iter(
            points.iter().flat_map(|&point| [point - normal * MIN_HALF, point + normal * MIN_HALF]),
        ))
    })
}

impl Cache {
    fn get(&mut self, geometry: &Geometry, form: Form, stretch: Mat3) -> Option<SharedShape> {
        let build = || {
            let (vertices, triangles) = geometry.triangles(stretch);
            match form {
                Form::Mesh => {
                    let flags =
                        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
                    SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
                }
                _ => hull(&vertices),
            }
        };
        let Some(mesh) = geometry.sole_mesh() else { return build() };
        if self.0.len() >= MAX_CACHED_SHAPES {
            self.0.clear();
        }
        let key = (Arc::as_ptr(mesh).addr(), form, stretch.to_cols_array().map(f32::to_bits));
        self.0.entry(key).or_insert_with(|| (mesh.clone(), build())).1.clone()
    }
}
