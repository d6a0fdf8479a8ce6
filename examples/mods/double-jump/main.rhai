// Lets the standard players jump in the air. Their own Jump still makes the jump, so what other mods
// do to it holds in the air too.

// The air jumps that each player has made since it left the ground, by its entity's id.
let used = #{};

fn OnStart() {
    for script in ["FirstPersonPlayer", "ThirdPersonPlayer"] {
        mods.Wrap(script, "CanJump", "AllowInAir");
        mods.Wrap(script, "Jump", "Count");
    }
}

fn OnUpdate(dt) {
    for id in this.used.keys() {
        let entity = level.ById(id);
        if entity == () || entity.character.grounded {
            this.used.remove(id);
        }
    }
}

fn AllowInAir(player, inner) {
    inner.Call() || this.UsedBy(player) < settings.Get("airJumps")
}

fn Count(player, inner) {
    if !player.entity.character.grounded {
        this.used[player.entity.id] = this.UsedBy(player) + 1;
    }
    inner.Call()
}

fn UsedBy(player) {
    this.used[player.entity.id] ?? 0
}
