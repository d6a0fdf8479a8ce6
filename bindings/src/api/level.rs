//! `level`: finding, spawning and moving on.

use std::rc::Rc;

use glam::Vec3;
use moonlet_level::{Field, FieldKind, Problem, Text, did_you_mean};
use moonlet_sim::{Action, Entity, Fault, Rule, Script, SpawnOptions, TimerId, Value};

use super::data::as_in_manifest;
use crate::declaration::{
    Api, Context, Finite, FromScript, Kind, Name, Options, OptionsOf, OrName, Plain, Point, Rotation, Type,
    Warned, bad_argument, is_table, type_name,
};
use crate::source::{convert, kind_name};

super::service!(Level);

pub(super) fn declare(api: &mut Api) {
    let level = api.declare(Kind::Level, "The running level.")
        .property("name", "Its file's name without `.scene.json`.", |cx: &Context, _: Level| cx.level().name.clone())
        .property("entities", "A new list of every entity, oldest first.", |cx: &Context, _: Level| cx.world().entities())
        .property("debugEnabled", "The manifest's `debug`, which allows debug keys.", |cx: &Context, _: Level| cx.is_debug_enabled())
        .property(
            "activeCamera",
            "The entity that the picture is taken from. With none, the player orbits the level.",
            |cx: &Context, _: Level| cx.world().active_camera(),
        )
        .writable(|cx: &Context, _: Level, camera: Option<Entity>| cx.world_mut().set_active_camera(camera))
        .method("ById(id)", "The entity with that id.", |cx: &Context, _: Level, id: Text| cx.world().by_id(&id))
        .method("ByName(name)", "The oldest entity of that name. It warns if the level's file has several.", by_name)
        .method("ByTag(tag)", "A new list of the entities with that tag, oldest first.", |cx: &Context, _: Level, tag: Text| {
            cx.world().by_tag(&tag).collect::<Vec<_>>()
        })
        .method(
            "Spawn(template, options)",
            "Copies an entity and all below it, runs the copy's `OnStart`, and gives its root. References inside \
             the copy lead to its own parts. The template is then hidden. It may also be the path of a \
             [prefab](mods.md#prefabs) or a model.",
            spawn,
        )
        .method(
            "Attach(script, options)",
            "Gives that behavior to each entity that matches all of the options, now and later, while the calling behavior lasts.",
            attach,
        )
        .method(
            "HideTemplate(template)",
            "Makes it invisible and inactive. Its copies are neither.",
            |cx: &Context, _: Level, template: Entity| cx.hide_template(template),
        )
        .method(
            "AddUpdater(what)",
            "Calls a function or method with `dt` in every frame, after `OnLateUpdate`, while the calling behavior lasts.",
            add_updater,
        )
        .method(
            "Load(path)",
            "Goes to another level when this frame ends. `path` starts at the project's folder, or is the name of \
             a level beside this one.",
            |cx: &Context, _: Level, Name(path)| cx.load_level(cx.package, &path),
        )
        .method("Restart()", "Loads this level again when this frame ends.", |cx: &Context, _: Level| cx.restart_level())
        .method("Quit()", "Ends the game when this frame ends.", |cx: &Context, _: Level| cx.quit());
    super::saves::declare_on_level(level);
    super::primitives::declare(level);
}

fn by_name(cx: &Context, _: Level, name: Text) -> Warned<Option<Entity>> {
    let world = cx.world();
    let mut namesakes = world.by_name(&name);
    let first = namesakes.next();
    // Copies share their template's name, and that is no surprise.
    let ambiguity = namesakes.next().filter(|&second| world.is_authored(second)).map(|_| {
        let message =
            format!("the name \"{name}\" is ambiguous: several entities have it, and ByName gives the first");
        let hint = "rename one, or use an @exposed entity variable or ByTag".to_owned();
        Problem::warning("ambiguous-name", message).with_hint(hint)
    });
    Warned(first, ambiguity)
}

struct Spawning;

impl OptionsOf for Spawning {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("position", Point::script_type(), "Relative to its parent. The template's by default."),
            ("rotation", Type::Object(Kind::Quat), "Likewise."),
            ("scale", Type::Object(Kind::Vec3), "Likewise."),
            ("parent", Type::Any, "An entity, or `false` for none. The template's by default."),
            ("name", Type::Text, "The template's by default."),
            ("vars", Type::Table, "Values for the root's `@exposed` variables, set before `OnStart`."),
            ("keepTemplate", Type::Bool, "Leaves the template as it is."),
        ]
    }
}

fn spawn(
    cx: &Context,
    _: Level,
    template: OrName<Entity>,
    options: Options<Spawning>,
) -> Result<Entity, Fault> {
    let mut spawn = SpawnOptions::default();
    spawn.position = options.get("position")?.map(|Point(position)| position);
    spawn.rotation = options.get("rotation")?.map(|Rotation(rotation)| rotation);
    spawn.scale = options.get("scale")?.map(|Finite::<Vec3>(scale)| scale);
    spawn.parent = match options.raw("parent") {
        Some(Value::Bool(false) | Value::Nil) => Some(None),
        _ => options.get("parent")?.map(Some),
    };
    spawn.name = options.get("name")?.map(|Name(name)| name);
    spawn.keep_template = options.get("keepTemplate")?.unwrap_or_default();
    if let Some(Plain(variables)) = options.get("vars")? {
        if !is_table(&variables) {
            return Err(bad_argument("the option vars must be a table of values by name"));
        }
        spawn.variables = variables.fields().map(|(name, value)| (name.clone(), value.clone())).collect();
    }
    match template {
        OrName::Handle(template) => {
            for (name, value) in &spawn.variables {
                let owner = cx.world().info(template).map(|_| cx.world().name(template))?;
                let scripts =
                    Vec::from_iter(cx.behaviors_of(template).into_iter().filter_map(|id| cx.script_of(id)));
                check_variable((&owner, &scripts), name, value)?;
            }
            cx.spawn(cx.package, template, spawn)
        }
        OrName::Name(path) => {
            let prefab = cx.prefab(cx.package, &path)?;
            for (name, value) in &spawn.variables {
                check_variable((&path, &cx.root_scripts(&prefab)), name, value)?;
            }
            cx.spawn_prefab(cx.package, &prefab, spawn)
        }
    }
}

/// A value from a script meets the same declaration as one from a level.
fn check_variable((owner, scripts): (&str, &[Rc<Script>]), name: &str, value: &Value) -> Result<(), Fault> {
    let exposed = || scripts.iter().flat_map(|script| &script.variables);
    let Some(field) = exposed().find(|field| &*field.name == name) else {
        let message = format!("no script on \"{owner}\" has an @exposed variable \"{name}\"");
        return Err(Box::new(
            bad_argument(message).with_hint(did_you_mean(name, exposed().map(|it| &*it.name))),
        ));
    };
    if value.as_number().is_some_and(|number| field.clamp(number) != number) {
        return Err(refusal(field, "within its min and max", value));
    }
    check_type(field, value)
}

pub(crate) fn check_type(field: &Field, value: &Value) -> Result<(), Fault> {
    match &field.kind {
        kind if convert(kind, value).is_some() || (value.is_nil() && field.default.is_nil()) => Ok(()),
        FieldKind::Enum(choices) => Err(refusal(field, &format!("one of {}", choices.join(", ")), value)),
        kind => Err(refusal(field, &format!("of type {}", kind_name(kind)), value)),
    }
}

fn refusal(field: &Field, wanted: &str, value: &Value) -> Fault {
    bad_argument(format!("the variable \"{}\" must be {wanted}, not {}", field.name, type_name(value)))
}

fn add_updater(cx: &Context, _: Level, what: Action) -> Result<TimerId, Fault> {
    cx.add_updater(super::owner(cx, "an updater")?, what)
}

struct Attaching;

impl OptionsOf for Attaching {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("tag", Type::Text, "Entities with this tag."),
            ("name", Type::Text, "Entities of this name."),
            ("id", Type::Text, "The entity with this id."),
            ("beside", Type::Text, "Entities that have a behavior of this script."),
            (
                "block",
                Type::Text,
                "The [blocks](block-maps.md#behaviors) of this name, in which `*` stands for any text.",
            ),
            ("vars", Type::Table, "Values for the new behaviors' `@exposed` variables."),
        ]
    }
}

fn attach(cx: &Context, _: Level, Name(script): Name, options: Options<Attaching>) -> Result<TimerId, Fault> {
    let (mut rule, name) = (Rule::default(), |key| options.get(key).map(|name| name.map(|Name(name)| name)));
    (rule.tag, rule.name, rule.id, rule.beside) = (name("tag")?, name("name")?, name("id")?, name("beside")?);
    rule.block = name("block")?;
    if [&rule.tag, &rule.name, &rule.id, &rule.beside, &rule.block].iter().all(|it| it.is_none()) {
        return Err(bad_argument("Attach needs to be told where: give it a tag, name, id, beside or block"));
    }
    let variables = options.get("vars")?.map(|Plain(variables)| ("vars", variables));
    rule.row =
        as_in_manifest(cx, &Value::record([("script", Value::Text(script))].into_iter().chain(variables)))?;
    cx.add_rule(super::owner(cx, "Attach")?, rule)
}
