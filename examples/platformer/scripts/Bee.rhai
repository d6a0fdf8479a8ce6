// Flies in a circle round the place where it starts. Jump on it.
import "lib/enemy" as enemy;

// @exposed(type = "entity")
let wings = ();

// In metres.
// @exposed(min = 0.5)
let radius = 2.0;

// Metres a second. Below 0 it goes clockwise.
// @exposed
let speed = 2.5;

let middle = vec3.zero;
let angle = 0.0;

fn OnStart() {
    this.middle = this.entity.position;
}

fn OnFixedUpdate(dt) {
    this.angle += this.speed / this.radius * dt;
    let turn = quat.FromAxisAngle(vec3.up, this.angle);
    let bob = vec3.up * 0.15 * sin(5.0 * this.angle);
    this.entity.position = this.middle + turn * vec3.right * this.radius + bob;
    this.entity.rotation = if this.speed < 0.0 { turn * quat.FromAxisAngle(vec3.up, math.pi) } else { turn };
    this.wings.scale = vec3(1, sin(time.elapsed * 60.0) * 0.6 + 0.8, 1);
}

fn OnTriggerEnter(other) {
    enemy::Meet(this.entity, other, 0.0);
}
