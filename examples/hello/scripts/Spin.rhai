// Turns its entity steadily. A "gust" message multiplies the speed by its payload for a while.

// @exposed(min = -720, max = 720, label = "Degrees per second")
let speed = 45.0;

// @exposed
let axis = vec3(0, 1, 0);

fn OnStart() {
    this.boost = 1.0;
}

fn OnUpdate(dt) {
    this.entity.Rotate(this.axis, this.speed.to_radians() * this.boost * dt);
}

fn OnMessage(message, source, payload) {
    if message == "gust" {
        this.boost = payload;
        this.After(3.0, "Calm");
    }
}

fn Calm() {
    this.boost = 1.0;
}
