"""`kd encode` and `kd decode` on many descriptors, beside llvm-mc and llvm-objdump.

Exits with status 1 unless plain `kd encode` has 0.6 of llvm-mc's speed on 10,000 short kernels,
and `kd encode --json` takes 100,000 of them in 150 MB.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

sys.dont_write_bytecode = True
from support.cost import CLI, Command, Cost, holds, in_turns, run

LEAST_SPEEDUP = 0.6
MOST_MEGABYTES = 150
# llvm-objdump's text does not assemble again unless xnack is off.
TARGET = "gfx90a:xnack-"
LLVM_MC = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-mattr=-xnack"]


def write_short_kernels(path: Path, count: int) -> None:
    """Blocks as people write them: a few directives, with varied counts."""
    rng = Random(1)
    with path.open("w") as file:
        file.write(".rodata\n")
        for index in range(count):
            file.write(
                f".amdhsa_kernel k{index}\n.amdhsa_next_free_vgpr {rng.randint(4, 256)}\n"
                f".amdhsa_next_free_sgpr {rng.randint(8, 96)}\n.amdhsa_accum_offset 4\n"
                f".amdhsa_group_segment_fixed_size {rng.randrange(65536)}\n"
                f".amdhsa_kernarg_size {8 * rng.randint(1, 64)}\n.amdhsa_float_denorm_mode_32 3\n"
                ".amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel\n"
            )


def compare(label: str, ours: dict[str, Command], theirs: Command, rounds: int) -> dict[str, Cost]:
    """Prints each of our commands beside LLVM's, whose cost is given under `llvm`."""
    *own, llvm = in_turns([*ours.values(), theirs], rounds)
    print(f"{label}; {theirs[0]} takes {llvm}")
    for name, cost in zip(ours, own, strict=True):
        print(f"  {name:12}{cost}; {llvm.seconds / cost.seconds:.2f} times LLVM's speed")
    return {**dict(zip(ours, own, strict=True)), "llvm": llvm}


def measure(folder: Path, count: int, rounds: int) -> dict[str, Cost]:
    """Prints every job at one size, and gives the costs of encoding short kernels."""
    short, full, code, raw, ours = (folder / name for name in ("s.s", "f.s", "k.o", "k.bin", "own"))
    encode: Command = [CLI, "kd", "encode", "-t", TARGET]
    decode: Command = [CLI, "kd", "decode", "-t", TARGET]
    assemble: Command = [*LLVM_MC, "-filetype=obj", "-o", code]
    write_short_kernels(short, count)
    run([*encode, "--only=text", short], output=full)

    jobs: dict[str, Command] = {
        "no flags": [*encode, short],
        "--json": [*encode, "--json", short],
        "--only raw": [*encode, "--only=raw", short],
    }
    costs = compare(f"encode {count:,} short kernels", jobs, [*assemble, short], rounds)
    run(["llvm-objcopy-22", f"--dump-section=.rodata={raw}", code, folder / "copy.o"])
    run(jobs["--only raw"], output=ours)
    if ours.read_bytes() != raw.read_bytes():
        sys.exit("the two assemblers gave different bytes")

    jobs = {"no flags": [*decode, raw], "--only text": [*decode, "--only=text", raw]}
    compare(f"decode {count:,}", jobs, ["llvm-objdump-22", "-D", "--section=.rodata", code], rounds)
    jobs = {"no flags": [*encode, full], "--only raw": [*encode, "--only=raw", full]}
    compare(f"encode {count:,} with every directive", jobs, [*assemble, full], rounds)
    return costs


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        usual = measure(Path(folder), 10_000, rounds=5)
        is_fast = usual["llvm"].seconds / usual["no flags"].seconds >= LEAST_SPEEDUP
        holds(f"short kernels with no flags, at {LEAST_SPEEDUP} times llvm-mc's speed", is_fast)
        large = measure(Path(folder), 100_000, rounds=3)
        is_small = large["--json"].megabytes <= MOST_MEGABYTES
        holds(f"short kernels with --json, in {MOST_MEGABYTES} MB", is_small)
    return int(not (is_fast and is_small))


if __name__ == "__main__":
    sys.exit(main())
