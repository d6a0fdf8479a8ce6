//! Dynamic bodies on blocks.

use crate::support::blocks::Map;
use crate::support::{Outcome, assert_near};
use crate::{BARRIER, HEDGE, LADDER, MARK, SLAB, STONE, WEDGE, cues, game, lua};

/// Plays with a body of 0.5 m, "Body".
fn release(map: &Map, (shape, options): (&str, &str), more: &str, frames: u32) -> Outcome {
    let main = lua(&format!(
        "function S:OnStart()
            self.it = level:SpawnPrimitive('{shape}', {{ name = 'Body', scale = vec3(0.5, 0.5, 0.5), {options} }})
            self.it.body.linearDamping, self.it.body.angularDamping = 0, 0
        end
        function S:OnLateUpdate() local body, map = self.it.body, level.blockMap {more} end"
    ));
    game(map).file("main.lua", main).play(frames).clean()
}

#[test]
fn a_box_rests_on_soft_blocks_too_and_falls_through_ladders_and_marks() {
    for (name, top) in [(STONE, 2.0), (SLAB, 1.5), (HEDGE, 2.0), (BARRIER, 2.0), (MARK, 1.0)] {
        let map = Map::new().put(STONE, [0, 0, 0]).put(name, [0, 1, 0]).turned(LADDER, [0, 2, 0], [3, 0, 0]);
        let outcome = release(&map, ("box", "position = vec3(0.5, 3.5, -0.5)"), "", 120);
        assert_near(&outcome.entity("Body")["position"], &[0.5, top + 0.25, -0.5], 0.1);
    }
}

#[test]
fn bodies_cross_seams_and_chunks_without_a_bump() {
    let rolling = ("sphere", "velocity = vec3(8, 0, 0), angularVelocity = vec3(0, 0, -32)");
    for (shape, motion) in [rolling, ("box", "velocity = vec3(8, 0, 0), friction = 0")] {
        for (name, height) in [(STONE, 1.25), (SLAB, 0.75)] {
            let floor = Map::new().fill(name, [0, 0, 0], [39, 0, 2]);
            let options = format!("position = vec3(1, {height}, -1.5), {motion}");
            let watch = "if math.abs(body.velocity.y) > 0.3 then print(self.it.position, body.velocity) end";
            let outcome = release(&floor, (shape, &options), watch, 240).prints(&[]);
            assert_near(&outcome.entity("Body")["position"], &[33.0, height, -1.5], 0.3);
        }
    }
}

#[test]
fn a_ball_rolls_down_wedges_at_five_sevenths_of_a_slide() {
    let flight = (0..6).fold(Map::new(), |map, step| map.put(WEDGE, [0, step, step]));
    let lift = 0.25 * 2f64.sqrt();
    let outcome = release(&flight, ("sphere", &format!("position = vec3(0.5, {}, -5)", 5.0 + lift)), "", 60);
    // Half of 5/7 g sin 45° along the slope in one second, and of that sin 45° on each axis.
    let way = 9.81 * 5.0 / 28.0;
    assert_near(&outcome.entity("Body")["position"], &[0.5, 5.0 + lift - way, way - 5.0], 0.08);
}

#[test]
fn a_sleeping_body_falls_when_the_block_under_it_is_cleared_or_lowered() {
    let map = Map::new().fill(STONE, [0, 0, 0], [2, 1, 2]);
    for (edit, top) in [("Clear(vec3(1, 1, 1))", 1.0), ("Set(vec3(1, 1, 1), 'test.slab.aabb')", 1.5)] {
        let edit = format!("if time.frame == 90 then print(body.sleeping) map:{edit} end");
        let outcome =
            release(&map, ("box", "position = vec3(1.5, 2.25, -1.5)"), &edit, 180).prints(&["true"]);
        assert_near(&outcome.entity("Body")["position"], &[1.5, top + 0.25, -1.5], 0.03);
    }
}

#[test]
fn rays_and_casts_pass_ladders_and_verysoft_blocks_and_stop_at_soft_ones() {
    let map = Map::new().turned(LADDER, [1, 0, 0], [0, 1, 0]).put(BARRIER, [2, 0, 0]).put(MARK, [3, 0, 0]);
    cues()
        .see(1, "physics.Raycast(vec3(0, 0.5, -0.5), vec3(1, 0, 0), 9).distance", 4)
        .see(1, "physics.SphereCast(vec3(0, 0.5, -0.5), 0.2, vec3(1, 0, 0), 1.5) == ()", true)
        .see(1, "physics.SphereCast(vec3(3.3, 0.5, -0.5), 0.2, vec3(1, 0, 0), 9).cell", "vec3(4, 0, 0)")
        .passes(&game(&map.put(HEDGE, [4, 0, 0])));
}

#[test]
fn a_sliding_body_still_stops_at_a_wall_or_a_step_on_a_seam() {
    for (shape, name, x) in [("box", STONE, 16), ("box", SLAB, 5), ("sphere", STONE, 5), ("sphere", SLAB, 16)]
    {
        let map = Map::new().fill(STONE, [0, 0, 0], [20, 0, 1]).fill(name, [x, 1, 0], [x + 1, 1, 1]);
        let options = format!("position = vec3({}, 1.25, -1), velocity = vec3(8, 0, 0), friction = 0", x - 2);
        let watch = format!("if self.it.position.x > {x} - 0.2 then print(self.it.position) end");
        let outcome = release(&map, (shape, &options), &watch, 20).prints(&[]);
        assert_near(&outcome.entity("Body")["position"], &[f64::from(x) - 0.35, 1.25, -1.0], 0.15);
    }
}

#[test]
fn a_character_that_is_walled_in_comes_out_on_top() {
    let main = lua("function S:OnStart()
            self.it = level:SpawnEmpty({ name = 'Walker', position = vec3(1.5, 1, -1.5) })
            self.it:AddComponent('CHARACTER', { radius = 0.25, height = 0.6 })
            self:After(0.2, function() level.blockMap:Set(vec3(1, 1, 1), 'test.stone.full') end)
        end");
    let outcome = game(&Map::new().fill(STONE, [0, 0, 0], [2, 0, 2])).file("main.lua", main).play(60).clean();
    assert_near(&outcome.entity("Walker")["position"], &[1.5, 2.0, -1.5], 0.01);
}
