//! Plays a simulation in a window.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use image::RgbaImage;
use moonlet_bridge::Link;
use moonlet_level::Problem;
use moonlet_sim::{FIXED_STEP, Observer, Simulation, Span};
use moonlet_view::View;
use moonlet_view::winit::application::ApplicationHandler;
use moonlet_view::winit::dpi::PhysicalSize;
use moonlet_view::winit::event::{DeviceEvent, DeviceId, WindowEvent};
use moonlet_view::winit::event_loop::{ActiveEventLoop, ControlFlow};
use moonlet_view::winit::window::{Fullscreen, Window, WindowId};

use crate::input::{Desk, InputFile, Pads, capture_cursor, is_x11};
use crate::tools::Tools;

/// A display may end the process for asking more. The screenshot can still be larger.
const MAX_WINDOW_SIDE: u32 = 8192;
/// With a set number of frames, the least time from one picture to the next.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How to play in a window.
pub(crate) struct WindowSettings {
    pub(crate) title: String,
    /// In pixels.
    pub(crate) size: [u32; 2],
    /// This many fixed steps as fast as they go, in place of real time.
    pub(crate) frames: Option<u64>,
    pub(crate) wants_screenshot: bool,
    /// Played in place of the real devices.
    pub(crate) input: Option<InputFile>,
}

/// Opens the window, then starts the game, and plays until the frames are done, the window
/// is closed, a script quits or `interrupted` is set. Does not call `stop()`.
pub(crate) fn play(
    simulation: &Simulation,
    observer: &dyn Observer,
    tools: Tools,
    settings: &WindowSettings,
    interrupted: &AtomicBool,
) -> Result<Option<RgbaImage>, Box<Problem>> {
    let tools = RefCell::new(tools);
    let mut player = Player { simulation, observer, tools, settings, interrupted, game: None, outcome: None };
    let ended = moonlet_view::run_event_loop(&mut player);
    // Once the game is over, it does not matter how the display took that.
    player.outcome.take().unwrap_or_else(|| ended.map(|()| player.last_picture()))
}

struct Player<'a> {
    simulation: &'a Simulation,
    observer: &'a dyn Observer,
    tools: RefCell<Tools<'a>>,
    settings: &'a WindowSettings,
    interrupted: &'a AtomicBool,
    game: Option<Game>,
    outcome: Option<Result<Option<RgbaImage>, Box<Problem>>>,
}

/// What exists while the window is open.
struct Game {
    view: View,
    desk: Desk,
    pads: Pads,
    has_captured_cursor: bool,
    frames_played: u64,
    last_step: Instant,
    next_picture: Instant,
    /// Keeps real time from spinning where vsync does not wait, as in a hidden window.
    shortest_frame: Duration,
    /// At the first picture. The system may have chosen it; any later change is the user's.
    first_size: Option<[u32; 2]>,
    is_covered: bool,
    is_closing: bool,
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.game.is_none() && self.outcome.is_none() {
            match self.open(event_loop) {
                Ok(game) => self.game = Some(game),
                Err(problem) => self.end(event_loop, Err(problem)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.game else { return };
        match event {
            WindowEvent::CloseRequested => game.is_closing = true,
            WindowEvent::Occluded(is_covered) => game.is_covered = is_covered,
            WindowEvent::Destroyed => self.end(event_loop, Ok(self.last_picture())),
            event => {
                game.desk.window_event(&event);
                let steers = match event {
                    WindowEvent::MouseInput { state, .. } => state.is_pressed(),
                    _ => matches!(event, WindowEvent::MouseWheel { .. }),
                };
                if !(steers && (self.tools.borrow().holds_mouse() || self.simulation.is_pointer_on_gui())) {
                    game.view.handle_event(&event);
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(game) = &mut self.game {
            game.desk.device_event(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut game) = self.game.take() else { return };
        if self.is_over(&game) {
            let outcome = self.draw_last(&mut game);
            return self.end(event_loop, outcome);
        }
        let played = match self.settings.frames {
            Some(_) => self.play_fixed_frame(&mut game),
            None => self.play_real_frame(&mut game),
        };
        match played {
            Ok(control_flow) => {
                event_loop.set_control_flow(control_flow);
                self.game = Some(game);
            }
            Err(problem) => self.end(event_loop, Err(problem)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The window must go before the display does.
        self.game = None;
    }
}

impl Player<'_> {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Game, Box<Problem>> {
        let size = PhysicalSize::<u32>::from(self.settings.size.map(|side| side.clamp(1, MAX_WINDOW_SIDE)));
        let attributes = Window::default_attributes().with_title(&self.settings.title).with_inner_size(size);
        let (graphics, is_played) = (self.simulation.graphics(), self.settings.frames.is_none());
        let attributes = attributes
            .with_fullscreen((graphics.is_full_screen && is_played).then_some(Fullscreen::Borderless(None)));
        let mut view = View::open(event_loop, attributes, graphics.has_vsync && is_played)?;
        self.tools.borrow().tape.start(self.simulation);
        self.sync(&mut view)?;

        let rates = event_loop.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz());
        let hertz = f64::from(rates.max().unwrap_or_default().max(60_000)) / 1000.0;
        Ok(Game {
            view,
            desk: Desk::default(),
            pads: Pads::new(),
            has_captured_cursor: false,
            frames_played: 0,
            last_step: Instant::now(),
            next_picture: Instant::now() + PROGRESS_INTERVAL,
            // A little under a refresh, so that vsync sets the pace where it works.
            shortest_frame: Duration::from_secs_f64(if graphics.has_vsync { 0.9 / hertz } else { 0.001 }),
            first_size: None,
            is_covered: false,
            is_closing: false,
        })
    }

    fn is_over(&self, game: &Game) -> bool {
        game.is_closing
            || self.simulation.has_quit()
            || self.tools.borrow().tape.is_over()
            || self.interrupted.load(Ordering::Relaxed)
            || self.settings.frames.is_some_and(|frames| game.frames_played >= frames)
    }

    fn play_fixed_frame(&self, game: &mut Game) -> Result<ControlFlow, Box<Problem>> {
        self.step(game, FIXED_STEP)?;
        let now = Instant::now();
        if now >= game.next_picture && !self.is_over(game) {
            self.draw(game)?;
            // However slow drawing is, most of the time goes to the steps.
            game.next_picture = Instant::now() + PROGRESS_INTERVAL.max(now.elapsed() * 3);
        }
        Ok(ControlFlow::Poll)
    }

    fn play_real_frame(&self, game: &mut Game) -> Result<ControlFlow, Box<Problem>> {
        let now = Instant::now();
        let elapsed = now - game.last_step;
        if elapsed >= game.shortest_frame {
            game.last_step = now;
            let (tape, seconds) = (self.tools.borrow().tape.clone(), elapsed.as_secs_f64());
            tape.frames_in(seconds).try_for_each(|()| self.step(game, seconds))?;
            self.draw(game)?;
        }
        Ok(ControlFlow::WaitUntil(game.last_step + game.shortest_frame))
    }

    fn step(&self, game: &mut Game, seconds: f64) -> Result<(), Box<Problem>> {
        game.frames_played += 1;
        let has_focus = !game.desk.has_lost_focus;
        let mut live = std::mem::take(&mut game.desk.events);
        game.pads.poll(has_focus, &mut live);
        let events =
            self.settings.input.as_ref().map_or(live.as_slice(), |file| file.events(game.frames_played));
        // A run that is meant to repeat must not depend on what the system makes of its window.
        if self.settings.frames.is_none() && self.settings.input.is_none() {
            self.simulation.input_mut().devices.window_size =
                glam::UVec2::from(game.view.window_size()).max(glam::UVec2::ONE).as_vec2();
        }
        self.tools.borrow_mut().step(self.simulation, seconds, events);

        let wants_cursor = self.simulation.input().holds_cursor()
            && has_focus
            && self.settings.input.is_none()
            && self.tools.borrow().tape.replay().is_none()
            && !self.tools.borrow().needs_cursor();
        if wants_cursor != game.has_captured_cursor && capture_cursor(game.view.window(), wants_cursor) {
            game.has_captured_cursor = wants_cursor;
            game.desk.hears_motion_twice = wants_cursor && is_x11();
        }
        self.sync(&mut game.view)
    }

    fn sync(&self, view: &mut View) -> Result<(), Box<Problem>> {
        self.in_span("view sync", || view.sync(self.simulation, self.observer))?;
        self.in_span("particles", || view.move_particles(self.simulation));
        if let Some(viewpoint) = self.tools.borrow().link.as_ref().and_then(Link::viewpoint) {
            view.look_from(viewpoint);
        }
        Ok(())
    }

    fn draw(&self, game: &mut Game) -> Result<(), Box<Problem>> {
        if game.is_covered || game.view.window().is_minimized() == Some(true) {
            return Ok(());
        }
        let size = game.view.window_size();
        game.first_size.get_or_insert(size);
        self.draw_at(&mut game.view, size)
    }

    fn draw_at(&self, view: &mut View, size: [u32; 2]) -> Result<(), Box<Problem>> {
        self.in_span("draw", || {
            let grid = view.grid(size);
            let tools = &mut *self.tools.borrow_mut();
            view.draw(grid, &tools.panels(self.simulation, grid), self.observer)?;
            tools.console.stats.passes.replace(view.costs());
            Ok(())
        })
    }

    fn draw_last(&self, game: &mut Game) -> Result<Option<RgbaImage>, Box<Problem>> {
        if !self.settings.wants_screenshot {
            return self.draw(game).map(|()| None);
        }
        let size = game.view.window_size();
        let was_resized = game.first_size.is_some_and(|first| first != size) && !size.contains(&0);
        let size = if was_resized { size } else { self.settings.size };
        self.draw_at(&mut game.view, size)?;
        Ok(game.view.screenshot())
    }

    /// For a window that is gone, so that nothing more can be drawn.
    fn last_picture(&self) -> Option<RgbaImage> {
        self.game.as_ref().filter(|_| self.settings.wants_screenshot)?.view.screenshot()
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result<Option<RgbaImage>, Box<Problem>>) {
        self.game = None;
        self.outcome = Some(outcome);
        event_loop.exit();
    }

    fn in_span<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let wants_spans = self.observer.wants_spans();
        if wants_spans {
            self.observer.enter(Span::System(name));
        }
        let result = work();
        if wants_spans {
            self.observer.exit();
        }
        result
    }
}
