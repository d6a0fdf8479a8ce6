//! A replay names the first frame that differs, and what differs in it.

use crate::support::Outcome;
use crate::{DICE, WALKER, record, recorded_yard, replay, set_main, with_main};

/// Replays a game that did `former` in frame 23, with one that does `latter`.
fn replay_changed(former: &str, latter: &str) -> Outcome {
    let main = |code| format!("function Main:OnUpdate() if time.frame == 23 then {code} end end");
    let game = with_main(&main(former));
    record(&game, 60, &[]).clean();
    replay(&set_main(game, &main(latter)), &[])
        .exits(1)
        .reports(1)
        .says(&["error[replay-differs]: game.replay", "in frame 23"])
}

#[test]
fn the_least_move_of_one_entity_is_named() {
    let outcome = replay_changed("", "level:ByName('Tree'):Translate(vec3(1e-30, 0, 0))");
    assert_eq!(outcome.says(&["frame 23, in \"Tree\" (id Tree)\n"]).dump["frame"], 60);
}

#[test]
fn entities_that_come_or_go_are_named() {
    replay_changed("", "level:ByName('Rock'):Destroy()").says(&["frame 23, in \"Rock\""]);
    replay_changed("level:ByName('Rock'):Destroy()", "").says(&["frame 23, in \"Rock\""]);
    replay_changed("", "level:SpawnPrimitive('box', { name = 'Crate' })").says(&["frame 23, in \"Crate\""]);
    replay_changed("level:SpawnPrimitive('box')", "").says(&["an entity that is missing here"]);
}

#[test]
fn several_at_once_are_all_named() {
    let hide = "level:ByName('Rock').visible = false level:ByName('Tree').visible = false";
    replay_changed("", hide).says(&["in \"Rock\" (id Rock), \"Tree\" (id Tree)\n"]);
}

#[test]
fn state_that_is_no_entitys_counts() {
    let state = "game.state or the main script of \"Test\"";
    replay_changed("game.state.all = { { x = 1 }, { x = 2 } }", "game.state.all = { { x = 2 }, { x = 1 } }")
        .says(&[state]);
    let ring = |number| format!("self.ring = {{ {{ {number} }} }} self.ring[1].back = self.ring");
    replay_changed(&ring(1), &ring(2)).says(&[state]);
    replay_changed("", "math.random()").says(&["the random numbers of \"Test\""]);
    replay_changed("", "time.scale = 2").says(&["the time scale"]);
    replay_changed("", "level:Quit()").says(&["the game quits"]);
}

#[test]
fn variables_count_in_both_languages() {
    let game = recorded_yard().file("scripts/Walker.lua", WALKER.replace("+= 1", "+= 2"));
    replay(&game, &[]).exits(1).says(&["frame 10, in \"Walker\""]);
    let cheat = DICE.replace("math.random();", "math.random(); if time.frame == 41 { this.total += 1.0; }");
    let game = game.file("scripts/Walker.lua", WALKER).file("scripts/Dice.rhai", cheat);
    replay(&game, &[]).exits(1).says(&["frame 41, in \"Dice\""]);
}
