//! What is attached to an entity: components, behaviors and custom properties.

use moonlet_level::{Component, Problem, Text, did_you_mean};
use moonlet_sim::{BehaviorId, Entity, Fault, Source, Value};

use super::data::fields_of;
use super::light::Lamp;
use crate::declaration::{
    BodyOf, CameraOf, CharacterOf, Class, Context, LabelOf, LightOf, MaterialOf, ParticlesOf, Plain, SoundOf,
    Table, Warned, bad_argument,
};

pub(super) fn declare(entity: &mut Class) {
    entity
        .property("extras", "A copy of its custom properties from Blender.", |cx: &Context, entity: Entity| {
            let extras = |source: &Source| cx.world().resolve(entity, &source.entity().extras);
            cx.world().info(entity).map(|info| Table(info.source.as_ref().map_or(Value::Table(Vec::new()), extras)))
        })
        .property("body", "Nil unless it has a COLLIDER, RIGIDBODY or CHARACTER.", |cx: &Context, entity: Entity| {
            part(cx, entity, cx.physics(|physics| physics.has_body(entity)).then_some(BodyOf(entity)))
        })
        .property("character", "Nil unless it has a CHARACTER.", |cx: &Context, entity: Entity| {
            part(cx, entity, cx.physics(|physics| physics.is_character(entity)).then_some(CharacterOf(entity)))
        })
        .property("camera", "Its camera, or else the first below it.", |cx: &Context, entity: Entity| {
            part(cx, entity, cx.world().camera_below(entity).map(CameraOf))
        })
        .property("light", "Its lamp, or else the first below it.", |cx: &Context, entity: Entity| {
            part(cx, entity, cx.world().light_below(entity).map(LightOf))
        })
        .property("material", "Nil unless it has a mesh of its own.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|info| info.shape.as_ref().map(|_| MaterialOf(entity)))
        })
        .method("GetSound(name)", "Its first AUDIO, or the one with that label or file stem.", |cx: &Context, entity: Entity, name: Option<Text>| {
            part(cx, entity, cx.sound_of(entity, name.as_deref()).map(SoundOf))
        })
        .method("GetParticles(name)", "The same for PARTICLE.", |cx: &Context, entity: Entity, name: Option<Text>| {
            part(cx, entity, cx.particles_of(entity, name.as_deref()).map(ParticlesOf))
        })
        .method("GetTextRenderer(name)", "The same for MSDF_TEXT.", |cx: &Context, entity: Entity, name: Option<Text>| {
            part(cx, entity, cx.label_of(entity, name.as_deref()).map(LabelOf))
        })
        .method("GetGui(name)", "The same for GUI. It gives the root control.", |cx: &Context, entity: Entity, name: Option<Text>| {
            part(cx, entity, cx.gui_of(entity, name.as_deref(), false))
        })
        .method("GetControl3D(name)", "The same for a 3D button, which is a Button control.", |cx: &Context, entity: Entity, name: Option<Text>| {
            part(cx, entity, cx.gui_of(entity, name.as_deref(), true))
        })
        .method("AddLight(kind)", "Gives it a \"point\", \"sun\", \"spot\" or \"area\" lamp, in place of any that it has. It is white, and of 100 W, or of strength 3 as a sun.", |cx: &Context, entity: Entity, kind: Lamp| {
            cx.world_mut().set_light(entity, kind.light()).map(|()| LightOf(entity))
        })
        .method("RefreshProbe()", "Has its REFLECTION_PROBE capture again.", |cx: &Context, entity: Entity| cx.world_mut().refresh_probe(entity))
        .property("behaviors", "Its behaviors, in the order of its SCRIPT rows.", behaviors)
        .method(
            "GetBehavior(script)",
            "Its first behavior of that script, by path or by stem. Lua gets a Lua behavior itself, and otherwise \
             this is a proxy that reads and writes variables and calls methods.",
            |cx: &Context, entity: Entity, name: Text| behavior_named(cx, entity, &name),
        )
        .method(
            "DisableBehavior(script)",
            "Suspends that behavior and its timers, as `active` does with all of them.",
            |cx: &Context, entity: Entity, name: Text| cx.set_enabled(cx.package, required_behavior(cx, entity, &name)?, false),
        )
        .method("EnableBehavior(script)", "Resumes it.", |cx: &Context, entity: Entity, name: Text| {
            cx.set_enabled(cx.package, required_behavior(cx, entity, &name)?, true)
        })
        .method("IsBehaviorEnabled(script)", "False while it is disabled.", |cx: &Context, entity: Entity, name: Text| {
            required_behavior(cx, entity, &name).map(|id| cx.is_enabled(id))
        })
        .method(
            "GetScript(label)",
            "The behavior whose SCRIPT row has that `name`.",
            |cx: &Context, entity: Entity, label: Text| -> Result<_, Fault> {
                let is_labelled = |id: &BehaviorId| cx.row_of(*id).is_some_and(|row| row.label.as_ref() == Some(&label));
                Ok(behaviors(cx, entity)?.into_iter().find(is_labelled))
            },
        )
        .method("HasAttachment(type)", "Whether it has a component of that type.", |cx: &Context, entity: Entity, kind: Text| {
            of_type(cx, entity, Some(kind), |rows| !rows.is_empty())
        })
        .method(
            "GetAttachment(type)",
            "A copy of its first component of that type: `type`, `name` and the fields, with defaults filled in. They are as authored, whatever has changed since.",
            |cx: &Context, entity: Entity, kind: Text| of_type(cx, entity, Some(kind), |rows| rows.into_iter().next()),
        )
        .method("GetAttachments(type)", "Copies of its components of that type, or of all.", |cx: &Context, entity: Entity, kind: Option<Text>| of_type(cx, entity, kind, |rows| rows))
        .method(
            "GetNamedAttachment(name)",
            "A copy of the component with that `name`.",
            |cx: &Context, entity: Entity, label: Text| {
                matching(cx, entity, |row| row.label.as_ref() == Some(&label)).map(|rows| rows.into_iter().next())
            },
        )
        .method(
            "AddComponent(type, fields)",
            "Adds a [component](components.md) with the fields and units of a manifest. It gives the behavior, joint, collider, \
             sound, particles, label or control that it makes. Giving a COLLIDER a size turns `autoFit` off.",
            |cx: &Context, entity: Entity, kind: Text, Plain(fields)| cx.add_component(cx.package, entity, &kind, &fields_of(cx, &fields)?),
        )
        .method(
            "RemoveComponent(which)",
            "Removes its first component with that `name`, or else of that type. Gives whether there was one.",
            |cx: &Context, entity: Entity, which: Text| cx.remove_component(entity, &which),
        );
}

/// A destroyed entity has no parts, but asking for one is still an error.
fn part<T>(cx: &Context, entity: Entity, part: Option<T>) -> Result<Option<T>, Fault> {
    cx.world().info(entity).map(|_| part)
}

fn behaviors(cx: &Context, entity: Entity) -> Result<Vec<BehaviorId>, Fault> {
    cx.world().info(entity)?;
    Ok(cx.behaviors_of(entity))
}

fn behavior_named(cx: &Context, entity: Entity, name: &str) -> Result<Option<BehaviorId>, Fault> {
    let is_named = |id: &BehaviorId| cx.script_of(*id).is_some_and(|script| script.answers_to(name));
    Ok(behaviors(cx, entity)?.into_iter().find(is_named))
}

fn required_behavior(cx: &Context, entity: Entity, name: &str) -> Result<BehaviorId, Fault> {
    behavior_named(cx, entity, name)?.ok_or_else(|| {
        let scripts = Vec::from_iter(cx.behaviors_of(entity).into_iter().filter_map(|id| cx.script_of(id)));
        let problem = bad_argument(format!("\"{}\" has no behavior \"{name}\"", cx.world().name(entity)));
        Box::new(problem.with_hint(did_you_mean(name, scripts.iter().map(|script| &*script.name))))
    })
}

/// What `pick` makes of the components of a type, or of all.
fn of_type<T>(
    cx: &Context,
    entity: Entity,
    kind: Option<Text>,
    pick: impl Fn(Vec<Table>) -> T,
) -> Result<Warned<T>, Fault> {
    let unknown = kind.as_ref().filter(|kind| cx.registry().get(kind).is_none()).map(|kind| {
        let problem = Problem::warning("unknown-component", format!("there is no component type \"{kind}\""));
        problem.with_hint(cx.registry().suggest(kind))
    });
    let rows = matching(cx, entity, |row| kind.as_ref().is_none_or(|kind| row.type_name == *kind))?;
    Ok(Warned(pick(rows), unknown))
}

fn matching(cx: &Context, entity: Entity, test: impl Fn(&Component) -> bool) -> Result<Vec<Table>, Fault> {
    let world = cx.world();
    let copy = |row: &Component| {
        let head = [
            Some(("type".into(), row.type_name.clone())),
            row.label.clone().map(|label| ("name".into(), label)),
        ];
        let head = head.into_iter().flatten().map(|(key, text): (Text, _)| (key, Value::Text(text)));
        let fields = row.fields.fields().map(|(key, value)| (key.clone(), world.resolve(entity, value)));
        Table(Value::record(head.chain(fields)))
    };
    Ok(world.info(entity)?.components.iter().filter(|row| test(row)).map(copy).collect())
}
