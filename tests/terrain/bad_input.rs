//! Broken files, absurd fields and greedy mods.

use serde_json::json;

use crate::support::{Game, heights};
use crate::{land, on_start, ramp};

#[test]
fn a_malformed_height_map_is_refused_with_its_cause() {
    let good = heights::png([33, 33], heights::rough);
    let cases = [
        ("a.png", good[..good.len() / 2].to_vec(), "damaged or cut short"),
        ("a.png", b"heights".to_vec(), "it is no PNG"),
        ("a.png", heights::png([1, 9], heights::rough), "1 by 9 samples"),
        ("a.png", heights::png([9000, 2], heights::rough), "from 2 to 8193"),
        ("a.r16", vec![0; 31], "31 bytes are no square"),
        ("a.r16", Vec::new(), "0 by 0 samples"),
    ];
    for (name, bytes, cause) in cases {
        let game = Game::new(json!([land(json!({"file": name}))])).file(&format!("levels/{name}"), bytes);
        let game = game.file("main.lua", on_start("print(level.terrain)"));
        game.moonlet(&["check"]).exits(1).says(&[name, cause]);
        game.play(1).prints(&["nil"]).says(&[name, cause]);
    }
}

#[test]
fn a_map_with_any_byte_changed_never_stops_the_player() {
    let good = heights::png([4, 4], heights::rough);
    let entities = (0..good.len()).map(|index| {
        let mut holder = land(json!({"file": format!("{index}.png")}));
        holder["name"] = json!(index.to_string());
        holder
    });
    let game = (0..good.len()).fold(Game::new(entities.collect()), |game, index| {
        let mut bytes = good.clone();
        bytes[index] ^= 0x41;
        game.file(&format!("levels/{index}.png"), bytes)
    });
    game.file("main.lua", on_start("print('alive')")).play(2).prints(&["alive"]);
}

#[test]
fn check_names_what_is_wrong_with_a_row() {
    let foliage = json!([{"preset": "TREE", "layer": "Gras"}, {}, {"model": "broken.glb"}]);
    let game = ramp(json!([land(json!({"foliage": foliage, "size": [-1, 8, 1e30]}))]));
    let causes = ["no layer \"Gras\"", "Grass", "nothing to scatter", "broken.glb", "cannot have the size"];
    let game = game.file("levels/broken.glb", "glTF");
    game.moonlet(&["check"]).says(&causes);
    game.play(2).says(&causes).says(&["not solid"]);
}

#[test]
fn a_mod_has_a_share_of_the_copies() {
    let greedy = on_start("level:Scatter({preset = 'ROCK', count = 250001})");
    let game = Game::new(json!([])).file("mods/rocks/mod.toml", "name = \"rocks\"\nversion = \"1.0.0\"\n");
    let game = game.file("mods/rocks/main.lua", greedy);
    game.play(2).says(&["a mod can have at most 250000 scattered copies"]);
}
