#!/usr/bin/env python3
"""Times `wavebits r600 asm` beside llc-22's finalizer and encoder, on the same programs.

Exits with status 1 unless both give the same code, 2,000 lines go 10 times faster than in llc,
and ten times the lines cost at most 13 times the time.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "oracle"))
sys.dont_write_bytecode = True
import r600 as oracle
import r600_source as lang

TARGET, ISA = "cedar", "eg"
LEAST_SPEEDUP = 10
MOST_GROWTH = 13


def program(lines: int) -> str:
    """Random nested blocks from the vector generator, filled up with exports to an exact length."""
    rng, body = Random(lines), list[str]()
    while len(body) < lines - 20:
        block = oracle.SourceProgram(rng, ISA, "pixel", "nest").build().splitlines()[1:]
        if len(body) + len(block) < lines:
            body += block
    body += ["EXPORT T0.XYZW PIXEL:0"] * (lines - 1 - len(body))
    return "\n".join([".stage pixel", *body, ""])


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure(binary: Path, lines: int, runs: int) -> tuple[float, float]:
    """The median time of a whole process, ours and llc's, run in turns."""
    with tempfile.TemporaryDirectory() as name:
        source, mir, text = Path(name, "main.r600"), Path(name, "main.mir"), program(lines)
        source.write_text(text)
        mir.write_text(lang.mir_from_source(ISA, text))
        ours = [str(binary), "r600", "asm", "-t", TARGET, "--hex", str(source)]
        llc = [oracle.LLC, "-mtriple=r600", f"-mcpu={TARGET}", "-start-before=r600cf"]
        llc += ["-filetype=obj", str(mir), "-o", "-"]
        code, image = (subprocess.run(c, capture_output=True, check=True).stdout for c in (ours, llc))
        if bytes.fromhex(code.decode()) != oracle.elf_sections(image)[".text"]:
            sys.exit(f"the code for {lines} lines differs from llc's")
        our_times, llc_times = zip(*((seconds(ours), seconds(llc)) for _ in range(runs)), strict=True)
    return statistics.median(our_times), statistics.median(llc_times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", type=Path, default=ROOT / "target/release/wavebits")
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    times = {lines: measure(args.binary, lines, args.runs) for lines in (2_000, 20_000)}
    for lines, (ours, llc) in times.items():
        figures = f"wavebits {ours * 1e3:.1f} ms, llc-22 {llc * 1e3:.1f} ms"
        print(f"R600, {lines} lines: {figures}, {llc / ours:.1f} times faster")
    growth = times[20_000][0] / times[2_000][0]
    print(f"R600, ten times the lines: {growth:.1f} times the time")
    return int(times[2_000][1] / times[2_000][0] < LEAST_SPEEDUP or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
