//! DXIL's operations, which are calls of `dx.op.CLASS[.OVERLOAD]` with an opcode, and what constrains each.

mod call;
mod summary;
mod table;
mod texture;

pub(crate) use call::*;
pub use summary::OperationSummary;
pub(crate) use table::Op;
pub(crate) use texture::TextureOperand;

use crate::llvm::{Module, Type, TypeId};
use crate::target::{DxilVersion, Stage};

/// How many opcodes DXIL 1.0, 1.1 and so on have.
const COUNTS: [usize; 10] = [137, 139, 141, 162, 165, 216, 222, 226, 258, 312];
const COUNT: usize = COUNTS[COUNTS.len() - 1];

/// The N of the first DXIL 1.N that has an opcode.
const fn since_minor(code: usize) -> u32 {
    let mut minor = 0;
    while COUNTS[minor] <= code {
        minor += 1;
    }
    minor as u32
}

#[derive(Clone, Copy)]
struct Row {
    op: Op,
    name: &'static str,
    class: &'static Class,
    /// Two classes have the same name, so this tells them apart.
    class_number: u32,
    since_minor: u32,
    overloads: Overloads,
    later_minor: u32,
    later_overloads: Overloads,
    stages: Stages,
    traits: Traits,
}

/// The function that several operations may share.
struct Class {
    name: &'static str,
    params: &'static [Param],
    result: OpType,
    memory: Memory,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param {
    pub name: &'static str,
    pub ty: OpType,
    /// The argument must be a constant.
    pub constant: bool,
}

/// The type of a parameter or result. Those from `Handle` on are the structs `%dx.types.*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum OpType {
    Void,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    FloatPointer,
    Overload,
    /// The element of a vector overload.
    Element,
    /// `i1`, or a vector of it as long as the overload.
    ShapedI1,
    /// `i32`, or a vector of it as long as the overload.
    ShapedI32,
    Handle,
    NodeHandle,
    NodeRecordHandle,
    HitObject,
    ResourceProperties,
    NodeInfo,
    NodeRecordInfo,
    ResBind,
    Dimensions,
    SamplePos,
    I32Carry,
    TwoI32,
    SplitDouble,
    FourI32,
    /// Four of the overload.
    Four,
    /// Four of the overload, or one vector, and a status.
    ResRet,
    /// Sixteen bytes of the overload.
    CBufRet,
}

/// The attribute that a declaration carries beside `nounwind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Memory {
    /// `readnone`
    None,
    /// `readonly`
    Read,
    /// No attribute: any side effect.
    Write,
    NoDuplicate,
    NoReturn,
    /// `argmemonly`
    Arguments,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Traits: u8 {
        /// A wave or quad operation.
        const WAVE = 1 << 0;
        /// Takes derivatives, so it reads its neighbours whatever its attribute says.
        const GRADIENT = 1 << 1;
        const BARRIER = 1 << 2;
        /// Writes sampler feedback.
        const FEEDBACK = 1 << 3;
        /// Microsoft's linker rewrites it for any model, so it does not raise a library function's minimum.
        const LINKER_TRANSLATES = 1 << 4;
        /// The compiler expands it for every older model.
        const EXPANDED = 1 << 5;
    }

    /// A set of overloads. Without the native 16-bit flag, `F16` and `I16` mean minimum precision.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Overloads: u16 {
        const F16 = 1 << 0;
        const F32 = 1 << 1;
        const F64 = 1 << 2;
        const I1 = 1 << 3;
        const I8 = 1 << 4;
        const I16 = 1 << 5;
        const I32 = 1 << 6;
        const I64 = 1 << 7;
        /// A pointer to a struct of the user's.
        const UDT = 1 << 8;
        /// A resource's struct.
        const OBJECT = 1 << 9;
        /// Vectors of the set's scalars too.
        const VECTORS = 1 << 10;
        /// Only those vectors.
        const NO_SCALARS = 1 << 11;
        const FLOATS = Self::F16.bits() | Self::F32.bits() | Self::F64.bits();
        const INTS = Self::I16.bits() | Self::I32.bits() | Self::I64.bits();
    }

    /// A set of stages, by their codes. `LIBRARY` is a library's function that is no entry point.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Stages: u16 {
        const PIXEL = 1 << Stage::Pixel.code();
        const VERTEX = 1 << Stage::Vertex.code();
        const GEOMETRY = 1 << Stage::Geometry.code();
        const HULL = 1 << Stage::Hull.code();
        const DOMAIN = 1 << Stage::Domain.code();
        const COMPUTE = 1 << Stage::Compute.code();
        const LIBRARY = 1 << Stage::Library.code();
        const RAY_GENERATION = 1 << Stage::RayGeneration.code();
        const INTERSECTION = 1 << Stage::Intersection.code();
        const ANY_HIT = 1 << Stage::AnyHit.code();
        const CLOSEST_HIT = 1 << Stage::ClosestHit.code();
        const MISS = 1 << Stage::Miss.code();
        const CALLABLE = 1 << Stage::Callable.code();
        const MESH = 1 << Stage::Mesh.code();
        const AMPLIFICATION = 1 << Stage::Amplification.code();
        const NODE = 1 << Stage::Node.code();
        /// The stages that run in thread groups.
        const GROUPS = Self::COMPUTE.bits() | Self::MESH.bits() | Self::AMPLIFICATION.bits() | Self::NODE.bits();
        /// The stages that may trace a ray.
        const TRACERS = Self::RAY_GENERATION.bits() | Self::CLOSEST_HIT.bits() | Self::MISS.bits();
        const HITS = Self::INTERSECTION.bits() | Self::ANY_HIT.bits() | Self::CLOSEST_HIT.bits();
        const RAY_TRACING = Self::TRACERS.bits() | Self::HITS.bits() | Self::CALLABLE.bits();
    }
}

/// The scalar overloads, with their suffixes.
const SCALARS: [(Overloads, TypeId, &str); 8] = [
    (Overloads::F16, TypeId::HALF, "f16"),
    (Overloads::F32, TypeId::FLOAT, "f32"),
    (Overloads::F64, TypeId::DOUBLE, "f64"),
    (Overloads::I1, TypeId::I1, "i1"),
    (Overloads::I8, TypeId::I8, "i8"),
    (Overloads::I16, TypeId::I16, "i16"),
    (Overloads::I32, TypeId::I32, "i32"),
    (Overloads::I64, TypeId::I64, "i64"),
];

impl Overloads {
    /// The one member for a scalar type; empty for any other type.
    pub(crate) fn of_scalar(ty: TypeId) -> Self {
        SCALARS.iter().find(|scalar| scalar.1 == ty).map_or(Self::empty(), |scalar| scalar.0)
    }

    /// Whether `ty` is in the set. An operation without overloads takes `void`.
    pub(crate) fn allows(self, module: &Module, ty: TypeId) -> bool {
        match module[ty] {
            Type::Void => self.is_empty(),
            Type::Pointer { pointee, .. } => {
                self.contains(Self::UDT) && pointee.is_some_and(|pointee| module.types.body(pointee).is_some())
            }
            Type::Named(_) | Type::Struct(_) => self.contains(Self::OBJECT),
            Type::Vector { element, .. } => self.contains(Self::VECTORS) && self.intersects(Self::of_scalar(element)),
            _ => !self.contains(Self::NO_SCALARS) && self.intersects(Self::of_scalar(ty)),
        }
    }

    /// The members as DXIL spells them, such as `f32`, with `v` before a vector's element.
    pub(crate) fn names(self) -> Vec<String> {
        let forms = [("", !self.contains(Self::NO_SCALARS)), ("v", self.contains(Self::VECTORS))];
        let scalars = || SCALARS.iter().filter(|scalar| self.contains(scalar.0));
        let numbers = forms.iter().filter(|form| form.1).flat_map(|form| scalars().map(|s| [form.0, s.2].concat()));
        let structs = [(Self::UDT, "udt"), (Self::OBJECT, "object")].into_iter().filter(|kind| self.contains(kind.0));
        numbers.chain(structs.map(|kind| kind.1.to_owned())).collect()
    }
}

impl Stages {
    pub(crate) const fn of(stage: Stage) -> Self {
        Self::from_bits_retain(1 << stage.code())
    }

    pub(crate) fn has(self, stage: Stage) -> bool {
        self.contains(Self::of(stage))
    }

    pub(crate) fn members(self) -> impl Iterator<Item = Stage> {
        Stage::ALL.iter().copied().filter(move |&stage| self.has(stage))
    }

    /// The stages that a version has.
    pub(crate) fn existing(version: DxilVersion) -> Self {
        const BY_MINOR: [Stages; COUNTS.len()] = {
            let mut sets = [Stages::empty(); COUNTS.len()];
            let mut step = 0;
            while step < COUNTS.len() * Stage::ALL.len() {
                let minor = step / Stage::ALL.len();
                let stage = Stage::ALL[step % Stage::ALL.len()];
                if stage.since().minor as usize <= minor {
                    sets[minor] = sets[minor].union(Stages::of(stage));
                }
                step += 1;
            }
            sets
        };
        BY_MINOR.get(version.minor as usize).copied().unwrap_or(Self::all())
    }
}

impl Op {
    /// Every operation, by opcode.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        table::ROWS.iter().flatten().map(|row| row.op)
    }

    pub(crate) const fn code(self) -> u32 {
        self as u32
    }

    #[inline]
    pub(crate) fn from_code(code: u64) -> Option<Self> {
        Some(table::ROWS.get(usize::try_from(code).ok()?)?.as_ref()?.op)
    }

    #[inline]
    fn row(self) -> &'static Row {
        table::ROWS[self as usize].as_ref().expect("the macro gives every variant its row")
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().name
    }

    /// The `CLASS` of `dx.op.CLASS`.
    pub(crate) fn class(self) -> &'static str {
        self.row().class.name
    }

    /// Whether both have one class, and so the same parameters and result.
    pub(crate) fn has_class_of(self, other: Self) -> bool {
        self.row().class_number == other.row().class_number
    }

    /// The parameters after the opcode.
    pub(crate) fn params(self) -> &'static [Param] {
        self.row().class.params
    }

    pub(crate) fn result(self) -> OpType {
        self.row().class.result
    }

    pub(crate) fn memory(self) -> Memory {
        self.row().class.memory
    }

    /// Whether the operation has any of `traits`.
    pub(crate) fn is(self, traits: Traits) -> bool {
        self.row().traits.intersects(traits)
    }

    /// Whether it involves other lanes, so that nothing may move it across control flow.
    pub(crate) fn is_convergent(self) -> bool {
        self.is(Traits::WAVE | Traits::GRADIENT | Traits::BARRIER)
    }

    /// The first version that has the operation.
    pub(crate) fn since(self) -> DxilVersion {
        DxilVersion::new(1, self.row().since_minor)
    }

    pub(crate) fn is_overloaded(self) -> bool {
        !self.row().overloads.is_empty()
    }

    pub(crate) fn overloads(self, version: DxilVersion) -> Overloads {
        let row = self.row();
        let mut overloads = row.overloads;
        overloads.set(row.later_overloads, version.minor >= row.later_minor);
        if version.minor < 9 { overloads - Overloads::VECTORS } else { overloads }
    }

    pub(crate) fn stages_in_any_version(self) -> Stages {
        self.row().stages
    }

    /// The stages that may use the operation in that version. It does not look at [`Op::since`].
    pub(crate) fn stages(self, version: DxilVersion) -> Stages {
        let excluded = match self {
            Self::CreateHandle if version.minor >= 6 => Stages::all(),
            Self::CreateHandle => Stages::LIBRARY | Stages::RAY_TRACING,
            _ if self.is(Traits::GRADIENT) && version.minor < 6 => Stages::GROUPS,
            _ => Stages::empty(),
        };
        (self.row().stages & Stages::existing(version)) - excluded
    }
}

impl std::fmt::Display for Op {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
