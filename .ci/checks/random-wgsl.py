#!/usr/bin/env python3
"""Compiles, validates and executes random WGSL programs, and compares their results with those of naga and DXC.

DXC's optimiser and the runner have faults too, so DXC's unoptimised container gets a say where the results differ.
"""

import os
import struct
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(os.environ["JUDGE"]).parent))
sys.path.insert(1, str(Path(__file__).parent.parent / "differential"))

import dxc
import memo
import naga
from campaign import Campaign, Program, Verdict
from execution import device
from scoring.harness import Failure, isolated

BINDINGS = [("b", "CBuffer"), ("t", "RawBuffer"), ("u", "RawBuffer"), ("u", "RawBuffer")]
NEGATIVE_ZERO = 0x8000
LANES = 4
"""The narrowest waves are the quickest to compile."""

Results = list[int]
"""The writable buffers, in halves of words. Fast math may change the sign of a zero, so that is left out."""


def run_on_device(program: Program, container: bytes) -> Results:
    job = device.Job(groups=(program["groups"], 1, 1))
    for register, ((view, kind), data) in enumerate(zip(BINDINGS, program["buffers"])):
        buffer = job.add_buffer(f"binding {register}", kind, bytes(data), view == "u")
        job.bindings.append(device.Binding(view, 0, register, [buffer]))
    written = b"".join(device.run(job, [container], 20, LANES).contents.values())
    return [0 if half == NEGATIVE_ZERO else half for (half,) in struct.iter_unpack("<H", written)]


def expected(program: Program, optimised: bool) -> Results | str:
    """The reference's results, or why there are none."""
    with tempfile.NamedTemporaryFile("w", suffix=".wgsl") as source:
        print(program["shader"], file=source, flush=True)
        try:
            reference = naga.reference(Path(source.name), naga.EntryPoint("cs", "main"))
            if optimised:
                return run_on_device(program, reference.container)
            flags = ["-T", reference.profile, "-Od", *reference.dxc_args]
            outcome = isolated(dxc.compile_hlsl, reference.hlsl.encode(), flags)
            return run_on_device(program, outcome.data) if outcome.ok else outcome.messages
        except (Failure, device.RunError) as error:
            return str(error)


def execute(program: Program, container: bytes) -> Verdict:
    def reference(optimised: bool) -> Results | str:
        key = ("random", program["shader"], program["buffers"], program["groups"], optimised)
        return memo.remembered(key, lambda: expected(program, optimised), lambda kept: isinstance(kept, list))

    if isinstance(wanted := reference(True), str):
        return Verdict("inconclusive", f"reference: {wanted}")
    try:
        found = run_on_device(program, container)
    except device.RunError as error:
        return Verdict("cannot be run", str(error))
    if found == wanted:
        return Verdict("same")
    wrong = [2 * at for at, (ours, theirs) in enumerate(zip(found, wanted)) if ours != theirs]
    kind = "same as second reference" if found == reference(False) else "differs"
    return Verdict(kind, f"at bytes {wrong[:8]} of {2 * len(found)}")


if __name__ == "__main__":
    campaign = Campaign("wgsl", {"shader": ".wgsl"}, lambda program: ["-T", program["profile"]], execute)
    sys.exit(campaign.main(__doc__))
