//! Bodies in water. Expected heights come from Archimedes' principle.

use serde_json::json;

use crate::support::{Game, assert_near};
use crate::{calm, floater, printed, water};

const RAFT: [f64; 3] = [2.0, 1.0, 2.0];

#[test]
fn a_box_sinks_by_its_share_of_the_waters_density_here_and_far_away() {
    for far in [0.0, 1e6] {
        let at = |x: f64| [far + x, 2.0, far];
        let outcome = Game::new(json!([
            water([far, 0.0, far], json!({"waveHeight": 0})),
            floater("Half", at(0.0), RAFT, 2000.0, json!({})),
            floater("Cube", at(5.0), [1.0; 3], 500.0, json!({})),
            floater("Heavy", at(10.0), RAFT, 3600.0, json!({})),
            floater("Balloon", [far + 15.0, -3.0, far], RAFT, 1.0, json!({})),
            floater("Told", at(20.0), RAFT, 1.0, json!({"density": 300})),
            floater("Stone", at(25.0), RAFT, 8000.0, json!({})),
        ]))
        .play(600)
        .clean();
        let height = |name| outcome.entity(name)["position"][1].as_f64().unwrap();
        let heights = json!(["Half", "Cube", "Heavy", "Balloon", "Told"].map(height));
        assert_near(&heights, &[0.0, 0.0, -0.4, 0.5, 0.2], 0.005);
        assert!(height("Stone") < -20.0);
    }
}

#[test]
fn a_ball_floats_by_its_own_volume_and_then_sleeps() {
    // A cap of a quarter of a ball's height holds 5/32 of it.
    let hooks = "function S:OnStart()
        self.ball = level:SpawnPrimitive('sphere', {mass = 1000 * math.pi / 6 * 5 / 32})
        self.ball:AddComponent('BUOYANCY')
    end
    function S:OnDestroy() print(self.ball.position.y, self.ball.buoyancy.submerged, self.ball.body.sleeping and 1 or 0) end";
    assert_near(&json!(printed(json!([calm()]), 600, hooks)), &[0.25, 5.0 / 32.0, 1.0], 0.02);
}

#[test]
fn a_tipped_raft_rights_itself_and_what_is_beside_or_below_a_lake_falls() {
    let mut raft = floater("Raft", [0.0; 3], [3.0, 0.5, 3.0], 2000.0, json!({}));
    raft["rotation"] = json!([0.5, 0, 0, 0.75_f64.sqrt()]);
    let outcome = Game::new(json!([
        water([0.0; 3], json!({"shape": "LAKE", "waveHeight": 0})),
        raft,
        floater("Beside", [15.0, 0.0, 0.0], RAFT, 1.0, json!({})),
        floater("Below", [0.0, -12.0, 0.0], RAFT, 1.0, json!({})),
    ]))
    .play(400)
    .clean();
    assert_near(&outcome.entity("Raft")["rotation"], &[0.0, 0.0, 0.0, 1.0], 0.01);
    for name in ["Beside", "Below"] {
        assert!(outcome.entity(name)["position"][1].as_f64().unwrap() < -100.0);
    }
}

#[test]
fn a_raft_rides_and_tilts_with_the_waves() {
    let hooks = "function S:OnLateUpdate()
        local raft = level:ByName('Raft')
        local at, up = raft.position, raft.rotation * vec3(0, 1, 0)
        local normal = level.water:GetNormal(at.x, at.z)
        if time.frame > 120 then print(at.y, level.water:GetHeight(at.x, at.z), up.z, normal.z) end
    end";
    let sea = water([0.0; 3], json!({"waveHeight": 2, "waveLength": 50}));
    let seen =
        printed(json!([sea, floater("Raft", [0.0; 3], [2.0, 0.4, 2.0], 800.0, json!({}))]), 600, hooks);
    let most = |of: fn(&[f64]) -> f64| seen.chunks(4).map(of).map(f64::abs).fold(0.0, f64::max);
    let figures = [most(|it| it[0]), most(|it| it[0] - it[1]), most(|it| it[2]), most(|it| it[2] - it[3])];
    assert!(
        figures[0] > 0.5 && figures[1] < 0.08 && figures[2] > 0.1 && figures[3] < figures[2] / 2.0,
        "{figures:?}"
    );
}

#[test]
fn a_boat_reaches_the_speed_of_its_drag_and_goes_where_it_points() {
    let hooks = "function S:OnFixedUpdate()
        local boat = level:ByName('Boat')
        boat.body:ApplyForce(boat.forward * 4000)
        if time.frame < 120 then boat.body:ApplyTorque(vec3(0, 3000, 0)) end
    end
    function S:OnDestroy()
        local boat = level:ByName('Boat')
        print(boat.forward.x, boat.body.velocity.x, boat.body.velocity.z, boat.forward.z)
    end";
    let boat = floater("Boat", [0.0; 3], [2.0, 0.6, 5.0], 2000.0, json!({"forwardDrag": 0.5}));
    let seen = printed(json!([calm(), boat]), 900, hooks);
    // 4,000 N over 2,000 kg of water and 0.5 a second.
    assert_near(&json!([seen[1], seen[2]]), &[4.0 * seen[0], 4.0 * seen[3]], 0.05);
    assert!(seen[0] < -0.3, "{seen:?}");
}

#[test]
fn extreme_fields_and_bodies_leave_the_game_running() {
    let row = json!({"waveHeight": 30, "waveLength": 0.1, "steepness": 1, "waveSpeed": 10, "density": 1e5});
    Game::new(json!([
        water([0.0; 3], row),
        floater("Huge", [0.0; 3], [1e5; 3], 1e-6, json!({"drag": 1000, "angularDrag": 1000})),
        floater("Tiny", [1e6, 0.0, 0.0], [1e-6; 3], 1e9, json!({"density": 1e-9})),
        floater("Flat", [-1e6, 0.0, 0.0], [1.0, 0.0, 1.0], 1.0, json!({"drag": 0})),
    ]))
    .play(60)
    .exits(0);
}
