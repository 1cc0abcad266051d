"""The slots of an instruction's registers and constants."""

import re

from instances import is_bvh, is_sized_image
from llvm import dwords, register, tables
from sample import Sample, Slot, only_bit, tokens

VECTOR, ACCUMULATOR = 256, 512
VCC, M0_BEFORE_GFX11, M0, LITERAL_64, LITERAL = 106, 124, 125, 254, 255

# By LLVM's OperandType, from 13.
ELEMENTS = """I32 I64 I16 F32 F64 Bf16 F16 Bf16x2 F16x2 F16x2 I16x2 F16x2 I32x2 F32x2 I16 I32 I64 Bf16 F16 F32 F64
I16x2 Bf16x2 F16x2 I32 F32 F16 F64 I32 F32 F64""".split()  # noqa: SIM905
FIRST_TYPE, SPLAT, CONSTANTS = 13, 22, (38, 39, 40)

ROLES = {
    "Vdst": "vdst vdstX vdstY",
    "Sdst": "sdst",
    "Vaddr": "vaddr addr " + " ".join(f"vaddr{n}" for n in range(12)) + " origin_out direction_out",
    "Vdata": "vdata data0",
    "Vdata1": "data1",
    "Saddr": "saddr",
    "Sdata": "sdata",
    "Sbase": "sbase",
    "Soffset": "soffset",
    "Resource": "srsrc rsrc",
    "Sampler": "ssamp samp",
    "Scale0": "scale_src0",
    "Scale1": "scale_src1",
}
ROLE_OF = {name: role for role, names in ROLES.items() for name in names.split()}
PAST_127 = ("inline", "scc", "vccz", "aperture", "pops", "scratch_lo", "scratch_hi", "lds_direct")
CARRIES = re.compile(r"v_(dual_)?(cndmask|addc|subb|\w+_co_ci)")
# They keep all or a part of their result, though LLVM ties no source to it.
KEEPERS = re.compile(r"s_cmov|s_bitset|s_subvector")


def spelt(file: str, first: int, count: int, half: str = "") -> str:
    return f"{file}{first}{half}" if count == 1 else f"{file}[{first}:{first + count - 1}]"


def candidates(token: str, count: int, literal: str) -> dict[str, str]:
    """What might stand in an operand, by the name that the rows have for it."""
    half = ".l" if token.endswith(".l") else ""
    first = int(start[1]) if (start := re.match(r"[va]\[?(\d+)", token)) else 64
    pair = "_lo" if count == 1 else ""
    return {
        "vgpr": spelt("v", first, count, half),
        "high": spelt("v", first + 128, count, half),
        "odd": spelt("a" if token[0] == "a" else "v", first + 65, count, half),
        "agpr": spelt("a", first, count),
        "sgpr": spelt("s", 32, count),
        "ttmp": spelt("ttmp", 0, count),
        "vcc": f"vcc{pair}",
        "exec": f"exec{pair}",
        "exec_hi": "exec_hi",
        "m0": "m0",
        "null": "null",
        "scc": "src_scc",
        "vccz": "src_vccz",
        "aperture": "src_shared_base",
        "pops": "src_pops_exiting_wave_id",
        "scratch_lo": "src_flat_scratch_base_lo",
        "scratch_hi": "src_flat_scratch_base_hi",
        "lds_direct": "src_lds_direct",
        "inline": "1",
        "literal": literal,
        "literal64": "0x123456789",
    }


def accepted(sample: Sample, place: int, count: int) -> list[str]:
    """An instruction has one literal, so its own constant is the one to try."""
    has_constant = any(operand.type in CONSTANTS for operand in sample.opcode.operands)
    kinds = []
    for kind, token in candidates(sample.tokens[place], count, "0x1234").items():
        text = sample.replaced(place, token)
        if has_constant and kind.startswith("literal"):
            text = re.sub(r"(lit64\()?0x0\b\)?", token, text)
        # An odd register makes a pair take its other format.
        is_free = kind == "odd" and count == 1 and "vgpr" in kinds and "::" in text
        if (is_free or sample.accepts(text)) and (count <= 2 or kind not in ("vcc", "exec")):
            kinds.append(kind)
    if sample.family.name != "gfx1250" or count != 2:
        kinds = [kind for kind in kinds if kind != "literal64"]
    return kinds


def half_bit(sample: Sample, index: int) -> int:
    high = register(tables().registers[-sample.operands[index]].replace("LO16", "HI16"))
    answer = sample.assemble(sample.print({index: high}))
    assert answer
    return (answer.bits ^ sample.bits).bit_length() - 1


def code_bits(sample: Sample, index: int, kinds: list[str], slot: Slot) -> None:
    """Where the operand's code is: an index in 8 bits, then "vector", then "accumulator"."""
    half = "_LO16" if tables().registers[-min(sample.operands[index], 0)].endswith("_LO16") else ""
    is_vector = "vgpr" in kinds or "agpr" in kinds
    vector, scalar = register(f"VGPR0{half}"), register("SGPR0")
    if is_vector:
        width = 8 if "high" in kinds or "agpr" in kinds else 7
        differences = [
            sample.difference(index, vector, register(f"VGPR{1 << bit}{half}"))
            for bit in range(width)
        ]
    else:
        differences = [
            sample.difference(index, scalar, register(f"SGPR{1 << bit}")) for bit in range(7)
        ]
    if len(differences) == 7:
        # The code of SCC has seven ones, if the field has room for them.
        scc = (
            sample.difference(index, scalar, register("SRC_SCC"))
            if set(kinds) & set(PAST_127)
            else 0
        )
        differences.append(1 << scc.bit_length() - 1 if scc.bit_count() == 7 else 0)
        if not differences[7]:
            # LLVM drops the top bit of these, and so writes another register.
            kinds[:] = [kind for kind in kinds if kind not in PAST_127]
    differences.append(sample.difference(index, vector, scalar) if is_vector else 0)
    differences.append(sample.difference(index, vector, register("AGPR0")) if "agpr" in kinds else 0)
    slot.bits = [only_bit(difference) for difference in differences]
    if half:
        slot.facts["half"] = half_bit(sample, index)
    # The bits that the field lacks, or holds the other way up.
    flipped = 0
    if is_vector and (
        slot.bits[8] is None or not sample.encode({index: vector}) >> slot.bits[8] & 1
    ):
        flipped |= VECTOR
    if "agpr" in kinds and slot.bits[9] is None:
        flipped |= ACCUMULATOR
    if sample.opcode.operands[index].name == "vdstY" and slot.bits[0] is None:
        slot.bits[0], flipped = 56, flipped | 1
    if flipped:
        slot.facts["xor"] = flipped


def source_modifiers(sample: Sample, place: int, slot: Slot) -> None:
    for name, mark in (("neg", "-"), ("abs", "|"), ("sext", "sext")):
        token = sample.tokens[place]
        answer = sample.assemble(sample.replaced(place, f"{name}({token})"))
        if (
            answer
            and answer.bits != sample.bits
            and re.search(f"{re.escape(mark)}|{name}", tokens(answer.text)[place])
        ):
            slot.facts[name] = only_bit(answer.bits ^ sample.bits) or 0


def sizes(sample: Sample, name: str) -> set[int]:
    """The sizes that the variants of an opcode have for an operand."""
    found = set()
    for variant in sample.variants:
        index = variant.index(name)
        if index is not None and (registers := sample.machine.registers(variant.operands[index])):
            found.add(dwords(next(iter(registers.values()))))
    return found


def role_of(sample: Sample, index: int, sources: int) -> str:
    name, is_result = sample.opcode.operands[index].name, index < sample.opcode.definitions
    if name == "unnamed":
        name = "" if not is_result else "sdst" if sample.text.startswith("s_") else "vdst"
    if name == "sdst" and not is_result:
        return "Sdata" if "SBASE" in {o.name.upper() for o in sample.opcode.operands} else "Src0"
    if name in ("vdata", "sdata") and is_result:
        return "Vdst" if name == "vdata" else "Sdst"
    if name == "vdst" and sample.tokens[1].startswith("s"):
        return "Sdst"
    return ROLE_OF.get(name, f"Src{sources}")


def register_slots(sample: Sample, index: int, place: int, sources: int) -> list[Slot]:
    """The operand, and any other that shares its bits and is left out of the text."""
    opcode, operand = sample.opcode, sample.opcode.operands[index]
    role = role_of(sample, index, sources)
    registers = sample.machine.registers(operand)
    count = dwords(min(sample.operands[index], 0)) or (
        dwords(next(iter(registers.values()))) if registers else 1
    )
    element = (
        ELEMENTS[operand.type - FIRST_TYPE] if 0 <= operand.type - FIRST_TYPE < len(ELEMENTS) else ""
    )
    is_carry = role == "Src2" and CARRIES.match(sample.text)
    is_mask = sample.text.startswith("v_") and (operand.name == "sdst" or is_carry)
    kinds = accepted(sample, place, count)
    slot = Slot(
        role, "listed" if is_bvh(opcode) and role == "Vaddr" and " [" in sample.text else "operand"
    )
    slot.facts = (
        {"type": "LaneMask"}
        if is_mask
        else {"type": element, "size": count}
        if element
        else {"size": count}
    )
    if operand.type == SPLAT:
        slot.facts["splat"] = ""
    if len(several := sizes(sample, operand.name)) > 1 or (
        is_sized_image(opcode) and role[0] == "V"
    ):
        slot.facts["size"], slot.facts["sizes"] = min(several), ",".join(map(str, sorted(several)))
    code_bits(sample, index, kinds, slot)
    slot.facts["takes"] = ",".join(kinds)
    if "sdwa" in opcode.name and operand.name == "sdst":
        slot.facts["enable"] = 47
    if role.startswith("Src") and sample.text.startswith("v_"):
        source_modifiers(sample, place, slot)
    return with_access(sample, index, slot)


def with_access(sample: Sample, index: int, slot: Slot) -> list[Slot]:
    opcode = sample.opcode
    tied = [
        operand.name
        for operand in opcode.operands
        if operand.tied_to == index and operand.name != "old"
    ]
    is_written = index < opcode.definitions or slot.name == "Vdst"
    if not is_written:
        slot.facts["read"] = ""
        return [slot]
    shared = {key: value for key, value in slot.facts.items() if key not in ("neg", "abs", "sext")}
    slot.facts["written"] = ""
    twins = {
        "src2": "Src2",
        "src2X": "Src2",
        "src2Y": "Src2",
        "vdata_in": "Vdata",
        "vdata": "Vdata",
        "sdata": "Sdata",
    }
    twin = (
        twins.get(tied[0])
        if tied and slot.name in ("Vdst", "Sdst") and "s_fmac" not in sample.text
        else None
    )
    twin = "Src2" if tied and re.match("s_fmac|v_s[mw]m?[fm]ma", sample.text) else twin
    if twin and not re.search("cvt|interp", sample.text):
        return [slot, Slot(twin, "hidden", slot.bits, shared | {"read": ""})]
    if tied or KEEPERS.match(sample.text):
        slot.facts["read"] = ""
    return [slot]


def fixed_register(sample: Sample, token: str, role: str, style: str = "operand") -> Slot:
    """A register that the text names, though no bits do."""
    if token == "m0":
        code = M0 if sample.family.is_from("gfx11") else M0_BEFORE_GFX11
        return Slot(role, style, facts={"size": 1, "takes": "m0", "xor": code, "read": ""})
    access = "written" if role == "Sdst" else "read"
    return Slot(role, style, facts={"type": "LaneMask", "takes": "vcc", "xor": VCC, access: ""})


def constant_slot(sample: Sample, index: int, role: str) -> Slot:
    """A literal that is always there."""
    operand = sample.opcode.operands[index]
    element = ELEMENTS[operand.type - FIRST_TYPE] if operand.type in CONSTANTS else "I32"
    count, kind, code = (2, "literal64", LITERAL_64) if element == "F64" else (1, "literal", LITERAL)
    return Slot(
        role,
        "constant",
        facts={"type": element, "size": count, "takes": kind, "xor": code, "read": ""},
    )
