//! `moonlet describe`.

use serde_json::{Value, json};

use crate::support::{Game, Outcome};

fn describe(file: &str, text: &str) -> (Value, Outcome) {
    let outcome = Game::new(json!([])).file(file, text).moonlet(&["describe", file]);
    (serde_json::from_str(&outcome.stdout).unwrap_or_default(), outcome)
}

#[test]
fn both_languages_describe_alike_and_nothing_runs() {
    let lua = r#"print("ran") local S = {}
        local BASE = 2
        -- How fast it opens.
        ---@exposed(min = 0, max = 10, step = 0.5, label = "Speed (m/s), \"top\"")
        S.speed = BASE * -1.5 + 5
        -- @exposed(options = {"a", "b"})
        S.mode = "b"
        S.loot = {} -- @exposed(of = "entity", spawnTemplate = true)
        local note = "-- @exposed" --[[ @exposed ]]
        ---@exposed(type = "color",
        ---         label = 'Tint')
        S.tint = { 1, 0.5, 0 }
        return S"#;
    let rhai = r#"print(`ran ${ #{ a: `//` }.a } // @exposed`);
        const BASE = 2;
        // How fast it opens.
        // @exposed(min = 0, max = 10, step = 0.5, label = "Speed (m/s), \"top\"")
        let speed = BASE * -1.5 + 5;
        //@exposed(options: ["a", "b"])
        let mode = "b";
        let loot = []; // @exposed(of = "entity", spawnTemplate = true)
        let note = "// @exposed"; /* @exposed */
        // @exposed(type = "color",
        //          label = 'Tint')
        let tint = [1, 0.5, 0];"#;
    let variables = json!([
        {"name": "speed", "type": "float", "default": 2.0, "min": 0.0, "max": 10.0, "step": 0.5,
         "label": "Speed (m/s), \"top\"", "doc": "How fast it opens.", "line": 4},
        {"name": "mode", "type": "enum", "default": "b", "options": ["a", "b"], "line": 6},
        {"name": "loot", "type": "list", "default": [], "of": "entity", "spawnTemplate": true, "line": 8},
        {"name": "tint", "type": "color", "default": [1.0, 0.5, 0.0], "label": "Tint", "line": 10},
    ]);
    for (language, text) in [("lua", lua), ("rhai", rhai)] {
        let (description, outcome) = describe(&format!("scripts/doors/Gate.{language}"), text);
        outcome.clean();
        assert_eq!(
            description,
            json!({"format": 1, "script": "doors/Gate", "language": language, "variables": variables})
        );
    }
}

#[test]
fn a_bad_declaration_says_what_was_meant_and_spares_the_others() {
    let cases = [
        (r#"(type = "vec3")"#, "nil", "did you mean \"vector3\"?"),
        (r#"(type = "entty")"#, "nil", "did you mean \"entity\"?"),
        ("(mni = 0)", "1", "did you mean \"min\"?"),
        ("(min = 5, max = 1)", "2", "min above its max"),
        ("(max = 1)", "2", "outside its own range"),
        ("(min = ", "2", "these options cannot be read"),
        ("", "nil", "@exposed(type = \"entity\")"),
        ("", "{}", "add `of`"),
        (r#"(type = "int")"#, "1.5", "must default to a whole number"),
        (r#"(options = {"slow"})"#, "'slwo'", "did you mean \"slow\"?"),
    ];
    for (options, default, words) in cases {
        let text = format!(
            "local S = {{}}\n---@exposed{options}\nS.bad = {default}\n---@exposed\nS.good = 1\nreturn S"
        );
        let (description, outcome) = describe("A.lua", &text);
        outcome.reports(1).says(&["A.lua:2:", words]);
        assert_eq!(description["variables"].as_array().unwrap().last().unwrap()["name"], "good");
    }
}

#[test]
fn a_script_that_cannot_be_read_gives_no_json() {
    describe("A.rhai", "\nfn (").1.exits(1).prints(&[]).says(&["A.rhai:2:"]);
    describe("A.txt", "").1.exits(2).says(&["not a script"]);
    Game::new(json!([])).moonlet(&["describe", "gone.lua"]).exits(2).says(&["gone.lua"]);
}
