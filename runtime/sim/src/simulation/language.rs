//! `tr`, and the language that it speaks.

use std::collections::{BTreeMap, BTreeSet};

use moonlet_level::{Text, did_you_mean};

use super::Simulation;
use super::behaviors::Phase;
use crate::value::fault;
use crate::{Fault, Hook};

/// It stands in for whatever another language lacks.
const FIRST_LANGUAGE: &str = "en";

#[derive(Default)]
pub(super) struct Language {
    chosen: Option<Text>,
    /// Read when they are first needed.
    texts: Option<BTreeMap<Text, Text>>,
}

impl Simulation {
    /// Such as `en` or `pt-BR`.
    pub fn language(&self) -> Text {
        self.language.borrow().chosen.clone().unwrap_or_else(|| FIRST_LANGUAGE.into())
    }

    /// Changes it for all packages and levels, and calls `OnLanguageChanged`.
    pub fn set_language(&self, language: Text) -> Result<(), Fault> {
        if language == self.language() {
            return Ok(());
        }
        let known = self.project().languages();
        if !fallbacks(&language).skip(1).any(|name| known.contains(name)) && &*language != FIRST_LANGUAGE {
            let problem = fault("missing-file", format!("there is no locale/{language}.toml"));
            return Err(Box::new(problem.with_hint(did_you_mean(&language, known.iter().map(|it| &**it)))));
        }
        self.extend_chain()?;
        self.language.replace(Language { chosen: Some(language), texts: None });
        self.announce_language();
        Ok(())
    }

    /// The text under `key`. With a `count`, that may be a table of `zero`, `one` and `other`.
    pub fn translation(&self, key: &str, count: Option<f64>) -> Result<Text, Fault> {
        let chosen = self.language();
        let language = &mut *self.language.borrow_mut();
        let texts = language.texts.get_or_insert_with(|| self.read_texts(&chosen).0);
        let exact = [(0.0, "zero"), (1.0, "one")].into_iter().find(|(number, _)| count == Some(*number));
        let forms =
            exact.map(|(_, form)| form).into_iter().chain(["other"]).map(|form| format!("{key}.{form}"));
        forms.chain([key.to_owned()]).find_map(|key| texts.get(&*key).cloned()).ok_or_else(|| {
            let problem = fault("missing-text", format!("locale/{chosen}.toml has no text \"{key}\""));
            Box::new(problem.with_hint(did_you_mean(key, texts.keys().map(|key| &**key))))
        })
    }

    /// Also gives whether every file could be parsed.
    fn read_texts(&self, language: &str) -> (BTreeMap<Text, Text>, bool) {
        let (project, mut problems) = (self.project(), Vec::new());
        let mut texts = BTreeMap::<Text, Text>::new();
        for name in fallbacks(language) {
            let stronger = self.unmetered(|| project.translations(name, &mut problems));
            // A language with fewer plural forms must not borrow the rest from another.
            let replaced = BTreeSet::from_iter(stronger.keys().map(|key| without_form(key)));
            texts.retain(|key, _| !replaced.contains(without_form(key)));
            texts.extend(stronger);
        }
        let is_whole = problems.iter().all(|problem| problem.code != "bad-toml");
        self.report_all(problems);
        (texts, is_whole)
    }

    /// For after files were saved, or mods came or went.
    pub(super) fn reload_language(&self) {
        let Some(former) = self.language.borrow_mut().texts.take() else { return };
        self.forget_problems(|file, _| file.contains("locale/"));
        let (texts, is_whole) = self.read_texts(&self.language());
        // A file that is half written must not blank the game's texts.
        let texts = if is_whole { texts } else { former.clone() };
        let has_changed = texts != former;
        self.language.borrow_mut().texts = Some(texts);
        if has_changed {
            self.announce_language();
        }
    }

    fn announce_language(&self) {
        let ids = self.behaviors.borrow().ids();
        for id in ids.into_iter().filter(|&id| self.phase_of(id) == Some(Phase::Running)) {
            self.call_hook(id, Hook::LanguageChanged, &[]);
        }
    }
}

/// The weakest first: `en`, `pt`, `pt-BR`.
fn fallbacks(language: &str) -> impl Iterator<Item = &str> {
    [FIRST_LANGUAGE, language.split(['-', '_']).next().unwrap_or_default(), language].into_iter()
}

fn without_form(key: &str) -> &str {
    [".zero", ".one", ".other"].into_iter().find_map(|form| key.strip_suffix(form)).unwrap_or(key)
}
