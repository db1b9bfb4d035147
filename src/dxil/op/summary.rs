//! The operation table in words, for `dixel ops`.

use super::{Op, OpType, Param, Stages, Traits};
use crate::target::{Profile, ShaderModel, Stage};

/// A row of `dixel ops`. It serves the command only, and may change in any release.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OperationSummary {
    /// The opcode.
    pub code: u32,
    /// Microsoft's name.
    pub name: &'static str,
    /// The `CLASS` of `dx.op.CLASS`.
    pub class: &'static str,
    /// The declaration in LLVM's text, with `T` for the overload.
    pub declaration: String,
    /// Empty if it has none.
    pub overloads: Vec<String>,
    /// `None` for all that the model has.
    pub stages: Option<Vec<&'static str>>,
    /// The first model that has it.
    pub since: ShaderModel,
    /// The first model for which the compiler expands it.
    pub expanded_from: Option<ShaderModel>,
    /// It involves other lanes.
    pub is_convergent: bool,
    /// The profile can use it, natively or through its expansion.
    pub is_available: bool,
}

impl OperationSummary {
    /// Every operation, with the overloads and stages that it has in the profile's model, or in the latest.
    pub fn all(profile: Option<Profile>) -> impl Iterator<Item = Self> {
        let (model, wanted) = match profile {
            None => (ShaderModel::LATEST, Stages::all()),
            Some(Profile::Shader(Stage::Library, model)) => (model, Stages::all()),
            Some(Profile::Shader(stage, model)) => (model, Stages::of(stage)),
            Some(Profile::RootSignature(_)) => (ShaderModel::LATEST, Stages::empty()),
        };
        Op::all().map(move |op| {
            let since = op.since().model();
            let expanded_from = op.is(Traits::EXPANDED).then_some(ShaderModel::FIRST);
            let stages = if profile.is_some() { op.stages(model.dxil()) } else { op.stages_in_any_version() };
            let is_everywhere = stages.contains(Stages::existing(model.dxil()));
            Self {
                code: op.code(),
                name: op.name(),
                class: op.class(),
                declaration: declaration(op),
                overloads: op.overloads(model.dxil()).names(),
                stages: (!is_everywhere).then(|| stages.members().map(Stage::name).collect()),
                since,
                expanded_from,
                is_convergent: op.is_convergent(),
                is_available: model >= expanded_from.unwrap_or(since) && stages.intersects(wanted),
            }
        })
    }
}

fn declaration(op: Op) -> String {
    let param =
        |param: &Param| format!(", {}{} %{}", spell(param.ty), if param.constant { " immarg" } else { "" }, param.name);
    let params: String = op.params().iter().map(param).collect();
    let suffix = if op.is_overloaded() { ".T" } else { "" };
    let attribute = op.memory().attribute().map(|kind| format!(" {kind}")).unwrap_or_default();
    format!("{} @dx.op.{}{suffix}(i32 {}{params}) nounwind{attribute}", spell(op.result()), op.class(), op.code())
}

fn spell(ty: OpType) -> String {
    let plain = match ty {
        OpType::Void => "void",
        OpType::I1 | OpType::ShapedI1 => "i1",
        OpType::I8 => "i8",
        OpType::I16 => "i16",
        OpType::I32 | OpType::ShapedI32 => "i32",
        OpType::I64 => "i64",
        OpType::F16 => "half",
        OpType::F32 => "float",
        OpType::F64 => "double",
        OpType::FloatPointer => "float*",
        OpType::Overload => "T",
        OpType::Element => "element(T)",
        _ => return format!("%dx.types.{}{}", ty.stem(), if ty.is_overloaded_struct() { "T" } else { "" }),
    };
    plain.to_owned()
}
