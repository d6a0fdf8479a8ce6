//! The picture follows what scripts do to the world.

use std::f64::consts::PI;

use serde_json::json;

use crate::picture::{BLACK, BLUE, GREEN, Picture, RED, WHITE, grey};
use crate::scene::{REPEAT, Scene, matt, unlit};
use crate::support::xvfb::xvfb_run;
use crate::support::{Game, MOONLET, Outcome};

#[test]
fn meshes_are_hidden_shown_destroyed_spawned_and_moved() {
    let mut scene = Scene::new();
    // One mesh for all, so that each change disturbs the batch that the others are in.
    let mesh = scene.mesh(unlit(GREEN));
    for (name, x) in [("Hidden", -3.0), ("Destroyed", -1.5), ("Back", 0.0), ("Still", 1.5), ("Moved", 3.0)] {
        let node = scene.node(name, [x, 2.0, 0.0]);
        node["mesh"] = json!(mesh);
        node["scale"] = json!([0.5, 0.5, 0.5]);
    }
    scene.script(
        r#"function Main:OnUpdate()
            if time.frame == 1 then
                level:ByName("Hidden").visible = false
                level:ByName("Back").active = false
                level:ByName("Destroyed"):Destroy()
            elseif time.frame == 2 then
                level:ByName("Moved").position = vec3(3, 0, 0)
                level:ByName("Hidden").position = vec3(-3, 0, 0)
                self.copy = level:Spawn(level:ByName("Hidden"), { position = vec3(0, 0, 0) })
            elseif time.frame == 3 then
                level:ByName("Back").active = true
                self.copy.parent = level:ByName("Moved")
            elseif time.frame == 4 then
                self.copy.worldPosition = vec3(-1.5, 0, 0)
            elseif time.frame == 5 then
                level:ByName("Moved"):Translate(vec3(0, -2, 0))
            end
        end"#,
    );

    let picture = scene.play(8);
    let drawn = [[0.0, 2.0], [1.5, 2.0], [3.0, -2.0], [-1.5, -2.0]];
    for place in [-3.0, -1.5, 0.0, 1.5, 3.0].into_iter().flat_map(|x| [[x, 2.0], [x, 0.0], [x, -2.0]]) {
        picture.expect(place, if drawn.contains(&place) { GREEN } else { BLACK });
    }
}

#[test]
fn lamps_are_hidden_and_moved() {
    let mut scene = Scene::new();
    scene.square("Wall", [0.0; 3], 20.0, matt(WHITE));
    scene.lamp("Hidden", [0.0; 3], json!({"type": "SUN", "energy": 1}));
    scene.lamp("Moved", [0.0, 0.0, -1.0], json!({"type": "POINT", "energy": 2.0 * PI}));
    scene.script(
        r#"function Main:OnUpdate()
            level:ByName("Hidden").visible = false
            level:ByName("Moved").position = vec3(2, 1, 2)
        end"#,
    );
    scene.play(1).expect([2.0, 1.0], grey(0.5));
}

#[test]
fn instances_are_drawn_in_their_entitys_space() {
    let mut scene = Scene::new();
    let translations = scene.accessor(&[[-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
    let scales = scene.accessor(&[[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0]]);
    scene.square("Copies", [0.0, 1.0, 0.0], 1.0, unlit(RED))["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations, "SCALE": scales}}});

    let picture = scene.play(0);
    picture.expect([-2.0, 1.0], RED);
    picture.expect([2.0, 1.0], RED);
    picture.expect([0.0, 1.0], BLACK);
}

#[test]
fn a_new_level_replaces_all_of_the_last() {
    let mut scene = Scene::new();
    let red = scene.texture(1, &[[255, 0, 0, 255]], REPEAT);
    let mut material = unlit(WHITE);
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": red});
    scene.square("Square", [-2.0, 0.0, 0.0], 2.0, material);
    let mut next = scene.manifest.clone();
    next["scene"]["clearColor"] = json!([0, 0, 1, 1]);
    std::fs::write(scene.folder().join("Next.scene.json"), next.to_string()).unwrap();
    // Played in real time, so that every frame is drawn.
    scene.script(
        r#"function Main:OnUpdate()
            if time.frame == 1 then
                level:Spawn(level:ByName("Square"), { position = vec3(2, 0, 0) })
            elseif time.frame == 2 then
                level:Load("Next")
            elseif time.frame == 4 then
                level:Quit()
            end
        end"#,
    );

    let picture = scene.play_live("");
    picture.expect([-2.0, 0.0], RED);
    picture.expect([2.0, 0.0], BLUE);
}

#[test]
fn absurd_transforms_spoil_nothing_else() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI / 2.0, "castShadows": true}));
    scene.lamp("Lost", [3e38, 0.0, 0.0], json!({"type": "POINT", "energy": 1, "castShadows": true}));
    scene.square("Sane", [0.0; 3], 2.0, matt(WHITE));
    scene.square("Flat", [2.5, 0.0, 0.0], 2.0, matt(WHITE))["scale"] = json!([1, 1, 0]);
    scene.square("Nothing", [0.0, 0.0, 1.0], 0.0, matt(RED));
    scene.square("Tiny", [0.0, 0.0, 1.0], 1e-30, matt(RED));
    scene.square("Vast", [0.0, 0.0, -200.0], 1e38, matt(RED));
    scene.square("Remote", [3e38, 3e38, 3e38], 2.0, matt(RED));
    scene.square("Seed", [0.0, 0.0, -200.0], 2.0, matt(RED));
    scene.script(
        r#"function Main:OnStart()
            local parent = level:ByName("Vast")
            for _ = 1, 12 do
                parent = level:Spawn(level:ByName("Seed"), { parent = parent })
                parent.scale = vec3(1e38, 1e38, 1e38)
            end
        end"#,
    );

    let picture = scene.play(1);
    picture.expect([0.0, 0.0], grey(0.5));
    picture.expect([2.5, 0.0], grey(0.5));
}

#[test]
fn primitives_are_drawn_in_their_colours_as_they_come_and_go() {
    let mut scene = Scene::new();
    scene.set_ambient(WHITE);
    scene.script(
        r#"function Main:OnUpdate()
            if self.last then self.last:Destroy() end
            local shade = color(time.frame / 8, 0, 0)
            self.last = level:SpawnPrimitive("sphere", { position = vec3(2, 0, 0), color = shade, motion = false })
            level:SpawnPrimitive("capsule", { position = vec3(-2, 0, 0), color = color(0, 0, 1), motion = "static" })
        end"#,
    );
    let picture = scene.play(8);
    picture.expect([2.0, 0.0], RED);
    picture.expect([2.45, 0.45], BLACK);
    picture.expect([-2.0, 0.8], BLUE);
}

#[test]
fn the_debug_key_outlines_colliders_unless_the_level_forbids_it() {
    let outlined = |allows: bool| {
        let zone =
            json!({"name": "Zone", "mesh": false, "components": [{"type": "COLLIDER", "autoFit": false}]});
        let eye = json!({"name": "Eye", "mesh": false, "translation": [0, 0, 4], "camera": {"active": true}});
        let game = Game::new(json!([zone, eye]))
            .edit_manifest(|manifest| {
                (manifest["debug"], manifest["scene"]) = (json!(allows), json!({"clearColor": [0, 0, 0]}))
            })
            .file("input.json", r#"[{"frame": 1, "down": "c"}]"#);
        let flags = [
            "run",
            "--frames",
            "2",
            "--input",
            "input.json",
            "--size",
            "200x200",
            "--screenshot",
            "shot.png",
        ];
        Outcome::of(xvfb_run(&game.path("")).arg(MOONLET).args(flags)).clean();
        Picture::open(&game.path("shot.png")).drawn_bounds()
    };
    // The cube's near face is 3.5 m away, and the lens spans 0.8 radians.
    let [left, _, right, _] = outlined(true).unwrap();
    assert!((f64::from(right - left) - 200.0 * 0.5 / 3.5 / 0.4f64.tan()).abs() < 4.0, "{left} to {right}");
    assert_eq!(outlined(false), None);
}
