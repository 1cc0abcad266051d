"""The structured R600 source language, translated to and from LLVM machine IR.

Nothing here encodes an instruction or finalizes control flow: llc does both.
The language is described in docs/r600.md.
"""

# Lists of mnemonics read better as one string each.
# ruff: noqa: SIM905

from __future__ import annotations

import re
import struct
from dataclasses import dataclass
from functools import cache

# Processor -> instruction set. R600 and R700 share their opcode names.
TARGETS = {
    **dict.fromkeys("r600 r630 rs880 rv670 rv710 rv730 rv770".split(), "r600"),
    **dict.fromkeys("cedar cypress juniper redwood sumo barts caicos turks".split(), "eg"),
    "cayman": "cm",
}
CONVENTIONS = {"compute": "amdgpu_kernel", "pixel": "amdgpu_ps", "vertex": "amdgpu_vs", "geometry": "amdgpu_gs"}
KEYWORDS = {
    "IF": "IF_PREDICATE_SET $predicate_bit",
    "ELSE": "ELSE",
    "ENDIF": "ENDIF",
    "LOOP": "WHILELOOP",
    "ENDLOOP": "ENDLOOP",
    "BREAK": "BREAK",
    "CONTINUE": "CONTINUE",
}
OMODS = ["", " * 2.0", " * 4.0", " / 2.0"]
PREDICATES = {"$pred_sel_off": "", "$pred_sel_zero": "Pred_sel_zero", "$pred_sel_one": "Pred_sel_one"}
BANK_SWIZZLES = ["", "BS:VEC_021/SCL_122", "BS:VEC_120/SCL_212", "BS:VEC_102/SCL_221", "BS:VEC_201", "BS:VEC_210"]


class Inexpressible(Exception):
    """The input has no counterpart in the other notation."""


# ---------------------------------------------------------------- registers


def _register_names() -> dict[str, str]:
    names = {
        "$zero": "0.0",
        "$one": "1.0",
        "$one_int": "1",
        "$half": "0.5",
        "$predicate_bit": "PredicateBit",
        "$ar_x": "AR.x",
    }
    for name in "PS OQA OQB OQAP OQBP LDS_DIRECT_A LDS_DIRECT_B".split():
        names[f"${name.lower()}"] = name
    for index in range(33):
        names[f"$arraybase{448 + index}"] = f"ARRAY_BASE[{index}]"
    for chan in "XYZW":
        names[f"$pv_{chan.lower()}"] = f"PV.{chan}"
        for index in range(128):
            names[f"$t{index}_{chan.lower()}"] = f"T{index}.{chan}"
            names[f"$addr{index}_{chan.lower()}"] = f"T({index} + AR.x).{chan}"
        for index in range(32):
            names[f"$kc0_{128 + index}_{chan.lower()}"] = f"KC0[{index}].{chan}"
            names[f"$kc1_{160 + index}_{chan.lower()}"] = f"KC1[{index}].{chan}"
    return names


REGISTER_TEXT = _register_names()
REGISTER_MIR = {text: mir for mir, text in REGISTER_TEXT.items()}


def _lookup(table: dict[str, str], key: str) -> str:
    if key not in table:
        raise Inexpressible(f"unknown name {key}")
    return table[key]


def _signed(bits: int) -> int:
    return (bits + 2**31) % 2**32 - 2**31


def literal_text(bits: int) -> str:
    """The canonical spelling of a 32-bit literal."""
    if abs(_signed(bits)) < 65536:
        return f"literal({_signed(bits)})"
    (value,) = struct.unpack("<f", struct.pack("<i", _signed(bits)))
    if 0 < abs(value) < 65536 and (value * 256).is_integer():
        return f"literal({value!r})"
    return f"literal(0x{bits % 2**32:08x})"


def _literal_bits(text: str) -> int:
    if "." in text:
        return int(struct.unpack("<i", struct.pack("<f", float(text)))[0])
    return _signed(int(text, 0))


# ---------------------------------------------------------------- ALU and LDS


@dataclass(frozen=True)
class AluOp:
    name: str
    llvm: str
    sources: int
    unit: str  # "vector", "trans" or "lds"

    @property
    def returns(self) -> bool:
        """Whether this is an LDS operation that pushes its result on the output queue."""
        return self.unit == "lds" and self.name.endswith("_RET")

    @property
    def fields(self) -> list[str]:
        """The operands of the machine instruction, in order."""
        if self.unit == "lds":
            head, each = ["dst"] * self.returns, ["src", "rel", "sel"]
        elif self.sources == 3:
            head, each = ["dst", "rel", "clamp"], ["src", "neg", "rel", "sel"]
        else:
            updates = ["exec", "pred"] if self.sources == 2 else []
            head = ["dst", *updates, "write", "omod", "rel", "clamp"]
            each = ["src", "neg", "rel", "abs", "sel"]
        sources = [f"{field}{n}" for n in range(self.sources) for field in each]
        literal = [] if self.unit == "lds" else ["literal"]
        return [*head, *sources, "last", "pred_sel", *literal, "swizzle"]


@cache
def alu_ops(isa: str) -> dict[str, AluOp]:
    """The ALU operations of an instruction set, by source name."""
    ops: dict[str, AluOp] = {}

    def add(sources: int, names: str, suffix: str = "", unit: str = "vector") -> None:
        for entry in names.split():  # NAME, or NAME=LLVM's record where the two differ
            name, _, record = entry.partition("=")
            ops[name] = AluOp(name, (record or name) + suffix, sources, unit)

    base = "_r600" if isa == "r600" else "_eg"
    add(1, "FRACT TRUNC CEIL RNDNE FLOOR MOV NOT_INT MOVA_INT=MOVA_INT_eg")
    add(2, "ADD MUL MUL_IEEE MAX MIN MAX_DX10 MIN_DX10 SETE SETGT=SGT SETGE=SGE SETNE=SNE")
    add(2, "SETE_DX10 SETGT_DX10 SETGE_DX10 SETNE_DX10 KILLGT AND_INT OR_INT XOR_INT")
    add(2, "ADD_INT SUB_INT MAX_INT MIN_INT MAX_UINT MIN_UINT")
    add(2, "SETE_INT SETGT_INT SETGE_INT SETNE_INT SETGT_UINT SETGE_UINT")
    add(2, "PRED_SETE PRED_SETGT PRED_SETGE PRED_SETNE")
    add(2, "PRED_SETE_INT PRED_SETGT_INT PRED_SETGE_INT PRED_SETNE_INT")
    add(2, "ASHR LSHR LSHL DOT4", base)
    add(2, "CUBE", f"{base}_real")
    add(3, "CNDE_INT CNDGT_INT CNDGE_INT")
    add(3, "MUL_LIT MULADD MULADD_IEEE CNDE CNDGT CNDGE", base)
    add(1, "FLT_TO_INT FLT_TO_UINT INT_TO_FLT UINT_TO_FLT LOG_CLAMPED", base, "trans")
    add(1, "EXP_IEEE LOG_IEEE RECIP_CLAMPED RECIP_IEEE SIN COS", f"_{isa}", "trans")
    add(1, "RECIPSQRT_CLAMPED RECIPSQRT_IEEE", f"_{isa}", "trans")
    add(2, "MULLO_INT MULHI_INT MULLO_UINT MULHI=MULHI_UINT", f"_{isa}", "trans")
    if isa != "cm":
        add(1, "RECIP_UINT", base, "trans")
    if isa == "r600":
        return ops
    add(0, "GROUP_BARRIER")
    add(1, "FLT32_TO_FLT16 FLT16_TO_FLT32 BCNT_INT FFBH_UINT FFBL_INT INTERP_LOAD_P0")
    add(2, "ADDC_UINT SUBB_UINT INTERP_XY INTERP_ZW")
    add(2, "BFM_INT MUL_UINT24", "_eg")
    add(3, "BFE_UINT BFE_INT BFI_INT FMA BIT_ALIGN_INT MULADD_UINT24", "_eg")
    if isa == "eg":
        add(2, "MULHI_UINT24", "_eg")
    else:
        add(2, "MUL_INT24=MUL_INT24_cm MULHI_INT24=MULHI_INT_cm24 MULHI_UINT24=MULHI_UINT_cm24")
        add(3, "MULADD_INT24", "_cm")
    for name in "ADD SUB AND OR XOR MIN_INT MAX_INT MIN_UINT MAX_UINT".split():
        add(2, f"LDS_{name} LDS_{name}_RET", unit="lds")
    add(2, "LDS_WRITE LDS_BYTE_WRITE LDS_SHORT_WRITE LDS_WRXCHG_RET", unit="lds")
    add(3, "LDS_CMPST LDS_CMPST_RET", unit="lds")
    for width in ("", "BYTE_", "UBYTE_", "SHORT_", "USHORT_"):
        add(1, f"LDS_{width}READ_RET", unit="lds")
    return ops


def _alu_text(op: AluOp, operands: list[str]) -> str:
    if op.sources == 0:
        return op.name
    value = dict(zip(op.fields, operands, strict=True))

    def flag(field: str, text: str) -> str:
        return text if value.get(field, "0") != "0" else ""

    parts = []
    if "dst" in value:
        parts.append(
            flag("exec", "ExecMask,")
            + flag("pred", "Pred,")
            + _lookup(REGISTER_TEXT, value["dst"])
            + (" (MASKED)" if value.get("write") == "0" else "")
            + flag("rel", "+")
            + OMODS[int(value.get("omod", "0"))]
        )
    for n in range(op.sources):
        if value[f"src{n}"] == "$alu_literal_x" and re.fullmatch(r"-?\d+", value.get("literal", "")):
            name = literal_text(int(value["literal"]))
        else:
            name = _lookup(REGISTER_TEXT, value[f"src{n}"])
        bar = flag(f"abs{n}", "|")
        parts.append(f"{flag(f'neg{n}', '-')}{bar}{name}{bar}{flag(f'rel{n}', '+')}")
    if tail := f"{PREDICATES[value['pred_sel']]} {BANK_SWIZZLES[int(value['swizzle'])]}".strip():
        parts.append(tail)
    return f"{op.name}{flag('clamp', '_SAT')}{flag('last', ' *')} {', '.join(parts)}"


_DESTINATION = re.compile(r"(ExecMask,)?(Pred,)?(.+?)( \(MASKED\))?(\+)?( [*/] [24]\.0)?")
_SOURCE = re.compile(r"(-)?(\|)?(.+?)\|?(\+)?")


def _alu_mir(op: AluOp, line: str) -> tuple[str, bool]:
    """The machine instruction for a source line, and whether it closes its group."""
    if op.sources == 0:
        return op.llvm, True
    mnemonic, _, rest = line.partition(" ")
    last = rest.startswith("* ")
    parts = rest.removeprefix("* ").removesuffix(",").split(", ")
    value: dict[str, str | int] = {"clamp": int(mnemonic.endswith("_SAT")), "last": int(last)}
    if len(parts) < op.sources + ("dst" in op.fields):
        raise Inexpressible(f"too few operands in {line}")
    if "dst" in op.fields and (found := _DESTINATION.fullmatch(parts.pop(0))):
        value["exec"], value["pred"] = int(bool(found[1])), int(bool(found[2]))
        value["dst"] = _lookup(REGISTER_MIR, found[3])
        value["write"], value["rel"] = int(not found[4]), int(bool(found[5]))
        value["omod"] = OMODS.index(found[6] or "")
    for n in range(op.sources):
        if not (found := _SOURCE.fullmatch(parts.pop(0))):
            raise Inexpressible(f"empty operand in {line}")
        for field, group in (("neg", 1), ("abs", 2), ("rel", 4)):
            value[f"{field}{n}"] = int(bool(found[group]))
        if found[3].startswith("literal("):
            bits = _literal_bits(found[3][len("literal(") : -1])
            if op.unit == "lds" or value.setdefault("literal", bits) != bits:
                raise Inexpressible(f"LLVM has no room for the literals of {line}")
            value[f"src{n}"] = "$alu_literal_x"
        else:
            value[f"src{n}"] = _lookup(REGISTER_MIR, found[3])
    tail = " ".join(parts).split()
    value["pred_sel"] = next((k for k, v in PREDICATES.items() if v in tail), "$pred_sel_off")
    value["swizzle"] = next((n for n, v in enumerate(BANK_SWIZZLES) if v in tail), 0)
    operands = [str(value.get(field, 0)) for field in op.fields]
    result = f"{operands.pop(0)} = " if "dst" in op.fields else ""
    return f"{result}{op.llvm} {', '.join(operands)}", last


# ---------------------------------------------------------------- fetch, export and RAT

HOLE = re.compile(r"\{([a-z]+)(\d?)\}")
# How a hole's number is spelled in source; any other hole is a decimal integer.
SPELLINGS = {
    "sel": {0: "X", 1: "Y", 2: "Z", 3: "W", 4: "0", 5: "1", 7: "_"},
    "ct": {0: "U", 1: "N"},
    "type": {0: "PIXEL", 1: "POS", 2: "PARAM"},
    "eop": {0: "", 1: " EOP"},
    "mask": {m: "".join(c for n, c in enumerate("XYZW") if m >> n & 1) for m in range(1, 16)},
}


@dataclass(frozen=True)
class Form:
    """One instruction in both notations, as templates that share their holes."""

    mir: str
    text: str
    fetch: bool = False

    def spell(self, numbers: dict[str, int]) -> str:
        def fill(hole: re.Match[str]) -> str:
            number = numbers[hole[1] + hole[2]]
            if hole[1] not in SPELLINGS:
                return str(number)
            if number not in SPELLINGS[hole[1]]:
                raise Inexpressible(f"{hole[1]} {number}")
            return SPELLINGS[hole[1]][number]

        return HOLE.sub(fill, self.text)


@cache
def _pattern(template: str, spelled: bool) -> re.Pattern[str]:
    pieces, seen, position = [], set(), 0
    for hole in HOLE.finditer(template):
        name = hole[1] + hole[2]
        choices = "|".join(SPELLINGS[hole[1]].values()) if spelled and hole[1] in SPELLINGS else r"-?\d+"
        pieces.append(re.escape(template[position : hole.start()]))
        pieces.append(f"(?P={name})" if name in seen else f"(?P<{name}>{choices})")
        seen.add(name)
        position = hole.end()
    return re.compile("".join(pieces) + re.escape(template[position:]))


@cache
def forms(isa: str) -> list[Form]:
    """The fetch, export and RAT instructions of an instruction set."""
    result = []

    def add(mir: str, text: str, fetch: bool = False) -> None:
        result.append(Form(mir, text, fetch))

    def holes(kind: str, first: int, count: int, separator: str = "") -> str:
        return separator.join(f"{{{kind}{n}}}" for n in range(first, first + count))

    textures = "SAMPLE SAMPLE_C SAMPLE_L SAMPLE_C_L SAMPLE_LB SAMPLE_C_LB SAMPLE_G SAMPLE_C_G LD "
    textures += "GET_TEXTURE_RESINFO GET_GRADIENTS_H GET_GRADIENTS_V SET_GRADIENTS_H SET_GRADIENTS_V"
    for name in textures.split() + ["LDPTR"] * (isa != "r600"):
        for offsets, suffix in (("0, 0, 0", ""), (holes("off", 0, 3, ", "), " OFFSET:" + holes("off", 0, 3, ","))):
            add(
                f"$t{{dst}}_xyzw = TEX_{name} $t{{src}}_xyzw, {holes('sel', 0, 4, ', ')}, {offsets}, "
                f"{holes('sel', 4, 4, ', ')}, {{rid}}, {{sid}}, {holes('ct', 0, 4, ', ')}",
                f"TEX_{name} T{{dst}}.{holes('sel', 4, 4)}, T{{src}}.{holes('sel', 0, 4)} "
                f"RID:{{rid}} SID:{{sid}} CT:{holes('ct', 0, 4)}{suffix}",
                fetch=True,
            )
    reads = [("xyzw", "TEX_VTX_CONSTBUF", "VTX_READ_eg T{dst}")]
    reads.append(("xyzw", "TEX_VTX_TEXBUF", "TEX_VTX_EXPLICIT_READ T{dst}"))
    if isa != "r600":
        for bits, mask in ((8, "X"), (16, "X"), (32, "X"), (64, "XY"), (128, "XYZW")):
            reads.append((mask.lower(), f"VTX_READ_{bits}_{isa}", f"VTX_READ_{bits} T{{dst}}.{mask}"))
    for mask, record, text in reads:
        add(
            f"$t{{dst}}_{mask} = {record} $t{{src}}_x, {{offset}}, {{buffer}}",
            f"{text}, T{{src}}.X, {{offset}}, #{{buffer}}",
            fetch=True,
        )

    prefix, export, stream = ("R600", 39, 32) if isa == "r600" else ("EG", 83, 64)
    for done, name in enumerate(("EXPORT", "EXPORT_DONE")):
        add(
            f"{prefix}_ExportSwz $t{{src}}_xyzw, {{type}}, {{base}}, {holes('sel', 0, 4, ', ')}, "
            f"{export + done}, {{eop}}",
            f"{name} T{{src}}.{holes('sel', 0, 4)} {{type}}:{{base}}{{eop}}",
        )
    for n in range(4):
        add(
            f"{prefix}_ExportBuf $t{{src}}_xyzw, 0, {{base}}, 4095, {{mask}}, {stream + n}, 0",
            f"MEM_STREAM{n} T{{src}}.{{mask}} BASE:{{base}}",
        )
    if isa == "r600":
        return result

    for bits, mask in ((32, "X"), (64, "XY"), (128, "XYZW")):
        mir, text = f"$t{{src}}_{mask.lower()}, $t{{index}}_x", f"T{{src}}.{mask}, T{{index}}.X"
        if isa == "eg":
            add(f"RAT_WRITE_CACHELESS_{bits}_eg {mir}, {{end}}", f"MEM_RAT_CACHELESS STORE_RAW {text}, {{end}}")
        else:
            add(f"RAT_STORE_DWORD{bits} {mir}", f"MEM_RAT_CACHELESS STORE_DWORD {text}")
    mir = f"RAT_STORE_TYPED_{isa} $t{{src}}_xyzw, $t{{index}}_xyzw, {{rat}}, "
    text = "MEM_RAT STORE_TYPED RAT({rat}) T{src}, T{index}"
    if isa == "eg":
        add(mir + "{end}", text + ", {end}")
    else:  # Cayman neither prints nor encodes the end-of-program operand.
        add(mir + "0", text)
        add(mir + "1", text)
    add("RAT_MSKOR $t{src}_xyzw, $t{index}_x", "MEM_RAT MSKOR T{src}.XW, T{index}.X")
    atomics = "XCHG_INT CMPXCHG_INT ADD SUB RSUB MIN_INT MIN_UINT MAX_INT MAX_UINT AND OR XOR INC_UINT DEC_UINT"
    for name in atomics.split():
        for record, suffix in (("_NORET", ""), ("_RTN", "_RTN")):
            if name + suffix != "XCHG_INT_RTN":  # its bytes are those of STORE_TYPED RAT(0)
                add(
                    f"$t{{src}}_xyzw = RAT_ATOMIC_{name}{record} $t{{src}}_xyzw, $t{{index}}_x",
                    f"MEM_RAT ATOMIC_{name}{suffix} T{{src}}, T{{index}}.X",
                )
    return result


def _form_text(isa: str, mir: str) -> str:
    for form in forms(isa):
        if found := _pattern(form.mir, False).fullmatch(mir):
            return form.spell({name: int(text) for name, text in found.groupdict().items()})
    raise Inexpressible(f"instruction {mir.split(' = ')[-1].split()[0]}")


def _form_mir(isa: str, line: str) -> str:
    for form in forms(isa):
        if found := _pattern(form.text, True).fullmatch(line):
            numbers = found.groupdict()
            for name, text in numbers.items():
                spelling = SPELLINGS.get(name.rstrip("0123456789"), {})
                numbers[name] = next((n for n, word in spelling.items() if word == text), text)
            return form.mir.format(**numbers)
    raise Inexpressible(f"statement {line}")


# ---------------------------------------------------------------- programs


def clause_header(locks: list[tuple[int, int] | None]) -> str:
    """The ALU line for two constant-cache locks, each a buffer and a line of 16 constants."""
    parts = [f"KC{n}[CB{lock[0]}:{lock[1] * 16}-{lock[1] * 16 + 32}]" for n, lock in enumerate(locks) if lock]
    return f"ALU {', '.join(parts)}".strip()


def _alu_op_of(isa: str, line: str) -> AluOp | None:
    return alu_ops(isa).get(line.split()[0].removesuffix("_SAT"))


def ends_in_clause(isa: str, statements: list[str]) -> bool:
    """Whether the last statement is an ALU or fetch instruction.

    llc then takes the return for a part of the clause and leaves the program unfinished:
    no CF_END, every clause address 0 and the clause bodies among the CF instructions.
    """
    last = statements[-1] if statements else ".stage"
    return last.startswith(("ALU", "TEX_", "VTX_")) or _alu_op_of(isa, last) is not None


def lay_out(isa: str, stage: str, lds_bytes: int, statements: list[str]) -> str:
    """Canonical source: directives first, blocks indented, redundant ALU lines left out."""
    lines = [f".stage {stage}"] + [f".lds {lds_bytes}"] * (lds_bytes > 0)
    depth, after_alu = 0, False
    for statement in statements:
        depth -= statement in ("ELSE", "ENDIF", "ENDLOOP")
        if statement != "ALU" or after_alu:
            lines.append("  " * depth + statement)
        depth += statement in ("IF", "ELSE", "LOOP")
        after_alu = _alu_op_of(isa, statement) is not None
    return "\n".join(lines) + "\n"


def _bare_instructions(dump: str) -> list[str]:
    """The instructions of a one-block machine function without liveness and bundle markup."""
    blocks = re.split(r"^bb\.\d+.*:\n", dump.split("# End machine code")[0], flags=re.MULTILINE)
    if len(blocks) != 2:
        raise Inexpressible("control flow left unstructured")
    lines = []
    for line in blocks[1].splitlines():
        line = re.sub(r" :: .*|,? implicit.*|\(tied-def \d+\)", "", line)
        line = re.sub(r"\b(renamable|killed|dead|undef|internal|disjoint|exact|n[su]w) ", "", line).strip()
        if line not in ("", "}") and not line.startswith(("BUNDLE", "liveins:", ";")):
            lines.append(line)
    if lines[-1:] != ["RETURN"]:
        raise Inexpressible("no return at the end")
    return lines[:-1]


def source_from_dump(isa: str, stage: str, lds_bytes: int, dump: str) -> str:
    """Source for the machine function that llc prints just before the finalizer."""
    keywords = {mir: word for word, mir in KEYWORDS.items()}
    records = {op.llvm: op for op in alu_ops(isa).values()}
    statements = []
    for line in _bare_instructions(dump):
        result, _, instruction = line.rpartition(" = ")
        record, _, rest = instruction.partition(" ")
        operands = [text for text in [result, *rest.split(", ")] if text]
        if line in keywords:
            statements.append(keywords[line])
        elif record in ("CF_ALU", "CF_ALU_PUSH_BEFORE"):
            n = [int(text) for text in operands]
            if max(n[1:3]) > 15:  # a wild constant index in the IR
                raise Inexpressible("constant buffer out of range")
            statements.append(clause_header([(n[1 + k], n[5 + k]) if n[3 + k] else None for k in (0, 1)]))
        elif record in records:
            statements.append(_alu_text(records[record], operands))
        else:
            statements.append(_form_text(isa, line))
    return lay_out(isa, stage, lds_bytes, statements)


def _clause_marker(line: str) -> str:
    banks, modes, lines = [0, 0], [0, 0], [0, 0]
    for slot, bank, first, end in re.findall(r"KC([01])\[CB(\d+):(\d+)-(\d+)\]", line):
        k = int(slot)
        banks[k], modes[k], lines[k] = int(bank), (int(end) - int(first)) // 16, int(first) // 16
    return "CF_ALU " + ", ".join(map(str, [0, *banks, *modes, *lines, 0, 1]))


def mir_from_source(isa: str, source: str) -> str:
    """A machine IR file that `llc -start-before=r600cf` finalizes and encodes."""
    directives = {".stage": "compute", ".lds": "0"}
    body: list[str] = []
    group: list[str] = []
    marker: int | None = None  # where the open ALU clause starts in `body`
    statements = [line for raw in source.splitlines() if (line := " ".join(raw.split(";")[0].split()))]
    if ends_in_clause(isa, statements):
        raise Inexpressible("llc does not finish a program that ends in a clause")
    for line in statements:
        word, _, rest = line.partition(" ")
        op = _alu_op_of(isa, line)
        if group and not op:
            raise Inexpressible(f"no * closes the group before {line}")
        if word in directives:
            directives[word] = rest
        elif op or word == "ALU":
            if marker is None or not op:
                marker = len(body)
                body.append(_clause_marker("" if op else line))
            if op:
                instruction, last = _alu_mir(op, line)
                group.append(instruction)
                if last:
                    body += ["BUNDLE {", *group, "}"] if len(group) > 1 else group
                    group = []
        else:
            if line == "IF":
                if marker is None:
                    raise Inexpressible("IF does not follow an ALU clause")
                body[marker] = body[marker].replace("CF_ALU", "CF_ALU_PUSH_BEFORE")
            body.append(KEYWORDS.get(line) or _form_mir(isa, line))
            marker = None
    convention = _lookup(CONVENTIONS, directives[".stage"])
    # LLVM's own R600 code does not pass the machine verifier at this point either, and
    # failedISel is the function property under which the file is loaded unverified.
    return (
        f'--- |\n  define {convention} void @main() "amdgpu-lds-size"="{directives[".lds"]}" {{ ret void }}\n'
        "...\n---\nname: main\nfailedISel: true\nbody: |\n  bb.0:\n"
        + "".join(f"    {line}\n" for line in [*body, "RETURN"])
        + "...\n"
    )
