#!/usr/bin/env python3
"""Executes LLVM's arithmetic and intrinsics at every kind of width, on edge values, and compares the results with lli's.

Each case runs twice: on operands from a buffer, and on literals, which the compiler folds. The float functions also
run on every pair of zeros, infinities, NaN and a few plain numbers, where even an approximate one must give libm's result
if that is a zero, an infinity or NaN.
"""

import itertools
import math
import os
import random
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(os.environ["JUDGE"]).parent))

import dxc
from execution import device
from scoring.harness import isolated

THREADS, FOLDED, CELL = 128, 32, 16
FLOATS = {"half": ("f16", "e", 16), "float": ("f32", "f", 32), "double": ("f64", "d", 64)}
FLAG = '!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"dx.nativelowprec", i32 1}\n'


@dataclass(frozen=True)
class Case:
    """Instructions from %x, %y and %z to %r. `$` stands for what makes its names unique."""

    ty: str
    text: str
    is_approximate: bool = False


def integer_cases(bits: int) -> Iterator[Case]:
    ty = f"i{bits}"
    x, xy = f"{ty} %x", f"{ty} %x, {ty} %y"
    amount = f"%n$ = urem {ty} %y, {bits}" if 1 < bits <= 64 else f"%n$ = and {ty} %y, {(1 << bits.bit_length() - 1) - 1}"
    for op in ("add", "sub", "mul", "and", "or", "xor"):
        yield Case(ty, f"%r$ = {op} {x}, %y")
    for op in ("shl", "lshr", "ashr"):
        yield Case(ty, f"{amount}\n%r$ = {op} {x}, %n$")
    for predicate in ("eq", "ne", "ult", "uge", "slt", "sle", "sgt"):
        yield Case("i1", f"%r$ = icmp {predicate} {x}, %y")
    for other in {5, 32, 47, 100} - {bits}:
        for op in ("zext", "sext") if other > bits else ("trunc",):
            yield Case(f"i{other}", f"%r$ = {op} {x} to i{other}")
    if not 1 < bits <= 64:
        return
    for op in ("udiv", "urem", "sdiv", "srem"):
        yield Case(ty, f"%a$ = and {ty} %y, -4\n%b$ = or {ty} %a$, 2\n%r$ = {op} {x}, %b$")
    calls = {x: ["ctpop", "bitreverse", *["bswap"] * (bits % 16 == 0)], f"{x}, i1 false": ["abs", "ctlz", "cttz"]}
    calls[xy] = ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]
    calls[f"{xy}, {ty} %z"] = ["fshl", "fshr"]
    calls[f"{xy}, i32 0"] = ["smul.fix.sat", "umul.fix.sat"] * (bits <= 32)
    calls[f"{xy}, i32 2"] = ["smul.fix", "umul.fix", "umul.fix.sat"] * (bits <= 32)
    for operands, names in calls.items():
        yield from (Case(ty, f"%r$ = call {ty} @llvm.{name}.{ty}({operands})") for name in names)
    for sign in "su":
        yield Case("i8", f"%r$ = call i8 @llvm.{sign}cmp.i8.{ty}({xy})")
        yield Case(ty, f"{amount}\n%r$ = call {ty} @llvm.{sign}shl.sat.{ty}({x}, {ty} %n$)")
        for op in ("add", "sub", "mul"):
            pair = f"{{ {ty}, i1 }}"
            yield Case("i1", f"%a$ = call {pair} @llvm.{sign}{op}.with.overflow.{ty}({xy})\n%r$ = extractvalue {pair} %a$, 1")


def float_cases(ty: str) -> Iterator[Case]:
    name, x = FLOATS[ty][0], f"{ty} %x"
    for op in ("floor", "ceil", "trunc", "roundeven", "round", "fabs"):
        yield Case(ty, f"%r$ = call {ty} @llvm.{op}.{name}({x})")
    for op in ("copysign", "minimum", "maximum"):
        yield Case(ty, f"%r$ = call {ty} @llvm.{op}.{name}({x}, {ty} %y)")
    for result in ("i8", "i32", "i64"):
        yield from (Case(result, f"%r$ = call {result} @llvm.fpto{sign}i.sat.{result}.{name}({x})") for sign in "su")
    for classes in (3, 0x204, 4, 8, 0x100, 0x90, 0x20, 0x40, 0x1F8):
        yield Case("i1", f"%r$ = call i1 @llvm.is.fpclass.{name}({x}, i32 {classes})")
    power = f"%a$ = call i4 @llvm.fptosi.sat.i4.{name}({ty} %y)\n%n$ = sext i4 %a$ to i32"
    yield Case(ty, f"{power}\n%r$ = call {ty} @llvm.ldexp.{name}.i32({x}, i32 %n$)")
    pairs = [(f"{{ {ty}, i32 }}", f"frexp.{name}.i32"), (f"{{ {ty}, {ty} }}", f"modf.{name}")]
    for pair, callee in pairs[: 1 if ty == "half" else 2]:  # lli has no modf for half
        for field, result in enumerate(pair[2:-2].split(", ")):
            finite = f"%f$ = call i1 @llvm.is.fpclass.{name}({x}, i32 504)\n%v$ = select i1 %f$, {x}, {ty} 1.0"
            yield Case(result, f"{finite}\n%a$ = call {pair} @llvm.{callee}({ty} %v$)\n%r$ = extractvalue {pair} %a$, {field}")


def special_cases(ty: str) -> Iterator[Case]:
    name, x, xy = FLOATS[ty][0], f"{ty} %x", f"{ty} %x, {ty} %y"

    def call(callee: str, operands: str, is_approximate: bool = False) -> Case:
        return Case(ty, f"%r$ = call {ty} @llvm.{callee}.{name}({operands})", is_approximate)

    yield from (Case(ty, f"%r$ = {op} {x}, %y", op == "fdiv") for op in ("fadd", "fsub", "fmul", "fdiv", "frem"))
    yield from (Case("i1", f"%r$ = fcmp {order}{test} {x}, %y") for order in "ou" for test in ("eq", "ne", "lt", "ge"))
    for other in sorted(FLOATS.keys() - {ty}):
        yield Case(other, f"%r$ = {'fpext' if FLOATS[other][2] > FLOATS[ty][2] else 'fptrunc'} {x} to {other}")
    whole = f"i{FLOATS[ty][2]}"
    for of_sign in (f"fneg {x}", f"call {ty} @llvm.fabs.{name}({x})"):  # even a NaN keeps its other bits
        yield Case(whole, f"%a$ = {of_sign}\n%r$ = bitcast {ty} %a$ to {whole}")
    yield from (call(op, x) for op in ("floor", "ceil", "trunc", "rint", "nearbyint", "round", "canonicalize"))
    for op in ("min", "max"):
        yield from (call(op + ending, xy) for ending in ("num", "imum", "imumnum"))
        pair = f"%a$ = insertelement <2 x {ty}> poison, {x}, i32 0\n%b$ = insertelement <2 x {ty}> %a$, {ty} %y, i32 1"
        yield from (Case(ty, f"{pair}\n%r$ = call {ty} @llvm.vector.reduce.f{op}{ending}.v2{name}(<2 x {ty}> %b$)") for ending in ("", "imum"))
    yield from (call(op, f"{xy}, {ty} %z") for op in ["fmuladd", *["fma"] * (ty == "double")])
    yield from (Case(ty, f"%r$ = call {ty} @llvm.powi.{name}.i32({x}, i32 {power})", True) for power in (0, 1, 2, -1, -2))
    power = f"%n$ = call i32 @llvm.fptosi.sat.i32.{name}({ty} %y)"
    yield Case(ty, f"{power}\n%r$ = call {ty} @llvm.ldexp.{name}.i32({x}, i32 %n$)")
    yield Case(ty, f"%a$ = call {{ {ty}, i32 }} @llvm.frexp.{name}.i32({x})\n%r$ = extractvalue {{ {ty}, i32 }} %a$, 0")
    for callee in {"half": ["sincos"], "float": ["sincos", "modf"], "double": ["modf"]}[ty]:
        both = f"%a$ = call {{ {ty}, {ty} }} @llvm.{callee}.{name}({x})"
        yield from (Case(ty, f"{both}\n%r$ = extractvalue {{ {ty}, {ty} }} %a$, {field}", callee == "sincos") for field in (0, 1))
    if ty != "double":
        functions = "sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10"
        yield from (call(op, x, True) for op in functions.split())
        yield from (call(op, xy, True) for op in ("pow", "atan2"))


def range_cases(ty: str) -> Iterator[Case]:
    """For the ends of the range. The exponents take the largest number to the smallest normal one, and back."""
    name, span = FLOATS[ty][0], {"half": 29, "float": 253, "double": 2045}[ty]
    yield Case(ty, f"%r$ = frem {ty} %x, %y")
    for power in (span // 2 + 2, span, span + 1, -span, -2 * span, 2**31 - 1, -(2**31)):
        scaled = f"%a$ = call {ty} @llvm.ldexp.{name}.i32({ty} %x, i32 {power})"
        yield Case(ty, f"{scaled}\n%d$ = call i1 @llvm.is.fpclass.{name}({ty} %a$, i32 240)\n%r$ = select i1 %d$, {ty} 0.0, {ty} %a$")


def integer_values(bits: int, dice: random.Random) -> list[int]:
    edges = [0, 1, 2, 3, -1, -2, 1 << bits - 1, (1 << bits - 1) - 1, (1 << bits - 1) + 1, 1 << bits // 2, bits]
    return [value % (1 << bits) for value in edges + [dice.getrandbits(dice.randint(1, bits)) for _ in range(12)]]


def float_values(ty: str) -> list[int]:
    numbers = [0.0, 0.5, 0.49975, 1.0, 1.5, 2.5, 3.75, 127.5, 128.0, 255.5, 256.0, float("inf"), float("nan")]
    numbers += [2.0**31, 2.0**32, 2.0**52 - 0.5, 2.0**63, 2.0**64] * (ty != "half")
    return with_both_signs(ty, numbers)


def with_both_signs(ty: str, numbers: list[float]) -> list[int]:
    packed = (struct.pack(FLOATS[ty][1], sign * number) for number in numbers for sign in (1, -1))
    return [int.from_bytes(data, "little") for data in packed]


def body(ty: str, cases: list[Case]) -> str:
    """A function that writes each result to its own cell, every NaN as the same one."""
    lines = [f"define void @cases({ty} %x, {ty} %y, {ty} %z, ptr %out) {{"]
    for number, case in enumerate(cases):
        text, whole = case.text, case.ty
        if case.ty in FLOATS:
            whole = f"i{FLOATS[case.ty][2]}"
            text += f"\n%nan$ = fcmp uno {case.ty} %r$, %r$\n%bits$ = bitcast {case.ty} %r$ to {whole}"
            text += f"\n%s$ = select i1 %nan$, {whole} -1, {whole} %bits$"
        words = (int(whole[1:]) + 31) // 32
        wide, cell = f"i{32 * words + 32}", f"<{words} x i32>"
        text += f"\n%w$ = zext {whole} {'%s$' if case.ty in FLOATS else '%r$'} to {wide}"
        text += f"\n%t$ = trunc {wide} %w$ to i{32 * words}\n%c$ = bitcast i{32 * words} %t$ to {cell}"
        text += f"\n%p$ = getelementptr i8, ptr %out, i32 {CELL * number}\nstore {cell} %c$, ptr %p$, align 4"
        lines.append(text.replace("$", f".{number}"))
    return "\n".join([*lines, "ret void\n}\n"])


def literal_calls(ty: str, bits: int, rows: list[list[int]], stride: int) -> str:
    literal = f"{ty} bitcast (i{bits} {{}} to {ty})".format
    call = "%o{0} = getelementptr i8, ptr %out, i32 {1}\ncall void @cases({2}, ptr %o{0})\n".format
    return "".join(call(at, at * stride, ", ".join(map(literal, row))) for at, row in enumerate(rows))


def on_host(functions: str, calls: str, size: int) -> bytes:
    # LLVM's own code for x86 does not order the zeros of `minnum` and `maxnum`, though LangRef does.
    functions = re.sub(r"@llvm\.(min|max)num\.", r"@llvm.\1imumnum.", functions)
    functions = re.sub(r"@llvm\.vector\.reduce\.f(min|max)\.v2\w+\(<2 x (\w+)> \S+\)", r"@llvm.\1imumnum(\2 %x, \2 %y)", functions)
    main = f"define i32 @main() {{\n%out = getelementptr i8, ptr @results, i32 0\n{calls}"
    main += f"call i64 @write(i32 1, ptr %out, i64 {size})\nret i32 0\n}}\n"
    globals_ = f"@results = global [{size} x i8] zeroinitializer\ndeclare i64 @write(i32, ptr, i64)\n"
    return subprocess.run(["lli-22", "-O0"], input=(functions + main + globals_).encode(), stdout=subprocess.PIPE, check=True).stdout


def compiled(functions: str, main: str, *flags: str) -> bytes:
    source = f"{functions}define void @main(ptr %in, ptr %out) {{\n{main}ret void\n}}\n"
    command = [os.environ["DIXEL"], "compile", "-", "-T", "cs_6_3", "-E", "main", "--threads", f"{THREADS},1,1"]
    return subprocess.run([*command, *flags, "-o", "-"], input=source.encode(), stdout=subprocess.PIPE, check=True).stdout


def literals_stored(listing: bytes, size: int) -> bytes:
    memory = bytearray(size)
    for offset, values in re.findall(r"Store.i32\(i32 140, \S+ \S+ i32 (\d+), i32 undef, (.*), i8", listing.decode()):
        words = [int(value[4:]) for value in values.split(", ") if value != "i32 undef"]
        struct.pack_into(f"<{len(words)}i", memory, int(offset), *words)
    return bytes(memory)


def on_device(container: bytes, operands: bytes, size: int, groups: int) -> bytes:
    if not (verdict := isolated(dxc.validate, container)).ok:
        sys.exit(verdict.messages)
    job = device.Job(groups=(groups, 1, 1))
    buffers = [job.add_buffer(f"u{at}", "RawBuffer", data, True) for at, data in enumerate([operands, bytes(size)])]
    job.bindings += [device.Binding("u", 0, register, [buffer]) for register, buffer in enumerate(buffers)]
    return bytes(device.run(job, [container], 60).contents[buffers[1]])


def agree(case: Case, ours: int, theirs: int) -> bool:
    if ours == theirs or not case.is_approximate:
        return ours == theirs
    _, code, bits = FLOATS[case.ty]
    found, wanted = (struct.unpack(code, value.to_bytes(bits // 8, "little"))[0] for value in (ours, theirs))
    error = 0.05 if case.ty == "half" else 0.001
    return wanted != 0 and math.isclose(found, wanted, rel_tol=error, abs_tol=error)


def check_edges(ty: str, suffix: str = "") -> int:
    dice = random.Random(ty)
    cases = list(float_cases(ty) if ty in FLOATS else integer_cases(int(ty[1:])))
    values = float_values(ty) if ty in FLOATS else integer_values(int(ty[1:]), dice)
    return check(ty, cases, [dice.choices(values, k=3) for _ in range(THREADS)], FOLDED, suffix)


def check_pairs(ty: str, cases: Iterator[Case], numbers: list[float]) -> int:
    values, dice = with_both_signs(ty, numbers), random.Random(ty)
    rows = [[x, y, dice.choice(values)] for x, y in itertools.product(values, values)]
    return check(ty, list(cases), rows, len(rows), "")


def check_special_values(ty: str) -> int:
    least, most = {"half": (2.0**-14, 65504.0), "float": (2.0**-126, 2.0**128 - 2.0**104)}.get(ty, (sys.float_info.min, sys.float_info.max))
    faults = check_pairs(ty, special_cases(ty), [0.0, 0.5, 1.0, 2.0, 3.0, 200.0, math.inf, math.nan])
    return faults + check_pairs(ty, range_cases(ty), [0.0, least, 0.1, 0.5, 7.0, 1000.3, most / 3, most])


def check(ty: str, cases: list[Case], rows: list[list[int]], folded_rows: int, suffix: str) -> int:
    """Prints the first wrong result of each case, and gives how many cases have one."""
    bits = FLOATS[ty][2] if ty in FLOATS else int(ty[1:])
    functions, stride = body(ty, cases), CELL * len(cases)
    expected = on_host(functions, literal_calls(ty, bits, rows, stride), stride * len(rows))

    loads = "%id = call i32 @llvm.dx.thread.id(i32 0)\n"
    for at, name in enumerate("xyz"):
        loads += f"%{name}.at = getelementptr [3 x [{CELL} x i8]], ptr %in, i32 %id, i32 {at}\n%{name} = load {ty}, ptr %{name}.at, align 8\n"
    loads += f"%own = getelementptr [{stride} x i8], ptr %out, i32 %id\ncall void @cases({ty} %x, {ty} %y, {ty} %z, ptr %own)\n"
    operands = b"".join(value.to_bytes(CELL, "little") for row in rows for value in row)
    executed = on_device(compiled(functions + suffix, loads), operands, len(expected), len(rows) // THREADS)
    listing = compiled(functions + suffix, literal_calls(ty, bits, rows[:folded_rows], stride), "--emit", "listing")
    folded = literals_stored(listing, stride * folded_rows)

    faults: dict[Case, str] = {}
    for how, found in (("executed", executed), ("folded", folded)):
        for start in range(0, len(found), CELL):
            ours, theirs = (int.from_bytes(data[start : start + CELL], "little") for data in (found, expected))
            case = cases[start % stride // CELL]
            if not agree(case, ours, theirs):
                row = ", ".join(map(hex, rows[start // stride]))
                faults.setdefault(case, f"{how} on {row}: {ours:#x} in place of {theirs:#x}")
    for case, fault in faults.items():
        print(f"FAIL {case.text!r}, {fault}")
    print(f"{ty}: {len(cases) - len(faults)} of {len(cases)} cases hold", flush=True)
    return len(faults)


if __name__ == "__main__":
    types = sys.argv[1:] or ["i1", "i3", "i8", "i16", "i24", "i32", "i33", "i64", "i65", "i128", *FLOATS]
    wrong = sum(check_edges(ty) for ty in types) + check_edges("i16", FLAG)
    sys.exit(wrong + sum(check_special_values(ty) for ty in types if ty in FLOATS) > 0)
