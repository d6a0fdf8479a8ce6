//! The `@exposed` reader, mostly on seeded random scripts.

#![allow(clippy::unwrap_used)]

use moonlet_level::AssetPath;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// The described variables, and the number of problems.
fn describe(extension: &str, text: String) -> (Option<Value>, usize) {
    let (path, mut problems) = (AssetPath::new(&format!("A.{extension}")).unwrap(), Vec::new());
    let lines = text.lines().count() as u32;
    let description = moonlet_bindings::describe(&path, text, &mut problems);
    assert!(problems.iter().all(|problem| problem.line.is_some_and(|line| (1..=lines + 1).contains(&line))));
    (description.map(|description| json!(description)["variables"].take()), problems.len())
}

/// A type, a default as both languages write it, and that default as JSON.
fn typed_default() -> impl Strategy<Value = (&'static str, String, Value)> {
    let quarters = || (-4000..4000).prop_map(|count| f64::from(count) / 4.0);
    prop_oneof![
        quarters().prop_map(|number| ("float", format!("{number:?}"), json!(number))),
        any::<i32>().prop_map(|number| ("int", number.to_string(), json!(number))),
        any::<bool>().prop_map(|flag| ("bool", flag.to_string(), json!(flag))),
        "[ -~é🌙\n]{0,20}".prop_map(|text| ("string", json!(text).to_string(), json!(text))),
        [quarters(), quarters(), quarters()].prop_map(|[x, y, z]| (
            "vector3",
            format!("vec3({x}, {y}, {z})"),
            json!([x, y, z])
        )),
    ]
}

/// Pieces that make well-formed and broken declarations about equally often.
fn soup() -> impl Strategy<Value = String> {
    let pieces = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        ",",
        "=",
        " = ",
        "-",
        "*",
        "/",
        "\"",
        "'",
        "\\",
        "`",
        "\\u{",
        "min",
        "max",
        "type",
        "of",
        "options",
        "label",
        "\"list\"",
        "\"enum\"",
        "\"int\"",
        "1",
        "0",
        "1e999",
        "0x",
        "nil",
        "vec3",
        "color.FromHex",
        "x",
        ".",
        "é",
        "[[",
        "--",
        "//",
        "&",
        "@exposed",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..12).prop_map(|pieces| pieces.concat())
}

#[test]
fn a_default_takes_the_constant_that_is_in_scope() {
    let scripts = [
        ("lua", "local function f() local fast = 1 end\nlocal fast = 5\n---@exposed\nS.speed = fast\n"),
        ("rhai", "fn f() { let fast = 1.0; }\nconst fast = 5.0;\n// @exposed\nlet speed = fast;\n"),
    ];
    for (extension, text) in scripts {
        let (variables, problems) = describe(extension, text.to_owned());
        assert_eq!((variables.unwrap()[0]["default"].as_f64(), problems), (Some(5.0), 0), "{extension}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_declared_is_described(defaults in prop::collection::vec(typed_default(), 0..5), label in "[ -~é]{1,20}") {
        for (extension, comment, owner, end) in [("lua", "---", "S.", ""), ("rhai", "// ", "let ", ";")] {
            let declare = |(index, (kind, written, _)): (usize, &(&str, String, Value))| {
                format!("{comment}@exposed(type = \"{kind}\", label = {})\n{owner}v{index} = {written}{end}\n", json!(label))
            };
            let expected = defaults.iter().enumerate().map(|(index, (kind, _, default))| {
                json!({"name": format!("v{index}"), "type": kind, "default": default, "label": label, "line": 2 * index + 1})
            });
            let described = describe(extension, defaults.iter().enumerate().map(declare).collect());
            prop_assert_eq!(described, (Some(expected.collect()), 0));
        }
    }

    #[test]
    fn a_broken_declaration_is_never_silent_and_spares_its_neighbour(options in soup(), default in soup()) {
        for default in ["1", &default] {
            let scripts = [
                ("lua", format!("---@exposed\nS.good = 1;\n---@exposed({options})\nS.bad = {default}\n")),
                ("rhai", format!("// @exposed\nlet good = 1;\n// @exposed({options})\nlet bad = {default};\n")),
            ];
            for (extension, text) in scripts {
                let (variables, problems) = describe(extension, text);
                prop_assert!(problems > 0 || variables.as_ref().is_some_and(|variables| variables[1]["name"] == "bad"));
                prop_assert!(variables.is_none_or(|variables| variables[0]["name"] == "good"));
            }
        }
    }
}
