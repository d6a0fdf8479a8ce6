//! The many ways in which OBJ files are written, and files that are broken.

use serde_json::json;

use crate::support::assert_near;
use crate::{Glb, TRIANGLE, assert_measures, playing, png};

#[test]
fn a_concave_face_covers_only_itself() {
    // A fan from the first corner of this L would reach over its notch.
    let model = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6";
    let glb = Glb::converted(&playing("a.obj", model), "a.obj");
    let primitive = &glb.json["meshes"][0]["primitives"][0];
    let words = |accessor| glb.view(glb.item("accessors", accessor)).as_chunks::<4>().0.to_vec();
    let positions =
        Vec::from_iter(words(&primitive["attributes"]["POSITION"]).into_iter().map(f32::from_le_bytes));
    let point = |index| glam::Vec2::from_slice(&positions[3 * u32::from_le_bytes(index) as usize..]);
    let area = |corners: &[[u8; 4]; 3]| {
        let [a, b, c] = corners.map(point);
        (b - a).perp_dot(c - a).abs() / 2.0
    };
    assert_eq!(words(&primitive["indices"]).as_chunks().0.iter().map(area).sum::<f32>(), 3.0);
}

#[test]
fn spaces_backslashes_and_odd_encodings_load() {
    let model = format!("mtllib my parts\\old wood.mtl\r\no Café table\r\nusemtl Chêne clair \r\n{TRIANGLE}");
    let library = "newmtl Chêne clair\nKd 0.5\nmap_kd -s 2 3 1 ..\\my maps\\oak grain.png\n";
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace("\r\n", "\n").replace('\n', "\r").chars().map(|it| it as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let game = playing("a b.OBJ", encode(&model)).file("my parts/old wood.mtl", encode(library));
        let game = game.file("my maps/oak grain.png", png(7));
        assert_eq!(game.play(0).clean().entity("Café table")["triangles"], 1);
        let glb = Glb::converted(&game, "a b.OBJ");
        assert_eq!((glb.json["materials"][0]["name"].as_str(), glb.red()), (Some("Chêne clair"), Some(7)));
        let placement = &glb.surface()["baseColorTexture"]["extensions"]["KHR_texture_transform"];
        assert_near(&placement["scale"], &[2.0, 3.0], 0.0);
        assert_near(&placement["offset"], &[0.0, -2.0], 0.0);
    }
}

#[test]
fn negative_indices_long_lines_and_faces_that_lack_normals_load() {
    let model = "v 0 0 0\nv 1 0 0 # right\nv 0 1 0\nvn 0 0 1\nvt 0.5\nf -3/1/1 -2/1/-1 \\\n -1/1/1\nv 0 0 -4\nf -1 1 2\nl 1 2";
    let outcome = playing("shard.obj", model).play(0).clean();
    assert_measures(&outcome, &json!({"triangles": 2, "min": [0, 0, -4], "max": [1, 1, 0]}));
    assert_eq!(outcome.entity("shard")["triangles"], 2);
}

#[test]
fn a_missing_or_broken_library_warns_and_materials_keep_their_names() {
    let game = playing("a.obj", format!("mtllib one.mtl two.mtl\nusemtl Glass\n{TRIANGLE}"));
    game.play(0).exits(0).reports(2).says(&["warning[missing-file]: a.obj", "one.mtl", "two.mtl"]);
    assert_eq!(Glb::converted(&game, "a.obj").json["materials"][0]["name"], "Glass");
    let game =
        game.file("one.mtl", "newmtl Glass\nKd 0 1 0\nTr 0.25\nPr 0.5\nPm 1").file("two.mtl", "newmtl");
    game.play(0).exits(0).reports(1).says(&["two.mtl", "line 1"]);
    assert_near(&Glb::converted(&game, "a.obj").surface()["baseColorFactor"], &[0.0, 1.0, 0.0, 0.75], 0.0);
}

#[test]
fn a_hash_is_part_of_a_name() {
    let model = format!(
        "mtllib #1.mtl # mine\no Part #1\nusemtl Material #25\n{TRIANGLE}o Part #2\nusemtl Material #26\nf 3 2 1"
    );
    let library =
        "newmtl Material #25\nmap_Kd -s 2 2 Map #1.png # oak\nnewmtl Material #26\nKd 0 0 1 # blue\n";
    let game = playing("a.obj", model).file("#1.mtl", library).file("Map #1.png", png(7));
    let outcome = game.play(0).clean();
    let glb = Glb::converted(&game, "a.obj");
    for (index, part, material) in [(0, "Part #1", "Material #25"), (1, "Part #2", "Material #26")] {
        assert_eq!(outcome.entity(part)["triangles"], 1);
        assert_eq!(glb.json["materials"][index]["name"], material);
    }
    assert_eq!(glb.red(), Some(7));
    let blue = &glb.json["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"];
    assert_near(blue, &[0.0, 0.0, 1.0, 1.0], 0.0);
}

#[test]
fn a_material_that_no_library_has_warns() {
    let model = format!("mtllib a.mtl\nusemtl Oak\n{TRIANGLE}usemtl Tin\nf 3 2 1\nusemtl (null)\nf 2 1 3");
    let game = playing("a.obj", model).file("a.mtl", "");
    game.play(0).exits(0).reports(1).says(&["warning[missing-material]: a.obj", "\"Oak\" and 1 more"]);
    let game = game.file("a.mtl", "newmtl Oak");
    game.moonlet(&["check", "a.obj"]).says(&["warning[missing-material]: a.obj", "\"Tin\""]);
    game.file("a.mtl", "newmtl Oak\nnewmtl Tin").play(0).clean();
}

#[test]
fn no_break_spaces_are_spaces_and_a_halo_is_an_opacity() {
    let model = format!("mtllib a.mtl\nusemtl Old glass\n{TRIANGLE}");
    for (space, opacity) in [("\u{a0}", "d 0.5"), ("\u{202f}", "d 0.5"), (" ", "d -halo 0.5")] {
        let spaced = |text: &str| text.replace(' ', space);
        let library = spaced(&format!("newmtl Old glass\n{opacity}\nmap_Kd a b.png"));
        let game = playing("a.obj", spaced(&model)).file("a.mtl", library).file(&spaced("a b.png"), png(7));
        game.play(0).clean();
        let glb = Glb::converted(&game, "a.obj");
        assert_eq!((glb.json["materials"][0]["name"].as_str(), glb.red()), (Some("Old glass"), Some(7)));
        assert_near(&glb.surface()["baseColorFactor"], &[1.0, 1.0, 1.0, 0.5], 0.0);
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (ending, cause) in [
        ("v 1 2", "too few numbers"),
        ("f 1 2", "fewer than 3 corners"),
        ("v 1 nan 3", "not a finite number"),
        ("f 1 2 4", "vertex 4 is out of range"),
        ("f 1 2 -4", "vertex -4 is out of range"),
        ("f 0 1 2", "vertex 0 is out of range"),
        ("f 1//1 2//1 3//1", "normal 1 is out of range"),
        ("f 1 2 x", "\"x\" is not a corner"),
    ] {
        playing("a.obj", format!("{TRIANGLE}{ending}"))
            .play(0)
            .exits(2)
            .says(&["error[bad-model]: a.obj:8", cause]);
    }
    for model in ["", "v 0 0 0\n", "<html>"] {
        playing("a.obj", model).play(0).exits(2).says(&["no faces"]);
    }
}
