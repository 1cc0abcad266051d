#!/usr/bin/env python3
"""Times `wavebits run`, with all its checks, beside the same integer loop as scalar C.

Exits with status 1 unless both give the same results, and a run takes at most 10 times as long.
If `TINYGRAD` names a checkout of tinygrad, its emulator is timed too.
"""

import ctypes
import importlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "oracle"))
sys.dont_write_bytecode = True
from descriptors import TRIPLE
from support.cost import CLI, holds, in_turns

SOURCE = ROOT / "bench/support/loop.c"
TARGETS = ("gfx942", "gfx1100")
ITEMS, ROUNDS = 4096, 20_000
MOST_RATIO = 10
TURNS = 5


def output(*command: object) -> bytes:
    return subprocess.run([str(word) for word in command], capture_output=True, check=True).stdout


def compiled(target: str, folder: Path) -> Path:
    path = folder / f"{target}.o"
    output("clang-22", f"--target={TRIPLE}", f"-mcpu={target}", "-nogpulib", "-O2", "-xcl", "-c", SOURCE, "-o", path)
    return path


def tinygrad_seconds(checkout: str, kernel: Path, host: Path) -> float:
    """For as much work as the others do. It is timed on less, once it has compiled the instructions."""
    sys.path.insert(0, checkout)
    run_asm = importlib.import_module("test.mockgpu.amd.emu").run_asm
    items, rounds, rsrc2 = 64, 2000, 0x184
    code = ctypes.create_string_buffer(machine_code(kernel))
    out = ctypes.create_string_buffer(4 * items)

    def seconds(rounds: int) -> float:
        arguments = (ctypes.c_uint64 * 2)(ctypes.addressof(out), rounds)
        start = time.process_time()
        run_asm(ctypes.addressof(code), len(code), 1, 1, 1, items, 1, 1, ctypes.addressof(arguments), rsrc2, 0, "rdna3")
        return time.process_time() - start

    seconds(rounds)
    once, eleven_times = seconds(rounds), seconds(11 * rounds)
    if out.raw != output(host, items, 11 * rounds):
        sys.exit("tinygrad's results differ from C's")
    return (eleven_times - once) * ITEMS * ROUNDS / (items * 10 * rounds)


def machine_code(kernel: Path) -> bytes:
    program = json.loads(output(CLI, "disasm", "--json", kernel))["programs"][0]
    return bytes.fromhex("".join(instruction["bytes"] for instruction in program["instructions"]))


def main() -> int:
    ratios = []
    with tempfile.TemporaryDirectory() as name:
        folder, host = Path(name), Path(name, "host")
        output("gcc", "-O2", "-fno-tree-vectorize", SOURCE, "-o", host)
        plain = [str(host), str(ITEMS), str(ROUNDS)]
        for target in TARGETS:
            ours = [str(CLI), "run", str(compiled(target, folder)), "--json", f"--grid={ITEMS}", "--workgroup=64"]
            ours += [f"--arg=u32x{ITEMS}", f"--arg={ROUNDS}"]
            run = json.loads(output(*ours))["programs"][0]["run"]
            if bytes.fromhex(run["buffers"][0]["bytes"]) != output(*plain):
                sys.exit(f"the results on {target} differ from C's")
            our_cost, c_cost = (cost.cpu_seconds for cost in in_turns([ours, plain], TURNS))
            ratios.append(our_cost / c_cost)
            each = f"{our_cost / run['steps'] * 1e9:.0f} ns for each of {run['steps']:,} instructions"
            print(f"run, {target}: {our_cost:.2f} s of CPU, {each}; C {c_cost:.2f} s; {ratios[-1]:.1f} times")
        if checkout := os.getenv("TINYGRAD"):
            seconds = tinygrad_seconds(checkout, folder / "gfx1100.o", host)
            print(f"tinygrad's emulator, gfx1100: {seconds:.0f} s, {seconds / c_cost:.0f} times C")
    return int(not holds(f"at most {MOST_RATIO} times scalar C", max(ratios) <= MOST_RATIO))


if __name__ == "__main__":
    sys.exit(main())
