"""LLVM 22's opcodes, printer, assembler and disassembler, through probe.cpp."""

import ctypes
import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

LONGEST = 20  # bytes
# llvm-mc reports these, and then writes the bit as asked. Its disassembler prints them.
LENIENT = re.compile("(nv|scale_offset) is not supported")

# LLVM numbers the names of operands, and installs no header with them. These are in its order.
OPERAND_NAMES = """vdst src0 vdata vaddr srsrc soffset offset cpol vdata_in swz saddr addr data0 gds addr_in data1
waitvdst waitvsrc attr attrchan offset0 offset1 vdst_in tgt src1 src2 src3 vm compr en src0_modifiers clamp omod op_sel
34 35 36 37 38 39 40 41 42 43 idx 45 46 47 sdst simm16 sdata sbase 52 imm format vaddr0 vaddr1 vaddr2 vaddr3 r128 old
dpp_ctrl row_mask bank_mask bound_ctrl src1_modifiers dst_sel dst_unused src0_sel src1_sel src2_modifiers bitop3
byte_sel scale_sel op_sel_hi neg_lo neg_hi waitexp high cbsz blgp abid scale_src0 scale_src1 src0_out fi vdst1 src2_in
index_key matrix_a_reuse matrix_b_reuse index_key index_key matrix_a_fmt matrix_b_fmt matrix_a_scale matrix_b_scale
matrix_a_scale_fmt matrix_b_scale_fmt rsrc dmask dim a16 tfe unorm lwe da vaddr4 vaddr5 vaddr6 vaddr7 vaddr8 vaddr9
vaddr10 vaddr11 origin_out direction_out ssamp d16 samp dpp8 vdstX vdstY src0X_modifiers src0X vsrc1X_modifiers vsrc1X
src0Y_modifiers src0Y vsrc1Y_modifiers vsrc1Y vsrc2Y src2Y vsrc2Y_modifiers vsrc2X src2X immX vsrc2X_modifiers unnamed
""".split()  # noqa: SIM905


class Operand(NamedTuple):
    name: str
    register_class: int
    by_mode: bool
    type: int
    tied_to: int


@dataclass(eq=False)
class Opcode:
    number: int
    name: str
    definitions: int
    flags: int
    target_flags: int
    operands: list[Operand]
    reads: list[str]
    writes: list[str]
    image: list[int]

    def index(self, name: str) -> int | None:
        return next(
            (index for index, operand in enumerate(self.operands) if operand.name == name), None
        )


class Assembled(NamedTuple):
    opcode: Opcode
    bits: int
    size: int
    operands: list[int]
    text: str
    error: str


class Tables(NamedTuple):
    opcodes: dict[int, Opcode]
    registers: list[str]
    register_numbers: dict[str, int]
    classes: list[list[int]]


@cache
def library() -> ctypes.CDLL:
    def config(*flags: str) -> list[str]:
        return subprocess.check_output(
            ["llvm-config-22", "--link-static", *flags], text=True
        ).split()

    with tempfile.TemporaryDirectory() as scratch:
        built = f"{scratch}/probe.so"
        source = str(Path(__file__).with_name("probe.cpp"))
        flags = (
            "-O1 -shared -fPIC -fvisibility=hidden -fuse-ld=lld -Wl,--gc-sections,--exclude-libs,ALL"
        )
        parts = config("--ldflags", "--libs", "amdgpuasmparser", "amdgpudisassembler", "amdgpudesc")
        command = [
            "clang++-22",
            *flags.split(),
            *config("--cxxflags"),
            source,
            *parts,
            "-lz",
            "-l:libzstd.so.1",
        ]
        subprocess.run([*command, "-o", built], check=True)
        probe = ctypes.CDLL(built)
    probe.open_machine.restype = ctypes.c_void_p
    for name in ("describe", "print", "encode", "assemble", "resolve", "disassemble"):
        getattr(probe, name).restype = ctypes.c_char_p
    return probe


@cache
def tables() -> Tables:
    described, registers, classes = json.loads(library().describe(Machine("gfx900", 64).handle))
    opcodes = {}
    for number, name, definitions, flags, target_flags, operands, *rest in described:
        named = [Operand(OPERAND_NAMES[index], *facts) for index, *facts in operands]
        opcodes[number] = Opcode(number, name, definitions, flags, target_flags, named, *rest)
    numbers = {name: number for number, name in enumerate(registers)}
    return Tables(opcodes, registers, numbers, [members for _, members in classes])


def register(name: str) -> int:
    """As an operand's value."""
    return -tables().register_numbers[name]


@cache
def members(register_class: int) -> dict[tuple[str, int], int]:
    """A class's numbered registers, by file and first index."""
    found: dict[tuple[str, int], int] = {}
    for number in tables().classes[register_class]:
        if start := re.match(r"([VSA])GPR(\d+)", tables().registers[number]):
            key = (start[1].lower(), int(start[2]))
            if not tables().registers[number].endswith("HI16") and (
                key not in found or start[1] == "S"
            ):
                found[key] = -number
    return found


def dwords(value: int) -> int:
    return tables().registers[-value].count("GPR")


class Machine:
    """One GPU in one wave size. With `has_halves` it takes `v0.h`, even where LLVM 22 by default does not."""

    def __init__(self, gpu: str, wave_size: int, has_halves: bool = False) -> None:
        self.has_halves, self.probe = has_halves, library()
        features = f"+wavefrontsize{wave_size}" + (",+real-true16" if has_halves else "")
        self.handle = ctypes.c_void_p(
            self.probe.open_machine(gpu.encode(), features.encode())
        )

    def registers(self, operand: Operand) -> dict[tuple[str, int], int]:
        index = operand.register_class
        index = self.probe.class_by_mode(self.handle, index) if operand.by_mode else index
        return members(index) if index >= 0 else {}

    def print(self, opcode: Opcode, operands: Sequence[int]) -> str:
        values = (ctypes.c_int64 * len(operands))(*operands)
        text: str = self.probe.print(self.handle, opcode.number, values, len(operands)).decode()
        return text.partition(";")[0].strip()

    def encode(self, opcode: Opcode, operands: Sequence[int]) -> int:
        values = (ctypes.c_int64 * len(operands))(*operands)
        data = bytes.fromhex(
            self.probe.encode(self.handle, opcode.number, values, len(operands)).decode()
        )
        return int.from_bytes(data, "little")

    def assemble(self, text: str) -> Assembled | str:
        """Or else LLVM's error."""
        answer: str = self.probe.assemble(self.handle, f"{text}\n".encode()).decode()
        error, _, written = answer.partition("\t")
        if not written or (error and not LENIENT.match(error)):
            return error
        data, numbers, printed = written.split("\t", 2)
        bits = int.from_bytes(bytes.fromhex(data), "little")
        number, *values = map(int, numbers.split())
        return Assembled(
            tables().opcodes[number],
            bits,
            len(data) // 2,
            values,
            printed.partition(";")[0].strip(),
            error,
        )

    def resolve(self, mnemonic: str) -> str:
        return str(self.probe.resolve(self.handle, f"{mnemonic}\n".encode()).decode().strip("'"))

    def disassemble(self, bits: int) -> tuple[int, str] | None:
        answer = self.probe.disassemble(
            self.handle, bits.to_bytes(LONGEST, "little"), LONGEST
        ).decode(errors="replace")
        size, _, text = answer.partition("\t")
        return (int(size), text) if answer else None

    def ignored(self, bits: int, candidates: int) -> int:
        """Those of the candidates that change nothing for the disassembler."""
        buffer = ctypes.create_string_buffer(candidates.to_bytes(LONGEST, "little"), LONGEST)
        self.probe.keep_ignored(self.handle, bits.to_bytes(LONGEST, "little"), buffer, LONGEST)
        return int.from_bytes(buffer.raw, "little")
