//! A node's parameters: its input, its outputs, and the system values that its launch has.

use super::attributes::{attributes_of, refusal};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadNode, Raise};
use crate::dxil::{Entry, Node, NodeId, NodeIo, NodeIoFlags, NodeLaunch, SemanticKind};
use crate::front::common::node;
use crate::front::hlsl::Walk;
use crate::front::hlsl::place::Place;
use crate::hlsl::tree::{Modifiers, NodeAttribute, Object, ObjectKind, Variable, VariableId};
use crate::hlsl::{Position, Symbol};

impl Walk<'_, '_> {
    /// The place of an input or output, which is added to `node`. `None` for a system value.
    pub(in crate::front::hlsl) fn node_parameter(&mut self, id: VariableId, node: &mut Node) -> Result<Option<Place>> {
        let function = &self.tree[self.source.entry];
        let parameter = &self.tree[id];
        let attributes = attributes_of(function, function.parameters.position(id).map(|position| position as u32))?;
        let Some(object) = self.types.object(parameter.ty).filter(|object| object.node_flags().is_some()) else {
            if let Some(&(attribute, at)) = attributes.first() {
                return Err(refusal(attribute, "is only for a node's input or output", at));
            }
            return self.check_system_value(parameter, node.launch).map(|()| None);
        };
        let mut io = self.node_io(parameter, object)?;
        let handle = if io.flags.contains(NodeIoFlags::INPUT) {
            self.describe_input(parameter, &attributes, node, &mut io)?;
            let handle = node::input(&mut self.b, (&io).into());
            node.inputs.push(io);
            handle
        } else {
            self.describe_output(parameter, &attributes, &mut io)?;
            let handle = node::output(&mut self.b, node.outputs.len() as u32, (&io).into());
            node.outputs.push(io);
            handle
        };
        let held = self.hold(&[handle]);
        self.copy_in(held, id, parameter.ty).map(Some)
    }

    /// What only all of a node's parameters together can break.
    pub(in crate::front::hlsl) fn check_node(&self, entry: &Entry) -> Result<()> {
        let cause = if !entry.signatures.is_empty() {
            "beside its input and outputs it takes only the system values of a compute shader"
        } else if entry.node.max_dispatch_grid != [0; 3]
            && entry.node.inputs.iter().all(|io| io.dispatch_grid.is_none())
        {
            "with `[NodeMaxDispatchGrid]` its input record needs a field with `SV_DispatchGrid`"
        } else {
            return Ok(());
        };
        Err(BadNode { cause }.at(self.tree[self.source.entry].at))
    }

    fn check_system_value(&self, parameter: &Variable, launch: NodeLaunch) -> Result<()> {
        let kind = parameter.semantic.map(|semantic| SemanticKind::of_name(self.text(semantic.name)));
        let cause = match (launch, kind) {
            _ if self.types.contents(parameter.ty).has_objects => {
                "a parameter is one input, one output or system values; `NodeOutputArray` stands for several outputs"
            }
            (NodeLaunch::Thread, _) if self.types.contents(parameter.ty).leaves > 0 => {
                "thread launch has no system values"
            }
            (NodeLaunch::Coalescing, Some(SemanticKind::GroupIndex | SemanticKind::GroupThreadId)) => return Ok(()),
            (NodeLaunch::Coalescing, Some(_)) => "coalescing launch has only `SV_GroupThreadID` and `SV_GroupIndex`",
            _ => return Ok(()),
        };
        Err(BadNode { cause }.at(parameter.at))
    }

    /// What the parameter's type says.
    fn node_io(&mut self, parameter: &Variable, object: Object) -> Result<NodeIo> {
        if matches!(object.kind, ObjectKind::GroupOutputs | ObjectKind::ThreadOutputs) {
            return Err(
                BadNode { cause: "output records come from a `NodeOutput`, and are no parameter" }.at(parameter.at)
            );
        }
        let info = self.node_info(object)?;
        let mut io = NodeIo { flags: info.flags, record_size: info.record_size, ..NodeIo::default() };
        if !io.flags.contains(NodeIoFlags::EMPTY_RECORD) {
            io.record_alignment = self.laid_record(object.element).align;
            io.dispatch_grid = self.dispatch_grid(object.element)?;
            io.flags.set(NodeIoFlags::TRACK_RW_INPUT_SHARING, self.types.tracks_sharing(object.element));
        }
        Ok(io)
    }

    fn describe_input(
        &mut self,
        parameter: &Variable,
        attributes: &[(&NodeAttribute, Position)],
        node: &Node,
        io: &mut NodeIo,
    ) -> Result<()> {
        let refuse = |cause| Err(BadNode { cause }.at(parameter.at));
        let records = io.flags & NodeIoFlags::DISPATCH_RECORD;
        match node.launch {
            NodeLaunch::Broadcasting if records != NodeIoFlags::DISPATCH_RECORD => {
                return refuse("broadcasting launch takes a `DispatchNodeInputRecord`");
            }
            NodeLaunch::Thread if records != NodeIoFlags::THREAD_RECORD => {
                return refuse("thread launch takes a `ThreadNodeInputRecord`");
            }
            NodeLaunch::Coalescing if records.contains(NodeIoFlags::THREAD_RECORD) => {
                return refuse("coalescing launch takes `GroupNodeInputRecords` or an `EmptyNodeInput`");
            }
            _ if !node.inputs.is_empty() => return refuse("it has at most one input"),
            _ => {}
        }
        let is_shared = io.flags.contains(NodeIoFlags::DISPATCH_RECORD | NodeIoFlags::READ_WRITE);
        if io.flags.contains(NodeIoFlags::TRACK_RW_INPUT_SHARING) && !is_shared {
            return refuse("a record with `[NodeTrackRWInputSharing]` comes in as a `RWDispatchNodeInputRecord`");
        }
        self.records.is_input_coherent = parameter.modifiers.contains(Modifiers::GLOBALLYCOHERENT);
        io.flags.set(NodeIoFlags::GLOBALLY_COHERENT, self.records.is_input_coherent);
        for &(attribute, at) in attributes {
            match *attribute {
                NodeAttribute::MaxRecords(most) if node.launch == NodeLaunch::Coalescing => io.max_records = most,
                NodeAttribute::MaxRecords(_) => {
                    return Err(refusal(attribute, "on an input needs coalescing launch", at));
                }
                _ => return Err(refusal(attribute, "is not for an input", at)),
            }
        }
        Ok(())
    }

    fn describe_output(
        &self,
        parameter: &Variable,
        attributes: &[(&NodeAttribute, Position)],
        io: &mut NodeIo,
    ) -> Result<()> {
        io.output_id = NodeId { name: self.text(parameter.name).to_owned(), index: 0 };
        let is_unbounded = attributes.iter().any(|found| *found.0 == NodeAttribute::UnboundedSparseNodes);
        let mut has_budget = false;
        for &(attribute, at) in attributes {
            let refuse = |cause| Err(refusal(attribute, cause, at));
            match *attribute {
                NodeAttribute::MaxRecords(_) | NodeAttribute::MaxRecordsSharedWith(_)
                    if std::mem::replace(&mut has_budget, true) =>
                {
                    return refuse("contradicts an earlier one");
                }
                NodeAttribute::ArraySize(_) | NodeAttribute::UnboundedSparseNodes
                    if !io.flags.contains(NodeIoFlags::NODE_ARRAY) =>
                {
                    return refuse("is only for an array of outputs");
                }
                NodeAttribute::ArraySize(size) if is_unbounded && size != u32::MAX => {
                    return refuse("cannot stand beside `UnboundedSparseNodes`");
                }
                NodeAttribute::Id(ref id) => io.output_id = id.clone(),
                NodeAttribute::MaxRecords(most) => io.max_records = most,
                NodeAttribute::MaxRecordsSharedWith(other) => match self.output_position(other) {
                    Some(position) if other != parameter.name => io.max_records_shared_with = Some(position),
                    _ => return refuse("must name another output"),
                },
                NodeAttribute::ArraySize(size) => io.output_array_size = size,
                NodeAttribute::AllowsSparseNodes => io.allows_sparse_nodes = true,
                NodeAttribute::UnboundedSparseNodes => {
                    io.allows_sparse_nodes = true;
                    io.output_array_size = u32::MAX;
                }
                _ => return refuse("belongs before the entry point"),
            }
        }
        Ok(())
    }

    /// Where the parameter of this name stands among the outputs.
    fn output_position(&self, name: Symbol) -> Option<u32> {
        let parameters = self.tree[self.source.entry].parameters.iter().map(|id| &self.tree[id]);
        let is_output = |parameter: &&Variable| {
            self.types.object(parameter.ty).is_some_and(|object| object.node_flags().is_some() && !object.is_records())
        };
        parameters.filter(is_output).position(|output| output.name == name).map(|position| position as u32)
    }
}
