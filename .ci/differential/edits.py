"""Small random edits to a DXIL listing. Most keep it well-formed LLVM, so that they reach the rules of DXIL."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from random import Random

Edit = Callable[[str, Random], "str | None"]

NUMBERS = (-9, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 31, 32, 33, 64, 65, 128, 129, 257, 1025, 2052, 16385, 65537)
FLOATS = ("0.0", "1.0", "-17.0", "16.0", "65.0", "0x7FF0000000000000", "0xFFF0000000000000")
STAGES = ("ps", "vs", "gs", "hs", "ds", "cs", "ms", "as", "lib")
SEMANTICS = ("", "A", "SV_Position", "SV_Target", "SV_Depth", "SV_ClipDistance", "TEXCOORD", "N" * 65)
PARAMETER = ("zeroext", "nocapture", "readnone readonly", "byval", "inreg", "sret", "returned", "align 4")
FIELDS = ("i8", "i24", "i32*", "<2 x i32>", "[2 x [2 x i32]]", "[5000 x float]", "%dx.types.Handle")
INSTRUCTION = r"^  .*$"
OPERATION = r"^  .*call .*@dx\.op\..*$"
NODE = r"^!\d+ = .*$"
ATTACHMENTS = {
    "dx.precise": ("!{i32 1}", "!{i32 2}", "!{}"),
    "dx.nonuniform": ("!{i32 1}", "!{i32 0}"),
    "dx.controlflow.hints": tuple(
        f'distinct !{{!9999, !"dx.controlflow.hints", {hints}}}' for hints in ("i32 1", "i32 1, i32 2", "i32 4", "i32 5")
    ),
    "llvm.loop": ("distinct !{!9999}", "distinct !{!9999, !9999, !9999}", '!{!"llvm.loop.unroll.full"}'),
    "tbaa": ('!{!"root"}', "!{i32 0}"),
    "range": ("!{i32 0, i32 4}", "!{i32 1}"),
    "noalias": ("!{}",),
    "other": ("!{}",),
}
INSERTIONS = (
    "fence seq_cst",
    "%new = alloca i8",
    "%new = alloca i24",
    "%new = alloca [2 x i32]",
    "%new = alloca [2 x [2 x float]]",
    "%new = alloca <2 x float>",
    "%new = alloca float*",
    "%new = alloca { i32, [2 x [2 x i32]] }",
    "%new = add i32 undef, 1",
    "%new = add i64 1, 1",
    "%new = add i16 1, 1",
    "%new = fadd double 1.0, 1.0",
    "%new = fdiv double 1.0, 3.0",
    "%new = fadd half 1.0, 1.0",
    "%new = bitcast half 1.0 to i16",
    "%new = sdiv i32 1, 0",
    "%new = urem i32 1, 0",
    "%new = extractelement <2 x i32> <i32 1, i32 2>, i32 0",
    "%new = insertvalue { i32 } zeroinitializer, i32 1, 0",
    "%old = alloca i32\n  %new = atomicrmw add i32* %old, i32 1 seq_cst",
    "%old = alloca i32\n  %new = bitcast i32* %old to i64*",
    "%old = alloca i32\n  %new = bitcast i32* %old to float*",
    "%old = alloca [2 x i32]\n  %new = getelementptr [2 x i32], [2 x i32]* %old, i32 0, i32 2",
)
# The result, the class and the arguments of operations that a stage or a model may lack. N stands for any number.
OPERATIONS = (
    ("void", "barrier", "i32 80, i32 N"),
    ("void", "barrierByMemoryType", "i32 244, i32 N, i32 N"),
    ("void", "discard", "i32 82, i1 true"),
    ("void", "emitStream", "i32 97, i8 N"),
    ("void", "setMeshOutputCounts", "i32 168, i32 1, i32 1"),
    ("void", "storeOutput.f32", "i32 5, i32 N, i32 0, i8 N, float 1.0"),
    ("void", "storePatchConstant.f32", "i32 106, i32 0, i32 0, i8 0, float 1.0"),
    ("float", "loadInput.f32", "i32 4, i32 0, i32 0, i8 0, i32 N"),
    ("float", "loadOutputControlPoint.f32", "i32 103, i32 0, i32 0, i8 0, i32 0"),
    ("float", "unary.f32", "i32 83, float 1.0"),
    ("float", "evalCentroid.f32", "i32 89, i32 N, i32 0, i8 0"),
    ("float", "attributeAtVertex.f32", "i32 137, i32 0, i32 0, i8 0, i8 0"),
    ("float", "domainLocation.f32", "i32 105, i8 N"),
    ("float", "rayTMin.f32", "i32 153"),
    ("i32", "threadId.i32", "i32 93, i32 0"),
    ("i32", "flattenedThreadIdInGroup.i32", "i32 96"),
    ("i32", "coverage.i32", "i32 91"),
    ("i32", "innerCoverage.i32", "i32 92"),
    ("i32", "viewID.i32", "i32 138"),
    ("i32", "primitiveID.i32", "i32 108"),
    ("i32", "outputControlPointID.i32", "i32 107"),
    ("i32", "waveGetLaneCount", "i32 112"),
    ("i32", "allocateRayQuery", "i32 178, i32 0"),
    ("i32", "startVertexLocation.i32", "i32 256"),
    ("i1", "isHelperLane.i1", "i32 221"),
)
DECLARATIONS = (
    "@new = internal global i32 0",
    "@new = addrspace(3) global i32 undef",
    "@new = external global i32",
    "declare void @new()",
    "define void @new() {\n  ret void\n}",
    "define void @new() {\n  call void @new()\n  ret void\n}",
    "define void @new({ i32 }* %a) {\n  ret void\n}",
    "define void @new() {\n  br label %a\na:\n  br label %a\n}",
    "define void @new(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  br label %b\nb:\n  br i1 %c, label %a, label %z\nz:\n  ret void\n}",
    "declare void @llvm.lifetime.start(i32)",
    "!llvm.module.flags = !{!9999}\n!9999 = !{i32 1, !\"a\", i32 1}",
    "!llvm.module.flags = !{!9999}\n!9999 = !{i32 9, !\"a\", i32 1}",
    "!new = !{}",
    "!llvm.new = !{}",
)


def pick(pattern: str, text: str, random: Random, within: re.Match[str] | None = None) -> re.Match[str] | None:
    start, end = within.span() if within else (0, len(text))
    matches = list(re.compile(pattern, re.M).finditer(text, start, end))
    return random.choice(matches) if matches else None


def replace(line: str | None, target: str, new: Sequence[str] | Callable[[str, re.Match[str], Random], str]) -> Edit:
    """Replaces the first group of `target`, inside a line that `line` matches."""

    def edit(text: str, random: Random) -> str | None:
        within = pick(line, text, random) if line else None
        found = pick(target, text, random, within) if within or not line else None
        if not found:
            return None
        word = new(text, found, random) if callable(new) else random.choice(new)
        return text[: found.start(1)] + word + text[found.end(1) :]

    return edit


def number(_: str, found: re.Match[str], random: Random) -> str:
    old = int(found[1])
    near = (old + 1, old - 1, old * 2, old ^ 1 << random.randrange(max(old.bit_length(), 1) + 4))
    return str(random.choice(near) if random.random() < 0.5 else random.choice(NUMBERS))


def small_number(_text: str, _found: re.Match[str], random: Random) -> str:
    return str(random.randrange(9))


def flipped_flag(_: str, found: re.Match[str], random: Random) -> str:
    return str(int(found[1]) ^ 1 << random.randrange(43))


def another(pattern: str, before_only: bool = False) -> Callable[[str, re.Match[str], Random], str]:
    """Another of the things that `pattern` finds, in the same function if it must come before."""

    def choose(text: str, found: re.Match[str], random: Random) -> str:
        region = text[text.rfind("\ndefine ", 0, found.start()) : text.rfind("\n", 0, found.start())] if before_only else text
        candidates: list[str] = re.findall(pattern, region, re.M)
        return random.choice(candidates or [found[1]])

    return choose


def remove(line: str) -> Edit:
    return replace(None, f"({line})", [""])


def insert_code(text: str, random: Random, code: str) -> str | None:
    place = pick(r"^  (?!.*= phi |.*label %.*(?<!\[)$)[%a-z]|^  br ", text, random)
    return place and f"{text[: place.start()]}  {code}\n{text[place.start() :]}"


def insert_instruction(text: str, random: Random) -> str | None:
    return insert_code(text, random, random.choice(INSERTIONS))


def insert_operation(text: str, random: Random) -> str | None:
    result, name, arguments = random.choice(OPERATIONS)
    if f"@dx.op.{name}(" not in text:
        text += f"\ndeclare {result} @dx.op.{name}({', '.join(part.split()[0] for part in arguments.split(', '))})\n"
    arguments = re.sub("N", lambda _: str(random.choice((0, 0, 1, 2, 3, 4, 8, 9, 14, 15, 16))), arguments)
    return insert_code(text, random, f"{'' if result == 'void' else '%new = '}call {result} @dx.op.{name}({arguments})")


def copy_statement(text: str, random: Random) -> str | None:
    line = pick(r"^  (call void .*)$", text, random)
    return line and insert_code(text, random, line[1])


def move_statement(text: str, random: Random) -> str | None:
    line = pick(r"^  (call void .*)\n", text, random)
    return line and insert_code(text[: line.start()] + text[line.end() :], random, line[1])


def move_definition(text: str, random: Random) -> str | None:
    line = pick(r"^  (%[a-z][\w.]* = .*)\n", text, random)
    return line and insert_code(text[: line.start()] + text[line.end() :], random, line[1])


def rename(target: str, new: Sequence[str]) -> Edit:
    """Replaces the first group of `target` wherever the whole match stands."""

    def edit(text: str, random: Random) -> str | None:
        found = pick(target, text, random)
        return found and text.replace(found[0], found[0].replace(found[1], random.choice(new), 1))

    return edit


def attach(text: str, random: Random) -> str | None:
    kind, line = random.choice(list(ATTACHMENTS)), pick(r"^  (?:%.*|call .*|store .*|br .*|ret .*)$", text, random)
    return line and f"{text[: line.end()]}, !{kind} !9999{text[line.end() :]}\n!9999 = {random.choice(ATTACHMENTS[kind])}\n"


def declare(text: str, random: Random) -> str | None:
    return f"{text}\n{random.choice(DECLARATIONS)}\n"


def change_model(text: str, random: Random) -> str | None:
    """Changes the DXIL version with it."""
    model, version = re.search(r'!\{!"[a-z]+", i32 6, i32 (\d)\}', text), re.search(r"!dx.version = !\{(!\d+)\}", text)
    if not model or not version:
        return None
    minor = random.randrange(9)
    text = f"{text[: model.start(1)]}{minor}{text[model.end(1) :]}\n!9999 = !{{i32 1, i32 {minor}}}\n"
    return text.replace(version[0], "!dx.version = !{!9999}")


def change_validator(text: str, random: Random) -> str | None:
    version = f"\n!9999 = !{{i32 1, i32 {random.randrange(10)}}}\n"
    return re.sub(r"!dx.valver = .*", "!dx.valver = !{!9999}", text) + version


ELEMENT = r'^!\d+ = !\{i32 \d+, !".*", i8 .*$'
RESOURCE = r"^!\d+ = !\{i32 \d+, [%\[].*\* .*$"
PROPERTIES = r"^!\d+ = !\{i32 \d+, (?:i64|!\d|i32).*$"
STATE = r"^!\d+ = !\{(?:void \(\)\* [^ ]*, |!\d+, )?(?:i32 \d+, )+(?:i32 \d+|float [\w.+]+)\}$"
INTEGER = r"\bi(?:8|32) (-?\d+)"

# Each edit, and how often it is chosen.
EDITS: dict[str, tuple[Edit, int]] = {
    "argument": (replace(OPERATION, r", i(?:8|32) (-?\d+)", number), 10),
    "opcode": (replace(OPERATION, r"\(i32 (\d+)", number), 3),
    "annotation": (replace(None, r"Properties \{ i32 (\d+)", number), 3),
    "undefine": (replace(INSTRUCTION, r"(?:i8|i32|float|Handle|\*) (%[\w.]+|-?\d[\w.+-]*)", ["undef"]), 6),
    "define integer": (replace(OPERATION, r"i32 (undef)", ["0", "1", "9"]), 4),
    "define float": (replace(OPERATION, r"float (undef)", FLOATS), 2),
    "constant float": (replace(OPERATION, r"float (%[\w.]+)", FLOATS), 2),
    "variable": (replace(OPERATION, r", i32 (-?\d+|undef)", another(r"^  (%[\w.]+) = (?:call|add|mul) i32", True)), 3),
    "handle": (replace(None, r"[(,] ?%dx.types.Handle (%[\w.]+)", another(r"^  (%[\w.]+) = call %dx.types.Handle", True)), 6),
    "index": (replace(r"^  .*(?:getelementptr|extractvalue).*$", r"[, ] ?(\d+)\b(?! x)", number), 3),
    "division": (replace(None, r"= ((?:add|mul|and|shl) i32 %[\w.]+, .*)$", ["udiv i32 1, 0", "sdiv i32 1, 2"]), 1),
    "move definition": (move_definition, 1),
    "length": (rename(r"\[(\d+) x [\w%.]+\]", ["0", "1", "2", "7", "7169", "8193"]), 2),
    "space": (rename(r"addrspace\((\d)\)", ["1", "2", "3", "4", "6"]), 1),
    "callee": (rename(r"@dx\.op\.\w+\.([\w.]+)\(", ["f16", "f32", "i32", "x"]), 1),
    "foreign callee": (rename(r"@(dx\.op)\.[\w.]+\(", ["dx.other", "llvm"]), 1),
    "struct name": (rename(r"%((?:dx\.types|struct|class)\.)[\w.]+\b(?=[ *,)])", ["dx.", "dx.types.", "struct."]), 2),
    "struct field": (replace(r"^%.* = type .*$", r"( )\}", [f", {field} " for field in FIELDS]), 3),
    "overload": (rename(r"\b(half|double|i16|i64)\b(?= )", ["float", "i32", "double", "half"]), 1),
    "function linkage": (replace(None, r"^define( (?:internal )?)", [" ", " internal ", " private ", " weak "]), 1),
    "alignment": (replace(None, r"align (\d+)", ["1", "2", "16", "1024"]), 1),
    "ordering": (replace(None, r" (seq_cst)", ["monotonic", "acquire", "singlethread seq_cst"]), 1),
    "access": (replace(None, r" (?:load|store)( )", [" volatile "]), 1),
    "convention": (replace(None, r"\b(?:call|define|declare)( )", [" fastcc ", " coldcc "]), 1),
    "layout": (replace(None, r'^target datalayout = "(.*)"', ["", "e", "e-p:64:64", "E-i32:64"]), 1),
    "annotation details": (replace(None, r"Properties \{ i32 \d+, i32 (\d+)", number), 2),
    "binding": (replace(r"ResBind \{ .*?\}", INTEGER, number), 2),
    "stage state": (replace(STATE, INTEGER, number), 6),
    "branch": (replace(None, r"label (%[\w.]+)", another(r"label (%[\w.]+)")), 4),
    "return": (replace(None, r"^  (ret void)", ["unreachable"]), 1),
    "remove statement": (remove(r"^  (?:call void|store) .*$"), 3),
    "copy statement": (copy_statement, 2),
    "move statement": (move_statement, 2),
    "instruction": (insert_instruction, 4),
    "operation": (insert_operation, 8),
    "attachment": (attach, 3),
    "declaration": (declare, 3),
    "linkage": (replace(r"^@.*$", r"= (internal |external )", ["private ", "internal ", "external ", ""]), 1),
    "mutability": (replace(r"^@.*$", r" (global|constant) ", ["global", "constant"]), 1),
    "attribute": (replace(None, r"^attributes .*( )\}", [' "a"="b" ', ' "fp32-denorm-mode"="ftz" ', " noreturn ", " readonly ", " noinline "]), 2),
    "parameter": (replace(r"^(?:define|declare) .*$", r"[2*]( ?)(?=[,)%]|no)", [f" {word} " for word in PARAMETER]), 1),
    "triple": (replace(None, r'triple = "(dxil)', ["dxil64"]), 1),
    "element": (replace(ELEMENT, INTEGER, number), 10),
    "element code": (replace(ELEMENT, r"\bi8 (-?\d+)", small_number), 4),
    "semantic": (replace(ELEMENT, r'!"(.*?)"', SEMANTICS), 2),
    "resource": (replace(RESOURCE, INTEGER, number), 8),
    "resource switch": (replace(RESOURCE, r"i1 (true|false)", ["true", "false"]), 2),
    "property": (replace(PROPERTIES, INTEGER, number), 8),
    "node number": (replace(NODE, INTEGER, number), 6),
    "node float": (replace(NODE, r"float (\d[\w.+]*)", FLOATS), 1),
    "node operand": (replace(NODE, r"[{ ](!\d+|null)(?=[,}])", another(r"[{ ](!\d+|null)(?=[,}])")), 3),
    "node length": (replace(NODE, r"((?:, [^,]*)?)\}$", ["", ", i32 0"]), 1),
    "remove name": (remove(r"^![a-z].*$"), 1),
    "flags": (replace(None, r"i32 0, i64 (\d+)", flipped_flag), 3),
    "stage": (replace(None, r'!\{!"([a-z]+)", i32 6', STAGES), 2),
    "model": (change_model, 5),
    "validator": (change_validator, 4),
}
