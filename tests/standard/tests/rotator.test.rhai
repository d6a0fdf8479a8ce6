fn TestItTurns45DegreesASecondCounterClockwise() {
    let top = rotator(quat.identity, #{});
    test.Step(120);
    test.Near(top.forward, vec3.left);
}

fn TestItTurnsAboutItsOwnAxis() {
    // A quarter turn to the left has put its own X along the world's -Z.
    let wheel = rotator(quat.FromAxisAngle(vec3.up, math.pi / 2), #{ speed: -90, axis: vec3.right });
    test.Step(60);
    test.Near(wheel.right, vec3.forward);
    test.Near(wheel.forward, vec3.down);
}

fn TestWithAnAnimatedBodyItCarriesARider() {
    let disc = level.SpawnPrimitive("box", #{ scale: vec3(8, 1, 8), position: vec3(0, -0.5, 0), motion: "kinematic" });
    let rider = level.SpawnEmpty(#{ position: vec3(2, 0, 0) });
    rider.AddComponent("CHARACTER");
    test.Step(10);
    disc.AddComponent("SCRIPT", #{ script: "Rotator" });
    test.Step(120);
    test.Near(rider.position, vec3(0, 0, -2), 0.05);
}

fn rotator(rotation, vars) {
    let entity = level.SpawnEmpty(#{ rotation: rotation });
    entity.AddComponent("SCRIPT", #{ script: "Rotator", vars: vars });
    entity
}
