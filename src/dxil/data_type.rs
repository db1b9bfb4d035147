//! The types that the source gives to the data in its buffers. The code has forgotten them, but reflection shows them.
//!
//! The table says only what `STAT` can. A member has the offset that it has in a constant buffer, where each element of
//! an array and each line of a matrix starts a row of 16 bytes. In a structured buffer, members lie by C's rules instead:
//!
//! ```hlsl
//! struct S {         // in rows   packed
//!     float a;       //  0         0
//!     float2 b[2];   // 16         4
//!     float c;       // 40        20
//! };
//! ```

use std::ops::Index;

use super::limits::CONSTANT_BUFFER_BYTES;
use super::{ComponentType, HOST_LAYOUT};
use crate::arena::{Arena, List, Pool, ids};

pub(crate) const ROW_BYTES: u32 = 16;

/// Rounds up to whole rows of a constant buffer, and saturates.
pub(crate) fn in_whole_rows(bytes: u32) -> u32 {
    round_up(bytes, ROW_BYTES)
}

ids! {
    DataTypeId;
}

pub(crate) type DataName = List<u8>;

/// Its parts have lower ids.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DataType {
    Numbers {
        component: ComponentType,
        dimensions: Dimensions,
    },
    Array {
        element: DataTypeId,
        len: u32,
    },
    /// Its name is that of the LLVM struct, such as `struct.Light`.
    Struct {
        name: DataName,
        members: List<DataMember>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimensions {
    Scalar,
    Vector(u32),
    Matrix { rows: u32, columns: u32, is_row_major: bool },
}

/// Numbers as they lie in memory. A line is a vector, a row of a row-major matrix, or else a column.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub count: u32,
    pub len: u32,
}

impl Dimensions {
    pub(crate) fn lines(self) -> Lines {
        match self {
            Self::Scalar => Lines { count: 1, len: 1 },
            Self::Vector(len) => Lines { count: 1, len },
            Self::Matrix { rows, columns, is_row_major: true } => Lines { count: rows, len: columns },
            Self::Matrix { rows, columns, is_row_major: false } => Lines { count: columns, len: rows },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DataMember {
    /// Empty for a word of bit-fields.
    pub name: DataName,
    pub ty: DataTypeId,
    pub offset: u32,
    pub bit_fields: List<DataBitField>,
    /// Of a constant buffer's variable: false if the source never names it, or if `STAT` says that nothing reads it.
    /// Only where the code computes an offset does this decide whether the variable counts as used.
    pub may_be_read: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DataBitField {
    pub name: DataName,
    pub component: ComponentType,
    /// In bits, from the lowest of its word.
    pub offset: u32,
    pub width: u32,
}

/// The room that a type takes, in bytes. Sizes stop at the largest number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// In a constant buffer, up to its last scalar.
    pub in_rows: u32,
    /// In a structured buffer, with the padding at its end.
    pub packed: u32,
    pub packed_align: u32,
    /// Whether it holds an array or a matrix, so that an index can choose among its rows.
    pub is_indexable: bool,
    pub has_matrix: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DataTypes {
    /// Whether 16-bit components stand for minimum precision, and take a word each. Set it before adding types.
    pub has_minimum_precision: bool,
    types: Arena<DataTypeId, (DataType, Extent)>,
    members: Pool<DataMember>,
    bit_fields: Pool<DataBitField>,
    names: Pool<u8>,
}

impl DataTypes {
    pub(crate) fn len(&self) -> usize {
        self.types.len()
    }

    pub(crate) fn extent(&self, ty: DataTypeId) -> Extent {
        self.types[ty].1
    }

    /// None for all but a struct.
    pub(crate) fn members(&self, ty: DataTypeId) -> &[DataMember] {
        if let DataType::Struct { members, .. } = self[ty] { &self.members[members] } else { &[] }
    }

    pub(crate) fn members_mut(&mut self, ty: DataTypeId) -> &mut [DataMember] {
        let DataType::Struct { members, .. } = self[ty] else { return &mut [] };
        &mut self.members.items_mut()[members.range()]
    }

    pub(crate) fn component_bytes(&self, component: ComponentType) -> u32 {
        match component {
            _ if component.is_64_bit() => 8,
            _ if component.is_16_bit() && !self.has_minimum_precision => 2,
            _ => 4,
        }
    }

    pub(crate) fn add_name(&mut self, name: &str) -> DataName {
        self.names.add(name.bytes())
    }

    pub(crate) fn add_bit_fields(&mut self, bit_fields: &[DataBitField]) -> List<DataBitField> {
        self.bit_fields.add(bit_fields.iter().copied())
    }

    pub(crate) fn numbers(&mut self, component: ComponentType, dimensions: Dimensions) -> DataTypeId {
        let bytes = self.component_bytes(component);
        let Lines { count, len } = dimensions.lines();
        let line = len.saturating_mul(bytes);
        let extent = Extent {
            in_rows: repeated_in_rows(line, count),
            packed: line.saturating_mul(count),
            packed_align: bytes,
            is_indexable: count > 1,
            has_matrix: matches!(dimensions, Dimensions::Matrix { .. }),
        };
        self.types.push((DataType::Numbers { component, dimensions }, extent))
    }

    pub(crate) fn array(&mut self, element: DataTypeId, len: u32) -> DataTypeId {
        let one = self.extent(element);
        let in_rows = repeated_in_rows(one.in_rows, len);
        let extent = Extent { in_rows, packed: one.packed.saturating_mul(len), is_indexable: true, ..one };
        self.types.push((DataType::Array { element, len }, extent))
    }

    pub(crate) fn member(&mut self, name: &str, ty: DataTypeId, offset: u32) -> DataMember {
        DataMember { name: self.add_name(name), ty, offset, bit_fields: List::EMPTY, may_be_read: true }
    }

    /// A member that the source does not name is `_0`, `_1` and so on.
    pub(crate) fn numbered_member(&mut self, position: usize, ty: DataTypeId, offset: u32) -> DataMember {
        let name = self.names.add("_".bytes().chain(itoa::Buffer::new().format(position).bytes()));
        DataMember { name, ..self.member("", ty, offset) }
    }

    /// `name` is the source's.
    pub(crate) fn add_struct(&mut self, name: &str, members: &[DataMember]) -> DataTypeId {
        // Without the first prefix, Microsoft's reflection would take a struct named `BufferInfo` for a `Buffer`.
        self.add_llvm_struct(&[HOST_LAYOUT, "struct.", name], members)
    }

    /// `name` is LLVM's, in pieces.
    pub(crate) fn add_llvm_struct(&mut self, name: &[&str], members: &[DataMember]) -> DataTypeId {
        let mut whole = Extent { packed_align: 1, ..Extent::default() };
        for member in members {
            let part = self.extent(member.ty);
            whole.in_rows = whole.in_rows.max(member.offset.saturating_add(part.in_rows));
            whole.packed = round_up(whole.packed, part.packed_align).saturating_add(part.packed);
            whole.packed_align = whole.packed_align.max(part.packed_align);
            whole.is_indexable |= part.is_indexable;
            whole.has_matrix |= part.has_matrix;
        }
        whole.packed = round_up(whole.packed, whole.packed_align);
        let name = self.names.add(name.iter().flat_map(|piece| piece.bytes()));
        let ty = DataType::Struct { name, members: self.members.add(members.iter().copied()) };
        self.types.push((ty, whole))
    }

    /// The content of a constant buffer that holds one variable.
    pub(crate) fn only_variable(&mut self, name: &str, ty: DataTypeId) -> DataTypeId {
        let variable = self.member(name, ty, 0);
        self.add_struct(name, &[variable])
    }

    /// Where each member of a struct starts in a structured buffer.
    pub(crate) fn packed_offsets(&self, ty: DataTypeId) -> impl Iterator<Item = u32> {
        self.members(ty).iter().scan(0, |end, member| {
            let part = self.extent(member.ty);
            let offset = round_up(*end, part.packed_align);
            *end = offset.saturating_add(part.packed);
            Some(offset)
        })
    }
}

/// For languages whose layouts are not HLSL's. What `STAT` cannot say of a type becomes a struct, so that no offset is wrong.
impl DataTypes {
    /// An array in a constant buffer. Unless its elements start the next row each, they are a struct's members.
    pub(crate) fn strided_array(&mut self, element: DataTypeId, len: u32, stride: u32) -> DataTypeId {
        if len <= 1 || stride == round_up(self.extent(element).in_rows, ROW_BYTES) {
            return self.array(element, len);
        }
        // A longer array fits no constant buffer.
        let len = len.min(CONSTANT_BUFFER_BYTES.checked_div(stride).map_or(1, |most| most.max(1)));
        let members: Vec<_> = (0..len).map(|at| self.numbered_member(at as usize, element, at * stride)).collect();
        let whole = self.add_struct("Elements", &members);
        self.types[whole].1.is_indexable = true;
        whole
    }

    /// A matrix in a constant buffer, whose lines are `stride` bytes apart.
    pub(crate) fn strided_matrix(
        &mut self,
        component: ComponentType,
        rows: u32,
        columns: u32,
        is_row_major: bool,
        stride: u32,
    ) -> DataTypeId {
        let dimensions = Dimensions::Matrix { rows, columns, is_row_major };
        let Lines { count, len } = dimensions.lines();
        if stride == round_up(len.saturating_mul(self.component_bytes(component)), ROW_BYTES) {
            return self.numbers(component, dimensions);
        }
        let line = self.numbers(component, Dimensions::Vector(len));
        self.strided_array(line, count, stride)
    }

    /// A struct of `size` bytes in a structured buffer, with padding wherever C's rules would miss an offset.
    ///
    /// A member that they cannot reach becomes padding too. `None` if the size is odd.
    pub(crate) fn padded_struct(&mut self, name: &str, members: &[DataMember], size: u32) -> Option<DataTypeId> {
        let mut placed = Vec::with_capacity(members.len());
        let mut end = 0;
        let mut align = 2;
        for &member in members {
            let Extent { packed, packed_align, .. } = self.extent(member.ty);
            let is_aligned = [member.offset, size].iter().all(|bytes| bytes.is_multiple_of(packed_align.max(2)));
            if !is_aligned || member.offset < end || member.offset.saturating_add(packed) > size {
                continue;
            }
            if round_up(end, packed_align) < member.offset {
                placed.push(self.padding(end..member.offset, size));
            }
            placed.push(member);
            end = member.offset + packed;
            align = packed_align.max(align);
        }
        if round_up(end, align) < size {
            placed.push(self.padding(end..size, size));
        }
        size.is_multiple_of(2).then(|| self.add_struct(name, &placed))
    }

    fn padding(&mut self, gap: std::ops::Range<u32>, size: u32) -> DataMember {
        let has_words = (gap.start | gap.end | size).is_multiple_of(4);
        let component = if has_words { ComponentType::U32 } else { ComponentType::U16 };
        let unit = self.numbers(component, Dimensions::Scalar);
        let units = self.array(unit, (gap.end - gap.start) / self.component_bytes(component));
        self.member(&format!("_padding{}", gap.start), units, gap.start)
    }
}

fn round_up(bytes: u32, align: u32) -> u32 {
    bytes.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

/// Each starts a row, and the last is not padded.
fn repeated_in_rows(bytes: u32, count: u32) -> u32 {
    count.checked_sub(1).map_or(0, |others| round_up(bytes, ROW_BYTES).saturating_mul(others).saturating_add(bytes))
}

impl Index<DataTypeId> for DataTypes {
    type Output = DataType;

    fn index(&self, ty: DataTypeId) -> &DataType {
        &self.types[ty].0
    }
}

impl Index<DataName> for DataTypes {
    type Output = [u8];

    fn index(&self, name: DataName) -> &[u8] {
        &self.names[name]
    }
}

impl Index<List<DataBitField>> for DataTypes {
    type Output = [DataBitField];

    fn index(&self, bit_fields: List<DataBitField>) -> &[DataBitField] {
        &self.bit_fields[bit_fields]
    }
}
