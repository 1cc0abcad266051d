//! The register file as the explorer lays it out.

use std::collections::BTreeMap;

use crate::r600::registers::{CONSTANTS_PER_BANK, PARAMETERS, Register, TEMPORARIES};

/// Registers that are drawn together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    pub title: &'static str,
    /// Each with its label.
    pub registers: Vec<(String, Register)>,
}

/// The registers of four channels each.
pub fn banks() -> [Bank; 3] {
    let constants = |title, bank| Bank {
        title,
        registers: (0..CONSTANTS_PER_BANK)
            .map(|n| (format!("[{n}]"), Register::ConstantQuad(bank, n)))
            .collect(),
    };
    let registers = (0..TEMPORARIES).map(|n| (format!("T{n}"), Register::Quad(n))).collect();
    [
        Bank { title: "Temporaries", registers },
        constants("Constants, KC0", 0),
        constants("Constants, KC1", 1),
    ]
}

/// The registers that are not rows of four channels.
pub fn loose_registers() -> [Bank; 2] {
    use Register::{Literal, Parameter, PreviousVector, Special};
    let special =
        Register::all().filter(|r| matches!(r, Literal(_) | PreviousVector(_) | Special(_)));
    let parameters = (0..PARAMETERS).map(|n| (format!("[{n}]"), Parameter(n)));
    [
        Bank { title: "Special", registers: special.map(|r| (r.to_string(), r)).collect() },
        Bank { title: "Interpolation parameters, ARRAY_BASE", registers: parameters.collect() },
    ]
}

/// The cells that `registers` cover, each with the position of the one that covers it. An indexed
/// register is drawn where it points when AR.x is 0.
pub fn cells(registers: impl IntoIterator<Item = Register>) -> BTreeMap<Register, usize> {
    let cell = |part| match part {
        Register::Indexed(number, channel) => Register::Temporary(number, channel),
        _ => part,
    };
    let covered = |(index, register): (usize, Register)| {
        register.parts().into_iter().map(move |part| (cell(part), index))
    };
    registers.into_iter().enumerate().flat_map(covered).collect()
}
