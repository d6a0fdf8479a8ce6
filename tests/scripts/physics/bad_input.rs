//! Nothing that a script or a level says may reach the solver unchecked.

use serde_json::json;

use super::{collider, finish, rigid_body, row, trial_game};
use crate::support::Game;
use crate::{play_lua, play_rhai};

#[test]
fn a_bad_number_is_an_error_at_its_line() {
    for (statement, words) in [
        ("b.velocity = vec3(0 / 0, 0, 0)", "must be finite"),
        ("b:ApplyForce(vec3(1, 0, 0), vec3(math.huge, 0, 0))", "point must be finite"),
        ("b:ApplyImpulse(vec3(1e30, 0, 0))", "within ±1e9"),
        ("b.mass = -1", "must be above 0"),
        ("b.restitution = 2", "from 0 to 1"),
        ("b.motion = 'dynamc'", "did you mean \"dynamic\""),
        ("b.lockedRotation = 'w'", "letters x, y and z"),
        ("b.layer = 'Nope'", "no collision layer"),
        ("physics.gravity = vec3(0, math.huge, 0)", "must be finite"),
        ("physics:Raycast(vec3.zero, vec3.zero, 1)", "longer than zero"),
        ("physics:SphereCast(vec3.zero, -1, vec3.up, 1)", "radius must be from 0"),
        ("level:SpawnPrimitive('box', { mass = 0 / 0 })", "the option mass"),
        ("b:AddJoint('hinge', self.entity)", "\"Cube\" has no body"),
        ("b:AddJoint('hinge', b.entity)", "joined to itself"),
        ("self.entity:AddComponent('RIGIDBODY', { mass = -2 })", "must be at least 0"),
        ("self.entity:AddComponent('COLLIDER', { shap = 'BOX' })", "did you mean \"shape\""),
        ("self.entity:AddComponent('COLLIDER', { size = vec3(0 / 0, 1, 1) })", "must be finite"),
        ("self.entity:AddComponent('SCRIPT', { script = 'Nope' })", "Nope"),
        ("b.entity:AddComponent('RIGIDBODY')", "already has a RIGIDBODY"),
        ("b.entity:Destroy() b.mass = 2", "was destroyed"),
    ] {
        let body =
            format!("function S:OnStart() local b = level:SpawnPrimitive('box').body\n{statement}\nend");
        play_lua(2, &body).exits(1).says(&["scripts/A.lua:2", words]).reports(1);
    }
    let source = "fn OnStart() { let b = level.SpawnPrimitive(\"box\").body;\nb.mass = -1;\n}";
    play_rhai(2, source).exits(1).says(&["scripts/A.rhai:2", "must be above 0"]).reports(1);
}

#[test]
fn what_cannot_be_built_warns_and_is_skipped() {
    let joint = |target| row("CONSTRAINT", json!({"target": target}));
    let game = trial_game(
        json!([
            {"name": "Loose", "components": [rigid_body(json!({})), joint(json!(null)), joint(json!("Bare"))]},
            {"name": "Bare"},
            {"name": "Hollow", "mesh": false, "components": [collider(json!({"shape": "MESH"}))]},
            {"name": "Lost", "components": [row("COLLISION_LAYER", json!({"layer": "Nowhere"}))]},
        ]),
        "wait(1) assert(named('Loose').position.y < -4 and #named('Loose').body.joints == 0)",
    );
    let words = [
        "there is no target",
        "\"Bare\" has no body",
        "Hollow",
        "no mesh to fit",
        "no collision layer \"Nowhere\"",
    ];
    finish(&game).exits(0).says(&words).reports(4);
    game.moonlet(&["check"]).exits(0).says(&words).reports(4);
}

#[test]
fn no_sequence_of_extreme_calls_panics_or_loses_a_pose() {
    let game = Game::new(json!([])).file("main.lua", include_str!("chaos.luau"));
    for seed in 0..6 {
        let outcome = game.play_with(150, &["--seed", &seed.to_string()]).exits(0);
        for row in outcome.dump["entities"].as_array().unwrap() {
            assert!(
                row["rotation"].as_array().unwrap().iter().all(|part| part.is_number()),
                "seed {seed}: {row}"
            );
        }
    }
}
