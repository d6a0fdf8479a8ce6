//! Single particles, which follow an emitter's totals.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3, Vec4};

use crate::attribute::*;
use crate::collision::{Lookout, MAX_CASTS};
use crate::formula::Program;
use crate::{Blend, Progress, System};

/// In seconds. A longer wait is made up in several steps.
const MAX_STEP: f64 = 0.035;
/// Catching up takes longer steps where it would need more than these.
const MAX_STEPS: usize = 240;
const MAX_WEIGHT_MOVED: usize = 400_000_000;
/// The emitter's furthest distance from the anchor, in metres. There, positions are good to 0.1 mm.
const ANCHOR_RANGE: f64 = 1000.0;
const MAX_SORTED: usize = 20_000;

/// Casts a ray from one point of the world to another, and gives the first surface's point and normal.
pub type Obstacle<'a> = &'a dyn Fn(DVec3, DVec3) -> Option<(DVec3, Vec3)>;

/// The live particles of one system.
pub struct Swarm {
    system: Arc<System>,
    /// Those that the system does not store stay empty.
    columns: Vec<Vec<f32>>,
    /// The swarm's own, and a count of the programs that it has run.
    seeds: [u64; 2],
    anchor: DVec3,
    transform: DAffine3,
    progress: Progress,
    /// The particle that is next in turn to cast a ray.
    next_to_look: usize,
}

/// What happened since a swarm last followed its emitter.
struct Stretch {
    before: Progress,
    after: Progress,
    /// Where the emitter was, from the anchor.
    path: [Vec3; 2],
}

impl Swarm {
    /// An empty one. The same seed and the same calls give the same particles.
    pub fn new(system: Arc<System>, seed: u64) -> Self {
        Self {
            columns: vec![Vec::new(); system.columns.last().map_or(0, |last| last + 1)],
            system,
            seeds: [seed, 0],
            anchor: DVec3::ZERO,
            transform: DAffine3::IDENTITY,
            progress: Progress::default(),
            next_to_look: 0,
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.columns[AGE.first].len()
    }

    /// Whether none are.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
    }

    /// Catches up with the emitter, whose world transform is now `transform`.
    pub fn follow(&mut self, progress: Progress, transform: DAffine3, obstacle: Option<Obstacle>) {
        let stretch = self.move_to(progress, transform);
        let (system, end) = (self.system.clone(), progress.time);
        // Whatever was born before this is dead by now.
        let start = stretch.before.time.max(end - f64::from(system.longest_life));
        if start > stretch.before.time {
            self.clear();
        }
        let births = progress.births().saturating_sub(stretch.before.births());
        let crowd = (self.len() as u64).saturating_add(births).min(system.capacity as u64) as usize;
        if crowd == 0 {
            return;
        }
        let most_steps = (MAX_WEIGHT_MOVED / (crowd * system.weight())).clamp(2, MAX_STEPS);
        let steps = ((end - start) / f64::from(system.schedule.pace) / MAX_STEP).ceil() as usize;
        let steps = steps.clamp(1, most_steps);
        let (step, casts) = ((end - start) / steps as f64, MAX_CASTS / steps);
        // Half of the rays are enough for everyone's turn. The rest are for births and bounces.
        let period = (step as f32 * (2 * crowd).div_ceil(casts) as f32).min(system.longest_life);
        let to_world =
            if system.look().is_local { self.transform } else { DAffine3::from_translation(self.anchor) };
        let lookout =
            obstacle.filter(|_| system.collides()).map(|obstacle| Lookout { obstacle, to_world, period });
        let mut burst = progress.burst - stretch.before.burst;
        for index in 0..steps {
            let from = start + step * index as f64;
            let to = if index + 1 == steps { end } else { from + step };
            let mut casts_left = casts;
            if to > from {
                casts_left = casts / 4 + self.look_ahead(lookout.as_ref(), casts - casts / 4);
                let inputs = self.inputs(&stretch, to).with(Input::STEP, &[step as f32, 0.0]);
                self.run(&system.update, 0..self.len(), &inputs);
                self.remove_dead(0);
            }
            let mut emit =
                |count, times| self.emit(count, times, to, &stretch, lookout.as_ref(), &mut casts_left);
            if progress.burst_at <= to {
                emit(std::mem::take(&mut burst), [progress.burst_at; 2]);
            }
            let times = [from, to].map(|time| time.max(stretch.first_birth()).min(progress.streamed_until));
            emit(stretch.streamed_by(to).saturating_sub(stretch.streamed_by(from)), times);
        }
    }

    /// Appends four rows for each particle:
    ///
    /// 1. its position from `origin` in the world's axes, and its angle;
    /// 2. its width, height, sprite cell, and a random number from 0 to 1 that it keeps for life;
    /// 3. its linear colour and alpha;
    /// 4. its velocity in the world's axes, and 0.
    ///
    /// Up to 20,000 particles that blend by alpha are sorted from far to near along `eye_forward`.
    pub fn write(&self, origin: DVec3, eye_forward: Vec3, out: &mut Vec<[f32; 4]>) {
        let look = self.system.look();
        let offset = if look.is_local { self.transform.translation } else { self.anchor } - origin;
        let inputs = Inputs::default()
            .with(Input::ORIGIN, &offset.as_vec3().to_array())
            .with(Input::TO_WORLD, &self.transform.matrix3.as_mat3().to_cols_array());
        let first = out.len();
        out.reserve(4 * self.len());
        self.system.drawing.read(&self.columns, self.len(), &inputs, |lanes: [&[f32]; 16]| {
            let start = out.len();
            out.resize(start + 4 * lanes[0].len(), [0.0; 4]);
            for (row, [x, y, z, w]) in lanes.as_chunks().0.iter().enumerate() {
                let particles = out[start..].as_chunks_mut::<4>().0.iter_mut();
                for ((((rows, x), y), z), w) in particles.zip(*x).zip(*y).zip(*z).zip(*w) {
                    let values = Vec4::new(*x, *y, *z, *w);
                    rows[row] = Vec4::select(values.abs().cmplt(Vec4::INFINITY), values, Vec4::ZERO).into();
                }
            }
        });
        if look.blend == Blend::Alpha && self.len() <= MAX_SORTED {
            sort_far_to_near(out[first..].as_chunks_mut().0, eye_forward);
        }
    }

    fn move_to(&mut self, after: Progress, transform: DAffine3) -> Stretch {
        let mut before = std::mem::replace(&mut self.progress, after);
        if after.time < before.time || after.streamed < before.streamed || after.burst < before.burst {
            // Totals never fall, so this is a new emitter.
            before = Progress::default();
            self.clear();
        }
        let mut last_place = self.transform.translation;
        if transform.is_finite() {
            self.transform = transform;
        }
        let place = self.transform.translation;
        if before.starts != after.starts || before == Progress::default() {
            last_place = place;
        }
        if !self.system.look().is_local && place.distance(self.anchor) > ANCHOR_RANGE {
            self.move_anchor(if place.length() > ANCHOR_RANGE { place } else { DVec3::ZERO });
        }
        Stretch { before, after, path: [last_place, place].map(|it| (it - self.anchor).as_vec3()) }
    }

    fn move_anchor(&mut self, anchor: DVec3) {
        let shift = (std::mem::replace(&mut self.anchor, anchor) - anchor).as_vec3();
        for (axis, shift) in shift.to_array().into_iter().enumerate() {
            self.columns[POSITION.first + axis].iter_mut().for_each(|position| *position += shift);
            if let Some([normals @ .., offsets]) = self.columns.get_mut(PLANE.columns()) {
                offsets.iter_mut().zip(&normals[axis]).for_each(|(offset, normal)| *offset += normal * shift);
            }
        }
    }

    fn inputs(&self, stretch: &Stretch, time: f64) -> Inputs {
        let clock = (time.min(stretch.after.streamed_until) - stretch.after.started_at).max(0.0);
        let origin = if self.system.look().is_local { Vec3::ZERO } else { stretch.place_at(time) };
        let to_local = Some(self.transform.matrix3.inverse().as_mat3()).filter(|it| it.is_finite());
        Inputs::default()
            .with(Input::CLOCK, &[clock as f32])
            .with(Input::ORIGIN, &origin.to_array())
            .with(Input::TO_WORLD, &self.transform.matrix3.as_mat3().to_cols_array())
            .with(Input::TO_LOCAL, &to_local.unwrap_or_default().to_cols_array())
    }

    /// Adds particles that were born evenly between two times, and moves them on to `now`.
    fn emit(
        &mut self,
        count: u64,
        [from, to]: [f64; 2],
        now: f64,
        stretch: &Stretch,
        lookout: Option<&Lookout>,
        casts: &mut usize,
    ) {
        let system = self.system.clone();
        let born = self.len()..self.len() + count.min((system.capacity - self.len()) as u64) as usize;
        if born.is_empty() {
            return;
        }
        system.columns.iter().for_each(|&column| self.columns[column].resize(born.end, 0.0));
        let gap = (to - from) / born.len() as f64;
        let first = from + gap / 2.0;
        let mut inputs = self.inputs(stretch, first).with(Input::STEP, &[(now - first) as f32, -gap as f32]);
        let stride = (stretch.place_at(to) - stretch.place_at(from)) / born.len() as f32;
        inputs = inputs.with(Input::STRIDE, &stride.to_array());
        // A burst is asked for where the emitter is now, even if it has just jumped there.
        if gap == 0.0 && !system.look().is_local {
            inputs = inputs.with(Input::ORIGIN, &stretch.path[1].to_array());
        }
        self.run(&system.birth, born.clone(), &inputs);
        if let Some(lookout) = lookout {
            lookout.look(&system, &mut self.columns, born.clone(), casts);
        }
        self.run(&system.update, born.clone(), &inputs);
        self.remove_dead(born.start);
    }

    fn run(&mut self, program: &Program, particles: Range<usize>, inputs: &Inputs) {
        self.seeds[1] += 1;
        program.run(&mut self.columns, particles, inputs, self.seeds);
    }

    /// Lets particles cast rays in turn, and gives how many of the `casts` are left.
    fn look_ahead(&mut self, lookout: Option<&Lookout>, mut casts: usize) -> usize {
        let (count, next) = (self.len(), self.next_to_look.min(self.len()));
        if let Some(lookout) = lookout {
            let look = |part| lookout.look(&self.system, &mut self.columns, part, &mut casts);
            self.next_to_look = [next..count, 0..next].into_iter().find_map(look).unwrap_or(0);
        }
        casts
    }

    fn remove_dead(&mut self, first: usize) {
        let lives = self.columns[AGE.first].iter().zip(&self.columns[LIFE.first]).enumerate().skip(first);
        let dead = Vec::from_iter(
            lives.filter_map(|(index, (age, life))| if age < life { None } else { Some(index) }),
        );
        for &column in &self.system.columns {
            let column = &mut self.columns[column];
            for &index in dead.iter().rev() {
                column.swap_remove(index);
            }
        }
    }
}

impl Stretch {
    fn place_at(&self, time: f64) -> Vec3 {
        self.path[0].lerp(self.path[1], fraction(time, self.before.time, self.after.time) as f32)
    }

    /// When the steady births began.
    fn first_birth(&self) -> f64 {
        let started_once = self.after.starts == self.before.starts.wrapping_add(1);
        let was_running = self.before.starts > 0 && self.before.streamed_until == self.before.time;
        let is_late = started_once && !was_running && self.after.started_at < self.after.streamed_until;
        if is_late { self.after.started_at } else { self.before.time }
    }

    /// The total of steady births at a time.
    fn streamed_by(&self, time: f64) -> u64 {
        match fraction(time, self.first_birth(), self.after.streamed_until) {
            _ if time <= self.before.time => self.before.streamed as u64,
            1.0 => self.after.streamed as u64,
            part => (self.before.streamed + (self.after.streamed - self.before.streamed) * part) as u64,
        }
    }
}

/// How far `time` is from `start` to `end`, held between 0 and 1.
fn fraction(time: f64, start: f64, end: f64) -> f64 {
    if time >= end { 1.0 } else { ((time - start) / (end - start).max(f64::MIN_POSITIVE)).max(0.0) }
}

fn sort_far_to_near(particles: &mut [[[f32; 4]; 4]], forward: Vec3) {
    // Each key holds the nearness, as bits that order like it, above the particle's index.
    let key = |(index, rows): (usize, &[[f32; 4]; 4])| {
        let bits = (-forward.dot(Vec3::from_slice(&rows[0]))).to_bits();
        u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | index as u64
    };
    let mut keys = Vec::from_iter(particles.iter().enumerate().map(key));
    keys.sort_unstable();
    let unsorted = particles.to_vec();
    particles.iter_mut().zip(keys).for_each(|(rows, key)| *rows = unsorted[key as u32 as usize]);
}
