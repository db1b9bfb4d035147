//! The data of the shader IR.

mod block;
mod border;
mod debug_table;
mod dominance;
mod function;
mod header;
mod host_type;
mod ids;
mod inst;
mod operator;
mod pointer;
mod signature;
mod source_text;
mod storage;
mod subscript;
mod ty;

pub(crate) use block::*;
pub(crate) use border::*;
pub(crate) use debug_table::*;
pub(crate) use function::*;
use hashbrown::HashMap;
pub(crate) use header::*;
pub(crate) use host_type::*;
pub(crate) use ids::*;
pub(crate) use inst::*;
pub(crate) use operator::*;
pub(crate) use pointer::*;
pub(crate) use signature::*;
pub(crate) use source_text::*;
pub(crate) use storage::*;
pub(crate) use subscript::*;
pub(crate) use ty::*;

use crate::arena::Arena;
use crate::diagnostic::{Limits, Result};
use crate::dxil::DataTypes;
use crate::target::{Stage, Target};

/// Functions, and the resources and variables that they share.
#[derive(Debug)]
pub(crate) struct Shader {
    pub target: Target,
    pub limits: Limits,
    /// Whether `I16` and `F16` may be used. Without them, a two-byte access has the type `I32`.
    pub native_16_bit: bool,
    /// Whether they may be used all the same, and then mean "at least 16 bits". No access to a buffer's bytes has such a type.
    pub minimum_precision: bool,
    /// Whether the source marks every index of a resource that may differ between lanes, as HLSL does.
    pub marks_non_uniform: bool,
    /// Whether all arithmetic is built strictly, and is to become fast unless it feeds a fence, as for HLSL's `precise`.
    pub marks_precise: bool,
    /// Whether the registers of a fixed resource stay taken even if nothing uses it.
    pub reserves_unused: bool,
    /// Whether the container lists every resource, used or not.
    pub keeps_unused: bool,
    /// Whether a fence orders plain accesses of every writable resource between groups, as LLVM's do.
    pub orders_all_buffers: bool,
    /// Whether a resource without a register stays without one, for whoever links the library to give.
    pub leaves_registers_open: bool,
    /// Whether a pointer parameter through which a function writes leads to nothing that it reaches in another way.
    pub has_distinct_arguments: bool,
    /// Whether it is a stage of a pipeline. Its buffers then get host types, and an undefined output stays undefined, so that
    /// it can be told from a zero.
    pub is_in_pipeline: bool,
    /// The internal functions that give a library's private variables their first values, in the order in which they run.
    pub constructors: Vec<PrototypeId>,
    /// The structs that have payload access qualifiers.
    pub payloads: Vec<Payload>,
    pub functions: Vec<Function>,
    /// Those of the functions, and of the imports that they call.
    pub prototypes: Arena<PrototypeId, Prototype>,
    pub outer_types: Arena<OuterTypeId, OuterType>,
    pub resources: Arena<ResourceId, Resource>,
    /// What the source says of the resources' contents.
    pub data_types: DataTypes,
    pub host_types: HostTypes,
    pub slots: Arena<SlotId, Slot>,
    pub signature_variables: Arena<SignatureVariableId, SignatureVariable>,
    /// For each patch constant function, the positions of its hull shaders among the entry points.
    pub patch_constant_functions: HashMap<PrototypeId, Vec<usize>>,
    slot_bytes: u64,
    /// The tables that the builder has made, by their content.
    tables: HashMap<(Vec<u8>, Ty), SlotId>,
}

impl Shader {
    pub(crate) fn new(target: Target, limits: Limits) -> Self {
        Self {
            target,
            limits,
            native_16_bit: false,
            minimum_precision: false,
            marks_non_uniform: false,
            marks_precise: false,
            reserves_unused: false,
            keeps_unused: false,
            orders_all_buffers: false,
            leaves_registers_open: false,
            has_distinct_arguments: false,
            is_in_pipeline: false,
            constructors: Vec::new(),
            payloads: Vec::new(),
            functions: Vec::new(),
            prototypes: Arena::default(),
            outer_types: Arena::default(),
            resources: Arena::default(),
            data_types: DataTypes::default(),
            host_types: HostTypes::default(),
            slots: Arena::default(),
            signature_variables: Arena::default(),
            patch_constant_functions: HashMap::new(),
            slot_bytes: 0,
            tables: HashMap::new(),
        }
    }

    pub(crate) fn may_have_16_bits(&self) -> bool {
        self.minimum_precision || (self.native_16_bit && self.target.has_model(2))
    }

    pub(crate) fn is_patch_constant_function(&self, header: Header) -> bool {
        header.stage == Stage::Hull && self.patch_constant_functions.contains_key(&header.prototype)
    }

    /// For each of all the functions, in order, the position of the entry point that it is or first belongs to.
    pub(crate) fn entry_positions(&self, headers: impl Iterator<Item = Header>) -> impl Iterator<Item = Option<usize>> {
        let mut positions = 0..;
        headers.map(move |header| match header.stage {
            Stage::Library => None,
            _ => match self.patch_constant_functions.get(&header.prototype) {
                Some(users) => users.first().copied(),
                None => positions.next(),
            },
        })
    }

    /// Adds a variable of undefined content, within the limit on local memory.
    pub(crate) fn add_slot(&mut self, home: Home, bytes: u64) -> Result<SlotId> {
        self.slot_bytes = self.slot_bytes.saturating_add(bytes);
        self.limits.check_memory_bytes(self.slot_bytes)?;
        Ok(self.slots.push(Slot::new(home, bytes as u32)))
    }

    /// The one constant table that has this content and type of element.
    pub(crate) fn table(&mut self, content: Vec<u8>, element: Ty) -> SlotId {
        *self.tables.entry((content, element)).or_insert_with_key(|(content, _)| {
            let initial = Initial::new(content.clone());
            self.slots.push(Slot { initial, element, ..Slot::new(Home::Constant, content.len() as u32) })
        })
    }
}
