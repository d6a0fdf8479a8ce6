// A jelly that hops round its home, and goes for a hero who comes near. Jump on it.
import "lib/enemy" as enemy;

// @exposed(type = "entity")
let model = ();

// How far it strays from home, in metres.
// @exposed(min = 0)
let range = 3.0;

// Metres a second. It charges at twice this.
// @exposed(min = 0)
let speed = 1.3;

let home = vec3.zero;
let hops = 0.0;

const TURN_SPEED = 4.0;

fn OnStart() {
    this.home = this.entity.position;
}

fn OnFixedUpdate(dt) {
    let prey = this.FindPrey();
    let speed = if prey == () { this.speed } else { 2.0 * this.speed };
    let goal = if prey == () { this.NextOnRound() } else { prey.position.WithY(this.home.y) };

    let entity = this.entity;
    if goal.Distance(entity.position) > 0.1 {
        let heading = quat.LookRotation(goal - entity.position);
        entity.rotation = entity.rotation.RotateTowards(heading, TURN_SPEED * dt);
    }
    let offset = entity.position + entity.forward * speed * dt - this.home;
    entity.position = this.home + offset.ClampLength(this.range);
    this.Wobble(speed * dt);
}

fn OnTriggerEnter(other) {
    enemy::Meet(this.entity, other, 0.35);
}

fn FindPrey() {
    for hero in level.ByTag("Player") {
        if hero.position.Distance(this.home) < this.range + 1.0 {
            return hero;
        }
    }
}

// A point a little further along a circle round its home.
fn NextOnRound() {
    let outward = (this.entity.position + this.entity.forward - this.home).Normalized();
    this.home + quat.FromAxisAngle(vec3.up, 0.5) * outward * this.range * 0.6
}

fn Wobble(distance) {
    this.hops += distance * 4.0;
    let lift = this.hops.sin().abs();
    this.model.position = vec3.up * 0.22 * lift;
    this.model.scale = vec3(1.12 - 0.2 * lift, 0.82 + 0.3 * lift, 1.12 - 0.2 * lift);
}
