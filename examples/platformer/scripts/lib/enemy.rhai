// What all enemies do when they touch the hero.

// A hero that comes down with its feet `back` metres or more above the enemy's origin stomps it. Any other is hurt.
fn Meet(enemy, other, back) {
    if other.tag != "Player" {
        return;
    }
    if other.character.velocity.y < 0.0 && other.position.y >= enemy.position.y + back {
        other.SendMessage("launch", 1.8);
        Pop(enemy);
    } else {
        other.SendMessage("hurt");
    }
}

fn Pop(enemy) {
    audio.Play("sounds/stomp.ogg");
    level.SpawnParticles(#{
        rate: 0, burst: 26, lifetime: [0.35, 0.6], speed: [3, 6], spread: 180, drag: 5,
        size: [0.4, 0.7], sizes: [1, 0.8, 0], colors: [color.white], texture: "icons/puff.png", blend: "ALPHA",
    }, enemy.position + vec3.up * 0.3);
    events.Emit("stomped");
    enemy.Destroy();
}
