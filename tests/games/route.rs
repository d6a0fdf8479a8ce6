//! Writes the key presses that take the playground's player from place to place.

use serde_json::{Value, json};

pub const START: [f64; 2] = [0.0, 9.0];
const WALKING_SPEED: f64 = 4.0;
const LIFT_ROUND_TRIP: u32 = 600;

/// Places are `[x, z]`. The camera is never turned, so W always leads along -Z.
pub struct Route {
    rows: Vec<Value>,
    place: [f64; 2],
    pub frame: u32,
}

impl Route {
    pub fn new() -> Self {
        Self { rows: Vec::new(), place: START, frame: 10 }
    }

    pub fn input(&self) -> Value {
        json!(self.rows)
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.frame += (seconds * 60.0).round() as u32;
        self
    }

    pub fn down(&mut self, key: &str) -> &mut Self {
        self.rows.push(json!({"frame": self.frame, "down": key}));
        self
    }

    pub fn up(&mut self, key: &str) -> &mut Self {
        self.rows.push(json!({"frame": self.frame, "up": key}));
        self
    }

    pub fn hold(&mut self, key: &str, seconds: f64) -> &mut Self {
        self.down(key).wait(seconds).up(key)
    }

    pub fn interact(&mut self) -> &mut Self {
        self.wait(0.1).hold("e", 0.1)
    }

    pub fn go_x(&mut self, x: f64) -> &mut Self {
        self.go(0, x, ["a", "d"])
    }

    pub fn go_z(&mut self, z: f64) -> &mut Self {
        self.go(1, z, ["w", "s"])
    }

    fn go(&mut self, axis: usize, goal: f64, [less, more]: [&str; 2]) -> &mut Self {
        let distance = goal - std::mem::replace(&mut self.place[axis], goal);
        self.hold(if distance < 0.0 { less } else { more }, distance.abs() / WALKING_SPEED)
    }

    /// Waits to be put back at the start, after a step off the island.
    pub fn fall(&mut self) -> &mut Self {
        self.place = START;
        self.wait(3.0)
    }

    pub fn lift_the_crate(&mut self) -> &mut Self {
        self.go_x(-3.0).go_z(7.1).interact()
    }

    pub fn put_the_crate_on_the_plate(&mut self) -> &mut Self {
        self.go_z(6.0).go_x(-5.9).interact()
    }

    /// Ends just as the lift has come down and the player has stepped on.
    pub fn board_the_lift(&mut self) -> &mut Self {
        self.go_x(0.0).go_z(2.5).go_x(9.0).go_z(-2.0);
        self.frame = self.frame.next_multiple_of(LIFT_ROUND_TRIP);
        self.wait(0.5).go_z(-4.5)
    }

    pub fn go_to_the_door(&mut self) -> &mut Self {
        self.go_x(-9.0).go_z(-2.0)
    }

    pub fn enter_the_car(&mut self) -> &mut Self {
        self.go_x(4.3).interact()
    }
}
