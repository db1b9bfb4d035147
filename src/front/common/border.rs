//! Variables that keep their types, because something outside the function sees them: payloads, and what the parameters of
//! exports and imports point to.

use crate::diagnostic::Result;
use crate::shader::{Builder, Declared, Home, Initial, Leaf, OuterType, OuterTypeId, Shader, SlotId, Value};

use super::layout::Packer;

/// The size and alignment of a type, by C's rules. A vector is aligned as its scalar is.
#[derive(Clone, Copy)]
struct Extent {
    bytes: u32,
    align: u32,
}

/// The address of a new variable that keeps its type. Its scalars have their offsets by C's rules. Those serve only the IR,
/// since the output names members by their paths.
pub(crate) fn variable(b: &mut Builder, home: Home, ty: OuterTypeId) -> Result<Value> {
    add_slot(b.shader, home, ty).map(|slot| b.address(slot))
}

/// The same for a variable that nothing outside sees, but whose vectors are to be moved whole. It may start with zeros.
pub(crate) fn with_vectors(b: &mut Builder, home: Home, ty: OuterTypeId, initial: Initial) -> Result<Value> {
    let slot = add_slot(b.shader, home, ty)?;
    b.shader.slots[slot].initial = initial;
    b.shader.slots[slot].only_keeps_vectors = true;
    Ok(b.address(slot))
}

fn add_slot(shader: &mut Shader, home: Home, ty: OuterTypeId) -> Result<SlotId> {
    let (declared, extent) = laid_out(shader, ty)?;
    let slot = shader.add_slot(home, extent.bytes.into())?;
    shader.slots[slot].declared = Some(Box::new(declared));
    Ok(slot)
}

fn laid_out(shader: &Shader, ty: OuterTypeId) -> Result<(Declared, Extent)> {
    let mut lister = Lister { shader, path: Vec::new(), leaves: Vec::new(), parts: 0 };
    let extent = lister.add(ty)?;
    Ok((Declared { ty, leaves: lister.leaves }, extent))
}

struct Lister<'a> {
    shader: &'a Shader,
    path: Vec<u32>,
    leaves: Vec<Leaf>,
    /// How many parts have been visited. Empty structs have no leaves to count.
    parts: u64,
}

impl Lister<'_> {
    /// Appends the leaves of a type that starts at offset 0.
    fn add(&mut self, ty: OuterTypeId) -> Result<Extent> {
        self.parts += 1;
        self.shader.limits.check_nesting(self.path.len() as u64)?;
        self.shader.limits.check_scalars(self.leaves.len() as u64)?;
        self.shader.limits.check_instructions(self.parts)?;
        match self.shader.outer_types[ty] {
            OuterType::Scalar(ty) => {
                self.leaves.push(Leaf { offset: 0, ty, path: self.path.clone() });
                Ok(Extent { bytes: ty.bytes(), align: ty.bytes() })
            }
            OuterType::Vector { element, len } => {
                let bytes = element.bytes();
                let lane = |lane| Leaf { offset: lane * bytes, ty: element, path: [&self.path[..], &[lane]].concat() };
                self.leaves.extend((0..len).map(lane));
                Ok(Extent { bytes: len * bytes, align: bytes })
            }
            OuterType::Array { element, len } => self.add_members((0..len).map(|_| element), false),
            OuterType::Struct { ref fields, is_packed, .. } => self.add_members(fields.iter().copied(), is_packed),
        }
    }

    fn add_members(&mut self, members: impl Iterator<Item = OuterTypeId>, is_packed: bool) -> Result<Extent> {
        let mut packer = Packer::of_size(0);
        let mut align = 1;
        for (index, member) in (0..).zip(members) {
            let first = self.leaves.len();
            self.path.push(index);
            let extent = self.add(member)?;
            self.path.pop();
            let own_align = if is_packed { 1 } else { extent.align };
            let offset = packer.place(extent.bytes, own_align);
            self.leaves[first..].iter_mut().for_each(|leaf| leaf.offset += offset);
            align = align.max(own_align);
        }
        Ok(Extent { bytes: packer.place(0, align), align })
    }
}
