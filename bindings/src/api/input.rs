//! `input`, input maps and their actions.

use moonlet_level::Text;
use moonlet_sim::{Action, Binding, Control, Edge, Fault, InputActionId, InputMapId, TimerId, Value};

use crate::declaration::{Api, Context, Frame, FromScript, IntoScript, Kind, Type, bad_argument};

super::service!(Input);

pub(super) fn declare(api: &mut Api) {
    declare_devices(api);
    api.declare(Kind::InputMap, "A group of actions. A behavior's `input` is one.")
        .property("name", "As in the level.", |cx: &Context, map: InputMapId| {
            cx.input().map(map).map(|map| map.name.clone())
        })
        .property("enabled", "Each level starts with every map enabled.", |cx: &Context, map: InputMapId| {
            cx.input().map(map).map(|map| map.is_enabled)
        })
        .property("actions", "A new list of them.", |cx: &Context, map: InputMapId| cx.input().actions(map))
        .method(
            "FindAction(name)",
            "The action of that name under `[actions]` of the caller's mod or game, or else its own. It is an error if there is none.",
            find_action,
        )
        .method(
            "Enable()",
            "Its actions follow their controls from the next frame on.",
            |cx: &Context, map: InputMapId| cx.input_mut().set_enabled(map, true),
        )
        .method(
            "Disable()",
            "Its actions are released in the next frame, and stay at rest.",
            |cx: &Context, map: InputMapId| cx.input_mut().set_enabled(map, false),
        );
    declare_actions(api);
}

fn declare_devices(api: &mut Api) {
    api.declare(Kind::Input, "The devices themselves. [Input](input.md) lists the controls' names.")
        .property("pointer", "In pixels from the window's top left corner.", |cx: &Context, _: Input| {
            cx.input().devices.pointer
        })
        .property("pointerRay", "What the pointer points at, or with a captured cursor the middle of the picture. It needs an `activeCamera`.", |cx: &Context, _: Input| {
            let (input, camera) = (cx.input(), cx.world().active_camera());
            let pixel = if input.holds_cursor() { input.devices.window_size / 2.0 } else { input.devices.pointer };
            camera.map(|camera| super::camera::ray(cx, camera, pixel)).transpose()
        })
        .property("windowSize", "In pixels. With `--frames`, `--input` or `--headless` it is `--size`.", |cx: &Context, _: Input| {
            cx.input().devices.window_size
        })
        .property("mouseMotion", "Pixels moved in this frame, right and up.", |cx: &Context, _: Input| {
            cx.input().devices.read(&Control::MouseMotion)
        })
        .property("wheel", "Notches turned in this frame, away from the player.", |cx: &Context, _: Input| {
            cx.input().devices.read(&Control::Wheel).x
        })
        .property("padConnected", "Whether there is a pad.", |cx: &Context, _: Input| {
            cx.input().devices.has_pad
        })
        .property(
            "lastPressed",
            "The last key or button to go down in this frame.",
            |cx: &Context, _: Input| cx.input().devices.last_pressed.as_ref().map(Control::to_string),
        )
        .property(
            "cursorCaptured",
            "Hides the pointer and holds it in the window, until the level ends.",
            |cx: &Context, _: Input| cx.input().captures_cursor,
        )
        .writable(|cx: &Context, _: Input, captured: bool| cx.input_mut().captures_cursor = captured)
        .method(
            "IsDown(control)",
            "Whether it is pushed beyond half way, whatever the maps say.",
            |cx: &Context, _: Input, name: Text| {
                Control::named(&name).map(|control| cx.input().devices.read(&control).length() > 0.5)
            },
        )
        .property("maps", "The level's maps, and then one named `@NAME` for the `[actions]` of each mod.", |cx: &Context, _: Input| cx.input().maps())
        .method(
            "Capture(what)",
            "Calls a function or method once, with the name of the next key or button to go down. Nothing else hears that press.",
            |cx: &Context, _: Input, what: Action| cx.await_press(super::owner(cx, "a listener")?, what),
        )
        .method(
            "FindMap(name)",
            "The level's map of that name. It is an error if there is none.",
            |cx: &Context, _: Input, name: Text| cx.input().find_map(&name),
        );
}

fn declare_actions(api: &mut Api) {
    let class = api
        .declare(
            Kind::InputAction,
            "One thing that the player can do. A handle stays good from level to level.",
        )
        .property("name", "As in the level.", |cx: &Context, id: InputActionId| {
            cx.input().action(id).map(|action| action.name.clone())
        })
        .property(
            "bindings",
            "Each is a control's name, or a list of two or four, in which `\"\"` is none. What is written outlives the level.",
            |cx: &Context, id: InputActionId| {
                cx.input().action(id).map(|action| Bindings(action.bindings().to_vec()))
            },
        )
        .writable(|cx: &Context, id: InputActionId, Bindings(bindings)| cx.input_mut().rebind(id, Some(bindings)))
        .method("ResetBindings()", "Puts back those that it was authored with.", |cx: &Context, id: InputActionId| cx.input_mut().rebind(id, None))
        .method("ReadValue()", "Its value. A vector gives its length.", |cx: &Context, id: InputActionId| {
            cx.input().action(id).map(|action| action.number())
        })
        .method("ReadVector2()", "Its value. A single axis is `x`.", |cx: &Context, id: InputActionId| {
            cx.input().action(id).map(|action| action.vector())
        })
        .method("IsPressed()", "Whether it is pushed beyond half way.", |cx: &Context, id: InputActionId| {
            cx.input().action(id).map(|action| action.is_pressed())
        });
    for (word, edge) in
        [("Pressed", Edge::Pressed), ("Released", Edge::Released), ("Performed", Edge::Performed)]
    {
        let doc = format!(
            "Whether it was {} in this frame or, in `OnFixedUpdate`, since the last step.",
            word.to_lowercase()
        );
        class.method(&format!("Was{word}ThisFrame()"), &doc, move |cx: &Context, id: InputActionId| {
            cx.input().had_edge(id, edge)
        });
    }
    for (word, edge) in
        [("Started", Edge::Started), ("Performed", Edge::Performed), ("Canceled", Edge::Canceled)]
    {
        let doc = format!(
            "Calls a function or method with the action each time it is {}, while the caller lasts.",
            word.to_lowercase()
        );
        class.method(
            &format!("On{word}(what)"),
            &doc,
            move |cx: &Context, id: InputActionId, what: Action| listen(cx, id, edge, what),
        );
    }
}

fn listen(cx: &Context, id: InputActionId, edge: Edge, what: Action) -> Result<TimerId, Fault> {
    cx.listen(super::owner(cx, "a listener")?, id, edge, what)
}

fn find_action(cx: &Context, map: InputMapId, name: Text) -> Result<InputActionId, Fault> {
    let (project, input) = (cx.project(), cx.input());
    let declared_by = |package| {
        let declared = cx.declared(&project, package).ok().filter(|package| !package.actions.is_empty())?;
        input.declared_action(&declared.name, &name)
    };
    let replaced = || Some(cx.acting_for(cx.package)).filter(|&package| package != cx.package);
    let declared = declared_by(cx.package).or_else(|| declared_by(replaced()?));
    declared.map_or_else(|| input.find_action(map, &name), Ok)
}

/// An action's bindings by their controls' names.
struct Bindings(Vec<Binding>);

impl IntoScript for Bindings {
    fn script_type() -> Type {
        Type::List(Box::new(Type::Any))
    }

    fn into_value(self) -> Result<Value, Fault> {
        let names = |binding: &Binding| {
            let name = |control: Option<&Control>| {
                Value::Text(control.map(Control::to_string).unwrap_or_default().into())
            };
            let mut names: Vec<Value> = binding.controls().map(name).collect();
            if names.len() == 1 { names.remove(0) } else { Value::List(names) }
        };
        Ok(Value::List(self.0.iter().map(names).collect()))
    }
}

impl FromScript for Bindings {
    fn script_type() -> Type {
        <Self as IntoScript>::script_type()
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let Value::List(rows) = frame.value(index)? else { return Err(Self::mismatch(frame, index)) };
        let control = |name: &Value| {
            let name = name.as_text().ok_or_else(|| bad_argument("a control's name is a string"))?;
            (!name.is_empty()).then(|| Control::named(name)).transpose()
        };
        let binding = |row: &Value| {
            let names = if let Value::List(names) = row { names } else { std::slice::from_ref(row) };
            Binding::new(names.iter().map(control).collect::<Result<_, _>>()?)
        };
        rows.iter().map(binding).collect::<Result<_, _>>().map(Self).map_err(|mut fault| {
            fault.message = format!("cannot be set: {}", fault.message);
            fault
        })
    }
}
