#!/usr/bin/env python3
"""Times `wavebits inspect --json` on a large HIP library, beside LLVM's route to the same facts.

Exits with status 1 unless it is 10 times faster, stays within 200 MB and lists as many kernels.
docs/performance.md says where to get a library.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

LEAST_SPEEDUP = 10
MOST_MEGABYTES = 200
RELEASE_CLI = Path(__file__).resolve().parent.parent / "target/release/wavebits"


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0

    def run(self, command: Sequence[str | Path], folder: Path, output: Path | None = None) -> None:
        """Runs a command, and adds what it took."""
        with open(output or os.devnull, "wb") as sink:
            start = time.perf_counter()
            child = subprocess.Popen(command, cwd=folder, stdout=sink, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            self.seconds += time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"{command[0]} ended with status {child.returncode}")
        self.cpu_seconds += usage.ru_utime + usage.ru_stime
        unit = 1 if sys.platform == "darwin" else 1024
        self.megabytes = max(self.megabytes, usage.ru_maxrss * unit / 1e6)


def llvm_route(library: Path, notes: Path | None = None) -> Cost:
    """Extracts the code objects, then decodes their descriptors by target, then their notes."""
    cost = Cost()
    with tempfile.TemporaryDirectory() as name:
        # llvm-objdump writes the code objects beside its input.
        folder = Path(name)
        (folder / "library").symlink_to(library)
        cost.run(["llvm-objdump-22", "--offloading", "library"], folder)
        by_target = defaultdict(list)
        for path in sorted(folder.glob("*amdgcn*")):
            by_target[path.name.rpartition("--")[2]].append(path.name)
        for objects in by_target.values():
            cost.run(["llvm-objdump-22", "-D", "-j", ".rodata", *objects], folder)
        everything = [path for objects in by_target.values() for path in objects]
        cost.run(["llvm-readelf-22", "--notes", *everything], folder, notes)
    return cost


def inspect(cli: Path, library: Path, listing: Path | None = None, copies: int = 1) -> Cost:
    cost = Cost()
    cost.run([cli, "inspect", "--json", *[library] * copies], library.parent, listing)
    return cost


def median(name: str, costs: list[Cost]) -> Cost:
    seconds = [cost.seconds for cost in costs]
    cpu_seconds = statistics.median(cost.cpu_seconds for cost in costs)
    result = Cost(statistics.median(seconds), cpu_seconds, max(cost.megabytes for cost in costs))
    print(
        f"{name:9}{result.seconds:6.2f} s ({min(seconds):.2f} to {max(seconds):.2f}), "
        f"{result.cpu_seconds:.2f} s of CPU, {result.megabytes:.0f} MB"
    )
    return result


def same_kernels(cli: Path, library: Path) -> bool:
    """Compares the two routes' kernels, which also warms the page cache for both."""
    with tempfile.TemporaryDirectory() as name:
        notes, listing = Path(name, "notes"), Path(name, "listing")
        llvm_route(library, notes)
        inspect(cli, library, listing)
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
    return ours == theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, nargs="?", default=os.getenv("WAVEBITS_LIBRARY"))
    parser.add_argument("--cli", type=Path, default=RELEASE_CLI)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--llvm-only", action="store_true", help="print only LLVM's seconds")
    args = parser.parse_args()
    if args.library is None:
        print("library benchmark skipped: set WAVEBITS_LIBRARY, as docs/performance.md describes")
        return 0
    library, cli = args.library.resolve(), args.cli.resolve()
    if args.llvm_only:
        print(llvm_route(library).seconds)
        return 0

    complete = same_kernels(cli, library)
    rounds = [(inspect(cli, library), llvm_route(library)) for _ in range(args.rounds)]
    ours = median("wavebits", [pair[0] for pair in rounds])
    theirs = median("LLVM", [pair[1] for pair in rounds])
    speedup = theirs.seconds / ours.seconds
    print(f"{speedup:.1f} times faster on {os.cpu_count()} cores")

    ten = inspect(cli, library, copies=10)
    llvm_ten = sum(llvm_route(library).seconds for _ in range(10))
    figures = f"{ten.seconds:.2f} s, {ten.megabytes:.0f} MB; LLVM {llvm_ten:.1f} s"
    print(f"ten copies: {figures}; {llvm_ten / ten.seconds:.1f} times faster")
    return 0 if complete and speedup >= LEAST_SPEEDUP and ours.megabytes <= MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
