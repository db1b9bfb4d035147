//! What the source says of a work graph's nodes: their attributes, and what each kind of object is to Direct3D.

use super::{Access, Object, ObjectKind, Scalar, Shape, Type, TypeId, Types};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadNode, Raise};
use crate::dxil::{ComponentType, NodeId, NodeIoFlags, NodeLaunch};
use crate::hlsl::{Symbol, Symbols};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NodeAttribute {
    // Of the entry point.
    Launch(NodeLaunch),
    IsProgramEntry,
    LocalRootTableIndex(u32),
    SharesInputOf(NodeId),
    DispatchGrid([u32; 3]),
    MaxDispatchGrid([u32; 3]),
    MaxRecursionDepth(u32),
    /// Of the entry point, or of an output.
    Id(NodeId),
    // Of a parameter.
    MaxRecords(u32),
    MaxRecordsSharedWith(Symbol),
    ArraySize(u32),
    AllowsSparseNodes,
    UnboundedSparseNodes,
}

impl NodeAttribute {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Launch(_) => "NodeLaunch",
            Self::IsProgramEntry => "NodeIsProgramEntry",
            Self::LocalRootTableIndex(_) => "NodeLocalRootArgumentsTableIndex",
            Self::SharesInputOf(_) => "NodeShareInputOf",
            Self::DispatchGrid(_) => "NodeDispatchGrid",
            Self::MaxDispatchGrid(_) => "NodeMaxDispatchGrid",
            Self::MaxRecursionDepth(_) => "NodeMaxRecursionDepth",
            Self::Id(_) => "NodeID",
            Self::MaxRecords(_) => "MaxRecords",
            Self::MaxRecordsSharedWith(_) => "MaxRecordsSharedWith",
            Self::ArraySize(_) => "NodeArraySize",
            Self::AllowsSparseNodes => "AllowSparseNodes",
            Self::UnboundedSparseNodes => "UnboundedSparseNodes",
        }
    }
}

/// The field of a record that has the semantic `SV_DispatchGrid`.
pub(crate) struct GridField {
    /// The indices that lead to it through bases and structs.
    pub path: Vec<u32>,
    pub component: ComponentType,
    pub components: u32,
}

impl Types {
    /// The caller bounds the record's leaves.
    pub(crate) fn grid_field(&self, record: TypeId, symbols: &Symbols) -> Result<Option<GridField>> {
        let mut found = None;
        self.find_grid(record, symbols, &mut Vec::new(), &mut found).map(|()| found)
    }

    fn find_grid(
        &self,
        ty: TypeId,
        symbols: &Symbols,
        path: &mut Vec<u32>,
        found: &mut Option<GridField>,
    ) -> Result<()> {
        for (index, field) in (0..).zip(self.fields(ty)).filter(|(_, field)| self.contents(field.ty).leaves > 0) {
            path.push(index);
            match field.semantic.filter(|semantic| symbols.text(semantic.name).eq_ignore_ascii_case("SV_DispatchGrid"))
            {
                None => self.find_grid(field.ty, symbols, path, found)?,
                Some(semantic) => {
                    let refuse = |cause| BadNode { cause }.at(semantic.at);
                    let cause = "`SV_DispatchGrid` is one to three unsigned integers of 16 or 32 bits";
                    let grid = self.as_grid(field.ty, path).ok_or_else(|| refuse(cause))?;
                    if found.replace(grid).is_some() {
                        return Err(refuse("a record has only one `SV_DispatchGrid`"));
                    }
                }
            }
            path.pop();
        }
        Ok(())
    }

    fn as_grid(&self, ty: TypeId, path: &[u32]) -> Option<GridField> {
        let scalar = match self.get(ty) {
            Type::Numeric(numeric) if !numeric.shape.is_matrix() => numeric.scalar,
            Type::Array { element, .. } => element.numeric().filter(|numeric| numeric.shape == Shape::Scalar)?.scalar,
            _ => return None,
        };
        let component = match scalar {
            Scalar::Uint => ComponentType::U32,
            Scalar::Uint16 => ComponentType::U16,
            _ => return None,
        };
        let components = self.contents(ty).leaves;
        (components <= 3).then(|| GridField { path: path.to_vec(), component, components })
    }

    pub(crate) fn tracks_sharing(&self, record: TypeId) -> bool {
        self.as_struct(record).is_some_and(|id| self[id].tracks_sharing)
    }
}

impl Object {
    /// `None` for an object that is no part of a work graph.
    pub(crate) fn node_flags(self) -> Option<NodeIoFlags> {
        use NodeIoFlags as F;
        let flags = match self.kind {
            ObjectKind::DispatchInput => F::INPUT | F::DISPATCH_RECORD,
            ObjectKind::GroupInputs => F::INPUT | F::GROUP_RECORD,
            ObjectKind::ThreadInput => F::INPUT | F::THREAD_RECORD,
            ObjectKind::EmptyInput => F::INPUT | F::EMPTY_RECORD,
            ObjectKind::NodeOutput => F::OUTPUT | F::READ_WRITE,
            ObjectKind::NodeOutputs => F::OUTPUT | F::READ_WRITE | F::NODE_ARRAY,
            ObjectKind::EmptyOutput => F::OUTPUT | F::EMPTY_RECORD,
            ObjectKind::EmptyOutputs => F::OUTPUT | F::EMPTY_RECORD | F::NODE_ARRAY,
            ObjectKind::GroupOutputs => F::OUTPUT | F::READ_WRITE | F::GROUP_RECORD,
            ObjectKind::ThreadOutputs => F::OUTPUT | F::READ_WRITE | F::THREAD_RECORD,
            _ => return None,
        };
        Some(if self.access == Access::Read { flags } else { flags | F::READ_WRITE })
    }

    pub(crate) fn has_writable_records(self) -> bool {
        self.is_records() && self.node_flags().is_some_and(|flags| flags.contains(NodeIoFlags::READ_WRITE))
    }

    /// Whether it stands for records, and not for the nodes that take them.
    pub(crate) fn is_records(self) -> bool {
        self.node_flags().is_some_and(|flags| flags.intersects(NodeIoFlags::INPUT | NodeIoFlags::DISPATCH_RECORD))
    }
}
