//! Turns formulas into a flat list of instructions, with constants folded and repeats shared.

use std::collections::HashMap;
use std::rc::Rc;

use super::program::{Instruction, Program};
use super::{Formula, MAX_DEPTH, Op, Term};
use crate::attribute::Attribute;

const MAX_INSTRUCTIONS: usize = 4096;

/// Gathers instructions. Each has a register of its own, which is known by its place in the list.
#[derive(Default)]
pub(crate) struct Compiler {
    instructions: Vec<Instruction>,
    registers: HashMap<Instruction, usize>,
    /// The terms compiled since the columns last changed. Holding them keeps their addresses apart.
    terms: HashMap<*const Term, (Rc<Term>, usize)>,
    /// What each column that has been given a value holds now.
    values: HashMap<usize, usize>,
    /// What columns stand for, until they are first read.
    definitions: HashMap<usize, Rc<Term>>,
    depth: usize,
    /// Whether something was left out for want of room.
    pub is_overfull: bool,
}

impl Compiler {
    /// Says what an attribute stands for. Definitions may use each other, and one that uses itself reads 0.
    pub fn define(&mut self, attribute: Attribute, value: &Formula) {
        let lanes = attribute.columns().enumerate();
        self.definitions.extend(lanes.map(|(lane, column)| (column, value.term(lane))));
    }

    /// Changes an attribute, for all that is compiled after.
    pub fn assign(&mut self, attribute: Attribute, value: &Formula) {
        let registers = self.compile(&value.lanes(0..attribute.width));
        self.values.extend(attribute.columns().zip(registers));
        self.terms.retain(|_, (term, _)| matches!(**term, Term::Random));
    }

    /// Has a column read as a number, and not from the particles.
    pub fn fix(&mut self, column: usize, number: f32) {
        let register = self.push(Instruction::constant(number));
        self.values.insert(column, register);
    }

    /// The register of each lane.
    pub fn compile(&mut self, formula: &Formula) -> Vec<usize> {
        formula.0.iter().map(|term| self.term(term)).collect()
    }

    /// The register that holds a column's latest value.
    pub fn column(&mut self, column: usize) -> usize {
        if let Some(term) = self.definitions.remove(&column) {
            self.fix(column, 0.0);
            let register = self.term(&term);
            self.values.insert(column, register);
        }
        self.values.get(&column).copied().unwrap_or_else(|| self.push(Instruction::Column(column)))
    }

    /// The number in a register, if that never varies.
    pub fn constant(&self, register: usize) -> Option<f32> {
        match self.instructions[register] {
            Instruction::Constant(bits) => Some(f32::from_bits(bits)),
            _ => None,
        }
    }

    /// A program that writes these columns' latest values back, where they have changed.
    pub fn store(&mut self, columns: &[usize]) -> Program {
        let mut outputs = Vec::new();
        for &column in columns {
            let register = self.column(column);
            match self.instructions[register] {
                Instruction::Column(source) if source == column => {}
                Instruction::Column(_) => {
                    outputs.push((column, self.push(Instruction::Apply(Op::Copy, [register; 3]))));
                }
                _ => outputs.push((column, register)),
            }
        }
        Program::new(&self.instructions, outputs)
    }

    /// A program whose outputs are a formula's lanes.
    pub fn program(&mut self, formula: &Formula) -> Program {
        let outputs = self.compile(formula).into_iter().enumerate().collect();
        Program::new(&self.instructions, outputs)
    }

    fn term(&mut self, term: &Rc<Term>) -> usize {
        if let Some((_, register)) = self.terms.get(&Rc::as_ptr(term)) {
            return *register;
        }
        self.depth += 1;
        self.is_overfull |= self.depth > MAX_DEPTH || self.instructions.len() > MAX_INSTRUCTIONS;
        let register = match if self.is_overfull { &Term::TooDeep } else { &**term } {
            Term::Constant(number) => self.push(Instruction::constant(*number)),
            Term::Input(input) => self.push(Instruction::Input(*input)),
            Term::Column(column) => self.column(*column),
            Term::Index => self.push(Instruction::Index),
            Term::Random => self.push(Instruction::Random(self.instructions.len())),
            Term::SwarmRandom => self.push(Instruction::SwarmRandom(self.instructions.len())),
            Term::Apply { op, arguments: [a, b, c], .. } => {
                let arguments = [self.term(a), self.term(b), self.term(c)];
                self.apply(*op, arguments)
            }
            Term::TooDeep => {
                self.is_overfull = true;
                self.push(Instruction::constant(0.0))
            }
        };
        self.depth -= 1;
        self.terms.insert(Rc::as_ptr(term), (term.clone(), register));
        register
    }

    fn apply(&mut self, op: Op, arguments: [usize; 3]) -> usize {
        let [a, b, c] = arguments;
        match (op, arguments.map(|register| self.constant(register))) {
            (_, [Some(a), Some(b), Some(c)]) => self.push(Instruction::constant(op.apply(a, b, c))),
            (Op::Add | Op::Subtract, [_, Some(0.0), _])
            | (Op::Multiply | Op::Divide, [_, Some(1.0), _])
            | (Op::Multiply, [Some(0.0), ..]) => a,
            (Op::Add, [Some(0.0), ..]) | (Op::Multiply, [Some(1.0), ..] | [_, Some(0.0), _]) => b,
            (Op::Select, [Some(0.0), ..]) => c,
            (Op::Select, [Some(_), ..]) => b,
            (Op::Lerp, _) if a == b => a,
            // A pass over the registers costs more than the arithmetic in it.
            (Op::Add, _) => self.push(match (self.instructions[a], self.instructions[b]) {
                (_, Instruction::Apply(Op::Multiply, [x, y, _])) => {
                    Instruction::Apply(Op::MultiplyAdd, [x, y, a])
                }
                (Instruction::Apply(Op::Multiply, [x, y, _]), _) => {
                    Instruction::Apply(Op::MultiplyAdd, [x, y, b])
                }
                _ => Instruction::Apply(op, arguments),
            }),
            _ => self.push(Instruction::Apply(op, arguments)),
        }
    }

    fn push(&mut self, instruction: Instruction) -> usize {
        *self.registers.entry(instruction).or_insert_with(|| {
            self.instructions.push(instruction);
            self.instructions.len() - 1
        })
    }
}
