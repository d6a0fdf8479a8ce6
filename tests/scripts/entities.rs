//! Transforms, the hierarchy, look-ups and attachments.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::json;

use crate::support::assert_near;
use crate::{expect, twin};

/// Runs the same statements as a `main` script of each language, and expects these lines.
fn run(entities: serde_json::Value, statements: &[&str], lines: &[&str]) -> Vec<crate::Outcome> {
    let lua = statements.join("\n");
    let rhai = statements.join(";\n").replace("local ", "let ").replace(':', ".").replace("nil", "()");
    let (lua, rhai) = (format!("function S:OnStart() {lua} end"), format!("fn OnStart() {{ {rhai}; }}"));
    expect(entities, 0, &[twin("main", &lua, &rhai)], lines)
}

/// An arm at (10, 0, 0), turned a quarter about Y and doubled, with a hand 1 m along its X.
fn arm() -> serde_json::Value {
    json!([
        {"name": "Arm", "translation": [10, 0, 0], "rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2], "scale": [2, 2, 2]},
        {"name": "Hand", "parent": "Arm", "translation": [1, 0, 0]},
        {"name": "Ball", "translation": [10, 4, 0], "scale": [1, -1, 1]},
    ])
}

#[test]
fn world_values_go_through_the_parent() {
    let statements = [
        r#"local hand = level:ByName("Hand")"#,
        "print(hand.worldPosition:Distance(vec3(10, 0, -2)) < 1e-5)",
        "print(hand.forward:Distance(vec3(-1, 0, 0)) < 1e-5)",
        "print(hand.worldScale:Distance(vec3(2, 2, 2)) < 1e-5)",
        "print(hand:LocalToWorld(vec3(0, 0, 1)):Distance(vec3(12, 0, -2)) < 1e-5)",
        "print(hand:WorldToLocal(vec3(10, 0, 0)):Distance(vec3(-1, 0, 0)) < 1e-5)",
        "hand.worldPosition = vec3(10, 6, 0)",
        "hand:LookAt(vec3(10, 6, -9))",
        "print(hand.position:Distance(vec3(0, 3, 0)) < 1e-5)",
    ];
    for outcome in run(arm(), &statements, &["true"; 6]) {
        let hand = outcome.entity("Hand");
        assert_near(&hand["rotation"], &[0.0, 0.0, 0.0, 1.0], 1e-6);
        assert_near(&hand["bounds"]["min"], &[9.0, 5.0, -1.0], 1e-5);
        assert_eq!(hand["triangles"], 12);
    }
}

#[test]
fn reparenting_keeps_the_world_pose_unless_told_not_to() {
    let statements = [
        r#"local ball = level:ByName("Ball")"#,
        r#"local hand = level:ByName("Hand")"#,
        "ball.parent = hand.parent",
        "hand:SetParent(nil, false)",
        "print(ball.parent.name)",
        "print(ball.scale:Distance(vec3(0.5, -0.5, 0.5)) < 1e-5)",
    ];
    for outcome in run(arm(), &statements, &["Arm", "true"]) {
        assert_near(&outcome.entity("Ball")["position"], &[10.0, 4.0, 0.0], 1e-5);
        assert_near(&outcome.entity("Ball")["scale"], &[1.0, -1.0, 1.0], 1e-5);
        assert_near(&outcome.entity("Hand")["position"], &[1.0, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn a_millimetre_survives_a_thousand_kilometres_out() {
    let statements = [
        r#"local far = level:ByName("Far")"#,
        "far:Translate(vec3(0.001, 0, 0))",
        "local place = far.precisePosition",
        "place.y = place.x",
        "far.precisePosition = place",
    ];
    for outcome in run(json!([{"name": "Far", "translation": [1e6, 0, 0]}]), &statements, &[]) {
        assert_near(&outcome.entity("Far")["position"], &[1_000_000.001, 1_000_000.001, 0.0], 1e-7);
    }
}

#[test]
fn look_ups_follow_renames_and_hiding_reaches_descendants() {
    let statements = [
        r#"local arm = level:ById("Arm")"#,
        r#"arm.name = "Leg""#,
        "arm.visible = false",
        r#"print(level:ByName("Leg") == arm)"#,
        r#"print(level:ByName("Arm") == nil)"#,
        r#"print(arm:Find("Hand").tag)"#,
        r#"print(arm:Find("Ball") == nil)"#,
    ];
    for outcome in run(arm(), &statements, &["true", "true", "Untagged", "true"]) {
        assert_eq!(["Hand", "Ball"].map(|name| outcome.entity(name)["visible"].clone()), [false, true]);
    }
}

#[test]
fn components_are_there_for_scripts() {
    let collider =
        json!({"type": "COLLIDER", "name": "Feet", "shape": "SPHERE", "eventMessages": [{"target": "Two"}]});
    let entities = json!([
        {"name": "One", "extras": {"gold": 5}, "components": [collider, {"type": "TAG", "tag": "Foe"}]},
        {"name": "Two"},
    ]);
    let main = twin(
        "main",
        r#"function S:OnStart()
            local one = level:ByTag("Foe")[1]
            local row = one:GetAttachment("COLLIDER")
            print(`{row.type} {row.name} {row.shape} {row.radius} {row.eventMessages[1].target.name}`)
            print(`{one:HasAttachment("AUDIO")} {#one:GetAttachments()} {one:GetNamedAttachment("Feet").size} {one.extras.gold}`)
        end"#,
        r#"fn OnStart() {
            let one = level.ByTag("Foe")[0];
            let row = one.GetAttachment("COLLIDER");
            print(`${row.type} ${row.name} ${row.shape} ${row.radius} ${row.eventMessages[0].target.name}`);
            print(`${one.HasAttachment("AUDIO")} ${one.GetAttachments().len()} ${one.GetNamedAttachment("Feet").size} ${one.extras.gold}`);
        }"#,
    );
    for outcome in crate::play(entities, 2, &[main]) {
        outcome.clean().prints(&["COLLIDER Feet SPHERE 0.5 Two", "false 2 vec3(1, 1, 1) 5"]);
    }
}

#[test]
fn an_ambiguous_name_says_so() {
    let main = twin("main", "\nprint(level:ByName('Door').id)", "\nprint(level.ByName(\"Door\").id);");
    for outcome in crate::play(json!([{"name": "Door", "id": "a"}, {"name": "Door", "id": "b"}]), 0, &[main])
    {
        outcome.exits(0).prints(&["a"]).says(&[":2: the name \"Door\" is ambiguous"]);
    }
}
