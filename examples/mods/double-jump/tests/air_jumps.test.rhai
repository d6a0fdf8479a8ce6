// A jump at the speed v rises by v²/2g in v/g seconds. One made at the peak of another adds as much again.
const GRAVITY = 9.81;
const JUMP_HEIGHT = 1.2;
const PLAYERS = ["FirstPersonPlayer", "ThirdPersonPlayer"];
const TOLERANCE = 0.1;

fn TestThereIsOneJumpInTheAirUntilItLands() {
    for script in PLAYERS {
        let hero = stand(script);
        for round in 0..2 {
            jump(2);
            test.Near(hero.position.y, 2 * JUMP_HEIGHT, TOLERANCE);
            // The third press does nothing, so it falls for as long as it rose.
            jump(1);
            test.Near(hero.position.y, JUMP_HEIGHT, TOLERANCE);
            test.Step(60);
        }
        hero.Destroy();
    }
}

fn TestTheSettingAppliesAtOnce() {
    for script in PLAYERS {
        let hero = stand(script);
        for count in [3, 0] {
            settings.Set("airJumps", count);
            jump(count + 1);
            test.Near(hero.position.y, (count + 1) * JUMP_HEIGHT, TOLERANCE);
            jump(1);
            test.Near(hero.position.y, count * JUMP_HEIGHT, TOLERANCE);
            test.Step(90);
        }
        hero.Destroy();
    }
}

fn TestAFallWithNoJumpHasItsAirJumpToo() {
    for script in PLAYERS {
        let hero = stand(script);
        jump(2);
        test.Step(90);
        hero.body.Teleport(vec3(0, 10, 0));
        test.Step(2);
        jump(1);
        test.Near(hero.position.y, 10 + JUMP_HEIGHT, TOLERANCE);
        hero.Destroy();
    }
}

// A new player, standing on a floor.
fn stand(script) {
    if level.ByName("Floor") == () {
        level.SpawnPrimitive("box", #{ name: "Floor", position: vec3(0, -0.5, 0), motion: "static" });
    }
    let hero = level.SpawnEmpty();
    hero.AddComponent("SCRIPT", #{ script: script, vars: #{ jumpHeight: JUMP_HEIGHT } });
    test.Step(10);
    hero
}

// Presses Jump that many times, each followed by the time that a rise takes.
fn jump(times) {
    let frames = ((2 * JUMP_HEIGHT / GRAVITY).sqrt() * 60).round().to_int();
    for press in 0..times {
        test.Tap("space");
        test.Step(frames - 1);
    }
}
