//! What a test can say of a game at one moment.

use std::collections::BTreeMap;

use moonlet_sim::{Entity, Handle, PackageId, Simulation, Value};

use super::dialect::Dialect;

/// At each look. `game.state` and the players come first, then what has changed, and then what is new.
const MAX_ASSERTIONS: usize = 40;

/// By their entity, and what of it they are about.
pub(super) struct Facts(BTreeMap<(Option<Entity>, String), Fact>);

struct Fact {
    /// The expression that finds its entity.
    owner: String,
    method: &'static str,
    literal: String,
    /// Whether it says little of an entity that is new.
    is_routine: bool,
    /// Whether it is about `game.state`, a character or an entity with the tag Player.
    is_central: bool,
}

/// Every entity has this fact, and its `owner` goes by the id, which is never another's.
const PRESENCE: &str = "";

impl Facts {
    pub(super) fn of(simulation: &Simulation, dialect: &Dialect) -> Self {
        let mut facts = BTreeMap::new();
        let mut add = |entity, owner: &str, member: String, value: &Value, is_routine| {
            if let Some((method, literal)) = dialect.expectation(value) {
                let is_central = Option::is_none_or(entity, |entity| is_player(simulation, entity));
                facts.insert(
                    (entity, member),
                    Fact { owner: owner.to_owned(), method, literal, is_routine, is_central },
                );
            }
        };
        for (name, value) in variables(simulation, &Handle::State(PackageId::GAME)) {
            add(None, "game.state", dialect.variable("", &name), &value, false);
        }
        let entities = simulation.world().entities();
        for entity in entities {
            let (name, id) = (simulation.world().name(entity), simulation.world().id(entity));
            let by_id = dialect.call("level", "ById", &dialect.quoted(&id));
            let is_unique = simulation.world().by_name(&name).take(2).eq([entity]);
            let owner = if is_unique {
                dialect.call("level", "ByName", &dialect.quoted(&name))
            } else {
                by_id.clone()
            };
            add(Some(entity), &by_id, PRESENCE.to_owned(), &Value::Bool(true), true);
            for property in ["position", "rotation", "scale", "active", "visible"] {
                let value = simulation.scripts().get(PackageId::GAME, &Handle::Entity(entity), property);
                add(
                    Some(entity),
                    &owner,
                    format!(".{property}"),
                    &value.unwrap_or_default(),
                    property != "position",
                );
            }
            let scripts = Vec::from_iter(
                simulation
                    .behaviors_of(entity)
                    .into_iter()
                    .filter_map(|id| Some((id, simulation.script_of(id)?))),
            );
            for (index, (id, script)) in scripts.iter().enumerate() {
                // `GetBehavior` gives the first that answers.
                if scripts[..index].iter().any(|(_, earlier)| earlier.answers_to(&script.name)) {
                    continue;
                }
                let behavior = dialect.call("", "GetBehavior", &dialect.quoted(&script.name));
                for (name, value) in variables(simulation, &Handle::Behavior(*id)) {
                    add(Some(entity), &owner, dialect.variable(&behavior, &name), &value, false);
                }
            }
        }
        Self(facts)
    }

    pub(super) fn assertions_since(&self, former: &Self, dialect: &Dialect) -> Vec<String> {
        let is_news = |(key, fact): &(&_, &Fact)| {
            former.0.get(*key).map_or(!fact.is_routine, |it| it.literal != fact.literal)
        };
        let mut news = Vec::from_iter(self.0.iter().filter(is_news));
        news.sort_by_key(|&(key, fact)| (!fact.is_central, !former.0.contains_key(key)));
        let changed = news.into_iter().map(|((_, member), Fact { owner, method, literal, .. })| {
            dialect.command(method, &format!("{owner}{member}, {literal}"))
        });
        // A level that starts again has new entities with the old ids.
        let present = std::collections::BTreeSet::from_iter(self.presences());
        let gone = former.presences().filter(|owner| !present.contains(owner));
        let mut lines = Vec::from_iter(
            changed
                .chain(gone.map(|owner| dialect.command("True", &format!("{owner} == {}", dialect.nothing)))),
        );
        if lines.len() > MAX_ASSERTIONS {
            let more = lines.drain(MAX_ASSERTIONS..).len();
            lines.push(dialect.comment(&format!("{more} more changes are left out.")));
        }
        lines
    }

    fn presences(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|((_, member), _)| member == PRESENCE).map(|(_, fact)| &fact.owner)
    }
}

fn is_player(simulation: &Simulation, entity: Entity) -> bool {
    let world = simulation.world();
    &*world.tag(entity) == "Player"
        || world.info(entity).is_ok_and(|it| it.rows("CHARACTER").next().is_some())
}

/// As a test would read them.
fn variables(simulation: &Simulation, owner: &Handle) -> Vec<(moonlet_level::Text, Value)> {
    let names = simulation.scripts().names(owner).unwrap_or_default().into_iter();
    names
        .filter_map(|name| {
            Some((name.clone(), simulation.scripts().get(PackageId::GAME, owner, &name).ok()?))
        })
        .collect()
}
