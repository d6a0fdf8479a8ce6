//! Scripts' handles to controls, and their listeners.

use std::collections::BTreeSet;

use moonlet_gui::{Control, Event, Screen};
use moonlet_level::{Data, Text, did_you_mean};

use super::ledger::Ledger;
use super::{Gui, MediumId};
use crate::timers::Topic;
use crate::value::fault;
use crate::{Action, Fault, Handle, Hook, Simulation, TimerId, Value};

/// What a screen's root hears besides the events of controls.
const CLOSE: &str = "close";

/// A handle to a control. It stays good when its file is read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ControlId {
    /// The GUI that it is in.
    pub screen: MediumId,
    pub(super) serial: u32,
}

impl ControlId {
    /// The handle as a number.
    pub fn to_bits(self) -> u64 {
        self.screen.0 << 32 | u64::from(self.serial)
    }

    /// The handle that gave these bits.
    pub fn from_bits(bits: u64) -> Self {
        Self { screen: MediumId(bits >> 32), serial: bits as u32 }
    }
}

fn bad_argument(message: String) -> Fault {
    fault("bad-argument", message)
}

fn plain(value: &Value) -> Data {
    value.resolve(&|_| Data::Nil)
}

/// `click` for `onClick`.
fn event_of_key(key: &str) -> Option<String> {
    key.strip_prefix("on").filter(|event| event.starts_with(char::is_uppercase)).map(str::to_lowercase)
}

impl Simulation {
    /// Runs `work` on a control and its screen. `work` is given the way from a control to its handle.
    pub fn control<T>(
        &self,
        id: ControlId,
        work: impl FnOnce(&Screen, Control, &dyn Fn(Control) -> ControlId) -> T,
    ) -> Result<T, Fault> {
        self.edit_control(id, |gui, control| {
            Ok(work(&gui.screen, control, &|other| ControlId { serial: gui.ledger.serial_of(other), ..id }))
        })
    }

    fn edit_control<T>(
        &self,
        id: ControlId,
        work: impl FnOnce(&mut Gui, Control) -> Result<T, String>,
    ) -> Result<T, Fault> {
        let found = |gui: &mut Gui| {
            gui.ledger.control_of(id.serial).filter(|&it| gui.screen.contains(it)).map(|it| work(gui, it))
        };
        let gone = || {
            fault("removed-control", "this control was removed").with_hint("check `valid` first".to_owned())
        };
        self.media.guis.with(id.screen, found).flatten().ok_or_else(gone)?.map_err(bad_argument)
    }

    /// A screen's root, or a 3D button's one control.
    pub(super) fn top_control(&self, screen: MediumId) -> Option<ControlId> {
        let items = self.media.guis.items.borrow();
        let (_, gui) = items.get(&screen)?;
        let top = gui.button.as_ref().map_or(gui.screen.root(), |button| button.control);
        Some(ControlId { screen, serial: gui.ledger.serial_of(top) })
    }

    /// The first control of this name in any GUI, the topmost first.
    pub fn find_control(&self, name: &str) -> Option<ControlId> {
        let find = |(&screen, (_, gui)): (&MediumId, &(_, Gui))| {
            Some(ControlId {
                screen,
                serial: gui.ledger.serial_of(gui.screen.find(gui.screen.root(), name)?),
            })
        };
        self.media.guis.items.borrow().iter().rev().find_map(find)
    }

    /// Left, top, width and height, in the pixels of its screen.
    pub fn control_rectangle(&self, id: ControlId) -> Result<[f32; 4], Fault> {
        self.laid_out(id.screen, |_| ());
        self.control(id, |screen, control, _| screen.rectangle(control))
    }

    /// A property's value.
    pub fn control_property(&self, id: ControlId, key: &str) -> Result<Value, Fault> {
        self.edit_control(id, |gui, control| gui.screen.get(control, key))
            .map(|value| value.resolve(&|_| Value::Nil))
    }

    /// Changes a property, or with a key such as `onClick` adds a listener.
    pub fn set_control_property(&self, id: ControlId, key: &str, value: &Value) -> Result<(), Fault> {
        if let Some(event) = event_of_key(key) {
            let action = match value {
                Value::Text(method) => Action::Method(method.clone()),
                Value::Reference(Handle::Function(function)) => Action::Function(function.clone()),
                _ => return Err(bad_argument(format!("{key} must be a function or a method's name"))),
            };
            return self.listen_to_control(id, &event, action).map(drop);
        }
        self.edit_control(id, |gui, control| {
            let value = plain(value);
            gui.screen.set(control, key, &value)?;
            if gui.is_from_file() {
                gui.ledger.written.insert((id.serial, key.into()), value);
            }
            Ok(())
        })
    }

    /// Adds a control with its children and listeners, or else none of them.
    pub fn add_control(&self, parent: ControlId, description: &Value) -> Result<ControlId, Fault> {
        if !matches!(description, Value::Table(_)) {
            return Err(bad_argument(
                "a control is a table, such as {type = \"TextBlock\", text = \"Hello\"}".to_owned(),
            ));
        }
        if matches!(description, Value::Table(entries) if entries.len() > description.fields().count()) {
            return Err(bad_argument("a control's children go in a list named \"children\"".to_owned()));
        }
        let (later, own): (Vec<_>, Vec<_>) =
            description.fields().partition(|(key, _)| &***key == "children" || event_of_key(key).is_some());
        let own = Data::record(own.into_iter().map(|(key, value)| (key.clone(), plain(value))));
        let serial = self.edit_control(parent, |gui, parent| {
            let serial = gui.screen.add(parent, &own).map(|control| gui.ledger.serial_of(control))?;
            gui.ledger.added.extend(gui.is_from_file().then_some((serial, own)));
            Ok(serial)
        })?;
        let id = ControlId { serial, ..parent };
        let finish = |(key, value): (&Text, &Value)| match &**key {
            "children" if value.fields().next().is_some() => self.add_control(id, value).map(drop),
            "children" => value.items().iter().try_for_each(|child| self.add_control(id, child).map(drop)),
            _ => self.set_control_property(id, key, value),
        };
        later.into_iter().try_for_each(finish).map(|()| id).inspect_err(|_| self.remove_control(id))
    }

    /// Removes it and all below it, if it is still there. A root is only emptied.
    pub fn remove_control(&self, id: ControlId) {
        let removed = self.edit_control(id, |Gui { screen, ledger, .. }, control| {
            screen.remove(control);
            let is_there =
                |ledger: &Ledger, serial| ledger.control_of(serial).is_some_and(|it| screen.contains(it));
            let known = ledger
                .listened
                .iter()
                .chain(ledger.added.keys())
                .chain(ledger.written.keys().map(|(serial, _)| serial));
            let gone = BTreeSet::from_iter(known.copied().filter(|&serial| !is_there(ledger, serial)));
            ledger.listened.retain(|serial| !gone.contains(serial));
            ledger.added.retain(|serial, _| !gone.contains(serial));
            ledger.written.retain(|(serial, _), _| !gone.contains(serial));
            Ok(gone)
        });
        self.cancel_control_listeners(id.screen, removed.into_iter().flatten());
    }

    /// Gives a control the keyboard and the pad, or takes them from its screen.
    pub fn focus_control(&self, id: ControlId, is_focused: bool) -> Result<(), Fault> {
        self.laid_out(id.screen, |_| ());
        self.edit_control(id, |gui, control| {
            match control == gui.screen.root() && is_focused {
                true => gui.screen.focus_first(),
                false => gui.screen.focus(is_focused.then_some(control)),
            }
            Ok(())
        })
    }

    /// Does `action` with the control at each such event, while the running behavior lasts.
    pub fn listen_to_control(&self, id: ControlId, event: &str, action: Action) -> Result<TimerId, Fault> {
        let topic = self.control_topic(id, event)?;
        let owner = self
            .current_behavior()
            .ok_or_else(|| bad_argument("a listener needs an owner: add it in a hook".to_owned()))?;
        self.add_listener(owner, topic, action)
    }

    /// The topic of a control's event, which is then known to have listeners.
    pub(in crate::simulation) fn control_topic(&self, id: ControlId, event: &str) -> Result<Topic, Fault> {
        let names = || Event::ALL.iter().map(|event| event.name()).chain([CLOSE]);
        let event = names().find(|name| *name == event).ok_or_else(|| {
            let hint = did_you_mean(event, names())
                .unwrap_or_else(|| format!("there are: {}", Vec::from_iter(names()).join(", ")));
            bad_argument(format!("there is no event \"{event}\"")).with_hint(hint)
        })?;
        self.edit_control(id, |gui, _| Ok(gui.ledger.listened.insert(id.serial)))?;
        Ok(Topic::Control(id, event))
    }

    pub(super) fn cancel_control_listeners(&self, screen: MediumId, serials: impl Iterator<Item = u32>) {
        for serial in serials {
            for event in Event::ALL.iter().map(|event| event.name()).chain([CLOSE]) {
                let listeners = self.listeners_of(&Topic::Control(ControlId { screen, serial }, event));
                listeners.into_iter().for_each(|timer| self.cancel(timer));
            }
        }
    }

    /// Tells a control's listeners and its entity of an event, or with none that its screen is closing.
    pub(super) fn tell_control(&self, id: ControlId, event: Option<Event>) {
        let (name, control) = (event.map_or(CLOSE, Event::name), Value::Reference(Handle::Control(id)));
        let entity = self.media.guis.items.borrow().get(&id.screen).and_then(|(recipe, _)| recipe.entity);
        self.run_listeners(&Topic::Control(id, name), std::slice::from_ref(&control));
        if let Some((entity, event)) = entity.zip(event) {
            self.call_nearest(entity, Hook::GuiEvent, &[Value::Text(name.into()), control]);
            self.follow_button(id.screen, event);
        }
    }
}
