//! Levels and prefabs that are exported again while they are played.

use std::fs;

use serde_json::{Value, json};

use crate::lua_file;
use crate::support::live::Live;
use crate::support::{Game, script};

const COUNTER: &str = "\n---@exposed\nS.size = 1\n---@exposed\nS.other = 1\nfunction S:OnStart() print('start ' .. self.entity.name) end \
                       function S:OnDestroy() print('end ' .. self.entity.name) end";

fn export(live: &Live, entities: Value) {
    let fresh = Game::new(entities);
    for file in ["levels/Main.gltf", "levels/Main.scene.json"] {
        live.save(file, fs::read(fresh.path(file)).unwrap());
    }
}

fn counting(id: &str, name: &str, vars: Value) -> Value {
    json!({"id": id, "name": name, "components": [script("A", vars)]})
}

#[test]
fn what_was_edited_changes_and_all_else_keeps_its_pose_velocity_and_state() {
    let body = json!([{"type": "COLLIDER"}, {"type": "RIGIDBODY", "gravityFactor": 0, "linearDamping": 0}]);
    let drifter = json!({"name": "Crate", "translation": [0, 50, 0], "components": body});
    let wall =
        |x: i32| json!({"name": "Wall", "translation": [x, 0, 0], "components": [{"type": "COLLIDER"}]});
    let first = json!([
        drifter,
        wall(10),
        counting("door", "Door", json!({"size": 2})),
        counting("old", "Old", json!({}))
    ]);
    let mut live = Live::start(Game::new(first).file("scripts/A.lua", lua_file(COUNTER)));
    live.enter("physics.gravity = vec3.zero local crate = level:ByName('Crate') crate.position = vec3(0, 70, 0) crate.body.velocity = vec3(0, 0, 3)");
    live.enter("door = level:ById('door') door.behaviors[1].other = 5 door.position = vec3(1, 2, 3)");
    live.play(2);

    export(
        &live,
        json!([
            counting("new", "Door", json!({})),
            counting("door", "Gate", json!({"size": 3})),
            wall(20),
            drifter
        ]),
    );
    live.reaches(
        "door.name, door.behaviors[1].size, door.behaviors[1].other, door.position",
        "Gate 3 5 vec3(1, 2, 3)",
    );
    assert_eq!(
        live.ask("level:ByName('Crate').position.y, math.round(level:ByName('Crate').body.velocity.z)"),
        "70 3"
    );
    assert_eq!(live.ask("physics:Raycast(vec3(5, 0, 0), vec3(1, 0, 0), 99).point"), "vec3(19.5, 0, 0)");
    live.prints(&["start Door", "start Old", "end Old", "start Door"]);
}

#[test]
fn a_level_that_vanishes_or_is_half_written_plays_on_and_then_loads() {
    let level = |size: u32| json!([counting("door", "Door", json!({"size": size}))]);
    let mut live = Live::start(Game::new(level(1)).file("scripts/A.lua", lua_file(COUNTER)));
    live.enter("door = level:ById('door').behaviors[1] door.other = 5");
    let text = fs::read(live.game.path("levels/Main.scene.json")).unwrap();

    fs::remove_file(live.game.path("levels/Main.scene.json")).unwrap();
    live.play(30);
    export(&live, level(2));
    live.reaches("door.size, door.other", "2 5");

    live.save("levels/Main.scene.json", &text[..text.len() / 2]);
    live.play(30);
    assert_eq!(live.ask("door.size"), "2");
    export(&live, level(3));
    live.reaches("door.size, door.other", "3 5");
    live.prints(&["start Door"]);
}

#[test]
fn an_edited_prefab_changes_its_copies_and_those_to_come() {
    let prefab = |height: u32| {
        json!({"prefab": 1, "entities": [{"name": "Post", "primitive": "box", "scale": [1, height, 1]}]})
            .to_string()
    };
    let mut live = Live::start(Game::new(json!([])).file("post.scene.json", prefab(2)));
    live.enter("post = level:Spawn('post', { position = vec3(4, 0, 0) })");
    live.reaches("post.scale.y", "2");
    live.save("post.scene.json", prefab(3));
    live.reaches("post.scale.y, post.position.x", "3 4");
    assert_eq!(live.ask("level:Spawn('post').scale.y"), "3");
}
