//! The surface, as queries, rays, bodies, characters and decals find it.

use serde_json::json;

use crate::support::live::Live;
use crate::support::{Game, heights};
use crate::{MAP, cues, land, on_start, ramp};

#[test]
fn heights_and_normals_are_those_of_the_map() {
    cues()
        .see(1, "this.land.GetHeight(2.5, 3.3) | this.land.GetHeight(-16, 16)", "4.625 0")
        .see(1, "this.land.GetNormal(1, 1).x | this.land.GetNormal(1, 1).y", "-0.2425 0.9701")
        .see(1, "this.land.entity.name | this.land.size.y | this.land.GetLayer(0, 0)", "Land 8 Grass")
        .passes(&ramp(json!([land(json!({}))])));
}

#[test]
fn a_raw_map_has_its_first_row_toward_minus_z() {
    let game = Game::new(json!([land(json!({"file": "land.r16"}))]));
    cues()
        .see(1, "this.land.GetHeight(0, -16) | this.land.GetHeight(5, 8)", "0 6")
        .passes(&game.file("levels/land.r16", heights::raw(9, |_, y| f64::from(y) / 8.0)));
}

#[test]
fn rays_and_queries_agree_on_rough_ground_that_is_moved_turned_and_scaled() {
    let mut holder = land(json!({}));
    (holder["translation"], holder["scale"]) = (json!([3, -2, 1]), json!([1.5, 0.5, 2]));
    holder["rotation"] = json!([0, 0.6, 0, 0.8]);
    let main = on_start(
        "local land, misses = level.terrain, 0
        for x = -12, 12 do for z = -12, 12, 3 do
            local hit = physics:Raycast(vec3(x + 0.137, 20, z + 0.291), vec3(0, -1, 0), 50)
            local height, normal = land:GetHeight(x + 0.137, z + 0.291), land:GetNormal(x + 0.137, z + 0.291)
            if math.abs(hit.point.y - height) > 1e-3 or math.abs(hit.normal.x - normal.x) > 1e-2 then misses += 1 end
        end end
        print(misses, land:GetHeight(500, 0), land:GetHeight(0 / 0, 0))",
    );
    let game = Game::new(json!([holder])).file(MAP, heights::png([33, 20], heights::rough));
    game.file("main.lua", main).play(1).clean().prints(&["0\tnil\tnil"]);
}

#[test]
fn rays_meet_it_at_its_samples_and_from_beyond_its_edge() {
    cues()
        .see(1, "physics.Raycast(vec3(4, 20, 2), vec3(0, -1, 0), 50).point.y", 5)
        .see(1, "physics.Raycast(vec3(-90.3, 6, 3.7), vec3(1, 0, 0), 500).point.x", 8)
        .see(1, "physics.Raycast(vec3(-90.3, 6, 3.7), vec3(1, 0, 0), 500).entity.name", "Land")
        .passes(&ramp(json!([land(json!({}))])));
}

#[test]
fn bodies_rest_on_it_and_never_pass_through_and_characters_walk_up_it() {
    let ball = json!({"name": "Box", "translation": [8, 8, -8], "components": [{"type": "RIGIDBODY", "restitution": 0}]});
    let walker = json!({"name": "Walker", "mesh": false, "translation": [0, 4.5, 0],
        "components": [{"type": "CHARACTER", "radius": 0.25, "height": 1}]});
    let main = "local S = {}
        function S:OnStart()
            level:ByName('Walker').character:Move(vec3(2, 0, 1))
            self.shot = level:SpawnPrimitive('sphere', {position = vec3(10, 20, 12)})
            self.shot.body.velocity = vec3(0, -150, 0)
        end
        function S:OnLateUpdate()
            local function above(it) return it.position.y - level.terrain:GetHeight(it.position.x, it.position.z) end
            if time.frame == 12 then print(above(self.shot) > 0) end
            if time.frame < 240 then return end
            local walker, box = level:ByName('Walker'), level:ByName('Box')
            print(walker.character.grounded, walker.position.x > 6, math.abs(above(walker)) < 0.05)
            print(math.abs(above(box) - 0.515) < 0.03)
            print(#physics:OverlapSphere(vec3(12, 7.2, -12), 0.5), #physics:OverlapSphere(vec3(12, 8, -12), 0.5))
        end
        return S";
    let game = ramp(json!([land(json!({})), ball, walker])).file("main.lua", main);
    game.play(240).clean().prints(&["true", "true\ttrue\ttrue", "true", "1\t0"]);
}

#[test]
fn a_decal_lies_on_it() {
    cues()
        .at(1, "this.mark = level.SpawnDecal(vec3(4, 20, 2), vec3(0, -1, 0), 50)")
        .see(1, "this.mark.parent.name | this.mark.position.y", "Land 5")
        .passes(&ramp(json!([land(json!({}))])));
}

#[test]
fn layers_follow_heights_slopes_and_the_splat_map() {
    let layers = json!([{"name": "Sand"}, {"name": "Snow", "minHeight": 6, "variation": 0},
        {"name": "Cliff", "minSlope": 30}, {"name": "Path", "channel": "RED", "maxHeight": 2, "variation": 0}]);
    let game = ramp(json!([land(json!({"layers": layers, "splatMap": "splat.png"}))]));
    let at = |x: f64, z: f64| format!("this.land.GetLayer({x}, {z})");
    cues()
        .see(
            1,
            &[at(7.0, 0.0), at(9.0, 0.0), at(-12.0, -12.0), at(-12.0, 12.0)].join(" | "),
            "Sand Snow Path Sand",
        )
        .passes(&game.file("levels/splat.png", heights::png([2, 2], |_, y| f64::from(1 - y))));
}

#[test]
fn a_script_adds_and_removes_one() {
    let main = on_start(
        "local holder = level:Scatter({preset = 'ROCK'})
        local land = holder:AddComponent('TERRAIN', {file = 'land.png', size = vec3(32, 8, 32)})
        local function ray() return physics:Raycast(vec3(0, 20, 0), vec3(0, -1, 0), 50) end
        print(math.round(land:GetHeight(0, 0)), math.round(ray().point.y))
        holder:RemoveComponent('TERRAIN')
        print(level.terrain, ray(), (pcall(land.GetHeight, land, 0, 0)))",
    );
    ramp(json!([])).file("main.lua", main).play(1).clean().prints(&["4\t4", "nil\tnil\tfalse"]);
}

#[test]
fn a_saved_map_is_taken_in_and_a_broken_one_leaves_the_last_good_one() {
    let heights = "math.round(level.terrain:GetHeight(0, 0)), \
        math.round(physics:Raycast(vec3(0, 20, 0), vec3(0, -1, 0), 50).point.y)";
    let mut live = Live::start(ramp(json!([land(json!({}))])));
    live.reaches(heights, "4 4");
    live.save(MAP, &heights::png([33, 33], heights::rough)[..300]);
    live.says("the last good version stays in use");
    live.reaches(heights, "4 4");
    live.save(MAP, heights::png([5, 5], |_, _| 0.25));
    live.reaches(heights, "2 2");
}

/// Flat land at 2 m with a box and a character on it, and a box that hangs under it.
fn inhabited() -> Game {
    let body =
        |name: &str, place: [f64; 3], row| json!({"name": name, "translation": place, "components": [row]});
    let entities = json!([
        land(json!({})),
        body("Box", [4.0, 2.5, 0.0], json!({"type": "RIGIDBODY"})),
        body("Walker", [0.0, 2.5, 0.0], json!({"type": "CHARACTER"})),
        body("Mole", [8.0, -3.0, 0.0], json!({"type": "RIGIDBODY", "gravityScale": 0})),
    ]);
    Game::new(entities).file(MAP, heights::png([5, 5], |_, _| 0.25))
}

const LEVELS: &str = "math.floor(level:ByName('Box').position.y), \
    math.floor(level:ByName('Walker').position.y), math.round(level:ByName('Mole').position.y)";

#[test]
fn a_script_that_raises_it_lifts_what_was_on_it() {
    let main = on_start(&format!(
        "self:Wait(2) level.terrain.entity.position = vec3(0, 3, 0)
        self:Wait(2) print({LEVELS}, level:ByName('Walker').character.grounded)"
    ));
    inhabited().file("main.lua", main).play(260).clean().prints(&["5\t5\t-3\ttrue"]);
}

#[test]
fn a_higher_map_lifts_what_was_on_it() {
    let mut live = Live::start(inhabited());
    live.reaches("level:ByName('Walker').character.grounded", "true");
    live.save(MAP, heights::png([9, 9], |_, _| 0.75));
    live.reaches(LEVELS, "6 6 -3");
}

#[test]
fn a_raw_map_is_reloaded_too() {
    let height = "math.round(level.terrain:GetHeight(0, 0))";
    let game = Game::new(json!([land(json!({"file": "land.r16"}))]));
    let mut live = Live::start(game.file("levels/land.r16", heights::raw(9, |_, _| 0.25)));
    live.reaches(height, "2");
    live.save("levels/land.r16", heights::raw(9, |_, _| 0.75));
    live.reaches(height, "6");
}

#[test]
fn a_row_that_is_changed_to_a_bad_map_leaves_the_last_good_one() {
    const MANIFEST: &str = "levels/Main.scene.json";
    let height = "math.round(physics:Raycast(vec3(0, 20, 0), vec3(0, -1, 0), 50).point.y)";
    let game = ramp(json!([land(json!({}))])).file("levels/bad.png", "no picture");
    let manifest = std::fs::read_to_string(game.path(MANIFEST)).unwrap();
    let mut live = Live::start(game);
    live.reaches(height, "4");
    live.save(MANIFEST, manifest.replace("land.png", "bad.png"));
    live.says("the last good version stays in use");
    live.reaches(&format!("math.round(level.terrain:GetHeight(0, 0)), {height}"), "4 4");
    live.save("levels/bad.png", heights::png([5, 5], |_, _| 0.25));
    live.reaches(height, "2");
}
