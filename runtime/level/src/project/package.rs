//! What `moonlet.toml` and `mod.toml` have in common.

use semver::Version;

use super::table::{Entry, Sheet};
use crate::files::composed;
use crate::{Data, Field, FieldKind, Files, Problem, Reader, Text};

const MAX_ACTIONS: usize = 256;
/// Of one action.
const MAX_BINDINGS: usize = 32;
pub(super) const COMMON_KEYS: [&str; 6] = ["format", "name", "version", "description", "settings", "actions"];
const SETTING_KEYS: [&str; 6] = ["type", "default", "min", "max", "options", "label"];

/// The game, or one mod.
#[derive(Clone)]
#[non_exhaustive]
pub struct Package {
    /// Shown in reports, and what other mods know it by.
    pub name: Text,
    /// One line on what it is.
    pub description: Text,
    /// Its own files, without anyone else's over or under them.
    pub files: Files,
    /// What reports put before its paths: nothing for the game, and `mods/NAME/` for a mod.
    pub prefix: Text,
    /// What players can set. A field's `doc` is its label.
    pub settings: Vec<Field>,
    /// The input actions that it adds.
    pub actions: Vec<DeclaredAction>,
    /// The modules that mods which depend on it can use.
    pub exports: Vec<Text>,
    /// The mods that it requires, or can use.
    pub dependencies: Vec<Text>,
    pub(super) version: Version,
}

/// An input action, as a settings file has it.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct DeclaredAction {
    /// What scripts call it.
    pub name: Text,
    /// Each is the name of one control, or of two or four.
    pub bindings: Vec<Vec<Text>>,
    /// Where it is in the settings file.
    pub line: u32,
}

impl Package {
    /// A game that is only files, with nothing declared.
    pub(super) fn bare(files: Files) -> Self {
        Self {
            name: "game".into(),
            description: "".into(),
            files,
            prefix: "".into(),
            settings: Vec::new(),
            actions: Vec::new(),
            exports: Vec::new(),
            dependencies: Vec::new(),
            version: Version::new(0, 0, 0),
        }
    }

    /// Such as `1.2.0`.
    pub fn version(&self) -> String {
        self.version.to_string()
    }

    /// What reports call its settings file.
    pub fn settings_file(&self) -> String {
        if self.prefix.is_empty() {
            super::SETTINGS_FILE.to_owned()
        } else {
            format!("{}{}", self.prefix, super::MOD_FILE)
        }
    }

    /// The mod that a name such as `@weapons/Gun` leads to, and the rest of the name. Other names lead nowhere.
    pub fn reach<'a, 'n>(
        &self,
        name: &'n str,
        mods: &'a [Self],
    ) -> Result<Option<(&'a Self, &'n str)>, Box<Problem>> {
        let Some((owner, rest)) = name.strip_prefix('@').and_then(|name| name.split_once('/')) else {
            return Ok(None);
        };
        let refuse =
            |message: String, hint: String| Box::new(Problem::error("missing-mod", message).with_hint(hint));
        if !self.prefix.is_empty()
            && owner != &*self.name
            && !self.dependencies.iter().any(|known| &**known == owner)
        {
            let hint = format!(
                "list it under [dependencies] or [optional-dependencies] in {}",
                self.settings_file()
            );
            return Err(refuse(format!("\"{}\" does not depend on a mod \"{owner}\"", self.name), hint));
        }
        let other = mods.iter().find(|other| &*other.name == owner);
        let absent = || {
            refuse(
                format!("the mod \"{owner}\" is not running"),
                "ask mods:Find for an optional one first".to_owned(),
            )
        };
        other.map(|other| Some((other, rest))).ok_or_else(absent)
    }

    /// Takes in one of [`COMMON_KEYS`]. A newer format is the one thing that ends the reading.
    pub(super) fn read(&mut self, sheet: &mut Sheet, entry: Entry) -> Result<(), Box<Problem>> {
        match entry.key {
            "format" => sheet.check_format(entry)?,
            "name" => self.name = sheet.text(entry).map_or(self.name.clone(), |name| composed(&name).into()),
            "description" => self.description = sheet.text(entry).unwrap_or_default(),
            "version" => match sheet.text(entry).map(|text| Version::parse(&text)) {
                Some(Ok(version)) => self.version = version,
                Some(Err(_)) => sheet.wrong_type(entry, "three numbers, as in \"1.0.0\""),
                None => {}
            },
            "settings" => {
                self.settings = sheet.table(entry).into_iter().filter_map(|it| setting(sheet, it)).collect()
            }
            "actions" => {
                let entries = sheet.table(entry);
                self.actions = sheet
                    .at_most(MAX_ACTIONS, entry, entries)
                    .into_iter()
                    .filter_map(|it| action(sheet, it))
                    .collect();
            }
            _ => {}
        }
        Ok(())
    }
}

/// A table with a `default`, or just the default.
fn setting(sheet: &mut Sheet, entry: Entry) -> Option<Field> {
    let declared = match entry.data() {
        table @ Data::Table(_) => {
            for stranger in sheet.table(entry).into_iter().filter(|it| !SETTING_KEYS.contains(&it.key)) {
                sheet.unknown(stranger, SETTING_KEYS);
            }
            table
        }
        default => Data::record([("default", default)]),
    };
    declared_field(entry.key, &declared).map_err(|problem| sheet.report(entry, *problem)).ok()
}

fn declared_field(name: &str, declared: &Data) -> Result<Field, Box<Problem>> {
    let refuse =
        |lack: &str| Box::new(Problem::error("wrong-type", format!("the setting \"{name}\" {lack}")));
    let default =
        declared.get("default").filter(|it| !it.is_nil()).ok_or_else(|| refuse("needs a default"))?;
    let options =
        declared.get("options").map(|it| it.items().iter().filter_map(Data::as_text).cloned().collect());
    let kind = match (declared.get("type").and_then(Data::as_text).map(|it| &**it), options, default) {
        (None | Some("enum"), Some(options), _) => FieldKind::Enum(options),
        (Some("bool"), ..) | (None, _, Data::Bool(_)) => FieldKind::Bool,
        (Some("int"), ..) | (None, _, Data::Int(_)) => FieldKind::Int,
        (Some("float"), ..) | (None, _, Data::Float(_)) => FieldKind::Float,
        (Some("string"), ..) | (None, _, Data::Text(_)) => FieldKind::Text,
        (Some("color"), ..) => FieldKind::Color,
        _ => return Err(refuse("needs the type bool, int, float, string or color, or a list of options")),
    };
    let label = declared.get("label").and_then(Data::as_text).map_or(name, |label| label);
    let mut field = Field::optional(name, kind, label);
    [field.min, field.max] = ["min", "max"].map(|key| declared.get(key).and_then(Data::as_number));
    field.default = field.accept(default)?;
    Ok(field)
}

impl Field {
    /// `value`, written as a file would, with this field's type. It is an error if it does not fit.
    pub fn accept(&self, value: &Data) -> Result<Data, Box<Problem>> {
        let holder = Data::record([(self.name.clone(), value.clone())]);
        let missing = || {
            Box::new(Problem::error(
                "wrong-type",
                format!("\"{}\" must be {}", self.name, self.kind.description()),
            ))
        };
        Reader::strictly(|reader| reader.field_of(&holder, self))?.ok_or_else(missing)
    }
}

fn action(sheet: &mut Sheet, entry: Entry) -> Option<DeclaredAction> {
    let one_or_many =
        |data: &Data| if let Data::List(items) = data { items.clone() } else { vec![data.clone()] };
    let names = |binding: &Data| one_or_many(binding).iter().map(|name| name.as_text().cloned()).collect();
    let written = sheet.at_most(MAX_BINDINGS, entry, one_or_many(&entry.data()));
    let bindings: Option<Vec<Vec<Text>>> = written.iter().map(names).collect();
    if bindings.is_none() {
        sheet.wrong_type(entry, "a list of controls, as in [\"q\", \"pad/b\"]");
    }
    Some(DeclaredAction { name: entry.key.into(), bindings: bindings?, line: sheet.line(entry) })
}
