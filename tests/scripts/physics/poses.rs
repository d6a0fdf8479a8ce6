//! What writing a pose does to each kind of body, and what the hierarchy does.

use serde_json::json;

use super::{floor, rigid_body, trial, trial_in};

#[test]
fn a_kinematic_platform_carries_its_rider_and_pushes_what_it_hits() {
    trial(
        "local platform = box(0, -0.5, 0, { motion = 'kinematic', scale = vec3(4, 1, 4), friction = 1 })
        local rider = box(0, 0.5, 0, { friction = 1 })
        local crate = box(3, 0, 0) crate.body.gravityScale = 0
        wait(1) assert(rider.body.sleeping)
        for _ = 1, 180 do platform:Translate(vec3(1, 0.5, 0) / 60) wait(0) end
        near(platform.body.velocity, vec3(1, 0.5, 0)) near(rider.body.velocity, vec3(1, 0.5, 0), 0.01)
        near(rider.position - platform.position, vec3(0, 1, 0), 0.1) assert(crate.body.velocity.x > 0.99)
        wait(0.1) near(platform.body.velocity, vec3.zero)",
    );
}

#[test]
fn a_static_part_of_a_moving_body_carries_too() {
    trial(
        "local lift = level:SpawnEmpty() lift:AddComponent('RIGIDBODY', { bodyType = 'ANIMATED' })
        box(0, -0.5, 0, { motion = 'static', parent = lift, scale = vec3(4, 1, 4) })
        local rider = box(0, 0.5, 0) wait(0.2)
        lift.body.velocity = vec3(0.5, 0, 0) wait(2)
        near(lift.position.x, 1, 0.01) near(rider.body.velocity.x, 0.5, 0.01)",
    );
}

#[test]
fn a_teleport_adds_no_velocity() {
    trial(
        "physics.gravity = vec3.zero
        local it = box(0, 0, 0, { velocity = vec3(0, 0, 1) }) wait(0.1)
        it.position = vec3(50, 0, 0) near(it.drawnPosition, vec3(50, 0, 0)) wait(1)
        near(it.body.velocity, vec3(0, 0, 1)) near(it.position, vec3(50, 0, 1))
        physics.gravity = vec3(0, -10, 0)
        for _, motion in { 'static', 'kinematic' } do
            local shelf, cup = box(0, 0, 0, { motion = motion }), box(0, 1, 0) wait(1)
            if motion == 'static' then shelf.position = vec3(9, 0, 0) else shelf.body:Teleport(vec3(-9, 0, 0)) end
            wait(0.5) near(cup.body.velocity, vec3(0, -5, 0), 0.2) cup:Destroy()
        end",
    );
}

#[test]
fn motion_can_change_at_any_time() {
    trial(
        "local it = box(0, 0, 0) wait(0.5)
        it.body.motion = 'static' local held = it.position wait(0.5) near(it.position, held) near(it.body.velocity, vec3.zero)
        it.body.motion = 'kinematic' it.body.velocity = vec3(2, 0, 0) wait(0.5) near(it.position, held + vec3(1, 0, 0))
        it.body.motion = 'dynamic' wait(1) near(it.body.velocity, vec3(2, -9.81, 0), 0.01)",
    );
}

#[test]
fn a_suspended_body_is_carried_and_resumes_at_rest() {
    trial(
        "floor() local hand = level:SpawnEmpty({ position = vec3(0, 3, 0) })
        local crate = box(0, 0.5, 0, { velocity = vec3(5, 0, 0) }) wait(0.1)
        crate.body.suspended = true crate.parent = hand crate.position = vec3(0, 0, -1)
        hand.position = vec3(7, 0, 0) wait(0.5) near(crate.worldPosition, vec3(7, 0, -1))
        assert(#physics:OverlapSphere(vec3(7, 0.3, -1), 0.1) == 0)
        hand.position = vec3(7, 4, 0) crate.body.motion = 'static' crate.body.motion = 'dynamic'
        crate.body.suspended = false near(crate.body.velocity, vec3.zero) near(ray(vec3(7, 9, -1), -vec3.up).y, 4.5)
        hand.position = vec3(-20, 4, 0) wait(2) near(crate.worldPosition, vec3(7, 0.5, -1), 0.02)
        local held = box(3, 5, 3, { suspended = true }) wait(0.5) near(held.position.y, 5)",
    );
}

#[test]
fn dynamic_bodies_under_dynamic_parents_go_their_own_way() {
    let body = [rigid_body(json!({"restitution": 0}))];
    let outcome = trial_in(
        json!([
            floor(),
            {"name": "Parent", "translation": [0, 4, 0], "scale": [2, 2, 2], "components": body},
            {"name": "Child", "parent": "Parent", "translation": [2, 2, 0], "scale": [0.5, 0.5, 0.5], "components": body},
            {"name": "Flag", "parent": "Child", "translation": [0, 1, 0], "mesh": false},
        ]),
        "local parent, child = named('Parent'), named('Child') wait(3)
        near(parent.position, vec3(0, 1, 0), 0.02) near(child.worldPosition, vec3(4, 0.5, 0), 0.02)
        near(child.position, vec3(2, -0.25, 0), 0.02) near(child.scale, vec3.one / 2)
        parent.body.velocity = vec3(0, 5, 0) wait(0.3) near(child.worldPosition, vec3(4, 0.5, 0), 0.02) wait(2)
        parent:Translate(vec3(0, 0, 10)) near(child.worldPosition, vec3(4, 0.5, 10), 0.05)
        child.parent = nil wait(0.5) near(child.position, vec3(4, 0.5, 10), 0.05) near(child.scale, vec3.one)",
    );
    crate::support::assert_near(&outcome.entity("Flag")["position"], &[4.0, 1.5, 10.0], 0.05);
}

#[test]
fn an_inactive_body_is_out_of_play_and_keeps_its_speed() {
    trial(
        "physics.gravity = vec3.zero
        local it = box(0, 0, 0, { velocity = vec3(1, 0, 0) }) it.active = false wait(1)
        near(it.position.x, 0) assert(not ray(vec3(0, 5, 0), -vec3.up))
        local copy = level:Spawn(it, { position = vec3(0, 0, 5) }) assert(ray(vec3(0, 5, 5), -vec3.up))
        it.active = true wait(1) near(it.position.x, 1) near(copy.position, vec3(0, 0, 5))",
    );
}

#[test]
fn a_sheared_child_collides_as_it_is_drawn_once_it_is_loose() {
    let outcome = trial(
        "floor() local parent = level:SpawnEmpty({ scale = vec3(1, 3, 1) })
        box(0, 2, 0, { parent = parent, rotation = quat.FromAxisAngle(vec3(0, 0, 1), 0.5) }) wait(6)",
    );
    assert!(outcome.entity("Box")["bounds"]["min"][1].as_f64().unwrap().abs() < 0.01);
}
