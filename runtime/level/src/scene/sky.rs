//! What surrounds a level.

use crate::{Color, Field, FieldKind, Unit};

pub(super) fn environment() -> Field {
    let fields = vec![
        Field::file("file", "A panorama or a cube's cross, as HDR, EXR, PNG, JPEG or `.env`."),
        Field::list(
            "faces",
            FieldKind::File,
            "In place of that, six images: right, left, up, down, front and back.",
        ),
        Field::bool("useDefault", false, "Uses built-in studio light in place of a file."),
        Field::float("intensity", 1.0, "Multiplies its light.").at_least(0.0),
        Field::float("rotationY", 0.0, "Turns it about the vertical, in radians.").unit(Unit::Radians),
        Field::bool("createSkybox", true, "Shows it as the background too."),
        Field::bool("skyboxIgnoreFog", true, "Keeps fog off the background."),
        Field::color("skyboxColor", Color::rgb(0.2, 0.2, 0.3), "Tints a built-in or `.env` sky, in sRGB."),
    ];
    Field::optional_record("environment", fields, "An image that lights the level from all sides.")
}

pub(super) fn fog() -> Field {
    let fields = vec![
        Field::choice("mode", &["EXP2", "EXP", "LINEAR"], "How it thickens with distance."),
        Field::color("color", Color::rgb(0.5, 0.6, 0.7), "What far things fade to."),
        Field::float("density", 0.01, "How thick it is, per metre.")
            .at_least(0.0)
            .when("mode", &["EXP2", "EXP"]),
        Field::float("start", 10.0, "Where it begins, in metres.")
            .unit(Unit::Metres)
            .when("mode", &["LINEAR"]),
        Field::float("end", 100.0, "Where it hides everything, in metres.")
            .unit(Unit::Metres)
            .when("mode", &["LINEAR"]),
    ];
    Field::optional_record("fog", fields, "Haze that hides far things.")
}

pub(super) fn atmosphere() -> Field {
    let factor = |name, default, doc| Field::float(name, default, doc).at_least(0.0);
    let length = |name, doc| Field::optional(name, FieldKind::Float, doc).at_least(0.0);
    let physical = vec![
        Field::vec3(
            "peakRayleighScattering",
            [6e-6, 1.4e-5, 3.3e-5],
            "How much red, green and blue air scatters, per metre.",
        ),
        factor("rayleighScatteringScale", 1.0, "Multiplies scattering by air."),
        factor("mieScatteringScale", 1.0, "Multiplies scattering by haze."),
        factor("mieAbsorptionScale", 1.0, "Multiplies absorption by haze."),
        factor("ozoneAbsorptionScale", 1.0, "Multiplies absorption by ozone."),
        Field::float("originHeight", 0.0, "The altitude of the level's origin, in kilometres."),
        length("planetRadius", "The planet's radius, in kilometres."),
        length("atmosphereThickness", "The depth of its air, in kilometres."),
    ];
    let fields = vec![
        Field::entity("sunLightId", "The lamp that lights the sky; the first sun if there is none."),
        Field::bool("pbrSunIntensity", true, "Sets the sun's intensity to π."),
        Field::bool("useLuts", true, "Not used: the sky is always drawn from a table."),
        factor("multiScatteringIntensity", 1.0, "Multiplies light that has scattered more than once."),
        factor("minimumMultiScatteringIntensity", 0.1, "The least of that light, which remains at night."),
        Field::color("groundAlbedo", Color::WHITE, "The colour that the ground gives back to the sky."),
        Field::optional("isLinearSpaceLight", FieldKind::Bool, "Not used: light is always linear."),
        Field::optional("isLinearSpaceComposition", FieldKind::Bool, "Not used, for the same reason."),
        Field::record("physical", physical, "What the planet and its air are like."),
    ];
    Field::optional_record("atmosphere", fields, "A sky worked out from the sun's place.")
}
