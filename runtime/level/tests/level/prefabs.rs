//! Manifests with no model of their own, at their limits.

use serde_json::{Value, json};

use crate::builder::*;

/// Loads these rows beside `crowd.glb`, which has this many nodes.
fn load_rows(rows: Value, crowd: usize) -> Loaded {
    let prefab = json!({"prefab": 1, "entities": rows}).to_string();
    let crowd = Gltf::with_nodes(vec![json!({}); crowd].into()).to_glb();
    load([("It.scene.json", prefab.into()), ("crowd.glb", crowd)])
}

fn places(loaded: &Loaded) -> Vec<(&str, &str)> {
    loaded.problems.iter().map(|problem| (problem.code, problem.path.as_deref().unwrap())).collect()
}

#[test]
fn a_parent_that_comes_late_or_never_is_reported_once() {
    let rows =
        json!([{"name": "Early", "parent": "Late"}, {"name": "Late"}, {"name": "Lost", "parent": "Gone"}]);
    let loaded = load_rows(rows, 0);
    let code = "dangling-reference";
    assert_eq!(places(&loaded), [(code, "entities[0].parent"), (code, "entities[2].parent")]);
    assert!(loaded.level.unwrap().entities.iter().all(|entity| entity.parent.is_none()));
}

#[test]
fn a_row_that_is_nested_too_deep_is_told_the_limit() {
    let link = |index: i32| json!({"name": index.to_string(), "parent": (index > 0).then(|| (index - 1).to_string())});
    let loaded = load_rows((0..2051).map(link).collect(), 0);
    assert_eq!(places(&loaded), [("limit", "entities[2049].parent")]);
    let entities = loaded.level.unwrap().entities;
    assert_eq!([2048, 2049, 2050].map(|index| entities[index].parent), [Some(2047), None, Some(2049)]);
}

#[test]
fn a_model_that_finds_no_room_is_reported() {
    let rows = (0..10).map(|index| json!({"name": index.to_string(), "model": "crowd.glb"}));
    let loaded = load_rows(rows.collect(), 20_000);
    assert_eq!(places(&loaded), [("limit", "entities[9].model")]);
    assert_eq!(loaded.level.unwrap().entities.len(), 10 + 9 * 20_000);
}
