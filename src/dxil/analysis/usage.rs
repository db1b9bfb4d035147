//! Which components of its signatures a shader reads and writes.

use crate::dxil::{Memory, Op, OpCall, SignatureKind, Signatures};
use crate::llvm::Module;

/// A read or write of one component of a signature element.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SignatureAccess {
    pub signature: SignatureKind,
    pub is_write: bool,
    /// The element's position in the signature. It may be out of range.
    pub element: usize,
    /// `None` if it is chosen at run time.
    pub row: Option<u32>,
    /// Below 4.
    pub column: u8,
}

impl SignatureAccess {
    /// The signature that an operation reads or writes.
    pub(crate) fn signature_of(op: Op) -> Option<SignatureKind> {
        Some(match op {
            Op::LoadInput | Op::EvalSnapped | Op::EvalSampleIndex | Op::EvalCentroid | Op::AttributeAtVertex => {
                SignatureKind::Input
            }
            Op::StoreOutput | Op::StoreVertexOutput | Op::LoadOutputControlPoint => SignatureKind::Output,
            Op::StorePatchConstant | Op::StorePrimitiveOutput | Op::LoadPatchConstant => SignatureKind::Patch,
            _ => return None,
        })
    }

    /// `None` for other operations, and if the element or the column is no constant.
    pub(crate) fn of(module: &Module, call: OpCall) -> Option<Self> {
        let signature = Self::signature_of(call.op)?;
        let is_write = call.op.memory() != Memory::None;
        let element = usize::try_from(call.constant(module, 0)?).ok()?;
        let row = call.constant(module, 1).map(|row| row as u32);
        let column = call.constant(module, 2).filter(|&column| column < 4)? as u8;
        Some(Self { signature, is_write, element, row, column })
    }
}

/// Sets the usage and dynamic masks of a shader's elements. The module has no other entry point.
pub(crate) fn mark_usage(module: &Module, signatures: &mut Signatures) {
    let calls = module.insts.items().iter().filter_map(|inst| OpCall::of(module, &inst.kind));
    for access in calls.filter_map(|call| SignatureAccess::of(module, call)) {
        if let Some(element) = signatures[access.signature].get_mut(access.element) {
            element.usage_mask |= 1 << access.column;
            element.dynamic_mask |= u8::from(access.row.is_none()) << access.column;
        }
    }
}
