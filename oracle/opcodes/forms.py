"""An opcode's row: its name and number, and the form that it shares with others."""

import re
from typing import NamedTuple

from families import format_of, formats, gathered, mask_of, positions
from immediates import immediate_slot
from instances import address_sizes, group, is_sized_image
from llvm import register
from modifiers import modifier_slots
from registers import CONSTANTS, constant_slot, fixed_register, register_slots
from sample import Sample, Slot, only_bit, tokens

# By the bits of LLVM's SIInstrFlags, and of its MCID::Flag.
TARGET_CLASSES = {0: "SALU", 14: "SDWA", 16: "TRANS", 19: "SMEM", 23: "EXPORT", 25: "DS", 32: "VM_CNT", 33: "EXP_CNT",
                  34: "LGKM_CNT", 51: "GLOBAL", 55: "DOT", 56: "SCRATCH", 57: "ATOMIC", 58: "ATOMIC"}  # fmt: skip
MAY_LOAD, MAY_STORE = 19, 20
BARRIER = 37  # an OperandType
NAMED_CLASSES = {
    "VALU": "v_", "FLAT": "flat_", "BUFFER": "t?buffer_", "IMAGE": "image_", "MFMA": "v_s?mfma", "WMMA": "v_s?wmma",
    "PACKED": "v_pk_", "DUAL": "v_dual_", "ATOMIC": r"\w*atomic", "END": "s_endpgm",
    "BRANCH": "s_c?branch|s_set_?pc|s_rfe|s_add_pc|s_subvector", "CONDITIONAL": "s_cbranch|s_subvector",
    "INDIRECT": "s_(set|swap|add)_?pc|s_rfe|s_cbranch_(g_fork|join)", "CALL": "s_call|s_swap_?pc",
}  # fmt: skip
IMPLICIT = {
    "EXEC": "EXEC",
    "VCC": "VCC",
    "SCC": "SCC",
    "M0": "M0",
    "MODE": "MODE",
    "FLAT_SCR": "FLAT_SCRATCH",
}
IMAGE_FACTS = {5: "extra", 6: "gradients", 7: "g16", 8: "coordinates", 9: "lod", 4: "gather"}
NUMERIC = {"simm16", "sdata", "tgt", "attr", "offset", "src1", "src0", "unnamed", "imm", "immX"}


class Row(NamedTuple):
    name: str
    number: int
    form: str
    slots: tuple[str, ...]


def classes(sample: Sample, name: str) -> list[str]:
    opcode = sample.opcode
    found = {value for bit, value in TARGET_CLASSES.items() if opcode.target_flags >> bit & 1}
    found |= {value for value, pattern in NAMED_CLASSES.items() if re.match(pattern, name)}
    if opcode.index("dpp8") is not None or opcode.index("dpp_ctrl") is not None:
        found.add("DPP8" if "dpp8" in sample.text else "DPP")
    if not found & {"SALU", "VALU", "EXPORT"}:
        loads, stores = opcode.flags >> MAY_LOAD & 1, opcode.flags >> MAY_STORE & 1
        found |= {"LOAD"} if loads else set()
        found |= {"STORE"} if stores else set()
        found |= (
            {"ATOMIC"}
            if "DS" in found and loads and stores and not re.search("gws|bvh|param|direct", name)
            else set()
        )
    return sorted(found)


def places(sample: Sample) -> dict[int, int]:
    """The operand that each token before the modifiers prints, found by changing it."""
    found: dict[int, int] = {}
    for index, operand in enumerate(sample.opcode.operands):
        value = sample.operands[index]
        if operand.tied_to >= 0 or not (
            value < 0 or operand.name in NUMERIC or operand.register_class >= 0
        ):
            continue
        other = tokens(sample.print({index: register("SGPR99") if value < 0 else value + 1}))
        place = next(
            (
                place
                for place, token in enumerate(other)
                if sample.tokens[place : place + 1] != [token]
            ),
            None,
        )
        if place and not re.match(r"\w+:", other[place]):
            found.setdefault(place, index)
    return found


def is_on_side(sample: Sample, place: int, side: str) -> bool:
    return not side or (place < sample.tokens.index("::")) == (side == "X")


def operand_slots(sample: Sample, side: str) -> tuple[list[Slot], list[int], list[str]]:
    """Also the operands and the tokens that are left for modifiers."""
    printed_by = places(sample)
    slots: list[Slot] = []
    words = []
    for place, token in list(enumerate([*sample.tokens, ""]))[1:]:
        index = printed_by.get(place)
        sources = sum(slot.name.startswith("Src") and slot.style != "hidden" for slot in slots)
        if not is_on_side(sample, place, side) or token == "::" or token.startswith("v_dual"):
            continue
        if index is not None and (
            sample.opcode.operands[index].type in CONSTANTS
            or (sample.opcode.operands[index].name.startswith("imm"))
        ):
            slots.append(constant_slot(sample, index, f"Src{sources}"))
        elif index is not None and sample.opcode.operands[index].type == BARRIER:
            slots.append(
                Slot(
                    "Src0",
                    "operand",
                    [*range(8)],
                    {"type": "I32", "size": 1, "takes": "inline", "read": ""},
                )
            )
        elif index is not None and sample.opcode.operands[index].register_class >= 0:
            slots += register_slots(sample, index, place, sources)
        elif index is not None:
            slots.append(immediate_slot(sample, index, place))
        elif token in ("vcc", "vcc_lo", "m0"):
            slots.append(
                fixed_register(
                    sample, token, f"Src{sources}" if sources or token == "m0" else "Sdst"
                )
            )
        elif token == "off":
            slots.append(Slot("Off", "off"))
        elif token and "(" not in token and token != "|":
            words.append(token)
    left = [
        index
        for index, operand in enumerate(sample.opcode.operands)
        if index not in printed_by.values() and operand.register_class < 0
    ]
    return slots, left if is_on_side(sample, len(sample.tokens), side) else [], words


def mark_optional_vcc(sample: Sample, slots: list[Slot]) -> None:
    fixed = [slot for slot in slots if slot.facts.get("takes") == "vcc" and not slot.bits]
    if fixed and sample.assemble(re.sub(r" vcc(_lo)?,|, vcc(_lo)?\b", "", sample.text)):
        for slot in fixed:
            slot.facts["optional"] = ""


def finish(sample: Sample, name: str, slots: list[Slot]) -> None:
    """What no single operand shows."""
    mark_optional_vcc(sample, slots)
    if name == "v_dual_cndmask_b32" and not any(slot.name == "Src2" for slot in slots):
        slots.append(fixed_register(sample, "vcc", "Src2", "hidden"))
    if (index := sample.opcode.index("en")) is not None:
        for channel, slot in enumerate(slot for slot in slots if slot.name.startswith("Src")):
            slot.facts["enable"] = only_bit(sample.difference(index, 0, 1 << channel)) or 0
    if is_sized_image(sample.opcode) and sample.family.is_from("gfx10"):
        first, *others = [slot for slot in slots if slot.name == "Vaddr"]
        first.style, first.facts["size"] = "address", 1
        key = group(sample.opcode)
        for fact, variants in (("sizes", key), ("apart", key.replace("_gfx1", "_nsa_gfx1"))):
            first.facts[fact] = ",".join(map(str, sorted(address_sizes().get(variants, ()))))
        slots[:] = [slot for slot in slots if not any(slot is other for other in others)]


def is_alternative(sample: Sample) -> bool:
    """Where two spellings give the same bits, the disassembler prints just one."""
    if sample.machine.has_halves:
        return True
    if sample.opcode.image or not sample.family.is_from("gfx8"):
        return "nortn" in sample.opcode.name
    disassembled = sample.machine.disassemble(sample.bits)
    return not disassembled or disassembled[1].partition(";")[0].strip() != sample.text


def split_suffix(mnemonic: str) -> tuple[str, str]:
    name = re.sub("(_e32|_e64|_e64_dpp|_dpp|_sdwa)$", "", mnemonic)
    return name, mnemonic[len(name) :]


def row(sample: Sample, side: str) -> Row:
    mnemonic = sample.tokens[sample.tokens.index("::") + 1] if side == "Y" else sample.tokens[0]
    name, suffix = split_suffix(mnemonic)
    slots, left, words = operand_slots(sample, side)
    finish(sample, name, slots)
    slots += modifier_slots(sample, left, words)

    format_name = format_of(sample.family, sample.bits)
    fields = formats(sample.family)[format_name]
    number_bits = positions(fields[f"OP{side}"]) if format_name != "Exp" else []
    has_constant = any(
        operand.type in CONSTANTS or operand.name == "imm" for operand in sample.opcode.operands
    )
    size = sample.size - (0 if not has_constant else 8 if "_f64" in name else 4)
    free = [bit for slot in slots for bit in slot.places()]
    if side:
        other = "X" if side == "Y" else "Y"
        free += [
            bit
            for field, place in fields.items()
            if field.endswith(other)
            for bit in positions(place)
        ]
    if any(slot.style == "address" for slot in slots):
        free += [
            bit
            for field, place in fields.items()
            if re.match(r"NSA|VADDR\d", field)
            for bit in positions(place)
        ]
    fixed = (1 << 8 * size) - 1 & ~mask_of(free)
    # These choose another instruction, and LLVM's disassembler crashes on some of those.
    choosing = positions(fields["ENCODING"].split("=")[0]) + number_bits
    choosing += positions(fields["SRC0"]) if re.search("dpp|sdwa", sample.opcode.name) else []
    ignored = sample.machine.ignored(sample.bits, fixed & ~mask_of(choosing))

    facts = [
        format_name + side,
        f"words={size // 4}",
        f"bits={sample.bits & fixed & ~mask_of(number_bits):x}",
        f"mask={fixed & ~ignored & ~mask_of(number_bits):x}",
    ]
    facts += [f"suffix={suffix}"] if suffix else []
    facts += (
        ["spaced"]
        if "  "
        in sample.print({index: 1 for index in left if sample.opcode.operands[index].name == "cpol"})
        else []
    )
    facts += ["alternative"] if is_alternative(sample) else []
    facts.append(f"class={','.join(classes(sample, name))}")
    for key, registers in (("reads", sample.opcode.reads), ("writes", sample.opcode.writes)):
        used = {IMPLICIT[each] for each in registers if each in IMPLICIT}
        facts += [f"{key}={','.join(sorted(used))}"] if used else []
    if is_sized_image(sample.opcode):
        facts += [
            f"{fact}={sample.opcode.image[at]}"
            for at, fact in IMAGE_FACTS.items()
            if sample.opcode.image[at]
        ]
    return Row(
        name,
        gathered(sample.bits, number_bits),
        " ".join(facts),
        tuple(slot.line() for slot in slots),
    )
