//! `game`: what outlives a level.

use moonlet_sim::{Handle, Value};

use crate::declaration::{Api, Context, Kind, Table};

super::service!(Game);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Game, "The game as a whole.").property(
        "state",
        "A table that outlives levels. Lua and Rhai share it; Rhai reads and writes copies of its values.",
        |cx: &Context, _: Game| Table(Value::Reference(Handle::State(cx.package))),
    );
}
