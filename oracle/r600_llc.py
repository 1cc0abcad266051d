"""Running llc-22 for an R600 processor, and reading its answer."""

from __future__ import annotations

import struct
import subprocess
from dataclasses import dataclass

import r600_source as lang

LLC = "llc-22"


class LlcFailed(Exception):
    """llc rejected the input, crashed or hung."""


@dataclass(frozen=True)
class Answer:
    cf: list[str]
    clauses: list[str]
    text: str
    pairs: list[tuple[int, int]]


def run_llc(target: str, program: str, flags: list[str]) -> subprocess.CompletedProcess[bytes]:
    command = [LLC, "-mtriple=r600", f"-mcpu={target}", "--disable-symbolication", *flags, "-o", "-"]
    try:
        return subprocess.run(command, input=program.encode(), capture_output=True, timeout=10, check=True)
    except subprocess.TimeoutExpired as error:
        raise LlcFailed("timeout") from error
    except subprocess.CalledProcessError as error:
        raise LlcFailed(error.stderr.decode(errors="replace").partition("\n")[0]) from error


def elf_sections(image: bytes) -> dict[str, bytes]:
    (table,) = struct.unpack_from("<I", image, 0x20)
    size, count, names_index = struct.unpack_from("<3H", image, 0x2E)
    headers = [struct.unpack_from("<6I", image, table + n * size) for n in range(count)]
    names = image[headers[names_index][4] :]
    return {names[h[0] : names.index(0, h[0])].decode(): image[h[4] : h[4] + h[5]] for h in headers}


def compile_program(target: str, program: str, flags: list[str]) -> tuple[Answer, str]:
    """llc's answer, and its dump of the machine function before the finalizer."""
    listing = run_llc(target, program, [*flags, "-asm-verbose=false", "-print-before=r600cf"])
    sections = elf_sections(run_llc(target, program, [*flags, "-filetype=obj"]).stdout)
    body = listing.stdout.decode().partition("\nmain:\n")[2].partition(".Lfunc_end0:")[0]
    lines = [" ".join(line.split()) for line in body.splitlines() if line.strip()]
    split = next((n for n, line in enumerate(lines) if "clause starting at" in line), len(lines))
    pairs = list(struct.iter_unpack("<2I", sections[".AMDGPU.config"]))
    return Answer(lines[:split], lines[split:], sections[".text"].hex(), pairs), listing.stderr.decode()


def finalize(target: str, source: str) -> Answer:
    mir = lang.mir_from_source(lang.TARGETS[target], source)
    return compile_program(target, mir, ["-x", "mir", "-start-before=r600cf"])[0]
