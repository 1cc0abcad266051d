"""The slots of the numbers and names that stand among an instruction's operands."""

import re
from collections.abc import Callable

from sample import Sample, Slot, only_bit, tokens

# Operands with a syntax of their own, by how they print.
SYNTAXES = {
    "vmcnt": "waitcnt",
    "depctr": "depctr",
    "hwreg": "hwreg",
    "sendmsg": "message",
    "instid": "delay",
    "gpr_idx": "indexing",
}
PC_RELATIVE = 4


def value_bits(sample: Sample, index: int, width: int = 32) -> list[int | None]:
    return [only_bit(sample.difference(index, 0, 1 << bit)) for bit in range(width)]


def named(names: dict[int, str]) -> str:
    return ";".join(f"{value}:{name}" for value, name in names.items())


def limits(sample: Sample, index: int, slot: Slot, spell: Callable[[int], str]) -> None:
    """The values that the assembler takes. Beyond its field's width it may drop bits in silence."""
    width = sum(bit is not None for bit in slot.bits)
    half = 1 << width - 1
    possible = (2 * half - 1, half - 1, half // 2 - 1)
    slot.facts["max"] = next((value for value in possible if sample.assemble(spell(value))), 0)
    negative = sample.assemble(spell(-1))
    if negative and (slot.name != "Offset" or "-" in negative.text):
        slot.facts["min"] = -half
    if slot.name == "Offset" and ("min" in slot.facts or "-" in sample.print({index: 2 * half - 1})):
        slot.facts |= {"max": min(int(slot.facts["max"]), half - 1), "signed": ""}


def message_names(sample: Sample, index: int) -> str:
    values = [number | stream << 8 for stream in range(4) for number in range(256)]
    texts = {
        value: re.sub(r".*sendmsg\(|[ )]", "", sample.print({index: value})) for value in values
    }
    return named({value: text for value, text in texts.items() if text.startswith("MSG_")})


def delay_names(sample: Sample, index: int) -> str:
    values = [*range(1, 16), *range(16, 128, 16)]
    found = {value: re.search(r"\((\w+)\)", sample.print({index: value})) for value in values}
    return named({value: name[1] for value, name in found.items() if name})


def immediate_slot(sample: Sample, index: int, place: int) -> Slot:
    operand = sample.opcode.operands[index]
    token = "".join(sample.tokens[place : place + 1])
    if token.startswith("attr"):
        return Slot(
            "Attr", "attribute", value_bits(sample, index + 1, 2) + value_bits(sample, index, 6)
        )
    slot = Slot("Immediate", "", value_bits(sample, index))
    if operand.name == "tgt" or token == "p10":
        names = {
            value: tokens(sample.print({index: value}))[place]
            for value in range(64 if operand.name == "tgt" else 3)
        }
        slot.name, slot.style = (
            ("Target", "target") if operand.name == "tgt" else ("Param", "choice")
        )
        slot.facts["names"] = named(
            {value: name for value, name in names.items() if "invalid" not in name}
        )
        return slot
    printed = sample.print({index: 1})
    slot.style = next(
        (style for mark, style in SYNTAXES.items() if re.search(f" {mark}\\w*\\(", printed)), ""
    )
    if slot.style in ("message", "delay"):
        slot.facts["names"] = (message_names if slot.style == "message" else delay_names)(
            sample, index
        )
    if slot.style:
        return slot
    if operand.name == "offset":
        slot.name = "Offset"
    small, large = (tokens(sample.print({index: value}))[place] for value in (5, 100))
    slot.style = "hex" if small == "0x5" else "small" if large == "0x64" else "decimal"
    if operand.type == PC_RELATIVE:
        slot.style = "branch"
    if sample.tokens[0] == "s_version":
        slot.style = "version"
    if not token:
        slot.facts["optional"] = ""
    elif slot.name == "Offset" and sample.assemble(sample.replaced(place, "")):
        slot.facts |= {"optional": "", "always": ""}
    limits(
        sample,
        index,
        slot,
        lambda value: f"{sample.text} {value}" if not token else sample.replaced(place, str(value)),
    )
    return slot
