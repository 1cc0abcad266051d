//! What an access costs: conflicts between LDS banks, and the cache lines of global memory.
//! `docs/run.md` names the sources.

use crate::run::state::{Spot, Touch};
use crate::target::{Gpu, cap};

/// How LDS serves one instruction. Lanes take turns in phases, and only those of one phase can
/// conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Banks {
    /// Each is 4 bytes wide.
    pub count: u32,
    /// The words at each of a lane's addresses.
    words: u32,
    /// The touches that those words make.
    pieces: u8,
    /// Reads of 3 or 4 words group their lanes in fours from here and there.
    is_scattered: bool,
}

/// The conflicts of one access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conflicts {
    /// The cycles that they add.
    pub cycles: u32,
    /// The most words that one bank has to serve in one phase.
    pub ways: u32,
}

impl Banks {
    pub fn new(gpu: &Gpu, words: u8, pieces: u8, is_read: bool) -> Banks {
        let words = u32::from(words);
        let is_wide = gpu.has(cap::CDNA4) && is_read && words != 3;
        Banks {
            count: if is_wide { 64 } else { 32 },
            words,
            pieces,
            is_scattered: is_read && words > 2,
        }
    }

    pub fn bank(self, address: u32) -> u32 {
        address / 4 % self.count
    }

    /// Each address of a two-address instruction has phases of its own.
    pub fn phase(self, touch: Touch) -> u32 {
        const FOURS_OF_32_BANKS: [u32; 8] = [0, 1, 2, 3, 1, 0, 3, 2];
        const FOURS_OF_64_BANKS: [u32; 8] = [0, 1, 1, 0, 1, 0, 0, 1];
        let lane = u32::from(touch.lane);
        let lanes_in_phase = self.count / self.words.next_power_of_two();
        let fours = if self.count == 64 { FOURS_OF_64_BANKS } else { FOURS_OF_32_BANKS };
        let own = match self.is_scattered {
            true => lane / 32 * (32 / lanes_in_phase) + fours[lane as usize / 4 % 8],
            false => lane >> lanes_in_phase.ilog2(),
        };
        own + if touch.piece >= self.pieces { 64 / lanes_in_phase } else { 0 }
    }

    /// Lanes that use the same word share it, and do not conflict.
    pub fn conflicts(self, touches: &[Touch]) -> Conflicts {
        let words = || {
            touches.iter().filter_map(|&touch| match touch.spot {
                Spot::Lds(address) => Some((self.phase(touch), self.bank(address), address / 4)),
                _ => None,
            })
        };
        let mut busy = [0_u64; 16];
        let is_plain = words().all(|(phase, bank, _)| {
            let before = busy[phase as usize];
            busy[phase as usize] |= 1 << bank;
            busy[phase as usize] != before
        });
        if is_plain {
            return Conflicts { cycles: 0, ways: u32::from(busy != [0; 16]) };
        }
        let mut served: Vec<(u32, u32, u32)> = Vec::new();
        let mut queues = [[0; 64]; 16];
        for word @ (phase, bank, _) in words() {
            let queue = &mut queues[phase as usize][bank as usize];
            if *queue == 0 || !served.iter().rev().any(|&known| known == word) {
                *queue += 1;
                served.push(word);
            }
        }
        let longest = queues.map(|phase| phase.into_iter().fold(1, u32::max));
        let cycles = longest.iter().map(|ways| ways - 1).sum();
        Conflicts { cycles, ways: longest.into_iter().fold(1, u32::max) }
    }
}

/// Of the L2 cache.
pub fn line_bytes(gpu: &Gpu) -> u64 {
    if gpu.has(cap::GFX6.to(cap::CDNA1)) {
        64
    } else if gpu.has(cap::GFX12) {
        256
    } else {
        128
    }
}

/// How many lines hold the global bytes of an access, whose touches have `size` bytes each.
pub fn lines(touches: &[Touch], size: usize, line_bytes: u64) -> u64 {
    let shift = line_bytes.ilog2();
    let mut lines: Vec<u64> = Vec::new();
    for touch in touches {
        let Spot::Global(first) = touch.spot else { continue };
        for line in [first >> shift, first.wrapping_add(size as u64 - 1) >> shift] {
            if lines.last() != Some(&line) {
                lines.push(line);
            }
        }
    }
    if !lines.is_sorted() {
        lines.sort_unstable();
        lines.dedup();
    }
    lines.len() as u64
}
