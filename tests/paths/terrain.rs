//! Paths over a terrain's height field.

use serde_json::json;

use crate::support::Game;
use crate::{finish, game};

/// A square terrain about the origin. `height` gives metres for an X and a Z.
fn land(samples: u32, side: f64, height: fn(f64, f64) -> f64, body: &str) -> Game {
    let row = json!({"type": "TERRAIN", "file": "land.r16", "size": [side, 200, side]});
    let place = |index: u32| (f64::from(index) / f64::from(samples - 1) - 0.5) * side;
    let heights = (0..samples * samples).map(|at| height(place(at % samples), place(at / samples)));
    let bytes = Vec::from_iter(heights.flat_map(|it| ((it / 200.0 * 65535.0) as u16).to_le_bytes()));
    game(json!([{"name": "Land", "mesh": false, "components": [row]}]), body).file("levels/land.r16", bytes)
}

fn hills(x: f64, z: f64) -> f64 {
    50.0 + 30.0 * (x / 170.0).sin() * (z / 130.0).cos() + 3.0 * (x / 9.0).cos() * (z / 11.0).sin()
}

#[test]
fn hills_of_4_km_are_crossed_in_a_few_searches_with_points_on_the_ground() {
    let body = "local here, goal, searches, length = vec3(-1900, 50, -700), vec3(1900, 50, 300), 0, 0
        repeat
            local route = nav:FindRoute(here, goal)
            here, searches, length = route.points[#route.points], searches + 1, length + route.length
            near(physics:Raycast(here + vec3.up * 5, vec3.down, 10).point.y, here.y, 0.15)
        until not route.partial or searches == 12
        near(here:WithY(50), goal, 5) near(length, 3930, 60) assert(searches < 7, searches)";
    finish(&land(1025, 4096.0, hills, body)).clean();
}

#[test]
fn a_chaser_goes_over_hills_and_around_a_cliff() {
    let mesa = |x: f64, z: f64| hills(x, z) + if x.abs() < 15.0 && z.abs() < 3.0 { 12.0 } else { 0.0 };
    let body = "local function over(x, z) return nav:NearestPoint(vec3(x, 50, z)) + vec3.up * 1.2 end
        local goal = solid(over(0, -12), vec3.one, { trigger = true })
        local chaser = walker(over(0, 12), 'Chaser', { target = goal, speed = 5 })
        assert(nav:FindRoute(chaser.position, goal.position).length > 40)
        assert(not nav:FindPath(chaser.position, vec3(0, 70, 0)))
        wait(13) near(chaser.position, goal.position, 1.6)";
    finish(&land(129, 128.0, mesa, body)).clean();
}
