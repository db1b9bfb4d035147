//! The profile, the validator version and the flags that a module and the options ask for.

use super::metadata::Operands;
use crate::diagnostic::Result;
use crate::diagnostic::table::NoModel;
use crate::dxil::{ShaderFlags, VALIDATOR_VERSION};
use crate::llvm::{MODULE_FLAGS, MetadataId, Module};
use crate::options::Options;
use crate::target::{Profile, Triple, ValidatorVersion};

pub(super) fn profile(module: &Module, options: &Options) -> Result<Profile> {
    let own = module.text(module.triple);
    match (options.profile, options.triple) {
        (None, Some(triple)) => triple.profile(),
        (None, None) if own.is_empty() => Err(NoModel {}.into()),
        (None, None) => own.parse::<Triple>()?.profile(),
        // A profile does not vouch for code that was built for another machine.
        (Some(profile), None) if !own.is_empty() && !own.starts_with("dxil") => own.parse::<Triple>().map(|_| profile),
        (Some(profile), _) => Ok(profile),
    }
}

pub(super) fn validator_version(module: &Module, options: &Options) -> Result<Option<ValidatorVersion>> {
    let named = module.named_metadata(VALIDATOR_VERSION).first().copied();
    match named.or_else(|| module_flag(module, VALIDATOR_VERSION)) {
        Some(node) if options.validator_version.is_none() => {
            let mut numbers = Operands::new(module, VALIDATOR_VERSION, node)?;
            Ok(Some(ValidatorVersion::new(numbers.int()?, numbers.int()?)))
        }
        _ => Ok(options.validator_version),
    }
}

/// The shader flags that no analysis can know.
pub(super) fn flags(module: &Module) -> ShaderFlags {
    const BY_MODULE_FLAG: [(&str, ShaderFlags); 3] = [
        ("dx.nativelowprec", ShaderFlags::NATIVE_LOW_PRECISION),
        ("dx.allresourcesbound", ShaderFlags::ALL_RESOURCES_BOUND),
        ("dx.disable_optimizations", ShaderFlags::DISABLE_OPTIMIZATIONS),
    ];
    BY_MODULE_FLAG.iter().filter(|row| is_set(module, row.0)).map(|row| row.1).collect()
}

pub(super) fn resources_may_alias(module: &Module) -> bool {
    is_set(module, "dx.resmayalias")
}

/// Clang names itself in every module, and a validator version only in those that it makes from HLSL.
pub(super) fn is_hlsl(module: &Module) -> bool {
    let producer = |&node: &MetadataId| module.as_string((*module.as_tuple(node)?.first()?)?);
    let mut producers = module.named_metadata("llvm.ident").iter().filter_map(producer);
    producers.any(|name| memchr::memmem::find(name, b"clang").is_some())
        && !module.named_metadata(VALIDATOR_VERSION).is_empty()
}

fn is_set(module: &Module, flag: &str) -> bool {
    module_flag(module, flag).and_then(|value| module.as_int(value)).is_some_and(|value| value != 0)
}

fn module_flag(module: &Module, name: &str) -> Option<MetadataId> {
    module.named_metadata(MODULE_FLAGS).iter().find_map(|&flag| match module.as_tuple(flag)? {
        &[_, Some(key), value] if module.as_string(key) == Some(name.as_bytes()) => value,
        _ => None,
    })
}
