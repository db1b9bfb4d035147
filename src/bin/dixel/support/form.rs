//! The forms in which a container is written, and the endings that ask for them.

use std::borrow::Cow;
use std::path::Path;

use super::{Claims, Output, Result, files};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// The signed container
    Container,
    /// The container as `dis` prints it; without -o, on standard output
    Listing,
    /// The container as a C array, named after the output
    Header,
}

impl Form {
    /// The form that the name after `-o` asks for.
    pub fn of(output: Option<&Path>) -> Self {
        match output {
            Some(name) if files::has_ending(name, "h") => Self::Header,
            Some(name) if files::has_ending(name, "ll") => Self::Listing,
            _ => Self::Container,
        }
    }

    /// The bytes for `output`. An array is named after that, or for a stream after `input`.
    pub fn spell<'a>(self, container: &'a [u8], input: &Path, output: &Output) -> Result<Cow<'a, [u8]>> {
        let text = match self {
            Self::Container => return Ok(container.into()),
            Self::Listing => dixel::disassemble(container)?,
            Self::Header => {
                let namesake = if output.file().is_some() { output.name() } else { input };
                let stem = namesake.file_stem().filter(|_| !files::is_standard_stream(namesake));
                dixel::dxc::c_array(&format!("g_{}", stem.unwrap_or("shader".as_ref()).display()), container)
            }
        };
        Ok(text.into_bytes().into())
    }

    /// Writes a changed copy of the container `original`, which only a container may replace.
    pub fn write_edited(self, container: &[u8], original: &Path, output: &Output) -> Result<()> {
        if self != Self::Container {
            let mut claims = Claims::default();
            claims.input(original);
            claims.output(output)?;
        }
        output.write_edited(original, &self.spell(container, original, output)?)
    }
}
