// Rides at anchor, and lights up when the boat comes by.

// @exposed(type = "entity")
let lamp = ();

// @exposed(min = 1, max = 30, label = "Metres within which it lights")
let reach = 7.0;

let lit = false;
let anchor = vec3.zero;
let boat = ();

fn OnStart() {
    this.anchor = this.entity.position;
    this.boat = level.ByTag("Player")[0];
    let light = this.lamp.AddLight("point");
    light.energy = 20.0;
    this.Shine(false);
    events.On("new lap", "Reset");
}

fn OnFixedUpdate(dt) {
    let place = this.entity.position;
    this.entity.body.ApplyForce((this.anchor - place).WithY(0.0) * this.entity.body.mass);

    if !this.lit && place.Distance(this.boat.position) < this.reach {
        this.Shine(true);
        level.SpawnParticles(#{ preset: "CONFETTI" }, this.lamp.worldPosition);
        events.Emit("buoy lit");
    }
}

fn Reset(payload, sender) {
    this.Shine(false);
}

// It waits in red, so that it can be found in the dark.
fn Shine(lit) {
    let tint = if lit { color(0.03, 1.0, 0.1) } else { color(1.0, 0.03, 0.02) };
    this.lit = lit;
    this.lamp.material.color = tint;
    this.lamp.material.emission = tint * 0.3;
    this.lamp.light.color = tint;
}
