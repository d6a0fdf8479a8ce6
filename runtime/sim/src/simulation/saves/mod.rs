//! Saving the running game, and loading it.
//!
//! A save is the difference between the game and its files. Loading lays the level out afresh and applies
//! that difference, so whatever play has not changed follows the files as they are then.

mod behaviors;
mod capture;
mod changes;
mod entities;
mod naming;
mod rebuilding;
mod rehearsal;
mod restore;
mod slots;
mod timers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use moonlet_level::{AssetPath, Data, Level, Problem, Text};

pub(super) use self::capture::changed_fields;
pub use self::slots::{SaveListing, SavePlace};
use super::Simulation;
use super::behaviors::Phase;
use crate::save::{self, Save, Section, Summary, Tree};
use crate::value::fault;
use crate::{Action, BehaviorId, Fault, Hook, PackageId, Span, Value};

const MAX_INFO_BYTES: usize = 1 << 16;
const MAX_REQUESTS: usize = 64;

#[derive(Default)]
pub(super) struct Saves {
    requests: RefCell<Vec<Request>>,
    load: RefCell<Option<Box<Load>>>,
    /// The mods' sections of the save that was loaded, for when any of those mods is not running.
    carried: RefCell<Vec<Section>>,
    activity: Cell<Activity>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Activity {
    #[default]
    Playing,
    Saving,
    Leaving,
    Restoring,
}

/// A save that is to be made when the frame ends.
pub(super) struct Request {
    package: PackageId,
    slot: Text,
    info: Data,
    on_done: Option<(BehaviorId, Action)>,
    pub(super) follows_level_change: bool,
}

/// A save that has been read, with its level.
pub(super) struct Load {
    save: Save,
    level: Rc<Level>,
}

impl Simulation {
    /// Asks for a save into one of the package's slots, at the end of this frame.
    ///
    /// `on_done` is given whether that went well, and else the reason.
    pub fn save_game(
        &self,
        package: PackageId,
        (slot, info): (Text, Data),
        on_done: Option<(BehaviorId, Action)>,
    ) -> Result<(), Fault> {
        let package = self.acting_for(self.maker(package));
        let refuse = |when| Err(fault("bad-argument", format!("the game cannot be saved while {when}")));
        match self.saves.activity.get() {
            Activity::Playing => {}
            Activity::Saving => return refuse("it is being saved"),
            Activity::Leaving => return refuse("its level is being left: call Save before Load or Quit"),
            Activity::Restoring => return Ok(()),
        }
        self.check_new_slot(package, &slot)?;
        on_done.iter().try_for_each(|(owner, action)| self.check_action(*owner, action))?;
        if info.weight() > MAX_INFO_BYTES {
            return Err(fault("limit", "a save's info holds at most 64 kB"));
        }
        self.allow_saving_game(package)?;
        let follows_level_change = self.next_level.borrow().is_some() || self.saves.load.borrow().is_some();
        let requests = &mut *self.saves.requests.borrow_mut();
        requests.retain(|it| it.on_done.is_some() || (it.package, &it.slot) != (package, &slot));
        if requests.len() >= MAX_REQUESTS {
            return Err(fault("limit", format!("at most {MAX_REQUESTS} saves can be made in one frame")));
        }
        requests.push(Request { package, slot, info, on_done, follows_level_change });
        Ok(())
    }

    /// Reads a save, and goes on from it at the end of this frame, or else in place of the first level.
    pub fn load_game(&self, place: SavePlace) -> Result<(), Fault> {
        if self.is_restoring() {
            return Ok(());
        }
        self.allow_level_change()?;
        let read = || {
            let mut save = save::read(&self.read_save(place)?)?;
            if !save.game.is_empty() && save.game != self.project().game.name {
                let message = format!("this save is of a game named {:?}", format!("{:.100}", save.game));
                self.report(Problem::warning("other-game", message));
            }
            Ok(Load { level: self.level_of(&mut save)?, save })
        };
        let load =
            self.in_span(Span::System("load"), || self.unmetered(read)).map_err(|it| place.blame(it))?;
        self.saves.load.replace(Some(Box::new(load)));
        self.next_level.take();
        Ok(())
    }

    /// If the level has gone with its mod, the save is left with what outlives a level.
    fn level_of(&self, save: &mut Save) -> Result<Rc<Level>, Fault> {
        let (owner, path) = &save.level;
        let (package, path) = match self.saved_package(owner) {
            Some(package) => (package, AssetPath::new(path).map_err(|cause| fault("bad-path", cause))?),
            None => {
                let message =
                    format!("the save's level went with the mod \"{owner:.100}\", so the first one starts");
                self.report(Problem::warning("missing-mod", message));
                save.sections.iter_mut().for_each(Section::leave_level);
                let (mut clock, sections) = (save.clock.clone(), std::mem::take(&mut save.sections));
                clock.scale = 1.0;
                *save = Save { clock, sections, ..Save::default() };
                (PackageId::GAME, self.project().level.clone())
            }
        };
        let (first, project) = (self.level(), self.project());
        if self.visits() == 0 && (self.owner_of(&first), &first.path) == (package, &path) {
            return Ok(first);
        }
        let is_there = project.files_of(self.declared(&project, package)?).contains(&path);
        let level = is_there.then(|| self.read_level(package, &path)).flatten();
        level
            .map(Rc::new)
            .ok_or_else(|| fault("missing-file", format!("this save's level, {path}, cannot be read")))
    }

    pub(super) fn take_load(&self) -> Option<Box<Load>> {
        self.saves.load.take()
    }

    /// Makes those of the saves that were asked for which pass a test.
    pub(super) fn write_saves(&self, is_due: impl Fn(&Request) -> bool) {
        let due = Vec::from_iter(self.saves.requests.borrow_mut().extract_if(.., |request| is_due(request)));
        if due.is_empty() {
            return;
        }
        self.in_span(Span::System("save"), || {
            self.during(Activity::Saving, || self.while_loading(|| self.announce_save()));
            self.settle_stops();
            let json = save::to_json(&self.capture_game());
            let outcomes = Vec::from_iter(
                due.iter().map(|it| self.write_slot(it, json.as_ref().map_err(Clone::clone)?)),
            );
            due.into_iter().zip(outcomes).for_each(|(request, outcome)| self.tell_outcome(request, outcome));
            self.settle_stops();
        });
    }

    fn announce_save(&self) {
        let ids = self.behaviors.borrow().ids();
        for id in
            ids.into_iter().filter(|&id| matches!(self.phase_of(id), Some(Phase::Running | Phase::Suspended)))
        {
            self.call_hook(id, Hook::Save, &[]);
        }
    }

    fn write_slot(&self, Request { package, slot, info, .. }: &Request, json: &str) -> Result<(), Fault> {
        let summary = Summary {
            level: self.level().name.clone(),
            elapsed: self.clock().elapsed,
            info: Tree::plain(info),
        };
        self.storage.write_save(
            self.slot_owner(*package).as_deref(),
            slot,
            Some(&save::seal(&summary, json)?),
        )
    }

    fn tell_outcome(&self, request: Request, outcome: Result<(), Fault>) {
        match (request.on_done.filter(|(owner, _)| self.phase_of(*owner) == Some(Phase::Running)), outcome) {
            (Some((owner, action)), outcome) => {
                let reason = outcome.err().map_or(Value::Nil, |fault| Value::Text(fault.message.into()));
                self.perform(owner, &action, &[Value::Bool(reason.is_nil()), reason]);
            }
            (None, outcome) => self.report_all(outcome.err().map(|fault| *fault)),
        }
    }

    fn during(&self, activity: Activity, work: impl FnOnce()) {
        let former = self.saves.activity.replace(activity);
        work();
        self.saves.activity.set(former);
    }

    /// For the hooks that take a level apart, in which nothing whole is left to save.
    pub(super) fn while_leaving(&self, work: impl FnOnce()) {
        self.during(Activity::Leaving, work);
    }

    pub(super) fn is_restoring(&self) -> bool {
        self.saves.activity.get() == Activity::Restoring
    }

    pub(super) fn leave_carried_level(&self) {
        self.saves.carried.borrow_mut().iter_mut().for_each(Section::leave_level);
    }

    /// What a save calls a package.
    pub(super) fn saved_name(&self, package: PackageId) -> Text {
        if package.is_mod() { self.package(package).name.clone() } else { Text::default() }
    }

    /// The package that a save calls so, if it is running.
    pub(super) fn saved_package(&self, name: &str) -> Option<PackageId> {
        if name.is_empty() {
            Some(PackageId::GAME)
        } else {
            self.mod_named(name).filter(|&id| self.rank(id).is_some())
        }
    }
}
