//! Buses: the volumes that groups of sounds share.

use std::collections::BTreeMap;

use moonlet_level::Text;

use crate::value::fault;
use crate::{Fault, Simulation};

pub(super) const MASTER: &str = "master";
const STANDARD_BUSES: [&str; 3] = [MASTER, "music", "effects"];
const MAX_BUSES: usize = 32;

pub(super) type Buses = BTreeMap<Text, f32>;

impl Simulation {
    /// The standard buses, and then each that has been named.
    pub fn buses(&self) -> Vec<Text> {
        let buses = self.media.buses.borrow();
        let named = buses.keys().filter(|name| !STANDARD_BUSES.contains(&&***name)).cloned();
        STANDARD_BUSES.into_iter().map(Text::from).chain(named).collect()
    }

    /// 1 unless it was set.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.media.buses.borrow().get(bus).copied().unwrap_or(1.0)
    }

    /// It lasts from level to level.
    pub fn set_bus_volume(&self, bus: &Text, volume: f32) -> Result<(), Fault> {
        self.note_bus(bus);
        let too_many = || fault("limit", format!("there can be at most {MAX_BUSES} buses"));
        self.media.buses.borrow_mut().get_mut(bus).map(|own| *own = volume).ok_or_else(too_many)
    }

    pub(super) fn note_bus(&self, bus: &Text) {
        let buses = &mut *self.media.buses.borrow_mut();
        if buses.len() < MAX_BUSES || STANDARD_BUSES.contains(&&**bus) {
            buses.entry(bus.clone()).or_insert(1.0);
        }
    }
}
