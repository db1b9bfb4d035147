"""Runs a check on many random programs, and shrinks those that fail. They are left in target/tmp/random."""

import argparse
import json
import os
import re
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dxc
from scoring.harness import isolated

FAILURES = Path(os.environ.get("CARGO_TARGET_DIR", "target")) / "tmp/random"
PASSING = ("valid", "same", "same as second reference", "inconclusive")
EXECUTED = ("differs", "cannot be run")
"""The failures that only execution shows."""

Program = dict[str, Any]
"""What `random print` gives: the `shader`, the numbers of its `parts`, and what its language needs to run it."""


@dataclass(frozen=True)
class Verdict:
    kind: str
    detail: str = ""

    @property
    def fails(self) -> bool:
        return self.kind not in PASSING


def build_generator() -> str:
    command = ["cargo", "test", "--test", "random", "--no-run", "--message-format", "json"]
    messages = map(json.loads, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines())
    return next(str(found["executable"]) for found in messages if found.get("target", {}).get("name") == "random")


@dataclass(frozen=True)
class Campaign:
    language: str
    files: dict[str, str]
    """The texts of a program to keep, with their files' endings."""
    flags: Callable[[Program], list[str]]
    execute: Callable[[Program, bytes], Verdict]

    def generate(self, generator: str, seed: int, omitted: list[int]) -> Program:
        command = [generator, "print", self.language, str(seed), *map(str, omitted)]
        # DXC 1.8 and the device know no model 6.9, which `cargo test` runs in the interpreter.
        printed = re.sub(rb"(cs_6_|shadermodel6\.)9", rb"\g<1>8", subprocess.check_output(command))
        return Program(json.loads(printed))

    def judge(self, program: Program, executes: bool) -> Verdict:
        command = [os.environ["DIXEL"], "compile", "--validate", *self.flags(program), "-", "-o", "-"]
        compiled = subprocess.run(command, input=program["shader"].encode(), capture_output=True)
        if compiled.returncode:
            said = compiled.stderr.decode().strip()
            return Verdict(said.split(":")[0] or f"status {compiled.returncode}", said)
        if not (validated := isolated(dxc.validate, compiled.stdout)).ok:
            return Verdict("invalid", validated.messages)
        return self.execute(program, compiled.stdout) if executes else Verdict("valid")

    def shrink(self, generator: str, seed: int, kind: str) -> Program:
        """Leaves out ever shorter runs of parts, as long as the program fails in the same way."""
        omitted: list[int] = []
        program = self.generate(generator, seed, omitted)
        size = len(program["parts"])
        while size:
            for run in [program["parts"][at : at + size] for at in range(0, len(program["parts"]), size)]:
                smaller = self.generate(generator, seed, omitted + run)
                if smaller["shader"] == program["shader"] or self.judge(smaller, kind in EXECUTED).kind == kind:
                    omitted, program = omitted + run, smaller
            size = min(size // 2, len(program["parts"]))
        return program

    def main(self, description: str) -> int:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("seeds", nargs="*", type=int, help="only these programs")
        parser.add_argument("--first", type=int, default=0, help="the first seed")
        parser.add_argument("--count", type=int, default=30, help="how many programs")
        parser.add_argument("--no-execution", action="store_true", help="only compile and validate")
        parser.add_argument("--shrink", type=int, default=1, help="how many failures of each kind to shrink")
        arguments = parser.parse_args()
        generator = os.environ.get("GENERATOR") or build_generator()
        dxc.validate(b"loads DXC once, ahead of every fork")
        counts: Counter[str] = Counter()
        failed = False
        for seed in arguments.seeds or range(arguments.first, arguments.first + arguments.count):
            verdict = self.judge(self.generate(generator, seed, []), not arguments.no_execution)
            counts[verdict.kind] += 1
            failed |= verdict.fails
            if verdict.detail:
                print(f"seed {seed}: {verdict.kind}: {' '.join(verdict.detail.split())[:300]}", flush=True)
            if verdict.fails and counts[verdict.kind] <= arguments.shrink:
                program = self.shrink(generator, seed, verdict.kind)
                FAILURES.mkdir(parents=True, exist_ok=True)
                for text, ending in self.files.items():
                    (FAILURES / f"{seed}{ending}").write_text(program[text])
        print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
        return int(failed or counts["inconclusive"] * 4 > counts.total())
