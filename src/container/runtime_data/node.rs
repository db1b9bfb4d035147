//! The records that describe a work graph's node. Each optional property is a record of a code and one word.

use super::tables::{Section, Tables};
use crate::dxil::{ComponentType, Entry, NodeId, NodeIo, NodeIoFlags};

enum NodeAttribute {
    Id = 1,
    Threads = 2,
    SharesInputOf = 3,
    DispatchGrid = 4,
    MaxRecursionDepth = 5,
    LocalRootTableIndex = 6,
    MaxDispatchGrid = 7,
}

enum IoAttribute {
    OutputId = 1,
    MaxRecords = 2,
    MaxRecordsSharedWith = 3,
    RecordSize = 4,
    RecordDispatchGrid = 5,
    OutputArraySize = 6,
    AllowsSparseNodes = 7,
    RecordAlignment = 8,
}

impl Tables {
    pub(super) fn node(&mut self, entry: &Entry, group_shared_bytes: u32) -> u32 {
        let node = &entry.node;
        let id = |tables: &mut Self, id: &NodeId| (!id.name.is_empty()).then(|| tables.node_id(id));
        let grid = |tables: &mut Self, size: [u32; 3]| (size != [0; 3]).then(|| tables.list(&size));
        let attributes = [
            (NodeAttribute::Id, id(self, &node.id)),
            (NodeAttribute::Threads, grid(self, entry.threads)),
            (NodeAttribute::LocalRootTableIndex, node.local_root_table_index),
            (NodeAttribute::SharesInputOf, id(self, &node.shares_input_of)),
            (NodeAttribute::DispatchGrid, grid(self, node.dispatch_grid)),
            (NodeAttribute::MaxRecursionDepth, nonzero(node.max_recursion_depth)),
            (NodeAttribute::MaxDispatchGrid, grid(self, node.max_dispatch_grid)),
        ];
        let attributes = self.attributes(Section::NodeAttributes, &attributes.map(|(code, word)| (code as u32, word)));
        let [inputs, outputs] = [&node.inputs, &node.outputs].map(|list| {
            let records: Vec<u32> = list.iter().map(|io| self.node_io(io)).collect();
            self.list(&records)
        });
        self.record(Section::Nodes, &[node.launch.code(), group_shared_bytes, attributes, outputs, inputs])
    }

    fn node_id(&mut self, id: &NodeId) -> u32 {
        let name = self.string(&id.name);
        self.record(Section::NodeIds, &[name, id.index])
    }

    fn node_io(&mut self, io: &NodeIo) -> u32 {
        let is_output = io.flags.contains(NodeIoFlags::OUTPUT) && !io.flags.intersects(NodeIoFlags::DISPATCH_RECORD);
        let max_records = nonzero(io.max_records).filter(|_| is_output || io.flags.contains(NodeIoFlags::INPUT));
        let has_record = io.record_size != 0;
        let grid = io.dispatch_grid.filter(|grid| has_record && grid.component != ComponentType::Invalid.code());
        let grid = grid.map(|grid| grid.offset & 0xFFFF | (grid.components & 3) << 16 | grid.component << 18);
        let attributes = [
            (IoAttribute::OutputId, is_output.then(|| self.node_id(&io.output_id))),
            (IoAttribute::OutputArraySize, is_output.then_some(io.output_array_size)),
            (IoAttribute::MaxRecords, max_records),
            (
                IoAttribute::MaxRecordsSharedWith,
                io.max_records_shared_with.filter(|_| is_output && io.max_records == 0),
            ),
            (IoAttribute::AllowsSparseNodes, (is_output && io.allows_sparse_nodes).then_some(1)),
            (IoAttribute::RecordSize, nonzero(io.record_size)),
            (IoAttribute::RecordDispatchGrid, grid),
            (IoAttribute::RecordAlignment, nonzero(io.record_alignment).filter(|_| has_record)),
        ];
        let attributes =
            self.attributes(Section::NodeIoAttributes, &attributes.map(|(code, word)| (code as u32, word)));
        self.record(Section::NodeIos, &[io.flags.bits(), attributes])
    }

    /// A list of records for the attributes that have a value.
    fn attributes(&mut self, table: Section, attributes: &[(u32, Option<u32>)]) -> u32 {
        let record = |&(code, word): &(u32, Option<u32>)| Some(self.record(table, &[code, word?]));
        let records: Vec<u32> = attributes.iter().filter_map(record).collect();
        self.list(&records)
    }
}

fn nonzero(word: u32) -> Option<u32> {
    Some(word).filter(|&word| word != 0)
}
