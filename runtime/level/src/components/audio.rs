use crate::{ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::file("file", "An MP3, WAV or Ogg file."),
        Field::float("volume", 1.0, "Multiplies the file's loudness.").at_least(0.0),
        Field::bool("loop", false, "Starts over at the end."),
        Field::bool("autoPlay", false, "Plays as the level starts."),
        Field::bool("spatial", true, "Comes from the entity's place, and fades with distance."),
        Field::float("maxDistance", 50.0, "How far it can be heard, in metres.")
            .unit(Unit::Metres)
            .at_least(0.0)
            .when_switch("spatial", true),
        Field::float("playbackRate", 1.0, "Multiplies its speed and pitch.").at_least(0.0),
        Field::text("bus", "effects", "The group whose volume it follows, such as music or voice."),
    ];
    ComponentType::new("AUDIO", "Plays a sound.", fields)
}
