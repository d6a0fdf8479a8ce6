//! From triangles to a tile, through `rerecast`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{DVec2, DVec3, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, HeightfieldBuilder, PolygonNavmesh,
    RegionVertexId,
};

use super::agent::{EROSION, Grid, HALF_HEIGHT, NOTCHES, TILE};
use super::soup::{BORDER, HALF, MAX_WORK, MIDDLE, Soup};
use super::tile::{Beyond, Edge, Floor, Polygon, SIDES, Tile};

/// How far an outline may stray from its cells. A whole cell could close the narrowest gaps.
const MAX_ERROR: f32 = 0.9;
/// Smaller regions join their neighbours. In cells.
const MERGED_AREA: u16 = 400;
const MAX_CORNERS: u16 = 6;
/// The steps that follow take more than linear time in these.
const MAX_FLOORS: usize = 200_000;
const MAX_OUTLINE: usize = 1000;

/// Gives nothing where the shapes are too many or too tangled.
pub(super) fn bake(soup: &Soup, grid: Grid, corner: DVec3) -> Option<Tile> {
    if soup.work > MAX_WORK {
        return None;
    }
    let steps = || {
        let mut field = voxels(soup, grid).filter(|it| it.spans.len() <= MAX_FLOORS)?;
        fill_solids(&mut field, soup);
        field.erode_walkable_area(EROSION);
        field.build_distance_field();
        field.build_regions(BORDER, 0, MERGED_AREA).ok()?;
        let mut outlines = field.build_contours(MAX_ERROR, 0, BuildContoursFlags::empty());
        for outline in &mut outlines.contours {
            // Tiles are joined where their edges overlap, so corners on the border can stay.
            outline
                .vertices
                .iter_mut()
                .for_each(|(_, flags)| *flags &= !RegionVertexId::BORDER_VERTEX.bits());
        }
        outlines.contours.iter().all(|it| it.vertices.len() <= MAX_OUTLINE).then_some(())?;
        let mesh = outlines.into_polygon_mesh(MAX_CORNERS).ok()?;
        Some(Tile::new(corner, polygons(&mesh, corner), floors(&field)))
    };
    // It indexes freely, and all that it touches is dropped here.
    catch_unwind(AssertUnwindSafe(steps)).ok()?
}

fn voxels(soup: &Soup, grid: Grid) -> Option<CompactHeightfield> {
    let aabb = Aabb3d { min: (MIDDLE - HALF).as_vec3(), max: (MIDDLE + HALF).as_vec3() };
    let mut field =
        HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 / NOTCHES as f32 }.build().ok()?;
    let flattest = f32::from(grid.slope_in_degrees).to_radians().cos() - 1e-4;
    for &[a, b, c] in &soup.triangles {
        // Either face of a mesh bears a character.
        let is_ground = (b - a).cross(c - a).normalize_or_zero().y.abs() >= flattest;
        let area = if is_ground { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle([a, b, c], area, 1).ok()?;
    }
    // The filter for ledges is left out: it takes steep slopes for them, and erosion does its job.
    field.filter_low_hanging_walkable_obstacles(grid.climb);
    field.filter_walkable_low_height_spans(grid.headroom);
    field.into_compact(grid.headroom, grid.climb).ok()
}

fn fill_solids(field: &mut CompactHeightfield, soup: &Soup) {
    let (first, waist) = ((MIDDLE - HALF).xz(), f64::from(field.walkable_height) / NOTCHES / 2.0);
    for solid in &soup.solids {
        let [low, high] =
            solid.bounds.map(|it| (it.xz() - first).as_u16vec2().min([field.width - 1; 2].into()));
        for (x, z) in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| (x, z))) {
            let place = first + DVec2::new(x.into(), z.into()) + 0.5;
            for index in field.cell_at(x, z).index_range() {
                if solid.contains(DVec3::new(place.x, height(field.spans[index].y) + waist, place.y)) {
                    field.areas[index] = AreaType::NOT_WALKABLE;
                }
            }
        }
    }
}

fn polygons(mesh: &PolygonNavmesh, corner: DVec3) -> Vec<Polygon> {
    let point = |index: u16| {
        let it = mesh.vertices[usize::from(index)];
        DVec3::new(it.x.into(), height(it.y), it.z.into())
    };
    let polygon = |(index, corners): (usize, Vec<u16>)| {
        let edge = |at: usize| {
            // Recast goes round the other way.
            let ends = [corners[(at + 1) % corners.len()], corners[at]].map(|it| point(it).xz());
            let neighbor = usize::from(mesh.polygon_neighbors[index * usize::from(MAX_CORNERS) + at]);
            let is_along = |side: &usize| {
                let outwards = SIDES[*side].as_dvec2();
                ends.iter().all(|end| (end - MIDDLE.xz()).dot(outwards) == MIDDLE.x)
            };
            let beyond = match (0..SIDES.len()).find(is_along) {
                Some(side) => Beyond::Tile(side),
                None if neighbor < mesh.polygon_count() => Beyond::Polygon(neighbor),
                None => Beyond::Nothing,
            };
            Edge { ends: ends.map(|end| end + corner.xz()), beyond }
        };
        let heights = corners.iter().map(|&it| point(it).y);
        Polygon {
            edges: (0..corners.len()).map(edge).collect(),
            region: mesh.regions[index].bits(),
            height: corner.y + heights.sum::<f64>() / corners.len() as f64,
        }
    };
    mesh.polygons().map(Vec::from_iter).enumerate().map(polygon).collect()
}

/// Those of each cell, row by row.
fn floors(field: &CompactHeightfield) -> impl Iterator<Item = impl Iterator<Item = Floor>> {
    let cells = (0..TILE as u16).flat_map(|z| (0..TILE as u16).map(move |x| (x + BORDER, z + BORDER)));
    cells.map(|(x, z)| {
        let spans = field.spans[field.cell_at(x, z).index_range()].iter();
        spans.map(|it| Floor { region: it.region.bits(), notches: (f64::from(it.y) - HALF_HEIGHT) as i16 })
    })
}

fn height(notches: u16) -> f64 {
    (f64::from(notches) - HALF_HEIGHT) / NOTCHES
}
