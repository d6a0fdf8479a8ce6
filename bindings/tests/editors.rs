//! The editor settings are well formed, and name the files that come with them.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use serde_json::Value;

#[test]
fn the_settings_point_at_the_types() {
    let files = BTreeMap::from_iter(moonlet_bindings::editor_files(&Default::default(), None));
    let settings: Value = serde_json::from_str(&files[".vscode/settings.json"]).unwrap();
    let types = settings["luau-lsp.types.definitionFiles"]["@moonlet"].as_str().unwrap();
    assert!(files[types].contains("declare level:"));
    assert!(files[".nvim.lua"].contains(types));
    mlua::Lua::new().load(&files[".nvim.lua"]).into_function().unwrap();

    let types = files.keys().find(|path| path.ends_with(".d.rhai")).unwrap();
    assert!(files["Rhai.toml"].contains(types));
}
