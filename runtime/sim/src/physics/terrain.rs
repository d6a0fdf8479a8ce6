//! A terrain in the solver: one height field.

use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};
use moonlet_level::Problem;
use moonlet_level::terrain::Terrain;
use rapier3d::parry::shape::{FeatureId, HeightFieldFlags, Triangle};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{Collider, Ray, RayIntersection, SharedShape};

/// In metres. With narrower cells, a character would stand on many thousands of triangles.
const MIN_CELL: f32 = 0.05;
/// How far beside a triangle a ray may pass and still meet it, as a share of its sides.
const SLACK: f32 = 1e-3;
/// The columns that are copied together, to make use of the processor's cache.
const STRIP: i32 = 32;

pub(super) fn height_field(terrain: &Terrain, stretch: Mat3) -> Result<SharedShape, Box<Problem>> {
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    let (size, cells) = (terrain.size * scale, terrain.heights.cells());
    let refuse =
        |cause: String| Box::new(Problem::warning("bad-terrain", format!("{cause}, so it is not solid")));
    if scale.min_element() <= 0.0 || !size.is_finite() {
        return Err(refuse("this terrain is mirrored or scaled to nothing".to_owned()));
    }
    if (size.xz() / cells.as_vec2()).min_element() < MIN_CELL {
        return Err(refuse(format!("this terrain's samples are less than {MIN_CELL} m apart")));
    }
    let [columns, rows] = (cells + 1).to_array().map(|count| count as usize);
    let mut heights = vec![0.0; columns * rows];
    for strip in (0..=cells.x).step_by(STRIP as usize) {
        for z in 0..=cells.y {
            for x in strip..(strip + STRIP).min(cells.x + 1) {
                heights[x as usize * rows + z as usize] = terrain.heights.at(IVec2::new(x, z));
            }
        }
    }
    let (heights, size) = (Array2::new(rows, columns, heights), size.with_y(size.y.max(1e-6)));
    Ok(SharedShape::heightfield_with_flags(heights, size, HeightFieldFlags::FIX_INTERNAL_EDGES))
}

/// Nothing for any other shape. The solver's own rays slip between triangles, and get lost at the field's edge.
pub(super) fn cast_ray_on_field(collider: &Collider, ray: &Ray, reach: f32) -> Option<RayIntersection> {
    let (field, pose) = (collider.shape().as_heightfield()?, collider.position());
    let (ray, mut bounds) = (ray.inverse_transform_by(pose), field.local_aabb());
    (bounds.mins, bounds.maxs) = (bounds.mins - 0.01, bounds.maxs + 0.01);
    let (from, until) = bounds.clip_ray_parameters(&ray)?;
    let cells = IVec2::new(field.ncols() as i32, field.nrows() as i32);
    let side = field.scale().xz() / cells.as_vec2();
    let (start, way) = (ray.origin.xz() / side + cells.as_vec2() / 2.0, ray.dir.xz() / side);
    let mut cell = (start + way * from).as_ivec2().clamp(IVec2::ZERO, cells - 1);
    while cell.min_element() >= 0 && cell.cmplt(cells).all() {
        let (near, far) = field.triangles_at(cell.y as usize, cell.x as usize);
        let nearest = |slack| {
            let hits = near.iter().chain(&far).filter_map(|triangle| meet(triangle, &ray, slack));
            hits.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let Some((distance, normal)) = nearest(0.0).or_else(|| nearest(SLACK)) {
            let hit = RayIntersection::new(distance, pose.rotation * normal, FeatureId::Unknown);
            return (distance <= reach).then_some(hit);
        }
        let walls = cell.as_vec2() + way.signum().max(Vec2::ZERO);
        let distances = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, (walls - start) / way);
        if !(..=until.min(reach)).contains(&distances.min_element()) {
            break;
        }
        cell[distances.min_position()] += way[distances.min_position()].signum() as i32;
    }
    None
}

/// How far, and the normal of the side that is met.
fn meet(Triangle { a, b, c }: &Triangle, ray: &Ray, slack: f32) -> Option<(f32, Vec3)> {
    let (u, v) = (*b - *a, *c - *a);
    let normal = u.cross(v).try_normalize()?;
    let distance = (*a - ray.origin).dot(normal) / ray.dir.dot(normal);
    let point = (ray.origin - *a + ray.dir * distance).xz();
    let shares = Vec2::new(point.perp_dot(v.xz()), u.xz().perp_dot(point)) / u.xz().perp_dot(v.xz());
    let is_within = shares.min_element() >= -slack && shares.element_sum() <= 1.0 + slack;
    (distance >= 0.0 && distance.is_finite() && is_within)
        .then(|| (distance, normal * -ray.dir.dot(normal).signum()))
}
