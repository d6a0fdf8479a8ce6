//! `moonlet check`.

use serde_json::{Value, json};

use crate::support::{Game, repository, script, scripted};

fn broken_game() -> Game {
    let entities = json!([
        scripted("Lost", "Dor"),
        {"name": "Odd", "components": [script("Door", json!({"speed": true})), {"type": "TAGG"}, {}]},
        {"name": "Twin", "id": "Lost"},
        scripted("Good", "Door"),
    ]);
    let door = "local Door = {}\n---@exposed\nDoor.speed = 1\nfunction Door:OnStart() print(self.entity.name) end\n\
        function Door:onUpdate() end\nreturn Door";
    Game::new(entities).file("scripts/Door.lua", door).file("scripts/unused.rhai", "\nlet = 1;")
}

#[test]
fn every_problem_comes_in_one_run_as_data_and_nothing_runs() {
    let outcome = broken_game().file("levels/Other.scene.json", "[").moonlet(&["check", "--json"]).exits(1);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let problems = report["problems"].as_array().unwrap();
    let summary =
        |problem: &Value| json!([problem["severity"], problem["code"], problem["entity"], problem["path"]]);
    let expected = [
        json!(["error", "missing-script", "Lost", "entities[0].components[0].script"]),
        json!(["error", "wrong-type", "Odd", "entities[1].components[0].vars.speed"]),
        json!(["warning", "unknown-component", "Odd", "entities[1].components[1]"]),
        json!(["error", "missing-field", "Odd", "entities[1].components[2]"]),
        json!(["error", "repeated-id", "Twin", "entities[2].id"]),
        json!(["warning", "unknown-hook", null, null]),
        json!(["error", "syntax-error", null, null]),
        json!(["error", "bad-json", null, null]),
    ];
    for problem in &expected {
        assert!(problems.iter().any(|found| summary(found) == *problem), "{problem} is not in {report:#}");
    }
    assert_eq!(problems.len(), expected.len(), "{report:#}");
    assert!(problems.iter().all(|problem| problem["file"].is_string() && problem["line"].is_u64()));
}

#[test]
fn a_broken_level_still_plays_what_it_can() {
    let outcome = broken_game().play(1).exits(1).reports(6).prints(&["Odd", "Good"]);
    assert_eq!(outcome.says(&["did you mean \"Door\"?"]).dump["entities"].as_array().unwrap().len(), 4);
}

#[test]
fn a_level_or_a_script_can_be_checked_alone() {
    let game = broken_game();
    game.moonlet(&["check", "levels/Main.scene.json"]).exits(1).reports(6).says(&["4 errors, 2 warnings"]);
    game.moonlet(&["check", "scripts/Door.lua"]).exits(0).reports(1);
    game.moonlet(&["check", "nowhere"]).exits(2);
}

#[test]
fn the_example_and_the_standard_behaviors_are_clean() {
    let game = Game::new(json!([]));
    for path in ["examples/hello", "scripts/Rotator.lua"] {
        game.moonlet(&["check", repository().join(path).to_str().unwrap()])
            .exits(0)
            .says(&["0 errors, 0 warnings"]);
    }
}

#[test]
fn a_flood_of_one_problem_is_summed_up() {
    let entities: Vec<Value> = (0..50).map(|index| scripted(&format!("Cube{index}"), "Gone")).collect();
    Game::new(json!(entities)).moonlet(&["check"]).exits(1).reports(20).says(&["30 more of", "50 errors"]);
}
