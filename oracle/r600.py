#!/usr/bin/env python3
"""Reference vectors for the R600, R700, Evergreen and Cayman finalizer, made by llc-22.

    r600.py --seed 1 --per-target 30 --out core/tests/vectors  writes r600.jsonl.gz there
    r600.py --target cedar --source program.r600               prints the case for one program

A case has one of two origins:

  ir      Random LLVM IR. The source is read off the machine function just before the
          finalizer. The case is kept only if llc, fed that source alone, gives the same answer.
  source  A random structured program, handed to llc's finalizer as machine IR. This reaches
          what the compiler never produces, such as CONTINUE and output modifiers.

Every expected value (cf, clauses, text, pairs) is llc's output.
"""

# Lists of mnemonics read better as one string each.
# ruff: noqa: SIM905

from __future__ import annotations

import argparse
import gzip
import json
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import r600_source as lang

LLC = "llc-22"
ATTEMPTS = 200
# (origin, shape) of a processor's cases, repeated as often as needed.
PLAN = [
    ("ir", "tiny"),
    ("source", "tiny"),
    ("ir", "nest"),
    ("source", "nest"),
    ("ir", "deep"),
    ("source", "deep"),
    ("ir", "fetch"),
    ("source", "fetch"),
    ("ir", "long"),
    ("source", "sweep"),
    ("ir", "else"),
    ("source", "ladder"),
    ("ir", "flat"),
    ("source", "tiny"),
    ("ir", "tiny"),
]
STAGES = ["compute"] * 4 + ["pixel"] * 3 + ["vertex"] * 2 + ["geometry"]
INTEGERS = [0, 1, 2, 3, 4, 7, 8, 16, 24, 31, 100, 255, 65535, 1 << 24, -1, -2, -100, -(1 << 31)]
FLOATS = [0.0, 0.5, 1.0, -1.0, 2.0, -0.5, 0.25, 3.0, 255.0, -7.5, 0.1, 3.14159, 1e-3, 1e10]


def float_bits(value: float) -> int:
    return int(struct.unpack("<I", struct.pack("<f", value))[0])


# ---------------------------------------------------------------- running llc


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


# ---------------------------------------------------------------- random LLVM IR

V4F, V4I = "<4 x float>", "<4 x i32>"
Variables = list[tuple[str, str]]  # (type, current value)
Edge = tuple[str, Variables]  # a predecessor block and the variables on leaving it


class IrProgram:
    """A random function in SSA form, built from nested statements over a few variables."""

    def __init__(self, rng: Random, isa: str, stage: str, shape: str) -> None:
        self.rng, self.isa, self.stage, self.shape = rng, isa, stage, shape
        self.has_memory = isa != "r600" and stage == "compute"
        self.lds_size = rng.choice([0, 0, 5, 30, 64, 257, 1024, 32768]) if self.has_memory else 0
        self.buffers = [(rng.randrange(16), rng.choice([0, 0, 32, 64, 992])) for _ in range(rng.randint(1, 4))]
        self.lines: list[str] = []
        self.counter = 0
        self.block = "entry"
        self.variables: Variables = []
        self.loops: list[tuple[str, list[Edge], str, list[Edge]]] = []

    def fresh(self, prefix: str) -> str:
        self.counter += 1
        return f"{prefix}{self.counter}"

    def emit(self, instruction: str) -> str:
        name = self.fresh("%v")
        self.lines.append(f"  {name} = {instruction}")
        return name

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def start(self, block: str) -> None:
        self.block = block
        self.lines.append(f"{block}:")

    # Values

    def variable(self, kind: str) -> str:
        return self.rng.choice([value for k, value in self.variables if k == kind])

    def assign(self, kind: str, value: str) -> None:
        """Fold a value into a variable, so that earlier work stays live."""
        n = self.rng.choice([n for n, (k, _) in enumerate(self.variables) if k == kind])
        if self.rng.random() < 0.7:
            op = self.rng.choice(["add", "xor"] if kind == "i32" else ["fadd", "fmul"])
            value = self.emit(f"{op} {kind} {self.variables[n][1]}, {value}")
        self.variables[n] = (kind, value)

    def operand(self, kind: str) -> str:
        rng, roll = self.rng, self.rng.random()
        if roll < 0.3:
            if kind == "i32":
                return str(rng.choice([*INTEGERS, rng.randint(-(2**31), 2**31 - 1)]))
            (rounded,) = struct.unpack("<f", struct.pack("<f", rng.choice(FLOATS)))
            return "0x" + struct.pack(">d", rounded).hex()
        if roll < 0.45:
            buffer, first = rng.choice(self.buffers)
            return self.element(self.constant_load(buffer, str(first + rng.randrange(32))), V4F, kind)
        value = self.variable(kind)
        if kind == "float" and roll < 0.52:
            value = self.emit(f"call float @llvm.fabs.f32(float {value})")
        if kind == "float" and 0.49 < roll < 0.58:
            value = self.emit(f"fneg float {value}")
        return value

    def constant_load(self, buffer: int, index: str) -> str:
        space = f"ptr addrspace({8 + buffer})"
        pointer = self.emit(f"getelementptr {V4F}, {space} null, i32 {index}")
        return self.emit(f"load {V4F}, {space} {pointer}")

    def element(self, vector: str, vector_type: str, kind: str) -> str:
        value = self.emit(f"extractelement {vector_type} {vector}, i32 {self.rng.randrange(4)}")
        found = "float" if vector_type == V4F else "i32"
        return value if found == kind else self.emit(f"bitcast {found} {value} to {kind}")

    def vector(self, kind: str, length: int = 4) -> str:
        value = "poison"
        for n in range(length):
            if n == 0 or self.rng.random() < 0.85:
                item = self.operand(kind) if n else self.variable(kind)
                value = self.emit(f"insertelement <{length} x {kind}> {value}, {kind} {item}, i32 {n}")
        return value

    def condition(self) -> str:
        if self.shape == "deep":  # never constant and never repeated, so that no level folds away
            return self.emit(f"icmp ne i32 {self.variable('i32')}, {self.counter}")
        if self.rng.random() < 0.6:
            test = self.rng.choice("eq ne sgt sge slt ugt ult uge".split())
            return self.emit(f"icmp {test} i32 {self.variable('i32')}, {self.operand('i32')}")
        test = self.rng.choice("oeq ogt oge olt une".split())
        return self.emit(f"fcmp {test} float {self.variable('float')}, {self.operand('float')}")

    # Straight-line statements

    def integer_op(self) -> None:
        rng, a, b = self.rng, self.variable("i32"), self.operand("i32")
        roll = rng.random()
        if roll < 0.45:
            value = self.emit(f"{rng.choice('add sub mul and or xor'.split())} i32 {a}, {b}")
        elif roll < 0.58:
            amount = rng.choice([self.variable("i32"), str(rng.randint(1, 31))])
            value = self.emit(f"{rng.choice(['shl', 'lshr', 'ashr'])} i32 {a}, {amount}")
        elif roll < 0.66:
            value = self.emit(f"call i32 @llvm.{rng.choice('smin smax umin umax'.split())}.i32(i32 {a}, i32 {b})")
        elif roll < 0.76:
            value = self.emit(f"select i1 {self.condition()}, i32 {b}, i32 {self.operand('i32')}")
        elif roll < 0.82:
            value = self.emit(f"{rng.choice(['fptosi', 'fptoui'])} float {self.variable('float')} to i32")
        elif roll < 0.86:
            divisor = rng.choice([self.variable("i32"), "7", "10"])
            value = self.emit(f"{rng.choice(['udiv', 'urem', 'sdiv'])} i32 {a}, {divisor}")
        elif roll < 0.92:
            width, extend = rng.choice([8, 16, 24]), rng.choice(["sext", "zext"])
            x, y = (self.emit(f"{extend} i{width} {self.emit(f'trunc i32 {v} to i{width}')} to i32") for v in (a, b))
            value = self.emit(f"mul i32 {x}, {y}")
        elif self.isa == "r600":
            value = self.emit(f"xor i32 {a}, -1")
        else:
            calls = [f"ctpop.i32(i32 {a})", f"ctlz.i32(i32 {a}, i1 true)", f"cttz.i32(i32 {a}, i1 true)"]
            value = self.emit(f"call i32 @llvm.{rng.choice([*calls, f'fshr.i32(i32 {a}, i32 {b}, i32 5)'])}")
        self.assign("i32", value)

    def float_op(self) -> None:
        rng, a, b = self.rng, self.variable("float"), self.operand("float")
        roll = rng.random()
        if roll < 0.4:
            value = self.emit(f"{rng.choice('fadd fmul fsub fadd fmul fdiv'.split())} float {a}, {b}")
        elif roll < 0.58:
            names = "floor ceil trunc rint sin cos exp2 log2 sqrt r600.recipsqrt.ieee r600.recipsqrt.clamped"
            value = self.emit(f"call float @llvm.{rng.choice(names.split())}.f32(float {a})")
        elif roll < 0.66:
            value = self.emit(f"call float @llvm.{rng.choice(['minnum', 'maxnum', 'pow'])}.f32(float {a}, float {b})")
        elif roll < 0.74:
            value = self.emit(f"call float @llvm.fmuladd.f32(float {a}, float {b}, float {self.operand('float')})")
        elif roll < 0.84:
            value = self.emit(f"select i1 {self.condition()}, float {b}, float {self.operand('float')}")
        elif roll < 0.9:
            value = self.emit(f"{rng.choice(['sitofp', 'uitofp'])} i32 {self.variable('i32')} to float")
        elif roll < 0.95:
            value = self.emit(f"call float @llvm.r600.dot4({V4F} {self.vector('float')}, {V4F} {self.vector('float')})")
        elif roll < 0.97:
            value = self.element(self.emit(f"call {V4F} @llvm.r600.cube({V4F} {self.vector('float')})"), V4F, "float")
        else:
            value = self.emit(f"extractelement {V4F} {self.vector('float')}, i32 {self.variable('i32')}")
        self.assign("float", value)

    def sample(self, coordinates: str) -> str:
        rng = self.rng
        name = rng.choice(["tex", "tex", "texc"])  # llc cannot select the other texture intrinsics
        offsets = [rng.randint(-8, 7) for _ in range(3)] if rng.random() < 0.25 else [0, 0, 0]
        numbers = [*offsets, rng.randrange(176), rng.randrange(18), *(rng.randrange(2) for _ in range(4))]
        arguments = ", ".join(f"i32 {n}" for n in numbers)
        return self.emit(f"call {V4F} @llvm.r600.{name}({V4F} {coordinates}, {arguments})")

    def global_pointer(self, kind: str, index: str) -> str:
        return "ptr addrspace(1) " + self.emit(f"getelementptr {kind}, ptr addrspace(1) %memory, i32 {index}")

    def global_load(self, index: str) -> str:
        kind = self.rng.choice(["i32", "i32", "i32", "i8", "i16", "<2 x i32>", V4I])
        value = self.emit(f"load {kind}, {self.global_pointer(kind, index)}")
        if kind.startswith("<"):
            first, last = (self.emit(f"extractelement {kind} {value}, i32 {n}") for n in (0, int(kind[1]) - 1))
            return self.emit(f"add i32 {first}, {last}")
        return value if kind == "i32" else self.emit(f"zext {kind} {value} to i32")

    def fetches(self, count: int) -> None:
        """Issue `count` fetches before using any of them, so that they share clauses."""
        rng = self.rng
        if self.has_memory and rng.random() < 0.7:
            indices = [rng.choice([self.variable("i32"), str(5 * n), str(5 * n)]) for n in range(count)]
            for value in [self.global_load(index) for index in indices]:
                self.assign("i32", value)
            return
        coordinates, index = self.vector("float"), self.variable("i32")
        constant_share = rng.choice([0.0, 0.0, 0.3, 1.0])
        results: list[str] = []
        for n in range(count):
            if rng.random() < constant_share:
                results.append(self.constant_load(n % 16, index))
            else:
                results.append(self.sample(results[-1] if results and rng.random() < 0.1 else coordinates))
        if count > 8 and not self.has_memory and rng.random() < 0.7:  # no ALU work in between
            for result in results:
                self.export(result)
            return
        total = results[0]
        for result in results[1:]:
            total = self.emit(f"fadd {V4F} {total}, {result}")
        self.variables = [
            (k, self.emit(f"fadd float {v}, {self.element(total, V4F, k)}") if k == "float" else v)
            for k, v in self.variables
        ]

    def local_memory(self) -> None:
        rng, value = self.rng, self.variable("i32")
        pointer = "ptr addrspace(3) " + self.emit(
            f"getelementptr i32, ptr addrspace(3) @lds, i32 {self.variable('i32')}"
        )
        kind, roll = rng.choice(["i32", "i32", "i16", "i8"]), rng.random()
        if roll < 0.35:
            self.do(f"store {kind} {value if kind == 'i32' else self.emit(f'trunc i32 {value} to {kind}')}, {pointer}")
        elif roll < 0.6:
            value = self.emit(f"load volatile {kind}, {pointer}")
            extend = rng.choice(["zext", "sext"])
            self.assign("i32", value if kind == "i32" else self.emit(f"{extend} {kind} {value} to i32"))
        elif roll < 0.85:
            op = rng.choice("add sub and or xor min max umin umax xchg".split())
            value = self.emit(f"atomicrmw {op} {pointer}, i32 {value} monotonic")
            if op == "xchg" or rng.random() < 0.5:
                self.assign("i32", value)
        else:
            self.do("call void @llvm.r600.group.barrier()")

    def output(self) -> None:
        rng, roll = self.rng, self.rng.random()
        if not self.has_memory:
            if self.stage == "pixel" and roll < 0.4:
                self.do(f"call void @llvm.r600.kill(float {self.variable('float')})")
            elif self.stage != "pixel" and roll < 0.5:
                numbers = f"i32 {rng.randrange(64)}, i32 {rng.randrange(4)}, i32 {rng.randint(1, 15)}"
                self.do(f"call void @llvm.r600.store.stream.output({V4F} {self.vector('float')}, {numbers})")
            else:
                self.export(self.vector("float"))
        elif roll < 0.1:
            vectors = f"{V4I} {self.vector('i32')}, {V4I} {self.vector('i32')}"
            self.do(f"call void @llvm.r600.rat.store.typed({vectors}, i32 {rng.randrange(12)})")
        elif roll < 0.22:
            op = rng.choice("add sub and or xor min max umin umax xchg".split())
            self.emit(
                f"atomicrmw {op} {self.global_pointer('i32', self.operand('i32'))}, i32 {self.operand('i32')} monotonic"
            )
        else:
            kind = rng.choice(["i32", "i32", "float", "float", "<2 x i32>", V4F, "i8"])
            if kind == "i8":
                value = self.emit(f"trunc i32 {self.variable('i32')} to i8")
            elif kind.startswith("<"):
                value = self.vector("float") if kind == V4F else self.vector("i32", 2)
            else:
                value = self.variable(kind)
            self.do(f"store volatile {kind} {value}, {self.global_pointer(kind, self.operand('i32'))}")

    def export(self, vector: str) -> None:
        targets = [(0, self.rng.randrange(8))] if self.stage == "pixel" else [(1, 60), (2, self.rng.randrange(32))]
        kind, base = self.rng.choice(targets)
        self.do(f"call void @llvm.r600.store.swizzle({V4F} {vector}, i32 {base}, i32 {kind})")

    def simple(self) -> None:
        roll = self.rng.random()
        if self.lds_size and roll < 0.25:
            self.local_memory()
        elif roll < 0.45:
            self.integer_op()
        elif roll < 0.72:
            self.float_op()
        elif roll < 0.84:
            self.fetches(self.rng.randint(1, 3))
        else:
            self.output()

    # Control flow

    def edge(self) -> Edge:
        return self.block, list(self.variables)

    def phis(self, edges: list[Edge]) -> list[str]:
        return [
            f"phi {kind} " + ", ".join(f"[{values[n][1]}, %{block}]" for block, values in edges)
            for n, (kind, _) in enumerate(self.variables)
        ]

    def join(self, block: str, edges: list[Edge]) -> None:
        self.start(block)
        self.variables = [
            (kind, self.emit(phi)) for (kind, _), phi in zip(self.variables, self.phis(edges), strict=True)
        ]

    def branch(self, *arms: Callable[[], None]) -> None:
        """An if with one arm or two."""
        blocks, end = [self.fresh("arm") for _ in arms], self.fresh("endif")
        self.do(f"br i1 {self.condition()}, label %{blocks[0]}, label %{[*blocks, end][1]}")
        before = self.edge()
        edges = [before] if len(arms) == 1 else []
        for block, arm in zip(blocks, arms, strict=True):
            self.start(block)
            self.variables = list(before[1])
            arm()
            self.do(f"br label %{end}")
            edges.append(self.edge())
        self.join(end, edges)

    def loop(self, body: Callable[[], None]) -> None:
        head, end = self.fresh("loop"), self.fresh("endloop")
        entries: list[Edge] = [self.edge()]
        exits: list[Edge] = []
        self.do(f"br label %{head}")
        self.start(head)
        first = len(self.lines)
        self.variables = [(kind, self.emit("")) for kind, _ in self.variables]
        self.loops.append((head, entries, end, exits))
        body()
        self.loops.pop()
        self.variables[0] = ("i32", self.emit(f"add i32 {self.variables[0][1]}, 1"))
        again = self.emit(f"icmp slt i32 {self.variables[0][1]}, {self.operand('i32')}")
        self.do(f"br i1 {again}, label %{head}, label %{end}")
        entries.append(self.edge())
        exits.append(self.edge())
        for n, phi in enumerate(self.phis(entries)):
            self.lines[first + n] += phi
        self.join(end, exits)

    def leave(self) -> None:
        """A conditional break or continue."""
        head, entries, end, exits = self.loops[-1]
        block, edges = self.rng.choice([(end, exits), (end, exits), (head, entries)])
        rest = self.fresh("stay")
        self.do(f"br i1 {self.condition()}, label %{block}, label %{rest}")
        edges.append(self.edge())
        self.start(rest)

    def statements(self, depth: int, most: int) -> None:
        def inner() -> None:
            self.statements(depth - 1, most)

        for _ in range(self.rng.randint(1, most)):
            roll = self.rng.random()
            if depth > 0 and roll < 0.5:
                self.branch(*[inner] * (2 if self.shape == "else" else self.rng.randint(1, 2)))
            elif depth > 0 and roll < 0.7:
                self.loop(inner)
            elif self.loops and self.shape != "else" and roll > 0.85:
                self.leave()
            else:
                self.simple()

    def tower(self, depth: int, loop_share: float) -> None:
        """`depth` constructs, each inside the last."""
        if depth == 0:
            self.output()
        elif self.rng.random() < loop_share:
            self.loop(lambda: self.tower(depth - 1, loop_share))
        else:
            self.branch(lambda: self.tower(depth - 1, loop_share))
            self.output()  # keeps neighbouring conditions from being merged

    def build(self) -> str:
        rng = self.rng
        count = 1 if self.shape in ("tiny", "deep") else rng.randint(1, 3)
        for n in range(count):
            if self.stage == "compute":
                thread = self.emit(f"call i32 @llvm.r600.read.tidig.{'xyz'[n]}()")
                if not self.has_memory:  # llc crashes on exporting the bare thread number
                    thread = self.emit(f"add i32 {thread}, 1")
                number = f"%f{n}" if self.has_memory else self.emit(f"uitofp i32 {thread} to float")
                self.variables += [("i32", thread), ("float", number)]
            else:
                self.variables += [("i32", self.element("%a", V4F, "i32")), ("float", self.element("%b", V4F, "float"))]
        if self.shape == "tiny":
            self.statements(rng.randint(0, 1), 2)
        elif self.shape == "deep":
            self.tower(rng.randint(7, 12), 0.35 if self.isa == "cm" else rng.choice([0.0, 0.15, 0.3]))
        elif self.shape == "fetch":
            self.fetches(rng.randint(9, 36))
        elif self.shape == "long":
            for _ in range(rng.randint(50, 80)):
                rng.choice([self.integer_op, self.float_op])()
        elif self.shape == "flat":
            for _ in range(rng.randint(4, 12)):
                self.simple()
        else:
            self.statements(rng.randint(2, 3), 2)
        self.finish()
        if self.stage == "compute":
            parameters = "ptr addrspace(1) %memory, float %f0, float %f1, float %f2"
        else:
            parameters = f"{V4F} inreg %a, {V4F} inreg %b"
        header = [f"@lds = internal addrspace(3) global [{self.lds_size} x i8] poison, align 4"] * (self.lds_size > 0)
        header.append(f"define {lang.CONVENTIONS[self.stage]} void @main({parameters}) {{\nentry:")
        return "\n".join([*header, *self.lines, "  ret void", "}", ""])

    def finish(self) -> None:
        """Write every variable out."""
        values = [v if k == "float" else self.emit(f"bitcast i32 {v} to float") for k, v in self.variables]
        while len(values) > (1 if self.has_memory else 4):
            values.append(self.emit(f"fadd float {values.pop()}, {values.pop()}"))
        if self.has_memory:
            self.do(f"store float {values[0]}, ptr addrspace(1) %memory")
            return
        vector = self.rng.choice(["poison", "zeroinitializer"])
        for n, value in enumerate(values):
            vector = self.emit(f"insertelement {V4F} {vector}, float {value}, i32 {n}")
        self.export(vector)


# ---------------------------------------------------------------- random source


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


# ---------------------------------------------------------------- cases


def compiled_case(rng: Random, target: str, stage: str, shape: str) -> tuple[str, Answer]:
    isa = lang.TARGETS[target]
    program = IrProgram(rng, isa, stage, shape)
    # The IR structurizer rewrites if/else as two ifs; without it, ELSE reaches the finalizer.
    flags = ["-r600-ir-structurize=false"] * (shape == "else")
    answer, dump = compile_program(target, program.build(), flags)
    uses_lds = stage == "compute" and answer.pairs[-1][1] > 0
    source = lang.source_from_dump(isa, stage, program.lds_size * uses_lds, dump)
    again = finalize(target, source)
    if (again.cf, again.text, again.pairs) != (answer.cf, answer.text, answer.pairs):
        raise lang.Inexpressible("the answer depends on something the source does not hold")
    # From IR, llc lists some negative literals as unsigned; from source it always signs them.
    return source, again


def make_case(rng: Random, target: str, origin: str, shape: str, skipped: Counter[str]) -> dict[str, object]:
    stage = rng.choice(STAGES)
    if origin == "source":
        source = SourceProgram(rng, lang.TARGETS[target], stage, shape).build()
        return {"target": target, "origin": origin, "source": source, **asdict(finalize(target, source))}
    for _ in range(ATTEMPTS):
        try:
            source, answer = compiled_case(rng, target, stage, shape)
        except LlcFailed:
            skipped["llc failed"] += 1
        except lang.Inexpressible as error:
            skipped[str(error)] += 1
        else:
            return {"target": target, "origin": origin, "source": source, **asdict(answer)}
    raise RuntimeError(f"no usable {shape} {stage} program for {target}: {dict(skipped)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--per-target", type=int, default=30, help="cases for each processor")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write r600.jsonl.gz")
    parser.add_argument("--target", choices=lang.TARGETS, help="one processor instead of all")
    parser.add_argument("--source", type=Path, metavar="FILE", help="a well-formed program to finalize")
    args = parser.parse_args()
    if args.source and args.target:
        try:
            answer = finalize(args.target, args.source.read_text())
        except (LlcFailed, lang.Inexpressible) as error:
            sys.exit(f"{args.source}: {error}")
        print(json.dumps(asdict(answer), indent=1))
        return
    if args.source or not args.out:
        parser.error("give --out, or --source with --target")

    skipped: Counter[str] = Counter()
    lines = []
    for target in [args.target] if args.target else lang.TARGETS:
        for n in range(args.per_target):
            case = make_case(Random(f"{args.seed}/{target}/{n}"), target, *PLAN[n % len(PLAN)], skipped)
            lines.append(json.dumps(case, separators=(",", ":")) + "\n")
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "r600.jsonl.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{len(lines)} cases; skipped: {dict(skipped.most_common())}", file=sys.stderr)


if __name__ == "__main__":
    main()
