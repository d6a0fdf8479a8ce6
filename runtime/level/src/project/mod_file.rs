//! Reads a `mod.toml`.

use semver::VersionReq;

use super::package::COMMON_KEYS;
use super::table::{self, Entry, Sheet};
use super::{MOD_FILE, Package};
use crate::files::composed;
use crate::{AssetPath, Files, Problem, Severity, Text};

const OWN_KEYS: [&str; 7] =
    ["engine", "game", "authors", "exports", "dependencies", "optional-dependencies", "conflicts"];
const MAX_NAME_CHARACTERS: usize = 64;
/// In each of the tables that name other mods.
const MAX_NEEDS: usize = 1000;

/// A mod whose file is sound.
pub(super) struct Candidate {
    pub(super) package: Package,
    pub(super) needs: Vec<Need>,
}

/// What a mod says of another's version.
pub(super) struct Need {
    pub(super) relation: Relation,
    pub(super) name: Text,
    pub(super) range: VersionReq,
    /// An error at its line, with no message yet.
    pub(super) place: Problem,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Engine,
    Game,
    Requires,
    CanUse,
    Conflicts,
}

/// Reads a mod by itself, whatever it depends on. Reports put `prefix` before its paths.
pub fn read_mod(files: Files, prefix: &str, problems: &mut Vec<Problem>) -> Option<Package> {
    Candidate::read(files, prefix, problems).map(|candidate| candidate.package)
}

impl Candidate {
    /// Any error in the file refuses the mod.
    pub(super) fn read(files: Files, prefix: &str, problems: &mut Vec<Problem>) -> Option<Self> {
        let package =
            Package { name: "".into(), prefix: prefix.into(), ..Package::bare(files.prefixed(prefix)) };
        let (mut candidate, mut own) = (Self { package, needs: Vec::new() }, Vec::new());
        if let Err(problem) = candidate.read_file(&mut own) {
            own.push(*problem);
        }
        let is_sound = own.iter().all(|problem| problem.severity == Severity::Warning);
        let name = Some(candidate.package.name.to_string()).filter(|name| !name.is_empty());
        problems.extend(own.into_iter().map(|problem| Problem { package: name.clone(), ..problem }));
        is_sound.then_some(candidate)
    }

    fn read_file(&mut self, problems: &mut Vec<Problem>) -> Result<(), Box<Problem>> {
        let file = self.package.settings_file();
        let text = self.package.files.read_text(&AssetPath::of_constant(MOD_FILE))?;
        let table = table::parse(&file, &text)?;
        let (sheet, entries) = (&mut Sheet { file: &file, text: &text, problems }, table::entries(&table));
        for &entry in &entries {
            let relation = match entry.key {
                "dependencies" => Relation::Requires,
                "optional-dependencies" => Relation::CanUse,
                "conflicts" => Relation::Conflicts,
                _ => {
                    self.read_key(sheet, entry)?;
                    continue;
                }
            };
            let others = sheet.table(entry);
            for other in sheet.at_most(MAX_NEEDS, entry, others) {
                self.needs.extend(need(sheet, other, relation));
                self.package
                    .dependencies
                    .extend((relation != Relation::Conflicts).then(|| composed(other.key).into()));
            }
        }
        for (key, example) in [("name", "my-mod"), ("version", "1.0.0")] {
            if entries.iter().all(|entry| entry.key != key) {
                let problem = Problem::error("missing-field", format!("this mod has no `{key}`"));
                sheet.problems.push(
                    problem.in_file(&file).with_hint(format!("add a line such as: {key} = \"{example}\"")),
                );
            }
        }
        Ok(())
    }

    fn read_key(&mut self, sheet: &mut Sheet, entry: Entry) -> Result<(), Box<Problem>> {
        match entry.key {
            "engine" => self.needs.extend(need(sheet, entry, Relation::Engine)),
            "game" => self.needs.extend(need(sheet, entry, Relation::Game)),
            "authors" => drop(sheet.texts(entry)),
            "exports" => self.package.exports = sheet.texts(entry),
            key if COMMON_KEYS.contains(&key) => self.package.read(sheet, entry)?,
            _ => sheet.unknown(entry, COMMON_KEYS.into_iter().chain(OWN_KEYS)),
        }
        if entry.key == "name" && entry.data().as_text().is_some_and(|name| !is_name(name)) {
            self.package.name = "".into();
            sheet.wrong_type(entry, &format!("1 to {MAX_NAME_CHARACTERS} characters, with no / or \\"));
        }
        Ok(())
    }
}

fn is_name(name: &str) -> bool {
    let is_plain = !name.contains(|character: char| character.is_control() || "/\\".contains(character));
    is_plain && (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
}

fn need(sheet: &mut Sheet, entry: Entry, relation: Relation) -> Option<Need> {
    let text = sheet.text(entry)?;
    // Many write the two ends of a range with only a space between them.
    let range = VersionReq::parse(&text).or_else(|_| VersionReq::parse(&text.trim().replace(" <", ", <")));
    let range = range
        .map_err(|_| sheet.wrong_type(entry, "a range of versions, such as \"^1.2\", \">=1.0, <3\" or \"*\""))
        .ok()?;
    Some(Need {
        relation,
        name: composed(entry.key).into(),
        range,
        place: sheet.place(entry, Problem::error("mod-dependency", "")),
    })
}
