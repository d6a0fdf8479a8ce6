//! Runs compiled formulas, on a batch of particles at a time.

use std::ops::Range;

use super::Op;
use crate::attribute::Inputs;

/// Enough to hide the cost of choosing each instruction, and few enough for registers to stay in the cache.
const BATCH: usize = 128;

/// Fills one register. The random ones hold a number that tells their draws apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Instruction {
    Constant(u32),
    Input(usize),
    Column(usize),
    Index,
    Random(usize),
    SwarmRandom(usize),
    Apply(Op, [usize; 3]),
}

impl Instruction {
    pub fn constant(number: f32) -> Self {
        Self::Constant(number.to_bits())
    }
}

/// Instructions, each of which uses only those before it.
pub(crate) struct Program {
    instructions: Vec<Instruction>,
    /// Where each result goes, and its register.
    outputs: Vec<(usize, usize)>,
}

impl Program {
    /// Keeps only what the outputs need.
    pub(super) fn new(all: &[Instruction], mut outputs: Vec<(usize, usize)>) -> Self {
        let mut is_needed = vec![false; all.len()];
        outputs.iter().for_each(|&(_, register)| is_needed[register] = true);
        for (register, instruction) in all.iter().enumerate().rev() {
            if let (true, Instruction::Apply(_, arguments)) = (is_needed[register], instruction) {
                arguments.iter().for_each(|&argument| is_needed[argument] = true);
            }
        }
        let (mut instructions, mut places) = (Vec::new(), vec![0; all.len()]);
        for register in (0..all.len()).filter(|&register| is_needed[register]) {
            places[register] = instructions.len();
            instructions.push(match all[register] {
                Instruction::Apply(op, arguments) => Instruction::Apply(op, arguments.map(|it| places[it])),
                other => other,
            });
        }
        outputs.iter_mut().for_each(|(_, register)| *register = places[*register]);
        Self { instructions, outputs }
    }

    /// How many instructions it has.
    pub fn cost(&self) -> usize {
        self.instructions.len()
    }

    /// The columns that it reads.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        let source =
            |it: &Instruction| if let Instruction::Column(column) = it { Some(*column) } else { None };
        self.instructions.iter().filter_map(source)
    }

    /// Writes its outputs to the columns, for some of the particles. The seeds are the swarm's and this run's.
    pub fn run(&self, columns: &mut [Vec<f32>], particles: Range<usize>, inputs: &Inputs, seeds: [u64; 2]) {
        let mut machine = Machine::new(self, particles.clone(), inputs, seeds);
        for batch in batches(particles) {
            machine.evaluate(columns, &batch);
            for &(column, register) in &self.outputs {
                let result = &machine.registers[register * machine.width..][..batch.len()];
                columns[column][batch.clone()].copy_from_slice(result);
            }
        }
    }

    /// Hands over its outputs for the first `count` particles, a batch at a time.
    pub fn read<const OUTPUTS: usize>(
        &self,
        columns: &[Vec<f32>],
        count: usize,
        inputs: &Inputs,
        mut take: impl FnMut([&[f32]; OUTPUTS]),
    ) {
        let mut machine = Machine::new(self, 0..count, inputs, [0; 2]);
        for batch in batches(0..count) {
            machine.evaluate(columns, &batch);
            let output = |index: usize| {
                self.lanes(self.outputs[index].1, &machine.registers, machine.width, columns, &batch)
            };
            take(std::array::from_fn(output));
        }
    }

    /// Its first output for no particle in particular, with every random draw at its middle.
    pub fn typical(&self, inputs: &Inputs) -> f32 {
        self.fold(|instruction, values: &[f32]| match instruction {
            Instruction::Constant(bits) => f32::from_bits(bits),
            Instruction::Input(input) => inputs.0[input],
            Instruction::Column(_) | Instruction::Index => 0.0,
            Instruction::Random(_) | Instruction::SwarmRandom(_) => 0.5,
            Instruction::Apply(op, [a, b, c]) => op.apply(values[a], values[b], values[c]),
        })
    }

    /// A number that its first output never exceeds, which is infinite if none can be shown.
    pub fn upper_bound(&self) -> f32 {
        let [_, high] = self.fold(|instruction, ranges: &[[f32; 2]]| match instruction {
            Instruction::Constant(bits) => [f32::from_bits(bits); 2],
            Instruction::Random(_) | Instruction::SwarmRandom(_) => [0.0, 1.0],
            Instruction::Apply(op, arguments) => range_of(op, arguments.map(|it| ranges[it])),
            _ => UNBOUNDED,
        });
        high
    }

    fn fold<Value: Copy + Default>(&self, value_of: impl Fn(Instruction, &[Value]) -> Value) -> Value {
        let mut values = Vec::with_capacity(self.instructions.len());
        for &instruction in &self.instructions {
            values.push(value_of(instruction, &values));
        }
        self.outputs.first().map(|&(_, register)| values[register]).unwrap_or_default()
    }

    /// A register's numbers. Columns are read where they lie.
    fn lanes<'a>(
        &self,
        register: usize,
        registers: &'a [f32],
        width: usize,
        columns: &'a [Vec<f32>],
        batch: &Range<usize>,
    ) -> &'a [f32] {
        match self.instructions[register] {
            Instruction::Column(column) => &columns[column][batch.clone()],
            _ => &registers[register * width..][..batch.len()],
        }
    }
}

/// The registers of one run.
struct Machine<'a> {
    program: &'a Program,
    registers: Vec<f32>,
    width: usize,
    first: usize,
    seed: u64,
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program, particles: Range<usize>, inputs: &Inputs, seeds: [u64; 2]) -> Self {
        let width = particles.len().min(BATCH);
        let mut registers = Vec::with_capacity(program.cost() * width);
        for &instruction in &program.instructions {
            let value = match instruction {
                Instruction::Constant(bits) => f32::from_bits(bits),
                Instruction::Input(input) => inputs.0[input],
                Instruction::SwarmRandom(draw) => noise(mix(seeds[0], draw as u64) as u32),
                _ => 0.0,
            };
            registers.resize(registers.len() + width, value);
        }
        Self { program, registers, width, first: particles.start, seed: mix(seeds[0], seeds[1]) }
    }

    fn evaluate(&mut self, columns: &[Vec<f32>], batch: &Range<usize>) {
        let indices = (batch.start - self.first) as i32..(batch.end - self.first) as i32;
        for (register, &instruction) in self.program.instructions.iter().enumerate() {
            let (earlier, out) = self.registers.split_at_mut(register * self.width);
            let out = &mut out[..batch.len()];
            match instruction {
                Instruction::Apply(op, [a, b, c]) => {
                    let lanes = |argument| self.program.lanes(argument, earlier, self.width, columns, batch);
                    op.apply_to_all(out, lanes(a), lanes(b), lanes(c));
                }
                Instruction::Index => {
                    out.iter_mut().zip(indices.clone()).for_each(|(out, index)| *out = index as f32);
                }
                Instruction::Random(draw) => {
                    let key = mix(self.seed, draw as u64) as u32;
                    let rows = out.iter_mut().zip(indices.clone());
                    rows.for_each(|(out, index)| *out = noise(key.wrapping_add(index as u32)));
                }
                _ => {}
            }
        }
    }
}

fn batches(all: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    all.clone().step_by(BATCH).map(move |start| start..all.end.min(start + BATCH))
}

/// One seed from two, by SplitMix64's steps.
fn mix(seed: u64, other: u64) -> u64 {
    let bits = seed.wrapping_add(other.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A number from 0 to 1 that needs no state, so that a loop can make several at once.
fn noise(key: u32) -> f32 {
    let bits = (key ^ (key >> 16)).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    (bits >> 8) as i32 as f32 / 16_777_216.0
}

const UNBOUNDED: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];

/// The lowest and highest result of an operation, from those of its arguments.
fn range_of(op: Op, [a, b, c]: [[f32; 2]; 3]) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], value: f32| {
        if value.is_nan() { UNBOUNDED } else { [low.min(value), high.max(value)] }
    };
    // For an operation that only rises or only falls with each argument, the ends are at the corners.
    let corners = || {
        let results = (0..8).map(|corner| op.apply(a[corner & 1], b[corner >> 1 & 1], c[corner >> 2]));
        results.fold([f32::INFINITY, f32::NEG_INFINITY], widen)
    };
    match op {
        Op::Less | Op::Ramp => [0.0, 1.0],
        Op::Sin | Op::Cos => [-1.0, 1.0],
        Op::Select => c.into_iter().fold(b, widen),
        Op::Abs => widen(corners(), 0.0),
        Op::Remainder => [b[0], b[1], -b[0], -b[1]].into_iter().fold([0.0; 2], widen),
        Op::Divide if b[0] <= 0.0 && b[1] >= 0.0 => UNBOUNDED,
        Op::Power if a[0] < 0.0 => UNBOUNDED,
        _ => corners(),
    }
}
