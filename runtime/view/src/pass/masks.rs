//! The pictures that spot lamps throw, one above the other in one texture.

use std::collections::BTreeMap;
use std::sync::Arc;

use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use image::imageops::{self, FilterType};
use moonlet_level::{GrayImage, LightMask, Problem, read_mask};
use moonlet_sim::Entity;

use crate::device::{Device, Drawn};
use crate::files::Decoded;
use crate::stage::Stage;

const TILE: u32 = 256;
const MAX_MASKS: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct MaskPlace {
    pub(super) tile: usize,
    /// The image's width over its height.
    pub(super) aspect: f32,
}

#[derive(Default)]
pub(super) struct Masks {
    /// By the file's name.
    read: BTreeMap<String, Decoded<Arc<GrayImage>>>,
    images: Vec<Arc<GrayImage>>,
    places: BTreeMap<Entity, MaskPlace>,
    pub(super) texture: Option<GpuTexture>,
}

impl Masks {
    pub(super) fn prepare(&mut self, device: &Device, stage: &Stage, problems: &mut Vec<Problem>) -> Drawn {
        let (mut earlier, mut images) = (std::mem::take(&mut self.read), Vec::<Arc<GrayImage>>::new());
        let room = MAX_MASKS.min(device.max_side / TILE) as usize;
        self.places.clear();
        for lamp in stage.lamps() {
            let image = match (&lamp.light.mask, &lamp.mask_file) {
                (Some(LightMask::Pixels(image)), _) => Some(image.clone()),
                (_, Some(file)) => {
                    let known = self
                        .read
                        .entry(file.name.clone())
                        .or_insert_with_key(|name| earlier.remove(name).unwrap_or_default());
                    known
                        .of((std::slice::from_ref(file), "mask"), problems, |bytes| {
                            read_mask(bytes[0]).map(Arc::new)
                        })
                        .cloned()
                }
                _ => None,
            };
            let Some((entity, image)) = lamp.entity.zip(image) else { continue };
            let tile = images.iter().position(|other| Arc::ptr_eq(other, &image)).unwrap_or(images.len());
            if tile < room {
                self.places
                    .insert(entity, MaskPlace { tile, aspect: image.width() as f32 / image.height() as f32 });
                images.extend((tile == images.len()).then_some(image));
            }
        }
        if !images.iter().map(Arc::as_ptr).eq(self.images.iter().map(Arc::as_ptr)) {
            let tiles = images
                .iter()
                .flat_map(|image| imageops::resize(&**image, TILE, TILE, FilterType::Triangle).into_raw());
            let (pixels, size) = (Vec::from_iter(tiles), [TILE, TILE * images.len() as u32]);
            self.texture = (!images.is_empty())
                .then(|| device.texture(size, PixelKind::R8, Some(&pixels)))
                .transpose()?;
            self.images = images;
        }
        Ok(())
    }

    pub(super) fn place_of(&self, entity: Entity) -> Option<MaskPlace> {
        self.places.get(&entity).copied()
    }
}
