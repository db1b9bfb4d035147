//! The module from top to bottom: types, variables, aliases, functions and attribute groups.

use super::Writer;
use super::names::push_name;
use crate::llvm::*;

/// Where the comment on a block's predecessors starts.
const COMMENT_COLUMN: usize = 50;

impl Writer<'_> {
    pub(super) fn module(&mut self, mut comment: impl FnMut(InstId, &mut Vec<u8>)) {
        let module = self.module;
        let numbers = self.numbers;
        for (key, text) in [("datalayout", module.data_layout), ("triple", module.triple)] {
            if !text.is_empty() {
                self.text("target ").text(key).text(" = ").string(text).text("\n");
            }
        }
        self.text_if(!numbers.struct_order.is_empty(), "\n");
        for &id in &numbers.struct_order {
            self.name(b'%', module[id].name, numbers.structs[id]).text(" = type ");
            match module[id].body {
                Some(body) => self.types().body(body, 0),
                None => _ = self.text("opaque"),
            }
            self.text("\n");
        }
        self.text_if(!module.globals.is_empty(), "\n");
        module.globals.items().iter().for_each(|global| self.variable(global));
        self.text_if(!module.aliases.is_empty(), "\n");
        module.aliases.items().iter().for_each(|alias| self.alias(alias));
        module.functions.items().iter().for_each(|function| self.function(function, &mut comment));
        self.text_if(!numbers.group_order.is_empty(), "\n");
        for (number, group) in numbers.group_order.iter().enumerate() {
            self.text("attributes #").number(number).text(" = {");
            group.iter().fold(&mut *self, |writer, &attribute| writer.attribute(attribute, true)).text(" }\n");
        }
        self.all_metadata();
    }

    fn linkage(&mut self, header: &Header) -> &mut Self {
        if header.linkage != Linkage::External {
            self.text(" ").text(header.linkage.name());
        }
        if header.visibility == Visibility::Default { self } else { self.text(" ").text(header.visibility.name()) }
    }

    fn placement(&mut self, separator: &str, header: &Header) -> &mut Self {
        if !header.section.is_empty() {
            self.text(separator).text("section ").string(header.section);
        }
        self.alignment(separator, header.align)
    }

    fn variable(&mut self, Global { header, is_constant, initializer }: &Global) {
        self.address(header)
            .text(" =")
            .text_if(initializer.is_none() && header.linkage == Linkage::External, " external");
        self.linkage(header).text_if(header.unnamed_address, " unnamed_addr");
        if let Type::Pointer { space: space @ 1.., .. } = self.module[self.module[header.address].ty] {
            self.text(" addrspace(").number(space).text(")");
        }
        self.text(if *is_constant { " constant " } else { " global " }).ty(header.ty);
        if let Some(initializer) = *initializer {
            self.text(" ").constant(initializer);
        }
        self.placement(", ", header).text("\n");
    }

    fn alias(&mut self, &Alias { ref header, target }: &Alias) {
        self.address(header)
            .text(" =")
            .linkage(header)
            .text_if(header.unnamed_address, " unnamed_addr")
            .text(" alias ");
        match self.module[target].kind {
            ConstKind::Cast { .. } | ConstKind::Gep { .. } => self.constant(target).text("\n"),
            _ => self.typed(target).text("\n"),
        };
    }

    fn function(&mut self, function: &Function, comment: &mut impl FnMut(InstId, &mut Vec<u8>)) {
        let module = self.module;
        let header = &function.header;
        let Type::Function { result, params, variadic } = module[header.ty] else { return };
        let attributes = module.attributes.get(function.attributes);
        self.text("\n").attribute_comment(attributes.function);
        self.text(if function.is_declaration() { "declare" } else { "define" }).linkage(header);
        self.calling_convention(function.calling_convention).attributes(attributes.result);
        self.text(" ").ty(result).text(" ").address(header).text("(");
        self.list(module[params].iter().enumerate(), |writer, (position, &ty)| {
            writer.ty(ty).attributes(module.attributes.of_param(function.attributes, position));
            match function.params.get(position).filter(|&param| !module[param].name.is_empty()) {
                Some(param) if !function.is_declaration() => writer.text(" ").param(param),
                _ => writer,
            }
        });
        self.text_if(variadic, if params.is_empty() { "..." } else { ", ..." }).text(")");
        self.text_if(header.unnamed_address, " unnamed_addr").group(attributes.function).placement(" ", header);
        if !function.is_declaration() {
            self.attachments(" ", header.attachments).text(" {").body(function, comment);
        }
        self.text("\n");
    }

    fn body(&mut self, function: &Function, comment: &mut impl FnMut(InstId, &mut Vec<u8>)) {
        let module = self.module;
        let numbers = self.numbers;
        let graph = module.control_flow(function);
        for (block, number) in function.blocks.iter().zip(0..) {
            let line_start = self.out.len() + 1;
            match &module[module[block].name] {
                [] if number == 0 => {}
                [] => _ = self.text("\n; <label>:").number(numbers.blocks[block]),
                name => {
                    push_name(&mut self.text("\n").out, name);
                    self.text(":");
                }
            }
            if number > 0 {
                let padding = (line_start + COMMENT_COLUMN).saturating_sub(self.out.len()).max(1);
                self.out.extend(std::iter::repeat_n(b' ', padding));
                let predecessors = graph.predecessors(number);
                self.text(if predecessors.is_empty() { "; No predecessors!" } else { "; preds = " });
                self.list(
                    predecessors.iter().rev().filter_map(|&from| function.blocks.get(from as usize)),
                    Self::block,
                );
            }
            self.text("\n");
            for inst in module[block].insts.iter() {
                if self.is_full() {
                    return;
                }
                comment(inst, &mut self.text("  ").instruction(inst).out);
                self.text("\n");
            }
        }
        self.text("}");
    }

    pub(super) fn calling_convention(&mut self, code: u16) -> &mut Self {
        match CallingConvention::from_code(code.into()) {
            Some(known) => self.text(" ").text(known.name()),
            None if code == 0 => self,
            None => self.text(" cc").number(code),
        }
    }

    pub(super) fn group(&mut self, set: AttributeSet) -> &mut Self {
        match if set.is_empty() { None } else { self.numbers.groups.get(&set) } {
            Some(&number) => self.text(" #").number(number),
            None => self,
        }
    }

    fn attribute_comment(&mut self, set: AttributeSet) {
        let numbers = self.numbers;
        let sorted = numbers.groups.get(&set).map_or(&[][..], |&number| &numbers.group_order[number as usize]);
        let words = &sorted[..sorted.partition_point(|attribute| attribute.kind().is_some())];
        if !words.is_empty() && !self.is_full() {
            words.iter().fold(self.text("; Function Attrs:"), |writer, &word| writer.attribute(word, false)).text("\n");
        }
    }

    /// Each attribute, after a space.
    #[inline(always)]
    pub(super) fn attributes(&mut self, set: AttributeSet) -> &mut Self {
        if set.is_empty() || self.is_full() { self } else { self.sorted_attributes(set) }
    }

    fn sorted_attributes(&mut self, set: AttributeSet) -> &mut Self {
        let mut sorted = self.module[set].to_vec();
        self.module.sort_attributes(&mut sorted);
        sorted.into_iter().fold(self, |writer, attribute| writer.attribute(attribute, false))
    }

    fn attribute(&mut self, attribute: Attribute, in_group: bool) -> &mut Self {
        use AttributeKind::{Align, AlignStack};
        self.text(" ").text(attribute.kind().map_or("", AttributeKind::name));
        match attribute {
            Attribute::Flag(_) => self,
            Attribute::Number(Align | AlignStack, number) if in_group => self.text("=").number(number),
            Attribute::Number(Align, number) => self.text(" ").number(number),
            Attribute::Number(_, number) => self.text("(").number(number).text(")"),
            Attribute::Typed(_, ty) => self.text("(").ty(ty).text(")"),
            Attribute::Text(key, value) if value.is_empty() => self.string(key),
            Attribute::Text(key, value) => self.string(key).text("=").string(value),
        }
    }
}
