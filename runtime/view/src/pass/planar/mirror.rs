//! Finds the flat side of a mirror's mesh, and lays the reflection over it.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::{BlendFactor, DrawParameters};
use glam::{Affine3A, DAffine3, Vec3, Vec4};
use moonlet_level::{Data, Mesh};
use moonlet_sim::{Entity, Fields};

use super::reflect::Window;
use super::{Image, bind_image, unbent};
use crate::assets::INSTANCE_BUFFER;
use crate::device::{Block, Drawn, Member, Painter, Program};
use crate::pass::eye::{EYE_BLOCK, Eye};
use crate::pass::lighting::LIGHTING_BLOCK;
use crate::pass::painter::{Seen, blending};
use crate::pass::programs::SURFACES;
use crate::pass::space::Extent;
use crate::stage::Stage;

/// In one view. The largest in the picture come first, and the rest show their materials.
const MAX_MIRRORS: usize = 32;
/// How many of a mesh's triangles are searched for its flat side.
const MAX_TRIANGLES: usize = 4096;

const MIRROR_BLOCK: Block = Block {
    name: "mirror",
    binding: 0,
    members: &[Member::Matrix("viewProjection"), Member::Vector("plane"), Member::Vector("tint")],
};
const MIRROR: Program = Program {
    name: "Mirror",
    fragment: &[
        Program::COMMON,
        include_str!("../../shaders/fog.glsl"),
        include_str!("../../shaders/mirror.frag"),
    ],
    blocks: &[MIRROR_BLOCK, EYE_BLOCK, LIGHTING_BLOCK],
    ..SURFACES[0]
};

/// One that a camera sees.
pub(super) struct Mirror<'a> {
    pub(super) entity: Entity,
    pub(super) fields: &'a Data,
    /// It faces the camera.
    pub(super) plane: Vec4,
    pub(super) window: Window,
}

pub(super) fn seen<'a>(stage: &'a Stage, eye: &Eye, window: Window) -> Vec<Mirror<'a>> {
    let mut found = Vec::from_iter(stage.planes.mirrors.iter().filter_map(|(&entity, (mirror, mesh))| {
        let translation = mirror.transform.translation - eye.origin;
        let transform = DAffine3 { translation, ..mirror.transform }.as_affine3a();
        let extent = Extent::from(mesh.bounds?).transformed(&transform);
        let is_seen = mirror.style.layer_mask & eye.layer_mask != 0 && eye.frustum.touches(&extent);
        let window = (is_seen && mirror.style.group == 0).then(|| window.around(&extent, eye))??;
        Some((window, entity, &mirror.fields, (mesh, transform)))
    }));
    found.sort_by(|a, b| b.0.area().total_cmp(&a.0.area()));
    let with_plane =
        found.into_iter().take(MAX_MIRRORS).filter_map(|(window, entity, fields, (mesh, transform))| {
            Some(Mirror { entity, fields, plane: flat_side(mesh, &transform, eye)?, window })
        });
    with_plane.filter(|mirror| mirror.fields.number("strength") > 0.0).collect()
}

/// The plane of the triangle that faces the eye most, among those about as large as any. So a slab
/// mirrors on its front and its back, and never on its rim.
fn flat_side(mesh: &Mesh, transform: &Affine3A, eye: &Eye) -> Option<Vec4> {
    let winding = transform.matrix3.determinant().signum();
    let triangles = mesh.primitives.iter().flat_map(|part| part.triangles.iter().map(move |it| (part, it)));
    let mut sides = Vec::new();
    for (part, triangle) in triangles.take(MAX_TRIANGLES) {
        let [a, b, c] =
            triangle.map(|index| part.positions.get(index as usize).copied().unwrap_or(Vec3::NAN));
        let [first, second] = [b - a, c - a].map(|edge| transform.transform_vector3(edge));
        let (normal, area) = (first.cross(second) * winding).normalize_and_length();
        let plane = normal.extend(-normal.dot(transform.transform_point3(a)));
        sides.push((plane, area));
        sides.extend(part.material.double_sided.then_some((-plane, area)));
    }
    let largest = sides.iter().map(|side| side.1).fold(0.0, f32::max);
    sides.retain(|&(plane, area)| area > 0.7 * largest && eye.height_over(plane) > 0.0);
    let showing = |&(plane, area): &(Vec4, f32)| area * eye.height_over(plane);
    let best = sides.iter().max_by(|a, b| showing(a).total_cmp(&showing(b)))?.0.truncate();
    // The inside of a slab's back faces the same way as its front.
    let parallel = sides.into_iter().map(|side| side.0).filter(|plane| plane.truncate().dot(best) > 0.9999);
    parallel.min_by(|a, b| a.w.total_cmp(&b.w))
}

impl Mirror<'_> {
    pub(super) fn draw(
        &self,
        painter: &Painter,
        image: Option<&Image>,
        seen: &[Seen],
        sky: &[ResourceBinding],
    ) -> Drawn {
        let device = painter.device;
        let (rows, picture) = bind_image(device, image);
        let tint = self.fields.color("tint").extend(self.fields.number("strength"));
        let own = [
            picture,
            device.bind(&MIRROR_BLOCK, &[rows.as_slice(), &[self.plane.into(), tint.into()]].concat())?,
        ];
        let parameters = DrawParameters {
            cull_face: None,
            depth_write: true,
            ..blending(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha)
        };
        for Seen { group, copies, .. } in seen {
            let Some(copy) = copies.iter().find(|copy| copy.entity == self.entity) else { continue };
            for part in group.parts.iter() {
                part.geometry.set_buffer_data_of_type(INSTANCE_BUFFER, &[copy.rows()]);
                let bindings = [sky, &own, &unbent(device)];
                painter.draw_instances(
                    (&part.geometry, 1),
                    &device.program(&MIRROR)?,
                    &parameters,
                    &bindings,
                )?;
            }
        }
        Ok(())
    }
}
