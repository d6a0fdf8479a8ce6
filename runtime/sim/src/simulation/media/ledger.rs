//! Keeps scripts' handles to controls, and their changes, when a GUI's file is read again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use moonlet_gui::{Control, Screen};
use moonlet_level::{Data, Text};

/// What scripts know of a screen and have done to it, by the serial numbers of their handles.
#[derive(Default)]
pub(super) struct Ledger {
    /// The controls that stand for those of earlier trees.
    heirs: BTreeMap<u32, Control>,
    inherited: HashMap<Control, u32>,
    /// Any other control's handle is this much above its own number.
    first_serial: u32,
    /// These two are kept only for a screen from a file.
    pub(super) added: BTreeMap<u32, Data>,
    pub(super) written: BTreeMap<(u32, Text), Data>,
    pub(super) listened: BTreeSet<u32>,
    pub(super) is_closing: bool,
}

impl Ledger {
    pub(super) fn serial_of(&self, control: Control) -> u32 {
        self.inherited.get(&control).copied().unwrap_or(self.first_serial.wrapping_add(control.to_bits()))
    }

    pub(super) fn control_of(&self, serial: u32) -> Option<Control> {
        self.heirs.get(&serial).copied().or(serial.checked_sub(self.first_serial).map(Control::from_bits))
    }

    /// Finds each control again by its name, or else by its place, and repeats what scripts have done.
    pub(super) fn carry_over(&mut self, former: &Screen, screen: &mut Screen) {
        let (mut heirs, mut pending) = (BTreeMap::new(), vec![(former.root(), Some(screen.root()))]);
        let mut last_serial = self.first_serial;
        while let Some((old, new)) = pending.pop() {
            last_serial = last_serial.max(self.serial_of(old));
            heirs.extend(new.map(|new| (self.serial_of(old), new)));
            for (index, &child) in former.children(old).iter().enumerate() {
                let name = telling_name(former, child);
                let heir = match (self.added.get(&self.serial_of(child)), name) {
                    (Some(description), _) => new.and_then(|parent| screen.add(parent, description).ok()),
                    (None, Some(name)) => screen.find(screen.root(), &name),
                    (None, None) => new.and_then(|parent| screen.children(parent).get(index).copied()),
                };
                pending.push((child, heir.filter(|&heir| screen.class(heir) == former.class(child))));
            }
        }
        self.written.retain(|(serial, key), value| {
            heirs.get(serial).is_some_and(|&heir| screen.set(heir, key, value).is_ok())
        });
        screen.focus(former.focused().and_then(|old| heirs.get(&self.serial_of(old)).copied()));
        self.inherited = heirs.iter().map(|(&serial, &heir)| (heir, serial)).collect();
        (self.heirs, self.first_serial) = (heirs, last_serial.saturating_add(1));
    }
}

/// The control's name, if a search for that finds this control.
pub(super) fn telling_name(screen: &Screen, control: Control) -> Option<Text> {
    let name = screen.get(control, "name").ok()?.as_text().cloned();
    name.filter(|name| !name.is_empty() && screen.find(screen.root(), name) == Some(control))
}
