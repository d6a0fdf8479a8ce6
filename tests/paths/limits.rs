//! What no level or script can make pathfinding do.

use serde_json::json;

use crate::support::Game;
use crate::{behavior, finish, game, trial};

#[test]
fn a_search_on_an_endless_floor_ends_and_can_be_taken_up_again() {
    trial(
        "floor(1e6) local here, goal, searches = vec3.zero, vec3(12000, 0, 300), 0
        repeat
            local route = nav:FindRoute(here, goal)
            here, searches = route.points[#route.points], searches + 1
        until not route.partial or searches == 9
        near(here, goal, 0.05) assert(searches > 1 and searches < 5, searches)",
    );
}

#[test]
fn absurd_arguments_are_refused_or_find_nothing() {
    trial(
        "floor(40) wall()
        for _, bad in { vec3(0 / 0, 0, 0), { x = 1, y = 2 }, 'here', { x = 1e300, y = 0, z = 0 } } do
            assert(not pcall(nav.FindPath, nav, bad, vec3.zero))
        end
        assert(not pcall(across, { radius = 0 }) and not pcall(across, { maxSlope = 45 }))
        assert(not nav:FindRoute(vec3.one * 3e38, vec3.zero) and nav:FindRoute(vec3(0, 0, 5), vec3.one * -3e38).partial)
        assert(across({ radius = 1e-9, height = 1e9, stepHeight = 1e9 }) and not across({ radius = 1e9 }))",
    );
}

#[test]
fn heaps_of_any_shapes_bake() {
    trial(
        "floor(30)
        for round = 1, 12 do
            for index = 1, 15 do
                local function any(most) return vec3(math.random(), math.random(), math.random()) * most end
                solid(any(20) * vec3(1, 0.3, 1) - vec3(10, 1, 10), any(if index == 1 then 10 else 4) + vec3.one * 0.001,
                    { rotation = quat.FromEuler(math.random(), math.random() * 6, 0) }, if index % 4 == 0 then 'cylinder' else 'box')
            end
            assert(nav:FindRoute(vec3(-14, 0, -14), vec3(0, 3, 0))) nav:DrawMesh(vec3.zero)
        end",
    );
}

#[test]
fn a_tile_with_too_much_in_it_is_avoided_with_a_warning() {
    let body = "local all = {} for index = 1, 500 do all[index] = floor(40) end assert(not nav:NearestPoint(vec3(5, 0, 5)))
        for index = 2, 500 do all[index]:Destroy() end assert(across())";
    finish(&game(json!([]), body)).exits(0).says(&["too intricate"]);
}

#[test]
fn a_mod_that_keeps_baking_is_stopped_and_the_game_goes_on() {
    let greedy = "floor(1e6) wait(0.1) for row = 1, 1e9 do nav:FindPath(vec3(0, 0, row * 30), vec3(2000, 0, row * 30)) end";
    let game = Game::new(json!([]))
        .file("main.lua", behavior("wait(0.5) floor(40) near(across(), 10, 0.01)"))
        .file("mods/greedy/mod.toml", "name = \"greedy\"\nversion = \"1.0.0\"\n")
        .file("mods/greedy/main.lua", behavior(greedy));
    finish(&game).says(&["greedy", "stopped"]);
}

#[test]
fn a_search_gets_round_a_wall_of_1100_radii_and_not_round_a_much_longer_one() {
    trial(
        "floor(2000) local long = solid(at(0, 1.5, 0), vec3(440, 3, 1))
        near(across(), 441, 5)
        long.scale = vec3(110, 3, 1) near(across({ radius = 0.1 }), 111.5, 2)
        long.scale = vec3(700, 3, 1) assert(not across())",
    );
}
