//! Component types. Each is declared once, in the file that bears its name.

mod animator;
mod audio;
mod block_map;
mod buoyancy;
mod camera;
mod character;
mod collider;
mod collision_layer;
mod constraint;
mod environment_light;
mod gui;
mod gui3d;
mod inheritance;
mod layer_mask;
mod lod;
mod mesh_shadows;
mod mirror;
mod model;
mod msdf_text;
mod particle;
mod reflection_probe;
mod rendering_group;
mod rigidbody;
mod script;
mod tag;
mod terrain;
mod water;

pub(crate) use self::constraint::JOINT_AXES;
use crate::{Data, Field, FieldKind, Problem, Reader, Text, did_you_mean};

/// A kind of component, with the schema that its rows are read by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComponentType {
    /// The row's `type`, such as `COLLIDER`.
    pub name: Text,
    /// One sentence on what it does.
    pub doc: &'static str,
    /// Every field but `type` and the label `name`, which all components have.
    pub fields: Vec<Field>,
}

impl ComponentType {
    /// Declares a type.
    pub fn new(name: &str, doc: &'static str, fields: Vec<Field>) -> Self {
        Self { name: name.into(), doc, fields }
    }
}

/// One row of an entity's `components`, checked against its type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// The name of its [`ComponentType`].
    pub type_name: Text,
    /// The author's name for this row.
    pub label: Option<Text>,
    /// A table of the type's fields, with defaults filled in.
    pub fields: Data,
    /// Unique among its entity's rows. A manifest's rows start with their places.
    pub index: usize,
    /// Its place in the manifest's list, unless a script or a custom property made it.
    pub place: Option<usize>,
    /// The number of the package whose script added it.
    pub maker: Option<u16>,
}

/// The component types that a level may use. The default holds all of Moonlet's own.
#[derive(Clone, Debug)]
pub struct ComponentRegistry {
    types: Vec<ComponentType>,
}

impl Default for ComponentRegistry {
    fn default() -> Self {
        let mut types = vec![
            animator::declare(),
            audio::declare(),
            block_map::declare(),
            buoyancy::declare(),
            camera::declare(),
            character::declare(),
            collider::declare(),
            collision_layer::declare(),
            constraint::declare(),
            environment_light::declare(),
            gui::declare(),
            layer_mask::declare(),
            lod::declare(),
            mesh_shadows::declare(),
            mirror::declare(),
            model::declare(),
            msdf_text::declare(),
            particle::declare(),
            reflection_probe::declare(),
            rendering_group::declare(),
            rigidbody::declare(),
            script::declare(),
            tag::declare(),
            water::declare(),
        ];
        types.extend(gui3d::declare());
        types.extend(terrain::declare());
        types.sort_by(|a, b| a.name.cmp(&b.name));
        Self { types }
    }
}

impl ComponentRegistry {
    /// Adds a type, or replaces the one of that name.
    pub fn register(&mut self, component_type: ComponentType) {
        self.types.retain(|known| known.name != component_type.name);
        self.types.push(component_type);
    }

    /// Every type.
    pub fn types(&self) -> &[ComponentType] {
        &self.types
    }

    /// The type called `name`.
    pub fn get(&self, name: &str) -> Option<&ComponentType> {
        self.types.iter().find(|known| &*known.name == name)
    }

    /// A hint that names the type most like `name`.
    pub fn suggest(&self, name: &str) -> Option<String> {
        did_you_mean(name, self.types.iter().map(|known| &*known.name))
    }

    /// A row to follow `siblings`, from fields as a manifest writes them. Any problem refuses it.
    pub fn make(
        &self,
        type_name: &str,
        fields: &Data,
        siblings: &[Component],
    ) -> Result<Component, Box<Problem>> {
        let fields = fields.fields().map(|(key, value)| (key.clone(), value.clone()));
        let raw = Data::record(fields.chain([("type".into(), Data::Text(type_name.into()))]));
        let index = siblings.iter().map(|row| row.index + 1).max().unwrap_or_default();
        let unknown =
            || Problem::error("unknown-component", format!("there is no component type \"{type_name}\""));
        self.get(type_name).ok_or_else(|| unknown().with_hint(self.suggest(type_name)))?;
        let row = Reader::strictly(|reader| self.read(reader, &raw, index))?.ok_or_else(unknown)?;
        Ok(Component { place: None, ..row })
    }

    /// Reads the component row at the cursor.
    pub(crate) fn read(&self, reader: &mut Reader, raw: &Data, index: usize) -> Option<Component> {
        let Some(name) = raw.get("type").and_then(Data::as_text) else {
            let problem = Problem::error("missing-field", "this component has no \"type\", so it is skipped");
            reader.report(
                problem
                    .with_hint("a component looks like {\"type\": \"TAG\", \"tag\": \"Enemy\"}".to_owned()),
            );
            return None;
        };
        let Some(component_type) = self.get(name) else {
            let message = format!("there is no component type \"{name}\", so it is skipped");
            reader.report(Problem::warning("unknown-component", message).with_hint(self.suggest(name)));
            return None;
        };
        let label = raw.get("name").filter(|label| !label.is_nil());
        if let Some(label) = label.filter(|label| label.as_text().is_none()) {
            reader.at_key("name", |reader| reader.wrong_type("name", &FieldKind::Text, label));
        }
        Some(Component {
            type_name: component_type.name.clone(),
            label: label.and_then(Data::as_text).filter(|label| !label.is_empty()).cloned(),
            fields: reader.record(&component_type.fields, raw, &["type", "name"]),
            index,
            place: Some(index),
            maker: None,
        })
    }
}
