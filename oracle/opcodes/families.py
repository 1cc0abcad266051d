"""The GPUs whose instructions are recorded, and the fields of their formats."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Family:
    name: str
    file: str
    # LLVM's opcodes for it have one of these among the words of their names.
    marks: str
    gpus: str
    wave_sizes: tuple[int, ...] = (64,)

    @property
    def machines(self) -> list[tuple[str, int]]:
        return [(gpu, wave_size) for wave_size in self.wave_sizes for gpu in self.gpus.split()]

    def is_from(self, name: str) -> bool:
        return NAMES.index(self.name) >= NAMES.index(name)


BOTH = (32, 64)
GFX9 = "vi gfx9 gfx90a gfx940"
FAMILIES = (
    Family("gfx6", "gfx6", "si gfx6", "gfx600 gfx601 gfx602"),
    Family("gfx7", "gfx6", "si ci gfx7", "gfx700 gfx701 gfx702 gfx703 gfx704 gfx705"),
    Family("gfx8", "gfx8", "vi gfx80", "gfx801 gfx802 gfx803 gfx805 gfx810"),
    Family("gfx9", "gfx9", GFX9, "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c gfx9-generic"),
    Family("gfx908", "gfx9", GFX9, "gfx908"),
    Family("gfx90a", "cdna", GFX9, "gfx90a"),
    Family("gfx942", "cdna", GFX9, "gfx942 gfx9-4-generic"),
    Family("gfx950", "cdna", GFX9, "gfx950"),
    Family("gfx10", "gfx10", "gfx10", "gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic", BOTH),
    Family(
        "gfx10.3",
        "gfx10",
        "gfx10",
        " ".join(f"gfx103{n}" for n in range(7)) + " gfx10-3-generic",
        BOTH,
    ),
    Family("gfx11", "gfx11", "gfx11", "gfx1100 gfx1101 gfx1102 gfx1103 gfx11-generic", BOTH),
    Family("gfx11.5", "gfx11", "gfx11", "gfx1150 gfx1151 gfx1152 gfx1153", BOTH),
    Family("gfx12", "gfx12", "gfx12", "gfx1200 gfx1201 gfx12-generic", BOTH),
    Family("gfx1250", "gfx1250", "gfx12 gfx1250", "gfx1250 gfx1251", (32,)),
)
NAMES = [family.name for family in FAMILIES]


def positions(place: str) -> list[int]:
    """The bits of `18:16,53`, from the value's lowest."""
    ends = [[int(end) for end in part.split(":")] for part in place.split(",")]
    return [bit for part in ends for bit in range(part[-1], part[0] + 1)]


def mask_of(bits: list[int]) -> int:
    return sum(1 << bit for bit in set(bits))


def gathered(bits: int, places: list[int]) -> int:
    return sum((bits >> place & 1) << index for index, place in enumerate(places))


@cache
def formats(family: Family) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for line in Path(__file__).with_name("formats.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        name, on, *fields = line.split()
        ends = [NAMES.index(end) for end in on.split("-")]
        if ends[0] <= NAMES.index(family.name) <= ends[-1]:
            found.setdefault(name, {}).update(field.partition("=")[::2] for field in fields)
    return found


def format_of(family: Family, bits: int) -> str:
    """The format with the longest ENCODING that the bits start with."""
    word = f"{bits % 2**32:032b}"
    prefixes = {
        fields["ENCODING"].split("=")[1]: name
        for name, fields in formats(family).items()
        if "ENCODING" in fields
    }
    return prefixes[max((prefix for prefix in prefixes if word.startswith(prefix)), key=len)]
