//! The files that point editors at the API's types.

use serde_json::{Value, json};

use super::{addon, luau, rhai};
use crate::Additions;

const LUAU_TYPES: &str = ".moonlet/moonlet.d.luau";
const RHAI_TYPES: &str = ".moonlet/moonlet.d.rhai";
const COMPONENTS: &str = ".moonlet/components.json";

/// The files for the root of a new project or mod, each with its path there.
///
/// They debug with `player`, or else with the `moonlet` on the PATH.
pub fn editor_files(additions: &Additions, player: Option<&str>) -> Vec<(&'static str, String)> {
    let mut settings = json!({
        // Other Lua extensions would take Luau's syntax for errors.
        "files.associations": { "*.lua": "luau" },
        "luau-lsp.fflags.enableNewSolver": true,
        "luau-lsp.ignoreGlobs": ["**/*.d.luau"],
        "luau-lsp.platform.type": "standard",
        "luau-lsp.sourcemap.enabled": false,
        "luau-lsp.types.definitionFiles": { "@moonlet": LUAU_TYPES },
    });
    player.into_iter().for_each(|player| settings["moonlet.executable"] = player.into());
    let neovim = include_str!("nvim.lua").replace("LUAU_TYPES", LUAU_TYPES);
    let neovim = neovim.replace(r#""PLAYER""#, &json!(player.unwrap_or("moonlet")).to_string());
    let extensions = json!({ "recommendations": ["JohnnyMorganz.luau-lsp", "rhaiscript.vscode-rhai"] });
    let way = |name: &str, request: &str| json!({ "type": "moonlet", "name": name, "request": request, "project": "${workspaceFolder}" });
    let mut ways = [way("Play", "launch"), way("Test", "launch"), way("Attach", "attach")];
    ways[1]["test"] = true.into();
    let settings = [
        (".vscode/launch.json", pretty(&json!({ "version": "0.2.0", "configurations": ways }))),
        (".vscode/settings.json", pretty(&settings)),
        (".vscode/extensions.json", pretty(&extensions)),
        // Strict mode wants a type for `self`. A file asks for it with `--!strict`.
        (".luaurc", pretty(&json!({ "languageMode": "nonstrict" }))),
        (".nvim.lua", neovim),
        ("Rhai.toml", format!("[source]\ninclude = [\"**/*.rhai\", \"{RHAI_TYPES}\"]\n")),
    ];
    type_files(additions).into_iter().chain(settings).collect()
}

/// Those of them that describe the engine, and that nobody edits.
pub fn type_files(additions: &Additions) -> Vec<(&'static str, String)> {
    let (api, added) = (additions.api(), &additions.components);
    let mut files = vec![(LUAU_TYPES, luau::definitions(&api)), (RHAI_TYPES, rhai::definitions(&api))];
    files.extend((!added.is_empty()).then(|| (COMPONENTS, addon::added_components(added))));
    files
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}
