//! What scripts hand to the engine and to each other.

use std::any::Any;
use std::rc::Rc;

use moonlet_level::{Data, Problem};

use crate::{
    BehaviorId, ColliderId, ControlId, Entity, InnerId, InputActionId, InputMapId, JointId, MediumId,
    PackageId, TimerId,
};

/// Plain data, with handles in place of ids.
pub type Value = Data<Handle>;

/// Something that a script refers to and cannot copy.
#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    /// An entity, living or destroyed.
    Entity(Entity),
    /// One instance of a script.
    Behavior(BehaviorId),
    /// A timer, tween or updater.
    Timer(TimerId),
    /// A package's `game.state`.
    State(PackageId),
    /// A group of input actions.
    InputMap(InputMapId),
    /// An input action.
    InputAction(InputActionId),
    /// An entity's body.
    Body(Entity),
    /// An entity's character.
    Character(Entity),
    /// An entity's block map.
    BlockMap(Entity),
    /// An entity's terrain.
    Terrain(Entity),
    /// An entity's camera.
    Camera(Entity),
    /// An entity's light.
    Light(Entity),
    /// An entity's material.
    Material(Entity),
    /// An entity's animation.
    Animation(Entity),
    /// An entity's water.
    Water(Entity),
    /// What lets an entity float.
    Buoyancy(Entity),
    /// An entity's mirror.
    Mirror(Entity),
    /// A sound, playing or not.
    Sound(MediumId),
    /// A particle effect.
    Particles(MediumId),
    /// Text in the world.
    Label(MediumId),
    /// A part of a GUI.
    Control(ControlId),
    /// One shape of a body.
    Collider(ColliderId),
    /// A joint, whole or broken.
    Joint(JointId),
    /// What a wrapper wraps.
    Inner(InnerId),
    /// A script's function.
    Function(Function),
}

impl Handle {
    /// For one of an entity's parts, such as its body: that entity.
    pub(crate) fn whole(&self) -> Option<Entity> {
        match *self {
            Self::Animation(entity)
            | Self::BlockMap(entity)
            | Self::Body(entity)
            | Self::Buoyancy(entity)
            | Self::Camera(entity)
            | Self::Character(entity)
            | Self::Light(entity)
            | Self::Material(entity)
            | Self::Mirror(entity)
            | Self::Terrain(entity)
            | Self::Water(entity) => Some(entity),
            _ => None,
        }
    }
}

/// A function or paused coroutine. Only the script host that made it can look inside.
#[derive(Clone, Debug)]
pub struct Function(pub Rc<dyn Any>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Why a request from a script failed. The script host adds the file and line.
pub type Fault = Box<Problem>;

pub(crate) fn fault(code: &'static str, message: impl Into<String>) -> Fault {
    Box::new(Problem::error(code, message))
}
