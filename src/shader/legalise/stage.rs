//! Refuses what breaks the rules of hull, domain, geometry, mesh and amplification shaders.
//!
//! It looks at the finished code, since the rules are about that: a call in a loop that was unrolled counts many times.

use crate::arena::Arena;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Origin, Result};
use crate::dxil::limits::MESH_PAYLOAD_BYTES;
use crate::dxil::{Entry, Op, PrimitiveTopology, SemanticKind, SignatureAccess, SignatureKind, TessellatorDomain};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::Stage;

pub(super) fn check(shader: &Shader, functions: &[Live], entries: &[Entry]) -> Result<()> {
    let owners = shader.entry_positions(functions.iter().map(|function| function.header));
    for (function, owner) in functions.iter().zip(owners) {
        let Some(entry) = owner.and_then(|position| entries.get(position)) else { continue };
        if entry.stage == Stage::Node {
            super::node::check(shader, function, entry)?;
        }
        let gives_patch_constants = shader.is_patch_constant_function(function.header);
        let outputs = match entry.stage {
            Stage::Hull => gives_patch_constants.then_some(SignatureKind::Patch),
            Stage::Domain | Stage::Geometry | Stage::Mesh | Stage::Amplification => Some(SignatureKind::Output),
            Stage::Vertex | Stage::Pixel if !shader.signature_variables.is_empty() => None,
            _ => continue,
        };
        let at_start = |error: Diagnostic| error.or_at(function.header.origin);
        let calls: Vec<_> = function.instructions().filter_map(|value| Call::of(function, value)).collect();
        calls.iter().try_for_each(|call| indices(call, entry).map_err(|error| error.or_at(call.origin)))?;
        match entry.stage {
            Stage::Mesh => output_counts(function, &calls)?,
            Stage::Amplification => dispatch(function, &calls)?,
            _ => {}
        }
        if !gives_patch_constants {
            properties(entry, shader).map_err(at_start)?;
            let dispatch = calls.iter().find(|call| call.op == Op::DispatchMesh);
            payload(entry, shader)
                .map_err(|error| error.or_at(dispatch.map_or(function.header.origin, |it| it.origin)))?;
        }
        outputs.map_or(Ok(()), |outputs| system_values(entry, outputs, &calls)).map_err(at_start)?;
    }
    Ok(())
}

struct Call<'a> {
    function: &'a Function,
    value: Value,
    op: Op,
    origin: Origin,
}

impl<'a> Call<'a> {
    fn of(function: &'a Function, value: Value) -> Option<Self> {
        let Inst { kind: Kind::Op(op, _), origin, .. } = function[value] else { return None };
        Some(Self { function, value, op, origin })
    }

    fn constant(&self, position: usize) -> Option<u64> {
        self.function.constant(*self.function.operands(self.value).get(position)?)
    }

    fn block(&self) -> BlockId {
        self.function[self.value].block
    }
}

fn properties(entry: &Entry, shader: &Shader) -> Result<()> {
    let refuse = |cause| Err(BadStage { stage: entry.stage.name(), cause }.into());
    let has_streams = entry.signatures.output.iter().any(|output| output.stream > 0);
    if has_streams && entry.geometry.topology != PrimitiveTopology::PointList {
        return refuse("several streams must all be of points");
    }
    if has_streams && shader.target.stage == Stage::Library {
        return refuse("in a library it can have only one stream");
    }
    crate::validate::stage_properties(entry)
}

fn payload(entry: &Entry, shader: &Shader) -> Result<()> {
    let refuse = |cause| Err(BadStage { stage: entry.stage.name(), cause }.into());
    if u64::from(entry.payload_size) > MESH_PAYLOAD_BYTES {
        return refuse("its payload has more than 16,384 bytes");
    }
    // These validators compare the payload's size with that of a pointer.
    if entry.stage == Stage::Amplification && entry.payload_size < 4 && !shader.target.has_validator(9) {
        return refuse("validators before 1.9 take no payload of less than 4 bytes");
    }
    Ok(())
}

/// Constant vertices, rows, components and streams must exist.
fn indices(call: &Call, entry: &Entry) -> Result<()> {
    let below = |what, position, count: u32| match call.constant(position) {
        Some(index) if index >= count.into() => Err(StageIndex { what, index, count }.into()),
        _ => Result::Ok(()),
    };
    if let Some(signature) = SignatureAccess::signature_of(call.op)
        && let Some(element) = call.constant(0).and_then(|id| entry.signatures[signature].get(id as usize))
    {
        below("row", 1, element.rows)?;
    }
    let tessellation = &entry.tessellation;
    match (call.op, entry.stage) {
        (Op::LoadInput, Stage::Geometry) => below("vertex", 3, entry.geometry.input_vertices()),
        (Op::LoadInput, Stage::Hull | Stage::Domain) => below("control point", 3, tessellation.input_control_points),
        (Op::DomainLocation, _) => {
            below("coordinate", 0, if tessellation.domain == TessellatorDomain::Quad { 2 } else { 3 })
        }
        _ => Ok(()),
    }
}

/// Every component of a system value must be written somewhere.
fn system_values(entry: &Entry, signature: SignatureKind, calls: &[Call]) -> Result<()> {
    let elements = &entry.signatures[signature];
    let mut written = vec![0u8; elements.len()];
    let is_store = |call: &&Call| {
        SignatureAccess::signature_of(call.op) == Some(signature) && call.function[call.value].kind.has_effect()
    };
    for call in calls.iter().filter(is_store) {
        if let Some(columns) = call.constant(0).and_then(|id| written.get_mut(id as usize)) {
            *columns |= call.constant(2).map_or(0, |column| 1 << (column % 4));
        }
    }
    let mut required = elements.iter().zip(written).filter(|(element, _)| element.kind != SemanticKind::Arbitrary);
    match required.find(|(element, columns)| columns.count_ones() < element.columns.into()) {
        Some((element, _)) => Err(UnwrittenOutput { semantic: element.kind.name() }.into()),
        None => Ok(()),
    }
}

/// The call of `op`, which may stand only once.
fn only_call<'a>(calls: &'a [Call], op: Op) -> Result<Option<&'a Call<'a>>> {
    let mut found = calls.iter().filter(|call| call.op == op);
    match (found.next(), found.next()) {
        (_, Some(second)) => Err(misplaced(op, "is called more than once", second.origin)),
        (first, None) => Ok(first),
    }
}

fn misplaced(op: Op, cause: &'static str, origin: Origin) -> Diagnostic {
    MeshCall { operation: op.name(), cause }.at(origin)
}

fn output_counts(function: &Function, calls: &[Call]) -> Result<()> {
    let counts = only_call(calls, Op::SetMeshOutputCounts)?;
    // As the validator does, this goes by blocks, and not by the order within one.
    let follows_counts = |write: &Call| counts.is_some_and(|counts| function.dominates(counts.block(), write.block()));
    let is_write = |call: &&Call| matches!(call.op, Op::StoreVertexOutput | Op::StorePrimitiveOutput | Op::EmitIndices);
    calls.iter().filter(is_write).find(|write| !follows_counts(write)).map_or(Ok(()), |write| {
        Err(misplaced(Op::SetMeshOutputCounts, "is not called on every way to this output", write.origin))
    })
}

fn dispatch(function: &Function, calls: &[Call]) -> Result<()> {
    let Some(call) = only_call(calls, Op::DispatchMesh)? else {
        return Err(misplaced(Op::DispatchMesh, "is never called", function.header.origin));
    };
    let mut is_seen = Arena::filled(function.blocks.len(), false);
    is_seen[call.block()] = true;
    let mut pending = vec![BlockId::ENTRY];
    while let Some(block) = pending.pop() {
        if std::mem::replace(&mut is_seen[block], true) {
            continue;
        }
        if function[block].outgoing.is_empty() {
            return Err(misplaced(Op::DispatchMesh, "is not called on every way through the shader", call.origin));
        }
        pending.extend(function[block].outgoing.iter().map(|edge| function[edge].to));
    }
    Ok(())
}
