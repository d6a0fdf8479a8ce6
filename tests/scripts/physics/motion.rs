//! Newton's laws.

use serde_json::json;

use super::{finish, floor, rigid_body, trial, trial_game, trial_in};
use crate::{expect, twin};

#[test]
fn a_body_falls_by_half_g_t_squared() {
    trial(
        "local it = box(0, 100, 0) local light = box(5, 100, 0, { mass = 0.01 }) light.body.gravityScale = 0.5
        wait(2 + 1 / 60)
        near(it.position.y, 100 - 9.81 * 2, 0.06) near(it.body.velocity.y, -9.81 * 2, 0.01)
        near(light.body.velocity.y, -9.81, 0.01)",
    );
}

#[test]
fn gravity_comes_from_the_level_and_from_scripts() {
    let game = trial_game(
        json!([]),
        "near(physics.gravity, vec3(0, -1.62, 0)) floor()
        local it = box(0, 0.5, 0) wait(2) assert(it.body.sleeping)
        physics.gravity = vec3(0, 3, 0) wait(1) near(it.body.velocity.y, 3, 0.06)",
    );
    finish(&game.edit_manifest(|manifest| manifest["scene"] = json!({"gravity": [0, -1.62, 0]}))).clean();
}

#[test]
fn a_bounce_reaches_the_restitution_squared() {
    trial(
        "floor() local ball = box(0, 5.5, 0, { restitution = 0.8 }, 'sphere')
        repeat wait(0) until ball.body.velocity.y > 0
        repeat wait(0) until ball.body.velocity.y < 0
        near(ball.position.y - 0.5, 5 * 0.8 ^ 2, 0.15)",
    );
}

#[test]
fn a_box_slides_on_a_slope_only_above_the_angle_of_friction() {
    trial(
        "local angle = math.rad(30) local tilt = quat.FromAxisAngle(vec3(0, 0, 1), angle)
        local slope = box(0, 0, 0, { motion = 'static', scale = vec3(100, 1, 100), rotation = tilt, friction = 1 })
        local top = tilt * vec3(0, 1, 0)
        local slick = box(top.x, top.y, 0, { rotation = tilt, friction = 0.2 })
        local rough = box(top.x, top.y, 5, { rotation = tilt, friction = 0.7 })
        wait(2 + 1 / 60)
        near(slick.body.velocity:Length(), 2 * 9.81 * (math.sin(angle) - 0.2 * math.cos(angle)), 0.1)
        near(rough.position, top + vec3(0, 0, 5), 0.02)
        slope.body.friction = 0 wait(1)
        near(rough.body.velocity:Length(), 9.81 * math.sin(angle), 0.15)",
    );
}

#[test]
fn impulses_and_forces_go_by_mass_in_both_languages() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            physics.gravity = vec3.zero
            self.body = level:SpawnPrimitive("box", { mass = 4 }).body
            self.body:ApplyImpulse(vec3(8, 0, 0)) print(self.body.velocity)
            self.body.mass = 2 self.body:ApplyImpulse(vec3(-4, 0, 0)) print(self.body.velocity)
            self.body:ApplyForce(vec3(0, 120, 0))
        end
        function S:OnLateUpdate() print(math.round(self.body.velocity.y * 1000)) end"#,
        r#"fn OnStart() {
            physics.gravity = vec3.zero;
            this.body = level.SpawnPrimitive("box", #{ mass: 4 }).body;
            this.body.ApplyImpulse(vec3(8, 0, 0)); print(this.body.velocity);
            this.body.entity.body.mass = 2; this.body.ApplyImpulse(vec3(-4, 0, 0)); print(this.body.velocity);
            this.body.ApplyForce(vec3(0, 120, 0));
        }
        fn OnLateUpdate(dt) { print(round(this.body.velocity.y * 1000.0).to_int()); }"#,
    );
    expect(json!([]), 2, &[main], &["vec3(2, 0, 0)", "vec3(0, 0, 0)", "1000", "1000"]);
}

#[test]
fn a_push_off_centre_spins_by_the_moment_of_inertia() {
    trial(
        "physics.gravity = vec3.zero
        local cube = box(0, 0, 0, { mass = 6 }).body
        cube:ApplyImpulse(vec3(0, 0, -2), vec3(0.5, 0, 0)) near(cube.angularVelocity, vec3(0, 1, 0))
        local ball = box(5, 0, 0, { mass = 10 }, 'sphere').body
        ball:ApplyAngularImpulse(vec3(2, 0, 0)) near(ball.angularVelocity.x, 2)
        ball:ApplyTorque(vec3(60, 0, 0)) wait(0.5) near(ball.angularVelocity.x, 3)",
    );
}

#[test]
fn a_collision_keeps_momentum() {
    trial(
        "physics.gravity = vec3.zero
        local a = box(0, 0, 0, { mass = 1, velocity = vec3(4, 0, 0), restitution = 1 }, 'sphere')
        local b = box(3, 0, 0, { mass = 3, restitution = 1 }, 'sphere')
        wait(1) near(a.body.velocity.x, -2, 0.05) near(b.body.velocity.x, 2, 0.05)",
    );
}

#[test]
fn every_field_of_a_rigid_body_acts() {
    let body = |name, x, fields| json!({"name": name, "translation": [x, 0.5, 0], "components": [rigid_body(fields)]});
    let mut asleep = body("Asleep", 9, json!({"startAsleep": true}));
    asleep["translation"][1] = json!(5);
    trial_in(
        json!([
            floor(),
            body("Damped", 0, json!({"linearDamping": 1, "angularDamping": 2, "gravityScale": 0, "friction": 0})),
            body("Lopsided", 3, json!({"centerOfMassAutoFit": false, "centerOfMass": [0, 0, 0.8]})),
            body("Locked", 6, json!({"lockedPosition": "xz", "lockedRotation": "xyz"})),
            asleep,
        ]),
        "local damped, locked = named('Damped').body, named('Locked').body
        damped.velocity = vec3(0, 10, 0) damped.angularVelocity = vec3(0, 10, 0)
        locked.velocity = vec3(1, 0, 1) locked:ApplyImpulse(vec3(5, 0, 0), vec3(6, 1, 0))
        assert(locked.lockedPosition == 'xz')
        wait(1 + 1 / 60)
        near(damped.velocity.y, 10 * math.exp(-1), 0.05) near(damped.angularVelocity.y, 10 * math.exp(-2), 0.06)
        near(locked.entity.position, vec3(6, 0.5, 0), 0.01) near(locked.entity.up, vec3(0, 1, 0))
        assert(named('Lopsided').up.y < 0.9, 'it should have tipped')
        near(named('Asleep').position.y, 5) assert(named('Asleep').body.sleeping)
        named('Asleep').body.sleeping = false wait(2) near(named('Asleep').position.y, 0.5, 0.02)",
    );
}

#[test]
fn a_fast_body_does_not_pass_through_a_thin_one() {
    trial(
        "physics.gravity = vec3.zero
        box(20, 0, 0, { motion = 'static', scale = vec3(0.02, 4, 4) })
        local plate = box(20, 10, 0, { scale = vec3(0.02, 4, 4), mass = 1000 })
        local shot = { scale = vec3.one * 0.05, velocity = vec3(900, 0, 0), mass = 0.01 }
        local a, b = box(0, 0, 0, shot, 'sphere'), box(0, 10, 0, shot, 'sphere')
        b.body.continuous = true
        wait(0.2) assert(a.position.x < 20 and b.position.x < plate.position.x)",
    );
}

#[test]
fn a_pile_stands_and_falls_asleep() {
    trial(
        "floor() local pile = {}
        for i = 1, 8 do pile[i] = box(0, i * 1.1 - 0.5, 0) end
        wait(5) near(pile[8].position, vec3(0, 7.5, 0), 0.06) assert(pile[1].body.sleeping and pile[8].body.sleeping)
        pile[1]:Destroy() wait(3) near(pile[8].position.y, 6.5, 0.06)",
    );
}

#[test]
fn far_from_the_origin_it_is_as_exact() {
    trial(
        "box(0, 0, 0, { motion = 'static' })
        local ground, it = box(1e7, -0.5, 0, { motion = 'static', scale = vec3(50, 1, 50), friction = 0 }), box(1e7, 0.5, 0)
        wait(0.5) local start = it.precisePosition.x
        it.body.velocity = vec3(0.25, 0, 0) wait(1)
        near(it.precisePosition.x - start, 0.25, 0.002) near(it.position.y, 0.5, 0.01)",
    );
}

#[test]
fn a_flat_face_bounces_no_higher_than_a_ball() {
    trial(
        "floor() local can = box(0, 5.5, 0, { restitution = 0.9 }, 'cylinder')
        repeat wait(0) until can.body.velocity.y > 0
        repeat wait(0) until can.body.velocity.y < 0
        near(can.position.y - 0.5, 5 * 0.9 ^ 2, 0.2)",
    );
}

#[test]
fn a_stack_that_starts_asleep_stays_so_and_does_not_sink_when_it_wakes() {
    let sleeper = |name, height| json!({"name": name, "translation": [0, height, 0], "components": [rigid_body(json!({"startAsleep": true}))]});
    trial_in(
        json!([floor(), sleeper("Low", 0.5), sleeper("High", 1.5)]),
        "wait(0.1) assert(named('Low').body.sleeping and named('High').body.sleeping)
        named('High').body.sleeping = false
        for _ = 1, 10 do wait(1 / 60) near(named('High').position.y, 1.5, 0.01) end",
    );
}
