//! Instructions.

use super::Writer;
use crate::arena::List;
use crate::llvm::{BlockId, Call, Flags, Inst, InstId, InstKind, Ordering, Predicate, Type, TypeId, Value};

impl Writer<'_> {
    pub(super) fn instruction(&mut self, id: InstId) -> &mut Self {
        let inst = &self.module[id];
        if inst.ty != TypeId::VOID {
            self.result(id).text(" = ");
        }
        self.operation(inst);
        if inst.location.is_some() {
            self.text(", !dbg ").metadata(inst.location);
        }
        self.attachments(", ", inst.attachments)
    }

    /// The flags of arithmetic. LLVM 3.7's `fast` is its leave to reassociate, and implies the others.
    pub(super) fn flags(&mut self, flags: Flags) -> &mut Self {
        const LESSER: [(Flags, &str); 7] = [
            (Flags::NNAN, " nnan"),
            (Flags::NINF, " ninf"),
            (Flags::NSZ, " nsz"),
            (Flags::ARCP, " arcp"),
            (Flags::NUW, " nuw"),
            (Flags::NSW, " nsw"),
            (Flags::EXACT, " exact"),
        ];
        if flags.is_empty() {
            return self;
        }
        if flags.contains(Flags::FAST - Flags::CONTRACT - Flags::AFN) {
            return self.text(" fast");
        }
        LESSER.iter().fold(self, |writer, &(flag, word)| writer.text_if(flags.contains(flag), word))
    }

    pub(super) fn gep_flags(&mut self, flags: Flags) -> &mut Self {
        self.text_if(flags.contains(Flags::INBOUNDS), " inbounds")
    }

    pub(super) fn comparison(&mut self, predicate: Predicate, flags: Flags) -> &mut Self {
        match predicate {
            Predicate::Int(predicate) => self.text("icmp ").text(predicate.name()),
            Predicate::Float(predicate) => self.text("fcmp").flags(flags).text(" ").text(predicate.name()),
        }
    }

    fn operation(&mut self, &Inst { ref kind, ty, flags, .. }: &Inst) -> &mut Self {
        use InstKind::*;
        let module = self.module;
        let volatile = || if flags.contains(Flags::VOLATILE) { " volatile " } else { " " };
        match *kind {
            Binary { op, left, right } => self.text(op.name()).flags(flags).pair(left, right),
            FNeg(value) => self.text("fneg").flags(flags).text(" ").typed(value),
            Freeze(value) => self.text("freeze ").typed(value),
            Cast { op, value } => self.text(op.name()).text(" ").typed(value).text(" to ").ty(ty),
            Compare { predicate, left, right } => self.comparison(predicate, flags).pair(left, right),
            Select { condition, then, otherwise } => self.text("select ").all_typed(&[condition, then, otherwise]),
            Phi(edges) => self.text("phi ").ty(ty).text(" ").list(&module[edges], |writer, edge| {
                writer.text("[ ").value(edge.value).text(", ").block(edge.block).text(" ]")
            }),
            ExtractElement { vector, index } => self.text("extractelement ").all_typed(&[vector, index]),
            InsertElement { vector, element, index } => {
                self.text("insertelement ").all_typed(&[vector, element, index])
            }
            ShuffleVector { left, right, mask } => self.text("shufflevector ").all_typed(&[left, right, mask]),
            ExtractValue { aggregate, indices } => self.text("extractvalue ").typed(aggregate).indices(indices),
            InsertValue { aggregate, value, indices } => {
                self.text("insertvalue ").all_typed(&[aggregate, value]).indices(indices)
            }
            Alloca { allocated, count, align } => {
                self.text("alloca ").text_if(flags.contains(Flags::IN_ALLOCA), "inalloca ").ty(allocated);
                if module.constant_int(count) != Some(1) || module.type_of(count) != TypeId::I32 {
                    self.text(", ").typed(count);
                }
                self.alignment(", ", align)
            }
            Gep { source, base, indices } => {
                self.text("getelementptr").gep_flags(flags).text(" ").ty(source).text(", ").typed(base);
                self.text_if(!indices.is_empty(), ", ").all_typed(&module[indices])
            }
            Load { pointer, align, ordering } => {
                self.text("load").text_if(ordering != Ordering::NotAtomic, " atomic").text(volatile());
                self.ty(ty).text(", ").typed(pointer).ordering(flags, ordering).alignment(", ", align)
            }
            Store { pointer, value, align, ordering } => {
                self.text("store").text_if(ordering != Ordering::NotAtomic, " atomic").text(volatile());
                self.all_typed(&[value, pointer]).ordering(flags, ordering).alignment(", ", align)
            }
            AtomicRmw { op, pointer, value, ordering } => {
                self.text("atomicrmw").text(volatile()).text(op.name()).text(" ");
                self.all_typed(&[pointer, value]).ordering(flags, ordering)
            }
            CmpXchg { pointer, expected, replacement, success, failure } => {
                self.text("cmpxchg").text_if(flags.contains(Flags::WEAK), " weak").text(volatile());
                self.all_typed(&[pointer, expected, replacement])
                    .ordering(flags, success)
                    .text(" ")
                    .text(failure.name())
            }
            Fence(ordering) => self.text("fence").ordering(flags, ordering),
            Call(ref call) => self.call(call, ty, flags),
            VaArg(list) => self.text("va_arg ").typed(list).text(", ").ty(ty),
            Return(Some(value)) => self.text("ret ").typed(value),
            Return(None) => self.text("ret void"),
            Jump(to) => self.text("br label ").block(to),
            Branch { condition, then, otherwise } => self.text("br ").typed(condition).label(then).label(otherwise),
            Switch { selector, default, cases } => {
                self.text("switch ").typed(selector).label(default).text(" [");
                for case in &module[cases] {
                    self.text("\n    ").typed(case.value).label(case.block);
                }
                self.text("\n  ]")
            }
            Unreachable => self.text("unreachable"),
        }
    }

    fn pair(&mut self, left: Value, right: Value) -> &mut Self {
        self.text(" ").typed(left).text(", ").value(right)
    }

    fn label(&mut self, block: BlockId) -> &mut Self {
        self.text(", label ").block(block)
    }

    fn indices(&mut self, indices: List<u32>) -> &mut Self {
        self.module[indices].iter().fold(self, |writer, &index| writer.text(", ").number(index))
    }

    pub(super) fn alignment(&mut self, separator: &str, align: u32) -> &mut Self {
        if align == 0 { self } else { self.text(separator).text("align ").number(align) }
    }

    fn ordering(&mut self, flags: Flags, ordering: Ordering) -> &mut Self {
        if ordering == Ordering::NotAtomic {
            return self;
        }
        self.text_if(flags.contains(Flags::SINGLE_THREAD), " singlethread").text(" ").text(ordering.name())
    }

    fn call(&mut self, call: &Call, result: TypeId, flags: Flags) -> &mut Self {
        let module = self.module;
        let attributes = module.attributes.get(call.attributes);
        let tail = if flags.contains(Flags::TAIL) { "tail " } else { "" };
        self.text(if flags.contains(Flags::MUST_TAIL) { "musttail " } else { tail }).text("call").flags(flags);
        self.calling_convention(call.calling_convention).attributes(attributes.result);
        let is_variadic = matches!(module[call.signature], Type::Function { variadic: true, .. });
        self.text(" ").ty(if is_variadic { call.signature } else { result }).text(" ").value(call.callee).text("(");
        let mut sets = module[attributes.params].iter().copied();
        self.list(&module[call.arguments], |writer, &argument| match sets.next() {
            Some(set) => writer.ty(module.type_of(argument)).attributes(set).text(" ").value(argument),
            None => writer.typed(argument),
        });
        self.text(")").group(attributes.function)
    }
}
