//! Where paths lead.

use serde_json::json;

use crate::support::Game;
use crate::support::cues::Cues;
use crate::{block_map, finish, game, solid, trial, with_block_map};

#[test]
fn a_path_in_the_open_is_a_straight_line_across_tiles() {
    trial(
        "floor(200)
        for turn = 0, 23 do
            local from, to = vec3(1, 0, 2), quat.FromEuler(0, turn * math.pi / 12, 0) * vec3(40, 0, 0)
            local path = nav:FindPath(from + vec3.up, to)
            assert(#path == 2, `{#path} points to {to}`) near(path[1], from, 0.01) near(path[2], to, 0.01)
        end
        assert(#nav:FindPath(vec3.zero, vec3.zero) == 2)",
    );
}

#[test]
fn a_path_goes_around_every_shape_of_collider() {
    for shape in ["BOX", "CONVEX", "MESH"] {
        let level = json!([
            solid("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0], shape),
            solid("Wall", [0.0, 1.5, 0.0], [10.0, 3.0, 1.0], shape),
        ]);
        finish(&game(level, "near(across(), AROUND, 0.4)")).clean();
    }
    // Two tangents and an arc round a circle of 2.4 m.
    trial(
        "floor(40)
        for _, shape in { 'sphere', 'cylinder', 'capsule' } do
            local it = solid(at(0, 1, 0), vec3.one * 4, {}, shape)
            near(across(), 11.1, 0.55) it:Destroy()
        end",
    );
}

#[test]
fn only_what_is_static_and_solid_is_in_the_way() {
    trial(
        "floor(40) wall({ trigger = true }) wall({ motion = 'kinematic' }) wall({ motion = 'dynamic' })
        wall({ suspended = true }) near(across(), 10, 0.01)",
    );
}

#[test]
fn paths_among_scattered_walls_touch_none_and_are_found_both_ways() {
    trial(
        "floor(60)
        for _ = 1, 60 do
            local rotation = quat.FromEuler(0, math.random() * 6, 0)
            solid(at(math.random(-24, 24), 1.5, math.random(-24, 24)), vec3(math.random(1, 6), 3, 0.5), { rotation = rotation })
        end
        for _ = 1, 60 do
            local from, to = vec3(-28, 0, math.random(-28, 28)), vec3(28, 0, math.random(-28, 28))
            local there, back = nav:FindRoute(from, to), nav:FindRoute(to, from)
            assert(not there.partial and not back.partial)
            near(there.length / back.length, 1, 0.1)
            for index = 2, #there.points do
                local start, way = there.points[index - 1] + vec3.up, there.points[index] - there.points[index - 1]
                assert(not physics:SphereCast(start, 0.15, way, way:Length()), `a wall is in the way from {start}`)
            end
        end",
    );
}

#[test]
fn a_door_lets_through_whoever_fits_wherever_it_is() {
    trial(
        "floor(20)
        for step = 0, 15 do
            local x, z = step * 0.037 - 0.3, step * 0.05 - 0.4
            local parts = { solid(at(x - 10.5, 1.5, z), vec3(20, 3, 0.4)), solid(at(x + 10.5, 1.5, z), vec3(20, 3, 0.4)),
                solid(at(x, 2.5, z), vec3(2, 1, 0.4)) }
            assert(across(), `a door of 1 m at {x} is shut`)
            assert(not across({ radius = 0.55 }) and not across({ height = 2.1 }))
            for _, part in parts do part:Destroy() end
        end",
    );
}

#[test]
fn steps_and_slopes_are_taken_up_to_the_agents_limits() {
    trial(
        "floor(20)
        local step = solid(at(0, 0, 0), vec3(30, 0.6, 2)) assert(across() and not across({ stepHeight = 0.2 }))
        step.scale = vec3(30, 0.9, 2) assert(not across() and across({ stepHeight = 0.5 }))
        step.scale, step.rotation = vec3(30, 3, 3), quat.FromEuler(math.pi / 4, 0, 0)
        assert(across() and not across({ maxSlope = math.rad(40) }))",
    );
}

#[test]
fn floors_above_each_other_are_joined_by_their_ramp() {
    trial(
        "floor(60) solid(at(0, 2.9, 0), vec3(16, 0.2, 16))
        solid(at(12, 1.4, 0), vec3(math.sqrt(73), 0.2, 3), { rotation = quat.FromEuler(0, 0, -math.atan(3 / 8)) })
        local route = nav:FindRoute(vec3(0, 1, 0), vec3(0, 4, 0))
        assert(not route.partial and route.length > 28, route.length)
        near(route.points[1], vec3.zero, 0.05) near(route.points[#route.points], vec3(0, 3, 0), 0.05)",
    );
}

#[test]
fn a_goal_out_of_reach_gives_no_path_and_a_partial_route() {
    trial(
        "assert(not nav:FindRoute(vec3.zero, vec3.one) and not nav:NearestPoint(vec3.zero))
        floor(20) solid(at(0, 1.5, 0), vec3(30, 3, 1))
        local route = nav:FindRoute(vec3(2, 0, 5), vec3(2, 0, -1))
        assert(route.partial and not nav:FindPath(vec3(2, 0, 5), vec3(2, 0, -1)))
        near(route.points[#route.points], vec3(2, 0, 0.9), 0.15)
        assert(nav:FindRoute(vec3(2, 0, 5), vec3(2, 0, 500)).partial)",
    );
}

#[test]
fn the_nearest_point_is_never_inside_a_solid() {
    trial(
        "floor(20) solid(at(0, 4, 0), vec3(6, 8, 6))
        near(nav:NearestPoint(vec3(2, 0, 0)), vec3(3.4, 0, 0), 0.15) near(nav:NearestPoint(vec3(2, 30, 0)), vec3(2, 8, 0), 0.05)
        near(nav:NearestPoint(vec3(12, 0, 0)), vec3(9.6, 0, 0), 0.2) assert(not nav:NearestPoint(vec3(20, 0, 0)))",
    );
}

#[test]
fn the_scene_sets_the_agent() {
    let game = game(
        json!([]),
        "floor(40) wall() near(across(), 16.6, 0.6) near(across({ radius = 0.4 }), AROUND, 0.4)",
    );
    finish(&game.edit_manifest(|it| it["scene"] = json!({"navigation": {"agentRadius": 1.2}}))).clean();
}

#[test]
fn a_block_map_needs_no_settings_and_its_ladders_are_no_walls() {
    let body = "local map, from, to = level.blockMap, vec3(1.5, 1, -1.5), vec3(1.5, 1, -7.5)
        near(nav:FindRoute(from, to).length, 13.7, 0.4) assert(not nav:FindPath(from, to, { height = 1.8 }))
        map:Set(vec3(7, 1, 4), 'test.stone.full') assert(not nav:FindPath(from, to))
        map:Set(vec3(1, 1, 4), 'test.rungs.ladder') near(nav:FindRoute(from, to).length, 6, 0.05)";
    finish(&with_block_map(game(json!([block_map([0.0; 3])]), body))).clean();
}

#[test]
fn rhai_finds_paths_and_holds_precise_points() {
    let source = r#"fn OnStart() {
        let far = #{ x: 1000000.001, y: 0.0, z: 0.0 };
        level.SpawnPrimitive("box", #{ position: far, scale: vec3(20, 2, 20), motion: "static" });
        let goal = precise.Add(far, vec3(5, 1, 0));
        let route = nav.FindRoute(far, goal);
        print(`${nav.FindPath(goal, precise.Add(goal, vec3(0, 0, 3))).len()} ${precise.Distance(route.precisePoints[-1], goal) < 0.001}`);
    }"#;
    crate::Game::new(json!([])).file("main.rhai", source).play(0).clean().prints(&["2 true"]);
}

#[test]
fn rhai_has_the_same_queries_and_far_points() {
    let cues = Cues::main()
        .at(1, "nav.DrawMesh(vec3.zero)")
        .see(1, "(nav.NearestPoint(vec3(2, 30, 1)) - vec3(2, 0, 1)).Length() < 0.1", true)
        .see(1, "(nav.NearestPoint(vec3(11, 0, 0), #{ radius: 2 }) - vec3(8, 0, 0)).Length() < 1", true)
        .see(1, "precise.Lerp(#{ x: 1000000, y: 0, z: 0 }, vec3.zero, 0.25).x", 750_000)
        .see(1, "precise.Offset(#{ x: 1000000, y: 0, z: 0 }, #{ x: 1000000.002, y: 0, z: 0 }).x * 1000", 2);
    cues.passes(&Game::new(json!([solid("Floor", [0.0, -0.5, 0.0], [20.0, 1.0, 20.0], "BOX")])));
}
