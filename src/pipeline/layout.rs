//! Joins the resources that the stages use into one layout.
//!
//! Declarations are one resource if they have one register. Where a source knows its resources by name, as HLSL does,
//! they are also one if they have one name, so a declaration without a register takes that of its namesake.

use hashbrown::HashMap;

use super::detour::{Prepared, is_movable};
use super::host::reflected::Converter;
use super::settings::Input;
use super::{agreement, registers};
use crate::container::RootSignature;
use crate::container::pipeline_state;
use crate::diagnostic::table::{BindingsDisagree, Raise};
use crate::diagnostic::{Diagnostic, Origin};
use crate::dxil::{self, ResourceClass};
use crate::options::{Language, Register};
use crate::shader::{HostTypeId, HostTypes, Placement, Purpose, ResourceId};
use crate::target::Stage;

/// The buffer of HLSL's loose variables. Each source has its own.
const GLOBALS: &str = "$Globals";

/// An error that is not located yet.
pub(super) struct Fault {
    pub error: Diagnostic,
    /// The position of the stage whose origin it is at.
    pub stage: Option<usize>,
    /// A declaration that it is also about, after the position of its stage.
    pub other: Option<(usize, Origin)>,
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self { error, stage: None, other: None }
    }
}

/// A resource as one stage declares it.
pub(super) struct Declaration {
    /// That of its stage among the stages.
    pub position: usize,
    pub stage: Stage,
    pub language: Language,
    pub id: ResourceId,
    pub binding: dxil::Resource,
    /// With its namespaces, or made up if the source has none.
    pub name: String,
    pub purpose: Purpose,
    pub placement: Placement,
    pub is_movable: bool,
    pub content: Option<HostTypeId>,
    pub origin: Origin,
}

impl Declaration {
    pub(super) fn class(&self) -> ResourceClass {
        self.binding.ty.class
    }

    /// Whether the source knows it by its name.
    pub(super) fn goes_by_name(&self) -> bool {
        self.purpose == Purpose::Register && !self.binding.name.is_empty()
    }

    fn own_register(&self) -> Option<Register> {
        (self.placement == Placement::Fixed).then_some(Register::new(self.binding.space, self.binding.lower_bound))
    }

    /// As a root signature sees it at this register.
    pub(super) fn bound_at(&self, Register { space, number }: Register) -> pipeline_state::Binding {
        pipeline_state::Binding::of(&dxil::Resource { space, lower_bound: number, ..self.binding.clone() })
    }

    pub(super) fn fault(&self, error: Diagnostic) -> Fault {
        Fault { error: error.or_at(self.origin), stage: Some(self.position), other: None }
    }

    pub(super) fn fault_beside(&self, other: &Self, error: Diagnostic) -> Fault {
        Fault { other: Some((other.position, other.origin)), ..self.fault(error) }
    }

    pub(super) fn disagrees(&self, other: &Self, difference: String) -> Fault {
        let name = crate::llvm::excerpt(self.name.as_bytes());
        let error = BindingsDisagree { name, stage: self.stage.name(), other: other.stage.name(), difference };
        self.fault_beside(other, error.at(self.origin))
    }
}

/// One resource of the pipeline.
pub(super) struct Shared {
    /// In the order of their stages. There is at least one.
    pub declarations: Vec<Declaration>,
    pub register: Register,
    /// Whether no declaration gives the register's number.
    pub is_open: bool,
    /// The group, or else the space that the source gives.
    pub table: u32,
}

impl Shared {
    pub(super) fn first(&self) -> &Declaration {
        &self.declarations[0]
    }

    /// Whether it is an array without a length.
    pub(super) fn is_unbounded(&self) -> bool {
        self.first().binding.range_size == dxil::Resource::UNBOUNDED
    }

    pub(super) fn group_and_binding(&self) -> Option<(u32, u32)> {
        self.declarations.iter().find_map(|declaration| match declaration.purpose {
            Purpose::Binding { group, binding } => Some((group, binding)),
            _ => None,
        })
    }
}

pub(super) struct Layout {
    pub resources: Vec<Shared>,
    pub types: HostTypes,
}

impl Layout {
    /// `given` is the sources' root signature, which may give each stage a resource of its own in one register.
    pub(super) fn new(inputs: &[Input], stages: &[Prepared], given: Option<&RootSignature>) -> Result<Self, Fault> {
        let mut types = HostTypes::default();
        let mut declarations = Vec::new();
        for (position, (input, stage)) in inputs.iter().zip(stages).enumerate() {
            declare(position, input, stage, &mut types, &mut declarations);
        }
        agreement::check_classes(&declarations)?;
        let mut resources = join(declarations, given)?;
        for shared in &mut resources {
            agreement::check(shared, &mut types)?;
        }
        registers::assign(&mut resources, given.is_some())?;
        Ok(Self { resources, types })
    }

    pub(super) fn registers_of(&self, position: usize) -> Vec<(ResourceId, Register)> {
        let all = self.resources.iter().flat_map(|shared| shared.declarations.iter().map(|it| (it, shared.register)));
        all.filter(|(it, _)| it.position == position).map(|(it, register)| (it.id, register)).collect()
    }
}

fn declare(position: usize, input: &Input, stage: &Prepared, types: &mut HostTypes, out: &mut Vec<Declaration>) {
    let shader = &stage.shader.legal.shader;
    let imported = types.import(&shader.host_types);
    let mut converter = Converter::new(&shader.data_types, types);
    for &id in &stage.shader.legal.resources {
        let resource = &shader.resources[id];
        let binding = resource.binding.clone();
        let name = match (resource.purpose, &resource.symbol) {
            (Purpose::Register, Some(qualified)) if input.is_hlsl() => qualified.clone(),
            _ if !binding.name.is_empty() => binding.name.clone(),
            (Purpose::Register, _) => {
                format!("{}{}_space{}", binding.ty.class.letter(), binding.lower_bound, binding.space)
            }
            (Purpose::Binding { group, binding }, _) => format!("group{group}_binding{binding}"),
            (Purpose::Immediates, _) => "immediates".to_owned(),
            (Purpose::RuntimeData, _) => "runtime_data".to_owned(),
            (Purpose::Helper(role), _) => role.to_owned(),
        };
        let content = match resource.host_type {
            Some(described) => Some(imported[described]),
            None if resource.purpose == Purpose::RuntimeData => {
                Some(converter.runtime_data(input.stage, binding.ty.size))
            }
            None => converter.content(resource),
        };
        out.push(Declaration {
            position,
            stage: input.stage,
            language: input.language,
            id,
            binding,
            name,
            purpose: resource.purpose,
            placement: resource.placement,
            is_movable: is_movable(resource, &input.options),
            content,
            origin: resource.origin,
        });
    }
}

/// For each declaration, the one whose registers it takes: itself, or its namesake in another stage.
fn leaders(declarations: &[Declaration]) -> Result<Vec<usize>, Fault> {
    // Those that name their registers lead, and of those the ones that go by their names.
    let mut order: Vec<_> = (0..declarations.len()).collect();
    order.sort_by_key(|&at| (declarations[at].placement != Placement::Fixed, !declarations[at].goes_by_name()));
    let mut leaders: Vec<_> = (0..declarations.len()).collect();
    let mut by_name = HashMap::new();
    let mut repeats = HashMap::new();
    for at in order.into_iter().filter(|&at| !declarations[at].binding.name.is_empty()) {
        let own = &declarations[at];
        // The names of constant buffers are apart from those of variables, and may be repeated.
        let name = (&own.name, own.class() == ResourceClass::CBuffer, own.content.filter(|_| own.name == GLOBALS));
        let repeat = repeats.entry((own.position, name)).and_modify(|count| *count += 1).or_insert(0);
        let first = *by_name.entry((name, *repeat)).or_insert(at);
        let leader = &declarations[first];
        if first == at || !own.goes_by_name() || !leader.goes_by_name() && leader.class() != own.class() {
            continue;
        }
        let is_elsewhere = match own.own_register() {
            Some(register) => leader.own_register() != Some(register),
            None => ![0, leader.binding.space].contains(&own.binding.space),
        };
        if is_elsewhere || leader.class() != own.class() {
            return Err(own.disagrees(leader, format!("it is in {} and in {}", whereabouts(own), whereabouts(leader))));
        }
        leaders[at] = first;
    }
    Ok(leaders)
}

fn whereabouts(declaration: &Declaration) -> String {
    let letter = declaration.class().letter();
    match declaration.own_register() {
        Some(Register { space, number }) => format!("{letter}{number} of space {space}"),
        None => format!("any `{letter}` register of space {}", declaration.binding.space),
    }
}

fn join(declarations: Vec<Declaration>, given: Option<&RootSignature>) -> Result<Vec<Shared>, Fault> {
    let bound = given.map(RootSignature::check).transpose()?;
    let leaders = leaders(&declarations)?;
    let asked: Vec<_> = declarations.iter().map(|it| (it.own_register(), it.binding.space)).collect();
    let mut resources = Vec::<Shared>::new();
    let mut positions = HashMap::new();
    for (declaration, leader) in declarations.into_iter().zip(leaders) {
        let (fixed, space) = asked[leader];
        let slot = |register| bound.as_ref()?.slot_of(declaration.stage, declaration.bound_at(register), "").ok();
        let identity = fixed.map(|register| (declaration.class(), register, slot(register))).ok_or(leader);
        let position = *positions.entry(identity).or_insert(resources.len());
        if position == resources.len() {
            let register = fixed.unwrap_or(Register::new(space, 0));
            resources.push(Shared { declarations: Vec::new(), register, is_open: fixed.is_none(), table: space });
        }
        let shared = &mut resources[position];
        if let Purpose::Binding { group, .. } = declaration.purpose {
            shared.table = group;
        }
        shared.declarations.push(declaration);
    }
    Ok(resources)
}
