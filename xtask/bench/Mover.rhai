// The twin of Mover.lua.

// @exposed(label = "Radians a second")
let speed = 1.0;

fn OnStart() {
    this.phase = 0.0;
    this.origin = this.entity.position;
}

fn OnUpdate(dt) {
    let axis = vec3(0.0, 1.0, 0.0);
    this.phase += this.speed * dt;
    this.entity.Rotate(axis, this.speed * dt);
    this.entity.position = axis * sin(this.phase) + this.origin;
}
