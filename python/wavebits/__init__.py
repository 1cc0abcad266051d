"""Explain, check and run the bits and the code of AMD GPU kernels.

Each function is the `wavebits` command of its name, with its options as keywords. It gives what
that command prints under `--json`. Bad input comes back in `diagnostics`, and a wrong type raises.
"""

import json
import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wavebits import _native
from wavebits._arguments import Arguments
from wavebits._input import Input, Source, of_file, of_text
from wavebits._report import Report

__all__ = ["Report", "asm", "disasm", "explain", "inspect", "launch", "matrix", "occupancy", "run"]

Axes = int | Sequence[int] | str
Path = str | os.PathLike[str]


def _plain(value: Any) -> Any:
    """What JSON lacks: paths, and NumPy's integers and arrays."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return list(value) if isinstance(value, Iterable) else operator.index(value)


def _report(
    name: str, given: Input, options: Mapping[str, Any], arguments: Arguments | None = None
) -> Report:
    buffers = arguments.contents if arguments else []
    text, fragment, written = _native.call(name, json.dumps(options, default=_plain), given, buffers)
    report = Report(json.loads(text))
    report.fragment = fragment
    if arguments:
        arguments.write_back(written)
    return report


def explain(
    text: Source,
    *,
    target: str | None = None,
    kernel: str | None = None,
    wave_size: int | None = None,
    reading: int | None = None,
    defsym: Mapping[str, int] | None = None,
    include_dir: Sequence[Path] | None = None,
) -> Report:
    """Says what a dump, a log, assembly or a link means. A `Path` or bytes will do too."""
    options = {
        "target": target,
        "kernel": kernel,
        "wave_size": wave_size,
        "reading": reading,
        "defsym": defsym,
        "include_dir": include_dir,
    }
    return _report("explain", of_text(text), options)


def occupancy(
    source: Source | None = None,
    *,
    target: str | None = None,
    kernel: str | None = None,
    vgprs: int | None = None,
    agprs: int | None = None,
    sgprs: int | None = None,
    lds_bytes: int | None = None,
    launch_lds_bytes: int | None = None,
    workgroup_size: int | None = None,
    wave_size: int | None = None,
    cu_mode: bool = False,
    no_trap_handler: bool = False,
) -> Report:
    """How many waves fit: of these counts, or of a file's kernel with them as changes."""
    options = {
        "target": target,
        "kernel": kernel,
        "vgprs": vgprs,
        "agprs": agprs,
        "sgprs": sgprs,
        "lds_bytes": lds_bytes,
        "launch_lds_bytes": launch_lds_bytes,
        "workgroup_size": workgroup_size,
        "wave_size": wave_size,
        "cu_mode": cu_mode,
        "no_trap_handler": no_trap_handler,
    }
    return _report("occupancy", Input() if source is None else of_file(source), options)


def inspect(
    path: Source,
    *,
    target: str | None = None,
    kernel: str | None = None,
    details: bool = False,
    launch_lds_bytes: int | None = None,
    min_waves: int | None = None,
    max_spills: int | None = None,
) -> Report:
    """Lists the `kernels` of a file, a folder, some bytes, or what Triton's compiler returns."""
    options = {
        "target": target,
        "kernel": kernel,
        "details": details,
        "launch_lds_bytes": launch_lds_bytes,
        "min_waves": min_waves,
        "max_spills": max_spills,
    }
    return _report("inspect", of_file(path), options)


def disasm(
    data: Source,
    *,
    target: str | None = None,
    kernel: str | None = None,
    wave_size: int | None = None,
) -> Report:
    """Machine code to instructions. A string is hex, and bytes are raw code or a binary."""
    options = {"target": target, "kernel": kernel, "wave_size": wave_size}
    return _report("disasm", of_text(data), options)


def asm(
    source: Source,
    *,
    target: str | None = None,
    wave_size: int | None = None,
    defsym: Mapping[str, int] | None = None,
    include_dir: Sequence[Path] | None = None,
) -> Report:
    """Instructions, or a whole assembly file, to machine code."""
    options = {
        "target": target,
        "wave_size": wave_size,
        "defsym": defsym,
        "include_dir": include_dir,
    }
    return _report("asm", of_text(source), options)


def matrix(
    mnemonic: str,
    *,
    target: str | None = None,
    wave_size: int | None = None,
) -> Report:
    """Where a matrix instruction keeps each element."""
    options = {"target": target, "wave_size": wave_size}
    return _report("matrix", of_text(mnemonic), options)


def launch(
    path: Source,
    *,
    target: str | None = None,
    kernel: str | None = None,
    grid: Axes | None = None,
    workgroup: Axes | None = None,
    args: Iterable[Any] = (),
    dynamic_lds: int | None = None,
    packet: str | None = None,
    group: Axes | None = None,
    wave: int | None = None,
    dispatch: int | None = None,
) -> Report:
    """The values that one wave starts with. `grid` counts work-items."""
    options = {
        "target": target,
        "kernel": kernel,
        "grid": grid,
        "workgroup": workgroup,
        "args": Arguments(args).texts,
        "dynamic_lds": dynamic_lds,
        "packet": packet,
        "group": group,
        "wave": wave,
        "dispatch": dispatch,
    }
    return _report("launch", of_file(path), options)


def run(
    path: Source,
    *,
    target: str | None = None,
    kernel: str | None = None,
    grid: Axes | None = None,
    workgroup: Axes | None = None,
    args: Iterable[Any] = (),
    dynamic_lds: int | None = None,
    max_steps: int | None = None,
    defsym: Mapping[str, int] | None = None,
    include_dir: Sequence[Path] | None = None,
) -> Report:
    """Runs a kernel, and writes its results into the writable buffers among `args`.

    `grid` counts work-items. A run that does not finish writes nothing, and warns.
    """
    arguments = Arguments(args)
    options = {
        "target": target,
        "kernel": kernel,
        "grid": grid,
        "workgroup": workgroup,
        "args": arguments.texts,
        "dynamic_lds": dynamic_lds,
        "max_steps": max_steps,
        "defsym": defsym,
        "include_dir": include_dir,
    }
    report = _report("run", of_file(path), options, arguments)
    for error in report.errors[:1]:
        warnings.warn(f"the kernel did not run to its end: {error['message']}", RuntimeWarning, 2)
    return report
