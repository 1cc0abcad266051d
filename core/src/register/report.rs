//! A word field by field, as JSON has it.

use serde::Serialize;

use super::Word;
use crate::bits::Field;
use crate::scale;
use crate::target::Gpu;

/// A register and its value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RegisterReport {
    /// The hardware's name, or `UNKNOWN`.
    pub name: &'static str,
    /// The byte address. A descriptor's smaller words have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<u32>,
    /// All of its bits.
    pub value: u32,
    /// Every bit from 0 up, reserved runs included.
    pub fields: Vec<FieldReport>,
}

/// A run of bits and what it says.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldReport {
    /// The hardware's name, or `RESERVED`.
    pub name: &'static str,
    /// The highest bit.
    pub msb: u8,
    /// The lowest bit.
    pub lsb: u8,
    /// The bits, shifted down.
    pub value: u32,
    /// What this value stands for, such as "33 to 40 VGPRs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// What the field does.
    pub meaning: &'static str,
}

#[doc(hidden)]
impl RegisterReport {
    pub fn new(gpu: &Gpu, word: Word, wave_size: u32) -> RegisterReport {
        let report = |field: &Field| FieldReport {
            name: field.name,
            msb: field.msb,
            lsb: field.lsb,
            value: field.get(word.value),
            reading: scale::reading(field, field.get(word.value), gpu, wave_size),
            meaning: field.meaning,
        };
        let fields = word.register.layout(gpu).iter().map(report).collect();
        RegisterReport {
            name: word.register.name,
            address: word.address,
            value: word.value,
            fields,
        }
    }
}
