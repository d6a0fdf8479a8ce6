//! The picture, drawn off screen.
//!
//! There is no `Engine`, because that opens an audio device along with its window.

use std::sync::Arc;

use fyrox::asset::io::FsResourceIo;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::task::TaskPool;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ReadTarget;
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::renderer::Renderer;
use image::RgbaImage;
use moonlet_level::{Level, Problem};
use moonlet_sim::Viewpoint;

use crate::device::{Device, Drawn, TABLE_WIDTH, Target};
use crate::lettering::Lettering;
use crate::pass::StagePass;
use crate::post::{Effects, Post};
use crate::stage::Stage;
use crate::{Grid, Panel};

pub(crate) struct Canvas {
    pub(crate) stage: Stage,
    pub(crate) pass: StagePass,
    post: Post,
    picture: Option<Target>,
    /// Made for the first panel, since compiling its shaders and reading its font take time.
    lettering: Option<(Lettering, Renderer, ResourceManager)>,
    pub(crate) device: Device,
}

impl Canvas {
    pub(crate) fn new(server: SharedGraphicsServer) -> Drawn<Self> {
        let device = Device::new(server)?;
        let (stage, pass, post) = (Stage::default(), StagePass::new(&device)?, Post::default());
        Ok(Self { stage, pass, post, picture: None, lettering: None, device })
    }

    /// Puts a level's meshes and images on the device, and gives the warnings.
    pub(crate) fn load_assets(&mut self, level: &Level) -> Drawn<Vec<Problem>> {
        self.pass.assets.load(&self.device, level)
    }

    /// Lets go of the node materials and detail maps that nothing wears any more.
    pub(crate) fn drop_old_finishes(&mut self) {
        let worn = self
            .stage
            .all_batches()
            .filter_map(|batch| batch.dressing.as_deref())
            .flat_map(|it| &it.finishes);
        self.pass.assets.keep_finishes(worn.map(|(_, finish)| finish.addresses()));
    }

    /// Gives the warnings of the files that it was the first to read.
    pub(crate) fn draw(&mut self, viewpoint: &Viewpoint, size: [u32; 2]) -> Drawn<Vec<Problem>> {
        self.device.begin_picture();
        let poses = Some(&self.stage.bending.rows).filter(|rows| !rows.is_empty());
        self.device.poses = poses.map(|rows| self.device.table(TABLE_WIDTH, rows.clone())).transpose()?;
        let (device, stage, mut problems) = (&self.device, &self.stage, Vec::new());
        let effects = Effects::of(stage, size, device.max_side);
        let scene = self.pass.draw(device, stage, viewpoint, &effects, &mut problems)?;
        let picture =
            self.picture.insert(self.post.develop(device, stage, &effects, &scene, &mut problems)?);
        self.pass.draw_over(device, (viewpoint, &stage.overlays), (&scene, picture), &mut problems)?;
        Ok(problems)
    }

    /// Draws over the picture last drawn.
    pub(crate) fn draw_panels(&mut self, grid: Grid, panels: &[Panel]) -> Drawn {
        let Some(picture) = self.picture.as_ref().filter(|_| !panels.is_empty()) else { return Ok(()) };
        let (lettering, renderer, resources) = match &mut self.lettering {
            Some(made) => made,
            none => {
                // The renderer asks for one. Nothing is loaded through it.
                let resources = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
                let renderer = Renderer::new(self.device.server.clone(), (1, 1), &resources);
                let renderer = renderer.map_err(|error| FrameworkError::Custom(error.to_string()))?;
                none.insert((Lettering::new(&*self.device.server)?, renderer, resources))
            }
        };
        renderer.uniform_buffer_cache.mark_all_unused();
        self.device.server.invalidate_resource_bindings_cache();
        lettering.draw(grid, panels, &picture.frame_buffer, renderer, resources)
    }

    /// Fills the window with the picture last drawn.
    pub(crate) fn present(&self, window_size: [u32; 2]) -> Drawn {
        let (Some(picture), server) = (&self.picture, &self.device.server) else { return Ok(()) };
        server.set_frame_size(window_size.into());
        picture.stretch_onto(&server.back_buffer(), window_size, false);
        server.swap_buffers()
    }

    pub(crate) fn read(&self) -> Option<RgbaImage> {
        let Target { frame_buffer, size: [width, height], .. } = self.picture.as_ref()?;
        let mut image =
            RgbaImage::from_raw(*width, *height, frame_buffer.read_pixels(ReadTarget::Color(0))?)?;
        image::imageops::flip_vertical_in_place(&mut image);
        // Fyrox's UI blends alpha as it does colour.
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Some(image)
    }
}
