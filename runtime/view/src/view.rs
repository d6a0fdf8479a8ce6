//! A window on the world.

use std::rc::{Rc, Weak};

use fyrox::event::WindowEvent;
use fyrox::event_loop::ActiveEventLoop;
use fyrox::graphics::error::FrameworkError;
use fyrox::window::{Window, WindowAttributes};
use image::RgbaImage;
use moonlet_level::{Level, Problem};
use moonlet_sim::{Observer, Simulation, Viewpoint};

use crate::canvas::Canvas;
use crate::globe;
use crate::orbit::Orbit;
use crate::{Grid, Panel, PassCost, display};

/// A window, and all that it takes to draw a simulation in it.
pub struct View {
    /// Listed before the window, which must outlive its OpenGL context.
    canvas: Canvas,
    window: Window,
    /// As events have told it. Asking a window that another program has destroyed would panic.
    window_size: [u32; 2],
    scale_factor: f64,
    /// Keeps the address of the level last seen from being given to the next one.
    level: Weak<Level>,
    /// Tells a level that was entered from one that was only read again.
    visit: Option<u64>,
    /// How often the simulation had taken in saved files.
    reloads: u64,
    /// The active camera, if there is one.
    viewpoint: Option<Viewpoint>,
    /// That of the globe which the active camera circles.
    planet_radius: Option<f64>,
    orbit: Orbit,
    /// Restarting a level must not repeat its warnings.
    told: Vec<Problem>,
}

impl View {
    /// Opens a window. With `vsync`, [`draw`](Self::draw) waits for the screen.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        vsync: bool,
    ) -> Result<Self, Box<Problem>> {
        let (window, server) = display::open_window(event_loop, attributes, vsync)?;
        let canvas = Canvas::new(server).map_err(display::no_graphics)?;
        Ok(Self {
            canvas,
            window_size: window.inner_size().into(),
            scale_factor: window.scale_factor(),
            window,
            level: Weak::new(),
            visit: None,
            reloads: 0,
            viewpoint: None,
            planet_radius: None,
            orbit: Orbit::default(),
            told: Vec::new(),
        })
    }

    /// The window.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The window's width and height in pixels.
    pub fn window_size(&self) -> [u32; 2] {
        self.window_size
    }

    /// A picture of `size` pixels, with text to suit the screen's density.
    pub fn grid(&self, size: [u32; 2]) -> Grid {
        Grid { size, scale: self.scale_factor.round() as u32 }
    }

    /// Follows the window's size, and lets the mouse steer the orbit camera while that is in use.
    pub fn handle_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(size) = *event {
            self.window_size = size.into();
        } else if let WindowEvent::ScaleFactorChanged { scale_factor, .. } = *event {
            self.scale_factor = scale_factor;
        } else if self.viewpoint.is_none() {
            self.orbit.handle_event(event, self.window_size);
        }
    }

    /// Takes in what changed. Call it after `start` and after every `step`, drawn or not.
    pub fn sync(&mut self, simulation: &Simulation, observer: &dyn Observer) -> Result<(), Box<Problem>> {
        self.canvas.stage.quality = simulation.graphics().quality;
        let level = simulation.level();
        if self.visit.replace(simulation.visits()) != Some(simulation.visits()) {
            self.orbit = Orbit::default();
        }
        let has_reloaded = std::mem::replace(&mut self.reloads, simulation.reloads()) != simulation.reloads();
        if self.level.as_ptr() == Rc::as_ptr(&level) {
            self.canvas.stage.apply_changes(simulation);
            if has_reloaded {
                self.canvas.stage.reload(simulation);
                self.canvas.drop_old_finishes();
            }
        } else {
            self.level = Rc::downgrade(&level);
            self.canvas.stage.reset(simulation);
            self.canvas.drop_old_finishes();
            let problems = self.canvas.load_assets(&level).map_err(cannot_draw)?;
            self.tell(problems, observer);
        }
        self.canvas.stage.follow(simulation);
        self.canvas.pass.screens.follow(simulation);
        self.canvas.pass.labels.follow(simulation);
        let world = simulation.world();
        self.viewpoint = world.active_camera().and_then(|camera| Viewpoint::of(&world, camera));
        self.planet_radius = world.active_camera().and_then(|camera| globe::planet_radius(&world, camera));
        if self.viewpoint.is_none() {
            self.orbit.frame_once(|| self.canvas.stage.bounds());
        }
        Ok(())
    }

    /// Moves the single particles. Call it after every [`sync`](Self::sync).
    pub fn move_particles(&mut self, simulation: &Simulation) {
        self.canvas.stage.clouds.follow(simulation);
    }

    /// Takes the pictures from here and not from the game's camera, until the next [`sync`](Self::sync).
    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = Some(viewpoint);
    }

    /// Draws a picture with panels over it, and fills the window with it. An empty size draws nothing.
    pub fn draw(
        &mut self,
        grid: Grid,
        panels: &[Panel],
        observer: &dyn Observer,
    ) -> Result<(), Box<Problem>> {
        let ([width, height], limit) = (grid.size, self.canvas.device.max_side);
        if width == 0 || height == 0 {
            return Ok(());
        }
        if width.max(height) > limit {
            let message =
                format!("{width}x{height} is too large: this device draws at most {limit} pixels a side");
            return Err(Box::new(Problem::error("cannot-draw", message)));
        }
        let aspect = f64::from(width) / f64::from(height);
        let viewpoint = self.viewpoint.unwrap_or_else(|| self.orbit.viewpoint(aspect));
        let fit = |radius| globe::fitted(viewpoint, radius, aspect, &self.canvas.stage);
        let viewpoint = self.planet_radius.map_or(viewpoint, fit);
        let problems = self.canvas.draw(&viewpoint, grid.size).map_err(cannot_draw)?;
        self.tell(problems, observer);
        self.canvas.draw_panels(grid, panels).map_err(cannot_draw)?;
        self.window.pre_present_notify();
        // This fails for a window that has just been destroyed, which an event is about to tell.
        if let Err(error) = self.canvas.present(self.window_size) {
            tracing::debug!("the picture could not be shown: {error}");
        }
        Ok(())
    }

    /// The picture last drawn, if there is one. It is opaque.
    pub fn screenshot(&self) -> Option<RgbaImage> {
        self.canvas.read()
    }

    /// What each pass has taken in all the pictures so far.
    pub fn costs(&self) -> Vec<PassCost> {
        self.canvas.device.costs()
    }

    fn tell(&mut self, problems: Vec<Problem>, observer: &dyn Observer) {
        for problem in problems {
            if !self.told.contains(&problem) {
                self.told.push(problem.clone());
                observer.problem(problem);
            }
        }
    }
}

fn cannot_draw(error: FrameworkError) -> Box<Problem> {
    Box::new(Problem::error("cannot-draw", format!("the graphics driver failed: {error}")))
}
