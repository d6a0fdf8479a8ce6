//! Materials, lamps and settings that scripts change.

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::json;

use crate::picture::{GREEN, WHITE};
use crate::scene::{Scene, matt};

const LUA: &str = r#"function Main:OnStart()
    level:ByName("Painted").material.color = color(1, 0, 1)
    local lamp = level:ByName("Shared"):AddLight("sun")
    lamp.energy = math.pi
    graphics:Set("postProcessing", { toneMapping = false, exposure = 0.25 })
    graphics:Set("postProcessing.exposure", graphics:Get("postProcessing.exposure") * 2)
end"#;

const RHAI: &str = r#"fn OnStart() {
    let material = level.ByName("Painted").material;
    material.color = color(1.0, 0.0, 1.0);
    let lamp = level.ByName("Shared").AddLight("sun");
    lamp.energy = PI();
    graphics.Set("postProcessing", #{ toneMapping: false, exposure: 0.25 });
    graphics.Set("postProcessing.exposure", graphics.Get("postProcessing.exposure") * 2.0);
}"#;

#[test]
fn both_languages_paint_one_entity_add_a_lamp_and_change_a_setting() {
    for is_lua in [true, false] {
        let mut scene = Scene::new();
        scene.square("Painted", [-2.0, 0.0, 0.0], 2.0, matt(WHITE));
        scene.node("Shared", [2.0, 0.0, 0.0])["mesh"] = json!(0);
        if is_lua {
            scene.script(LUA);
        } else {
            fs::write(scene.folder().join("main.rhai"), RHAI).unwrap();
        }
        let picture = scene.play(1);
        picture.expect([2.0, 0.0], [0.5; 3]);
        let [red, green, blue] = picture.at([-2.0, 0.0]);
        assert!(red > 180 && green < 30 && blue > 180, "{:?}", [red, green, blue]);
    }
}

#[test]
fn a_setting_changes_just_what_it_says() {
    let mut scene = Scene::in_perspective();
    RgbImage::from_pixel(8, 4, Rgb([0, 255, 0])).save(scene.folder().join("green.png")).unwrap();
    scene.manifest["scene"]["environment"] = json!({"useDefault": true});
    scene.script(
        r#"function Main:OnStart()
            graphics:Set("environment.file", "green.png")
            graphics:Set("postProcessing.bloom", false)
            graphics:Set("fog.density", nil)
            assert(graphics:Get("postProcessing") == nil and graphics:Get("fog") == nil)
            graphics:Set("postProcessing.sharpen.enabled", false)
            graphics:Set("postProcessing.sharpen", true)
            assert(graphics:Get("postProcessing.sharpen.enabled"))
        end"#,
    );
    scene.play(1).expect([0.0; 2], GREEN);
}
