//! Puts what the attributes of these stages say into the entry point.

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadAttribute, Raise};
use crate::dxil::limits::{CONTROL_POINTS, GEOMETRY_INSTANCES, GEOMETRY_VERTICES, TESSELLATION_FACTORS};
use crate::dxil::{Entry, MeshTopology, TessellatorDomain, TessellatorOutput, TessellatorPartitioning};
use crate::hlsl::tree::{EntryAttribute, Function, StageAttribute};
use crate::target::Stage;

pub(in crate::front::hlsl) fn describe(function: &Function, entry: &mut Entry) -> Result<()> {
    match entry.stage {
        Stage::Hull => {
            entry.tessellation.max_factor = *TESSELLATION_FACTORS.end();
            entry.tessellation.input_control_points = 1;
        }
        Stage::Geometry => entry.geometry.instances = 1,
        _ => {}
    }
    let attributes = function.attributes.iter().filter_map(|attribute| match attribute.meaning {
        EntryAttribute::Staged(meaning) => Some((meaning, attribute.at)),
        _ => None,
    });
    for (attribute, at) in attributes.clone() {
        apply(attribute, entry).map_err(|cause| BadAttribute { name: attribute.name().to_owned(), cause }.at(at))?;
    }
    let is_said = |name: &str| attributes.clone().any(|(attribute, _)| attribute.name() == name);
    required(entry.stage).iter().find(|name| !is_said(name)).map_or(Ok(()), |&name| {
        let cause = "must stand before an entry point of this stage";
        Err(BadAttribute { name: name.to_owned(), cause }.at(function.at))
    })
}

fn required(stage: Stage) -> &'static [&'static str] {
    match stage {
        Stage::Hull => &["patchconstantfunc", "outputtopology", "outputcontrolpoints", "domain", "partitioning"],
        Stage::Domain => &["domain"],
        Stage::Geometry => &["maxvertexcount"],
        Stage::Mesh => &["outputtopology"],
        _ => &[],
    }
}

/// Gives the cause, if the attribute does not suit the entry point.
fn apply(attribute: StageAttribute, entry: &mut Entry) -> Result<(), &'static str> {
    use StageAttribute::*;
    let Entry { tessellation, geometry, mesh, .. } = entry;
    let unknown = "takes another word in this stage";
    match (attribute, entry.stage) {
        (Domain(word), Stage::Hull | Stage::Domain) => {
            tessellation.domain = TessellatorDomain::from_name(word).ok_or(unknown)?;
        }
        (Partitioning(word), Stage::Hull) => {
            tessellation.partitioning = TessellatorPartitioning::from_name(word).ok_or(unknown)?;
        }
        (OutputTopology(word), Stage::Hull) => {
            tessellation.output_primitive = TessellatorOutput::from_name(word).ok_or(unknown)?;
        }
        // DXC and the validator take a hull shader's words too, and leave the refusal to Direct3D.
        (OutputTopology(word), Stage::Mesh) => mesh.topology = MeshTopology::from_name(word).unwrap_or_default(),
        // DXC lets these two stand anywhere.
        (Partitioning(_) | OutputTopology(_), _) | (PatchConstantFunction { .. }, Stage::Hull) => {}
        (OutputControlPoints(count @ 1..=CONTROL_POINTS), Stage::Hull) => tessellation.output_control_points = count,
        (MaxTessFactor(factor), Stage::Hull) if TESSELLATION_FACTORS.contains(&factor) => {
            tessellation.max_factor = factor;
        }
        (MaxVertexCount(count @ 0..=GEOMETRY_VERTICES), Stage::Geometry) => geometry.max_vertices = count,
        (Instance(count @ 1..=GEOMETRY_INSTANCES), Stage::Geometry) => geometry.instances = count,
        (OutputControlPoints(_), Stage::Hull) | (Instance(_), Stage::Geometry) => return Err("takes 1 to 32"),
        (MaxTessFactor(_), Stage::Hull) => return Err("takes 1 to 64"),
        (MaxVertexCount(_), Stage::Geometry) => return Err("takes at most 1,024"),
        _ => return Err("does not fit this stage"),
    }
    Ok(())
}
