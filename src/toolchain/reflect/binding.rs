//! Resources.

use super::types::{Layout, MemberInfo, TypeInfo, TypeReader};
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, Content, DataTypes, Program, Resource, ResourceClass, ResourceKind, SamplerKind};

/// A resource, and its registers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BindingInfo {
    /// Its name; empty if the container has none for it.
    pub name: String,
    /// The class of its registers.
    pub class: ResourceClass,
    /// Its number among the resources of its class.
    pub id: u32,
    /// Its shape.
    pub kind: ResourceKind,
    /// The register space.
    pub space: u32,
    /// The first register; `None` for a library's resource that is left for the linker to bind.
    pub register: Option<u32>,
    /// The number of registers; `None` for an unbounded array.
    pub count: Option<u32>,
    /// How many dimensions its declaration has: 2 for `Texture2D grid[4][8]`, and 0 if it is no array.
    pub array_dimensions: u32,
    /// The component type of a texture or typed buffer.
    pub component: Option<ComponentType>,
    /// How many components a texel has, if it is declared as a scalar or a vector.
    pub components: Option<u32>,
    /// How many samples a multisampled texture has, if its declaration says.
    pub sample_count: Option<u32>,
    /// In bytes: the size of a constant or texture buffer, or of a structured buffer's element.
    pub size: Option<u32>,
    /// A structured buffer's element, or a struct of the variables of a constant or texture buffer. `None` for other
    /// resources, and if the container has been stripped of reflection.
    pub content: Option<TypeInfo>,
    /// Whether a structured buffer has a counter.
    pub has_counter: bool,
    /// Whether a sampler compares.
    pub is_comparison: bool,
}

impl BindingInfo {
    /// The variables of a constant or texture buffer, or the members of a structured buffer's element.
    ///
    /// ```
    /// let source = "
    ///     struct Fog { colour: vec3f, density: f32 }
    ///     @group(0) @binding(0) var<uniform> fog: Fog;
    ///     @fragment fn main() -> @location(0) f32 { return fog.density; }";
    /// let container = dixel::Compiler::new().compile(source.as_bytes(), &dixel::Options::default())?;
    ///
    /// let shader = dixel::reflect(&container)?.shader.expect("it holds DXIL");
    /// let [colour, density] = shader.bindings[0].members() else { panic!() };
    /// assert_eq!((colour.ty.to_string().as_str(), colour.is_used), ("float3", Some(false)));
    /// assert_eq!((density.name.as_str(), density.offset, density.is_used), ("density", 12, Some(true)));
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn members(&self) -> &[MemberInfo] {
        self.content.as_ref().map_or(&[], TypeInfo::members)
    }
}

/// `contents` has one for each resource, and its types are in `table`.
pub(super) fn list(program: &Program, contents: Vec<Content>, table: &DataTypes) -> Result<Vec<BindingInfo>> {
    let mut types = TypeReader::new(table);
    let binding = |(resource, content): (&Resource, Content)| {
        let ty = resource.ty;
        let layout = if ty.kind.has_variables() { Layout::Variables } else { Layout::Packed };
        Ok(BindingInfo {
            name: resource.name.clone(),
            class: ty.class,
            id: resource.id,
            kind: ty.kind,
            space: resource.space,
            register: Some(resource.lower_bound).filter(|&register| register != Resource::UNBOUND),
            count: Some(resource.range_size).filter(|&count| count != Resource::UNBOUNDED),
            array_dimensions: content.array_lengths.len() as u32,
            component: ty.kind.is_typed().then_some(ty.element),
            components: content.lanes,
            sample_count: Some(ty.sample_count).filter(|&count| count != 0),
            size: match ty.kind {
                ResourceKind::CBuffer => Some(ty.size),
                ResourceKind::TBuffer => content.ty.map(|variables| table.extent(variables).in_rows),
                ResourceKind::StructuredBuffer => Some(ty.stride),
                _ => None,
            },
            content: content.ty.map(|content| types.content(content, layout)).transpose()?,
            has_counter: ty.has_counter,
            is_comparison: ty.sampler == SamplerKind::Comparison,
        })
    };
    program.resources.iter().zip(contents).map(binding).collect()
}
