//! Whether the declarations of one resource say the same.
//!
//! Contents are compared by their offsets and scalars, so that a `float4x4` of HLSL is a `mat4x4f` of WGSL.

use hashbrown::{HashMap, HashSet};

use super::layout::{Declaration, Fault, Shared};
use crate::dxil::{self, ResourceKind, SamplerKind};
use crate::llvm::excerpt;
use crate::shader::{HostMember, HostStruct, HostType, HostTypeId, HostTypes, Purpose};

/// Refuses a binding that is of one class in one stage, and of another in the next. It would have two registers.
pub(super) fn check_classes(declarations: &[Declaration]) -> Result<(), Fault> {
    let mut by_binding = HashMap::<_, Vec<&Declaration>>::new();
    let numbered = declarations.iter().filter_map(|it| match it.purpose {
        Purpose::Binding { group, binding } => Some(((group, binding), it)),
        _ => None,
    });
    numbered.clone().for_each(|(at, declaration)| by_binding.entry(at).or_default().push(declaration));
    for (at, own) in numbered {
        // A combined image sampler has two classes, of which a stage may use one.
        let all = &by_binding[&at];
        let first = all[0];
        let has = |position, class| all.iter().any(|it| it.position == position && it.class() == class);
        if !all.iter().any(|it| it.position == own.position && has(first.position, it.class())) {
            return Err(own.disagrees(first, format!("it is {} and {}", type_name(own), type_name(first))));
        }
    }
    Ok(())
}

/// Gives all declarations of the immediates the members of all.
pub(super) fn check(shared: &mut Shared, types: &mut HostTypes) -> Result<(), Fault> {
    let are_immediates = shared.declarations.iter().any(|it| it.purpose == Purpose::Immediates);
    let mut whole = shared.first().content;
    for (at, own) in shared.declarations.iter().enumerate() {
        for other in &shared.declarations[..at] {
            let mut comparer = Comparer::new(types, own, other);
            let of_content = || comparer.difference(own.content?, other.content?);
            let is_exempt = are_immediates || own.purpose == Purpose::RuntimeData;
            if let Some(difference) = difference(own, other).or_else(|| (!is_exempt).then(of_content)?) {
                return Err(own.disagrees(other, difference));
            }
        }
        if let (true, Some(so_far), Some(content)) = (are_immediates, whole, own.content) {
            let united = Comparer::new(types, own, shared.first()).united(so_far, content);
            let united = united.map_err(|difference| own.disagrees(shared.first(), difference))?;
            whole = united.map(|it| types.add_struct(&it.name, it.members, it.size)).or(whole);
        }
    }
    if shared.first().purpose == Purpose::RuntimeData {
        whole = shared.declarations.iter().max_by_key(|it| it.binding.ty.size).and_then(|it| it.content);
    } else if !are_immediates {
        return Ok(());
    }
    shared.declarations.iter_mut().for_each(|declaration| declaration.content = whole);
    Ok(())
}

/// In all but their contents.
fn difference(own: &Declaration, other: &Declaration) -> Option<String> {
    let are_both_numbered = own.purpose != Purpose::Register && other.purpose != Purpose::Register;
    let have_other_names = own.goes_by_name() && other.goes_by_name() && own.binding.name != other.binding.name;
    if are_both_numbered && own.purpose != other.purpose || have_other_names {
        return Some(format!("its register is also that of `{}`", excerpt(other.name.as_bytes())));
    }
    let essence = |it: &Declaration| {
        let ty = it.binding.ty;
        // WGSL and SPIR-V do not say how many components a texel has.
        let components =
            (own.purpose == Purpose::Register && other.purpose == Purpose::Register).then_some(ty.components);
        let is_signed = matches!(ty.element, dxil::ComponentType::I16 | dxil::ComponentType::I32);
        let element = ty.kind.is_typed().then_some((ty.element.is_float(), is_signed, components));
        (ty.kind, element, ty.stride, ty.sampler == SamplerKind::Comparison, it.binding.range_size)
    };
    (essence(own) != essence(other)).then(|| format!("it is {} and {}", type_name(own), type_name(other)))
}

fn type_name(declaration: &Declaration) -> String {
    let ty = declaration.binding.ty;
    let argument = match ty.kind {
        ResourceKind::StructuredBuffer => format!("<{} bytes>", ty.stride),
        ResourceKind::Sampler if ty.sampler == SamplerKind::Comparison => "<comparison>".to_owned(),
        kind if kind.is_typed() => format!("<{} of {}>", ty.components, ty.element),
        _ => String::new(),
    };
    let array = match declaration.binding.range_size {
        1 => String::new(),
        dxil::Resource::UNBOUNDED => "[]".to_owned(),
        count => format!("[{count}]"),
    };
    format!("`{}{}{argument}{array}`", ty.access_prefix(), ty.kind)
}

struct Comparer<'a> {
    types: &'a HostTypes,
    /// Languages differ in what they call a row.
    compares_order: bool,
    compares_names: bool,
    agreeing: HashSet<(HostTypeId, HostTypeId)>,
}

impl<'a> Comparer<'a> {
    fn new(types: &'a HostTypes, one: &Declaration, other: &Declaration) -> Self {
        let compares_order = one.language == other.language;
        let compares_names = compares_order && one.goes_by_name() && one.language != crate::Language::Llvm;
        Self { types, compares_order, compares_names, agreeing: HashSet::new() }
    }

    /// What a struct of one member, or an array of one element, holds.
    fn unwrapped(&self, mut ty: HostTypeId) -> HostTypeId {
        loop {
            ty = match &self.types[ty] {
                _ if self.compares_names => return ty,
                HostType::Struct(HostStruct { members, .. }) if members.len() == 1 && members[0].offset == 0 => {
                    members[0].ty
                }
                HostType::Array(array) if array.len == Some(1) => array.element,
                _ => return ty,
            }
        }
    }

    fn difference(&mut self, one: HostTypeId, other: HostTypeId) -> Option<String> {
        let (one, other) = (self.unwrapped(one), self.unwrapped(other));
        if one == other || self.agreeing.contains(&(one, other)) {
            return None;
        }
        let difference = match (&self.types[one], &self.types[other]) {
            (HostType::Struct(one), HostType::Struct(other)) => self.in_members(&one.members, &other.members),
            (HostType::Array(one), HostType::Array(other))
                if (one.len, one.stride) == (other.len, other.stride)
                    && (one.is_row_major == other.is_row_major || !self.compares_order) =>
            {
                self.difference(one.element, other.element)
            }
            _ => Some("its content has two types".to_owned()),
        };
        difference.or_else(|| {
            self.agreeing.insert((one, other));
            None
        })
    }

    fn in_members(&mut self, own: &[HostMember], others: &[HostMember]) -> Option<String> {
        // Names may differ, but a name that both have must stand for one member.
        let named = others.iter().filter(|member| !member.name.is_empty());
        let offsets: HashMap<_, _> = named.map(|member| (&member.name, member.offset)).collect();
        for (own, other) in own.iter().zip(others) {
            let is_moved = offsets.get(&own.name).is_some_and(|&offset| offset != own.offset);
            if is_moved || own.offset != other.offset || self.compares_names && own.name != other.name {
                return Some(format!("one has {}, and the other {}", shown(own), shown(other)));
            }
            if self.difference(own.ty, other.ty).is_some() {
                return Some(format!("{} has two types", shown(own)));
            }
        }
        own.get(others.len()).or(others.get(own.len())).map(|extra| format!("only one has {}", shown(extra)))
    }

    /// A struct with the members of both, or `None` if the first has them all. Vulkan's stages each declare only the push
    /// constants that they read.
    fn united(&mut self, one: HostTypeId, other: HostTypeId) -> Result<Option<HostStruct>, String> {
        let Some(difference) = self.difference(one, other) else { return Ok(None) };
        let (HostType::Struct(whole), HostType::Struct(more)) = (&self.types[one], &self.types[other]) else {
            return Err(difference);
        };
        let mut united = HostStruct { size: whole.size.max(more.size), ..whole.clone() };
        for member in &more.members {
            let before_end = whole.members.partition_point(|known| known.offset < self.types.end_of(member));
            match whole.members[..before_end].last().filter(|known| self.types.end_of(known) > member.offset) {
                None => united.members.push(member.clone()),
                Some(known) if known.offset == member.offset && self.difference(known.ty, member.ty).is_none() => {}
                Some(known) => return Err(format!("{} overlaps {}", shown(member), shown(known))),
            }
        }
        Ok(Some(united))
    }
}

fn shown(HostMember { name, offset, .. }: &HostMember) -> String {
    if name.is_empty() {
        format!("a member at byte {offset}")
    } else {
        format!("`{}` at byte {offset}", excerpt(name.as_bytes()))
    }
}
