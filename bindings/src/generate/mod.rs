//! Writes the editor types and the reference from the API's declaration.

mod addon;
mod components;
mod editors;
mod luau;
mod reference;
mod rhai;

pub use self::editors::{editor_files, type_files};
use crate::api;
use crate::declaration::Kind;

const NOTICE: &str = "Made by `cargo xtask generate`. Do not edit it.";

/// Each generated file's path in the repository, with the text that it should have.
pub fn generated_files() -> Vec<(&'static str, String)> {
    let api = api::declare();
    vec![
        ("scripts/types/moonlet.d.luau", luau::definitions(&api)),
        ("scripts/types/moonlet.d.rhai", rhai::definitions(&api)),
        ("docs/api.md", reference::page(&api)),
        ("docs/components.md", components::page()),
        ("docs/settings.md", components::settings_page()),
        ("blender_addon/schema.json", addon::schema()),
    ]
}

/// A text file in the making.
#[derive(Default)]
struct Lines(String);

impl Lines {
    fn add(&mut self, line: impl AsRef<str>) {
        self.0.push_str(line.as_ref().trim_end_matches(' '));
        self.0.push('\n');
    }

    /// Adds a comment, unless there is nothing to say.
    fn doc(&mut self, prefix: &str, doc: &str) {
        if !doc.is_empty() {
            self.add(format!("{prefix} {doc}"));
        }
    }
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

/// A class's name as a type: `Vec3` for `vec3`.
fn class_name(kind: Kind) -> String {
    kind.name()[..1].to_uppercase() + &kind.name()[1..]
}
