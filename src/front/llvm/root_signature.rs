//! Reads `!dx.rootsignatures`.

use super::Survey;
use super::metadata::Operands;
use crate::container::root_signature::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, RootSignatureVersion, ShaderVisibility,
    StaticSampler,
};
use crate::diagnostic::{Limits, Result};
use crate::dxil::ResourceClass;
use crate::llvm::{FunctionId, MetadataId, Module};

const NAME: &str = "dx.rootsignatures";

/// The function that a node is for, and its other operands.
fn split_owner(module: &Module, node: MetadataId) -> Result<(Option<FunctionId>, Operands<'_>)> {
    let mut operands = Operands::new(module, NAME, node)?;
    Ok((if operands.null() { None } else { Some(operands.function()?) }, operands))
}

/// The root signatures of a module, before they are read. One that stands alone has no function.
pub(super) struct RootSignatures<'a> {
    module: &'a Module,
    by_function: &'a [(Option<FunctionId>, MetadataId)],
    limits: Limits,
    /// Nodes can be shared, so a short module can list very many ranges.
    items: u64,
}

impl<'a> RootSignatures<'a> {
    pub(super) fn new(module: &'a Module, survey: &'a Survey, limits: Limits) -> Result<Self> {
        let by_function = survey.root_signatures.get(|| {
            let owned = module.named_metadata(NAME).iter().map(|&node| Ok((split_owner(module, node)?.0, node)));
            let mut by_function = owned.collect::<Result<Vec<_>>>()?;
            by_function.sort_by_key(|found| found.0);
            Ok(by_function)
        })?;
        Ok(Self { module, by_function, limits, items: 0 })
    }

    pub(super) fn of(&mut self, function: Option<FunctionId>) -> Result<Option<RootSignature>> {
        let found = self.by_function.get(self.by_function.partition_point(|found| found.0 < function));
        let found = found.filter(|found| found.0 == function);
        found.map(|found| self.read(split_owner(self.module, found.1)?.1)).transpose()
    }

    /// The one that stands alone, or else the module's only one.
    pub(super) fn alone(&mut self) -> Result<Option<RootSignature>> {
        match self.by_function[..] {
            [(function, _)] => self.of(function),
            _ => self.of(None),
        }
    }

    fn read(&mut self, mut node: Operands) -> Result<RootSignature> {
        let elements = node.tuple()?;
        let version = node.code("a version from 1 to 3", RootSignatureVersion::from_code)?;
        let mut signature = RootSignature { version, ..RootSignature::default() };
        elements.tuples(|element| self.add(&mut signature, element))?;
        Ok(signature)
    }

    fn add(&mut self, signature: &mut RootSignature, mut element: Operands) -> Result<()> {
        self.count_item()?;
        match element.string()? {
            b"RootFlags" => signature.flags |= element.int()?,
            b"StaticSampler" => signature.static_samplers.push(sampler(element)?),
            name => {
                let visibility = visibility(&mut element)?;
                signature.parameters.push(RootParameter { visibility, kind: self.parameter(name, element)? });
            }
        }
        Ok(())
    }

    fn parameter(&mut self, name: &[u8], mut node: Operands) -> Result<RootParameterKind> {
        if name == b"DescriptorTable" {
            return node.tuples(|node| self.count_item().and_then(|()| range(node))).map(RootParameterKind::Table);
        }
        let register = node.int()?;
        let space = node.int()?;
        let last = node.int()?;
        match name.strip_prefix(b"Root").map(|rest| (rest, class(rest))) {
            Some((b"Constants", _)) => Ok(RootParameterKind::Constants { register, space, count: last }),
            Some((_, Some(class))) if class != ResourceClass::Sampler => {
                Ok(RootParameterKind::Descriptor { class, register, space, flags: last })
            }
            _ => Err(node.lacks("the name of a root signature's element")),
        }
    }

    fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        self.limits.check_instructions(self.items)
    }
}

/// The same root signature in the version `asked`. Flags that a version lacks are not written.
pub(super) fn in_version(signature: RootSignature, asked: RootSignatureVersion) -> RootSignature {
    // Version 1.0 has no flags to carry over, and its defaults are not those of later versions.
    if signature.version == RootSignatureVersion::V1_0 {
        signature
    } else {
        RootSignature { version: asked, ..signature }
    }
}

fn class(name: &[u8]) -> Option<ResourceClass> {
    match name {
        b"SRV" => Some(ResourceClass::Srv),
        b"UAV" => Some(ResourceClass::Uav),
        b"CBV" => Some(ResourceClass::CBuffer),
        b"Sampler" => Some(ResourceClass::Sampler),
        _ => None,
    }
}

fn visibility(node: &mut Operands) -> Result<ShaderVisibility> {
    node.code("a visibility from 0 to 7", ShaderVisibility::from_code)
}

fn range(mut node: Operands) -> Result<DescriptorRange> {
    Ok(DescriptorRange {
        class: class(node.string()?).ok_or_else(|| node.lacks("\"CBV\", \"SRV\", \"UAV\" or \"Sampler\""))?,
        count: node.int()?,
        register: node.int()?,
        space: node.int()?,
        offset: node.int()?,
        flags: node.int()?,
    })
}

fn sampler(mut node: Operands) -> Result<StaticSampler> {
    Ok(StaticSampler {
        filter: node.int()?,
        address: [node.int()?, node.int()?, node.int()?],
        mip_bias: node.float()?,
        max_anisotropy: node.int()?,
        comparison: node.int()?,
        border_color: node.int()?,
        min_lod: node.float()?,
        max_lod: node.float()?,
        register: node.int()?,
        space: node.int()?,
        visibility: visibility(&mut node)?,
        flags: if node.is_empty() { 0 } else { node.int()? },
    })
}
