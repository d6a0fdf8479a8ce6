//! Effects on the finished picture.

use crate::{Field, Unit};

pub(super) fn declare() -> Field {
    let curves = ["ACES", "STANDARD", "KHR_PBR_NEUTRAL", "AGX", "TABLE"];
    let occlusion = vec![
        amount("radius", 2.0, "How far it looks for nearby surfaces, in metres.").unit(Unit::Metres),
        amount("totalStrength", 1.0, "How dark it gets."),
        Field::int("samples", 8, "How many points each pixel tests.").at_least(1.0),
        amount("maxZ", 10_000.0, "The farthest surface that it darkens, in metres.").unit(Unit::Metres),
    ];
    let mut fields = vec![
        Field::bool(
            "defaultPipeline",
            true,
            "Turns on the effects other than ambient occlusion and reflections.",
        ),
        Field::bool("fxaa", true, "Smooths jagged edges with a filter."),
        Field::int("msaaSamples", 1, "Over 1, draws at twice the size for smoother edges.").between(1.0, 8.0),
        Field::bool("toneMapping", true, "Eases bright light into the screen's range."),
        Field::choice("toneMappingType", &curves, "The curve that does so.").when_switch("toneMapping", true),
        Field::file("toneMappingTable", "A colour table whose inputs are stops, from 12 below 1 to 6 above.")
            .when_switch("toneMapping", true)
            .when("toneMappingType", &["TABLE"]),
        amount("exposure", 1.0, "Multiplies the picture's brightness."),
        amount("contrast", 1.0, "Multiplies the picture's contrast."),
        Field::bool("ssao", false, "Darkens creases and corners."),
        Field::optional_record("ssaoSettings", occlusion, "How creases are darkened.")
            .when_switch("ssao", true),
    ];
    let mirroring = vec![
        amount("maxDistance", 20.0, "The farthest thing that is reflected, in metres.").unit(Unit::Metres),
        amount("maxRoughness", 0.4, "The roughest surface that reflects."),
    ];
    fields.push(effect("reflections", mirroring, "Has smooth surfaces reflect what is on screen."));
    fields.extend(lens_effects());
    fields.extend(film_effects());
    Field::optional_record("postProcessing", fields, "Effects on the active camera's picture.")
}

fn lens_effects() -> [Field; 5] {
    let bloom = vec![
        amount("threshold", 0.9, "The brightness at which it begins."),
        amount("intensity", 0.5, "How strong it is."),
        amount("kernel", 64.0, "How far it spreads, in pixels."),
        amount("scale", 0.5, "Its resolution, as a share of the picture's."),
    ];
    let glow = vec![
        amount("blurKernelSize", 16.0, "How far it spreads, in pixels."),
        amount("intensity", 1.0, "How strong it is."),
    ];
    let depth_of_field = vec![
        Field::choice("blurLevel", &["LOW", "MEDIUM", "HIGH"], "How finely it blurs."),
        amount("focusDistance", 2000.0, "The distance that is sharp, in millimetres."),
        amount("focalLength", 50.0, "The lens's focal length, in millimetres."),
        amount("fStop", 1.4, "The lens's f-number; lower blurs more."),
    ];
    let aberration = vec![
        Field::float("aberrationAmount", 30.0, "How far the colours part, in pixels."),
        Field::float("radialIntensity", 0.0, "How much more they part towards the edges."),
        Field::float("directionX", 0.0, "The sideways part of their direction."),
        Field::float("directionY", 0.0, "The upward part of their direction."),
    ];
    let vignette = vec![
        amount("weight", 1.5, "How dark the edges get."),
        Field::float("stretch", 0.0, "How far it follows the window's shape; 0 is round."),
        Field::float("centerX", 0.0, "Moves its middle sideways, in half pictures."),
        Field::float("centerY", 0.0, "Moves its middle up, in half pictures."),
    ];
    [
        effect("bloom", bloom, "Lets bright areas bleed."),
        effect("glow", glow, "Gives emissive surfaces a halo."),
        effect("depthOfField", depth_of_field, "Blurs what is out of focus."),
        effect("chromaticAberration", aberration, "Gives edges coloured fringes."),
        effect("vignette", vignette, "Darkens the picture's edges."),
    ]
}

fn film_effects() -> [Field; 4] {
    let sharpen = vec![
        amount("edgeAmount", 0.3, "How much edges stand out."),
        amount("colorAmount", 1.0, "How much of the original picture stays."),
    ];
    let grain = vec![
        amount("intensity", 30.0, "How strong it is."),
        Field::bool("animated", false, "Changes it every frame."),
    ];
    let grading = vec![Field::file("file", "A look-up table, as `.cube`, `.3dl` or a PNG strip.")];
    let ranges = [
        ("global", "whole picture"),
        ("highlights", "highlights"),
        ("midtones", "midtones"),
        ("shadows", "shadows"),
    ];
    let curves = ranges.into_iter().flat_map(|(prefix, range)| {
        let field = |suffix, default, doc: String| Field::float(&format!("{prefix}{suffix}"), default, &doc);
        let percent = |suffix, doc| field(suffix, 0.0, doc).between(-100.0, 100.0);
        [
            field("Hue", 30.0, format!("The hue that tints the {range}, in degrees.")).between(0.0, 360.0),
            percent("Density", format!("How strongly the hue tints the {range}, in percent.")),
            percent("Saturation", format!("Adds colour to the {range}, in percent.")),
            percent("Exposure", format!("Brightens the {range}, in percent.")),
        ]
    });
    [
        effect("sharpen", sharpen, "Makes edges crisper."),
        effect("grain", grain, "Adds noise like that of film."),
        effect("colorGrading", grading, "Changes colours by a table."),
        effect("colorCurves", curves.collect(), "Changes colours by their brightness."),
    ]
}

fn effect(name: &str, settings: Vec<Field>, doc: &str) -> Field {
    let mut fields = vec![Field::bool("enabled", true, "Turns the effect on.")];
    fields.extend(settings.into_iter().map(|field| field.when_switch("enabled", true)));
    Field::optional_record(name, fields, doc)
}

fn amount(name: &str, default: f64, doc: &str) -> Field {
    Field::float(name, default, doc).at_least(0.0)
}
