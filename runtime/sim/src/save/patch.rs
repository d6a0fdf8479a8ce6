//! The fields of some settings that scripts have changed. The others follow the level's file.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch(Map<String, Json>);

impl Patch {
    pub(crate) fn between<T: Serialize + PartialEq>(authored: &T, now: &T) -> Self {
        if authored == now {
            return Self::default();
        }
        let (before, mut fields) = (fields_of(authored), fields_of(now));
        fields.retain(|key, value| before.get(key) != Some(value));
        Self(fields)
    }

    /// A patch that does not fit, or has a number beyond `most`, changes nothing.
    pub(crate) fn over<T: Serialize + DeserializeOwned>(&self, authored: T, most: f32) -> T {
        if self.0.is_empty() || !self.0.values().all(|value| is_within(value, most.into())) {
            return authored;
        }
        let mut fields = fields_of(&authored);
        fields.extend(self.0.clone());
        serde_json::from_value(Json::Object(fields)).unwrap_or(authored)
    }
}

fn fields_of(settings: &impl Serialize) -> Map<String, Json> {
    if let Ok(Json::Object(fields)) = serde_json::to_value(settings) { fields } else { Map::new() }
}

fn is_within(value: &Json, most: f64) -> bool {
    match value {
        Json::Array(items) => items.iter().all(|item| is_within(item, most)),
        Json::Object(fields) => fields.values().all(|field| is_within(field, most)),
        other => other.as_f64().is_none_or(|number| number.abs() <= most),
    }
}
