//! `Spawn` and templates.

use serde_json::json;

use crate::support::{assert_near, script, scripted};
use crate::{every_mix, expect, one_cube, twin};

#[test]
fn a_copy_refers_to_its_own_parts_and_to_the_same_outsiders() {
    let entities = json!([
        {"name": "Car", "components": [script("A", json!({"wheel": "Wheel.001", "garage": "Garage"}))]},
        {"name": "Wheel.001", "parent": "Car", "translation": [1, 0, 0]},
        {"name": "Garage"},
    ]);
    let car = twin(
        "A",
        r#"---@exposed(type = "entity")
        S.wheel = nil
        ---@exposed(type = "entity")
        S.garage = nil
        ---@exposed(type = "int")
        S.seats = 2
        function S:OnStart()
            print(`{self.entity.name} {self.wheel == self.entity:Find("Wheel")} {self.garage.id} {self.seats}`)
        end"#,
        r#"// @exposed(type = "entity")
        let wheel = ();
        // @exposed(type = "entity")
        let garage = ();
        // @exposed
        let seats = 2;
        fn OnStart() { print(`${this.entity.name} ${this.wheel == this.entity.Find("Wheel")} ${this.garage.id} ${this.seats}`); }"#,
    );
    let main = twin(
        "main",
        r#"function S:OnUpdate()
            local bus = level:Spawn(level:ByName("Car"), { name = "Bus", position = vec3(0, 5, 0), vars = { seats = 40 } })
            level:Spawn(bus, { name = "Second", keepTemplate = true })
        end"#,
        r#"fn OnUpdate(dt) { this.Spawn(level.ByName("Car"), 40); }
        fn Spawn(car, seats) {
            let bus = level.Spawn(car, #{ name: "Bus", position: vec3(0, 5, 0), vars: #{ seats: seats } });
            level.Spawn(bus, #{ name: "Second", keepTemplate: true });
        }"#,
    );
    let lines = ["Car true Garage 2", "Bus true Garage 40", "Second true Garage 2"];
    for outcome in expect(entities, 1, &[car, main], &lines) {
        assert_eq!(
            (&outcome.entity("Car")["visible"], &outcome.entity("Bus")["visible"]),
            (&json!(false), &json!(true))
        );
        let wheel = outcome.entities("Wheel.001")[1];
        assert_eq!(wheel["parent"], outcome.entity("Bus")["id"]);
        assert_near(&wheel["position"], &[1.0, 5.0, 0.0], 1e-6);
    }
}

#[test]
fn spawn_checks_its_variables_against_their_declarations() {
    for (value, words) in [("'fast'", "must be of type float"), ("11", "within its min and max")] {
        let script = format!(
            "\n---@exposed(max = 10)\nS.speed = 1
            function S:OnUpdate() level:Spawn(self.entity, {{ vars = {{ speed = {value} }} }}) end"
        );
        assert_eq!(crate::play_lua(1, &script).exits(1).says(&["A.lua:4:", words]).entities("Cube").len(), 1);
    }
}

#[test]
fn a_spawn_template_never_starts_but_its_copies_do() {
    let entities = json!([scripted("Bullet", "A"), {"name": "Gun", "components": [script("B", json!({"bullet": "Bullet"}))]}]);
    let bullet = twin(
        "A",
        r#"function S:OnStart() print(`start {time.frame}`) end function S:OnUpdate() print(`fly {time.frame}`) end"#,
        r#"fn OnStart() { print(`start ${time.frame}`); } fn OnUpdate(dt) { print(`fly ${time.frame}`); }"#,
    );
    let gun = twin(
        "B",
        r#"---@exposed(type = "entity", spawnTemplate = true)
        S.bullet = nil
        function S:OnUpdate() if time.frame == 2 then level:Spawn(self.bullet) end end"#,
        r#"// @exposed(type = "entity", spawnTemplate = true)
        let bullet = ();
        fn OnUpdate(dt) { if time.frame == 2 { level.Spawn(this.bullet); } }"#,
    );
    expect(entities, 3, &[bullet, gun], &["start 2", "fly 3"]);
}

#[test]
fn the_seed_alone_decides_random_numbers_and_spawned_ids() {
    let main = twin(
        "main",
        r#"function S:OnUpdate()
            level:Spawn(level:ByName("Rock"), { position = vec3(math.random(), math.random(6), math.random(-3, 3)) })
        end"#,
        r#"fn OnUpdate(dt) {
            level.Spawn(level.ByName("Rock"), #{ position: vec3(math.random(), math.random(6), math.random(-3, 3)) });
        }"#,
    );
    let games = every_mix(&json!([{"name": "Rock"}]), &[main]);
    let dump = |game: usize, flags| games[game].play_with(200, flags).clean().dump;
    let first = dump(0, &[]);
    assert_eq!(first, dump(0, &["--seed", "0"]));
    assert_eq!(first, dump(1, &[]), "the languages draw from one stream");
    let other = dump(0, &["--seed", "1"]);
    assert_ne!(first["entities"][1]["id"], other["entities"][1]["id"]);
    assert_ne!(first["entities"][1]["position"], other["entities"][1]["position"]);
    let dice = first["entities"].as_array().unwrap()[1..]
        .iter()
        .map(|row| row["position"][1].as_f64().unwrap() as u8);
    assert_eq!(dice.collect::<std::collections::BTreeSet<_>>(), (1..=6).collect());
}

#[test]
fn handles_as_keys_are_walked_in_the_same_order_in_every_run() {
    let script = r#"function S:OnStart()
        if self.entity.name ~= "Cube" then return end
        local set, names = {}, {}
        for index = 1, 50 do set[level:Spawn(self.entity, { name = `{index}`, keepTemplate = true })] = true end
        for entity in pairs(set) do table.insert(names, entity.name) end
        print(table.concat(names, " "), {}, `{print}`)
    end"#;
    let game = crate::support::Game::new(one_cube()).file("scripts/A.lua", crate::lua_file(script));
    let first = game.play(0).clean().stdout;
    assert_eq!(first.split(' ').count(), 52);
    assert!((0..3).all(|_| game.play(0).stdout == first));
}
