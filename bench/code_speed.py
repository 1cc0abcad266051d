#!/usr/bin/env python3
"""Times `disasm` beside llvm-objdump, and `asm` beside llvm-mc, on the library in WAVEBITS_LIBRARY.

Exits with status 1 unless `disasm` takes a tenth of the CPU time, `asm` gives llvm-mc's bytes in a
third of it, and the whole library takes no more memory than `inspect` may.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from support.cost import CLI, Command, holds, median, run

TARGET = "gfx1030"
LEAST_DISASM_SPEEDUP, LEAST_ASM_SPEEDUP = 10, 3
MOST_MEGABYTES = 200
# LLVM takes so long that it is run once, in the middle of ours.
RUNS_EACH_SIDE = 2


def compare(name: str, ours: Command, theirs: Command, least: int) -> bool:
    before = [run(ours) for _ in range(RUNS_EACH_SIDE)]
    their_cost = run(theirs)
    our_cost = median(before + [run(ours) for _ in range(RUNS_EACH_SIDE)])
    speedup = their_cost.cpu_seconds / our_cost.cpu_seconds
    print(f"{name}: {our_cost}; {theirs[0]}: {their_cost}; {speedup:.1f} times faster")
    return holds(f"{least} times the speed", speedup >= least)


def assemble(binary: Path, folder: Path) -> bool:
    """The source is the binary's listing, without its comments."""
    source, ours, theirs = (folder / name for name in ("in.s", "our.bin", "their.o"))
    run([CLI, "disasm", binary], output=source)
    lines = (line.partition(";")[0].rstrip() for line in source.read_text().splitlines()[1:])
    source.write_text("\n".join(lines) + "\n")
    flags = ["-triple=amdgcn-amd-amdhsa", f"-mcpu={TARGET}", "-filetype=obj"]
    asm: Command = [CLI, "asm", "-t", TARGET, source, "-o", ours]
    is_met = compare("asm", asm, ["llvm-mc-22", *flags, source, "-o", theirs], LEAST_ASM_SPEEDUP)
    run(["llvm-objcopy-22", "--dump-section=.text=their.bin", theirs], folder)
    is_same = ours.read_bytes() == (folder / "their.bin").read_bytes()
    return holds("llvm-mc's bytes", is_same) and is_met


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
        objects = sorted(folder.glob(f"*--{TARGET}"), key=lambda path: path.stat().st_size)
        ours, theirs = [str(CLI), "disasm", "-t", TARGET, library], ["llvm-objdump-22", "-d"]
        is_met &= compare(f"disasm, {TARGET}", ours, [*theirs, *objects], LEAST_DISASM_SPEEDUP)
        is_met &= assemble(objects[-1], folder)
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
