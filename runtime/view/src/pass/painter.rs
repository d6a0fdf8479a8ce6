//! Turns groups of copies into draw calls.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, CompareFunc, CullFace, DrawParameters};
use glam::Mat4;
use moonlet_level::AlphaMode;
use moonlet_sim::Line;

use super::copies::{Group, MeshCopy};
use super::eye::Eye;
use super::programs::{self, Pair, Slot};
use super::space::Frustum;
use crate::assets::{CopyRows, INSTANCE_BUFFER, LineEnd, Part};
use crate::device::{Drawn, Painter, Program, flat, over};

/// The copies of a group that a camera sees.
pub(super) struct Seen<'a> {
    pub(super) group: &'a Group<'a>,
    pub(super) copies: Vec<&'a MeshCopy<'a>>,
    /// For its reflections.
    pub(super) bindings: &'a [ResourceBinding],
}

/// One copy of a part that blends.
struct Pane<'a> {
    seen: &'a Seen<'a>,
    part: &'a Part,
    depth: f32,
    rows: CopyRows,
}

/// Passes what is at the same depth, which an earlier pass may have written.
pub(super) fn solid() -> DrawParameters {
    DrawParameters { depth_test: Some(CompareFunc::LessOrEqual), ..Default::default() }
}

pub(super) fn blending(source: BlendFactor, destination: BlendFactor) -> DrawParameters {
    let blend = Some(BlendParameters { func: BlendFunc::new(source, destination), ..Default::default() });
    DrawParameters { depth_write: false, blend, ..solid() }
}

impl Painter<'_> {
    pub(super) fn draw_casters(&self, groups: &[Group], view_projection: &Mat4) -> Drawn {
        let frustum = Frustum::new(view_projection);
        // A face blocks light from either side, as in Blender.
        let parameters = DrawParameters { cull_face: None, ..Default::default() };
        for group in groups.iter().filter(|group| group.style.casts_shadows) {
            let copies = Vec::from_iter(group.copies_in(&frustum).map(MeshCopy::rows));
            for part in group.parts.iter() {
                let material = &part.material.source;
                let is_cut = group.fades
                    || material.drawing.cuts_shadows.unwrap_or(material.alpha_mode != AlphaMode::Opaque);
                self.draw_part(part, &copies, &programs::DEPTHS[usize::from(is_cut)], &parameters, &[])?;
            }
        }
        Ok(())
    }

    pub(super) fn draw_solids(&self, groups: &[Seen], programs: &Pair, parameters: &DrawParameters) -> Drawn {
        for Seen { group, copies, bindings } in groups.iter().filter(|seen| !seen.group.fades) {
            let copies = Vec::from_iter(copies.iter().map(|copy| copy.rows()));
            for part in group.parts.iter().filter(|part| part.material.source.alpha_mode != AlphaMode::Blend)
            {
                let material = &part.material.source;
                let program = &programs[usize::from(material.alpha_mode != AlphaMode::Opaque)];
                let cull_face = (!material.double_sided)
                    .then_some(back_face(group.is_mirrored != material.drawing.culls_front));
                self.draw_part(
                    part,
                    &copies,
                    program,
                    &DrawParameters { cull_face, ..parameters.clone() },
                    bindings,
                )?;
            }
        }
        Ok(())
    }

    /// Draws the farthest first. Neighbours in that order share a call when they can.
    pub(super) fn draw_blended(&self, groups: &[Seen], eye: &Eye, programs: &Pair) -> Drawn {
        let mut panes = Vec::new();
        for seen in groups {
            let blends =
                |part: &&Part| seen.group.fades || part.material.source.alpha_mode == AlphaMode::Blend;
            for part in seen.group.parts.iter().filter(blends) {
                let depth =
                    |copy: &MeshCopy| eye.forward().dot(copy.transform.transform_point3a(part.center));
                panes.extend(seen.copies.iter().map(|copy| Pane {
                    seen,
                    part,
                    depth: depth(copy),
                    rows: copy.rows(),
                }));
            }
        }
        panes.sort_by(|a, b| b.depth.total_cmp(&a.depth));

        let mut parameters = blending(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        for run in panes.chunk_by(|a, b| std::ptr::eq(a.part, b.part) && std::ptr::eq(a.seen, b.seen)) {
            let Pane { seen, part, .. } = run[0];
            let (copies, is_mirrored) = (
                Vec::from_iter(run.iter().map(|pane| pane.rows)),
                seen.group.is_mirrored != part.material.source.drawing.culls_front,
            );
            // The inside of a closed shape lies behind its outside.
            let inside = part.material.source.double_sided.then_some(back_face(!is_mirrored));
            for cull_face in inside.into_iter().chain([back_face(is_mirrored)]) {
                parameters.cull_face = Some(cull_face);
                self.draw_part(part, &copies, &programs[0], &parameters, seen.bindings)?;
            }
        }
        Ok(())
    }

    /// Fills what no solid covers. `sky` are the bindings for its reflection.
    pub(super) fn draw_background(&self, sky: &[ResourceBinding]) -> Drawn {
        let parameters = DrawParameters { depth_write: false, ..solid() };
        self.draw(&self.device.screen_triangle, &programs::BACKGROUND, &parameters, &[sky])
    }

    /// Lays a texture of GUIs over the finished picture, or else over the background.
    pub(super) fn draw_layer(&self, layer: &GpuTexture, is_behind: bool) -> Drawn {
        let parameters =
            DrawParameters { depth_test: is_behind.then_some(CompareFunc::LessOrEqual), ..over() };
        let picture = [ResourceBinding::texture(layer, &self.device.clamped, 0)];
        self.draw(
            &self.device.screen_triangle,
            &programs::LAYERS[usize::from(is_behind)],
            &parameters,
            &[&picture],
        )
    }

    /// Over everything, so that a collider shows through its own mesh.
    pub(super) fn draw_lines(&self, lines: &[Line], buffer: &GpuGeometryBuffer, eye: &Eye) -> Drawn {
        if lines.is_empty() {
            return Ok(());
        }
        let ends = |line: &Line| {
            let [r, g, b, a] = line.color.to_array().map(|channel| channel.max(0.0));
            line.ends.map(|end| (end - eye.origin).as_vec3()).map(|end| [end.x, end.y, end.z, r, g, b, a])
        };
        buffer.set_buffer_data_of_type::<LineEnd>(0, &Vec::from_iter(lines.iter().flat_map(ends)));
        buffer.set_lines(&Vec::from_iter((0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1])));
        self.draw(buffer, &programs::LINES, &flat(), &[])
    }

    fn draw_part(
        &self,
        part: &Part,
        copies: &[CopyRows],
        program: &Program,
        parameters: &DrawParameters,
        more: &[ResourceBinding],
    ) -> Drawn {
        if copies.is_empty() {
            return Ok(());
        }
        part.geometry.set_buffer_data_of_type(INSTANCE_BUFFER, copies);
        let device = self.device;
        let program = part
            .material
            .graph
            .as_ref()
            .map_or_else(|| device.program(program), |it| it.program(device, program))?;
        let tables = [(Slot::BendTable, part.bend_table.as_ref()), (Slot::PoseTable, device.poses.as_ref())];
        let bending = tables.map(|(slot, table)| slot.bind(table.unwrap_or(&device.blank), &device.clamped));
        let own = part.own.as_deref().map_or(&[][..], std::slice::from_ref);
        self.draw_instances(
            (&part.geometry, copies.len() * part.repeats),
            &program,
            parameters,
            &[more, &part.material.bindings, &bending, own],
        )
    }
}

fn back_face(is_mirrored: bool) -> CullFace {
    if is_mirrored { CullFace::Front } else { CullFace::Back }
}
