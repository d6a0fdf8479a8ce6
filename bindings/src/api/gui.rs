//! `gui`, and controls.

use glam::Vec2;
use moonlet_gui::{PropertyKind, properties};
use moonlet_level::Text;
use moonlet_sim::{Action, ControlId, Fault, InputMapId, Modal, Value};

use crate::declaration::{
    Api, Class, Context, Kind, Name, Options, OptionsOf, Type, bad_argument, is_table, type_name,
};

super::service!(Gui);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Gui, "[Screens](gui.md) over the picture, and the language.")
        .method(
            "Show(content, options)",
            "Opens a screen and gives its root. `content` is a control's table, a list of those, or a GUI file's name. It closes when the calling behavior ends.",
            show,
        )
        .method("Find(name)", "The first control of that name on any screen, the topmost first.", |cx: &Context, _: Gui, Name(name)| cx.find_control(&name))
        .property("modal", "The root of the topmost modal screen.", |cx: &Context, _: Gui| cx.top_modal())
        .property("hovered", "Whether a click would go to a GUI, and not to the game.", |cx: &Context, _: Gui| cx.is_pointer_on_gui())
        .property("layoutCount", "How often the open screens have been laid out. It rises only when one changes.", |cx: &Context, _: Gui| cx.layout_count() as i64)
        .property("language", "What `tr` speaks: `\"en\"` at first. Writing it calls `OnLanguageChanged`.", |cx: &Context, _: Gui| cx.language())
        .writable(|cx: &Context, _: Gui, Name(language)| cx.set_language(language))
        .property("languages", "Those that have a file in any `locale` folder.", |cx: &Context, _: Gui| Vec::from_iter(cx.project().languages()));

    let control = api
        .declare(Kind::Control, "A part of a GUI. [Controls](gui-controls.md) says which types have which properties.")
        .property("valid", "False once it is removed, or its screen is closed.", |cx: &Context, id: ControlId| cx.control(id, |_, _, _| ()).is_ok())
        .property("type", "Such as `\"Button\"`.", |cx: &Context, id: ControlId| cx.control(id, |screen, control, _| Text::from(screen.class(control))))
        .property("parent", "A root has none.", |cx: &Context, id: ControlId| cx.control(id, |screen, control, handle| screen.parent(control).map(handle)))
        .property("children", "A new list, the lowest first.", |cx: &Context, id: ControlId| {
            cx.control(id, |screen, control, handle| Vec::from_iter(screen.children(control).iter().copied().map(handle)))
        })
        .property("position", "Its top left corner as it is laid out, in the pixels of its screen.", |cx: &Context, id| {
            cx.control_rectangle(id).map(|[left, top, ..]| Vec2::new(left, top))
        })
        .property("size", "Its width and height in those pixels.", |cx: &Context, id| cx.control_rectangle(id).map(|[.., width, height]| Vec2::new(width, height)))
        .property("focused", "Whether the keyboard and the pad work it. A root passes the focus to its first control.", |cx: &Context, id: ControlId| {
            cx.control(id, |screen, control, _| screen.focused() == Some(control))
        })
        .writable(|cx: &Context, id, is_focused: bool| cx.focus_control(id, is_focused))
        .method("Find(name)", "The first control of that name, of it and all below it.", |cx: &Context, id: ControlId, Name(name)| {
            cx.control(id, |screen, control, handle| screen.find(control, &name).map(handle))
        })
        .method("Add(control)", "Adds a child from a table such as `{type = \"Button\", text = \"Play\", onClick = \"Start\"}`.", |cx: &Context, id, description: Value| {
            cx.add_control(id, &description)
        })
        .method("Set(properties)", "Writes each of a table's properties.", set_properties)
        .method(
            "On(event, what)",
            "Calls a function or method with the control at each such [event](gui.md#events), while the calling behavior lasts.",
            |cx: &Context, id, Name(event), what: Action| cx.listen_to_control(id, &event, what),
        )
        .method("Remove()", "Removes it and all below it. A root is only emptied.", |cx: &Context, id| cx.remove_control(id))
        .method("Close()", "Closes the screen that it is on. A component's is only made invisible.", |cx: &Context, id: ControlId| cx.close_screen(id.screen));
    declare_properties(control);
}

fn declare_properties(control: &mut Class) {
    let either = |a, b| Type::Either(Box::new([a, b]));
    for property in properties() {
        let value_type = match property.kind {
            PropertyKind::Bool => Type::Bool,
            PropertyKind::Number => Type::Number,
            PropertyKind::Text | PropertyKind::Choice(_) => Type::Text,
            PropertyKind::Length => either(Type::Number, Type::Text),
            PropertyKind::Color => either(Type::Object(Kind::Color), Type::Text),
            PropertyKind::Lengths => Type::List(Box::new(either(Type::Number, Type::Text))),
        };
        control
            .property(property.name, property.doc, move |cx: &Context, id| {
                cx.control_property(id, property.name)
            })
            .writable(move |cx: &Context, id, value: Value| {
                cx.set_control_property(id, property.name, &value)
            })
            .typed(value_type);
    }
}

fn set_properties(cx: &Context, id: ControlId, values: Value) -> Result<(), Fault> {
    if !is_table(&values) {
        return Err(bad_argument(format!("Set: properties must be a table, not {}", type_name(&values))));
    }
    values.fields().try_for_each(|(key, value)| cx.set_control_property(id, key, value))
}

fn show(cx: &Context, _: Gui, content: Value, options: Options<Showing>) -> Result<ControlId, Fault> {
    if !matches!(content, Value::Nil | Value::Text(_) | Value::Table(_) | Value::List(_)) {
        return Err(bad_argument(format!(
            "Show: content must be a table or a file's name, not {}",
            type_name(&content)
        )));
    }
    let mut modal = Modal::default();
    modal.pauses = options.get("pause")?.unwrap_or(modal.pauses);
    modal.is_closable = options.get("closable")?.unwrap_or(modal.is_closable);
    modal.live_maps = options.get::<Vec<InputMapId>>("maps")?.unwrap_or_default();
    let (is_modal, on_close) = (options.get("modal")? == Some(true), options.get::<Action>("onClose")?);
    let root = cx.show_screen(cx.package, &content, is_modal.then_some(modal))?;
    let listened = on_close.map(|action| cx.listen_to_control(root, "close", action)).transpose();
    listened.map(|_| root).inspect_err(|_| drop(cx.close_screen(root.screen)))
}

struct Showing;

impl OptionsOf for Showing {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            (
                "modal",
                Type::Bool,
                "Until it closes, it has the focus and holds the pause, the cursor and the input maps.",
            ),
            ("pause", Type::Bool, "False lets the game run on under a modal screen."),
            ("closable", Type::Bool, "False keeps Escape and the pad's B from closing a modal screen."),
            (
                "maps",
                Type::List(Box::new(Type::Object(Kind::InputMap))),
                "The input maps that go on working under a modal screen.",
            ),
            ("onClose", Type::Action, "Called with its root, just before `Close` or the player closes it."),
        ]
    }
}
