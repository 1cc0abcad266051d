#!/usr/bin/env python3
"""Record compiled kernels, and copies of them with one wait state taken out of an `s_nop`.

Writes hazards.jsonl.gz, with cases like those of faults.py. Each kernel is built around one pair
of instructions that the ISA manuals say need wait states between them.

Needs clang-22, llvm-mc-22, llvm-nm-22 and ld.lld-22.
"""

import argparse
import gzip
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from descriptors import TRIPLE, Record
from faults import assemble, offset_of, own_lines
from runs import tool

CDNA = ("gfx908", "gfx90a", "gfx942", "gfx950")
TYPES = "".join(
    f"typedef {name} {name[0]}{size} __attribute__((ext_vector_type({size})));\n"
    for name in ("float", "int", "double", "short", "_Float16")
    for size in (2, 4, 8, 16, 32)
)
# A builtin, the types of its inputs and its result, and the GPUs that have it.
PRODUCTS = (
    ("f32_4x4x1f32", "float", "f4", CDNA),
    ("f32_16x16x1f32", "float", "f16", CDNA),
    ("f32_16x16x4f32", "float", "f4", CDNA),
    ("f32_32x32x2f32", "float", "f16", CDNA),
    ("f32_4x4x4f16", "_4", "f4", CDNA),
    ("f32_16x16x4f16", "_4", "f16", CDNA),
    ("f32_16x16x16f16", "_4", "f4", CDNA),
    ("f32_32x32x4f16", "_4", "f32", CDNA),
    ("f32_32x32x8f16", "_4", "f16", CDNA),
    ("f64_4x4x4f64", "double", "double", CDNA[1:]),
    ("f64_16x16x4f64", "double", "d4", CDNA[1:]),
    ("i32_16x16x32_i8", "long", "i4", CDNA[2:]),
    ("f32_32x32x16_fp8_fp8", "long", "f16", CDNA[2:]),
    ("f32_16x16x32_f16", "_8", "f4", CDNA[3:]),
    ("f32_32x32x16_f16", "_8", "f16", CDNA[3:]),
)
# A body, the instruction that must wait, and the GPUs that need it to.
OTHERS = (
    (
        "o[i] = __builtin_amdgcn_mov_dpp(a[i] * N, 0xb1, 15, 15, 1);",
        r"v_\w+_dpp",
        ("gfx803", "gfx900", *CDNA),
    ),
    (
        "o[i] = a[i]; ((global int*)FIRST(((global long*)a)[i]))[i] = N;",
        "global_store",
        ("gfx900", *CDNA),
    ),
    (
        "o[i] = __builtin_amdgcn_readlane(i, __builtin_amdgcn_readfirstlane(a[i]));",
        "v_readlane",
        ("gfx803", *CDNA),
    ),
    (
        "o[i] = as_int(__builtin_amdgcn_div_fmasf(i, N, 2, a[i] > N));",
        "v_div_fmas",
        ("gfx803", "gfx900", *CDNA),
    ),
    ("o[i] = as_int(__builtin_amdgcn_rcpf(as_float(a[i]))) ^ N;", "v_xor", CDNA[2:]),
    ("o[i] = __builtin_amdgcn_readfirstlane(a[i] + N * i) ^ i;", "v_xor|v_readfirstlane", CDNA[2:]),
)
FIRST = """#define HALF(x) (ulong)(uint)__builtin_amdgcn_readfirstlane((int)(x))
#define FIRST(x) (HALF(x) | HALF((x) >> 32) << 32)
"""


def kernel(inputs: str, result: str, body: str) -> str:
    head = f"kernel void k(global {result}* o, global {inputs}* a)"
    return f"{TYPES}{FIRST}{head} {{ uint i = __builtin_amdgcn_workitem_id_x(); {body} }}"


def sources() -> Iterator[tuple[str, str, str, str]]:
    """What each is about, its GPU, its source, and the instruction that must wait."""
    for name, inputs, result, cpus in PRODUCTS:
        body = f"o[i] = __builtin_amdgcn_mfma_{name}(a[i], a[i + N], o[i], 0, 0, 0);"
        for cpu in cpus:
            yield name, cpu, kernel(inputs, result, body), "v_accvgpr_read|global_store"
    for body, second, needing in OTHERS:
        for cpu in needing:
            yield second, cpu, kernel("int", "int", body), second


def variants(
    cpu: str, source: str, second: str, rng: Random, scratch: Path
) -> Iterator[tuple[list[str], Record]]:
    flags = (
        f"--target={TRIPLE}",
        f"-mcpu={cpu}",
        "-nogpulib",
        "-fno-ident",
        "-w",
        "-O2",
        "-S",
        "-xcl",
    )
    # Without XNACK, no `s_nop` is there only to end a clause.
    no_xnack = ("-Xclang", "-target-feature", "-Xclang", "-xnack") * (cpu != "gfx803")
    text = tool(
        "clang-22",
        *flags,
        *no_xnack,
        f"-DN={rng.randrange(3, 60)}",
        "-o-",
        "-",
        stdin=source.encode(),
    )
    lines = own_lines(re.sub(r"(amdhsa--gfx\w+):xnack-", r"\1", text.decode()))
    lines = [line for line in lines if "reserve_xnack_mask" not in line]
    yield lines, {}
    for at, line in enumerate(lines[:-1]):
        nop = re.match(r"\ts_nop (\d+)", line)
        if nop and re.match(rf"\t({second})", lines[at + 1]):
            shorter = [f"\ts_nop {int(nop[1]) - 1}"] * (int(nop[1]) > 0)
            without = [*lines[:at], *shorter, *lines[at + 1 :]]
            offset = offset_of(64, cpu, without, at + len(shorter), scratch)
            yield without, {"warning": "missing-wait-states", "offset": offset}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    rng, cases = Random(args.seed), []
    with tempfile.TemporaryDirectory() as folder:
        for about, cpu, source, second in sources():
            for lines, verdict in variants(cpu, source, second, rng, Path(folder)):
                code = assemble(64, cpu, lines, Path(folder))
                cases.append({"target": cpu, "about": about, "object": code.hex(), **verdict})
    args.out.mkdir(parents=True, exist_ok=True)
    text = "".join(json.dumps(case) + "\n" for case in cases)
    (args.out / "hazards.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"hazards: {len(cases)} cases, {sum('warning' in case for case in cases)} with a fault")


if __name__ == "__main__":
    main()
