//! Subobjects, as `RDAT` holds them.

use crate::container::RootSignature;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadSubobject, Raise};
use crate::dxil::{self, SubobjectKind};
use crate::front::hlsl::Checked;
use crate::hlsl::tree::{Subobject, SubobjectType};
use crate::target::RootSignatureVersion;

/// The types of hit groups.
const TRIANGLES: u32 = 0;
const PROCEDURAL: u32 = 1;

pub(super) fn all(checked: Checked) -> Result<Vec<dxil::Subobject>> {
    // A subobject's name lacks its namespaces.
    let mut names = hashbrown::HashSet::new();
    let convert = |subobject: &Subobject| match names.insert(subobject.name) {
        true => convert(checked, subobject),
        false => Err(bad(checked, subobject, "another one has its name").at(subobject.at)),
    };
    checked.tree.subobjects.iter().map(convert).collect()
}

fn bad(checked: Checked, subobject: &Subobject, cause: &str) -> BadSubobject {
    BadSubobject { name: checked.symbols.text(subobject.name).to_owned(), cause: cause.to_owned() }
}

fn convert(checked: Checked, subobject: &Subobject) -> Result<dxil::Subobject> {
    use SubobjectType as T;
    let kind = match subobject.ty {
        T::StateObjectConfig => SubobjectKind::StateObjectConfig,
        T::GlobalRootSignature => SubobjectKind::GlobalRootSignature,
        T::LocalRootSignature => SubobjectKind::LocalRootSignature,
        T::Association => SubobjectKind::Association,
        T::ShaderConfig => SubobjectKind::ShaderConfig,
        T::PipelineConfig => SubobjectKind::PipelineConfig,
        T::PipelineConfig1 => SubobjectKind::PipelineConfig1,
        T::TriangleHitGroup | T::ProceduralHitGroup => SubobjectKind::HitGroup,
    };
    let mut made = dxil::Subobject::new(checked.symbols.text(subobject.name).to_owned(), kind);
    let texts: Vec<_> = subobject.strings.iter().map(|text| checked.symbols.text(text.content).to_owned()).collect();
    if texts.iter().any(|text| text.contains('\0')) {
        return Err(bad(checked, subobject, "a string holds the character 0").at(subobject.at));
    }
    match (kind, &texts[..]) {
        (SubobjectKind::HitGroup, _) => {
            made.words.push(if subobject.ty == T::TriangleHitGroup { TRIANGLES } else { PROCEDURAL });
            made.names = texts;
            made.names.resize(kind.shape().1, String::new());
        }
        (SubobjectKind::Association, [target, exports]) => {
            made.names.push(target.clone());
            made.exports = exports.split(';').filter(|name| !name.is_empty()).map(str::to_owned).collect();
        }
        (_, [text]) => {
            let signature = root_signature(checked, subobject, text);
            signature.map_err(|error| error.or_at(subobject.strings[0].at))?.write(&mut made.root_signature);
        }
        _ => made.words.clone_from(&subobject.numbers),
    }
    Ok(made)
}

fn root_signature(checked: Checked, subobject: &Subobject, text: &str) -> Result<RootSignature> {
    let version = checked.options.hlsl.root_signature_version.unwrap_or(RootSignatureVersion::V1_1);
    let mut signature = RootSignature::parse(text, version)?;
    if subobject.ty == SubobjectType::LocalRootSignature {
        signature.make_local();
    } else if signature.is_local() {
        return Err(bad(checked, subobject, "a global root signature cannot have `LOCAL_ROOT_SIGNATURE`").into());
    }
    signature.check().map(|_| signature)
}
