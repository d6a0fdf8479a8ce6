//! Block maps and decals. A block in cell (x, y, 0) fills the square from (x, y) to (x + 1, y + 1).

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE};
use crate::scene::{Scene, unlit};
use crate::support::blocks::{Map, babylon, cube, cuboid, proxy};

fn painted(mut mesh: Value, [red, green, blue]: Color) -> Value {
    mesh["colors"] = json!([red, green, blue, 1.0].repeat(24));
    mesh
}

/// In an even white light.
fn scene(map: &Map, meshes: &[Value]) -> Scene {
    let mut scene = Scene::new().in_blender_units().without_smoothing();
    scene.set_ambient(WHITE);
    scene.holder("Map", [0.0; 3], json!({"type": "BLOCK_MAP", "file": "map.json"}));
    scene.file("map.json", map.text());
    scene.file("blocks/test.babylon", babylon(meshes));
    scene
}

#[test]
fn models_are_drawn_turned_and_proxies_and_special_blocks_are_not() {
    // The model is the quarter of its cell at the top and toward −Z. A quarter yaw takes −Z to −X.
    let (name, special) = ("test.ledge.aabb", "SPECIAL.barrier.full");
    let meshes = [
        painted(cuboid(name, [-0.5, 0.0, -0.5], [0.5, 0.5, 0.0]), RED),
        painted(proxy(name, [-0.5; 3], [0.5; 3]), GREEN),
        painted(cube(special), BLUE),
    ];
    let scene = scene(&Map::new().turned(name, [1, 1, 0], [0, 1, 0]).put(special, [0; 3]), &meshes);
    let picture = scene.play_cleanly(2).hues(90);
    picture.expect_extent(RED, [1.0, 1.5, 1.5, 2.0]);
    picture.expect_bounds([100, 20, 109, 29]);

    scene.script("function Main:OnUpdate() level.blockMap.showsSpecial = time.frame > 1 end");
    scene.play_cleanly(3).hues(90).expect_extent(BLUE, [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn clearing_a_block_bares_the_face_behind_it_in_the_next_chunk() {
    let meshes = [painted(cube("a.red.full"), RED), painted(cube("a.green.full"), GREEN)];
    let map =
        Map::new().fill("a.red.full", [0, 0, 31], [1, 0, 31]).fill("a.green.full", [0, 0, 32], [1, 0, 32]);
    let scene = scene(&map, &meshes);
    scene.script(
        "function Main:OnUpdate()
            if time.frame == 2 then
                level.blockMap:Clear(vec3(0, 0, 31))
                level.blockMap:Set(vec3(1, 1, 31), 'a.red.full')
            end
        end",
    );
    let picture = scene.play_cleanly(3).hues(90);
    picture.expect_extent(GREEN, [0.0, 0.0, 1.0, 1.0]);
    picture.expect_extent(RED, [1.0, 0.0, 2.0, 2.0]);
}

#[test]
fn particles_pass_soft_blocks_and_stop_at_others() {
    let names = ["a.b.full", "a.b.full.soft", "a.b.full.verysoft"];
    let map = (0..).zip(names).fold(Map::new(), |map, (x, name)| map.put(name, [x, 0, 0]));
    let mut scene = scene(&map, &names.map(|name| painted(cube(name), BLACK)));
    for (x, [red, green, blue]) in [(0.5, RED), (1.5, GREEN), (2.5, BLUE)] {
        let row = json!({
            "type": "PARTICLE", "rate": 0, "burst": 1, "lifetime": [9, 9], "shape": "POINT", "size": [0.5, 0.5],
            "direction": [0, -1, 0], "spread": 0, "speed": [6, 6], "gravity": [0, 0, 0], "drag": 0,
            "colors": [[red, green, blue, 1]], "texture": "white.png", "collision": "STICK",
        });
        scene.holder(&format!("Drop {x}"), [x, 2.0, -0.5], row);
    }
    scene.image("white.png", 1, &[[255; 4]]);
    let picture = scene.play_cleanly(30);
    picture.expect([0.5, 1.1], RED);
    picture.expect([1.5, -1.0], GREEN);
    picture.expect([2.5, -1.0], BLUE);
}

#[test]
fn a_decal_shows_its_image_upright_and_ends_with_its_surface() {
    let mut scene = scene(&Map::new(), &[]);
    scene.square("Wall", [0.0; 3], 4.0, unlit(WHITE));
    scene.quarters();
    scene.script(
        "function Main:OnStart()
            level:SpawnDecal(vec3(-1, 1, 5), vec3(0, 0, -1), 9, { texture = 'quarters.png', size = 1.6 })
            level:SpawnDecal(vec3(1.99, -1, 5), vec3(0, 0, -1), 9, { texture = 'quarters.png', size = 1.6 })
            level:SpawnDecal(vec3(-1, -1, 5), vec3(0, 0, -1), 9, { size = 1 })
        end",
    );
    let picture = scene.play_cleanly(2).hues(90);
    picture.expect_extent(GREEN, [-1.0, 1.0, -0.2, 1.8]);
    picture.expect([-1.4, 0.6], BLUE);
    picture.expect([1.5, -0.6], RED);
    picture.expect([2.3, -0.6], BLACK);
    // A bullet hole is dark and round.
    picture.expect([-1.0, -1.0], BLACK);
    picture.expect([-1.47, -1.47], WHITE);
}
