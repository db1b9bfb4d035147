//! What every family of rules may ask about the module under test.

use std::cell::OnceCell;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::dxil::{Entry, Handles, Program, ShaderFlags, is_op_function};
use crate::graph::Graph;
use crate::llvm::{BlockId, ConstKind, DataLayout, FunctionId, Inst, InstId, InstKind, Module, Type, TypeId, Value};
use crate::target::{Stage, Target};

/// An instruction, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub function: FunctionId,
    pub block: BlockId,
    pub inst: InstId,
}

pub(super) struct Context<'a> {
    pub module: &'a Module,
    pub program: &'a Program,
    pub target: Target,
    pub layout: DataLayout,
    pub handles: Handles<'a>,
    /// The module comes from a listing, so it may still hold what assembling moves to other parts.
    pub is_listing: bool,
    /// For each function, its position among the program's entry points.
    entry_positions: Vec<Option<usize>>,
    /// For each patch constant function, the positions of its hull shaders.
    hulls: HashMap<FunctionId, SmallVec<[usize; 1]>>,
    /// Edges from each instruction to those that read it, for [`Self::users`]. Few modules need them.
    uses: OnceCell<Graph>,
}

impl<'a> Context<'a> {
    pub(super) fn new(module: &'a Module, program: &'a Program, layout: DataLayout, is_listing: bool) -> Self {
        let mut entry_positions = vec![None; module.functions.len()];
        let mut hulls = HashMap::<_, SmallVec<_>>::new();
        for (position, entry) in program.entries.iter().enumerate() {
            if let Some(function) = entry.function {
                entry_positions[function.index()] = Some(position);
            }
            if let (Stage::Hull, Some(function)) = (entry.stage, entry.tessellation.patch_constant_function) {
                hulls.entry(function).or_default().push(position);
            }
        }
        let target = program.target;
        let handles = Handles::new(module, program);
        let uses = OnceCell::new();
        Self { module, program, target, layout, handles, is_listing, entry_positions, hulls, uses }
    }

    pub(super) fn is_library(&self) -> bool {
        self.program.is_library()
    }

    /// Whether 16-bit types only promise a minimum of precision.
    pub(super) fn has_minimum_precision(&self) -> bool {
        !self.program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION)
    }

    pub(super) fn entry_position(&self, function: FunctionId) -> Option<usize> {
        self.entry_positions[function.index()]
    }

    pub(super) fn entry(&self, function: FunctionId) -> Option<&'a Entry> {
        self.program.entries.get(self.entry_position(function)?)
    }

    /// The positions of the hull shaders that have this patch constant function.
    pub(super) fn hulls_of(&self, function: FunctionId) -> &[usize] {
        self.hulls.get(&function).map_or(&[], |hulls| hulls)
    }

    /// The stage that a function runs in: `Library` for one that any of a library's stages may call.
    pub(super) fn stage_of(&self, function: FunctionId) -> Stage {
        match self.entry(function) {
            _ if !self.is_library() => self.target.stage,
            Some(entry) => entry.stage,
            None if self.hulls_of(function).is_empty() => Stage::Library,
            None => Stage::Hull,
        }
    }

    /// The functions with a body.
    pub(super) fn bodies(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<'a> {
        self.module.functions.iter().filter(|(_, function)| !function.is_declaration()).map(|(id, _)| id)
    }

    pub(super) fn sites_in(&self, function: FunctionId) -> impl Iterator<Item = Site> + use<'a> {
        let module = self.module;
        let sites = move |block: BlockId| module[block].insts.iter().map(move |inst| Site { function, block, inst });
        module[function].blocks.iter().flat_map(sites)
    }

    /// The instructions that read `inst`. Outside a library it must not give an `i1`, `i32` or `float`, as most do.
    pub(super) fn users(&self, inst: InstId) -> impl Iterator<Item = InstId> {
        let module = self.module;
        let is_library = self.is_library();
        let is_listed = |ty| is_library || !matches!(ty, TypeId::I1 | TypeId::I32 | TypeId::FLOAT);
        debug_assert!(is_listed(module[inst].ty));
        let uses = self.uses.get_or_init(|| {
            let mut uses = Vec::new();
            let may_read_any = |user: &Inst| is_listed(user.ty) || !matches!(user.kind, InstKind::Binary { .. });
            for (user, Inst { kind, .. }) in module.insts.iter().filter(|(_, user)| may_read_any(user)) {
                module.for_each_operand(kind, |operand| match operand {
                    Value::Inst(read) if is_listed(module[read].ty) => {
                        uses.push((read.index() as u32, user.index() as u32))
                    }
                    _ => {}
                });
            }
            Graph::from_edges(module.insts.len(), &uses)
        });
        uses.successors(inst.index() as u32).iter().map(|&user| InstId::new(user as usize))
    }

    #[inline]
    pub(super) fn constant(&self, value: Value) -> Option<ConstKind> {
        if let Value::Const(constant) = value { Some(self.module[constant].kind) } else { None }
    }

    /// The instruction that makes a value.
    #[inline]
    pub(super) fn definition(&self, value: Value) -> Option<InstKind> {
        if let Value::Inst(inst) = value { Some(self.module[inst].kind) } else { None }
    }

    #[inline]
    pub(super) fn is_undef(&self, value: Value) -> bool {
        self.constant(value) == Some(ConstKind::Undef)
    }

    /// An integer constant, sign-extended.
    pub(super) fn signed(&self, value: Value) -> Option<i64> {
        let Type::Int(width @ 1..=64) = self.module[self.module.type_of(value)] else { return None };
        Some((self.module.constant_int(value)? << (64 - width)) as i64 >> (64 - width))
    }

    /// The function that an instruction calls by name.
    pub(super) fn callee(&self, inst: InstId) -> Option<FunctionId> {
        let InstKind::Call(call) = self.module[inst].kind else { return None };
        self.module.as_function(call.callee)
    }

    pub(super) fn name_of(&self, function: FunctionId) -> &'a [u8] {
        &self.module[self.module[function].header.name]
    }

    /// The result and the parameters.
    pub(super) fn signature_of(&self, function: FunctionId) -> (TypeId, &'a [TypeId]) {
        match self.module[self.module[function].header.ty] {
            Type::Function { result, params, .. } => (result, &self.module[params]),
            _ => (TypeId::VOID, &[]),
        }
    }

    pub(super) fn is_operation(&self, function: FunctionId) -> bool {
        is_op_function(self.module, function) && !self.signature_of(function).1.is_empty()
    }

    /// Whether assembling drops the function and its calls.
    #[inline]
    pub(super) fn is_debug_info(&self, function: FunctionId) -> bool {
        self.is_listing && self.module.is_debug_function(function)
    }

    pub(super) fn is_lifetime_marker(&self, function: FunctionId) -> bool {
        matches!(self.name_of(function), b"llvm.lifetime.start" | b"llvm.lifetime.end")
    }

    /// 0 for a type without a size.
    pub(super) fn size(&self, ty: TypeId) -> u64 {
        self.layout.size(ty).unwrap_or(0)
    }

    /// What a pointer points to, or any other type itself.
    #[inline]
    pub(super) fn behind_pointer(&self, ty: TypeId) -> TypeId {
        if let Type::Pointer { pointee: Some(pointee), .. } = self.module[ty] { pointee } else { ty }
    }

    /// The innermost element of an array, or any other type itself.
    #[inline]
    pub(super) fn behind_arrays(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self.module[ty] {
            ty = element;
        }
        ty
    }

    #[inline]
    pub(super) fn address_space(&self, ty: TypeId) -> Option<u32> {
        if let Type::Pointer { space, .. } = self.module[ty] { Some(space) } else { None }
    }

    pub(super) fn is_struct(&self, ty: TypeId) -> bool {
        matches!(self.module[ty], Type::Named(_) | Type::Struct(_))
    }

    /// Empty for any other type than a named struct.
    #[inline]
    pub(super) fn struct_name(&self, ty: TypeId) -> &'a [u8] {
        if let Type::Named(id) = self.module[ty] { &self.module[self.module[id].name] } else { &[] }
    }

    /// A type as messages show it.
    pub(super) fn spell(&self, ty: TypeId) -> String {
        self.module.type_name(ty)
    }
}
