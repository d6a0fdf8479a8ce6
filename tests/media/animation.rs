//! Clips. A clip that starts in `OnStart` stands at N/60 s in frame N; one from frame F's `OnUpdate` counts F too.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::{Value, json};

use crate::cube;
use crate::support::cues::Cues;
use crate::support::model::{Track, hold, slide, track};
use crate::support::{Game, assert_near, scripted};

const PLACE: &str = "this.entity.position";

/// A cube with three clips of a second each, one along each axis.
fn mover() -> Game {
    Game::new(json!([cube(&[])]))
        .clip("Idle", &[slide("Cube", [6.0, 0.0, 0.0])])
        .clip("WalkFast", &[slide("Cube", [0.0, 6.0, 0.0])])
        .clip("Walk", &[slide("Cube", [0.0, 0.0, 6.0])])
}

fn keyed(tracks: &[Track]) -> Game {
    Game::new(json!([cube(&[])]))
        .clip("Keys", tracks)
        .animation("Cube", json!({"autoPlay": true, "loop": false}))
}

fn rig() -> Cues {
    Cues::behavior().at(0, "this.rig = this.entity.animation")
}

#[test]
fn a_step_key_holds_until_the_next() {
    let keys = track("Cube", "translation", &[0.25, 0.5, 1.0], &[1., 0., 0., 2., 0., 0., 7., 0., 0.]);
    let frames = [(1, 1), (29, 1), (30, 2), (59, 2), (60, 7), (70, 7)];
    let cues =
        frames.into_iter().fold(rig(), |cues, (frame, x)| cues.see(frame, "this.entity.position.x", x));
    cues.passes(&keyed(&[Track { interpolation: "STEP", ..keys }]));
}

#[test]
fn linear_keys_are_joined_by_lines_and_rotations_by_the_shorter_arc() {
    let (sin, cos) = 80f32.to_radians().sin_cos();
    let game = keyed(&[
        track("Cube", "translation", &[0.0, 0.25, 1.0], &[0., 0., 0., 3., 0., 0., 3., 9., 0.]),
        track("Cube", "scale", &[0.0, 1.0], &[1., 1., 1., 5., 1., 3.]),
        // 160° about Y, written with the sign that would lead the long way round.
        track("Cube", "rotation", &[0.0, 1.0], &[0., 0., 0., 1., 0., -sin, 0., -cos]),
    ]);
    let (sin, cos) = 40f32.to_radians().sin_cos();
    rig()
        .see(5, PLACE, "vec3(1, 0, 0)")
        .see(15, "this.entity.scale", "vec3(2, 1, 1.5)")
        .see(15, "this.entity.rotation * vec3(0, 0, 1)", format!("vec3({sin}, 0, {cos})"))
        .see(40, PLACE, "vec3(3, 5, 0)")
        .passes(&game);
}

#[test]
fn cubic_keys_follow_the_hermite_spline_of_the_gltf_spec() {
    let spline = |t: f32, [from, leaving, arriving, to]: [f32; 4]| {
        let (square, cube, span) = (t * t, t * t * t, 0.5);
        (2.0 * cube - 3.0 * square + 1.0) * from
            + span * (cube - 2.0 * square + t) * leaving
            + (3.0 * square - 2.0 * cube) * to
            + span * (cube - square) * arriving
    };
    let cubic = |path, values: &[f32]| Track {
        interpolation: "CUBICSPLINE",
        ..track("Cube", path, &[0.0, 0.5], values)
    };
    // Each key is its arriving tangent, its value and its leaving tangent.
    let places = [99.0, 1.0, 8.0, -6.0, 3.0, 99.0].map(|x| [x, 0.0, 0.0]);
    let (flat, quarter) = ([0.0; 4], [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]);
    let turns = [flat, [0.0, 0.0, 0.0, 1.0], [0.0, 3.0, 0.0, 0.0], flat, quarter, flat];
    let game = keyed(&[cubic("translation", places.as_flattened()), cubic("rotation", turns.as_flattened())]);
    let see = |cues: Cues, frame: u32| {
        let t = frame as f32 / 30.0;
        let [y, w] = [[0.0, 3.0, 0.0, FRAC_1_SQRT_2], [1.0, 0.0, 0.0, FRAC_1_SQRT_2]].map(|it| spline(t, it));
        let (sin, cos) = (2.0 * y.atan2(w)).sin_cos();
        cues.see(frame, "this.entity.position.x", spline(t, [1.0, 8.0, -6.0, 3.0])).see(
            frame,
            "this.entity.rotation * vec3(0, 0, 1)",
            format!("vec3({sin}, 0, {cos})"),
        )
    };
    [4, 15, 23, 30].into_iter().fold(rig(), see).passes(&game);
}

#[test]
fn autoplay_takes_the_exact_name_then_a_part_of_one_then_the_first() {
    for (wanted, clip, place) in
        [("Walk", "Walk", "0 0 1"), ("Fast", "WalkFast", "0 1 0"), ("", "Idle", "1 0 0")]
    {
        let game = mover().animation("Cube", json!({"autoPlay": true, "clip": wanted}));
        rig().see(10, "this.rig.clip | this.entity.position", format!("{clip} vec3 {place}")).passes(&game);
    }
    let still = mover().animation("Cube", json!({"clip": "Walk"}));
    rig().see(10, "this.rig.IsPlaying() | this.entity.position.z", "false 0").passes(&still);
}

#[test]
fn autoplay_loops_or_holds_at_its_speed() {
    let game = |loops| mover().animation("Cube", json!({"autoPlay": true, "loop": loops, "speed": 2}));
    let state = "this.entity.position.x | this.rig.IsPlaying()";
    rig().see(10, state, "2 true").see(45, state, "3 true").passes(&game(true));
    rig().see(10, state, "2 true").see(45, state, "6 false").passes(&game(false));
}

#[test]
fn the_clip_flag_loops_a_clip_of_a_bare_model() {
    let outcome = mover().play_with(70, &["--clip", "Walk", "levels/Main.gltf"]).clean();
    assert_near(&outcome.entity("Cube")["position"], &[0.0, 0.0, 1.0], 1e-3);
}

#[test]
fn a_script_plays_seeks_pauses_and_stops() {
    rig()
        .see(0, r#"this.rig.GetDuration("Walk") | this.entity.GetAnimation("Swim") == ()"#, "1 true")
        .at(0, r#"this.rig.Play("Idle")"#)
        .at(5, r#"this.rig.Play("Idle")"#)
        .see(10, "this.rig.time | this.entity.position.x", "0.1667 1")
        .at(11, "this.rig.paused = true; this.rig.Seek(0.5)")
        .see(11, PLACE, "vec3(3, 0, 0)")
        .see(20, PLACE, "vec3(3, 0, 0)")
        .at(21, "this.rig.paused = false; this.rig.speed = 2")
        .see(25, PLACE, "vec3(4, 0, 0)")
        .at(26, r#"this.rig.speed = 1; this.rig.Play("Walk", #{speed: -1})"#)
        .see(35, PLACE, "vec3(0, 0, 5)")
        .at(36, r#"this.rig.Play("Walk", #{from: 0.25})"#)
        .see(
            40,
            r#"this.entity.position.z | this.rig.IsPlaying("Walk") | this.rig.IsPlaying("Idle")"#,
            "2 true false",
        )
        .at(41, "time.scale = 0.5")
        .see(45, "this.entity.position.z", 2.3)
        .at(46, "this.rig.Stop()")
        .see(46, "this.entity.position | this.rig.IsPlaying()", "vec3(0, 0, 0) false")
        .passes(&mover());
}

#[test]
fn a_cross_fade_and_a_stop_blend_evenly() {
    let game = Game::new(json!([cube(&[])]))
        .clip("East", &[hold("Cube", [6.0, 0.0, 0.0])])
        .clip("Up", &[hold("Cube", [0.0, 6.0, 0.0])]);
    rig()
        .at(0, r#"this.rig.Play("East", #{"loop": true})"#)
        .at(11, r#"this.rig.CrossFade("Up", 0.5, #{"loop": true})"#)
        .see(20, "this.rig.clip | this.entity.position", "Up vec3(4, 2, 0)")
        .see(40, PLACE, "vec3(0, 6, 0)")
        .at(41, "this.rig.Stop(0.5)")
        .see(55, PLACE, "vec3(0, 3, 0)")
        .see(70, PLACE, "vec3(0, 0, 0)")
        .passes(&game);
}

#[test]
fn a_layer_covers_those_below_by_its_weight_and_within_its_mask() {
    let limbs = |place| [hold("Arm", place), hold("Leg", place)];
    let game =
        Game::new(json!([cube(&[]), {"name": "Arm", "parent": "Cube"}, {"name": "Leg", "parent": "Cube"}]))
            .clip("Run", &limbs([4.0, 0.0, 0.0]))
            .clip("Wave", &limbs([0.0, 8.0, 0.0]));
    let both = r#"level.ByName("Arm").position | level.ByName("Leg").position"#;
    rig()
        .at(0, r#"this.rig.Play("Wave", #{layer: 2, weight: 0.25, mask: level.ByName("Arm")})"#)
        .at(0, r#"this.rig.Play("Run")"#)
        .see(1, both, "vec3(3, 2, 0) vec3(4, 0, 0)")
        .at(2, "this.rig.SetWeight(2, 1, 0.25)")
        .see(6, both, "vec3(2, 4, 0) vec3(4, 0, 0)")
        .see(20, both, "vec3(0, 8, 0) vec3(4, 0, 0)")
        .at(21, "this.rig.Stop(0, 2)")
        .see(21, both, "vec3(4, 0, 0) vec3(4, 0, 0)")
        .refuses(22, r#"this.rig.Play("Run", #{layer: 8})"#, "from 0 to 7")
        .refuses(22, "this.rig.SetWeight(3, 1)", "layer 3 has no clip")
        .passes(&game);
}

#[test]
fn only_a_clip_that_gets_to_its_end_is_done() {
    rig()
        .on("Done()", r#"this.Log("done")"#)
        .on("OnAnimationEnd(clip)", "this.Log(clip)")
        .at(0, r#"this.rig.Play("Idle", #{speed: 2, onDone: "Done"})"#)
        .at(40, r#"this.rig.Play("Walk", #{onDone: "Done"})"#)
        .at(50, r#"this.rig.Play("WalkFast", #{"loop": true, speed: 4, onDone: "Done"})"#)
        .until(110)
        .logs(&mover(), &["30 done", "30 Idle"]);
}

#[test]
fn a_wait_lasts_until_the_end_the_lap_or_the_next_clip() {
    rig()
        .lua_only()
        .at(0, r#"this.rig.Play("Idle", #{speed: 2}); this.rig.Wait(); this.Log("end")"#)
        .at(0, r#"this.rig.Play("Walk", #{"loop": true, speed: 3}); this.rig.Wait(); this.Log("lap")"#)
        .at(0, r#"this.rig.Wait(); this.Log("replaced")"#)
        .at(55, r#"this.rig.Play("Idle")"#)
        .logs(&mover(), &["30 end", "50 lap", "55 replaced"]);
}

#[test]
fn events_come_once_a_lap_and_not_from_a_seek() {
    let events =
        json!([{"clip": "Idle", "time": 0, "name": "lift"}, {"clip": "Walk", "time": 0.5, "name": "other"}]);
    let game = mover().animation("Cube", json!({"autoPlay": true, "speed": 2, "events": events}));
    rig()
        .on("OnAnimationEvent(name, clip)", "this.Log(`${name} ${clip}`)")
        .at(0, r#"this.rig.AddEvent("Idle", 0.5, "step")"#)
        .refuses(0, r#"this.rig.AddEvent("Idle", 2, "late")"#, "never gets to 2")
        .at(65, "this.rig.Seek(0.6)")
        .until(72)
        .logs(&game, &["1 lift Idle", "15 step Idle", "30 lift Idle", "45 step Idle", "60 lift Idle"]);
}

#[test]
fn events_come_in_the_order_that_a_clip_passes_them() {
    let cues = |speed| {
        rig()
            .on("OnAnimationEvent(name, clip)", "this.Log(name)")
            .at(0, r#"this.rig.AddEvent("Idle", 0.1, "early"); this.rig.AddEvent("Idle", 0.9, "late")"#)
            .at(0, &format!(r#"this.rig.Play("Idle", #{{"loop": true, from: 0.7, speed: {speed}}})"#))
            .until(1)
    };
    cues(30).logs(&mover(), &["1 late", "1 early"]);
    cues(-54).logs(&mover(), &["1 early", "1 late"]);
}

#[test]
fn the_end_of_a_clip_may_start_the_next_or_destroy_the_entity() {
    rig()
        .on("Next()", r#"this.rig.Play("Walk", #{speed: 6, onDone: "Last"})"#)
        .on("Last()", "this.Log(this.entity.position.z == 6); this.entity.Destroy()")
        .at(0, r#"this.rig.Play("Idle", #{speed: 6, onDone: "Next"})"#)
        .until(25)
        .logs(&mover(), &["20 true"]);
}

#[test]
fn a_wait_for_anothers_clip_ends_when_that_is_destroyed() {
    Cues::main()
        .lua_only()
        .at(0, r#"this.cube = level.ByName("Cube"); this.cube.animation.Play("Idle")"#)
        .at(0, r#"this.cube.animation.Wait(); this.Log("gone")"#)
        .at(5, "this.cube.Destroy()")
        .until(8)
        .logs(&mover().file("scripts/A.lua", "return {}"), &["5 gone"]);
}

#[test]
fn a_clip_stands_still_under_a_modal_screen_and_on_an_inactive_entity() {
    let game = mover().animation("Cube", json!({"autoPlay": true})).file("scripts/A.lua", "return {}");
    Cues::main()
        .at(10, r#"this.cube = level.ByName("Cube"); this.menu = gui.Show([], #{modal: true})"#)
        .at(20, "this.menu.Close()")
        .see(20, "this.cube.position.x", 1)
        .at(31, "this.cube.active = false")
        .see(40, "this.cube.position.x", 2)
        .at(41, "this.cube.active = true")
        .see(50, "this.cube.position.x", 3)
        .passes(&game);
}

#[test]
fn morphs_follow_scripts_and_clips_and_change_the_bounds() {
    let game = Game::new(json!([cube(&[]), {"name": "Other"}]))
        .morphs()
        .clip("Grow", &[track("Other", "weights", &[0.0, 1.0], &[0.0, 0.0, 1.0, 0.5])])
        .animation("Other", json!({"autoPlay": true}));
    let cues = Cues::behavior()
        .at(0, r#"this.entity.SetMorph("Wide", 0.75)"#)
        .refuses(0, r#"this.entity.SetMorph("Tal", 1)"#, "\"Tall\"")
        .see(30, r#"this.entity.GetMorph("Tall") | this.entity.GetMorph("Wide")"#, "0 0.75")
        .see(30, r#"level.ByName("Other").GetMorph("Tall")"#, 0.5);
    for outcome in cues.passes(&game) {
        assert_near(&outcome.entity("Cube")["bounds"]["max"], &[1.25, 0.5, 0.5], 1e-3);
        assert_near(&outcome.entity("Other")["bounds"]["max"], &[0.75, 1.5, 0.5], 1e-3);
        assert_near(&outcome.entity("Other")["bounds"]["min"], &[-0.5; 3], 1e-3);
    }
}

#[test]
fn a_bone_carries_its_skin_and_what_is_put_on_it() {
    let bone = |name, parent| json!({"name": name, "parent": parent, "mesh": false});
    let turn =
        track("Hand", "rotation", &[0.0, 1.0], &[0., 0., 0., 1., 0., FRAC_1_SQRT_2, 0., FRAC_1_SQRT_2]);
    let game = Game::new(json!([
        cube(&[]), bone("Hip", "Cube"), bone("Hand", "Hip"), {"name": "Body", "parent": "Cube"}, {"name": "Sword"},
    ]))
    .skin("Body", ["Hip", "Hand"])
    .clip("Raise", &[slide("Hand", [0.0, 4.0, 0.0]), turn]);
    let cues = rig()
        .at(0, r#"let it = level.ByName("Sword"); it.parent = level.ByName("Hand"); it.position = vec3(0, 0, 2)"#)
        .at(0, r#"this.rig.Play("Raise")"#)
        .see(30, r#"level.ByName("Sword").worldPosition"#, "vec3(1.4142, 2, 1.4142)");
    for outcome in cues.passes(&game) {
        let half_diagonal = f64::from(FRAC_1_SQRT_2);
        assert_near(&outcome.entity("Body")["bounds"]["max"], &[half_diagonal, 2.5, half_diagonal], 1e-3);
        assert_near(&outcome.entity("Body")["bounds"]["min"], &[-half_diagonal, -0.5, -half_diagonal], 1e-3);
    }
}

#[test]
fn an_animated_platform_carries_a_box_and_a_character() {
    let body =
        |kind| json!([{"type": "COLLIDER"}, {"type": "RIGIDBODY", "bodyType": kind, "restitution": 0}]);
    // It waits for them to settle, and then eases over by 2 m and up by 1 m.
    let keys = [[0.0; 3]; 4].into_iter().chain([[2.0, 1.0, 0.0], [0.0; 3]]).flatten();
    let ride = track("Lift", "translation", &[0.5, 2.5], &Vec::from_iter(keys));
    let game = Game::new(json!([
        {"name": "Lift", "scale": [8, 1, 8], "components": body("ANIMATED")},
        {"name": "Box", "translation": [0, 1, 2], "components": body("DYNAMIC")},
        {"name": "Walker", "translation": [0, 1.5, -2], "scale": [1, 2, 1], "components": [{"type": "CHARACTER"}]},
    ]))
    .clip("Ride", &[Track { interpolation: "CUBICSPLINE", ..ride }])
    .animation("Lift", json!({"autoPlay": true, "loop": false}));
    for (frames, x, y) in [(90, 1.0, 0.5), (170, 2.0, 1.0)] {
        let outcome = game.play(frames).clean();
        assert_near(&outcome.entity("Lift")["position"], &[x, y, 0.0], 1e-3);
        assert_near(&outcome.entity("Box")["position"], &[x, y + 1.0, 2.0], 0.05);
        assert_near(&outcome.entity("Walker")["position"], &[x, y + 1.5, -2.0], 0.05);
    }
}

#[test]
fn spawned_copies_play_on_their_own_from_where_they_were_put() {
    let game = Game::new(json!([{"name": "Bat"}, {"name": "Wing", "parent": "Bat"}]))
        .clip("Fly", &[slide("Bat", [6.0, 0.0, 0.0]), slide("Wing", [0.0, 3.0, 0.0])])
        .animation("Bat", json!({"autoPlay": true}));
    let cues = Cues::main()
        .at(
            0,
            r#"this.bat = level.ByName("Bat"); this.a = level.Spawn(this.bat, #{position: vec3(0, 10, 0)})"#,
        )
        .at(11, "this.b = level.Spawn(this.bat, #{position: vec3(0, 20, 0)})")
        .see(20, "this.a.position | this.b.position", "vec3(2, 10, 0) vec3(1, 20, 0)")
        .at(21, "this.a.animation.paused = true")
        .see(50, "this.a.position | this.b.position", "vec3(2, 10, 0) vec3(4, 20, 0)");
    for outcome in cues.passes(&game) {
        let wings = outcome.entities("Wing");
        assert_near(&wings[1]["position"], &[2.0, 11.0, 0.0], 1e-3);
        assert_near(&wings[2]["position"], &[4.0, 22.0, 0.0], 1e-3);
    }
}

#[test]
fn a_script_on_a_parent_works_the_rig_below_it_and_hears_of_its_end() {
    let game = Game::new(json!([scripted("Body", "A"), {"name": "Rig", "parent": "Body"}, {"name": "Rock"}]))
        .clip("Hop", &[slide("Rig", [0.0, 1.0, 0.0])])
        .animation("Rig", json!({}));
    rig()
        .see(0, r#"this.rig.entity.name | level.ByName("Rock").animation == ()"#, "Rig true")
        .on("OnAnimationEnd(clip)", "this.Log(clip)")
        .at(0, r#"this.rig.Play("Hop", #{speed: 6})"#)
        .until(12)
        .logs(&game, &["10 Hop"]);
}

#[test]
fn an_unknown_clip_gets_the_nearest_name() {
    for outcome in rig().at(0, r#"this.rig.Play("Wlak")"#).plays(&mover()) {
        outcome.exits(1).reports(1).says(&["unknown-clip", "scripts/A.", "\"Wlak\"", "\"Walk\""]);
    }
    let game = mover()
        .animation("Cube", json!({"autoPlay": true, "clip": "Wlak"}))
        .file("scripts/A.lua", "return {}");
    let words = ["warning[unknown-clip]", "levels/Main.scene.json", "Cube", "\"Wlak\"", "\"Walk\""];
    let outcome = game.play(10).exits(0).reports(1).says(&words);
    assert_near(&outcome.entity("Cube")["position"], &[1.0, 0.0, 0.0], 1e-3);
    game.moonlet(&["check"]).reports(1).says(&words);
}

#[test]
fn a_broken_clip_is_named_and_the_others_play() {
    let good = slide("Cube", [6.0, 0.0, 0.0]);
    let dangle = |model: &mut Value| model["animations"][0]["samplers"][0]["output"] = json!(999);
    let broken = |track| Game::new(json!([cube(&[])])).clip("Broken", &[track]);
    let games = [
        broken(Track { values: vec![0.0; 3], ..good.clone() }),
        broken(Track { times: vec![1.0, 0.0], ..good.clone() }),
        broken(Track { values: vec![f32::NAN; 6], ..good.clone() }),
        broken(good.clone()).edit_model(dangle),
    ];
    for game in games.map(|game| game.clip("Good", std::slice::from_ref(&good))) {
        for outcome in rig().at(0, r#"this.rig.Play("Good")"#).see(10, PLACE, "vec3(1, 0, 0)").plays(&game) {
            outcome.exits(0).reports(1).says(&["Main.gltf", "Broken"]);
        }
    }
}
