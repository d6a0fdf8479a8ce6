//! The order of a frame.

use super::Simulation;
use super::calls::with_stack_room;
use super::stores::FRAMES_BETWEEN_WRITES;
use crate::{Clock, FIXED_STEP, Hook, InputEvent, Span};

/// How many behaviors are fetched into the cache together.
const WARM_BATCH: usize = 32;

impl Simulation {
    /// Runs one frame that lasts `seconds`, and begins with these events.
    pub fn step(&self, seconds: f64, events: &[InputEvent]) {
        self.meter.begin_frame(self.budgets.get().frame_ms);
        self.renew_allowances();
        with_stack_room(|| self.run_frame(seconds, events));
    }

    fn run_frame(&self, seconds: f64, events: &[InputEvent]) {
        let fixed_steps = self.clock.borrow_mut().advance(seconds);
        let Clock { delta: dt, unscaled_delta, elapsed, .. } = *self.clock();
        let step_fraction = self.clock().step_fraction();
        self.space.borrow_mut().now = elapsed;
        self.overlay_mut().begin_frame(dt);

        self.in_span(Span::System("input"), || self.read_input(events));
        self.in_span(Span::System("timers"), || {
            self.announce_removed_sounds();
            self.advance_sounds(unscaled_delta);
            self.run_due_timers();
        });
        self.in_span(Span::System("update"), || self.update_all(Hook::Update, dt));
        self.in_span(Span::System("animation"), || self.animate(dt));
        self.in_span(Span::System("fixed steps"), || {
            for steps_left in (0..fixed_steps).rev() {
                self.space.borrow_mut().now = elapsed - (f64::from(steps_left) + step_fraction) * FIXED_STEP;
                self.world_mut().begin_fixed_step();
                self.input_mut().begin_fixed_step();
                self.update_all(Hook::FixedUpdate, FIXED_STEP);
                self.animate_bodies();
                self.step_physics();
                self.input_mut().end_fixed_step();
            }
            self.space.borrow_mut().now = elapsed;
            if dt == 0.0 {
                self.input_mut().end_fixed_step();
            }
            self.world_mut().end_fixed_steps(step_fraction);
        });
        self.in_span(Span::System("late update"), || {
            self.update_all(Hook::LateUpdate, dt);
            self.run_updaters(dt);
        });
        self.in_span(Span::System("cameras"), || self.move_cameras());
        self.expire_decals();
        self.with_load_budget(|| self.bind_blocks_if_due());
        self.report_cut_chains();
        self.settle_stops();
        self.change_level_if_asked();
        self.settle_media(dt);
        if self.clock().frame % FRAMES_BETWEEN_WRITES == 1 {
            self.write_stores();
        }
        self.in_span(Span::System("transforms"), || self.world_mut().publish_changes());
    }

    /// Event by event, so that a tap inside a frame has both edges, and a listener reads its own value.
    fn read_input(&self, events: &[InputEvent]) {
        let announce = |edges: Vec<_>| {
            edges.into_iter().for_each(|(action, edge)| self.run_input_listeners(action, edge))
        };
        self.begin_gui_frame();
        let summed =
            Vec::from_iter(events.iter().filter(|it| it.is_summed() && !self.offer_to_gui(it)).cloned());
        let edges = self.input_mut().begin_frame(&summed);
        announce(edges);
        for event in events.iter().filter(|it| !it.is_summed() && !self.capture(it) && !self.offer_to_gui(it))
        {
            self.heed_debug_key(event);
            let edges = self.input_mut().apply(event);
            announce(edges);
        }
    }

    fn update_all(&self, hook: Hook, dt: f64) {
        // Whatever is spawned along the way has its first turn next time.
        let count = self.behaviors.borrow_mut().prepare_turns(hook, |package| self.rank(package));
        for turn in 0..count {
            if turn % WARM_BATCH == 0 {
                self.behaviors.borrow().warm(hook, turn..turn + WARM_BATCH);
            }
            let Some((frame, behavior)) = self.behaviors.borrow().turn(hook, turn) else { continue };
            self.run_top_level(frame, hook.name(), || behavior.update(hook, dt));
        }
    }
}
