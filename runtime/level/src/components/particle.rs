use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::file("file", "The JSON file of the particle system."),
        Field::bool("gpu", false, "Asks for the particles to be moved on the graphics card."),
        Field::bool("autoStart", true, "Emits as the level starts."),
        Field::bool("attachToEntity", true, "Moves the emitter with the entity."),
        Field::int("capacity", 0, "The most particles alive at once; 0 keeps the file's number.")
            .at_least(0.0),
    ];
    ComponentType::new("PARTICLE", "Emits particles.", fields)
}
