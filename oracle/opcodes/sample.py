"""One legal instruction, to be changed a part at a time."""

import re
from dataclasses import dataclass, field

from families import Family
from llvm import Assembled, Machine, Opcode

# After these errors the part is still legal: the others must change with it.
ABOUT_OTHERS = re.compile(
    "constant bus|size does not match|tuple size|VGPR banks|even and the other|be distinct|overlap"
)

# LLVM has an opcode for each spelling of VCC, and for operands with and without `.l`.
TWINS = re.compile("_(w32|w64|t16|fake16)")


@dataclass
class Slot:
    """A part of an instruction's text, and its bits. `facts` are written to the rows as they are."""

    name: str
    style: str
    # The instruction's bit for each bit of the value.
    bits: list[int | None] = field(default_factory=list)
    facts: dict[str, str | int] = field(default_factory=dict)

    def places(self) -> list[int]:
        single = [
            self.facts[key]
            for key in ("neg", "abs", "sext", "half", "enable", "opposite")
            if key in self.facts
        ]
        return [bit for bit in self.bits if bit is not None] + [int(bit) for bit in single]

    def line(self) -> str:
        facts = [key if value == "" else f"{key}={value}" for key, value in self.facts.items()]
        return " ".join(
            [
                re.sub(r"(?<!^)(?=[A-Z])", "_", self.name).lower(),
                self.style,
                *([f"bits={runs(self.bits)}"] if any(b is not None for b in self.bits) else []),
                *facts,
            ]
        )


def runs(bits: list[int | None]) -> str:
    """As in formats.txt, with `-` for a bit of the value that the instruction lacks."""
    parts: list[list[int]] = []
    for bit in bits:
        if bit is not None and parts and parts[-1] and parts[-1][-1] == bit - 1 and bit % 32:
            parts[-1].append(bit)
        else:
            parts.append([] if bit is None else [bit])
    spelt = [
        f"{part[-1]}:{part[0]}" if len(part) > 1 else str(part[0]) if part else "-" for part in parts
    ]
    return ",".join(spelt).rstrip("-,")


def only_bit(difference: int) -> int | None:
    assert difference & (difference - 1) == 0, f"{difference:#x} is several bits"
    return difference.bit_length() - 1 if difference else None


def tokens(text: str) -> list[str]:
    """The mnemonic, then each operand or modifier. A bracket around registers is dropped."""
    return re.findall(r"(?:[^\s,()\[\]]+(?:\(.*?\)+|\[.*?\])?)+", text)


class Sample:
    def __init__(
        self, machine: Machine, family: Family, assembled: Assembled, variants: list[Opcode]
    ) -> None:
        self.machine, self.family, self.variants = machine, family, variants
        self.opcode, self.bits, self.size, self.operands, self.text, _ = assembled
        self.operands += [0] * (len(self.opcode.operands) - len(self.operands))
        self.tokens = tokens(self.text)
        # Some long encodings are printed as the short ones are.
        again = machine.assemble(self.text)
        self.suffix = "" if isinstance(again, Assembled) and again.opcode in variants else "_e64"

    def changed(self, changes: dict[int, int]) -> list[int]:
        values = [changes.get(index, value) for index, value in enumerate(self.operands)]
        for index, operand in enumerate(self.opcode.operands):
            if operand.tied_to in changes:
                values[index] = values[operand.tied_to]
        return values

    def print(self, changes: dict[int, int]) -> str:
        return self.machine.print(self.opcode, self.changed(changes))

    def encode(self, changes: dict[int, int]) -> int:
        return self.machine.encode(self.opcode, self.changed(changes)) % (1 << 8 * self.size)

    def difference(self, index: int, one: int, other: int) -> int:
        return self.encode({index: one}) ^ self.encode({index: other})

    def replaced(self, place: int, token: str) -> str:
        """The text with another token at a place."""
        start = 0
        for earlier in self.tokens[:place]:
            start = self.text.index(earlier, start) + len(earlier)
        start = self.text.index(self.tokens[place], start)
        return self.text[:start] + token + self.text[start + len(self.tokens[place]) :]

    def answer(self, text: str) -> Assembled | str:
        """What LLVM says, unless it takes the text for another opcode."""
        answer = self.machine.assemble(text.replace(self.tokens[0], self.tokens[0] + self.suffix, 1))
        if isinstance(answer, str) or answer.opcode in self.variants:
            return answer
        is_twin = TWINS.sub("", answer.opcode.name) == TWINS.sub("", self.opcode.name)
        return answer if is_twin else "another opcode"

    def assemble(self, text: str) -> Assembled | None:
        answer = self.answer(text)
        return answer if isinstance(answer, Assembled) else None

    def accepts(self, text: str) -> bool:
        answer = self.answer(text)
        return isinstance(answer, Assembled) or bool(ABOUT_OTHERS.search(answer))
