//! What a wave has when it starts.

use super::register::{EXEC, Register, SGPRS, Set, TTMPS, VGPRS};
use crate::document::Document;
use crate::kernel::lint::PRELOAD_SKIP_BYTES;
use crate::launch::values::{self, LaunchValue};
use crate::register::fields;
use crate::target::cap;

pub struct Start {
    pub values: Vec<LaunchValue>,
    /// The registers that hold something.
    pub set: Set,
}

fn first_of(value: &LaunchValue) -> Register {
    let file = match value.place.file {
        "s" => SGPRS,
        "v" => VGPRS,
        _ => TTMPS,
    };
    Register(file.start + value.place.first as u16)
}

impl Start {
    /// Of code whose launch is not known.
    pub const UNKNOWN: Start = Start { values: Vec::new(), set: Set::ALL };

    pub fn of(bits: &Document) -> Start {
        if !bits.is_kernel() {
            return Start::UNKNOWN;
        }
        let mut values = values::of(bits);
        values.retain(|value| ![values::PADDING, values::AGPRS].contains(&value.holds));
        let mut set = Set::EMPTY;
        let held = values.iter().map(|it| first_of(it).0..first_of(it).0 + it.place.count as u16);
        for register in held.chain([EXEC, TTMPS]).flatten() {
            set.put(Register(register), true);
        }
        Start { values, set }
    }

    pub fn value_in(&self, register: Register) -> Option<&LaunchValue> {
        let holds = |value: &&LaunchValue| {
            u32::from(register.0.wrapping_sub(first_of(value).0)) < value.place.count
        };
        self.values.iter().find(holds)
    }

    /// The first register of the value with this name.
    pub fn place_of(&self, name: &str) -> Option<(Register, &LaunchValue)> {
        self.values.iter().find(|value| value.holds == name).map(|value| (first_of(value), value))
    }
}

/// How far past the entry a wave starts.
pub fn offset(bits: &Document) -> u32 {
    let skips = bits.is_set(fields::PRELOAD_LENGTH) && !bits.gpu().has(cap::GFX125.onward());
    if skips { PRELOAD_SKIP_BYTES as u32 } else { 0 }
}
