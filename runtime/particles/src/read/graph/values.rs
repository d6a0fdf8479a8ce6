//! The blocks that give numbers, vectors and colours.

use std::f32::consts::{E, FRAC_PI_2, PI};

use moonlet_level::Port;
use serde_json::Value;

use super::SystemReader;
use crate::attribute::*;
use crate::formula::{Formula, Op, Term};
use crate::read::babylon::{MAX_STOPS, color_step};
use crate::read::numbers;

/// The lanes that each of a converter's ports stands for. Of its inputs, the later win.
const CONVERTER_PORTS: [(&str, usize, usize); 8] = [
    ("x", 0, 1),
    ("y", 1, 2),
    ("z", 2, 3),
    ("w", 3, 4),
    ("xy", 0, 2),
    ("zw", 2, 4),
    ("xyz", 0, 3),
    ("color", 0, 4),
];

impl SystemReader<'_> {
    /// What an input is fed, or else what it holds, or else the default.
    pub(super) fn input(&mut self, block: usize, name: &str, default: impl Into<Formula>) -> Formula {
        let graph = self.graph;
        let port = graph.blocks[block].input(name);
        if port.is_some_and(|port| port.link.is_none() && port.value.is_string()) {
            self.warn(block, "wrong-type", &format!("has text for its \"{name}\", so the default is used"));
        }
        port.and_then(|port| self.port(port)).unwrap_or_else(|| default.into())
    }

    fn port(&mut self, port: &Port) -> Option<Formula> {
        let Some((block, output)) = port.link else { return constant(port.value) };
        let kind = self.graph.blocks[block].kind;
        // A Random block with no lock draws again for each use.
        let is_unlocked = kind == "ParticleRandom" && self.graph.blocks[block].fields["lockMode"] == 0;
        let value = match self.values.get(&block).cloned() {
            Some(_) if is_unlocked => self.redraw(block),
            Some((value, _)) => value,
            None => {
                self.read_sources(block);
                self.read_block(block)
            }
        };
        match CONVERTER_PORTS.iter().find(|(name, ..)| kind == "ParticleConverter" && *name == output) {
            Some(&(_, start, end)) => Some(value.lanes(start..end)),
            None => Some(value),
        }
    }

    /// Reads what feeds a block first, so that a long chain recurses only through this small function.
    fn read_sources(&mut self, block: usize) {
        let graph = self.graph;
        for (source, _) in graph.blocks[block].inputs.iter().filter_map(|port| port.link) {
            if !self.values.contains_key(&source) {
                self.read_sources(source);
                self.read_block(source);
            }
        }
    }

    fn read_block(&mut self, block: usize) -> Formula {
        let value = self.formula(block).unwrap_or_else(|| {
            self.pass_through(block);
            let graph = self.graph;
            graph.blocks[block].inputs.first().and_then(|port| self.port(port)).unwrap_or(0.0.into())
        });
        let is_whole = match self.graph.blocks[block].kind {
            "ParticleInput" => self.graph.blocks[block].fields["type"] == 1,
            "ParticleFloatToInt" => true,
            "ParticleMath" => ["left", "right"].iter().all(|name| self.is_whole(self.source(block, name))),
            "ParticleElbow" | "ParticleDebug" | "ParticleTeleportOut" | "ParticleNumberMath" => {
                self.is_whole(self.first_source(block))
            }
            _ => false,
        };
        self.values.insert(block, (value.clone(), is_whole));
        value
    }

    fn is_whole(&self, block: Option<usize>) -> bool {
        block.and_then(|block| self.values.get(&block)).is_some_and(|(_, is_whole)| *is_whole)
    }

    /// What a block gives, if it and its operation are known.
    fn formula(&mut self, block: usize) -> Option<Formula> {
        let (kind, row) = (self.graph.blocks[block].kind, self.rows.item(block));
        let operation = row.code("operation", 0);
        let mut input = |name, default: f32| self.input(block, name, default);
        Some(match kind.strip_prefix("Particle")? {
            "Input" => self.read_source(block)?,
            "Random" => self.read_random(block),
            "Gradient" => self.read_gradient(block),
            "Converter" => self.read_converter(block),
            "Math" | "NumberMath" => {
                let ops = match kind {
                    "ParticleMath" => {
                        &[Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Max, Op::Min][..]
                    }
                    _ => &[Op::Remainder, Op::Power],
                };
                let op = *ops.get(usize::try_from(operation).ok()?)?;
                let result = input("left", 0.0).apply(op, input("right", 0.0), 0.0);
                let is_whole = result.width() == 1 && self.is_whole(self.source(block, "left"));
                if is_whole { result.map(Op::Truncate) } else { result }
            }
            "VectorMath" if operation == 0 => input("left", 0.0).dot(&input("right", 0.0)),
            "VectorMath" if operation == 1 => (input("left", 0.0) - input("right", 0.0)).length(),
            "VectorLength" => input("input", 0.0).length(),
            "Trigonometry" => function(operation, &input("input", 0.0))?,
            "FloatToInt" => match (operation, input("input", 0.0)) {
                (0, value) => (value + 0.5).map(Op::Floor),
                (1, value) => ceiling(&value),
                (2, value) => value.map(Op::Floor),
                (_, value) => value.map(Op::Truncate),
            },
            "Lerp" | "NLerp" => {
                let value = input("left", 0.0).lerp(input("right", 0.0), input("gradient", 0.0));
                if kind == "ParticleNLerp" && value.width() > 1 { value.normalize() } else { value }
            }
            "Clamp" => input("value", 0.0).min(input("max", 1.0)).max(input("min", 0.0)),
            "Step" => input("value", 0.0).less(input("edge", 0.0)).one_minus(),
            "SmoothStep" => {
                let start = input("edge0", 0.0);
                let part = ((input("value", 0.0) - &start) / (input("edge1", 1.0) - start)).saturate();
                &part * &part * (&part * -2.0 + 3.0)
            }
            "Condition" => {
                let (left, right) = (input("left", 0.0), input("right", 0.0));
                let holds = test(row.code("test", 0), &left, &right, row.number("epsilon", 0.0))?;
                holds.select(input("ifTrue", 1.0), input("ifFalse", 0.0))
            }
            "LocalVariable" => {
                let value = input("input", 0.0);
                if row.code("scope", 0) == 0 { self.recipe.keep(value) } else { value }
            }
            _ => return None,
        })
    }

    /// An Input block: something of the particle's, something of the system's, or a constant.
    fn read_source(&mut self, block: usize) -> Option<Formula> {
        let row = self.rows.item(block);
        let color_step = || color_step(FIRST_COLOR.get(), LAST_COLOR.get());
        Some(match (row.code("contextualValue", 0), row.code("systemSource", 0)) {
            (0, 0) => constant(&row.value["value"]).unwrap_or(0.0.into()),
            (0, 1) => Input::CLOCK.get(),
            (0, 2) | (32, _) => time_step(),
            (0, 3) => Input::ORIGIN.get(),
            (0, 4) => {
                self.warn(block, "not-supported", "reads the camera's position, and gets the emitter's");
                Input::ORIGIN.get()
            }
            (1, _) => POSITION.get(),
            (2, _) => VELOCITY.get(),
            (3, _) => AGE.get(),
            (4, _) => LIFE.get(),
            (5, _) => COLOR.get(),
            (6, _) => VELOCITY.get() * time_step(),
            (7, _) => SCALE.get(),
            (8, _) => life_fraction(),
            (9, _) => ANGLE.get(),
            (16, _) => CELL.get(),
            (17, _) => self.sheet.first.into(),
            (18, _) => self.sheet.last.into(),
            (19, _) => FIRST_COLOR.get(),
            (20, _) => LAST_COLOR.get(),
            (21, _) => FIRST_DIRECTION.get(),
            (22, _) => color_step(),
            (23, _) => color_step() * time_step(),
            (24, _) => POSITION.get() + VELOCITY.get() * time_step(),
            (25, _) => SIZE.get(),
            _ => return None,
        })
    }

    /// A new draw of a Random block. Those that feed it keep theirs, or a chain would double at each link.
    fn redraw(&self, block: usize) -> Formula {
        self.ranges.get(&block).map_or(0.0.into(), |(low, high)| Formula::between(low, high))
    }

    fn read_random(&mut self, block: usize) -> Formula {
        let (low, high) = (self.input(block, "min", 0.0), self.input(block, "max", 1.0));
        self.ranges.insert(block, (low.clone(), high.clone()));
        match self.rows.item(block).code("lockMode", 1) {
            2 => {
                let draws: Formula = (0..low.width().max(high.width())).map(|_| Term::SwarmRandom).collect();
                self.recipe.keep(low.lerp(high, draws))
            }
            3 => self.recipe.keep(Formula::between(low, high)),
            _ => Formula::between(low, high),
        }
    }

    fn read_gradient(&mut self, block: usize) -> Formula {
        let (graph, mut stops) = (self.graph, Vec::new());
        for port in graph.blocks[block].inputs.iter().filter(|port| port.name != "gradient") {
            let Some((source, _)) = port.link else { continue };
            if stops.len() == MAX_STOPS {
                self.warn(
                    block,
                    "bad-graph",
                    &format!("has over {MAX_STOPS} values, and the rest are ignored"),
                );
                break;
            }
            stops.extend(
                self.port(port).map(|value| (self.rows.item(source).number("reference", 0.0), value)),
            );
        }
        stops.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let along = self.input(block, "gradient", 1.0);
        let curve = Formula::curve(&along, &stops);
        match stops[..] {
            // Babylon.js gives 0 before the first of several values.
            [(first, _), _, ..] => along.less(first).select(0.0, curve),
            _ => curve,
        }
    }

    /// All four lanes, of which each output takes some.
    fn read_converter(&mut self, block: usize) -> Formula {
        let mut lanes = [0.0; 4].map(Formula::from);
        for (name, start, end) in CONVERTER_PORTS {
            if self.source(block, name).is_some() {
                let value = self.input(block, name, 0.0);
                (start..end).for_each(|lane| lanes[lane] = value.lane(lane - start));
            }
        }
        Formula::join(lanes)
    }
}

fn constant(value: &Value) -> Option<Formula> {
    Some(numbers(value)?.into_iter().map(Term::Constant).collect())
}

fn ceiling(value: &Formula) -> Formula {
    (value * -1.0).map(Op::Floor) * -1.0
}

/// A Trigonometry block's operation, by its number.
fn function(operation: i32, value: &Formula) -> Option<Formula> {
    Some(match operation {
        0 => value.map(Op::Cos),
        1 => value.map(Op::Sin),
        2 => value.map(Op::Abs),
        3 => Formula::from(E).apply(Op::Power, value, 0.0),
        4 => Formula::from(2.0).apply(Op::Power, value, 0.0),
        5 => (value + 0.5).map(Op::Floor),
        6 => value.map(Op::Floor),
        7 => ceiling(value),
        8 => value.map(Op::Sqrt),
        9 => value.map(Op::Log),
        10 => value.map(Op::Sin) / value.map(Op::Cos),
        11 => value.map(Op::ArcTan),
        12 => Formula::from(FRAC_PI_2) - value.map(Op::ArcSin),
        13 => value.map(Op::ArcSin),
        14 => Formula::from(0.0).less(value) - value.less(0.0),
        15 => value * -1.0,
        16 => value.one_minus(),
        17 => Formula::from(1.0) / value,
        18 => value * (180.0 / PI),
        19 => value * (PI / 180.0),
        20 => value - value.map(Op::Truncate),
        _ => return None,
    })
}

/// A Condition block's test, by its number. The result is 0 where it fails.
fn test(number: i32, left: &Formula, right: &Formula, slack: f32) -> Option<Formula> {
    let differs = || Formula::from(slack).less((left - right).map(Op::Abs));
    Some(match number {
        0 => differs().one_minus(),
        1 => differs(),
        2 => left.less(right + slack),
        3 => (right - slack).less(left),
        4 => (right + slack).less(left).one_minus(),
        5 => left.less(right - slack).one_minus(),
        6 => left.select(right.select(0.0, 1.0), right),
        7 => left.select(1.0, right),
        8 => left.select(right, 0.0),
        _ => return None,
    })
}
