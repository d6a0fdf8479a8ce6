//! Sounds, particles, labels, GUIs and node materials: all that scripts can observe of them.

mod buses;
mod buttons;
mod checking;
mod controls;
mod emitters;
mod focus;
mod labels;
mod ledger;
mod materials;
mod panels;
mod pointing;
mod roster;
mod saved;
mod screens;
mod sounds;

use std::cell::RefCell;

use moonlet_gui::Screen;
use moonlet_level::{Data, SoundFile};
use moonlet_particles::Effect;
use moonlet_shading::NodeMaterial;

pub use self::checking::check_media;
pub use self::controls::ControlId;
pub use self::emitters::Particles;
pub use self::labels::{FONT_FIELDS, Label, Typeface};
pub use self::materials::DetailMap;
pub use self::roster::MediumId;
use self::roster::{Medium, Recipe, Roster};
pub(crate) use self::saved::{SavedMedium, SavedSound};
pub use self::screens::{Gui, Modal, Placement};
pub use self::sounds::{MAX_PITCH, Sound, SoundOptions};
use super::Simulation;
use super::changes::Made;
use super::origins::{Origin, root_of, sibling};
use super::reloading::IsChanged;
use super::shelf::Shelf;
use crate::check::check_uvs;
use crate::{Entity, Fault, Handle, PackageId, Span};

#[derive(Default)]
pub(super) struct Media {
    sounds: Roster<Sound>,
    particles: Roster<Particles>,
    labels: Roster<Label>,
    guis: Roster<Gui>,
    buses: RefCell<buses::Buses>,
    panels: RefCell<panels::Panels>,
    gui_assets: RefCell<screens::GuiAssets>,
    hands: RefCell<pointing::Hands>,
    /// The sounds that were removed, and whose waiters have yet to be let go.
    ended: RefCell<Vec<MediumId>>,
    sound_files: Shelf<SoundFile>,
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

impl Simulation {
    /// Brings the entity's media into line with its rows.
    pub(super) fn follow_media(&self, entity: Entity) {
        let Ok(rows) = self.rows_of(entity) else { return };
        let media = &self.media;
        let silenced = media.sounds.follow_rows(self, entity, &rows);
        media.ended.borrow_mut().extend(silenced.into_iter().map(|(id, _)| id));
        media.particles.follow_rows(self, entity, &rows);
        media.labels.follow_rows(self, entity, &rows);
        let closed = media.guis.follow_rows(self, entity, &rows);
        self.forget_screens(closed);
        self.follow_face(entity);
        self.follow_panel(entity, &rows);
        let warning = check_uvs(&self.world(), entity);
        self.report_at_rows(Vec::from_iter(warning));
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
        self.remove_sounds(|_, _, sound| !sound.persists);
        self.media.particles.remove(|_, _, _| true);
        self.media.labels.remove(|_, _, _| true);
        self.close_screens(|_, _| true);
    }

    pub(super) fn remove_medium(&self, id: MediumId) {
        self.remove_sounds(|own, _, _| own == id);
        self.media.particles.remove(|own, _, _| own == id);
        self.close_screens(|own, _| own == id);
    }

    pub(super) fn reload_media(&self, is_changed: &IsChanged) {
        let media = &self.media;
        media.sound_files.outdate(self, is_changed);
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

    /// Whether the entity, the behavior or the mod that it ends with is gone.
    fn is_orphan(&self, recipe: &Recipe) -> bool {
        recipe.entity.is_some_and(|entity| !self.world().contains(entity))
            || recipe.owner.is_some_and(|owner| self.phase_of(owner).is_none())
            || self.rank(recipe.maker).is_none()
    }
}
