//! The nodes of work graphs. A node runs in groups, as a compute shader does, and all records lie in one shared variable.
//!
//! In an array of outputs, those at even indices exist. The last group is the one that finishes sharing the input.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Stage;
use super::compute::{Compute, Dispatch, GROUP_SIZE};
use crate::interpreter::Result;
use crate::interpreter::memory::{Bytes, Contents};
use crate::interpreter::module::{Library, Module, Storage, Type, Variable};
use crate::interpreter::operations::Call;
use crate::interpreter::resources::Resources;
use crate::interpreter::value::{Pointer, Scalar, ScalarType, Value};

/// Tags of an entry point's properties.
const LAUNCH: i64 = 13;
const MAX_RECURSION: i64 = 19;
/// What one group may allocate.
const OUTPUT_BYTES: usize = 1 << 18;
const BYTE: ScalarType = ScalarType::Int(8);

pub struct Launch {
    pub dispatch: Dispatch,
    /// The records, one after the other. The node may change them.
    pub input: Vec<u8>,
    /// How many there are; `None` for all that `input` holds. An empty record counts as a word.
    pub count: Option<u32>,
}

/// What a group or a thread has handed to an output at once.
#[derive(Debug)]
pub struct Sent {
    /// The position among the outputs, and the index in an array of them.
    pub node: [u32; 2],
    pub count: u32,
    /// The annotations of the node's handle and of the records' handle, which are zeros for an empty output.
    pub flags: [u32; 2],
    pub is_complete: bool,
    pub bytes: Vec<Scalar>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// By group, then by node, and there the group's before that of each thread.
    pub sent: Vec<Sent>,
    /// The operation and the flags of each barrier, as the waves pass them.
    pub barriers: Vec<(String, Vec<u64>)>,
}

pub fn is_node(library: &Library, name: &str) -> bool {
    library.function(name).is_some_and(|function| function.entry.properties.contains_key(&LAUNCH))
}

impl Launch {
    pub fn run(&mut self, library: &mut Library, name: &str, resources: &mut Resources) -> Result<Outcome> {
        let name = library.function(name).ok_or("there is no such node")?.entry.function.clone();
        let function = library.functions.iter_mut().find(|it| it.entry.function == name).expect("it was just found");
        let Some(&[x, y, z]) = function.entry.properties.get(&GROUP_SIZE).map(Vec::as_slice) else {
            return Err("a node has no size of its group".into());
        };
        let size = [x as u32, y as u32, z as u32];
        let dispatch = self.dispatch;
        let mut done = Outcome::default();
        for (number, compute) in (1..).zip(dispatch.each_group(size)) {
            function.variables.push(self.records());
            let module = &*function;
            let stage = &mut Node {
                compute,
                launch: self,
                variable: module.variables.len() - 1,
                recursion: module.entry.properties.get(&MAX_RECURSION).map_or(0, |depth| depth[0] as u32),
                is_last: number == dispatch.groups.iter().product::<u32>(),
                end: (self.input.len() + 1).next_multiple_of(8),
                batches: BTreeMap::new(),
                keys: BTreeMap::new(),
                calls: BTreeMap::new(),
                barriers: &mut done.barriers,
            };
            let outcome = dispatch.run_group(module, size, stage, resources);
            let batches = std::mem::take(&mut stage.batches);
            let outcome = outcome.and_then(|memory| self.collect(module, memory, batches));
            function.variables.pop();
            done.sent.extend(outcome?);
        }
        Ok(done)
    }

    fn records(&self) -> Variable {
        let mut bytes = Bytes::undefined(self.input.len() + OUTPUT_BYTES);
        for (offset, &byte) in self.input.iter().enumerate() {
            bytes.initialise(offset, &Type::Scalar(BYTE), &Scalar::new(BYTE, byte.into()).into());
        }
        Variable {
            name: "the records".into(),
            storage: Storage::GroupShared,
            initial: Rc::new(bytes),
            element_bytes: 1,
        }
    }

    fn collect(&mut self, module: &Module, mut memory: Contents, batches: BTreeMap<Key, Batch>) -> Result<Vec<Sent>> {
        let mut memory = memory.alone(&module.variables);
        let variable = module.variables.len() - 1;
        let mut byte = |offset: usize| memory.load(Pointer { variable, offset: offset as i64 }, BYTE);
        for (offset, input) in self.input.iter_mut().enumerate() {
            *input = byte(offset)?.defined("a stored result")? as u8;
        }
        let sent = |Batch { sent, place }| Ok(Sent { bytes: place.map(&mut byte).collect::<Result<_>>()?, ..sent });
        batches.into_values().map(sent).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    node: [u32; 2],
    /// `None` for the group.
    thread: Option<usize>,
    /// How many calls for this node came before.
    earlier: usize,
}

struct Batch {
    sent: Sent,
    place: std::ops::Range<usize>,
}

struct Node<'a> {
    compute: Compute,
    launch: &'a Launch,
    variable: usize,
    recursion: u32,
    is_last: bool,
    /// Of the records that have been allocated.
    end: usize,
    batches: BTreeMap<Key, Batch>,
    /// By where their records start.
    keys: BTreeMap<u32, Key>,
    /// How often each thread has sent to each node, for itself and for its group.
    calls: BTreeMap<(usize, [u32; 2], bool), usize>,
    barriers: &'a mut Vec<(String, Vec<u64>)>,
}

/// A node, or some records. As a value it is these words in order.
#[derive(Clone, Copy, Default)]
struct Handle {
    node: [u32; 2],
    start: u32,
    count: u32,
    /// From the annotation.
    flags: u32,
    record_bytes: u32,
}

impl Handle {
    fn value(self) -> Value {
        let Self { node: [position, index], start, count, flags, record_bytes } = self;
        Value::aggregate([position, index, start, count, flags, record_bytes].map(Scalar::word))
    }

    /// The first argument.
    fn of(call: &Call) -> Result<Self> {
        let word = |index| Ok::<_, String>(call.arguments[0].member(index)?.scalar()?.defined("a handle")? as u32);
        let handle = Self {
            node: [word(0)?, word(1)?],
            start: word(2)?,
            count: word(3)?,
            flags: word(4)?,
            record_bytes: word(5)?,
        };
        match handle.flags {
            0 if !call.name.starts_with("Annotate") => Err("a handle is used without its annotation".into()),
            _ => Ok(handle),
        }
    }
}

impl Stage for Node<'_> {
    fn operation(&mut self, call: &Call, thread: usize) -> Result<Option<Value>> {
        let number = |index| Ok::<_, String>(call.scalar(index)?.defined("a number of or an index to records")? as u32);
        Ok(Some(match call.name {
            "CreateNodeInputRecordHandle" => Handle { count: u32::MAX, ..Handle::default() }.value(),
            "CreateNodeOutputHandle" => Handle { node: [number(0)?, 0], ..Handle::default() }.value(),
            "IndexNodeHandle" => Handle { node: [Handle::of(call)?.node[0], number(1)?], ..Handle::default() }.value(),
            "AnnotateNodeHandle" | "AnnotateNodeRecordHandle" => self.annotated(call)?.value(),
            "AllocateNodeOutputRecords" | "IncrementOutputCount" => self.send(call, number(1)?, thread)?.value(),
            "GetNodeRecordPtr" => match (Handle::of(call)?, number(1)?) {
                (records, index) if index >= records.count => Value::Nothing,
                (records, index) => {
                    let offset = i64::from(records.start) + i64::from(index) * i64::from(records.record_bytes);
                    Value::Pointer(Pointer { variable: self.variable, offset })
                }
            },
            "OutputComplete" => {
                self.batch(Handle::of(call)?).ok_or("no output is completed")?.is_complete = true;
                Value::Nothing
            }
            "GetInputRecordCount" => Scalar::word(Handle::of(call)?.count).into(),
            "NodeOutputIsValid" => Scalar::boolean(Handle::of(call)?.node[1] % 2 == 0).into(),
            "FinishedCrossGroupSharing" => Scalar::boolean(self.is_last).into(),
            "GetRemainingRecursionLevels" => Scalar::word(self.recursion).into(),
            _ => return self.compute.operation(call, thread),
        }))
    }

    fn barrier(&mut self, call: &Call) {
        let flags = call.arguments.iter().filter_map(|argument| argument.scalar().ok()).map(|flags| flags.bits);
        self.barriers.push((call.name.to_owned(), flags.collect()));
    }

    fn describe(&self, thread: usize) -> String {
        self.compute.describe(thread)
    }
}

impl Node<'_> {
    fn batch(&mut self, records: Handle) -> Option<&mut Sent> {
        self.batches.get_mut(self.keys.get(&records.start)?).map(|batch| &mut batch.sent)
    }

    fn annotated(&mut self, call: &Call) -> Result<Handle> {
        let word = |index| Ok::<_, String>(call.arguments[1].member(index)?.scalar()?.bits as u32);
        let mut handle = Handle { flags: word(0)?, record_bytes: word(1)?, ..Handle::of(call)? };
        if handle.count == u32::MAX {
            let record_bytes = if handle.record_bytes == 0 { 4 } else { handle.record_bytes };
            handle.count = self.launch.count.unwrap_or(u32::MAX).min(self.launch.input.len() as u32 / record_bytes);
        } else if let Some(sent) = self.batch(handle).filter(|_| call.name == "AnnotateNodeRecordHandle") {
            sent.flags[1] = handle.flags;
        }
        Ok(handle)
    }

    /// All threads make the call for their group's records, and get the same ones.
    fn send(&mut self, call: &Call, count: u32, thread: usize) -> Result<Handle> {
        let Handle { node, flags, record_bytes, .. } = Handle::of(call)?;
        let per_thread = call.scalar(2)?.bits == 1;
        let calls = self.calls.entry((thread, node, per_thread)).or_default();
        let key = Key { node, thread: per_thread.then_some(thread), earlier: std::mem::replace(calls, *calls + 1) };
        let batch = self.batches.entry(key).or_insert_with(|| {
            let place = self.end..self.end + count as usize * record_bytes as usize;
            self.end = (place.end + 1).next_multiple_of(8);
            let sent = Sent { node, count, flags: [flags, 0], is_complete: record_bytes == 0, bytes: Vec::new() };
            Batch { sent, place }
        });
        if batch.sent.count != count {
            return Err("the threads of a group ask for different numbers of records".into());
        }
        if batch.place.end > self.launch.input.len() + OUTPUT_BYTES {
            return Err("there is no room for so many records".into());
        }
        self.keys.insert(batch.place.start as u32, key);
        Ok(Handle { node, start: batch.place.start as u32, count, ..Handle::default() })
    }
}
