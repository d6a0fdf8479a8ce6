//! Checks a level against the scripts that it names, and for what only the simulation knows.

use std::rc::Rc;

use moonlet_level::{Component, Data, Level, LevelEntity, Package, Problem, Reader, Text, did_you_mean};

use crate::animation::{block_of, is_self_directed};
use crate::fields::Fields;
use crate::physics::{MAX_LAYERS, Space, Warning};
use crate::simulation::{BLOCK_MAP, MODEL};
use crate::{Animation, Entity, EntityInfo, Fault, Physics, Script, World, input};

/// As [`ScriptHost::find`](crate::ScriptHost::find), within the level's package.
type FindScript<'a> = dyn Fn(&str) -> Result<Option<Rc<Script>>, Fault> + 'a;

/// Adds every problem of `level` that shows without running a script.
pub fn check_level(level: &Level, find_script: &FindScript, problems: &mut Vec<Problem>) {
    let reader = &mut level.reader(problems);
    for entity in &level.entities {
        for component in entity.components.iter() {
            let place = Place::Component(component.index);
            if &*component.type_name == "SCRIPT" {
                place.visit(reader, entity, |reader| {
                    check_script_row(reader, component, find_script);
                    check_input_map(reader, level, component, find_script);
                });
            } else if &*component.type_name == BLOCK_MAP {
                for (index, row) in component.fields.rows("behaviors").iter().enumerate() {
                    let Err(problem) = find_script(row.text("script")) else { continue };
                    let report =
                        |reader: &mut Reader| reader.at_index(index, |reader| reader.report(*problem));
                    place.visit(reader, entity, |reader| reader.at_key("behaviors", report));
                }
            } else if &*component.type_name == "CAMERA" {
                place.visit(reader, entity, |reader| check_camera_row(reader, entity, component));
            }
        }
        if entity.blocks.get("camera").is_some_and(|block| block.text("type") == "PANO") {
            let problem =
                Problem::warning("not-supported", "a PANO lens is not supported, so it is drawn as PERSP");
            Place::Block("camera").visit(reader, entity, |reader| reader.report(problem));
        }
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
}

/// Adds the problems that playing `level` would meet in making its bodies and joints, and in finding its clips.
pub fn check_entities(level: &Rc<Level>, problems: &mut Vec<Problem>) {
    let (mut world, mut space) = (World::new(0), Space::default());
    space.reset(level);
    let entities = world.populate(level);
    Physics { space: &mut space, world: &mut world }.adopt(&entities);
    // A model's meshes and clips are not here.
    let has_model = |entity| {
        world
            .subtree(entity)
            .into_iter()
            .flat_map(|it| world.info(it))
            .any(|it| it.rows(MODEL).next().is_some())
    };
    let mut warnings = space.take_warnings();
    warnings.retain(|warning| !has_model(warning.entity));
    report_warnings(&world, warnings, problems);
    report_warnings(&world, entities.iter().filter_map(|&it| check_uvs(&world, it)).collect(), problems);
    // Where a row lists its clips, the level's own advice has gone by that.
    let is_unadvised = |info: &EntityInfo| {
        is_self_directed(info) && block_of(info).is_none_or(|it| it.rows("clips").is_empty())
    };
    for (entity, info) in
        entities.into_iter().filter_map(|it| Some((it, world.info(it).ok().filter(|it| is_unadvised(it))?)))
    {
        if !has_model(entity) {
            check_clips(info, &Animation::new(&world, entity), problems);
        }
    }
}

/// Adds a warning for each clip that the entity's block or ANIMATOR names, and that it does not have.
pub(crate) fn check_clips(info: &EntityInfo, animation: &Animation, problems: &mut Vec<Problem>) {
    let animator = info.rows("ANIMATOR").next();
    let autoplay =
        block_of(info).filter(|block| block.flag("autoPlay") && animator.is_none()).map(|it| it.text("clip"));
    let states =
        animator.into_iter().flat_map(|row| row.fields.rows("states")).map(|state| state.text("clip"));
    let names = states.chain(autoplay.filter(|name| !animation.clips().any(|clip| clip.contains(name))));
    let place = animator.map_or(Some(Place::Block("animation")), |row| row.place.map(Place::Component));
    for problem in names.filter_map(|name| Some(animation.find(name).err()?.into_warning())) {
        match info.source.as_ref().zip(place) {
            Some((source, place)) => {
                place.visit(&mut source.level.reader(problems), source.entity(), |it| it.report(problem))
            }
            None => problems.push(problem),
        }
    }
}

/// A GUI on a mesh needs its UVs.
pub(crate) fn check_uvs(world: &World, entity: Entity) -> Option<Warning> {
    let info = world.info(entity).ok()?;
    let row =
        info.components.iter().find(|row| &*row.type_name == "GUI" && row.fields.text("mode") == "MESH")?;
    let problem = Problem::warning("bad-gui", "this mesh has no UVs, so its GUI cannot be seen");
    let problem = problem.with_hint("unwrap the mesh, and export it again".to_owned());
    let has_none = info.shape.as_ref()?.mesh.primitives.iter().all(|it| it.uvs[0].is_empty());
    has_none.then_some(Warning { entity, row: Some(row.index), problem })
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

/// Whether the level's own advice tells of it already, at the row that names the file.
pub(crate) fn is_advised(problem: &Problem) -> bool {
    ["missing-file", "bad-path"].contains(&problem.code) && problem.path.is_none()
}

/// Adds those of `found` that are not there yet, since many rows may name one file.
pub(crate) fn add_new(problems: &mut Vec<Problem>, found: impl IntoIterator<Item = Problem>) {
    for problem in found {
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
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

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Component(usize),
    Block(&'static str),
}

impl Place {
    pub(crate) fn visit(self, reader: &mut Reader, entity: &LevelEntity, visit: impl FnOnce(&mut Reader)) {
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
