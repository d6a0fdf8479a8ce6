// Scores when it is shot, shrinks away, and comes back. The level binds it to `game.target.aabb`.

// @exposed(min = 1, label = "Seconds away")
let downTime = 6.0;

fn OnMessage(message, source, payload) {
    if message != "shot" {
        return;
    }

    // The red spot is 0.13 m in radius, and a little above the middle of the cell.
    let spot = this.entity.WorldToLocal(payload.point);
    let isBullseye = vec2(spot.x, spot.y - 0.1).Length() < 0.13;
    events.Emit("scored", if isBullseye { 3 } else { 1 });
    level.SpawnParticles(#{ preset: "CONFETTI", burst: if isBullseye { 120 } else { 25 } }, payload.point);

    this.entity.body.suspended = true;
    this.Tween(this.entity, "scale", vec3.zero, 0.25, #{ ease: "inBack" });
    this.After(this.downTime, "Return");
}

fn Return() {
    this.Tween(this.entity, "scale", vec3.one, 0.6, #{ ease: "outElastic", onDone: "Stand" });
}

fn Stand() {
    this.entity.body.suspended = false;
}
