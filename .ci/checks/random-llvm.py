#!/usr/bin/env python3
"""Compiles, validates and executes random LLVM programs, and compares their results with lli's.

LLVM's x86 back end gets some vectors of odd lanes wrong, so LLVM's optimiser gets a say where the results differ.
"""

import os
import struct
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(os.environ["JUDGE"]).parent))
sys.path.insert(1, str(Path(__file__).parent.parent / "differential"))

from campaign import Campaign, Program, Verdict
from execution import device

GROUPS = 8
SCRATCH_BYTES = 2048 * GROUPS


def run_on_device(program: Program, container: bytes) -> list[int]:
    job = device.Job(groups=(GROUPS, 1, 1))
    rows = job.add_buffer("rows", "CBuffer", struct.pack(f"<{4 * GROUPS}I", *program["constants"]))
    job.bindings.append(device.Binding("b", 0, 0, [rows]))
    kinds = ["StructuredBuffer", "StructuredBuffer", "RawBuffer"]
    buffers = [job.add_buffer(f"u{at}", kind, bytes(SCRATCH_BYTES), True) for at, kind in enumerate(kinds)]
    job.bindings += [device.Binding("u", 0, register, [buffer]) for register, buffer in enumerate(buffers)]
    return list(struct.unpack_from(f"<{GROUPS}I", device.run(job, [container], 20).contents[buffers[0]]))


def expected(module: bytes) -> list[int] | str:
    """lli's results, or why there are none."""
    host = subprocess.run(["lli-22", "-O0"], input=module, capture_output=True)
    return host.stderr.decode() if host.returncode else [int(word) for word in host.stdout.split()]


def in_scalars(module: bytes) -> bytes:
    passes = "cgscc(inline),function(sroa,scalarizer,instsimplify)"
    return subprocess.check_output(["opt-22", f"-passes={passes}", "-inline-threshold=1000000"], input=module)


def execute(program: Program, container: bytes) -> Verdict:
    if isinstance(wanted := expected(program["host"].encode()), str):
        return Verdict("inconclusive", f"lli: {wanted}")
    try:
        found = run_on_device(program, container)
    except device.RunError as error:
        return Verdict("cannot be run", str(error))
    if found == wanted:
        return Verdict("same")
    kind = "same as second reference" if found == expected(in_scalars(program["host"].encode())) else "differs"
    return Verdict(kind, f"{found} in place of {wanted}")


if __name__ == "__main__":
    sys.exit(Campaign("llvm", {"shader": ".ll", "host": ".host.ll"}, lambda _: [], execute).main(__doc__))
