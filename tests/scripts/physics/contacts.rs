//! Contact hooks and event messages.

use serde_json::{Value, json};

use super::{collider, finish, floor, rigid_body, row, trial_game};
use crate::support::script;
use crate::{expect, twin};

fn listening(name: &str, height: f64, mut components: Vec<Value>) -> Value {
    components.push(script("A", json!({})));
    json!({"name": name, "translation": [0, height, 0], "components": components})
}

#[test]
fn a_collision_has_a_beginning_a_middle_and_an_end() {
    let script = twin(
        "A",
        r#"function S:OnCollisionEnter(other, contact) print(`enter {other.name} {contact.normal.y > 0.99} {contact.point:Length() < 0.1}`) end
        function S:OnCollisionStay(other, contact)
            if time.frame == 40 then print(`weight {math.round(contact.impulse * 60)}`) end
            if time.frame == 200 then print(`asleep {self.entity.body.sleeping}`) self.entity.body.velocity = vec3(0, 50, 0) end
        end
        function S:OnCollisionExit(other) print(`exit {other.name}`) end"#,
        r#"fn OnCollisionEnter(other, contact) { print(`enter ${other.name} ${contact.normal.y > 0.99} ${contact.point.Length() < 0.1}`); }
        fn OnCollisionStay(other, contact) {
            if time.frame == 40 { print(`weight ${round(contact.impulse * 60.0).to_int()}`); }
            if time.frame == 200 { print(`asleep ${this.entity.body.sleeping}`); this.entity.body.velocity = vec3(0, 50, 0); }
        }
        fn OnCollisionExit(other) { print(`exit ${other.name}`); }"#,
    );
    let entities =
        json!([floor(), listening("Box", 1.0, vec![rigid_body(json!({"mass": 10, "restitution": 0}))])]);
    expect(entities, 210, &[script], &["enter Floor true true", "weight 98", "asleep true", "exit Floor"]);
}

#[test]
fn hooks_run_on_both_before_messages_and_tags_filter_those() {
    let event =
        |when, message, tag| json!({"when": when, "target": "Bell", "message": message, "filterTag": tag});
    let events = [
        event("TRIGGER_ENTER", "in", "Hero"),
        event("TRIGGER_ENTER", "never", "Foe"),
        event("TRIGGER_EXIT", "out", ""),
    ];
    let entities = json!([
        listening("Zone", 0.0, vec![collider(json!({"isTrigger": true, "eventMessages": events}))]),
        listening("Hero", 2.0, vec![rigid_body(json!({})), row("TAG", json!({"tag": "Hero"}))]),
        listening("Bell", 50.0, vec![]),
    ]);
    let script = twin(
        "A",
        r#"function S:OnTriggerEnter(other) print(`{self.entity.name} meets {other.name}`) end
        function S:OnTriggerExit(other) print(`{self.entity.name} leaves {other.name}`) end
        function S:OnMessage(message, source) print(`{message} from {source.name}`) end"#,
        r#"fn OnTriggerEnter(other) { print(`${this.entity.name} meets ${other.name}`); }
        fn OnTriggerExit(other) { print(`${this.entity.name} leaves ${other.name}`); }
        fn OnMessage(message, source) { print(`${message} from ${source.name}`); }"#,
    );
    let lines = [
        "Zone meets Hero",
        "Hero meets Zone",
        "in from Hero",
        "Zone leaves Hero",
        "Hero leaves Zone",
        "out from Hero",
    ];
    expect(entities, 90, &[script], &lines);
}

const LOG: &str = "local S = {}
    function S:OnTriggerEnter(other) print(`+{other.name}`) end
    function S:OnTriggerExit(other) print(`-{other.name} {other.valid}`) end
    return S";

#[test]
fn whatever_moves_sets_off_a_trigger() {
    let game = trial_game(
        json!([floor(), listening("Zone", 0.4, vec![collider(json!({"isTrigger": true}))])]),
        "local lift = box(5, 0.5, 0, { motion = 'kinematic', name = 'Lift', velocity = vec3(-10, 0, 0) }) wait(1) lift:Destroy()
        local walker = level:SpawnEmpty({ name = 'Walker', position = vec3(3, 0, 0) })
        walker:AddComponent('CHARACTER') walker.character:Move(vec3(-3, 0, 0)) wait(1) walker:Destroy() wait(0.1)
        local shot = box(-20, 0.5, 0, { name = 'Shot', scale = vec3.one / 10, velocity = vec3(900, 0, 0) }, 'sphere')
        shot.body.continuous = true wait(0.1)
        local crate = box(0, 0.5, 0, { name = 'Crate' }) wait(2) crate.body.mass = 5 crate.body.friction = 1 wait(0.1)
        crate.body.suspended = true wait(0.1)",
    );
    let lines = [
        "+Lift",
        "-Lift true",
        "+Walker",
        "-Walker false",
        "+Shot",
        "-Shot true",
        "+Crate",
        "-Crate true",
        "done",
    ];
    finish(&game.file("scripts/A.lua", LOG)).clean().prints(&lines);
}

#[test]
fn a_hook_may_destroy_spawn_and_teleport_anything() {
    let coin = "local S = {}
        function S:OnTriggerEnter(other)
            print(`taken by {other.name}`) self.entity:Destroy()
            other.position = vec3(0, 50, 0) level:SpawnPrimitive('sphere', { name = 'Spark' })
        end
        return S";
    let events = [json!({"target": "Tally", "message": "coin"})];
    let game = trial_game(
        json!([
            {"name": "Coin", "components": [collider(json!({"isTrigger": true, "eventMessages": events})), script("Coin", json!({}))]},
            listening("First", 0.9, vec![rigid_body(json!({}))]),
            listening("Second", -0.9, vec![rigid_body(json!({}))]),
            {"name": "Tally", "components": [script("Tally", json!({}))]},
        ]),
        "wait(0.1) near(named('First').position.y, 50, 0.1) assert(named('Spark').body)",
    );
    let tally =
        "return { OnMessage = function(_, message, source) print(`{message} for {source.name}`) end }";
    let game =
        game.file("scripts/A.lua", LOG).file("scripts/Coin.lua", coin).file("scripts/Tally.lua", tally);
    finish(&game).clean().prints(&["taken by First", "+Coin", "coin for First", "-Coin false", "done"]);
}
