//! Whether a root signature is valid in itself, and whether it covers a shader's bindings.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use super::{DescriptorRange, RootParameterKind, RootSignature, RootSignatureVersion, ShaderVisibility, StaticSampler};
use crate::container::pipeline_state::{Binding, BindingType};
use crate::diagnostic::Result;
use crate::diagnostic::table::{
    RootAccessDenied, RootDescriptorMisfit, RootFlags, RootMixedTable, RootOverlap, RootRange, RootReservedSpace,
    RootSampler, RootUncovered,
};
use crate::dxil::ResourceClass;
use crate::llvm::excerpt;
use crate::target::Stage;

const UNBOUNDED: u32 = u32::MAX;
const APPEND: u32 = u32::MAX;
const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;

const SIGNATURE_FLAGS: u32 = 0x8000_0fff;
const DESCRIPTORS_VOLATILE: u32 = 0x1;
const DATA_STATIC: u32 = 0x8;
const DATA_FLAGS: u32 = 0xe;
const KEEP_BOUNDS_CHECKS: u32 = 0x1_0000;
const SAMPLER_FLAGS: u32 = 0x3;

// The bits of `D3D12_FILTER`.
const REDUCTION: u32 = 0x180;
const COMPARISON: u32 = 0x80;
const LINEAR: u32 = 0x15;
const ANISOTROPIC: u32 = 0x55;
const ANISOTROPIC_MIP_POINT: u32 = 0x54;

/// Each stage that has a visibility of its own, with the flag that denies it access.
pub(crate) const STAGES: [(Stage, ShaderVisibility, u32); 7] = [
    (Stage::Vertex, ShaderVisibility::Vertex, 0x2),
    (Stage::Hull, ShaderVisibility::Hull, 0x4),
    (Stage::Domain, ShaderVisibility::Domain, 0x8),
    (Stage::Geometry, ShaderVisibility::Geometry, 0x10),
    (Stage::Pixel, ShaderVisibility::Pixel, 0x20),
    (Stage::Amplification, ShaderVisibility::Amplification, 0x100),
    (Stage::Mesh, ShaderVisibility::Mesh, 0x200),
];

/// A place in a root signature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Whole,
    Parameter(usize),
    Range(usize, usize),
    Sampler(usize),
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => write!(f, "the root signature"),
            Self::Parameter(index) => write!(f, "root parameter {index}"),
            Self::Range(parameter, index) => write!(f, "range {index} of root parameter {parameter}"),
            Self::Sampler(index) => write!(f, "static sampler {index}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Registers {
    class: ResourceClass,
    space: u32,
    first: u32,
    last: u32,
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { class, space, first, last } = *self;
        let letter = class.letter();
        match last {
            _ if last == first => write!(f, "{letter}{first} in space {space}"),
            UNBOUNDED => write!(f, "{letter}{first} and up in space {space}"),
            _ => write!(f, "{letter}{first} to {letter}{last} in space {space}"),
        }
    }
}

/// The registers that a valid root signature binds.
pub(crate) struct BoundRegisters {
    flags: u32,
    /// By visibility, class, space and first register: the last register, and who binds them.
    claims: BTreeMap<(ShaderVisibility, ResourceClass, u32, u32), (u32, Slot)>,
}

impl RootSignature {
    /// Microsoft's validator reads no version 1.2, so one that uses nothing new goes beside a shader as version 1.1.
    pub(crate) fn for_shader(&self) -> Cow<'_, Self> {
        let is_old =
            |sampler: &StaticSampler| sampler.flags == 0 && sampler.filter & !REDUCTION != ANISOTROPIC_MIP_POINT;
        if self.version == RootSignatureVersion::V1_2 && self.static_samplers.iter().all(is_old) {
            return Cow::Owned(Self { version: RootSignatureVersion::V1_1, ..self.clone() });
        }
        Cow::Borrowed(self)
    }

    /// Finds the first fault, or else what the root signature binds.
    pub(crate) fn check(&self) -> Result<BoundRegisters> {
        known_flags(self.flags, SIGNATURE_FLAGS, Slot::Whole)?;
        let has_flags = self.version >= RootSignatureVersion::V1_1;
        let mut bound = BoundRegisters { flags: self.flags, claims: BTreeMap::new() };
        for (index, parameter) in self.parameters.iter().enumerate() {
            let slot = Slot::Parameter(index);
            let visibility = parameter.visibility;
            match parameter.kind {
                RootParameterKind::Table(ref ranges) => bound.claim_table(index, visibility, ranges, has_flags)?,
                RootParameterKind::Constants { register, space, .. } => {
                    bound.claim(slot, visibility, Registers::one(ResourceClass::CBuffer, space, register))?;
                }
                RootParameterKind::Descriptor { class, register, space, flags } => {
                    if has_flags {
                        data_flags(flags, DATA_FLAGS, slot)?;
                    }
                    bound.claim(slot, visibility, Registers::one(class, space, register))?;
                }
            }
        }
        for (index, sampler) in self.static_samplers.iter().enumerate() {
            let slot = Slot::Sampler(index);
            check_sampler(sampler, self.version, slot)?;
            bound.claim(
                slot,
                sampler.visibility,
                Registers::one(ResourceClass::Sampler, sampler.space, sampler.register),
            )?;
        }
        Ok(bound)
    }
}

impl Registers {
    fn one(class: ResourceClass, space: u32, register: u32) -> Self {
        Self { class, space, first: register, last: register }
    }
}

impl BoundRegisters {
    /// Checks that a shader of `stage` can reach the resource at `binding`, whose name may be empty.
    pub(crate) fn cover(&self, stage: Stage, binding: Binding, name: &str) -> Result<()> {
        self.slot_of(stage, binding, name).map(drop)
    }

    /// The same, and gives the place through which it does.
    pub(crate) fn slot_of(&self, stage: Stage, binding: Binding, name: &str) -> Result<Slot> {
        let Binding { ty, space, first, last } = binding;
        let registers = Registers { class: ty.class(), space, first, last };
        let resource = || match name {
            "" => registers.to_string(),
            _ => format!("`{}` ({registers})", excerpt(name.as_bytes())),
        };
        let own = STAGES.iter().find(|row| row.0 == stage);
        if own.is_some_and(|&(_, _, deny)| self.flags & deny != 0) {
            return Err(RootAccessDenied { stage: stage.name(), resource: resource() }.into());
        }
        // Of an unbounded array, only the first element must be bound.
        let needed = Registers { last: if last == UNBOUNDED { first } else { last }, ..registers };
        let claim = self.find(ShaderVisibility::All, needed).or_else(|| self.find(own?.1, needed));
        let Some((_, slot)) = claim.filter(|(found, _)| found.first <= first && needed.last <= found.last) else {
            return Err(RootUncovered { stage: stage.name(), resource: resource() }.into());
        };
        let needs_table = matches!(ty, BindingType::TypedSrv | BindingType::TypedUav | BindingType::CountedUav);
        if needs_table && matches!(slot, Slot::Parameter(_)) {
            return Err(RootDescriptorMisfit { resource: resource(), kind: ty.name(), slot: slot.to_string() }.into());
        }
        Ok(slot)
    }

    /// A claim of exactly this visibility that shares a register with `wanted`.
    fn find(&self, visibility: ShaderVisibility, wanted: Registers) -> Option<(Registers, Slot)> {
        let key = |first| (visibility, wanted.class, wanted.space, first);
        let (&(.., first), &(last, slot)) = self.claims.range(key(0)..=key(wanted.last)).next_back()?;
        (last >= wanted.first).then_some((Registers { first, last, ..wanted }, slot))
    }

    fn claim(&mut self, slot: Slot, visibility: ShaderVisibility, registers: Registers) -> Result<()> {
        if registers.space >= FIRST_RESERVED_SPACE {
            return Err(RootReservedSpace { slot: slot.to_string(), space: registers.space }.into());
        }
        let rivals = if visibility == ShaderVisibility::All {
            ShaderVisibility::ALL
        } else {
            &[visibility, ShaderVisibility::All]
        };
        if let Some((taken, other)) = rivals.iter().find_map(|&rival| self.find(rival, registers)) {
            let shared =
                Registers { first: taken.first.max(registers.first), last: taken.last.min(registers.last), ..taken };
            let first = other.to_string();
            let second = slot.to_string();
            return Err(RootOverlap { first, second, registers: shared.to_string() }.into());
        }
        self.claims.insert((visibility, registers.class, registers.space, registers.first), (registers.last, slot));
        Ok(())
    }

    fn claim_table(
        &mut self,
        parameter: usize,
        visibility: ShaderVisibility,
        ranges: &[DescriptorRange],
        has_flags: bool,
    ) -> Result<()> {
        let samplers = ranges.iter().filter(|range| range.class == ResourceClass::Sampler).count();
        if samplers != 0 && samplers != ranges.len() {
            return Err(RootMixedTable { parameter }.into());
        }
        let mut next_offset = Some(0);
        for (index, range) in ranges.iter().enumerate() {
            let slot = Slot::Range(parameter, index);
            let bad = |fault| RootRange { slot: slot.to_string(), fault };
            let more = range.count.checked_sub(1).ok_or_else(|| bad("has no descriptor"))?;
            let offset = if range.offset == APPEND { next_offset } else { Some(range.offset) };
            let offset = offset.ok_or_else(|| bad("is appended to a range that has no end"))?;
            let mut registers =
                Registers { class: range.class, space: range.space, first: range.register, last: UNBOUNDED };
            next_offset = None;
            if range.count != UNBOUNDED {
                registers.last = range.register.checked_add(more).ok_or_else(|| bad("runs past the last register"))?;
                next_offset = offset.checked_add(more).ok_or_else(|| bad("runs past the last offset"))?.checked_add(1);
            }
            if has_flags {
                range_flags(range, slot)?;
            }
            self.claim(slot, visibility, registers)?;
        }
        Ok(())
    }
}

impl BindingType {
    fn class(self) -> ResourceClass {
        match self {
            Self::Sampler => ResourceClass::Sampler,
            Self::ConstantBuffer => ResourceClass::CBuffer,
            Self::TypedSrv | Self::RawSrv | Self::StructuredSrv => ResourceClass::Srv,
            Self::TypedUav | Self::RawUav | Self::StructuredUav | Self::CountedUav => ResourceClass::Uav,
        }
    }
}

fn demand_flags(holds: bool, flags: u32, slot: Slot, fault: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(RootFlags { slot: slot.to_string(), flags, fault }.into()) }
}

fn known_flags(flags: u32, known: u32, slot: Slot) -> Result<()> {
    demand_flags(flags & !known == 0, flags, slot, "hold one that it cannot have")
}

fn data_flags(flags: u32, known: u32, slot: Slot) -> Result<()> {
    known_flags(flags, known, slot)?;
    demand_flags((flags & DATA_FLAGS).count_ones() <= 1, flags, slot, "hold more than one DATA flag")
}

fn range_flags(range: &DescriptorRange, slot: Slot) -> Result<()> {
    let data = if range.class == ResourceClass::Sampler { 0 } else { DATA_FLAGS };
    data_flags(range.flags, data | DESCRIPTORS_VOLATILE | KEEP_BOUNDS_CHECKS, slot)?;
    let both = DATA_STATIC | DESCRIPTORS_VOLATILE;
    demand_flags(range.flags & both != both, range.flags, slot, "call the data static, but its descriptors volatile")
}

fn check_sampler(sampler: &StaticSampler, version: RootSignatureVersion, slot: Slot) -> Result<()> {
    let demand = |holds: bool, field, found: &dyn fmt::Display, allowed| -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(RootSampler { slot: slot.to_string(), field, found: found.to_string(), allowed }.into())
        }
    };
    let is_latest = version >= RootSignatureVersion::V1_2;
    let filter = sampler.filter & !REDUCTION;
    let is_filter = filter & !LINEAR == 0 || filter == ANISOTROPIC || (is_latest && filter == ANISOTROPIC_MIP_POINT);
    demand(is_filter, "filter", &sampler.filter, "a value of D3D12_FILTER")?;
    for mode in sampler.address {
        demand((1..=5).contains(&mode), "address mode", &mode, "1 to 5")?;
    }
    demand((-16.0..=15.99).contains(&sampler.mip_bias), "mip bias", &sampler.mip_bias, "-16 to 15.99")?;
    demand(sampler.max_anisotropy <= 16, "anisotropy", &sampler.max_anisotropy, "0 to 16")?;
    let compares = sampler.filter & REDUCTION == COMPARISON;
    demand(!compares || (1..=8).contains(&sampler.comparison), "comparison", &sampler.comparison, "1 to 8")?;
    for level in [sampler.min_lod, sampler.max_lod] {
        demand(!level.is_nan(), "mip level limit", &level, "a number")?;
    }
    known_flags(sampler.flags, if is_latest { SAMPLER_FLAGS } else { 0 }, slot)
}
