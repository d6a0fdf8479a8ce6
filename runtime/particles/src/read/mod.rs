//! Reads a PARTICLE component: a preset or a file, and then the overrides.

mod babylon;
mod classic;
mod graph;
mod overrides;
mod presets;
mod row;
mod shapes;

use std::sync::Arc;

use moonlet_level::{AssetPath, Data, Files, Image, JsonFile, Problem};
use serde_json::Value;

use crate::recipe::Recipe;
use crate::{Sprite, System};
use row::{Report, Row};

const MAX_SYSTEMS: usize = 32;
const MAX_CAPACITY: usize = 1_000_000;
/// The most that an effect's particles may weigh together. A million of any preset weigh less.
const MAX_WEIGHT: usize = 500_000_000;

/// All that one PARTICLE component emits.
#[derive(Clone, Default)]
pub struct Effect {
    /// There are none if its file is unusable.
    pub systems: Vec<Arc<System>>,
}

impl Effect {
    /// Reads a component's checked `fields`, whose paths start at the folder of `manifest`.
    pub fn load(fields: &Data, files: &Files, manifest: &AssetPath, problems: &mut Vec<Problem>) -> Self {
        let mut fields = serde_json::to_value(fields).unwrap_or_default();
        let report = Report::default();
        let preset = fields["preset"].as_str().filter(|name| *name != "NONE").map(str::to_owned);
        let path =
            fields["file"].as_str().filter(|path| !path.is_empty() && preset.is_none()).map(str::to_owned);
        let stock = path.is_none().then(|| presets::read(preset.as_deref(), &mut fields));
        let component = Component { fields: Row::component(&fields, &report), files, manifest };
        let recipes = match path {
            Some(path) => {
                component.read_file(&path).map_err(|problem| report.add(*problem)).unwrap_or_default()
            }
            None => Vec::from_iter(stock),
        };
        let systems = component.compile(recipes);
        problems.extend(report.finish().into_iter().map(|problem| match problem.file {
            Some(_) => problem,
            None => problem.in_file(files.name_of(manifest)),
        }));
        Self { systems }
    }
}

/// A component's fields, and where their paths lead.
struct Component<'a> {
    fields: Row<'a>,
    files: &'a Files,
    manifest: &'a AssetPath,
}

impl Component<'_> {
    fn read_file(&self, path: &str) -> Result<Vec<Recipe>, Box<Problem>> {
        let file = JsonFile::read(self.files, &self.resolve(path)?)?;
        let root = Row::root(&file, self.fields.report);
        if root.has("blocks") {
            return graph::read(&file, self);
        }
        if self.fields.rows("textures").next().is_some() {
            let message = "\"textures\" is for a graph's blocks, and this file is not a graph";
            self.fields
                .report
                .add(Problem::warning("unused-field", message).with_hint("use \"texture\"".to_owned()));
        }
        let systems = if root.has("systems") { root.capped_rows("systems", MAX_SYSTEMS) } else { vec![root] };
        let is_system =
            |row: &&Row| ["capacity", "emitRate", "particleEmitterType"].iter().any(|key| row.has(key));
        let recipes = Vec::from_iter(systems.iter().filter(is_system).map(|row| classic::read(row, self)));
        if recipes.is_empty() {
            let message = "it holds neither a particle system nor a node particle graph";
            return Err(Box::new(file.place("", Problem::error("bad-particles", message))));
        }
        Ok(recipes)
    }

    fn compile(&self, recipes: Vec<Recipe>) -> Vec<Arc<System>> {
        let (report, name) = (self.fields.report, self.fields.text("file"));
        let sprite = self.has_texture().then(|| self.sprite(self.fields.text("texture")));
        let mut systems = Vec::new();
        for mut recipe in recipes {
            overrides::apply(&self.fields, sprite.clone(), &mut recipe);
            match System::compile(recipe) {
                Some(system) => systems.push(system),
                None => {
                    let message =
                        format!("a particle system in \"{name}\" is too large to run, so it is left out");
                    report.add(Problem::error("bad-particles", message));
                }
            }
        }
        let weight: f64 = systems.iter().map(|it| it.capacity as f64 * it.weight() as f64).sum();
        if weight > MAX_WEIGHT as f64 {
            let share = MAX_WEIGHT as f64 / weight;
            systems.iter_mut().for_each(|it| it.capacity = (it.capacity as f64 * share) as usize);
            let message =
                format!("this effect is too heavy, so its capacity is cut to {:.0}%", share * 100.0);
            report.add(Problem::warning("bad-particles", message));
        }
        systems.into_iter().map(Arc::new).collect()
    }

    /// Whether one image replaces all of the file's, so that those need not be read.
    fn has_texture(&self) -> bool {
        !self.fields.text("texture").is_empty()
    }

    fn sprite(&self, path: &str) -> Sprite {
        let image = self.resolve(path).and_then(|path| Image::read(self.files, &path));
        self.sprite_or_dot(image)
    }

    fn sprite_or_dot(&self, image: Result<Arc<Image>, Box<Problem>>) -> Sprite {
        // Only the header is read of a sound image. Decoding a broken one gives the words for it.
        match image
            .and_then(|image| if image.size().is_some() { Ok(image) } else { image.decode().map(|_| image) })
        {
            Ok(image) => Sprite::Image(image),
            Err(mut problem) => {
                problem.hint.get_or_insert_with(|| "a soft dot is drawn in its place".to_owned());
                self.fields.report.add(problem.into_warning());
                Sprite::SoftDot
            }
        }
    }

    fn resolve(&self, path: &str) -> Result<AssetPath, Box<Problem>> {
        if path.contains("://") {
            let message = format!("\"{path:.160}\" is a web address, and those are never fetched");
            return Err(Box::new(Problem::error("web-address", message)));
        }
        self.manifest.sibling(path).map_err(|cause| Box::new(Problem::error("bad-path", cause)))
    }
}

/// A number, or a list of them, kept within what sums and products can hold.
fn numbers(value: &Value) -> Option<Vec<f32>> {
    let number = |value: &Value| value.as_f64().map(|number| number.clamp(-1e9, 1e9) as f32);
    match value.as_array() {
        Some(items) if (1..=4).contains(&items.len()) => items.iter().map(number).collect(),
        _ => Some(vec![number(value)?]),
    }
}
