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

from __future__ import annotations

import argparse
import gzip
import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from random import Random

import r600_source as lang
from r600_llc import Answer, LlcFailed, compile_program, finalize
from r600_random_ir import IrProgram
from r600_random_source import SourceProgram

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
