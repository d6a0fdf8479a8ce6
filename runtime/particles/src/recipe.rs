//! A system as formulas, while readers and overrides may still change it.

use glam::Vec3;

use crate::attribute::*;
use crate::collision::Response;
use crate::formula::Formula;
use crate::{Facing, Look};

/// Times and speeds are by the system's own clock.
pub(crate) struct Recipe {
    pub look: Look,
    pub schedule: Schedule,
    pub capacity: usize,
    /// Births for each unit of time. It may depend on the clock.
    pub rate: Formula,
    /// Each attribute's first value. A later entry replaces an earlier one.
    pub births: Vec<(Attribute, Formula)>,
    /// What changes at each step, in order.
    pub updates: Vec<(Attribute, Formula)>,
    /// What the heading is multiplied by at birth.
    pub power: Formula,
    /// Whether the heading's length is ignored, so that the power is a speed.
    pub is_power_speed: bool,
    pub travel: Travel,
    /// The share of each move that is held back, without slowing the particle.
    pub resistance: Formula,
    pub gravity: Vec3,
    /// Whether a local system's gravity turns with the emitter.
    pub is_gravity_local: bool,
    pub drag: f32,
    pub spin: Formula,
    pub collision: Option<Response>,
    /// Whether an update changes the age, so that a lifetime no longer bounds a life.
    pub sets_age: bool,
    /// This and the next three are only worked out for drawing.
    pub size: Formula,
    pub scale: Formula,
    pub color: Formula,
    pub cell: Formula,
    last_attribute: Attribute,
}

/// When a system emits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    /// The system's units of time in each second.
    pub pace: f32,
    /// In seconds, unlike the rest.
    pub delay: f32,
    pub warm_up: f32,
    /// Zero is for ever.
    pub duration: f32,
    pub burst: u32,
}

/// How velocity becomes movement.
pub(crate) enum Travel {
    /// By the mean velocity of each step, which hardly depends on the frame rate.
    Smooth,
    /// By the velocity that each step starts with, times a factor, as in Babylon.js.
    Stepped(Formula),
    /// Only as the updates say.
    ByUpdates,
}

impl Recipe {
    /// White dots of size 1 that rise from a point for a second.
    pub fn new(travel: Travel) -> Self {
        let zero = Formula::from(0.0);
        let mut births = vec![(Attribute { first: 0, width: DURATION.first }, zero.clone())];
        births.extend([LIFE, SIZE, SCALE, COLOR].map(|attribute| (attribute, 1.0.into())));
        births.extend([(HEADING, [0.0, 1.0, 0.0].into()), (FIRST_COLOR, COLOR.get())]);
        Self {
            look: Look::default(),
            schedule: Schedule { pace: 1.0, ..Schedule::default() },
            capacity: 1000,
            rate: 10.0.into(),
            births,
            updates: Vec::new(),
            power: 1.0.into(),
            is_power_speed: false,
            travel,
            resistance: zero.clone(),
            gravity: Vec3::ZERO,
            is_gravity_local: true,
            drag: 0.0,
            spin: zero,
            collision: None,
            sets_age: false,
            size: SIZE.get(),
            scale: SCALE.get(),
            color: COLOR.get().to_linear(),
            cell: CELL.get(),
            last_attribute: DURATION,
        }
    }

    pub fn at_birth(&mut self, attribute: Attribute, value: impl Into<Formula>) {
        self.births.push((attribute, value.into()));
    }

    /// The formula that an attribute is born with, so far.
    pub fn first_value(&self, attribute: Attribute) -> Formula {
        self.births.iter().rfind(|(it, _)| *it == attribute).map_or(0.0.into(), |(_, value)| value.clone())
    }

    pub fn each_step(&mut self, attribute: Attribute, value: Formula) {
        self.updates.push((attribute, value));
    }

    /// A new attribute with this first value.
    pub fn add_attribute(&mut self, value: Formula) -> Attribute {
        self.last_attribute = self.last_attribute.next(value.width());
        self.at_birth(self.last_attribute, value);
        self.last_attribute
    }

    /// What a formula gave when the particle was born.
    pub fn keep(&mut self, value: Formula) -> Formula {
        self.add_attribute(value).get()
    }

    pub fn column_count(&self) -> usize {
        self.last_attribute.columns().end
    }

    pub fn is_updated(&self, attribute: Attribute) -> bool {
        self.updates.iter().any(|(updated, _)| *updated == attribute)
    }

    /// Draws particles towards a point, less strongly with distance.
    pub fn attract(&mut self, point: Formula, strength: Formula) {
        let offset = point - POSITION.get();
        let pull = strength * time_step() / (offset.dot(&offset) + 1.0);
        self.each_step(VELOCITY, VELOCITY.get() + offset.normalize() * pull);
    }

    /// Completes the births and the updates from the other fields, and gives the sixteen numbers to draw.
    pub fn finish(&mut self) -> Formula {
        self.launch();
        let updates = std::mem::take(&mut self.updates);
        self.each_step(AGE, AGE.get() + time_step());
        let before = self.collision.map(|response| (response, response.remember(self)));
        self.fly(updates);
        if let Some((response, before)) = before {
            response.respond(self, &before);
        }
        self.drawing()
    }

    fn launch(&mut self) {
        let (mut position, mut direction) = (PLACE.get(), HEADING.get());
        if !self.look.is_local {
            let emitter = Input::ORIGIN.get() + Input::STRIDE.get() * Formula::index();
            position = Input::TO_WORLD.get().transform(&position) + emitter;
            direction = Input::TO_WORLD.get().transform(&direction);
        }
        self.at_birth(POSITION, position);
        self.at_birth(FIRST_DIRECTION, if self.is_power_speed { direction.normalize() } else { direction });
        self.at_birth(VELOCITY, FIRST_DIRECTION.get() * &self.power);
        self.at_birth(DURATION, self.schedule.duration);
    }

    fn fly(&mut self, updates: Vec<(Attribute, Formula)>) {
        let (step, velocity) = (time_step(), VELOCITY.get());
        if let Travel::Stepped(factor) = &self.travel {
            let time = &step * factor * self.resistance.one_minus();
            self.each_step(POSITION, POSITION.get() + &velocity * time);
        }
        self.updates.extend(updates);
        let mut gravity = Formula::from(self.gravity.to_array());
        if self.look.is_local && !self.is_gravity_local {
            gravity = Input::TO_LOCAL.get().transform(&gravity);
        }
        // The series of the exact solution, which stays stable however long the step is.
        let stretched = &step * (&step * (self.drag / 2.0) + 1.0);
        let kept = Formula::from(1.0) / (&stretched * self.drag + 1.0);
        let next = (&velocity + gravity * stretched) * kept;
        if let Travel::Smooth = self.travel {
            self.each_step(POSITION, POSITION.get() + (velocity + &next) * (&step * 0.5));
        }
        self.each_step(VELOCITY, next);
        self.each_step(ANGLE, ANGLE.get() + &self.spin * step);
    }

    fn drawing(&mut self) -> Formula {
        let (mut position, mut velocity) = (POSITION.get(), VELOCITY.get() * self.schedule.pace);
        if matches!(self.look.facing, Facing::Stretched | Facing::Motion) {
            // One that stands still must still face somewhere.
            velocity = velocity.dot(&velocity).select(&velocity, FIRST_DIRECTION.get() * 1e-3);
        }
        if self.look.is_local {
            [position, velocity] = [position, velocity].map(|it| Input::TO_WORLD.get().transform(&it));
        }
        let random = self.keep(Formula::random());
        Formula::join([
            position + Input::ORIGIN.get(),
            ANGLE.get(),
            (&self.size * &self.scale).lanes(0..2),
            self.cell.lane(0),
            random,
            self.color.lanes(0..4),
            velocity,
            0.0.into(),
        ])
    }
}
