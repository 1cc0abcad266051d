//! One instruction, made ready once and run many times.

use super::access::{self, Resources};
use super::binder::{Binder, Model, Refusal};
use super::crossing::{self, Crossing};
use super::finding::{Account, Fault, place};
use super::job::MODELLED;
use super::machine::{Machine, Stopped};
use super::memory::banks::Banks;
use super::product::{self, Product};
use super::scalar::control::{self, Control, Event};
use super::scalar::{alu, wait};
use super::state::register::{EXEC, VCC};
use super::state::{Register, Span};
use super::vector::{self, Workspace};
use crate::isa::{Class, File, Half, Implicit, Instruction, Opcode, Role};
use crate::matrix::Matrix;
use crate::target::Gpu;
use crate::text;

/// What an opcode does, before its operands are known.
enum Meaning {
    Control(control::Meaning),
    Wait,
    Crossing(crossing::Meaning),
    Access(access::Meaning),
    Scalar(alu::Meaning),
    Vector(vector::Meaning),
    Product(Box<Matrix>),
}

impl Meaning {
    fn of(opcode: &Opcode, gpu: &Gpu, wave_size: u32) -> Option<Meaning> {
        let name = opcode.name;
        if opcode.class.has(Class::MATRIX) {
            return Matrix::find(gpu, wave_size, name).ok().map(Box::new).map(Meaning::Product);
        }
        (control::Meaning::of(name).map(Meaning::Control))
            .or_else(|| wait::is_wait(name).then_some(Meaning::Wait))
            .or_else(|| crossing::Meaning::of(name).map(Meaning::Crossing))
            .or_else(|| access::Meaning::of(name, gpu).map(Meaning::Access))
            .or_else(|| alu::Meaning::of(name, gpu).map(Meaning::Scalar))
            .or_else(|| vector::Meaning::of(name, gpu).map(Meaning::Vector))
    }
}

pub fn is_modelled(opcode: &Opcode, gpu: &Gpu, wave_size: u32) -> bool {
    gpu.has(MODELLED) && Meaning::of(opcode, gpu, wave_size).is_some()
}

/// Whether a wave of `model` would go on past this instruction, given what it needs.
pub fn would_run(instruction: &Instruction, model: &Model) -> bool {
    action(Binder { instruction, model }, 0, 0).is_ok()
}

#[derive(Clone, Debug)]
enum Action {
    Control(Control),
    Wait(wait::Waits),
    Crossing(Crossing),
    Access(Box<access::Access>),
    ScalarAccess(access::scalar::Access),
    Scalar(alu::Alu),
    Vector(vector::Alu),
    Product(Box<Product>),
    Refused(Refusal),
}

/// Registers that must have no load in flight.
#[derive(Clone, Copy, Debug)]
struct Need {
    span: Span,
    is_read: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub instruction: Instruction,
    /// In bytes.
    pub size: i64,
    action: Action,
    needs: Vec<Need>,
    may_write_exec: bool,
}

/// What steps keep between them, to be quick.
#[derive(Clone, Debug)]
pub struct Tools {
    workspace: Workspace,
    resources: Resources,
    model: Model,
}

impl Tools {
    pub fn new(model: Model) -> Tools {
        Tools { workspace: Workspace::default(), resources: Resources::new(model.target), model }
    }
}

fn action(binder: Binder, offset: i64, entry: u64) -> Result<Action, Refusal> {
    let meaning = Meaning::of(binder.instruction.opcode, binder.gpu(), binder.model.wave_size);
    Ok(match meaning.ok_or(Refusal::Operation)? {
        Meaning::Control(meaning) => {
            Action::Control(control::bind(binder, meaning, offset, entry)?)
        }
        Meaning::Wait => Action::Wait(wait::bind(binder)?),
        Meaning::Crossing(meaning) => Action::Crossing(crossing::bind(binder, meaning)?),
        Meaning::Access(meaning) if meaning.is_scalar() => {
            Action::ScalarAccess(access::scalar::bind(binder, meaning)?)
        }
        Meaning::Access(meaning) => Action::Access(Box::new(access::bind(binder, meaning)?)),
        Meaning::Scalar(meaning) => Action::Scalar(alu::bind(binder, meaning)?),
        Meaning::Vector(meaning) => Action::Vector(vector::Alu::bind(binder, meaning)?),
        Meaning::Product(matrix) => Action::Product(Box::new(product::bind(binder, &matrix)?)),
    })
}

fn needs(binder: Binder) -> Vec<Need> {
    let instruction = binder.instruction;
    let is_memory = instruction.is(Class::VMEM.or(Class::DS).or(Class::SMEM));
    let mut needs = Vec::new();
    // A load may follow another into one register.
    let own = instruction
        .operands()
        .filter(|it| !is_memory || !matches!(it.role, Role::Vdst | Role::Sdst));
    for operand in own {
        let Some(registers) = operand.registers() else { continue };
        let Ok(first) = binder.register(registers) else { continue };
        let field =
            operand.half.map_or(u32::MAX, |half| if half == Half::High { !0xffff } else { 0xffff });
        let is_read = operand.read && !operand.written;
        needs.push(Need { span: Span { first, count: registers.count, field }, is_read });
    }
    if instruction.opcode.reads.has(Implicit::VCC) {
        let span = Span::whole(Register::Scalar(VCC), (binder.model.wave_size / 32) as u8);
        needs.push(Need { span, is_read: true });
    }
    // Operands come with destinations first, and a read is the likelier fault.
    needs.reverse();
    needs
}

impl Step {
    /// `entry` is the address that `offset` counts from.
    pub fn new(instruction: Instruction, model: &Model, offset: i64, entry: u64) -> Step {
        let binder = Binder { instruction: &instruction, model };
        let action = action(binder, offset, entry).unwrap_or_else(Action::Refused);
        let needs = needs(binder);
        let names_exec = needs
            .iter()
            .any(|need| need.span.shared(Span::whole(Register::Scalar(EXEC), 2)).is_some());
        let may_write_exec = names_exec || instruction.opcode.writes.has(Implicit::EXEC);
        Step { instruction, size: instruction.size() as i64, action, needs, may_write_exec }
    }

    pub fn banks(&self) -> Option<Banks> {
        if let Action::Access(access) = &self.action { Some(access.banks) } else { None }
    }

    #[inline]
    pub fn execute(&self, machine: &mut Machine, tools: &mut Tools) -> Result<Event, Stopped> {
        if !machine.wave.flight.loads().is_empty() {
            self.check_waits(machine, tools.model.target.gpu);
        }
        machine.effort = match self.action {
            Action::Product(_) => 500,
            Action::Access(_) | Action::Crossing(_) => 16,
            _ => 1,
        };
        match &self.action {
            Action::Control(control) => return control.execute(machine),
            Action::Wait(waits) => {
                waits.iter().for_each(|&(counter, count)| machine.wave.flight.wait(counter, count));
            }
            Action::Crossing(crossing) => crossing.execute(machine),
            Action::Access(access) => access.execute(machine, &mut tools.resources)?,
            Action::ScalarAccess(access) => access.execute(machine, &mut tools.resources)?,
            Action::Scalar(alu) => alu.execute(machine)?,
            Action::Vector(alu) => vector::execute(alu, machine, &mut tools.workspace)?,
            Action::Product(product) => product.execute(machine),
            Action::Refused(refusal) => return Err(self.refuse(*refusal, machine, tools.model)),
        }
        if self.may_write_exec {
            machine.check_exec();
        }
        Ok(Event::None)
    }

    fn check_waits(&self, machine: &mut Machine, gpu: &Gpu) {
        let wave = &*machine.wave;
        let crosses = matches!(self.action, Action::Crossing(_) | Action::Product(_));
        let lanes = if crosses { wave.all_lanes() } else { wave.exec() };
        let reached = |need: &Need| Some((wave.flight.reaching(need.span, lanes)?, need.is_read));
        let Some(((load, register), is_read)) = self.needs.iter().find_map(reached) else { return };
        let lanes = if matches!(register, Register::Vector(_)) { load.lanes & lanes } else { 0 };
        machine.warn(Fault::MissingWait, lanes, &|wave| {
            let (name, at) = (wave.name(register), place(load.offset));
            let message = match is_read {
                true => format!("{name} is read before the load at {at} was waited for, so a GPU may see its old value"),
                false => format!("{name} is written before the load at {at} was waited for, which a GPU may finish later"),
            };
            let wait = wait::spelled(load.counter, wave.flight.covering_count(&load), gpu);
            Account::new(message).help(format!("put `{wait}` before it")).other(load.offset)
        });
        self.needs.iter().for_each(|need| machine.wave.flight.forget(need.span));
    }

    #[cold]
    fn refuse(&self, refusal: Refusal, machine: &mut Machine, model: Model) -> Stopped {
        let text = format!("`{}`", self.instruction);
        let (fault, message) = match refusal {
            Refusal::Operation => (Fault::NotModelled, format!("a run does not model {text}")),
            Refusal::Form => {
                (Fault::NotModelled, format!("a run does not model {text} with these operands"))
            }
            Refusal::NotAllocated(registers) => {
                let given = match registers.file {
                    File::Agpr => text::count((model.vectors - model.first_agpr).into(), "AGPR"),
                    _ => text::count(model.vgprs.into(), "VGPR"),
                };
                (
                    Fault::NotAllocated,
                    format!("the descriptor gives a wave {given}, too few for {text}"),
                )
            }
        };
        machine.stop(fault, 0, &|_| Account::new(message.clone()))
    }
}
