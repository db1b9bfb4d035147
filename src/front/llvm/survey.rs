//! What is known of a module as a whole, whichever entry point is compiled.
//!
//! Each fact costs a pass over the module, and is found at its first use. A `Compiler` keeps them with a module that has
//! several entry points, so that each further one takes time only for what it reaches.

use std::cell::{Cell, OnceCell};

use hashbrown::HashMap;

use super::callee::CalleeTables;
use super::constructors::Parts;
use super::denormals::DenormalModes;
use super::lower::constant_buffer::Members;
use super::walk::ValueTables;
use crate::diagnostic::Result;
use crate::llvm::{DataLayout, FunctionId, MetadataId, Symbol, TypeId};

#[derive(Default)]
pub(crate) struct Survey {
    /// Whether a further compilation may use it.
    pub(super) is_kept: bool,
    pub(super) layout: Fact<DataLayout>,
    pub(super) definitions: Fact<HashMap<Vec<u8>, FunctionId>>,
    pub(super) constructors: OnceCell<Vec<FunctionId>>,
    pub(super) constructor_parts: Fact<Option<Parts>>,
    pub(super) denormals: Fact<DenormalModes>,
    pub(super) buffer_members: Fact<Members>,
    /// The names of a constant buffer's variables, by the type of its handle.
    pub(super) buffer_variables: Fact<HashMap<TypeId, Vec<Symbol>>>,
    pub(super) signatures: Fact<HashMap<FunctionId, MetadataId>>,
    /// Sorted. One that stands alone has no function.
    pub(super) root_signatures: Fact<Vec<(Option<FunctionId>, MetadataId)>>,
    /// A compilation takes these two, and puts them back if it succeeds.
    pub(super) callees: Cell<Option<CalleeTables>>,
    pub(super) values: Cell<Option<ValueTables>>,
}

impl Survey {
    /// One for several compilations, with the same limits.
    pub(crate) fn to_keep() -> Self {
        Self { is_kept: true, ..Self::default() }
    }
}

pub(super) struct Fact<T>(OnceCell<Result<T>>);

impl<T> Default for Fact<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T> Fact<T> {
    pub(super) fn get(&self, find: impl FnOnce() -> Result<T>) -> Result<&T> {
        self.0.get_or_init(find).as_ref().map_err(Clone::clone)
    }
}
