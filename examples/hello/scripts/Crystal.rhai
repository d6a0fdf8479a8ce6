// Pops when collected, tells the lighthouse, and grows back.

// @exposed(type = "entity")
let lighthouse = ();

// @exposed(min = 1, max = 60, label = "Seconds to grow back")
let regrowTime = 3.0;

fn OnMessage(message, source, payload) {
    if message != "collect" {
        return;
    }

    this.Tween(this.entity, "scale", vec3.zero, 0.4, #{ ease: "inBack", onDone: "Hide" });
    this.After(this.regrowTime, "Regrow");

    // A reference left empty in the level is (). The payload arrives in Lua as a table.
    if this.lighthouse != () {
        this.lighthouse.SendMessage("charge", #{ collector: source.name });
    }
}

fn Hide() {
    this.entity.visible = false;
}

fn Regrow() {
    this.entity.visible = true;
    this.Tween(this.entity, "scale", vec3.one, 0.8, #{ ease: "outElastic" });
}
