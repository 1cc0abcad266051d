//! The values of an `.amdhsa_kernel` block, and the bytes that they make.

use super::layout::{SIZE, bytes_of, words_of};
use super::table::Role::{self, *};
use super::table::{MOST_DIRECTIVES, Table};
use crate::document::{Document, Typed};
use crate::kinds::program::Sgprs;
use crate::register::fields;
use crate::target::{Target, cap};

#[derive(Clone, Debug)]
pub struct Block {
    pub target: Target,
    pub table: &'static Table,
    /// By index in the table. A directive that is not written has its default.
    pub values: [u32; MOST_DIRECTIVES],
    /// A bit for each directive that is written.
    written: u64,
}

impl Block {
    pub fn new(target: Target) -> Block {
        let table = Table::of(target.gpu);
        Block { target, table, values: table.defaults, written: 0 }
    }

    /// The block that the compiler would print for a descriptor.
    pub fn of(document: &Document) -> Block {
        let (target, table) = (document.target, Table::of(document.gpu()));
        // At first the counts are their fields' bits.
        let mut block = Block {
            target,
            table,
            values: table.unpack(&words_of(document.bytes())),
            written: u64::MAX,
        };
        let sgprs = Sgprs::spelling(document, block.value(Sgprs), block.sgpr_floor());
        let allocated = (block.value(Vgprs) + 1) * target.gpu.vgpr_granule(block.wave_size());
        let typed_vgprs = document.typed.vgprs.and_then(|_| document.amount(fields::VGPRS));
        let vgprs = typed_vgprs.unwrap_or(allocated);
        let states_xnack = document.cov < 6 && target.gpu.has(cap::XNACK);
        let dynamic_stack =
            Some(block.value(DynamicStack)).filter(|&used| document.cov > 4 || used > 0);
        for (role, value) in [
            (Vgprs, Some(vgprs)),
            (Sgprs, Some(sgprs.count)),
            (AccumOffset, Some(4 * (block.value(AccumOffset) + 1))),
            (DynamicStack, dynamic_stack),
            (ReserveVcc, Some(sgprs.vcc.into())),
            (ReserveFlatScratch, Some(sgprs.flat_scratch.into())),
            (ReserveXnackMask, states_xnack.then_some(target.xnack_possible().into())),
        ] {
            match (table.index_of(role), value) {
                (Some(index), Some(value)) => block.write(index, value),
                (Some(index), None) => block.written &= !(1 << index),
                (None, _) => {}
            }
        }
        block
    }

    pub fn write(&mut self, index: usize, value: u32) {
        self.values[index] = value;
        self.written |= 1 << index;
    }

    pub fn is_written(&self, index: usize) -> bool {
        self.written >> index & 1 == 1
    }

    pub fn written(&self, role: Role) -> Option<u32> {
        self.table
            .index_of(role)
            .filter(|&index| self.is_written(index))
            .map(|index| self.values[index])
    }

    /// What is written, or the default; 0 for a directive that the GPU lacks.
    pub fn value(&self, role: Role) -> u32 {
        self.table.index_of(role).map_or(0, |index| self.values[index])
    }

    pub fn wave_size(&self) -> u32 {
        if self.value(Wave32) == 1 { 32 } else { 64 }
    }

    pub fn vgpr_bits(&self) -> u32 {
        self.value(Vgprs).saturating_sub(1) / self.target.gpu.vgpr_granule(self.wave_size())
    }

    pub fn enabled_user_sgprs(&self) -> u32 {
        let switches =
            self.table.user_switches.iter().map(|&(index, sgprs)| sgprs * self.values[index]);
        switches.sum::<u32>() + self.value(PreloadLength)
    }

    pub fn user_sgprs(&self) -> u32 {
        self.written(UserSgprCount).unwrap_or_else(|| self.enabled_user_sgprs())
    }

    fn sgpr_floor(&self) -> u32 {
        if self.value(PreloadLength) > 0 { self.user_sgprs() } else { 0 }
    }

    pub fn sgprs(&self) -> Sgprs {
        Sgprs {
            count: self.value(Sgprs),
            vcc: self.value(ReserveVcc) != 0,
            flat_scratch: self.written(ReserveFlatScratch) != Some(0),
            floor: self.sgpr_floor(),
        }
    }

    /// What the bytes forget.
    pub fn typed(&self) -> Typed {
        let switched_off = |role: Role| (self.written(role) == Some(0)).then_some(false);
        Typed {
            vgprs: self.written(Vgprs),
            sgprs: self.written(Sgprs),
            reserve_vcc: switched_off(ReserveVcc),
            reserve_flat_scratch: switched_off(ReserveFlatScratch),
            ..Typed::default()
        }
    }

    /// Encodes without judging; see [`Block::check`].
    pub fn bytes(&self) -> [u8; SIZE] {
        let mut bits = self.values;
        for (role, derived) in [
            (Vgprs, self.vgpr_bits()),
            (Sgprs, self.sgprs().bits(self.target)),
            (AccumOffset, self.value(AccumOffset).saturating_sub(1) / 4),
            (UserSgprCount, self.user_sgprs()),
        ] {
            if let Some(index) = self.table.index_of(role) {
                bits[index] = derived;
            }
        }
        bytes_of(self.table.pack(&bits))
    }
}
