//! MODEL rows: their files, and when their parts are made anew.

mod checking;
mod editing;
mod saved;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::{Rc, Weak};

use moonlet_level::{
    Assembly, Component, Data, LastVersion, ModelFile, Override, Pins, Problem, Renames, Text,
};

pub use self::checking::check_models;
use self::editing::Edits;
pub(crate) use self::saved::SavedModel;
use super::Simulation;
use super::allowances::Footprint;
use super::origins::Origin;
use super::reloading::IsChanged;
use super::shelf::Shelf;
use crate::check::Place;
use crate::physics::Arrival;
use crate::world::{Parts, Refitting};
use crate::{Entity, Fault, Fields, PackageId};

pub(crate) const MODEL: &str = "MODEL";
/// For a mod's cap, this many vertices that overrides and merging have copied count as one entity.
const VERTICES_PER_ITEM: usize = 1000;

/// Of all models together.
const MAX_COPIED_VERTICES: usize = 32_000_000;

/// The addresses of the files that an assembly is made from, and its row.
type Ingredients = (Vec<usize>, String);

#[derive(Default)]
pub(super) struct Models {
    files: Shelf<ModelFile>,
    materials: Shelf<Pins>,
    /// By all that they are made from, so that entities with the same row share their meshes.
    assembled: RefCell<BTreeMap<Ingredients, Weak<Assembled>>>,
}

struct Assembled {
    assembly: Rc<Assembly>,
    file: Rc<ModelFile>,
    names: Rc<[Text]>,
    /// Held so that the addresses in its key stay taken.
    _overrides: Vec<Override>,
}

/// What an entity's MODEL row has come to.
#[derive(Clone)]
pub(crate) struct Placed {
    pub(crate) parts: Parts,
    assembled: Rc<Assembled>,
    row: Data,
    renames: Rc<Renames>,
    edits: Edits,
    /// The package whose script last had its meshes copied.
    payer: PackageId,
}

impl Placed {
    /// Follows the names in a row and in scripts' edits from this version of the file into another.
    fn follow_into(&self, file: &Rc<ModelFile>, row: &Data, edits: &mut Edits) -> Rc<Renames> {
        if Rc::ptr_eq(&self.assembled.file, file) && self.row == *row {
            return self.renames.clone();
        }
        let (names, now) = (&*self.parts.names, file.names());
        let followed = self.parts.follow_nodes(&now);
        edits.rename(names, &followed, &now);
        Rc::new(file.renames(row, Some(LastVersion { names, followed: &followed, renames: &self.renames })))
    }

    /// How many entities its own meshes count as for a package.
    pub(super) fn weight_for(&self, package: PackageId) -> usize {
        if self.payer == package { self.parts.assembly.copied_vertices / VERTICES_PER_ITEM } else { 0 }
    }
}

impl Simulation {
    /// Makes the parts of those of these new entities that have a MODEL. A spawned copy has come with its own.
    pub(super) fn place_models(&self, entities: &[Entity]) {
        for &entity in entities {
            if self.world().info(entity).is_ok_and(|it| it.model.is_none() && it.rows(MODEL).next().is_some())
            {
                let refitting = self.fit_model(entity, None);
                refitting.map_or_else(|fault| self.report(*fault), |it| self.settle_model(entity, it));
            }
        }
    }

    /// Brings an entity's parts into line with its row and its files.
    pub(super) fn follow_model(&self, entity: Entity) {
        self.refit_model(entity, None).unwrap_or_else(|fault| self.report(*fault));
    }

    pub(super) fn reload_models(&self, is_changed: &IsChanged, reload_levels: impl FnOnce()) {
        self.models.files.outdate(self, is_changed);
        self.models.materials.outdate(self, is_changed);
        reload_levels();
        self.model_holders().into_iter().for_each(|entity| self.follow_model(entity));
    }

    /// An edit of the level has put these where they were authored, and any that are attached go back on their parts.
    pub(super) fn reseat(&self, moved: &[Entity]) {
        let (moved, mut refitting) = (HashSet::<_>::from_iter(moved), Refitting::default());
        let holders = if moved.is_empty() { Vec::new() } else { self.model_holders() };
        for placed in holders.into_iter().filter_map(|holder| self.placed(holder)) {
            for &(entity, parent, pose) in placed.parts.seated.iter().filter(|(it, ..)| moved.contains(it)) {
                self.world_mut().seat(entity, parent, pose, &mut refitting);
            }
        }
    }

    pub(super) fn model_holders(&self) -> Vec<Entity> {
        let world = self.world();
        let mut entities = world.entities();
        entities.retain(|&entity| world.info(entity).is_ok_and(|info| info.rows(MODEL).next().is_some()));
        entities
    }

    fn placed(&self, entity: Entity) -> Option<Rc<Placed>> {
        self.world().info(entity).ok()?.model.clone()
    }

    /// With `edits`, those take the place of what scripts have changed so far.
    fn refit_model(&self, entity: Entity, edits: Option<Edits>) -> Result<(), Fault> {
        let former = self.placed(entity);
        let refitting = self.fit_model(entity, edits)?;
        self.settle_model(entity, refitting);
        let now = self.placed(entity);
        if former.as_ref().map(Rc::as_ptr) != now.as_ref().map(Rc::as_ptr) && self.world().contains(entity) {
            self.physics(|physics| physics.refit(entity));
            if former.iter().chain(&now).any(|placed| placed.parts.assembly.merge_refusal.is_some()) {
                let above = Vec::from_iter(self.world().lineage(entity));
                self.rebind_animations(&above);
            }
        }
        Ok(())
    }

    /// Changes the world, and runs no script.
    fn fit_model(&self, entity: Entity, edits: Option<Edits>) -> Result<Refitting, Fault> {
        let (mut refitting, mut former) = (Refitting::default(), self.placed(entity));
        let Ok(row) = self.world().info(entity).map(|info| info.rows(MODEL).next().cloned()) else {
            return Ok(refitting);
        };
        let file = row.as_ref().and_then(|row| row.fields.get("file"));
        let mut seated = former.as_ref().map(|former| former.parts.seated.clone()).unwrap_or_default();
        if let Some(former) = former.take_if(|former| former.row.get("file") != file) {
            self.world_mut().drop_parts(entity, &former.parts, &mut refitting);
            self.world_mut().info_mut(entity)?.model = None;
            seated.clear();
        }
        let Some(row) = row else { return Ok(refitting) };
        let is_edited = edits.is_some();
        let mut edits = edits.or_else(|| Some(former.as_ref()?.edits.clone())).unwrap_or_default();
        let origin = self.origin_of(entity, &row);
        let Some(file) = self.model_file(&origin, &row.fields) else { return Ok(refitting) };
        let renames = match &former {
            Some(former) => former.follow_into(&file, &row.fields, &mut edits),
            None => Rc::new(file.renames(&row.fields, None)),
        };
        let Some(assembled) = self.assemble((&origin, &row.fields), (file, &renames), &edits) else {
            return Ok(refitting);
        };
        refitting.is_new_export =
            former.as_ref().is_some_and(|it| !Rc::ptr_eq(&it.assembled.file, &assembled.file));
        let is_same = |it: &Rc<Placed>| Rc::ptr_eq(&it.assembled, &assembled) && it.row == row.fields;
        if !is_edited && former.as_ref().is_some_and(is_same) {
            return Ok(refitting);
        }

        let (assembly, names) = (assembled.assembly.clone(), assembled.names.clone());
        let package = row.maker.map_or(self.world().info(entity)?.package, PackageId);
        let payer = self.current_package().or(former.as_ref().map(|it| it.payer)).unwrap_or(package);
        if self.current_package().is_some() {
            let new =
                assembly.parts.len().saturating_sub(former.as_ref().map_or(0, |it| it.parts.entities.len()));
            self.allow_making(payer, || {
                Footprint::of_items(new + assembly.copied_vertices / VERTICES_PER_ITEM)
            })?;
        }
        refitting.warnings.extend(assembly.warnings.iter().cloned());
        let mut parts = Parts {
            assembly,
            names,
            entities: Vec::new(),
            leftovers: Vec::new(),
            seated: Vec::new(),
            riders: Vec::new(),
        };
        let (world, former) = (&mut *self.world_mut(), former.as_ref().map(|former| &former.parts));
        world.fit_parts((entity, package, &origin.manifest), former, &mut parts, &mut refitting)?;
        world.seat_attachments((entity, row.fields.rows("attachments")), &seated, &mut parts, &mut refitting);
        world.info_mut(entity)?.model =
            Some(Rc::new(Placed { parts, assembled, row: row.fields, renames, edits, payer }));
        Ok(refitting)
    }

    fn settle_model(&self, holder: Entity, Refitting { moved, doomed, warnings, .. }: Refitting) {
        let mut problems = Vec::new();
        if let Ok(info) = self.world().info(holder) {
            let place =
                info.source.as_ref().zip(info.rows(MODEL).next().and_then(|row: &Component| row.place));
            match place {
                Some((source, place)) => Place::Component(place).visit(
                    &mut source.level.reader(&mut problems),
                    source.entity(),
                    |reader| warnings.into_iter().for_each(|warning| reader.report(warning)),
                ),
                None => problems = warnings,
            }
        }
        self.report_where_known(problems);
        for entity in moved {
            if self.world().contains(entity) && self.world().is_physical(entity) {
                self.physics(|physics| physics.follow(entity, Arrival::Jump));
            }
            self.follow_activity(entity);
        }
        // Any may have gone with its parent.
        doomed.into_iter().for_each(|entity| drop(self.destroy(entity)));
    }

    fn model_file(&self, origin: &Origin, row: &Data) -> Option<Rc<ModelFile>> {
        let path = self.path_from(origin, row.text("file"))?;
        let read = |files: &_, problems: &mut _| ModelFile::read(files, &path, problems);
        self.models.files.get(self, (origin, path.as_str()), read)
    }

    fn assemble(
        &self,
        (origin, row): (&Origin, &Data),
        (file, renames): (Rc<ModelFile>, &Renames),
        edits: &Edits,
    ) -> Option<Rc<Assembled>> {
        let own = ModelFile::edits(row, "overrides").iter().map(|fields| (origin, fields));
        let overrides =
            Vec::from_iter(own.chain(edits.overrides()).filter_map(|(at, it)| self.read_override(at, it)));

        // Which entities are attached makes no difference to the assembly.
        let seats = row.rows("attachments").iter().map(|it| it.with_field("entity", Data::Nil)).collect();
        let is_merged = Data::Bool(edits.is_merged().unwrap_or(row.flag("mergeStatic")));
        let row = row.with_field("attachments", Data::List(seats)).with_field("mergeStatic", is_merged);
        let addresses = overrides.iter().flat_map(|it| {
            let link = it.link.as_ref().map_or(0, |link| link.as_ref().map_or(1, |it| Rc::as_ptr(it).addr()));
            [link, Rc::as_ptr(&it.pins).addr()]
        });
        let submeshes = Vec::from_iter(overrides.iter().map(|it| &it.submesh));
        let key =
            (addresses.chain([Rc::as_ptr(&file).addr()]).collect(), format!("{row}{submeshes:?}{renames:?}"));
        let known = &mut *self.models.assembled.borrow_mut();
        known.get(&key).and_then(Weak::upgrade).or_else(|| {
            let copied = known.values().filter_map(Weak::upgrade).map(|it| it.assembly.copied_vertices);
            let copies = !overrides.is_empty() || row.flag("mergeStatic");
            let assembly = if copies && copied.sum::<usize>() > MAX_COPIED_VERTICES {
                let mut plain = file.assemble(&row.with_field("mergeStatic", Data::Nil), &[], renames);
                let message = format!("it is neither overridden nor merged: models have copied over {MAX_COPIED_VERTICES} vertices");
                plain.warnings.push(Problem::warning("limit", message));
                plain
            } else {
                file.assemble(&row, &overrides, renames)
            };
            let (assembly, names) = (Rc::new(assembly), file.names().into());
            let assembled = Rc::new(Assembled { assembly, file, names, _overrides: overrides });
            if known.len().is_power_of_two() {
                known.retain(|_, it| it.strong_count() > 0);
            }
            known.insert(key, Rc::downgrade(&assembled));
            Some(assembled)
        })
    }

    fn read_override(&self, origin: &Origin, row: &Data) -> Option<Override> {
        let (shelf, fields) = (&self.models.materials, Pins::fields_of(row));
        let link = row.get("link").map(|_| {
            let path = self.path_from(origin, row.text("link"))?;
            shelf
                .get(self, (origin, path.as_str()), |files, problems| Pins::read_file(files, &path, problems))
        });
        let read = |files: &_, problems: &mut _| Pins::read(files, &origin.manifest, &fields, problems);
        // No path begins with a slash.
        let pins = shelf.get(self, (origin, &format!("/{fields}")), read)?;
        Some(Override { submesh: ["node", "material"].map(|key| row.text(key).into()), link, pins })
    }

    fn path_from(&self, origin: &Origin, name: &str) -> Option<moonlet_level::AssetPath> {
        let warn = |cause| self.report(Problem::warning("bad-path", cause).in_file(&origin.manifest));
        (!name.is_empty()).then(|| origin.manifest.sibling(name).map_err(warn).ok())?
    }
}
