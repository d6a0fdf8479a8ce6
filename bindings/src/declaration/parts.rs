//! Handles that share their number with other kinds, so each needs a type of its own to be a parameter or a result.

use moonlet_sim::{Entity, Fault, Handle, MediumId, Value};

use super::arguments::parameters;
use super::results::results;
use super::{Frame, FromScript, IntoScript, Kind, Type};

/// Each line is a type, what it holds, how that is made from a number, and its name among the kinds and the handles.
macro_rules! parts {
    ($($rust:ident($id:ty) from $from_bits:path = $kind:ident;)*) => {$(
        pub(crate) struct $rust(pub(crate) $id);

        parameters! {
            $rust: Type::Object(Kind::$kind), |frame, index| frame.object(index, Kind::$kind).map($from_bits).map($rust);
        }

        results! {
            $rust: Type::Object(Kind::$kind), |part| Value::Reference(Handle::$kind(part.0));
        }
    )*};
}

parts! {
    AnimationOf(Entity) from Entity::from_bits = Animation;
    BlockMapOf(Entity) from Entity::from_bits = BlockMap;
    BodyOf(Entity) from Entity::from_bits = Body;
    BuoyancyOf(Entity) from Entity::from_bits = Buoyancy;
    CameraOf(Entity) from Entity::from_bits = Camera;
    CharacterOf(Entity) from Entity::from_bits = Character;
    LightOf(Entity) from Entity::from_bits = Light;
    MaterialOf(Entity) from Entity::from_bits = Material;
    MirrorOf(Entity) from Entity::from_bits = Mirror;
    TerrainOf(Entity) from Entity::from_bits = Terrain;
    WaterOf(Entity) from Entity::from_bits = Water;
    LabelOf(MediumId) from MediumId = Label;
    ParticlesOf(MediumId) from MediumId = Particles;
    SoundOf(MediumId) from MediumId = Sound;
}
