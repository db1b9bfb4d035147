//! What the flags of a command line have said, and the flags that do not go together.

use super::flags::{Effect, Flag};
use super::words::{self, Item};
use super::{Argument, MessageStyle, OutputKind};
use crate::diagnostic::table::{BadFlagValue, DxcUsage, NotOffered, UnknownDxcFlag};
use crate::diagnostic::{Diagnostic, Result};
use crate::{HlslVersion, Options};

/// Pairs of flags of which at most one may be given.
const RIVALS: &[[&str; 2]] = &[
    ["Zpr", "Zpc"],
    ["Gfa", "Gfp"],
    ["Zi", "Zs"],
    ["Zss", "Zsb"],
    ["pack-optimized", "pack-prefix-stable"],
    ["Qstrip_priv", "setprivate"],
    ["Qpdb_in_private", "setprivate"],
    ["Qpdb_in_private", "Qstrip_priv"],
    ["dumpbin", "link"],
    ["dumpbin", "P"],
    ["link", "P"],
];

/// Flags that mean nothing without one of some others.
const NEEDS: &[(&str, &[&str])] = &[
    ("Fi", &["P"]),
    ("Vn", &["Fh"]),
    ("Qembed_debug", &["Zi"]),
    ("Zss", &["Zi", "Zs"]),
    ("Qpdb_in_private", &["Zi", "Zs"]),
    ("extractrootsignature", &["Fo"]),
];

/// Of two flags that set the same, the last one wins.
#[derive(Default)]
pub(super) struct Arguments {
    pub options: Options,
    pub profile: Option<String>,
    /// The words that are no flags.
    pub names: Vec<String>,
    pub files: Files,
    pub parts: Parts,
    pub job: Job,
    /// With `-P`: how many of `names` came before it.
    pub preprocess_at: Option<usize>,
    pub rule: Option<Rule>,
    pub style: MessageStyle,
    /// What is to be shown in place of any work.
    pub shown: Option<fn() -> String>,
    /// For debug info, and empty without it.
    pub recorded: Vec<Argument>,
    /// The names of the flags.
    given: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Job {
    #[default]
    Compile,
    Preprocess,
    /// Preprocesses only to learn what is included.
    ListIncludes,
    /// Takes a container as it is.
    Dump,
    Link,
}

/// Where the rule for Make goes, unless `-MF` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    Printed,
    BesideSource,
}

/// The files that flags name.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    pub outputs: Vec<(OutputKind, String)>,
    pub messages: Option<String>,
    /// The name of the array in a header.
    pub variable: Option<String>,
    pub binding_table: Option<String>,
    pub private_data: Option<String>,
    pub root_signature: Option<String>,
    pub root_signature_to_verify: Option<String>,
}

impl Files {
    pub(super) fn output(&self, kind: OutputKind) -> Option<&str> {
        self.outputs.iter().find(|(named, _)| *named == kind).map(|(_, name)| name.as_str())
    }

    pub(super) fn set_output(&mut self, kind: OutputKind, name: &str) {
        self.outputs.retain(|(named, _)| *named != kind);
        self.outputs.push((kind, name.into()));
    }
}

bitflags::bitflags! {
    /// What becomes of the optional parts of a container.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Parts: u16 {
        const FULL_PDB = 1 << 0;
        /// One with the sources, but without `ILDB`.
        const SLIM_PDB = 1 << 1;
        const HASH_SOURCE = 1 << 2;
        const HASH_CODE = 1 << 3;
        const EMBED_DEBUG = 1 << 4;
        const PDB_IN_PRIVATE = 1 << 5;
        const STRIP_DEBUG = 1 << 6;
        const STRIP_REFLECTION = 1 << 7;
        const STRIP_ROOT_SIGNATURE = 1 << 8;
        const STRIP_PRIVATE = 1 << 9;
        const ONLY_ROOT_SIGNATURE = 1 << 10;
        /// DXC then leaves the reflection data in the code, where stripping does not reach it.
        const KEEP_REFLECTION = 1 << 11;
    }
}

impl Parts {
    pub(super) fn has_pdb(self) -> bool {
        self.intersects(Self::FULL_PDB | Self::SLIM_PDB)
    }
}

impl Arguments {
    pub(super) fn parse(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut arguments = Self::default();
        let mut unknown = None;
        for item in words::items(words) {
            match item {
                Item::Flag { flag, values } => arguments.apply(flag, &values)?,
                Item::Unknown(word) => unknown = unknown.or(Some(word)),
                Item::Name(name) => arguments.names.push(name.into()),
            }
        }
        // One name may be a path in the root folder. Beside another, it is more likely a flag with a fault.
        let is_like_a_flag = |name: &String| name.strip_prefix('/').is_some_and(|rest| !rest.contains(['/', '.']));
        let suspect = arguments.names.iter().position(is_like_a_flag).filter(|_| arguments.names.len() > 1);
        let suspect = suspect.map(|position| arguments.names.remove(position));
        if let Some(word) = unknown.or(suspect.as_deref()).filter(|_| !arguments.has("Qunused-arguments")) {
            return Err(UnknownDxcFlag { flag: word.into(), nearest: words::nearest(word) }.into());
        }
        arguments.check_company()?;
        arguments.settle_version()?;
        if arguments.parts.has_pdb() {
            arguments.recorded = words::recorded(words);
        }
        Ok(arguments)
    }

    fn apply(&mut self, flag: &'static Flag, values: &[&str]) -> Result<()> {
        let bad_value = || BadFlagValue { flag: flag.name, wanted: flag.wanted() };
        if values.len() < flag.values() {
            return Err(bad_value().into());
        }
        let value = values.first().copied().unwrap_or_default();
        match flag.effect {
            Effect::Switch(set) => set(self),
            Effect::Value(set) => set(self, value).ok_or_else(bad_value)?,
            Effect::Parsed(set) => set(self, value)?,
            Effect::Part(part) => self.parts |= part,
            Effect::File(_) if value.is_empty() => return Err(bad_value().into()),
            Effect::File(kind) => self.files.set_output(kind, value),
            Effect::Nothing => {}
            Effect::Refused => return Err(NotOffered { what: format!("`-{}`", flag.name) }.into()),
        }
        if !self.has(flag.name) {
            self.given.push(flag.name);
        }
        Ok(())
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.given.contains(&flag)
    }

    fn settle_version(&mut self) -> Result<()> {
        if self.options.hlsl.direct3d_9 {
            if self.has("HV") && self.options.hlsl.version != HlslVersion::V2016 {
                return Err(usage("`-Gec` needs HLSL 2016"));
            }
            self.options.hlsl.version = HlslVersion::V2016;
        }
        Ok(())
    }

    fn check_company(&self) -> Result<()> {
        if let Some([one, other]) = RIVALS.iter().find(|pair| pair.iter().all(|flag| self.has(flag))) {
            return Err(usage(format!("`-{one}` and `-{other}` cannot both be given")));
        }
        match NEEDS.iter().find(|(flag, needed)| self.has(flag) && !needed.iter().any(|flag| self.has(flag))) {
            Some((flag, needed)) => Err(usage(format!("`-{flag}` needs `-{}`", needed.join("` or `-")))),
            None => Ok(()),
        }
    }
}

pub(super) fn usage(problem: impl Into<String>) -> Diagnostic {
    DxcUsage { problem: problem.into() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dxc::flags::FLAGS;

    #[test]
    fn the_rules_name_flags_that_exist() {
        let needed = NEEDS.iter().flat_map(|(flag, needed)| needed.iter().chain([flag]));
        for name in RIVALS.iter().flatten().chain(needed) {
            assert!(FLAGS.iter().any(|flag| flag.name == *name), "{name}");
        }
    }
}
