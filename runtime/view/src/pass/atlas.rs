//! The one depth texture that holds all shadow maps of a frame.

use std::cmp::Reverse;

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer};
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use moonlet_level::Quality;

use crate::device::{Device, Drawn};

/// At its largest the atlas is 16 cells wide and 8 high.
pub(super) const CELL_COUNT: u32 = 128;

pub(super) struct Atlas {
    texture: GpuTexture,
    frame_buffer: GpuFrameBuffer,
    /// In pixels. It grows to what the level needs.
    size: [i32; 2],
    cell: u32,
}

impl Atlas {
    pub(super) fn new(device: &Device) -> Drawn<Self> {
        Self::with_size(device, [1, 1], 1)
    }

    pub(super) fn set_quality(&mut self, device: &Device, quality: Quality) {
        let wanted = match quality {
            Quality::Low => 128,
            Quality::Medium => 256,
            Quality::High => 512,
        };
        self.cell = wanted.min(device.max_side / 16);
    }

    /// The pixels along a cell's side.
    pub(super) fn cell(&self) -> u32 {
        self.cell
    }

    pub(super) fn frame_buffer(&self) -> &GpuFrameBuffer {
        &self.frame_buffer
    }

    pub(super) fn texture(&self) -> &GpuTexture {
        &self.texture
    }

    /// Gives empty squares with sides of this many cells.
    pub(super) fn arrange(&mut self, device: &Device, sides: &[u32]) -> Drawn<Vec<Rect<i32>>> {
        let tiles = pack(sides, self.cell);
        let size = tiles.iter().fold(self.size, |[width, height], tile| {
            [width.max(tile.x() + tile.w()), height.max(tile.y() + tile.h())]
        });
        if size != self.size {
            *self = Self::with_size(device, size, self.cell)?;
            device.server.invalidate_resource_bindings_cache();
        }
        if !tiles.is_empty() {
            self.frame_buffer.clear(Rect::new(0, 0, size[0], size[1]), None, Some(1.0), None);
        }
        Ok(tiles)
    }

    fn with_size(device: &Device, size: [i32; 2], cell: u32) -> Drawn<Self> {
        let texture = device.texture(size.map(i32::cast_unsigned), PixelKind::D32F, None)?;
        let frame_buffer =
            device.server.create_frame_buffer(Some(Attachment::depth(texture.clone())), Vec::new())?;
        Ok(Self { texture, frame_buffer, size, cell })
    }
}

/// Along a Z-order curve, squares whose sides are powers of two leave no gaps if the largest go first.
fn pack(sides: &[u32], cell: u32) -> Vec<Rect<i32>> {
    let mut order: Vec<usize> = (0..sides.len()).collect();
    order.sort_by_key(|&index| Reverse(sides[index]));
    let mut tiles = vec![Rect::default(); sides.len()];
    let mut used = 0;
    for index in order {
        let even_bits = |bits: u32| (0..4).map(|bit| ((bits >> (2 * bit)) & 1) << bit).sum::<u32>();
        let [x, y, side] =
            [even_bits(used), even_bits(used >> 1), sides[index]].map(|cells| (cells * cell) as i32);
        tiles[index] = Rect::new(x, y, side, side);
        used += sides[index].pow(2);
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_atlas_uses_each_cell_once() {
        let sides = [[1; 8].as_slice(), &[4; 4], &[2; 10], &[1; 16]].concat();
        let mut uses = [[0; 16]; 8];
        for tile in pack(&sides, 1) {
            for (x, y) in (0..tile.w()).flat_map(|x| (0..tile.h()).map(move |y| (x, y))) {
                uses[(tile.y() + y) as usize][(tile.x() + x) as usize] += 1;
            }
        }
        assert_eq!(uses.as_flattened(), [1; CELL_COUNT as usize]);
    }
}
