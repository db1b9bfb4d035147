//! Which types memory may hold, and which may cross a call. Each type is looked at once.

use super::context::Context;
use super::findings::{At, Findings};
use super::table::*;
use crate::dxil::OpType;
use crate::graph::Graph;
use crate::llvm::{FloatKind, Type, TypeId};

/// Why memory cannot hold a type, with the part of it that is at fault.
#[derive(Clone, Copy)]
enum Fault {
    Pointer(TypeId),
    Dimensions(TypeId),
    Reserved(TypeId),
    Width(TypeId),
    Vector(TypeId),
    Foreign(TypeId),
}

pub(super) struct TypeRules<'a> {
    cx: &'a Context<'a>,
    /// By type, once it is known.
    faults: Vec<Option<Option<Fault>>>,
    results: Vec<Option<bool>>,
}

impl<'a> TypeRules<'a> {
    pub(super) fn new(cx: &'a Context<'a>) -> Self {
        let count = cx.module.types.interned.arena().len();
        Self { cx, faults: vec![None; count], results: vec![None; count] }
    }

    /// Whether a type is a struct that operations give, and that `extractvalue` may take apart.
    pub(super) fn is_result(&mut self, ty: TypeId) -> bool {
        *self.results[ty.index()].get_or_insert_with(|| is_result(self.cx, ty))
    }

    /// Checks the type of a variable, or of a value that is loaded or stored.
    #[inline]
    pub(super) fn check_memory(&mut self, ty: TypeId, at: impl Into<At>, findings: &mut Findings) {
        let cx = self.cx;
        match self.outermost(ty) {
            None => {}
            Some(Fault::Pointer(ty)) => findings.add(TypesNoPtrToPtr { ty: cx.spell(ty) }, at),
            Some(Fault::Dimensions(ty)) => findings.add(TypesNoMultiDim { ty: cx.spell(ty) }, at),
            Some(Fault::Reserved(ty)) if self.is_result(ty) => {
                findings.add(InstrDxilStructUser { ty: cx.spell(ty) }, at);
            }
            Some(Fault::Reserved(ty)) => findings.add(DeclDxilNsReserved { ty: cx.spell(ty) }, at),
            Some(Fault::Width(ty)) => findings.add(TypesIntWidth { ty: cx.spell(ty) }, at),
            Some(Fault::Vector(ty)) => findings.add(TypesNoVector { ty: cx.spell(ty) }, at),
            Some(Fault::Foreign(ty)) => findings.add(TypesDefined { ty: cx.spell(ty) }, at),
        }
    }

    fn outermost(&mut self, ty: TypeId) -> Option<Fault> {
        let module = self.cx.module;
        let target = self.cx.behind_pointer(ty);
        match module[target] {
            Type::Pointer { .. } => Some(Fault::Pointer(ty)),
            Type::Array { element, .. } if matches!(module[element], Type::Array { .. }) => {
                Some(Fault::Dimensions(target))
            }
            _ => self.element(self.cx.behind_arrays(target)),
        }
    }

    fn field(&mut self, ty: TypeId) -> Option<Fault> {
        let is_pointer = self.cx.address_space(ty).is_some();
        if is_pointer { Some(Fault::Pointer(ty)) } else { self.element(self.cx.behind_arrays(ty)) }
    }

    /// The recursion follows no pointer, so the limit on nesting bounds it.
    fn element(&mut self, ty: TypeId) -> Option<Fault> {
        if let Some(known) = self.faults[ty.index()] {
            return known;
        }
        let cx = self.cx;
        let name = self.cx.struct_name(ty);
        let fault = match cx.module[ty] {
            Type::Int(1 | 8 | 16 | 32 | 64) | Type::Float(FloatKind::Half | FloatKind::Float | FloatKind::Double) => {
                None
            }
            Type::Int(_) => Some(Fault::Width(ty)),
            _ if name == b"dx.types.Handle" || (name == b"dx.types.HitObject" && cx.target.has_model(9)) => None,
            _ if name.starts_with(b"dx.") => Some(Fault::Reserved(ty)),
            _ if cx.is_struct(ty) => cx.module.types.fields(ty).unwrap_or(&[]).iter().find_map(|&ty| self.field(ty)),
            _ if cx.is_library() => None,
            Type::Vector { len, .. } if len > 1 && cx.target.has_model(9) => None,
            Type::Vector { .. } => Some(Fault::Vector(ty)),
            _ => Some(Fault::Foreign(ty)),
        };
        *self.faults[ty.index()].insert(fault)
    }
}

/// Microsoft's validator goes by the name and the number of fields, and not by their types.
fn is_result(cx: &Context, ty: TypeId) -> bool {
    use OpType::*;
    let Some(fields @ &[first, ..]) = cx.module.types.fields(ty) else { return false };
    let named = |kind: &OpType| kind.as_struct(cx.module, first, !cx.has_minimum_precision());
    let mut results = [ResRet, CBufRet, Dimensions, Handle, SamplePos, Four, I32Carry, SplitDouble, TwoI32].iter();
    results.any(|kind| {
        named(kind).is_some_and(|wanted| {
            let has_count = match kind {
                ResRet => fields.len() == wanted.fields.len(),
                CBufRet => matches!(fields.len(), 2 | 4 | 8),
                _ => true,
            };
            has_count && wanted.name == cx.struct_name(ty)
        })
    })
}

/// For each type, whether it is one of HLSL's objects, or leads to one through fields, elements, pointers and parameters.
pub(super) fn holders_of_objects(cx: &Context) -> Vec<bool> {
    let types = cx.module.types.interned.arena();
    let parts = Graph::new(types.len(), |ty| {
        let ty = TypeId::new(ty as usize);
        let inner = Some(cx.behind_arrays(cx.behind_pointer(ty))).filter(|&inner| inner != ty);
        let (many, one) = match cx.module[ty] {
            Type::Function { result, params, .. } => (&cx.module[params], Some(result)),
            _ => (cx.module.types.fields(ty).unwrap_or(&[]), inner),
        };
        many.iter().copied().chain(one).map(|part| part.index() as u32)
    });
    let objects = types.ids().filter(|&ty| is_object(&String::from_utf8_lossy(cx.struct_name(ty))));
    parts.reaching(objects.map(|ty| ty.index() as u32))
}

/// Objects are known by the names that DXC gives their structs.
fn is_object(name: &str) -> bool {
    #[rustfmt::skip]
    const PLAIN: &[&str] = &[
        "SamplerState", "SamplerComparisonState", "RaytracingAccelerationStructure", "ByteAddressBuffer",
        "EmptyNodeInput", "EmptyNodeOutput", "EmptyNodeOutputArray",
    ];
    #[rustfmt::skip]
    const TEMPLATES: &[&str] = &[
        "Buffer", "StructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer", "ConstantBuffer",
        "TextureBuffer", "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray",
        "Texture3D", "TextureCube", "TextureCubeArray", "FeedbackTexture2D", "FeedbackTexture2DArray",
        "PointStream", "LineStream", "TriangleStream",
        "DispatchNodeInputRecord", "GroupNodeInputRecords", "ThreadNodeInputRecord", "NodeOutput", "NodeOutputArray",
        "GroupNodeOutputRecords", "ThreadNodeOutputRecords",
    ];
    let prefixes = ["class.", "struct.", "RasterizerOrdered", "RW"];
    let bare = prefixes.iter().fold(name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    match bare.split_once('<') {
        _ if name.starts_with("dx.types.") => true,
        Some((template, _)) => TEMPLATES.contains(&template) && !name.ends_with("_slice_type"),
        None => PLAIN.contains(&bare),
    }
}
