// Puts the hero that far from an enemy, and gives the enemy.
fn Meet(name, offset) {
    test.Load("levels/Day");
    test.Step(5);
    let enemy = level.ByName(name);
    level.ByName("Hero").SendMessage("place", enemy.position + offset);
    enemy
}

fn Hearts() {
    level.ByName("Hero").GetBehavior("Health").hearts
}

fn TestLandingOnAnEnemyPopsIt() {
    for name in ["Grump", "Bee"] {
        let enemy = Meet(name, vec3(0, 1.1, 0));
        test.Step(14);
        test.True(!enemy.valid, name);
        test.True(level.ByName("Hero").character.velocity.y > 0.0);
        test.Equal(Hearts(), 3);
    }
}

fn TestAGrumpChargesAndTakesOneHeart() {
    let grump = Meet("Grump", vec3(3, 0, 0));
    test.Step(120);
    test.True(grump.valid);
    test.Equal(Hearts(), 2);
    test.Equal(gui.Find("Hearts").children[2].source, "icons/heart-lost.png");
}

fn TestTheLastHeartSendsTheHeroBack() {
    Meet("Grump", vec3(3, 0, 0));
    let hero = level.ByName("Hero");
    let health = hero.GetBehavior("Health");
    health.hearts = 1;
    test.Step(120);
    test.Near(hero.position, vec3(0, 0, 1), 0.1);
    test.Equal(Hearts(), 3);
}
