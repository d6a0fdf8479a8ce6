//! `entity.character`.

use glam::Vec3;
use moonlet_sim::{Character, Entity, Fault};

use super::block_map::Found;
use crate::declaration::{Amount, Angle, Api, Bounded, CharacterOf, Context, Kind, Positive, Precise};

const MAX_SLOPE_DEGREES: f32 = 89.0;

pub(super) fn declare(api: &mut Api) {
    let class = api
        .declare(Kind::Character, "An upright capsule that walks. It has a `body` too, for layers, impulses and `suspended`.")
        .method(
            "Move(velocity)",
            "Walks at this velocity in the world until the next `Move`. Its `y` counts only with a `gravityScale` of 0.",
            |cx: &Context, CharacterOf(entity), Bounded::<Vec3>(velocity)| with(cx, entity, |it| it.walk = velocity),
        )
        .method("Jump(speed)", "Sets its upward speed, on the ground or not.", |cx: &Context, CharacterOf(entity), Bounded(speed)| {
            with(cx, entity, |character| character.jump(speed))
        })
        .property("entity", "Whose character it is.", |CharacterOf(entity)| entity)
        .property("velocity", "How it really moved in the last step, or will after a `Jump`. Writing it throws the character.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.velocity)
        })
        .writable(|cx: &Context, CharacterOf(entity), Bounded(velocity)| cx.physics(|it| it.set_velocities(entity, Some(velocity), None)))
        .property("grounded", "Whether it stands on something.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.ground().is_some())
        })
        .property("ground", "What it stands on.", |cx: &Context, CharacterOf(entity)| with(cx, entity, |it| it.ground()))
        .property("groundNormal", "Out of the surface that it stands on, or +Y in the air.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.ground_normal().unwrap_or(Vec3::Y))
        })
        .property("ladder", "The ladder block that it touched in the last step, the lowest if several.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.ladder).map(|cell| Found::at(cx, cell?))
        })
        .property("center", "The middle of its capsule, in the world.", |cx: &Context, CharacterOf(entity)| {
            cx.physics(|physics| physics.character_center(entity))
        })
        .property("preciseCenter", "The same in double precision.", |cx: &Context, CharacterOf(entity)| {
            cx.physics(|physics| physics.character_center(entity)).map(Precise)
        })
        .property("radius", "In metres in the world.", |cx: &Context, CharacterOf(entity)| with(cx, entity, |it| it.size()[0]))
        .writable(|cx: &Context, CharacterOf(entity), Positive(radius)| cx.physics(|it| it.resize_character(entity, [Some(radius), None])))
        .property("height", "In metres in the world. Its feet stay put, so lowering it is a crouch. It rises only as far as there is room.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.size()[1])
        })
        .writable(|cx: &Context, CharacterOf(entity), Positive(height)| cx.physics(|it| it.resize_character(entity, [None, Some(height)])))
        .property("maxSlope", "The steepest slope that it stands on, in radians.", |cx: &Context, CharacterOf(entity)| {
            with(cx, entity, |character| character.max_slope)
        })
        .writable(|cx: &Context, CharacterOf(entity), Angle(angle)| {
            with(cx, entity, |character| character.max_slope = angle.clamp(0.0, MAX_SLOPE_DEGREES.to_radians()))
        })
        .property("mass", "Its body's.", |cx: &Context, CharacterOf(entity)| cx.physics(|it| it.settings(entity)).map(|it| it.mass))
        .writable(|cx: &Context, CharacterOf(entity), Positive(mass)| cx.physics(|physics| physics.edit_settings(entity, |it| it.mass = mass)))
        .property("gravityScale", "Its body's. 0 lets it fly or climb.", |cx: &Context, CharacterOf(entity)| {
            cx.physics(|physics| physics.settings(entity)).map(|settings| settings.gravity_scale)
        })
        .writable(|cx: &Context, CharacterOf(entity), Bounded(scale)| {
            cx.physics(|physics| physics.edit_settings(entity, |it| it.gravity_scale = scale))
        });
    type Field = fn(&mut Character) -> &mut f32;
    let amounts: [(_, _, Field); 3] = [
        ("stepHeight", "The highest ledge that it walks onto.", |it| &mut it.step_height),
        ("snapDistance", "The deepest drop that it follows without falling.", |it| &mut it.snap_distance),
        ("pushForce", "How hard it pushes dynamic bodies, in newtons.", |it| &mut it.push_force),
    ];
    for (name, doc, field) in amounts {
        class
            .property(name, doc, move |cx: &Context, CharacterOf(entity)| with(cx, entity, |it| *field(it)))
            .writable(move |cx: &Context, CharacterOf(entity), Amount(value)| {
                with(cx, entity, |it| *field(it) = value)
            });
    }
}

fn with<T>(cx: &Context, entity: Entity, work: impl FnOnce(&mut Character) -> T) -> Result<T, Fault> {
    cx.physics(|physics| physics.character(entity).map(work))
}
