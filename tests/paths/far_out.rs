//! All that is done at the origin comes out the same 1,000 km from it, to a millimetre.

use serde_json::json;

use crate::support::Game;
use crate::{block_map, finish, game, with_block_map};

const FAR: &str = "{ x = 1000000.013, y = 2000.007, z = -1000000.021 }";
const SHOW: &str = "local function show(point) local it = precise.Offset(home, point) print(it.x, it.y, it.z) end
    local function stack() local boxes = {}
        for index = 1, 5 do boxes[index] = solid(at(index * 0.013, index * 1.01 - 0.5, 0), vec3.one, { motion = 'dynamic' }) end
        return boxes
    end";

fn large(game: Game) -> Game {
    game.edit_manifest(|manifest| manifest["scene"] = json!({"largeWorldRendering": true}))
}

/// Runs `body` at both places, after `before` at the origin, and compares the points that it shows.
#[track_caller]
fn same_far_out(before: &str, body: &str) {
    let [near, far] = ["vec3(100, 0, 0)", FAR].map(|home| {
        let game = large(game(json!([]), &format!("{SHOW} {before} home = {home} {body}")));
        let game = game.file("input.json", r#"[{"frame": 30, "down": "w"}, {"frame": 90, "up": "w"}]"#);
        let outcome = game.play_with(3000, &["--input", "input.json"]).clean();
        assert!(outcome.stdout.ends_with("done\n"));
        Vec::from_iter(outcome.stdout.split_whitespace().filter_map(|word| word.parse::<f64>().ok()))
    });
    assert!(!near.is_empty() && near.len() == far.len());
    for (index, (near, far)) in near.iter().zip(&far).enumerate() {
        assert!((near - far).abs() < 1e-3, "point {}: {far}, and not {near}", index / 3);
    }
}

#[test]
fn a_stack_settles_alike_from_the_first_step() {
    let body = "floor(20) local boxes = stack()
        for _ = 1, 20 do wait(0.1) for _, box in boxes do show(box.precisePosition) end end";
    same_far_out("", body);
    same_far_out("floor(20) stack() wait(3)", body);
}

#[test]
fn the_standard_players_and_their_cameras_walk_alike() {
    for player in ["FirstPersonPlayer", "ThirdPersonPlayer"] {
        let body = format!(
            "floor(40) solid(at(0, 0, -3), vec3(4, 0.4, 2)) solid(at(0, 2, 3), vec3(4, 4, 1))
            local player = walker(at(0.01, 0.91, 0), '{player}')
            for _ = 1, 100 do wait(0.01) show(player.precisePosition) show(level.activeCamera.preciseWorldPosition) end
            assert(precise.Offset(home, player.precisePosition).z < -3)"
        );
        same_far_out("", &body);
    }
}

#[test]
fn a_player_is_teleported_there_and_back_and_finds_all_as_it_was() {
    same_far_out(
        "floor(20) local boxes, player = stack(), walker(at(3, 0.9, 0), 'ThirdPersonPlayer') wait(3.1)",
        "floor(20) local top = boxes[5].precisePosition
        player.body:Teleport(at(0.012, 1.5, 0.034)) player.character.velocity = vec3(0.05, 0, 0)
        wait(2) show(player.precisePosition) show(level.activeCamera.precisePosition)
        player.body:Teleport(vec3(3, 0.9, 3)) wait(1) near(boxes[5].precisePosition, top, 0.001)
        assert(physics:Raycast(vec3(0, 9, 0), vec3.down, 9).entity == boxes[5])",
    );
}

#[test]
fn bodies_far_from_the_camera_wait_for_it() {
    let body = format!(
        "{SHOW} floor(20) stack() level.activeCamera = level:SpawnCamera({{ position = at(0, 2, 9) }})
        home = {FAR} floor(20) local box = solid(at(0.001, 2, 0), vec3.one, {{ motion = 'dynamic' }})
        wait(3) near(box.precisePosition, at(0.001, 2, 0), 1e-6)
        level.activeCamera.precisePosition = at(0, 2, 9) wait(3) near(box.precisePosition, at(0.001, 0.5, 0), 0.01)"
    );
    finish(&large(game(json!([]), &body))).clean();
}

#[test]
fn with_no_camera_stacks_far_apart_settle_in_turn() {
    let body = format!(
        "{SHOW} floor(20) local first = stack()[5] home = {FAR} floor(20) local second = stack()[5]
        wait(8) near(first.position.y, 4.5, 0.02) near(precise.Offset(home, second.precisePosition).y, first.position.y, 0.001)"
    );
    finish(&large(game(json!([]), &body))).clean();
}

#[test]
fn rays_copies_paths_and_movers_are_as_exact() {
    same_far_out(
        "floor(20)",
        "floor(40) local it = wall() local start = at(0.123, 1, 4.567)
        show(precise.Add(start, vec3.forward * physics:Raycast(start, vec3.forward, 9).distance))
        show(precise.Add(start, vec3.forward * physics:SphereCast(start, 0.3, vec3.forward, 9).distance))
        assert(#physics:OverlapSphere(at(0, 1, 0.602), 0.1) == 0 and #physics:OverlapSphere(at(0, 1, 0.598), 0.1) == 1)
        near(across(), AROUND, 0.4) near(nav:FindRoute(at(0.123, 0, 5), at(0, 0, -5)).precisePoints[1].x, at(0.123, 0, 5).x, 1e-6)
        show(at(it:WorldToLocal(start).x, 0, 0))
        local copy = level:Spawn(it, { position = at(0.011, 9, 0), keepTemplate = true })
        copy:AddComponent('SCRIPT', { script = 'PathMover', vars = { pause = 0, speed = 0.1, offset = vec3(3, 0, 0) } })
        it:AddComponent('SCRIPT', { script = 'Door', vars = { open = true, slide = vec3(0.3, 0, 0) } })
        for _ = 1, 9 do wait(0.1) show(copy.preciseWorldPosition) show(it.preciseWorldPosition) end",
    );
}

#[test]
fn an_authored_block_map_is_spawned_on_and_picked_alike() {
    let body = "local map = level.blockMap home = map.entity.precisePosition
        local player = walker(at(0, 9, 0), 'BlockSpawn') wait(1)
        local place = precise.Offset(home, player.precisePosition) print(math.round(place.x * 1000), math.round(place.y * 100))
        print(map:CellAt(at(2.999, 0.5, -3.001)), physics:Raycast(at(2.999, 9, -3.001), vec3.down, 20).cell)";
    let [near, far] = [[0.0; 3], [1e6 + 0.01, 0.0, 1e6 + 0.01]]
        .map(|place| finish(&large(with_block_map(game(json!([block_map(place)]), body)))).clean().stdout);
    assert_eq!(near, far);
}

#[test]
fn a_globes_camera_comes_down_to_2_m_over_a_plateau() {
    let row = json!({"type": "CAMERA", "cameraType": "GEOSPATIAL", "planetRadius": 6_371_000, "checkCollisions": true});
    let camera = json!({"name": "Eye", "mesh": false, "translation": [0, 6_371_010, 0], "camera": {"active": true}, "components": [row]});
    let body = "home = vec3(0, 6371300, 0) floor(500) wait(0.2) near(level.activeCamera.precisePosition, at(0, 2, 0), 0.001)";
    finish(&large(game(json!([camera]), body))).clean();
}
