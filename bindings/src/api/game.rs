//! `game`: what outlives a level.

use moonlet_sim::{Handle, PackageId, Value};

use crate::declaration::{Api, Context, Kind, Table};

super::service!(Game);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Game, "The game as a whole.").property(
        "state",
        "A table that outlives levels. Lua and Rhai share it; Rhai reads and writes copies of its values. Each mod \
         has its own, but a script that replaces one of the game's gets the game's.",
        |cx: &Context, _: Game| state_of(cx.acting_for(cx.package)),
    )
    .property("baseState", "The game's own `state`. A mod reads and writes copies of its values.", |_: Game| state_of(PackageId::GAME));
}

fn state_of(package: PackageId) -> Table {
    Table(Value::Reference(Handle::State(package)))
}
