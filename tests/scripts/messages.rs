//! Messages, proxies, and what crosses between languages.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{expect, lua_file, play, twin};

fn pair() -> serde_json::Value {
    json!([scripted("Left", "A"), scripted("Right", "B")])
}

#[test]
fn a_message_arrives_at_once_unless_its_receiver_is_running() {
    let asker = twin(
        "A",
        r#"function S:OnPostReady() level:ByName("Right"):SendMessage("ping") print("sent") end
        function S:OnMessage(message, source) print(`{message} from {source.name}`) end"#,
        r#"fn OnPostReady() { level.ByName("Right").SendMessage("ping"); print("sent"); }
        fn OnMessage(message, source) { print(`${message} from ${source.name}`); }"#,
    );
    let answerer = twin(
        "B",
        r#"function S:OnMessage(message, source) print(message) source:SendMessage("one") source:SendMessage("two") end"#,
        r#"fn OnMessage(message, source, payload) { print(message); source.SendMessage("one"); source.SendMessage("two"); }"#,
    );
    expect(pair(), 0, &[asker, answerer], &["ping", "sent", "one from Right", "two from Right"]);
}

#[test]
fn a_receiver_starts_before_its_first_message() {
    let sender = twin(
        "A",
        r#"function S:OnStart() level:ByName("Right"):SendMessage("early") end"#,
        r#"fn OnStart() { level.ByName("Right").SendMessage("early"); }"#,
    );
    let receiver = twin(
        "B",
        r#"function S:OnStart() print("start") end function S:OnMessage(message) print(message) end"#,
        r#"fn OnStart() { print("start"); } fn OnMessage(message) { print(message); }"#,
    );
    expect(pair(), 1, &[sender, receiver], &["start", "early"]);
}

#[test]
fn a_payload_is_a_copy_with_its_handles_intact() {
    let sender = twin(
        "A",
        r#"function S:OnPostReady()
            local payload = { n = 2, half = 0.5, list = { "a", "é" }, who = self.entity, at = vec3(1, 2, 3), tint = color.red }
            level:ByName("Right"):SendMessage("take", payload)
            print(payload.n)
        end"#,
        r#"fn OnPostReady() {
            let payload = #{ n: 2, half: 0.5, list: ["a", "é"], who: this.entity, at: vec3(1, 2, 3), tint: color.red };
            level.ByName("Right").SendMessage("take", payload);
            print(payload.n);
        }"#,
    );
    let receiver = twin(
        "B",
        r#"function S:OnMessage(message, source, p)
            p.n += 1
            print(`{p.n} {p.half} {p.list[2]} {p.who == source} {p.at} {p.tint}`)
        end"#,
        r#"fn OnMessage(message, source, p) {
            p.n += 1;
            print(`${p.n} ${p.half} ${p.list[1]} ${p.who == source} ${p.at} ${p.tint}`);
        }"#,
    );
    expect(pair(), 0, &[sender, receiver], &["3 0.5 é true vec3(1, 2, 3) color(1, 0, 0, 1)", "2"]);
}

#[test]
fn behaviors_use_each_other_even_while_both_are_running() {
    let caller = twin(
        "A",
        r#"S.secret = 7
        function S:OnPostReady()
            local other = level:ByName("Right"):GetBehavior("B")
            other.health = other.health - 1
            print(other:Hit(2), other.entity.name, self.entity:GetBehavior("B") == nil)
        end
        function S:Hit(amount) print("wrong script") end"#,
        r#"let secret = 7;
        fn OnPostReady() {
            let other = level.ByName("Right").GetBehavior("B");
            other.health = other.health - 1;
            print(`${other.Hit(2)}` + "\t" + other.entity.name + "\t" + (this.entity.GetBehavior("B") == ()));
        }
        fn Hit(amount) { print("wrong script"); }"#,
    );
    let callee = twin(
        "B",
        r#"S.health = 20
        function S:Hit(amount)
            self.health -= amount + level:ByName("Left"):GetBehavior("A").secret
            return self.health
        end"#,
        r#"let health = 20;
        fn Hit(amount) { this.health -= amount + level.ByName("Left").GetBehavior("A").secret; this.health }"#,
    );
    expect(pair(), 0, &[caller, callee], &["10\tRight\ttrue"]);
}

#[test]
fn a_fault_behind_a_proxy_is_placed_in_the_callee() {
    let caller = twin(
        "A",
        r#"function S:OnStart() level:ByName("Right"):GetBehavior("B"):Break() end"#,
        r#"fn OnStart() { level.ByName("Right").GetBehavior("B").Break(); }"#,
    );
    let callee = twin("B", "\n\nfunction S:Break() error('snap') end", "\n\nfn Break() { throw \"snap\"; }");
    for outcome in play(pair(), 0, &[caller, callee]) {
        outcome.exits(1).reports(1).says(&["scripts/B.", ":3: snap"]);
    }
}

#[test]
fn too_many_arguments_through_a_proxy_are_refused() {
    let arguments = ["1"; 17].join(", ");
    let lua = format!(r#"function S:OnStart() level:ByName("Right"):GetBehavior("B"):Take({arguments}) end"#);
    let rhai = format!(r#"fn OnStart() {{ level.ByName("Right").GetBehavior("B").Take({arguments}); }}"#);
    for (file, caller) in [("scripts/A.lua", lua_file(&lua)), ("scripts/A.rhai", rhai)] {
        let game = Game::new(pair()).file(file, caller).file("scripts/B.rhai", "fn Take() {}");
        game.play(0).exits(1).reports(1).says(&[file, "Take can be given at most 16 arguments"]);
    }
}

#[test]
fn within_lua_a_behavior_is_its_instance() {
    let caller = r#"function S:OnPostReady()
        local other = level:ByName("Right"):GetBehavior("B")
        other.callback = function() return "called" end
        print(type(other), other:Run(), other == level:ByName("Right").behaviors[1])
    end"#;
    Game::new(pair())
        .file("scripts/A.lua", lua_file(caller))
        .file("scripts/B.lua", lua_file("function S:Run() return self.callback() end"))
        .play(0)
        .clean()
        .prints(&["table\tcalled\ttrue"]);
}

#[test]
fn a_long_chain_that_ends_is_not_cut() {
    let script = twin(
        "A",
        r#"function S:OnMessage(message, source, n)
            if n == 0 then print("done") else level:ByName(if n % 2 == 0 then "Left" else "Right"):SendMessage("go", n - 1) end
        end"#,
        r#"fn OnMessage(message, source, n) {
            if n == 0 { print("done"); } else { level.ByName(if n % 2 == 0 { "Left" } else { "Right" }).SendMessage("go", n - 1); }
        }"#,
    );
    let main = twin(
        "main",
        r#"function S:OnStart() level:ByName("Left"):SendMessage("go", 501) end"#,
        r#"fn OnStart() { level.ByName("Left").SendMessage("go", 501); }"#,
    );
    expect(json!([scripted("Left", "A"), scripted("Right", "A")]), 0, &[script, main], &["done"]);
}

#[test]
fn what_cannot_be_copied_is_refused_at_the_sender() {
    let cases = [
        ("local p = { f = print }", "a function is not"),
        ("local p = {} p.p = p", "must not contain itself"),
        ("local p = {} for i = 1, 100 do p = { p } end", "nested more than 64"),
        ("local p = {} for i = 1, 60 do p = { p, p } end", "must not hold more than"),
        ("local p = coroutine.running()", "must be plain data"),
    ];
    for (payload, reason) in cases {
        let outcome = crate::play_lua(
            0,
            &format!("function S:OnStart() {payload}\nself.entity:SendMessage('x', p) end"),
        );
        outcome.exits(1).says(&["scripts/A.lua:2:", "payload", reason]);
    }
}
