//! Loads effects, and plays them as the simulation and the view would.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3, Vec4};
use moonlet_level::{AssetPath, ComponentRegistry, Files, Problem};
use moonlet_particles::{Effect, Emitter, Obstacle, Swarm, System};
use serde_json::{Value, json};

pub const FRAME: f32 = 1.0 / 60.0;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/particles/fixtures")
}

pub fn fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixtures().join(format!("{name}.json"))).unwrap()).unwrap()
}

/// Loads a component, checked as a manifest's would be.
pub fn load_from(files: &Files, fields: Value) -> (Effect, Vec<Problem>) {
    let fields = serde_json::from_value(fields).unwrap();
    let component = ComponentRegistry::default().make("PARTICLE", &fields, &[]).unwrap();
    let (manifest, mut problems) = (AssetPath::new("level.json").unwrap(), Vec::new());
    (Effect::load(&component.fields, files, &manifest, &mut problems), problems)
}

/// Loads a component whose file, beside the fixtures, holds `content`.
pub fn load_file(content: &Value, fields: Value) -> (Effect, Vec<Problem>) {
    let file = (AssetPath::new("effect.json").unwrap(), Cow::Owned(content.to_string().into_bytes()));
    let files = Files::embedded([file]).over(Files::folder(&fixtures()));
    load_from(&files, with(json!({"file": "effect.json"}), fields))
}

/// The one system of a component that has no problems.
pub fn system(fields: Value) -> Arc<System> {
    only(load_from(&Files::folder(&fixtures()), fields))
}

pub fn only((effect, problems): (Effect, Vec<Problem>)) -> Arc<System> {
    assert_eq!((problems, effect.systems.len()), (Vec::new(), 1));
    effect.systems[0].clone()
}

pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A started emitter, and the swarm that follows it.
pub struct Show {
    pub emitter: Emitter,
    pub swarm: Swarm,
    pub transform: DAffine3,
    pub obstacle: Option<Obstacle<'static>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vec3,
    pub angle: f32,
    pub size: [f32; 2],
    pub cell: f32,
    pub random: f32,
    pub color: Vec4,
    pub velocity: Vec3,
}

impl Show {
    pub fn new(system: Arc<System>) -> Self {
        let mut emitter = Emitter::new(system.clone());
        emitter.start();
        Self { emitter, swarm: Swarm::new(system, 7), transform: DAffine3::IDENTITY, obstacle: None }
    }

    pub fn of(fields: Value) -> Self {
        Self::new(system(fields))
    }

    pub fn play(&mut self, frames: u64) -> &mut Self {
        for _ in 0..frames {
            self.emitter.advance(FRAME);
            self.follow();
        }
        self
    }

    pub fn follow(&mut self) -> &mut Self {
        self.swarm.follow(self.emitter.progress(), self.transform, self.obstacle);
        self
    }

    pub fn particles(&self) -> Vec<Particle> {
        self.particles_from(DVec3::ZERO)
    }

    pub fn particles_from(&self, origin: DVec3) -> Vec<Particle> {
        let mut rows = Vec::new();
        self.swarm.write(origin, Vec3::NEG_Z, &mut rows);
        assert_eq!(rows.len(), 4 * self.swarm.len());
        let particle = |&[place, [width, height, cell, random], color, velocity]: &[[f32; 4]; 4]| Particle {
            position: Vec3::from_slice(&place),
            angle: place[3],
            size: [width, height],
            cell,
            random,
            color: color.into(),
            velocity: Vec3::from_slice(&velocity),
        };
        rows.as_chunks().0.iter().map(particle).collect()
    }
}

/// The mean and the standard deviation.
pub fn statistics(particles: &[Particle], measure: impl Fn(&Particle) -> f32) -> (f64, f64) {
    let values = || particles.iter().map(|particle| f64::from(measure(particle)));
    let mean = values().sum::<f64>() / particles.len() as f64;
    (mean, (values().map(|value| (value - mean).powi(2)).sum::<f64>() / particles.len() as f64).sqrt())
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
