//! A stop for time comes at the same point in a replay, and nowhere else.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{assert_alike, record, replay, set_main, with_budgets, with_main};

#[test]
fn a_loop_is_stopped_after_the_same_turn_in_both_languages() {
    let lua =
        "return { turns = 0, OnUpdate = function(self) while time.frame == 3 do self.turns += 1 end end }";
    let rhai =
        "fn OnStart() { this.turns = 0; } fn OnUpdate(dt) { while time.frame == 3 { this.turns += 1; } }";
    let game = Game::new(json!([scripted("A", "A"), scripted("B", "B")]))
        .file("scripts/A.lua", lua)
        .file("scripts/B.rhai", rhai);
    let game = with_budgets(game, "call_ms = 50");
    let recorded = record(&game, 6, &[]).reports(2);
    for name in ["A", "B"] {
        assert!(recorded.entity(name)["scripts"][0]["vars"]["turns"].as_u64().unwrap() > 10);
    }
    // As on a machine that is far quicker, and on one that is far slower.
    let game = with_budgets(game, "call_ms = 60000");
    assert_alike(&recorded, &replay(&game, &[]).reports(2).says(&["over-budget", "A.lua:1", "B.rhai:1"]));
    assert_alike(&recorded, &replay(&with_budgets(game, "call_ms = 1"), &[]).reports(2));
}

#[test]
fn a_mod_that_used_up_its_frame_is_stopped_alike() {
    let busy = "return { OnStart = function(self)
        for _ = 1, 5 do self:After(0, function() while true do game.state.turns = (game.state.turns or 0) + 1 end end) end
    end }";
    let game = with_main("").with_mod("busy", "").file("mods/busy/main.lua", busy);
    let game = with_budgets(game, "call_ms = 5000\nframe_ms = 40");
    let recorded = record(&game, 4, &[]).says(&["took too long in one frame"]);
    assert_alike(&recorded, &replay(&game, &[]).says(&["took too long in one frame"]));
}

#[test]
fn a_slow_replay_is_not_stopped_but_one_that_strays_into_a_loop_is() {
    let main = |turns| format!("function Main:OnUpdate() for turn = 1, {turns} do self.turn = turn end end");
    let game = with_budgets(with_main(&main("2e6")), "call_ms = 60000");
    let recorded = record(&game, 2, &[]).clean();
    let game = with_budgets(game, "call_ms = 1");
    assert_alike(&recorded, &replay(&game, &[]).clean());
    replay(&set_main(game, &main("math.huge")), &[]).exits(1).says(&["over-budget", "replay-differs"]);
}
