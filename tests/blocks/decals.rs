//! Where decals land, and how long they last. The dump gives their bounds.

use serde_json::{Value, json};

use crate::support::blocks::Map;
use crate::support::cues::Cues;
use crate::support::{Game, assert_near};
use crate::{BARRIER, HEDGE, POST, STONE, cues, game, lua};

/// Lays `this.NAME` from 10 m up.
fn lay(name: &str, [x, z]: [f64; 2], options: &str) -> String {
    format!("this.{name} = level.SpawnDecal(vec3({x}, 10, {z}), vec3(0, -1, 0), 20, #{{{options}}})")
}

#[track_caller]
fn covers(cues: Cues, game: &Game, [low, high]: [[f64; 3]; 2]) {
    for outcome in cues.until(3).passes(game) {
        assert_near(&outcome.entity("Decal")["bounds"]["min"], &low, 0.01);
        assert_near(&outcome.entity("Decal")["bounds"]["max"], &high, 0.01);
    }
}

/// A unit cube at the origin, with no collider.
fn plain() -> Value {
    json!({"name": "Cube"})
}

#[test]
fn it_lands_on_a_blocks_mesh_and_not_on_its_collider() {
    let game = game(&Map::new().put(POST, [0, 0, 0]));
    covers(
        cues().at(1, &lay("mark", [0.5, -0.5], "size: 0.2")),
        &game,
        [[0.4, 0.75, -0.6], [0.6, 0.75, -0.4]],
    );
    cues().at(1, &lay("mark", [0.1, -0.1], "")).see(1, "this.mark == ()", true).passes(&game);
}

#[test]
fn it_spans_neighbouring_blocks_and_ends_at_their_edge() {
    let game = game(&Map::new().fill(STONE, [15, 0, 0], [16, 0, 0]));
    covers(
        cues().at(1, &lay("mark", [15.9, -0.1], "size: 0.6")),
        &game,
        [[15.6, 1.0, -0.4], [16.2, 1.0, 0.0]],
    );
}

#[test]
fn it_lands_on_a_mesh_with_no_collider_and_is_turned_and_clipped() {
    let (game, reach) = (Game::new(json!([plain()])), 0.2 * 2f64.sqrt());
    let turned = lay("mark", [0.4, 0.0], "size: 0.4, angle: 0.785398");
    let cues = Cues::main().at(1, &turned).see(1, "this.mark.parent.name", "Cube");
    covers(cues, &game, [[0.4 - reach, 0.5, -reach], [0.5, 0.5, reach]]);
}

#[test]
fn it_has_its_own_size_on_a_stretched_entity_and_goes_where_that_goes() {
    let game = Game::new(json!([{"name": "Cube", "scale": [4, 1, 2]}]));
    let cues = Cues::main()
        .at(1, &lay("mark", [1.0, 0.0], "size: 0.2"))
        .at(2, "this.mark.parent.position = vec3(0, 5, 0); this.mark.parent.Rotate(vec3(0, 0, 1), 1.570796)");
    covers(cues, &game, [[-0.5, 5.9, -0.1], [-0.5, 6.1, 0.1]]);
}

#[test]
fn it_passes_what_is_hidden_or_excluded_and_goes_with_its_entity() {
    let above = |name, y, visible| json!({"name": name, "translation": [0, y, 0], "visible": visible});
    Cues::main()
        .at(1, &lay("mark", [0.0; 2], r#"exclude: level.ByName("Gun")"#))
        .see(1, "this.mark.parent.name", "Cube")
        .see(1, "level.SpawnDecal(vec3(0, 1, 0), vec3(0, -1, 0), 0.4) == ()", true)
        .at(2, "this.mark.parent.Destroy()")
        .see(3, "this.mark.valid", false)
        .passes(&Game::new(json!([plain(), above("Ghost", 2, false), above("Gun", 4, true)])));
}

#[test]
fn a_soft_block_takes_none_and_a_verysoft_one_lets_it_through() {
    let map = Map::new().fill(STONE, [0, 0, 0], [1, 0, 0]).put(HEDGE, [0, 1, 0]).put(BARRIER, [1, 1, 0]);
    let cues = cues()
        .at(1, &lay("none", [0.5, -0.5], ""))
        .see(1, "this.none == ()", true)
        .at(1, &lay("mark", [1.5, -0.5], "size: 0.2"));
    covers(cues, &game(&map), [[1.4, 1.0, -0.6], [1.6, 1.0, -0.4]]);
}

#[test]
fn it_is_gone_with_its_block() {
    cues()
        .at(1, &lay("a", [0.5, -0.5], ""))
        .at(1, &lay("b", [1.5, -0.5], ""))
        .at(1, &lay("c", [2.5, -0.5], ""))
        .at(2, &format!(r#"this.map.Clear(vec3(0, 0, 0)); this.map.Set(vec3(1, 0, 0), "{POST}")"#))
        .see(3, "this.a.valid | this.b.valid | this.c.valid", "false false true")
        .passes(&game(&Map::new().fill(STONE, [0, 0, 0], [2, 0, 0])));
}

#[test]
fn it_lasts_its_lifetime_in_game_time() {
    Cues::main()
        .at(1, &lay("brief", [0.0; 2], "lifetime: 0.5"))
        .at(1, &lay("lasting", [0.0; 2], ""))
        .at(1, "time.scale = 0.5")
        .see(55, "this.brief.valid", true)
        .see(65, "this.brief.valid | this.lasting.valid", "false true")
        .passes(&Game::new(json!([plain()])));
}

#[test]
fn the_oldest_goes_beyond_256_and_a_mod_pushes_out_only_its_own() {
    let spray = lua("function S:OnUpdate()
        local mark = level:SpawnDecal(vec3(0, 2, 0), vec3(0, -1, 0), 5)
        mark.name, mark.tag = mods.current.name, tostring(time.frame)
    end");
    let game =
        Game::new(json!([plain()])).file("main.lua", &spray).with_mod_file("paint", "main.lua", &spray);
    let outcome = game.play(300).clean();
    for owner in ["Test", "paint"] {
        assert_eq!((outcome.entities(owner).len(), &outcome.entity(owner)["tag"]), (256, &json!("45")));
    }
}

#[test]
fn bad_arguments_are_refused() {
    Cues::main()
        .refuses(1, &lay("mark", [0.0; 2], "size: 0"), "size")
        .refuses(1, &lay("mark", [0.0; 2], "lifetime: -1"), "lifetime")
        .refuses(1, &lay("mark", [0.0; 2], "sise: 1"), "size")
        .refuses(1, &lay("mark", [0.0; 2], r#"texture: "gone.png""#), "gone.png")
        .refuses(1, "level.SpawnDecal(vec3(0, 2, 0), vec3(0, 0, 0), 5)", "direction")
        .passes(&Game::new(json!([plain()])));
}

#[test]
fn a_broken_image_is_told_once_and_a_bullet_hole_stands_in() {
    let broken = lay("mark", [0.0; 2], r#"texture: "splat.png""#);
    let game = Game::new(json!([plain()])).file("splat.png", "no image");
    for outcome in Cues::main().at(1, &broken).at(2, &broken).plays(&game) {
        assert_eq!(outcome.reports(1).says(&["splat.png"]).entities("Decal").len(), 2);
    }
}
