//! Gives an `@exposed` variable its type, and checks its options and default against that.

use glam::{Vec2, Vec3};
use moonlet_level::{Color, Data, Field, FieldKind, Problem, Text, did_you_mean};

const OPTIONS: [&str; 8] = ["type", "min", "max", "step", "label", "options", "of", "spawnTemplate"];
const TYPES: [&str; 11] =
    ["float", "int", "bool", "string", "enum", "vector2", "vector3", "color", "entity", "file", "list"];
/// What people write for a type, and what it is called here.
const OTHER_TYPE_NAMES: [(&str, &str); 8] = [
    ("number", "float"),
    ("integer", "int"),
    ("boolean", "bool"),
    ("vec2", "vector2"),
    ("vec3", "vector3"),
    ("object", "entity"),
    ("array", "list"),
    ("table", "list"),
];

/// An `@exposed` variable as it is written.
pub(super) struct Declaration {
    pub(super) name: String,
    /// Missing if only running the script can tell.
    pub(super) default: Option<Data>,
    pub(super) options: Vec<(String, Data)>,
    pub(super) doc: String,
    pub(super) line: u32,
}

/// An `@exposed` variable.
pub(crate) struct Variable {
    /// A nil default leaves the variable with whatever the script itself assigns.
    pub(crate) field: Field,
    pub(crate) step: Option<f64>,
    pub(crate) label: Option<Text>,
    pub(crate) is_spawn_template: bool,
    pub(crate) line: u32,
}

/// The name of a kind in `@exposed(type = …)`.
pub(crate) fn kind_name(kind: &FieldKind) -> &'static str {
    let same = |name: &&str| std::mem::discriminant(&kind_named(name)) == std::mem::discriminant(kind);
    TYPES.into_iter().find(same).unwrap_or("float")
}

fn kind_named(name: &str) -> FieldKind {
    match name {
        "int" => FieldKind::Int,
        "bool" => FieldKind::Bool,
        "string" => FieldKind::Text,
        "enum" => FieldKind::Enum(Vec::new()),
        "vector2" => FieldKind::Vec2,
        "vector3" => FieldKind::Vec3,
        "color" => FieldKind::Color,
        "entity" => FieldKind::Entity,
        "file" => FieldKind::File,
        "list" => FieldKind::Float.list(),
        _ => FieldKind::Float,
    }
}

impl Declaration {
    /// Gives nothing if the variable's type cannot be told.
    pub(super) fn check(&self, problems: &mut Vec<Problem>) -> Option<Variable> {
        for (key, _) in self.options.iter().filter(|(key, _)| !OPTIONS.contains(&key.as_str())) {
            let hint = did_you_mean(key, OPTIONS).unwrap_or_else(|| format!("it has {}", OPTIONS.join(", ")));
            problems.push(self.fault(&format!("has the unknown option \"{key}\""), hint).into_warning());
        }
        let kind = self.kind().map_err(|problem| problems.push(*problem)).ok()?;
        let mut option = |key: &str, wanted: FieldKind| {
            let value = convert(&wanted, self.option(key)?);
            if value.is_none() {
                problems.push(self.fault(&format!("needs {} for its {key}", wanted.description()), None));
            }
            value
        };
        let [min, max, step] = ["min", "max", "step"].map(|key| option(key, FieldKind::Float)?.as_number());
        let label = option("label", FieldKind::Text).and_then(|label| label.as_text().cloned());
        let is_spawn_template = option("spawnTemplate", FieldKind::Bool) == Some(Data::Bool(true));
        if is_spawn_template && kind != FieldKind::Entity && kind != FieldKind::Entity.list() {
            problems.push(self.fault("is no entity, so spawnTemplate does nothing", None).into_warning());
        }
        let default = self.typed_default(&kind, problems);
        let mut field = Field::new(&self.name, kind, default, &self.doc);
        if min.zip(max).is_some_and(|(min, max)| min > max) {
            problems.push(self.fault("has a min above its max", "swap the two".to_owned()));
        } else {
            (field.min, field.max) = (min, max);
        }
        if let Some(default) = field.default.as_number().filter(|&default| field.clamp(default) != default) {
            let hint = format!("did you mean {}?", field.clamp(default));
            problems.push(
                self.fault(&format!("defaults to {default}, outside its own range"), hint).into_warning(),
            );
        }
        Some(Variable { field, step, label, is_spawn_template, line: self.line })
    }

    fn option(&self, key: &str) -> Option<&Data> {
        self.options.iter().rfind(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn fault(&self, predicate: &str, hint: impl Into<Option<String>>) -> Problem {
        Problem::error("bad-exposed", format!("the @exposed variable \"{}\" {predicate}", self.name))
            .with_hint(hint)
    }

    fn kind(&self) -> Result<FieldKind, Box<Problem>> {
        let refuse = |predicate, hint: &str| Box::new(self.fault(predicate, hint.to_owned()));
        if self.name == "entity" {
            return Err(refuse("would hide the behavior's own entity", "give it another name"));
        }
        let default = self.default.as_ref();
        let has_fraction =
            self.options.iter().any(|(_, value)| value.as_number().is_some_and(|it| it.fract() != 0.0));
        let kind = match self.kind_option("type")? {
            Some(kind) => kind,
            None if self.option("of").is_some() => kind_named("list"),
            None if self.option("options").is_some() => kind_named("enum"),
            None if self.option("spawnTemplate").is_some() && default == Some(&Data::Nil) => {
                FieldKind::Entity
            }
            // Rhai's `0` is an integer, but not beside `step = 0.1`.
            None if has_fraction && matches!(default, Some(Data::Int(_))) => FieldKind::Float,
            None => default.and_then(infer).ok_or_else(|| {
                refuse("has no type that its default shows", "name one, as in @exposed(type = \"entity\")")
            })?,
        };
        match kind {
            FieldKind::List(_) => {
                let items = default.map_or(&[][..], Data::items);
                let widest = items.iter().find(|item| matches!(item, Data::Float(_))).or(items.first());
                match self.kind_option("of")?.or_else(|| infer(widest?)) {
                    Some(FieldKind::List(_) | FieldKind::Enum(_) | FieldKind::File) => Err(refuse(
                        "is a list of a type that lists cannot hold",
                        "they hold float, int, string, bool, vector2, vector3, color or entity",
                    )),
                    Some(item) => Ok(item.list()),
                    None => {
                        Err(refuse("does not say what it lists", "add `of`, as in @exposed(of = \"entity\")"))
                    }
                }
            }
            FieldKind::Enum(_) => {
                let choices = self.option("options").map_or(&[][..], Data::items).iter();
                let choices: Option<Vec<Text>> = choices.map(|choice| choice.as_text().cloned()).collect();
                choices.filter(|choices| !choices.is_empty()).map(FieldKind::Enum).ok_or_else(|| {
                    refuse(
                        "needs strings to choose from",
                        "add them, as in @exposed(options = {\"slow\", \"fast\"})",
                    )
                })
            }
            other => Ok(other),
        }
    }

    fn kind_option(&self, key: &str) -> Result<Option<FieldKind>, Box<Problem>> {
        let Some(value) = self.option(key) else { return Ok(None) };
        let name = value.as_text().map_or("", |name| name);
        if TYPES.contains(&name) {
            return Ok(Some(kind_named(name)));
        }
        let known = OTHER_TYPE_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        let hint =
            known.map(|(_, ours)| format!("did you mean \"{ours}\"?")).or_else(|| did_you_mean(name, TYPES));
        let hint = hint.unwrap_or_else(|| format!("the types are {}", TYPES.join(", ")));
        Err(Box::new(self.fault(&format!("has the unknown type {value}"), hint)))
    }

    fn typed_default(&self, kind: &FieldKind, problems: &mut Vec<Problem>) -> Data {
        let Some(default) = &self.default else { return Data::Nil };
        convert(kind, default).unwrap_or_else(|| {
            let (wanted, hint) = match (kind, default) {
                (_, Data::Nil) => return kind.empty_value(),
                (FieldKind::Enum(choices), Data::Text(text)) => (
                    "one of its options".to_owned(),
                    did_you_mean(text, choices.iter().map(|choice| &**choice)),
                ),
                (FieldKind::Entity, _) => {
                    ("nil".to_owned(), Some("choose the entity in the level".to_owned()))
                }
                (FieldKind::List(item), _) => (format!("a list of {}", kind_name(item)), None),
                _ => (kind.description().to_owned(), None),
            };
            problems.push(self.fault(&format!("must default to {wanted}, not {default}"), hint));
            kind.empty_value()
        })
    }
}

fn infer(default: &Data) -> Option<FieldKind> {
    Some(kind_named(match default {
        Data::Bool(_) => "bool",
        Data::Int(_) => "int",
        Data::Float(_) => "float",
        Data::Text(_) => "string",
        Data::Vec2(_) => "vector2",
        Data::Vec3(_) => "vector3",
        Data::Color(_) => "color",
        Data::List(_) => "list",
        _ => return None,
    }))
}

/// `value` as a `kind`, if it is one or plainly stands for one.
pub(crate) fn convert<Reference: Clone>(
    kind: &FieldKind,
    value: &Data<Reference>,
) -> Option<Data<Reference>> {
    let number = value.as_number().filter(|number| number.is_finite());
    let numbers: Option<Vec<f32>> = value.items().iter().map(|item| Some(item.as_number()? as f32)).collect();
    match (kind, value, numbers.as_deref()) {
        (FieldKind::Float, ..) => number.map(Data::Float),
        (FieldKind::Int, Data::Float(_), _) => {
            number.filter(|it| it.fract() == 0.0).map(|it| Data::Int(it as i64))
        }
        (FieldKind::Enum(choices), Data::Text(text), _) => choices.contains(text).then(|| value.clone()),
        (FieldKind::Vec2, _, Some(&[x, y])) => Some(Data::Vec2(Vec2::new(x, y))),
        (FieldKind::Vec3, _, Some(&[x, y, z])) => Some(Data::Vec3(Vec3::new(x, y, z))),
        (FieldKind::Color, _, Some(&[r, g, b])) => Some(Data::Color(Color::rgb(r, g, b))),
        (FieldKind::Color, Data::Vec3(light), _) => Some(Data::Color(Color::rgb(light.x, light.y, light.z))),
        (FieldKind::List(item), Data::List(items), _) => {
            items.iter().map(|value| convert(item, value)).collect::<Option<_>>().map(Data::List)
        }
        (FieldKind::Bool, Data::Bool(_), _)
        | (FieldKind::Int, Data::Int(_), _)
        | (FieldKind::Text | FieldKind::File, Data::Text(_), _)
        | (FieldKind::Vec2, Data::Vec2(_), _)
        | (FieldKind::Vec3, Data::Vec3(_), _)
        | (FieldKind::Color, Data::Color(_), _)
        | (FieldKind::Entity, Data::Nil | Data::Reference(_), _) => Some(value.clone()),
        _ => None,
    }
}
