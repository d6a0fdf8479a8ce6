//! Plain blocks for the names that no palette has.

use std::sync::{Arc, LazyLock};

use glam::Vec3;

use super::{BlockCollider, BlockKind, BlockName, BlockSolid};
use crate::{Color, Material, Mesh, Primitive};

/// Against the wall that an unturned ladder hangs on.
const LADDER: [Vec3; 2] = [Vec3::new(-0.3, -0.5, -0.5), Vec3::new(0.3, 0.5, -0.44)];
/// For what can be walked through.
const MARK: [Vec3; 2] = [Vec3::splat(-0.12), Vec3::splat(0.12)];
const PAD: [Vec3; 2] = [Vec3::new(-0.35, -0.5, -0.35), Vec3::new(0.35, -0.42, 0.35)];
const CELL: [Vec3; 2] = [Vec3::splat(-0.5), Vec3::splat(0.5)];

/// Colours are in the vertices, so that all blocks with no material of their own are drawn together.
pub(super) static PLAIN: LazyLock<Arc<Material>> =
    LazyLock::new(|| Arc::new(Material { roughness: 0.9, ..Material::matt(Color::WHITE) }));

impl BlockKind {
    pub(super) fn stand_in(name: BlockName) -> Self {
        let solid = BlockSolid::by_name(name.collider).unwrap_or_else(|| match name.collider {
            BlockCollider::Ladder => BlockSolid::Boxes(vec![LADDER]),
            _ => BlockSolid::Cell,
        });
        let faces = match &solid {
            // An editor must see past an invisible wall, and out of the spawn point that it stands in.
            BlockSolid::Nothing if name.is_special() => faces_of(PAD),
            _ if name.is_special() => faces_of(MARK),
            BlockSolid::Hull(corners) => {
                let faces: [&[usize]; 5] =
                    [&[0, 1, 2], &[3, 4, 5], &[0, 1, 4, 3], &[1, 2, 5, 4], &[2, 0, 3, 5]];
                faces.iter().map(|face| face.iter().map(|&at| corners[at]).collect()).collect()
            }
            BlockSolid::Boxes(_) => faces_of(LADDER),
            BlockSolid::Nothing => faces_of(MARK),
            _ => faces_of(CELL),
        };
        let mesh = Arc::new(convex_mesh(faces, color_of(&name.text)));
        Self::new(name, mesh, solid)
    }
}

fn faces_of([low, high]: [Vec3; 2]) -> Vec<Vec<Vec3>> {
    let corner = |bits: u8| Vec3::select(glam::BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), high, low);
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    faces.iter().map(|face| face.map(corner).into()).collect()
}

fn convex_mesh(faces: Vec<Vec<Vec3>>, color: Vec3) -> Mesh {
    let middle = faces.iter().flatten().sum::<Vec3>() / faces.iter().flatten().count() as f32;
    let mut primitive = Primitive::empty(PLAIN.clone());
    for mut face in faces {
        let mut normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize();
        if normal.dot(face[0] - middle) < 0.0 {
            face.reverse();
            normal = -normal;
        }
        let first = primitive.positions.len() as u32;
        primitive
            .triangles
            .extend((2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
        primitive.normals.extend(face.iter().map(|_| normal));
        // A slope of shade across each block shows where it ends.
        primitive
            .colors
            .extend(face.iter().map(|it| (color * (1.0 + it.dot(Vec3::new(0.1, 0.25, 0.15)))).extend(1.0)));
        primitive.positions.extend(face);
    }
    Mesh::new(vec![primitive])
}

/// A muted colour that is always the same for a name.
fn color_of(name: &str) -> Vec3 {
    match name {
        "SPECIAL.spawn-red.none" => return Vec3::new(0.8, 0.04, 0.04),
        "SPECIAL.spawn-blue.none" => return Vec3::new(0.04, 0.15, 0.8),
        _ => {}
    }
    let sum = name
        .bytes()
        .fold(0u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x9E37_79B1).rotate_left(13));
    let [hue, lightness] = [sum & 0xFFFF, sum >> 16].map(|part| part as f32 / 65_536.0);
    let tint = (Vec3::new(0.0, 1.0, 2.0) / 3.0 + hue).map(|turns| (turns * std::f32::consts::TAU).cos());
    (1.0 + 0.55 * tint) * (0.22 + 0.2 * lightness)
}
