//! Real exports, from a folder beside the checkout that not every machine has.

use std::fs;
use std::path::{Path, PathBuf};

use crate::picture::Picture;
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome, samples};

/// Runs each model that it is given, on one screen, and numbers the screenshots from 0.
const SHOOT_EACH: &str = r#"
    moonlet=$1; shift; number=0
    for model; do
        "$moonlet" run "$model" --frames 0 --size 160x120 --screenshot $number.png || exit
        number=$((number + 1))
    done
"#;

#[test]
fn every_gltf_sample_shows_something() {
    expect_pictures("gltf");
}

#[test]
fn every_platformer_model_shows_something() {
    expect_pictures("platformer/models");
}

fn expect_pictures(name: &str) {
    let Some(samples) = samples() else { return };
    let models = models_in(&samples.join(name));
    assert!(!models.is_empty());
    let folder = tempfile::tempdir().unwrap();
    Outcome::of(xvfb_run(folder.path()).args(["sh", "-c", SHOOT_EACH, "sh", MOONLET]).args(&models)).exits(0);

    for (number, model) in models.iter().enumerate() {
        let bounds = Picture::open(&folder.path().join(format!("{number}.png"))).drawn_bounds();
        let is_shown = bounds.is_some_and(|[left, top, right, bottom]| (right - left).max(bottom - top) > 30);
        assert_eq!(is_shown, !model.ends_with("00_empty_scene.gltf"), "{}", model.display());
    }
}

fn models_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| models_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "gltf" || it == "glb") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}
