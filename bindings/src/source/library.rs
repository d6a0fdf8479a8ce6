//! One package's scripts, by the names that rows, `require` and `import` give them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::{AssetPath, Files, Problem, did_you_mean};
use moonlet_sim::{Fault, PackageId, Script};

use super::{Language, Source};
use crate::declaration::Api;

const FOLDER: &str = "scripts";
const MAINS: [&str; 3] = ["main.lua", "main.luau", "main.rhai"];
/// The standard behaviors. A project's own script of the same name wins.
const STANDARD: [(&str, &[u8]); 10] = [
    ("scripts/Door.lua", include_bytes!("../../../scripts/Door.lua")),
    ("scripts/FirstPersonPlayer.lua", include_bytes!("../../../scripts/FirstPersonPlayer.lua")),
    ("scripts/PathMover.lua", include_bytes!("../../../scripts/PathMover.lua")),
    ("scripts/Pickup.lua", include_bytes!("../../../scripts/Pickup.lua")),
    ("scripts/RespawnZone.lua", include_bytes!("../../../scripts/RespawnZone.lua")),
    ("scripts/Rotator.lua", include_bytes!("../../../scripts/Rotator.lua")),
    ("scripts/Spawner.lua", include_bytes!("../../../scripts/Spawner.lua")),
    ("scripts/ThirdPersonPlayer.lua", include_bytes!("../../../scripts/ThirdPersonPlayer.lua")),
    ("scripts/standard/controls.lua", include_bytes!("../../../scripts/standard/controls.lua")),
    ("scripts/standard/equip.lua", include_bytes!("../../../scripts/standard/equip.lua")),
];

/// `Ok(None)` is a script that exists and is broken.
type Found = Result<Option<Rc<Script>>, Fault>;

pub(crate) struct Library {
    pub(crate) api: Rc<Api>,
    pub(crate) package: PackageId,
    files: Files,
    /// The script files of each layer, topmost first.
    layers: Vec<Vec<AssetPath>>,
    /// Each file is read and analysed once. A broken one is `None`.
    sources: RefCell<HashMap<AssetPath, Option<Rc<Source>>>>,
    behaviors: RefCell<HashMap<String, Found>>,
    report: Box<dyn Fn(Problem)>,
}

impl Library {
    pub(crate) fn new(
        api: Rc<Api>,
        package: PackageId,
        files: &Files,
        report: impl Fn(Problem) + 'static,
    ) -> Self {
        let standard =
            STANDARD.iter().filter_map(|&(path, bytes)| Some((AssetPath::new(path).ok()?, bytes.into())));
        let files = files.clone().over(Files::embedded(standard));
        let mut layers = files.list_by_layer(FOLDER);
        for layer in &mut layers {
            layer.retain(|path| Language::of(path.as_str()).is_some() && !is_type_definitions(path));
        }
        let report = Box::new(report);
        Self {
            api,
            package,
            files,
            layers,
            sources: RefCell::default(),
            behaviors: RefCell::default(),
            report,
        }
    }

    /// The package's own script files.
    pub(crate) fn own_paths(&self) -> Vec<AssetPath> {
        self.main_paths().chain(self.layers.first().into_iter().flatten().cloned()).collect()
    }

    pub(crate) fn main_paths(&self) -> impl Iterator<Item = AssetPath> {
        MAINS.into_iter().flat_map(AssetPath::new).filter(|path| self.files.contains(path))
    }

    /// Reports the file's problems the first time that it is asked for.
    pub(crate) fn source(&self, path: &AssetPath) -> Option<Rc<Source>> {
        if let Some(source) = self.sources.borrow().get(path) {
            return source.clone();
        }
        let mut problems = Vec::new();
        let source = match self.files.read_text(path) {
            Ok(text) => Source::analyze(&self.api, self.package, path, text, &mut problems).map(Rc::new),
            Err(problem) => {
                problems.push(*problem);
                None
            }
        };
        problems.into_iter().for_each(&self.report);
        self.sources.borrow_mut().insert(path.clone(), source.clone());
        source
    }

    /// As [`source`](Self::source), for a file that is to be a behavior.
    pub(crate) fn behavior_at(&self, path: &AssetPath) -> Option<Rc<Source>> {
        let source = self.source(path)?;
        source.hook_warnings.take().into_iter().for_each(&self.report);
        Some(source)
    }

    /// The script that a SCRIPT row names.
    pub(crate) fn script(&self, name: &str) -> Found {
        if let Some(found) = self.behaviors.borrow().get(name) {
            return found.clone();
        }
        let found = self.resolve(name, None).map(|path| Some(self.behavior_at(&path)?.script.clone()));
        self.behaviors.borrow_mut().insert(name.to_owned(), found.clone());
        found
    }

    /// The file that the script at `from` means by `require(name)` or `import name`.
    pub(crate) fn module(&self, language: Language, from: &str, name: &str) -> Result<Rc<Source>, Fault> {
        let path = self.module_path(language, from, name)?;
        self.source(&path).ok_or_else(|| {
            Box::new(Problem::error("script-error", format!("{path} has an error, so it cannot be loaded")))
        })
    }

    pub(crate) fn module_path(&self, language: Language, from: &str, name: &str) -> Result<AssetPath, Fault> {
        if name.starts_with("./") || name.starts_with("../") {
            let path = AssetPath::new(from).and_then(|from| from.sibling(name));
            let path = path.map_err(|cause| Box::new(Problem::error("bad-path", cause)))?;
            return self.resolve(path.below(FOLDER).unwrap_or(name), Some(language));
        }
        // Lua also writes `ui/menu` as `ui.menu`.
        let dotted = || self.resolve(&name.replace('.', "/"), Some(language));
        self.resolve(name, Some(language)).or_else(|fault| dotted().map_err(|_| fault))
    }

    /// Names the file and line of a fault, and quotes the line.
    pub(crate) fn place(&self, problem: Problem, file: &str, line: u32) -> Fault {
        let source =
            AssetPath::new(file).ok().and_then(|path| self.sources.borrow().get(&path).cloned().flatten());
        Box::new(problem.in_file(file).at_line(line, source.as_ref().map_or("", |source| &source.text)))
    }

    /// With a `language`, the name is a module's.
    fn resolve(&self, name: &str, language: Option<Language>) -> Result<AssetPath, Fault> {
        let composed = AssetPath::new(name);
        let name = composed.as_ref().map_or(name, AssetPath::as_str);
        let noun = if language.is_some() { "module" } else { "script" };
        let is_usable =
            |path: &&AssetPath| language.is_none() || Language::of(path.as_str()).map(|it| it.0) == language;
        for layer in &self.layers {
            let by_path = |path: &&AssetPath| name_of(path) == name || path.below(FOLDER) == Some(name);
            let mut found: Vec<&AssetPath> = layer.iter().filter(is_usable).filter(by_path).collect();
            if found.is_empty() {
                found = layer.iter().filter(is_usable).filter(|path| stem_of(path) == name).collect();
            }
            match found.as_slice() {
                [] => {}
                [only] => return Ok((*only).clone()),
                several => {
                    let names: Vec<&str> = several.iter().filter_map(|path| path.below(FOLDER)).collect();
                    let problem = Problem::error(
                        "ambiguous-script",
                        format!("more than one {noun} is called \"{name}\""),
                    );
                    return Err(Box::new(
                        problem.with_hint(format!("name it in full: {}", names.join(" or "))),
                    ));
                }
            }
        }
        let all = || self.layers.iter().flatten();
        let other_language =
            all().find(|path| name_of(path) == name).map(|path| format!("{path} is in the other language"));
        let wanted = name.strip_prefix("scripts/").unwrap_or(name);
        let misspelt =
            did_you_mean(name, all().filter(is_usable).flat_map(|path| [name_of(path), stem_of(path)]));
        let prefixed =
            all().any(|path| name_of(path) == wanted).then(|| format!("did you mean \"{wanted}\"?"));
        let fallback = || {
            let files = self.files.list_by_layer(FOLDER).concat();
            let namesake =
                files.iter().find(|file| file.file_name().split('.').next() == name.rsplit('/').next());
            namesake.map_or(format!("it would be a .lua or .rhai file under {FOLDER}/"), |file| {
                format!("{file} must end in .lua, .luau or .rhai")
            })
        };
        let problem = Problem::error("missing-script", format!("there is no {noun} \"{name}\""));
        Err(Box::new(problem.with_hint(other_language.or(prefixed).or(misspelt).unwrap_or_else(fallback))))
    }
}

fn is_type_definitions(path: &AssetPath) -> bool {
    name_of(path).ends_with(".d")
}

fn name_of(path: &AssetPath) -> &str {
    path.below(FOLDER).and_then(Language::of).map_or("", |(_, name)| name)
}

fn stem_of(path: &AssetPath) -> &str {
    name_of(path).rsplit('/').next().unwrap_or_default()
}
