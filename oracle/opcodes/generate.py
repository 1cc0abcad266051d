#!/usr/bin/env python3
"""Write the opcode rows in core/src/isa/rows, by probing LLVM 22's assembler and disassembler.

Needs llvm-22-dev, clang-22 and lld-22. docs/architecture.md explains the rows.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from multiprocessing import Pool
from pathlib import Path

from families import FAMILIES, Family, formats
from forms import Row, row, split_suffix
from instances import groups, instances, sides
from llvm import Assembled, Machine, tables
from sample import Sample

HEADING = "# Written by oracle/opcodes/generate.py from LLVM 22. Do not edit.\n"


@dataclass
class Found:
    """What was found, each with the machines that have it, such as `gfx1100/32`."""

    rows: dict[Row, set[str]] = field(default_factory=dict)
    aliases: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    layouts: dict[str, set[str]] = field(default_factory=dict)
    # A legal line for each row, by its mnemonic.
    lines: dict[str, set[str]] = field(default_factory=dict)


def each_instance(family: Family) -> Iterator[tuple[str, Machine, str, Assembled]]:
    """With the machine's label, and the name of the opcode's group."""
    texts: dict[str, str] = {}
    for gpu, wave_size in family.machines:
        machines = [Machine(gpu, wave_size)]
        # Later compilers use the halves of VGPRs from GFX12 too.
        machines += [Machine(gpu, wave_size, has_halves=True)] if family.is_from("gfx12") else []
        seen: set[str] = set()
        for machine in machines:
            for name, assembled in instances(machine, family, texts).items():
                if name not in seen:
                    seen.add(name)
                    yield f"{gpu}/{wave_size}", machine, name, assembled


def find_rows(family: Family) -> Found:
    found, probed = Found(), dict[str, list[Row]]()
    for label, machine, name, assembled in each_instance(family):
        if name not in probed:
            sample = Sample(machine, family, assembled, groups(family)[name])
            probed[name] = [row(sample, side) for side in sides(assembled.opcode)]
            found.lines.setdefault(probed[name][0].name, set()).add(assembled.text)
        for each in probed[name]:
            found.rows.setdefault(each, set()).add(label)
    for name, fields in formats(family).items():
        layout = " ".join([name, *map("=".join, fields.items())])
        found.layouts[layout] = {f"{gpu}/{wave_size}" for gpu, wave_size in family.machines}
    return found


def add_aliases(
    family: Family, found: Found, mnemonics: set[str], lines: list[tuple[str, str]]
) -> None:
    for gpu, wave_size in family.machines:
        machine, label = Machine(gpu, wave_size), f"{gpu}/{wave_size}"
        present = {each.name for each, on in found.rows.items() if label in on}
        for mnemonic in mnemonics:
            if (meant := machine.resolve(mnemonic)) != mnemonic and meant in present:
                found.aliases.setdefault((mnemonic, meant), set()).add(label)
        # Other names are resolved only once the operands match, and may stand for one encoding.
        suffixes: dict[tuple[str, str], set[str]] = {}
        for mnemonic, line in lines:
            if mnemonic not in present and machine.resolve(mnemonic) == mnemonic:
                answer = machine.assemble(line)
                if not isinstance(answer, str):
                    meant, suffix = split_suffix(answer.text.split()[0])
                    suffixes.setdefault((mnemonic, meant), set()).add(suffix)
        for (mnemonic, meant), seen in suffixes.items():
            only = "_e64" if seen == {"_e64"} else ""
            found.aliases.setdefault((mnemonic, meant + only), set()).add(label)


def possible_mnemonics(everything: list[Found]) -> set[str]:
    """An older name is some GPU's mnemonic, or the start of one of LLVM's own names."""
    names = {each.name for found in everything for each in found.rows}
    for opcode in tables().opcodes.values():
        if not opcode.name.startswith("V_DUAL"):
            words = re.sub(r"_V\d+.*|[a-z].*", "", opcode.name).lower().strip("_").split("_")
            names |= {"_".join(words[:count]) for count in range(2, len(words) + 1)}
    return names


class Names:
    """Short names for lines that many rows share. A name is given, and its line kept, on first use."""

    def __init__(self, kind: str) -> None:
        self.kind, self.counts = kind, Counter[str]()
        self.names: dict[str, str] = {}

    def of(self, stem: str, line: str) -> str:
        if line not in self.names:
            self.counts[stem] += 1
            self.names[line] = f"{stem}.{self.counts[stem]}"
        return self.names[line]

    def lines(self) -> list[str]:
        return [f"{self.kind} {name} {line}" for line, name in self.names.items()]


def merged(everything: Iterable[Found]) -> Found:
    whole = Found()
    for found in everything:
        for each, on in found.rows.items():
            whole.rows.setdefault(each, set()).update(on)
        for alias, on in found.aliases.items():
            whole.aliases.setdefault(alias, set()).update(on)
        for layout, on in found.layouts.items():
            whole.layouts.setdefault(layout, set()).update(on)
    return whole


def rows_file(found: Found) -> str:
    sets, slots, forms = Names("set"), Names("slot"), Names("form")

    def on(machines: set[str]) -> str:
        return sets.of("on", " ".join(sorted(machines)))

    layouts = [f"layout {on(machines)} {layout}" for layout, machines in found.layouts.items()]
    rows = []
    for each in sorted(found.rows):
        names = [slots.of(line.split()[0].lower(), line) for line in each.slots]
        form = forms.of(each.form.split()[0].lower(), " ".join([each.form, ":", *names]))
        rows.append(f"op {on(found.rows[each])} {each.name} {each.number} {form}")
    aliases = [
        f"alias {on(machines)} {old} {new}" for (old, new), machines in sorted(found.aliases.items())
    ]
    return (
        HEADING
        + "\n".join([*sets.lines(), *layouts, *slots.lines(), *forms.lines(), *rows, *aliases])
        + "\n"
    )


def names_file(found: Found) -> str:
    """Every mnemonic, with the GPUs that have it or take it for another."""
    sets, having = Names("set"), dict[tuple[str, str], set[str]]()
    for each, machines in found.rows.items():
        having.setdefault((each.name, ""), set()).update(machines)
    for (name, meant), machines in found.aliases.items():
        having.setdefault((name, meant.removesuffix("_e64")), set()).update(machines)
    lines = []
    for (name, meant), machines in sorted(having.items()):
        on = sets.of("on", " ".join(sorted({machine.split("/")[0] for machine in machines})))
        lines.append(f"alias {on} {name} {meant}" if meant else f"name {on} {name}")
    return HEADING + "\n".join([*sets.lines(), *lines]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "core/src/isa/rows")
    args = parser.parse_args()
    tables()
    with Pool() as pool:
        everything = dict(zip(FAMILIES, pool.map(find_rows, FAMILIES, 1), strict=True))
    mnemonics = possible_mnemonics(list(everything.values()))
    samples = (
        (name, line)
        for found in everything.values()
        for name, some in found.lines.items()
        for line in some
    )
    lines = sorted(
        {
            (name, line)
            for name, line in samples
            if name.startswith("v_") and "::" not in line and "dpp" not in line
        }
    )
    for family, found in everything.items():
        add_aliases(family, found, mnemonics, lines)
    for file in {family.file for family in FAMILIES}:
        whole = merged(found for family, found in everything.items() if family.file == file)
        (args.out / f"{file}.txt").write_text(rows_file(whole))
    (args.out / "names.txt").write_text(names_file(merged(everything.values())))


if __name__ == "__main__":
    main()
