let trail = [];

fn OnStart() {
    let entity = this.entity;
    this.Tween(entity, "scale", vec3(0.5, 0.5, 0.5), 1.0, #{ onDone: "Flash" });
    this.After(2.0, || entity.Destroy());
    this.After(60.0, "Flash");
    events.On("landed", "Notice");
}

fn OnUpdate(dt) {
    this.trail += [this.entity.position];
}

fn Notice(payload, sender) {
    this.latest = `${sender}: ${payload.points}`;
}

fn Flash() {
    this.entity.GetParticles().Burst(20);
    this.entity.AddComponent("MSDF_TEXT", #{ text: `${time.frame}` });
    audio.Play("levels/beep.wav", #{ entity: this.entity, "loop": true });
}

fn OnMessage(message, source, payload) {
    if message == "bump" {
        source.GetBehavior("Crate").Count();
        this.entity.body.ApplyImpulse(vec3.up);
    }
}
