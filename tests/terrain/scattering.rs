//! Foliage, and copies that scripts scatter.

use serde_json::{Value, json};

use crate::{cues, land, on_start, ramp};

/// How many plants there are, the least and the greatest X, the sum of their Zs, and how far any is off the ground.
fn survey(mut foliage: Value) -> [f64; 5] {
    (foliage["name"], foliage["preset"]) = (json!("Weed"), json!("GRASS"));
    foliage["clumping"] = json!(0);
    let layers = json!([{"name": "Low"}, {"name": "High", "minHeight": 6, "blend": 0.01}]);
    let main = on_start(
        "local all, low, high, sum, off = level.terrain:FindFoliage('Weed', vec3(0, 0, 0), 50), 99, -99, 0, 0
        for _, it in all do
            low, high, sum = math.min(low, it.x), math.max(high, it.x), sum + it.z
            off = math.max(off, math.abs(it.y - 4 - it.x / 4))
        end
        print(`[{#all}, {low}, {high}, {sum}, {off}]`)",
    );
    let game = ramp(json!([land(json!({"layers": layers, "foliage": [foliage]}))])).file("main.lua", main);
    serde_json::from_str(&game.play(1).clean().stdout).unwrap()
}

#[test]
fn foliage_has_its_density_stands_on_the_ground_and_follows_its_seed() {
    let first @ [count, .., sum, off] = survey(json!({"density": 0.25}));
    assert!(count == 256.0 && off < 1e-3, "{first:?}");
    assert_eq!(survey(json!({"density": 0.25})), first);
    assert_ne!(survey(json!({"density": 0.25, "seed": 1}))[3], sum);
}

#[test]
fn foliage_keeps_to_its_heights_slopes_and_layer() {
    let [count, low, high, ..] = survey(json!({"density": 1, "minHeight": 2, "maxHeight": 3}));
    assert!((count - 128.0).abs() < 3.0 && low > -8.01 && high < -3.99, "{count} {low} {high}");
    let [count, low, ..] = survey(json!({"density": 1, "layer": "High"}));
    assert!((count - 256.0).abs() < 5.0 && low > 7.9, "{count} {low}");
    // The ramp is 14° steep.
    assert_eq!(survey(json!({"density": 0.25, "maxSlope": 13}))[0], 0.0);
    assert_eq!(survey(json!({"density": 0.25, "minSlope": 13}))[0], 256.0);
    assert_eq!(survey(json!({"density": 0}))[0], 0.0);
}

#[test]
fn a_script_scatters_with_one_entity() {
    cues()
        .at(1, "this.rocks = level.Scatter(#{preset: \"ROCK\"}, [vec3(1, 2, 3), #{position: vec3(4, 5, 6), scale: 2}])")
        .see(1, "this.rocks.name", "Scatter")
        .refuses(2, "level.Scatter(#{model: \"nothing.glb\"}, [vec3(1, 2, 3)])", "there is no file")
        .refuses(3, "level.Scatter(#{preset: \"ROCK\"}, [7])", "must be")
        .refuses(4, "this.land.FindFoliage(\"Oak\", vec3(0, 0, 0), 5)", "no foliage \"Oak\"")
        .passes(&ramp(json!([land(json!({}))])))
        .iter()
        .for_each(|outcome| assert_eq!(outcome.entities("Scatter").len(), 1));
}
