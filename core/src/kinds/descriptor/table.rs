//! A GPU's directives, prepared once so that a block is quick to read, check and print.

use std::sync::OnceLock;

use super::WORDS;
pub use super::spec::Role;
use super::spec::{self, PREFIX, ROLE_NAMES, Spec};
use crate::register::kernel::USER_SGPRS;
use crate::target::Gpu;

/// More than any GPU has, and few enough for a bit each in a `u64`.
pub const MOST_DIRECTIVES: usize = 64;

#[derive(Debug)]
pub struct Slot {
    /// Where its field is. Without one, `max` is 0.
    pub word: usize,
    pub lsb: u8,
    pub max: u32,
    /// The most that it takes by itself. Counts are judged with the rest of the block.
    pub most: u32,
    /// The directive as it is written, without the indent and the value.
    pub text: String,
}

/// In the compiler's order.
#[derive(Debug)]
pub struct Table {
    pub specs: Vec<Spec>,
    pub slots: Vec<Slot>,
    pub defaults: [u32; MOST_DIRECTIVES],
    /// The switches that load user SGPRs, each with how many.
    pub user_switches: Vec<(usize, u32)>,
    by_role: [Option<usize>; ROLE_NAMES.len()],
}

impl Table {
    pub fn of(gpu: &Gpu) -> &'static Table {
        static BY_MACHINE: [OnceLock<Box<Table>>; 256] = [const { OnceLock::new() }; 256];
        BY_MACHINE[usize::from(gpu.elf_machine)].get_or_init(|| Box::new(Table::new(gpu)))
    }

    fn new(gpu: &Gpu) -> Table {
        let mut specs: Vec<Spec> = Vec::new();
        for spec in spec::all().filter(|spec| gpu.has(spec.on())) {
            specs.insert(
                specs.partition_point(|known| known.directive.order < spec.directive.order),
                spec,
            );
        }
        let position = |name: &str| specs.iter().position(|spec| spec.directive.name == name);
        let slot = |spec: &Spec| {
            let (word, lsb, max) =
                spec.place.map_or((0, 0, 0), |(word, field)| (word, field.lsb, field.max()));
            let text = format!("{PREFIX}{}", spec.directive.name);
            Slot { word, lsb, max, most: max.max(1), text }
        };
        let mut table = Table {
            slots: specs.iter().map(slot).collect(),
            defaults: std::array::from_fn(|index| {
                specs.get(index).map_or(0, |spec| spec.directive.default)
            }),
            user_switches: USER_SGPRS
                .iter()
                .filter_map(|field| Some((position(field.directive?.name)?, field.steps())))
                .collect(),
            by_role: ROLE_NAMES.map(position),
            specs,
        };
        let counts = [Role::Vgprs, Role::Sgprs, Role::AccumOffset, Role::UserSgprCount]
            .map(|role| (role, u32::MAX));
        for (role, most) in
            counts.into_iter().chain([(Role::PreloadLength, gpu.family.max_user_sgprs)])
        {
            if let Some(index) = table.index_of(role) {
                table.slots[index].most = most;
            }
        }
        table
    }

    pub fn index_of(&self, role: Role) -> Option<usize> {
        self.by_role[role as usize]
    }

    /// Each directive's bits in a descriptor's words.
    pub fn unpack(&self, words: &[u32; WORDS.len()]) -> [u32; MOST_DIRECTIVES] {
        let mut bits = [0; MOST_DIRECTIVES];
        for (bits, slot) in bits.iter_mut().zip(&self.slots) {
            *bits = (words[slot.word] >> slot.lsb) & slot.max;
        }
        bits
    }

    pub fn pack(&self, bits: &[u32; MOST_DIRECTIVES]) -> [u32; WORDS.len()] {
        let mut words = [0; WORDS.len()];
        for (bits, slot) in bits.iter().zip(&self.slots) {
            words[slot.word] |= (bits & slot.max) << slot.lsb;
        }
        words
    }
}
