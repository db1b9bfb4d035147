//! An entry point's inputs and outputs. Each scalar of their variables is a *port*: part of a location, or of a built-in.
//!
//! ```text
//! layout(location = 1) out mat2 m;                  m[0] is LOC1.xy, and m[1] LOC2.xy
//! layout(location = 3) out float a;                 both are one element, LOC3.xyz
//! layout(location = 3, component = 1) out vec2 b;
//! ```

mod built_in;
mod elements;
mod input;
mod output;
mod places;

use std::ops::Range;

pub(super) use built_in::{pixel, read_built_in};
pub(super) use elements::Elements;
use hashbrown::HashSet;
pub(super) use input::{declare_inputs, interpolate};
pub(super) use output::{declare_output, write_outputs};

use super::context::Context;
use super::modes::Modes;
use super::{invalid, wrong_type};
use crate::diagnostic::{Origin, Result};
use crate::dxil::{ElementSource, Op, SignatureKind};
use crate::front::common::stage;
use crate::shader::{SignaturePort, SignatureVariable, Ty, Value};
use crate::spirv::grammar::{BuiltIn, Capability, StorageClass};
use crate::spirv::{Decorations, EntryPoint, Flags, Opcode, Type, TypeId, Use, Variable};
use crate::target::Stage;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A number of 64 bits takes this column and the next.
    Location { location: u32, column: u32 },
    /// `index` counts the built-in's scalars.
    BuiltIn { built_in: BuiltIn, index: u32 },
}

#[derive(Clone, Copy)]
pub(super) struct Port {
    pub role: Role,
    /// In bytes, within one vertex.
    pub offset: u32,
    pub ty: Ty,
    is_signed: bool,
    pub flags: Flags,
    stream: u32,
    pub signature: SignatureKind,
    /// Whether it lies in a vector of an array or a matrix, but not in the first.
    is_later_row: bool,
    /// Whether the entry point may touch it.
    pub is_used: bool,
    source: ElementSource,
}

impl Port {
    pub(super) fn built_in(&self) -> Option<BuiltIn> {
        if let Role::BuiltIn { built_in, .. } = self.role { Some(built_in) } else { None }
    }
}

/// An input or output variable.
#[derive(Clone)]
pub(super) struct Varying {
    pub variable: Variable,
    /// The length of the array, if the variable has an element for each vertex or primitive.
    pub vertices: Option<u32>,
    /// The type of that element, or else of the variable.
    pub element: TypeId,
    pub ports: Range<usize>,
    pub is_used: bool,
    /// Whether each use is an access chain, and the highest constant vertex that one of those names.
    pub is_only_indexed: bool,
    pub last_vertex: u32,
    /// Once it is declared, if it has one.
    pub address: Option<Value>,
}

impl Varying {
    pub(super) fn is_output(&self) -> bool {
        self.variable.class == StorageClass::Output
    }
}

#[derive(Default)]
pub(super) struct Interface {
    pub varyings: Vec<Varying>,
    pub ports: Vec<Port>,
    pub elements: Elements,
    pub modes: Modes,
    /// Of a tessellation shader's input patch.
    pub control_points: u32,
    /// The address of what an intersection shader reports.
    pub hit_attributes: Option<Value>,
    /// The address of a mesh's two counts.
    pub mesh_counts: Option<Value>,
}

impl Interface {
    /// `uses` are those of the entry point.
    pub(super) fn new(cx: &mut Context, entry: &EntryPoint, uses: &[Use]) -> Result<Self> {
        let module = cx.module;
        let modes = Modes::read(cx, entry)?;
        let mut interface = Self { modes, ports: Vec::with_capacity(32), ..Self::default() };
        let mut seen = HashSet::new();
        let used = uses.chunk_by(|one, other| one.id == other.id).map(|same| same[0].id);
        for id in module.interface(entry).iter().copied().chain(used) {
            let variable = module.variable(id)?;
            if matches!(variable.class, StorageClass::Input | StorageClass::Output) && seen.insert(id) {
                let at = module.definition(id).at;
                let own = &uses[uses.partition_point(|found| module.definition(found.id).at < at)..];
                let own = &own[..own.partition_point(|found| found.id == id)];
                interface.add(cx, variable, own).map_err(|error| error.or_at(variable.origin))?;
            }
        }
        interface.elements = Elements::new(cx, &interface.ports, &modes)?;
        Ok(interface)
    }

    fn add(&mut self, cx: &mut Context, variable: Variable, uses: &[Use]) -> Result<()> {
        let module = cx.module;
        let mut decorations = *module.decorations(variable.id);
        let is_output = variable.class == StorageClass::Output;
        let of_first_member = module.member_decorations(module.innermost(variable.pointee), 0).flags;
        decorations.flags |= of_first_member & (Flags::PATCH | Flags::PER_PRIMITIVE | Flags::PER_VERTEX);
        let (vertices, element) = match module[variable.pointee] {
            _ if !is_arrayed(cx.stage, is_output, &decorations) => (None, variable.pointee),
            Type::Array { element, length: Some(_) } => (cx.shared.types[variable.pointee].len, element),
            _ => return Err(invalid("an input or output that each vertex has is no array")),
        };
        let scalars = cx.shared.types.leaves(element)?.len();
        cx.limits().check_scalars((self.ports.len() + scalars) as u64)?;
        // A position that is declared is handed on, written or not, since the rasteriser needs one.
        let is_position = is_output && vertices.is_none() && decorations.built_in == Some(BuiltIn::Position);
        let is_used = !uses.is_empty() || variable.initializer.is_some() || is_position;
        let first = self.ports.len();
        let mut varying = Varying {
            variable,
            vertices,
            element,
            ports: first..first + scalars,
            is_used,
            is_only_indexed: true,
            last_vertex: 0,
            address: None,
        };
        let mut lister = Lister {
            cx,
            ports: &mut self.ports,
            is_output,
            is_used,
            origin: variable.origin,
            is_later_row: false,
            location: decorations.location,
        };
        lister.add(element, 0, &decorations)?;
        self.note_uses(cx, &mut varying, uses)?;
        self.varyings.push(varying);
        Ok(())
    }

    /// A block of built-ins declares more than most shaders use, and Direct3D would act on all that a signature has.
    fn note_uses(&mut self, cx: &Context, varying: &mut Varying, uses: &[Use]) -> Result<()> {
        let module = cx.module;
        let ports = &mut self.ports[varying.ports.clone()];
        let has_members =
            ports.iter().any(|port| port.built_in().is_some()) && !module.fields(varying.element).is_empty();
        let mut members = HashSet::new();
        let mut is_used_whole = varying.variable.initializer.is_some();
        for found in uses.iter().filter(|_| has_members || varying.vertices.is_some()) {
            let inst = module.instruction(found.at);
            let is_chain =
                matches!(inst.op, Opcode::AccessChain | Opcode::InBoundsAccessChain) && inst.operands.len() > 1;
            let index = |position| inst.operands.get(position).and_then(|&id| module.literal(id)).filter(|_| is_chain);
            varying.is_only_indexed &= is_chain;
            varying.last_vertex = varying.last_vertex.max(index(1).unwrap_or(0));
            match index(1 + usize::from(varying.vertices.is_some())) {
                Some(member) if has_members => _ = members.insert(member),
                _ => is_used_whole = true,
            }
        }
        for member in (0..module.fields(varying.element).len() as u32).filter(|_| has_members) {
            let is_offered = match module.member_decorations(varying.element, member).built_in {
                Some(BuiltIn::ClipDistance) => module.has_capability(Capability::ClipDistance),
                Some(BuiltIn::CullDistance) => module.has_capability(Capability::CullDistance),
                _ => true,
            };
            let range = cx.shared.types.shapes.member(cx.shared.types[varying.element].shape, member)?.range();
            ports[range]
                .iter_mut()
                .for_each(|port| port.is_used = members.contains(&member) || is_used_whole && is_offered);
        }
        Ok(())
    }

    pub(super) fn ports_of(&self, varying: &Varying) -> &[Port] {
        &self.ports[varying.ports.clone()]
    }
}

/// Whether the variable has an element for each vertex, or for each primitive of a mesh.
fn is_arrayed(stage: Stage, is_output: bool, decorations: &Decorations) -> bool {
    use BuiltIn::*;
    let is_of_vertex = match decorations.built_in {
        Some(built_in) => matches!(built_in, Position | PointSize | ClipDistance | CullDistance),
        None => !decorations.flags.contains(Flags::PATCH),
    };
    match (stage, is_output) {
        (Stage::Mesh, _) => is_output,
        (Stage::Hull, _) | (Stage::Domain | Stage::Geometry, false) => is_of_vertex,
        (Stage::Pixel, false) => decorations.flags.contains(Flags::PER_VERTEX),
        _ => false,
    }
}

/// Lists the ports of one variable, in the order of its scalars.
struct Lister<'l, 'a, 'b> {
    cx: &'l Context<'a, 'b>,
    ports: &'l mut Vec<Port>,
    is_output: bool,
    is_used: bool,
    origin: Origin,
    is_later_row: bool,
    /// The next that is free.
    location: Option<u32>,
}

impl Lister<'_, '_, '_> {
    fn add(&mut self, ty: TypeId, offset: u32, decorations: &Decorations) -> Result<()> {
        let module = self.cx.module;
        let types = &self.cx.shared.types;
        let facts = types[ty];
        if types.shapes[facts.shape].scalars == 0 {
            return Ok(());
        }
        if facts.numeric.is_some_and(|numeric| numeric.columns == 1) {
            return self.add_vector(ty, offset, decorations);
        }
        let is_struct = matches!(module[ty], Type::Struct(_));
        let parts = if is_struct { module.fields(ty).len() as u32 } else { facts.len.ok_or_else(wrong_type)? };
        for index in 0..parts {
            let own = if is_struct { *module.member_decorations(ty, index) } else { Decorations::default() };
            self.location = own.location.or(self.location);
            self.is_later_row = !is_struct && (index > 0 || self.is_later_row);
            let part = module.part(ty, index).ok_or_else(wrong_type)?;
            self.add(part, offset + types.shapes.member(facts.shape, index)?.offset, &own.or(decorations))?;
        }
        Ok(())
    }

    fn add_vector(&mut self, ty: TypeId, offset: u32, decorations: &Decorations) -> Result<()> {
        let numeric = self.cx.numeric(ty)?;
        let width = if numeric.bits == 64 { 2 } else { 1 };
        let first_column = decorations.component.unwrap_or(0) % 4 / width * width;
        for lane in 0..u32::from(numeric.rows) {
            let column = first_column + lane * width;
            let role =
                match (decorations.built_in, self.location, self.ports.last().map(|port| (port.role, port.offset))) {
                    (Some(built_in), _, Some((Role::BuiltIn { built_in: same, index }, before)))
                        if same == built_in && before < offset + lane * numeric.ty.bytes() =>
                    {
                        Role::BuiltIn { built_in, index: index + 1 }
                    }
                    (Some(built_in), ..) => Role::BuiltIn { built_in, index: 0 },
                    (None, Some(first), _) => Role::Location {
                        location: first.wrapping_add(column / 4 + decorations.index.unwrap_or(0) % 2),
                        column: column % 4,
                    },
                    (None, None, _) => {
                        return Err(invalid("an input or output has neither a `Location` nor a `BuiltIn`"));
                    }
                };
            self.ports.push(Port {
                role,
                offset: offset + lane * numeric.ty.bytes(),
                ty: numeric.ty,
                is_signed: numeric.is_signed,
                flags: decorations.flags,
                stream: decorations.stream.filter(|_| self.cx.stage == Stage::Geometry && self.is_output).unwrap_or(0),
                signature: self.signature(decorations),
                is_later_row: self.is_later_row,
                is_used: self.is_used,
                source: ElementSource { origin: Some(self.origin), is_whole: decorations.component.is_none() },
            });
        }
        let taken = (first_column + u32::from(numeric.rows) * width).div_ceil(4);
        self.location = self.location.map(|location| location.wrapping_add(taken));
        Ok(())
    }

    fn signature(&self, decorations: &Decorations) -> SignatureKind {
        use BuiltIn::*;
        let is_third = match (self.cx.stage, self.is_output, decorations.built_in) {
            (Stage::Hull, true, None) | (Stage::Domain, false, None) => decorations.flags.contains(Flags::PATCH),
            (Stage::Hull, true, Some(built_in)) | (Stage::Domain, false, Some(built_in)) => {
                matches!(built_in, TessLevelOuter | TessLevelInner)
            }
            (Stage::Mesh, true, None) => decorations.flags.contains(Flags::PER_PRIMITIVE),
            (Stage::Mesh, true, Some(built_in)) => {
                !matches!(built_in, Position | PointSize | ClipDistance | CullDistance)
            }
            _ => false,
        };
        match (is_third, self.is_output) {
            (true, _) => SignatureKind::Patch,
            (false, true) => SignatureKind::Output,
            (false, false) => SignatureKind::Input,
        }
    }
}

/// The address at which loads or stores of a variable become `op` at once. Ports without a cell are left out.
pub(super) fn as_signature(cx: &mut Context, varying: &Varying, op: Op) -> Value {
    let interface = &cx.interface;
    let place = |port: &Port| {
        let cell = interface.elements.cell(port)?;
        Some(SignaturePort {
            offset: port.offset,
            ty: port.ty,
            element: cell.element,
            row: cell.row,
            column: cell.column,
        })
    };
    let ports = interface.ports_of(varying).iter().filter_map(place).collect();
    let vertex_bytes = varying.vertices.map(|_| cx.shared.types.shape(varying.element).bytes);
    stage::variable(&mut cx.b, SignatureVariable { op, vertex_bytes, ports })
}
