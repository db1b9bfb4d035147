#!/usr/bin/env python3
"""Compiles, validates and executes random LLVM programs, and compares their results with lli's.

A program that fails is shrunk, and left in target/tmp/random.
"""

import argparse
import json
import os
import struct
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(os.environ["JUDGE"]).parent))

import dxc
from execution import device
from scoring.harness import isolated

GROUPS = 8
SCRATCH_BYTES = 2048 * GROUPS
FAILURES = Path(os.environ.get("CARGO_TARGET_DIR", "target")) / "tmp/random"


@dataclass(frozen=True)
class Program:
    shader: str
    host: str
    constants: list[int]
    statements: list[int]


@dataclass(frozen=True)
class Verdict:
    kind: str
    detail: str = ""

    @property
    def fails(self) -> bool:
        return self.kind not in ("valid", "same", "inconclusive")


def build_generator() -> str:
    command = ["cargo", "test", "--test", "random", "--no-run", "--message-format", "json"]
    messages = map(json.loads, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines())
    return next(str(found["executable"]) for found in messages if found.get("target", {}).get("name") == "random")


def generate(generator: str, seed: int, omitted: list[int]) -> Program:
    return Program(**json.loads(subprocess.check_output([generator, "print", str(seed), *map(str, omitted)])))


def run_on_device(program: Program, container: bytes) -> list[int]:
    job = device.Job(groups=(GROUPS, 1, 1))
    rows = job.add_buffer("rows", "CBuffer", struct.pack(f"<{len(program.constants)}I", *program.constants))
    job.bindings.append(device.Binding("b", 0, 0, [rows]))
    kinds = ["StructuredBuffer", "StructuredBuffer", "RawBuffer"]
    buffers = [job.add_buffer(f"u{at}", kind, bytes(SCRATCH_BYTES), True) for at, kind in enumerate(kinds)]
    job.bindings += [device.Binding("u", 0, register, [buffer]) for register, buffer in enumerate(buffers)]
    return list(struct.unpack_from(f"<{GROUPS}I", device.run(job, [container], 20).contents[buffers[0]]))


def judge(program: Program, executes: bool) -> Verdict:
    command = [os.environ["DIXEL"], "compile", "--validate", "-", "-o", "-"]
    compiled = subprocess.run(command, input=program.shader.encode(), capture_output=True)
    if compiled.returncode:
        said = compiled.stderr.decode().strip()
        return Verdict(said.split(":")[0] or f"status {compiled.returncode}", said)
    if not (validated := isolated(dxc.validate, compiled.stdout)).ok:
        return Verdict("invalid", validated.messages)
    if not executes:
        return Verdict("valid")
    host = subprocess.run(["lli-22", "-O0"], input=program.host.encode(), capture_output=True)
    if host.returncode:
        return Verdict("inconclusive", f"lli: {host.stderr.decode()}")
    try:
        found = run_on_device(program, compiled.stdout)
    except device.RunError as error:
        return Verdict("inconclusive", str(error))
    expected = [int(word) for word in host.stdout.split()]
    return Verdict("same") if found == expected else Verdict("differs", f"{found} in place of {expected}")


def shrink(generator: str, seed: int, kind: str) -> Program:
    """Leaves out ever shorter runs of statements, as long as the program fails in the same way."""
    omitted: list[int] = []
    program = generate(generator, seed, omitted)
    size = len(program.statements)
    while size:
        for run in [program.statements[at : at + size] for at in reversed(range(0, len(program.statements), size))]:
            smaller = generate(generator, seed, omitted + run)
            if smaller != program and judge(smaller, kind == "differs").kind == kind:
                omitted, program = omitted + run, smaller
        size = min(size // 2, len(program.statements))
    return program


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, help="only these programs")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=30, help="how many programs")
    parser.add_argument("--no-execution", action="store_true", help="only compile and validate")
    parser.add_argument("--shrink", type=int, default=1, help="how many failures of each kind to shrink")
    arguments = parser.parse_args()
    generator = os.environ.get("GENERATOR") or build_generator()
    counts: Counter[str] = Counter()
    failed = False
    for seed in arguments.seeds or range(arguments.first, arguments.first + arguments.count):
        program = generate(generator, seed, [])
        verdict = judge(program, not arguments.no_execution)
        counts[verdict.kind] += 1
        failed |= verdict.fails
        if verdict.detail:
            print(f"seed {seed}: {verdict.kind}: {' '.join(verdict.detail.split())[:300]}", flush=True)
        if verdict.fails and counts[verdict.kind] <= arguments.shrink:
            program = shrink(generator, seed, verdict.kind)
            FAILURES.mkdir(parents=True, exist_ok=True)
            (FAILURES / f"{seed}.ll").write_text(program.shader)
            (FAILURES / f"{seed}.host.ll").write_text(program.host)
    print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
    return int(failed or counts["inconclusive"] * 4 > counts.total())


if __name__ == "__main__":
    sys.exit(main())
