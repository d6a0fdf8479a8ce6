//! The fields that an override pins, which are also those of a `.material` file.

use glam::{Affine2, Vec2};

use crate::json::syntax_problem;
use crate::model::{Image, Topology};
use crate::{
    AlphaMode, AssetPath, Color, Data, Field, FieldKind, Files, Material, Problem, Reader, Severity, Texture,
    TextureFilter, TextureWrap,
};

/// The newest `.material` that this build reads.
const VERSION: f64 = 1.0;
const TEXTURES: [(&str, &str); 5] = [
    ("colorTexture", "An sRGB image, with alpha. An empty path removes a texture."),
    ("metallicRoughnessTexture", "Roughness in green, and metalness in blue."),
    ("normalTexture", "In tangent space, with green up."),
    ("occlusionTexture", "In red."),
    ("emissionTexture", "An sRGB image."),
];

pub(crate) fn pin_fields() -> Vec<Field> {
    let share = |name, doc| Field::optional(name, FieldKind::Float, doc).between(0.0, 1.0);
    let choice = |name, choices: &[&str], doc| Field::optional(name, FieldKind::choice(choices), doc);
    let mut fields = vec![
        Field::optional("color", FieldKind::Color, "The base colour."),
        share("alpha", "How much it covers."),
        choice("alphaMode", &["OPAQUE", "MASK", "BLEND"], "What alpha means."),
        share("alphaCutoff", "The alpha below which a MASK is cut out."),
        share("metallic", "How much of a metal it is."),
        share("roughness", "How blurred its reflections are."),
        Field::optional("emission", FieldKind::Color, "The light that it gives off."),
        share("transmission", "How much of the sun comes through from behind."),
        Field::optional("normalScale", FieldKind::Float, "Scales the normal map's slopes.")
            .between(-100.0, 100.0),
        share("occlusionStrength", "How much the occlusion texture darkens."),
        Field::optional("unlit", FieldKind::Bool, "Shows the base colour whatever the light."),
    ];
    fields.extend(TEXTURES.map(|(name, doc)| Field::file(name, doc)));
    fields.extend([
        Field::optional("uvScale", FieldKind::Vec2, "How often its textures repeat."),
        Field::optional("uvOffset", FieldKind::Vec2, "Shifts its textures."),
        choice("culling", &["BACK", "FRONT", "NONE"], "The faces that are not drawn."),
        Field::optional(
            "cutOutShadows",
            FieldKind::Bool,
            "Whether its shadow has holes where its alpha is low.",
        ),
        choice(
            "primitiveType",
            &["TRIANGLES", "LINES", "POINTS"],
            "Draws its faces, their edges or their corners.",
        ),
    ]);
    fields
}

/// Some of a material's fields, with their images.
pub struct Pins {
    fields: Data,
    /// `Some(None)` removes one.
    textures: [Option<Option<Texture>>; 5],
}

impl Pins {
    /// Reads a `.material` file. Any error refuses all of it.
    pub fn read_file(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Self> {
        let (name, first) = (files.name_of(path), problems.len());
        let text = files.read_text(path).map_err(|problem| problems.push(*problem)).ok()?;
        let root: Data = serde_json::from_str(&text)
            .map_err(|error| problems.push(syntax_problem(&error, &text).in_file(&name)))
            .ok()?;
        let reader = &mut Reader::new(Some(&name), &text, None, &mut *problems);
        let version = root.get("material").unwrap_or(&Data::Nil);
        if version.as_number() != Some(VERSION) {
            let message =
                format!("\"material\" is {version}, and this player reads materials of version {VERSION}");
            reader.at_key("material", |reader| reader.report(Problem::error("unknown-version", message)));
            return None;
        }
        let fields = reader.record(&pin_fields(), &root, &["material"]);
        let is_sound = problems[first..].iter().all(|problem| problem.severity != Severity::Error);
        is_sound.then(|| Self::read(files, path, &fields, problems))?
    }

    /// Reads the images that checked fields name from the folder of `origin`. A missing one only warns.
    pub fn read(
        files: &Files,
        origin: &AssetPath,
        fields: &Data,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let mut textures: [Option<Option<Texture>>; 5] = Default::default();
        for (slot, (key, _)) in
            textures.iter_mut().zip(TEXTURES).filter(|(_, (key, _))| fields.get(key).is_some())
        {
            let name = fields.text_at(key);
            if name.is_empty() {
                *slot = Some(None);
                continue;
            }
            let refuse = |cause| Box::new(Problem::error("bad-path", cause).in_file(files.name_of(origin)));
            match origin.sibling(name).map_err(refuse).and_then(|path| Image::read(files, &path)) {
                Ok(image) if image.size().is_none() => {
                    problems.extend(image.decode().err().map(|problem| *problem));
                    return None;
                }
                Ok(image) => {
                    let (filter, wrap) = (TextureFilter::Linear, [TextureWrap::Repeat; 2]);
                    *slot =
                        Some(Some(Texture { image, uv_set: 0, transform: Affine2::IDENTITY, filter, wrap }));
                }
                Err(problem) => problems.push(problem.into_warning()),
            }
        }
        Some(Self { fields: fields.clone(), textures })
    }

    /// An override's fields, less those that say what it is for and what it links.
    pub fn fields_of(row: &Data) -> Data {
        ["node", "material", "link"].iter().fold(row.clone(), |row, key| row.with_field(key, Data::Nil))
    }

    /// A whole material, which is plain white in all that is not pinned.
    pub(super) fn material(&self, name: &str) -> Material {
        let mut material =
            Material { name: name.to_owned(), double_sided: false, ..Material::matt(Color::WHITE) };
        self.apply(&mut material);
        material
    }

    pub(super) fn apply(&self, material: &mut Material) {
        let fields = &self.fields;
        let number = |key| fields.number_at(key).map(|it| it as f32);
        let color = |key| fields.get(key).and_then(Data::as_color);
        let alpha = number("alpha").or(color("color").map(|it| it.a.max(0.0)).filter(|&alpha| alpha < 1.0));
        let own = material.base_color;
        material.base_color = Color { a: alpha.unwrap_or(own.a), ..color("color").unwrap_or(own) };
        material.emission = color("emission").unwrap_or(material.emission);
        material.unlit = fields.flag_at("unlit").unwrap_or(material.unlit);
        for (key, own) in [
            ("metallic", &mut material.metallic),
            ("roughness", &mut material.roughness),
            ("transmission", &mut material.transmission),
            ("normalScale", &mut material.normal_scale),
            ("occlusionStrength", &mut material.occlusion_strength),
        ] {
            *own = number(key).unwrap_or(*own);
        }
        material.alpha_mode = match (fields.text_at("alphaMode"), material.alpha_mode) {
            ("OPAQUE", _) => AlphaMode::Opaque,
            ("BLEND", _) => AlphaMode::Blend,
            (_, AlphaMode::Mask(own)) => AlphaMode::Mask(number("alphaCutoff").unwrap_or(own)),
            ("MASK", _) => AlphaMode::Mask(number("alphaCutoff").unwrap_or(0.5)),
            _ if alpha.is_some_and(|alpha| alpha < 1.0) => AlphaMode::Blend,
            (_, own) => own,
        };
        if let culling @ ("BACK" | "FRONT" | "NONE") = fields.text_at("culling") {
            (material.double_sided, material.drawing.culls_front) = (culling == "NONE", culling == "FRONT");
        }
        material.drawing.cuts_shadows = fields.flag_at("cutOutShadows").or(material.drawing.cuts_shadows);
        material.drawing.topology = match fields.text_at("primitiveType") {
            "TRIANGLES" => Topology::Triangles,
            "LINES" => Topology::Lines,
            "POINTS" => Topology::Points,
            _ => material.drawing.topology,
        };
        self.apply_textures(material);
    }

    fn apply_textures(&self, material: &mut Material) {
        let vector =
            |key| if let Some(&Data::Vec2(vector)) = self.fields.get(key) { Some(vector) } else { None };
        let slots = [
            &mut material.base_color_texture,
            &mut material.metallic_roughness_texture,
            &mut material.normal_texture,
            &mut material.occlusion_texture,
            &mut material.emission_texture,
        ];
        for (slot, pinned) in slots.into_iter().zip(&self.textures) {
            match (slot.as_mut(), pinned) {
                // Only the image is pinned: how it lies on the mesh still follows the file.
                (Some(own), Some(Some(pinned))) => own.image = pinned.image.clone(),
                (_, Some(pinned)) => slot.clone_from(pinned),
                (_, None) => {}
            }
            if let Some(Texture { transform, .. }) = slot {
                let scaled = |scale: Vec2| Affine2::from_scale(scale).matrix2;
                transform.matrix2 = vector("uvScale").map_or(transform.matrix2, scaled);
                transform.translation = vector("uvOffset").unwrap_or(transform.translation);
            }
        }
    }
}
