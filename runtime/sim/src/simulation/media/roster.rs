//! The sounds, screens, emitters or labels that there are, whether rows or scripts made them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use moonlet_level::{Component, Data};

use super::Origin;
use crate::value::fault;
use crate::{BehaviorId, Entity, Fault, PackageId, Simulation};

/// A sound, a screen, an emitter or a label. It never comes to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MediumId(pub u64);

/// What a medium is made from, and what it ends with.
#[derive(Clone)]
pub(in crate::simulation) struct Recipe {
    pub(super) entity: Option<Entity>,
    pub(super) row: Component,
    /// Whether the row is one of the entity's.
    pub(super) is_attached: bool,
    pub(super) origin: Origin,
    pub(super) maker: PackageId,
    pub(super) owner: Option<BehaviorId>,
}

impl Recipe {
    pub(super) fn fields(&self) -> &Data {
        &self.row.fields
    }
}

/// One kind of medium.
pub(in crate::simulation) trait Medium: Sized {
    /// The components that make one.
    const TYPES: &[&str];
    /// The most that one package's scripts can have besides, and what a message calls them.
    const LIMIT: (usize, &str);

    fn new(simulation: &Simulation, recipe: &Recipe) -> Self;

    /// Takes in files that were saved again.
    fn reload(&mut self, simulation: &Simulation, recipe: &Recipe);
}

pub(in crate::simulation) struct Roster<T> {
    pub(super) items: RefCell<BTreeMap<MediumId, (Recipe, T)>>,
    /// By the entity, and the index of the row.
    attached: RefCell<BTreeMap<(Entity, usize), MediumId>>,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self { items: RefCell::default(), attached: RefCell::default() }
    }
}

impl<T: Medium> Roster<T> {
    /// Runs `work` on one that is still there.
    pub(super) fn with<R>(&self, id: MediumId, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.items.borrow_mut().get_mut(&id).map(|(_, item)| work(item))
    }

    /// Adds one that belongs to no row.
    pub(super) fn add(&self, simulation: &Simulation, recipe: Recipe, item: T) -> Result<MediumId, Fault> {
        let ((most, noun), mut items) = (T::LIMIT, self.items.borrow_mut());
        if items.len() >= most
            && items.values().filter(|(it, _)| !it.is_attached && it.maker == recipe.maker).count() >= most
        {
            return Err(fault(
                "limit",
                format!("the scripts of the game or of a mod can have at most {most} {noun} at once"),
            ));
        }
        let id = MediumId(simulation.next_id());
        items.insert(id, (recipe, item));
        Ok(id)
    }

    pub(super) fn of_row(&self, entity: Entity, index: usize) -> Option<MediumId> {
        self.attached.borrow().get(&(entity, index)).copied()
    }

    /// The other way round.
    pub(super) fn row_of(&self, id: MediumId) -> Option<(Entity, usize)> {
        let items = self.items.borrow();
        let (recipe, _) = items.get(&id).filter(|(recipe, _)| recipe.is_attached)?;
        Some((recipe.entity?, recipe.row.index))
    }

    /// The entity's, or those of them whose row has this label or whose file has this stem.
    pub(super) fn named(&self, entity: Entity, name: Option<&str>) -> Vec<MediumId> {
        let items = self.items.borrow();
        let answers = |Recipe { row, .. }: &Recipe, name: &str| {
            let file = crate::Fields::text(&row.fields, "file").rsplit('/').next().unwrap_or_default();
            row.label.as_deref() == Some(name)
                || file == name
                || file.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
        };
        let mut own = Vec::from_iter(
            self.attached.borrow().range((entity, 0)..=(entity, usize::MAX)).map(|(_, id)| *id),
        );
        own.retain(|id| {
            items.get(id).is_some_and(|(recipe, _)| name.is_none_or(|name| answers(recipe, name)))
        });
        own
    }

    /// Makes one for each of the entity's rows that has none. Gives those whose rows are gone.
    pub(super) fn follow_rows(
        &self,
        simulation: &Simulation,
        entity: Entity,
        rows: &[Component],
    ) -> Vec<(MediumId, T)> {
        let had = self.attached.borrow().range((entity, 0)..=(entity, usize::MAX)).next().is_some();
        let is_gone = |recipe: &Recipe| {
            recipe.is_attached
                && recipe.entity == Some(entity)
                && !rows.iter().any(|row| is_same(row, &recipe.row))
        };
        let gone = if had { self.remove(|_, recipe, _| is_gone(recipe)) } else { Vec::new() };
        for row in rows
            .iter()
            .filter(|row| T::TYPES.contains(&&*row.type_name) && self.of_row(entity, row.index).is_none())
        {
            let (origin, maker) =
                (simulation.origin_of(entity, row), PackageId(row.maker.unwrap_or_default()));
            let recipe = Recipe {
                entity: Some(entity),
                row: row.clone(),
                is_attached: true,
                origin,
                maker,
                owner: None,
            };
            let (id, item) = (MediumId(simulation.next_id()), T::new(simulation, &recipe));
            self.attached.borrow_mut().insert((entity, row.index), id);
            self.items.borrow_mut().insert(id, (recipe, item));
        }
        gone
    }

    pub(super) fn remove(
        &self,
        mut is_over: impl FnMut(MediumId, &Recipe, &T) -> bool,
    ) -> Vec<(MediumId, T)> {
        let mut items = self.items.borrow_mut();
        let take = |(id, (recipe, item)): (MediumId, (Recipe, T))| {
            if let Some(entity) = recipe.entity.filter(|_| recipe.is_attached) {
                self.attached.borrow_mut().remove(&(entity, recipe.row.index));
            }
            (id, item)
        };
        items.extract_if(.., |id, (recipe, item)| is_over(*id, recipe, item)).map(take).collect()
    }

    pub(super) fn reload(&self, simulation: &Simulation) {
        let mut items = self.items.borrow_mut();
        let living = items.values_mut().filter(|(recipe, _)| !simulation.is_orphan(recipe));
        living.for_each(|(recipe, item)| item.reload(simulation, recipe));
    }
}

/// A row's place in its file changes nothing of what it makes.
fn is_same(a: &Component, b: &Component) -> bool {
    (a.index, &a.type_name, &a.fields) == (b.index, &b.type_name, &b.fields)
}
