use crate::{ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let kinds = ["ARC", "FREE", "UNIVERSAL", "FOLLOW", "GEOSPATIAL"];
    let flying = |field: Field| field.when("cameraType", &["FREE", "UNIVERSAL"]);
    let orbiting = |field: Field| field.when("cameraType", &["ARC", "GEOSPATIAL"]);
    let following = |field: Field| field.when("cameraType", &["FOLLOW"]);
    let global = |field: Field| field.when("cameraType", &["GEOSPATIAL"]);
    let fields = vec![
        Field::choice("cameraType", &kinds, "Whether the camera orbits, flies, follows or circles a globe."),
        Field::bool("attachControl", true, "Lets the player steer it."),
        Field::record("keys", keys(), "The keys that steer it."),
        flying(Field::float("speed", 1.0, "Multiplies the flying speed.").at_least(0.0)),
        flying(
            Field::float("inertia", 0.9, "The share of its motion that carries into the next frame.")
                .between(0.0, 1.0),
        ),
        flying(Field::bool("lockRoll", false, "Keeps the horizon level.")),
        Field::entity("target", "The entity to orbit or follow.").when("cameraType", &["ARC", "FOLLOW"]),
        Field::float("radius", 10.0, "How far ahead the pivot lies when there is no target, in metres.")
            .unit(Unit::Metres)
            .at_least(0.0)
            .when("cameraType", &["ARC"]),
        Field::bool("trackTarget", false, "Moves the pivot with the target.").when("cameraType", &["ARC"]),
        orbiting(
            Field::float("lowerRadius", 0.0, "The nearest zoom, in metres; 0 is no limit.")
                .unit(Unit::Metres)
                .at_least(0.0),
        ),
        orbiting(
            Field::float("upperRadius", 0.0, "The farthest zoom, in metres; 0 is no limit.")
                .unit(Unit::Metres)
                .at_least(0.0),
        ),
        orbiting(Field::float("orbitSpeed", 1.0, "Multiplies the speed of orbiting.")),
        orbiting(Field::float("zoomSpeed", 1.0, "Multiplies the speed of zooming.")),
        orbiting(Field::float("panSpeed", 1.0, "Multiplies the speed of panning.")),
        following(Field::choice(
            "followMode",
            &["OFFSET", "ORBIT"],
            "Keeps a fixed offset, or swings round as the target turns.",
        )),
        following(Field::bool(
            "useBlenderTransform",
            true,
            "Takes the distance, height and angle from where the camera stands.",
        )),
        following(
            Field::float("distance", 10.0, "How far from the target it stays, in metres.")
                .unit(Unit::Metres)
                .at_least(0.0),
        ),
        following(
            Field::float("height", 4.0, "How far above the target it stays, in metres.").unit(Unit::Metres),
        ),
        following(
            Field::float("rotationOffset", 0.0, "Its angle round the target, in degrees.")
                .unit(Unit::Degrees),
        ),
        global(
            Field::float("planetRadius", 1.0, "The globe's radius, in metres.")
                .unit(Unit::Metres)
                .at_least(0.0),
        ),
        global(Field::bool("checkCollisions", false, "Stops the camera at surfaces.")),
    ];
    ComponentType::new("CAMERA", "Gives the entity's camera its controls.", fields)
}

fn keys() -> Vec<Field> {
    let key = |name, default, doc| Field::text(name, default, doc).when("scheme", &["CUSTOM"]);
    vec![
        Field::choice("scheme", &["ARROWS", "WASD", "BOTH", "CUSTOM"], "A ready set of keys, or your own."),
        key("up", "W", "The key for forward."),
        key("down", "S", "The key for back."),
        key("left", "A", "The key for left."),
        key("right", "D", "The key for right."),
    ]
}
