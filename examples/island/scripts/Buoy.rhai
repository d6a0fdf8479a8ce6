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
    this.lamp.AddLight("point");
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
    let tint = if lit { color(0.15, 1.0, 0.3) } else { color(1.0, 0.08, 0.04) };
    this.lit = lit;
    this.lamp.material.emission = tint * 3.0;
    this.lamp.light.color = tint;
    this.lamp.light.energy = 30.0;
}
