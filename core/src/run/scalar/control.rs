//! Branches, calls, barriers, and a wave's own hardware registers.

use crate::isa::Role;
use crate::kinds::hwreg::{self, Selection};
use crate::run::binder::{Binder, Place, Refusal, row_named};
use crate::run::finding::{Account, Fault};
use crate::run::machine::{Machine, Stopped};
use crate::run::memory::map::{PRIVATE_APERTURE, SHARED_APERTURE};
use crate::run::state::register::{EXEC, FLAT_SCRATCH, M0, NULL, SCC, VCC};
use crate::run::state::{Held, Mode};
use crate::target::cap::{ARCHITECTED_SCRATCH, GFX11};

/// What an instruction asks of the workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    None,
    /// Other waves should have a turn.
    Yield,
    End,
    Barrier {
        signals: bool,
        waits: bool,
    },
    /// A signal that sets SCC if it is the first.
    SignalFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Only(Event),
    /// It is taken if this is 0, or if it is not.
    Branch(Place, bool),
    /// It may save where it would have gone on, and may go to an address in registers.
    Jump,
    Trap,
    Message,
    GetRegister,
    SetRegister,
    /// Its constant goes to these bits of MODE.
    SetMode(u32),
    /// Whether it sets the index, the operands that are indexed, and the switch.
    Indexing {
        index: bool,
        operands: bool,
        switch: Option<bool>,
    },
}

const fn indexing(index: bool, operands: bool, switch: Option<bool>) -> Meaning {
    Meaning::Indexing { index, operands, switch }
}

#[rustfmt::skip]
static ROWS: &[(&str, Meaning)] = &[
    // These change only when things happen.
    ("s_nop v_nop v_pipeflush v_clrexcp ds_nop s_clause s_delay_alu s_wait_alu s_waitcnt_depctr s_setprio s_version s_wakeup \
      s_inst_prefetch s_set_inst_prefetch_distance s_incperflevel s_decperflevel s_ttracedata s_ttracedata_imm s_icache_inv \
      s_dcache_inv s_dcache_inv_vol s_dcache_wb s_dcache_wb_vol s_gl1_inv s_atc_probe s_atc_probe_buffer s_prefetch_inst \
      s_prefetch_inst_pc_rel s_prefetch_data s_prefetch_data_pc_rel s_buffer_prefetch_data", Meaning::Only(Event::None)),
    ("s_sleep s_sleep_var", Meaning::Only(Event::Yield)),
    ("s_endpgm s_endpgm_saved", Meaning::Only(Event::End)),
    ("s_barrier", Meaning::Only(Event::Barrier { signals: true, waits: true })),
    ("s_barrier_signal", Meaning::Only(Event::Barrier { signals: true, waits: false })),
    ("s_barrier_wait", Meaning::Only(Event::Barrier { signals: false, waits: true })),
    ("s_barrier_signal_isfirst", Meaning::Only(Event::SignalFirst)),
    ("s_branch", Meaning::Branch(Place::Constant(1), true)),
    ("s_cbranch_scc0", Meaning::Branch(Place::Scalar(SCC), false)),
    ("s_cbranch_scc1", Meaning::Branch(Place::Scalar(SCC), true)),
    ("s_cbranch_vccz", Meaning::Branch(Place::IsZero(VCC), true)),
    ("s_cbranch_vccnz", Meaning::Branch(Place::IsZero(VCC), false)),
    ("s_cbranch_execz", Meaning::Branch(Place::IsZero(EXEC), true)),
    ("s_cbranch_execnz", Meaning::Branch(Place::IsZero(EXEC), false)),
    // No debugger is attached.
    ("s_cbranch_cdbgsys s_cbranch_cdbguser s_cbranch_cdbgsys_or_user s_cbranch_cdbgsys_and_user", Meaning::Branch(Place::Constant(0), true)),
    ("s_getpc_b64 s_setpc_b64 s_swappc_b64 s_call_b64", Meaning::Jump),
    ("s_trap", Meaning::Trap),
    ("s_sendmsg", Meaning::Message),
    ("s_getreg_b32", Meaning::GetRegister),
    ("s_setreg_b32 s_setreg_imm32_b32", Meaning::SetRegister),
    ("s_round_mode", Meaning::SetMode(Mode::ROUNDING)),
    ("s_denorm_mode", Meaning::SetMode(Mode::DENORMALS)),
    ("s_set_gpr_idx_on", indexing(true, true, Some(true))),
    ("s_set_gpr_idx_off", indexing(false, false, Some(false))),
    ("s_set_gpr_idx_idx", indexing(true, false, None)),
    ("s_set_gpr_idx_mode", indexing(false, true, None)),
];

impl Meaning {
    pub fn of(mnemonic: &str) -> Option<Meaning> {
        row_named(ROWS, mnemonic).copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Hardware {
    Mode,
    Scalar(u8),
    Fixed(u32),
}

#[derive(Clone, Copy, Debug)]
pub enum Control {
    Only(Event),
    Branch {
        test: Place,
        is_taken_on: bool,
        to: i64,
    },
    /// `entry` is the address that offsets count from.
    Jump {
        link: u8,
        to: Option<Place>,
        entry: u64,
    },
    Trap(u32),
    Get {
        to: u8,
        from: Hardware,
        field: u32,
    },
    Set {
        to: Hardware,
        from: Place,
        field: u32,
    },
    Indexing {
        index: Option<Place>,
        operands: Option<u32>,
        switch: Option<bool>,
    },
}

pub fn bind(binder: Binder, meaning: Meaning, offset: i64, entry: u64) -> Result<Control, Refusal> {
    const WORKGROUP_BARRIER: u32 = 0xffff;
    const DEALLOCATE_VGPRS: u32 = 3;
    let instruction = binder.instruction;
    let has = |role| instruction.operand(role).is_some();
    Ok(match meaning {
        Meaning::Only(event @ (Event::Barrier { .. } | Event::SignalFirst)) => {
            match binder.uniform(if has(Role::Src0) { Role::Src0 } else { Role::Immediate }, 1)? {
                _ if instruction.name() == "s_barrier" => Control::Only(event),
                Place::Constant(id) if id as u32 & 0xffff == WORKGROUP_BARRIER => {
                    Control::Only(event)
                }
                _ => return Err(Refusal::Form),
            }
        }
        Meaning::Only(event) => Control::Only(event),
        Meaning::Branch(test, is_taken_on) => Control::Branch {
            test,
            is_taken_on,
            to: offset + 4 + 4 * i64::from(binder.immediate() as i16),
        },
        Meaning::Jump => {
            let direct =
                instruction.target(offset).map(|to| Place::Constant(entry.wrapping_add_signed(to)));
            let indirect = has(Role::Src0).then(|| binder.uniform(Role::Src0, 2)).transpose()?;
            let link = if has(Role::Sdst) { binder.scalar(Role::Sdst)? } else { NULL };
            Control::Jump { link, to: direct.or(indirect), entry }
        }
        Meaning::Trap => Control::Trap(binder.immediate()),
        Meaning::Message
            if binder.gpu().has(GFX11.onward()) && binder.immediate() == DEALLOCATE_VGPRS =>
        {
            Control::Only(Event::None)
        }
        Meaning::Message => return Err(Refusal::Form),
        Meaning::GetRegister => {
            let (from, field) = hardware(binder)?;
            Control::Get { to: binder.scalar(Role::Sdst)?, from, field }
        }
        Meaning::SetRegister => {
            let from = match instruction.words() {
                &[_, literal] => Place::Constant(literal.into()),
                _ => binder.uniform(if has(Role::Src0) { Role::Src0 } else { Role::Sdst }, 1)?,
            };
            let (to, field) = hardware(binder)?;
            let is_architected = binder.gpu().has(ARCHITECTED_SCRATCH);
            if matches!(to, Hardware::Fixed(_))
                || (is_architected && matches!(to, Hardware::Scalar(_)))
            {
                return Err(Refusal::Form);
            }
            Control::Set { to, from, field }
        }
        Meaning::SetMode(field) => Control::Set {
            to: Hardware::Mode,
            from: Place::Constant(binder.immediate().into()),
            field,
        },
        Meaning::Indexing { index, operands, switch } => {
            let selected = if index { instruction.words()[0] >> 8 } else { binder.immediate() };
            let index = index.then(|| binder.uniform(Role::Src0, 1)).transpose()?;
            Control::Indexing { index, operands: operands.then_some(selected & 15), switch }
        }
    })
}

/// The register that a `hwreg` operand names, and the bits of it.
fn hardware(binder: Binder) -> Result<(Hardware, u32), Refusal> {
    const BASES: u32 = (SHARED_APERTURE >> 32 | PRIVATE_APERTURE >> 48) as u32;
    let selection = Selection::of(&binder.document(&hwreg::KIND, binder.immediate())?);
    let selection = selection.ok_or(Refusal::Form)?;
    let register = match hwreg::names::of(binder.gpu(), selection.id).map(|name| name.bare) {
        Some("MODE") => Hardware::Mode,
        Some("FLAT_SCR_LO" | "SCRATCH_BASE_LO") => Hardware::Scalar(FLAT_SCRATCH),
        Some("FLAT_SCR_HI" | "SCRATCH_BASE_HI") => Hardware::Scalar(FLAT_SCRATCH + 1),
        Some("SH_MEM_BASES") => Hardware::Fixed(BASES),
        _ => return Err(Refusal::Form),
    };
    Ok((register, selection.mask()))
}

/// With the low bits of `new` in `field`.
fn with_field(old: Held, new: Held, field: u32) -> Held {
    old.with_field(new.map(|bits| bits << field.trailing_zeros()), field.into())
}

impl Hardware {
    fn read(self, machine: &Machine) -> Held {
        match self {
            Hardware::Mode => Held::set(machine.wave.mode.0.into()),
            Hardware::Scalar(number) => machine.wave.scalar(number),
            Hardware::Fixed(bits) => Held::set(bits.into()),
        }
    }
}

impl Control {
    #[inline]
    pub fn execute(&self, machine: &mut Machine) -> Result<Event, Stopped> {
        match *self {
            Control::Only(event) => return Ok(event),
            Control::Branch { test, is_taken_on, to } => {
                let test = machine.relied_on("the branch", test.read(machine.wave, false, 0));
                if (test != 0) == is_taken_on {
                    machine.wave.offset = to;
                }
            }
            Control::Jump { link, to, entry } => {
                let next = entry.wrapping_add_signed(machine.wave.offset);
                let to = to.map_or(Held::set(next), |to| to.read(machine.wave, true, 0));
                machine.wave.offset = machine.relied_on("the jump", to).wrapping_sub(entry) as i64;
                machine.wave.set_scalars(link, true, Held::set(next));
            }
            Control::Trap(number) => {
                return Err(machine.stop(Fault::Trap, 0, &|_| {
                    let account =
                        Account::new(format!("the kernel stopped itself with s_trap {number}"));
                    account.help("compilers use a trap for abort and for a failed assert")
                }));
            }
            Control::Get { to, from, field } => {
                let part = from
                    .read(machine)
                    .map(|bits| (bits & u64::from(field)) >> field.trailing_zeros());
                machine.wave.set_scalar(to, part);
            }
            Control::Set { to, from, field } => {
                let new = with_field(to.read(machine), from.read(machine.wave, false, 0), field);
                match to {
                    Hardware::Scalar(number) => machine.wave.set_scalar(number, new),
                    _ => machine.wave.mode.0 = machine.relied_on("MODE", new) as u32,
                }
            }
            Control::Indexing { index, operands, switch } => {
                let wave = &mut *machine.wave;
                if let Some(index) = index {
                    wave.set_scalar(
                        M0,
                        with_field(wave.scalar(M0), index.read(wave, false, 0), 0xff),
                    );
                }
                if let Some(operands) = operands {
                    wave.set_scalar(
                        M0,
                        with_field(wave.scalar(M0), Held::set(operands.into()), 0xf000),
                    );
                }
                if let Some(is_on) = switch {
                    wave.mode.change(Mode::INDEXING, if is_on { Mode::INDEXING } else { 0 });
                }
            }
        }
        Ok(Event::None)
    }
}
