//! Units, axes, skins, morphs and clips, and files that are broken.

use serde_json::json;

use crate::support::assert_near;
use crate::support::live::Live;
use crate::{Glb, RIG, assert_measures, blender, playing, png, textured};

#[test]
fn a_rig_rests_and_moves_as_in_blender() {
    let (game, figures) = (playing("rig.fbx", RIG), &blender()["rig.fbx"]);
    let resting = game.play(0).clean();
    assert_measures(&resting, &figures["rest"]);
    assert_near(&resting.entity("Rig")["position"], &[1.0, 0.0, -2.0], 1e-5);
    assert_near(&resting.entity("Bone")["scale"], &[1.0; 3], 1e-5);
    assert_measures(&game.play_with(30, &["--clip", "Scene"]).clean(), &figures["half"]);
}

#[test]
fn names_and_materials_come_through_and_only_what_moves_has_keys() {
    let mut live = Live::start(playing("rig.fbx", RIG));
    assert_eq!(
        live.ask("level:ByName('Column').morphs[1], level:ByName('Rig').animation.clips[1]"),
        "Swell Scene"
    );
    let glb = Glb::converted(&live.game, "rig.fbx");
    assert!(glb.json["cameras"].is_null() && glb.json["extensions"].is_null());
    assert_eq!(glb.json["materials"][0]["name"], "Red paint");
    assert_near(&glb.surface()["baseColorFactor"], &[1.0, 0.0, 0.0, 0.5], 1e-5);
    assert_near(
        &json!([glb.surface()["metallicFactor"], glb.surface()["roughnessFactor"]]),
        &[0.75, 0.25],
        1e-5,
    );
    let targets = glb.json["animations"][0]["channels"].as_array().unwrap().iter().map(|it| &it["target"]);
    let mut keyed = Vec::from_iter(
        targets.map(|it| format!("{} {}", glb.item("nodes", &it["node"])["name"], it["path"])),
    );
    keyed.sort();
    assert_eq!(keyed, ["\"Bone\" \"rotation\"", "\"Column\" \"weights\""]);
}

#[test]
fn units_become_metres_and_up_becomes_y() {
    let set = |text: String, name: &str, from: &str, to: &str| {
        let start = text.find(&format!("\"{name}\"")).unwrap();
        format!("{}{}", &text[..start], text[start..].replacen(&format!(",{from}\n"), &format!(",{to}\n"), 1))
    };
    let inches = set(textured("a.png"), "UnitScaleFactor", "1", "2.54");
    let z_up = set(
        set(set(textured("a.png"), "UpAxis", "1", "2"), "FrontAxis", "2", "1"),
        "FrontAxisSign",
        "1",
        "-1",
    );
    for (model, min, max) in [
        (textured("a.png"), [0.0; 3], [1.0, 2.0, 0.0]),
        (inches, [0.0; 3], [2.54, 5.08, 0.0]),
        (z_up, [0.0, 0.0, -2.0], [1.0, 0.0, 0.0]),
    ] {
        let outcome = playing("a.fbx", model).file("a.png", png(1)).play(0).clean();
        assert_measures(&outcome, &json!({"triangles": 1, "min": min, "max": max}));
        assert_near(&outcome.entity("Sail")["scale"], &[1.0; 3], 1e-6);
    }
}

#[test]
fn a_truncated_file_is_refused() {
    let text = textured("a.png");
    // A binary file ends in padding.
    for (whole, end) in [(RIG, RIG.len() - 200), (text.as_bytes(), text.len() - 2)] {
        for length in (0..=12).map(|step| end * step / 12) {
            playing("a.fbx", &whole[..length])
                .play(0)
                .exits(2)
                .says(&["error[bad-model]: a.fbx", "truncated"]);
        }
    }
    playing("a.fbx", &text[..text.find("Connections").unwrap()]).play(0).exits(2).says(&["truncated"]);
}

#[test]
fn a_malformed_file_is_refused_with_its_cause() {
    for (model, cause) in [
        ("<html>".to_owned(), "not an FBX file"),
        ("version https://git-lfs.github.com/spec/v1".to_owned(), "git lfs pull"),
        (textured("a.png").replace("0,1,-3", "0,9,-3"), "out of range"),
        (textured("a.png").replace("0,200", "0,1e300"), "infinite"),
    ] {
        playing("a.fbx", model).play(0).exits(2).says(&["error[bad-model]: a.fbx", cause]);
    }
}

#[test]
fn no_damage_crashes_the_player() {
    let obj = format!("mtllib a.mtl\no A\nusemtl M\n{}f -1 -2 -3 1\n", crate::TRIANGLE);
    let (mut game, mut seed) = (playing("a.mtl", "newmtl M\nKd 1"), 1_u64);
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % below
    };
    for (extension, whole) in [("fbx", RIG), ("fbx", textured("a.png").as_bytes()), ("obj", obj.as_bytes())] {
        for _ in 0..40 {
            let mut bytes = whole.to_vec();
            (0..=random(3)).for_each(|_| bytes[random(whole.len())] = whole[random(whole.len())]);
            game = game.file(&format!("a.{extension}"), bytes);
            let outcome = game.play_with(2, &[&format!("a.{extension}")]);
            assert!(outcome.status == 0 || outcome.stderr.contains("error[bad-model]"), "{}", outcome.stderr);
        }
    }
}
