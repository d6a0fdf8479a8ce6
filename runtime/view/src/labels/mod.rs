//! Text in the world. It is drawn on the finished picture, so that no effect touches it.

mod distances;
mod setting;

use std::collections::BTreeMap;
use std::rc::Rc;

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use glam::{DAffine3, Vec3, Vec3A, Vec4};
use moonlet_level::{Data, Problem};
use moonlet_sim::{Fields, MediumId, Simulation, Typeface};

use self::distances::{DistanceFields, WIDTH};
use self::setting::Letters;
use crate::assets::{Assets, INSTANCE_BUFFER, QuadRows, Sampling};
use crate::device::{Device, Drawn, EFFECT_BLOCK, Painter, Program, Row, Target, over};
use crate::pass::Eye;

const PROGRAM: Program = Program {
    name: "Label",
    vertex: include_str!("../shaders/label.vert"),
    fragment: &[Program::COMMON, include_str!("../shaders/label.frag")],
    textures: &["field", "sceneDepth"],
    blocks: &[EFFECT_BLOCK],
};

struct Shown {
    fields: Rc<Data>,
    typeface: Option<Rc<Typeface>>,
    transform: DAffine3,
    layer_mask: u32,
    /// Set when it is first drawn.
    quads: Option<Vec<QuadRows>>,
}

/// A TTF, or none for the built-in font, with its letters so far and their texture.
type Atlas = (Option<Rc<Typeface>>, DistanceFields, Option<GpuTexture>);

#[derive(Default)]
pub(crate) struct Labels {
    shown: BTreeMap<MediumId, Shown>,
    atlases: BTreeMap<usize, Atlas>,
}

fn address(typeface: Option<&Rc<Typeface>>) -> usize {
    typeface.map_or(0, |typeface| Rc::as_ptr(typeface).addr())
}

impl Labels {
    pub(crate) fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub(crate) fn follow(&mut self, simulation: &Simulation) {
        let (mut former, world) = (std::mem::take(&mut self.shown), simulation.world());
        simulation.each_label(|id, entity, label| {
            let Some(transform) =
                world.is_shown(entity).then(|| world.drawn_transform(entity).ok()).flatten()
            else {
                return;
            };
            let is_same = |it: &Shown| {
                Rc::ptr_eq(&it.fields, &label.fields)
                    && address(it.typeface.as_ref()) == address(label.typeface.as_ref())
            };
            self.shown.insert(
                id,
                Shown {
                    fields: label.fields.clone(),
                    typeface: label.typeface.clone(),
                    transform: transform * DAffine3::from_translation((Vec3::Y * label.lift).as_dvec3()),
                    layer_mask: world.style(entity).layer_mask,
                    quads: former.remove(&id).filter(is_same).and_then(|it| it.quads),
                },
            );
        });
        self.atlases.retain(|_, (typeface, ..)| typeface.as_ref().is_none_or(|it| Rc::strong_count(it) > 1));
    }

    /// The farthest first. `depth` is what the main camera saw; nothing hides an overlay camera's.
    pub(crate) fn draw(
        &mut self,
        device: &Device,
        assets: &mut Assets,
        (picture, depth): (&Target, Option<&GpuTexture>),
        eye: &Eye,
        problems: &mut Vec<Problem>,
    ) -> Drawn {
        let depth_of = |it: &Shown| eye.forward().dot((it.transform.translation - eye.origin).as_vec3a());
        let mut seen =
            Vec::from_iter(self.shown.values_mut().filter(|it| it.layer_mask & eye.layer_mask != 0));
        seen.sort_by(|a, b| depth_of(b).total_cmp(&depth_of(a)));
        for label in seen {
            let values = values(label, eye, picture, depth.is_some());
            let field = if let Some(Typeface::Bitmap(font, image)) = label.typeface.as_deref() {
                label.quads.get_or_insert_with(|| setting::set(&label.fields, &mut Letters::Bitmap(font)));
                assets.textures.bind(image, Sampling { has_mipmaps: false, ..Sampling::FLAT }, 0, problems)?
            } else {
                let font = if let Some(Typeface::Outlines(font)) = label.typeface.as_deref() {
                    Some(font)
                } else {
                    None
                };
                let entry = self.atlases.entry(address(label.typeface.as_ref()));
                let (_, distances, texture) =
                    entry.or_insert_with(|| (label.typeface.clone(), DistanceFields::new(font), None));
                label
                    .quads
                    .get_or_insert_with(|| setting::set(&label.fields, &mut Letters::Outlines(distances)));
                if std::mem::take(&mut distances.has_grown) {
                    *texture = Some(device.texture(
                        [WIDTH as u32, (distances.pixels.len() / WIDTH) as u32],
                        PixelKind::R8,
                        Some(&distances.pixels),
                    )?);
                }
                texture.as_ref().map(|texture| ResourceBinding::texture(texture, &device.clamped, 0))
            };
            let (Some(field), Some(quads @ [_, ..])) = (field, label.quads.as_deref()) else { continue };
            let bindings = [
                field,
                ResourceBinding::texture(depth.unwrap_or(&device.blank), &device.clamped, 1),
                device.bind(&EFFECT_BLOCK, &values)?,
            ];
            assets.quad.set_buffer_data_of_type(INSTANCE_BUFFER, quads);
            let (painter, program) = (Painter::new(device, picture, &bindings), device.program(&PROGRAM)?);
            painter.draw_instances((&assets.quad, quads.len()), &program, &over(), &[])?;
        }
        Ok(())
    }
}

/// As `label.vert` and `label.frag` read them.
fn values(
    Shown { fields, transform, typeface, .. }: &Shown,
    eye: &Eye,
    picture: &Target,
    has_depth: bool,
) -> [Row; 7] {
    let position = (transform.translation - eye.origin).as_vec3a();
    let mut axes: [Vec3A; 2] =
        [0, 1].map(|axis| transform.matrix3.col(axis).as_vec3a() * fields.number("size"));
    if fields.flag("billboard") {
        let is_fixed = fields.flag("billboardScreenProjected") && eye.is_perspective;
        let growth = if is_fixed { eye.forward().dot(position) } else { 1.0 };
        axes = [0, 1].map(|axis| eye.view.matrix3.row(axis) * axes[axis].length() * growth);
    }
    let [right, down, origin] = [axes[0].extend(0.0), (-axes[1]).extend(0.0), position.extend(1.0)]
        .map(|it| (eye.view_projection * it).into());
    let [fill, stroke] = ["color", "strokeColor"].map(|key| {
        let alpha = fields.get(key).and_then(Data::as_color).map_or(0.0, |color| color.a);
        fields.color(key).extend(alpha).clamp(Vec4::ZERO, Vec4::ONE).into()
    });
    let [thickness, inset, outset] =
        ["thickness", "strokeInset", "strokeOutset"].map(|key| fields.number(key));
    let is_multichannel = matches!(typeface.as_deref(), Some(Typeface::Bitmap(..)));
    let [width, height] = picture.size.map(|side| side as f32);
    [
        right,
        down,
        origin,
        fill,
        stroke,
        [thickness, inset, outset, is_multichannel.into()],
        [width, height, f32::from(has_depth && !fields.flag("ignoreDepth")), 0.0],
    ]
}
