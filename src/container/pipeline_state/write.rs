//! Writes `PSV0` from a program. Validators up to 1.8 compare its bytes, so the order in every table is DXC's.

use smallvec::SmallVec;

use super::{BINDING_BYTES, Binding, ELEMENT_BYTES, INFO_BYTES};
use crate::container::bytes::{pad, patch, put};
use crate::container::signature::component_code;
use crate::dxil::{
    self, Entry, Program, SIGNATURE_ROWS, STREAMS, SemanticKind, ShaderFlags, SignatureElement, Signatures, WaveSize,
};
use crate::llvm::{DataLayout, Module};
use crate::target::{Stage, Target};

/// The version of `PSV0` that goes with the target's validator version.
pub(crate) fn version_for(target: Target) -> usize {
    [1, 6, 8, 10].into_iter().filter(|&minor| target.has_validator(minor)).count()
}

/// Appends the part. `version` is at most that of [`version_for`].
pub(crate) fn write(out: &mut Vec<u8>, module: &Module, program: &Program, entry: &Entry, version: usize) {
    let shape = Shape::new(program, entry);
    let start = out.len() + 4;
    put(out, &[INFO_BYTES[version] as u32]);
    write_info(out, module, entry, &shape, version);
    out.truncate(start + INFO_BYTES[version]);
    write_bindings(out, program, version);
    if version >= 1 {
        write_strings(out, entry, version);
        write_elements(out, &entry.signatures, program.target);
        write_dependencies(out, &shape, &program.view_id_state);
    }
}

/// How many registers each signature spans, which sizes the tables of dependencies.
struct Shape {
    stage: Stage,
    uses_view_id: bool,
    input: u8,
    outputs: [u8; STREAMS],
    patch: u8,
}

impl Shape {
    fn new(program: &Program, entry: &Entry) -> Self {
        let registers = |elements: &[SignatureElement], stream: usize| {
            let in_stream = elements.iter().filter(|element| element.stream as usize == stream);
            in_stream.filter_map(|element| Some(element.start?.0.wrapping_add(element.rows))).max().unwrap_or(0) as u8
        };
        let Signatures { input, output, patch } = &entry.signatures;
        Self {
            stage: entry.stage,
            uses_view_id: program.flags.contains(ShaderFlags::VIEW_ID),
            input: registers(input, 0),
            outputs: std::array::from_fn(|stream| registers(output, stream)),
            patch: if entry.has_patch_signature() { registers(patch, 0) } else { 0 },
        }
    }
}

/// The three signatures, each cut to what a byte can count.
fn lists(signatures: &Signatures) -> [&[SignatureElement]; 3] {
    [&signatures.input, &signatures.output, &signatures.patch].map(|list| &list[..list.len().min(u8::MAX.into())])
}

fn elements(signatures: &Signatures) -> impl Iterator<Item = &SignatureElement> {
    lists(signatures).into_iter().flatten()
}

/// The bytes that an element's name takes in the string table. System values share the empty string at its start.
fn name_bytes(element: &SignatureElement) -> u32 {
    if element.kind == SemanticKind::Arbitrary && !element.name.is_empty() { element.name.len() as u32 + 1 } else { 0 }
}

/// Writes the facts of the latest version.
fn write_info(out: &mut Vec<u8>, module: &Module, entry: &Entry, shape: &Shape, version: usize) {
    let has_threads = matches!(entry.stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
    let needs_size = entry.stage == Stage::Mesh || (has_threads && version >= 4);
    let group_shared = if needs_size { group_shared_bytes(module) } else { 0 };
    put(out, &stage_facts(entry, group_shared));
    let lanes = entry.wave_size.and_then(WaveSize::range).filter(|_| entry.stage == Stage::Compute);
    put(out, &lanes.unwrap_or([0, u32::MAX]));

    out.extend([entry.stage.code() as u8, shape.uses_view_id.into()]);
    out.extend(match entry.stage {
        Stage::Geometry => (entry.geometry.max_vertices as u16).to_le_bytes(),
        Stage::Mesh => [shape.patch, entry.mesh.topology.code() as u8],
        _ => [shape.patch, 0],
    });
    out.extend(lists(&entry.signatures).map(|list| list.len() as u8));
    out.push(shape.input);
    out.extend(shape.outputs);

    put(out, &if has_threads { entry.threads } else { [0; 3] });
    let entry_name = 1 + elements(&entry.signatures).map(name_bytes).sum::<u32>();
    put(out, &[entry_name, group_shared]);
}

/// Four words whose meaning depends on the stage.
fn stage_facts(entry: &Entry, group_shared: u32) -> [u32; 4] {
    let Entry { signatures, tessellation, geometry, mesh, .. } = entry;
    let writes =
        |kinds: &[SemanticKind]| u32::from(signatures.output.iter().any(|output| kinds.contains(&output.kind)));
    let position = writes(&[SemanticKind::Position]);
    let points = tessellation.input_control_points;
    let domain = tessellation.domain.code();
    match entry.stage {
        Stage::Vertex => [position, 0, 0, 0],
        Stage::Hull => [points, tessellation.output_control_points, domain, tessellation.output_primitive.code()],
        Stage::Domain => [points, position, domain, 0],
        Stage::Geometry => [geometry.input_primitive, geometry.topology.code(), geometry.stream_mask.max(1), position],
        Stage::Pixel => {
            let depth = writes(&[SemanticKind::Depth, SemanticKind::DepthLessEqual, SemanticKind::DepthGreaterEqual]);
            [depth | u32::from(signatures.input.iter().any(SignatureElement::varies_by_sample)) << 8, 0, 0, 0]
        }
        Stage::Mesh => [group_shared, 0, entry.payload_size, mesh.max_vertices & 0xffff | mesh.max_primitives << 16],
        Stage::Amplification => [entry.payload_size, 0, 0, 0],
        _ => [0; 4],
    }
}

fn group_shared_bytes(module: &Module) -> u32 {
    DataLayout::or_default(module)
        .map_or(0, |layout| dxil::group_shared_bytes(module, &layout, module.globals.ids()) as u32)
}

fn write_bindings(out: &mut Vec<u8>, program: &Program, version: usize) {
    put(out, &[program.resources.len() as u32]);
    if !program.resources.is_empty() {
        put(out, &[if version >= 2 { BINDING_BYTES + 8 } else { BINDING_BYTES }]);
    }
    for resource in program.resources.iter() {
        let Binding { ty, space, first, last } = Binding::of(resource);
        put(out, &[ty.code(), space, first, last]);
        if version >= 2 {
            put(out, &[resource.ty.kind.code(), resource.has_atomic64_use.into()]);
        }
    }
}

fn write_strings(out: &mut Vec<u8>, entry: &Entry, version: usize) {
    put(out, &[0]);
    let start = out.len();
    out.push(0);
    let names = elements(&entry.signatures).filter(|element| name_bytes(element) != 0).map(|element| &element.name);
    for name in names.chain((version >= 3).then_some(&entry.name)) {
        out.extend_from_slice(name.as_bytes());
        out.push(0);
    }
    pad(out, start);
    let size = out.len() - start;
    patch(out, start - 4, size);
}

/// Writes the table of semantic indices, in which equal runs are shared, and then the elements.
fn write_elements(out: &mut Vec<u8>, signatures: &Signatures, target: Target) {
    let mut indices = SmallVec::<[u32; 32]>::new();
    let mut records = SmallVec::<[[u32; 4]; 32]>::new();
    let mut next_name = 1;
    for element in elements(signatures) {
        let run = &element.indices[..element.indices.len().min(SIGNATURE_ROWS as usize)];
        // An element with more rows than indices shares none.
        let rows = run.len().max(element.rows as usize).max(1);
        let first_index = indices.windows(rows).position(|found| found == run).unwrap_or_else(|| {
            indices.extend_from_slice(run);
            indices.len() - run.len()
        });
        let name = if name_bytes(element) == 0 { 0 } else { next_name };
        next_name += name_bytes(element);
        let [place, meaning] = element_fields(element, target).map(u32::from_le_bytes);
        records.push([name, first_index as u32, place, meaning]);
    }
    put(out, &[indices.len() as u32]);
    put(out, &indices);
    if !records.is_empty() {
        put(out, &[ELEMENT_BYTES]);
        put(out, records.as_flattened());
    }
}

fn element_fields(element: &SignatureElement, target: Target) -> [[u8; 4]; 2] {
    const ALLOCATED: u8 = 0x40;
    let (row, column) = element.start.map_or((0, 0), |(row, column)| (row as u8, ALLOCATED | column << 4));
    let dynamic_and_stream = element.dynamic_mask & 0xf | (element.stream as u8 & 3) << 4;
    [
        [element.rows as u8, row, element.columns & 0xf | column, element.kind.code() as u8],
        [component_code(element.component, target) as u8, element.interpolation.code() as u8, dynamic_and_stream, 0],
    ]
}

/// Words that `!dx.viewIdState` gives for a mask or a table, and how many of them the part has room for.
type Table<'a> = (&'a [u32], usize);

/// The metadata has each signature's mask beside its table and counts scalars. The part has all the masks first, and
/// counts whole registers. What the metadata lacks is zero.
fn dependencies<'a>(shape: &Shape, state: &mut ViewIdState<'a>) -> impl Iterator<Item = Table<'a>> + use<'a> {
    let mut masks = SmallVec::<[Table; STREAMS]>::new();
    let mut tables = SmallVec::<[Table; STREAMS]>::new();
    let input_scalars = state.count();
    let inputs = if shape.stage == Stage::Mesh { 0 } else { shape.input };
    let streams = &shape.outputs[..if shape.stage == Stage::Geometry { STREAMS } else { 1 }];
    let patch = matches!(shape.stage, Stage::Hull | Stage::Mesh).then_some(&shape.patch);
    let mut output_scalars = 0;
    for &registers in streams.iter().chain(patch) {
        output_scalars = state.count();
        masks.push(state.table((1, shape.uses_view_id.into()), (output_scalars, registers)));
        tables.push(state.table((input_scalars, 4 * usize::from(inputs)), (output_scalars, registers)));
    }
    if shape.stage == Stage::Domain {
        let patch_scalars = state.count();
        tables.push(state.table((patch_scalars, 4 * usize::from(shape.patch)), (output_scalars, shape.outputs[0])));
    }
    masks.into_iter().chain(tables)
}

/// Whether `!dx.viewIdState` is absent, or has the words that its counts promise and the part has room for them.
pub(crate) fn has_whole_dependencies(program: &Program, entry: &Entry) -> bool {
    let mut state = ViewIdState { left: &program.view_id_state, is_short: false };
    let fits = dependencies(&Shape::new(program, entry), &mut state).all(|(words, room)| words.len() <= room);
    program.view_id_state.is_empty() || (fits && !state.is_short)
}

fn write_dependencies(out: &mut Vec<u8>, shape: &Shape, state: &[u32]) {
    for (words, room) in dependencies(shape, &mut ViewIdState { left: state, is_short: false }) {
        let end = out.len() + 4 * room;
        put(out, words);
        out.resize(end, 0);
    }
}

/// What is left of the metadata's words.
struct ViewIdState<'a> {
    left: &'a [u32],
    is_short: bool,
}

impl<'a> ViewIdState<'a> {
    fn take(&mut self, count: usize) -> &'a [u32] {
        let (taken, rest) = self.left.split_at(count.min(self.left.len()));
        self.is_short |= taken.len() < count;
        self.left = rest;
        taken
    }

    fn count(&mut self) -> usize {
        self.take(1).first().map_or(0, |&count| count as usize)
    }

    /// A table has a row for each source, with a bit for each output. Each pair is the metadata's count and the part's.
    fn table(&mut self, (rows, room): (usize, usize), (scalars, registers): (usize, u8)) -> Table<'a> {
        let room = room * usize::from(registers).div_ceil(8);
        (self.take(if room == 0 { 0 } else { rows.saturating_mul(scalars.div_ceil(32)) }), room)
    }
}
