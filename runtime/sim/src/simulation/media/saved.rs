//! Media in a save: what scripts have done to those of components, and the sounds that play on.

use glam::DVec3;
use moonlet_gui::Control;
use moonlet_level::{Data, Text};
use moonlet_particles::Emitter;
use serde::{Deserialize, Serialize};

use super::ledger::telling_name;
use super::sounds::State;
use super::{ControlId, Gui, MAX_PITCH, Medium, MediumId, Recipe, Sound, root_of};
use crate::fields::MAX_MAGNITUDE;
use crate::ramp::Ramp;
use crate::save::{BehaviorName, Patch, Tree, records};
use crate::simulation::saves::changed_fields;
use crate::{BehaviorId, Entity, Handle, PackageId, Simulation};

/// A control's own name if that finds it, and otherwise which child it is at each level.
type ControlPlace = (Text, Vec<usize>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum SavedMedium {
    Sound(Patch),
    /// For each system: whether it emits, and the rate that was set.
    Particles(Vec<(bool, Option<f32>)>),
    Label(Vec<(Text, Data)>),
    Gui(Vec<(ControlPlace, Text, Tree)>),
}

records! {
    /// One that a script has played.
    struct SavedSound {
        /// Whose file it is.
        package: Text,
        /// Of an AUDIO row.
        fields: Data,
        entity: Option<Text>,
        owner: Option<BehaviorName>,
        position: DVec3,
        persists: bool,
        state: Patch,
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Playing {
    state: State,
    time: f64,
    pitch: f32,
    loops: bool,
    volume: Ramp,
    envelope: Ramp,
}

impl Playing {
    fn of(&Sound { state, time, pitch, loops, volume, envelope, .. }: &Sound) -> Self {
        Self { state, time, pitch, loops, volume, envelope }
    }
}

impl Simulation {
    /// Gives nothing for one that is as its row made it.
    pub(in crate::simulation) fn save_medium(&self, entity: Entity, row: usize) -> Option<SavedMedium> {
        let media = &self.media;
        match self.medium_of_row(entity, row)? {
            Handle::Sound(id) => {
                media.sounds.items.borrow().get(&id).map(|it| SavedMedium::Sound(self.sound_patch(it)))
            }
            Handle::Particles(id) => media.particles.with(id, |particles| {
                SavedMedium::Particles(
                    particles.emitters.iter().map(|it| (it.is_emitting(), it.chosen_rate())).collect(),
                )
            }),
            Handle::Label(id) => media.labels.items.borrow().get(&id).and_then(|(recipe, label)| {
                Some(changed_fields(recipe.fields(), &label.fields))
                    .filter(|it| !it.is_empty())
                    .map(SavedMedium::Label)
            }),
            Handle::Control(top) => media.guis.with(top.screen, |gui| {
                let written = gui.ledger.written.iter().filter_map(|((serial, key), value)| {
                    Some((place_of(gui, *serial)?, key.clone(), Tree::plain(value)))
                });
                SavedMedium::Gui(written.collect())
            }),
            _ => None,
        }
    }

    /// What no longer fits the row or its file is left out.
    pub(in crate::simulation) fn restore_medium(&self, entity: Entity, row: usize, saved: &SavedMedium) {
        match (self.medium_of_row(entity, row), saved) {
            (Some(Handle::Sound(id)), SavedMedium::Sound(patch)) => {
                self.media.sounds.items.borrow_mut().get_mut(&id).into_iter().for_each(|(recipe, sound)| {
                    *sound = self.patched_sound(recipe, patch);
                });
            }
            (Some(Handle::Particles(id)), SavedMedium::Particles(states)) => {
                self.media.particles.with(id, |particles| {
                    let systems = particles.effect.iter().flat_map(|effect| &effect.systems).zip(states);
                    for (emitter, (system, &(is_emitting, rate))) in
                        particles.emitters.iter_mut().zip(systems)
                    {
                        *emitter = Emitter::new(system.clone());
                        rate.into_iter().for_each(|rate| emitter.set_rate(rate.clamp(0.0, MAX_MAGNITUDE)));
                        is_emitting.then(|| emitter.start());
                    }
                });
            }
            (Some(Handle::Label(id)), SavedMedium::Label(fields)) => {
                fields.iter().for_each(|(key, value)| _ = self.set_label_field(id, key, value));
            }
            (Some(Handle::Control(top)), SavedMedium::Gui(written)) => {
                for ((name, path), key, value) in written {
                    let control = self.control_at(top.screen, name, path);
                    control
                        .into_iter()
                        .for_each(|id| _ = self.set_control_property(id, key, &value.to_plain()));
                }
            }
            _ => {}
        }
    }

    fn sound_patch(&self, (recipe, sound): &(Recipe, Sound)) -> Patch {
        Patch::between(&Playing::of(&Sound::new(self, recipe)), &Playing::of(sound))
    }

    fn patched_sound(&self, recipe: &Recipe, patch: &Patch) -> Sound {
        let fresh = Sound::new(self, recipe);
        let Playing { state, time, pitch, loops, volume, envelope } =
            patch.over(Playing::of(&fresh), MAX_MAGNITUDE);
        let (volume, envelope) = (volume.within(MAX_MAGNITUDE), envelope.within(1.0));
        let mut sound = Sound { state, pitch: pitch.clamp(0.0, MAX_PITCH), loops, volume, envelope, ..fresh };
        sound.seek(time.max(0.0));
        sound
    }

    /// The sounds that a package has played and that loop or persist, with the behaviors that they end with.
    pub(in crate::simulation) fn save_sounds(
        &self,
        maker: PackageId,
    ) -> Vec<(MediumId, Option<BehaviorId>, SavedSound)> {
        let items = self.media.sounds.items.borrow();
        let lasting = items.iter().filter(|(_, (recipe, sound))| {
            recipe.maker == maker
                && !recipe.is_attached
                && (sound.loops || sound.persists)
                && !self.is_orphan(recipe)
        });
        let save = |(&id, item @ (recipe, sound)): (&MediumId, &(Recipe, Sound))| {
            let saved = SavedSound {
                package: self.saved_name(recipe.origin.package),
                fields: recipe.fields().clone(),
                entity: recipe.entity.map(|entity| self.world().id(entity)),
                owner: None,
                position: sound.position,
                persists: sound.persists,
                state: self.sound_patch(item),
            };
            (id, recipe.owner, saved)
        };
        lasting.map(save).collect()
    }

    pub(in crate::simulation) fn restore_sound(
        &self,
        (maker, owner): (PackageId, Option<BehaviorId>),
        saved: &SavedSound,
    ) -> Option<MediumId> {
        let entity = saved.entity.as_ref().map(|id| self.world().by_id(id).ok_or(())).transpose().ok()?;
        let (row, origin) =
            (self.registry.make("AUDIO", &saved.fields, &[]).ok()?, self.saved_package(&saved.package)?);
        let recipe = Recipe { entity, row, is_attached: false, origin: root_of(origin).ok()?, maker, owner };
        let position = saved.position.clamp(DVec3::splat(-1e15), DVec3::splat(1e15));
        let sound = Sound { position, persists: saved.persists, ..self.patched_sound(&recipe, &saved.state) };
        self.media.sounds.add(self, recipe, sound).ok()
    }

    /// Ends every sound that a script has played, since the save has its own music.
    pub(in crate::simulation) fn end_played_sounds(&self) {
        self.remove_sounds(|_, recipe, _| !recipe.is_attached);
    }

    /// The entity and the `index` of the row that has made a medium.
    pub(in crate::simulation) fn row_of_medium(&self, id: MediumId) -> Option<(Entity, usize)> {
        let media = &self.media;
        media
            .sounds
            .row_of(id)
            .or(media.particles.row_of(id))
            .or(media.labels.row_of(id))
            .or(media.guis.row_of(id))
    }

    /// The behaviors that have opened screens.
    pub(in crate::simulation) fn screen_owners(&self) -> Vec<BehaviorId> {
        self.media.guis.items.borrow().values().filter_map(|(recipe, _)| recipe.owner).collect()
    }

    /// Gives nothing for a control that a script has added.
    pub(in crate::simulation) fn place_of_control(&self, id: ControlId) -> Option<ControlPlace> {
        self.media.guis.with(id.screen, |gui| place_of(gui, id.serial))?
    }

    pub(in crate::simulation) fn control_at(
        &self,
        screen: MediumId,
        name: &str,
        path: &[usize],
    ) -> Option<ControlId> {
        self.media.guis.with(screen, |Gui { screen: tree, ledger, .. }| {
            let by_path =
                || path.iter().try_fold(tree.root(), |parent, &at| tree.children(parent).get(at).copied());
            let control = if name.is_empty() { by_path() } else { tree.find(tree.root(), name) };
            Some(ControlId { screen, serial: ledger.serial_of(control?) })
        })?
    }
}

fn place_of(Gui { screen, ledger, .. }: &Gui, serial: u32) -> Option<ControlPlace> {
    let control =
        ledger.control_of(serial).filter(|&it| screen.contains(it) && !ledger.added.contains_key(&serial))?;
    let name = telling_name(screen, control);
    let rank = |child: Control| screen.children(screen.parent(child)?).iter().position(|&it| it == child);
    let mut path =
        Vec::from_iter(std::iter::successors(Some(control), |&it| screen.parent(it)).filter_map(rank));
    path.reverse();
    Some(name.map_or((Text::default(), path), |name| (name, Vec::new())))
}
