//! What the view works out from the store's program, and where in it the user is looking.

use std::collections::BTreeSet;
use std::ops::{Deref, RangeInclusive};
use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::limits::r600::PAGE_LINES;
use wavebits::limits::text::exceeded;
use wavebits::r600::explain::{self, Entry, Picture, Step};
use wavebits::r600::{self, Assembly};
use wavebits::target::Gpu;

/// A large value that compares by identity, so that props are cheap to check.
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Shared(Rc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Shared(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub enum Action {
    Point(Pointer),
    /// `None` shows the finished program.
    Step(Option<usize>),
    ShowRegisters(bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Line(u32),
    Slot(usize),
}

pub struct Built {
    pub assembly: Assembly,
    pub steps: Vec<Step>,
}

/// What the latest change of processor did.
pub struct Difference {
    pub from: &'static Gpu,
    pub sentences: Vec<String>,
    pub slots: BTreeSet<usize>,
}

pub struct Model {
    pub gpu: &'static Gpu,
    pub source: Rc<str>,
    pub errors: Vec<Diagnostic>,
    /// The last program that assembled.
    pub built: Option<Shared<Built>>,
    pub picture: Shared<Picture>,
    pub step: Option<usize>,
    pub pointer: Pointer,
    pub difference: Option<Shared<Difference>>,
}

impl Model {
    pub fn new(gpu: &'static Gpu, source: &str) -> Model {
        let mut model = Model {
            gpu,
            source: "".into(),
            errors: Vec::new(),
            built: None,
            picture: Shared::new(Picture::default()),
            step: None,
            pointer: Pointer::Slot(0),
            difference: None,
        };
        model.load(gpu, source);
        model
    }

    pub fn load(&mut self, gpu: &'static Gpu, source: &str) {
        let retargets = *self.source == *source && self.errors.is_empty();
        let step = self.step.take().filter(|_| retargets);
        self.gpu = gpu;
        self.source = source.into();
        self.difference = None;
        let fits = source.lines().nth(PAGE_LINES).is_none();
        let too_long = || {
            vec![
                exceeded("lines in the page", PAGE_LINES)
                    .help("`wavebits r600 asm` takes longer programs"),
            ]
        };
        match if fits { r600::assemble(gpu, source) } else { Err(too_long()) } {
            Ok(assembly) => {
                let picture = assembly.picture(None);
                self.difference = self.built.as_ref().filter(|_| retargets).map(|old| {
                    Shared::new(Difference {
                        from: old.assembly.gpu,
                        sentences: explain::differences(&old.assembly, &assembly),
                        slots: picture.changed_since(&old.assembly.picture(None)),
                    })
                });
                self.errors.clear();
                self.picture = Shared::new(picture);
                self.built = Some(Shared::new(Built { steps: assembly.steps(), assembly }));
                if step.is_some() {
                    self.go_to(step);
                }
            }
            Err(errors) => {
                self.errors = errors;
                self.go_to(None);
            }
        }
    }

    pub fn go_to(&mut self, step: Option<usize>) {
        let Some(built) = &self.built else { return };
        self.step = step.map(|step| step.min(built.steps.len() - 1));
        self.picture = Shared::new(built.assembly.picture(self.step));
        if let Some(step) = self.step.map(|step| &built.steps[step]) {
            self.pointer =
                Pointer::Slot(step.added.iter().chain(&step.patched).next().copied().unwrap_or(0));
        }
    }

    pub fn current_step(&self) -> Option<&Step> {
        self.built.as_ref()?.steps.get(self.step?)
    }

    /// The entries that the pointer is on. A line's own instruction comes first.
    pub fn pointed(&self) -> Vec<&Entry> {
        let is_on = |entry: &&Entry| match self.pointer {
            Pointer::Line(line) => entry.comes_from(line),
            Pointer::Slot(slot) => entry.row.slot == slot,
        };
        let in_clauses = self.picture.clauses.iter().flat_map(|section| &section.entries);
        in_clauses.chain(&self.picture.controls).filter(is_on).collect()
    }

    /// Line numbers belong to the last good source, so none is lit while there are errors.
    pub fn lit_lines(&self) -> Option<RangeInclusive<u32>> {
        let pointed = self.pointed();
        let entry = pointed.first().filter(|_| self.errors.is_empty())?;
        match (self.pointer, self.current_step()) {
            (Pointer::Line(line), _) => Some(line..=line),
            (Pointer::Slot(slot), Some(step)) if step.patched.contains(&slot) => step.lines.clone(),
            _ => entry.lines.clone(),
        }
    }
}
