//! The manifest as its file has it. A loaded level cannot tell a value that was left out from a refused one.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{Data, Text};

pub(super) struct Written<'a> {
    /// Everything but the rows.
    pub(super) root: Data,
    /// Parsed one at a time, to spare memory.
    rows: Vec<&'a RawValue>,
}

impl<'a> Written<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut top: BTreeMap<Text, &RawValue> = serde_json::from_str(text).ok()?;
        let rows = serde_json::from_str(top.remove("entities")?.get()).ok()?;
        Some(Self { root: Data::record(top.into_iter().map(|(key, json)| (key, parse(json)))), rows })
    }

    pub(super) fn row(&self, index: usize) -> Data {
        self.rows.get(index).map(|json| parse(json)).unwrap_or_default()
    }
}

fn parse(json: &RawValue) -> Data {
    serde_json::from_str(json.get()).unwrap_or_default()
}
