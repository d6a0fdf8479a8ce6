// A car of hinges: motors turn the wheels, and the front ones sit on knuckles that steer.

// @exposed(type = "list", of = "entity")
let wheels = [];

// @exposed(type = "list", of = "entity")
let knuckles = [];

// @exposed(type = "entity")
let camera = ();

// Sits at the wheel while the real player is inactive.
// @exposed(type = "entity")
let dummy = ();

// @exposed(min = 0, max = 20, label = "Metres a second")
let topSpeed = 6.0;

// @exposed(min = 0.1, label = "Wheel radius")
let wheelRadius = 0.4;

let driver = ();
let boardingFrame = 0;

const FULL_LOCK = 0.5;
const STEERING_STIFFNESS = 4000.0;
const STEERING_DAMPING = 300.0;

fn OnStart() {
    this.Drive(vec2.zero);
}

fn OnMessage(message, source, payload) {
    if message == "use" {
        this.driver = source;
        this.boardingFrame = time.frame;
        source.active = false;
        this.dummy.visible = true;
        level.activeCamera = this.camera;
    }
}

// This runs after the player's Hands, so that one press of Interact cannot both leave and enter.
fn OnLateUpdate(dt) {
    if this.driver == () || time.frame == this.boardingFrame {
        return;
    }
    if this.input.FindAction("Interact").WasPressedThisFrame() {
        this.LetOut();
    } else {
        this.Drive(this.input.FindAction("Move").ReadVector2());
    }
}

// A motor that is told to stand still is a brake.
fn Drive(stick) {
    for wheel in this.wheels {
        let axle = joint(wheel, "Axle");
        axle.motorSpeed = stick.y * this.topSpeed / this.wheelRadius;
    }
    for knuckle in this.knuckles {
        joint(knuckle, "Steering").DriveTo(-stick.x * FULL_LOCK, STEERING_STIFFNESS, STEERING_DAMPING);
    }
}

fn LetOut() {
    this.Drive(vec2.zero);
    this.dummy.visible = false;

    // Out by the left side, or onto the roof if something stands there.
    let above = this.entity.worldPosition + vec3.up * 0.6;
    let left = -this.entity.right.WithY(0.0).Normalized();
    let isBlocked = left == vec3.zero || physics.SphereCast(above, 0.4, left, 1.8, #{ exclude: this.entity }) != ();
    this.driver.worldPosition = if isBlocked { above + vec3.up * 0.4 } else { above + left * 1.8 };
    this.driver.active = true;
    this.driver = ();
}

fn joint(entity, name) {
    entity.body.joints.find(|joint| joint.name == name)
}
