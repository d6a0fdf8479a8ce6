//! Real LegacyShell maps.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::saving::{VERSION_1, meaning};
use crate::support::blocks::Map;
use crate::support::{Game, assert_near, read_json, samples};
use crate::{MAP, cues, game, lua};

const NAMES: [&str; 3] = ["Castle.json", "easyparkour.json", "vaporwave.json"];
const STAIRS: &str = "vaporwave.stairs.wedge";

fn sample(name: &str) -> Option<PathBuf> {
    Some(samples()?.join("blockmaps").join(name))
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Asserts that the player of a map that is run alone is on a spawn point, and stays there.
fn stands_on_a_spawn(game: &Game, map: &Path) {
    let [early, late] = [60, 120].map(|frames| game.play_with(frames, &[map.to_str().unwrap()]).exits(0));
    let feet = numbers(&late.entity("Player")["position"]);
    assert_near(&early.entity("Player")["position"], &feet, 1e-3);
    let data = read_json(map)["data"].take();
    let spawns =
        ["blue", "red"].into_iter().filter_map(|team| data[format!("SPECIAL.spawn-{team}.none")].as_array());
    let is_at = |cell: &Value| {
        let [x, y, z] = ["x", "y", "z"].map(|axis| cell[axis].as_f64().unwrap());
        [x + 0.5, y, -z - 0.5].iter().zip(&feet).all(|(spawn, foot)| (spawn - foot).abs() < 0.05)
    };
    assert!(spawns.flatten().any(is_at), "{map:?}: {feet:?}\n{}", late.stderr);
}

#[test]
fn a_map_that_is_run_alone_has_a_player_on_a_spawn() {
    let game = game(&Map::new()).file(MAP, VERSION_1);
    stands_on_a_spawn(&game, &game.path(MAP));
}

#[test]
fn a_map_that_is_run_alone_has_its_sun_and_fog() {
    // The sun is toward the map's (0.2, 1, −0.3), and shines the other way.
    let [x, y, z] = [-0.2, -1.0, -0.3].map(|it| it / 1.13f64.sqrt());
    let sun = r#"level.ByName("Sun")"#;
    cues()
        .see(1, &format!("{sun}.forward | {sun}.light.color.r"), format!("vec3({x}, {y}, {z}) 1"))
        .see(1, r#"graphics.Get("fog.density")"#, 0.01)
        .flags(&[MAP])
        .passes(&game(&Map::new()).file(MAP, VERSION_1));
}

#[test]
fn each_has_a_player_on_a_spawn() {
    for path in NAMES.into_iter().map_while(sample) {
        stands_on_a_spawn(&Game::new(json!([])), &path);
    }
}

#[test]
fn each_is_the_same_when_it_is_loaded_and_saved() {
    for path in NAMES.into_iter().map_while(sample) {
        let game = game(&Map::new()).file(MAP, fs::read(&path).unwrap());
        let game = game.file("main.lua", lua("function S:OnStart() level.blockMap:Save('copy.json') end"));
        game.play(0).exits(0);
        assert!(meaning(read_json(&game.path("copy.json"))) == meaning(read_json(&path)), "{path:?}");
    }
}

/// A decal lands on the model and a ray on the shape, so the two can be compared all over each flight.
#[test]
fn vaporwaves_stairs_rise_the_way_that_their_model_does() {
    let Some((map, art)) = sample(NAMES[2]).zip(sample("blocks/vaporwave.babylon")) else { return };
    let stairs = Map::new().key("data", json!({STAIRS: read_json(&map)["data"][STAIRS]}));
    let main = lua("function S:OnStart()
        for _, cell in level.blockMap:Find('*') do
            for _, aside in { vec3(0.35, 0.6, 0.3), vec3(-0.35, 0.6, 0.3), vec3(0.3, 0.6, -0.35), vec3(-0.3, 0.6, -0.35) } do
                local above = level.blockMap:CenterOf(cell) + aside
                local shape, model = physics:Raycast(above, -vec3.up, 2), level:SpawnDecal(above, -vec3.up, 2)
                print(shape.point.y - model.worldPosition.y)
            end
        end
    end");
    let game = game(&stairs).file("blocks/art.babylon", fs::read(art).unwrap()).file("main.lua", main);
    let gaps = Vec::from_iter(game.play(0).exits(0).stdout.lines().map(|line| line.parse::<f64>().unwrap()));
    assert!(gaps.len() == 4 * 12 && gaps.iter().all(|gap| gap.abs() < 0.25), "{gaps:?}");
}
