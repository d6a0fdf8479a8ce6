//! Checks a level against the scripts that it names and the features that this runtime has.

use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{Component, Data, Level, LevelEntity, Package, Problem, Reader, Text, did_you_mean};

use crate::fields::Fields;
use crate::physics::{MAX_LAYERS, Space, Warning};
use crate::world::LOOK_TYPES;
use crate::{Fault, Physics, Script, World, input};

/// As [`ScriptHost::find`](crate::ScriptHost::find), within the level's package.
type FindScript<'a> = dyn Fn(&str) -> Result<Option<Rc<Script>>, Fault> + 'a;

/// Every other component type is read, checked and visible to scripts, and gives a warning.
const ACTED_ON: [&str; 8] =
    ["CAMERA", "CHARACTER", "COLLIDER", "COLLISION_LAYER", "CONSTRAINT", "RIGIDBODY", "SCRIPT", "TAG"];

/// Whether a component of this type has an effect.
pub fn acts_on(component_type: &str) -> bool {
    ACTED_ON.contains(&component_type) || LOOK_TYPES.contains(&component_type)
}

/// Adds every problem of `level` that shows without running a script.
pub fn check_level(level: &Level, find_script: &FindScript, problems: &mut Vec<Problem>) {
    let reader = &mut level.reader(problems);
    // Each feature with the first place that uses it, and the number of uses.
    let mut unsupported: BTreeMap<String, (&LevelEntity, Place, usize)> = BTreeMap::new();
    for entity in &level.entities {
        let mut note =
            |feature: String, place| unsupported.entry(feature).or_insert((entity, place, 0)).2 += 1;
        for component in entity.components.iter() {
            let place = Place::Component(component.index);
            if !acts_on(&component.type_name) {
                note(format!("the {} component", component.type_name), place);
            } else if &*component.type_name == "SCRIPT" {
                place.visit(reader, entity, |reader| {
                    check_script_row(reader, component, find_script);
                    check_input_map(reader, level, component, find_script);
                });
            } else if &*component.type_name == "CAMERA" {
                place.visit(reader, entity, |reader| check_camera_row(reader, entity, component));
            }
        }
        for (feature, key) in unsupported_blocks(entity) {
            note(feature.to_owned(), Place::Block(key));
        }
    }
    for (feature, (entity, place, uses)) in unsupported {
        let others = if uses > 1 { format!(" (used {uses} times)") } else { String::new() };
        place.visit(reader, entity, |reader| reader.report(not_supported(&format!("{feature}{others}"))));
    }
    if let Some(block) = level.scene.fields.get("inputActions") {
        reader.at_key("scene", |reader| reader.at_key("inputActions", |reader| input::check(reader, block)));
    }
    if level.scene.fields.get("collisionLayers").is_some_and(|block| block.rows("layers").len() > MAX_LAYERS)
    {
        let problem = Problem::warning(
            "out-of-range",
            format!("there are over {MAX_LAYERS} layers, so all are ignored"),
        );
        reader.at_key("scene", |reader| reader.at_key("collisionLayers", |reader| reader.report(problem)));
    }
    for key in ["materials", "detailMaps"] {
        if level.settings.get(key).is_some_and(|rows| !rows.items().is_empty()) {
            reader.at_key(key, |reader| reader.report(not_supported(&format!("the list of {key}"))));
        }
    }
}

/// Adds the problems that playing `level` would meet in making its bodies and joints.
pub fn check_bodies(level: &Rc<Level>, problems: &mut Vec<Problem>) {
    let (mut world, mut space) = (World::new(0), Space::default());
    space.reset(level);
    let entities = world.populate(level);
    Physics { space: &mut space, world: &mut world }.adopt(&entities);
    report_warnings(&world, space.take_warnings(), problems);
}

/// Places each warning at its row of the manifest if it has one, and else names its entity.
pub(crate) fn report_warnings(world: &World, warnings: Vec<Warning>, problems: &mut Vec<Problem>) {
    let source_of = |warning: &Warning| world.info(warning.entity).ok()?.source.as_ref();
    let level_of = |warning: &Warning| source_of(warning).map(|source| Rc::as_ptr(&source.level));
    let mut unplaced = Vec::new();
    // One reader finds many lines quicker than many would.
    for run in warnings.chunk_by(|a, b| level_of(a) == level_of(b)) {
        let mut reader = source_of(&run[0]).map(|source| source.level.reader(problems));
        for warning @ Warning { entity, row, problem } in run {
            let row = world
                .info(*entity)
                .ok()
                .and_then(|info| info.components.iter().find(|it| Some(it.index) == *row));
            let source = source_of(warning).filter(|_| row.is_some_and(|row| row.maker.is_none()));
            if let (Some(reader), Some(source), Some(place)) =
                (&mut reader, source, row.and_then(|row| row.place))
            {
                Place::Component(place)
                    .visit(reader, source.entity(), |reader| reader.report(problem.clone()));
            } else {
                let mut problem = problem.clone();
                problem.file = source.map(|source| source.level.file().to_owned());
                problem.message = format!("\"{}\": {}", world.name(*entity), problem.message);
                unplaced.push(problem);
            }
        }
    }
    problems.extend(unplaced);
}

/// Adds a warning for each of a package's `[actions]` that names no control.
pub fn check_actions(package: &Package, problems: &mut Vec<Problem>) {
    for action in &package.actions {
        input::declared_bindings(package, action, problems);
    }
}

fn check_camera_row(reader: &mut Reader, entity: &LevelEntity, row: &Component) {
    let lack = if entity.camera.is_none() && entity.blocks.get("camera").is_none() {
        "this object is no camera"
    } else if row.fields.text("cameraType") == "FOLLOW" && row.fields.get("target").is_none() {
        "there is no target to follow"
    } else {
        return;
    };
    reader.report(Problem::warning("bad-camera", format!("{lack}, so the CAMERA component has no effect")));
}

pub(crate) fn not_supported(feature: &str) -> Problem {
    Problem::warning("not-supported", format!("{feature} is not supported yet, and has no effect"))
}

fn unsupported_blocks(entity: &LevelEntity) -> impl Iterator<Item = (&'static str, &'static str)> {
    let field = |block, key| entity.blocks.get(block).and_then(|block| block.get(key));
    let is = |block, kind| field(block, "type").and_then(Data::as_text).is_some_and(|text| &**text == kind);
    let blocks = [
        (field("animation", "autoPlay") == Some(&Data::Bool(true)), "animation autoplay", "animation"),
        (is("camera", "PANO"), "a PANO lens", "camera"),
    ];
    blocks.into_iter().filter(|(is_used, ..)| *is_used).map(|(_, feature, key)| (feature, key))
}

#[derive(Clone, Copy)]
enum Place {
    Component(usize),
    Block(&'static str),
}

impl Place {
    fn visit(self, reader: &mut Reader, entity: &LevelEntity, visit: impl FnOnce(&mut Reader)) {
        reader.at_row(entity.row.unwrap_or_default(), Some(&entity.name), |reader| match self {
            Self::Component(index) => reader.at_key("components", |reader| reader.at_index(index, visit)),
            Self::Block(key) => reader.at_key(key, visit),
        });
    }
}

pub(crate) fn check_script_row(reader: &mut Reader, component: &Component, find_script: &FindScript) {
    let script = match find_script(script_name(component)) {
        Ok(Some(script)) => script,
        Ok(None) => return,
        Err(problem) => return reader.at_key("script", |reader| reader.report(*problem)),
    };
    reader.at_key("vars", |reader| {
        let Some(vars) = component.fields.get("vars") else { return };
        if !matches!(vars, Data::Table(_)) {
            return reader
                .report(Problem::error("wrong-type", format!("\"vars\" must be an object, not {vars}")));
        }
        authored_variables(reader, &script, component);
        let exposed = || script.variables.iter().map(|variable| &*variable.name);
        for (key, _) in vars.fields().filter(|(key, _)| !exposed().any(|name| name == &***key)) {
            let message =
                format!("{} has no @exposed variable \"{key}\", so the value is ignored", script.file);
            let problem =
                Problem::warning("unknown-variable", message).with_hint(did_you_mean(key, exposed()));
            reader.at_key(key.clone(), |reader| reader.report(problem));
        }
    });
}

fn check_input_map(reader: &mut Reader, level: &Level, component: &Component, find_script: &FindScript) {
    let Ok(Some(script)) = find_script(script_name(component)) else { return };
    let Some(wanted) = &script.input_map else { return };
    let maps = level.scene.fields.get("inputActions").map_or(&[][..], |block| block.rows("maps"));
    let names = || maps.iter().map(|map| map.text("name")).chain(maps.is_empty().then_some("Player"));
    if !names().any(|name| name == &**wanted) {
        let message = format!("{} reads the input map \"{wanted}\", which this level lacks", script.file);
        reader.report(Problem::warning("unknown-action", message).with_hint(did_you_mean(wanted, names())));
    }
}

pub(crate) fn script_name(component: &Component) -> &str {
    component.fields.text("script")
}

/// The usable values in a SCRIPT row's `vars`, typed as the script declares them.
pub(crate) fn authored_variables(
    reader: &mut Reader,
    script: &Script,
    component: &Component,
) -> Vec<(Text, Data)> {
    let Some(vars) = component.fields.get("vars") else { return Vec::new() };
    let read = |field: &moonlet_level::Field| Some((field.name.clone(), reader.field_of(vars, field)?));
    script.variables.iter().filter_map(read).collect()
}
