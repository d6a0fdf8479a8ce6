//! Real Blender as the judge of the importer, and as the maker of the example.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Game, assert_near, blender, read_json, repository, samples};

fn assert_models_match_blender(models: &[PathBuf]) {
    let game = Game::new(json!([]));
    let measures = game.path("measures.json");
    blender(
        "tests/blender/measure_models.py",
        [measures.as_path()].into_iter().chain(models.iter().map(PathBuf::as_path)),
    );
    let measures = read_json(&measures);
    for model in models.iter().map(|model| model.to_str().unwrap()) {
        println!("{model}");
        let rows = game.play_with(1, &[model]).exits(0).dump["entities"].as_array().unwrap().clone();
        let triangles: u64 = rows.iter().map(|row| row["triangles"].as_u64().unwrap()).sum();
        assert_eq!(triangles, measures[model]["triangles"]);
        for (corner, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
            let along =
                |axis: usize| rows.iter().filter_map(|row| row["bounds"][corner][axis].as_f64()).reduce(pick);
            match (0..3).map(along).collect::<Option<Vec<f64>>>() {
                Some(ours) => assert_near(&measures[model]["bounds"][corner], &ours, 1e-3),
                None => assert_eq!(measures[model]["bounds"], Value::Null),
            }
        }
    }
}

#[test]
fn the_example_is_what_its_script_exports() {
    let (game, example) = (Game::new(json!([])), repository().join("examples/hello/levels"));
    blender("examples/hello/blender/build_level.py", [game.path("").as_path()]);
    assert_eq!(read_json(&game.path("levels/Main.scene.json")), read_json(&example.join("Main.scene.json")));
    assert_models_match_blender(&[game.path("levels/Main.glb"), example.join("Main.glb")]);
}

#[test]
fn every_sample_has_the_triangles_and_bounds_that_blender_gives() {
    let Some(samples) = samples() else { return };
    let entries =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files =
        entries(samples.join("gltf")).flat_map(entries).chain(entries(samples.join("platformer/models")));
    let is_model = |file: &PathBuf| matches!(file.extension().and_then(OsStr::to_str), Some("gltf" | "glb"));
    let models: Vec<PathBuf> = files.filter(is_model).collect();
    assert!(!models.is_empty());
    assert_models_match_blender(&models);
}
