//! The files that point editors at the API's types.

use serde_json::{Value, json};

use super::{luau, rhai};
use crate::api;

const LUAU_TYPES: &str = ".moonlet/moonlet.d.luau";
const RHAI_TYPES: &str = ".moonlet/moonlet.d.rhai";

/// The files for the root of a new project or mod, each with its path there.
pub fn editor_files() -> Vec<(&'static str, String)> {
    let api = api::declare();
    let settings = json!({
        // Other Lua extensions would take Luau's syntax for errors.
        "files.associations": { "*.lua": "luau" },
        "luau-lsp.fflags.enableNewSolver": true,
        "luau-lsp.ignoreGlobs": ["**/*.d.luau"],
        "luau-lsp.platform.type": "standard",
        "luau-lsp.sourcemap.enabled": false,
        "luau-lsp.types.definitionFiles": { "@moonlet": LUAU_TYPES },
    });
    let extensions = json!({ "recommendations": ["JohnnyMorganz.luau-lsp", "rhaiscript.vscode-rhai"] });
    vec![
        (LUAU_TYPES, luau::definitions(&api)),
        (RHAI_TYPES, rhai::definitions(&api)),
        (".vscode/settings.json", pretty(&settings)),
        (".vscode/extensions.json", pretty(&extensions)),
        // Strict mode wants a type for `self`. A file asks for it with `--!strict`.
        (".luaurc", pretty(&json!({ "languageMode": "nonstrict" }))),
        (".nvim.lua", include_str!("nvim.lua").replace("LUAU_TYPES", LUAU_TYPES)),
        ("Rhai.toml", format!("[source]\ninclude = [\"**/*.rhai\", \"{RHAI_TYPES}\"]\n")),
    ]
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}
