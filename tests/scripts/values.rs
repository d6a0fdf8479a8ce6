//! Vectors, rotations and colours, against values worked out by hand.

use std::f64::consts::{FRAC_1_SQRT_2 as ROOT_HALF, FRAC_PI_2, FRAC_PI_3};

use serde_json::json;

use crate::support::assert_near;
use crate::{expect, one_cube, twin};

/// Each expression is Lua, and is Rhai once its colons are dots.
const CASES: &[(&str, &[f64])] = &[
    ("vec3(1, 2, 3) + vec3.one * 2 - vec3.up", &[3.0, 3.0, 5.0]),
    ("-(2 * vec3(1, 2, 3)) / 4", &[-0.5, -1.0, -1.5]),
    ("vec3(1, 2, 3) * vec3(2, 3, 4) / vec3(2, 2, 2)", &[1.0, 3.0, 6.0]),
    ("vec3(2, 3, 6):Length()", &[7.0]),
    ("vec3(0, 3, 4):Normalized()", &[0.0, 0.6, 0.8]),
    ("vec3.zero:Normalized()", &[0.0, 0.0, 0.0]),
    ("vec3(0, 3, 4):ClampLength(1)", &[0.0, 0.6, 0.8]),
    ("vec3.Dot(vec3(1, 2, 3), vec3(4, 5, 6))", &[32.0]),
    ("vec3.right:Cross(vec3.up)", &[0.0, 0.0, 1.0]),
    ("vec3.forward:Angle(vec3.up)", &[FRAC_PI_2]),
    ("vec3.zero:Lerp(vec3(4, 8, 0), 0.25)", &[1.0, 2.0, 0.0]),
    ("vec3.right:Slerp(vec3.up, 0.5)", &[ROOT_HALF, ROOT_HALF, 0.0]),
    ("vec3.MoveTowards(vec3.zero, vec3(0, 10, 0), 3)", &[0.0, 3.0, 0.0]),
    ("vec3.MoveTowards(vec3.zero, vec3(0, 2, 0), 3)", &[0.0, 2.0, 0.0]),
    ("vec3(1, -1, 0):Reflect(vec3(0, 5, 0))", &[1.0, 1.0, 0.0]),
    ("vec3(1, 2, 3):Project(vec3(0, 9, 0))", &[0.0, 2.0, 0.0]),
    ("vec3(1, 2, 3):WithY(5)", &[1.0, 5.0, 3.0]),
    ("vec3(-1.5, 2, 3):Floor():Abs():Min(vec3(9, 1, 9)):Max(vec3(0, 0, 4))", &[2.0, 1.0, 4.0]),
    ("-(vec2(3, 4) + vec2.one) * 2 / vec2(4, 5)", &[-2.0, -2.0]),
    ("vec2(3, 4):Distance(vec2.zero)", &[5.0]),
    ("vec2.right:Rotated(math.pi / 2)", &[0.0, 1.0]),
    ("vec2.right:Cross(vec2.up)", &[1.0]),
    ("quat.FromAxisAngle(vec3(0, 3, 0), math.pi / 2)", &[0.0, ROOT_HALF, 0.0, ROOT_HALF]),
    ("quat.FromEuler(0, math.pi / 2, 0) * vec3.forward", &[-1.0, 0.0, 0.0]),
    ("quat.FromEuler(math.pi / 4, math.pi / 2, 1) * vec3.forward", &[-ROOT_HALF, ROOT_HALF, 0.0]),
    ("quat.FromEuler(0.1, 0.2, 0.3):ToEuler()", &[0.1, 0.2, 0.3]),
    ("quat.LookRotation(vec3(1, 0, 0)) * vec3.forward", &[1.0, 0.0, 0.0]),
    ("quat.LookRotation(vec3(1, 0, 0)) * vec3.up", &[0.0, 1.0, 0.0]),
    ("quat.LookRotation(vec3.up) * vec3.forward", &[0.0, 1.0, 0.0]),
    ("quat.FromTo(vec3.right, vec3.up).axis", &[0.0, 0.0, 1.0]),
    ("quat.identity:Slerp(quat.FromEuler(0, 0, 2), 0.25).angle", &[0.5]),
    ("quat.identity:RotateTowards(quat.FromEuler(2, 0, 0), 0.5):ToEuler()", &[0.5, 0.0, 0.0]),
    ("quat.FromEuler(0, 1, 0):Inverse() * quat.FromEuler(0, 1, 0)", &[0.0, 0.0, 0.0, 1.0]),
    ("quat.FromEuler(0, math.pi / 6, 0):Angle(quat.FromEuler(0, math.pi / 2, 0))", &[FRAC_PI_3]),
    ("color(0.2, 0.4, 0.1, 0.5) * 2 + color.blue", &[0.4, 0.8, 1.2, 0.5]),
    ("color.black:Lerp(color.white:WithAlpha(0), 0.25)", &[0.25, 0.25, 0.25, 0.75]),
    // sRGB's 128 is 21.586 % of the light.
    ("color.FromHex(\"#ff8000\")", &[1.0, 0.215_860_5, 0.0]),
    ("color.FromHsv(0.5, 1, 0.5)", &[0.0, 0.5, 0.5]),
    ("math.clamp(5, 0, 2) + math.lerp(10, 20, 0.5) + math.MoveTowards(0, -9, 1)", &[16.0]),
    ("ease.inOutQuad(0.25)", &[0.125]),
];

#[test]
fn both_languages_give_the_textbook_results() {
    let expressions = CASES.iter().map(|(expression, _)| *expression).collect::<Vec<_>>().join(",\n");
    let lua = format!("function S:OnStart() self.results = {{ {expressions} }} end");
    let rhai = format!("fn OnStart() {{ this.results = [{}]; }}", expressions.replace(':', "."));
    for outcome in expect(one_cube(), 0, &[twin("A", &lua, &rhai)], &[]) {
        let results = &outcome.entity("Cube")["scripts"][0]["vars"]["results"];
        for (index, (expression, expected)) in CASES.iter().enumerate() {
            println!("{expression}");
            assert_near(
                &if results[index].is_array() { results[index].clone() } else { json!([results[index]]) },
                expected,
                2e-5,
            );
        }
    }
}

#[test]
fn rhai_pads_as_its_manual_says_and_takes_integers_for_floats() {
    let script = r#"let a = [1]; a.pad(3, 0); let s = "é"; s.pad(4, "ab"); s.pad(5, '!'); s.pad(1, 'x');
        print(`${a} ${s} ${blob(2, 7)} ${sqrt(9)}`);"#;
    crate::play_rhai(0, script).clean().prints(&["[1, 0, 0] éaba! [0707] 3.0"]);
}

#[test]
fn rhai_writes_our_values_as_json_and_keeps_its_integers() {
    let script = "fn OnStart() {
        let map = #{ at: vec3.up, who: this.entity };
        let cycle = || map;
        map.f = cycle;
        print(map.to_json());
        print([math.clamp(5, 0, 2), math.clamp(5.0, 0, 2)]);
    }";
    crate::play_rhai(0, script)
        .clean()
        .prints(&[r#"{"at":[0.0,1.0,0.0],"f":null,"who":"Cube"}"#, "[2, 2.0]"]);
}

#[test]
fn values_compare_by_content_and_know_their_types() {
    let script = twin(
        "A",
        r##"function S:OnStart()
            print(`{vec2(1, 2) == vec2(1, 2)} {quat.identity == color.white} {color.FromHex("#12ab9c80"):ToHex()}`)
            print(`{typeof(self.entity)} {typeof(quat.identity)} {self.entity} {vec3(0.1, 0, -2)}`)
        end"##,
        r##"fn OnStart() {
            print(`${vec2(1, 2) == vec2(1, 2)} ${quat.identity == color.white} ${color.FromHex("#12ab9c80").ToHex()}`);
            print(`${type_of(this.entity)} ${type_of(quat.identity)} ${this.entity} ` + vec3(0.1, 0, -2));
        }"##,
    );
    expect(one_cube(), 0, &[script], &["true false #12ab9c80", "Entity quat Entity(Cube) vec3(0.1, 0, -2)"]);
}
