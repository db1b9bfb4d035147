//! The bindings and buffers of a module, and the look-ups that shaders and a library's functions share.

use std::sync::Arc;

use dixel::{BindingInfo, ResourceClass};

use super::binding::{Binding, Description};
use super::buffer::Buffer;
use super::{Pointer, invalid};
use crate::com::{Error, Member, NarrowText, Out, Result};

pub(super) struct Resources {
    /// In the order of [`dixel::ShaderInfo::bindings`], as is the next.
    bindings: Vec<Binding>,
    buffers: Vec<Option<Arc<Member<Buffer>>>>,
    /// The positions of the buffers: constant buffers, then UAVs, then SRVs.
    buffer_order: Vec<usize>,
}

/// Those that a shader or a function lists. By name it finds all of the module's.
pub(super) struct Listed {
    all: Arc<Resources>,
    pub bindings: Vec<usize>,
    pub buffers: Vec<usize>,
}

impl Resources {
    pub(super) fn new(infos: &[BindingInfo]) -> Arc<Self> {
        let buffers: Vec<_> = infos.iter().map(Buffer::new).collect();
        let of_class = |class| (0..infos.len()).filter(move |&position| infos[position].class == class);
        let ordered = [ResourceClass::CBuffer, ResourceClass::Uav, ResourceClass::Srv].into_iter().flat_map(of_class);
        let buffer_order = ordered.filter(|&position| buffers[position].is_some()).collect();
        Arc::new(Self { bindings: infos.iter().map(Binding::new).collect(), buffers, buffer_order })
    }

    fn buffers(&self) -> impl DoubleEndedIterator<Item = &Arc<Member<Buffer>>> {
        self.buffer_order.iter().flat_map(|&position| &self.buffers[position])
    }
}

impl Listed {
    pub(super) fn of_shader(all: Arc<Resources>) -> Self {
        Self { bindings: (0..all.bindings.len()).collect(), buffers: all.buffer_order.clone(), all }
    }

    /// DXC finds a function's buffers by their bindings' names, and so misses an array of structured buffers.
    pub(super) fn of_function(all: Arc<Resources>, used: &[usize]) -> Self {
        let is_listed = |&position: &usize| {
            all.buffers[position].as_ref().is_some_and(|buffer| buffer.name == all.bindings[position].name)
        };
        Self { bindings: used.to_vec(), buffers: used.iter().copied().filter(is_listed).collect(), all }
    }

    pub(super) fn buffer_by_index(&self, index: u32) -> Pointer {
        let found = self.buffers.get(index as usize).and_then(|&position| self.all.buffers[position].as_ref());
        found.map_or_else(invalid::buffer, |buffer| buffer.pointer())
    }

    /// Among those of one name, a structured buffer comes last, and else the later one first.
    pub(super) fn buffer_by_name(&self, name: &NarrowText) -> Pointer {
        let named = self.all.buffers().filter(|buffer| name.get() == Ok(&buffer.name));
        named.max_by_key(|buffer| !buffer.is_structured()).map_or_else(invalid::buffer, |buffer| buffer.pointer())
    }

    pub(super) fn variable_by_name(&self, name: &NarrowText) -> Pointer {
        let found = name.get().ok().and_then(|name| self.all.buffers().find_map(|buffer| buffer.variable(name)));
        found.unwrap_or_else(invalid::variable)
    }

    pub(super) fn binding_by_index(&self, index: u32, out: &Out<Description>) -> Result {
        let position = *self.bindings.get(index as usize).ok_or(Error::INVALID_ARGUMENT)?;
        out.set(self.all.bindings[position].description())
    }

    pub(super) fn binding_by_name(&self, name: &NarrowText, out: &Out<Description>) -> Result {
        let name = name.get()?;
        out.set(self.all.bindings.iter().find(|binding| *binding.name == *name).ok_or(Error::NOT_FOUND)?.description())
    }
}
