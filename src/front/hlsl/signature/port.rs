//! How the scalars of an entry point's parameters and result enter and leave the shader.

use crate::dxil::{Op, SigPoint, SignatureKind};
use crate::front::common::layout::Leaf;
use crate::front::common::stage::{self, Cell};
use crate::front::hlsl::convert::{convert_scalar, ty_of};
use crate::front::hlsl::layout::Layout;
use crate::hlsl::tree::Scalar;
use crate::shader::{Builder, SignaturePort, Value};
use crate::target::Stage;

/// The way that a whole parameter takes.
#[derive(Clone, Copy)]
pub(in crate::front::hlsl) struct Passage {
    /// What its semantics mean there; `None` if the stage takes no such parameter.
    pub point: Option<SigPoint>,
    pub kind: SignatureKind,
    /// What reads or writes its registers.
    pub op: Op,
    pub stream: u32,
}

impl Passage {
    pub(in crate::front::hlsl) fn new(point: SigPoint, kind: SignatureKind, op: Op) -> Self {
        Self { point: Some(point), kind, op, stream: 0 }
    }

    /// That of a parameter or result which is no patch, stream or array of vertices. `kind` is `Input` or `Output`.
    pub(super) fn plain(stage: Stage, gives_patch_constants: bool, kind: SignatureKind) -> Self {
        use SignatureKind::{Input, Output, Patch};
        let op = if kind == Input { Op::LoadInput } else { Op::StoreOutput };
        match (stage, kind) {
            (Stage::Hull, Input) if gives_patch_constants => Self::new(SigPoint::PatchSystem, kind, op),
            (Stage::Hull, Output) if gives_patch_constants => {
                Self::new(SigPoint::PatchOut, Patch, Op::StorePatchConstant)
            }
            (Stage::Hull, Input) => Self::new(SigPoint::HullSystem, kind, op),
            (Stage::Domain, Input) => Self::new(SigPoint::PatchIn, Patch, Op::LoadPatchConstant),
            (Stage::Geometry, Input) => Self::new(SigPoint::GeometrySystem, kind, op),
            (Stage::Geometry | Stage::Mesh, Output) => Self { point: None, kind, op, stream: 0 },
            _ => Self { point: SigPoint::of(stage, kind), kind, op, stream: 0 },
        }
    }
}

/// Where a scalar comes from or goes to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Register,
    /// A system value's own operation, which stands in for the element and the row.
    Operation(Op),
    /// `SV_CullPrimitive` in a pixel shader: a primitive that is drawn was not culled.
    False,
}

/// How one scalar enters or leaves the shader.
#[derive(Clone, Copy)]
pub(in crate::front::hlsl) struct Port {
    pub(super) scalar: Scalar,
    pub(super) route: Route,
    pub op: Op,
    pub(super) element: u32,
    pub(super) row: u32,
    pub(super) column: u32,
}

impl Port {
    pub(in crate::front::hlsl) fn has_register(&self) -> bool {
        self.route == Route::Register
    }

    /// The same port, for a scalar that lies at `leaf` in memory.
    pub(in crate::front::hlsl) fn at(self, leaf: Leaf) -> SignaturePort {
        SignaturePort { offset: leaf.start(), ty: leaf.ty, element: self.element, row: self.row, column: self.column }
    }

    fn cell(self, b: &mut Builder) -> Cell {
        Cell { element: self.element, row: b.i32(self.row), column: self.column }
    }

    pub(in crate::front::hlsl) fn read(self, b: &mut Builder) -> Value {
        let (value, held) = match self.route {
            Route::Operation(op) => {
                let value = stage::system_value(b, op, self.column);
                (value, if b.ty(value).is_float() { Scalar::Float } else { Scalar::Uint })
            }
            Route::Register => {
                let held = Layout::Texel.stored(self.scalar);
                (self.cell(b).read(b, self.op, ty_of(held), None), held)
            }
            Route::False => (b.bool(false), Scalar::Bool),
        };
        convert_scalar(b, value, held, self.scalar)
    }

    pub(in crate::front::hlsl) fn write(self, b: &mut Builder, value: Value) {
        self.cell(b).write(b, self.op, value, None);
    }
}
