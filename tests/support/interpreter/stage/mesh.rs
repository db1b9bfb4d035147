//! Mesh and amplification shaders. They run as a compute shader's groups do, and each group hands something on.

use std::collections::BTreeMap;

use super::Stage;
use super::compute::{Compute, Dispatch};
use crate::interpreter::memory::Memory;
use crate::interpreter::module::{Module, Type};
use crate::interpreter::operations::Call;
use crate::interpreter::resources::Resources;
use crate::interpreter::value::{Scalar, ScalarType, Value};
use crate::interpreter::{Result, read, whole};

/// Tags of an entry point's properties. Their numbers start with the size of a group.
pub const STATES: [i64; 2] = [9, 10];

/// What a mesh shader is given.
pub struct Given<'a> {
    pub view: u32,
    /// Gives the scalars of the payload in order, each time that it is called with all their types.
    pub payload: &'a dyn Fn(&[ScalarType]) -> Vec<Scalar>,
}

/// What one group hands on.
#[derive(Debug, Default)]
pub struct Handed {
    /// The counts of a mesh, or the grid of a dispatch.
    pub counts: Vec<Scalar>,
    pub payload: Vec<Scalar>,
    /// The last value that was written to each.
    pub outputs: BTreeMap<Output, Scalar>,
}

/// One scalar of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Output {
    Vertex { index: u64, cell: [u64; 3] },
    Primitive { index: u64, cell: [u64; 3] },
    Corner { primitive: u64, corner: usize },
}

impl Handed {
    pub fn scalars(&self) -> impl Iterator<Item = &Scalar> {
        self.counts.iter().chain(&self.payload).chain(self.outputs.values())
    }
}

pub fn is_mesh_stage(listing: &str) -> bool {
    ["!{!\"ms\", i32 6", "!{!\"as\", i32 6"].iter().any(|model| listing.contains(model))
}

/// Runs the shader in `listing`, and gives what each group hands on.
pub fn run(dispatch: &Dispatch, listing: &str, given: &Given, resources: &mut Resources) -> Result<Vec<Handed>> {
    let module = &read::module(listing)?;
    let state = STATES.iter().find_map(|tag| module.entry.properties.get(tag)).map(Vec::as_slice);
    let Some(&[x, y, z, ref rest @ ..]) = state else { return Err("it is no mesh or amplification shader".into()) };
    // A mesh shader's state goes on with its two counts and its topology, which is 1 for lines.
    let corners = if rest.get(2) == Some(&1) { 2 } else { 3 };
    let run_group = |compute: Compute| {
        let size = compute.size;
        let mut mesh = Mesh { compute, module, given, corners, handed: Handed::default() };
        dispatch.run_group(module, size, &mut mesh, resources).map(|_| mesh.handed)
    };
    dispatch.each_group([x, y, z].map(|side| side as u32)).map(run_group).collect()
}

struct Mesh<'a> {
    compute: Compute,
    module: &'a Module,
    given: &'a Given<'a>,
    corners: usize,
    handed: Handed,
}

impl Stage for Mesh<'_> {
    fn operation(&mut self, call: &Call, thread: usize) -> Result<Option<Value>> {
        let number = |position| call.scalar(position)?.defined("the place of an output");
        let cell = || Ok::<_, String>([number(0)?, number(1)?, number(2)?]);
        let outputs = &mut self.handed.outputs;
        match call.name {
            "ViewID" => return Ok(Some(Scalar::word(self.given.view).into())),
            "SetMeshOutputCounts" => self.handed.counts = vec![call.scalar(0)?, call.scalar(1)?],
            "StoreVertexOutput" => {
                outputs.insert(Output::Vertex { index: number(4)?, cell: cell()? }, call.scalar(3)?);
            }
            "StorePrimitiveOutput" => {
                outputs.insert(Output::Primitive { index: number(4)?, cell: cell()? }, call.scalar(3)?);
            }
            "EmitIndices" => {
                for corner in 0..self.corners {
                    outputs.insert(Output::Corner { primitive: number(0)?, corner }, call.scalar(1 + corner)?);
                }
            }
            _ => return self.compute.operation(call, thread),
        }
        Ok(Some(Value::Nothing))
    }

    fn payload_operation(&mut self, name: &str, arguments: &[Value], ty: &Type, memory: &mut Memory) -> Result<Value> {
        let pointer = whole::address(arguments.last().ok_or("an operation lacks its payload")?)?;
        let held = whole::load(memory, pointer, ty)?;
        match (name, self.module.entry.stage.as_str()) {
            ("GetMeshPayload", "ms") => {
                let types: Vec<_> = whole::scalars(&held).iter().map(|scalar| scalar.ty).collect();
                let filled = refilled(&held, &mut (self.given.payload)(&types).into_iter());
                whole::store(memory, pointer, ty, &filled)?;
                Ok(Value::Pointer(pointer))
            }
            // The last thread that comes here sees what all have written.
            ("DispatchMesh", "as") => {
                self.handed.counts = arguments.iter().flat_map(whole::scalars).collect();
                self.handed.payload = whole::scalars(&held);
                Ok(Value::Nothing)
            }
            _ => Err(format!("`{name}` does not belong to this stage")),
        }
    }

    fn describe(&self, thread: usize) -> String {
        self.compute.describe(thread)
    }
}

/// A value of the same shape, with the next of `scalars`.
fn refilled(value: &Value, scalars: &mut impl Iterator<Item = Scalar>) -> Value {
    match value {
        Value::Aggregate(parts) => Value::Aggregate(parts.iter().map(|part| refilled(part, scalars)).collect()),
        _ => scalars.next().map_or(Value::Nothing, Value::Scalar),
    }
}
