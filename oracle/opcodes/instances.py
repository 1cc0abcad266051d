"""One legal instruction for each of LLVM's opcodes that a GPU has."""

import re
from collections.abc import Iterator
from functools import cache

from families import Family
from llvm import Assembled, Machine, Opcode, dwords, register, tables

DUAL_96 = 1 << 30
# A pair stands for one of its halves. The other is one of these, which fix the format.
PARTNERS = {False: "MUL_F32_e32", True: "FMA_F32_e64"}
PLAIN = {
    "row_mask": 15,
    "bank_mask": 15,
    "dpp_ctrl": 0xE4,
    "en": 15,
    "dst_sel": 6,
    "src0_sel": 6,
    "src1_sel": 6,
}
ROW_SHARE = 0x150
MSAA = 6
OP_SEL_HI = 8


def is_bvh(opcode: Opcode) -> bool:
    return "BVH" in opcode.name and bool(opcode.image)


def is_sized_image(opcode: Opcode) -> bool:
    return bool(opcode.image) and not is_bvh(opcode)


def sides(opcode: Opcode) -> list[str]:
    """The halves that a pair stands for, or one empty side for any other opcode."""
    if not opcode.name.startswith("V_DUAL_"):
        return [""]
    partner = PARTNERS[bool(opcode.target_flags & DUAL_96)]
    x, y = opcode.name.removeprefix("V_DUAL_").split("_X_")
    return [side for side, other in (("X", y), ("Y", x)) if other.startswith(partner)]


def group(opcode: Opcode) -> str:
    """Opcodes that differ only in the sizes that their modifiers choose make one row."""
    if is_sized_image(opcode):
        return re.sub(r"_V\d+", "", opcode.name)
    return re.sub(r"_f[468]_f[468]", "", opcode.name)


@cache
def address_sizes() -> dict[str, set[int]]:
    """For each group of image opcodes, how many registers their addresses may take."""
    found: dict[str, set[int]] = {}
    for opcode in filter(is_sized_image, tables().opcodes.values()):
        found.setdefault(group(opcode), set()).add(int(re.findall(r"_V(\d+)", opcode.name)[-1]))
    return found


@cache
def groups(family: Family) -> dict[str, list[Opcode]]:
    found: dict[str, list[Opcode]] = {}
    for opcode in tables().opcodes.values():
        marks = set(re.findall(r"_(si|ci|vi|gfx\d+a?)(?![0-9a-z])", opcode.name))
        if opcode.image and not marks:
            marks = {"si", "vi"}
        # The assembler takes the returning opcode for an image atomic, whether it returns or not.
        is_unused = "NORTN" in opcode.name or "pad_s_nop" in opcode.name
        is_unused |= is_sized_image(opcode) and "_nsa" in opcode.name
        if (not marks or marks & set(family.marks.split())) and sides(opcode) and not is_unused:
            found.setdefault(group(opcode), []).append(opcode)
    return found


def plain_operands(machine: Machine, opcode: Opcode) -> list[int] | None:
    """Registers apart from each other, and in the banks that a pair needs."""
    values: list[int] = []
    free = {"v": 0, "a": 0, "s": 8}
    for operand in opcode.operands:
        registers = machine.registers(operand)
        file = next((file for file in "vas" if (file, 0) in registers), None)
        if operand.tied_to >= 0:
            values.append(values[operand.tied_to])
        elif file:
            count = dwords(registers[file, 0])
            shift = (
                0 if "Y" not in operand.name else 1 if operand.name == "vdstY" and count == 1 else 2
            )
            values.append(registers[file, free[file] + shift])
            free[file] += -(-count // 4) * 4
        elif operand.by_mode:
            return None
        else:
            values.append(PLAIN.get(operand.name, 0))
    return values


def attempts(machine: Machine, opcode: Opcode) -> Iterator[str]:
    values = plain_operands(machine, opcode)
    if values is None:
        return
    names = [operand.name for operand in opcode.operands]
    returns = "RTN" in opcode.name.split("_")
    usual = {
        "cpol": int(returns),
        "a16": int("_a16" in opcode.name),
        "dmask": 3 if "CMPSWAP" in opcode.name else 1,
    }
    if "dpp8" in names:
        usual["fi"] = 0xE9
    both_halves = dict.fromkeys(("src0_modifiers", "src1_modifiers", "src2_modifiers"), OP_SEL_HI)
    null = {"sdst": register("SGPR_NULL")}
    # Some opcodes are legal, or are chosen by the assembler, only with one of these.
    for change in (
        {},
        {"dpp_ctrl": ROW_SHARE},
        {"dim": MSAA},
        {"src1": 0},
        {"offset": 0x1000},
        both_halves,
        null,
    ):
        if change.keys() <= set(names):
            yield machine.print(
                opcode, [(usual | change).get(*each) for each in zip(names, values, strict=True)]
            )
    if "_e64" in opcode.name:
        yield re.sub(r"^\w+", r"\g<0>_e64", machine.print(opcode, values))


def instance(machine: Machine, candidates: list[Opcode]) -> Assembled | None:
    for opcode in candidates:
        for text in attempts(machine, opcode):
            assembled = machine.assemble(text)
            if isinstance(assembled, Assembled) and assembled.opcode in candidates:
                return assembled
            if "not supported on this GPU" in assembled:
                return None
    return None


def instances(machine: Machine, family: Family, known: dict[str, str]) -> dict[str, Assembled]:
    """`known` holds the texts that served on the family's other GPUs."""
    found = {}
    for name, candidates in groups(family).items():
        again = machine.assemble(known.get(name, "s_nop"))
        assembled = (
            again
            if isinstance(again, Assembled) and again.opcode in candidates
            else instance(machine, candidates)
        )
        if assembled:
            found[name] = assembled
            known[name] = assembled.text
    return found
