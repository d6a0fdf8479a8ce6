//! Rays, casts, overlaps and layers.

use serde_json::{Value, json};

use super::{collider, finish, rigid_body, row, trial, trial_game};
use crate::{expect, twin};

#[test]
fn a_ray_works_in_on_start_in_both_languages() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            local hit = physics:Raycast(vec3(0, 5, 0), vec3(0, -2, 0), 10)
            print(`{hit.entity.name} {hit.point} {hit.normal} {hit.distance} {hit.collider.name}`)
            print(physics:Raycast(vec3(0, 5, 0), vec3(0, -1, 0), 4) == nil)
            print(#physics:OverlapSphere(vec3.zero, 1, { exclude = hit.entity }))
        end"#,
        r#"fn OnStart() {
            let hit = physics.Raycast(vec3(0, 5, 0), vec3(0, -2, 0), 10);
            print(`${hit.entity.name} ${hit.point} ${hit.normal} ${hit.distance} ${hit.collider.name}`);
            print(physics.Raycast(vec3(0, 5, 0), vec3(0, -1, 0), 4) == ());
            print(physics.OverlapSphere(vec3.zero, 1, #{ exclude: hit.entity }).len());
        }"#,
    );
    let entities = json!([{"name": "Cube", "components": [collider(json!({"name": "lid"}))]}]);
    expect(entities, 0, &[main], &["Cube vec3(0, 0.5, 0) vec3(0, 1, 0) 4.5 lid", "true", "0"]);
}

#[test]
fn shapes_stop_at_their_own_surface() {
    trial(
        "local ground, down, from = floor(), -vec3.up, vec3(0, 5, 0)
        local hit = physics:SphereCast(from, 1, down, 10)
        near(hit.distance, 4, 0.01) near(hit.point, vec3.zero, 0.05) near(hit.normal, vec3.up, 0.01) assert(hit.entity == ground)
        near(physics:CapsuleCast(from, 0.5, 3, down, 10).distance, 3.5, 0.01)
        local corner = { rotation = quat.FromAxisAngle(vec3(0, 0, 1), math.pi / 4) }
        near(physics:BoxCast(from, vec3(2, 2, 2), down, 10, corner).distance, 5 - math.sqrt(2), 0.01)
        assert(not physics:SphereCast(vec3(0, 0.9, 0), 1, vec3.up, 10))
        assert(#physics:OverlapBox(vec3(0, 1.2, 0), vec3(2, 2, 2)) == 0 and #physics:OverlapBox(vec3(0, 1.2, 0), vec3(2, 2, 2), corner) == 1)
        assert(physics:OverlapCapsule(vec3(0, 1, 0), 0.1, 2.2)[1] == ground)",
    );
}

#[test]
fn queries_see_each_write_at_once_and_leave_the_outcome_alone() {
    trial(
        "floor()
        for _, motion in { 'static', 'kinematic', 'dynamic' } do
            local it = box(0, 0.5, 0, { motion = motion }) assert(ray(vec3(0, 9, 0), -vec3.up).y > 0.9) wait(0.1)
            it.position = vec3(30, 0.5, 0)
            near(ray(vec3(0, 9, 0), -vec3.up).y, 0) near(ray(vec3(30, 9, 0), -vec3.up).y, 1)
            wait(0.5) near(it.position, vec3(30, 0.5, 0), 0.01)
            it:Destroy() near(ray(vec3(30, 9, 0), -vec3.up).y, 0)
        end
        local eye, zone = box(0, 5, 0, { motion = 'static' }), box(0, 2, 0, { trigger = true })
        box(0, -1, 0, { motion = 'static', parent = eye })
        near(ray(eye.position, -vec3.up).y, 4.5) near(ray(eye.position, -vec3.up, { exclude = { eye } }).y, 0)
        near(ray(eye.position, -vec3.up, { exclude = eye, triggers = true }).y, 2.5)",
    );
}

#[test]
fn two_shapes_touch_only_when_each_accepts_the_other() {
    let layer =
        |name, passes_down| row("COLLISION_LAYER", json!({"layer": name, "applyChildEntities": passes_down}));
    let faller = |name, x, parent: Value, mut components: Vec<Value>| {
        components.push(rigid_body(json!({})));
        json!({"name": name, "parent": parent, "translation": [x, 2, 0], "components": components})
    };
    let entities = json!([
        {"name": "Floor", "translation": [0, -0.5, 0], "scale": [99, 1, 99], "components": [collider(json!({})), layer("World", false)]},
        {"name": "Haunt", "mesh": false, "components": [layer("Ghost", true)]},
        {"name": "Lair", "mesh": false, "components": [layer("Ghost", false)]},
        faller("Inherits", 0, json!("Haunt"), vec![]),
        faller("Overrides", 3, json!("Haunt"), vec![layer("World", false)]),
        faller("Unlayered", 6, json!("Lair"), vec![]),
        faller("Refuses", 9, Value::Null, vec![layer("Picky", false)]),
    ]);
    let game = trial_game(
        entities,
        "assert(named('Inherits').body.layer == 'Ghost' and named('Unlayered').body.layer == nil) wait(2)
        local function stands(name) return named(name).worldPosition.y > 0 end
        assert(not stands('Inherits') and not stands('Refuses') and stands('Overrides') and stands('Unlayered'))
        near(ray(vec3(6, 9, 0), -vec3.up, { layers = { 'World' } }).y, 0) assert(not ray(vec3(6, 9, 0), -vec3.up, { layers = 'Picky' }))
        physics:AddLayer('Water') assert(table.concat(physics.layers, ' ') == 'World Ghost Picky Water')
        named('Overrides').body.colliders[1].mask = { 'Water' } named('Unlayered').body.layer = 'Ghost' wait(1)
        assert(not stands('Overrides') and not stands('Unlayered'))",
    );
    let matrix = [[true, false, true], [true, true, true], [false, true, true]];
    let layers = json!({"collisionLayers": {"layers": ["World", "Ghost", "Picky"], "matrix": matrix}});
    finish(&game.edit_manifest(|manifest| manifest["scene"] = layers)).clean();
}
