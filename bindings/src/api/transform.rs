//! An entity's position, rotation and scale.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::Bounds;
use moonlet_sim::{Entity, Fault, Value};

use super::quat::look_rotation;
use crate::declaration::{
    Class, Context, Direction, Finite, IntoScript, Kind, Point, Precise, Rotation, Type,
};

pub(super) fn declare(entity: &mut Class) {
    entity
        .property("position", "In metres, relative to its parent.", |cx: &Context, entity: Entity| {
            cx.world().pose(entity).map(|pose| pose.position)
        })
        .writable(|cx: &Context, entity: Entity, Finite::<Vec3>(position)| {
            cx.edit_pose(entity, |pose| pose.position = position.as_dvec3())
        })
        .property("rotation", "Relative to its parent.", |cx: &Context, entity: Entity| {
            cx.world().pose(entity).map(|pose| pose.rotation)
        })
        .writable(|cx: &Context, entity: Entity, Rotation(rotation)| {
            cx.edit_pose(entity, |pose| pose.rotation = rotation)
        })
        .property("scale", "Relative to its parent.", |cx: &Context, entity: Entity| {
            cx.world().pose(entity).map(|pose| pose.scale)
        })
        .writable(|cx: &Context, entity: Entity, Finite::<Vec3>(scale)| {
            cx.edit_pose(entity, |pose| pose.scale = scale)
        })
        .property(
            "precisePosition",
            "`position` in double precision, for places so far out that a `vec3` is too coarse. It is a copy: assign it whole.",
            |cx: &Context, entity: Entity| cx.world().pose(entity).map(|pose| Precise(pose.position)),
        )
        .writable(|cx: &Context, entity: Entity, Point(position)| {
            cx.edit_pose(entity, |pose| pose.position = position)
        })
        .property("worldPosition", "In metres from the world's origin.", |cx: &Context, entity: Entity| {
            cx.world().world_transform(entity).map(|transform| transform.translation)
        })
        .writable(|cx: &Context, entity: Entity, Finite::<Vec3>(position)| set_world_position(cx, entity, position.as_dvec3()))
        .property("preciseWorldPosition", "`worldPosition` in [double precision](large-worlds.md).", |cx: &Context, entity: Entity| {
            cx.world().world_transform(entity).map(|transform| Precise(transform.translation))
        })
        .writable(|cx: &Context, entity: Entity, Point(position)| set_world_position(cx, entity, position))
        .property("worldRotation", "Relative to the world.", world_rotation)
        .writable(|cx: &Context, entity: Entity, Rotation(rotation)| set_world_rotation(cx, entity, rotation))
        .property("worldScale", "With its ancestors' scales.", |cx: &Context, entity: Entity| {
            cx.world().world_pose(entity).map(|pose| pose.scale)
        })
        .property(
            "drawnPosition",
            "Where it is drawn in the world. What moves in fixed steps glides up to one step behind.",
            |cx: &Context, entity: Entity| cx.world().drawn_transform(entity).map(|drawn| drawn.translation),
        )
        .property("preciseDrawnPosition", "The same in double precision.", |cx: &Context, entity: Entity| {
            cx.world().drawn_transform(entity).map(|drawn| Precise(drawn.translation))
        });
    for (name, doc, axis) in [
        ("forward", "Its −Z axis in the world.", Vec3::NEG_Z),
        ("right", "Its +X axis in the world.", Vec3::X),
        ("up", "Its +Y axis in the world.", Vec3::Y),
    ] {
        entity.property(name, doc, move |cx: &Context, entity: Entity| {
            world_rotation(cx, entity).map(|it| it * axis)
        });
    }
    entity
        .method(
            "Translate(offset)",
            "Adds `offset` to `position`, in double precision.",
            |cx: &Context, entity: Entity, Finite::<Vec3>(offset)| {
                cx.edit_pose(entity, |pose| pose.position += offset.as_dvec3())
            },
        )
        .method(
            "Rotate(axis, angle)",
            "Turns it by `angle` radians, counter-clockwise about its own `axis`.",
            |cx: &Context, entity: Entity, Direction(axis), Finite::<f32>(angle)| {
                let turn = Quat::from_axis_angle(axis, angle);
                cx.edit_pose(entity, |pose| pose.rotation = renormalized(pose.rotation * turn))
            },
        )
        .method(
            "GetLocalBounds()",
            "The box in its own space around its mesh and all those below it, or nil if there is none.",
            |cx: &Context, entity: Entity| cx.world().local_bounds(entity),
        )
        .method("LookAt(point, up)", "Turns its −Z to a point in the world. `up` is +Y by default.", look_at)
        .method(
            "LocalToWorld(point)",
            "A point of its own space, in the world.",
            |cx: &Context, entity: Entity, point: Vec3| {
                cx.world()
                    .world_transform(entity)
                    .map(|transform| transform.transform_point3(point.as_dvec3()))
            },
        )
        .method(
            "WorldToLocal(point)",
            "A point of the world, in its own space.",
            |cx: &Context, entity: Entity, Point(point)| {
                cx.world().inverse_transform(entity).map(|transform| transform.transform_point3(point))
            },
        )
        .method(
            "LocalToWorldDirection(direction)",
            "A direction of its own space, in the world. The length stays.",
            |cx: &Context, entity: Entity, direction: Vec3| {
                world_rotation(cx, entity).map(|it| it * direction)
            },
        )
        .method(
            "WorldToLocalDirection(direction)",
            "A direction of the world, in its own space. The length stays.",
            |cx: &Context, entity: Entity, direction: Vec3| {
                world_rotation(cx, entity).map(|it| it.inverse() * direction)
            },
        );
}

/// Undoes rounding in a product of unit quaternions, by a Newton step in place of a square root.
#[inline]
fn renormalized(rotation: Quat) -> Quat {
    rotation * (1.5 - 0.5 * rotation.length_squared())
}

fn world_rotation(cx: &Context, entity: Entity) -> Result<Quat, Fault> {
    Ok(cx.world().world_pose(entity)?.rotation)
}

fn set_world_position(cx: &Context, entity: Entity, position: DVec3) -> Result<(), Fault> {
    let position = match cx.world().info(entity)?.parent {
        Some(parent) => cx.world().inverse_transform(parent)?.transform_point3(position),
        None => position,
    };
    cx.edit_pose(entity, |pose| pose.position = position)
}

fn set_world_rotation(cx: &Context, entity: Entity, rotation: Quat) -> Result<(), Fault> {
    let parent = cx.world().info(entity)?.parent;
    let above = parent.map_or(Ok(Quat::IDENTITY), |parent| world_rotation(cx, parent))?;
    cx.edit_pose(entity, |pose| pose.rotation = (above.inverse() * rotation).normalize())
}

fn look_at(cx: &Context, entity: Entity, Point(point): Point, up: Option<Direction>) -> Result<(), Fault> {
    let offset = point - cx.world().world_transform(entity)?.translation;
    // Having arrived at the point is no mistake, and leaves it facing the way it came.
    let Some(forward) = offset.try_normalize().filter(|_| offset.length() > 1e-6) else { return Ok(()) };
    set_world_rotation(cx, entity, look_rotation(Direction(forward.as_vec3()), up))
}

const BOUNDS_KEYS: [&str; 4] = ["min", "max", "center", "size"];

impl IntoScript for Bounds {
    fn script_type() -> Type {
        Type::Record(BOUNDS_KEYS.map(|key| (key, Type::Object(Kind::Vec3), "")).into())
    }

    fn into_value(self) -> Result<Value, Fault> {
        let vectors = [self.min, self.max, self.center(), self.max - self.min];
        Ok(Value::record(BOUNDS_KEYS.into_iter().zip(vectors.map(|vector| Value::Vec3(vector.as_vec3())))))
    }
}
