//! Single tokens, and the words that they stand for. Names come from Khronos's grammar.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::LazyLock;

use spirv::*;

/// Names in lower case, with their numbers.
type Table = HashMap<String, u32>;

/// Past the highest code of any enumeration.
const CODES: u32 = 7000;

fn enumeration<T: Debug>(decode: fn(u32) -> Option<T>) -> Table {
    (0..CODES).filter_map(|code| Some((format!("{:?}", decode(code)?).to_lowercase(), code))).collect()
}

macro_rules! mask {
    ($mask:ident) => {
        $mask::all().iter_names().map(|(name, bit)| (name.replace('_', "").to_lowercase(), bit.bits())).collect()
    };
}

static OPCODES: LazyLock<Table> = LazyLock::new(|| enumeration(Op::from_u32));

static TABLES: LazyLock<HashMap<&str, Table>> = LazyLock::new(|| {
    HashMap::from([
        ("addressing", enumeration(AddressingModel::from_u32)),
        ("built-in", enumeration(BuiltIn::from_u32)),
        ("capability", enumeration(Capability::from_u32)),
        ("class", enumeration(StorageClass::from_u32)),
        ("debug", enumeration(NonsemanticShaderDebuginfo100Op::from_u32)),
        ("decoration", enumeration(Decoration::from_u32)),
        (
            "dim",
            enumeration(Dim::from_u32).into_iter().map(|(name, code)| (name["dim".len()..].to_owned(), code)).collect(),
        ),
        ("format", enumeration(ImageFormat::from_u32)),
        ("glsl", enumeration(GlslStd450Op::from_u32)),
        ("group", enumeration(GroupOperation::from_u32)),
        ("image", mask!(ImageOperands)),
        ("language", enumeration(SourceLanguage::from_u32)),
        ("loop", mask!(LoopControl)),
        ("memory", mask!(MemoryAccess)),
        ("memory model", enumeration(MemoryModel::from_u32)),
        ("mode", enumeration(ExecutionMode::from_u32)),
        ("opcode", OPCODES.clone()),
        ("selection", mask!(SelectionControl)),
        ("stage", enumeration(ExecutionModel::from_u32)),
    ])
});

pub fn opcode(name: &str) -> Op {
    let code = name.strip_prefix("Op").and_then(|name| OPCODES.get(&name.to_lowercase()));
    code.and_then(|&code| Op::from_u32(code)).unwrap_or_else(|| panic!("{name} is no opcode"))
}

/// A name, or several of a mask with `|` between, as the operand at `position`.
pub fn enumerant(op: Op, position: usize, token: &str) -> u32 {
    let table = match (op, position) {
        (Op::Capability, _) => "capability",
        (Op::MemoryModel, 0) => "addressing",
        (Op::MemoryModel, _) => "memory model",
        (Op::EntryPoint, _) => "stage",
        (Op::ExecutionMode | Op::ExecutionModeId, _) => "mode",
        (Op::Source, _) => "language",
        (Op::Decorate, 1) | (Op::MemberDecorate, 2) => "decoration",
        (Op::Decorate | Op::MemberDecorate, _) => "built-in",
        (Op::TypePointer | Op::Variable, _) => "class",
        (Op::TypeImage, 1) => "dim",
        (Op::TypeImage, _) => "format",
        (Op::ExtInst, _) if token.starts_with("Debug") => "debug",
        (Op::ExtInst, _) => "glsl",
        (Op::SpecConstantOp, _) => "opcode",
        (Op::LoopMerge, _) => "loop",
        (Op::SelectionMerge, _) => "selection",
        (Op::Load | Op::Store | Op::CopyMemory, _) => "memory",
        _ if format!("{op:?}").starts_with("Group") => "group",
        _ => "image",
    };
    let code = |name: &str| match TABLES[table].get(&name.to_lowercase()) {
        Some(&code) => code,
        None if name == "None" => 0,
        None => panic!("{name} is no operand of Op{op:?}"),
    };
    token.split('|').map(code).sum()
}

/// A string keeps its opening quote, and `\n` in it is a line break. A comment ends the line.
pub fn tokens(line: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for (position, part) in line.split('"').enumerate() {
        if position % 2 == 1 {
            tokens.push(format!("\"{}", part.replace("\\n", "\n")));
            continue;
        }
        let code = part.split(';').next().unwrap_or_default();
        tokens.extend(code.split_whitespace().map(str::to_owned));
        if code != part {
            break;
        }
    }
    tokens
}

pub fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize((text.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

pub fn number(token: &str, is_float: bool, bits: u32) -> Vec<u32> {
    let whole = match (is_float, bits) {
        (true, 16) => half::f16::from_f32(token.parse().unwrap()).to_bits().into(),
        (true, 32) => token.parse::<f32>().unwrap().to_bits().into(),
        (true, _) => token.parse::<f64>().unwrap().to_bits(),
        (false, _) => {
            token.strip_prefix("0x").map_or_else(|| token.parse(), |digits| i128::from_str_radix(digits, 16)).unwrap()
                as u64
        }
    };
    [whole as u32, (whole >> 32) as u32][..bits.div_ceil(32) as usize].to_vec()
}
