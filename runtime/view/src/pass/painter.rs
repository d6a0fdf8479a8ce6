//! Turns groups of copies into draw calls.

use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, CullFace, DrawParameters, ElementRange};
use fyrox::renderer::RenderPassStatistics;
use glam::Mat4;
use moonlet_level::AlphaMode;
use moonlet_sim::Line;

use super::copies::{Group, MeshCopy};
use super::eye::Eye;
use super::programs::Programs;
use super::space::Frustum;
use crate::assets::{CopyRows, INSTANCE_BUFFER, LineEnd, Part};

type Drawn = Result<(), FrameworkError>;

/// Draws into one rectangle of one frame buffer.
pub(super) struct Painter<'a> {
    pub(super) target: &'a GpuFrameBuffer,
    pub(super) viewport: Rect<i32>,
    /// All that the programs read besides a material.
    pub(super) bindings: &'a [ResourceBinding],
    pub(super) statistics: &'a mut RenderPassStatistics,
}

/// One copy of a part that blends.
struct Pane<'a> {
    part: &'a Part,
    is_mirrored: bool,
    depth: f32,
    rows: CopyRows,
}

impl Painter<'_> {
    pub(super) fn draw_casters(
        &mut self,
        groups: &[Group],
        view_projection: &Mat4,
        programs: &Programs,
    ) -> Drawn {
        let frustum = Frustum::new(view_projection);
        // A face blocks light from either side, as in Blender.
        let parameters = DrawParameters { cull_face: None, ..Default::default() };
        for group in groups.iter().filter(|group| group.casts_shadows) {
            let copies: Vec<_> = group.copies_in(&frustum).map(MeshCopy::rows).collect();
            for part in group.parts {
                let program = match part.material.source.alpha_mode {
                    AlphaMode::Opaque => &programs.shadow,
                    AlphaMode::Mask(_) | AlphaMode::Blend => &programs.cut_out_shadow,
                };
                self.draw(part, &copies, program, &parameters)?;
            }
        }
        Ok(())
    }

    pub(super) fn draw_solids(&mut self, groups: &[Group], eye: &Eye, programs: &Programs) -> Drawn {
        for group in groups {
            let copies: Vec<_> = group.copies_in(&eye.frustum).map(MeshCopy::rows).collect();
            for part in group.parts {
                let material = &part.material.source;
                let program = match material.alpha_mode {
                    AlphaMode::Opaque => &programs.surface,
                    AlphaMode::Mask(_) => &programs.cut_out_surface,
                    AlphaMode::Blend => continue,
                };
                let cull_face = (!material.double_sided).then_some(back_face(group.is_mirrored));
                self.draw(part, &copies, program, &DrawParameters { cull_face, ..Default::default() })?;
            }
        }
        Ok(())
    }

    /// Draws the farthest first. Neighbours in that order share a call when they can.
    pub(super) fn draw_blended(&mut self, groups: &[Group], eye: &Eye, programs: &Programs) -> Drawn {
        let mut panes = Vec::new();
        for group in groups {
            for part in group.parts.iter().filter(|part| part.material.source.alpha_mode == AlphaMode::Blend)
            {
                panes.extend(group.copies_in(&eye.frustum).map(|copy| Pane {
                    part,
                    is_mirrored: group.is_mirrored,
                    depth: eye.forward().dot(copy.transform.transform_point3a(part.center)),
                    rows: copy.rows(),
                }));
            }
        }
        panes.sort_by(|a, b| b.depth.total_cmp(&a.depth));

        let func = BlendFunc::new(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        let blend = Some(BlendParameters { func, ..Default::default() });
        let mut parameters = DrawParameters { depth_write: false, blend, ..Default::default() };
        for run in panes.chunk_by(|a, b| std::ptr::eq(a.part, b.part) && a.is_mirrored == b.is_mirrored) {
            let (part, is_mirrored) = (run[0].part, run[0].is_mirrored);
            let copies: Vec<_> = run.iter().map(|pane| pane.rows).collect();
            // The inside of a closed shape lies behind its outside.
            let inside = part.material.source.double_sided.then_some(back_face(!is_mirrored));
            for cull_face in inside.into_iter().chain([back_face(is_mirrored)]) {
                parameters.cull_face = Some(cull_face);
                self.draw(part, &copies, &programs.surface, &parameters)?;
            }
        }
        Ok(())
    }

    /// Over everything, so that a collider shows through its own mesh.
    pub(super) fn draw_lines(
        &mut self,
        lines: &[Line],
        buffer: &GpuGeometryBuffer,
        eye: &Eye,
        programs: &Programs,
    ) -> Drawn {
        if lines.is_empty() {
            return Ok(());
        }
        let ends = |line: &Line| {
            let [r, g, b, a] = line.color.to_array().map(|channel| channel.max(0.0));
            line.ends.map(|end| (end - eye.origin).as_vec3()).map(|end| [end.x, end.y, end.z, r, g, b, a])
        };
        buffer.set_buffer_data_of_type::<LineEnd>(0, &Vec::from_iter(lines.iter().flat_map(ends)));
        buffer.set_lines(&Vec::from_iter((0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1])));
        let parameters =
            DrawParameters { depth_test: None, depth_write: false, cull_face: None, ..Default::default() };
        let resources = [ResourceBindGroup { bindings: self.bindings }];
        *self.statistics += self.target.draw(
            buffer,
            self.viewport,
            &programs.line,
            &parameters,
            &resources,
            ElementRange::Full,
        )?;
        Ok(())
    }

    fn draw(
        &mut self,
        part: &Part,
        copies: &[CopyRows],
        program: &GpuProgram,
        parameters: &DrawParameters,
    ) -> Drawn {
        if copies.is_empty() {
            return Ok(());
        }
        part.geometry.set_buffer_data_of_type(INSTANCE_BUFFER, copies);
        *self.statistics += self.target.draw_instances(
            copies.len(),
            &part.geometry,
            self.viewport,
            program,
            parameters,
            &[self.bindings, &part.material.bindings].map(|bindings| ResourceBindGroup { bindings }),
            ElementRange::Full,
        )?;
        Ok(())
    }
}

fn back_face(is_mirrored: bool) -> CullFace {
    if is_mirrored { CullFace::Front } else { CullFace::Back }
}
