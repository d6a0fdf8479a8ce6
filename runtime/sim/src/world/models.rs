//! Brings the parts of a placed model into line with a new assembly, and keeps their handles.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use moonlet_level::{Assembly, AssetPath, Data, Level, Pose, Problem, Text, follow_nodes};

use super::{Entity, World};
use crate::{Fault, PackageId};

/// The entities that a MODEL row has made.
#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) assembly: Rc<Assembly>,
    /// The names of the file's nodes, by index.
    pub(crate) names: Rc<[Text]>,
    /// One for each part of the assembly. Any may have been destroyed.
    pub(crate) entities: Vec<Option<Entity>>,
    /// Those whose nodes are gone, with the names that would bring them back.
    pub(crate) leftovers: Vec<(Text, Entity)>,
    /// Each attached entity, with the parent and the pose that it was given.
    pub(crate) seated: Vec<(Entity, Entity, Option<Pose>)>,
    /// While it is merged, what scripts had put on parts, with the index of each one's node.
    pub(crate) riders: Vec<(Entity, usize)>,
}

/// What is left to do once the parts are in their places.
#[derive(Default)]
pub(crate) struct Refitting {
    /// Whether it is the file that has changed.
    pub(crate) is_new_export: bool,
    pub(crate) moved: Vec<Entity>,
    pub(crate) doomed: Vec<Entity>,
    pub(crate) warnings: Vec<Problem>,
}

impl Parts {
    pub(crate) fn all(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().flatten().copied().chain(self.leftovers.iter().map(|(_, entity)| *entity))
    }

    /// The same for a spawned copy.
    pub(super) fn follow_copy(&mut self, copies: &HashMap<Entity, Entity>) {
        let copy = |entity: &Entity| copies.get(entity).copied();
        self.entities.iter_mut().for_each(|entity| *entity = entity.as_ref().and_then(copy));
        self.leftovers.retain_mut(|(_, entity)| copy(entity).map(|copy| *entity = copy).is_some());
        self.riders.retain_mut(|(entity, _)| copy(entity).map(|copy| *entity = copy).is_some());
        // What was not copied counts as seated, so that the copy does not take it from the original.
        self.seated.iter_mut().for_each(|(entity, parent, _)| {
            (*entity, *parent) = (copy(entity).unwrap_or(*entity), copy(parent).unwrap_or(*parent));
        });
    }

    /// The first part that is not where the assembly has it, since a script has moved it.
    pub(crate) fn first_moved(&self, world: &World, holder: Entity) -> Option<Entity> {
        let is_moved = |&(index, entity): &(usize, Entity)| {
            self.is_reparented(world, holder, index)
                || world.pose(entity).is_ok_and(|pose| pose != self.assembly.parts[index].entity.pose)
        };
        let parts = self.entities.iter().enumerate().filter_map(|(index, entity)| Some((index, (*entity)?)));
        parts.into_iter().find(is_moved).map(|(_, entity)| entity)
    }

    /// Tells of the first part that a script has destroyed, hidden or shown, which merging would undo.
    pub(crate) fn first_altered(&self, world: &World) -> Option<String> {
        self.assembly.parts.iter().zip(&self.entities).find_map(|(part, entity)| {
            let change = match entity.and_then(|entity| world.info(entity).ok()).map(|info| info.visible) {
                None => "destroyed",
                Some(visible) if visible == part.entity.visible => return None,
                Some(false) => "hidden",
                Some(true) => "shown",
            };
            Some(format!("\"{}\" was {change} by a script", part.entity.name))
        })
    }

    pub(crate) fn by_node(&self) -> HashMap<usize, Entity> {
        self.assembly.parts.iter().zip(&self.entities).filter_map(|(part, it)| part.node.zip(*it)).collect()
    }

    pub(crate) fn reparented(&self, world: &World, holder: Entity) -> Vec<Entity> {
        let places = (0..self.entities.len()).filter(|&index| self.is_reparented(world, holder, index));
        places.filter_map(|index| self.entities[index]).collect()
    }

    fn parent_of(&self, holder: Entity, index: usize) -> Option<Entity> {
        self.assembly.parts[index].entity.parent.map_or(Some(holder), |parent| self.entities[parent])
    }

    fn is_reparented(&self, world: &World, holder: Entity, index: usize) -> bool {
        let info = self.entities[index].and_then(|entity| world.info(entity).ok());
        info.is_some_and(|info| info.parent != self.parent_of(holder, index))
    }

    /// The index that each of the file's nodes has in a version with these names.
    pub(crate) fn follow_nodes(&self, now: &[Text]) -> Vec<Option<usize>> {
        // A node that comes back under its name is no other node renamed.
        let nodeless = self.assembly.parts.iter().filter(|it| it.node.is_none()).map(|it| &it.entity.name);
        let names = self.names.iter().chain(nodeless).chain(self.leftovers.iter().map(|(name, _)| name));
        follow_nodes(&Vec::from_iter(names.cloned()), now)
    }

    /// For each part of another assembly, the index of the one here that it is.
    fn counterparts(&self, now: &Self) -> Vec<Option<usize>> {
        let followed = self.follow_nodes(&now.names);
        let (mut by_node, mut by_name) = (HashMap::new(), HashMap::<&Text, Vec<usize>>::new());
        for (index, part) in self.assembly.parts.iter().enumerate().rev() {
            match part.node.and_then(|node| followed[node]) {
                Some(node) => drop(by_node.insert(node, index)),
                None => by_name.entry(&part.entity.name).or_default().push(index),
            }
        }
        let parts = now.assembly.parts.iter();
        parts
            .map(|it| {
                it.node
                    .and_then(|node| by_node.remove(&node))
                    .or_else(|| by_name.get_mut(&it.entity.name)?.pop())
            })
            .collect()
    }
}

impl World {
    /// Gives `now` its entities: those of `former` where they are the same, and else new ones of `package`.
    pub(crate) fn fit_parts(
        &mut self,
        (holder, package, path): (Entity, PackageId, &AssetPath),
        former: Option<&Parts>,
        now: &mut Parts,
        refitting: &mut Refitting,
    ) -> Result<(), Fault> {
        let assembly = now.assembly.clone();
        let counterparts = former.map_or_else(|| vec![None; assembly.parts.len()], |it| it.counterparts(now));
        self.check_room(package, counterparts.iter().filter(|it| it.is_none()).count())?;
        let level = Rc::new(assembly.level(&self.id(holder), path));
        let reparented = Vec::from_iter(
            former.iter().flat_map(|it| (0..it.entities.len()).map(|at| it.is_reparented(self, holder, at))),
        );
        now.leftovers = former.map(|former| former.leftovers.clone()).unwrap_or_default();
        now.leftovers.retain(|(_, entity)| self.contains(*entity));
        for (index, (part, counterpart)) in assembly.parts.iter().zip(&counterparts).enumerate() {
            let (parent, own) = (now.parent_of(holder, index), &part.entity);
            let parent = parent.filter(|&parent| self.contains(parent));
            let revived =
                now.leftovers.iter().position(|(name, _)| counterpart.is_none() && *name == own.name);
            let entity = match (former.zip(*counterpart), revived) {
                (Some((former, at)), _) => former.entities[at],
                (None, Some(at)) => Some(now.leftovers.remove(at).1),
                (None, None) => {
                    parent.and_then(|it| self.add_part((&level, index), it, (holder, package)).ok())
                }
            };
            now.entities.push(entity);
            let Some(entity) = entity.filter(|&entity| self.contains(entity)) else { continue };
            self.info_mut(entity)?.fixture = part.fixture();
            let source = self.info(entity)?.source.clone().filter(|it| !Rc::ptr_eq(&it.level, &level));
            let Some(source) = source else { continue };
            self.follow_source(entity, source.entity(), &level, index)?;

            let before =
                former.zip(*counterpart).map(|(it, at)| (it.parent_of(holder, at), &it.assembly.parts[at]));
            let is_reparented = counterpart.is_some_and(|at| reparented[at]);
            let is_newly_fixed =
                part.fixture().filter(|_| before.is_some_and(|(_, it)| it.fixture().is_none()));
            let is_moved = is_reparented || self.pose(entity)? != source.entity().pose;
            if let Some(reason) = is_newly_fixed.filter(|_| is_moved) {
                let message = format!("\"{}\" {reason}, so it goes back to where the file has it", own.name);
                refitting.warnings.push(Problem::warning("fixed-part", message));
            }
            // What a script has done to a part stands, unless the row has placed it anew since.
            let is_edited = before.is_none_or(|(above, it)| above != parent || it.entity.pose != own.pose);
            if is_newly_fixed.is_some() || (is_edited && !is_reparented) {
                let is_free =
                    part.fixture().is_none() && before.is_some_and(|(_, it)| it.fixture().is_none());
                let is_kept = refitting.is_new_export && is_moved && is_free;
                let pose = if is_kept { self.pose(entity)? } else { own.pose };
                self.seat(entity, parent.unwrap_or(holder), Some(pose), refitting);
            }
        }
        let ids = level
            .entities
            .iter()
            .zip(&now.entities)
            .filter_map(|(it, entity)| Some((it.id.clone(), (*entity)?)));
        let ids = Rc::new(BTreeMap::from_iter(ids));
        for &entity in now.entities.iter().flatten() {
            self.info_mut(entity).into_iter().for_each(|info| info.copies = Some(ids.clone()));
        }
        if let Some(former) = former {
            self.retire_parts(holder, (former, now), refitting);
            self.return_riders(holder, (former, now), refitting);
        }
        Ok(())
    }

    /// Puts what merging took off the parts back on them, once there are parts again.
    fn return_riders(
        &mut self,
        holder: Entity,
        (former, now): (&Parts, &mut Parts),
        refitting: &mut Refitting,
    ) {
        if former.riders.is_empty() {
            return;
        }
        let followed = former.follow_nodes(&now.names);
        let by_node = now.by_node();
        for &(rider, node) in &former.riders {
            let is_waiting = self.info(rider).is_ok_and(|info| info.parent == Some(holder));
            let Some(node) = followed[node].filter(|_| is_waiting) else { continue };
            if now.assembly.is_merged {
                now.riders.push((rider, node));
            } else if let Some(&part) = by_node.get(&node) {
                self.seat(rider, part, None, refitting);
            }
        }
    }

    /// Deals with the parts that the new assembly lacks.
    fn retire_parts(
        &mut self,
        holder: Entity,
        (former, now): (&Parts, &mut Parts),
        refitting: &mut Refitting,
    ) {
        let (kept, own) = (HashSet::<_>::from_iter(now.all()), HashSet::<_>::from_iter(former.all()));
        let parts = now.assembly.parts.iter().zip(&now.entities);
        let nodeless =
            HashSet::<_>::from_iter(parts.filter(|(it, _)| it.node.is_none()).filter_map(|(_, it)| *it));
        let followed = if now.assembly.is_merged { former.follow_nodes(&now.names) } else { Vec::new() };
        let seated = HashSet::<_>::from_iter(former.seated.iter().map(|(entity, ..)| *entity));
        let parts = former.assembly.parts.iter().zip(&former.entities);
        for (part, entity) in parts.filter_map(|(part, entity)| Some((part, (*entity)?))) {
            // An edited part whose node is gone is still in the assembly, which warns of it.
            let is_kept = kept.contains(&entity);
            if (is_kept && (part.node.is_none() || !nodeless.contains(&entity))) || !self.contains(entity) {
                continue;
            }
            let riders =
                Vec::from_iter(self.children(entity).filter(|it| !own.contains(it) || kept.contains(it)));
            riders.iter().for_each(|&rider| self.seat(rider, holder, None, refitting));
            if !is_kept && (part.node.is_none() || now.assembly.is_merged) {
                let node = part.node.and_then(|node| *followed.get(node)?);
                let of_scripts = riders.iter().filter(|it| !own.contains(it) && !seated.contains(it));
                now.riders.extend(of_scripts.filter_map(|&rider| Some((rider, node?))));
                refitting.doomed.push(entity);
                continue;
            }
            let name = &part.entity.name;
            if riders.iter().any(|rider| !seated.contains(rider)) {
                let message = format!(
                    "the node \"{name}\" is gone, so what was attached to it moves to the model's root"
                );
                refitting.warnings.push(Problem::warning("lost-attachment", message));
            }
            if is_kept {
                continue;
            }
            let message =
                format!("the node \"{name}\" is gone from the model, so its part is a plain entity");
            refitting.warnings.push(Problem::warning("lost-part", message));
            if let Ok(info) = self.info_mut(entity) {
                (info.shape, info.light, info.camera, info.fixture) = (None, None, None, None);
            }
            self.restyle_one(entity);
            now.leftovers.push((name.clone(), entity));
        }
    }

    /// Takes all that is not the model's own off its parts, and has those go.
    pub(crate) fn drop_parts(&mut self, holder: Entity, parts: &Parts, refitting: &mut Refitting) {
        let own = HashSet::<_>::from_iter(parts.all());
        let riders =
            Vec::from_iter(parts.all().flat_map(|part| self.children(part)).filter(|it| !own.contains(it)));
        riders.into_iter().for_each(|rider| self.seat(rider, holder, None, refitting));
        refitting.doomed.extend(parts.all());
    }

    /// Puts a row's attachments on their parts. One that was seated so before stays wherever a script has put it.
    pub(crate) fn seat_attachments(
        &mut self,
        (holder, rows): (Entity, &[Data]),
        former: &[(Entity, Entity, Option<Pose>)],
        now: &mut Parts,
        refitting: &mut Refitting,
    ) {
        now.seated.clear();
        for (row, seat) in rows.iter().zip(&now.assembly.seats) {
            let Some(entity) = self.referent(holder, row.get("entity")) else { continue };
            let parent = seat.part.and_then(|part| now.entities[part]).filter(|&part| self.contains(part));
            let seated = (entity, parent.unwrap_or(holder), seat.pose);
            if !former.contains(&seated) {
                self.seat(entity, seated.1, seat.pose, refitting);
            }
            now.seated.push(seated);
        }
        for &(entity, ..) in former.iter().filter(|(it, ..)| now.seated.iter().all(|(kept, ..)| kept != it)) {
            let Some(source) = self.info(entity).ok().and_then(|info| info.source.clone()) else { continue };
            let parent =
                source.entity().parent.map(|at| Data::Reference(source.level.entities[at].id.clone()));
            if self.set_parent(entity, self.referent(entity, parent.as_ref()), false).is_ok() {
                self.teleport(entity, source.entity().pose);
                refitting.moved.push(entity);
            }
        }
    }

    /// With no pose, it stays where it is in the world.
    pub(crate) fn seat(
        &mut self,
        entity: Entity,
        parent: Entity,
        pose: Option<Pose>,
        refitting: &mut Refitting,
    ) {
        match self.set_parent(entity, Some(parent), pose.is_none()) {
            Ok(()) => pose.into_iter().for_each(|pose| self.teleport(entity, pose)),
            Err(problem) => refitting.warnings.push(problem.into_warning()),
        }
        refitting.moved.push(entity);
    }

    fn add_part(
        &mut self,
        (level, index): (&Rc<Level>, usize),
        parent: Entity,
        (holder, package): (Entity, PackageId),
    ) -> Result<Entity, Fault> {
        self.check_depth(None, parent)?;
        let mut info = self.as_authored(level, index);
        (info.package, info.parent) = (package, Some(parent));
        // A renamed part keeps its id, which a new node of its former name must then do without.
        let is_authored = self.is_authored(holder) && !package.is_mod();
        info.identity.authored_id.take_if(|id| !is_authored || self.by_id(id).is_some());
        Ok(self.insert(info, level.entities[index].pose))
    }
}
