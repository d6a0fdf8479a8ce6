//! The ANIMATOR's state machine.

use moonlet_level::{Data, Text, did_you_mean};

use super::SavedAnimation;
use crate::clock::TOLERANCE;
use crate::value::fault;
use crate::{Edge, Fault, Fields, Input, InputMapId};

pub(crate) struct Machine {
    /// Its component's fields.
    pub(crate) row: Data,
    parameters: Vec<Parameter>,
    /// By the state that they leave.
    transitions: Vec<Vec<Transition>>,
    state: usize,
    seconds: f64,
    /// Those that a condition waits for, and whether each has come since the last update.
    messages: Vec<(Text, bool)>,
}

struct Parameter {
    name: Text,
    kind: Text,
    value: f64,
}

struct Transition {
    to: usize,
    seconds: f64,
    conditions: Vec<Condition>,
}

enum Condition {
    /// A parameter, whether it may be below, at and above a number, and that number.
    Compares(usize, [bool; 3], f64),
    ClipFinished,
    AfterSeconds(f64),
    Input(Text, Option<Edge>),
    Message(usize),
    /// It names a parameter that there is not.
    Never,
}

fn number(value: &Data) -> Option<f64> {
    value.as_number().or(value.as_bool().map(f64::from))
}

impl Machine {
    /// Goes on from the state and the parameters of `former`, as far as they are still there.
    pub(crate) fn new(row: &Data, former: Option<&Self>) -> Self {
        let parameter = |declared: &Data| {
            let (name, kind) = (declared.text("name"), declared.text("type"));
            let running =
                former.and_then(|it| it.parameters.iter().find(|it| (&*it.name, &*it.kind) == (name, kind)));
            let authored = row.get("vars").and_then(|vars| vars.get(name)).or(declared.get("default"));
            let value = running.map(|it| it.value).or(authored.and_then(number)).unwrap_or_default();
            Parameter { name: name.into(), kind: kind.into(), value }
        };
        let state_named = |id: &str| row.rows("states").iter().position(|state| state.text("id") == id);
        let kept = former.and_then(|it| Some((state_named(it.state()?.text("id"))?, it.seconds)));
        let (state, seconds) =
            kept.unwrap_or((state_named(row.text("defaultState")).unwrap_or_default(), 0.0));
        let mut machine = Self {
            row: row.clone(),
            parameters: row.rows("parameters").iter().map(parameter).collect(),
            transitions: row.rows("states").iter().map(|_| Vec::new()).collect(),
            state,
            seconds,
            messages: Vec::new(),
        };
        for transition in row.rows("transitions") {
            let [Some(from), Some(to)] = ["from", "to"].map(|key| state_named(transition.text(key))) else {
                continue;
            };
            let conditions = transition.rows("conditions").iter().map(|it| machine.condition(it)).collect();
            machine.transitions[from].push(Transition {
                to,
                seconds: transition.number("duration").into(),
                conditions,
            });
        }
        machine
    }

    fn condition(&mut self, row: &Data) -> Condition {
        match row.text("kind") {
            "clipFinished" => Condition::ClipFinished,
            "afterSeconds" => {
                Condition::AfterSeconds(row.get("seconds").and_then(number).unwrap_or_default())
            }
            "input" => {
                let edges = [("pressed", Edge::Pressed), ("released", Edge::Released)];
                let edge = edges.into_iter().find(|(phase, _)| *phase == row.text("phase"));
                Condition::Input(row.text("action").into(), edge.map(|(_, edge)| edge))
            }
            "message" => {
                self.messages.push((row.text("message").into(), false));
                Condition::Message(self.messages.len() - 1)
            }
            _ => self.comparison(row).unwrap_or(Condition::Never),
        }
    }

    fn comparison(&self, row: &Data) -> Option<Condition> {
        let index = self.parameters.iter().position(|it| &*it.name == row.text("param"))?;
        let given =
            |own| [own, "value", "intValue", "boolValue"].into_iter().find_map(|key| number(row.get(key)?));
        let (operator, value) = match (&*self.parameters[index].kind, row.text("op")) {
            ("trigger", _) => ("NEQ", 0.0),
            ("bool", operator) => {
                (if operator == "NEQ" { operator } else { "EQ" }, given("boolValue").unwrap_or(1.0))
            }
            ("int", operator) => (operator, given("intValue").unwrap_or_default()),
            (_, operator) => (operator, given("value").unwrap_or_default()),
        };
        let allowed = [["LT", "LTE", "NEQ"], ["LTE", "GTE", "EQ"], ["GT", "GTE", "NEQ"]]
            .map(|it| it.contains(&operator));
        Some(Condition::Compares(index, allowed, value))
    }

    /// The row of the state that it is in.
    pub(crate) fn state(&self) -> Option<&Data> {
        self.row.rows("states").get(self.state)
    }

    /// A parameter of one of these kinds. A switch is 0 or 1.
    pub(crate) fn parameter(&mut self, name: &str, kinds: &[&str]) -> Result<&mut f64, Fault> {
        let Some(index) = self.parameters.iter().position(|it| &*it.name == name) else {
            let hint = did_you_mean(name, self.parameters.iter().map(|it| &*it.name));
            return Err(Box::new(
                fault("bad-argument", format!("the animator has no parameter \"{name}\"")).with_hint(hint),
            ));
        };
        let Parameter { kind, value, .. } = &mut self.parameters[index];
        let mismatch =
            || fault("bad-argument", format!("the parameter \"{name}\" is of type {kind}, not {}", kinds[0]));
        kinds.contains(&&**kind).then_some(value).ok_or_else(mismatch)
    }

    pub(super) fn save(&self, saved: &mut SavedAnimation) {
        let authored = Self::new(&self.row, None).parameters;
        let set = self.parameters.iter().zip(authored).filter(|(now, authored)| now.value != authored.value);
        saved.parameters = set.map(|(now, _)| (now.name.clone(), now.value)).collect();
        saved.messages =
            self.messages.iter().filter(|(_, has_come)| *has_come).map(|(it, _)| it.clone()).collect();
        saved.state = self.state().map(|state| (state.text("id").into(), self.seconds));
    }

    /// Gives whether it still has the saved state.
    pub(super) fn restore(&mut self, saved: &SavedAnimation) -> bool {
        for (name, value) in &saved.parameters {
            self.parameters.iter_mut().filter(|it| it.name == *name).for_each(|it| it.value = *value);
        }
        saved.messages.iter().for_each(|message| self.hear(message));
        let place = |id: &str| self.row.rows("states").iter().position(|state| state.text("id") == id);
        let state = saved.state.as_ref().and_then(|(id, seconds)| Some((place(id)?, *seconds)));
        state.map(|state| (self.state, self.seconds) = state).is_some()
    }

    pub(crate) fn hear(&mut self, message: &str) {
        self.messages.iter_mut().for_each(|(awaited, has_come)| *has_come |= &**awaited == message);
    }

    /// Takes the first transition that passes, and gives the seconds that its blend takes.
    pub(crate) fn update(&mut self, dt: f64, has_clip_finished: bool, input: &Input) -> Option<f64> {
        self.seconds += dt;
        let holds = |condition: &Condition| match *condition {
            Condition::Compares(index, allowed, value) => {
                // Blender keeps its numbers as `f32`.
                let order = (self.parameters[index].value as f32).partial_cmp(&(value as f32));
                order.is_some_and(|order| allowed[(order as i8 + 1) as usize])
            }
            Condition::ClipFinished => has_clip_finished,
            Condition::AfterSeconds(seconds) => self.seconds + TOLERANCE >= seconds,
            Condition::Input(ref action, edge) => {
                let action = input.find_action(InputMapId::DEFAULT, action);
                action.and_then(|id| {
                    edge.map_or(input.action(id).map(|it| it.is_pressed()), |edge| input.had_edge(id, edge))
                }) == Ok(true)
            }
            Condition::Message(index) => self.messages[index].1,
            Condition::Never => false,
        };
        let taken =
            self.transitions.get(self.state).into_iter().flatten().find(|it| it.conditions.iter().all(holds));
        let taken = taken.map(|transition| (transition.to, transition.seconds));
        self.parameters
            .iter_mut()
            .filter(|it| &*it.kind == "trigger")
            .for_each(|trigger| trigger.value = 0.0);
        self.messages.iter_mut().for_each(|(_, has_come)| *has_come = false);
        let (state, seconds) = taken?;
        (self.state, self.seconds) = (state, 0.0);
        Some(seconds)
    }
}
