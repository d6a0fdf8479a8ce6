//! Particles against a floor.

use std::cell::Cell;

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use crate::support::*;

thread_local!(static CASTS: Cell<usize> = const { Cell::new(0) });

/// Ten metres wide, at a height of 0.
fn floor(from: DVec3, to: DVec3) -> Option<(DVec3, Vec3)> {
    CASTS.set(CASTS.get() + 1);
    let point = from.lerp(to, from.y / (from.y - to.y));
    (from.y >= 0.0 && to.y < 0.0 && point.x.abs() < 5.0).then_some((point, Vec3::Y))
}

/// Dropped from 5 m, they land after a second, at 10 m/s.
fn dropped(more: Value) -> Show {
    let fields = json!({"rate": 0, "burst": 1, "shape": "POINT", "speed": [0, 0], "gravity": [0, -10, 0], "lifetime": [9, 9]});
    let mut show = Show::of(with(fields, more));
    show.transform.translation.y = 5.0;
    show.obstacle = Some(&floor);
    show
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_comes_to_rest() {
    for local in [false, true] {
        let mut show = dropped(json!({"collision": "BOUNCE", "bounce": 0.5, "local": local}));
        assert_near(show.play(90).particles()[0].position.y, 1.25, 0.06);
        assert_near(show.play(300).particles()[0].position.y, 0.0, 0.01);
    }
}

#[test]
fn one_that_sticks_stays_where_it_landed() {
    let fields =
        json!({"collision": "STICK", "direction": [1, 0, 0], "spread": 0, "speed": [2, 2], "spin": [1, 1]});
    let mut show = dropped(fields);
    let landed = show.play(65).particles()[0];
    assert!(landed.position.abs_diff_eq(Vec3::X * 2.0, 0.01), "{landed:?}");
    let later = show.play(60).particles()[0];
    assert_eq!((later.position, later.angle), (landed.position, landed.angle));
}

#[test]
fn only_those_that_meet_the_floor_die() {
    for file in ["", "classic-hemisphere.json", "graph-hemisphere.json"] {
        let mut show = dropped(
            json!({"file": file, "collision": "DIE", "burst": 400, "shape": "BOX", "extents": [20, 0, 0]}),
        );
        assert_eq!(show.play(58).swarm.len(), 400);
        let particles = show.play(5).particles();
        assert!(particles.len() > 150 && particles.iter().all(|it| it.position.x.abs() >= 5.0));
    }
}

#[test]
fn a_crowd_shares_a_thousand_rays_a_frame_and_none_falls_through() {
    let mut show = dropped(json!({"collision": "BOUNCE", "burst": 8000, "spread": 180, "speed": [0, 1]}));
    for _ in 0..150 {
        CASTS.set(0);
        show.play(1);
        assert!(CASTS.get() <= 1000);
    }
    let particles = show.particles();
    assert_eq!((particles.len(), particles.iter().filter(|it| it.position.y < 0.0).count()), (8000, 0));
}
