//! Rules that attach a behavior to every entity of some kind, now and later.

use std::rc::Rc;

use moonlet_level::{Data, Reader, Text};

use super::{BehaviorId, Simulation};
use crate::check::check_script_row;
use crate::fields::Fields;
use crate::timers::{Task, Topic};
use crate::{Entity, Fault, TimeBase, TimerId};

/// Which entities get a behavior. They must match all that is given.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Rule {
    /// The fields of the SCRIPT row to add, as a manifest writes them.
    pub row: Data,
    /// Their tag.
    pub tag: Option<Text>,
    /// Their name.
    pub name: Option<Text>,
    /// Their id.
    pub id: Option<Text>,
    /// A script that they already have.
    pub beside: Option<Text>,
    /// The name of the blocks that they stand for, in which `*` is any text.
    pub block: Option<Text>,
}

impl Simulation {
    /// Applies a rule to the entities that there are, and to new ones for as long as `owner` runs.
    pub fn add_rule(&self, owner: BehaviorId, mut rule: Rule) -> Result<TimerId, Fault> {
        let (package, row) = (self.sponsor_of(owner), self.registry.make("SCRIPT", &rule.row, &[])?);
        Reader::strictly(|reader| check_script_row(reader, &row, &|name| self.scripts.find(package, name)))?;
        self.allow_making(package, || super::allowances::Footprint::of_row(&row))?;
        rule.row = row.fields;
        let rule = Rc::new(rule);
        let timer = self.schedule(owner, TimeBase::Unscaled, 0.0, Task::Rule(rule.clone()))?;
        let entities = self.world().entities();
        self.apply_rule(owner, &rule, &entities)?;
        if rule.block.is_some() {
            self.bind_blocks_now();
        }
        Ok(timer)
    }

    /// Gives an entity another tag, and the behaviors that rules have for that.
    pub fn set_tag(&self, entity: Entity, tag: Text) -> Result<(), Fault> {
        self.world_mut().set_tag(entity, tag)?;
        self.apply_rules(&[entity]);
        Ok(())
    }

    /// The same for its name.
    pub fn set_name(&self, entity: Entity, name: Text) -> Result<(), Fault> {
        self.world_mut().set_name(entity, name)?;
        self.apply_rules(&[entity]);
        Ok(())
    }

    /// A rule that fails is its owner's fault, not that of whoever made the entities.
    pub(super) fn apply_rules(&self, entities: &[Entity]) {
        for id in self.listeners_of(&Topic::Entities) {
            let Some((owner, Task::Rule(rule))) = self.running_task(id) else { continue };
            let frame = self.next_frame(owner);
            if entities.iter().any(|&entity| self.matches(&rule, entity))
                && let Err(fault) =
                    self.run_nested(frame, "Attach", || self.apply_rule(owner, &rule, entities))
            {
                self.cancel(id);
                self.report(*self.blame(frame.culprit(), Some("Attach"), fault));
            }
        }
    }

    fn apply_rule(&self, owner: BehaviorId, rule: &Rule, entities: &[Entity]) -> Result<(), Fault> {
        let package = self.sponsor_of(owner);
        for &entity in entities.iter().filter(|&&entity| self.matches(rule, entity)) {
            // A copy has its template's rows already.
            let is_its = |row: &moonlet_level::Component| {
                row.maker == Some(package.0) && row.fields.text("script") == rule.row.text("script")
            };
            if self.world().info(entity).is_ok_and(|info| !info.rows("SCRIPT").any(is_its)) {
                self.add_component(package, entity, "SCRIPT", &rule.row)?;
            }
        }
        Ok(())
    }

    fn matches(&self, rule: &Rule, entity: Entity) -> bool {
        let world = self.world();
        let has = |name: &Text| {
            self.behaviors_of(entity)
                .into_iter()
                .any(|id| self.script_of(id).is_some_and(|it| it.answers_to(name)))
        };
        let block = || world.info(entity).ok()?.block.as_ref();
        world.contains(entity)
            && rule
                .block
                .as_ref()
                .is_none_or(|pattern| block().is_some_and(|it| it.kind.name.matches(pattern)))
            && rule.tag.as_ref().is_none_or(|tag| world.tag(entity) == *tag)
            && rule.name.as_ref().is_none_or(|name| world.name(entity) == *name)
            && rule.id.as_ref().is_none_or(|id| world.by_id(id) == Some(entity))
            && rule.beside.as_ref().is_none_or(has)
    }
}
