#!/usr/bin/env python3
"""Checking all the code of a large HIP library beside `llvm-objdump -d`, and one long kernel.

Exits with status 1 when either misses a target. docs/performance.md says where to get a library.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from support.cost import CLI, Cost, holds, in_turns, run

LEAST_SPEEDUP = 5
MOST_MEGABYTES = 300
MOST_GROWTH = 13
LOOP = """0: global_load_dword v1, v0, s[0:1]
  v_cmp_gt_u32 vcc, s2, v0
  s_cbranch_vccz 1f
  ds_read_b32 v2, v0
1: s_waitcnt vmcnt(0) lgkmcnt(0)
  v_add_f32 v1, v1, v2
  global_store_dword v0, v1, s[0:1]
  s_cbranch_execnz 0b
"""
DESCRIPTOR = """.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 4
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
"""


def disassembly(library: Path, share: int) -> Cost:
    """LLVM's cost for every code object, scaled by size from one in each `share` of them."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "library").symlink_to(library)
        run(["llvm-objdump-22", "--offloading", "library"], folder)
        objects = sorted(folder.glob("*amdgcn*"))
        chosen = objects[::share]
        cost = Cost()
        for path in chosen:
            cost = cost.then(run(["llvm-objdump-22", "-d", path]))
        scale = sum(path.stat().st_size for path in objects) / sum(
            path.stat().st_size for path in chosen
        )
    return Cost(cost.seconds * scale, cost.cpu_seconds * scale, cost.megabytes)


def time_library(library: Path, share: int) -> list[bool]:
    kernels = warned = overfull = 0
    with tempfile.NamedTemporaryFile("r") as listing:
        ours = run([CLI, "inspect", "--details", "--json", library], output=Path(listing.name))
        for row in map(json.loads, listing):
            kernels += 1
            warned += any(
                each["severity"] != "note" and "offset" in each for each in row["diagnostics"]
            )
            overfull += row["code"].get("live_vgprs", 0) > row["vgprs"]
    theirs = disassembly(library, share)
    speedup = theirs.seconds / ours.seconds
    print(f"inspect --details --json, {kernels} kernels: {ours}; llvm-objdump -d: {theirs}")
    print(
        f"  {speedup:.1f} times LLVM's speed; {theirs.cpu_seconds / ours.cpu_seconds:.1f} times by CPU"
    )
    is_fast = speedup >= LEAST_SPEEDUP and ours.megabytes <= MOST_MEGABYTES
    return [
        holds(f"{LEAST_SPEEDUP} times LLVM's speed, in {MOST_MEGABYTES} MB", is_fast),
        holds("no warning from the code, and no more live than allocated", warned + overfull == 0),
    ]


def time_growth() -> bool:
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name, f"{loops}.o") for loops in (4_000, 40_000)]
        for path in paths:
            source = path.with_suffix(".s")
            source.write_text(
                f".globl k\n.type k,@function\nk:\n{LOOP * int(path.stem)}  s_endpgm\n{DESCRIPTOR}"
            )
            run(
                [
                    "llvm-mc-22",
                    "-triple=amdgcn-amd-amdhsa",
                    "-mcpu=gfx900",
                    "-filetype=obj",
                    source,
                    "-o",
                    path,
                ]
            )
        short, long = in_turns([[CLI, "inspect", "--details", path] for path in paths], 5)
    print(f"one kernel of 32,000 instructions: {short}; of 320,000: {long}")
    is_linear = long.cpu_seconds <= MOST_GROWTH * short.cpu_seconds
    return holds(f"ten times the code in {MOST_GROWTH} times the time", is_linear)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, nargs="?", default=os.getenv("WAVEBITS_LIBRARY"))
    parser.add_argument(
        "--share", type=int, default=10, help="LLVM is timed on one code object in so many"
    )
    args = parser.parse_args()
    verdicts = [time_growth()]
    if args.library is None:
        print("library benchmark skipped: set WAVEBITS_LIBRARY, as docs/performance.md describes")
    else:
        verdicts += time_library(args.library.resolve(), args.share)
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
