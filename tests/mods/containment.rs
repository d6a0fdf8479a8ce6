//! A game beside mods that do their worst.

use std::process::Command;

use serde_json::json;

use crate::support::{Game, MOONLET, Outcome, scripted};
use crate::{both, empty_game, lua_file, one_cube};

/// Each is the body of an `OnUpdate`, on line 2, with words of its report.
const LUA_VANDALS: [(&str, &str, &str); 28] = [
    ("loop", "while true do end", "ran for over"),
    ("caught-loop", "while true do pcall(function() while true do end end) end", "ran for over"),
    ("handler-loop", "xpcall(error, function() while true do end end) print('escaped')", "ran for over"),
    (
        "coroutine-loop",
        "coroutine.resume(coroutine.create(function() while true do end end)) print('escaped')",
        "ran for over",
    ),
    ("recursion", "local function f() return f() + 1 end pcall(f) print('escaped')", "stack overflow"),
    (
        "index-recursion",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
        "stack overflow",
    ),
    ("huge-string", "pcall(string.rep, 'x', 2 ^ 30 - 1) print('escaped')", "MB of memory"),
    ("doubling", "local s = 'x' while true do s ..= s end", "MB of memory"),
    ("huge-table", "table.create(2 ^ 26, 0)", "MB of memory"),
    ("huge-buffer", "buffer.create(2 ^ 30)", "MB of memory"),
    ("hoard", "self[#self + 1] = buffer.create(5e6)", "MB of memory"),
    ("pattern", "string.find(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b')", "ran for over"),
    ("search", "string.find(('a'):rep(1e7), ('a'):rep(1e6) .. 'b', 1, true)", "far too long"),
    ("split", "string.split(('a'):rep(1e7), ('a'):rep(1e6) .. 'b')", "far too long"),
    (
        "sort",
        "local t, s = {}, ('a'):rep(1e7) local u = s .. 'b' for i = 1, 5000 do t[i] = if i % 2 == 0 then s else u end table.sort(t)",
        "ran for over",
    ),
    ("move", "table.move({}, 1, 2 ^ 31 - 2, 2)", "far too long"),
    ("entities", "while true do level:SpawnEmpty() end", "entities"),
    (
        "characters",
        "while true do level:SpawnEmpty({ position = vec3(0, 99, 0) }):AddComponent('CHARACTER') end",
        "colliders",
    ),
    ("bytes", "store:Set('key', '\\255')", "UTF-8"),
    ("timers", "while true do pcall(self.After, self, 99, print) end", "timers"),
    ("listeners", "while true do events:On('e', print) end", "timers and listeners"),
    ("events", "while true do events:Emit('nobody') end", "messages"),
    ("messages", "while true do level:ByName('Cube'):SendMessage('hi') end", "messages"),
    ("output", "while true do print('') end", "lines of output"),
    ("stuffing", "for i = 1, 1e9 do game.baseState[`k{i}`] = ('x'):rep(1e6) end", "variables of others"),
    (
        "tostring",
        "error(setmetatable({}, { __tostring = function() while true do end end }))",
        "error() was called",
    ),
    ("nil", "level:ByName(nil)", "must be a string"),
    ("cycle", "local t = {} t[1] = t events:Emit('e', t)", "contain itself"),
];

const RHAI_VANDALS: [(&str, &str, &str); 14] = [
    ("rhai-loop", "loop {}", "ran for over"),
    ("rhai-caught", "loop { try { let i = 0; loop { i += 1; } } catch {} }", "ran for over"),
    ("rhai-sort-loop", "[2, 1].sort(|a, b| { loop {} }); print(\"escaped\");", "ran for over"),
    ("rhai-recursion", "try { this.OnUpdate(); } catch {}", "stack overflow"),
    ("rhai-doubling", "let s = \"x\"; loop { s += s; }", "MB of memory"),
    (
        "rhai-closures",
        "let f = || 0; loop { let s = blob(1000000); let g = f; f = || [s, g]; }",
        "MB of memory",
    ),
    ("rhai-replace", "let s = \"\"; s.pad(100000, 'x'); let t = s; s.replace(\"x\", t);", "MB of memory"),
    ("rhai-pad", "let a = []; a.pad(1000, 0); let b = []; b.pad(10000000, a);", "MB of memory"),
    ("rhai-split", "let s = \"\"; s.pad(5000000, ','); s.split(',');", "MB of memory"),
    ("rhai-blob", "blob(1000000000000);", "MB of memory"),
    (
        "rhai-print",
        "let s = \"\"; s.pad(1000000, 'x'); let a = []; a.pad(100000, s); let t = a.to_string(); print(t);",
        "over-budget",
    ),
    ("rhai-nesting", "let a = []; loop { let b = []; b.push(take(a)); a = take(b); }", "over-budget"),
    ("rhai-hoard", "this[`k${time.frame}`] = blob(5000000);", "MB of memory"),
    ("rhai-output", "loop { try { print(\"\"); } catch {} }", "lines of output"),
];

const OUT_OF_MEMORY: &str = "MB of memory";
const WALKER: &str = "function S:OnUpdate(dt) self.steps = (self.steps or 0) + math.random(9) self.entity:Translate(vec3(dt, 0, 0)) end";

fn small_budgets(game: Game) -> Game {
    game.file("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\nmemory_mb = 48\ncall_ms = 600\nframe_ms = 2000\nentities = 2000\ntimers = 2000\nmessages = 2000")
}

/// Plays with a minute of processor time and 4 GB of addresses.
fn play_capped(game: &Game, frames: u32) -> Outcome {
    let line =
        format!("ulimit -t 60 -v 4000000; exec \"$0\" run --headless --frames {frames} --dump dump.json");
    let outcome = Outcome::of(Command::new("bash").args(["-c", &line, MOONLET]).current_dir(game.path("")));
    Outcome { dump: crate::support::read_json(&game.path("dump.json")), ..outcome }
}

#[test]
fn the_game_ends_as_it_does_alone_and_each_mod_is_named_once() {
    // On a slow machine, time can run out before memory does.
    let game = small_budgets(one_cube());
    assert_contained(game, |words| Some(if words == OUT_OF_MEMORY { "over-budget" } else { words }));
}

#[test]
fn with_time_to_spare_a_hoarder_is_stopped_for_its_memory() {
    let budgets =
        "level = 'levels/Main.scene.json'\n[budgets]\nmemory_mb = 48\ncall_ms = 20000\nframe_ms = 60000";
    assert_contained(one_cube().file("moonlet.toml", budgets), |words| {
        (words == OUT_OF_MEMORY).then_some(words)
    });
}

/// Plays beside each vandal for whose words `expected` gives those of its report.
fn assert_contained(game: Game, expected: impl Fn(&'static str) -> Option<&'static str>) {
    let mut game = game.file("scripts/A.lua", lua_file(WALKER));
    let alone = play_capped(&game, 60).clean();
    let chosen = |vandals: &[(&'static str, &'static str, &'static str)]| {
        Vec::from_iter(vandals.iter().filter_map(|&(name, body, words)| Some((name, body, expected(words)?))))
    };
    let (in_lua, in_rhai) = (chosen(&LUA_VANDALS[..]), chosen(&RHAI_VANDALS[..]));
    for (name, body, _) in &in_lua {
        game = game.lua_mod(name, "", &lua_file(&format!("function S:OnUpdate()\n{body} end")));
    }
    for (name, body, _) in &in_rhai {
        game = game
            .with_mod(name, "")
            .file(&format!("mods/{name}/main.rhai"), format!("fn OnUpdate() {{\n{body}\n}}"));
    }
    let beside = play_capped(&game, 60).exits(1).reports(in_lua.len() + in_rhai.len());
    assert_eq!(beside.entity("Cube"), alone.entity("Cube"));
    assert!(!beside.stdout.contains("escaped"));
    for (name, _, words) in in_lua.iter().chain(&in_rhai) {
        let reports = Vec::from_iter(
            beside.stderr.split("\nerror").filter(|report| report.contains(&format!("from mod \"{name}\""))),
        );
        let is_placed = |report: &str| {
            report.contains(&format!("mods/{name}/main."))
                && (report.contains(":2: ") || name.contains("recursion"))
        };
        assert!(
            matches!(reports[..], [report] if report.contains(words) && is_placed(report)),
            "{name}: {reports:#?}"
        );
    }
}

#[test]
fn an_endless_loop_stops_only_its_behavior_wherever_it_is() {
    let places = [
        both("function S:OnUpdate()\nwhile true do end end", "fn OnUpdate() {\nloop {} }"),
        both("\nwhile true do end", "\nloop {}"),
        both(
            "function S:OnStart() coroutine.wrap(function()\nwhile true do end end)() end",
            "fn spin(n) {\nwhile n > 0 {} }\nfn OnStart() { spin(1); }",
        ),
        both(
            "function S:OnStart() self:After(0, function()\nwhile true do end end) end",
            "fn OnStart() { this.After(0, || {\nloop {} }); }",
        ),
    ];
    for endless in places.iter().flatten() {
        let game =
            Game::new(json!([scripted("Bad", "A"), scripted("Good", "B")])).script("scripts/A", endless);
        let game = game
            .file("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\ncall_ms = 50\nload_ms = 200");
        let outcome =
            game.file("scripts/B.lua", lua_file("function S:OnUpdate() print(time.frame) end")).play(3);
        outcome
            .exits(1)
            .prints(&["1", "2", "3"])
            .says(&[&format!("error[over-budget]: scripts/A.{}:2", endless.0), "on \"Bad\""])
            .reports(1);
    }
}

#[test]
fn a_mod_that_keeps_on_is_stopped_and_what_it_made_goes() {
    let main = lua_file(
        "function S:OnUpdate() level:SpawnEmpty({ name = 'Made' }):AddComponent('SCRIPT', { script = 'Endless' }) end",
    );
    let game = empty_game()
        .lua_mod("m", "", &main)
        .file("mods/m/scripts/Endless.lua", lua_file("function S:OnUpdate() while true do end end"));
    assert!(game.play(600).exits(1).says(&["the whole mod is stopped"]).entities("Made").is_empty());
}

#[test]
fn many_slow_calls_add_up_to_a_mods_frame() {
    let main = lua_file(
        "function S:OnStart() for _ = 1, 10000 do self:Every(0, function() for _ = 1, 1e7 do end end) end end",
    );
    let game = empty_game()
        .file("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\nframe_ms = 200")
        .lua_mod("m", "", &main);
    play_capped(&game, 100).exits(1).says(&["too long in one frame"]).reports(1);
}

#[test]
fn a_replaced_module_that_hangs_costs_the_mod_and_not_the_game() {
    let user = lua_file("local rules = require('rules') function S:OnUpdate() print(rules.Score()) end");
    let game = one_cube()
        .file("scripts/A.lua", user)
        .file("scripts/rules.lua", "return { Score = function() return 1 end }");
    let game = game
        .with_mod("m", "")
        .file("mods/m/scripts/rules.lua", "return { Score = function() while true do end end }");
    game.play(3)
        .exits(1)
        .prints(&["1", "1"])
        .says(&["mods/m/scripts/rules.lua:1", "the whole mod is stopped"])
        .reports(1);
}

#[test]
fn garbage_does_not_count_against_the_budget() {
    let churn = both(
        "function S:OnUpdate() self.kept = self.kept or buffer.create(2e6) self:After(0, function() return self end)\n\
         for i = 1, 20 do local _ = buffer.create(1e5) events:Emit('e', { i }) pcall(level.ByName, level) end end",
        "fn OnStart() { events.On(\"e\", |it| this.last = it); mods.Wrap(this, \"Work\", |me, inner| inner.Call()); } fn Work(list) { list }\n\
         fn OnUpdate() { let big = blob(100000); this.After(0, || big.len()); for i in 0..20 { events.Emit(\"e\", #{ at: [i, `text ${i}`] });\n\
         try { level.ByName(()); } catch {} this.Work([level.name, `${level.entities}`.split(\",\")]); store.Set(\"k\", [i]); this.last = store.Get(\"k\"); } }",
    );
    for main in &churn {
        let game =
            empty_game().file("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\nmemory_mb = 4");
        game.with_mod("m", "").script("mods/m/main", main).play(3000).clean();
    }
}

#[test]
fn bodies_in_one_place_stop_their_mod_and_not_the_one_that_they_touch() {
    let spawning = |count| {
        lua_file(&format!(
            "function S:OnStart() for _ = 1, {count} do level:SpawnPrimitive('box', {{ name = mods.current.name }}) end end"
        ))
    };
    let outcome =
        play_capped(&empty_game().lua_mod("few", "", &spawning(15)).lua_mod("pile", "", &spawning(990)), 10);
    assert_eq!(["few", "pile"].map(|name| outcome.entities(name).len()), [15, 0]);
    outcome.exits(1).says(&["from mod \"pile\"", "in one place"]).reports(1);
}

#[test]
fn the_games_scripts_run_on_the_budgets_of_the_mod_that_adds_them() {
    let breeder = lua_file(
        "\n---@exposed\nS.count = 1\nfunction S:OnUpdate() for _ = 1, self.count do level:SpawnEmpty({ name = self.entity.name .. ' young' }) end end",
    );
    let main = "for _ = 1, 5 do level:SpawnEmpty({ name = 'Wild' }):AddComponent('SCRIPT', { script = 'A', vars = { count = 900 } }) end";
    let outcome = small_budgets(one_cube().file("scripts/A.lua", breeder)).lua_mod("m", "", main).play(10);
    assert_eq!(["Cube young", "Wild young"].map(|name| outcome.entities(name).len()), [10, 0]);
    outcome.exits(1).says(&["from mod \"m\"", "the whole mod is stopped"]).reports(1);
}

#[test]
fn a_flood_is_held_against_its_sender_and_a_chatty_listener_against_itself() {
    for (events, lines, culprit) in [(3000, 1, "sender"), (10, 500, "listener")] {
        let game = empty_game().lua_mod(
            "listener",
            "",
            &format!("events:On('e', function() for _ = 1, {lines} do print('') end end)"),
        );
        let game = game.lua_mod(
            "sender",
            "",
            &lua_file(&format!("function S:OnUpdate() for _ = 1, {events} do events:Emit('e') end end")),
        );
        game.play(1).exits(1).says(&[&format!("mods/{culprit}/main.lua:1")]).reports(1);
    }
}

#[test]
fn a_mod_cannot_restart_the_level_for_ever() {
    let game = empty_game().file("main.lua", "print('start')").lua_mod(
        "m",
        "",
        &lua_file("function S:OnStart() level:Restart() end"),
    );
    let outcome = game.play(50).exits(1).says(&["changes of level", "from mod \"m\""]);
    assert!(outcome.stdout.lines().count() < 15, "{}", outcome.stdout);
}

#[test]
fn a_replacement_that_cannot_load_leaves_the_game_its_own() {
    let own = lua_file("local rules = require('rules') function S:OnUpdate() print(rules.score) end");
    for (file, text) in [
        ("A", "error('no') return {}"),
        ("rules", "error('no') return {}"),
        ("rules", "local forgotten = {}"),
    ] {
        let game = one_cube().file("scripts/A.lua", &own).file("scripts/rules.lua", "return { score = 1 }");
        let path = format!("mods/m/scripts/{file}.lua");
        game.with_mod("m", "")
            .file(&path, text)
            .play(2)
            .exits(1)
            .prints(&["1", "1"])
            .says(&[&format!("{path}:1")])
            .reports(1);
    }
}

#[test]
fn a_wrong_write_is_the_mods_own_fault() {
    let game = |write: &str| {
        let game = one_cube().file(
            "scripts/A.lua",
            lua_file("\n---@exposed\nS.speed = 1\nfunction S:OnUpdate() print(self.speed + 1) end"),
        );
        game.lua_mod("m", "", &format!("level:ByName('Cube').behaviors[1].{write}")).play(1).prints(&["2"])
    };
    game("speed = 'fast'").exits(1).says(&["mods/m/main.lua:1", "must be of type float"]);
    game("sped = 5").exits(0).says(&["mods/m/main.lua", "did you mean \"speed\""]);
}
