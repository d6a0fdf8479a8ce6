//! A recipe, compiled.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::Look;
use crate::attribute::*;
use crate::formula::{Compiler, Program};
use crate::recipe::{Recipe, Schedule};

/// In seconds.
const MAX_LIFE: f32 = 3600.0;
/// The seconds that a particle may live, when its formulas do not show that it ever dies.
const MAX_UNKNOWN_LIFE: f32 = 60.0;
const MAX_COLUMNS: usize = 1024;

/// One kind of particle: how it is born, how it moves and how it looks.
pub struct System {
    look: Look,
    collides: bool,
    pub(crate) capacity: usize,
    pub(crate) schedule: Schedule,
    pub(crate) longest_life: f32,
    /// The part of its acceleration that is known ahead.
    pub(crate) gravity: Vec3,
    /// The columns that are stored, in order.
    pub(crate) columns: Vec<usize>,
    pub(crate) rate: Program,
    pub(crate) birth: Program,
    pub(crate) update: Program,
    pub(crate) drawing: Program,
}

impl System {
    /// The most particles alive at once.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How to draw them.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Whether a swarm has any use for obstacles.
    pub fn collides(&self) -> bool {
        self.collides
    }

    /// Gives nothing if the formulas are too large.
    pub(crate) fn compile(mut recipe: Recipe) -> Option<Self> {
        let picture = recipe.finish();
        let longest_life = limit_life(&mut recipe);
        if recipe.column_count() > MAX_COLUMNS {
            return None;
        }
        let mut births = birth_compiler(&recipe);
        let (mut updates, mut drawings) = (Compiler::default(), Compiler::default());
        let is_updated = |column| recipe.updates.iter().any(|(it, _)| it.columns().contains(&column));
        for column in (PLACE.first..recipe.column_count()).filter(|&column| !is_updated(column)) {
            let register = births.column(column);
            if let Some(number) = births.constant(register) {
                updates.fix(column, number);
                drawings.fix(column, number);
            }
        }
        recipe.updates.iter().for_each(|(attribute, value)| updates.assign(*attribute, value));
        let drawing = drawings.program(&picture);

        // A swarm reads the first few columns itself. The rest are stored only if they lead to the picture.
        let last = if recipe.collision.is_some() { SIGHT } else { LIFE };
        let mut needed = BTreeSet::from_iter((0..last.columns().end).chain(drawing.sources()));
        let (columns, update) = loop {
            let columns = Vec::from_iter(needed.iter().copied());
            let update = updates.store(&columns);
            needed.extend(update.sources());
            if needed.len() == columns.len() {
                break (columns, update);
            }
        };
        let (birth, rate) = (births.store(&columns), births.program(&recipe.rate));
        let is_overfull = births.is_overfull || updates.is_overfull || drawings.is_overfull;
        (!is_overfull).then_some(Self {
            look: recipe.look,
            collides: recipe.collision.is_some(),
            capacity: recipe.capacity,
            schedule: recipe.schedule,
            longest_life,
            gravity: recipe.gravity,
            columns,
            rate,
            birth,
            update,
            drawing,
        })
    }

    /// About how much time and memory one particle takes.
    pub(crate) fn weight(&self) -> usize {
        self.birth.cost() / 4 + self.update.cost() + self.drawing.cost() + 4 * self.columns.len()
    }
}

fn birth_compiler(recipe: &Recipe) -> Compiler {
    let mut compiler = Compiler::default();
    recipe.births.iter().for_each(|(attribute, value)| compiler.define(*attribute, value));
    compiler
}

/// Finds how long a particle can live, and makes sure that none lives longer.
fn limit_life(recipe: &mut Recipe) -> f32 {
    let pace = recipe.schedule.pace;
    let bound = birth_compiler(recipe).program(&LIFE.get()).upper_bound();
    let longest = match bound.is_finite() && !recipe.sets_age {
        true => bound.clamp(0.0, MAX_LIFE * pace),
        false => MAX_UNKNOWN_LIFE * pace,
    };
    if recipe.sets_age {
        let true_age = recipe.add_attribute(0.0.into());
        recipe.each_step(true_age, true_age.get() + time_step());
        recipe.each_step(AGE, true_age.get().less(longest).select(AGE.get(), LIFE.get()));
    }
    recipe.at_birth(LIFE, recipe.first_value(LIFE).min(longest));
    longest
}
