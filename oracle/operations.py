#!/usr/bin/env python3
"""Record what tinygrad's emulator, which runs the pseudocode of AMD's manuals, makes of each opcode.

Writes operations.jsonl.gz. A case has `target`, the instruction's `text`, the `code` of a kernel
around it, and the kernel's one buffer as `in` and `out`. The buffer has 16 words for each lane:
three 64-bit sources, what the destination and memory start with, and then what is recorded.

Needs llvm-mc-22, clang, and a checkout of tinygrad.
"""

import argparse
import ctypes
import importlib
import itertools
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from descriptors import TRIPLE, Record
from runs import write

LANE_BYTES = 64
RSRC2_WITH_LDS = 0x184 | 8 << 15
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -3.5, 0.3, 1000.0, -0.04, float("inf"), -float("inf")]
WHOLES = [0, 1, 2, 31, 32, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x00080004]
CROSSING = re.compile(r"permlane|permute|swizzle|mbcnt|lane_b32|dpp")
# Left out: what a kernel of this shape cannot hold, and what a run does not model.
APART = re.compile(
    r"movrel|swaprel|pc_b64|rfe|cbranch|call|barrier|sendmsg|[gs]etreg|gpr_idx|vskip|alloc|sleep|_nop|subvector|mfma|smfmac"
    r"|wmma|interp|scalef32|_sr_|mullit|pkaccum|mqsad_u32|pipeflush|clrexcp|screen|gws|gs_reg|bvh|append|consume|ordered|wait"
    r"|condxchg|xchg2|xchg_2|addtid|_tr_|_lds_|block|version|_inv|_wb|accvgpr"
)
SCALAR_MEMORY = re.compile("s_(atomic|load|store|scratch)")
# Where tinygrad differs from the manuals' text or from LLVM, or makes a choice that they leave open.
DISPUTED = (
    r"_[iu]24",  # it multiplies all 32 bits
    r"_d16|s_(bitset.|cmov|wqm)_b64|pk_add.*bf16|^gfx950 ds_add_rtn_f64",  # it loses a part of the result
    r"^gfx950 v_(cmpx|\w+3_.16|(add|sub|mad|fma)_(legacy_)?[iu]16|(mad|fma)_(legacy_)?f16)",  # another GPU's rules
    r"s_absdiff|s_bfe|mad_(co_)?[iu]64|mqsad|cvt_off|div_scale",  # overflows and carries
    r"cvt_(pk_?)?norm|cvt_pk_[iu]16|cvt_u16_f16|rtz",  # it does not saturate, or rounds otherwise
    r"frexp|rndne|ldexp_f32|cos_f16|pk_min.*neg_hi",  # zeros and large exponents
    r"dot\w+(bf16|[fb][fp]8)|dot2_f16|dot2.*op_sel",  # it takes the elements for another type
    r"(v_pk_|v_s_|mix|_[iu]\d+ |ldexp).*clamp|SEXT|fmac_f64.*(-|clamp)",  # it ignores the modifier
    r"v_(pk|dot)\w+_[iub]u?\d+ .*neg_hi|v_(pk|dot)\w+_[iub]\d+ .*neg_lo",  # the manuals give these no meaning
    r"^gfx1\d+ ds_b?permute",  # a wave32 gets lanes past 31
    r"(v4|s22|(_nc_.16|_b16|cvt_pk\w+|imum\w+) v8.*) (quad|row)_\S+ row_mask",  # it has no DPP for 64-bit encodings
    r"(_[iub]16|pk_\w+_f32) (.* )?1\.0",  # LLVM gives these constants other bits
)


@dataclass(frozen=True)
class Machine:
    target: str
    architecture: str
    wave_size: int

    def mask(self, first: int) -> str:
        return f"s{first}" if self.wave_size == 32 else f"s[{first}:{first + 1}]"

    def llvm_mc(self, source: str) -> str:
        command = ["llvm-mc-22", f"-triple={TRIPLE}", f"-mcpu={self.target}", "-show-encoding"]
        done = subprocess.run(command, input=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, check=False)
        return done.stdout

    def accepted(self, lines: list[str]) -> list[str]:
        printed = self.llvm_mc("".join(f"L{index}:\n{line}\n" for index, line in enumerate(lines)))
        return [lines[int(index)] for index in re.findall(r"^L(\d+):\n.*encoding", printed, re.MULTILINE)]

    def assemble(self, source: str) -> bytes:
        encodings = re.findall(r"encoding: \[(.*)\]", self.llvm_mc(source))
        assert len(encodings) == len(source.splitlines()), source
        return bytes(int(byte, 16) for line in encodings for byte in line.split(","))


MACHINES = [Machine("gfx950", "cdna", 64), Machine("gfx1100", "rdna3", 32), Machine("gfx1201", "rdna4", 32)]


def widths(file: str, first: int) -> list[str]:
    return [f"{file}{first}", f"{file}[{first}:{first + 1}]", *([f"v{first}.l"] if file == "v" else [])]


def spellings(machine: Machine, name: str) -> Iterator[str]:
    """Operands that may fit a mnemonic. llvm-mc says which do."""
    mask, carry = machine.mask(20), machine.mask(22)
    shapes: list[list[list[str]]]
    if name.startswith(("s_", "v_s_")):
        to, a, b = widths("s", 14), widths("s", 8), widths("s", 10)
        shapes = [[to, a, b], [to, a], [a, b], [to, ["0x8123"]], [to, a, b, ["0x40200000"]], [to, a, ["0x40200000"], b]]
    elif name.startswith("v_"):
        to, a, b, c = (widths("v", first) for first in (8, 0, 2, 4))
        constant = ["0x4100" if name.endswith("16") else "0x40200000"]
        if re.search("_co_|div_scale|mad_[iu]64", name):
            shapes = [[to, [mask], a, b, [carry]], [to, [mask], a, b, c], [to, [mask], a, b]]
        elif name.startswith("v_cmp"):
            shapes = [[[mask], a, b], [a, b]]
        elif re.search("lane_b32|lanex?16_b32", name):
            shapes = [[to, a, ["s8"], ["s10"]], [["s20"], a, ["5"]], [["s20"], a], [to, ["s8"], ["5"]]]
        elif re.search("cndmask|ak_|mk_", name):
            shapes = [[to, a, b, constant], [to, a, constant, b], [to, a, b, [carry]]]
        else:
            shapes = [[to, a], [to, a, b], [to, a, b, c]]
    else:
        to = [*widths("v", 8), "v[8:10]", "v[8:11]"]
        data, other = [*widths("v", 0), "v[0:2]", "v[0:3]"], widths("v", 2)
        at = ["v21" if "permute" in name or "swizzle" in name else "v20"]
        end = [[f"s[4:5] offset:24 {bit}" for bit in ("sc0", "glc", "th:TH_ATOMIC_RETURN", "")]] * name.startswith("global")
        returns = re.search("load|read|rtn|atomic|permute|swizzle", name) is not None
        sends = [[at, data]] if "atomic" in name else [[at], [at, data], [at, data, other]]
        shapes = [[*[to] * returns, *sent, *end] for sent in sends]
    tails = [" offset:24", " offset0:3 offset1:2"] if name.startswith("ds_") and "permute" not in name else [""]
    for shape, tail in itertools.product(shapes, tails):
        for operands in itertools.product(*shape):
            yield f"{name} {', '.join(operands)}{tail}"


def variants(rng: Random, line: str) -> list[str]:
    """The same instruction with modifiers, of which llvm-mc will take a few."""
    bits = [",".join(rng.choice("01") for _ in range(count)) for count in (2, 3, 4)]
    parts = ["BYTE_0", "BYTE_1", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]
    unused = rng.choice(["PAD", "SEXT", "PRESERVE"])
    control = rng.choice(["quad_perm:[2,0,3,3]", "row_shl:3", "row_shr:1", "row_ror:5", "row_mirror", "row_half_mirror"])
    tails = [f"{key}:[{each}]" for key in ("op_sel", "op_sel_hi", "neg_lo", "neg_hi") for each in bits]
    tails += ["clamp", "bitop3:0x6a", f"{control} row_mask:0xf bank_mask:0xf bound_ctrl:1"]
    tails += [f"dst_sel:{rng.choice(parts)} dst_unused:UNUSED_{unused} src0_sel:{rng.choice(parts)} src1_sel:{rng.choice(parts)}"]
    sources = [re.sub(r" (v0|v\[0:1\])", r" -|\1|", line), re.sub(r" (v0|v\[0:1\])", " 1.0", line), line.replace(".l", ".h")]
    return [each for each in (*(f"{line} {tail}" for tail in tails), *sources) if each != line]


def instructions(rng: Random, machine: Machine) -> list[str]:
    table = importlib.import_module(f"tinygrad.runtime.autogen.amd.{machine.architecture}.str_pcode").PCODE
    names = {re.sub(r"_e(32|64)$", "", opcode.name.lower()) for opcode in table}
    wanted = sorted(name for name in names if re.match("s_|v_|ds_|global_", name) and not APART.search(name))
    plain: dict[str, str] = {}
    for line in machine.accepted([line for name in wanted for line in spellings(machine, name)]):
        plain.setdefault(line.split()[0], line)
    vector = [line for line in plain.values() if line.startswith("v_")]
    modified = machine.accepted([each for line in vector for each in variants(rng, line)])
    rest = [line for line in plain.values() if "_cmp" not in line or rng.random() < 0.3]
    return rest + rng.sample([line for line in modified if "_cmp" not in line or rng.random() < 0.1], 200)


def around(machine: Machine, line: str, lanes: int) -> list[str]:
    """The kernel before the instruction, the instruction with any loop, and the kernel after."""
    size = f"b{machine.wave_size}"
    exec_mask = "exec_lo" if machine.wave_size == 32 else "exec"
    vcc = exec_mask.replace("exec", "vcc")
    waits = ["s_wait_kmcnt 0", "s_wait_loadcnt 0", "s_wait_dscnt 0"] if machine.target == "gfx1201" else ["s_waitcnt 0"]
    before = ["s_load_dwordx2 s[4:5], s[0:1], 0", "v_lshlrev_b32 v20, 6, v0", *waits]
    before += ["global_load_dwordx4 v[0:3], v20, s[4:5]", "global_load_dwordx4 v[4:7], v20, s[4:5] offset:16", *waits]
    before += ["ds_write_b128 v20, v[0:3]", "ds_write_b128 v20, v[4:7] offset:16", "ds_write_b128 v20, v[0:3] offset:32"]
    before += ["v_mov_b32 v8, v6", "v_mov_b32 v9, v7", "v_mov_b32 v10, 0", "v_mov_b32 v11, 0", "v_and_b32 v21, 0xfc, v2"]
    before += ["v_readlane_b32 s8, v0, 13", "v_readlane_b32 s10, v2, 13", "s_mov_b64 s[20:21], 0"]
    before += [f"v_cmp_lt_u32 {vcc}, v0, v2", f"v_cmp_lt_u32 {machine.mask(22)}, v0, v4", f"s_mov_{size} {machine.mask(24)}, {exec_mask}"]
    after = [*waits, f"s_mov_{size} {machine.mask(26)}, {exec_mask}", f"s_mov_{size} {exec_mask}, {machine.mask(24)}"]
    after += ["v_mov_b32 v12, s20", "v_mov_b32 v13, s26", "ds_read_b64 v[14:15], v20 offset:24", *waits]
    after += ["global_store_dwordx4 v20, v[8:11], s[4:5] offset:32", "global_store_dwordx4 v20, v[12:15], s[4:5] offset:48"]
    if not re.match("s_|v_s_", line):
        return ["\n".join(before), line, "\n".join([*after, "s_endpgm"])]
    loop = [f"v_readlane_b32 s{8 + word}, v{word}, m0" for word in range(8)]
    loop += ["s_bitcmp1_b32 s12, 0", "s_mov_b64 s[30:31], exec", line, "s_cselect_b32 s16, 1, 0"]
    loop += [f"s_mov_{size} {machine.mask(18)}, {exec_mask}", "s_mov_b64 exec, s[30:31]"]
    loop += [f"v_writelane_b32 v{to}, s{source}, m0" for to, source in ((8, 14), (9, 15), (10, 16), (11, 18))]
    loop += ["s_add_u32 m0, m0, 1", f"s_cmp_lt_u32 m0, {lanes}"]
    back = -len(machine.assemble("\n".join(loop))) // 4 - 1
    return ["\n".join([*before, "s_mov_b32 m0, 0"]), "\n".join([*loop, f"s_cbranch_scc1 {back}"]), "\n".join([*after, "s_endpgm"])]


def inputs(seed: int, line: str, lanes: int) -> bytes:
    """Special and random values of the mnemonic's last type, but for NaNs and denormals."""
    name = line.split()[0]
    element = (re.findall(r"_(bf16|f16|f32|f64|[iub]\d+)", name) or ["b32"])[-1]
    rng = Random(f"{seed} {element}")

    def value() -> bytes:
        real = rng.choice(FLOATS) if rng.random() < 0.4 else rng.uniform(0.1, 9) * rng.choice([1, -1])
        if element in ("f16", "f32", "f64"):
            return struct.pack({"f16": "<e", "f32": "<f", "f64": "<d"}[element], real)
        if element == "bf16":
            return struct.pack("<f", real)[2:]
        return struct.pack("<I", rng.choice(WHOLES) if rng.random() < 0.4 else rng.getrandbits(32))

    def lane() -> bytes:
        words = b"".join(value() for _ in range(16))[:32]
        if rng.random() < 0.25:
            return words[:8] * 2 + words[16:24] + words[:8]
        return words

    return b"".join(lane().ljust(LANE_BYTES, b"\0") for _ in range(lanes))


def emulate(machine: Machine, code: bytes, data: bytes) -> bytes:
    buffer, kernel = ctypes.create_string_buffer(data, len(data)), ctypes.create_string_buffer(code, len(code) + 16)
    arguments = ctypes.c_uint64(ctypes.addressof(buffer))
    sizes = (1, 1, 1, len(data) // LANE_BYTES, 1, 1)
    run_asm = importlib.import_module("test.mockgpu.amd.emu").run_asm
    run_asm(ctypes.addressof(kernel), len(code), *sizes, ctypes.addressof(arguments), RSRC2_WITH_LDS, 0, machine.architecture)
    return buffer.raw


def record(seed: int, machine: Machine) -> Iterator[Record]:
    assembled: dict[str, bytes] = {}
    worker = ProcessPoolExecutor(1)
    for line in instructions(Random(seed), machine):
        if re.search("|".join(DISPUTED), f"{machine.target} {line}") or SCALAR_MEMORY.match(line):
            continue
        lanes = machine.wave_size if CROSSING.search(line) or "row_mask" in line else 16
        parts = around(machine, line, lanes)
        assembled |= {part: machine.assemble(part) for part in parts if part not in assembled}
        code, data = b"".join(assembled[part] for part in parts), inputs(seed, line, lanes)
        attempt = worker.submit(emulate, machine, code, data)
        # An instruction that it lacks raises anything, or crashes it.
        if error := attempt.exception():
            if isinstance(error, BrokenExecutor):
                worker = ProcessPoolExecutor(1)
            print(f"{machine.target}: tinygrad cannot run {line}: {type(error).__name__}", file=sys.stderr)
            continue
        yield {"target": machine.target, "text": line, "code": code.hex(), "in": data.hex(), "out": attempt.result().hex()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tinygrad", type=Path, help="a checkout, with its tests")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    sys.path.insert(0, str(args.tinygrad))
    write(args.out, "operations", [case for machine in MACHINES for case in record(args.seed, machine)])


if __name__ == "__main__":
    main()
