//! Gives the resources of a pipeline their registers.
//!
//! What names its register keeps it. An array of WGSL or SPIR-V keeps that of its binding unless it would cover another's.
//! The rest take the lowest registers that are free, arrays without a length last, and in a space of their own if theirs
//! has no room.
//!
//! | Group 0 | Registers |
//! | --- | --- |
//! | binding 0, four textures | t2 to t5 |
//! | binding 1, a texture | t1 |

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::layout::{Fault, Shared};
use crate::diagnostic::table::{NoFreeRegisters, OverlappingBindings};
use crate::dxil::ResourceClass;
use crate::options::Register;
use crate::shader::Placement;

const END: u64 = 1 << 32;

/// The free registers of one class and space: the end of each run, by its start.
struct Gaps(BTreeMap<u64, u64>);

impl Default for Gaps {
    fn default() -> Self {
        Self([(0, END)].into())
    }
}

impl Gaps {
    fn has(&self, range: &Range<u64>) -> bool {
        self.0.range(..=range.start).next_back().is_some_and(|(_, &end)| range.end <= end)
    }

    fn take(&mut self, range: Range<u64>) {
        while let Some((&start, &end)) = self.0.range(..range.end).next_back().filter(|&(_, &end)| end > range.start) {
            self.0.remove(&start);
            self.0.extend([(start, range.start), (range.end, end)].into_iter().filter(|(start, end)| start < end));
        }
    }
}

fn range_from(shared: &Shared, start: u64) -> Range<u64> {
    start..if shared.is_unbounded() { END } else { start + u64::from(shared.first().binding.range_size) }
}

fn range(shared: &Shared) -> Range<u64> {
    range_from(shared, shared.register.number.into())
}

fn bank(shared: &Shared) -> (ResourceClass, u32) {
    (shared.first().class(), shared.register.space)
}

/// With a root signature of the sources, stages may have different resources in one register, and there is no other space.
pub(super) fn assign(resources: &mut [Shared], has_root_signature: bool) -> Result<(), Fault> {
    let is_fixed = |shared: &Shared| !shared.is_open && !shared.declarations.iter().all(|it| it.is_movable);
    let mut banks = HashMap::<_, Gaps>::new();
    for (position, shared) in resources.iter().enumerate().filter(|(_, shared)| is_fixed(shared)) {
        let gaps = banks.entry(bank(shared)).or_default();
        if !gaps.has(&range(shared)) && !has_root_signature {
            return Err(overlap(shared, resources[..position].iter().filter(|other| is_fixed(other))));
        }
        gaps.take(range(shared));
    }
    let used: HashSet<_> = resources.iter().map(|shared| shared.register.space).collect();
    let mut free_spaces = (0..if has_root_signature { 0 } else { u32::MAX }).filter(|space| !used.contains(space));
    let mut others: Vec<_> = resources.iter_mut().filter(|shared| !is_fixed(shared)).collect();
    others.sort_by_key(|shared| match shared.first().placement {
        Placement::Implicit(order) => (shared.is_unbounded(), true, order),
        _ => (shared.is_unbounded(), false, shared.register.number),
    });
    for batch in others.chunk_by_mut(|one, next| one.is_unbounded() == next.is_unbounded()) {
        let mut homeless = Vec::new();
        for shared in batch {
            let gaps = banks.entry(bank(shared)).or_default();
            if !shared.is_open && gaps.has(&range(shared)) { gaps.take(range(shared)) } else { homeless.push(shared) }
        }
        for shared in homeless {
            let gaps = banks.entry(bank(shared)).or_default();
            let start = gaps.0.keys().copied().find(|&start| gaps.has(&range_from(shared, start)));
            let beside = start.map(|start| Register::new(shared.register.space, start as u32));
            let name = || shared.first().name.clone();
            let no_room =
                || shared.first().fault(NoFreeRegisters { name: name(), space: shared.register.space }.into());
            shared.register = beside.or_else(|| Some(Register::new(free_spaces.next()?, 0))).ok_or_else(no_room)?;
            banks.entry(bank(shared)).or_default().take(range(shared));
        }
    }
    Ok(())
}

fn overlap<'a>(shared: &Shared, mut earlier: impl Iterator<Item = &'a Shared>) -> Fault {
    let own = range(shared);
    let meets =
        |other: &&Shared| bank(other) == bank(shared) && range(other).start < own.end && own.start < range(other).end;
    let other = earlier.find(meets).unwrap_or(shared);
    let error = OverlappingBindings {
        first: other.first().name.clone(),
        second: shared.first().name.clone(),
        register: format!("{}{}", shared.first().class().letter(), own.start.max(range(other).start)),
        space: shared.register.space,
    };
    shared.first().fault_beside(other.first(), error.into())
}
