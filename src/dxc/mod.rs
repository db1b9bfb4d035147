//! The command line of Microsoft's dxc: from its words to a request, and from a request to its outputs.
//!
//! `dixel dxc` and dixel's `dxcompiler.dll` are both this module, and differ only in where files come from and go to.
//!
//! ```
//! use dixel::dxc::{Caller, Command, OutputKind};
//!
//! let words = ["fill.hlsl", "-T", "cs_6_0", "-D", "WIDTH=8", "-Zi"];
//! let Command::Run(request) = Command::parse(&words, Caller::Library)? else { panic!("it asks for no help") };
//! let source = b"[numthreads(WIDTH, 1, 1)] void main() {}";
//! let outputs = request.run(&mut dixel::Compiler::new(), source, |path, _| std::fs::read(path)).output.unwrap();
//!
//! let pdb = outputs.iter().find(|output| output.kind == OutputKind::Pdb).unwrap();
//! assert_eq!(dixel::dxc::DebugInfo::read(&pdb.bytes)?.sources[0].name, "fill.hlsl");
//! # Ok::<(), dixel::Diagnostic>(())
//! ```

mod arguments;
mod debug_info;
mod flags;
mod header;
mod help;
mod messages;
mod outputs;
mod package;
mod request;
mod rule;
mod words;

pub use debug_info::DebugInfo;
#[doc(hidden)]
pub use header::c_array;
pub use messages::MessageStyle;
pub use outputs::{FileKind, Output, OutputKind};
pub use request::Request;
#[doc(hidden)]
pub use rule::dependency_rule;

pub use crate::container::CompilerVersion;
pub use crate::container::source_info::{Argument, SourceFile};
use crate::diagnostic::Result;
use arguments::Arguments;

/// The major and minor version of the DXC that dixel stands in for. Callers take 1.N for a promise of shader model 6.N.
pub const VERSION: [u32; 2] = [1, 8];

/// Who gives a command line. DXC reads the same words a little differently in each of these places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caller {
    /// The program `dxc`. It gets the outputs that flags name, or else a listing for `-`.
    Command,
    /// A method that can hand out every output, such as `IDxcCompiler3::Compile`. The source needs no name.
    Library,
    /// `IDxcCompiler::Compile`, which has no place for a PDB, so that `-Zi` alone embeds the debug info.
    LibraryWithoutPdb,
}

/// What a command line asks for.
#[derive(Clone, Debug)]
pub enum Command {
    /// `-help` or `--version`, with the text to show.
    Show(String),
    /// Work on a file.
    Run(Box<Request>),
}

impl Command {
    /// Reads the words after `dxc`.
    pub fn parse(words: &[impl AsRef<str>], caller: Caller) -> Result<Self> {
        let arguments = Arguments::parse(words)?;
        Ok(match arguments.shown {
            Some(text) => Self::Show(text()),
            None => Self::Run(Box::new(Request::new(arguments, caller)?)),
        })
    }
}
