//! `level:Save`, and `saves`: the slots that it has filled.

use moonlet_sim::{Action, Fault, SaveListing, Value};

use super::data::storable;
use super::level::Level;
use crate::declaration::{Api, Class, Context, IntoScript, Kind, Name, Options, OptionsOf, Plain, Type};

super::service!(Saves);

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Saves,
        "The [saves](saves.md) that there are. The game and each mod have slots of their own.",
    )
    .method(
        "Load(slot)",
        "Goes on from that save when this frame ends. It is an error if the save is missing or refused.",
        |cx: &Context, _: Saves, Name(slot)| cx.load_slot(cx.package, &slot),
    )
    .method("List()", "A table for each slot, the newest first.", |cx: &Context, _: Saves| {
        cx.list_saves(cx.package, |_| true)
    })
    .method(
        "Find(slot)",
        "The same table for one slot, if there is such a save.",
        |cx: &Context, _: Saves, Name(slot)| {
            cx.list_saves(cx.package, |name| *name == *slot).map(|mut found| found.pop())
        },
    )
    .method(
        "Delete(slot)",
        "Gives whether there was such a save.",
        |cx: &Context, _: Saves, Name(slot)| cx.delete_save(cx.package, &slot),
    );
}

pub(super) fn declare_on_level(level: &mut Class) {
    level.method("Save(slot, options)", "[Saves](saves.md) the game when this frame ends.", save);
}

struct Saving;

impl OptionsOf for Saving {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("info", Type::Any, "Plain data for a menu, which `saves:List` gives back."),
            (
                "onDone",
                Type::Action,
                "Gets `true`, or `false` and the reason. Without it a failure is reported.",
            ),
        ]
    }
}

fn save(cx: &Context, _: Level, Name(slot): Name, options: Options<Saving>) -> Result<(), Fault> {
    let info = options.get("info")?.map(|Plain(info)| storable(&info, "a save's info")).transpose()?;
    let with_owner = |action: Action| super::owner(cx, "onDone").map(|owner| (owner, action));
    cx.save_game(
        cx.package,
        (slot, info.unwrap_or_default()),
        options.get("onDone")?.map(with_owner).transpose()?,
    )
}

impl IntoScript for SaveListing {
    fn script_type() -> Type {
        Type::Record(vec![
            ("slot", Type::Text, "Its name."),
            ("age", Type::Number, "The seconds since it was written."),
            ("level", Type::Text, "The name of its level."),
            ("elapsed", Type::Number, "`time.elapsed` in it."),
            ("info", Type::Any, "What `Save` was given."),
            ("error", Type::Text.optional(), "Why it cannot be loaded."),
        ])
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::record([
            ("slot", Value::Text(self.slot.into())),
            ("age", Value::Float(self.age)),
            ("level", Value::Text(self.level)),
            ("elapsed", Value::Float(self.elapsed)),
            ("info", self.info.resolve(&|_| Value::Nil)),
            ("error", self.refusal.map_or(Value::Nil, |fault| Value::Text(fault.message.into()))),
        ]))
    }
}
