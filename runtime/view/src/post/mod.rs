//! From the scene's linear light to the finished picture.

mod halos;

use std::rc::Rc;

use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use glam::Vec3;
use moonlet_level::{Camera, ColorTable, Data, Lens, Problem, Quality};
use moonlet_sim::{Fields, SideFile};

use crate::device::{Device, Drawn, Row, TABLE_WIDTH, Target, filter};
use crate::files::Decoded;
use crate::stage::Stage;

/// In the order of their numbers in `develop.frag`, after none at all.
const TONE_MAPS: [&str; 5] = ["STANDARD", "ACES", "KHR_PBR_NEUTRAL", "AGX", "TABLE"];

/// The `postProcessing` block, as far as the quality allows.
pub(crate) struct Effects<'a> {
    block: Option<&'a Data>,
    quality: Quality,
    pub(crate) size: [u32; 2],
    /// The scene is drawn this many times as large.
    scale: u32,
}

/// What the stage's pass leaves.
pub(crate) struct Scene {
    pub(crate) light: Target,
    /// What surfaces give off, if they are to glow.
    pub(crate) emission: Option<Target>,
    /// What hides labels, if there are any.
    pub(crate) first_depths: Option<GpuTexture>,
}

impl<'a> Effects<'a> {
    pub(crate) fn of(stage: &'a Stage, size: [u32; 2], max_side: u32) -> Self {
        let mut effects =
            Self { block: stage.settings.get("postProcessing"), quality: stage.quality, size, scale: 1 };
        let is_wanted = effects.pipeline().is_some_and(|block| block.number("msaaSamples") > 1.0);
        effects.scale +=
            u32::from(is_wanted && stage.quality == Quality::High && 2 * size[0].max(size[1]) <= max_side);
        effects
    }

    pub(crate) fn scene_size(&self) -> [u32; 2] {
        self.size.map(|side| side * self.scale)
    }

    fn pipeline(&self) -> Option<&'a Data> {
        self.block.filter(|block| block.flag("defaultPipeline"))
    }

    /// The block of an effect that is on.
    pub(crate) fn get(&self, name: &str) -> Option<&'a Data> {
        let is_costly = ["reflections", "depthOfField"].contains(&name);
        let block = if name == "reflections" { self.block } else { self.pipeline() };
        block?.get(name).filter(|it| it.flag("enabled") && (!is_costly || self.quality > Quality::Low))
    }

    /// The radius, the strength, the samples and the farthest depth of ambient occlusion, if that is on.
    pub(crate) fn occlusion(&self) -> Option<Row> {
        let block = self.block.filter(|block| block.flag("ssao") && self.quality > Quality::Low)?;
        let keys = ["radius", "totalStrength", "samples", "maxZ"];
        Some(block.get("ssaoSettings").map_or([2.0, 1.0, 8.0, 10_000.0], |it| keys.map(|key| it.number(key))))
    }

    /// Blurs the scene as a real lens would.
    pub(crate) fn defocus(
        &self,
        device: &Device,
        (scene, depth): (&Target, &GpuTexture),
        camera: &Camera,
    ) -> Drawn {
        let (Some(block), Lens::Perspective { fov }) = (self.get("depthOfField"), camera.lens) else {
            return Ok(());
        };
        let focal_length = block.number("focalLength") / 1000.0;
        let focus = (block.number("focusDistance") / 1000.0).max(focal_length + 1e-3);
        let aperture = focal_length / block.number("fStop").max(0.1);
        // In pixels: the radius that something infinitely far away is blurred to.
        let far_blur =
            aperture / (focus - focal_length) / (2.0 * (fov / 2.0).tan()) * scene.size[1] as f32 / 2.0;
        let taps = [("LOW", 32.0), ("MEDIUM", 64.0)]
            .iter()
            .find(|it| it.0 == block.text("blurLevel"))
            .map_or(128.0, |it| it.1);
        let blurred = device.float_scratch("defocused", scene.size)?;
        let values = [[camera.near, camera.far, 1.0, 0.0], [focus, far_blur, taps, 0.0]];
        device.measure("depth of field", || {
            device.filter(&filter!("post/defocus"), &blurred, &[&scene.texture, depth], &values)
        })?;
        blurred.copy_to(scene, false);
        Ok(())
    }

    /// The numbers under these keys of an effect, or zeros while it is off.
    fn row(&self, name: &str, keys: [&str; 4]) -> Row {
        self.get(name).map_or([0.0; 4], |block| keys.map(|key| block.number(key)))
    }
}

#[derive(Default)]
pub(crate) struct Post {
    tone_table: Decoded<DeviceTable>,
    grading_table: Decoded<DeviceTable>,
}

struct DeviceTable {
    /// The domain's two corners, and then the colours.
    texture: GpuTexture,
    side: f32,
}

impl Post {
    pub(crate) fn develop(
        &mut self,
        device: &Device,
        stage: &Stage,
        effects: &Effects,
        scene: &Scene,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Target> {
        let halo = device.measure("bloom and glow", || halos::gather(device, effects, scene))?;
        let pipeline = effects.pipeline();
        let curve = pipeline
            .filter(|block| block.flag("toneMapping"))
            .map_or("", |block| block.text("toneMappingType"));
        let tone_table = table(
            &mut self.tone_table,
            device,
            stage.files.tone_table.as_ref().filter(|_| curve == "TABLE"),
            problems,
        );
        let grading_file =
            stage.files.grading_table.as_ref().filter(|_| effects.get("colorGrading").is_some());
        let grading_table = table(&mut self.grading_table, device, grading_file, problems);

        let curve = TONE_MAPS.iter().position(|&it| it == curve && (it != "TABLE" || tone_table.is_some()));
        let [exposure, contrast] =
            ["exposure", "contrast"].map(|key| pipeline.map_or(1.0, |block| block.number(key)));
        let values = [
            [exposure, contrast, curve.map_or(0.0, |index| index as f32 + 1.0), f32::from(halo.is_some())],
            [
                tone_table.map_or(0.0, |it| it.side),
                grading_table.map_or(0.0, |it| it.side),
                effects.scale as f32,
                0.0,
            ],
            effects.row(
                "chromaticAberration",
                ["aberrationAmount", "radialIntensity", "directionX", "directionY"],
            ),
            effects.row("vignette", ["weight", "stretch", "centerX", "centerY"]),
        ];
        let [tones, grading] =
            [tone_table, grading_table].map(|it| it.map_or(&device.blank, |it| &it.texture));
        let sources = [&scene.light.texture, halo.as_ref().unwrap_or(&device.blank), tones, grading];
        let new_picture =
            |name| device.scratch(name, effects.size, || device.target(effects.size, PixelKind::RGBA8, None));
        let mut picture = new_picture("developed")?;
        device
            .measure("tone map", || device.filter(&filter!("post/develop"), &picture, &sources, &values))?;

        // A level that says nothing has its edges smoothed.
        let smooths = effects.block.is_none() || pipeline.is_some_and(|block| block.flag("fxaa"));
        let grain = effects.get("grain").map(|it| {
            [
                it.number("intensity"),
                if it.flag("animated") { (stage.frame % 1024) as f32 } else { 0.0 },
                0.0,
                0.0,
            ]
        });
        let steps = [
            ("color curves", filter!("post/curves"), effects.get("colorCurves").map(curves)),
            ("anti-aliasing", filter!("post/smooth_edges"), smooths.then(Vec::new)),
            (
                "sharpen",
                filter!("post/sharpen"),
                effects
                    .get("sharpen")
                    .map(|it| vec![[it.number("edgeAmount"), it.number("colorAmount"), 0.0, 0.0]]),
            ),
            ("grain", filter!("post/grain"), grain.map(|row| vec![row])),
        ];
        for (name, filter, values) in steps {
            let Some(values) = values else { continue };
            let next = new_picture(name)?;
            device.measure(name, || device.filter(&filter, &next, &[&picture.texture], &values))?;
            picture = next;
        }
        Ok(picture)
    }
}

fn table<'a>(
    known: &'a mut Decoded<DeviceTable>,
    device: &Device,
    file: Option<&Rc<SideFile>>,
    problems: &mut Vec<Problem>,
) -> Option<&'a DeviceTable> {
    known.of((file.cloned().as_slice(), "colour table"), problems, |bytes| {
        let table = ColorTable::read(file.map_or("", |file| &file.name), bytes[0])?;
        let rows = table.domain.iter().chain(&table.colors).map(|color| color.extend(0.0).into()).collect();
        Ok(DeviceTable {
            texture: device.table(TABLE_WIDTH, rows).map_err(|error| error.to_string())?,
            side: table.side as f32,
        })
    })
}

/// For the shadows, the midtones and the highlights: what multiplies the colour, and then the saturation.
fn curves(block: &Data) -> Vec<Row> {
    let range = |prefix: &str| {
        let [hue, density, saturation, exposure] =
            ["Hue", "Density", "Saturation", "Exposure"].map(|key| block.number(&format!("{prefix}{key}")));
        let pure = ((Vec3::new(0.0, 4.0, 2.0) + hue / 60.0).rem_euclid(Vec3::splat(6.0)) - 3.0).abs() - 1.0;
        let tint = 1.0 + (pure.clamp(Vec3::ZERO, Vec3::ONE) - 0.5) * density / 100.0;
        (tint * (exposure / 200.0).exp2()).extend(1.0 + saturation / 100.0)
    };
    ["shadows", "midtones", "highlights"].map(|prefix| Row::from(range(prefix) * range("global"))).into()
}
