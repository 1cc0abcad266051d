//! Every layout as data, for emulators and drivers. `docs/cli.md` describes the JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Target;
use super::sizes::GpuRow;
use crate::bits::Field;
use crate::document::{Form, Kind, Layout, Size, Value};
use crate::isa::{InstructionSet, OpcodeRow};
use crate::kinds;
use crate::register::Register;
use crate::run;
use crate::target::{Cap, GPUS, Gpu};

/// What [`tables`] gives. Serialize it.
#[derive(Debug, Serialize)]
pub struct Tables {
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'static str>,
    gpus: Vec<GpuRow>,
    kinds: Vec<KindRow>,
    registers: Vec<RegisterRow>,
    /// Only for one processor, in its own wave size.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opcodes: Vec<RunnableRow>,
}

#[derive(Debug, Serialize)]
struct RunnableRow {
    #[serde(flatten)]
    opcode: OpcodeRow,
    /// Whether a run models it.
    runs: bool,
}

fn opcodes(set: &'static InstructionSet) -> impl Iterator<Item = RunnableRow> {
    set.opcodes().iter().map(move |opcode| RunnableRow {
        opcode: OpcodeRow::of(opcode),
        runs: run::is_modelled(opcode, set.gpu, set.wave_size),
    })
}

/// The processors that a row holds on. Tables for one processor leave it out.
#[derive(Debug, Serialize)]
struct On {
    #[serde(skip_serializing_if = "Option::is_none")]
    gpus: Option<Vec<&'static str>>,
}

#[derive(Debug, Serialize)]
struct KindRow {
    name: &'static str,
    about: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<usize>,
    words: Vec<WordRow>,
    values: Vec<ValueRow>,
    #[serde(flatten)]
    on: On,
}

#[derive(Debug, Serialize)]
struct WordRow {
    register: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<usize>,
    /// The types of AQL packet that have the word.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    types: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct ValueRow {
    name: &'static str,
    meaning: &'static str,
    fields: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<ChoiceRow>,
}

#[derive(Debug, Serialize)]
struct ChoiceRow {
    name: String,
    bits: u64,
    #[serde(flatten)]
    on: On,
}

#[derive(Debug, Serialize)]
struct RegisterRow {
    name: &'static str,
    about: &'static str,
    bits: u8,
    addresses: Vec<AddressRow>,
    fields: Vec<FieldRow>,
    #[serde(flatten)]
    on: On,
}

#[derive(Debug, Serialize)]
struct AddressRow {
    address: u32,
    #[serde(flatten)]
    on: On,
}

#[derive(Debug, Serialize)]
struct FieldRow {
    name: &'static str,
    msb: u8,
    lsb: u8,
    meaning: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    alias: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    directive: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<usize, &'static str>,
    #[serde(flatten)]
    on: On,
}

/// Every size, kind, register, field and value name: for one processor, or for all of them.
///
/// ```
/// let json = serde_json::to_value(wavebits::tables(Some("gfx1100".parse()?))).unwrap();
/// assert_eq!(json["registers"][0]["name"], "COMPUTE_PGM_RSRC1");
/// assert_eq!(json["registers"][0]["fields"][0]["msb"], 5);
/// # Ok::<(), wavebits::Diagnostic>(())
/// ```
pub fn tables(target: Option<Target>) -> Tables {
    let scope = Scope(target.map(|target| target.0.gpu));
    let registers = kinds::all_words().into_iter();
    let set = scope.0.and_then(|gpu| InstructionSet::of(gpu, gpu.default_wave_size()).ok());
    Tables {
        target: scope.0.map(|gpu| gpu.name),
        gpus: scope.gpus().map(GpuRow::of).collect(),
        kinds: kinds::ALL.iter().filter_map(|kind| scope.kind(kind)).collect(),
        registers: registers.filter_map(|register| scope.register(register)).collect(),
        opcodes: set.into_iter().flat_map(opcodes).collect(),
    }
}

/// One processor, or all. Its methods give `None` for a row that holds on none of them.
struct Scope(Option<&'static Gpu>);

impl Scope {
    fn gpus(&self) -> impl Iterator<Item = &'static Gpu> {
        GPUS.iter().filter(|&gpu| self.0.is_none_or(|only| only == gpu))
    }

    fn those_with(&self, capabilities: &[Cap]) -> Option<On> {
        let gpus = self.gpus().filter(|gpu| capabilities.iter().all(|&each| gpu.has(each)));
        let names: Vec<&str> = gpus.map(|gpu| gpu.name).collect();
        (!names.is_empty()).then(|| self.on(names))
    }

    fn on(&self, names: Vec<&'static str>) -> On {
        On { gpus: self.0.is_none().then_some(names) }
    }

    fn kind(&self, kind: &Kind) -> Option<KindRow> {
        let mut words = Vec::new();
        for (index, register) in kind.words().enumerate() {
            let place = match kind.layout {
                Layout::Fixed(places) => places.get(index).map(|&(_, offset)| (offset, Vec::new())),
                Layout::Walk(_) => kinds::aql::place_of(register),
            };
            let (offset, types) = place.unzip();
            if self.those_with(&[kind.on, register.on]).is_some() {
                words.push(WordRow {
                    register: register.name,
                    offset,
                    types: types.unwrap_or_default(),
                });
            }
        }
        Some(KindRow {
            name: kind.key,
            about: kind.about,
            bytes: if let Size::Bytes(size) = kind.size { Some(size) } else { None },
            words,
            values: kind.values.iter().filter_map(|value| self.value(kind, value)).collect(),
            on: self.those_with(&[kind.on])?,
        })
    }

    fn value(&self, kind: &Kind, value: &Value) -> Option<ValueRow> {
        let pieces = value.form.pieces();
        let mut fields = Vec::new();
        for piece in &pieces {
            for register in piece.registers() {
                let is_own =
                    kind.words().any(|own| own == *register) || kind.words().next().is_none();
                if is_own && self.gpus().any(|gpu| register.field(gpu, piece.name).is_some()) {
                    fields.push(format!("{}.{}", register.name, piece.name));
                }
            }
        }
        if fields.is_empty() && !pieces.is_empty() {
            return None;
        }
        let choices = self.choices(kind, &value.form);
        Some(ValueRow { name: value.name, meaning: value.meaning, fields, choices })
    }

    /// The names that go with several fields together, as a format's do.
    fn choices(&self, kind: &Kind, form: &Form) -> Vec<ChoiceRow> {
        let names = match form {
            Form::Choice(_, names) => names,
            Form::When(_, inner) => return self.choices(kind, inner),
            _ => return Vec::new(),
        };
        let mut gpus_by_choice: BTreeMap<(u64, String), Vec<&str>> = BTreeMap::new();
        for gpu in self.gpus().filter(|gpu| gpu.has(kind.on)) {
            for (name, bits) in names(gpu) {
                gpus_by_choice.entry((*bits, name.clone())).or_default().push(gpu.name);
            }
        }
        let row = |((bits, name), gpus)| ChoiceRow { name, bits, on: self.on(gpus) };
        gpus_by_choice.into_iter().map(row).collect()
    }

    fn register(&self, register: &Register) -> Option<RegisterRow> {
        let address = |&(on, address): &(Cap, u32)| {
            Some(AddressRow { address, on: self.those_with(&[register.on, on])? })
        };
        let mut fields: Vec<FieldRow> =
            register.rows().filter_map(|field| self.field(register, field)).collect();
        fields.sort_by_key(|field| field.lsb);
        Some(RegisterRow {
            name: register.name,
            about: register.title,
            bits: register.width,
            addresses: register.addresses.iter().filter_map(address).collect(),
            fields,
            on: self.those_with(&[register.on])?,
        })
    }

    fn field(&self, register: &Register, field: &Field) -> Option<FieldRow> {
        let directive = field.directive.filter(|it| self.those_with(&[field.on, it.on]).is_some());
        let names = field.values.iter().copied().enumerate();
        Some(FieldRow {
            name: field.name,
            msb: field.msb,
            lsb: field.lsb,
            meaning: field.meaning,
            alias: field.alias,
            directive: directive.map(|directive| format!(".amdhsa_{}", directive.name)),
            values: names.filter(|(_, name)| !name.is_empty()).collect(),
            on: self.those_with(&[register.on, field.on])?,
        })
    }
}
