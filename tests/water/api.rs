//! What scripts and authors see of the three components.

use std::fs;

use serde_json::json;

use crate::support::cues::Cues;
use crate::support::live::Live;
use crate::support::{Game, scripted};
use crate::{calm, floater, printed, water};

#[test]
fn a_lake_has_a_height_only_within_its_turned_rectangle() {
    let mut lake =
        water([10.0, 2.0, 0.0], json!({"shape": "LAKE", "width": 8, "length": 2, "waveHeight": 0}));
    lake["rotation"] = json!([0, 0.5_f64.sqrt(), 0, 0.5_f64.sqrt()]);
    Cues::main()
        .see(1, "level.water.GetHeight(10, 3.9) | level.water.GetNormal(10.9, 0).y", "2 1")
        .see(1, "level.water.GetHeight(11.1, 0) == () | level.water.GetHeight(10, 4.1) == ()", "true true")
        .at(2, "level.water.shape = \"SEA\"")
        .at(2, "level.ByName(\"Water\").Translate(vec3(0, -3, 0))")
        .see(2, "level.ByName(\"Water\").water.GetHeight(500, 500)", "-1")
        .passes(&Game::new(json!([lake])));
}

#[test]
fn a_dump_writes_a_variable_that_holds_water_as_its_entity() {
    let cues = Cues::behavior().at(1, "this.sea = level.water");
    for outcome in cues.passes(&Game::new(json!([calm(), scripted("Cube", "A")]))) {
        assert_eq!(outcome.entity("Cube")["scripts"][0]["vars"]["sea"], outcome.entity("Water")["id"]);
    }
}

#[test]
fn scripts_add_change_and_remove_each_component() {
    Cues::main()
        .at(0, "this.it = level.ByName(\"It\")")
        .see(1, "level.water == () | this.it.mirror == () | this.it.buoyancy == ()", "true true true")
        .at(2, "this.sea = this.it.AddComponent(\"WATER\", #{waveHeight: 2})")
        .at(2, "let made = this.it.AddComponent(\"MIRROR\", #{}); made.bounces = 5")
        .at(2, "let made = this.it.AddComponent(\"BUOYANCY\", #{}); made.drag = 0.5")
        .see(2, "level.water.waveHeight | this.it.mirror.bounces | this.it.buoyancy.drag", "2 5 0.5")
        .see(
            2,
            "level.water.entity.name | this.it.mirror.entity.name | this.it.buoyancy.entity.name",
            "It It It",
        )
        .refuses(3, "this.sea.waveLength = -1", "waveLength")
        .refuses(3, "this.sea.reflection = \"RAYS\"", "RAYS")
        .refuses(3, "this.sea.GetHeight(0.0 / 0.0, 0)", "finite")
        .refuses(3, "this.it.AddComponent(\"WATER\", #{})", "already has a WATER")
        .at(4, "this.it.RemoveComponent(\"WATER\")")
        .see(4, "level.water == ()", "true")
        .refuses(5, "this.sea.GetHeight(0, 0)", "no longer has a WATER")
        .passes(&Game::new(json!([{"name": "It"}])));
}

#[test]
fn waves_are_as_high_as_asked_and_the_same_far_from_the_origin() {
    let heights = |far: f64| {
        let hooks = format!(
            "function S:OnUpdate() for at = 0, 99 do print(level.water:GetHeight({far} + at * 3.7, at * 1.3 - {far})) end end"
        );
        printed(
            json!([water([far, 0.0, -far], json!({"waveHeight": 2, "waveLength": 20, "steepness": 0}))]),
            5,
            &hooks,
        )
    };
    let (near, far) = (heights(0.0), heights(1e6));
    assert!(near.iter().zip(far).all(|(a, b)| (a - b).abs() < 1e-6));
    // The significant wave height of oceanography is four times the standard deviation.
    let significant = 4.0 * (near.iter().map(|it| it * it).sum::<f64>() / near.len() as f64).sqrt();
    assert!((significant - 2.0).abs() < 0.2, "{significant}");
}

#[test]
fn waves_travel_in_their_direction_and_their_normals_match_their_slopes() {
    let hooks = "function S:OnUpdate()
        local sea, sum, error = level.water, 0, 0
        self.last = self.last or {}
        for x = 1, 200 do
            local height, slope = sea:GetHeight(x, 0), (sea:GetHeight(x + 0.005, 0) - sea:GetHeight(x - 0.005, 0)) * 100
            sum += (height - (self.last[x] or height)) * slope
            self.last[x] = height
            error = math.max(error, math.abs(slope + sea:GetNormal(x, 0).x / sea:GetNormal(x, 0).y))
        end
        print(sum, error)
    end";
    // What goes towards −X rises where it slopes up along +X.
    let seen = printed(json!([water([0.0; 3], json!({"waveDirection": 90, "steepness": 1}))]), 2, hooks);
    assert!(seen[2] > 0.0 && seen[3] < 1e-3, "{seen:?}");
}

#[test]
fn check_names_what_cannot_work() {
    let game = Game::new(json!([
        water([0.0; 3], json!({"shape": "LAKE", "width": 0, "waveHeight": 9})),
        {"name": "Rock", "mesh": false, "components": [{"type": "BUOYANCY"}, {"type": "MIRROR"}]},
    ]));
    let words =
        ["this lake is empty", "a quarter as high", "only a dynamic body floats", "no mesh of its own"];
    game.moonlet(&["check"]).exits(0).says(&words);
}

#[test]
fn a_saved_level_changes_the_water_under_a_sleeping_body() {
    let game = Game::new(json!([calm(), floater("Box", [0.0; 3], [2.0, 1.0, 2.0], 2000.0, json!({}))]));
    let (path, height) = ("levels/Main.scene.json", "math.round(level:ByName('Box').position.y * 20) / 20");
    let manifest = fs::read_to_string(game.path(path)).unwrap();
    let mut live = Live::start(game);
    live.reaches("level:ByName('Box').body.sleeping", "true");
    live.save(path, manifest.replace("\"waveHeight\"", "\"density\": 2000, \"waveHeight\""));
    live.reaches(&format!("level.water.density, {height}"), "2000 0.25");
    assert_eq!(live.errors(), "");
}

#[test]
fn waters_past_the_cap_warn_and_destroyed_ones_make_room() {
    let game = Game::new(json!([])).file(
        "main.lua",
        "local S = {}
        function S:OnStart()
            for _ = 1, 100 do local it = level:SpawnEmpty() it:AddComponent('WATER') it:Destroy() end
            for _ = 1, 65 do level:SpawnEmpty():AddComponent('WATER') end
        end
        return S",
    );
    game.play(2).exits(0).says(&["can have 64 of WATER"]).reports(1);
}

#[test]
fn a_saved_level_changes_mirrors_buoyancy_and_scattering() {
    let rows = |number: u32| {
        let rocks = json!({"type": "SCATTER", "preset": "ROCK", "count": number});
        let own = json!([{"type": "MIRROR", "bounces": number}, {"type": "RIGIDBODY"}, {"type": "BUOYANCY", "drag": number}]);
        json!([{"name": "Box", "components": own}, {"name": "Rocks", "mesh": false, "components": [rocks]}])
    };
    let fields = "level:ByName('Box').mirror.bounces, level:ByName('Box').buoyancy.drag, level:ByName('Rocks'):GetAttachment('SCATTER').count";
    let (path, edited) = ("levels/Main.scene.json", Game::new(rows(3)));
    let mut live = Live::start(Game::new(rows(1)));
    live.reaches(fields, "1 1 1");
    live.save(path, fs::read(edited.path(path)).unwrap());
    live.reaches(fields, "3 3 3");
}
