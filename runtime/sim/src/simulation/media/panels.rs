//! The five layouts of 3D buttons, which put them where Babylon's do.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use moonlet_level::{Component, Data};

use crate::random::Random;
use crate::{Entity, EntityInfo, Fields, Simulation, World};

pub(super) const TYPES: [&str; 5] =
    ["GUI3D_STACK", "GUI3D_PLANE", "GUI3D_SPHERE", "GUI3D_CYLINDER", "GUI3D_SCATTER"];
/// Scattering compares every pair in every round, and stops at this many comparisons.
const MAX_COMPARISONS: usize = 2_000_000;

/// Each with its row, and the buttons that it last laid out with their sizes.
pub(super) type Panels = BTreeMap<Entity, (Component, Vec<(Entity, Vec2)>)>;

impl Simulation {
    pub(super) fn follow_panel(&self, entity: Entity, rows: &[Component]) {
        let panels = &mut *self.media.panels.borrow_mut();
        panels.remove(&entity);
        panels.extend(
            rows.iter()
                .find(|row| TYPES.contains(&&*row.type_name))
                .map(|row| (entity, (row.clone(), Vec::new()))),
        );
    }

    /// Has every panel lay its buttons out again, since an edit may have put them back where Blender has them.
    pub(in crate::simulation) fn unsettle_panels(&self) {
        self.media.panels.borrow_mut().values_mut().for_each(|(_, buttons)| buttons.clear());
    }

    /// Lays out those whose buttons have changed.
    pub(in crate::simulation) fn arrange_panels(&self) {
        let mut moves = Vec::new();
        self.media.panels.borrow_mut().retain(|&panel, (row, known)| {
            let world = self.world();
            let buttons = Vec::from_iter(
                world.children(panel).filter_map(|child| Some((child, size_of_button(&world, child)?))),
            );
            if buttons != *known {
                let sizes = Vec::from_iter(buttons.iter().map(|(_, size)| *size));
                moves.extend(buttons.iter().map(|(button, _)| *button).zip(places(
                    &row.type_name,
                    &row.fields,
                    &sizes,
                )));
                *known = buttons;
            }
            world.contains(panel)
        });
        for (button, (position, rotation)) in
            moves.into_iter().filter(|(_, (position, _))| position.is_finite())
        {
            // It was there a moment ago.
            let _ = self.edit_pose(button, |pose| {
                (pose.position, pose.rotation) = (position.as_dvec3(), rotation.unwrap_or(pose.rotation))
            });
        }
    }
}

fn size_of_button(world: &World, entity: Entity) -> Option<Vec2> {
    let info: &EntityInfo = world.info(entity).ok().filter(|info| info.active && info.visible)?;
    let is_button =
        |row: &Component| row.type_name.starts_with("GUI3D_") && !TYPES.contains(&&*row.type_name);
    let mesh = info.face.as_ref()?.plate.as_ref().or(info.shape.as_ref().map(|shape| &shape.mesh))?;
    let bounds = mesh.bounds.filter(|_| info.components.iter().any(is_button))?;
    Some(((bounds.max - bounds.min).as_vec3() * world.pose(entity).ok()?.scale.abs()).xy())
}

/// For each button its position, and its rotation if the layout turns it.
fn places(type_name: &str, fields: &Data, sizes: &[Vec2]) -> Vec<(Vec3, Option<Quat>)> {
    let (margin, radius) = (fields.number("margin"), fields.number("radius").max(1e-3));
    let cell = sizes.iter().copied().fold(Vec2::ZERO, Vec2::max) + 2.0 * margin;
    let flat = match type_name {
        "GUI3D_STACK" => stack(sizes, if fields.flag("vertical") { Vec2::Y } else { Vec2::X }, margin),
        "GUI3D_SCATTER" => scatter(sizes.len(), cell, fields.number("iterations") as usize),
        _ => grid(
            sizes.len(),
            cell,
            [fields.number("columns"), fields.number("rows")].map(|count| count as usize),
        ),
    };
    let curve = |place: Vec2| match type_name {
        "GUI3D_SPHERE" => {
            let turn = Quat::from_euler(EulerRot::YXZ, -place.x / radius, place.y / radius, 0.0);
            (turn * Vec3::Z * radius, Some(turn))
        }
        "GUI3D_CYLINDER" => {
            let turn = Quat::from_rotation_y(place.x / radius);
            (turn * Vec3::new(0.0, place.y, radius), Some(turn))
        }
        _ => (place.extend(0.0), None),
    };
    flat.into_iter().map(curve).collect()
}

fn stack(sizes: &[Vec2], axis: Vec2, margin: f32) -> Vec<Vec2> {
    let mut edge = (margin - sizes.iter().map(|size| size.dot(axis) + margin).sum::<f32>()) / 2.0;
    let place = |size: &Vec2| {
        edge += size.dot(axis) + margin;
        axis * (edge - margin - size.dot(axis) / 2.0)
    };
    sizes.iter().map(place).collect()
}

/// From the bottom left: row by row, or column by column if the number of rows is given.
fn grid(count: usize, cell: Vec2, [columns, rows]: [usize; 2]) -> Vec<Vec2> {
    let along = if rows > 0 {
        rows
    } else if columns > 0 {
        columns
    } else {
        count.max(1)
    };
    let place = |index: usize| {
        let whole = Vec2::new(along as f32, count.div_ceil(along) as f32);
        let place = Vec2::new((index % along) as f32, (index / along) as f32) - (whole - 1.0) / 2.0;
        cell * if rows > 0 { Vec2::new(place.y, place.x) } else { place }
    };
    (0..count).map(place).collect()
}

fn scatter(count: usize, cell: Vec2, rounds: usize) -> Vec<Vec2> {
    let (mut random, room) = (Random::new(0, "scatter"), cell.max_element());
    let mut draw = || random.fraction() as f32 * 2.0 - 1.0;
    let mut places = Vec::from_iter((0..count).map(|_| Vec2::new(draw(), draw()) * cell));
    let pairs = || (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
    for (first, second) in (0..rounds.min(MAX_COMPARISONS)).flat_map(|_| pairs()).take(MAX_COMPARISONS) {
        let apart = places[second] - places[first];
        let push = apart.normalize_or(Vec2::X) * (room - apart.length()).max(0.0) / 2.0;
        (places[first], places[second]) = (places[first] - push, places[second] + push);
    }
    places
}
