//! `test`: what a file under `tests/` plays the game with, and asserts with.

use moonlet_level::{Problem, Text};
use moonlet_sim::{Control, ControlId, Fault, InputEvent, Value};

use crate::declaration::{Api, Context, Finite, Kind, Name, Plain, bad_argument, display, shortened};

const DEFAULT_TOLERANCE: f64 = 1e-4;
const MAX_SHOWN_CHARACTERS: usize = 1000;

super::service!(Test);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Test, "Plays the game from a [test](testing.md), and checks what comes of it. Only `moonlet test` can.")
        .method("Load(path)", "Enters a level at once, as `level:Load` names it, or else the project's first.", |cx: &Context, _: Test, path: Option<Name>| {
            cx.step_test(0)?;
            cx.load_level(cx.package, &path.map_or_else(|| cx.project().level.as_str().into(), |Name(path)| path))?;
            cx.step_test(0)
        })
        .method("Step(frames)", "Plays that many frames of 1/60 s, or one.", |cx: &Context, _: Test, frames: Option<i64>| {
            cx.step_test(frames.unwrap_or(1).try_into().map_err(|_| bad_argument("Step(frames): frames must not be negative"))?)
        })
        .method("Press(control)", "Holds a key or button down from the next frame on.", |cx: &Context, _: Test, Name(name)| {
            cx.queue_test_input(InputEvent::Down(button(&name)?))
        })
        .method("Release(control)", "Lets go of it in the next frame.", |cx: &Context, _: Test, Name(name)| {
            cx.queue_test_input(InputEvent::Up(button(&name)?))
        })
        .method("Tap(control)", "Plays one frame with it down, and lets go of it in the next.", |cx: &Context, _: Test, Name(name)| {
            cx.queue_test_input(InputEvent::Down(button(&name)?))?;
            cx.step_test(1)?;
            cx.queue_test_input(InputEvent::Up(button(&name)?))
        })
        .method("MoveMouse(motion)", "Moves the mouse in the next frame, by pixels right and up.", |cx: &Context, _: Test, Finite::<glam::Vec2>(motion)| {
            cx.queue_test_input(InputEvent::Motion(motion))
        })
        .method("Click(control)", "Plays one frame with the left button down on the middle of a control of a full screen, and one with it up.", |cx: &Context, _: Test, control: ControlId| {
            let [left, top, width, height] = cx.control_rectangle(control)?;
            cx.queue_test_input(InputEvent::Pointer([left + width / 2.0, top + height / 2.0].into()))?;
            [InputEvent::Down, InputEvent::Up].into_iter().try_for_each(|edge| cx.queue_test_input(edge(Control::MouseButton(0))).and_then(|()| cx.step_test(1)))
        })
        .method("Point(pixel)", "Puts the pointer there in the next frame.", |cx: &Context, _: Test, Finite::<glam::Vec2>(pixel)| {
            cx.queue_test_input(InputEvent::Pointer(pixel))
        })
        .method("Type(text)", "Types into the focused InputText in the next frame.", |cx: &Context, _: Test, Name(text)| cx.queue_test_input(InputEvent::Text(text)))
        .method("Equal(actual, expected, message)", "Fails unless they are the same. Lists and tables are compared by what they hold.", |cx: &Context, _: Test, Plain(actual), Plain(expected), message: Option<Text>| {
            compare(cx, &actual, &expected, None, message)
        })
        .method(
            "Near(actual, expected, tolerance, message)",
            "The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.",
            |cx: &Context, _: Test, Plain(actual), Plain(expected), tolerance: Option<f64>, message: Option<Text>| {
                compare(cx, &actual, &expected, tolerance.or(Some(DEFAULT_TOLERANCE)), message)
            },
        )
        .method("True(condition, message)", "Fails if it is false or nil.", |cx: &Context, _: Test, Plain(condition), message: Option<Text>| {
            let lead = lead(message);
            let fails = matches!(condition, Value::Nil | Value::Bool(false));
            if fails { Err(failure(format!("{lead}expected true, but got {}", display(cx, &condition)))) } else { Ok(()) }
        })
        .method("MatchRecording()", "From now on, fails at the first frame that differs from the test's [recording](replays.md#from-a-recording-to-a-test).", |cx: &Context, _: Test| cx.match_recording())
        .method("Fail(message)", "Fails.", |_: Test, message: Text| -> Result<(), Fault> { Err(failure(message.to_string())) })
        .method(
            "ExpectError(words)",
            "Lets one later error of the game pass, whose message holds these words. The test fails if none comes.",
            |cx: &Context, _: Test, Name(words)| cx.expect_error(words),
        );
}

fn button(name: &str) -> Result<Control, Fault> {
    let hint = |mut fault: Fault| {
        fault.hint.get_or_insert_with(|| "name a key, such as \"space\", and not an action".to_owned());
        fault
    };
    Some(Control::named(name).map_err(hint)?)
        .filter(Control::is_button)
        .ok_or_else(|| bad_argument(format!("\"{name}\" is not a key or button")))
}

fn lead(message: Option<Text>) -> String {
    message.map(|message| format!("{message}: ")).unwrap_or_default()
}

fn failure(message: String) -> Fault {
    Box::new(Problem::error("test-failed", message))
}

fn compare(
    cx: &Context,
    actual: &Value,
    expected: &Value,
    tolerance: Option<f64>,
    message: Option<Text>,
) -> Result<(), Fault> {
    if is_near(actual, expected, tolerance.unwrap_or(0.0)) {
        return Ok(());
    }
    let [actual, expected] =
        [actual, expected].map(|value| shortened(&display(cx, value), MAX_SHOWN_CHARACTERS));
    let within = tolerance.map(|tolerance| format!(" within {tolerance}")).unwrap_or_default();
    Err(failure(format!("{}expected {expected}{within}, but got {actual}", lead(message))))
}

fn is_near(left: &Value, right: &Value, tolerance: f64) -> bool {
    let distance = match (left, right) {
        _ if left == right => return true,
        (Value::List(left), Value::List(right)) => {
            return left.len() == right.len()
                && left.iter().zip(right).all(|(left, right)| is_near(left, right, tolerance));
        }
        (Value::Table(left), Value::Table(right)) => {
            let is_in_right = |(key, value): &(Value, Value)| {
                right.iter().any(|other| other.0 == *key && is_near(value, &other.1, tolerance))
            };
            return left.len() == right.len() && left.iter().all(is_in_right);
        }
        // Lua has one empty table, and Rhai two.
        (Value::List(items), Value::Table(entries)) | (Value::Table(entries), Value::List(items)) => {
            return items.is_empty() && entries.is_empty();
        }
        (Value::Vec2(left), Value::Vec2(right)) => left.distance(*right).into(),
        (Value::Vec3(left), Value::Vec3(right)) => left.distance(*right).into(),
        // An arc cosine would lose small angles.
        (Value::Quat(left), Value::Quat(right)) => {
            (2.0 * (left.inverse() * *right).xyz().length().min(1.0).asin()).into()
        }
        (Value::Color(left), Value::Color(right)) => {
            glam::Vec4::from(left.to_array()).distance(right.to_array().into()).into()
        }
        _ => left.as_number().zip(right.as_number()).map_or(f64::NAN, |(left, right)| (left - right).abs()),
    };
    distance <= tolerance
}
