//! What each collider type is in each of the 64 turns, sounded with rays.
//!
//! The turns and the proxy's places are from Babylon.js: see `tests/babylon/blocks.mjs`.

use glam::{Affine3A, Mat3, Vec3};
use serde_json::{Value, json};

use crate::support::Game;
use crate::support::blocks::{Map, babylon, cube, cuboid, glb};
use crate::{LADDER, MAP, game, holder, lua};

const TYPES: [&str; 7] = ["full", "wedge", "iwedge", "aabb", "obb", "ladder", "none"];
const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
const REACH: f32 = 2.0;

/// A placed unit cube, less all that is beyond a plane through its middle.
type Solid = (Affine3A, Vec3);

#[test]
fn a_babylon_palette_collides_by_its_names_and_proxies() {
    sound(with_all_types().file("blocks/all.babylon", babylon(&meshes("rotation"))), solids);
}

#[test]
fn a_babylon_palette_may_turn_its_proxies_with_quaternions() {
    sound(with_all_types().file("blocks/all.babylon", babylon(&meshes("rotationQuaternion"))), solids);
}

#[test]
fn a_glb_palette_collides_by_its_names_and_proxies() {
    sound(with_all_types().file("blocks/all.glb", glb(&meshes("rotationQuaternion"))), solids);
}

#[test]
fn a_stand_in_collides_by_its_name_and_fills_its_cell_for_want_of_a_proxy() {
    sound(with_all_types(), |collider| solids(if collider.ends_with("bb") { "full" } else { collider }));
}

#[test]
fn a_ladder_stops_a_character_in_each_turn() {
    let map = (0..64).fold(Map::new(), |map, turn| map.turned(LADDER, cell(0, turn), quarters(turn)));
    let toward_plate = |turn| rotation(turn) * Vec3::Z * MIRROR;
    let starts =
        (0..64).map(|turn| format!("{{{}, {}}}", vec3(middle(cell(0, turn))), vec3(toward_plate(turn))));
    let main = lua(&format!(
        r#"function S:OnStart()
            for _, start in {{{}}} do
                local ball = level:SpawnEmpty({{ name = "Ball", position = start[1] - vec3.up * 0.1 }})
                ball:AddComponent("CHARACTER", {{ radius = 0.1, height = 0.2, stepHeight = 0, snapDistance = 0 }})
                ball.character.gravityScale = 0
                ball.character:Move(start[2])
            end
        end"#,
        Vec::from_iter(starts).join(",")
    ));
    let outcome = game(&map).file("main.lua", main).play(40).clean();
    assert_eq!(outcome.entities("Ball").len(), 64);
    for (turn, ball) in (0..).zip(outcome.entities("Ball")) {
        let expected = middle(cell(0, turn)) + toward_plate(turn) * 0.3 - Vec3::Y * 0.1;
        assert!(vector(&ball["position"]).distance(expected) < 0.03, "{:?}: {ball}", quarters(turn));
    }
}

#[test]
fn a_script_is_told_the_same_turns() {
    let main = lua(r#"function S:OnStart()
        for turn = 0, 63 do
            local rotation = level.blockMap:RotationOf({ rx = turn // 16, ry = turn // 4 % 4, rz = turn % 4 })
            local point = rotation * vec3(1, 2, -3)
            print(`[{point.x}, {point.y}, {point.z}]`)
        end
    end"#);
    let outcome = game(&Map::new()).file("main.lua", main).play(0).clean();
    assert_eq!(outcome.stdout.lines().count(), 64);
    for (turn, line) in (0..).zip(outcome.stdout.lines()) {
        let expected = rotation(turn) * Vec3::new(1.0, 2.0, 3.0) * MIRROR;
        assert!(vector(&line.parse().unwrap()).distance(expected) < 1e-4, "{:?}: {line}", quarters(turn));
    }
}

fn with_all_types() -> Game {
    let put = |map: Map, (row, turn)| map.turned(&name(TYPES[row as usize]), cell(row, turn), quarters(turn));
    Game::new(json!([holder(json!({}))])).file(MAP, blocks().fold(Map::new(), put).text())
}

/// Each model is a speck that stands aside in its file, and is listed after its two nested proxy meshes.
fn meshes(rotation_key: &str) -> Vec<Value> {
    let mut meshes = Vec::new();
    for (index, collider) in TYPES.into_iter().enumerate() {
        let mut parent = cuboid(&name(collider), [-0.05; 3], [0.05; 3]);
        parent["position"] = json!([2 * index, 0, 1]);
        for (depth, pose) in figures()["proxy"].as_array().unwrap().iter().enumerate() {
            let mut child = cube(&format!("{collider} {depth}"));
            child[rotation_key] =
                pose[if rotation_key == "rotation" { "rotation" } else { "quaternion" }].clone();
            (child["position"], child["scaling"]) = (pose["position"].clone(), pose["scaling"].clone());
            child["parentId"] = parent["id"].clone();
            meshes.push(std::mem::replace(&mut parent, child));
        }
        meshes.push(parent);
    }
    meshes.reverse();
    meshes
}

/// As a ray finds them.
fn solids(collider: &str) -> Vec<Solid> {
    let of_proxy = |place: fn(&Value) -> Affine3A| {
        Vec::from_iter(figures()["proxy"].as_array().unwrap().iter().map(|it| (place(it), Vec3::ZERO)))
    };
    match collider {
        "full" => vec![(Affine3A::IDENTITY, Vec3::ZERO)],
        "wedge" => vec![(Affine3A::IDENTITY, Vec3::Y - Vec3::Z)],
        "iwedge" => vec![(Affine3A::IDENTITY, Vec3::Z - Vec3::Y)],
        "aabb" => of_proxy(|mesh| {
            let [low, high] = [0, 1].map(|at| vector(&mesh["box"][at]));
            Affine3A::from_translation(low.midpoint(high)) * Affine3A::from_scale(high - low)
        }),
        "obb" => {
            of_proxy(|mesh| Affine3A::from_mat3_translation(matrix(&mesh["rows"]), vector(&mesh["rows"][3])))
        }
        _ => Vec::new(),
    }
}

/// Shoots at every block from all six sides, one block a frame.
fn sound(game: Game, solids: impl Fn(&str) -> Vec<Solid>) {
    let mut rays = Vec::new();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [along, first, second] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * sign);
        for (a, b) in [-0.33, 0.07, 0.27].into_iter().flat_map(|a| [-0.23, 0.13, 0.38].map(|b| (a, b))) {
            rays.push((first * a + second * b - along, along));
        }
    }
    let list =
        rays.iter().map(|(start, way)| format!("{{{}, {}}}", vec3(*start * MIRROR), vec3(*way * MIRROR)));
    let middles = blocks().map(|(row, turn)| vec3(middle(cell(row, turn))));
    let main = lua(&format!(
        "local rays, middles = {{{}}}, {{{}}}
        function S:OnUpdate()
            local distances = {{}}
            for index, ray in rays do
                local hit = physics:Raycast(middles[time.frame] + ray[1], ray[2], {REACH})
                distances[index] = if hit then hit.distance else {REACH}
            end
            print(table.concat(distances, ' '))
        end",
        Vec::from_iter(list).join(","),
        Vec::from_iter(middles).join(","),
    ));
    let outcome = game.file("main.lua", main).play(7 * 64).exits(0);
    assert_eq!(outcome.stdout.lines().count(), 7 * 64);
    for ((row, turn), line) in blocks().zip(outcome.stdout.lines()) {
        let (collider, back) = (TYPES[row as usize], rotation(turn).transpose());
        let solids = solids(collider);
        for ((start, way), found) in rays.iter().zip(line.split(' ')) {
            let expected =
                solids.iter().map(|it| entry(it, back * *start, back * *way)).fold(REACH, f32::min);
            let is_near = (found.parse::<f32>().unwrap() - expected).abs() < 3e-3;
            assert!(is_near, "{collider} {:?}, from {start}: {found}, not {expected}", quarters(turn));
        }
    }
}

/// How far a ray goes before it is behind all of a solid's planes.
fn entry((place, cut): &Solid, start: Vec3, way: Vec3) -> f32 {
    let (start, way) = (place.inverse().transform_point3(start), place.inverse().transform_vector3(way));
    let (mut near, mut far) = (0.0, REACH);
    for (normal, offset) in Vec3::AXES.into_iter().flat_map(|it| [(it, 0.5), (-it, 0.5)]).chain([(*cut, 0.0)])
    {
        match (offset - normal.dot(start), normal.dot(way)) {
            (room, rate) if rate > 0.0 => far = far.min(room / rate),
            (room, rate) if rate < 0.0 => near = f32::max(near, room / rate),
            (room, _) if room < 0.0 => return REACH,
            _ => (),
        }
    }
    if near <= far { near } else { REACH }
}

/// A row for each type, and in it a block for each turn.
fn blocks() -> impl Iterator<Item = (i32, i32)> {
    (0..7).flat_map(|row| (0..64).map(move |turn| (row, turn)))
}

fn name(collider: &str) -> String {
    format!("test.speck.{collider}")
}

fn cell(row: i32, turn: i32) -> [i32; 3] {
    [turn % 8 * 3, row * 3, turn / 8 * 3]
}

fn middle(cell: [i32; 3]) -> Vec3 {
    Vec3::from(cell.map(|it| it as f32 + 0.5)) * MIRROR
}

fn quarters(turn: i32) -> [i32; 3] {
    [turn / 16, turn / 4 % 4, turn % 4]
}

fn rotation(turn: i32) -> Mat3 {
    matrix(&figures()["turns"][turn as usize])
}

fn figures() -> &'static Value {
    static FIGURES: std::sync::LazyLock<Value> =
        std::sync::LazyLock::new(|| include_str!("fixtures/babylon.json").parse().unwrap());
    &FIGURES
}

fn matrix(axes: &Value) -> Mat3 {
    Mat3::from_cols(vector(&axes[0]), vector(&axes[1]), vector(&axes[2]))
}

fn vector(list: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| list[axis].as_f64().unwrap() as f32))
}

fn vec3(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x}, {y}, {z})")
}
