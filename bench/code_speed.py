#!/usr/bin/env python3
"""Times `disasm` beside llvm-objdump, and `asm` beside llvm-mc, on the library in WAVEBITS_LIBRARY.

Exits with status 1 unless `disasm` takes a tenth of the CPU time, `asm` gives llvm-mc's bytes in a
third of it, and the whole library takes no more memory than `inspect` may.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from support.cost import CLI, holds, in_turns, run

TARGETS = ("gfx90a", "gfx1030")
LEAST_DISASM_SPEEDUP, LEAST_ASM_SPEEDUP = 10, 3
MOST_MEGABYTES = 200
# Large enough that starting does not count, and small enough that LLVM takes seconds.
OBJECT_BYTES = 4 << 20
ROUNDS = 3


def compare(name: str, ours: list[str | Path], theirs: list[str | Path], least: int) -> bool:
    our_cost, their_cost = in_turns([ours, theirs], ROUNDS)
    speedup = their_cost.cpu_seconds / our_cost.cpu_seconds
    print(f"{name}: {our_cost}; {theirs[0]}: {their_cost}; {speedup:.1f} times faster")
    return holds(f"{least} times the speed", speedup >= least)


def measure(target: str, binary: Path, folder: Path) -> bool:
    source, ours, theirs = (folder / name for name in ("in.s", "our.bin", "their.o"))
    disasm: list[str | Path] = [CLI, "disasm", binary]
    is_met = compare(f"disasm, {target}", disasm, ["llvm-objdump-22", "-d", binary], LEAST_DISASM_SPEEDUP)

    run(disasm, output=source)
    lines = (line.partition(";")[0].rstrip() for line in source.read_text().splitlines()[1:])
    source.write_text("\n".join(lines) + "\n")
    asm: list[str | Path] = [CLI, "asm", "-t", target, source, "-o", ours]
    flags = ["-triple=amdgcn-amd-amdhsa", f"-mcpu={target}", "-filetype=obj"]
    is_met &= compare(f"asm, {target}", asm, ["llvm-mc-22", *flags, source, "-o", theirs], LEAST_ASM_SPEEDUP)
    subprocess.run(["llvm-objcopy-22", f"--dump-section=.text={folder}/their.bin", theirs], check=True)
    return holds("llvm-mc's bytes", ours.read_bytes() == (folder / "their.bin").read_bytes()) and is_met


def main() -> int:
    library = os.getenv("WAVEBITS_LIBRARY")
    if not library:
        print("code: skipped, since WAVEBITS_LIBRARY names no library")
        return 0
    # First, since a child's peak memory starts at its parent's.
    whole = run([CLI, "disasm", library])
    print(f"disasm, the whole library: {whole}")
    is_met = holds(f"under {MOST_MEGABYTES} MB", whole.megabytes < MOST_MEGABYTES)
    with tempfile.TemporaryDirectory() as name:
        # llvm-objdump writes the code objects beside its input.
        folder = Path(name)
        (folder / "library").symlink_to(Path(library).resolve())
        run(["llvm-objdump-22", "--offloading", "library"], folder)
        for target in TARGETS:
            sizes = {path: path.stat().st_size for path in folder.glob(f"*--{target}*")}
            largest = max((size, path) for path, size in sizes.items() if size <= OBJECT_BYTES)[1]
            is_met &= measure(target, largest, folder)
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
