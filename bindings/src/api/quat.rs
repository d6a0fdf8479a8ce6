//! `quat`.

use glam::{EulerRot, Mat3, Quat, Vec3};

use crate::declaration::{Api, Direction, Kind, Rotation};

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Quat, "A rotation. `a * b` turns by `b` and then by `a`, and `a * v` turns a `vec3`.")
        .constructor("x, y, z, w", "A quaternion from its components.", Quat::from_xyzw)
        .constant("identity", Quat::IDENTITY)
        .function(
            "FromAxisAngle(axis, angle)",
            "`angle` radians, counter-clockwise about `axis`.",
            |Direction(axis), angle: f32| Quat::from_axis_angle(axis, angle),
        )
        .function(
            "FromEuler(pitch, yaw, roll)",
            "Radians about X, Y and Z. Roll is applied first, then pitch, then yaw.",
            |pitch: f32, yaw: f32, roll: f32| Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
        )
        .function(
            "FromTo(from, to)",
            "The shortest turn from one direction to another.",
            |Direction(from), Direction(to)| Quat::from_rotation_arc(from, to),
        )
        .function("LookRotation(forward, up)", "Turns −Z to `forward`. `up` is +Y by default.", look_rotation)
        .property("x", "", |rotation: Quat| rotation.x)
        .property("y", "", |rotation: Quat| rotation.y)
        .property("z", "", |rotation: Quat| rotation.z)
        .property("w", "", |rotation: Quat| rotation.w)
        .property("axis", "What it turns about.", |Rotation(rotation)| axis_and_angle(rotation).0)
        .property("angle", "How far it turns, from 0 to π.", |Rotation(rotation)| axis_and_angle(rotation).1)
        .method("ToEuler()", "Pitch, yaw and roll, as `x`, `y` and `z`.", |Rotation(rotation)| {
            let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
            Vec3::new(pitch, yaw, roll)
        })
        .method("Inverse()", "The turn that undoes it.", |Rotation(rotation)| rotation.inverse())
        .method("Normalized()", "The same rotation at length 1.", |Rotation(rotation)| rotation)
        .method("Dot(other)", "The dot product.", Quat::dot)
        .method("Angle(other)", "The radians between two rotations.", |Rotation(from), Rotation(to)| {
            axis_and_angle(from.inverse() * to).1
        })
        .method(
            "Slerp(other, share)",
            "Itself at 0 and `other` at 1, by the shorter way at an even pace.",
            |Rotation(from), Rotation(to), share: f32| from.slerp(to, share),
        )
        .method(
            "RotateTowards(other, angle)",
            "At most `angle` radians nearer to `other`.",
            |Rotation(from), Rotation(to), most: f32| {
                let (axis, angle) = axis_and_angle(from.inverse() * to);
                if angle <= most { to } else { from * Quat::from_axis_angle(axis, most) }
            },
        )
        .operator("*", |left: Quat, right: Quat| left * right)
        .operator("*", |rotation: Quat, vector: Vec3| rotation * vector);
}

/// The shorter way round, and accurate for small angles too.
fn axis_and_angle(rotation: Quat) -> (Vec3, f32) {
    let part = rotation.xyz() * rotation.w.signum();
    (part.normalize_or(Vec3::Y), 2.0 * part.length().atan2(rotation.w.abs()))
}

pub(super) fn look_rotation(Direction(forward): Direction, up: Option<Direction>) -> Quat {
    let up = up.map_or(Vec3::Y, |Direction(up)| up);
    // Looking straight along `up` leaves the roll open, so tip there the shortest way.
    let Some(right) = forward.cross(up).try_normalize() else {
        return Quat::from_rotation_arc(Vec3::NEG_Z, forward);
    };
    Quat::from_mat3(&Mat3::from_cols(right, right.cross(forward), -forward)).normalize()
}
