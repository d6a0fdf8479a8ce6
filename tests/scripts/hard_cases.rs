//! Faults that users of other engines have met.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{expect, lua_file, one_cube, play, play_lua, play_rhai, twin};

/// A cube that shows that play went on: it prints "alive" in frame 3.
fn with_bystander(game: Game) -> Game {
    game.file(
        "scripts/Bystander.lua",
        lua_file("function S:OnUpdate() if time.frame == 3 then print('alive') end end"),
    )
}

#[test]
fn destroying_in_a_loop_is_safe_and_old_handles_stay_dead() {
    let tag = json!([{"type": "TAG", "tag": "Foe"}]);
    let entities = json!([
        {"name": "Parent", "components": tag}, {"name": "Child", "parent": "Parent", "components": tag}, {"name": "Template"},
    ]);
    let main = twin(
        "main",
        r#"function S:OnStart()
            local foes = level:ByTag("Foe")
            for _, foe in foes do if foe.valid then foe:Destroy() end end
            self.old = foes[2]
            for _ = 1, 9 do print(level:Spawn(level:ByName("Template")) == self.old or self.old.valid) end
            print(`{self.old.id} {self.old.name} {self.old.tag}`)
        end
        function S:OnUpdate() self.old.position = vec3.one end
        function S:OnLateUpdate() self.old:SendMessage("hello") end"#,
        r#"fn OnStart() {
            let foes = level.ByTag("Foe");
            for foe in foes { if foe.valid { foe.Destroy(); } }
            this.old = foes[1];
            for i in 0..9 { print(level.Spawn(level.ByName("Template")) == this.old || this.old.valid); }
            print(`${this.old.id} ${this.old.name} ${this.old.tag}`);
        }
        fn OnUpdate(dt) { this.old.position = vec3.one; }
        fn OnLateUpdate(dt) { this.old.SendMessage("hello"); }"#,
    );
    for outcome in play(entities, 3, &[main]) {
        let outcome = outcome.exits(1).reports(2).prints(&[&["false"; 9][..], &["Child Child Foe"]].concat());
        let outcome = outcome
            .says(&[":8: the entity \"Child\" was destroyed", ":9: the entity \"Child\" was destroyed"]);
        assert!(outcome.entities("Template").iter().all(|copy| copy["position"] == json!([0.0, 0.0, 0.0])));
    }
}

#[test]
fn waits_timers_and_tweens_end_quietly_with_their_owner() {
    let script = twin(
        "A",
        r#"function S:OnStart()
            self:Every(0.1, function() print("tick") end)
            self:Tween(self.entity, "scale", vec3.zero, 1, { onDone = function() print("done") end })
            self:After(0.15, function() self.entity:Destroy() self:Wait(0.1) print("zombie") end)
            self:Wait(0.5)
            print("woke")
        end"#,
        r#"fn OnStart() {
            this.Every(0.1, || print("tick"));
            this.Tween(this.entity, "scale", vec3.zero, 1, #{ onDone: || print("done") });
            this.After(0.15, || { this.entity.Destroy(); this.After(0.1, || print("zombie")); });
        }"#,
    );
    expect(one_cube(), 90, &[script], &["tick"]);
}

#[test]
fn spawning_ones_own_template_for_ever_is_cut_with_one_report() {
    let cases = [
        ("level:Spawn(self.entity)", "level.Spawn(this.entity);"),
        (
            "for _ = 1, 3 do pcall(level.Spawn, level, self.entity) end",
            "for i in 0..3 { try { level.Spawn(this.entity); } }",
        ),
    ];
    for (lua, rhai) in cases {
        let (lua, rhai) = (
            format!("function S:OnStart() {lua} end"),
            format!("fn OnStart() {{ {} }}", rhai.replace("; } }", "; } catch {} }")),
        );
        let entities = json!([scripted("Cube", "A"), scripted("Other", "Bystander")]);
        for game in crate::every_mix(&entities, &[twin("A", &lua, &rhai)]) {
            with_bystander(game)
                .play(3)
                .exits(1)
                .reports(1)
                .prints(&["alive"])
                .says(&["scripts/A.", "does not end"]);
        }
    }
}

#[test]
fn answering_each_other_for_ever_is_cut_with_one_report() {
    for replies in [1, 3] {
        let lua = format!(
            "function S:OnMessage(message, source) for _ = 1, {replies} do source:SendMessage(message) end end"
        );
        let rhai = format!(
            "fn OnMessage(message, source) {{ for i in 0..{replies} {{ source.SendMessage(message); }} }}"
        );
        let opening_lua =
            format!("{lua} function S:OnUpdate() level:ByName('Right'):SendMessage('ping') end");
        let opening_rhai =
            format!("{rhai} fn OnUpdate(dt) {{ level.ByName(\"Right\").SendMessage(\"ping\"); }}");
        let entities = json!([scripted("Left", "A"), scripted("Right", "B"), scripted("Other", "Bystander")]);
        for game in
            crate::every_mix(&entities, &[twin("A", &opening_lua, &opening_rhai), twin("B", &lua, &rhai)])
        {
            with_bystander(game)
                .play(3)
                .exits(1)
                .reports(1)
                .prints(&["alive"])
                .says(&["scripts/A.", " and scripts/B."]);
        }
    }
}

#[test]
fn other_endless_chains_are_cut_too() {
    let cases = [
        "function S:OnStart() self.entity.active = false end
        function S:OnDisable() self.entity.active = true end
        function S:OnEnable() self.entity.active = false end",
        "function S:OnStart() self.entity:SendMessage('again') end function S:OnMessage() self:OnStart() end",
        "function S:OnUpdate() self.entity:Destroy() end
        function S:OnDestroy() level:Spawn(self.entity):Destroy() end",
    ];
    for script in cases {
        play_lua(2, script).exits(1).reports(1).says(&["does not end"]);
    }
}

#[test]
fn any_error_value_gives_a_readable_report() {
    let cases = [
        ("error()", "error() was called with no message"),
        ("error({})", "error() was called with the table {}"),
        ("error({ code = 4 })", "the table {code = 4}"),
        ("error(true)", "error() was called with true"),
        ("error(setmetatable({}, { __tostring = function() return 'own words' end }))", "own words"),
        ("error(setmetatable({}, { __tostring = function() while true do end end }))", "the table {}"),
        ("error(setmetatable({}, { __tostring = function(me) error(me) end }))", "the table {}"),
        ("error(setmetatable({}, { __tostring = function(me) return tostring(me) end }))", "the table {}"),
        ("error('bare', 0)", "bare"),
    ];
    let alive = "function S:OnLateUpdate() if time.frame == 3 then print('alive') end end";
    for (statement, words) in cases {
        let outcome = play_lua(3, &format!("function S:OnUpdate()\n{statement}\nend {alive}"));
        outcome.exits(1).reports(1).prints(&["alive"]).says(&["scripts/A.lua:2:", words]);
    }
    for (statement, words) in
        [("throw;", "no message"), ("throw #{ code: 4 };", "{code = 4}"), ("throw true;", "with true")]
    {
        play_rhai(3, &format!("fn OnUpdate(dt) {{\n{statement} }}"))
            .exits(1)
            .reports(1)
            .says(&["scripts/A.rhai:2:", words]);
    }
}

#[test]
fn a_report_has_the_whole_path_the_line_the_mod_the_entity_and_the_hook() {
    let name = format!("{}/{}/Door", "deep é".repeat(20), "x".repeat(200));
    let script = twin(
        &name,
        "\n\n\n\n\nfunction S:OnUpdate()\nself.entity:Translate('far')\nend",
        "\n\n\n\n\nfn OnUpdate(dt) {\nthis.entity.Translate(\"far\");\n}",
    );
    let own_error = twin(
        &name,
        "\n\n\n\n\nfunction S:OnUpdate()\nerror('far')\nend",
        "\n\n\n\n\nfn OnUpdate(dt) {\nthrow \"far\";\n}",
    );
    for script in [script, own_error] {
        for outcome in play(json!([scripted("Gate", &name)]), 1, &[script]) {
            outcome.exits(1).says(&[
                &format!("]: scripts/{name}."),
                ":7: ",
                "far",
                "in OnUpdate, on \"Gate\", from mod \"Test\"",
            ]);
        }
    }
}

#[test]
fn a_fault_in_every_frame_and_on_every_entity_is_reported_once() {
    let script = twin(
        "A",
        "function S:OnUpdate() self.entity:Translate(if time.frame % 2 == 0 then nil else time.frame) end",
        "fn OnUpdate(dt) { this.entity.Translate(if time.frame % 2 == 0 { () } else { time.frame }); }",
    );
    for outcome in play(json!([scripted("One", "A"), scripted("Two", "A")]), 50, &[script]) {
        outcome.exits(1).reports(1).says(&["from mod \"Test\""]);
    }
}

#[test]
fn a_misspelt_hook_warns_and_a_helper_does_not() {
    for (wrong, right) in
        [("onStart", "OnStart"), ("OnUpdat", "OnUpdate"), ("on_message", "OnMessage"), ("Update", "OnUpdate")]
    {
        let (lua, rhai) = (format!("\nfunction S:{wrong}() end"), format!("\nfn {wrong}() {{}}"));
        for outcome in play(one_cube(), 0, &[twin("A", &lua, &rhai)]) {
            outcome.exits(0).reports(1).says(&[":2: ", &format!("did you mean {right}?")]);
        }
    }
    play_lua(0, "function S:OnHit() end function S:Start() end function S:OnStart() self:Start() end")
        .clean();
}
