//! `moonlet new`.

use std::fs;

use serde_json::json;

use crate::support::{Game, read_json};

#[test]
fn a_new_project_checks_clean_and_plays() {
    let (game, folder) = (Game::new(json!([])), "games/l'été = 1");
    game.moonlet(&["new", folder]).exits(0);
    game.moonlet(&["check", folder]).exits(0).reports(0);
    game.moonlet(&["run", folder, "--headless", "--frames", "90"])
        .clean()
        .prints(&["Robot collected Crystal1 (1/6)"]);
    let settings = read_json(&game.path(folder).join(".vscode/settings.json"));
    let types = settings["luau-lsp.types.definitionFiles"]["@moonlet"].as_str().unwrap();
    assert!(fs::read_to_string(game.path(folder).join(types)).unwrap().contains("function Rotate("));
}

#[test]
fn a_folder_with_files_is_left_alone() {
    let game = Game::new(json!([]));
    let before = fs::read(game.path("moonlet.toml")).unwrap();
    game.moonlet(&["new", "."]).exits(2).says(&["not empty"]);
    assert_eq!(fs::read(game.path("moonlet.toml")).unwrap(), before);
}
