//! All that one instruction can reach.

use super::finding::{Account, Fault, Findings, Scene, Tally};
use super::memory::{Global, Lds, Scratch};
use super::state::register::EXEC;
use super::state::{Held, Origin, Register, Wave};
use crate::launch::Launch;

/// An error is among the findings, and the run is over.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub struct Machine<'a> {
    pub wave: &'a mut Wave,
    pub scratch: &'a mut Scratch,
    pub lds: &'a mut Lds,
    pub global: &'a mut Global,
    pub findings: &'a mut Findings,
    pub tally: &'a mut Tally,
    pub launch: &'a Launch,
    /// Of the instruction. The wave's own is already that of the next.
    pub offset: i64,
    /// About how many plain instructions it takes as long as.
    pub effort: u64,
}

impl Machine<'_> {
    pub fn warn(&mut self, fault: Fault, lanes: u64, account: &dyn Fn(&Wave) -> Account) {
        let wave = &*self.wave;
        let scene = Scene { offset: self.offset, wave: wave.id, step: wave.steps, lanes };
        self.findings.add(fault, scene, &|| account(wave));
    }

    pub fn stop(
        &mut self,
        fault: Fault,
        lanes: u64,
        account: &dyn Fn(&Wave) -> Account,
    ) -> Stopped {
        self.warn(fault, lanes, account);
        Stopped
    }

    /// `subject` is what the unset value reaches, such as "the address".
    #[cold]
    pub fn warn_unset(&mut self, subject: &str, origin: Origin, lanes: u64) {
        let arguments = &self.launch.buffer;
        self.warn(Fault::UnsetValue, lanes, &|wave| {
            let source = match origin {
                Origin::Register(register) => format!("{}, which nothing set", wave.name(register)),
                Origin::Lds(at) => format!("byte {at} of LDS, which nothing wrote"),
                Origin::Scratch(at) => {
                    format!("byte {at} of scratch, where no set value was stored")
                }
                Origin::Arguments(at) => match arguments.in_dword(at / 4).next() {
                    Some(index) => {
                        let label = crate::text::quote(&arguments.entries[index].label);
                        format!("the argument {label}, which was given no value")
                    }
                    None => format!("byte {at} of the arguments, which no argument fills"),
                },
                Origin::Unlinked => "the address of a symbol that is in another file".to_owned(),
                Origin::PastTheEnd => "bytes past the end of a buffer".to_owned(),
            };
            Account::new(format!("{subject} depends on {source}"))
        });
    }

    /// The bits of a scalar value that must be set.
    #[inline]
    pub fn relied_on(&mut self, subject: &str, held: Held) -> u64 {
        if held.unset != 0 {
            self.warn_unset(subject, held.origin, 0);
        }
        held.bits
    }

    /// The bits of one or two scalar registers, which must be set.
    pub fn relied_on_scalars(&mut self, subject: &str, first: u8, is_pair: bool) -> u64 {
        self.relied_on(subject, self.wave.scalars(first, is_pair))
    }

    /// EXEC is how lanes branch. Once told, its bits count as set, so that one fault is told once.
    pub fn check_exec(&mut self) {
        let exec = self.wave.mask(EXEC);
        if exec.unset != 0 {
            self.warn_unset("which lanes run", exec.origin, exec.unset);
            let changes = self.wave.changes.len();
            self.wave.set_mask(EXEC, Held::set(exec.bits));
            self.wave.changes.truncate(changes);
        }
    }

    /// A register that an index at run time has moved, with the `count` - 1 after it.
    pub fn indexed(&mut self, first: u16, index: u64, count: u16) -> Result<u16, Stopped> {
        let moved = u64::from(first) + index;
        if moved + u64::from(count) <= self.wave.vectors.len() as u64 {
            return Ok(moved as u16);
        }
        Err(self.stop(Fault::NotAllocated, 0, &|wave| {
            let name = wave.name(Register::Vector(first));
            Account::new(format!("{name} with the index {index} is past the wave's last VGPR"))
        }))
    }
}
