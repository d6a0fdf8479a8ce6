//! Where saves are kept. The game and each mod have slots of their own.

use std::path::Path;

use moonlet_level::{Data, Text};

use crate::value::fault;
use crate::{Fault, PackageId, Simulation, save};

const MAX_NAME_BYTES: usize = 64;
const MAX_SLOTS: usize = 1000;
/// A mod can have the game's own code save for it.
const MAX_SLOTS_FOR_MODS: usize = 64;
const MAX_SLOTS_OF_MOD: usize = 8;

/// Where a save is.
#[derive(Clone, Copy)]
pub enum SavePlace<'a> {
    /// A file that the player has named.
    File(&'a Path),
    /// A slot of the game's, or of the mod that is named.
    Slot(Option<&'a str>, &'a str),
}

impl SavePlace<'_> {
    /// A script's call is placed at its line, so a slot is named in the message.
    pub(super) fn blame(self, mut fault: Fault) -> Fault {
        match self {
            Self::File(path) => fault.file = Some(path.display().to_string()),
            Self::Slot(_, slot) => {
                (fault.file, fault.message) =
                    (None, format!("the slot \"{slot:.100}\" cannot be loaded: {}", fault.message));
            }
        }
        fault
    }
}

/// What a menu shows of a slot.
#[derive(Default)]
#[non_exhaustive]
pub struct SaveListing {
    /// Its name.
    pub slot: String,
    /// The seconds since it was written.
    pub age: f64,
    /// The name of its level.
    pub level: Text,
    /// The scaled seconds that had been played.
    pub elapsed: f64,
    /// What the script gave with it.
    pub info: Data,
    /// Why it cannot be loaded.
    pub refusal: Option<Fault>,
}

impl Simulation {
    /// The package's slots that pass a test, the newest first.
    pub fn list_saves(
        &self,
        package: PackageId,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<SaveListing>, Fault> {
        let owner = self.slot_owner(package);
        let describe = |(slot, age): (String, f64)| {
            let bytes = self.storage.read_save(SavePlace::Slot(owner.as_deref(), &slot));
            match bytes.and_then(|bytes| save::read_summary(&bytes)) {
                Ok(save::Summary { level, elapsed, info }) => {
                    SaveListing { slot, age, level, elapsed, info: info.to_plain(), refusal: None }
                }
                Err(refusal) => SaveListing { slot, age, refusal: Some(refusal), ..SaveListing::default() },
            }
        };
        let list = || {
            Ok(self
                .slots_of(package)?
                .into_iter()
                .filter(|(slot, _)| is_wanted(slot))
                .map(describe)
                .collect())
        };
        // A slow disk must not stop the game's menu, but a mod must not read without end.
        if self.current_package().is_some_and(PackageId::is_mod) { list() } else { self.unmetered(list) }
    }

    /// As [`load_game`](Self::load_game), from one of the package's slots.
    pub fn load_slot(&self, package: PackageId, slot: &str) -> Result<(), Fault> {
        self.load_game(SavePlace::Slot(self.slot_owner(package).as_deref(), slot))
    }

    /// Gives whether there was such a slot.
    pub fn delete_save(&self, package: PackageId, slot: &str) -> Result<bool, Fault> {
        check_name(slot)?;
        let is_there = !self.is_restoring() && self.slots_of(package)?.iter().any(|(name, _)| name == slot);
        if is_there {
            self.unmetered(|| self.storage.write_save(self.slot_owner(package).as_deref(), slot, None))?;
        }
        Ok(is_there)
    }

    pub(super) fn read_save(&self, place: SavePlace) -> Result<Vec<u8>, Fault> {
        if let SavePlace::Slot(_, slot) = place {
            check_name(slot)?;
        }
        self.storage.read_save(place)
    }

    /// Refuses a slot that the package may not write.
    pub(super) fn check_new_slot(&self, package: PackageId, slot: &str) -> Result<(), Fault> {
        check_name(slot)?;
        // A folder that cannot be read is told of when the save fails.
        let mut taken = Vec::from_iter(self.slots_of(package).into_iter().flatten().map(|(name, _)| name));
        let requests = self.saves.requests.borrow();
        taken.extend(requests.iter().filter(|it| it.package == package).map(|it| it.slot.to_string()));
        let most = match self.calls.borrow().instigator(PackageId::GAME) {
            _ if package.is_mod() => MAX_SLOTS_OF_MOD,
            Some(_) => MAX_SLOTS_FOR_MODS,
            None => MAX_SLOTS,
        };
        match taken.iter().find(|name| name.eq_ignore_ascii_case(slot)) {
            Some(name) if name != slot => Err(fault(
                "bad-argument",
                format!("the slot \"{slot}\" differs only by case from \"{name}\""),
            )),
            None if taken.len() >= most => {
                Err(fault("limit", format!("there are {most} slots already: delete one")))
            }
            _ => Ok(()),
        }
    }

    fn slots_of(&self, package: PackageId) -> Result<Vec<(String, f64)>, Fault> {
        let mut slots = self.storage.list_saves(self.slot_owner(package).as_deref())?;
        slots.retain(|(slot, _)| check_name(slot).is_ok());
        slots.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        Ok(slots)
    }

    /// A script of the game's that a mod has put to work has only that mod's slots.
    pub(super) fn slot_owner(&self, package: PackageId) -> Option<Text> {
        Some(self.acting_for(self.maker(package)))
            .filter(|it| it.is_mod())
            .map(|it| self.package(it).name.clone())
    }
}

/// A name that passes is a file's name on any system, and leads nowhere else.
fn check_name(slot: &str) -> Result<(), Fault> {
    let is_plain = slot.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -_".contains(&byte));
    let is_device = match slot.trim_end().to_ascii_lowercase().as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] => digit.is_ascii_digit(),
        _ => false,
    };
    let cause = match slot.len() {
        _ if is_device => "Windows keeps it for a device".to_owned(),
        1..=MAX_NAME_BYTES if is_plain => return Ok(()),
        _ => format!("use 1 to {MAX_NAME_BYTES} letters, digits, spaces, - and _"),
    };
    Err(fault("bad-argument", format!("{:?} is no name for a slot: {cause}", format!("{slot:.100}"))))
}
