// Makes a hinge spring back to where it began, gently enough to be pushed open.

// @exposed(min = 0, label = "Newton metres for each radian")
let stiffness = 20.0;

// @exposed(min = 0)
let damping = 26.0;

fn OnStart() {
    let hinge = this.entity.body.joints[0];
    hinge.DriveTo(0.0, this.stiffness, this.damping);
}
