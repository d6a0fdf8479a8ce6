//! Joints, from rows and from scripts.

use serde_json::{Value, json};

use super::{finish, rigid_body, row, trial, trial_game, trial_in};
use crate::support::script;
use crate::{expect, twin};

/// A static "Post" at the origin, and a cube of 1 kg at `place` that is joined to it.
fn joined(place: [f64; 3], mut fields: Value) -> Value {
    fields["target"] = json!("Post");
    json!([
        {"name": "It", "translation": place, "components": [row("CONSTRAINT", fields), rigid_body(json!({}))]},
        {"name": "Post", "mesh": false, "components": [rigid_body(json!({"bodyType": "STATIC"}))]},
    ])
}

const IT: &str = "local it = named('It') local joint = it.body.joints[1]";

#[test]
fn a_pendulum_has_its_period() {
    // A rod, a rope and a ball joint leave the cube free to turn or not, which changes its inertia.
    for (fields, inertia) in [
        (json!({"constraintType": "HINGE", "pivot": [0, 2, 0], "axis": [0, 0, 1]}), "4 + 1 / 6"),
        (json!({"constraintType": "BALL", "pivot": [0, 2, 0]}), "4 + 1 / 6"),
        (json!({"constraintType": "DISTANCE"}), "4"),
        (json!({"constraintType": "ROPE"}), "4"),
    ] {
        trial_in(
            joined([0.0, -2.0, 0.0], fields),
            &format!(
                "{IT} it.body.velocity = vec3(0.3, 0, 0)
                for _ = 1, 5 do
                    repeat wait(0) until it.position.x < 0
                    repeat wait(0) until it.position.x > 0
                end
                near(time.elapsed / 5, 2 * math.pi * math.sqrt(({inertia}) / (9.81 * 2)), 0.015) near(it.position:Length(), 2, 0.005)"
            ),
        );
    }
}

#[test]
fn a_motor_holds_its_speed_within_its_strength() {
    let motor = |kind, speed, force| json!({"constraintType": kind, "motor": true, "motorSpeed": speed, "motorMaxForce": force});
    let run = |fields, checks| trial_in(joined([0.0; 3], fields), &format!("{IT} wait(1 + 1 / 60) {checks}"));
    run(
        motor("HINGE", 90.0, 100.0),
        "near(it.body.angularVelocity, vec3(0, math.pi / 2, 0)) near(joint.position, math.pi / 2, 0.02) near(joint.speed, math.pi / 2)",
    );
    run(motor("HINGE", 0.5, 100.0), "wait(3) near(joint.position, math.rad(2), 0.001)");
    run(motor("HINGE", 3600.0, 1.0), "near(joint.speed, 6, 0.05)");
    run(motor("HINGE", 7200.0, 1000.0), "near(joint.speed, 40 * math.pi, 0.1)");
    run(
        motor("SLIDER", 2.0, 100.0),
        "near(it.body.velocity, vec3(0, 2, 0), 0.01) near(joint.position, 2, 0.05)",
    );
    run(motor("SLIDER", 2.0, 5.0), "near(joint.speed, 5 - 9.81, 0.05)");
}

#[test]
fn limits_hold() {
    let hinge = json!({"pivot": [-1, 0, 0], "axis": [0, 0, 1], "useLimits": true, "min": -30, "max": 60});
    trial_in(
        joined([1.0, 0.0, 0.0], hinge),
        &format!(
            "{IT} wait(2) near(it.position, vec3(math.cos(math.rad(30)), -0.5, 0), 0.01)
            physics.gravity = vec3(0, 9.81, 0) wait(2) near(joint.position, math.rad(60), 0.01)
            joint:SetLimits(-0.1, 0.1) wait(2) near(joint.position, 0.1, 0.01)"
        ),
    );
    let mut slider =
        joined([0.0; 3], json!({"constraintType": "SLIDER", "useLimits": true, "min": -1, "max": 0}));
    slider[0]["scale"] = json!([1, 3, 1]);
    trial_in(
        slider,
        &format!("{IT} it.body:ApplyImpulse(vec3(5, 0, 0)) wait(2) near(it.position, vec3(0, -3, 0), 0.01)"),
    );
}

#[test]
fn a_spring_sags_by_weight_over_stiffness() {
    let spring =
        |min| json!({"constraintType": "SPRING", "stiffness": 50, "damping": 5, "min": min, "max": 1});
    trial_in(joined([0.0; 3], spring(-1.0)), &format!("{IT} wait(4) near(it.position.y, -9.81 / 50, 0.003)"));
    trial_in(joined([0.0; 3], spring(-0.1)), &format!("{IT} wait(4) near(it.position.y, -0.1, 0.003)"));
}

#[test]
fn a_custom_joint_follows_its_axes() {
    let axis = |name, mode| json!({"axis": name, "mode": mode, "min": -0.5, "max": 0.5, "stiffness": 100, "damping": 10});
    // With the joint's X up, its Y is the world's −Z and its Z the world's −X.
    let axes = [
        axis("LINEAR_X", "spring"),
        axis("LINEAR_Y", "limited"),
        axis("LINEAR_Z", "locked"),
        axis("ANGULAR_Y", "locked"),
    ];
    trial_in(
        joined([0.0; 3], json!({"constraintType": "CUSTOM", "axes": axes})),
        &format!(
            "{IT} physics.gravity = vec3(5, -10, 5) wait(3) near(it.position, vec3(0, -0.1, 0.5), 0.01)
            it.body.angularVelocity = vec3(0, 0, 1) wait(0.2) near(it.body.angularVelocity, vec3.zero, 0.02)
            it.body.angularVelocity = vec3(0, 1, 0) wait(0.2) near(it.body.angularVelocity, vec3(0, 1, 0), 0.02)"
        ),
    );
}

#[test]
fn a_rod_pushes_and_a_rope_does_not() {
    trial(
        "local post = box(0, 0, 0, { motion = 'static', scale = vec3.one / 10 })
        local propped, slack = box(0, 3, 0), box(0, 6, 0)
        propped.body:AddJoint('distance', post) slack.body.mask = {}
        local rope = slack.body:AddJoint('rope', post, { length = 7 })
        wait(3) near(propped.position.y, 3, 0.01) near(slack.position.y, -7, 0.02)
        rope.length = 5 wait(3) near(rope.position, 5, 0.05)",
    );
}

#[test]
fn welded_bodies_move_as_one_and_a_copy_has_its_own_joints() {
    let body = rigid_body(json!({"gravityScale": 0}));
    let weld = row("CONSTRAINT", json!({"constraintType": "FIXED", "target": "Head"}));
    trial_in(
        json!([
            {"name": "Head", "components": [body]},
            {"name": "Tail", "parent": "Head", "translation": [0.8, 0, 0], "components": [body, weld]},
        ]),
        "local copy = level:Spawn(named('Head'), { position = vec3(0, 5, 0) }) local tail = copy:Find('Tail')
        assert(tail.body.joints[1].target == copy)
        copy.body:ApplyImpulse(vec3(4, 0, 0)) wait(1) near(tail.body.velocity, vec3(2, 0, 0), 0.01) near(tail.position, vec3(0.8, 0, 0), 0.01)
        local joint = tail.body.joints[1] copy.body.suspended = true wait(0.1) assert(joint.valid)
        copy:Destroy() assert(not joint.valid)",
    );
}

#[test]
fn a_driven_door_comes_to_rest_at_its_goal() {
    trial(
        "local post, door = box(0, 0, 0, { motion = 'static' }), box(0.8, 0, 0, { mass = 15, scale = vec3(1.6, 2, 0.1) })
        local hinge = door.body:AddJoint('hinge', post, { pivot = vec3(-0.5, 0, 0) })
        hinge:DriveTo(1, 12, 10) wait(20) near(hinge.position, 1, 0.01) assert(door.body.sleeping)",
    );
}

#[test]
fn a_joint_breaks_above_its_force() {
    let mut entities = joined([0.0, -1.0, 0.0], json!({"constraintType": "FIXED", "breakForce": 12}));
    entities[0]["components"].as_array_mut().unwrap().push(script("A", json!({})));
    let game = trial_game(
        entities,
        &format!("{IT} wait(0.3) assert(joint.valid) it.body.mass = 1.4 wait(1) assert(it.position.y < -4)"),
    );
    let hook = "return { OnJointBreak = function(_, joint, other) print(`{joint.valid} {other.name}`) end }";
    finish(&game.file("scripts/A.lua", hook)).clean().prints(&["false Post", "done"]);
}

#[test]
fn scripts_make_drive_and_break_joints_in_both_languages() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            local post = level:SpawnPrimitive("box", { motion = "static" })
            self.joint = level:SpawnPrimitive("cylinder").body:AddJoint("hinge", post, { motorSpeed = 1, name = "axle" })
            self.joint.motorSpeed = 3
        end
        function S:OnLateUpdate() if time.frame == 30 then
            local joint = self.joint print(`{joint.type} {joint.name} {math.round(joint.speed * 100)}`)
            local wheel = joint.entity joint:Break() print(`{joint.valid} {wheel:HasAttachment("CONSTRAINT")}`)
        end end"#,
        r#"fn OnStart() {
            let post = level.SpawnPrimitive("box", #{ motion: "static" });
            this.joint = level.SpawnPrimitive("cylinder").body.AddJoint("hinge", post, #{ motorSpeed: 1, name: "axle" });
            this.joint.motorSpeed = 3;
        }
        fn OnLateUpdate(dt) { if time.frame == 30 {
            let joint = this.joint; print(`${joint.type} ${joint.name} ${round(joint.speed * 100.0).to_int()}`);
            let wheel = joint.entity; joint.Break(); print(`${joint.valid} ${wheel.HasAttachment("CONSTRAINT")}`);
        } }"#,
    );
    expect(json!([]), 30, &[main], &["hinge axle 300", "false false"]);
}
