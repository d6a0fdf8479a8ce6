//! Luau's own analyser reads the committed definitions. It knows only strict mode, and follows no `require`.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;

const TYPED: &str = include_str!("Typed.luau");

/// Each of the analyser's objections, as `line: message`.
fn objections(source: &str) -> Vec<String> {
    let mut checker = luau_analyze::Checker::new().unwrap();
    checker.add_definitions(include_str!("../../scripts/types/moonlet.d.luau")).unwrap();
    let result = checker.check(source).unwrap();
    assert!(!result.timed_out);
    result.errors().iter().map(|error| format!("{}: {}", error.line + 1, error.message)).collect()
}

#[test]
fn a_typed_behavior_checks_cleanly() {
    assert_eq!(objections(TYPED), [""; 0]);
}

#[test]
fn wrong_calls_are_caught() {
    let slips = [
        ("level:ByName(\"Lever\")", "level:ByName(7)", "number"),
        ("level:ByName(", "level:ByNme(", "ByNme"),
        ("self.entity:Rotate(vec3.up, ", "self.entity:Rotate(1, ", "Vec3"),
        ("self.home = self.entity.position", "self.home = self.entity.positon", "positon"),
        ("math.MoveTowards(0, ", "math.MoveTowards(\"0\", ", "string"),
        ("math.floor(", "math.flor(", "flor"),
        ("if body then", "do", "nil"),
    ];
    for (right, wrong, word) in slips {
        assert!(TYPED.contains(right), "{right}");
        let found = objections(&TYPED.replace(right, wrong));
        assert!(found.iter().any(|objection| objection.contains(word)), "{wrong}: {found:#?}");
    }
}

/// They leave `self` untyped, which strict mode objects to, so only the names are judged.
#[test]
fn the_standard_behaviors_name_only_known_types_and_globals() {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts");
    let entries =
        [scripts.join("standard"), scripts].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let mut found = objections(&fs::read_to_string(&path).unwrap());
        found.retain(|objection| objection.contains("Unknown type") || objection.contains("Unknown global"));
        assert_eq!(found, [""; 0], "in {}", path.display());
    }
}
