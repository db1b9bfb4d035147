#!/usr/bin/env python3
"""Compares the verdicts of `dixel validate` and of DXC's validator on edited listings, which DXC assembles.

Each seed gives one edit to one of the judge's valid shaders. DXC's answers are kept in the judge's cache.
"""

from __future__ import annotations

import argparse
import difflib
import functools
import hashlib
import itertools
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

JUDGE = Path(os.environ.get("JUDGE", Path(__file__).resolve().parents[3] / "shared/judge/judge")).parent
sys.path.insert(0, str(JUDGE))

import dxc  # noqa: E402
from edits import EDITS  # noqa: E402
from scoring import strict  # noqa: E402

CACHE = dxc.CACHE / "edited-modules"
LARGEST_LISTING = 40_000
BATCH = 500
ABOVE_1_8 = "names a version above 1.8"


class Case(NamedTuple):
    seed: int
    edit: str
    shader: str
    original: str
    text: str

    def path(self, suffix: str) -> Path:
        return CACHE / (hashlib.sha256(self.text.encode()).hexdigest()[:24] + suffix)


@functools.cache
def listings() -> dict[str, list[tuple[str, str]]]:
    """The names and listings of the valid shaders, by stage, so that the rare stages get their share."""
    rows, stored = (JUDGE.parent / "corpus/dxc/valid.jsonl").read_bytes(), CACHE / "listings.json"
    stored = stored.with_stem(f"listings-{hashlib.sha256(rows).hexdigest()[:16]}")
    if not stored.exists():
        found: dict[str, list[tuple[str, str]]] = {}
        for shader in map(json.loads, rows.splitlines()):
            listing = dxc.disassemble(strict.reference(shader["source"].encode(), shader["args"]).data).data
            text = "\n".join(strict.code_lines(listing.decode(errors="replace"))) + "\n"
            if len(text) <= LARGEST_LISTING:
                found.setdefault(re.findall(r'!"([a-z]+)", i32 6', text)[0], []).append((shader["name"], text))
        stored.write_text(json.dumps(found))
    by_stage: dict[str, list[tuple[str, str]]] = json.loads(stored.read_text())
    return by_stage


def make_case(seed: int) -> Case:
    random, stages = Random(seed), list(listings().values())
    [edit] = random.choices(list(EDITS), [weight for _, weight in EDITS.values()])
    while True:
        shader, text = random.choice(random.choices(stages, [len(stage) ** 0.5 for stage in stages])[0])
        if (edited := EDITS[edit][0](text, random)) and edited != text:
            return Case(seed, edit, shader, text, edited)


def ask_dxc(case: Case) -> None:
    """Writes a verdict before each step, which stands if DXC crashes in that step."""
    verdict = case.path(".txt")
    verdict.write_text("not assembled\n")
    signal.alarm(20)
    assembled = dxc.assemble(case.text.encode())
    if assembled.ok:
        case.path(".dxil").write_bytes(assembled.data)
        verdict.write_text("crashed\n")
        outcome = dxc.validate(assembled.data)
        verdict.write_text(f"{'accepted' if outcome.ok else 'rejected'}\n{outcome.messages}")


def ask_dxc_for_all(cases: list[Case]) -> None:
    """One child process answers as many as it can."""
    while cases := [case for case in cases if not case.path(".txt").exists()]:
        if not (child := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            for case in cases:
                ask_dxc(case)
            os._exit(0)
        os.waitpid(child, 0)


def is_above_1_8(text: str) -> bool:
    node = re.search(r"!dx.valver = !\{(!\d+)\}", text)
    version = node and re.search(rf"^{node[1]} = !\{{i32 1, i32 (\d+)\}}", text, re.M)
    return bool(version and int(version[1]) > 8)


def is_loose(report: dict[str, Any]) -> bool:
    """With such metadata DXC fills a part from stray memory, and so may refuse the container that it has just made."""
    return bool(report["valid"]) and any(found["code"] == "risk.shape" for found in report["findings"])


def compare(cases: list[Case], dixel: str) -> Iterator[str]:
    """Yields the outcome of each case, and prints the disagreements."""
    ask_dxc_for_all(cases)
    verdicts = {case: case.path(".txt").read_text(errors="replace").split("\n", 1) for case in cases}
    assembled = [case for case in cases if verdicts[case][0] != "not assembled"]
    yield from ["not assembled"] * (len(cases) - len(assembled))
    done = subprocess.run([dixel, "validate", "--json", *(case.path(".dxil") for case in assembled)], capture_output=True)
    if done.returncode not in (0, 1) or done.stderr:
        raise SystemExit(f"dixel failed among the seeds from {cases[0].seed}: {done.stderr.decode(errors='replace')}")
    for case, report in zip(assembled, map(json.loads, done.stdout.splitlines()), strict=True):
        theirs, messages = verdicts[case]
        if theirs == "crashed" or is_above_1_8(case.text):
            yield "DXC crashed" if theirs == "crashed" else ABOVE_1_8
        elif theirs == "rejected" and "does not match expected" in messages and is_loose(report):
            yield "DXC read past its metadata"
        elif report["valid"] == (theirs == "accepted"):
            yield theirs
        else:
            case.path(".ll").write_text(case.text)
            ours = [f"{found['code']}: {found['message']}" for found in report["findings"] if found["severity"] == "error"]
            print(f"seed {case.seed} ({case.edit} in {case.shader}): DXC {theirs} {case.path('.ll')}")
            changes = difflib.unified_diff(case.original.splitlines(), case.text.splitlines(), n=0)
            for line in [line for line in changes if re.match(r"[-+][^-+]", line)][:4] + (ours or messages.splitlines())[:1]:
                print("   ", line)
            yield "disagreed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dixel", default=os.environ.get("DIXEL", "target/debug/dixel"))
    parser.add_argument("--edits", type=int, default=5000, help="how many both validators must judge")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    counts, seeds = Counter[str](), itertools.count(arguments.seed)
    while (judged := counts["accepted"] + counts["rejected"] + counts["disagreed"]) < arguments.edits:
        counts.update(compare([make_case(seed) for seed in itertools.islice(seeds, BATCH)], arguments.dixel))
    print(f"{judged} edits judged by both:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    return int(counts["disagreed"] > 0 or counts["rejected"] * 3 < judged)


if __name__ == "__main__":
    sys.exit(main())
