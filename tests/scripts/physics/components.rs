//! Components that come and go at run time.

use serde_json::json;

use super::{finish, trial, trial_game};
use crate::{expect, twin};

#[test]
fn a_body_comes_and_goes_with_its_rows() {
    trial(
        "floor() local it = box(0, 5, 0, { motion = false }) assert(it.body == nil)
        local shape = it:AddComponent('COLLIDER', { shape = 'SPHERE', autoFit = false, radius = 2, name = 'hull' })
        assert(it.body.motion == 'static' and shape.name == 'hull') near(ray(vec3(0, 9, 0), -vec3.up).y, 7)
        it:AddComponent('RIGIDBODY', { mass = 3, restitution = 0 }) wait(2) near(it.position.y, 2, 0.01) assert(shape.valid)
        it.body.mass = 7 assert(it:RemoveComponent('hull') and not shape.valid and it.body.mass == 7)
        wait(2) near(it.position.y, 0.5, 0.01)
        assert(it:RemoveComponent('RIGIDBODY') and not it:RemoveComponent('RIGIDBODY') and it.body == nil)
        near(ray(vec3(0, 9, 0), -vec3.up).y, 0)",
    );
}

#[test]
fn a_script_is_added_and_removed_in_both_languages() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            local it = level:SpawnEmpty({ name = "Host" })
            print(it:AddComponent("SCRIPT", { script = "A", vars = { at = vec3(1, 2, 3), friend = it } }).at)
            it:AddComponent("TAG", { tag = "Odd" }) print(it.tag) it:RemoveComponent("SCRIPT") print(#it.behaviors)
        end"#,
        r#"fn OnStart() {
            let it = level.SpawnEmpty(#{ name: "Host" });
            print(it.AddComponent("SCRIPT", #{ script: "A", vars: #{ at: vec3(1, 2, 3), friend: it } }).at);
            it.AddComponent("TAG", #{ tag: "Odd" }); print(it.tag); it.RemoveComponent("SCRIPT"); print(it.behaviors.len());
        }"#,
    );
    let added = twin(
        "A",
        "---@exposed\nS.at = vec3(0, 0, 0)\n---@exposed(type = \"entity\")\nS.friend = nil
        function S:OnStart() print(self.friend.name) end function S:OnDestroy() print('gone') end",
        "// @exposed\nlet at = vec3(0, 0, 0);\n// @exposed(type = \"entity\")\nlet friend = ();
        fn OnStart() { print(this.friend.name); } fn OnDestroy() { print(\"gone\"); }",
    );
    expect(json!([]), 1, &[main, added], &["Host", "vec3(1, 2, 3)", "Odd", "gone", "0"]);
}

#[test]
fn a_primitive_has_the_promised_defaults() {
    let outcome = trial(
        "local body = level:SpawnPrimitive('capsule').body
        assert(body.mass == 1 and body.friction == 0.5 and body.restitution == 0 and body.motion == 'dynamic')",
    );
    crate::support::assert_near(&outcome.entity("Capsule")["bounds"]["max"], &[0.5, 1.0, 0.5], 1e-5);
}

#[test]
fn the_next_level_starts_afresh() {
    let game = trial_game(
        json!([]),
        "if not game.state.joint then
            physics.gravity = vec3.zero
            game.state.joint = box(0, 0, 0).body:AddJoint('ball', box(2, 0, 0)) level:Restart() return
        end
        box(0, 9, 0).body:AddJoint('ball', box(2, 9, 0))
        assert(not game.state.joint.valid and #physics:OverlapSphere(vec3.zero, 3) == 0) near(physics.gravity.y, -9.81)",
    );
    finish(&game).clean();
}
