//! What differs between two compiled shaders.
//!
//! Each becomes a list of `facts` by subject, and its `code` as lines without names or debug info. Facts are compared by
//! their subjects, and `align` compares the lines.

mod align;
mod code;
mod facts;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use self::code::Code;
use self::facts::Facts;
use crate::container::{Container, PartCode, ProgramPart, is_container, names, pdb};
use crate::diagnostic::Result;
use crate::dxil::Program;
use crate::source::printable;
use crate::{Library, Reflection};

/// What [`diff`] has found. It displays as `dixel diff` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// In versions, entry points, signatures, bindings, members of buffers, subobjects and the root signature.
    pub interface: Vec<Change>,
    /// In the optional features that it needs, and the other shader flags.
    pub features: Vec<Change>,
    /// In how often each operation of DXIL and each other instruction occurs.
    pub operations: Vec<Change<usize>>,
    /// In the functions, and the variables and types that they use.
    pub code: Vec<Hunk>,
}

/// Something that only one shader has, or that the two have in different forms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<T = String> {
    /// What it is, such as `binding albedo`. These words are for people, and may change in later versions.
    pub subject: String,
    /// What the first shader has.
    pub before: Option<T>,
    /// What the second has.
    pub after: Option<T>,
}

/// Changed lines of a listing, with a few around them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunk {
    /// The function; `None` for variables and types.
    pub function: Option<String>,
    /// Each starts with `-` if only the first shader has it, `+` if only the second, and else a space. A value of the second
    /// has the number of its counterpart in the first.
    pub lines: Vec<String>,
}

/// Compares two containers, PDBs or listings. Their names serve only for errors.
///
/// Debug info, the names of values, the producer and private data count for nothing. Nor do the names of resources and
/// their members, if one of the two has been stripped of them.
///
/// ```
/// use dixel::Library;
///
/// let compile = |threads: u32, debug_info| {
///     let mut options = dixel::Options::default();
///     options.debug_info = debug_info;
///     dixel::Compiler::new().compile(format!("@compute @workgroup_size({threads}) fn main() {{}}").as_bytes(), &options)
/// };
/// let [plain, debug, wide] = [compile(8, false)?, compile(8, true)?, compile(64, false)?];
/// assert!(dixel::diff(Library::new("plain", &plain), Library::new("debug", &debug))?.is_empty());
///
/// let difference = dixel::diff(Library::new("plain", &plain), Library::new("wide", &wide))?;
/// assert_eq!(difference.to_string(), "Interface\n- threads: 8, 1, 1\n+ threads: 64, 1, 1\n");
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn diff(before: Library<'_>, after: Library<'_>) -> Result<Difference> {
    let first = as_container(before.bytes).map_err(|error| error.in_input(before.name))?;
    let second = as_container(after.bytes).map_err(|error| error.in_input(after.name))?;
    let first = Shader::read(&first).map_err(|error| error.located(None).in_input(before.name))?;
    let second = Shader::read(&second).map_err(|error| error.located(None).in_input(after.name))?;

    let known = facts::Known::of(&first).and(facts::Known::of(&second));
    let mut difference = Difference {
        interface: changes(&facts::interface(&first, known), &facts::interface(&second, known)),
        features: changes(&facts::features(&first), &facts::features(&second)),
        operations: changes(&first.code.operations, &second.code.operations),
        code: align::hunks(&first.code, &second.code),
    };
    // These follow from the rest, and would only repeat it.
    if difference.is_empty() {
        difference.interface = changes(&facts::derived(&first), &facts::derived(&second));
    }
    Ok(difference)
}

fn as_container(bytes: &[u8]) -> Result<Vec<u8>> {
    if is_container(bytes) || pdb::is_pdb(bytes) {
        crate::read_debug_file(bytes).map(|file| file.container)
    } else {
        crate::assemble(bytes, &crate::AssembleOptions::default())
    }
}

struct Shader<'a> {
    reflection: Reflection<'a>,
    /// `None` for a root signature alone.
    program: Option<Program>,
    code: Code,
}

impl<'a> Shader<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let reflection = crate::reflect(bytes)?;
        if reflection.shader.is_none() && reflection.root_signature.is_some() && !reflection.is_fxc {
            return Ok(Self { reflection, program: None, code: Code::default() });
        }
        let container = Container::read(bytes)?;
        let part = container.required(PartCode::DXIL).or_else(|error| container.part(PartCode::ILDB).ok_or(error))?;
        let module = ProgramPart::read(part)?.module()?;
        let program = names::with_names(Program::read(&module)?, &container);
        Ok(Self { reflection, code: Code::new(module, &program)?, program: Some(program) })
    }
}

fn changes<T: Clone + PartialEq>(before: &Facts<T>, after: &Facts<T>) -> Vec<Change<T>> {
    let change = |subject: &String| Change {
        subject: subject.clone(),
        before: before.get(subject).cloned(),
        after: after.get(subject).cloned(),
    };
    all_keys(before, after).map(change).filter(|change| change.before != change.after).collect()
}

fn all_keys<'a, K: Ord, V>(one: &'a BTreeMap<K, V>, other: &'a BTreeMap<K, V>) -> impl Iterator<Item = &'a K> {
    one.keys().chain(other.keys()).collect::<BTreeSet<_>>().into_iter()
}

impl Difference {
    /// Whether nothing differs. [`diff`] has an example.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        let mut title = |f: &mut fmt::Formatter, text: &str| writeln!(f, "{}{text}", std::mem::replace(&mut gap, "\n"));
        for (name, changes) in [("Interface", &self.interface), ("Features", &self.features)] {
            if !changes.is_empty() {
                title(f, name)?;
            }
            for Change { subject, before, after } in changes {
                for (sign, value) in [('-', before), ('+', after)] {
                    value
                        .iter()
                        .try_for_each(|value| writeln!(f, "{sign} {}: {}", printable(subject), printable(value)))?;
                }
            }
        }
        if !self.operations.is_empty() {
            title(f, "Operations")?;
        }
        let width = self.operations.iter().map(|change| change.subject.len()).max().unwrap_or(0);
        for Change { subject, before, after } in &self.operations {
            writeln!(f, "  {subject:width$}  {} -> {}", before.unwrap_or(0), after.unwrap_or(0))?;
        }
        if !self.code.is_empty() {
            title(f, "Code")?;
        }
        for Hunk { function, lines } in &self.code {
            writeln!(f, "@@ {}", function.as_deref().unwrap_or("variables and types"))?;
            lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        }
        Ok(())
    }
}
