//! A control-flow instruction, its line in llc's listing, and its two words.

use std::fmt;

use super::format::control::{WAIT, alu_word0, alu_word1, word0, word1};
use super::format::{Place, pack};
use super::program::{Lock, Locks};
use super::transfer::Transfer;
use crate::register::Register;
use crate::target::{Gpu, cap};

/// Each has the hardware's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    EndLoop = 5,
    LoopStart = 6,
    Continue = 8,
    Break = 9,
    Jump = 10,
    Push = 11,
    Else = 13,
    Pop = 14,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AluMode {
    Plain = 8,
    PushBefore = 9,
    PopAfter = 10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cache {
    Texture = 1,
    Vertex = 2,
}

const CALL_FS: u32 = 0x13;
const CAYMAN_END: u32 = 0x20;
const LOCK_TWO_LINES: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Branch { branch: Branch, pops: u32 },
    Alu { mode: AluMode, slots: u32, locks: Locks },
    Fetch { cache: Cache, fetches: u32 },
    Output(Transfer),
    CallFetchShader,
    End,
    Pad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub operation: Operation,
    /// `None` until the finalizer knows it, and for an operation that has none.
    pub address: Option<u32>,
}

#[rustfmt::skip]
static LOCKS: [[&Place; 3]; 2] = [
    [&alu_word0::KCACHE_MODE0, &alu_word0::KCACHE_BANK0, &alu_word1::KCACHE_ADDR0],
    [&alu_word1::KCACHE_MODE1, &alu_word0::KCACHE_BANK1, &alu_word1::KCACHE_ADDR1],
];

impl Branch {
    const ALL: [Branch; 8] = {
        use Branch::*;
        [EndLoop, LoopStart, Continue, Break, Jump, Push, Else, Pop]
    };

    pub fn name(self) -> &'static str {
        match self {
            Branch::EndLoop => "END_LOOP",
            Branch::LoopStart => "LOOP_START_DX10",
            Branch::Continue => "CONTINUE",
            Branch::Break => "LOOP_BREAK",
            Branch::Jump => "JUMP",
            Branch::Push => "PUSH",
            Branch::Else => "ELSE",
            Branch::Pop => "POP",
        }
    }

    pub fn belongs_to_loop(self) -> bool {
        matches!(self, Branch::EndLoop | Branch::LoopStart | Branch::Continue | Branch::Break)
    }
}

impl Control {
    pub fn encode(&self, gpu: &Gpu) -> [u32; 2] {
        let address = self.address.unwrap_or(0);
        let plain = |code: u32, more: &[(&'static Place, u32)]| {
            let common = [
                (&word0::ADDR_EARLY, address),
                (&word0::ADDR_LATE, address),
                (&word1::CF_INST_EARLY, code),
                (&word1::CF_INST_LATE, code),
                (&WAIT, 1),
            ];
            pack(gpu, common.iter().chain(more).copied())
        };
        match self.operation {
            Operation::Branch { branch, pops } => {
                plain(branch as u32, &[(&word1::POP_COUNT, pops)])
            }
            Operation::Fetch { cache, fetches } => {
                let count = fetches - 1;
                let counts = [
                    (&word1::COUNT_EARLY, count),
                    (&word1::COUNT_3, count >> 3),
                    (&word1::COUNT_LATE, count),
                ];
                plain(cache as u32, &counts)
            }
            Operation::Alu { mode, slots, locks } => {
                let locked = locks.into_iter().zip(LOCKS).flat_map(|(lock, places)| {
                    places
                        .into_iter()
                        .zip(lock.map_or([0; 3], |l| [LOCK_TWO_LINES, l.buffer, l.line]))
                });
                let own = [
                    (&alu_word0::ADDRESS, address),
                    (&alu_word1::COUNT, slots - 1),
                    (&alu_word1::INST, mode as u32),
                    (&WAIT, 1),
                ];
                pack(gpu, locked.chain(own))
            }
            Operation::Output(transfer) => [transfer.words()[0], transfer.words()[1]],
            Operation::CallFetchShader => plain(CALL_FS, &[]),
            Operation::End if gpu.has(cap::CAYMAN) => plain(CAYMAN_END, &[]),
            Operation::End => plain(0, &[(&word1::END_OF_PROGRAM, 1)]),
            Operation::Pad => [0, 0],
        }
    }

    /// The error says what has no name.
    pub fn decode(gpu: &Gpu, words: &[u32]) -> Result<Control, String> {
        let get = |place: &Place| place.get(gpu, words);
        if let Some((address, slots)) = alu_clause(gpu, words) {
            let mut modes = [AluMode::Plain, AluMode::PushBefore, AluMode::PopAfter].into_iter();
            let code = get(&alu_word1::INST);
            let mode = (modes.find(|&mode| mode as u32 == code))
                .ok_or_else(|| format!("unknown ALU clause opcode {code:#x}"))?;
            let locks = LOCKS.map(|[mode, buffer, line]| {
                (get(mode) != 0).then(|| Lock { buffer: get(buffer), line: get(line) })
            });
            return Ok(Control {
                operation: Operation::Alu { mode, slots, locks },
                address: Some(address),
            });
        }
        let code = get(&word1::CF_INST_EARLY) | get(&word1::CF_INST_LATE);
        let address = Some(get(&word0::ADDR_EARLY) | get(&word0::ADDR_LATE));
        if let Some(branch) = Branch::ALL.into_iter().find(|&branch| branch as u32 == code) {
            let operation = Operation::Branch { branch, pops: get(&word1::POP_COUNT) };
            return Ok(Control { operation, address });
        }
        if let Some(cache) = [Cache::Texture, Cache::Vertex].into_iter().find(|&c| c as u32 == code)
        {
            let count =
                get(&word1::COUNT_EARLY) | get(&word1::COUNT_3) << 3 | get(&word1::COUNT_LATE);
            return Ok(Control {
                operation: Operation::Fetch { cache, fetches: count + 1 },
                address,
            });
        }
        let operation = match code {
            0 if words == [0, 0] => Operation::Pad,
            0 if get(&word1::END_OF_PROGRAM) == 1 && !gpu.has(cap::CAYMAN) => Operation::End,
            CAYMAN_END if gpu.has(cap::CAYMAN) => Operation::End,
            CALL_FS => Operation::CallFetchShader,
            _ => Operation::Output(
                Transfer::decode(gpu, words)
                    .ok_or_else(|| format!("unknown control-flow instruction, opcode {code:#x}"))?,
            ),
        };
        Ok(Control { operation, address: None })
    }
}

/// The address and length of the ALU clause that these words run, whatever else they do.
pub fn alu_clause(gpu: &Gpu, words: &[u32]) -> Option<(u32, u32)> {
    /// The first half of a four-word instruction, which holds two more locks and no address.
    const EXTENDED: u32 = 12;
    let code = alu_word1::INST.get(gpu, words);
    (code >= AluMode::Plain as u32 && code != EXTENDED)
        .then(|| (alu_word0::ADDRESS.get(gpu, words), alu_word1::COUNT.get(gpu, words) + 1))
}

pub fn layouts(gpu: &Gpu, words: &[u32]) -> [&'static Register; 2] {
    if alu_clause(gpu, words).is_some() {
        return [&alu_word0::WORD, &alu_word1::WORD];
    }
    match Transfer::decode(gpu, words).map(|transfer| transfer.form.kind.layouts()) {
        Some(&[first, second]) => [first, second],
        _ => [&word0::WORD, &word1::WORD],
    }
}

impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = self.address.map_or("?".into(), |address| address.to_string());
        match self.operation {
            Operation::Branch { branch, .. } if branch.belongs_to_loop() => {
                write!(out, "{} @{address}", branch.name())
            }
            Operation::Branch { branch, pops } => {
                write!(out, "{} @{address} POP:{pops}", branch.name())
            }
            Operation::Alu { mode, slots, locks } => {
                let suffix = match mode {
                    AluMode::Plain => "",
                    AluMode::PushBefore => "_PUSH_BEFORE",
                    AluMode::PopAfter => "_POP_AFTER",
                };
                let [first, second] =
                    locks.map(|lock| lock.map_or(String::new(), |l| l.to_string()));
                write!(out, "ALU{suffix} {}, @{address}, KC0[{first}], KC1[{second}]", slots - 1)
            }
            Operation::Fetch { cache, fetches } => {
                let name = if cache == Cache::Texture { "TEX" } else { "VTX" };
                write!(out, "{name} {} @{address}", fetches - 1)
            }
            Operation::Output(transfer) => transfer.list(out),
            Operation::CallFetchShader => out.write_str("CALL_FS"),
            Operation::End => out.write_str("CF_END"),
            Operation::Pad => out.write_str("PAD"),
        }
    }
}
