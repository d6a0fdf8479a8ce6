//! The CHARACTER component.

use serde_json::json;

use super::{collider, floor, row, trial_in};
use crate::{expect, twin};

/// `hero` is 0.4 m in radius and 1.8 m high with its feet at the origin, and `c` is its character.
#[track_caller]
fn walk(body: &str) {
    let scenery = "local function block(x, y, z, size, turn, motion)
            return box(x, y, z, { motion = motion or 'static', scale = size, rotation = turn })
        end
        local function ramp(x, degrees)
            local turn = quat.FromAxisAngle(vec3(0, 0, 1), math.rad(degrees)) local at = vec3(x, 0, 0) + turn * vec3(10, -0.5, 0)
            return block(at.x, at.y, 0, vec3(20, 1, 6), turn)
        end";
    let hero = json!({"name": "Hero", "mesh": false, "components": [row("CHARACTER", json!({}))]});
    trial_in(
        json!([floor(), hero]),
        &format!("{} local hero = named('Hero') local c = hero.character {body}", scenery.replace('\n', " ")),
    );
}

#[test]
fn it_walks_and_jumps_in_both_languages() {
    let script = twin(
        "main",
        r#"function S:OnUpdate()
            local c = level:ByName("Hero").character
            c:Move(vec3(2, 0, 0))
            if time.frame == 31 then print(`{c.grounded} {c.ground.name} {c.height}`) c:Jump(4.905) end
            if time.frame == 61 then print(`{c.grounded} {math.round(c.center.x * 100)} {math.round(c.center.y * 100)}`) end
        end"#,
        r#"fn OnUpdate(dt) {
            let c = level.ByName("Hero").character;
            c.Move(vec3(2, 0, 0));
            if time.frame == 31 { print(`${c.grounded} ${c.ground.name} ${c.height.to_int()}`); c.Jump(4.905); }
            if time.frame == 61 { print(`${c.grounded} ${round(c.center.x * 100.0).to_int()} ${round(c.center.y * 100.0).to_int()}`); }
        }"#,
    );
    let hero = json!({"name": "Hero", "translation": [0, 1, 0], "scale": [1, 2, 1], "components": [row("CHARACTER", json!({}))]});
    // Half a second into this jump it is at its top, 9.81 / 8 m up.
    expect(json!([floor(), hero]), 61, &[script], &["true Floor 2", "false 200 223"]);
}

#[test]
fn a_wall_stops_it_and_it_slides_along_without_catching_on_seams() {
    walk(
        "for z = -1, 20 do for y = 0, 7 do block(2.5, 0.125 + y / 4, z, vec3(1, 0.25, 1)) end end
        c:Move(vec3(3, 0, 3)) wait(4 + 1 / 60) near(hero.position, vec3(1.6, 0, 12), 0.005) near(c.velocity, vec3(0, 0, 3), 0.01)",
    );
}

#[test]
fn it_does_not_pass_through_a_thin_wall_or_floor_at_speed() {
    walk(
        "block(30, 1, 0, vec3(0.01, 9, 9)) c:Move(vec3(200, 0, 0)) wait(1) near(hero.position.x, 29.595, 0.005)
        c:Move(vec3.zero) block(0, 5, 0, vec3(9, 0.01, 9)) hero.position = vec3(0, 300, 0) wait(9) near(hero.position.y, 5.005, 0.005)",
    );
}

#[test]
fn it_climbs_a_gentle_slope_stands_still_on_it_and_keeps_to_it_going_down() {
    walk(
        "ramp(2, 40) c:Move(vec3(3, 0, 0)) wait(3 + 1 / 60) c:Move(vec3.zero)
        local slope = math.rad(40) local there = hero.position
        near(there, vec3(9, 7 * math.tan(slope) + 0.4 / math.cos(slope) - 0.4, 0), 0.01) near(c.groundNormal.y, math.cos(slope))
        wait(2) near(hero.position, there)
        c:Move(vec3(-8, 0, 0)) for _ = 1, 70 do wait(0) assert(c.grounded) end near(hero.position.y, 0)",
    );
}

#[test]
fn it_cannot_climb_or_stand_on_a_steep_slope() {
    walk(
        "ramp(2, 60) c:Move(vec3(5, 0, 0)) wait(2) near(hero.position.y, 0, 0.01) assert(c.grounded)
        c:Move(vec3.zero) hero.position = vec3(5, 6, 0) wait(0.4) assert(not c.grounded) wait(3) near(hero.position.y, 0, 0.01)",
    );
}

#[test]
fn it_takes_stairs_both_ways_but_not_a_high_ledge() {
    for radius in [0.4, 0.15] {
        walk(&format!(
            "c.radius = {radius}
            for i = 1, 6 do block(5 + i * 0.3, i * 0.3 - 0.15, 0, vec3(8, 0.3, 4)) end
            block(7, 2, 0, vec3(2, 0.4, 4))
            c:Move(vec3(3, 0, 0)) for _ = 1, 200 do wait(0) assert(c.grounded or time.frame == 1) end
            near(hero.position.y, 1.8, 0.002) near(hero.position.x, 6 - {radius}, 0.01)
            c:Move(vec3(-3, 0, 0)) for _ = 1, 200 do wait(0) assert(c.grounded) end near(hero.position.y, 0)"
        ));
    }
}

#[test]
fn it_walks_over_the_triangles_of_a_mesh() {
    let slab = |name, x, y| json!({"name": name, "translation": [x, y, 0], "scale": [10, 1, 10], "components": [collider(json!({"shape": "MESH"}))]});
    let hero = json!({"name": "Hero", "mesh": false, "components": [row("CHARACTER", json!({}))]});
    trial_in(
        json!([slab("Low", 0, -0.5), slab("Step", 10, -0.2), slab("Wall", 20, 0.7), hero]),
        "local hero = named('Hero') hero.character:Move(vec3(4, 0, 0.2)) wait(5 + 1 / 60)
        near(hero.position, vec3(14.6, 0.3, 1), 0.01) assert(hero.character.ground == named('Step'))",
    );
}

#[test]
fn it_falls_off_a_ledge_and_bumps_its_head() {
    walk(
        "block(0, 1, 0, vec3(2, 2, 2)) hero.position = vec3(0, 2, 0) c:Move(vec3(2, 0, 0)) wait(0.8) assert(not c.grounded)
        wait(1) near(hero.position.y, 0) c:Move(vec3.zero)
        block(hero.position.x, 2.5, 0, vec3(2, 1, 2)) c:Jump(8) local top = 0
        for _ = 1, 20 do wait(0) top = math.max(top, hero.position.y) end near(top, 0.2, 0.01) assert(c.grounded)",
    );
}

#[test]
fn it_fits_under_a_beam_only_when_it_crouches() {
    walk(
        "block(3, 2, 0, vec3(2, 1, 9)) c:Move(vec3(3, 0, 0)) wait(2) assert(hero.position.x < 2) near(hero.position.y, 0)
        c.height = 1.2 wait(0.4) c.height = 1.8 near(c.height, 1.5, 0.02) wait(2) assert(hero.position.x > 6)
        near(hero.position.y, 0) c.height = 1.8 near(c.height, 1.8)",
    );
}

#[test]
fn it_rides_a_platform_that_moves_and_turns() {
    walk(
        "local disc = block(0, 4.5, 0, vec3(8, 1, 8), nil, 'kinematic') hero.position = vec3(2, 5, 0) wait(0.1)
        for _ = 1, 120 do disc:Translate(vec3(1, -1, 0) / 60) disc:Rotate(vec3.up, math.pi / 240) wait(0) assert(c.ground == disc) end
        near(hero.position, vec3(2, 3, -2), 0.01) near(hero.forward, vec3(-1, 0, 0), 0.01)
        disc.body.velocity = vec3(3, 0, 0) wait(0.1) local offset = hero.position - disc.position
        c:Jump(4) wait(1.5) assert(c.ground == disc) near(hero.position - disc.position, offset, 0.06)
        disc.body:Teleport(vec3(50, 2.5, 0)) wait(0.1) assert(hero.position.x < 20)",
    );
}

#[test]
fn a_moving_wall_pushes_it() {
    walk(
        "block(-2, 1, 0, vec3(1, 2, 4), nil, 'kinematic').body.velocity = vec3(2, 0, 0) wait(2 + 1 / 60) near(hero.position, vec3(2.9, 0, 0), 0.01)",
    );
}

#[test]
fn it_pushes_what_its_strength_can_move_and_stands_on_loose_things() {
    // Friction holds 20 kg with 98 N and 200 kg with 981 N, and it pushes with 400.
    walk(
        "local light, heavy = box(2, 0.5, 0, { mass = 20 }), box(2, 0.5, 10, { mass = 200 })
        c:Move(vec3(2, 0, 0)) wait(3) assert(light.position.x > 5) near(light.up, vec3.up, 0.01)
        hero.position = vec3(0, 0, 10) wait(3) near(heavy.position.x, 2, 0.02) near(hero.position.x, 1.1, 0.03)
        c:Move(vec3.zero) local stool = box(9, 0.5, 20) hero.position = vec3(9, 1.5, 20) wait(3)
        assert(c.ground == stool) near(hero.position, vec3(9, 1, 20), 0.03)",
    );
}

#[test]
fn it_can_be_thrown_suspended_and_made_to_fly() {
    walk(
        "wait(0.1) hero.body:ApplyImpulse(vec3(160, 400, 0)) wait(0.5) near(c.velocity, vec3(2, 5 - 9.81 / 2, 0), 0.02)
        hero.body.suspended = true local there = hero.position wait(0.5) near(hero.position, there)
        hero.body.suspended = false c.gravityScale = 0 c:Move(vec3(0, 1, 0)) wait(1) near(hero.position, there + vec3.up)",
    );
}

#[test]
fn what_it_carries_does_not_get_in_its_way() {
    walk(
        "local shield = box(0.5, 1, 0, { motion = 'static', parent = hero })
        c:Move(vec3(2, 0, 0)) wait(1 + 1 / 60) near(hero.position, vec3(2, 0, 0)) near(ray(vec3(9, 1, 0), vec3(-1, 0, 0)).x, 3)",
    );
}
