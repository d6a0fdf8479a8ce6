//! Translations: each package's `locale/LANG.toml`.

use std::collections::{BTreeMap, BTreeSet};

use super::Project;
use super::table::{self, Entry, Sheet};
use crate::{AssetPath, Data, Problem, Text};

const FOLDER: &str = "locale";

impl Project {
    /// The languages that the game or any mod has a file for.
    pub fn languages(&self) -> BTreeSet<Text> {
        let paths = self.packages().flat_map(|package| package.files.list_by_layer(FOLDER).concat());
        paths.filter_map(|path| Some(path.below(FOLDER)?.strip_suffix(".toml")?.into())).collect()
    }

    /// One language's texts by their dotted keys. A later mod's win over an earlier one's and the game's.
    pub fn translations(&self, language: &str, problems: &mut Vec<Problem>) -> BTreeMap<Text, Text> {
        let (mut texts, path) = (BTreeMap::new(), AssetPath::new(&format!("{FOLDER}/{language}.toml")));
        for (package, path) in self.packages().filter_map(|it| Some((it, path.as_ref().ok()?))) {
            let file = package.files.name_of(path);
            let read = |problems: &mut Vec<Problem>, texts: &mut _| -> Result<(), Box<Problem>> {
                let text = package.files.read_text(path)?;
                let (table, sheet) =
                    (table::parse(&file, &text)?, &mut Sheet { file: &file, text: &text, problems });
                let (formats, entries): (Vec<Entry>, _) = (table::entries(&table).into_iter())
                    .partition(|entry| entry.key == "format" && matches!(entry.data(), Data::Int(_)));
                formats.into_iter().try_for_each(|entry| sheet.check_format(entry))?;
                gather(sheet, "", entries, texts);
                Ok(())
            };
            if package.files.contains(path)
                && let Err(problem) = read(problems, &mut texts)
            {
                problems.push(*problem);
            }
        }
        texts
    }
}

fn gather<'a>(sheet: &mut Sheet, prefix: &str, entries: Vec<Entry<'a>>, texts: &mut BTreeMap<Text, Text>) {
    for entry in entries {
        let key = format!("{prefix}{}", entry.key);
        if matches!(entry.data(), Data::Table(_)) {
            let inner = sheet.table(entry);
            gather(sheet, &format!("{key}."), inner, texts);
        } else {
            texts.extend(sheet.text(entry).map(|text| (key.into(), text)));
        }
    }
}
