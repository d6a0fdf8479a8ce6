//! Materials, textures and images.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec2;
use moonlet_level::{
    AlphaMode, Color, ColorTable, Level, Material, Severity, TextureFilter, TextureWrap, read_mask,
    read_panorama,
};
use serde_json::{Value, json};

use crate::builder::*;

const RED: [u8; 4] = [255, 0, 0, 255];

fn material(level: &Level) -> &Material {
    &first_primitive(level).material
}

fn with_base_color_image(image: Value) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.push("images", image);
    gltf.push("textures", json!({"source": 0}));
    gltf.set_material(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    gltf
}

#[test]
fn images_come_from_a_view_a_data_uri_or_a_file() {
    let mut in_view = with_base_color_image(json!({"bufferView": 1}));
    in_view.view(&png(RED));
    let beside = with_base_color_image(json!({"uri": "Textures/r%C3%B8d.png"}));
    let levels = [
        in_view.load(),
        with_base_color_image(json!({"uri": data_uri(&png(RED))})).load(),
        load([("model.glb", beside.to_glb()), ("Textures/rød.png", png(RED))]).sound(),
    ];
    for level in levels {
        let image = &material(&level).base_color_texture.as_ref().unwrap().image;
        assert_eq!(image.decode().unwrap().into_raw(), RED);
    }
}

#[test]
fn an_image_that_cannot_be_had_warns_and_the_mesh_stays() {
    let cases = [
        ("red.png", "missing-file", Some("did you mean \"Red.png\"?")),
        ("../Red.png", "bad-model", None),
        ("data:image/png;base64,!", "bad-model", None),
    ];
    for (uri, code, hint) in cases {
        let gltf = with_base_color_image(json!({"uri": uri}));
        let loaded = load([("model.glb", gltf.to_glb()), ("Red.png", png(RED))]);
        assert_eq!(loaded.codes(), [code]);
        let problem = &loaded.problems[0];
        assert_eq!((problem.severity, problem.path.as_deref()), (Severity::Warning, Some("images[0]")));
        assert_eq!(problem.hint.as_deref(), hint);
        assert!(material(&loaded.level.unwrap()).base_color_texture.is_none());
    }
}

#[test]
fn a_damaged_image_is_reported_when_it_is_decoded() {
    let level = with_base_color_image(json!({"uri": data_uri(&png(RED)[..20]), "name": "Rust"})).load();
    let problem = material(&level).textures().next().unwrap().image.decode().unwrap_err();
    assert!(problem.code == "bad-image" && problem.message.contains("\"Rust\""), "{problem}");
}

#[test]
fn a_compressed_texture_gives_way_to_its_fallback_or_warns() {
    let mut gltf = with_base_color_image(json!({"uri": data_uri(&png(RED))}));
    gltf.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    let compressed = gltf.push("images", json!({"uri": "red.ktx2"}));
    gltf.json["textures"][0]["extensions"] = json!({"KHR_texture_basisu": {"source": compressed}});
    assert!(material(&gltf.load()).base_color_texture.is_some());

    gltf.json["textures"][0].as_object_mut().unwrap().remove("source");
    let loaded = gltf.try_load();
    assert_eq!(loaded.codes(), ["bad-image"]);
    assert_eq!(shape(&loaded.level.unwrap(), 0).triangle_count(), 1);
}

#[test]
fn an_empty_material_has_the_specifications_defaults() {
    let mut gltf = Gltf::triangle();
    gltf.set_material(json!({}));
    let level = gltf.load();
    let material = material(&level);
    assert_eq!((material.base_color, material.metallic, material.roughness), (Color::WHITE, 1.0, 1.0));
    assert_eq!((material.emission, material.alpha_mode), (Color::BLACK, AlphaMode::Opaque));
    assert!(!material.double_sided && !material.unlit);
}

#[test]
fn factors_samplers_and_transforms_are_read() {
    let mut gltf = Gltf::triangle();
    gltf.texture(&png(RED));
    gltf.push("samplers", json!({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}));
    let sampled = gltf.push("textures", json!({"source": 0, "sampler": 0}));
    let transform = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1});
    gltf.set_material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "roughnessFactor": 0.25},
        "occlusionTexture": {"index": 0, "strength": 0.5},
        "normalTexture": {"index": sampled, "scale": 2, "extensions": {"KHR_texture_transform": transform}},
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_unlit": {}},
    }));
    let level = gltf.load();
    let material = material(&level);
    assert_eq!((material.base_color.to_array(), material.roughness), ([0.1, 0.2, 0.3, 0.4], 0.25));
    assert_eq!((material.normal_scale, material.occlusion_strength), (2.0, 0.5));
    assert_eq!((material.emission, material.alpha_mode), (Color::rgb(4.0, 2.0, 0.0), AlphaMode::Mask(0.5)));
    assert!(material.double_sided && material.unlit);

    let normal = material.normal_texture.as_ref().unwrap();
    assert!(Arc::ptr_eq(&normal.image, &material.occlusion_texture.as_ref().unwrap().image));
    assert_eq!((normal.uv_set, normal.filter), (1, TextureFilter::Nearest));
    assert_eq!(normal.wrap, [TextureWrap::Clamp, TextureWrap::Mirror]);
    // These settings show the image's lower left quarter.
    assert!(normal.transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::splat(0.5), 1e-6));
}

#[test]
fn a_glossy_material_keeps_its_colour_and_texture() {
    let mut gltf = Gltf::triangle();
    let texture = gltf.texture(&png(RED));
    let glossy = json!({
        "diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": texture}, "glossinessFactor": 0.75,
    });
    gltf.set_material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    gltf.json["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    let level = gltf.load();
    let material = material(&level);
    assert_eq!(
        (material.base_color, material.metallic, material.roughness),
        (Color::rgb(0.0, 1.0, 0.0), 0.0, 0.25)
    );
    assert!(material.base_color_texture.is_some());
}

#[test]
fn images_past_the_models_limit_of_pixels_are_left_out_undecoded() {
    let jpeg = jpeg_claiming(16_384, 16_384);

    let mut gltf = Gltf::triangle();
    let [a, b, c, d, e] = [(); 5].map(|()| json!({"index": gltf.texture(&jpeg)}));
    let surface = json!({"baseColorTexture": a, "metallicRoughnessTexture": b});
    gltf.set_material(json!({
        "pbrMetallicRoughness": surface, "normalTexture": c, "occlusionTexture": d, "emissiveTexture": e,
    }));
    let loaded = gltf.try_load();
    assert_eq!(loaded.codes(), ["bad-image"]);
    assert_eq!(material(&loaded.level.unwrap()).textures().count(), 4);
}

#[test]
fn a_grey_image_is_measured_by_what_it_would_grow_to() {
    let (huge, face) = (jpeg_claiming(30_000, 30_000), jpeg_claiming(8192, 8192));
    let level = with_base_color_image(json!({"uri": data_uri(&huge)})).load();
    let image = &material(&level).textures().next().unwrap().image;
    for (refusal, size) in [
        (image.decode().err().map(|problem| problem.message), "30000 by 30000"),
        (read_panorama(&[&huge]).err(), "30000 by 30000"),
        (read_mask(&huge).err(), "30000 by 30000"),
        (ColorTable::read("strip.jpg", &huge).err(), "30000 by 30000"),
        (read_panorama(&[&face[..]; 6]).err(), "8192 by 8192"),
    ] {
        assert!(refusal.as_ref().is_some_and(|cause| cause.contains(size)), "{refusal:?}");
    }
    assert!(read_panorama(&[&jpeg_claiming(1, 1)[..]; 6]).is_ok());
}
