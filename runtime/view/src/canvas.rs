//! Fyrox's scene and renderer, set up to draw the stage off screen.
//!
//! There is no `Engine`, because that opens an audio device along with its window.

use std::cell::RefCell;
use std::f32::consts::PI;
use std::rc::Rc;
use std::sync::Arc;

use fyrox::asset::io::FsResourceIo;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::algebra::{Quaternion, UnitQuaternion, Vector2};
use fyrox::core::pool::Handle;
use fyrox::core::task::TaskPool;
use fyrox::graph::SceneGraph;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer, ReadTarget};
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::renderer::cache::shader::RenderPassContainer;
use fyrox::renderer::{FrameTextureKind, QualitySettings, Renderer, SceneRenderData};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder};
use fyrox::scene::graph::GraphUpdateSwitches;
use fyrox::scene::node::Node;
use glam::Quat;
use image::RgbaImage;
use moonlet_level::{Level, Problem};
use moonlet_sim::Viewpoint;

use crate::assets::max_texture_side;
use crate::lettering::Lettering;
use crate::pass::StagePass;
use crate::stage::Stage;
use crate::{Grid, Panel};

/// What the renderer files the buffers of our only scene under.
const SCENE: Handle<Scene> = Handle::NONE;

pub(crate) struct Canvas {
    scene: Scene,
    stage: Handle<Stage>,
    camera: Handle<Camera>,
    pass: Rc<RefCell<StagePass>>,
    /// Made for the first panel, since reading its font takes time.
    lettering: Option<Lettering>,
    renderer: Renderer,
    /// The renderer asks for one. Nothing is loaded through it.
    resources: ResourceManager,
    /// Of the renderer's buffers, once it has any.
    size: [u32; 2],
    max_side: u32,
}

impl Canvas {
    pub(crate) fn new(server: SharedGraphicsServer) -> Result<Self, FrameworkError> {
        let resources = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
        let mut renderer = Renderer::new(server.clone(), (1, 1), &resources)
            .map_err(|error| FrameworkError::Custom(error.to_string()))?;
        // The lowest settings turn off Fyrox's own shadows and effects.
        renderer.set_quality_settings(&QualitySettings { fxaa: true, ..QualitySettings::low() })?;
        let shaders = &mut renderer.renderer_resources.shaders;
        let compile = |source| RenderPassContainer::from_str(&*server, source);
        shaders.ambient_light = compile(include_str!("shaders/nothing.shader"))?;
        shaders.hdr_map = compile(include_str!("shaders/to_srgb.shader"))?;
        shaders.fxaa = compile(include_str!("shaders/smooth_edges.shader"))?;

        let max_side = max_texture_side(&*server);
        let pass = Rc::new(RefCell::new(StagePass::new(server, max_side)?));
        renderer.add_render_pass(pass.clone());

        let mut scene = Scene::new();
        scene.set_skybox(None);
        let stage = scene.graph.add_node(Node::new(Stage::default())).to_variant();
        let camera = CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
        Ok(Self { scene, stage, camera, pass, lettering: None, renderer, resources, size: [0; 2], max_side })
    }

    /// The most pixels along a side of a picture.
    pub(crate) fn max_side(&self) -> u32 {
        self.max_side
    }

    pub(crate) fn stage_mut(&mut self) -> &mut Stage {
        &mut self.scene.graph[self.stage]
    }

    /// Replaces the last level's meshes and images on the device, and gives the warnings.
    pub(crate) fn load_assets(&mut self, level: &Level) -> Result<Vec<Problem>, FrameworkError> {
        self.pass.borrow_mut().assets.load(level)
    }

    pub(crate) fn draw(&mut self, viewpoint: &Viewpoint, size: [u32; 2]) -> Result<(), FrameworkError> {
        let frame_size = Vector2::from(size).cast();
        if size != self.size {
            self.resize(size)?;
        }
        // The camera stays at the origin, where 32-bit floats are finest.
        self.stage_mut().origin = viewpoint.position;
        // Fyrox's cameras look along +Z.
        let rotation = (viewpoint.rotation * Quat::from_rotation_y(PI)).to_array();
        let camera = &mut self.scene.graph[self.camera];
        camera
            .local_transform_mut()
            .set_rotation(UnitQuaternion::from_quaternion(Quaternion::from(rotation)));
        camera.set_projection(crate::lens::projection(&viewpoint.camera));
        let switches = GraphUpdateSwitches { physics: false, physics2d: false, ..Default::default() };
        self.scene.update(frame_size, 0.0, switches);

        self.renderer.uniform_buffer_cache.mark_all_unused();
        self.renderer.server.invalidate_resource_bindings_cache();
        self.renderer.render_scene(SCENE, &self.scene, 0.0, 0.0, &self.resources).map(drop)
    }

    /// Draws over the picture last drawn.
    pub(crate) fn draw_panels(&mut self, grid: Grid, panels: &[Panel]) -> Result<(), FrameworkError> {
        let Some(picture) = self.picture().filter(|_| !panels.is_empty()).cloned() else { return Ok(()) };
        let lettering = match &mut self.lettering {
            Some(lettering) => lettering,
            none => none.insert(Lettering::new(&*self.renderer.server)?),
        };
        lettering.draw(grid, panels, &picture, &mut self.renderer, &self.resources)
    }

    /// Fills the window with the picture last drawn.
    pub(crate) fn present(&self, window_size: [u32; 2]) -> Result<(), FrameworkError> {
        let Some(picture) = self.picture() else { return Ok(()) };
        let server = &self.renderer.server;
        server.set_frame_size(window_size.into());
        let [[width, height], [across, up]] = [self.size, window_size].map(|size| size.map(u32::cast_signed));
        picture.blit_to(&server.back_buffer(), 0, 0, width, height, 0, 0, across, up, true, false, false);
        server.swap_buffers()
    }

    pub(crate) fn read(&self) -> Option<RgbaImage> {
        let [width, height] = self.size;
        let mut image =
            RgbaImage::from_raw(width, height, self.picture()?.read_pixels(ReadTarget::Color(0))?)?;
        image::imageops::flip_vertical_in_place(&mut image);
        // Fyrox's UI blends alpha as it does colour.
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Some(image)
    }

    fn picture(&self) -> Option<&GpuFrameBuffer> {
        Some(&self.renderer.scene_data_map.get(&SCENE)?.scene_data.ldr_scene_framebuffer)
    }

    fn resize(&mut self, size @ [width, height]: [u32; 2]) -> Result<(), FrameworkError> {
        self.renderer.scene_data_map.clear();
        self.size = [0; 2];
        if let Some(target) = self.scene.rendering_options.render_target.take() {
            self.renderer.unload_texture(&target);
        }
        let server = &*self.renderer.server;
        server.invalidate_resource_bindings_cache();
        let mut buffers =
            SceneRenderData::new(server, Vector2::from(size).cast(), FrameTextureKind::Rectangle)?;
        let data = &mut buffers.scene_data;
        // Fyrox's own scene buffer clips light at 1, and bands in the dark.
        let color =
            server.create_2d_render_target("Scene", PixelKind::RGBA16F, width as usize, height as usize)?;
        let depth = data.hdr_scene_framebuffer.depth_attachment().map(|depth| depth.texture.clone());
        data.hdr_scene_framebuffer = server
            .create_frame_buffer(depth.map(Attachment::depth_stencil), vec![Attachment::color(color)])?;
        // There is no sky to blur for reflections.
        data.need_recalculate_convolution = false;

        self.renderer.scene_data_map.insert(SCENE, buffers);
        self.scene.rendering_options.render_target = Some(TextureResource::new_render_target(width, height));
        self.size = size;
        Ok(())
    }
}
