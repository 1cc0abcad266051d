"""A command's answer, and how a notebook shows it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

MOST_ROWS = 50
COUNTS = ("vgprs", "agprs", "sgprs", "lds_bytes", "scratch_bytes", "vgpr_spills", "sgpr_spills")
Row = Mapping[str, Any]


class Report(dict[str, Any]):
    """What the command prints under `--json`."""

    fragment: str | None = None

    @property
    def errors(self) -> list[dict[str, Any]]:
        """Why the input was refused, or a kernel missed a limit."""
        found = list(self["diagnostics"])
        for kernel in self.get("kernels", []):
            found += kernel["diagnostics"]
        return [each for each in found if each["severity"] == "error"]

    @property
    def link(self) -> str | None:
        """Opens its first program in the playground, which is at `$WAVEBITS_SITE`."""
        site = os.environ.get("WAVEBITS_SITE", "").partition("#")[0]
        return self.fragment and site + self.fragment

    def _repr_html_(self) -> str:
        programs = self.get("programs") or self.get("kernels") or []
        said = list(self["diagnostics"])
        for kernel in self.get("kernels", []):
            said += [each for each in kernel["diagnostics"] if each["severity"] != "note"]
        parts = [table([summary(program, self.get("target")) for program in programs])]
        if len(programs) == 1:
            parts += map(table, details(programs[0]))
        parts.append(table([pick(each, ("severity", "line", "message", "help")) for each in said]))
        if self.link and self.link.startswith(("https://", "http://")):
            parts.append(f'<a href="{escape(self.link)}">Open it in the playground</a>')
        return "\n".join(parts)


def pick(row: Row, keys: Iterable[str]) -> dict[str, Any]:
    return {key: row[key] for key in keys if key in row}


def summary(program: Row, target: str | None) -> Row:
    row = {"name": program.get("demangled") or program.get("name") or program.get("kind")}
    row |= {"target": program.get("target", target)} | pick(program, ("operand", *COUNTS))
    if occupancy := program.get("occupancy"):
        bound = "at most " if occupancy.get("at_most") else ""
        row["waves"] = f"{bound}{occupancy['waves_per_simd']} of {occupancy['max_waves_per_simd']}"
        row["limited by"] = ", ".join(occupancy["limiters"])
        row["to gain a wave"] = occupancy.get("to_gain_a_wave")
    return row


def details(program: Row) -> list[Sequence[Row]]:
    buffers = program.get("run", {}).get("buffers", [])
    fields = []
    for register in [] if buffers else program.get("registers", []):
        for field in register["fields"]:
            if field["value"]:
                fields.append(
                    {"register": register["name"]} | pick(field, ("name", "value", "reading"))
                )
    return [
        [{"in words": sentence} for sentence in program.get("in_words", [])],
        [pick(each, ("offset", "bytes", "text")) for each in program.get("instructions", [])],
        [pick(each, ("argument", "name")) | {"first bytes": each["bytes"][:64]} for each in buffers],
        fields,
    ]


def table(rows: Sequence[Row]) -> str:
    shown = rows[:MOST_ROWS]
    filled = (key for row in shown for key, value in row.items() if value not in (None, ""))
    keys = list(dict.fromkeys(filled))
    if not keys:
        return ""
    lines = [line("th", keys)] + [line("td", [row.get(key) for key in keys]) for row in shown]
    more = f"<p>and {len(rows) - MOST_ROWS} more</p>" if len(rows) > MOST_ROWS else ""
    return f"<table>{''.join(lines)}</table>{more}"


def line(tag: str, cells: Iterable[Any]) -> str:
    texts = (escape("" if cell is None else str(cell)) for cell in cells)
    return (
        "<tr>" + "".join(f'<{tag} style="text-align: left">{it}</{tag}>' for it in texts) + "</tr>"
    )
