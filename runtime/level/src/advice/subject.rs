//! An entity as the rules see it.

use super::Place;
use crate::{Component, Level, LevelEntity};

const BODY_TYPES: [&str; 3] = ["CHARACTER", "COLLIDER", "RIGIDBODY"];

pub(super) struct Subject<'a> {
    pub(super) entity: &'a LevelEntity,
    pub(super) relatives: Relatives,
    pub(super) row: Place<'a>,
    /// Those that the manifest lists.
    pub(super) components: Vec<(&'a Component, Place<'a>)>,
}

/// What lies below an entity.
#[derive(Clone, Copy, Default)]
pub(super) struct Relatives {
    /// Whether it owns a descendant's mesh.
    pub(super) has_mesh: bool,
    /// Whether a child is a 3D control or panel.
    pub(super) has_control: bool,
    /// Whether there is a body with no nearer COLLISION_LAYER.
    pub(super) has_body: bool,
    /// Whether such a body comes from custom properties, and so may count as a part of the entity.
    pub(super) has_implied_body: bool,
}

impl<'a> Subject<'a> {
    pub(super) fn new(entity: &'a LevelEntity, relatives: Relatives, row: Place<'a>) -> Self {
        let placed = |component| Some((component, row.component(component)?));
        let components = entity.components.iter().filter_map(placed).collect();
        Self { entity, relatives, row, components }
    }

    pub(super) fn of_type(&self, type_name: &str) -> impl Iterator<Item = &Place<'a>> {
        let of_type = self.components.iter().filter(move |(component, _)| &*component.type_name == type_name);
        of_type.map(|(_, place)| place)
    }

    pub(super) fn has_body(&self) -> bool {
        self.entity.components.iter().any(makes_body)
    }

    pub(super) fn has_mesh(&self) -> bool {
        self.entity.shape.is_some()
            || self.relatives.has_mesh
            || self.entity.components.iter().any(|row| &*row.type_name == "MODEL")
    }
}

/// One for each of the level's entities.
pub(super) fn relatives(level: &Level) -> Vec<Relatives> {
    let mut all = vec![Relatives::default(); level.entities.len()];
    // Children come after their parents, so going backwards finishes each before it is passed up.
    for (index, entity) in level.entities.iter().enumerate().rev() {
        let below = all[index];
        let Some(parent) = entity.parent.and_then(|parent| all.get_mut(parent)) else { continue };
        let has = |test: fn(&Component) -> bool| entity.components.iter().any(test);
        let is_part = !entity.keeps_own_meshes && entity.components.is_empty();
        parent.has_mesh |= is_part && (entity.shape.is_some() || below.has_mesh);
        parent.has_control |= has(|it| it.type_name.starts_with("GUI3D_"));
        if !has(|it| &*it.type_name == "COLLISION_LAYER") {
            parent.has_body |= below.has_body || has(makes_body);
            parent.has_implied_body |= below.has_implied_body || has(|it| it.place.is_none());
        }
    }
    all
}

fn makes_body(component: &Component) -> bool {
    BODY_TYPES.contains(&&*component.type_name)
}
