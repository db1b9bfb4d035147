//! `RDAT`, from which the runtime learns a library's resources, functions and subobjects.
//!
//! The validator builds the part again and compares bytes, so everything is added in DXC's order.

mod function;
mod node;
mod sections;
mod stage;
mod subobject;
mod tables;
#[cfg(test)]
mod tests;
mod uses;

use smallvec::SmallVec;

pub(crate) use self::function::read_functions;
pub(crate) use self::subobject::read_subobjects;
use self::tables::{NULL, Section, Tables, has_stage_tables};
use self::uses::Uses;
use super::{Container, PartCode};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::dxil::{Analysis, Entry, Needs, NodeLaunch, Program, Resource, ShaderFlags, Subobject, WaveSize, unmangled};
use crate::llvm::{DataLayout, Module};
use crate::target::Stage;

/// Appends the part. If the module has no subobjects, it takes those of the `original` container. That also decides
/// whether there are [`stage`]'s tables.
pub(super) fn write(
    out: &mut Vec<u8>,
    module: &Module,
    program: &Program,
    analysis: &Analysis,
    original: Option<&Container>,
) -> Result<()> {
    let target = program.target;
    let earlier = original.and_then(|container| container.part(PartCode::RDAT));
    let describes_stages = target.has_validator(9) && earlier.is_none_or(|part| has_stage_tables(part.data));
    let earlier = earlier.filter(|_| program.subobjects.is_empty()).map(read_subobjects).transpose()?;
    let subobjects = if target.has_validator(4) { earlier.as_ref().unwrap_or(&program.subobjects) } else { &[][..] };

    let mut tables = Tables::new(target.has_validator(7));
    program.resources.iter().for_each(|resource| tables.resource(resource));
    tables.functions(module, program, analysis, subobjects, describes_stages)?;
    subobjects.iter().for_each(|subobject| tables.subobject(subobject));
    tables.write(out);
    Ok(())
}

impl Tables {
    fn resource(&mut self, resource: &Resource) {
        let ty = resource.ty;
        let name = self.string(&resource.name);
        let is_dynamically_indexed = false;
        let flags = [
            ty.globally_coherent,
            ty.has_counter,
            ty.rasterizer_ordered,
            is_dynamically_indexed,
            resource.has_atomic64_use,
            ty.reorder_coherent,
        ];
        let flags = flags.iter().rfold(0, |bits, &flag| bits << 1 | u32::from(flag));
        let lower = resource.lower_bound;
        let upper = resource.upper_bound();
        let record = [ty.class.code(), ty.kind.code(), resource.id, resource.space, lower, upper, name, flags];
        self.record(Section::Resources, &record);
    }

    fn functions(
        &mut self,
        module: &Module,
        program: &Program,
        analysis: &Analysis,
        subobjects: &[Subobject],
        describes_stages: bool,
    ) -> Result<()> {
        let mut uses = Uses::new(module, program);
        let entries = program.entries_by_function(module);
        let layout = DataLayout::or_default(module)?;
        let mut imports: Vec<_> = module.functions.ids().flat_map(|function| uses.imports(function)).collect();
        imports.sort_unstable();
        imports.dedup();
        let mut import_names = Arena::filled(module.functions.len(), NULL);
        for import in imports {
            import_names[import] = self.string(&module[module[import].header.name]);
        }
        // Validators 1.5 to 1.7 blame every function for what a subobject needs.
        let target = program.target;
        let adds_tier =
            target.has_validator(5) && !target.has_validator(8) && subobjects.iter().any(Subobject::needs_tier_1_1);
        for function in module.functions.ids().filter(|&function| !module[function].is_declaration()) {
            let mut needs = analysis.functions[function];
            let entry = entries[function];
            if adds_tier {
                needs.flags |= ShaderFlags::RAYTRACING_TIER_1_1;
            }
            let name = &module[module[function].header.name];
            let imports: Vec<u32> = uses.imports(function).map(|import| import_names[import]).collect();
            let mut record = SmallVec::<[u32; 16]>::from_slice(&[self.string(name), self.string(unmangled(name))]);
            record.extend([self.list_or_null(&uses.resources(function)?), self.list_or_null(&imports)]);
            record.extend(requirements(entry, needs));
            if target.has_validator(8) {
                let mut shared_bytes = || uses.group_shared_bytes(function, &layout);
                record.extend(match entry {
                    Some(entry) if entry.stage == Stage::Node || entry.node.launch != NodeLaunch::Undefined => {
                        [launch_word(entry), self.node(entry, shared_bytes()?)]
                    }
                    Some(entry) if describes_stages => {
                        [launch_word(entry) | stage::flags(entry, needs) << 16, self.stage(entry, shared_bytes()?)]
                    }
                    _ => [entry.map_or(0, launch_word), NULL],
                });
            }
            self.record(Section::Functions, &record);
        }
        Ok(())
    }
}

/// A function's stage, the sizes of its ray's data, and what it needs.
fn requirements(entry: Option<&Entry>, needs: Needs) -> [u32; 7] {
    let (stage, payload, attributes) = match entry {
        Some(hit @ Entry { stage: Stage::AnyHit | Stage::ClosestHit, .. }) => {
            (hit.stage, hit.payload_size, hit.attribute_size)
        }
        Some(called @ Entry { stage: Stage::Miss | Stage::Callable, .. }) => (called.stage, called.payload_size, 0),
        _ => (entry.map_or(Stage::Library, |entry| entry.stage), 0, 0),
    };
    let features = needs.flags.features();
    let lowest = stage.code() << 16 | needs.model.major << 4 | needs.model.minor;
    [stage.code(), payload, attributes, features as u32, (features >> 32) as u32, needs.stages.bits().into(), lowest]
}

/// The least and the most lanes of a wave, a byte each, then a flag for a work graph's entry.
fn launch_word(entry: &Entry) -> u32 {
    let [least, most] = entry.wave_size.and_then(WaveSize::range).unwrap_or_default();
    u32::from_le_bytes([least as u8, most as u8, entry.node.is_program_entry.into(), 0])
}
