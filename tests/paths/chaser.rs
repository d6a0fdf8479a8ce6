//! The standard Chaser.

use serde_json::json;

use crate::{block_map, finish, game, trial, with_block_map};

#[test]
fn it_walks_out_of_a_dead_end_to_the_player_and_says_so_once() {
    let body = "floor(40) wall() solid(at(-5, 1.5, 3), vec3(1, 3, 7)) solid(at(5, 1.5, 3), vec3(1, 3, 7))
        local player = walker(at(0, 0.9, -1.5), 'Prey') player.tag = 'Player'
        local chaser = walker(at(0, 0.9, 1), 'Chaser')
        wait(11) near(precise.Distance(chaser.position, player.position), 1.2, 0.1) print('moves')
        player.position = vec3(-12, 0.9, -12) wait(7) near(chaser.position, player.position, 1.25)
        chaser:SendMessage('stop') player.position = vec3(12, 0.9, -12) wait(1) near(chaser.position.x, -11, 1)";
    let prey = "return { OnMessage = function(_, message) print(message) end }";
    finish(&game(json!([]), body).file("scripts/Prey.lua", prey))
        .clean()
        .prints(&["caught", "moves", "caught", "done"]);
}

#[test]
fn it_waits_at_a_wall_until_that_opens_and_outlives_its_target() {
    trial(
        "floor(20) local gate, goal = solid(at(0, 1.5, 0), vec3(30, 3, 1)), solid(at(0, 1, -6), vec3.one, { trigger = true })
        local chaser = walker(at(0, 0.9, 6), 'Chaser', { target = goal })
        wait(3) near(chaser.position.z, 1, 0.2) gate:Destroy()
        wait(1) goal:Destroy() wait(1) local rest = chaser.position assert(rest.z < 0) wait(1) near(chaser.position, rest, 0.001)",
    );
}

#[test]
fn a_small_one_finds_the_hole_in_a_block_maps_wall_near_and_far() {
    for place in [[0.0; 3], [1e6, 0.0, -1e6]] {
        let body = "home = level:ByName('Map').precisePosition
            local goal = solid(at(1.5, 1.3, -7.5), vec3.one, { trigger = true })
            local chaser = solid(at(1.5, 1.3, -1.5), vec3(0.5, 0.6, 0.5), { motion = 'kinematic' })
            chaser:AddComponent('SCRIPT', { script = 'Chaser', vars = { target = goal, stopDistance = 0.3 } })
            wait(6) near(chaser.precisePosition, goal.precisePosition, 0.31)";
        finish(&with_block_map(game(json!([block_map(place)]), body))).clean();
    }
}
