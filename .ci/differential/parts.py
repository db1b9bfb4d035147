#!/usr/bin/env python3
"""Compares the verdicts of `dixel validate` and of DXC's validator on containers with edited parts.

Each seed gives one edit to one of the judge's valid shaders. The bitcode stays as it is: `modules.py` edits that.
"""

from __future__ import annotations

import argparse
import functools
import itertools
import json
import os
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

JUDGE = Path(os.environ.get("JUDGE", Path(__file__).resolve().parents[3] / "shared/judge/judge")).parent
sys.path.insert(0, str(JUDGE))

import container  # noqa: E402
import dxc  # noqa: E402
from scoring import harness, strict  # noqa: E402

Parts = list[tuple[str, bytes]]
CODES = "SFI0 ISG1 OSG1 PSG1 PSV0 RTS0 RDAT VERS HASH ILDN STAT PRIV RDEF SRCI PDBI DXBC JUNK".split()
PROGRAM_HEADER_BYTES = 24
LARGEST = 0xFFFFFFFF
TABLE, SAMPLER_RANGE = 0, 3


@functools.cache
def shaders() -> list[tuple[str, Parts]]:
    rows = map(json.loads, (JUDGE.parent / "corpus/dxc/valid.jsonl").read_text().splitlines())
    built = ((row["name"], strict.reference(row["source"].encode(), row["args"]).data) for row in rows)
    return [(name, list(container.parts(data).items())) for name, data in built]


def pack(words: list[int]) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def framed(parts: Parts) -> bytes:
    bodies = [code.encode() + pack([len(data)]) + data for code, data in parts]
    *offsets, size = itertools.accumulate(map(len, bodies), initial=32 + 4 * len(parts))
    return b"DXBC" + bytes(16) + pack([1, size, len(parts), *offsets]) + b"".join(bodies)


def with_changed_word(data: bytes, random: Random, start: int, end: int) -> bytes:
    at = random.randrange(start, end, 4)
    old = int.from_bytes(data[at : at + 4], "little")
    new = random.choice([0, LARGEST, old + 1, old - 1, old ^ 1 << random.randrange(32), random.randrange(20)])
    return (data[:at] + pack([new & LARGEST]) + data[at + 4 :])[: len(data)]


def replaced(parts: Parts, code: str, data: bytes) -> bytes:
    return framed([part for part in parts if part[0] != code] + [(code, data)])


def change_word(parts: Parts, random: Random) -> bytes:
    code, data = random.choice(parts)
    end = PROGRAM_HEADER_BYTES if code in ("DXIL", "ILDB") else len(data)
    return replaced(parts, code, with_changed_word(data, random, 0, end))


def resize(parts: Parts, random: Random) -> bytes:
    code, data = random.choice(parts)
    return replaced(parts, code, (data + bytes(16))[: max(0, len(data) + random.choice([-16, -4, -1, 1, 4, 16]))])


def remove(parts: Parts, random: Random) -> bytes:
    return framed(random.sample(parts, len(parts) - 1))


def repeat(parts: Parts, random: Random) -> bytes:
    return framed([*parts, random.choice(parts)])


def rename(parts: Parts, random: Random) -> bytes:
    old = random.choice(parts)[0]
    return framed([(random.choice(CODES) if code == old else code, data) for code, data in parts])


def borrow(parts: Parts, random: Random) -> bytes:
    """Takes a part of another shader."""
    return replaced(parts, *random.choice([part for part in random.choice(shaders())[1] if part[0] != "DXIL"]))


def change_frame(parts: Parts, random: Random) -> bytes:
    return with_changed_word(framed(parts), random, 0, 32 + 4 * len(parts))


def bindings(state: bytes) -> list[tuple[int, ...]]:
    """The type, space, first and last register of each binding in PSV0."""
    start = 4 + int.from_bytes(state[:4], "little")
    count, size = (int.from_bytes(state[at : at + 4], "little") for at in (start, start + 4))
    return [struct.unpack_from("<4I", state, start + 8 + size * index) for index in range(count)]


def add_root_signature(parts: Parts, random: Random) -> bytes:
    """Adds one that is made for the shader's bindings, and most often changes one of its words."""
    version, samplers, parameters = random.choice([1, 2, 2]), list[int](), list[tuple[int, list[int]]]()
    flags = [0] * (version - 1)
    for kind, space, first, last in bindings(dict(parts).get("PSV0", b"")):
        range_type, count = [3, 2, 0, 0, 0, 1, 1, 1, 1][kind - 1], LARGEST if last == LARGEST else last - first + 1
        if first != last or random.random() < 0.7:
            parameters.append((TABLE, [range_type, count, first, space, *flags, LARGEST]))
        elif range_type == SAMPLER_RANGE:
            samplers += [random.choice([0x15, 0x95, 0x55]), 1, 2, 3, 0, 16, 4, 2, 0, 0x7F7FFFFF, first, space, 0]
        else:
            parameters.append(([3, 4, 2][range_type], [first, space, *flags]))
    table, contents, start = list[int](), list[int](), 24 + 12 * len(parameters)
    for parameter_type, content in parameters:
        table += [parameter_type, 0, start + 4 * len(contents)]
        contents += [1, table[-1] + 8, *content] if parameter_type == TABLE else content
    data = pack([version, len(parameters), 24, len(samplers) // 13, start + 4 * len(contents), 0, *table, *contents, *samplers])
    return replaced(parts, "RTS0", with_changed_word(data, random, 0, len(data)) if random.random() < 0.85 else data)


EDITS = {change_word: 6, add_root_signature: 6, borrow: 3, resize: 2, remove: 2, rename: 1, repeat: 1, change_frame: 1}


def verdict_of_dxc(data: bytes) -> tuple[str, str]:
    try:
        outcome = harness.isolated(dxc.validate, data)
    except harness.Failure:
        return "crashed", ""
    return "accepted" if outcome.ok else "rejected", outcome.messages


def compare(seeds: range, dixel: str, folder: Path) -> Counter[str]:
    """Counts the outcomes, and prints the disagreements."""
    cases = {}
    for seed in seeds:
        random = Random(seed)
        (name, parts), [edit] = random.choice(shaders()), random.choices(list(EDITS), list(EDITS.values()))
        while (data := edit(parts, random)) == framed(parts):
            pass
        (folder / f"{seed}.dxil").write_bytes(data)
        cases[folder / f"{seed}.dxil"] = f"seed {seed} ({edit.__name__} in {name})"
    done = subprocess.run([dixel, "validate", "--json", *cases], capture_output=True)
    if done.returncode not in (0, 1) or done.stderr:
        raise SystemExit(f"dixel failed among the seeds from {seeds.start}: {done.stderr.decode(errors='replace')}")
    counts = Counter[str]()
    for (path, case), report in zip(cases.items(), map(json.loads, done.stdout.splitlines()), strict=True):
        theirs, messages = verdict_of_dxc(path.read_bytes())
        if theirs != "crashed" and report["valid"] != (theirs == "accepted"):
            ours = [f"{found['code']}: {found['message']}" for found in report["findings"] if found["severity"] == "error"]
            print(f"{case}: DXC {theirs}:", *(ours or messages.splitlines())[:2])
            theirs = "disagreed"
        counts[theirs] += 1
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dixel", default=os.environ.get("DIXEL", "target/debug/dixel"))
    parser.add_argument("--edits", type=int, default=1000, help="how many both validators must judge")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        while (judged := counts.total() - counts["crashed"]) < arguments.edits:
            first = arguments.seed + counts.total()
            counts += compare(range(first, first + min(500, arguments.edits - judged)), arguments.dixel, Path(folder))
    print(f"{judged} edits judged by both:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    return int(counts["disagreed"] > 0 or min(counts["accepted"], counts["rejected"]) * 5 < judged)


if __name__ == "__main__":
    sys.exit(main())
