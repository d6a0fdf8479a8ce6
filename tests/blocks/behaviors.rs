//! Behaviors that are bound to a block's name.

use std::fs;

use serde_json::json;

use crate::support::blocks::Map;
use crate::support::cues::{Cues, LANGUAGES};
use crate::support::live::Live;
use crate::support::{Game, assert_near};
use crate::{
    BARRIER, HEDGE, LADDER, MAP, MARK, POST, STONE, WEDGE, cues, game, game_of, holder, lua, ray_down,
};

const ENTITY: &str = "level.blockMap:Get(vec3(1, 0, 0)).entity";

fn row_of_three() -> Map {
    Map::new().put(STONE, [0, 0, 0]).put(POST, [1, 0, 0]).put(STONE, [2, 0, 0])
}

fn bound(map: &Map, block: &str) -> Game {
    game_of(map, json!([holder(json!({"behaviors": [{"block": block, "script": "Pad"}]}))]))
}

#[test]
fn each_block_of_a_name_has_the_behavior_from_when_it_is_set_until_it_is_cleared() {
    let pad = Cues::file("scripts/Pad")
        .on("OnStart()", r#"this.x = this.entity.block.cell.x.to_int(); this.Log(`start ${this.x}`)"#)
        .on("OnDestroy()", "this.Log(`end ${this.x}`)");
    let edits = |cues: Cues| {
        cues.at(2, &format!(r#"this.map.Set(vec3(5, 0, 0), "{POST}")"#))
            .see(2, &format!("{0}.cell | {0}.block", ray_down(5.1, -0.5)), format!("vec3(5, 0, 0) {POST}"))
            .at(3, "this.map.Clear(vec3(5, 0, 0))")
            .see(3, &format!("{} == ()", ray_down(5.1, -0.5)), true)
            .at(4, &format!(r#"this.map.Set(vec3(1, 0, 0), "{STONE}")"#))
            .until(6)
    };
    let lines = ["0 start 1", "2 start 5", "3 end 5", "4 end 1"];
    for language in LANGUAGES {
        let (path, text) = pad.source(language);
        let text = if path.ends_with(".lua") { text.replace(".to_int()", "") } else { text };
        edits(cues()).logs(&bound(&row_of_three(), "*.post.*").file(&path, &text), &lines);
        edits(cues().at(0, r#"level.Attach("Pad", #{block: "*.post.*"})"#))
            .logs(&game(&row_of_three()).file(&path, &text), &lines);
    }
}

#[test]
fn a_bound_block_keeps_its_turn_and_shape_and_destroying_it_leaves_its_cell() {
    let game = bound(&Map::new().turned(WEDGE, [1, 0, 0], [0, 1, 0]), WEDGE).file("scripts/Pad.lua", lua(""));
    let ray = ray_down(1.75, -0.5);
    cues()
        .at(1, "this.it = this.map.Get(vec3(1, 0, 0)).entity")
        .see(1, &format!("{ray}.point.y | {ray}.entity == this.it | this.it.block.ry"), "0.75 true 1")
        .at(2, "this.it.Destroy()")
        .see(3, &format!("{ray} == () | this.map.Get(vec3(1, 0, 0)).name"), format!("true {WEDGE}"))
        .passes(&game);
}

#[test]
fn a_jump_pad_throws_a_character_that_walks_onto_it() {
    let pad = lua("function S:OnCollisionEnter(other) other.character:Jump(9.81) end");
    let main = lua("function S:OnStart()
        local player = level:SpawnEmpty({ name = 'Player', position = vec3(0.5, 1, -0.5) })
        player:AddComponent('CHARACTER', { radius = 0.25, height = 0.6 })
        player.character:Move(vec3(1, 0, 0))
    end");
    // It is over the pad after half a second, and at the top of its flight a second later.
    let outcome = bound(&row_of_three(), POST).file("scripts/Pad.lua", pad).file("main.lua", main).play(90);
    assert_near(&outcome.clean().entity("Player")["position"], &[2.0, 1.0 + 9.81 / 2.0, -0.5], 0.35);
}

#[test]
fn a_block_with_no_shape_is_a_trigger_of_its_cell() {
    let pad = lua("function S:OnTriggerEnter(other) print('in', math.round(other.position.y * 4) / 4) end
        function S:OnTriggerExit(other) print('out', math.round(other.position.y * 4) / 4) end");
    let main = lua("function S:OnStart()
        local options = { position = vec3(0.1, 4, -0.1), scale = vec3(0.5, 0.5, 0.5), velocity = vec3(0, -2, 0) }
        level:SpawnPrimitive('box', options).body.gravityScale = 0
    end");
    let game = bound(&Map::new().put(MARK, [0, 2, 0]), MARK).file("scripts/Pad.lua", pad);
    game.file("main.lua", main).play(120).clean().prints(&["in\t3.25", "out\t1.75"]);
}

#[test]
fn a_mods_binding_is_undone_when_the_mod_is_removed() {
    let attach = lua(&format!("function S:OnStart() level:Attach('Pad', {{ block = '{POST}' }}) end"));
    let sink = lua("function S:OnStart() self.entity.position -= vec3(0, 0.5, 0) end");
    let game = game(&row_of_three()).with_mod_file("m", "main.lua", attach).with_mod_file(
        "m",
        "scripts/Pad.lua",
        sink,
    );
    let mut live = Live::start(game);
    let state = format!("{ENTITY} ~= nil, {}", crate::reloading::height(1.5));
    live.reaches(&state, "true 0.5");
    fs::remove_dir_all(live.game.path("mods/m")).unwrap();
    live.reaches(&state, "false 1");
    assert_eq!(live.errors(), "");
}

#[test]
fn edits_of_the_script_and_the_map_reach_bound_blocks_and_keep_their_state() {
    let pad =
        |word| lua(&format!("function S:OnStart() print('start') end function S:Say() return '{word}' end"));
    let mut live = Live::start(bound(&row_of_three(), POST).file("scripts/Pad.lua", pad("old")));
    live.save("scripts/Pad.lua", pad("new"));
    live.reaches(&format!("{ENTITY}:GetBehavior('Pad'):Say()"), "new");
    live.save(MAP, row_of_three().put(POST, [3, 0, 0]).text());
    live.reaches("level.blockMap:Get(vec3(3, 0, 0)).entity:GetBehavior('Pad'):Say()", "new");
    live.prints(&["start", "start"]);
    assert_eq!(live.errors(), "");
}

#[test]
fn a_name_with_too_many_blocks_stays_unbound_and_solid() {
    let game =
        bound(&Map::new().fill(STONE, [0, 0, 0], [149, 0, 149]), STONE).file("scripts/Pad.lua", lua(""));
    for outcome in cues().see(1, &format!("{}.point.y", ray_down(99.5, -99.5)), 1).plays(&game) {
        outcome.exits(0).reports(1).says(&[STONE, "20000"]);
    }
}

#[test]
fn bound_blocks_keep_their_softness_and_take_decals() {
    let map =
        row_of_three().put(HEDGE, [0, 1, 0]).put(BARRIER, [1, 1, 0]).turned(LADDER, [2, 1, 0], [1, 0, 0]);
    let mark = |x| format!("level.SpawnDecal(vec3({x}, 10, -0.5), vec3(0, -1, 0), 20)");
    cues()
        .see(1, &[0.5, 1.5, 2.5].map(|x| format!("{}.point.y", ray_down(x, -0.5))).join(" | "), "2 1 1")
        .at(2, &format!("this.mark = {}", mark(1.5)))
        .see(
            2,
            &format!("{} == () | this.mark.worldPosition.y | this.mark.parent.name", mark(0.5)),
            format!("true 0.75 {POST}"),
        )
        .at(3, "this.map.Clear(vec3(1, 0, 0))")
        .see(4, "this.mark.valid", false)
        .passes(&bound(&map, "*").file("scripts/Pad.lua", lua("")));
}
