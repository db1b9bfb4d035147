//! Tests of the tables, the analyses, the metadata and signature packing.

mod analysis;
mod metadata;
mod packing;
mod tables;

use super::*;
use crate::diagnostic::Limits;
use crate::llvm::{self, Dialect, Module};
use crate::target::{Profile, Stage, Target, ValidatorVersion};

fn parse(text: &str) -> Module {
    let mut module = llvm::text::parse(text, &Limits::default()).unwrap();
    module.dialect = Dialect::Dxil;
    module
}

/// A program whose entry point, unless it is a library, is `@main`.
fn program(module: &Module, profile: &str, validator: u32) -> Program {
    let Ok(Profile::Shader(stage, model)) = profile.parse() else { panic!("{profile}") };
    let mut program = Program::new(Target::new(stage, model, Some(ValidatorVersion::new(1, validator))).unwrap());
    if stage != Stage::Library {
        program.entries.push(entry(module, "main", stage));
    }
    program
}

fn entry(module: &Module, name: &str, stage: Stage) -> Entry {
    let function = module.functions.ids().find(|&function| module.text(module[function].header.name) == name);
    Entry::new(name.to_owned(), Some(function.unwrap()), stage)
}

/// Reads elements such as `TEXCOORD1:f32x2`, `A:i32x1x3` (three rows) and `B:f32x4:centroid`.
fn elements(text: &str) -> Vec<SignatureElement> {
    let element = |text: &str| {
        let fields: Vec<_> = text.split(':').collect();
        let name = fields[0].trim_end_matches(char::is_numeric);
        let shape = fields[1].split('x').collect::<Vec<_>>();
        SignatureElement {
            name: name.to_owned(),
            indices: fields[0][name.len()..].parse().into_iter().collect(),
            component: ComponentType::from_name(shape[0]).unwrap(),
            columns: shape[1].parse().unwrap(),
            rows: shape.get(2).map_or(1, |rows| rows.parse().unwrap()),
            interpolation: InterpolationMode::from_name(fields.get(2).unwrap_or(&"")).unwrap(),
            ..SignatureElement::default()
        }
    };
    text.split_whitespace().map(element).collect()
}

fn signatures(stage: Stage, [input, output, patch]: [&str; 3]) -> Signatures {
    let mut signatures = Signatures { input: elements(input), output: elements(output), patch: elements(patch) };
    signatures.pack(stage, crate::target::ShaderModel::LATEST, true, Packing::AsDxc).unwrap();
    signatures
}

fn resource(class: ResourceClass, kind: ResourceKind, range_size: u32) -> Resource {
    let mut ty = ResourceType { class, kind, ..ResourceType::default() };
    if kind.is_typed() {
        ty.element = ComponentType::F32;
        ty.components = 4;
    }
    Resource { name: kind.name().to_owned(), range_size, ty, ..Resource::default() }
}
