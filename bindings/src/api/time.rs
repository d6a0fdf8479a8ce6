//! `time`.

use moonlet_sim::FIXED_STEP;

use crate::declaration::{Api, Context, Finite, Kind, bad_argument};

const MAX_SCALE: f64 = 1e6;

super::service!(Time);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Time, "The game's clock. It runs on across levels, and goes back with a loaded save.")
        .property(
            "frame",
            "Frames begun so far: 0 in the first level's `OnStart`.",
            |cx: &Context, _: Time| cx.clock().game_frame() as i64,
        )
        .property("elapsed", "Scaled seconds since the game began.", |cx: &Context, _: Time| {
            cx.clock().elapsed
        })
        .property("delta", "Scaled seconds in this frame.", |cx: &Context, _: Time| cx.clock().delta)
        .property("unscaledElapsed", "`elapsed`, whatever the scale.", |cx: &Context, _: Time| {
            cx.clock().unscaled_elapsed
        })
        .property("unscaledDelta", "`delta`, whatever the scale. At most 0.1.", |cx: &Context, _: Time| {
            cx.clock().unscaled_delta
        })
        .property(
            "scale",
            "How fast time runs from the next frame on: 0 pauses. Each level starts with 1.",
            |cx: &Context, _: Time| cx.clock().scale,
        )
        .writable(|cx: &Context, _: Time, Finite::<f64>(scale)| {
            if !(0.0..=MAX_SCALE).contains(&scale) {
                return Err(bad_argument(format!(
                    "time.scale must be between 0 and {MAX_SCALE}, not {scale:?}"
                )));
            }
            cx.set_time_scale(scale);
            Ok(())
        })
        .property("fixedDelta", "The seconds in a fixed step: 1/60.", |_: Time| FIXED_STEP)
        .property(
            "stepFraction",
            "How far time is from the last fixed step to the next, from 0 to 1.",
            |cx: &Context, _: Time| cx.clock().step_fraction(),
        );
}
