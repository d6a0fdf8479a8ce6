//! The triangles of the shapes in a tile.

use glam::{DAffine3, DVec3, Vec3, Vec3A};
use rapier3d::parry::shape::{Triangle, TypedShape};
use rapier3d::prelude::{Aabb, SharedShape};

use super::agent::{Grid, HALF_HEIGHT, NOTCHES, TILE};
use crate::physics::Fixture;

/// The cells around a tile that are looked at too, so that neighbours agree on where they meet.
pub(super) const BORDER: u16 = 5;
/// Of a tile with its border.
pub(super) const MIDDLE: DVec3 = DVec3::new(TILE as f64 / 2.0, 0.0, TILE as f64 / 2.0);
pub(super) const HALF: DVec3 =
    DVec3::new(MIDDLE.x + BORDER as f64, HALF_HEIGHT / NOTCHES, MIDDLE.z + BORDER as f64);
/// Work is counted in cells that a triangle may cover. A tile that takes more is left empty.
pub(super) const MAX_WORK: u64 = 8_000_000;
const WORK_PER_TILE: u64 = 20_000;
const WORK_PER_TRIANGLE: u64 = 8;
const SEGMENTS: u32 = 16;
/// Round numbers would otherwise lie just between two cells, and rounding would pick one.
const NUDGE: DVec3 = DVec3::new(1.0 / 64.0, -1.0 / 64.0, 1.0 / 64.0);

/// In cells from the tile's corner.
#[derive(Default)]
pub(super) struct Soup {
    pub(super) triangles: Vec<[Vec3A; 3]>,
    /// The convex shapes with room to stand in. Their triangles alone would leave them hollow.
    pub(super) solids: Vec<Solid>,
    pub(super) work: u64,
}

pub(super) struct Solid {
    shape: SharedShape,
    into_shape: DAffine3,
    pub(super) bounds: [DVec3; 2],
}

impl Solid {
    pub(super) fn contains(&self, point: DVec3) -> bool {
        (self.bounds[0].y..self.bounds[1].y).contains(&point.y)
            && self.shape.contains_local_point(self.into_shape.transform_point3(point).as_vec3())
    }
}

impl Soup {
    pub(super) fn new(fixtures: &[Fixture], grid: Grid, corner: DVec3) -> Self {
        let into_tile = DAffine3::from_translation(NUDGE - corner)
            * DAffine3::from_scale(DVec3::splat(grid.cell().recip()));
        let mut soup = Self { work: WORK_PER_TILE, ..Self::default() };
        for fixture in fixtures {
            soup.add(&fixture.shape, into_tile * fixture.place, f64::from(grid.headroom) / NOTCHES);
        }
        soup
    }

    fn add(&mut self, shape: &SharedShape, place: DAffine3, headroom: f64) {
        if self.work > MAX_WORK {
            return;
        }
        let into_shape = place.inverse();
        let reach = (into_shape.matrix3.abs() * HALF).as_vec3();
        let wanted = Aabb::from_half_extents(into_shape.transform_point3(MIDDLE).as_vec3(), reach);
        let mut add = |it: &Triangle| self.add_triangle([it.a, it.b, it.c], &place);
        let (corners, triangles) = match shape.as_typed_shape() {
            TypedShape::Cuboid(it) => it.to_trimesh(),
            TypedShape::Ball(it) => it.to_trimesh(SEGMENTS, SEGMENTS),
            TypedShape::Capsule(it) => it.to_trimesh(SEGMENTS, SEGMENTS),
            TypedShape::Cylinder(it) => it.to_trimesh(2 * SEGMENTS),
            TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
            TypedShape::HeightField(field) => {
                return field.map_elements_in_local_aabb(&wanted, &mut |_, it| add(it));
            }
            TypedShape::TriMesh(mesh) => {
                return mesh.bvh().intersect_aabb(&wanted).for_each(|index| add(&mesh.triangle(index)));
            }
            TypedShape::Compound(whole) => {
                for (own, part) in whole.bvh().intersect_aabb(&wanted).map(|at| &whole.shapes()[at as usize])
                {
                    let own = DAffine3::from_rotation_translation(
                        own.rotation.as_dquat(),
                        own.translation.as_dvec3(),
                    );
                    self.add(part, place * own, headroom);
                }
                return;
            }
            _ => return,
        };
        for triangle in triangles {
            self.add_triangle(triangle.map(|at| corners[at as usize]), &place);
        }
        let own = shape.compute_local_aabb();
        let (middle, half) = (
            place.transform_point3(own.center().as_dvec3()),
            place.matrix3.abs() * own.half_extents().as_dvec3(),
        );
        if 2.0 * half.y >= headroom {
            self.solids.push(Solid {
                shape: shape.clone(),
                into_shape,
                bounds: [middle - half, middle + half],
            });
        }
    }

    fn add_triangle(&mut self, corners: [Vec3; 3], place: &DAffine3) {
        let [a, b, c] = corners.map(|corner| place.transform_point3(corner.as_dvec3()));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let size = high.min(MIDDLE + HALF) - low.max(MIDDLE - HALF);
        self.work += WORK_PER_TRIANGLE;
        if self.work > MAX_WORK || !size.cmpge(DVec3::ZERO).all() || !(a + b + c).is_finite() {
            return;
        }
        self.work += ((size.x + 1.0) * (size.z + 1.0)) as u64;
        if (high - low).max_element() < HALF.y {
            return self.triangles.push([a, b, c].map(|it| it.as_vec3a()));
        }
        // The corners of a vast floor are too far off for an `f32`.
        let sides = [(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)];
        let near = sides.into_iter().fold(vec![a, b, c], |outline, (axis, side)| {
            clipped(&outline, |point| HALF[axis] + 1.0 - (point[axis] - MIDDLE[axis]) * side)
        });
        let fan = (2..near.len()).map(|at| [near[0], near[at - 1], near[at]].map(|it| it.as_vec3a()));
        self.triangles.extend(fan);
    }
}

/// The part of a convex outline where `depth` is not negative.
fn clipped(outline: &[DVec3], depth: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(&depth);
        kept.extend((start >= 0.0).then_some(from));
        kept.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
