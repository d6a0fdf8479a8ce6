//! `entity.body`, and its colliders.

use glam::{BVec3, Vec3};
use moonlet_level::Text;
use moonlet_sim::{BodyMotion, BodySettings, ColliderId, Entity, Fault, LayerSet, Physics, Value};

use super::joint::add_joint;
use crate::declaration::{
    Amount, Api, BodyOf, Bounded, Class, Context, Frame, FromScript, IntoScript, Kind, Point, Positive,
    Rotation, Share, Type, bad_argument, choices,
};

choices! {
    BodyMotion: "static" => Static, "dynamic" => Dynamic, "kinematic" => Kinematic
}

/// Each line is a property, the field of [`BodySettings`] behind it, what it may be set to, and a sentence.
macro_rules! settings {
    ($class:ident, $($name:literal: $field:ident as $pattern:ident $(: $plain:ty)?, $doc:literal;)*) => {$(
        $class
            .property($name, $doc, |cx: &Context, BodyOf(entity)| settings(cx, entity).map(|it| it.$field))
            .writable(|cx: &Context, BodyOf(entity), value: $pattern $(<$plain>)?| {
                cx.physics(|physics| physics.edit_settings(entity, |it| it.$field = value.into()))
            });
    )*};
}

pub(super) fn declare(api: &mut Api) {
    let body = api
        .declare(
            Kind::Body,
            "An entity's body. Vectors and points are in the world. [Physics](physics.md) has the rules.",
        )
        .property("entity", "Whose body it is.", |BodyOf(entity)| entity)
        .property(
            "velocity",
            "In metres a second. A kinematic body drifts on at what is written.",
            |cx: &Context, BodyOf(entity)| {
                cx.physics(|physics| physics.velocities(entity)).map(|[linear, _]| linear)
            },
        )
        .writable(|cx: &Context, BodyOf(entity), Bounded(linear)| {
            cx.physics(|it| it.set_velocities(entity, Some(linear), None))
        })
        .property(
            "angularVelocity",
            "In radians a second about each axis.",
            |cx: &Context, BodyOf(entity)| {
                cx.physics(|physics| physics.velocities(entity)).map(|[_, angular]| angular)
            },
        )
        .writable(|cx: &Context, BodyOf(entity), Bounded(angular)| {
            cx.physics(|it| it.set_velocities(entity, None, Some(angular)))
        });
    settings! { body,
        "motion": motion as BodyMotion, "`\"static\"`, `\"dynamic\"` or `\"kinematic\"`.";
        "suspended": is_suspended as bool, "True takes it out of play, and its entity follows its parent. It resumes at rest.";
        "mass": mass as Positive, "In kilograms.";
        "friction": friction as Amount, "Of two surfaces, the lower counts.";
        "restitution": restitution as Share, "The share of its speed that a bounce keeps. Of two surfaces, the higher counts.";
        "linearDamping": linear_damping as Amount, "How fast movement dies away, per second.";
        "angularDamping": angular_damping as Amount, "How fast spin dies away, per second.";
        "gravityScale": gravity_scale as Bounded: f32, "Multiplies gravity.";
        "continuous": is_continuous as bool, "Keeps it from passing through moving bodies. Static ones always stop it.";
        "lockedPosition": locked_position as BVec3, "The world's axes that it cannot move along, as in `\"xz\"`.";
        "lockedRotation": locked_rotation as BVec3, "The world's axes that it cannot turn about.";
    }
    body.property(
        "centerOfMass",
        "In its entity's space. Writing nil takes it from the shapes.",
        |cx: &Context, BodyOf(entity)| cx.physics(|physics| physics.center_of_mass(entity)),
    )
    .writable(|cx: &Context, BodyOf(entity), center: Option<Bounded<Vec3>>| {
        cx.physics(|physics| physics.edit_settings(entity, |it| it.center_of_mass = center.map(|it| it.0)))
    })
    .property(
        "sleeping",
        "Whether it has come to rest, and so costs nothing.",
        |cx: &Context, BodyOf(entity)| cx.physics(|physics| physics.is_sleeping(entity)),
    )
    .writable(|cx: &Context, BodyOf(entity), sleeps: bool| {
        cx.physics(|physics| physics.set_sleeping(entity, sleeps))
    })
    .property("layer", "Its first collider's. Writing it sets them all.", |cx: &Context, BodyOf(entity)| {
        cx.physics(|physics| physics.colliders(entity)?.first().map_or(Ok(None), |&id| layer(physics, id)))
    })
    .writable(|cx: &Context, BodyOf(entity), name: Option<Text>| {
        cx.physics(|it| {
            it.colliders(entity)?.into_iter().try_for_each(|id| it.set_layer(id, name.as_deref()))
        })
    })
    .property("mask", "Its first collider's. Writing it sets them all.", |cx: &Context, BodyOf(entity)| {
        cx.physics(|physics| {
            physics.colliders(entity)?.first().map_or(Ok(Vec::new()), |&id| mask(physics, id))
        })
    })
    .writable(|cx: &Context, BodyOf(entity), names: Option<Vec<Text>>| {
        cx.physics(|it| {
            it.colliders(entity)?.into_iter().try_for_each(|id| set_mask(it, id, names.as_deref()))
        })
    })
    .property("colliders", "A new list of its shapes.", |cx: &Context, BodyOf(entity)| {
        cx.physics(|it| it.colliders(entity))
    })
    .property(
        "joints",
        "A new list of the joints that it is an end of.",
        |cx: &Context, BodyOf(entity)| cx.physics(|physics| physics.joints(entity)),
    );
    declare_methods(body);
    declare_colliders(api);
}

fn declare_methods(body: &mut Class) {
    let point = |point: Option<Point>| point.map(|it| it.0);
    body.method(
        "ApplyImpulse(impulse, point)",
        "Adds momentum at once, in newton seconds, at a point or else at the centre of mass.",
        move |cx: &Context, BodyOf(entity), Bounded(impulse), at| cx.physics(|it| it.apply_impulse(entity, impulse, point(at), Vec3::ZERO)),
    )
    .method(
        "ApplyForce(force, point)",
        "Pushes for the next step, in newtons. For a steady push, call it in each `OnFixedUpdate`.",
        move |cx: &Context, BodyOf(entity), Bounded(force), at| cx.physics(|it| it.apply_force(entity, force, point(at), Vec3::ZERO)),
    )
    .method("ApplyAngularImpulse(impulse)", "Adds spin at once, in newton metre seconds.", |cx: &Context, BodyOf(entity), Bounded(spin)| {
        cx.physics(|physics| physics.apply_impulse(entity, Vec3::ZERO, None, spin))
    })
    .method("ApplyTorque(torque)", "Twists for the next step, in newton metres.", |cx: &Context, BodyOf(entity), Bounded(torque)| {
        cx.physics(|physics| physics.apply_force(entity, Vec3::ZERO, None, torque))
    })
    .method(
        "Teleport(position, rotation)",
        "Puts it at a place in the world. Even a kinematic body then pushes and carries nothing.",
        |cx: &Context, BodyOf(entity), Point(position), rotation: Option<Rotation>| {
            cx.physics(|physics| physics.teleport(entity, position, rotation.map(|it| it.0)))
        },
    )
    .method(
        "AddJoint(type, target, options)",
        "Joins it to another entity's body where both now stand, with a `\"fixed\"`, `\"ball\"`, `\"hinge\"`, `\"slider\"`, \
         `\"spring\"`, `\"distance\"` or `\"rope\"` joint.",
        add_joint,
    );
}

fn declare_colliders(api: &mut Api) {
    api.declare(
        Kind::Collider,
        "One shape of a body. Two shapes touch only when each one's mask has the other's layer.",
    )
    .property("entity", "Whose body it belongs to.", |cx: &Context, id: ColliderId| {
        cx.physics(|it| it.collider(id).map(|it| it.entity))
    })
    .property("name", "The `name` of its row.", |cx: &Context, id: ColliderId| {
        cx.physics(|it| it.collider(id).map(|it| it.label.clone()))
    })
    .property("valid", "False once it is removed.", |cx: &Context, id: ColliderId| {
        cx.physics(|it| it.collider(id).is_ok())
    })
    .property("isTrigger", "Whether it only reports overlaps.", |cx: &Context, id: ColliderId| {
        cx.physics(|physics| physics.collider(id).map(|it| it.is_trigger))
    })
    .property(
        "layer",
        "Nil for none. Writing it also sets `mask`, from the level's matrix.",
        |cx: &Context, id: ColliderId| cx.physics(|physics| layer(physics, id)),
    )
    .writable(|cx: &Context, id: ColliderId, name: Option<Text>| {
        cx.physics(|it| it.set_layer(id, name.as_deref()))
    })
    .property(
        "mask",
        "The layers that it accepts. Writing nil accepts all, and an empty list nothing at all.",
        |cx: &Context, id: ColliderId| cx.physics(|physics| mask(physics, id)),
    )
    .writable(|cx: &Context, id: ColliderId, names: Option<Vec<Text>>| {
        cx.physics(|it| set_mask(it, id, names.as_deref()))
    });
}

fn settings(cx: &Context, entity: Entity) -> Result<BodySettings, Fault> {
    cx.physics(|physics| physics.settings(entity))
}

fn layer(physics: &Physics, id: ColliderId) -> Result<Option<Text>, Fault> {
    Ok(physics.layer_names(physics.collider(id)?.layer()).pop())
}

fn mask(physics: &Physics, id: ColliderId) -> Result<Vec<Text>, Fault> {
    Ok(physics.layer_names(physics.collider(id)?.mask))
}

fn set_mask(physics: &mut Physics, id: ColliderId, names: Option<&[Text]>) -> Result<(), Fault> {
    physics.set_mask(id, names.map_or(Ok(LayerSet::ALL), |names| physics.layers_named(names))?)
}

const AXES: [char; 3] = ['x', 'y', 'z'];

impl IntoScript for BVec3 {
    fn script_type() -> Type {
        <Text as IntoScript>::script_type()
    }

    fn into_value(self) -> Result<Value, Fault> {
        String::from_iter((0..3).filter(|&axis| self.test(axis)).map(|axis| AXES[axis])).into_value()
    }
}

impl FromScript for BVec3 {
    fn script_type() -> Type {
        <Text as FromScript>::script_type()
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let letters = Text::read(frame, index)?.to_lowercase();
        if !letters.chars().all(|letter| AXES.contains(&letter)) {
            return Err(bad_argument(format!("must be made of the letters x, y and z, not \"{letters}\"")));
        }
        Ok(AXES.map(|axis| letters.contains(axis)).into())
    }
}
