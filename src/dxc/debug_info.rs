//! What a debugger learns from a debug file, as `IDxcPdbUtils` tells it.

use super::{Argument, CompilerVersion, SourceFile, words};
use crate::container::source_info::SourceInfo;
use crate::container::{Container, Part, PartCode, ProgramPart, debug};
use crate::diagnostic::Result;
use crate::dxil::Program;
use crate::llvm::{MetadataId, Module};

/// How a shader was made. What a file does not record is empty.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DebugInfo {
    /// The source files, the main one first.
    pub sources: Vec<SourceFile>,
    /// The flags, with which the sources compile to the same shader again.
    pub arguments: Vec<Argument>,
    /// The entry point. A library has none.
    pub entry: Option<String>,
    /// The profile, such as `ps_6_0`.
    pub profile: Option<String>,
    /// The name under which tools look for the debug file.
    pub name: Option<String>,
    /// The bytes of the part `HASH`.
    pub hash: Option<Vec<u8>>,
    /// The compiler.
    pub version: Option<CompilerVersion>,
    /// Whether it has the code with its lines and variables, as after `-Zi` and not after `-Zs`.
    pub has_code: bool,
}

impl DebugInfo {
    /// Reads any file that [`read_debug_file`](crate::read_debug_file) opens. [The module](super) has an example.
    pub fn read(file: &[u8]) -> Result<Self> {
        let opened = crate::read_debug_file(file)?;
        Container::read(&opened.container).and_then(Self::of).map_err(|error| error.located(None))
    }

    fn of(container: Container) -> Result<Self> {
        let code = container.part(PartCode::ILDB);
        let mut info = Self {
            name: container.part(PartCode::ILDN).map(debug::read_name).transpose()?,
            hash: container.part(PartCode::HASH).map(|part| part.data.to_vec()),
            version: container.part(PartCode::VERS).map(CompilerVersion::read).transpose()?,
            has_code: code.is_some(),
            ..Self::default()
        };
        match (container.part(PartCode::SRCI), code) {
            (Some(part), _) => SourceInfo { files: info.sources, arguments: info.arguments } = SourceInfo::read(part)?,
            (None, Some(code)) => info.read_module(code)?,
            (None, None) => return Ok(info),
        }
        let last =
            |name| info.arguments.iter().rfind(|argument| argument.name == name).map(|found| found.value.clone());
        info.profile = last("T").or(info.profile);
        let is_library = info.profile.as_ref().is_some_and(|profile| profile.starts_with("lib"));
        info.entry = last("E").or(info.entry).or_else(|| (!is_library).then(|| "main".into()));
        Ok(info)
    }

    /// Without `SRCI`, all is in the metadata of the code.
    fn read_module(&mut self, part: Part) -> Result<()> {
        let module = ProgramPart::read(part)?.module()?;
        let program = Program::read(&module)?;
        let target = program.target;
        self.profile = Some(format!("{}_{}_{}", target.stage.prefix(), target.model.major, target.model.minor));
        self.entry = program.shader().map(|entry| entry.name.clone());
        let mut copied = 0;
        for &file in module.named_metadata("dx.source.contents") {
            if let Ok([name, text]) = <[String; 2]>::try_from(strings(&module, file, &mut copied)?) {
                self.sources.push(SourceFile { name, text });
            }
        }
        if let Some(&list) = module.named_metadata("dx.source.args").first() {
            self.arguments = words::recorded(&strings(&module, list, &mut copied)?);
        }
        Ok(())
    }
}

/// The strings of a tuple. Their bytes count against the limit, since a small module can name one long string many times.
fn strings(module: &Module, tuple: MetadataId, copied: &mut u64) -> Result<Vec<String>> {
    let operands = module.as_tuple(tuple).unwrap_or_default().iter().flatten();
    let copy = |bytes: &[u8]| {
        *copied += (bytes.len() + size_of::<String>()) as u64;
        crate::Limits::default().check_input_bytes(*copied)?;
        Ok(String::from_utf8_lossy(bytes).into_owned())
    };
    operands.filter_map(|&operand| module.as_string(operand)).map(copy).collect()
}
