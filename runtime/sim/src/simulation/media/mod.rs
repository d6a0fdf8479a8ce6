//! Sounds, particles, labels, GUIs and node materials: all that scripts can observe of them.

mod buttons;
mod controls;
mod emitters;
mod labels;
mod materials;
mod navigation;
mod panels;
mod pointing;
mod roster;
mod screens;
mod shelf;
mod sounds;

use std::cell::RefCell;

use moonlet_gui::Screen;
use moonlet_level::{AssetPath, Component, Data, FieldKind, Files, Level, Problem, Recording};
use moonlet_particles::Effect;
use moonlet_shading::NodeMaterial;

pub use self::controls::ControlId;
pub use self::emitters::Particles;
pub use self::labels::{FONT_FIELDS, Label, Typeface};
pub use self::materials::DetailMap;
pub use self::roster::MediumId;
use self::roster::{Medium, Recipe, Roster};
pub use self::screens::{Gui, Modal, Placement};
pub(super) use self::shelf::{Origin, Shelf};
pub use self::sounds::{MAX_PITCH, Sound, SoundOptions};
use super::Simulation;
use super::changes::Made;
use super::reloading::IsChanged;
use crate::check::{check_uvs, report_warnings};
use crate::value::fault;
use crate::{Entity, Fault, Fields, Handle, PackageId, Span};

#[derive(Default)]
pub(super) struct Media {
    sounds: Roster<Sound>,
    particles: Roster<Particles>,
    labels: Roster<Label>,
    guis: Roster<Gui>,
    buses: RefCell<sounds::Buses>,
    panels: RefCell<panels::Panels>,
    gui_assets: RefCell<screens::GuiAssets>,
    hands: RefCell<pointing::Hands>,
    /// The sounds that were removed, and whose waiters have yet to be let go.
    ended: RefCell<Vec<MediumId>>,
    recordings: Shelf<Recording>,
    effects: Shelf<Effect>,
    typefaces: Shelf<Typeface>,
    layouts: Shelf<Screen>,
    graphs: Shelf<NodeMaterial>,
    detail_maps: Shelf<DetailMap>,
}

/// Whether rows of this type make a medium, or lay media out.
pub(crate) fn is_medium(type_name: &str) -> bool {
    [Sound::TYPES, Particles::TYPES, Label::TYPES, Gui::TYPES, &panels::TYPES]
        .iter()
        .any(|types| types.contains(&type_name))
}

/// Adds the problems of the side files that playing `level` would read, but for those that are simply missing.
pub fn check_media(level: &Level, files: &Files, problems: &mut Vec<Problem>) {
    let (mut found, mut seen, manifest) = (Vec::new(), std::collections::HashSet::new(), &level.path);
    let rows = level
        .entities
        .iter()
        .flat_map(|entity| entity.components.iter())
        .filter(|row| is_medium(&row.type_name));
    for Component { type_name, fields, .. } in rows.filter(|row| seen.insert(row.fields.to_string())) {
        match &**type_name {
            "AUDIO" => drop(sounds::read_recording(fields, files, manifest, &mut found)),
            "PARTICLE" => drop(Effect::load(fields, files, manifest, &mut found)),
            "MSDF_TEXT" => drop(labels::read_typeface(fields, files, manifest, &mut found)),
            "GUI" => screens::check_layout(fields, files, manifest, &mut found),
            _ => {}
        }
    }
    for row in level.settings.rows("materials") {
        let images =
            NodeMaterial::load(row, files, manifest, &mut found).into_iter().flat_map(|it| it.textures);
        found.extend(images.filter_map(|texture| Some(*texture.image?.decode().err()?)));
    }
    for row in level.settings.rows("detailMaps") {
        let map = materials::read_detail_map(row, files, manifest, &mut found);
        found.extend(map.and_then(|map| Some(*map.image.decode().err()?)));
    }
    // The level's own advice names those, at their rows.
    found.retain(|problem| !["missing-file", "bad-path"].contains(&problem.code) || problem.path.is_some());
    for problem in found.into_iter().map(Problem::into_warning) {
        problems.extend((!problems.contains(&problem)).then_some(problem));
    }
}

/// The file that a field names, if it names one.
pub(super) fn sibling(manifest: &AssetPath, name: &str, problems: &mut Vec<Problem>) -> Option<AssetPath> {
    let refuse = |cause| problems.push(Problem::error("bad-path", cause).in_file(manifest));
    Some(name).filter(|name| !name.is_empty()).and_then(|name| manifest.sibling(name).map_err(refuse).ok())
}

impl Simulation {
    /// Brings the entity's media into line with its rows.
    pub(super) fn follow_media(&self, entity: Entity) {
        let Ok(rows) = self.world().info(entity).map(|info| info.components.clone()) else { return };
        let media = &self.media;
        let silenced = media.sounds.follow_rows(self, entity, &rows);
        media.ended.borrow_mut().extend(silenced.into_iter().map(|(id, _)| id));
        media.particles.follow_rows(self, entity, &rows);
        media.labels.follow_rows(self, entity, &rows);
        let closed = media.guis.follow_rows(self, entity, &rows);
        self.forget_screens(closed);
        self.follow_face(entity);
        self.follow_panel(entity, &rows);
        let mut problems = Vec::new();
        report_warnings(&self.world(), Vec::from_iter(check_uvs(&self.world(), entity)), &mut problems);
        self.report_where_known(problems);
    }

    /// What one of the entity's rows has made.
    pub(super) fn medium_of_row(&self, entity: Entity, row: usize) -> Option<Handle> {
        let media = &self.media;
        (media.sounds.of_row(entity, row).map(Handle::Sound))
            .or(media.particles.of_row(entity, row).map(Handle::Particles))
            .or(media.labels.of_row(entity, row).map(Handle::Label))
            .or(media.guis.of_row(entity, row).and_then(|id| self.top_control(id)).map(Handle::Control))
    }

    /// The last part of a frame.
    pub(super) fn settle_media(&self, dt: f64) {
        self.media.labels.remove(|_, recipe, _| self.is_orphan(recipe));
        self.arrange_panels();
        self.in_span(Span::System("gui"), || self.settle_screens());
        self.settle_sounds();
        self.advance_emitters(dt);
    }

    /// Lets go of whoever waits for a sound that is no more.
    pub(super) fn announce_removed_sounds(&self) {
        self.media.ended.take().into_iter().for_each(|id| self.announce_ending(id.0, false));
    }

    pub(super) fn leave_media(&self) {
        self.leave_sounds();
        self.media.particles.remove(|_, _, _| true);
        self.media.labels.remove(|_, _, _| true);
        self.close_screens(|_, _| true);
    }

    pub(super) fn remove_medium(&self, id: MediumId) {
        self.media
            .ended
            .borrow_mut()
            .extend(self.media.sounds.remove(|own, _, _| own == id).pop().map(|(id, _)| id));
        self.media.particles.remove(|own, _, _| own == id);
        self.close_screens(|own, _| own == id);
    }

    pub(super) fn reload_media(&self, is_changed: &IsChanged) {
        let media = &self.media;
        media.recordings.outdate(self, is_changed);
        media.effects.outdate(self, is_changed);
        media.typefaces.outdate(self, is_changed);
        media.layouts.outdate(self, is_changed);
        media.graphs.outdate(self, is_changed);
        media.detail_maps.outdate(self, is_changed);
        media
            .gui_assets
            .borrow_mut()
            .iter_mut()
            .for_each(|(&package, assets)| assets.reload(self.files_of(package)));
        media.sounds.reload(self);
        media.particles.reload(self);
        media.labels.reload(self);
        media.guis.reload(self);
        self.read_materials(&self.level());
        self.reloads.set(self.reloads.get() + 1);
    }

    /// How often saved files have been taken in.
    pub fn reloads(&self) -> u64 {
        self.reloads.get()
    }

    /// A script names files as it does prefabs. Gives the fields with those named from the root of their package.
    pub(super) fn with_located_files(
        &self,
        package: PackageId,
        type_name: &str,
        fields: &Data,
    ) -> Result<(PackageId, Data), Fault> {
        let schema = self
            .registry
            .get(type_name)
            .filter(|_| {
                is_medium(type_name)
                    || type_name == super::BLOCK_MAP
                    || type_name == super::MODEL
                    || super::landscape::is_landscape(type_name)
            })
            .into_iter()
            .flat_map(|it| &it.fields);
        let (mut holder, mut fields) = (package, fields.clone());
        for key in schema.filter(|field| field.kind == FieldKind::File).map(|field| &field.name) {
            if let Some(name) = fields
                .get(key)
                .and_then(Data::as_text)
                .filter(|name| !name.is_empty() && !name.contains("://"))
            {
                let (owner, path) = self.locate_as(package, name, "file")?;
                (holder, fields) = (
                    if owner == package { holder } else { owner },
                    fields.with_field(key, Data::Text(path.as_str().into())),
                );
            }
        }
        Ok((holder, fields))
    }

    /// For a medium that a script makes with no row.
    fn recipe(&self, package: PackageId, type_name: &str, fields: &Data) -> Result<Recipe, Fault> {
        self.allow_message([&fields.resolve(&|_| crate::Value::Nil)])?;
        let (holder, fields) = self.with_located_files(package, type_name, fields)?;
        let (row, origin) = (self.registry.make(type_name, &fields, &[])?, root_of(holder)?);
        Ok(Recipe { entity: None, row, is_attached: false, origin, maker: self.maker(package), owner: None })
    }

    fn add_medium<T: Medium>(
        &self,
        roster: &Roster<T>,
        recipe: Recipe,
        item: T,
        is_setup: bool,
    ) -> Result<MediumId, Fault> {
        let id = roster.add(self, recipe, item)?;
        if is_setup {
            self.note_made(|| Made::Medium(id));
        }
        Ok(id)
    }

    /// One that is no longer running sees the game's.
    pub(super) fn files_of(&self, package: PackageId) -> Files {
        let project = self.project();
        project.files_of(self.declared(&project, package).unwrap_or(&project.game))
    }

    /// A prefab's files are beside the prefab.
    pub(super) fn origin_of(&self, entity: Entity, row: &Component) -> Origin {
        let level =
            self.world().info(entity).ok().and_then(|info| Some(info.source.as_ref()?.level().clone()));
        let scripted = row.maker.and_then(|maker| root_of(PackageId(maker)).ok());
        scripted.unwrap_or_else(|| self.origin_in(&level.unwrap_or_else(|| self.level())))
    }

    /// Whether the entity, the behavior or the mod that it ends with is gone.
    fn is_orphan(&self, recipe: &Recipe) -> bool {
        recipe.entity.is_some_and(|entity| !self.world().contains(entity))
            || recipe.owner.is_some_and(|owner| self.phase_of(owner).is_none())
            || self.rank(recipe.maker).is_none()
    }
}

pub(super) fn root_of(package: PackageId) -> Result<Origin, Fault> {
    AssetPath::new("moonlet.toml")
        .map(|manifest| Origin { package, manifest })
        .map_err(|cause| fault("bad-path", cause))
}
