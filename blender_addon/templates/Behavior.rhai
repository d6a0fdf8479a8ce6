// Degrees a second.
// @exposed(min = -360, max = 360)
let speed = 45.0;

fn OnStart() {
    print(`${this.entity.name} has started`);
}

fn OnUpdate(dt) {
    this.entity.Rotate(vec3.up, this.speed.to_radians() * dt);
}
