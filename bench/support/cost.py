"""What a process costs, and whether a figure meets its target."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

RELEASE_CLI = Path(__file__).resolve().parents[2] / "target/release/wavebits"
CLI = Path(os.getenv("WAVEBITS_CLI") or RELEASE_CLI).resolve()

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0

    def then(self, later: "Cost") -> "Cost":
        return Cost(
            self.seconds + later.seconds,
            self.cpu_seconds + later.cpu_seconds,
            max(self.megabytes, later.megabytes),
        )

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.cpu_seconds:.3f} s of CPU, {self.megabytes:.0f} MB"


def run(command: Command, folder: Path | None = None, output: Path | None = None) -> Cost:
    """Runs a command that must succeed, start-up included."""
    with open(output or os.devnull, "wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{command[0]} ended with status {child.returncode}")
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_in_unit / 1e6)


def median(costs: Sequence[Cost]) -> Cost:
    """The middle times, and the most memory."""
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def in_turns(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """Each command's median cost. They take turns, so that all see the same load."""
    costs = [[run(command) for command in commands] for _ in range(rounds)]
    return [median(each) for each in zip(*costs, strict=True)]


def holds(target: str, is_met: bool) -> bool:
    print(f"  {'meets' if is_met else 'MISSES'} its target: {target}")
    return is_met
