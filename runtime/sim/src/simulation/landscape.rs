//! Terrains and scattered models: reading them, and following their rows and files.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::terrain::{HeightMap, Scatter, Species, SplatMap, Supply, Terrain};
use moonlet_level::{AssetPath, Component, Files, Image, Level, Mesh, Problem};

use super::Simulation;
use super::origins::{Origin, sibling};
use super::reloading::IsChanged;
use super::shelf::Shelf;
use crate::check::{Place, add_new, is_advised};
use crate::physics::Warning;
use crate::world::landscape::{Land, Landscape};
use crate::{Entity, PackageId};

pub(crate) const TERRAIN: &str = "TERRAIN";
pub(super) const SCATTER: &str = "SCATTER";

/// What the game may have in a level, and then what each mod may.
const MAX_SIDE: [u32; 2] = [8193, 4097];
const MAX_CELLS: [usize; 2] = [8192 * 8192, 4096 * 4096];
const MAX_TERRAINS: [usize; 2] = [64, 4];
const MAX_COPIES: [usize; 2] = [2_000_000, 250_000];
/// What a SCATTER counts as at least, or else as its model's triangles, since it has a mesh of its own.
const COPIES_PER_ROW: usize = 1000;

#[derive(Default)]
pub(super) struct LandFiles {
    heights: Shelf<HeightMap>,
    splat_maps: Shelf<SplatMap>,
    images: Shelf<Arc<Image>>,
    models: Shelf<Arc<Mesh>>,
}

pub(super) fn is_landscape(type_name: &str) -> bool {
    [TERRAIN, SCATTER].contains(&type_name)
}

/// Adds the problems of a level's terrains and scatters, but for files that are simply missing.
pub fn check_landscape(level: &Level, files: &Files, problems: &mut Vec<Problem>) {
    let supply =
        Supplier { source: Source::Files(files), manifest: &level.path, problems: RefCell::default() };
    for entity in &level.entities {
        for row in entity.components.iter().filter(|row| is_landscape(&row.type_name)) {
            let mut own = Vec::new();
            supply.make(row, &mut own);
            Place::Component(row.index).visit(&mut level.reader(problems), entity, |reader| {
                own.into_iter().for_each(|problem| reader.report(problem));
            });
        }
    }
    add_new(problems, supply.problems.take().into_iter().filter(|it| !is_advised(it)));
}

impl Simulation {
    /// Brings the entity's terrain and scatters into line with its rows and their files.
    pub(super) fn follow_landscape(&self, entity: Entity) {
        let Ok(rows) = self.rows_of(entity) else { return };
        let former = self.world_mut().landscapes.remove(&entity).unwrap_or_default();
        let first_terrain = rows.iter().find(|row| &*row.type_name == TERRAIN);
        let mut warnings = Vec::new();
        for row in first_terrain.into_iter().chain(rows.iter().filter(|row| &*row.type_name == SCATTER)) {
            let mut problems = Vec::new();
            let made = self.make_land(entity, row, &former, &mut problems);
            let made = made.or_else(|| last_good_terrain(row, &former, &mut problems));
            self.world_mut().landscapes.entry(entity).or_default().extend(made);
            warnings.extend(problems.into_iter().map(|problem| Warning {
                entity,
                row: Some(row.index),
                problem,
            }));
        }
        self.report_at_rows(warnings);
        let ground = |it: &Rc<Terrain>| (Rc::as_ptr(&it.heights), it.size);
        let now = self.world().terrain(entity).ok().map(ground);
        if now != former.iter().find_map(Landscape::terrain).map(ground) {
            self.physics(|physics| physics.read_rows(entity));
        }
    }

    /// For after files were saved, or mods came or went.
    pub(super) fn reload_landscapes(&self, is_changed: &IsChanged) {
        let LandFiles { heights, splat_maps, images, models } = &self.land_files;
        heights.outdate(self, is_changed);
        splat_maps.outdate(self, is_changed);
        images.outdate(self, is_changed);
        models.outdate(self, is_changed);
        let entities = Vec::from_iter(self.world().landscapes.keys().copied());
        entities.into_iter().for_each(|entity| self.follow_landscape(entity));
    }

    /// Gives the `former` one if nothing of it has changed, so that the view keeps what it has made of that.
    fn make_land(
        &self,
        entity: Entity,
        row: &Component,
        former: &[Landscape],
        problems: &mut Vec<Problem>,
    ) -> Option<Landscape> {
        let (origin, reloads) = (self.origin_of(entity, row), self.reloads());
        let owner = self.world().info(entity).ok()?.package;
        let payer = row.maker.map(PackageId).filter(|maker| maker.is_mod()).unwrap_or(owner);
        let former = former.iter().find(|it| it.row.index == row.index && it.row.fields == row.fields);
        if let Some(former) = former.filter(|it| it.reloads == reloads) {
            return Some(former.clone());
        }
        let source = Source::Shelves(self, &origin);
        let supply = Supplier { source, manifest: &origin.manifest, problems: RefCell::default() };
        let land = supply.make(row, problems);
        self.report_all(supply.problems.take());
        let land = land.map(|land| {
            former.map(|it| &it.land).filter(|it| is_alike(it, &land)).cloned().unwrap_or(land)
        })?;
        if let Some(cap) = self.broken_cap(payer, &land) {
            let whose = if payer.is_mod() { "a mod" } else { "a level" };
            problems.push(Problem::error(
                "limit",
                format!("this is left out, since {whose} can have at most {cap}"),
            ));
            return None;
        }
        Some(Landscape { land, row: row.clone(), payer, reloads })
    }

    fn broken_cap(&self, payer: PackageId, land: &Land) -> Option<String> {
        let (world, share) = (self.world(), usize::from(payer.is_mod()));
        let others = world.landscapes.values().flatten().filter(|it| it.payer == payer).map(|it| &it.land);
        let (mut terrains, mut cells, mut copies) = (0, 0, 0);
        for land in others.chain([land]) {
            match land {
                Land::Terrain(it) => {
                    (terrains, cells) = (terrains + 1, cells + it.heights.cells().element_product() as usize);
                }
                Land::Scatter(it) => {
                    copies += it.places.len().max(COPIES_PER_ROW).max(it.species.triangles())
                }
            }
        }
        [
            (terrains, MAX_TERRAINS[share], "terrains"),
            (cells, MAX_CELLS[share], "cells of terrain"),
            (copies, MAX_COPIES[share], "scattered copies"),
        ]
        .into_iter()
        .find_map(|(count, most, noun)| (count > most).then(|| format!("{most} {noun}")))
    }
}

/// What stays when a reload gives the level a TERRAIN row that makes nothing.
fn last_good_terrain(
    row: &Component,
    former: &[Landscape],
    problems: &mut Vec<Problem>,
) -> Option<Landscape> {
    let is_authored_terrain = |row: &Component| &*row.type_name == TERRAIN && row.maker.is_none();
    let last = former.first().filter(|it| is_authored_terrain(row) && is_authored_terrain(&it.row))?;
    let message = "this terrain cannot be made, so the last good version stays in use";
    problems.push(Problem::warning("bad-terrain", message));
    Some(last.clone())
}

/// Whether two that come from the same fields have the same files too.
fn is_alike(a: &Land, b: &Land) -> bool {
    let model = |it: &Species| if it.is_stock { 0 } else { Arc::as_ptr(&it.model).addr() };
    let addresses = |land: &Land| match land {
        Land::Scatter(it) => vec![model(&it.species)],
        Land::Terrain(it) => {
            let maps =
                [Rc::as_ptr(&it.heights).addr(), it.splat_map.as_ref().map_or(0, |it| Rc::as_ptr(it).addr())];
            let images =
                it.layers.iter().map(|it| it.texture.as_ref().map_or(0, |it| Arc::as_ptr(it).addr()));
            maps.into_iter().chain(images).chain(it.foliage.iter().map(|it| model(&it.species))).collect()
        }
    };
    addresses(a) == addresses(b)
}

enum Source<'a> {
    Files(&'a Files),
    Shelves(&'a Simulation, &'a Origin),
}

struct Supplier<'a> {
    source: Source<'a>,
    manifest: &'a AssetPath,
    /// Those of files, unless a shelf reports them.
    problems: RefCell<Vec<Problem>>,
}

impl Supplier<'_> {
    fn make(&self, row: &Component, problems: &mut Vec<Problem>) -> Option<Land> {
        match &*row.type_name {
            TERRAIN => Terrain::new(&row.fields, self, problems).map(Rc::new).map(Land::Terrain),
            _ => Scatter::new(&row.fields, self, problems).map(Rc::new).map(Land::Scatter),
        }
    }

    fn get<T>(
        &self,
        name: &str,
        shelf: fn(&LandFiles) -> &Shelf<T>,
        read: impl Fn(&Files, &AssetPath, &mut Vec<Problem>) -> Option<T>,
    ) -> Option<Rc<T>> {
        let problems = &mut *self.problems.borrow_mut();
        let path = sibling(self.manifest, name, problems)?;
        match self.source {
            Source::Files(files) => read(files, &path, problems).map(Rc::new),
            Source::Shelves(simulation, origin) => {
                shelf(&simulation.land_files)
                    .get(simulation, (origin, path.as_str()), |files, problems| read(files, &path, problems))
            }
        }
    }
}

impl Supply for Supplier<'_> {
    fn heights(&self, name: &str) -> Option<Rc<HeightMap>> {
        let is_mod = matches!(self.source, Source::Shelves(_, origin) if origin.package.is_mod());
        let max_side = MAX_SIDE[usize::from(is_mod)];
        self.get(
            name,
            |it| &it.heights,
            |files, path, problems| HeightMap::read(files, path, max_side, problems),
        )
    }

    fn splat_map(&self, name: &str) -> Option<Rc<SplatMap>> {
        let read = |files: &Files, path: &AssetPath, problems: &mut Vec<Problem>| {
            let map = Image::read(files, path).and_then(SplatMap::new);
            map.map_err(|problem| problems.push(problem.in_file(files.name_of(path)))).ok()
        };
        self.get(name, |it| &it.splat_maps, read)
    }

    fn image(&self, name: &str) -> Option<Arc<Image>> {
        let read = |files: &Files, path: &AssetPath, problems: &mut Vec<Problem>| {
            let image = Image::read(files, path).and_then(|image| image.decode().map(|_| image));
            image.map_err(|problem| problems.push(*problem)).ok()
        };
        self.get(name, |it| &it.images, read).map(|it| Arc::clone(&it))
    }

    fn model(&self, name: &str) -> Option<Arc<Mesh>> {
        let read = |files: &Files, path: &AssetPath, problems: &mut Vec<Problem>| {
            Species::read_model(files, path, problems).map(Arc::new)
        };
        self.get(name, |it| &it.models, read).map(|it| Arc::clone(&it))
    }
}
