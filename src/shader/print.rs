//! Shows a function as text, for people and for tests. Nothing reads the text back.
//!
//! ```text
//! r0 = UAV RawBuffer "words"       a resource
//! $0 = local, 16 bytes             a slot; as an operand, its address
//! function "main" {
//! b0:
//!   %0: i32 = handle r0, 0         a value, its type, and operands with constants inline
//!   %1: i32 = offset %0, +8
//!   jump b1(%1)                    an edge passes arguments
//! b1(%2: i32):                     to the parameters of a block
//! ```
//!
//! Only what is live is shown. Values and blocks are numbered in order; slots and resources keep their numbers in all steps.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::analysis::Live;
use super::ir::*;
use crate::arena::Arena;

pub(super) struct Printer<'a> {
    shader: &'a Shader,
    function: &'a Live,
    value_numbers: Arena<Value, Option<usize>>,
    block_numbers: Arena<BlockId, Option<usize>>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(shader: &'a Shader, function: &'a Live) -> Self {
        let mut value_numbers = Arena::filled(function.insts.len(), None);
        let mut block_numbers = Arena::filled(function.blocks.len(), None);
        let mut numbers = 0..;
        for (position, &block) in function.order.iter().enumerate() {
            block_numbers[block] = Some(position);
            for value in shown_params(function, block).chain(function.body(block)) {
                if function.ty(value) != Ty::Void {
                    value_numbers[value] = numbers.next();
                }
            }
        }
        Self { shader, function, value_numbers, block_numbers }
    }

    fn declarations(&self, f: &mut Formatter) -> fmt::Result {
        let function = self.function;
        let resources: BTreeSet<_> = function.instructions().filter_map(|value| function.resource_of(value)).collect();
        for id in resources {
            let binding = &self.shader.resources[id].binding;
            writeln!(f, "r{} = {} {} {:?}", id.index(), binding.ty.class, binding.ty.kind, binding.name)?;
        }
        let slots: BTreeSet<_> = function.addresses().iter().map(|&(_, slot)| slot).collect();
        for id in slots {
            let slot = &self.shader.slots[id];
            write!(f, "${} = {}, {} bytes", id.index(), lower_case(slot.home), slot.bytes)?;
            if slot.declared.is_some() {
                write!(f, ", declared")?;
            }
            if let Initial::Bytes(content) = &slot.initial {
                let words = (0..content.len() as u32).step_by(4).map(|at| read_number(content, at, 4).to_string());
                write!(f, ", initially {}", if content.is_empty() { "zero".to_owned() } else { list(words) })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn block(&self, f: &mut Formatter, block: BlockId) -> fmt::Result {
        let params = shown_params(self.function, block).map(|param| self.definition(param));
        writeln!(f, "{}:", self.label(block, params))?;
        for value in self.function.body(block) {
            match self.function.ty(value) {
                Ty::Void => writeln!(f, "  {}", self.instruction(value))?,
                _ => writeln!(f, "  {} = {}", self.definition(value), self.instruction(value))?,
            }
        }
        writeln!(f, "  {}", self.exit(block))
    }

    fn instruction(&self, value: Value) -> String {
        let Inst { kind, ty, fast, .. } = self.function[value];
        let mut operands: Vec<_> = self.function.operands(value).iter().map(|&operand| self.value(operand)).collect();
        match kind {
            Kind::Handle { resource, .. } => operands.insert(0, format!("r{}", resource.index())),
            Kind::Call(callee) => operands.insert(0, self.name(callee)),
            Kind::Extract(index) => operands.push(index.to_string()),
            Kind::Offset(bytes) if bytes != 0 => operands.push(format!("{:+}", bytes as i32)),
            _ => {}
        }
        let mut name = mnemonic(kind);
        if let Some(Touch { access, ty, .. }) = self.function.touch(value) {
            name += &access_suffix(access, ty);
        }
        let is_arithmetic = matches!(kind, Kind::Binary(_) | Kind::Op(..)) && ty.is_float();
        if fast && (is_arithmetic || matches!(kind, Kind::CompareFloat(_))) {
            name += ".fast";
        }
        statement(&name, operands)
    }

    fn exit(&self, block: BlockId) -> String {
        let Block { exit, hint, outgoing, .. } = self.function[block];
        let name = match exit {
            Exit::Jump => "jump",
            Exit::Branch(_) => "branch",
            Exit::Opaque => "opaque_branch",
            Exit::Switch(_) => "switch",
            Exit::Return(_) => "return",
            Exit::Unreachable => "unreachable",
        };
        let name = hint.map_or(name.to_owned(), |hint| format!("{name}.{}", lower_case(hint)));
        let operands = self.function.exit_operands(block).iter().map(|&operand| self.value(operand));
        statement(&name, operands.chain(outgoing.iter().map(|edge| self.edge(edge))).collect())
    }

    fn edge(&self, edge: EdgeId) -> String {
        let Edge { to, case, .. } = self.function[edge];
        let arguments = self.function.params(to).map(|param| self.value(self.function.argument(edge, param)));
        let target = self.label(to, arguments);
        match case {
            Some(case) => format!("{} => {target}", self.value(case)),
            None => target,
        }
    }

    fn label(&self, block: BlockId, values: impl Iterator<Item = String>) -> String {
        let name = numbered('b', self.block_numbers[block]);
        let values = list(values);
        if values.is_empty() { name } else { format!("{name}({values})") }
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), lower_case(self.function.ty(value)))
    }

    fn value(&self, value: Value) -> String {
        let Inst { kind, ty, .. } = self.function[value];
        match (kind, self.function.constant(value)) {
            (_, Some(bits)) => constant(ty, bits),
            (Kind::Address(slot), _) => format!("${}", slot.index()),
            (Kind::Undefined, _) => "undefined".to_owned(),
            (Kind::Unused, _) => "_".to_owned(),
            _ => numbered('%', self.value_numbers[value]),
        }
    }

    /// Quoted and escaped, since a user chose it.
    fn name(&self, prototype: PrototypeId) -> String {
        format!("{:?}", String::from_utf8_lossy(&self.shader.prototypes[prototype].name))
    }
}

impl Display for Printer<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.declarations(f)?;
        writeln!(f, "function {} {{", self.name(self.function.header.prototype))?;
        self.function.order.iter().try_for_each(|&block| self.block(f, block))?;
        writeln!(f, "}}")
    }
}

/// The live parameters of a block. Those of the entry block are the function's own, which stay even if unused.
fn shown_params(function: &Live, block: BlockId) -> impl Iterator<Item = Value> {
    let all = function[function[block].params].iter().copied();
    all.filter(move |&param| block == BlockId::ENTRY || function.is_live(param))
}

/// DXIL's operations keep their capitals, which sets them apart.
fn mnemonic(kind: Kind) -> String {
    let word = match kind {
        Kind::Binary(op) => op.name(),
        Kind::Cast(op) => op.name(),
        Kind::CompareInt(predicate) => return format!("icmp.{predicate}"),
        Kind::CompareFloat(predicate) => return format!("fcmp.{predicate}"),
        Kind::Atomic(op) => return format!("atomic.{}", lower_case(op)),
        Kind::Op(op, Ty::Void) => op.name(),
        Kind::Op(op, overload) => return format!("{}.{}", op.name(), lower_case(overload)),
        Kind::Subscript(stride) => return format!("subscript.{stride}"),
        Kind::Select => "select",
        Kind::Call(_) => "call",
        Kind::Bundle => "bundle",
        Kind::Extract(_) => "extract",
        Kind::Handle { non_uniform: false, .. } => "handle",
        Kind::Handle { non_uniform: true, .. } => "handle.non_uniform",
        Kind::Element => "element",
        Kind::Offset(_) => "offset",
        Kind::NonUniform => "non_uniform",
        Kind::Wrapped => "wrapped",
        Kind::OpaqueTruth => "opaque_truth",
        Kind::ArithmeticFence => "arithmetic_fence",
        Kind::PointerRoot => "pointer_root",
        Kind::PointerOffset => "pointer_offset",
        Kind::Load(_) => "load",
        Kind::Store(_) => "store",
        Kind::CompareExchange => "compare_exchange",
        Kind::LoopExpired => "loop_expired",
        Kind::Cell => "cell",
        Kind::Const(_) | Kind::Undefined | Kind::Unused | Kind::Address(_) | Kind::Param | Kind::Removed => {
            return lower_case(kind);
        }
    };
    word.to_owned()
}

/// Whatever sets an access apart from a plain one of a whole, aligned value.
fn access_suffix(access: Access, ty: Ty) -> String {
    let sharing = access.is_volatile().then(|| format!(".{}", lower_case(access.sharing)));
    let bytes = (u32::from(access.bytes) != ty.bytes()).then(|| format!(".bytes{}", access.bytes));
    let align = (access.align != access.bytes).then(|| format!(".align{}", access.align));
    [sharing, bytes, align].into_iter().flatten().collect()
}

fn constant(ty: Ty, bits: u64) -> String {
    match ty {
        Ty::I1 => (bits != 0).to_string(),
        Ty::F16 | Ty::F32 | Ty::F64 if ty.float(bits).is_nan() => format!("nan({bits:#x})"),
        Ty::F16 | Ty::F32 => format!("{:?}", ty.float(bits) as f32),
        Ty::F64 => format!("{:?}", ty.float(bits)),
        _ => ty.signed(bits).to_string(),
    }
}

/// A broken function may use what it does not define, and that is when it most needs to be seen.
fn numbered(prefix: char, number: Option<usize>) -> String {
    number.map_or(format!("{prefix}?"), |number| format!("{prefix}{number}"))
}

fn statement(name: &str, operands: Vec<String>) -> String {
    if operands.is_empty() { name.to_owned() } else { format!("{name} {}", operands.join(", ")) }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn lower_case(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
