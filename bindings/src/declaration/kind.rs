//! The classes that scripts see, and how a language stores a handle of each.

use moonlet_sim::{
    BehaviorId, ColliderId, ControlId, Entity, Handle, InnerId, InputActionId, InputMapId, JointId, MediumId,
    PackageId, TimerId,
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
    Saves: Service = "saves",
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
    Native: Library = "native",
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
