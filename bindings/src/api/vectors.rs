//! `vec3` and `vec2`.

use glam::{Vec2, Vec3};

use crate::declaration::{Api, Kind};

/// Declares what the two have in common.
macro_rules! vector {
    ($class:expr, $vector:ident) => {
        $class
            .constant("zero", $vector::ZERO)
            .constant("one", $vector::ONE)
            .constant("right", $vector::X)
            .constant("left", $vector::NEG_X)
            .constant("up", $vector::Y)
            .constant("down", $vector::NEG_Y)
            .property("x", "", |vector: $vector| vector.x)
            .property("y", "", |vector: $vector| vector.y)
            .method("WithX(x)", "A copy with another `x`.", $vector::with_x)
            .method("WithY(y)", "A copy with another `y`.", $vector::with_y)
            .method("Length()", "Its length.", $vector::length)
            .method("LengthSquared()", "Its length, squared.", $vector::length_squared)
            .method(
                "Normalized()",
                "The same direction at length 1. Zero stays zero.",
                $vector::normalize_or_zero,
            )
            .method(
                "ClampLength(most)",
                "The same direction, no longer than `most`.",
                |vector: $vector, most: f32| vector.clamp_length_max(most.max(0.0)),
            )
            .method("Dot(other)", "The dot product.", $vector::dot)
            .method("Distance(other)", "The distance between two points.", $vector::distance)
            .method("Lerp(other, share)", "Itself at 0, and `other` at 1.", $vector::lerp)
            .method(
                "MoveTowards(other, step)",
                "At most `step` nearer to `other`.",
                |from: $vector, to: $vector, step: f32| {
                    if from.distance(to) <= step { to } else { from + (to - from).normalize_or_zero() * step }
                },
            )
            .method("Project(onto)", "Its part along `onto`.", |vector: $vector, onto: $vector| {
                vector.project_onto_normalized(onto.normalize_or_zero())
            })
            .method("Reflect(normal)", "As it bounces off a surface.", |vector: $vector, normal: $vector| {
                vector.reflect(normal.normalize_or_zero())
            })
            .method("Min(other)", "The lesser of each component.", $vector::min)
            .method("Max(other)", "The greater of each component.", $vector::max)
            .method("Abs()", "Each component without its sign.", $vector::abs)
            .method("Floor()", "Each component rounded down.", $vector::floor)
            .operator("+", |left: $vector, right: $vector| left + right)
            .operator("-", |left: $vector, right: $vector| left - right)
            .operator("-", |vector: $vector| -vector)
            .operator("*", |left: $vector, right: $vector| left * right)
            .operator("*", |vector: $vector, factor: f32| vector * factor)
            .operator("*", |factor: f32, vector: $vector| vector * factor)
            .operator("/", |left: $vector, right: $vector| left / right)
            .operator("/", |vector: $vector, divisor: f32| vector / divisor)
    };
}

pub(super) fn declare(api: &mut Api) {
    let doc = "A point or direction in single precision: +Y is up and −Z forward. In Lua it is Luau's own `vector`.";
    vector!(api.declare(Kind::Vec3, doc), Vec3)
        .constructor("x, y, z", "A new vector.", Vec3::new)
        .constant("forward", Vec3::NEG_Z)
        .constant("back", Vec3::Z)
        .property("z", "", |vector: Vec3| vector.z)
        .method("WithZ(z)", "A copy with another `z`.", Vec3::with_z)
        .method("Cross(other)", "The right-handed cross product.", Vec3::cross)
        .method("Angle(other)", "The radians between two directions.", |from: Vec3, to: Vec3| {
            from.cross(to).length().atan2(from.dot(to))
        })
        .method("Slerp(other, share)", "As `Lerp`, but along an arc.", Vec3::slerp);

    vector!(api.declare(Kind::Vec2, "A point or direction in a plane."), Vec2)
        .constructor("x, y", "A new vector.", Vec2::new)
        .method("Cross(other)", "Positive when `other` is counter-clockwise from it.", Vec2::perp_dot)
        .method("Angle(other)", "The radians between two directions.", |from: Vec2, to: Vec2| {
            from.perp_dot(to).abs().atan2(from.dot(to))
        })
        .method(
            "Rotated(angle)",
            "Turned counter-clockwise by `angle` radians.",
            |vector: Vec2, angle: f32| Vec2::from_angle(angle).rotate(vector),
        );
}
