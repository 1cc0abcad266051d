#!/usr/bin/env python3
"""Record kernels compiled for a GPU, with what the same source computes on this machine's CPU.

Writes runs.jsonl.gz. A case has `target`, `about`, the linked `object` in hex, `grid`,
`workgroup`, `n`, and `seed`, from which `buffers` makes the first contents of `out` and `in`.
`out` is the hex of that buffer afterwards. The CPU runs each kernel twice, optimised and under
the sanitizers, and the two must agree.

Needs clang-22, ld.lld-22 and gcc.
"""

import argparse
import gzip
import json
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from descriptors import TRIPLE, Record

HERE = Path(__file__).resolve().parent
SOURCE = (HERE / "kernels.cl").read_bytes()
TARGETS = (("gfx803", 64), ("gfx900", 64), ("gfx90a", 64), ("gfx942", 64), ("gfx950", 64), ("gfx1030", 32),
           ("gfx1030", 64), ("gfx1100", 32), ("gfx1100", 64), ("gfx1151", 32), ("gfx1201", 32),
           ("gfx1201", 64))  # fmt: skip
LINEAR = ("saxpy", "sizes", "reduce", "histogram", "collatz", "stack", "call", "table", "wide", "divide",
          "doubles", "halves", "bytes", "scan", "lanes", "generic", "random", "random", "random")  # fmt: skip
RAGGED = ("saxpy", "collatz", "random")  # no barrier, so the last workgroup may be short
OPERATIONS = ("X + Y", "X - Y", "X * Y", "X ^ Y", "X & ~Y", "X | Y", "X << (Y & 31)", "X >> (Y & 31)",
              "(uint)((int)X >> (Y & 31))", "X / (Y | 1)", "X % (Y >> 9 | 1)", "(X < Y ? X : Y)",
              "((int)X > (int)Y ? X : Y)", "(uint)((ulong)X * Y >> 32)", "(X & 0xffffff) * (Y & 0xffffff)",
              "(uint)__builtin_popcount(X) + Y", "(uint)__builtin_clz(X | 1) + Y", "__builtin_bswap32(X) + Y",
              "(X >> 8 & 0xff) + (Y & 0xffff)", "(uint)(short)X + Y", "(X << 5 | X >> 27) ^ Y",
              "bits(FLOAT(X) * FLOAT(Y) + 1)", "(uint)(int)__builtin_fmaxf(FLOAT(X), FLOAT(Y))")  # fmt: skip


@dataclass(frozen=True)
class Kernel:
    name: str
    grid: tuple[int, int, int]
    workgroup: tuple[int, int, int]
    wave_size: int
    body: str = ""
    reach: int = 32
    more: bytes = b""  # source to put after kernels.cl

    def macros(self) -> list[str]:
        values = dict(zip(("WX", "WY", "WZ"), self.workgroup, strict=True), WAVE=self.wave_size, REACH=self.reach)
        return [*(f"-D{name}={value}" for name, value in values.items()), f"-DBODY={self.body}", f"-D{self.name.upper()}"]


def split_mix(seed: int, index: int) -> int:
    mixed = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
    return mixed ^ mixed >> 31


def buffers(seed: int) -> list[bytes]:
    """The arguments `u32x1024:random:SEED`, for this seed and the next."""
    return [struct.pack("<1024I", *(split_mix(own, at) % 2**32 for at in range(1024))) for own in (seed, seed + 1)]


def expression(rng: Random, depth: int) -> str:
    if depth == 0:
        return rng.choice(["a", "b", "c", "d", f"{rng.getrandbits(rng.choice([4, 12, 32]))}u"])
    operation = rng.choice(OPERATIONS).replace("X", "{0}").replace("Y", "{1}")
    return f"({operation.format(expression(rng, depth - 1), expression(rng, rng.randrange(depth)))})"


def statements(rng: Random, depth: int) -> str:
    lines = []
    for _ in range(3):
        roll, value = rng.random() if depth else 1, expression(rng, 2)
        if roll < 0.3:
            lines.append(f"if ({value} % 3) {{ {statements(rng, depth - 1)} }} else {{ {statements(rng, 0)} }}")
        elif roll < 0.5:
            lines.append(f"for (uint i = {value} % 4; i; i--) {{ {statements(rng, depth - 1)} }}")
        else:
            lines.append(f"{rng.choice('abcd')} += {value};")
    return " ".join(lines)


def kernels(rng: Random, cpu: str, wave_size: int) -> list[Kernel]:
    # On GFX10 and GFX11, each half of a wave64 permutes on its own.
    reach = 32 if cpu.startswith(("gfx10", "gfx11")) else wave_size
    found = [Kernel("ids", (12, 10, 6), (rng.choice([4, 6]), 5, rng.choice([2, 3])), wave_size),
             Kernel("transpose", (24, 16, 1), (8, 8, 1), wave_size),
             Kernel("matmul", (16, 16, 1), (8, 8, 1), wave_size)]  # fmt: skip
    for name in LINEAR:
        items = rng.randint(130, 250) if name in RAGGED else 256
        body = statements(rng, 2) if name == "random" else ""
        found.append(Kernel(name, (items, 1, 1), (rng.choice([64, 128]), 1, 1), wave_size, body, reach))
    return found


def tool(*argv: object, stdin: bytes = b"") -> bytes:
    done = subprocess.run([str(a) for a in argv], input=stdin, capture_output=True, check=False)
    assert done.returncode == 0, f"{argv[0]}: {done.stderr.decode()[:2000]}"
    return done.stdout


def for_gpu(kernel: Kernel, cpu: str, *flags: str) -> bytes:
    """What clang writes for the kernel: an object with `-c`, or assembly with `-S`."""
    wave64 = ["-mwavefrontsize64"] * (kernel.wave_size == 64 and len(cpu) > 6)
    return tool("clang-22", f"--target={TRIPLE}", f"-mcpu={cpu}", *wave64, "-nogpulib", "-fno-ident", "-w",
                "-cl-std=CL2.0", "-cl-fp32-correctly-rounded-divide-sqrt", "-ffp-contract=off",
                *kernel.macros(), *flags, "-xcl", "-o-", "-", stdin=SOURCE + kernel.more)  # fmt: skip


def linked(relocatable: bytes, scratch: Path) -> bytes:
    (scratch / "k.o").write_bytes(relocatable)
    tool("ld.lld-22", "-shared", scratch / "k.o", "-o", scratch / "k.hsaco")
    return (scratch / "k.hsaco").read_bytes()


def on_cpu(kernel: Kernel, n: int, seed: int, scratch: Path) -> bytes:
    results = set()
    for flags in (["-O2"], ["-O0", "-fsanitize=undefined", "-fno-sanitize-recover=all"]):
        tool("gcc", *flags, "-w", "-ffp-contract=off", "-fno-strict-aliasing", "-include", HERE / "host.h",
             *kernel.macros(), "-xc", "-", "-o", scratch / "host", "-lm", stdin=SOURCE + kernel.more)  # fmt: skip
        results.add(tool(scratch / "host", *kernel.grid, n, stdin=b"".join(buffers(seed))))
    assert len(results) == 1, f"{kernel.name} depends on how it is compiled"
    return results.pop()


def case(rng: Random, cpu: str, kernel: Kernel, scratch: Path) -> Record:
    n, seed, level = rng.randint(100, 129), rng.getrandbits(30), rng.choice(["-O1", "-O2", "-O2", "-O3"])
    code = linked(for_gpu(kernel, cpu, level, "-c"), scratch)
    return {"target": cpu, "about": f"{kernel.name} {level} wave{kernel.wave_size}", "object": code.hex(),
            "grid": kernel.grid, "workgroup": kernel.workgroup, "n": n, "seed": seed,
            "out": on_cpu(kernel, n, seed, scratch).hex()}  # fmt: skip


def write(folder: Path, suite: str, cases: list[Record]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = "".join(json.dumps(each) + "\n" for each in cases)
    (folder / f"{suite}.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    print(f"{suite}: {len(cases)} cases")


def read_arguments(description: str | None) -> tuple[Random, Path]:
    """The seeded generator, and the folder to write to."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    return Random(args.seed), args.out


def main() -> None:
    rng, out = read_arguments(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        cases = [case(rng, cpu, kernel, Path(scratch)) for cpu, size in TARGETS for kernel in kernels(rng, cpu, size)]
    write(out, "runs", cases)


if __name__ == "__main__":
    main()
