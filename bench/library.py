#!/usr/bin/env python3
"""`inspect --json` on a large HIP library beside LLVM's route to the same facts, and `diff` of it.

Exits with status 1 when either misses a target. docs/performance.md says where to get a library.
"""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

sys.dont_write_bytecode = True
from support.cost import CLI, Cost, holds, in_turns, median, run

LEAST_SPEEDUP = 21
MOST_MEGABYTES = 200
MOST_INSPECTS_IN_DIFF = 2.5
# A run is so short that one disturbance can double it.
RUNS_IN_ROUND = 5


def llvm_route(library: Path, notes: Path | None = None) -> Cost:
    """Extracts the code objects, then decodes their descriptors by target, then their notes."""
    with tempfile.TemporaryDirectory() as name:
        # llvm-objdump writes the code objects beside its input.
        folder = Path(name)
        (folder / "library").symlink_to(library)
        cost = run(["llvm-objdump-22", "--offloading", "library"], folder)
        by_target = defaultdict(list)
        for path in sorted(folder.glob("*amdgcn*")):
            by_target[path.name.rpartition("--")[2]].append(path.name)
        for objects in by_target.values():
            cost = cost.then(run(["llvm-objdump-22", "-D", "-j", ".rodata", *objects], folder))
        everything = [path for objects in by_target.values() for path in objects]
        return cost.then(run(["llvm-readelf-22", "--notes", *everything], folder, notes))


def count_kernels(library: Path) -> tuple[int, int]:
    """Ours and LLVM's. This also warms the page cache for both."""
    with tempfile.TemporaryDirectory() as name:
        notes = Path(name, "notes")
        listing = Path(name, "listing")
        llvm_route(library, notes)
        run([CLI, "inspect", "--json", library], output=listing)
        with notes.open() as lines:
            theirs = sum(line.startswith("    .symbol:") for line in lines)
        ours = 0
        warnings: Counter[str] = Counter()
        with listing.open() as lines:
            for line in lines:
                ours += 1
                found = json.loads(line)["diagnostics"]
                warnings.update(each["code"] for each in found if each["severity"] != "note")
    print(f"kernels: {ours} (LLVM: {theirs}); warnings: {dict(warnings) or 'none'}")
    return ours, theirs


def time_inspect(library: Path, rounds: int) -> bool:
    our_costs: list[Cost] = []
    their_costs: list[Cost] = []
    for _ in range(rounds):
        our_costs += [run([CLI, "inspect", "--json", library]) for _ in range(RUNS_IN_ROUND)]
        their_costs.append(llvm_route(library))
    ours, theirs = median(our_costs), median(their_costs)
    speedup = theirs.seconds / ours.seconds
    print(f"inspect --json: {ours}; LLVM: {theirs}")
    print(f"  {speedup:.1f} times LLVM's speed, on {os.cpu_count()} cores")
    ten = run([CLI, "inspect", "--json", *[library] * 10])
    print(f"  ten copies: {ten}; {10 * theirs.seconds / ten.seconds:.1f} times ten of LLVM's runs")
    is_met = speedup >= LEAST_SPEEDUP and ours.megabytes <= MOST_MEGABYTES
    return holds(f"{LEAST_SPEEDUP} times LLVM's speed, in {MOST_MEGABYTES} MB", is_met)


def time_diff(library: Path, kernels: int, rounds: int) -> bool:
    with tempfile.TemporaryDirectory() as name:
        answer = Path(name, "answer")
        run([CLI, "diff", "--json", library, library], output=answer)
        report = json.loads(answer.read_text())
    is_same = report["kernels"] == [] and report["same_kernels"] == kernels
    diff, inspect = in_turns([[CLI, "diff", library, library], [CLI, "inspect", library]], rounds)
    ratio = diff.seconds / inspect.seconds
    print(f"diff against itself: {diff}; inspect: {inspect}; {ratio:.2f} times as long")
    is_met = is_same and ratio <= MOST_INSPECTS_IN_DIFF and diff.megabytes <= MOST_MEGABYTES
    return holds(f"no change, in {MOST_INSPECTS_IN_DIFF} times that and {MOST_MEGABYTES} MB", is_met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, nargs="?", default=os.getenv("WAVEBITS_LIBRARY"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--llvm-only", action="store_true", help="print only LLVM's seconds")
    args = parser.parse_args()
    if args.library is None:
        print("library benchmark skipped: set WAVEBITS_LIBRARY, as docs/performance.md describes")
        return 0
    library = args.library.resolve()
    if args.llvm_only:
        print(llvm_route(library).seconds)
        return 0

    ours, theirs = count_kernels(library)
    verdicts = [
        holds("as many kernels as LLVM", ours == theirs),
        time_inspect(library, args.rounds),
        time_diff(library, ours, args.rounds + 2),
    ]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
