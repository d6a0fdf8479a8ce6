//! Finds the first frame that differs from a recording, and what differs in it.
//!
//! A checksum of each entity in each frame would be vast. So a frame has two sums over all of them: a
//! plain one, and one that is weighted by the subjects' numbers. If one subject differs, the second is off
//! by its number times the first, and that names it. If several do, the next *census* names them.

use std::collections::BTreeMap;

use moonlet_sim::{Simulation, Subject};

use super::entry::Entry;

/// The largest prime of 24 bits.
const MODULUS: u64 = 16_777_213;
const LEAST_FRAMES_BETWEEN_CENSUSES: usize = 5;
/// In a census, the mark of a subject that is no more.
const GONE: u16 = 0;
/// More than any world has.
const MAX_SUBJECTS: usize = 5_000_000;
const MAX_NAMES: usize = 5;

/// Both sums, as the two digits of one number.
fn summary(sums: &[(Subject, u64)]) -> u64 {
    let (plain, weighted) = sums.iter().fold((0, 0), |(plain, weighted), (subject, sum)| {
        (plain + sum % MODULUS, weighted + subject.number() % MODULUS * (sum % MODULUS) % MODULUS)
    });
    weighted % MODULUS * MODULUS + plain % MODULUS
}

fn mark(sum: u64) -> u16 {
    ((sum >> 48) as u16).max(GONE + 1)
}

fn find(sums: &[(Subject, u64)], number: u64) -> Option<(Subject, u64)> {
    sums.binary_search_by_key(&number, |(subject, _)| subject.number()).ok().map(|index| sums[index])
}

/// The side that records.
#[derive(Default)]
pub(super) struct Notary {
    sums: Vec<(Subject, u64)>,
    summary: u64,
    /// `sums`, as the last census found them.
    counted: Vec<(Subject, u64)>,
    frames_to_census: usize,
}

impl Notary {
    /// What to record of the frame that has just ended.
    pub(super) fn witness(&mut self, simulation: &Simulation) -> [Option<Entry>; 2] {
        self.sums = simulation.checksums();
        let former = std::mem::replace(&mut self.summary, summary(&self.sums));
        self.frames_to_census = self.frames_to_census.saturating_sub(1);
        let census = if self.frames_to_census == 0 { self.census() } else { None };
        [(former != self.summary).then_some(Entry::Sum(self.summary)), census]
    }

    /// The longer it is, the later the next, so that censuses come to about one mark a frame.
    pub(super) fn census(&mut self) -> Option<Entry> {
        let (mut changes, mut counted) = (Vec::new(), self.counted.iter().peekable());
        for &(subject, sum) in &self.sums {
            while let Some((gone, _)) = counted.next_if(|(other, _)| other.number() < subject.number()) {
                changes.push((gone.number(), GONE));
            }
            if counted.next_if(|(other, _)| *other == subject).is_none_or(|(_, former)| *former != sum) {
                changes.push((subject.number(), mark(sum)));
            }
        }
        changes.extend(counted.map(|(gone, _)| (gone.number(), GONE)));
        let length = if self.counted.is_empty() { 0 } else { changes.len() };
        self.frames_to_census = length.max(LEAST_FRAMES_BETWEEN_CENSUSES);
        self.counted.clone_from(&self.sums);
        let mut last = 0;
        changes.iter_mut().for_each(|(number, _)| *number -= std::mem::replace(&mut last, *number));
        (!changes.is_empty()).then_some(Entry::Census(changes))
    }
}

/// The side that replays. It gives one verdict at most.
#[derive(Default)]
pub(super) struct Judge {
    recorded_summary: u64,
    /// Whether the recorded game has changed since its last census.
    is_census_stale: bool,
    /// By number, with the subject if this game had it then.
    census: BTreeMap<u64, (u16, Option<Subject>)>,
    /// Of the frame before, in which a subject that has just gone was still there.
    former: Vec<(Subject, u64)>,
    first_difference: Option<u64>,
    has_spoken: bool,
}

impl Judge {
    pub(super) fn expect(&mut self, summary: u64) {
        (self.recorded_summary, self.is_census_stale) = (summary, true);
    }

    /// Looks at the frame that has just ended. Only a difference that `counts` leads to a verdict.
    pub(super) fn judge(
        &mut self,
        simulation: &Simulation,
        censuses: &[Vec<(u64, u16)>],
        counts: bool,
    ) -> Option<String> {
        if self.has_spoken {
            return None;
        }
        let (sums, frame) = (simulation.checksums(), simulation.clock().frame);
        censuses.iter().for_each(|changes| self.follow(changes, &sums));
        let (former, summary) = (std::mem::replace(&mut self.former, sums), summary(&self.former));
        if counts && summary != self.recorded_summary && self.first_difference.is_none() {
            self.first_difference = Some(frame);
            if let Some(subject) = self.lone_culprit(summary, &former) {
                return self.verdict(&format!(", in {}", simulation.name_subject(subject)));
            }
        }
        let first = self.first_difference.filter(|_| !self.is_census_stale)?;
        let (names, when) = (self.strays(simulation)?, format!("; by frame {frame} it differs"));
        self.verdict(&format!("{} in {names}", if first == frame { "," } else { &when }))
    }

    /// For when no more frames will come, and no census has told what differed.
    pub(super) fn last_word(&mut self) -> Option<String> {
        self.verdict(", in several things at once, or in an entity that was never made here")
    }

    pub(super) fn has_seen_difference(&self) -> bool {
        self.first_difference.is_some()
    }

    fn verdict(&mut self, detail: &str) -> Option<String> {
        let frame = self.first_difference.filter(|_| !self.has_spoken)?;
        self.has_spoken = true;
        Some(format!("the game first differs from this recording in frame {frame}{detail}"))
    }

    fn follow(&mut self, changes: &[(u64, u16)], sums: &[(Subject, u64)]) {
        let mut number = 0u64;
        self.is_census_stale = false;
        for &(step, mark) in changes {
            number = number.saturating_add(step);
            let known = self.census.remove(&number).and_then(|(_, subject)| subject);
            if mark != GONE && self.census.len() < MAX_SUBJECTS {
                self.census.insert(number, (mark, known.or_else(|| Some(find(sums, number)?.0))));
            }
        }
    }

    fn lone_culprit(&self, summary: u64, former: &[(Subject, u64)]) -> Option<Subject> {
        let gap = |own: u64, recorded: u64| (own % MODULUS + MODULUS - recorded % MODULUS) % MODULUS;
        let (plain, weighted) =
            (gap(summary, self.recorded_summary), gap(summary / MODULUS, self.recorded_summary / MODULUS));
        let mut subjects = self.former.iter().chain(former).map(|(subject, _)| *subject);
        subjects.find(|subject| plain != 0 && subject.number() % MODULUS * plain % MODULUS == weighted)
    }

    /// Those that the census has otherwise, if there are any.
    fn strays(&self, simulation: &Simulation) -> Option<String> {
        let is_stray = |(subject, sum): &&(Subject, u64)| {
            self.census.get(&subject.number()).is_none_or(|it| it.0 != mark(*sum))
        };
        let missing = self.census.iter().filter(|(number, _)| find(&self.former, **number).is_none());
        let present = self.former.iter().filter(is_stray).map(|(subject, _)| Some(*subject));
        let strays = Vec::from_iter(present.chain(missing.map(|(_, (_, subject))| *subject)));
        let name = |subject: &Option<Subject>| {
            subject.map_or("an entity that is missing here".to_owned(), |it| simulation.name_subject(it))
        };
        let names = Vec::from_iter(strays.iter().take(MAX_NAMES).map(name)).join(", ");
        match strays.len() {
            0 => None,
            1..=MAX_NAMES => Some(names),
            count => Some(format!("{names} and {} more", count - MAX_NAMES)),
        }
    }
}
