//! The members of an entity that has a MODEL.

use moonlet_level::{Data, Text};
use moonlet_sim::{Entity, Fault, Value};

use super::data::fields_of;
use crate::declaration::{Api, Context, Kind, Name, Plain, Table};

pub(super) fn declare(api: &mut Api) {
    api.extend(Kind::Entity)
        .method(
            "GetParts()",
            "A new list of the parts and bones of its [MODEL](models.md), wherever they are now.",
            |cx: &Context, entity: Entity| cx.model_parts(entity),
        )
        .method(
            "GetPart(name)",
            "The first of those with that name, or nil.",
            |cx: &Context, entity: Entity, name: Text| {
                cx.model_parts(entity)
                    .map(|parts| parts.into_iter().find(|&part| cx.world().name(part) == name))
            },
        )
        .method(
            "GetSubmeshes()",
            "A new list of its model's submeshes, each a table of `node` and `material`.",
            submeshes,
        )
        .method(
            "Override(node, material, fields)",
            "Pins [fields](models.md#overrides) of one submesh of its model. An OBJ ignores `node`.",
            |cx: &Context, entity: Entity, Name(node), Name(material), Plain(fields)| {
                cx.override_submesh(cx.package, entity, [&node, &material], Some(&fields_of(cx, &fields)?))
            },
        )
        .method(
            "LinkMaterial(node, material, path)",
            "Has a `.material` file stand in for that submesh's material, or with nil unlinks it.",
            |cx: &Context, entity: Entity, Name(node), Name(material), path: Option<Name>| {
                let link =
                    Data::record([("link", Data::Text(path.map(|Name(path)| path).unwrap_or_default()))]);
                cx.override_submesh(cx.package, entity, [&node, &material], Some(&link))
            },
        )
        .method(
            "ClearOverride(node, material)",
            "Undoes what the scripts of this game or mod have pinned and linked of that submesh.",
            |cx: &Context, entity: Entity, Name(node), Name(material)| {
                cx.override_submesh(cx.package, entity, [&node, &material], None)
            },
        )
        .property("isMerged", "Whether it has a model that is merged.", |cx: &Context, entity: Entity| {
            cx.is_merged(entity)
        })
        .method(
            "MergeStatic()",
            "Flattens its model into one mesh for each material, or raises the reason why it cannot.",
            |cx: &Context, entity: Entity| cx.set_merged(cx.package, entity, true),
        )
        .method("Unmerge()", "Brings its model's parts back.", |cx: &Context, entity: Entity| {
            cx.set_merged(cx.package, entity, false)
        });
}

fn submeshes(cx: &Context, entity: Entity) -> Result<Vec<Table>, Fault> {
    let table =
        |names: [Text; 2]| Table(Value::record(["node", "material"].into_iter().zip(names.map(Value::Text))));
    Ok(cx.submeshes(entity)?.into_iter().map(table).collect())
}
