//! A program that steps the game itself.

use moonlet::{Control, Engine, Entity, Field, InputEvent, Vec3};
use serde_json::json;

use crate::support::{Game, script};

const FRAME: f64 = 1.0 / 60.0;

fn engine() -> Engine {
    Engine::new().component("FUEL", "", [Field::float("litres", 40.0, ""), Field::entity("pump", "")])
}

fn garage() -> Game {
    let car = [
        json!({"type": "FUEL", "pump": "Pump"}),
        json!({"type": "COLLIDER"}),
        json!({"type": "RIGIDBODY", "gravityScale": 0}),
    ];
    Game::new(json!([
        {"name": "Car", "components": car},
        {"name": "Pump", "translation": [0, 0, 9], "components": [{"type": "FUEL", "litres": 900}, script("Pump", json!({}))]},
        {"name": "Wall"},
    ]))
    .file(
        "scripts/Pump.lua",
        "return {
            OnUpdate = function() if input:IsDown('q') then level:Quit() end end,
            OnMessage = function(self, name, _, place) self.entity.name, self.entity.position = name, place end,
        }",
    )
}

#[test]
fn rust_reads_components_and_drives_the_world() {
    let played = engine().simulate(garage().path(""), 0, |game| {
        let [car, pump] = ["Car", "Pump"].map(|name| game.by_name(name).unwrap());
        assert_eq!(game.with_component("FUEL"), [car, pump]);
        assert_eq!(
            [game.field::<f64>(car, "FUEL", "litres")?, game.field(pump, "FUEL", "litres")?],
            [40.0, 900.0]
        );
        assert_eq!(
            [game.field::<Option<Entity>>(car, "FUEL", "pump")?, game.field(pump, "FUEL", "pump")?],
            [Some(pump), None]
        );

        game.set(car, "body.velocity", Vec3::X * 3.0)?;
        (0..60).for_each(|_| game.step(FRAME, &[]));
        assert!(game.get::<Vec3>(car, "position")?.abs_diff_eq(Vec3::X * 3.0, 1e-3));

        game.send_message(pump, "Moved", Vec3::Y)?;
        assert_eq!((game.by_name("Moved"), game.get(pump, "position")?), (Some(pump), Vec3::Y));

        assert!(!game.has_quit());
        game.step(FRAME, &[InputEvent::Down(Control::named("q")?)]);
        Ok((game.has_quit(), game.take_problems()))
    });
    assert_eq!(played, Ok((true, vec![])));
}

#[test]
fn slips_in_rust_are_faults_too() {
    let faults = engine().simulate(garage().path(""), 0, |game| {
        let [car, wall] = ["Car", "Wall"].map(|name| game.by_name(name).unwrap());
        Ok([
            (game.field::<f64>(wall, "FUEL", "litres").err(), "\"Wall\" has no FUEL"),
            (game.field::<f64>(car, "FULE", "litres").err(), "did you mean \"FUEL\""),
            (game.field::<f64>(car, "FUEL", "liters").err(), "did you mean \"litres\""),
            (game.field::<bool>(car, "FUEL", "litres").err(), "litres must be true or false"),
            (game.get::<Vec3>(car, "positon").err(), "did you mean \"position\""),
            (game.get::<Vec3>(wall, "body.velocity").err(), "\"Wall\" has no body.velocity"),
            (game.set(car, "position", Vec3::NAN).err(), "finite"),
        ])
    });
    for (fault, words) in faults.unwrap() {
        assert!(fault.as_ref().is_some_and(|it| it.to_string().contains(words)), "{words}: {fault:?}");
    }
}

#[test]
fn a_level_that_cannot_be_read_gives_its_cause() {
    let game = garage().file("levels/Main.scene.json", "{");
    let fault = engine().simulate(game.path(""), 0, |_| Ok(())).unwrap_err();
    assert_eq!((fault.code, fault.file.as_deref()), ("bad-json", Some("levels/Main.scene.json")));
}

#[test]
fn a_scattered_prefab_may_hold_an_added_component() {
    let game =
        Game::new(json!([{"name": "Field", "components": [{"type": "SCATTER", "model": "Can.scene.json"}]}]))
            .level("Can", json!([{"name": "Can", "components": [{"type": "FUEL"}]}]));
    assert_eq!(engine().simulate(game.path(""), 0, |game| Ok(game.take_problems())), Ok(vec![]));
}
