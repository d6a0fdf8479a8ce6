// Flies to a hero who has come within reach. The game's own Coin still does the collecting.

let hero = ();
let speed = 0.0;

// Metres a second, each second.
const PULL = 45.0;

fn OnStart() {
    // Looking a few times a second is enough, and far cheaper than in every frame.
    this.Every(0.1, "Look");
}

fn Look() {
    for hero in level.ByTag("Player") {
        if this.hero == () && hero.character.center.Distance(this.entity.worldPosition) < settings.Get("reach") {
            this.hero = hero;
            level.AddUpdater("Fly");
        }
    }
}

fn Fly(dt) {
    this.speed += PULL * dt;
    this.entity.worldPosition = this.entity.worldPosition.MoveTowards(this.hero.character.center, this.speed * dt);
}
