//! Adds to a module what calls of operations need: their functions, the `dx.types` structs, and resources' symbols.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Memory, Op, OpType, Resource, ResourceKind, ResourceType, SamplerKind};
use crate::llvm::{
    Attribute, AttributeKind, AttributeSet, AttributesId, CastOp, ConstId, ConstKind, Module, Symbol, Type, TypeId,
    Value,
};
use crate::target::Target;

/// The function of an operation in one overload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Callee {
    pub address: Value,
    /// The function type.
    pub signature: TypeId,
    pub result: TypeId,
}

/// What has been declared in one module.
#[derive(Debug)]
pub(crate) struct Declarations {
    native_16_bit: bool,
    /// By class and overload.
    functions: HashMap<(&'static str, TypeId), Callee>,
    op_structs: HashMap<(OpType, TypeId), TypeId>,
    structs_by_name: HashMap<Symbol, TypeId>,
    /// How many of the module's structs `structs_by_name` has seen.
    structs_seen: usize,
}

impl Declarations {
    /// `native_16_bit` must agree with the program's `NATIVE_LOW_PRECISION`.
    pub(crate) fn new(native_16_bit: bool) -> Self {
        let functions = HashMap::with_capacity(14);
        let op_structs = HashMap::with_capacity(7);
        let structs_by_name = HashMap::with_capacity(14);
        Self { native_16_bit, functions, op_structs, structs_by_name, structs_seen: 0 }
    }

    /// `overload` is `void` for an operation without overloads, and a pointer for a user's struct.
    #[inline]
    pub(crate) fn function(&mut self, module: &mut Module, op: Op, overload: TypeId) -> Callee {
        match self.functions.get(&(op.class(), overload)) {
            Some(&callee) => callee,
            None => self.add_function(module, op, overload),
        }
    }

    fn add_function(&mut self, module: &mut Module, op: Op, overload: TypeId) -> Callee {
        let types = std::iter::once(OpType::I32).chain(op.params().iter().map(|param| param.ty));
        let params: SmallVec<[TypeId; 20]> = types.map(|ty| self.ty(module, ty, overload)).collect();
        let result = self.ty(module, op.result(), overload);
        let signature = module.types.function(result, &params);
        let mut name = Vec::with_capacity(48);
        op.write_callee_name(module, overload, &mut name);
        let name = module.symbol(name);
        let attributes = attributes(module, op.memory());
        let function = module.add_function(name, signature, attributes);
        let callee = Callee { address: module[function].header.address.into(), signature, result };
        self.functions.insert((op.class(), overload), callee);
        callee
    }

    /// The type of a parameter or result. `overload` matters only to the types that follow it.
    pub(crate) fn ty(&mut self, module: &mut Module, ty: OpType, overload: TypeId) -> TypeId {
        let shaped = |module: &mut Module, element| match module[overload] {
            Type::Vector { len, .. } => module.types.intern(Type::Vector { element, len }),
            _ => element,
        };
        match ty {
            OpType::Overload => overload,
            OpType::Element => module.types.scalar(overload),
            OpType::ShapedI1 => shaped(module, TypeId::I1),
            OpType::ShapedI32 => shaped(module, TypeId::I32),
            OpType::FloatPointer => module.types.pointer_to(TypeId::FLOAT, 0),
            _ => ty.scalar().or_else(|| self.op_struct(module, ty, overload)).unwrap_or(TypeId::VOID),
        }
    }

    fn op_struct(&mut self, module: &mut Module, ty: OpType, overload: TypeId) -> Option<TypeId> {
        let key = (ty, if ty.is_overloaded_struct() { overload } else { TypeId::VOID });
        if let Some(&known) = self.op_structs.get(&key) {
            return Some(known);
        }
        let mut wanted = ty.as_struct(module, overload, self.native_16_bit)?;
        if wanted.fields[..] == [TypeId::PTR] {
            wanted.fields[0] = module.types.pointer_to(TypeId::I8, 0);
        }
        let made = self.named_struct(module, &wanted.name, &wanted.fields);
        self.op_structs.insert(key, made);
        Some(made)
    }

    /// The module's struct of that name, which is added if there is none.
    fn named_struct(&mut self, module: &mut Module, name: &[u8], fields: &[TypeId]) -> TypeId {
        for (id, known) in module.types.structs.iter().skip(self.structs_seen) {
            self.structs_by_name.insert(known.name, module.types.interned.intern(Type::Named(id)));
        }
        let name = module.symbol(name);
        let ty = *self.structs_by_name.entry(name).or_insert_with(|| module.types.named_struct(name, fields));
        self.structs_seen = module.types.structs.len();
        ty
    }

    /// The last argument of `AnnotateHandle`.
    pub(crate) fn properties(&mut self, module: &mut Module, ty: &ResourceType) -> ConstId {
        let words = ty.to_words().map(|word| module.constants.i32(word));
        let ty = self.ty(module, OpType::ResourceProperties, TypeId::VOID);
        module.aggregate(ty, &words)
    }

    /// The first argument of `CreateHandleFromBinding`.
    pub(crate) fn binding(&mut self, module: &mut Module, resource: &Resource) -> ConstId {
        let [lower, upper, space] =
            [resource.lower_bound, resource.upper_bound(), resource.space].map(|word| module.constants.i32(word));
        let class = module.constants.intern(TypeId::I8, ConstKind::Int(resource.ty.class.code().into()));
        let ty = self.ty(module, OpType::ResBind, TypeId::VOID);
        module.aggregate(ty, &[lower, upper, space, class])
    }

    /// Gives a library's resource its variable and its symbol, and returns the variable's address. The caller keeps `name` unique.
    ///
    /// It holds the operand of `CreateHandleForLib`, or an array of them if the range is not one register. An unbounded array has
    /// the length 0, so the validator takes a constant index into it only in a constant `getelementptr`, not in an instruction.
    pub(crate) fn variable(
        &mut self,
        module: &mut Module,
        target: Target,
        resource: &mut Resource,
        name: Symbol,
    ) -> ConstId {
        let object = self.object(module, &resource.ty);
        // From 6.6 the variable holds handles, and only the metadata casts it to the resource's own type.
        let element = if target.has_model(6) { self.ty(module, OpType::Handle, TypeId::VOID) } else { object };
        let ty = range_of(module, element, resource);
        let global = module.add_global(name, ty, 0);
        module.globals[global].is_constant = true;
        module.globals[global].header.align = 4;
        let address = module[global].header.address;
        let declared = range_of(module, object, resource);
        let pointer = module.types.pointer_to(declared, 0);
        let cast = ConstKind::Cast { op: CastOp::Bitcast, value: address };
        resource.symbol = Some(if declared == ty { address } else { module.constants.intern(pointer, cast) });
        address
    }

    /// The symbol of a resource that has no variable.
    pub(super) fn undefined_symbol(&mut self, module: &mut Module, resource: &Resource) -> ConstId {
        let object = self.object(module, &resource.ty);
        let range = range_of(module, object, resource);
        let pointer = module.types.pointer_to(range, 0);
        module.constants.intern(pointer, ConstKind::Undef)
    }

    /// A struct for the resource. Microsoft's tools know one by its HLSL name, and count a texel's components in it.
    fn object(&mut self, module: &mut Module, ty: &ResourceType) -> TypeId {
        let access = ty.access_prefix();
        let mut digits = itoa::Buffer::new();
        let mut words = |element, len: u32| module.types.intern(Type::Array { element, len: len.into() });
        let (name, field) = match ty.kind {
            ResourceKind::Sampler if ty.sampler == SamplerKind::Comparison => {
                ("struct.SamplerComparisonState".to_owned(), TypeId::I32)
            }
            ResourceKind::Sampler => ("struct.SamplerState".to_owned(), TypeId::I32),
            ResourceKind::RTAccelerationStructure => ("struct.RaytracingAccelerationStructure".to_owned(), TypeId::I32),
            ResourceKind::RawBuffer => (["struct.", access, "ByteAddressBuffer"].concat(), TypeId::I32),
            ResourceKind::CBuffer | ResourceKind::TBuffer => {
                (["cbuffer.Bytes", digits.format(ty.size)].concat(), words(TypeId::I32, ty.size.div_ceil(4)))
            }
            ResourceKind::StructuredBuffer => {
                let (word, size) = if ty.stride.is_multiple_of(4) { (TypeId::I32, 4) } else { (TypeId::I16, 2) };
                let name = ["class.", access, "StructuredBuffer<Bytes", digits.format(ty.stride), ">"].concat();
                (name, words(word, ty.stride / size))
            }
            kind if kind.is_feedback() => (["class.", kind.name(), "<", ty.feedback.name(), ">"].concat(), TypeId::I32),
            kind => {
                let element = ty.element.llvm();
                let len = u32::from(ty.components);
                let shape = if kind == ResourceKind::TypedBuffer { "Buffer" } else { kind.name() };
                let name = ["class.", access, shape, "<", ty.element.name(), "x", digits.format(len), ">"].concat();
                (name, if len > 1 { module.types.intern(Type::Vector { element, len }) } else { element })
            }
        };
        self.named_struct(module, name.as_bytes(), &[field])
    }
}

fn range_of(module: &mut Module, element: TypeId, resource: &Resource) -> TypeId {
    match resource.range_size {
        1 => element,
        Resource::UNBOUNDED => module.types.intern(Type::Array { element, len: 0 }),
        len => module.types.intern(Type::Array { element, len: len.into() }),
    }
}

fn attributes(module: &mut Module, memory: Memory) -> Option<AttributesId> {
    let kinds = memory.attribute().into_iter().chain([AttributeKind::NoUnwind]);
    let set = module.attributes.sets.intern(&kinds.map(Attribute::Flag).collect::<SmallVec<[_; 2]>>());
    module.attributes.intern(set, AttributeSet::EMPTY, &[])
}

impl Memory {
    pub(crate) fn attribute(self) -> Option<AttributeKind> {
        match self {
            Self::None => Some(AttributeKind::ReadNone),
            Self::Read => Some(AttributeKind::ReadOnly),
            Self::Write => None,
            Self::NoDuplicate => Some(AttributeKind::NoDuplicate),
            Self::NoReturn => Some(AttributeKind::NoReturn),
            Self::Arguments => Some(AttributeKind::ArgMemOnly),
        }
    }
}
