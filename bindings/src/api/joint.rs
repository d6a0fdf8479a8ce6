//! Joints.

use glam::Vec3;
use moonlet_level::{Data, Text};
use moonlet_sim::{Entity, Fault, Handle, Joint, JointId, JointKind, JointSettings, Spring};

use crate::declaration::{
    Amount, Api, BodyOf, Bounded, Context, Direction, Kind, Options, OptionsOf, Type, bad_argument, choices,
};

choices! {
    JointKind: "fixed" => Fixed, "ball" => Ball, "hinge" => Hinge, "slider" => Slider, "spring" => Spring,
    "distance" => Distance, "rope" => Rope, "custom" => Custom
}

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Joint,
        "A joint between two bodies. Positions and speeds are of `entity` relative to `target`: in radians \
         counter-clockwise about a hinge's axis, and otherwise in metres.",
    )
    .property("valid", "False once it is broken, and then nothing else can be read.", |cx: &Context, id: JointId| read(cx, id, |_| ()).is_ok())
    .property("type", "As `AddJoint` takes it, or `\"custom\"`.", |cx: &Context, id| read(cx, id, |joint| joint.kind))
    .property("name", "The `name` of its row.", |cx: &Context, id| read(cx, id, |joint| joint.label.clone()))
    .property("entity", "Whose joint it is.", |cx: &Context, id| read(cx, id, |joint| joint.owner))
    .property("target", "The other end.", |cx: &Context, id| read(cx, id, |joint| joint.target))
    .property("position", "From where it was made. A hinge's is within ±π, and a rod's or rope's is from end to end.", |cx: &Context, id| {
        cx.physics(|physics| physics.joint_state(id)).map(|[position, _]| position)
    })
    .property("speed", "How fast `position` changes.", |cx: &Context, id| cx.physics(|it| it.joint_state(id)).map(|[_, speed]| speed))
    .property("motor", "Whether its motor is on.", |cx: &Context, id| read(cx, id, |joint| joint.settings.has_motor))
    .writable(|cx: &Context, id, is_on: bool| edit_axis(cx, id, |it| it.has_motor = is_on))
    .property("motorSpeed", "The speed that the motor holds. 0 brakes.", |cx: &Context, id| read(cx, id, |joint| joint.settings.motor_speed))
    .writable(|cx: &Context, id, Bounded(speed)| edit_axis(cx, id, |it| it.motor_speed = speed))
    .property("motorMaxForce", "In newtons or newton metres.", |cx: &Context, id| read(cx, id, |joint| joint.settings.motor_max_force))
    .writable(|cx: &Context, id, Amount(force)| edit_axis(cx, id, |it| it.motor_max_force = force))
    .property("length", "Of a distance or rope joint.", |cx: &Context, id| read(cx, id, |joint| joint.settings.length))
    .writable(|cx: &Context, id, Amount(length)| edit(cx, id, (JointKind::has_length, "distance or rope"), |it| it.length = length))
    .property("breakForce", "The pull that breaks it, in newtons. 0 is unbreakable.", |cx: &Context, id| {
        read(cx, id, |joint| joint.settings.break_force)
    })
    .writable(|cx: &Context, id, Amount(force)| cx.physics(|physics| physics.edit_joint(id, |it| it.break_force = force)))
    .method("SetLimits(min, max)", "Keeps `position` between them. With neither, it is free.", |cx: &Context, id, min, max| {
        let limits = limits(read(cx, id, |joint| joint.kind)?, min, max)?;
        edit_axis(cx, id, |it| it.limits = limits)
    })
    .method(
        "DriveTo(position, stiffness, damping)",
        "Turns the motor off, and pulls it to a position with a spring: of 100 and 10 by default, and none with 0 and 0.",
        |cx: &Context, id, Bounded(rest), stiffness: Option<Amount>, damping: Option<Amount>| {
            let spring = Spring { rest, stiffness: stiffness.map_or(100.0, f32::from), damping: damping.map_or(10.0, f32::from) };
            edit_axis(cx, id, |it| (it.has_motor, it.spring) = (false, Some(spring)))
        },
    )
    .method("Break()", "Removes it, if it is not broken already. No hook runs.", |cx: &Context, id| cx.break_joint(id));
}

fn read<T>(cx: &Context, id: JointId, pick: impl FnOnce(&Joint) -> T) -> Result<T, Fault> {
    cx.physics(|physics| physics.joint(id).map(pick))
}

fn edit_axis(cx: &Context, id: JointId, change: impl FnOnce(&mut JointSettings)) -> Result<(), Fault> {
    edit(cx, id, (JointKind::has_axis, "hinge, slider or spring"), change)
}

/// Changes what only some kinds of joint have.
fn edit(
    cx: &Context,
    id: JointId,
    (has_it, kinds): (fn(JointKind) -> bool, &str),
    change: impl FnOnce(&mut JointSettings),
) -> Result<(), Fault> {
    let kind = read(cx, id, |joint| joint.kind)?;
    if !has_it(kind) {
        return Err(bad_argument(format!(
            "this is for a {kinds} joint, not a {} one",
            kind.name().to_lowercase()
        )));
    }
    cx.physics(|physics| physics.edit_joint(id, change))
}

fn limits(
    kind: JointKind,
    min: Option<Bounded<f32>>,
    max: Option<Bounded<f32>>,
) -> Result<Option<[f32; 2]>, Fault> {
    match (min, max) {
        (None, None) => Ok(None),
        (Some(Bounded(min)), Some(Bounded(max))) if kind == JointKind::Hinge && max - min > 6.3 => {
            Err(bad_argument("a hinge's limits are in radians, and span at most a turn"))
        }
        (Some(Bounded(min)), Some(Bounded(max))) if min <= max => Ok(Some([min, max])),
        _ => Err(bad_argument("limits need both a min and a max, and the min must not be the greater")),
    }
}

pub(super) struct Joining;

impl OptionsOf for Joining {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            (
                "pivot",
                Type::Object(Kind::Vec3),
                "Where it sits, in this entity's space. Its origin by default.",
            ),
            (
                "axis",
                Type::Object(Kind::Vec3),
                "To turn about or slide along, in this entity's space. +Y by default.",
            ),
            ("targetPivot", Type::Object(Kind::Vec3), "The far end of a rod or rope, in the target's space."),
            ("length", Type::Number, "Of a rod or rope. The present distance by default."),
            ("min", Type::Number, "The lower limit."),
            ("max", Type::Number, "The upper limit."),
            ("stiffness", Type::Number, "Of a spring joint. 100 by default."),
            ("damping", Type::Number, "Of a spring joint. 10 by default."),
            ("motorSpeed", Type::Number, "Turns the motor on."),
            ("motorMaxForce", Type::Number, "100 by default."),
            ("breakForce", Type::Number, "Unbreakable by default."),
            ("collision", Type::Bool, "Lets the two bodies hit each other."),
            ("name", Type::Text, "For its row."),
        ]
    }
}

/// Writes a CONSTRAINT row, whose angles are in degrees.
pub(super) fn add_joint(
    cx: &Context,
    BodyOf(entity): BodyOf,
    kind: JointKind,
    target: Entity,
    options: Options<Joining>,
) -> Result<Option<JointId>, Fault> {
    if kind == JointKind::Custom {
        let hint = "use AddComponent(\"CONSTRAINT\", …), which takes its axes".to_owned();
        return Err(Box::new(bad_argument("AddJoint cannot make a custom joint").with_hint(hint)));
    }
    let uses = [
        (kind.has_axis(), &["min", "max"][..]),
        (matches!(kind, JointKind::Hinge | JointKind::Slider), &["motorSpeed", "motorMaxForce"]),
        (kind == JointKind::Spring, &["stiffness", "damping"]),
        (kind.has_length(), &["length", "targetPivot"]),
    ];
    let mut unused = uses.into_iter().filter(|(is_used, _)| !is_used).flat_map(|(_, keys)| keys);
    if let Some(key) = unused.find(|key| options.raw(key).is_some()) {
        return Err(bad_argument(format!("a {} joint has no {key}", kind.name().to_lowercase())));
    }
    let number = |number: f32| Data::Float(number.into());
    let along = |value: f32| number(if kind == JointKind::Hinge { value.to_degrees() } else { value });
    // A row's scale would stretch its limits too, so it is put into the points alone.
    let scaled = |end: Entity, point: Vec3| {
        cx.world().pose(end).map(|pose| Data::List((pose.scale * point).to_array().map(number).into()))
    };
    let point = |key| options.get(key).map(|point| point.map_or(Vec3::ZERO, |Bounded::<Vec3>(point)| point));
    let (limits, speed) =
        (limits(kind, options.get("min")?, options.get("max")?)?, options.get::<Bounded<f32>>("motorSpeed")?);
    let axis = options.get("axis")?.map_or(Vec3::Y, |Direction(axis)| axis);
    let mut fields = vec![
        ("constraintType", Data::Text(kind.name().into())),
        ("pivot", scaled(entity, point("pivot")?)?),
        ("targetPivot", scaled(target, point("targetPivot")?)?),
        ("target", Data::Text(cx.world().id(target))),
        ("axis", Data::List(axis.to_array().map(number).into())),
        ("applyObjectScale", Data::Bool(false)),
        ("collision", Data::Bool(options.get("collision")?.unwrap_or_default())),
        ("name", Data::Text(options.get::<Text>("name")?.unwrap_or_default())),
        ("useLimits", Data::Bool(limits.is_some())),
        ("motor", Data::Bool(speed.is_some())),
        ("motorSpeed", along(speed.map_or(0.0, f32::from))),
    ];
    fields.extend(["min", "max"].into_iter().zip(limits.into_iter().flatten().map(along)));
    for key in ["length", "stiffness", "damping", "motorMaxForce", "breakForce"] {
        fields.extend(options.get(key)?.map(|Amount(value)| (key, number(value))));
    }
    let made = cx.add_component(cx.package, entity, "CONSTRAINT", &Data::record(fields))?;
    Ok(if let Some(Handle::Joint(id)) = made { Some(id) } else { None })
}
