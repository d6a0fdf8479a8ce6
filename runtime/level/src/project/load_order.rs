//! Decides which mods can load, and in what order: dependencies first, and then by name.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use semver::Version;

use super::Package;
use super::mod_file::{Candidate, Need, Relation};
use crate::{Problem, Text, did_you_mean};

type Mods = BTreeMap<Text, Candidate>;

/// `disabled` are the names of the mods that are there, and switched off.
pub(super) fn resolve(
    game: &Package,
    candidates: Vec<Candidate>,
    disabled: &[Text],
    problems: &mut Vec<Problem>,
) -> Vec<Package> {
    let installed: BTreeSet<Text> = candidates.iter().map(|it| it.package.name.clone()).collect();
    let mut mods = without_namesakes(candidates, problems);
    let absence = |name: &Text| match (disabled.contains(name), installed.contains(name)) {
        (true, _) => ("is disabled", Some(format!("enable it with: moonlet mods enable {name}"))),
        (_, true) => ("could not be loaded", None),
        _ => ("is not installed", did_you_mean(name, installed.iter().map(|it| &**it))),
    };
    // One at a time, so that of two that refuse each other one still loads. Conflicts come last,
    // since a mod that cannot load anyway is in nobody's way.
    while let Some((name, problem)) = (mods.values().find_map(|it| unmet_need(it, game, &mods, &absence)))
        .or_else(|| required_cycle(&mods))
        .or_else(|| mods.values().find_map(|it| conflict(it, &mods)))
    {
        problems.push(problem);
        mods.remove(&name);
    }
    order(mods, problems)
}

fn without_namesakes(candidates: Vec<Candidate>, problems: &mut Vec<Problem>) -> Mods {
    let mut by_name: BTreeMap<Text, Vec<Candidate>> = BTreeMap::new();
    for candidate in candidates {
        by_name.entry(candidate.package.name.clone()).or_default().push(candidate);
    }
    let only = |(name, mut namesakes): (Text, Vec<Candidate>)| {
        if namesakes.len() > 1 {
            let places: Vec<&str> =
                namesakes.iter().map(|it| it.package.prefix.trim_end_matches('/')).collect();
            let message =
                format!("{} are both called \"{name}\", so neither is loaded", places.join(" and "));
            let problem =
                Problem::error("repeated-mod", message).in_file(namesakes[0].package.settings_file());
            problems.push(problem.with_hint("remove one, or give it another name".to_owned()));
            return None;
        }
        namesakes.pop().map(|candidate| (name, candidate))
    };
    by_name.into_iter().filter_map(only).collect()
}

fn refusal(candidate: &Candidate, need: &Need, reason: String, hint: Option<String>) -> (Text, Problem) {
    let name = &candidate.package.name;
    (
        name.clone(),
        Problem {
            message: format!("the mod \"{name}\" is not loaded: {reason}"),
            hint,
            ..need.place.clone()
        },
    )
}

fn unmet_need(
    candidate: &Candidate,
    game: &Package,
    mods: &Mods,
    absence: &dyn Fn(&Text) -> (&'static str, Option<String>),
) -> Option<(Text, Problem)> {
    let engine = Version::parse(env!("CARGO_PKG_VERSION")).ok()?;
    candidate.needs.iter().find_map(|need @ Need { name, range, .. }| {
        let (what, version) = match (need.relation, mods.get(name)) {
            (Relation::Engine, _) => ("Moonlet".to_owned(), &engine),
            (Relation::Game, _) => (format!("the game \"{}\"", game.name), &game.version),
            (Relation::Requires, Some(other)) => (format!("\"{name}\""), &other.package.version),
            (Relation::Requires, None) => {
                let (state, hint) = absence(name);
                return Some(refusal(
                    candidate,
                    need,
                    format!("it needs \"{name}\" {range}, which {state}"),
                    hint,
                ));
            }
            _ => return None,
        };
        (!is_within(version, need)).then(|| {
            refusal(
                candidate,
                need,
                format!("it needs {what} {range}, and the version here is {version}"),
                None,
            )
        })
    })
}

/// A pre-release counts as the version that it leads to.
fn is_within(version: &Version, need: &Need) -> bool {
    need.range.matches(version)
        || need.range.matches(&Version::new(version.major, version.minor, version.patch))
}

fn conflict(candidate: &Candidate, mods: &Mods) -> Option<(Text, Problem)> {
    let is_here = |need: &&Need| {
        need.name != candidate.package.name
            && mods.get(&need.name).is_some_and(|it| is_within(&it.package.version, need))
    };
    let need = candidate.needs.iter().filter(|need| need.relation == Relation::Conflicts).find(is_here)?;
    let hint = format!("choose one, as with: moonlet mods disable {}", need.name);
    Some(refusal(candidate, need, format!("it conflicts with \"{}\"", need.name), Some(hint)))
}

fn required_cycle(mods: &Mods) -> Option<(Text, Problem)> {
    mods.values().find_map(|candidate| {
        let (need, cycle) = cycle_through(candidate, mods, &[Relation::Requires])?;
        Some(refusal(
            candidate,
            need,
            format!("these mods require each other: {cycle}"),
            Some("make one of them optional".to_owned()),
        ))
    })
}

/// The shortest way from a mod back to itself, in words, with the first step of it.
fn cycle_through<'a>(
    start: &'a Candidate,
    mods: &Mods,
    relations: &[Relation],
) -> Option<(&'a Need, String)> {
    let name = &start.package.name;
    let is_step = |need: &&Need| relations.contains(&need.relation);
    let mut ways: VecDeque<_> =
        start.needs.iter().filter(is_step).map(|need| (need, vec![name, &need.name])).collect();
    let mut seen = BTreeSet::new();
    while let Some((first, way)) = ways.pop_front() {
        let last = *way.last()?;
        if last == name {
            return Some((first, way.iter().map(|name| &***name).collect::<Vec<_>>().join(" -> ")));
        }
        let next =
            mods.get(last).filter(|_| seen.insert(last)).into_iter().flat_map(|it| &it.needs).filter(is_step);
        ways.extend(next.map(|need| (first, [way.as_slice(), &[&need.name]].concat())));
    }
    None
}

fn order(mut mods: Mods, problems: &mut Vec<Problem>) -> Vec<Package> {
    let versions: BTreeMap<Text, Version> =
        mods.iter().map(|(name, it)| (name.clone(), it.package.version.clone())).collect();
    for Candidate { package, needs } in mods.values_mut() {
        needs.retain(|need| {
            let unfit = versions
                .get(&need.name)
                .filter(|version| need.relation == Relation::CanUse && !is_within(version, need));
            if let Some(version) = unfit {
                let message = format!(
                    "\"{}\" can use \"{}\" {}, and the version here is {version}, so it does without",
                    package.name, need.name, need.range
                );
                problems.push(Problem { message, ..need.place.clone() }.into_warning());
                package.dependencies.retain(|name| *name != need.name);
            }
            unfit.is_none()
        });
    }
    const BOTH: &[Relation] = &[Relation::Requires, Relation::CanUse];
    let mut ordered = Vec::new();
    loop {
        let is_ready = |it: &Candidate, relations: &[Relation]| {
            !it.needs.iter().any(|need| relations.contains(&need.relation) && mods.contains_key(&need.name))
        };
        let next = mods.values().find(|it| is_ready(it, BOTH)).or_else(|| {
            let mut loose = mods.values().filter(|it| is_ready(it, &[Relation::Requires]));
            let on_cycle = loose.clone().find_map(|it| Some((it, cycle_through(it, &mods, BOTH)?)));
            let Some((first, (need, cycle))) = on_cycle else { return loose.next() };
            let message = format!(
                "these mods form a cycle of optional dependencies: {cycle}; \"{}\" goes first",
                first.package.name
            );
            problems.push(Problem { message, ..need.place.clone() }.into_warning());
            Some(first)
        });
        let Some(name) = next.map(|it| it.package.name.clone()) else { return ordered };
        ordered.extend(mods.remove(&name).map(|it| it.package));
    }
}
