//! `@exposed` variables, and each instance's own state.

use serde_json::json;

use crate::support::{script, scripted};
use crate::{expect, play, twin};

#[test]
fn every_type_reaches_the_script_with_its_authored_value() {
    let vars = json!({
        "speed": 3, "lives": 3.0, "open": true, "title": "é \"x\"", "mode": "fast", "uv": [1, 2], "at": [1, 2, 3],
        "tint": [0.5, 0.25, 0], "boss": "Boss", "lut": "post/a.cube", "foes": ["Boss", null, "Boss"], "path": [[1, 0, 0]],
    });
    let declarations = [
        ("", "speed", "1.5"),
        (r#"type = "int""#, "lives", "1"),
        ("", "open", "false"),
        ("", "title", r#""""#),
        (r#"type = "enum", options = {"slow", "fast"}"#, "mode", r#""slow""#),
        ("", "uv", "vec2(0, 0)"),
        ("", "at", "vec3.zero"),
        ("", "tint", "color(1, 1, 1)"),
        (r#"type = "entity""#, "boss", "nil"),
        (r#"type = "file""#, "lut", r#""""#),
        (r#"type = "list", of = "entity""#, "foes", "{}"),
        (r#"of = "vector3""#, "path", "{}"),
    ];
    let lua = declarations
        .map(|(options, name, default)| format!("\n---@exposed({options})\nS.{name} = {default}"))
        .concat()
        + "\nfunction S:OnStart()
            print(`{self.speed / 2} {self.lives} {self.uv} {self.tint} {self.boss.name} {self.path[1]}`)
            print(`{self.foes[1] == self.boss} {self.foes[2] == nil} {self.foes[3].name}`)
        end";
    let rhai = declarations
        .map(|(options, name, default)| format!("// @exposed({options})\nlet {name} = {default};\n"))
        .concat();
    let rhai = rhai.replace("= nil", "= ()").replace("= {}", "= []")
        + "fn OnStart() {
            print(`${this.speed / 2} ${this.lives} ${this.uv} ${this.tint} ${this.boss.name} ${this.path[0]}`);
            print(`${this.foes[0] == this.boss} ${this.foes[1] == ()} ${this.foes[2].name}`);
        }";
    let entities = json!([{"name": "Cube", "components": [script("A", vars.clone())]}, {"name": "Boss"}]);
    let lines = ["1.5 3 vec2(1, 2) color(0.5, 0.25, 0, 1) Boss vec3(1, 0, 0)", "true true Boss"];
    for outcome in expect(entities, 0, &[twin("A", &lua, &rhai)], &lines) {
        let dumped = &outcome.entity("Cube")["scripts"][0]["vars"];
        for key in ["open", "title", "mode", "boss", "lut", "foes"] {
            assert_eq!(dumped[key], vars[key], "{key}");
        }
    }
}

#[test]
fn instances_share_no_lists() {
    let script = twin(
        "A",
        "---@exposed
        S.marks = { 1 }
        S.notes = { inner = {} }
        function S:OnStart()
            table.insert(self.marks, 2)
            table.insert(self.notes.inner, 2)
            print(#self.marks, #self.notes.inner)
        end",
        r#"// @exposed
        let marks = [1];
        let notes = #{ inner: [] };
        fn OnStart() {
            let before = this.marks;
            this.marks.push(2);
            this.notes.inner.push(2);
            print(`${this.marks.len()}` + "\t" + before.len() * this.notes.inner.len());
        }"#,
    );
    expect(json!([scripted("One", "A"), scripted("Two", "A")]), 0, &[script], &["2\t1", "2\t1"]);
}

#[test]
fn rhai_collections_on_this_behave_as_on_a_plain_map() {
    let body = r#"
        this.list = [3, 1]; this.map = #{ a: [1], b: #{ c: 1 } }; this.bytes = blob(2);
        this.list.push(2); this.list += 4; this.list += [5]; this.list[0] += 10; this.list.sort();
        this.map.a.push(2); this.map.b.c += 1; this.map["d"] = this.list; this.map.d.clear(); this.bytes[1] = 7;
        this.map.f = |n| n + this.b.c;
        let copy = this.List(); copy.pop();
        let total = 0;
        for item in this.list { total += item; this.list.push(0); }
        print(`${this.list} ${this.List().len()} ${copy} ${total} ${4 in this.list} ${len(this.list)} ${this.map.f(1)}`);
        print(this.list.filter(|x| x > 2).map(|x| x * 2));
        print([this.map.remove("f") != (), this.map, this.bytes, this.list == this.list, this.list[-1]]);
        print(`${type_of(this.list)} ${(this.list ?? []).len()} ${this.map?.b?.c} ${this.map.keys()} ${this.map.to_json()}`);
        print(switch this.map.a { [1, 2] => "same", _ => "other" });
        print(switch this.list { [] => "empty", _ => "full" });"#;
    let run = |start: &str| {
        let script = format!("fn List() {{ this.list }} fn Work() {{ {body} }} fn OnStart() {{ {start} }}");
        crate::play_rhai(0, &script).clean().stdout
    };
    assert_eq!(run("this.Work();"), run("let plain = #{}; plain.Work();"));
}

#[test]
fn bad_values_say_what_was_meant_and_the_rest_still_runs() {
    let vars = json!({"speed": "4", "size": 99, "target": "Dor", "sise": 1});
    let entities = json!([{"name": "Cube", "components": [script("A", vars)]}, {"name": "Door"}]);
    let script = twin(
        "A",
        r#"---@exposed
        S.speed = 1.5
        ---@exposed(min = 0, max = 2.5)
        S.size = 1
        ---@exposed(type = "entity")
        S.target = nil
        function S:OnStart() print(`{self.speed} {self.size} {self.target == nil}`) end"#,
        r#"// @exposed
        let speed = 1.5;
        // @exposed(min = 0, max = 2.5)
        let size = 1.0;
        // @exposed(type = "entity")
        let target = ();
        fn OnStart() { print(`${this.speed} ${this.size} ${this.target == ()}`); }"#,
    );
    for outcome in play(entities, 0, &[script]) {
        outcome.exits(1).prints(&["1.5 2.5 true"]).reports(4).says(&[
            "on \"Cube\", at entities[0].components[0].vars.speed",
            "did you mean 4?",
            "2.5 is used instead",
            "did you mean \"Door\"",
            "did you mean \"size\"?",
        ]);
    }
}
