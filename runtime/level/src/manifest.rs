//! Reads a `.scene.json` of version 4 or 5.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::json::syntax_problem;
use crate::level::MAX_ID_BYTES;
use crate::model::{Model, material_files};
use crate::{
    AssetPath, Camera, Component, ComponentRegistry, Data, Field, FieldKind, Files, Level, Light, Problem,
    Reader, SceneSettings, Text, Unit, scene,
};

/// The newest version of Moonlet's own additions, the top-level `moonlet`, that this build reads.
const ADDITIONS_VERSION: f64 = 1.0;
const PREFAB_VERSION: f64 = 1.0;

/// A manifest whose outline is sound. Its rows are read once the model has given their ids.
pub(crate) struct Manifest<'a> {
    pub(crate) model: Option<AssetPath>,
    /// With an empty list in place of the rows.
    root: Data,
    /// Parsed one at a time: as a whole tree they would take ten times the file's size.
    rows: Vec<&'a RawValue>,
}

/// What a row needs to find its node.
pub(crate) struct RowHead<'a> {
    pub(crate) index: usize,
    pub(crate) id: Text,
    pub(crate) name: Text,
    json: &'a RawValue,
    is_in_prefab: bool,
}

/// The rest of a row.
pub(crate) struct RowBody {
    pub(crate) components: Vec<Component>,
    /// `parent`, `visible`, `light`, `camera` and `animation`.
    pub(crate) fields: Data,
}

impl<'a> Manifest<'a> {
    pub(crate) fn parse(
        files: &Files,
        path: &AssetPath,
        text: &'a str,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let (root, rows) = split_rows(text)
            .map_or_else(|| serde_json::from_str(text).map(|root| (root, Vec::new())), Ok)
            .map_err(|error| problems.push(syntax_problem(&error, text).in_file(path)))
            .ok()?;
        let reader = &mut Reader::new(Some(path.as_str()), text, None, problems);
        if !matches!(root, Data::Table(_)) {
            reader.report(Problem::error("wrong-type", "a manifest must be a JSON object"));
            return None;
        }
        let is_prefab = root.get("prefab").is_some();
        let has_version = check_version(reader, &root);
        let model =
            reader.at_key("glb", |reader| (!is_prefab).then(|| model_path(reader, files, path, &root))?);
        let has_rows = matches!(root.get("entities"), Some(Data::List(_)));
        if !has_rows {
            let problem = Problem::error("missing-field", "\"entities\" must be a list, even an empty one");
            reader.at_key("entities", |reader| reader.report(problem));
        }
        (has_version && has_rows).then_some(Self { model, root, rows })
    }

    /// Whether it has no model, and its rows are its entities.
    pub(crate) fn is_prefab(&self) -> bool {
        self.root.get("prefab").is_some()
    }

    /// Whether Moonlet's own add-on wrote it, or a person did.
    pub(crate) fn is_moonlets(&self) -> bool {
        self.root.get("moonlet").is_some() || self.is_prefab()
    }

    /// Whether its lamps are in Blender's watts.
    pub(crate) fn has_blender_units(&self) -> bool {
        self.root.get("moonlet").is_some()
    }

    /// Everything at the top level but the rows.
    pub(crate) fn settings(&self, reader: &mut Reader) -> Data {
        let others = ["version", "moonlet", "prefab", "exporterVersion", "stamp", "glb", "entities"];
        reader.record(&Level::settings_schema(), &self.root, &others)
    }

    /// What the exporter wrote into both of the level's files, to tell that they belong together.
    pub(crate) fn stamp(&self) -> Option<&Text> {
        self.root.get("stamp")?.as_text()
    }

    /// The rows that say which object they are about.
    pub(crate) fn rows(&self, reader: &mut Reader) -> Vec<RowHead<'a>> {
        let head = |(index, &json): (usize, &&'a RawValue)| {
            let row = serde_json::from_str::<Data>(json.get());
            let name = row.as_ref().ok().and_then(|row| row.get("name")?.as_text().cloned());
            let unreadable =
                |error| Box::new(Problem::error("bad-json", format!("this row is skipped: {error}")));
            let head =
                row.map_err(unreadable).and_then(|row| RowHead::new(index, &row, json, self.is_prefab()));
            head.map_err(|problem| reader.at_row(index, name.as_ref(), |reader| reader.report(*problem))).ok()
        };
        self.rows.iter().enumerate().filter_map(head).collect()
    }
}

/// The top level and the unparsed rows, if the outline is that of a manifest.
pub(crate) fn split_rows(text: &str) -> Option<(Data, Vec<&RawValue>)> {
    let mut top: BTreeMap<Text, &RawValue> = serde_json::from_str(text).ok()?;
    let rows = serde_json::from_str(top.remove("entities")?.get()).ok()?;
    let others = top.into_iter().map(|(key, json)| Some((key, serde_json::from_str(json.get()).ok()?)));
    let fields: Option<Vec<_>> = others.chain([Some(("entities".into(), Data::List(Vec::new())))]).collect();
    Some((Data::record(fields?), rows))
}

impl Level {
    /// The schema of a manifest's settings: all of its top level that an author chooses, but the rows.
    pub fn settings_schema() -> Vec<Field> {
        vec![
            Field::bool("debug", true, "Allows debug keys and overlays."),
            SceneSettings::schema(),
            scene::node_materials(),
            scene::detail_maps(),
            material_files(),
        ]
    }

    /// The schema of a row, less its id, name and components.
    pub fn row_schema() -> Vec<Field> {
        let event = vec![
            Field::text("clip", "", "The clip that it is in."),
            Field::float("time", 0.0, "How far into the clip, in seconds.").unit(Unit::Seconds).at_least(0.0),
            Field::text("name", "", "What the hook is told."),
        ];
        let animation = vec![
            Field::bool("autoPlay", false, "Plays a clip from the start."),
            Field::text("clip", "", "The clip to play."),
            Field::bool("loop", true, "Whether it repeats."),
            Field::float("speed", 1.0, "Playback rate."),
            Field::list("clips", FieldKind::Text, "The names of the entity's clips."),
            Field::rows("events", event, "Moments of the clips that `OnAnimationEvent` hears of."),
        ];
        vec![
            Field::entity("parent", "The direct parent. Transforms follow the glb."),
            Field::optional("visible", FieldKind::Bool, "False hides the entity and all below it."),
            Light::schema(),
            Camera::schema(),
            Field::optional_record("animation", animation, "Autoplay settings."),
        ]
    }
}

impl<'a> RowHead<'a> {
    fn new(index: usize, raw: &Data, json: &'a RawValue, is_in_prefab: bool) -> Result<Self, Box<Problem>> {
        let missing = |key| {
            let message = format!("this row has no \"{key}\" string, so it is skipped");
            let hint = r#"a row looks like {"id": "door-1", "name": "Door", "components": []}"#;
            let unquoted = raw.get(key).filter(|value| value.as_number().is_some());
            let hint = unquoted.map_or(hint.to_owned(), |number| format!("did you mean \"{number}\"?"));
            Box::new(Problem::error("missing-field", message).with_hint(hint))
        };
        let id = raw.get("id").or(raw.get("name").filter(|_| is_in_prefab)).and_then(Data::as_text);
        let id = id
            .filter(|id| !id.is_empty())
            .ok_or_else(|| missing(if is_in_prefab { "name" } else { "id" }))?;
        let name = raw.get("name").and_then(Data::as_text).ok_or_else(|| missing("name"))?;
        if id.len() > MAX_ID_BYTES {
            let message =
                format!("this row's id is over the limit of {MAX_ID_BYTES} bytes, so it is skipped");
            return Err(Box::new(Problem::error("out-of-range", message)));
        }
        Ok(Self { index, id: id.clone(), name: name.clone(), json, is_in_prefab })
    }

    pub(crate) fn raw(&self) -> Data {
        // It has been parsed once already.
        serde_json::from_str(self.json.get()).unwrap_or_default()
    }

    /// Reads the row at the cursor.
    pub(crate) fn body(
        &self,
        reader: &mut Reader,
        schema: &[Field],
        registry: &ComponentRegistry,
    ) -> RowBody {
        let raw = self.raw();
        let components = reader.at_key("components", |reader| match raw.get("components") {
            Some(Data::List(rows)) => (rows.iter().enumerate())
                .filter_map(|(index, row)| reader.at_index(index, |reader| registry.read(reader, row, index)))
                .collect(),
            None if self.is_in_prefab => Vec::new(),
            other => {
                reader.wrong_type("components", &FieldKind::Any.list(), other.unwrap_or(&Data::Nil));
                Vec::new()
            }
        });
        RowBody { components, fields: reader.record(schema, &raw, &["id", "name", "components"]) }
    }
}

fn check_version(reader: &mut Reader, root: &Data) -> bool {
    let version = root.get("version").unwrap_or(&Data::Nil);
    let additions = root.get("moonlet").filter(|additions| additions.as_number() > Some(ADDITIONS_VERSION));
    let (key, message) = if let Some(prefab) = root.get("prefab") {
        if prefab.as_number() == Some(PREFAB_VERSION) {
            return true;
        }
        (
            "prefab",
            format!("\"prefab\" is {prefab}, and this player reads prefabs of version {PREFAB_VERSION}"),
        )
    } else if !matches!(version.as_number(), Some(4.0 | 5.0)) {
        ("version", format!("\"version\" is {version}, and this player reads manifests of version 4 and 5"))
    } else if let Some(additions) = additions {
        ("moonlet", format!("\"moonlet\" is {additions}, and this player reads up to {ADDITIONS_VERSION}"))
    } else {
        return true;
    };
    let exporter = root.get("exporterVersion").map(|exporter| format!(" (it came from exporter {exporter})"));
    let hint = format!("export the level again, or update Moonlet{}", exporter.unwrap_or_default());
    reader.at_key(key, |reader| reader.report(Problem::error("unknown-version", message).with_hint(hint)));
    false
}

fn model_path(reader: &mut Reader, files: &Files, manifest: &AssetPath, root: &Data) -> Option<AssetPath> {
    let name = root.get("glb").and_then(Data::as_text);
    let problem = match name.map(|name| Model::find(files, manifest, name)) {
        Some(Ok(path)) => return Some(path),
        Some(Err(problem)) => *problem,
        None => Problem::error("missing-field", "\"glb\" must name the level's model")
            .with_hint("a file with no model of its own begins with \"prefab\": 1".to_owned()),
    };
    reader.report(problem);
    None
}
