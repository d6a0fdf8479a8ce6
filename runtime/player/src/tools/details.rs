//! One entity in words: its pose, its scripts' variables and its components.

use glam::EulerRot;
use moonlet_level::{Data, Text};
use moonlet_sim::{Entity, Handle, Simulation, Value, World};
use moonlet_view::{Row, Tone};

/// A script's tables and texts may be of any size.
const MAX_ENTRIES: usize = 50;
const MAX_DEPTH: usize = 4;
const MAX_ROWS: usize = 2000;
const MAX_CHARACTERS: usize = 100;

pub(super) fn rows(simulation: &Simulation, entity: Entity) -> Vec<Row> {
    let scripts: Vec<(Text, _)> = (simulation.behaviors_of(entity).into_iter())
        .filter_map(|id| {
            Some((simulation.script_of(id)?.file.clone(), simulation.behavior(id).ok()?.variables()))
        })
        .collect();
    let world = &simulation.world();
    let (Ok(info), Ok(pose)) = (world.info(entity), world.pose(entity)) else { return Vec::new() };
    let mut page = Page { simulation, world, rows: Vec::new() };

    page.heading(&world.name(entity));
    let (yaw, pitch, roll) = pose.rotation.to_euler(EulerRot::YXZ);
    page.line(1, "id", &world.id(entity));
    page.line(1, "tag", &world.tag(entity));
    page.line(1, "active", &info.active.to_string());
    page.line(1, "visible", &info.visible.to_string());
    page.line(1, "position", &numbers("vec3", pose.position.to_array()));
    page.line(1, "rotation", &numbers("degrees", [pitch, yaw, roll].map(f32::to_degrees)));
    page.line(1, "scale", &numbers("vec3", pose.scale.to_array()));
    if let Some(shape) = &info.shape {
        page.line(1, "triangles", &shape.triangle_count().to_string());
    }
    for (file, variables) in scripts {
        page.heading(&file);
        variables.iter().for_each(|(name, value)| page.value(1, name, value));
    }
    for component in info.components.iter().filter(|component| &*component.type_name != "SCRIPT") {
        page.heading(&format!("{} {}", component.type_name, component.label.as_deref().unwrap_or_default()));
        let fields = world.resolve(entity, &component.fields);
        fields.fields().for_each(|(name, value)| page.value(1, name, value));
    }
    page.rows
}

struct Page<'a> {
    simulation: &'a Simulation,
    world: &'a World,
    rows: Vec<Row>,
}

impl Page<'_> {
    fn heading(&mut self, title: &str) {
        self.rows.push(Row::new(Tone::Heading, format!("{title:.MAX_CHARACTERS$}")));
    }

    fn line(&mut self, depth: usize, name: &str, value: &str) {
        let text = format!("{}{name:.MAX_CHARACTERS$} = {value:.MAX_CHARACTERS$}", "  ".repeat(depth));
        self.rows.push(Row::new(Tone::Plain, text));
    }

    fn value(&mut self, depth: usize, name: &str, value: &Value) {
        if self.rows.len() >= MAX_ROWS {
            return;
        }
        self.line(depth, name, &self.brief(value));
        match value {
            _ if depth == MAX_DEPTH => {}
            Data::List(items) => {
                for (index, item) in items.iter().take(MAX_ENTRIES).enumerate() {
                    self.value(depth + 1, &format!("[{}]", index + 1), item);
                }
            }
            Data::Table(entries) => {
                for (key, item) in entries.iter().take(MAX_ENTRIES) {
                    let key =
                        key.as_text().cloned().unwrap_or_else(|| format!("[{}]", self.brief(key)).into());
                    self.value(depth + 1, &key, item);
                }
            }
            _ => {}
        }
    }

    fn brief(&self, value: &Value) -> String {
        match value {
            Data::Nil => "nil".to_owned(),
            Data::Bool(value) => value.to_string(),
            Data::Int(value) => value.to_string(),
            Data::Float(value) => number(*value),
            Data::Text(text) => format!("\"{text:.MAX_CHARACTERS$}\""),
            Data::Vec2(value) => numbers("vec2", value.to_array()),
            Data::Vec3(value) => numbers("vec3", value.to_array()),
            Data::Quat(value) => numbers("quat", value.to_array()),
            Data::Color(value) => numbers("color", value.to_array()),
            Data::Reference(handle) => self.handle(handle),
            Data::List(items) => format!("list of {}", items.len()),
            Data::Table(entries) => format!("table of {}", entries.len()),
        }
    }

    fn handle(&self, handle: &Handle) -> String {
        let named = |kind, entity| {
            let state = if self.world.contains(entity) { "" } else { " (destroyed)" };
            format!("{kind} \"{:.MAX_CHARACTERS$}\"{state}", self.world.name(entity))
        };
        match *handle {
            Handle::Entity(entity) => named("entity", entity),
            Handle::Body(entity) => named("body of", entity),
            Handle::Character(entity) => named("character of", entity),
            Handle::Camera(entity) => named("camera of", entity),
            Handle::Light(entity) => named("light of", entity),
            Handle::Material(entity) => named("material of", entity),
            Handle::Behavior(id) => match self.simulation.script_of(id) {
                Some(script) => format!("behavior {}", script.name),
                None => "behavior (ended)".to_owned(),
            },
            Handle::Function(_) => "function".to_owned(),
            Handle::Timer(_) => "timer".to_owned(),
            Handle::Joint(_) => "joint".to_owned(),
            Handle::Collider(_) => "collider".to_owned(),
            _ => "handle".to_owned(),
        }
    }
}

fn numbers<const COUNT: usize>(kind: &str, values: [impl Into<f64>; COUNT]) -> String {
    format!("{kind}({})", values.map(|value| number(value.into())).join(", "))
}

/// To a thousandth, and never "-0".
fn number(value: f64) -> String {
    if value.abs() < 1e12 {
        ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
    } else {
        format!("{value:.3e}")
    }
}
