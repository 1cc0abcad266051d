"""Encoding and decoding many descriptors in one process, beside llvm-mc and llvm-objdump.

Exits with status 1 when either is less than ten times as fast at 10,000 descriptors.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

WAVEBITS = str(Path(__file__).resolve().parent.parent / "target/release/wavebits")
# llvm-objdump's text does not assemble again unless xnack is off.
TARGET = "gfx90a:xnack-"
LLVM_MC = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-mattr=-xnack"]


def output_of(*argv: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(argv, input=stdin, capture_output=True, check=True).stdout


def source_of(count: int) -> bytes:
    """Blocks with varied counts and every directive written out, as a compiler prints them."""
    rng = Random(1)
    short = "".join(
        f".amdhsa_kernel k{index}\n.amdhsa_next_free_vgpr {rng.randint(4, 256)}\n"
        f".amdhsa_next_free_sgpr {rng.randint(8, 96)}\n.amdhsa_accum_offset 4\n"
        f".amdhsa_group_segment_fixed_size {rng.randrange(65536)}\n"
        f".amdhsa_kernarg_size {8 * rng.randint(1, 64)}\n.amdhsa_float_denorm_mode_32 3\n"
        ".amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel\n"
        for index in range(count)
    )
    full = output_of(WAVEBITS, "kd", "encode", "-t", TARGET, "--only=text", stdin=short.encode())
    return b".rodata\n" + full


def seconds(argv: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(argv, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare(label: str, ours: list[str], theirs: list[str], rounds: int) -> float:
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    we, they = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{label}: {we * 1000:.0f} ms; {theirs[0]} {they * 1000:.0f} ms; {they / we:.1f} times")
    return float(they / we)


def measure(folder: Path, count: int, rounds: int) -> float:
    source, code, raw = (str(folder / name) for name in ("k.s", "k.o", "k.bin"))
    Path(source).write_bytes(source_of(count))
    encode = [WAVEBITS, "kd", "encode", "-t", TARGET, "--only=raw", source]
    assemble = [*LLVM_MC, "-filetype=obj", "-o", code, source]
    encoding = compare(f"encode {count:,}", encode, assemble, rounds)

    output_of("llvm-objcopy-22", f"--dump-section=.rodata={raw}", code, str(folder / "copy.o"))
    if output_of(*encode) != Path(raw).read_bytes():
        sys.exit("the two assemblers gave different bytes")
    decode = [WAVEBITS, "kd", "decode", "-t", TARGET, "--only=text", raw]
    disassemble = ["llvm-objdump-22", "-D", "--section=.rodata", code]
    return min(encoding, compare(f"decode {count:,}", decode, disassemble, rounds))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        usual = measure(Path(folder), 10_000, rounds=21)
        measure(Path(folder), 100_000, rounds=1)
    return int(usual < 10)


if __name__ == "__main__":
    sys.exit(main())
