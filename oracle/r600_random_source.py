"""Random structured R600 source."""

# Lists of mnemonics read better as one string each.
# ruff: noqa: SIM905

from __future__ import annotations

from collections.abc import Callable
from random import Random

import r600_source as lang
from r600_values import FLOATS, INTEGERS, float_bits


class SourceProgram:
    """A random structured program. It respects slot, literal and clause limits, not read ports."""

    def __init__(self, rng: Random, isa: str, stage: str, shape: str) -> None:
        self.rng, self.isa, self.stage, self.shape = rng, isa, stage, shape
        self.ops = list(lang.alu_ops(isa).values())
        self.plain = [op for op in self.ops if not self.stands_alone(op)]
        self.registers = 128 if shape == "sweep" else rng.choice([2, 4, 4, 8, 16, 40])
        self.spice = 0.25 if shape == "sweep" else rng.choice([0.0, 0.05, 0.15])
        self.locks: list[tuple[int, int] | None] = [None, None]
        self.literals: list[int] = []
        self.lines: list[str] = []

    @staticmethod
    def stands_alone(op: lang.AluOp) -> bool:
        special = ("PRED_", "KILL", "MOVA", "GROUP_", "DOT4", "CUBE", "INTERP")
        return op.unit == "lds" or op.name.startswith(special)

    def rarely(self, text: str) -> str:
        return text if self.rng.random() < self.spice else ""

    def register(self, chan: str) -> str:
        return f"T{self.rng.randrange(self.registers)}.{chan}"

    def operand(self, op: lang.AluOp, literal: int) -> str:
        rng, chan, roll = self.rng, self.rng.choice("XYZW"), self.rng.random()
        banks = [n for n, lock in enumerate(self.locks) if lock]
        relative = ""
        if roll < 0.3 and op.unit != "lds":
            name = lang.literal_text(literal)
        elif roll < 0.42:
            name = rng.choice(["0.0", "1.0", "0.5", "1", f"PV.{chan}", f"PV.{chan}", "1" if self.isa == "cm" else "PS"])
        elif roll < 0.6 and banks:
            name = f"KC{rng.choice(banks)}[{rng.randrange(32)}].{chan}"
        elif roll > 1 - self.spice / 4:
            name, relative = f"T({rng.randrange(self.registers)} + AR.x).{chan}", "+"
        elif roll > 1 - self.spice / 2 and self.isa != "r600":
            name = rng.choice("OQA OQB OQAP OQBP LDS_DIRECT_A LDS_DIRECT_B".split())
        else:
            name = self.register(chan)
        if op.unit == "lds":
            return name + relative
        bar = self.rarely("|") if op.sources < 3 else ""
        return f"{self.rarely('-')}{bar}{name}{bar}{relative}"

    def instruction(self, op: lang.AluOp, chan: str, last: bool, destination: str = "") -> None:
        rng = self.rng
        if op.sources == 0:
            self.lines.append(op.name)
            return
        if op.unit == "lds":
            parts = ["OQAP"] * op.returns
        elif destination:
            parts = [destination]
        else:
            relative = self.rarely(self.rarely("+"))
            name = f"T({rng.randrange(self.registers)} + AR.x).{chan}" if relative else self.register(chan)
            masked, omod = (
                (self.rarely(" (MASKED)"), self.rarely(rng.choice(lang.OMODS))) if op.sources < 3 else ("", "")
            )
            parts = [name + masked + relative + omod]
        literal = rng.choice(self.literals)
        parts += [self.operand(op, literal) for _ in range(op.sources)]
        swizzle = self.rarely(rng.choice(lang.BANK_SWIZZLES[: 4 if op.unit == "trans" else 6]))
        if op.name.startswith("INTERP"):
            parts[-1] = f"ARRAY_BASE[{rng.randrange(33)}]"
            swizzle = lang.BANK_SWIZZLES[5] if op.sources == 2 else swizzle
        if tail := f"{self.rarely(rng.choice(list(lang.PREDICATES.values())))} {swizzle}".strip():
            parts.append(tail)
        clamp = self.rarely("_SAT") if op.unit != "lds" and not destination else ""
        self.lines.append(f"{op.name}{clamp}{' *' * last} {', '.join(parts)}")

    def choose_literals(self) -> None:
        rng = self.rng
        self.literals = [
            rng.choice([rng.choice(INTEGERS), float_bits(rng.choice(FLOATS)), rng.getrandbits(32)]) for _ in range(4)
        ]

    def group(self, op: lang.AluOp | None = None) -> None:
        """One instruction group; it holds `op` if that is given."""
        rng = self.rng
        self.choose_literals()
        op = op or rng.choice(self.ops if rng.random() < 0.15 else self.plain)
        if op.name.startswith(("DOT4", "CUBE", "INTERP")) or (op.unit == "trans" and self.isa == "cm"):
            for chan in "XYZW":
                self.instruction(op, chan, chan == "W")
        elif op.name.startswith("PRED_"):
            self.instruction(op, "X", True, "Pred,PredicateBit (MASKED)")
        elif op.name == "MOVA_INT":
            self.instruction(op, "X", True, "AR.x (MASKED)")
        elif self.stands_alone(op):
            self.instruction(op, rng.choice("XYZW"), True)
        else:
            vector = [other for other in self.plain if other.unit == "vector"]
            chans = sorted(rng.sample(range(4), rng.choice([1, 1, 1, 2, 3, 4])))
            slots = [(rng.choice(vector), "XYZW"[n]) for n in chans]
            if op.unit == "trans":
                slots = [*slots[: rng.choice([0, 4])], (op, rng.choice("XYZW"))]
            else:
                slots[0] = (op, slots[0][1])
            for n, (member, chan) in enumerate(slots):
                self.instruction(member, chan, n == len(slots) - 1)

    def open_clause(self) -> None:
        rng = self.rng
        self.locks = [
            (rng.randrange(16), 2 * rng.choice([0, 0, 1, 2, rng.randrange(128)])) if rng.random() < share else None
            for share in (0.25, 0.1)
        ]
        self.lines.append(lang.clause_header(self.locks))

    def form(self, form: lang.Form) -> None:
        rng = self.rng
        ranges = {"rid": 256, "sid": 18, "buffer": 256, "rat": 12, "base": 64, "end": 2}
        numbers = {}
        for hole in lang.HOLE.finditer(form.text):
            kind = hole[1]
            if kind in lang.SPELLINGS:
                number = rng.choice(list(lang.SPELLINGS[kind]))
                if kind == "sel" and (rng.random() < 0.7 or (number == 7 and form.fetch and hole[2] < "4")):
                    number = int(hole[2]) % 4
            elif kind == "off":
                number = rng.choice([n for n in range(-16, 16) if n or hole[2] != "0"])
            elif kind == "offset":
                number = rng.choice([0, 4, 16, rng.randrange(65536)])
            else:
                number = rng.randrange(ranges.get(kind, self.registers))
            numbers[kind + hole[2]] = 0 if kind in ("eop", "end") and self.shape != "sweep" else number
        if form.fetch and self.shape == "fetch":  # mostly independent, so that clauses fill up
            numbers["src"] = numbers["src"] if rng.random() < self.spice else self.registers
        self.lines.append(form.spell(numbers))

    def simple(self) -> None:
        rng, roll = self.rng, self.rng.random()
        if roll < 0.65:
            self.open_clause()
            for _ in range(rng.choice([1, 1, 2, 3])):
                self.group()
        else:
            choices = [form for form in lang.forms(self.isa) if form.fetch == (roll < 0.85)]
            for _ in range(rng.randint(1, 2)):
                self.form(rng.choice(choices))

    def open_if(self) -> None:
        self.open_clause()
        if self.rng.random() < 0.3:
            self.group()
        self.choose_literals()
        op = self.rng.choice([op for op in self.ops if op.name.startswith("PRED_")])
        self.instruction(op, "X", True, f"ExecMask,{self.rarely('Pred,')}PredicateBit (MASKED)")
        self.lines.append("IF")

    def construct(self, loop: bool, body: Callable[[bool], None], in_loop: bool) -> None:
        if loop:
            self.lines.append("LOOP")
            body(True)
            self.lines.append("ENDLOOP")
            return
        self.open_if()
        arms: list[Callable[[bool], None]] = [body]
        if self.rng.random() < 0.5:
            arms.append(lambda inside: self.block(0, inside))
        self.rng.shuffle(arms)
        for n, arm in enumerate(arms):
            self.lines += ["ELSE"] * n
            arm(in_loop)
        self.lines.append("ENDIF")

    def block(self, depth: int, in_loop: bool) -> None:
        rng = self.rng
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2]) if depth == 0 else rng.randint(1, 2)):
            if depth > 0 and rng.random() < 0.75:
                self.construct(rng.random() < 0.35, lambda inside: self.block(depth - 1, inside), in_loop)
            else:
                self.simple()
        if in_loop and rng.random() < 0.45:
            self.lines.append(rng.choice(["BREAK", "CONTINUE"]))

    def tower(self, depth: int, loop_share: float, in_loop: bool) -> None:
        if depth > 0:
            loop = self.rng.random() < loop_share
            self.construct(loop, lambda inside: self.tower(depth - 1, loop_share, inside), in_loop)
        if depth == 0 or self.rng.random() < 0.2:
            self.block(self.rng.randint(0, 1), in_loop)

    def build(self) -> str:
        rng = self.rng
        if self.shape == "sweep":  # every instruction of the processor
            for n, op in enumerate(rng.sample(self.ops, len(self.ops))):
                if n % 16 == 0:  # a group takes at most 7 slots
                    self.open_clause()
                self.group(op)
            for form in rng.sample(lang.forms(self.isa), len(lang.forms(self.isa))):
                self.form(form)
        elif self.shape == "fetch":
            fetches = [form for form in lang.forms(self.isa) if form.fetch]
            for _ in range(rng.randint(2, 3)):
                prefix = rng.choice(["TEX_S", "VTX", "VTX", ""])
                for _ in range(rng.choice([3, 8, 9, 16, 17, 20])):
                    self.form(rng.choice([form for form in fetches if form.text.startswith(prefix)]))
            for form in fetches:  # LLVM splits at a dependent read, except after a 64-bit one
                if form.text.startswith(("VTX_READ_32", "VTX_READ_64")):
                    for src, dst in ((self.registers, 0), (0, 1)):
                        self.lines.append(form.spell({"dst": dst, "src": src, "offset": 0, "buffer": 1}))
                    self.simple()
        elif self.shape == "ladder":  # four levels fill one stack entry exactly, on Cayman alone
            for _ in range(4):
                self.open_if()
            self.simple()
            self.lines += ["ENDIF"] * 4
        elif self.shape == "deep":
            self.tower(rng.randint(10, 16), rng.choice([0.2, 0.3, 0.4]), False)
        else:
            self.block(rng.randint(1, 2) if self.shape == "tiny" else 4, False)
        if lang.ends_in_clause(self.isa, self.lines):
            self.form(rng.choice([form for form in lang.forms(self.isa) if not form.fetch]))
        lds_bytes = rng.choice([0, 0, 4, 64, 1024]) if self.stage == "compute" and self.isa != "r600" else 0
        return lang.lay_out(self.isa, self.stage, lds_bytes, self.lines)
