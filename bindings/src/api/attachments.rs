//! What an entity was given in Blender: components, behaviors and custom properties.

use moonlet_level::{Component, Problem, Text};
use moonlet_sim::{BehaviorId, Entity, Fault, Value};

use crate::declaration::{Class, Context, Table, Warned};

pub(super) fn declare(entity: &mut Class) {
    entity
        .property("extras", "A copy of its custom properties from Blender.", |cx: &Context, entity: Entity| {
            let source = cx.world().info(entity).map(|info| info.source);
            source.map(|source| Table(cx.world().resolve(entity, &cx.level().entities[source].extras)))
        })
        .property("behaviors", "Its behaviors, in the order of its SCRIPT rows.", behaviors)
        .method(
            "GetBehavior(script)",
            "Its first behavior of that script, by path or by stem. Lua gets a Lua behavior itself, and otherwise \
             this is a proxy that reads and writes variables and calls methods.",
            |cx: &Context, entity: Entity, name: Text| -> Result<_, Fault> {
                let is_named = |id: &BehaviorId| cx.script_of(*id).is_some_and(|script| script.answers_to(&name));
                Ok(behaviors(cx, entity)?.into_iter().find(is_named))
            },
        )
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
            "A copy of its first component of that type: `type`, `name` and the fields, with defaults filled in.",
            |cx: &Context, entity: Entity, kind: Text| of_type(cx, entity, Some(kind), |rows| rows.into_iter().next()),
        )
        .method("GetAttachments(type)", "Copies of its components of that type, or of all.", |cx: &Context, entity: Entity, kind: Option<Text>| of_type(cx, entity, kind, |rows| rows))
        .method(
            "GetNamedAttachment(name)",
            "A copy of the component with that `name`.",
            |cx: &Context, entity: Entity, label: Text| {
                matching(cx, entity, |row| row.label.as_ref() == Some(&label)).map(|rows| rows.into_iter().next())
            },
        );
}

fn behaviors(cx: &Context, entity: Entity) -> Result<Vec<BehaviorId>, Fault> {
    cx.world().info(entity)?;
    Ok(cx.behaviors_of(entity))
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
