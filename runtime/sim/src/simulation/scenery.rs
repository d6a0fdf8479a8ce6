//! The level's settings for its picture as scripts have changed them.

use std::rc::Rc;

use moonlet_level::{Data, Field, FieldKind, Graphics, Level, Reader, SceneSettings, did_you_mean};

use super::Simulation;
use crate::value::fault;
use crate::{Fault, PackageId};

/// These have homes of their own in the script API.
const NOT_GRAPHICS: [&str; 5] =
    ["inputActions", "defaultInputMap", "gravity", "collisionLayers", "navigation"];
const MAX_SETTINGS_BYTES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Scenery {
    settings: Rc<Data>,
    shadow_refreshes: u64,
}

impl Simulation {
    /// The `scene` block as it is now. Each change gives a new `Rc`.
    pub fn scene_settings(&self) -> Rc<Data> {
        self.scenery.borrow().settings.clone()
    }

    /// The setting at a path such as `fog.density`.
    pub fn scene_setting(&self, path: &str) -> Result<Data, Fault> {
        field_at(path)?;
        let settings = self.scene_settings();
        Ok(path.split('.').try_fold(&*settings, |data, key| data.get(key)).cloned().unwrap_or_default())
    }

    /// `value` is as in a manifest. A table changes the keys that it has, `true` turns a block on, and nothing off.
    pub fn set_scene_setting(&self, package: PackageId, path: &str, value: &Data) -> Result<(), Fault> {
        let value = self.located(package, &field_at(path)?.kind, value)?;
        let outer = path.rsplit_once('.').map(|(outer, _)| self.scene_setting(outer)).transpose()?;
        if value.is_nil() && outer.is_some_and(|block| block.is_nil()) {
            return Ok(());
        }
        let change = path.rsplit('.').fold(value, |inner, key| Data::record([(key, inner)]));
        let settings = self.scene_settings();
        // Through JSON, vectors and references become the lists and the text that a reader takes.
        let mut raw: Data = serde_json::from_str(&settings.to_string()).unwrap_or_default();
        merge(&mut raw, &implied_by(&change, path, &settings));
        merge(&mut raw, &change);
        if raw.weight() > MAX_SETTINGS_BYTES + settings.weight() {
            return Err(fault("limit", "this is too large for a setting"));
        }
        self.read_setting(path.split('.').next().unwrap_or_default(), &raw)
    }

    /// Checks one key of a `scene` block as a manifest writes it, and takes it on.
    pub(super) fn read_setting(&self, key: &str, raw: &Data) -> Result<(), Fault> {
        let schema = SceneSettings::schema();
        let field = inner_fields(&schema.kind).iter().find(|field| &*field.name == key);
        let read = Reader::strictly(|reader| {
            field.map(|it| reader.field_of(raw, it).unwrap_or(it.default.clone()))
        })?;
        self.replace_setting(key, read.unwrap_or_default());
        Ok(())
    }

    /// How the project wants to be shown.
    pub fn graphics(&self) -> Graphics {
        self.found.borrow().graphics
    }

    /// Has frozen shadows drawn again.
    pub fn refresh_shadows(&self) {
        self.scenery.borrow_mut().shadow_refreshes += 1;
    }

    /// How often that was asked for.
    pub fn shadow_refreshes(&self) -> u64 {
        self.scenery.borrow().shadow_refreshes
    }

    pub(super) fn reset_scenery(&self, level: &Level) {
        self.scenery.borrow_mut().settings = Rc::new(level.scene.fields.clone());
        self.release_side_files();
    }

    /// What was not edited stays as scripts have set it.
    pub(super) fn follow_scene_edits(&self, former: &Level, level: &Level) {
        let [before, now] = [former, level].map(|level| &level.scene.fields);
        for (key, _) in before.fields().chain(now.fields()).filter(|(key, _)| before.get(key) != now.get(key))
        {
            self.replace_setting(key, now.get(key).cloned().unwrap_or_default());
        }
    }

    fn replace_setting(&self, key: &str, value: Data) {
        let settings = &mut self.scenery.borrow_mut().settings;
        *settings = Rc::new(settings.with_field(key, value));
    }

    /// A script names files as it does prefabs, and writes `true` for a block with its defaults.
    fn located(&self, package: PackageId, kind: &FieldKind, value: &Data) -> Result<Data, Fault> {
        Ok(match (kind, value) {
            (FieldKind::File, Data::Text(name)) => Data::Text(self.locate_side_file(package, name)?.into()),
            (FieldKind::Record(_), Data::Bool(false)) => Data::Nil,
            (FieldKind::Record(fields), Data::Bool(true)) => {
                let switch = fields.iter().filter(|field| &*field.name == "enabled");
                Data::record(switch.map(|field| (field.name.clone(), Data::Bool(true))))
            }
            (FieldKind::Record(_), Data::List(items)) if items.is_empty() => Data::Table(Vec::new()),
            (FieldKind::List(item), Data::List(items)) => {
                Data::List(items.iter().map(|it| self.located(package, item, it)).collect::<Result<_, _>>()?)
            }
            (FieldKind::Record(fields), Data::Table(_)) => {
                let entry = |(key, inner): (&moonlet_level::Text, &Data)| {
                    let kind =
                        fields.iter().find(|field| field.name == *key).map_or(&FieldKind::Any, |it| &it.kind);
                    Ok((key.clone(), self.located(package, kind, inner)?))
                };
                Data::record(value.fields().map(entry).collect::<Result<Vec<_>, Fault>>()?)
            }
            _ => value.clone(),
        })
    }
}

fn inner_fields(kind: &FieldKind) -> &[Field] {
    if let FieldKind::Record(fields) = kind { fields } else { &[] }
}

fn field_at(path: &str) -> Result<Field, Fault> {
    path.split('.').try_fold(SceneSettings::schema(), |outer, key| {
        let known = || inner_fields(&outer.kind).iter().filter(|field| !NOT_GRAPHICS.contains(&&*field.name));
        known().find(|field| &*field.name == key).cloned().ok_or_else(|| {
            let hint = did_you_mean(key, known().map(|field| &*field.name));
            Box::new(
                fault("unknown-field", format!("there is no graphics setting \"{path}\"")).with_hint(hint),
            )
        })
    })
}

/// What must change too, for a change to do just what it says.
fn implied_by(change: &Data, path: &str, settings: &Data) -> Data {
    let mut implied = Vec::new();
    let is_given =
        |key| change.get("environment").and_then(|sky| sky.get(key)).is_some_and(|it| !it.is_nil());
    if is_given("file") || is_given("faces") {
        // The newest source of a sky replaces the others.
        implied
            .push(("environment", Data::record(["file", "faces", "useDefault"].map(|key| (key, Data::Nil)))));
    }
    // One effect must not bring the block's default tone map with it.
    let is_one_effect =
        path.strip_prefix("postProcessing.").is_some_and(|key| !key.starts_with("toneMapping"));
    if is_one_effect && settings.get("postProcessing").is_none() {
        implied.push(("postProcessing", Data::record([("toneMapping", Data::Bool(false))])));
    }
    Data::record(implied)
}

/// Nothing removes a key, which then has its default.
fn merge(base: &mut Data, change: &Data) {
    let Data::Table(changes) = change else { return *base = change.clone() };
    let mut entries = if let Data::Table(entries) = std::mem::take(base) { entries } else { Vec::new() };
    for (key, value) in changes {
        let place = entries.iter().position(|(own, _)| own == key);
        let mut merged = place.map(|place| entries.remove(place).1).unwrap_or_default();
        merge(&mut merged, value);
        entries.extend((!merged.is_nil()).then(|| (key.clone(), merged)));
    }
    *base = Data::Table(entries);
}
