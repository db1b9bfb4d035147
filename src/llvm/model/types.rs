//! Types. Equal types share an id, so comparing ids compares types.

use super::Symbol;
use crate::arena::{Arena, Interner, List, ListInterner, ids};
use crate::codes::codes;

ids! {
    TypeId;
    StructId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Label,
    Metadata,
    Token,
    Int(u32),
    Float(FloatKind),
    /// `pointee` is `None` for today's opaque `ptr`.
    Pointer {
        pointee: Option<TypeId>,
        space: u32,
    },
    Vector {
        element: TypeId,
        len: u32,
    },
    Array {
        element: TypeId,
        len: u64,
    },
    Struct(StructBody),
    Named(StructId),
    Function {
        result: TypeId,
        params: List<TypeId>,
        variadic: bool,
    },
    /// `target("name", types..., integers...)`. The integers are in [`Types::integers`].
    Target {
        name: Symbol,
        types: List<TypeId>,
        integers: List<u32>,
    },
}

codes! {
    /// The codes mean nothing outside this table.
    pub(crate) enum FloatKind {
        Half = 0, "half";
        BFloat = 1, "bfloat";
        Float = 2, "float";
        Double = 3, "double";
        X86Fp80 = 4, "x86_fp80";
        Fp128 = 5, "fp128";
        PpcFp128 = 6, "ppc_fp128";
    }
}

impl FloatKind {
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StructBody {
    pub fields: List<TypeId>,
    pub packed: bool,
}

/// `%name = type ...`. The name is empty for a numbered struct, and an opaque one has no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NamedStruct {
    pub name: Symbol,
    pub body: Option<StructBody>,
}

/// The types that every module has under the same ids, and that need no hashing.
macro_rules! common_types {
    ($($index:literal $name:ident [$($ty:tt)*];)*) => {
        impl TypeId {
            $(pub(crate) const $name: Self = Self::new($index);)*

            /// They have the lowest ids.
            pub(crate) const COMMON_COUNT: usize = COMMON.len();

            /// No common type has parts.
            pub(super) fn is_common(self) -> bool {
                self.index() < Self::COMMON_COUNT
            }

            #[inline]
            fn of_common(ty: Type) -> Option<Self> {
                match ty {
                    $($($ty)* => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        const COMMON: &[Type] = &[$($($ty)*),*];
    };
}

common_types! {
    0 VOID [Type::Void];
    1 LABEL [Type::Label];
    2 METADATA [Type::Metadata];
    3 I1 [Type::Int(1)];
    4 I8 [Type::Int(8)];
    5 I16 [Type::Int(16)];
    6 I32 [Type::Int(32)];
    7 I64 [Type::Int(64)];
    8 HALF [Type::Float(FloatKind::Half)];
    9 FLOAT [Type::Float(FloatKind::Float)];
    10 DOUBLE [Type::Float(FloatKind::Double)];
    11 PTR [Type::Pointer { pointee: None, space: 0 }];
    12 TOKEN [Type::Token];
}

#[derive(Clone, Debug)]
pub(crate) struct Types {
    pub interned: Interner<TypeId, Type>,
    pub lists: ListInterner<TypeId>,
    pub integers: ListInterner<u32>,
    pub structs: Arena<StructId, NamedStruct>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            interned: Interner::with_capacity(56),
            lists: Default::default(),
            integers: Default::default(),
            structs: Default::default(),
        };
        types.clear();
        types
    }
}

impl Types {
    /// Leaves only the common types.
    pub(super) fn clear(&mut self) {
        let Self { interned, lists, integers, structs } = self;
        interned.clear();
        lists.clear();
        integers.clear();
        structs.clear();
        COMMON.iter().for_each(|&ty| _ = interned.push_distinct(ty));
    }

    #[inline]
    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        TypeId::of_common(ty).unwrap_or_else(|| self.interned.intern(ty))
    }

    pub(crate) fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.intern(Type::Pointer { pointee: Some(pointee), space })
    }

    pub(crate) fn function(&mut self, result: TypeId, params: &[TypeId]) -> TypeId {
        let params = self.lists.intern(params);
        self.intern(Type::Function { result, params, variadic: false })
    }

    /// A new struct type. The caller keeps names unique.
    pub(crate) fn named_struct(&mut self, name: Symbol, fields: &[TypeId]) -> TypeId {
        let body = Some(StructBody { fields: self.lists.intern(fields), packed: false });
        let id = self.structs.push(NamedStruct { name, body });
        self.intern(Type::Named(id))
    }

    /// The body of a literal or named struct.
    pub(crate) fn body(&self, ty: TypeId) -> Option<StructBody> {
        match self.interned[ty] {
            Type::Struct(body) => Some(body),
            Type::Named(id) => self.structs[id].body,
            _ => None,
        }
    }

    pub(crate) fn fields(&self, ty: TypeId) -> Option<&[TypeId]> {
        self.body(ty).map(|body| &self.lists[body.fields])
    }

    /// The type at `index` in a struct, or the element type of an array or vector whatever the index.
    pub(crate) fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self.interned[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => self.fields(ty)?.get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// A vector's element type, or the type itself.
    pub(crate) fn scalar(&self, ty: TypeId) -> TypeId {
        if let Type::Vector { element, .. } = self.interned[ty] { element } else { ty }
    }
}
