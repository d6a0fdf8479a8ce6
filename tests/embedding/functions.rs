//! Added functions and component types, and the mistakes that can be made with them.

use std::cell::RefCell;
use std::rc::Rc;

use moonlet::{Engine, Entity, Fault, Field, Problem, World};
use serde_json::json;

use crate::support::{Game, scripted};

/// What the scripts passed to `native.Note` as they started, and each problem as it is shown.
fn start(engine: Engine, game: &Game) -> (Vec<String>, Vec<String>) {
    let notes = Rc::new(RefCell::new(Vec::new()));
    let kept = notes.clone();
    let engine =
        engine.function("Note(text)", "", move |_: &World, text: String| kept.borrow_mut().push(text));
    let problems = engine.simulate(game.path(""), 0, |game| Ok(game.take_problems())).unwrap();
    (notes.take(), problems.iter().map(Problem::to_string).collect())
}

/// One cube for each language, whose `OnStart` has this body on line 2.
fn twins(lua: &str, rhai: &str) -> Game {
    Game::new(json!([scripted("A", "InLua"), scripted("B", "InRhai")]))
        .file("scripts/InLua.lua", format!("return {{ OnStart = function(self)\n{lua}\nend }}"))
        .file("scripts/InRhai.rhai", format!("fn OnStart() {{\n{rhai}\n}}"))
}

#[test]
fn arguments_and_results_cross_in_both_languages() {
    let engine = Engine::new().function("Answer()", "", |_: &World| 42_i64).function(
        "Names(entities,suffix)",
        "",
        |world: &World, entities: Vec<Entity>, suffix: Option<String>| -> Result<Vec<String>, Fault> {
            let suffix = suffix.unwrap_or_default();
            entities.into_iter().map(|it| Ok(world.get::<String>(it, "name")? + &suffix)).collect()
        },
    );
    let game = twins(
        "native.Note(`{native.Answer()} {native.Names(level.entities, '!')[2]} {native.Names({ self.entity })[1]}`)",
        "native.Note(`${native.Answer()} ${native.Names(level.entities, \"!\")[1]} ${native.Names([this.entity])[0]}`);",
    );
    assert_eq!(start(engine, &game), (vec!["42 B! A".into(), "42 B! B".into()], vec![]));
}

#[test]
fn a_bad_argument_a_refusal_and_a_panic_are_errors_of_the_calling_line() {
    let root = |_: &World, number: f64| -> Result<f64, Fault> {
        assert!(number != 13.0, "unlucky {number}");
        if number < 0.0 { Err(Problem::error("no-root", "it has no root").into()) } else { Ok(number.sqrt()) }
    };
    for (argument, code, message) in [
        ("true", "bad-argument", "Root(number): number must be a number, not true"),
        ("-1", "no-root", "it has no root"),
        ("13", "native-panic", "native.Root(number) panicked: unlucky 13"),
    ] {
        let call = format!("native.Root({argument});");
        let (_, problems) = start(Engine::new().function("Root(number)", "", root), &twins(&call, &call));
        let heads = Vec::from_iter(problems.iter().filter_map(|problem| problem.lines().next()));
        assert_eq!(
            heads,
            ["InLua.lua", "InRhai.rhai"].map(|file| format!("error[{code}]: scripts/{file}:2: {message}"))
        );
    }
}

#[test]
fn a_function_may_share_a_name_with_the_api_or_a_script_and_may_call_back() {
    let engine = Engine::new().function("Destroy(entity)", "", |world: &World, entity: Entity| {
        world.send_message(entity, "spared", 7_i64)
    });
    let game = Game::new(json!([scripted("A", "Asker"), scripted("B", "Hearer")]))
        .file("scripts/Asker.rhai", "fn Destroy(it) {} fn OnStart() { native.Destroy(level.ByName(\"B\")); }")
        .file("scripts/Hearer.lua", "return { OnMessage = function(_, what, who, count) native.Note(`{what} {who.name} {count}`) end }");
    assert_eq!(start(engine, &game), (vec!["spared A 7".into()], vec![]));
}

#[test]
fn a_bad_or_taken_name_keeps_the_game_from_starting() {
    let function = |signature| Engine::new().function(signature, "", |_: &World, _: f64| ());
    let component = |name, field| Engine::new().component(name, "", [Field::int(field, 0, "")]);
    let game = Game::new(json!([]));
    for (engine, reason) in [
        (function("Jump"), "write it as"),
        (function("jump(height)"), "PascalCase"),
        (function("Jump(end)"), "no keyword"),
        (function("Jump(height, speed)"), "names 2 of the closure's 1 parameters"),
        (function("Jump(height)").function("Jump()", "", |_: &World| ()), "one of that name already"),
        (component("COLLIDER", "size"), "one of that name already"),
        (component("FUEL", "litres").component("FUEL", "", []), "one of that name already"),
        (component("Fuel", "litres"), "UPPER_CASE"),
        (component("FUEL", "name"), "has a field \"name\" already"),
        (component("FUEL", "top up"), "camelCase"),
    ] {
        let fault = engine.simulate(game.path(""), 0, |_| Ok(())).unwrap_err();
        assert!(fault.code == "bad-addition" && fault.message.contains(reason), "{reason}: {fault}");
    }
    let status = function("Jump").command(["check".as_ref(), game.path("").as_os_str()]);
    assert_eq!(status, 2.into());
}
