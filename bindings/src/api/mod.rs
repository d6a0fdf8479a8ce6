//! The script API, declared once. Lua, Rhai, the editor types and the reference all come from here.
//!
//! After a change, run `cargo xtask generate`.

mod animation;
mod attachments;
mod audio;
mod behavior;
mod block_map;
mod body;
mod camera;
mod character;
mod color;
mod component_fields;
mod data;
mod decals;
mod entity;
mod game;
mod graphics;
mod gui;
mod input;
mod joint;
mod label;
mod language;
mod level;
mod light;
mod material;
mod math;
mod model;
mod mods;
mod nav;
mod particles;
mod physics;
mod precise;
mod primitives;
mod quat;
mod saves;
mod stores;
mod terrain;
mod test;
mod time;
mod transform;
mod vectors;
mod water;

pub(crate) use self::color::from_hex;
pub(crate) use self::level::check_type;
use crate::declaration::{Api, Context, Kind, bad_argument};

pub(crate) fn declare() -> Api {
    let mut api = Api::empty();
    let classes = [
        animation::declare,
        audio::declare,
        behavior::declare,
        block_map::declare,
        terrain::declare,
        body::declare,
        camera::declare,
        character::declare,
        color::declare,
        decals::declare,
        entity::declare,
        game::declare,
        graphics::declare,
        gui::declare,
        input::declare,
        joint::declare,
        label::declare,
        language::declare,
        level::declare,
        light::declare,
        material::declare,
        math::declare,
        model::declare,
        mods::declare,
        nav::declare,
        particles::declare,
        physics::declare,
        precise::declare,
        quat::declare,
        saves::declare,
        stores::declare,
        test::declare,
        time::declare,
        vectors::declare,
        water::declare,
    ];
    for declare in classes {
        declare(&mut api);
    }
    api.declare(
        Kind::Native,
        "The functions that a game [written in Rust](embedding.md) adds. Moonlet has none here.",
    );
    api
}

/// The behavior that a listener or the like, which `what` names, will end with.
fn owner(cx: &Context, what: &str) -> Result<moonlet_sim::BehaviorId, moonlet_sim::Fault> {
    cx.current_behavior().ok_or_else(|| bad_argument(format!("{what} needs an owner: add it in a hook")))
}

/// Declares the receiver of a service's members, such as the `level` of `level:Quit()`.
macro_rules! service {
    ($kind:ident) => {
        pub(super) struct $kind;

        impl $crate::declaration::FromScript for $kind {
            fn script_type() -> $crate::declaration::Type {
                $crate::declaration::Type::Object($crate::declaration::Kind::$kind)
            }

            #[inline]
            fn read(
                frame: &(impl $crate::declaration::Frame + ?Sized),
                index: usize,
            ) -> Result<Self, moonlet_sim::Fault> {
                let service = frame.object(index, $crate::declaration::Kind::$kind);
                service.map(|_| Self).ok_or_else(|| Self::mismatch(frame, index))
            }
        }
    };
}
use service;
