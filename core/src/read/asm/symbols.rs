//! Symbols, and values that wait for a symbol defined further down.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::doubt::{Doubt, Steering};
use super::function::{self, Apply, INST_PREF_SIZE};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EVALUATION_STEPS, PENDING_TERMS, SYMBOLS};
use crate::target::Gpu;
use crate::text::expression::{Values, division_by_zero};
use crate::text::{self, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Known(i64),
    /// An index into the terms.
    Pending(usize),
}

impl From<i64> for Value {
    fn from(known: i64) -> Value {
        Value::Known(known)
    }
}

enum Term {
    /// A use before any definition. The first definition then turns it into `Defined`.
    Forward(String),
    Defined(String, Value, Range<usize>),
    Apply(Operator, [Value; 2]),
    Call(Apply, Box<[Value]>),
    /// Something that we cannot work out, and why.
    Unknowable(Doubt),
    Solved(i64),
    /// A label's address, or what follows from one. An instruction never takes it as a constant.
    Placed(i64),
}

/// Why a value cannot be had.
pub enum Unresolved {
    Undefined(String),
    Other(Diagnostic),
}

struct Symbol {
    /// Its value at this point.
    value: Value,
    state: State,
    was_read: bool,
}

enum State {
    Undefined,
    /// It was defined only by lines that may not be assembled.
    PerhapsDefined(Doubt),
    Defined,
}

pub struct Symbols {
    pub gpu: &'static Gpu,
    table: HashMap<String, Symbol>,
    terms: Vec<Term>,
    /// Marks the terms that the current evaluation is inside, to find cycles.
    entered: Vec<usize>,
    evaluations: usize,
    steps: usize,
    /// How often a symbol has been read.
    pub reads: usize,
    /// How often a symbol has been put in doubt.
    pub doubted: usize,
    /// Whether `instprefsize` was given a size that only a full assembler knows.
    pub lacks_code_size: bool,
    /// The address of the next byte, while code is assembled.
    pub here: Option<i64>,
}

impl Symbols {
    pub fn new(gpu: &'static Gpu) -> Symbols {
        Symbols {
            gpu,
            table: HashMap::new(),
            terms: Vec::new(),
            entered: Vec::new(),
            evaluations: 0,
            steps: 0,
            reads: 0,
            doubted: 0,
            lacks_code_size: false,
            here: None,
        }
    }

    pub fn check_limits(&self) -> Result<(), Diagnostic> {
        if self.table.len() > SYMBOLS {
            Err(limits::exceeded("symbols", SYMBOLS))
        } else if self.terms.len() > PENDING_TERMS {
            Err(limits::exceeded("terms that wait for a later symbol", PENDING_TERMS))
        } else if self.steps > EVALUATION_STEPS {
            Err(limits::exceeded("steps to work out symbols", EVALUATION_STEPS))
        } else {
            Ok(())
        }
    }

    fn push(&mut self, term: Term) -> Value {
        self.terms.push(term);
        self.entered.push(0);
        Value::Pending(self.terms.len() - 1)
    }

    pub fn unknowable(&mut self, why: Diagnostic) -> Value {
        self.push(Term::Unknowable(Rc::new(why)))
    }

    pub fn is_surely_defined(&self, name: &str) -> Steering<bool> {
        match self.table.get(name).map(|symbol| &symbol.state) {
            None | Some(State::Undefined) => Ok(false),
            Some(State::PerhapsDefined(doubt)) => Err(Rc::clone(doubt)),
            Some(State::Defined) => Ok(true),
        }
    }

    pub fn was_read(&self, name: &str) -> bool {
        self.table.get(name).is_some_and(|symbol| symbol.was_read)
    }

    pub fn known(&self, name: &str) -> Option<i64> {
        self.solved(self.table.get(name)?.value)
    }

    /// A symbol's value, if it has one by now that no label went into.
    pub fn constant(&mut self, name: &str) -> Option<i64> {
        let symbol = self.table.get_mut(name)?;
        let value = symbol.value;
        symbol.was_read = true;
        self.resolve(value).ok().filter(|_| !self.is_placed(value))
    }

    pub fn placed(&mut self, address: i64) -> Value {
        self.push(Term::Placed(address))
    }

    /// Of a value that has been resolved: whether a label went into it.
    pub fn is_placed(&self, value: Value) -> bool {
        matches!(value, Value::Pending(term) if matches!(self.terms[term], Term::Placed(_)))
    }

    pub fn read(&mut self, name: &str) -> Value {
        self.reads += 1;
        if let Some(here) = self.here.filter(|_| name == ".") {
            return self.placed(here);
        }
        if let Some(symbol) = self.table.get_mut(name) {
            symbol.was_read = true;
            return symbol.value;
        }
        let value = self.push(Term::Forward(name.to_owned()));
        self.table
            .insert(name.to_owned(), Symbol { value, state: State::Undefined, was_read: true });
        value
    }

    pub fn define(&mut self, name: &str, mut value: Value, span: Range<usize>) {
        // A term of its own lets a cycle be traced to this line.
        if self.worked_out(value).is_none() {
            value = self.push(Term::Defined(name.to_owned(), value, span.clone()));
        }
        self.store(name, value, State::Defined, span);
    }

    /// Gives a symbol a value to be read, though `.ifdef` does not see it.
    pub fn suppose(&mut self, name: &str, value: i64) {
        self.store(name, Value::Known(value), State::Undefined, 0..0);
    }

    /// An assignment that may not be assembled leaves a symbol unknown, unless it changes nothing.
    pub fn define_in_doubt(&mut self, name: &str, value: Value, doubt: &Doubt, span: Range<usize>) {
        let old = self.table.get(name).map(|symbol| symbol.value);
        let is_unknown = matches!(old, Some(Value::Pending(term))
            if matches!(self.terms[term], Term::Unknowable(_)));
        if is_unknown || old == Some(value) {
            return;
        }
        self.doubted += 1;
        let state = match self.is_surely_defined(name) {
            Ok(true) => State::Defined,
            _ => State::PerhapsDefined(Rc::clone(doubt)),
        };
        let unknown = self.push(Term::Unknowable(Rc::clone(doubt)));
        self.store(name, unknown, state, span);
    }

    fn store(&mut self, name: &str, value: Value, state: State, span: Range<usize>) {
        let Some(symbol) = self.table.get_mut(name) else {
            self.table.insert(name.to_owned(), Symbol { value, state, was_read: false });
            return;
        };
        if let (Value::Pending(forward), State::Undefined) = (symbol.value, &symbol.state) {
            self.terms[forward] = Term::Defined(name.to_owned(), value, span);
        }
        symbol.value = value;
        symbol.state = state;
    }

    fn outcome(&mut self, value: Option<i64>) -> Value {
        value.map_or_else(|| self.unknowable(division_by_zero()), Value::Known)
    }

    fn solved(&self, value: Value) -> Option<i64> {
        self.worked_out(value).filter(|_| !self.is_placed(value))
    }

    fn worked_out(&self, value: Value) -> Option<i64> {
        match value {
            Value::Pending(term) => match self.terms[term] {
                Term::Solved(known) | Term::Placed(known) => Some(known),
                _ => None,
            },
            Value::Known(known) => Some(known),
        }
    }

    /// Works a value out from what is defined so far. It keeps its own stack, since chains of
    /// symbols can be as long as the file, and solves each term once, since they can double.
    pub fn resolve(&mut self, value: Value) -> Result<i64, Unresolved> {
        let root = match value {
            Value::Known(known) => return Ok(known),
            Value::Pending(root) => root,
        };
        self.evaluations += 1;
        self.entered[root] = self.evaluations;
        let mut stack = vec![(root, 0)];
        let mut result = 0;
        while let Some((term, next)) = stack.pop() {
            self.steps += 1;
            self.check_limits().map_err(Unresolved::Other)?;
            let operands = match &self.terms[term] {
                Term::Forward(name) => return Err(Unresolved::Undefined(name.clone())),
                Term::Unknowable(why) => return Err(Unresolved::Other((**why).clone())),
                Term::Solved(known) | Term::Placed(known) => {
                    result = *known;
                    continue;
                }
                Term::Defined(_, value, _) => std::slice::from_ref(value),
                Term::Apply(_, operands) => operands,
                Term::Call(_, arguments) => arguments,
            };
            match operands.get(next) {
                Some(&operand) => {
                    stack.push((term, next + 1));
                    if let (Value::Pending(inner), None) = (operand, self.worked_out(operand)) {
                        if self.entered[inner] == self.evaluations {
                            return Err(Unresolved::Other(self.cycle(inner, &stack)));
                        }
                        self.entered[inner] = self.evaluations;
                        stack.push((inner, 0));
                    }
                }
                None => {
                    let known: Vec<i64> =
                        operands.iter().filter_map(|&operand| self.worked_out(operand)).collect();
                    let is_placed = operands.iter().any(|&operand| self.is_placed(operand));
                    let value = match self.terms[term] {
                        Term::Apply(operator, _) => operator(known[0], known[1]),
                        Term::Call(function, _) => function(self.gpu, &known),
                        _ => Some(known[0]),
                    };
                    result = value.ok_or_else(|| Unresolved::Other(division_by_zero()))?;
                    self.terms[term] =
                        if is_placed { Term::Placed(result) } else { Term::Solved(result) };
                }
            }
        }
        Ok(result)
    }

    fn cycle(&self, reentered: usize, stack: &[(usize, usize)]) -> Diagnostic {
        let mut inside = stack.iter().map(|&(term, _)| term).skip_while(|&term| term != reentered);
        let definition = inside.find_map(|term| match &self.terms[term] {
            Term::Defined(name, _, span) => Some((text::quote(name), span.clone())),
            _ => None,
        });
        let (name, span) = definition.unwrap_or_default();
        Diagnostic::error("cyclic-symbol", format!("{name} is defined in terms of itself"))
            .help("give one of the symbols in the cycle a number")
            .spanning(span)
    }
}

impl Values for Symbols {
    type Value = Value;

    fn symbol(&mut self, name: &str) -> Result<Value, Diagnostic> {
        self.check_limits()?;
        Ok(self.read(name))
    }

    fn apply(&mut self, operator: Operator, operands: [Value; 2]) -> Result<Value, Diagnostic> {
        self.check_limits()?;
        Ok(match operands.map(|operand| self.solved(operand)) {
            [Some(a), Some(b)] => self.outcome(operator(a, b)),
            _ => self.push(Term::Apply(operator, operands)),
        })
    }

    fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Value, Diagnostic> {
        let function = function::named(name, arguments.len())?;
        if name == INST_PREF_SIZE && self.here.is_none() && self.resolve(arguments[0]).is_err() {
            self.lacks_code_size = true;
            return Ok(Value::Known(0));
        }
        let known: Option<Vec<i64>> = arguments.iter().map(|&value| self.solved(value)).collect();
        Ok(match known {
            Some(known) => self.outcome(function(self.gpu, &known)),
            None => self.push(Term::Call(function, arguments.into())),
        })
    }
}
