//! The two blocks of attributes: groups, each for one slot of a function, and lists of groups.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::records::{FUNCTION_SLOT, attribute, attribute_form, block};
use super::Writer;
use crate::llvm::{Attribute, AttributeSet, AttributesId, Module, Symbol};

fn groups(module: &Module, id: AttributesId) -> impl Iterator<Item = (u32, AttributeSet)> {
    let attributes = module[id];
    let params = (1..).zip(module[attributes.params].iter().copied());
    let slots = [(0, attributes.result)].into_iter().chain(params).chain([(FUNCTION_SLOT, attributes.function)]);
    slots.filter(|(_, set)| !set.is_empty())
}

impl Writer<'_> {
    pub(super) fn attributes(&mut self) {
        let module = self.module;
        let lists = &self.numbers.attributes.order;
        if lists.is_empty() {
            return;
        }
        let mut numbers = HashMap::with_capacity(lists.len());
        let open = self.bits.enter(block::ATTRIBUTE_GROUPS, 3);
        for (slot, set) in lists.iter().flat_map(|&list| groups(module, list)) {
            let next = numbers.len() as u64 + 1;
            numbers.entry((slot, set)).or_insert_with(|| {
                self.group(next, slot, set);
                next
            });
        }
        self.bits.leave(open);

        let open = self.bits.enter(block::ATTRIBUTES, 3);
        for &list in lists {
            self.fields.extend(groups(module, list).map(|group| numbers[&group]));
            self.flush(attribute::LIST);
        }
        self.bits.leave(open);
    }

    fn group(&mut self, number: u64, slot: u32, set: AttributeSet) {
        let module = self.module;
        let mut sorted = SmallVec::<[Attribute; 8]>::from_slice(&module[set]);
        module.sort_attributes(&mut sorted);
        self.fields.extend([number, slot.into()]);
        // A zero ends a string, so none may stand in it.
        let text =
            |symbol: Symbol| module[symbol].iter().filter(|&&byte| byte != 0).map(|&byte| u64::from(byte)).chain([0]);
        for attribute in sorted {
            match attribute {
                Attribute::Flag(kind) | Attribute::Typed(kind, _) => {
                    self.fields.extend([attribute_form::FLAG, kind.code()].map(u64::from));
                }
                Attribute::Number(kind, value) => {
                    self.fields.extend([attribute_form::NUMBER.into(), kind.code().into(), value]);
                }
                Attribute::Text(key, value) if value.is_empty() => {
                    self.fields.push(attribute_form::KEY.into());
                    self.fields.extend(text(key));
                }
                Attribute::Text(key, value) => {
                    self.fields.push(attribute_form::KEY_AND_VALUE.into());
                    self.fields.extend(text(key).chain(text(value)));
                }
            }
        }
        self.flush(attribute::GROUP);
    }
}
