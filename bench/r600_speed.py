#!/usr/bin/env python3
"""Times `wavebits r600 asm` beside llc-22's finalizer and encoder, on the same programs.

Exits with status 1 unless both give the same code, 2,000 lines go 8 times as fast as in llc,
and ten times the lines cost at most 13 times the time.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "oracle"))
sys.dont_write_bytecode = True
import r600_source as lang
from r600_llc import LLC, elf_sections
from r600_random_source import SourceProgram
from support.cost import CLI, holds, in_turns

TARGET, ISA = "cedar", "eg"
LEAST_SPEEDUP = 8
MOST_GROWTH = 13
ROUNDS = 21


def program(lines: int) -> str:
    """Random nested blocks from the vector generator, filled up with exports to an exact length."""
    rng, body = Random(lines), list[str]()
    while len(body) < lines - 20:
        block = SourceProgram(rng, ISA, "pixel", "nest").build().splitlines()[1:]
        if len(body) + len(block) < lines:
            body += block
    body += ["EXPORT T0.XYZW PIXEL:0"] * (lines - 1 - len(body))
    return "\n".join([".stage pixel", *body, ""])


def measure(lines: int) -> tuple[float, float]:
    """The median time of a whole process, ours and llc's, run in turns."""
    with tempfile.TemporaryDirectory() as name:
        source, mir, text = Path(name, "main.r600"), Path(name, "main.mir"), program(lines)
        source.write_text(text)
        mir.write_text(lang.mir_from_source(ISA, text))
        ours = [str(CLI), "r600", "asm", "-t", TARGET, "--hex", str(source)]
        llc = [LLC, "-mtriple=r600", f"-mcpu={TARGET}", "-start-before=r600cf"]
        llc += ["-filetype=obj", str(mir), "-o", "-"]
        code, image = (subprocess.run(c, capture_output=True, check=True).stdout for c in (ours, llc))
        if bytes.fromhex(code.decode()) != elf_sections(image)[".text"]:
            sys.exit(f"the code for {lines} lines differs from llc's")
        our_cost, llc_cost = in_turns([ours, llc], ROUNDS)
    return our_cost.seconds, llc_cost.seconds


def main() -> int:
    times = {lines: measure(lines) for lines in (2_000, 20_000)}
    for lines, (ours, llc) in times.items():
        figures = f"wavebits {ours * 1e3:.1f} ms, llc-22 {llc * 1e3:.1f} ms"
        print(f"R600, {lines} lines: {figures}, {llc / ours:.1f} times faster")
    growth = times[20_000][0] / times[2_000][0]
    print(f"R600, ten times the lines: {growth:.1f} times the time")
    is_met = times[2_000][1] / times[2_000][0] >= LEAST_SPEEDUP and growth <= MOST_GROWTH
    return int(not holds(f"{LEAST_SPEEDUP} times llc's speed, and linear growth", is_met))


if __name__ == "__main__":
    sys.exit(main())
