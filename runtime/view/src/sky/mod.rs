//! What surrounds a level, as pictures on the device that light it and stand behind it.

mod atmosphere;

use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use glam::{DVec3, Vec3};
use moonlet_level::{Problem, read_panorama};
use moonlet_sim::Fields;

pub(crate) use self::atmosphere::Atmosphere;
use crate::device::{Device, Drawn, Filter, Row, Target, filter};
use crate::files::Decoded;
use crate::stage::Stage;

/// `common.glsl` has the layout: six roughnesses and then the matt light, one above the other.
const BLURRED_SIZE: [u32; 2] = [128, 7 * 64];
const PAINTED_SIZE: [u32; 2] = [512, 256];

/// The light from all directions at one place.
#[derive(Clone)]
pub(crate) struct Panorama {
    pub(crate) sharp: GpuTexture,
    pub(crate) blurred: GpuTexture,
}

impl Panorama {
    /// `paint` fills the sharp picture.
    pub(crate) fn new(device: &Device, size: [u32; 2], paint: impl FnOnce(&Target) -> Drawn) -> Drawn<Self> {
        let sharp = device.target(size, PixelKind::RGBA16F, None)?;
        paint(&sharp)?;
        device.server.generate_mipmap(&sharp.texture);
        let blurred = device.target(BLURRED_SIZE, PixelKind::RGBA16F, None)?;
        device.filter(
            &Filter { reads_panorama: true, ..filter!("blur_panorama") },
            &blurred,
            &[&sharp.texture],
            &[],
        )?;
        Ok(Self { sharp: sharp.texture, blurred: blurred.texture })
    }

    pub(crate) fn read(device: &Device, files: &[&[u8]]) -> Result<Self, String> {
        let picture = read_panorama(files)?;
        let upload = || {
            let size = [picture.width(), picture.height()];
            let source = device.texture(
                size,
                PixelKind::RGB32F,
                Some(fyrox::core::array_as_u8_slice(picture.as_raw())),
            )?;
            // Blurring reads smaller copies, and needs these to be fine enough.
            let width = size[0].next_power_of_two().clamp(256, device.max_side);
            Self::new(device, [width, width / 2], |target| {
                device.filter(&filter!("take_panorama"), target, &[&source], &[])
            })
        };
        upload().map_err(|error| error.to_string())
    }
}

/// As a picture's shaders need it.
pub(crate) struct Surroundings {
    pub(crate) panorama: Option<Panorama>,
    pub(crate) intensity: f32,
    /// About the vertical, in radians.
    pub(crate) turn: f32,
    /// What multiplies it as the background, unless it is hidden.
    pub(crate) tint: Option<Vec3>,
    pub(crate) is_fogged: bool,
    pub(crate) atmosphere: Option<Atmosphere>,
}

#[derive(Default)]
pub(crate) struct Sky {
    read: Decoded<Panorama>,
    /// With the filter and the numbers that it was painted from.
    painted: Option<(&'static str, Vec<Row>, Panorama)>,
}

impl Sky {
    pub(crate) fn prepare(
        &mut self,
        device: &Device,
        stage: &Stage,
        eye: DVec3,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Surroundings> {
        let mut sky = Surroundings {
            panorama: None,
            intensity: 1.0,
            turn: 0.0,
            tint: None,
            is_fogged: false,
            atmosphere: Atmosphere::of(stage, eye),
        };
        if let Some(atmosphere) = &sky.atmosphere {
            sky.panorama = Some(self.paint(device, &filter!("atmosphere"), atmosphere.rows())?);
            sky.tint = Some(Vec3::ONE);
        } else if let Some(block) = stage.settings.get("environment") {
            sky.panorama = if block.flag("useDefault") {
                Some(self.paint(device, &filter!("studio"), Vec::new())?)
            } else {
                self.read
                    .of((&stage.files.sky, "sky"), problems, |files| Panorama::read(device, files))
                    .cloned()
            };
            let is_tinted = block.flag("useDefault") || block.text("file").to_lowercase().ends_with(".env");
            let tint = if is_tinted { block.color("skyboxColor").powf(2.2) } else { Vec3::ONE };
            sky.tint = (block.flag("createSkybox") && sky.panorama.is_some()).then_some(tint);
            (sky.intensity, sky.turn) = (block.number("intensity"), block.number("rotationY"));
            sky.is_fogged = !block.flag("skyboxIgnoreFog");
        }
        Ok(sky)
    }

    fn paint(&mut self, device: &Device, filter: &Filter, values: Vec<Row>) -> Drawn<Panorama> {
        if let Some((_, _, panorama)) =
            self.painted.as_ref().filter(|it| (it.0, &it.1) == (filter.name, &values))
        {
            return Ok(panorama.clone());
        }
        let panorama =
            Panorama::new(device, PAINTED_SIZE, |target| device.filter(filter, target, &[], &values))?;
        self.painted = Some((filter.name, values, panorama.clone()));
        Ok(panorama)
    }
}
