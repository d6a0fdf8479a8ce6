//! What a script's author is told when something is wrong.

use crate::{play_lua, play_rhai};

/// A statement in Lua and in Rhai, and what both reports must say.
const MISTAKES: &[(&str, &str, &[&str])] = &[
    ("e.positon = vec3.one", "e.positon = vec3.one", &["Entity has no member \"positon\"", "\"position\"?"]),
    ("print(e.nmae)", "print(e.nmae)", &["Entity has no member \"nmae\"", "\"name\"?"]),
    ("e:Rotat(vec3.up, 1)", "e.Rotat(vec3.up, 1)", &["no member \"Rotat\"", "\"Rotate\"?"]),
    ("print(vec3.Zero)", "print(vec3.Zero)", &["vec3 has no member \"Zero\"", "\"zero\"?"]),
    ("e:Rotate(vec3.up)", "e.Rotate(vec3.up)", &["Rotate(axis, angle): angle must be a number, not nil"]),
    ("e:Rotate(vec3.zero, 1)", "e.Rotate(vec3.zero, 1)", &["axis must be finite and longer than zero"]),
    ("e.position = 5", "e.position = 5", &["position must be a vec3, not the number 5"]),
    ("e.position = vec3.one / 0", "e.position = vec3.one / 0", &["position must be finite"]),
    (
        "e.rotation = quat(0, 0, 0, 0)",
        "e.rotation = quat(0, 0, 0, 0)",
        &["rotation must be finite and longer"],
    ),
    ("e.id = 'x'", "e.id = \"x\"", &["Entity.id is read-only"]),
    ("e.position.y = 5", "e.position.y = 5", &["a vec3 cannot be changed", "WithY("]),
    ("local v = vec2.one v.x = 5", "let v = vec2.one; v.x = 5", &["WithX("]),
    (
        "gui:Show({}):Set('text')",
        "gui.Show([]).Set(\"text\")",
        &["properties must be a table, not the string"],
    ),
    (
        "level:Spawn(string.rep('x', 2000))",
        "let path = \"\"; path.pad(2000, 'x'); level.Spawn(path)",
        &["template must be at most 1024 bytes long"],
    ),
    ("e.parent = e", "e.parent = e", &["its own ancestor"]),
    ("time.scale = -1", "time.scale = -1", &["time.scale must be between 0"]),
    ("level.activeCamera = e", "level.activeCamera = e", &["\"Cube\" has no camera"]),
    (
        "self:After(1, 'OnStrat')",
        "this.After(1, \"OnStrat\")",
        &["has no method \"OnStrat\"", "\"OnStart\"?"],
    ),
    (
        "self:Every(-1, 'OnStart')",
        "this.Every(-1, \"OnStart\")",
        &["seconds must be finite and not negative"],
    ),
    (
        "level:Spawn(e, { postion = 1 })",
        "level.Spawn(e, #{ postion: 1 })",
        &["has no \"postion\"", "\"position\"?"],
    ),
    ("level:Spawn(e, { scale = 2 })", "level.Spawn(e, #{ scale: 2 })", &["the option scale must be a vec3"]),
    ("self:Tween(e, 'scale', 2, 1)", "this.Tween(e, \"scale\", 2, 1)", &["\"scale\" and its goal must be"]),
    ("self:Tween(e, 'forward', vec3.up, 1)", "this.Tween(e, \"forward\", vec3.up, 1)", &["read-only"]),
    (
        "level:Spawn(e, { vars = { x = 1 } })",
        "level.Spawn(e, #{ vars: #{ x: 1 } })",
        &["has an @exposed variable \"x\""],
    ),
    ("self:Tween(self, 'nope', 0, 1)", "this.Tween(this, \"nope\", 0, 1)", &["there is no \"nope\""]),
    ("self:OnStrat()", "this.OnStrat()", &["did you mean \"OnStart\"?"]),
    (
        "e:Destroy() e:Destroy()",
        "e.Destroy(); e.Destroy()",
        &["was destroyed", "on \"Cube\", from mod \"Test\""],
    ),
    ("math.random(5, 1)", "math.random(5, 1)", &["there is no number from 5 to 1"]),
];

#[test]
fn each_mistake_is_named_with_its_line_and_its_cure() {
    for (lua, rhai, parts) in MISTAKES {
        let outcome = play_lua(0, &format!("function S:OnStart() local e = self.entity\n{lua}\nend"));
        outcome.exits(1).reports(1).says(parts).says(&["scripts/A.lua:2:", &format!("2 | {lua}")]);
        let outcome = play_rhai(0, &format!("fn OnStart() {{ let e = this.entity;\n{rhai}; }}"));
        outcome.exits(1).reports(1).says(parts).says(&["scripts/A.rhai:2:", &format!("2 | {rhai}")]);
    }
}

#[test]
fn a_long_error_is_shortened() {
    let lua = play_lua(0, "function S:OnStart() error(string.rep('x', 9000)) end");
    let rhai = play_rhai(0, "fn OnStart() { let text = \"\"; text.pad(9000, 'x'); throw text; }");
    for outcome in [lua, rhai] {
        let stderr = outcome.exits(1).reports(1).says(&["xxx…"]).stderr;
        assert!(stderr.len() < 4000, "{stderr}");
    }
}

#[test]
fn the_slips_of_each_language_have_hints() {
    let lua = [
        ("function S:OnStart() level.ByName('Cube') end", "takes a colon: level:ByName(name)"),
        ("function S:OnStart() self.After(1, 'OnStart') end", "takes a colon: self:After("),
        ("function S.OnUpdate(dt) end", "write a colon before OnUpdate"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("function OnUpdate(dt) end", "function Door:OnUpdate("),
        ("vec3:Dot(vec3.one, vec3.one)", "write a dot: vec3.Dot("),
        ("-- \0", "NUL"),
        ("local x = 1 & 2", "bit32.band"),
        ("local x = 1 << 2", "bit32.lshift"),
        ("local x = ~1", "bit32.bnot"),
        ("local x <const> = 1", "plain `local`"),
        ("for i = 1, 2 do goto next end", "Luau has no goto"),
        ("if 1 != 2 then end", "~="),
    ];
    for (body, hint) in lua {
        play_lua(0, body).says(&["scripts/A.lua:1:", hint]);
    }
    let rhai = [
        ("let speed = 1; fn OnStart() { print(speed); }", "write this.speed"),
        ("fn OnStart() { Helper(); } fn Helper() { this.x = 1; }", "call the function as a method"),
        ("fn OnStart() { print(self.entity); }", "Rhai writes self as this"),
        ("fn OnStart() { level.ByName(\"Cube\").visible = false; }", "cannot assign through a call"),
        ("fn OnStart() { deep(); } fn deep() { 1 + deep() }", "stack overflow"),
        ("fn OnStart() { let x = nil; }", "Rhai writes nil as ()"),
        ("fn OnStart() { level.ByName(\"Nobody\").Destroy(); }", "which is nothing"),
        ("fn OnStart() { this.entity.Destroy(1); }", "too many arguments"),
    ];
    for (source, hint) in rhai {
        play_rhai(0, source).exits(1).says(&["scripts/A.rhai:1:", hint]);
    }
}

#[test]
fn a_script_can_catch_what_the_engine_raises() {
    let lua = "function S:OnStart() print(pcall(self.entity.Translate, self.entity, 1)) end";
    play_lua(0, lua)
        .clean()
        .prints(&["false\tscripts/A.lua:1: Translate(offset): offset must be a vec3, not the number 1"]);
    let rhai = "fn OnStart() { try { this.entity.Translate(1); } catch (error) { print(error); } }";
    play_rhai(0, rhai).clean().prints(&["Translate(offset): offset must be a vec3, not the number 1"]);
}

#[test]
fn a_lua_file_must_return_its_table() {
    let game =
        crate::Game::new(crate::one_cube()).file("scripts/A.lua", "local S = {}\nfunction S:OnStart() end\n");
    game.play(0).exits(1).says(&["scripts/A.lua:2: this script must return its table"]);
    game.moonlet(&["check"]).exits(1).reports(1).says(&["scripts/A.lua:2: this script must return"]);
}

#[test]
fn misuse_of_the_vms_themselves_is_only_an_error() {
    let lua = [
        "table.freeze(self) self:Tween(self, 'x', 1, 1)",
        "local me = coroutine.running() self:After(0, function() coroutine.close(me) error('closed') end) self:Wait(0.01)",
        "setmetatable(self, { __index = function() error('trap') end }) level:AddUpdater('Nope')",
        "local function f() string.gsub('a', 'a', f) end f()",
        "print(getmetatable(self.entity).__index)",
        "table.sort({ 1, 2, 3 }, function() self:Wait(1) end)",
    ];
    for body in lua {
        play_lua(3, &format!("S.x = 0 function S:OnStart() {body} end")).exits(1).says(&["scripts/A.lua"]);
    }
    let nested =
        format!("fn f(n) {{ {}f(n + 1){} }} fn OnStart() {{ f(0); }}", "[".repeat(30), "]".repeat(30));
    let rhai = [
        nested.as_str(),
        "blob(1 << 50);",
        "let a = []; a.pad(1 << 50, 0);",
        "let s = \"\"; s.pad(1 << 50, \"ab\");",
        "fn OnStart() { let a = [1]; let f = || a.push(2); a.for_each(|| f.call()); }",
        "fn OnStart() { let m = #{}; m.f = || m.x = 1; m.f(); }",
        "fn OnStart() { let me = this; this.list = [1]; this.list.for_each(|| me.list.push(1)); }",
    ];
    for source in rhai {
        play_rhai(3, source).exits(1).says(&["scripts/A.rhai"]);
    }
}
