//! Makes up valid modules of LLVM 3.7, as text, from a seed.

use fastrand::Rng;

const INTEGERS: [&str; 6] = ["i1", "i8", "i16", "i32", "i64", "i37"];
const FLOATS: [&str; 3] = ["half", "float", "double"];
const OTHERS: [&str; 5] = ["<2 x float>", "[3 x i16]", "[2 x i8]", "{ i32, half }", "%Link"];

pub(crate) fn sample(seed: u64) -> String {
    let mut maker = Maker { dice: Rng::with_seed(seed), text: String::new(), values: Vec::new(), names: 0, nodes: 0 };
    maker.module();
    maker.text
}

struct Maker {
    dice: Rng,
    text: String,
    /// The type and the name of each value that dominates the next instruction.
    values: Vec<(&'static str, String)>,
    names: usize,
    nodes: usize,
}

impl Maker {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.dice.usize(..words.len())]
    }

    fn ty(&mut self) -> &'static str {
        self.pick(&[&INTEGERS[..], &FLOATS, &OTHERS].concat())
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("\"{}{}\"", self.pick(&["v", "a.b_", "two words", "\\22\\FF\\0A", "$-"]), self.names)
    }

    fn constant(&mut self, ty: &str) -> String {
        let bits = self.dice.i64(..) >> self.dice.u32(..64);
        let mut list = |types: &[&str]| {
            types.iter().map(|ty| format!("{ty} {}", self.constant(ty))).collect::<Vec<_>>().join(", ")
        };
        match ty {
            _ if bits % 11 == 1 => "undef".into(),
            _ if bits % 11 == 2 => "zeroinitializer".into(),
            "i1" => (bits < 0).to_string(),
            "half" => format!("0xH{:04X}", bits as u16),
            "float" => format!("0x{:016X}", f64::from(bits as i32 as f32 / 8.0).to_bits()),
            "double" => format!("0x{bits:016X}"),
            "<2 x float>" => format!("<{}>", list(&["float"; 2])),
            "[3 x i16]" => format!("[{}]", list(&["i16"; 3])),
            "[2 x i8]" => format!("[{}]", list(&["i8"; 2])),
            "{ i32, half }" => format!("{{ {} }}", list(&["i32", "half"])),
            "%Link" => {
                format!("<{{ {}, %Link* getelementptr inbounds (%Link, %Link* @chain, i32 1) }}>", list(&["double"]))
            }
            _ => {
                let unused = 64 - ty[1..].parse::<u32>().unwrap();
                (bits << unused >> unused).to_string()
            }
        }
    }

    fn value(&mut self, ty: &str) -> String {
        let known: Vec<_> = self.values.iter().filter(|value| value.0 == ty).map(|value| value.1.clone()).collect();
        self.dice.choice(known).filter(|_| self.dice.u8(..4) > 0).unwrap_or_else(|| self.constant(ty))
    }

    fn node(&mut self) -> String {
        format!("!{}", self.dice.usize(..self.nodes))
    }

    fn module(&mut self) {
        self.nodes = self.dice.usize(1..12);
        self.line("target triple = \"dxil-ms-dx\"\n%Link = type <{ double, %Link* }>\n@chain = external global %Link");
        self.line("@cell = addrspace(3) global [9 x i32] undef, align 4");
        for _ in 0..self.dice.usize(..5) {
            let name = self.name();
            let ty = self.ty();
            let form =
                self.pick(&["global", "internal constant", "private unnamed_addr constant", "weak hidden global"]);
            let value = self.constant(ty);
            let end = self.pick(&["", ", align 16", ", section \"s\""]);
            self.line(format!("@{name} = {form} {ty} {value}{end}"));
        }
        self.line("declare float @outside(i32 signext, ...) nounwind readonly \"key\"=\"value\"");
        self.line("declare void @llvm.dbg.value(metadata, i64, metadata, metadata)");
        (0..self.dice.usize(1..4)).for_each(|_| self.function());
        let root = self.node();
        self.line(format!(
            "!root = !{{{root}, !100}}\n!100 = distinct !DISubprogram(name: \"f\", scope: null, line: 3)"
        ));
        self.line("!101 = !DILocalVariable(tag: DW_TAG_auto_variable, name: \"x\", scope: !100)\n!102 = !DIExpression(DW_OP_deref)");
        self.line("!103 = !DILocation(line: 70, column: 2, scope: !100)\n!104 = !DILocation(line: 1, scope: !100, inlinedAt: !105)");
        self.line("!105 = distinct !DILocation(line: 5, scope: !100)");
        (0..self.nodes).for_each(|number| self.tuple(number));
    }

    /// Its number keeps it apart from the others, which a reader may merge if they are equal.
    fn tuple(&mut self, number: usize) {
        let mut operands = vec![format!("i32 {number}")];
        for _ in 0..self.dice.usize(..5) {
            let ty = self.ty();
            let choices =
                [self.node(), "null".into(), format!("!{}", self.name()), format!("{ty} {}", self.constant(ty))];
            operands.extend(self.dice.choice(choices));
        }
        let form =
            if operands.contains(&format!("!{number}")) { "distinct " } else { self.pick(&["", "", "distinct "]) };
        self.line(format!("!{number} = {form}!{{{}}}", operands.join(", ")));
    }

    /// A chain of blocks that the file lists backwards but for the first, so that uses come before definitions.
    fn function(&mut self) {
        let name = self.name();
        let param = self.ty();
        let result = self.ty();
        let len = self.dice.usize(1..6);
        self.line(format!("define {result} @{name}({param} %p) {{"));
        self.values = vec![(param, "%p".into())];
        let before = std::mem::take(&mut self.text);
        let mut blocks = Vec::new();
        for block in 0..len {
            self.line(format!("b{block}:"));
            if block > 0 {
                let ty = self.ty();
                let name = format!("%{}", self.name());
                let incoming = self.value(ty);
                self.line(format!("{name} = phi {ty} [ {incoming}, %b{} ], [ {name}, %b{block} ]", block - 1));
                self.values.push((ty, name));
            }
            (0..self.dice.usize(..14)).for_each(|_| self.instruction());
            let next = block + 1;
            let condition = self.value("i1");
            let selector = self.value("i16");
            let value = self.value(result);
            let terminator = match (block, self.dice.bool()) {
                (0, _) => "br label %b1".into(),
                (_, true) => format!("br i1 {condition}, label %b{next}, label %b{block}"),
                (_, false) => format!("switch i16 {selector}, label %b{next} [ i16 -3, label %b{block} ]"),
            };
            self.line(terminator);
            if next == len {
                self.line(format!("b{next}:\nret {result} {value}"));
            }
            blocks.push(std::mem::take(&mut self.text));
        }
        blocks[1..].reverse();
        self.text = before + &blocks.concat() + "}\n";
    }

    fn instruction(&mut self) {
        let ty = self.ty();
        let name = format!("%{}", self.name());
        let (result, text) = match self.dice.u8(..4) {
            0 => self.memory(ty),
            1 => self.aggregate(),
            _ => self.arithmetic(ty),
        };
        let location = self.pick(&["", "", ", !dbg !103", ", !dbg !104"]);
        let attached = if self.dice.u8(..8) == 0 {
            format!(", !prof {}, !note {}", self.node(), self.node())
        } else {
            String::new()
        };
        self.line(format!("{name} = {text}{location}{attached}"));
        if self.dice.u8(..8) == 0 {
            self.line(format!(
                "call void @llvm.dbg.value(metadata {result} {name}, i64 0, metadata !101, metadata !102), !dbg !103"
            ));
        }
        self.values.push((result, name));
    }

    fn arithmetic(&mut self, ty: &'static str) -> (&'static str, String) {
        let a = self.value(ty);
        let b = self.value(ty);
        let int = self.value("i32");
        let fast = self.pick(&["", "fast", "nnan nsz", "ninf arcp"]);
        match (INTEGERS.contains(&ty), FLOATS.contains(&ty), self.dice.u8(..4)) {
            (true, _, 0) => ("i1", format!("icmp {} {ty} {a}, {b}", self.pick(&["eq", "ult", "sge"]))),
            (true, _, 1) => ("float", format!("{} {ty} {a} to float", self.pick(&["sitofp", "uitofp"]))),
            (true, ..) => (
                ty,
                format!("{} {ty} {a}, {b}", self.pick(&["add nsw", "sub", "shl nuw", "sdiv exact", "urem", "xor"])),
            ),
            (_, true, 0) => ("i1", format!("fcmp {fast} {} {ty} {a}, {b}", self.pick(&["oeq", "uno", "true"]))),
            (_, true, 1) => (
                "float",
                format!("{} float (i32, ...) @outside(i32 signext {int}, {ty} {a})", self.pick(&["call", "tail call"])),
            ),
            (_, true, _) => {
                (ty, format!("{} {fast} {ty} {a}, {b}", self.pick(&["fadd", "fsub", "fmul", "fdiv", "frem"])))
            }
            _ => (ty, format!("select i1 {}, {ty} {a}, {ty} {b}", self.value("i1"))),
        }
    }

    fn aggregate(&mut self) -> (&'static str, String) {
        let [vector, array, float, int] =
            ["<2 x float>", "[3 x i16]", "float", "i16"].map(|ty| format!("{ty} {}", self.value(ty)));
        match self.dice.u8(..5) {
            0 => ("float", format!("extractelement {vector}, {int}")),
            1 => ("<2 x float>", format!("insertelement {vector}, {float}, {int}")),
            2 => ("<2 x float>", format!("shufflevector {vector}, {vector}, <2 x i32> <i32 3, i32 undef>")),
            3 => ("i16", format!("extractvalue {array}, 2")),
            _ => ("[3 x i16]", format!("insertvalue {array}, {int}, 1")),
        }
    }

    fn memory(&mut self, ty: &'static str) -> (&'static str, String) {
        let pointer = format!("%{}", self.name());
        let value = self.value(ty);
        let int = self.value("i32");
        let volatile = self.pick(&["", "volatile"]);
        let align = self.pick(&["", ", align 1", ", align 256"]);
        if self.dice.bool() {
            self.line(format!(
                "{pointer} = alloca {ty}, i32 {int}{align}\nstore {volatile} {ty} {value}, {ty}* {pointer}{align}"
            ));
            return (ty, format!("load {volatile} {ty}, {ty}* {pointer}{align}"));
        }
        self.line(format!("{pointer} = getelementptr [9 x i32], [9 x i32] addrspace(3)* @cell, i32 0, i32 {int}"));
        let pointer = format!("i32 addrspace(3)* {pointer}");
        let scope = self.pick(&["", "singlethread"]);
        let name = self.name();
        let before = [
            format!("%{name} = cmpxchg weak {volatile} {pointer}, i32 {int}, i32 1 {scope} acq_rel monotonic"),
            format!("%{name} = load atomic i32, {pointer} {scope} acquire, align 4"),
            format!("store atomic {volatile} i32 {int}, {pointer} {scope} release, align 4"),
            format!("fence {scope} seq_cst"),
        ];
        let before = self.dice.choice(before).unwrap();
        self.line(before);
        (
            "i32",
            format!(
                "atomicrmw {volatile} {} {pointer}, i32 {int} {scope} seq_cst",
                self.pick(&["xchg", "nand", "umin"])
            ),
        )
    }
}
