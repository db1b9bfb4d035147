//! Signatures: the values that a stage takes from the one before it, and hands to the next.

mod grid;
mod pack;
mod semantic;

use std::ops::{Index, IndexMut};

pub(crate) use grid::*;
pub(crate) use pack::*;
pub(crate) use semantic::*;
use smallvec::SmallVec;

use super::ComponentType;
use crate::codes::codes;
use crate::diagnostic::table::NeedsModel;
use crate::diagnostic::{Origin, Result};
use crate::target::ShaderModel;

codes! {
    /// How a value varies across a primitive.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum InterpolationMode {
        #[default]
        Undefined = 0, "";
        Constant = 1, "nointerpolation";
        Linear = 2, "linear";
        LinearCentroid = 3, "centroid";
        LinearNoperspective = 4, "noperspective";
        LinearNoperspectiveCentroid = 5, "noperspective centroid";
        LinearSample = 6, "sample";
        LinearNoperspectiveSample = 7, "noperspective sample";
        Invalid = 8, "invalid";
    }
}

impl InterpolationMode {
    pub(crate) fn is_linear(self) -> bool {
        (Self::Linear..=Self::LinearNoperspectiveSample).contains(&self)
    }

    pub(crate) fn is_noperspective(self) -> bool {
        matches!(self, Self::LinearNoperspective | Self::LinearNoperspectiveCentroid | Self::LinearNoperspectiveSample)
    }
}

/// One variable of a signature: a block of rows and columns of 32-bit components.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SignatureElement {
    /// What operations name it by. In a valid module, its position in the signature.
    pub id: u32,
    /// The semantic, without its index.
    pub name: String,
    /// The semantic's index for each row.
    pub indices: SmallVec<[u32; 4]>,
    pub kind: SemanticKind,
    pub component: ComponentType,
    pub interpolation: InterpolationMode,
    pub rows: u32,
    pub columns: u8,
    /// The first row and column; `None` for an element that takes no register, such as `SV_Depth`.
    pub start: Option<(u32, u8)>,
    /// A geometry shader's output stream.
    pub stream: u32,
    /// The columns that are read or written, counted from the element's first.
    pub usage_mask: u8,
    /// The columns whose row is chosen at run time, counted likewise.
    pub dynamic_mask: u8,
    pub source: ElementSource,
}

/// What a source says of an element, and no container does. It takes no part in comparing elements.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct ElementSource {
    pub origin: Option<Origin>,
    /// Whether the element has the type of one whole variable, so that the other stage's must have as many columns.
    pub is_whole: bool,
}

impl ElementSource {
    pub(crate) fn whole_at(origin: Origin) -> Self {
        Self { origin: Some(origin), is_whole: true }
    }
}

impl PartialEq for ElementSource {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl SignatureElement {
    /// Its name, but a system value goes by the name of its kind.
    pub(crate) fn semantic(&self) -> &str {
        if self.kind.is_system_value() { self.kind.name() } else { &self.name }
    }

    /// Refuses an exact 16-bit type in a model that has none. The other stage would not take it for the same type, even
    /// if no instruction of this one touches it.
    pub(crate) fn check_exact_type(&self, model: ShaderModel) -> Result<()> {
        let needed = ShaderModel::new(6, 2);
        if self.component.is_16_bit() && model < needed {
            let what = "a 16-bit input or output".to_owned();
            return Err(NeedsModel { what, model: model.to_string(), needed: needed.to_string() }.into());
        }
        Ok(())
    }

    /// Whether, as an input, it makes a pixel shader run for each sample.
    pub(crate) fn varies_by_sample(&self) -> bool {
        use InterpolationMode::{LinearNoperspectiveSample, LinearSample};
        self.kind == SemanticKind::SampleIndex || matches!(self.interpolation, LinearSample | LinearNoperspectiveSample)
    }

    /// A bit for each column of the register that it takes. To DXC, an element without columns takes the rest of its row.
    pub(crate) fn column_mask(&self) -> u8 {
        let columns = if self.columns == 0 { 4 } else { self.columns.min(4) };
        (0xf >> (4 - columns)) << self.start.map_or(0, |(_, column)| column.min(3)) & 0xf
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signatures {
    pub input: Vec<SignatureElement>,
    pub output: Vec<SignatureElement>,
    /// A hull or domain shader's patch constants, or a mesh shader's outputs for each primitive.
    pub patch: Vec<SignatureElement>,
}

impl Signatures {
    pub(crate) fn is_empty(&self) -> bool {
        self.input.is_empty() && self.output.is_empty() && self.patch.is_empty()
    }
}

codes! {
    /// A field of [`Signatures`].
    pub(crate) enum SignatureKind {
        Input = 0, "input";
        Output = 1, "output";
        Patch = 2, "patch constant or primitive";
    }
}

impl Index<SignatureKind> for Signatures {
    type Output = Vec<SignatureElement>;

    fn index(&self, kind: SignatureKind) -> &Self::Output {
        [&self.input, &self.output, &self.patch][kind as usize]
    }
}

impl IndexMut<SignatureKind> for Signatures {
    fn index_mut(&mut self, kind: SignatureKind) -> &mut Self::Output {
        match kind {
            SignatureKind::Input => &mut self.input,
            SignatureKind::Output => &mut self.output,
            SignatureKind::Patch => &mut self.patch,
        }
    }
}
