//! Where textures are looked for, and what is made of them.

use std::fs;

use image::ImageFormat;

use crate::support::Game;
use crate::{Glb, TRIANGLE, encoded, playing, png, textured};

#[test]
fn each_place_is_tried_in_turn() {
    let game = playing("art/boats/a.fbx", textured("..\\..\\stored\\a.png"));
    let folders = ["", "textures/", "images/", "materials/", "maps/", "tex/"];
    let usual = ["art/boats/", "art/", ""]
        .into_iter()
        .flat_map(|parent| folders.map(|it| format!("{parent}{it}a.png")));
    let places = Vec::from_iter(["stored/a.png".to_owned()].into_iter().chain(usual));
    let game = places.iter().zip(0..).fold(game, |game, (place, red)| game.file(place, png(red)));
    for (place, red) in places.iter().zip(0..) {
        assert_eq!(Glb::converted(&game, "art/boats/a.fbx").red(), Some(red), "{place}");
        fs::remove_file(game.path(place)).unwrap();
    }
    game.play(0).exits(0).reports(1).says(&["warning[missing-texture]: art/boats/a.fbx", "\"a.png\""]);
}

#[test]
fn an_absolute_path_comes_first_if_it_is_inside_and_last_if_it_is_not() {
    let outside = tempfile::tempdir().unwrap();
    let far = outside.path().join("a.png");
    fs::write(&far, png(1)).unwrap();
    let game = playing("a.fbx", textured(far.to_str().unwrap()));
    assert_eq!(Glb::converted(&game, "a.fbx").red(), Some(1));
    fs::remove_file(&far).unwrap();
    game.play(0).clean();

    fs::write(&far, png(1)).unwrap();
    let game = game.file("tex/a.png", png(2)).file("odd/a.png", png(3));
    assert_eq!(Glb::converted(&game, "a.fbx").red(), Some(2));
    let model = textured(game.path("odd/a.png").to_str().unwrap());
    assert_eq!(Glb::converted(&game.file("a.fbx", model), "a.fbx").red(), Some(3));
}

fn with_maps(lines: &str) -> Game {
    playing("a.obj", format!("mtllib a.mtl\nusemtl M\n{TRIANGLE}"))
        .file("a.mtl", format!("newmtl M\n{lines}"))
}

#[test]
fn a_name_in_another_case_is_found_unless_an_exact_one_is() {
    let game = with_maps("map_Kd C:\\Users\\a\\T.PNG").file("t.png", png(1));
    game.play(0).clean();
    assert_eq!(Glb::converted(&game, "a.obj").red(), Some(1));
    assert_eq!(Glb::converted(&game.file("tex/T.PNG", png(2)), "a.obj").red(), Some(2));
}

/// Other systems cannot hold both files.
#[cfg(target_os = "linux")]
#[test]
fn two_names_in_other_cases_are_only_suggested() {
    let game = with_maps("map_Kd T.PNG").file("t.png", png(1)).file("T.png", png(2));
    game.play(0).exits(0).says(&["missing-texture", "there is \"T.png\"; spell it the same"]);
}

#[test]
fn the_hint_tells_where_else_a_texture_is_even_from_the_cache() {
    let game = playing("fbx/a.fbx", textured("a.png"));
    game.play(0).exits(0).says(&["missing-texture", "put it beside the model"]);
    game.file("obj/a.png", png(1)).play(0).exits(0).says(&["there is \"obj/a.png\"; put it beside"]);
}

fn greys(format: ImageFormat, levels: &[u8]) -> Vec<u8> {
    encoded(format, levels.len() as u32, &Vec::from_iter(levels.iter().map(|&it| [it, it, it, 255])))
}

#[test]
fn opacity_is_folded_into_alpha() {
    for (levels, mode) in [([0, 255], "MASK"), ([60, 180], "BLEND")] {
        let game = with_maps("map_Kd c.png\nmap_d o.tga").file("c.png", png(9));
        let glb = Glb::converted(&game.file("o.tga", greys(ImageFormat::Tga, &levels)), "a.obj");
        assert_eq!(glb.pixels(&glb.surface()["baseColorTexture"]), levels.map(|alpha| [9, 0, 0, alpha]));
        assert_eq!(glb.json["materials"][0]["alphaMode"], mode);
    }
    let model = textured("o.png").replace("DiffuseColor", "TransparentColor");
    let glb = Glb::converted(&playing("a.fbx", model).file("o.png", greys(ImageFormat::Png, &[90])), "a.fbx");
    assert_eq!(glb.pixels(&glb.surface()["baseColorTexture"]), [[255, 255, 255, 90]]);
}

#[test]
fn roughness_is_packed_with_metalness() {
    let game = with_maps("map_Pr r.png\nmap_Pm m.bmp").file("r.png", greys(ImageFormat::Png, &[10, 20]));
    let glb = Glb::converted(&game.file("m.bmp", greys(ImageFormat::Bmp, &[200])), "a.obj");
    let surface = glb.surface();
    assert_eq!(glb.pixels(&surface["metallicRoughnessTexture"]), [[255, 10, 200, 255], [255, 20, 200, 255]]);
    assert_eq!([&surface["roughnessFactor"], &surface["metallicFactor"]], [1.0, 1.0]);
}

#[test]
fn the_mtl_that_blender_writes_keeps_its_surface() {
    let game = with_maps("Ns 250\nmap_refl m.png").file("m.png", greys(ImageFormat::Png, &[200]));
    let glb = Glb::converted(&game, "a.obj");
    assert_eq!([&glb.surface()["roughnessFactor"], &glb.surface()["metallicFactor"]], [0.5, 1.0]);
    assert_eq!(glb.pixels(&glb.surface()["metallicRoughnessTexture"]), [[255, 255, 200, 255]]);
}

#[test]
fn an_image_that_cannot_be_read_only_warns() {
    with_maps("map_Kd c.png")
        .file("c.png", &png(1)[..40])
        .play(0)
        .exits(0)
        .says(&["warning[bad-image]: a.obj", "c.png"]);
}
