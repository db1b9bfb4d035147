//! Takes the names of resources from another copy of a module, of which it reads no more than their metadata.

use hashbrown::HashMap;

use crate::dxil::{ResourceClass, Resources};
use crate::llvm::bitcode::Outline;

/// Resources may share a name. All the copies may come to this many times the size of the bitcode.
const MAX_SHARING: usize = 16;

impl Resources {
    /// Names each resource that has no name, if `bitcode` has one with its id and registers. `None` if that lists no
    /// resources that can be read.
    pub(crate) fn take_names(&mut self, bitcode: &[u8]) -> Option<()> {
        let outline = Outline::read(bitcode).ok()?;
        let mut names = HashMap::with_capacity(self.len());
        let &[_, _, _, lists, _] = outline.tuple(outline.named(super::ENTRY_POINTS)?)? else { return None };
        for (&class, &list) in ResourceClass::ALL.iter().zip(outline.tuple(lists)?) {
            for &resource in outline.tuple(list).unwrap_or_default() {
                let &[id, _, name, space, lower_bound] = outline.tuple(resource)?.first_chunk()?;
                let word = |node| outline.int(node).map(|word| word as u32);
                names.insert((class, word(id)?, word(space)?, word(lower_bound)?), outline.string(name)?);
            }
        }
        let mut budget = bitcode.len().saturating_mul(MAX_SHARING);
        for resource in self.iter_mut().filter(|resource| resource.name.is_empty()) {
            if let Some(name) = names.get(&(resource.ty.class, resource.id, resource.space, resource.lower_bound)) {
                budget = budget.checked_sub(name.len())?;
                resource.name = String::from_utf8_lossy(name).into_owned();
            }
        }
        Some(())
    }
}
