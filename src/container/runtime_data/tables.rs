//! The frame of `RDAT`: pools of strings, lists and bytes, and tables of records that point into them.

use hashbrown::HashMap;

use crate::container::bytes::{pad, patch, put, word};

pub(super) const VERSION: u32 = 0x10;
/// A reference to no list or record.
pub(super) const NULL: u32 = u32::MAX;

/// A section, by its code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Strings = 1,
    Lists = 2,
    Resources = 3,
    Functions = 4,
    Bytes = 5,
    Subobjects = 6,
    NodeIds = 7,
    NodeIoAttributes = 8,
    NodeAttributes = 9,
    NodeIos = 10,
    Nodes = 11,
    SignatureElements = 13,
    VertexShaders = 14,
    PixelShaders = 15,
    HullShaders = 16,
    DomainShaders = 17,
    GeometryShaders = 18,
    ComputeShaders = 19,
    MeshShaders = 20,
    AmplificationShaders = 21,
}

impl Section {
    /// The order in which DXC writes them.
    const ORDER: [Self; 20] = {
        use Section::*;
        [
            Strings,
            Resources,
            Functions,
            Lists,
            Bytes,
            Subobjects,
            NodeIds,
            NodeAttributes,
            NodeIoAttributes,
            NodeIos,
            Nodes,
            SignatureElements,
            VertexShaders,
            PixelShaders,
            HullShaders,
            DomainShaders,
            GeometryShaders,
            ComputeShaders,
            MeshShaders,
            AmplificationShaders,
        ]
    };

    fn is_table(self) -> bool {
        !matches!(self, Self::Strings | Self::Lists | Self::Bytes)
    }
}

/// Whether a part has one of the tables that describe graphics and compute entry points.
pub(super) fn has_stage_tables(part: &[u8]) -> bool {
    let count = (word(part, 4) as usize).min(Section::ORDER.len());
    (0..count).any(|index| word(part, word(part, 8 + 4 * index) as usize) >= Section::SignatureElements as u32)
}

#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, u32>,
    /// Of a table, in bytes.
    stride: u32,
}

impl Pool {
    fn add(&mut self, item: Vec<u8>, may_share: bool) -> u32 {
        let end = self.bytes.len() as u32;
        if let Some(&offset) = self.offsets.get(&item).filter(|_| may_share) {
            return offset;
        }
        self.bytes.extend_from_slice(&item);
        self.offsets.insert(item, end);
        end
    }
}

/// Everything stands where it was first added, so the order of the calls decides the bytes.
pub(super) struct Tables {
    /// By code, from 1.
    pools: [Pool; Section::AmplificationShaders as usize],
    shares_records: bool,
}

impl Tables {
    pub(super) fn new(shares_records: bool) -> Self {
        let mut tables = Self { pools: Default::default(), shares_records };
        tables.string("");
        tables
    }

    fn pool(&mut self, section: Section) -> &mut Pool {
        &mut self.pools[section as usize - 1]
    }

    pub(super) fn string(&mut self, text: impl AsRef<[u8]>) -> u32 {
        self.pool(Section::Strings).add([text.as_ref(), b"\0"].concat(), true)
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> u32 {
        self.pool(Section::Bytes).add(bytes.to_vec(), true)
    }

    pub(super) fn list(&mut self, items: &[u32]) -> u32 {
        let mut list = Vec::new();
        put(&mut list, &[items.len() as u32]);
        put(&mut list, items);
        self.pool(Section::Lists).add(list, true) / 4
    }

    pub(super) fn list_or_null(&mut self, items: &[u32]) -> u32 {
        if items.is_empty() { NULL } else { self.list(items) }
    }

    /// A table's records all have the same number of words, which is not 0.
    pub(super) fn record(&mut self, table: Section, words: &[u32]) -> u32 {
        let mut record = Vec::new();
        let may_share = self.shares_records;
        put(&mut record, words);
        let pool = self.pool(table);
        pool.stride = record.len() as u32;
        pool.add(record, may_share) / pool.stride
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let sections = Section::ORDER.map(|section| (section, &self.pools[section as usize - 1]));
        let sections = sections.iter().filter(|(_, pool)| !pool.bytes.is_empty());
        let start = out.len();
        let count = sections.clone().count();
        put(out, &[VERSION, count as u32]);
        let offsets = out.len();
        out.resize(offsets + 4 * count, 0);
        for (index, &(section, pool)) in sections.enumerate() {
            let offset = out.len() - start;
            patch(out, offsets + 4 * index, offset);
            put(out, &[section as u32, 0]);
            let contents = out.len();
            if section.is_table() {
                put(out, &[pool.bytes.len() as u32 / pool.stride, pool.stride]);
            }
            out.extend_from_slice(&pool.bytes);
            pad(out, contents);
            let size = out.len() - contents;
            patch(out, contents - 4, size);
        }
    }
}
