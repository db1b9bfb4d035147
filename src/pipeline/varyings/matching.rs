//! Finds the output for each row of each input, by its semantic, and compares their types.

use hashbrown::HashMap;

use super::{Dialect, Intake, Taken, spell};
use crate::diagnostic::Result;
use crate::diagnostic::table::{LinkMissing, LinkType, Raise};
use crate::dxil::{Entry, STREAMS, SemanticKind, SignatureElement, SignatureKind};
use crate::shader::varyings::Cells;
use crate::target::Stage;
use crate::validate::{component_name, has_default};

/// What stands for a location in a language with semantics, unless that uses the locations' own name.
const USUAL_SEMANTIC: &str = "TEXCOORD";

/// An input that the stage before gives.
pub(super) struct Match {
    pub taken: Taken,
    pub rows: Vec<Given>,
}

/// One row of an output.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Given {
    pub signature: SignatureKind,
    pub element: usize,
    pub row: u32,
}

impl Given {
    /// The cells of the output that stand for those in one `row` of the input's.
    pub(super) fn cells_for(self, cells: Cells, row: usize) -> Cells {
        (cells >> (4 * row) & 0xf) << (4 * self.row)
    }
}

/// The pipeline picks which of a geometry shader's streams is rasterised, so the first that fits counts.
pub(super) fn all(entry: &Entry, dialect: Dialect, next: &Intake) -> Result<Vec<Match>> {
    let of_stream = |stream| Matcher::new(entry, dialect, next, stream).all();
    let exists = |&stream: &u32| entry.signatures.output.iter().any(|output| output.stream == stream);
    of_stream(0).or_else(|error| (1..STREAMS as u32).filter(exists).find_map(|it| of_stream(it).ok()).ok_or(error))
}

struct Matcher<'a> {
    entry: &'a Entry,
    dialect: Dialect,
    next: &'a Intake,
    /// By the signature that takes it, its semantic in capitals, and its index.
    outputs: HashMap<(SignatureKind, String, u32), Given>,
    /// Whether locations go by [`USUAL_SEMANTIC`].
    renames_locations: bool,
}

impl<'a> Matcher<'a> {
    fn new(entry: &'a Entry, dialect: Dialect, next: &'a Intake, stream: u32) -> Self {
        let outgoing = [SignatureKind::Output, SignatureKind::Patch];
        let outgoing = &outgoing[..if entry.stage == Stage::Domain { 1 } else { 2 }];
        let is_plain = |element: &&SignatureElement| SemanticKind::of_name(&element.name) == SemanticKind::Arbitrary;
        let given = outgoing.iter().flat_map(|&signature| &entry.signatures[signature]).filter(is_plain);
        let mut taken = next.inputs.iter().map(|taken| next.element(taken)).filter(is_plain);
        let share_a_name = taken.any(|input| given.clone().any(|output| output.name.eq_ignore_ascii_case(&input.name)));
        let renames_locations = dialect.has_locations() != next.dialect.has_locations() && !share_a_name;

        let mut matcher = Self { entry, dialect, next, outputs: HashMap::new(), renames_locations };
        for &signature in outgoing {
            let taker = if entry.stage == Stage::Hull && signature == SignatureKind::Patch {
                SignatureKind::Patch
            } else {
                SignatureKind::Input
            };
            let elements = entry.signatures[signature].iter().enumerate();
            for (element, output) in elements.filter(|(_, output)| output.stream == stream && output.start.is_some()) {
                for (row, &index) in (0..output.rows).zip(&output.indices) {
                    let name = matcher.name(output, dialect);
                    matcher.outputs.insert((taker, name, index), Given { signature, element, row });
                }
            }
        }
        matcher
    }

    fn name(&self, element: &SignatureElement, dialect: Dialect) -> String {
        let is_location = dialect.has_locations() && element.kind == SemanticKind::Arbitrary;
        if is_location && self.renames_locations {
            USUAL_SEMANTIC.to_owned()
        } else {
            element.name.to_ascii_uppercase()
        }
    }

    fn all(&self) -> Result<Vec<Match>> {
        let in_registers = self.next.inputs.iter().filter(|taken| self.next.element(taken).start.is_some());
        in_registers.filter_map(|&taken| self.one(taken).transpose()).collect()
    }

    /// `None` for an input that needs no output.
    fn one(&self, taken: Taken) -> Result<Option<Match>> {
        let input = self.next.element(&taken);
        let (from, to) = (self.entry.stage.name(), self.next.entry.stage.name());
        let mut rows = Vec::<Given>::new();
        for row in 0..input.rows as usize {
            // In HLSL, the later rows of an array of structs have no index.
            let given = match input.indices.get(row) {
                Some(&index) => {
                    self.outputs.get(&(taken.signature, self.name(input, self.next.dialect), index)).copied()
                }
                None => rows.last().map(|&last| Given { row: last.row + 1, ..last }),
            };
            let output = |given: Given| &self.entry.signatures[given.signature][given.element];
            let Some(given) = given.filter(|&given| given.row < output(given).rows) else {
                let is_excused = self.next.dialect.excuses_unread() && taken.new_id.is_none();
                if is_excused || has_default(self.next.entry.stage, input.kind) {
                    return Ok(None);
                }
                return Err(LinkMissing { semantic: spell(input, row), from, to }.at(taken.origin));
            };
            if let Some([given, taken_as]) = self.differing_types(output(given), input) {
                return Err(LinkType { semantic: spell(input, row), from, to, given, taken: taken_as }.at(taken.origin));
            }
            rows.push(given);
        }
        Ok(Some(Match { taken, rows }))
    }

    fn differing_types(&self, output: &SignatureElement, input: &SignatureElement) -> Option<[String; 2]> {
        let given = component_name(output.component, self.dialect.has_exact_16_bits);
        let taken = component_name(input.component, self.next.dialect.has_exact_16_bits);
        let must_be_equal = output.source.is_whole && input.source.is_whole && input.kind == SemanticKind::Arbitrary;
        let fits = if must_be_equal { output.columns == input.columns } else { output.columns >= input.columns };
        let name = |component, columns| if columns == 1 { component } else { format!("{columns} of {component}") };
        (given != taken || !fits).then(|| [name(given, output.columns), name(taken, input.columns)])
    }
}
