//! Writes the properties of a work graph's node.

use super::write::{Operand, Tagged, Writer};
use super::{entry_tag, node_io_tag, record_tag};
use crate::dxil::{Node, NodeId, NodeIo, NodeIoFlags};
use crate::llvm::TypeId;

impl Writer<'_> {
    pub(super) fn node(&mut self, node: &Node) -> Tagged {
        let mut list = self.tagged_words(&[(entry_tag::NODE_LAUNCH, true, node.launch.code())]);
        if node.is_program_entry {
            list.push((entry_tag::NODE_IS_PROGRAM_ENTRY, self.int(TypeId::I1, true)));
        }
        list.push((entry_tag::NODE_ID, self.node_id(&node.id)));
        list.push((entry_tag::NODE_ROOT_TABLE, self.word(node.local_root_table_index.unwrap_or(u32::MAX))));
        if !node.shares_input_of.name.is_empty() {
            list.push((entry_tag::NODE_SHARES_INPUT, self.node_id(&node.shares_input_of)));
        }
        for (tag, grid) in
            [(entry_tag::NODE_GRID, node.dispatch_grid), (entry_tag::NODE_MAX_GRID, node.max_dispatch_grid)]
        {
            list.extend((grid != [0; 3]).then(|| (tag, self.words(&grid))));
        }
        let depth = node.max_recursion_depth;
        list.extend(self.tagged_words(&[(entry_tag::NODE_RECURSION, depth != 0, depth)]));
        for (tag, all) in [(entry_tag::NODE_INPUTS, &node.inputs), (entry_tag::NODE_OUTPUTS, &node.outputs)] {
            let each: Vec<_> = all.iter().map(|io| self.node_io(io)).collect();
            list.extend((!each.is_empty()).then(|| (tag, self.tuple(&each))));
        }
        list
    }

    fn node_id(&mut self, id: &NodeId) -> Operand {
        let fields = [self.text(&id.name), self.word(id.index)];
        self.tuple(&fields)
    }

    fn node_io(&mut self, io: &NodeIo) -> Operand {
        let is_output = io.flags.contains(NodeIoFlags::OUTPUT);
        let mut list = self.tagged_words(&[(node_io_tag::FLAGS, true, io.flags.bits())]);
        if io.record_size != 0 {
            list.push((node_io_tag::RECORD, self.node_record(io)));
        }
        list.extend(self.tagged_words(&[
            (node_io_tag::MAX_RECORDS, is_output || io.max_records != 0, io.max_records),
            (node_io_tag::ARRAY_SIZE, io.output_array_size != 0, io.output_array_size),
        ]));
        list.extend(io.max_records_shared_with.map(|position| (node_io_tag::SHARED_WITH, self.word(position))));
        if io.allows_sparse_nodes {
            list.push((node_io_tag::SPARSE, self.int(TypeId::I1, true)));
        }
        if !io.output_id.name.is_empty() {
            list.push((node_io_tag::OUTPUT_ID, self.node_id(&io.output_id)));
        }
        self.tagged(list)
    }

    fn node_record(&mut self, io: &NodeIo) -> Operand {
        let mut list = self.tagged_words(&[(record_tag::SIZE, true, io.record_size)]);
        if let Some(grid) = io.dispatch_grid {
            list.push((record_tag::DISPATCH_GRID, self.words(&[grid.offset, grid.component, grid.components])));
        }
        list.extend(self.tagged_words(&[(record_tag::ALIGNMENT, io.record_alignment != 0, io.record_alignment)]));
        self.tagged(list)
    }
}
