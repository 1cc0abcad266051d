#!/usr/bin/env python3
"""Record kernels that use clang's builtins, with what plain C computes on this machine's CPU.

Writes intrinsics.jsonl.gz, in the form of runs.jsonl.gz: matrix products, rounding modes, floats
at the ends of their range, indexed registers, packed types, atomics, buffer resources and shuffles.

Needs clang-22, ld.lld-22 and gcc.
"""

import tempfile
from pathlib import Path

from runs import HERE, Kernel, case, read_arguments, write

SOURCE = (HERE / "intrinsics.cl").read_bytes()
TARGETS = (("gfx803", 64), ("gfx906", 64), ("gfx908", 64), ("gfx942", 64), ("gfx1010", 32), ("gfx1030", 64),
           ("gfx1100", 32), ("gfx1201", 32), ("gfx1201", 64))  # fmt: skip
NAMES = ("extremes", "rounding", "indexed", "packed", "atomics", "ranges", "shuffles")

# The row of D that a lane's sum number `i` belongs to, as AMD's guides give it.
MFMA_16, MFMA_32, MFMA_F64 = "4 * group + i", "i / 4 * 8 + 4 * group + i % 4", "4 * i + group"
GFX11, GFX12 = "i * (WAVE / 16) + group", "group % 2 * 8 + group / 2 * 4 + i"

# Target, wave size, builtin with its operands, side, terms, terms in a lane, element, sum and row.
PRODUCTS = (
    ("gfx908", 64, "mfma_f32_16x16x4f32(a[0], b[0], sums, 0, 0, 0)", 16, 4, 1, "float", "float", MFMA_16),
    ("gfx908", 64, "mfma_f32_32x32x8f16(a, b, sums, 0, 0, 0)", 32, 8, 4, "half", "float", MFMA_32),
    ("gfx908", 64, "mfma_i32_16x16x16i8(AS(int, a), AS(int, b), sums, 0, 0, 0)", 16, 16, 4, "char", "int", MFMA_16),
    ("gfx90a", 64, "mfma_f64_16x16x4f64(a[0], b[0], sums, 0, 0, 0)", 16, 4, 1, "double", "double", MFMA_F64),
    ("gfx90a", 64, "mfma_f32_32x32x8bf16_1k(a, b, sums, 0, 0, 0)", 32, 8, 4, "short", "float", MFMA_32),
    ("gfx942", 64, "mfma_f32_16x16x16f16(a, b, sums, 0, 0, 0)", 16, 16, 4, "half", "float", MFMA_16),
    ("gfx942", 64, "mfma_i32_32x32x16_i8(AS(long, a), AS(long, b), sums, 0, 0, 0)", 32, 16, 8, "char", "int", MFMA_32),
    ("gfx942", 64, "mfma_f32_16x16x32_fp8_fp8(AS(long, a), AS(long, b), sums, 0, 0, 0)", 16, 32, 8, "uchar", "float", MFMA_16),
    ("gfx950", 64, "mfma_f32_16x16x32_f16(a, b, sums, 0, 0, 0)", 16, 32, 8, "half", "float", MFMA_16),
    ("gfx950", 64, "mfma_f32_32x32x16_fp8_fp8(AS(long, a), AS(long, b), sums, 0, 0, 0)", 32, 16, 8, "uchar", "float", MFMA_32),
    ("gfx1100", 32, "wmma_f32_16x16x16_f16_w32(a, b, sums)", 16, 16, 16, "half", "float", GFX11),
    ("gfx1100", 64, "wmma_f32_16x16x16_bf16_w64(a, b, sums)", 16, 16, 16, "short", "float", GFX11),
    ("gfx1151", 32, "wmma_i32_16x16x16_iu8_w32(1, AS(Words4, a), 1, AS(Words4, b), sums, 0)", 16, 16, 16, "char", "int", GFX11),
    ("gfx1201", 32, "wmma_f16_16x16x16_f16_w32_gfx12(a, b, sums)", 16, 16, 8, "half", "half", GFX12),
    ("gfx1201", 32, "wmma_f32_16x16x16_fp8_fp8_w32_gfx12(AS(Words2, a), AS(Words2, b), sums)", 16, 16, 8, "uchar", "float", GFX12),
    ("gfx1201", 64, "wmma_f32_16x16x16_f16_w64_gfx12(a, b, sums)", 16, 16, 4, "half", "float", GFX12),
)  # fmt: skip


def products() -> list[tuple[str, Kernel]]:
    found = []
    for cpu, wave_size, builtin, side, step, run, element, total, row in PRODUCTS:
        encoded = {"short": "BF16(value)", "uchar": f"FP8(value, {64 if cpu == 'gfx942' else 56})"}.get(element, "value")
        values = {"SIDE": side, "STEP": step, "RUN": run, "ELEMENT": element, "SUM": total, "ROW": row}
        values |= {"ENCODED": encoded, "PRODUCT": f"__builtin_amdgcn_{builtin}"}
        macros = "".join(f"#define {name} {value}\n" for name, value in values.items())
        sizes = (wave_size, 1, 1)
        found.append((cpu, Kernel("gemm", sizes, sizes, wave_size, more=macros.encode() + SOURCE)))
    return found


def others() -> list[tuple[str, Kernel]]:
    found = []
    for cpu, wave_size in TARGETS:
        flags = b"#define FLAGS " + (b"0x31016fac\n" if len(cpu) > len("gfx900") else b"0x27fac\n")
        found += [(cpu, Kernel(name, (256, 1, 1), (128, 1, 1), wave_size, more=flags + SOURCE)) for name in NAMES]
    # Its code flushes 32-bit denormals, which the CPU does not.
    return [(cpu, kernel) for cpu, kernel in found if cpu != "gfx803" or kernel.name not in ("extremes", "rounding")]


def main() -> None:
    rng, out = read_arguments(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        cases = [case(rng, cpu, kernel, Path(scratch)) for cpu, kernel in products() + others()]
    write(out, "intrinsics", cases)


if __name__ == "__main__":
    main()
