//! The outputs that are made of a container. The compiler writes every part, and the flags then choose where each goes:
//!
//! ```text
//! compiled    SFI0 ISG1 OSG1 PSV0 RTS0 STAT ILDB ILDN HASH DXIL     -Zi -Fd a.pdb -Qstrip_reflect -Frs a.rs
//! container   SFI0 ISG1 OSG1 PSV0 RTS0           ILDN HASH DXIL
//! a.pdb                                STAT ILDB ILDN HASH          and SRCI, VERS
//! a.rs                            RTS0
//! ```

use super::arguments::{Job, Parts};
use super::outputs::Outputs;
use super::request::is_folder;
use super::{Caller, Output, OutputKind, Request, SourceFile, header};
use crate::container::debug::{self, ShaderHash};
use crate::container::source_info::SourceInfo;
use crate::container::{Container, DigestState, Part, PartCode, Writer};
use crate::diagnostic::Result;
use crate::diagnostic::table::NothingToWrite;

/// What goes into the outputs beside the container.
pub(super) struct Additions {
    pub private_data: Option<Vec<u8>>,
    pub root_signature: Option<Vec<u8>>,
    pub root_signature_to_verify: Option<Vec<u8>>,
    pub sources: Option<Vec<SourceFile>>,
}

pub(super) fn add_outputs(mut bytes: Vec<u8>, additions: Additions, outputs: &mut Outputs) -> Result<()> {
    let request = outputs.request;
    let Additions { mut private_data, root_signature, root_signature_to_verify, sources } = additions;
    // Direct3D takes a digest as a validator's word, so an edit gives none to code that had none.
    let is_unvouched = request.job == Job::Dump && Container::read(&bytes)?.digest() != DigestState::Valid;
    let is_rooted_anew = root_signature.is_some();
    if let Some(signature) = root_signature {
        bytes = crate::add_part(&bytes, PartCode::RTS0, &signature)?;
    }
    if let Some(signature) = root_signature_to_verify {
        crate::add_part(&bytes, PartCode::RTS0, &signature)?;
        outputs.add(OutputKind::Verdict, || Ok(b"root signature verification succeeded.\n".into()))?;
    }
    let original = Container::read(&bytes)?;
    let source_info = sources.map(|files| SourceInfo { files, arguments: request.recorded.clone() });
    let identity = Identity::new(&original, source_info.as_ref(), request)?;
    let mut container = Container { bytes: original.bytes, parts: original.parts.clone() };
    if let Some(identity) = &identity {
        identity.replace_parts(&mut container.parts);
        let pdb = identity.add_outputs(&container, source_info, outputs)?;
        private_data = private_data.or(pdb);
    }
    add_copies_of_parts(&container, outputs)?;

    container.parts.retain(|part| !is_stripped(part.code, request));
    if let Some(data) = &private_data {
        container.parts.retain(|part| part.code != PartCode::PRIV);
        container.parts.push(Part { code: PartCode::PRIV, offset: 0, data });
    }
    let object = if request.parts.contains(Parts::ONLY_ROOT_SIGNATURE) {
        Writer::of_parts(&[original.required(PartCode::RTS0)?])
    } else if container.parts != original.parts || is_rooted_anew {
        let mut edited = Writer::of_parts(&container.parts);
        if is_unvouched {
            Container::unsign(&mut edited);
        }
        edited
    } else {
        bytes
    };
    outputs.add(OutputKind::Listing, || crate::disassemble(&object).map(String::into_bytes))?;
    outputs.add(OutputKind::Header, || header::header(&object, request).map(String::into_bytes))?;
    outputs.add(OutputKind::Object, || Ok(object))
}

fn is_stripped(code: PartCode, request: &Request) -> bool {
    let has = |part| request.parts.contains(part);
    match code {
        PartCode::ILDB if request.job == Job::Dump => has(Parts::STRIP_DEBUG),
        PartCode::ILDB => !has(Parts::EMBED_DEBUG),
        PartCode::STAT => has(Parts::STRIP_REFLECTION),
        PartCode::RTS0 => has(Parts::STRIP_ROOT_SIGNATURE) && !is_root_signature(request),
        PartCode::PRIV => has(Parts::STRIP_PRIVATE),
        _ => false,
    }
}

fn is_root_signature(request: &Request) -> bool {
    matches!(request.options.profile, Some(crate::Profile::RootSignature(_)))
}

fn add_copies_of_parts(container: &Container, outputs: &mut Outputs) -> Result<()> {
    let is_command = outputs.request.caller == Caller::Command;
    match container.part(PartCode::RTS0) {
        Some(_) if !is_command && is_root_signature(outputs.request) => {}
        Some(part) => outputs.add(OutputKind::RootSignature, || Ok(Writer::of_parts(&[part])))?,
        None => {}
    }
    if container.part(PartCode::STAT).is_some() {
        outputs.add(OutputKind::Reflection, || crate::separate_reflection(container.bytes))?;
    }
    outputs.add(OutputKind::PrivateData, || Ok(container.required(PartCode::PRIV)?.data.to_vec()))?;
    // A build may give the same flags to all its shaders, so this is no error.
    for kind in [OutputKind::RootSignature, OutputKind::Reflection, OutputKind::Hash, OutputKind::Pdb] {
        if let Some(path) = outputs.request.files.output(kind).filter(|_| is_command)
            && !outputs.made.iter().any(|output| output.kind == kind)
        {
            outputs.warn(NothingToWrite { path: path.into() }.into());
        }
    }
    Ok(())
}

/// How tools find the debug file of a shader.
struct Identity {
    hash: ShaderHash,
    /// The file's name, if the container records one.
    name: Option<String>,
    hash_part: Vec<u8>,
    name_part: Vec<u8>,
}

impl Identity {
    /// `None` for a container without code.
    fn new(container: &Container, sources: Option<&SourceInfo>, request: &Request) -> Result<Option<Self>> {
        if container.part(PartCode::DXIL).or(container.part(PartCode::HASH)).is_none() {
            return Ok(None);
        }
        let mut hash = ShaderHash::in_container(container)?;
        if let Some(sources) = sources.filter(|_| request.parts.contains(Parts::HASH_SOURCE)) {
            hash = hash.with_sources(sources.files.iter().flat_map(|file| [&*file.name, &*file.text]));
        }
        let recorded = container.part(PartCode::ILDN).map(debug::read_name).transpose()?;
        let name = recorded.map(|name| if name.is_empty() { hash.file_name() } else { name });
        let mut hash_part = Vec::with_capacity(ShaderHash::BYTES);
        hash.write(&mut hash_part);
        let mut name_part = Vec::new();
        name.iter().for_each(|name| debug::write_name(&mut name_part, name));
        Ok(Some(Self { hash, name, hash_part, name_part }))
    }

    fn replace_parts<'a>(&'a self, parts: &mut [Part<'a>]) {
        for part in parts {
            match part.code {
                PartCode::HASH => part.data = &self.hash_part,
                PartCode::ILDN => part.data = &self.name_part,
                _ => {}
            }
        }
    }

    /// Returns the PDB if it is to go into the container too.
    fn add_outputs(
        &self,
        container: &Container,
        sources: Option<SourceInfo>,
        outputs: &mut Outputs,
    ) -> Result<Option<Vec<u8>>> {
        let request = outputs.request;
        outputs.add(OutputKind::Hash, || Ok(self.hash_part.clone()))?;
        let has_pdb =
            if request.job == Job::Dump { container.part(PartCode::ILDB).is_some() } else { request.parts.has_pdb() };
        let is_private = request.parts.contains(Parts::PDB_IN_PRIVATE);
        if !has_pdb || !is_private && !outputs.wants(OutputKind::Pdb) {
            return Ok(None);
        }
        // Full debug info has the sources too, where DXC can read any number of them.
        let sources = sources.filter(|sources| sources.suits_dxc() || !request.options.debug_info);
        let bytes = debug::pdb_of(container, self.hash, sources.map(|sources| sources.to_part()).as_deref());
        let private = is_private.then(|| bytes.clone());
        let name = match request.files.output(OutputKind::Pdb) {
            Some(folder) if is_folder(folder) && request.caller == Caller::Command => {
                folder.to_owned() + &self.hash.file_name()
            }
            Some(file) if !is_folder(file) => file.into(),
            _ => self.name.clone().unwrap_or_else(|| self.hash.file_name()),
        };
        if outputs.wants(OutputKind::Pdb) {
            outputs.made.push(Output { kind: OutputKind::Pdb, name: Some(name), bytes });
        }
        Ok(private)
    }
}
