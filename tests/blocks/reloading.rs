//! Maps and palettes that are saved while the game runs.

use std::fs;

use serde_json::json;

use crate::component::slab;
use crate::support::blocks::{Map, babylon, glb};
use crate::support::live::Live;
use crate::{MAP, PALETTE, SLAB, STONE, game};

/// Lua for the height of what is at this `x` in the map's first row, or nil.
pub fn height(x: f64) -> String {
    let hit = format!("physics:Raycast(vec3({x}, 10, -0.5), vec3(0, -1, 0), 20)");
    format!("{hit} and math.round({hit}.point.y * 100) / 100")
}

fn heights() -> String {
    [0.5, 1.5, 2.5, 3.5].map(height).join(", ")
}

fn slabs() -> Map {
    Map::new().fill(SLAB, [0, 0, 0], [2, 0, 0])
}

#[test]
fn a_saved_map_changes_only_the_cells_and_keys_that_changed_in_it() {
    let mut live = Live::start(game(&slabs().key("name", json!("Old"))));
    live.enter("local map = level.blockMap map:Clear(vec3(0, 0, 0)) map:SetKey('score', 3)");
    live.enter(&format!("level.blockMap:Set(vec3(3, 0, 0), '{SLAB}')"));
    live.reaches(&heights(), "nil 0.5 0.5 0.5");
    live.save(MAP, Map::new().put(SLAB, [0, 0, 0]).put(STONE, [1, 0, 0]).key("name", json!("New")).text());
    live.reaches(&heights(), "nil 1 nil 0.5");
    live.reaches("level.blockMap.keys.name, level.blockMap.keys.score", "New 3");
    assert_eq!(live.errors(), "");
}

#[test]
fn a_broken_map_leaves_the_last_good_one_until_it_is_mended() {
    let mut live = Live::start(game(&slabs()));
    live.save(MAP, &slabs().text()[..40]);
    live.says(MAP);
    live.reaches(&heights(), "0.5 0.5 0.5 nil");
    live.save(MAP, Map::new().put(STONE, [3, 0, 0]).text());
    live.reaches(&heights(), "nil nil nil 1");
}

#[test]
fn a_palette_is_edited_broken_added_and_removed_under_a_scripts_edits() {
    let mut live = Live::start(game(&slabs()));
    live.enter("level.blockMap:Clear(vec3(1, 0, 0))");
    live.save(PALETTE, babylon(&slab(SLAB, 0.25)));
    live.reaches(&heights(), "0.25 nil 0.25 nil");
    live.save(PALETTE, "{\"meshes\": [");
    live.says(PALETTE);
    live.reaches(&heights(), "0.25 nil 0.25 nil");
    live.save("blocks/z.glb", glb(&slab(SLAB, 0.75)));
    live.reaches(&heights(), "0.75 nil 0.75 nil");
    fs::remove_file(live.game.path("blocks/z.glb")).unwrap();
    live.reaches(&heights(), "0.25 nil 0.25 nil");
}

#[test]
fn a_mods_palette_comes_and_goes_with_the_mod() {
    let mut live = Live::start(game(&slabs()));
    live.save("mods/m/blocks/low.glb", glb(&slab(SLAB, 0.25)));
    live.save("mods/m/mod.toml", "name = \"m\"\nversion = \"1.0.0\"\n");
    live.reaches(&height(0.5), "0.25");
    fs::remove_dir_all(live.game.path("mods/m")).unwrap();
    live.reaches(&height(0.5), "0.5");
    assert_eq!(live.errors(), "");
}

#[test]
fn the_games_own_save_does_not_undo_what_it_did_next() {
    let mut live = Live::start(game(&slabs()));
    live.enter(&format!(
        "local map, cell = level.blockMap, vec3(3, 0, 0) map:Set(cell, '{STONE}') map:Save() map:Clear(cell)"
    ));
    live.reaches(&heights(), "0.5 0.5 0.5 nil");
    // Once this later file has been seen, so has the map's.
    live.save("blocks/z.glb", glb(&slab(SLAB, 0.75)));
    live.reaches(&height(0.5), "0.75");
    assert_eq!(live.ask(&height(3.5)), "nil");
}
