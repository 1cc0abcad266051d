//! The words that frame a packet.

use super::opcodes;
use crate::bits::{Field, field, flag};
use crate::register::{Register, dispatch};
use crate::target::cap;

pub const fn word(
    name: &'static str,
    title: &'static str,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on: cap::ALL, width: 32, addresses: &[], fields }
}

#[rustfmt::skip]
mod rows {
    use super::*;

    pub const TYPE: Field = field("TYPE", 31, 30, "Packet type", "3 is a command with an opcode, and 2 is one word of padding.").values(&["type 0", "type 1", "padding", "command"]);
    pub const COUNT: Field = field("COUNT", 29, 16, "Body words less one", "How many words follow the header, less one.");
    pub const OPCODE: Field = field("IT_OPCODE", 15, 8, "Opcode", "Which command this is.").values(&opcodes::NAMES);

    pub static HEADER: Register = word("PM4_HEADER", "What the packet is, and how long", &[&[
        flag("PREDICATE", 0, "Predicated", "The packet is skipped when the predicate that an earlier packet set is false."),
        flag("SHADER_TYPE", 1, "Compute", "The packet is for the compute pipeline, not the graphics one."),
        flag("RESET_FILTER_CAM", 2, "Reset filter", "The pair packets need it set on the graphics queue."),
        OPCODE, COUNT, TYPE,
    ]]);
    pub static OFFSET: Register = word("PM4_OFFSET", "Which register comes next", &[&[
        field("REG_OFFSET", 15, 0, "Register", "The register's place in its space, in words."),
        field("INDEX", 31, 16, "Index", "Asks the firmware for special handling of some registers. Mesa uses bits 31:28."),
    ]]);
    pub static OFFSETS: Register = word("PM4_OFFSETS", "Which two registers come next", &[&[
        field("REG_OFFSET_0", 15, 0, "First register", "The first register's place in its space, in words."),
        field("REG_OFFSET_1", 31, 16, "Second register", "The second register's place in its space, in words."),
    ]]);
    pub static DATA: Register = word("PM4_DATA", "A word of a packet's body", &[&[
        field("DATA", 31, 0, "Data", "Its meaning depends on the packet, and is not decoded here."),
    ]]);
}

pub use rows::*;

/// The body of DISPATCH_DIRECT, which the command processor copies to these registers.
pub static DISPATCH_BODY: [&Register; 4] =
    [&dispatch::DIM_X, &dispatch::DIM_Y, &dispatch::DIM_Z, &dispatch::INITIATOR];
