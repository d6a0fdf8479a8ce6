//! The types that scripts see.

use moonlet_sim::{
    BehaviorId, ColliderId, ControlId, Entity, Handle, InnerId, InputActionId, InputMapId, JointId, MediumId,
    PackageId, Simulation, TimerId, Value,
};

/// How scripts come by a class's members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A small immutable value, with a global of the same name that makes one: `vec3`.
    Value,
    /// A handle to something in the world: `Entity`.
    Handle,
    /// A global with properties and methods: `level`.
    Service,
    /// A global with functions: `math`.
    Library,
}

macro_rules! kinds {
    ($($kind:ident: $style:ident = $name:literal,)*) => {
        /// A class of the script API.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind { $($kind,)* }

        impl Kind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            #[inline]
            pub(crate) fn style(self) -> Style {
                match self { $(Self::$kind => Style::$style,)* }
            }
        }
    };
}

kinds! {
    Behavior: Handle = "Behavior",
    Entity: Handle = "Entity",
    Timer: Handle = "Timer",
    Level: Service = "level",
    Time: Service = "time",
    Game: Service = "game",
    Mods: Service = "mods",
    Inner: Handle = "Inner",
    Events: Service = "events",
    Settings: Service = "settings",
    Store: Service = "store",
    Input: Service = "input",
    InputMap: Handle = "InputMap",
    InputAction: Handle = "InputAction",
    Physics: Service = "physics",
    Nav: Service = "nav",
    Body: Handle = "Body",
    Collider: Handle = "Collider",
    Joint: Handle = "Joint",
    Character: Handle = "Character",
    BlockMap: Handle = "BlockMap",
    Terrain: Handle = "Terrain",
    Camera: Handle = "Camera",
    Light: Handle = "Light",
    Material: Handle = "Material",
    Graphics: Service = "graphics",
    Animation: Handle = "Animation",
    Audio: Service = "audio",
    Sound: Handle = "Sound",
    Particles: Handle = "Particles",
    Label: Handle = "Label",
    Water: Handle = "Water",
    Buoyancy: Handle = "Buoyancy",
    Mirror: Handle = "Mirror",
    Gui: Service = "gui",
    Control: Handle = "Control",
    Translate: Library = "tr",
    Test: Service = "test",
    State: Handle = "GameState",
    Vec3: Value = "vec3",
    Vec2: Value = "vec2",
    Quat: Value = "quat",
    Color: Value = "color",
    Math: Library = "math",
    Ease: Library = "ease",
    Precise: Library = "precise",
}

impl Kind {
    /// Whether scripts put members of their own on it.
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Behavior | Self::State)
    }

    /// A handle as the kind and the number that a language stores. A function has neither.
    #[inline]
    pub(crate) fn pack(handle: &Handle) -> Option<(Self, u64)> {
        match handle {
            Handle::Entity(entity) => Some((Self::Entity, entity.to_bits())),
            Handle::Behavior(behavior) => Some((Self::Behavior, behavior.to_bits())),
            Handle::Timer(timer) => Some((Self::Timer, timer.to_bits())),
            Handle::State(package) => Some((Self::State, package.0.into())),
            Handle::InputMap(map) => Some((Self::InputMap, map.0.into())),
            Handle::InputAction(action) => Some((Self::InputAction, action.0.into())),
            Handle::Body(entity) => Some((Self::Body, entity.to_bits())),
            Handle::Character(entity) => Some((Self::Character, entity.to_bits())),
            Handle::BlockMap(entity) => Some((Self::BlockMap, entity.to_bits())),
            Handle::Terrain(entity) => Some((Self::Terrain, entity.to_bits())),
            Handle::Camera(entity) => Some((Self::Camera, entity.to_bits())),
            Handle::Light(entity) => Some((Self::Light, entity.to_bits())),
            Handle::Material(entity) => Some((Self::Material, entity.to_bits())),
            Handle::Animation(entity) => Some((Self::Animation, entity.to_bits())),
            Handle::Sound(sound) => Some((Self::Sound, sound.0)),
            Handle::Particles(particles) => Some((Self::Particles, particles.0)),
            Handle::Label(label) => Some((Self::Label, label.0)),
            Handle::Water(entity) => Some((Self::Water, entity.to_bits())),
            Handle::Buoyancy(entity) => Some((Self::Buoyancy, entity.to_bits())),
            Handle::Mirror(entity) => Some((Self::Mirror, entity.to_bits())),
            Handle::Control(control) => Some((Self::Control, control.to_bits())),
            Handle::Collider(collider) => Some((Self::Collider, collider.to_bits())),
            Handle::Joint(joint) => Some((Self::Joint, joint.to_bits())),
            Handle::Inner(inner) => Some((Self::Inner, inner.to_bits())),
            Handle::Function(_) => None,
        }
    }

    pub(crate) fn unpack(self, bits: u64) -> Option<Handle> {
        match self {
            Self::Entity => Some(Handle::Entity(Entity::from_bits(bits))),
            Self::Behavior => Some(Handle::Behavior(BehaviorId::from_bits(bits))),
            Self::Timer => Some(Handle::Timer(TimerId::from_bits(bits))),
            Self::InputMap => Some(Handle::InputMap(InputMapId(bits as u32))),
            Self::InputAction => Some(Handle::InputAction(InputActionId(bits as u32))),
            Self::Body => Some(Handle::Body(Entity::from_bits(bits))),
            Self::Character => Some(Handle::Character(Entity::from_bits(bits))),
            Self::BlockMap => Some(Handle::BlockMap(Entity::from_bits(bits))),
            Self::Terrain => Some(Handle::Terrain(Entity::from_bits(bits))),
            Self::Camera => Some(Handle::Camera(Entity::from_bits(bits))),
            Self::Light => Some(Handle::Light(Entity::from_bits(bits))),
            Self::Material => Some(Handle::Material(Entity::from_bits(bits))),
            Self::Animation => Some(Handle::Animation(Entity::from_bits(bits))),
            Self::Sound => Some(Handle::Sound(MediumId(bits))),
            Self::Particles => Some(Handle::Particles(MediumId(bits))),
            Self::Label => Some(Handle::Label(MediumId(bits))),
            Self::Water => Some(Handle::Water(Entity::from_bits(bits))),
            Self::Buoyancy => Some(Handle::Buoyancy(Entity::from_bits(bits))),
            Self::Mirror => Some(Handle::Mirror(Entity::from_bits(bits))),
            Self::Control => Some(Handle::Control(ControlId::from_bits(bits))),
            Self::Collider => Some(Handle::Collider(ColliderId::from_bits(bits))),
            Self::Joint => Some(Handle::Joint(JointId::from_bits(bits))),
            Self::Inner => Some(Handle::Inner(InnerId::from_bits(bits))),
            Self::State => Some(Handle::State(PackageId(bits as u16))),
            _ => None,
        }
    }
}

/// The handle to an entity's body.
pub(crate) struct BodyOf(pub(crate) Entity);

/// The handle to an entity's character.
pub(crate) struct CharacterOf(pub(crate) Entity);

/// The handle to an entity's camera.
pub(crate) struct CameraOf(pub(crate) Entity);

/// The handle to an entity's block map.
pub(crate) struct BlockMapOf(pub(crate) Entity);

/// The handle to an entity's terrain.
pub(crate) struct TerrainOf(pub(crate) Entity);

/// The handle to an entity's light.
pub(crate) struct LightOf(pub(crate) Entity);

/// The handle to an entity's material.
pub(crate) struct MaterialOf(pub(crate) Entity);

/// The handle to an entity's animation.
pub(crate) struct AnimationOf(pub(crate) Entity);

/// The handle to a sound.
pub(crate) struct SoundOf(pub(crate) MediumId);

/// The handle to a particle effect.
pub(crate) struct ParticlesOf(pub(crate) MediumId);

/// The handle to a label.
pub(crate) struct LabelOf(pub(crate) MediumId);

/// The handle to an entity's water.
pub(crate) struct WaterOf(pub(crate) Entity);

/// The handle to an entity's buoyancy.
pub(crate) struct BuoyancyOf(pub(crate) Entity);

/// The handle to an entity's mirror.
pub(crate) struct MirrorOf(pub(crate) Entity);

/// The type of a parameter, result or property.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Nothing,
    Any,
    Bool,
    Int,
    Number,
    Text,
    Object(Kind),
    /// A function, or the name of a method.
    Action,
    Either(Box<[Type; 2]>),
    Optional(Box<Type>),
    List(Box<Type>),
    /// Names of any kind, with values of any type.
    Table,
    /// These names, each with its type and a sentence.
    Record(Vec<(&'static str, Type, &'static str)>),
    /// Not written by the caller: the code that follows the call.
    Coroutine,
}

impl Type {
    pub(crate) fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    /// As a message words it: "must be …".
    pub(crate) fn description(&self) -> String {
        match self {
            Self::Nothing | Self::Any | Self::Coroutine => "a value".to_owned(),
            Self::Bool => "true or false".to_owned(),
            Self::Int => "a whole number".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Text => "a string".to_owned(),
            Self::Object(kind) if kind.name().starts_with(['A', 'E', 'I', 'a', 'e', 'i']) => {
                format!("an {}", kind.name())
            }
            Self::Object(kind) => format!("a {}", kind.name()),
            Self::Action => "a function or a method's name".to_owned(),
            Self::Either(types) => format!("{} or {}", types[0].description(), types[1].description()),
            Self::Optional(inner) => inner.description(),
            Self::List(_) => "a list".to_owned(),
            Self::Table | Self::Record(_) => "a table".to_owned(),
        }
    }
}

/// A value's type, as a message words it: "not …".
pub(crate) fn type_name(value: &Value) -> String {
    let of = |kind| Type::Object(kind).description();
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => format!("the number {number}"),
        Value::Float(number) => format!("the number {number}"),
        Value::Text(text) => format!("the string {:?}", text.chars().take(40).collect::<String>()),
        Value::Vec2(_) => of(Kind::Vec2),
        Value::Vec3(_) => of(Kind::Vec3),
        Value::Quat(_) => of(Kind::Quat),
        Value::Color(_) => of(Kind::Color),
        Value::Reference(handle) => Kind::pack(handle).map_or("a function".to_owned(), |(kind, _)| of(kind)),
        Value::List(_) | Value::Table(_) => "a table".to_owned(),
    }
}

/// How both languages print a value. The world is asked for the names behind handles.
pub(crate) fn display(simulation: &Simulation, value: &Value) -> String {
    let call = |kind: Kind, parts: &[f32]| {
        // Adding zero turns -0 into 0.
        let parts: Vec<String> = parts.iter().map(|part| (part + 0.0).to_string()).collect();
        format!("{}({})", kind.name(), parts.join(", "))
    };
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Vec2(vector) => call(Kind::Vec2, &vector.to_array()),
        Value::Vec3(vector) => call(Kind::Vec3, &vector.to_array()),
        Value::Quat(rotation) => call(Kind::Quat, &rotation.to_array()),
        Value::Color(color) => call(Kind::Color, &color.to_array()),
        Value::Reference(Handle::Entity(entity)) => {
            let world = simulation.world();
            format!(
                "Entity({}{})",
                world.name(*entity),
                if world.contains(*entity) { "" } else { ", destroyed" }
            )
        }
        Value::Reference(Handle::Behavior(id)) => {
            format!(
                "Behavior({})",
                simulation.script_of(*id).map_or("ended".into(), |script| script.name.clone())
            )
        }
        Value::Reference(handle) => Kind::pack(handle).map_or("function", |(kind, _)| kind.name()).to_owned(),
        Value::List(items) => {
            format!("{{{}}}", join(items.iter().map(|item| display(simulation, item)).collect()))
        }
        Value::Table(entries) => {
            let entry = |(key, value): &(Value, Value)| {
                let key = key
                    .as_text()
                    .map_or_else(|| format!("[{}]", display(simulation, key)), |key| key.to_string());
                format!("{key} = {}", display(simulation, value))
            };
            format!("{{{}}}", join(entries.iter().map(entry).collect()))
        }
    }
}
