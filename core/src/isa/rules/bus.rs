//! The constant bus, which brings a vector instruction its scalar values.

use crate::diagnostic::Diagnostic;
use crate::isa::class::Implicit;
use crate::isa::codes::VECTOR;
use crate::isa::format::Format;
use crate::isa::instruction::Instruction;
use crate::isa::operand::{File, Registers, Role, Source, Value};
use crate::isa::slot::{Holds, Slot};
use crate::target::cap::{GFX10, GFX125};
use crate::text;

/// More than any instruction has: six sources of a pair, and one that is implied.
const MOST: usize = 8;

fn limit(instruction: &Instruction) -> usize {
    let gpu = instruction.gpu();
    match instruction.name() {
        "v_lshlrev_b64" => 1,
        "v_lshrrev_b64" | "v_ashrrev_i64" if !gpu.has(GFX125) => 1,
        _ => 1 + usize::from(gpu.has(GFX10.onward())),
    }
}

fn implied(part: &Instruction) -> Option<Value> {
    let (file, count) = match part.opcode.reads {
        reads if reads.has(Implicit::VCC) => (File::Vcc, 2),
        reads if reads.has(Implicit::M0) && part.opcode.format != Format::Vintrp => (File::M0, 1),
        _ => return None,
    };
    Some(Value::Registers(Registers { file, first: 0, count }))
}

/// What a source puts on the bus. A literal counts once for each size that it is read at.
fn sent(part: &Instruction, slot: &Slot) -> Option<Value> {
    let is_source = matches!(slot.holds, Holds::Operand(Role::Src0 | Role::Src1 | Role::Src2));
    if !is_source || part.code(slot)? & VECTOR != 0 {
        return None;
    }
    let operand = part.operand_in(slot)?;
    match operand.value {
        Value::Registers(_) if slot.place.runs().is_empty() => None,
        Value::Source(Source::LdsDirect) | Value::Null | Value::Inline(_) => None,
        Value::Literal(_) => Some(Value::Literal(operand.dwords.into())),
        value => Some(value),
    }
}

pub fn check(instruction: &Instruction) -> Result<(), Diagnostic> {
    let (mut values, mut count) = ([Value::Null; MOST], 0);
    for part in instruction.parts() {
        let named = part.opcode.form.coded.iter().filter_map(|slot| sent(&part, slot));
        for value in named.chain(implied(&part)) {
            if !values[..count].contains(&value) && count < MOST {
                values[count] = value;
                count += 1;
            }
        }
    }
    let limit = limit(instruction);
    let lane = || instruction.operand(Role::Src1)?.registers();
    if count <= limit
        || (instruction.name() == "v_writelane_b32"
            && lane().is_some_and(|lane| lane.file == File::M0))
    {
        return Ok(());
    }
    let spell = |value: &Value| match value {
        Value::Registers(registers) => registers.to_string(),
        Value::Literal(_) => "a literal".to_owned(),
        _ => "a hardware value".to_owned(),
    };
    let names: Vec<String> = values[..count].iter().map(spell).collect();
    let message = format!(
        "an operand too many on the constant bus: this reads {}, and the bus carries {limit} here",
        text::list(&names, "and")
    );
    Err(Diagnostic::error("constant-bus", message).help("copy one of them to a VGPR first"))
}
