//! Block maps: reading them with their palettes, and following their files.

mod binding;
mod checking;
mod editing;
mod saved;
mod writing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::blocks::{BlockMap, Palette, PaletteFile};
use moonlet_level::{AssetPath, Component, Data, Files, Problem, Project};

pub use self::checking::check_block_maps;
pub(crate) use self::saved::SavedMap;
pub use self::writing::MapPlace;
use super::Simulation;
use super::origins::{Origin, sibling};
use super::reloading::IsChanged;
use super::shelf::Shelf;
use crate::world::Blocks;
use crate::{Entity, Fault, Fields, Span};

pub(crate) const BLOCK_MAP: &str = "BLOCK_MAP";
/// Of all of a level's maps together.
const MAX_BLOCKS: usize = 4_000_000;

#[derive(Default)]
pub(super) struct Maps {
    sources: RefCell<BTreeMap<Entity, Source>>,
    /// What a script has written to a map's file, until that is read back. It is no edit from outside.
    saved: RefCell<BTreeMap<Entity, Rc<BlockMap>>>,
    files: Shelf<BlockMap>,
    /// The last good version of each palette, by the name of its file.
    palettes: RefCell<BTreeMap<String, Option<Rc<Palette>>>>,
    /// Whether a kind of block may have gained or lost its behaviors.
    is_binding_due: Cell<bool>,
}

/// What a map was made from.
#[derive(Clone)]
struct Source {
    fields: Data,
    origin: Origin,
    path: Option<AssetPath>,
    /// As its file has it, if that could be read.
    authored: Option<Rc<BlockMap>>,
    palettes: Vec<Rc<Palette>>,
}

fn palette_files(
    project: &Project,
    (files, manifest): (&Files, &AssetPath),
    fields: &Data,
    map: Option<&AssetPath>,
) -> Vec<PaletteFile> {
    let listed = fields.rows("palettes").iter().filter_map(|name| manifest.sibling(name.as_text()?).ok());
    project.palette_files(map, listed.map(|path| PaletteFile::new(files.clone(), path)).collect())
}

impl Simulation {
    /// The file that an entity's map was read from, as reports name it.
    pub fn block_map_file(&self, entity: Entity) -> Option<String> {
        let source = self.maps.sources.borrow().get(&entity).cloned()?;
        Some(self.files_of(source.origin.package).name_of(&source.path?))
    }

    /// Brings the entity's map into line with its row and its files. What scripts have changed of it stays.
    pub(super) fn follow_block_map(&self, entity: Entity) {
        self.maps.sources.borrow_mut().retain(|&entity, _| self.world().contains(entity));
        self.maps.saved.borrow_mut().retain(|&entity, _| self.world().blocks(entity).is_ok());
        let row = self.world().info(entity).ok().and_then(|info| info.rows(BLOCK_MAP).next().cloned());
        let source = row.map(|row| self.read_source(entity, &row));
        let former = self.maps.sources.borrow_mut().remove(&entity);
        let former = former.filter(|former| source.as_ref().is_some_and(|now| now.path == former.path));
        if former.is_none() {
            self.unbind_blocks(entity, |_| true);
            self.world_mut().maps.remove(&entity);
        }
        let Some(source) = source else { return };
        self.maps.sources.borrow_mut().insert(entity, source.clone());
        self.maps.is_binding_due.set(true);
        let Some(former) = former else {
            let map = source.authored.as_deref().cloned().unwrap_or_default();
            self.world_mut().maps.insert(entity, Blocks { map, ..Blocks::default() });
            self.take_palettes(entity, &source);
            return self.advise_on(entity, &source);
        };
        let has_new_palettes =
            !source.palettes.iter().map(Rc::as_ptr).eq(former.palettes.iter().map(Rc::as_ptr));
        // Edited behaviors reach their blocks by making those again.
        if has_new_palettes || source.fields != former.fields {
            self.take_palettes(entity, &source);
        }
        let is_new = |map: &&Rc<BlockMap>| former.authored.as_ref().is_none_or(|old| !Rc::ptr_eq(old, map));
        let saved = source.authored.as_ref().filter(is_new);
        if let Some(saved) = saved {
            let known = self.maps.saved.borrow_mut().remove(&entity).or(former.authored.clone());
            self.take_edits(entity, &known.unwrap_or_default(), saved);
        }
        if has_new_palettes || saved.is_some() {
            self.advise_on(entity, &source);
        }
    }

    /// For after files were saved, or mods came or went.
    pub(super) fn reload_block_maps(&self, is_changed: &IsChanged) {
        self.maps.files.outdate(self, is_changed);
        let is_stale = |name: &str, palette: &Option<Rc<Palette>>| {
            name.rsplit('/').next().is_some_and(is_changed)
                || palette.as_ref().is_some_and(|it| it.reads(is_changed))
        };
        let stale = BTreeMap::from_iter(
            self.maps.palettes.borrow_mut().extract_if(.., |name, it| is_stale(name, it)),
        );
        self.forget_problems(|file, _| stale.contains_key(file));
        let sources = self.maps.sources.borrow().clone();
        for source in sources.values() {
            for file in self.palette_files_of(&source.origin, &source.fields, source.path.as_ref()) {
                self.palette(&file, stale.get(&file.name).cloned().flatten());
            }
        }
        sources.into_keys().for_each(|entity| self.follow_block_map(entity));
    }

    fn read_source(&self, entity: Entity, row: &Component) -> Source {
        let (origin, fields, mut problems) = (self.origin_of(entity, row), row.fields.clone(), Vec::new());
        let path = sibling(&origin.manifest, fields.text("file"), &mut problems);
        let authored = path.as_ref().and_then(|path| {
            self.maps
                .files
                .get(self, (&origin, path.as_str()), |files, problems| BlockMap::read(files, path, problems))
        });
        let others = self.count_blocks() - self.world().blocks(entity).map_or(0, |it| it.map.grid().count());
        let fits = authored.as_ref().is_none_or(|map| others + map.grid().count() <= MAX_BLOCKS);
        if let Some(path) = path.as_ref().filter(|_| !fits) {
            let message =
                format!("this map is left empty, since a level can hold at most {MAX_BLOCKS} blocks");
            problems.push(Problem::error("limit", message).in_file(path));
        }
        self.report_all(problems);
        let files = self.palette_files_of(&origin, &fields, path.as_ref());
        let palettes = files.iter().filter_map(|file| self.palette(file, None)).collect();
        Source { fields, origin, path, authored: authored.filter(|_| fits), palettes }
    }

    fn count_blocks(&self) -> usize {
        self.world().block_maps().map(|(_, blocks)| blocks.map.grid().count()).sum()
    }

    fn palette_files_of(&self, origin: &Origin, fields: &Data, map: Option<&AssetPath>) -> Vec<PaletteFile> {
        palette_files(&self.project(), (&self.files_of(origin.package), &origin.manifest), fields, map)
    }

    /// Reads it if need be. If it does not read, `spare` stands in.
    fn palette(&self, file: &PaletteFile, spare: Option<Rc<Palette>>) -> Option<Rc<Palette>> {
        let mut problems = Vec::new();
        let mut read =
            || self.in_span(Span::System("load"), || self.unmetered(|| Palette::read(file, &mut problems)));
        let palette = self
            .maps
            .palettes
            .borrow_mut()
            .entry(file.name.clone())
            .or_insert_with(|| read().map(Rc::new).or(spare))
            .clone();
        self.report_all(problems.into_iter().map(Problem::into_warning));
        palette
    }

    fn take_palettes(&self, entity: Entity, source: &Source) {
        self.unbind_blocks(entity, |_| true);
        if let Ok(blocks) = self.world_mut().blocks_mut(entity) {
            blocks.palette = Palette::default();
            source.palettes.iter().for_each(|stronger| blocks.palette.merge(stronger));
            blocks.kinds = blocks.map.names().iter().map(|name| (blocks.palette.kind(name), false)).collect();
        }
        self.renew_map(entity);
    }

    fn renew_map(&self, entity: Entity) {
        let edition = self.next_id();
        self.world_mut().blocks_mut(entity).into_iter().for_each(|blocks| blocks.edition = edition);
        self.physics(|physics| physics.renew_map(entity));
    }

    fn report_of_map(&self, map: Entity, mut fault: Fault) {
        fault.file = self.block_map_file(map);
        self.report(fault.into_warning());
    }

    /// A map without its art would fill the terminal, so its missing blocks are told as one.
    fn advise_on(&self, entity: Entity, source: &Source) {
        let Some((map, file)) = source.authored.as_ref().zip(self.block_map_file(entity)) else { return };
        let advice =
            self.world().blocks(entity).map(|blocks| map.advice(&blocks.palette)).unwrap_or_default();
        let (mut missing, others): (Vec<_>, Vec<_>) =
            advice.into_iter().partition(|it| it.code == "missing-block");
        if let [first, rest @ ..] = &mut missing[..]
            && !rest.is_empty()
        {
            first.message += &format!(" (and {} more like it, which `moonlet check` lists)", rest.len());
        }
        missing.truncate(1);
        self.forget_problems(|own, code| own == file && code == "missing-block");
        self.report_all(missing.into_iter().chain(others).map(|problem| problem.in_file(&file)));
    }
}
