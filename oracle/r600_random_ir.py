"""Random LLVM IR that llc compiles for R600."""

# Lists of mnemonics read better as one string each.
# ruff: noqa: SIM905

from __future__ import annotations

import struct
from collections.abc import Callable
from random import Random

import r600_source as lang
from r600_values import FLOATS, INTEGERS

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
