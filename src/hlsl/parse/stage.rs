//! The attributes of hull, domain, geometry and mesh shaders.

use super::Parser;
use crate::diagnostic::Result;
use crate::hlsl::Token;
use crate::hlsl::tree::{Constant, StageAttribute, TypeId};

const DOMAINS: &[&str] = &["tri", "quad", "isoline"];
const PARTITIONINGS: &[&str] = &["integer", "pow2", "fractional_even", "fractional_odd"];
const TOPOLOGIES: &[&str] = &["point", "line", "triangle", "triangle_cw", "triangle_ccw"];

impl Parser<'_> {
    /// Reads the arguments after `name`, which is `text` in lower case. `None` for an attribute of another kind.
    pub(super) fn stage_attribute(&mut self, name: Token, text: &str) -> Result<Option<StageAttribute>> {
        Ok(Some(match text {
            "domain" => StageAttribute::Domain(self.one_of(name, DOMAINS, "takes \"tri\", \"quad\" or \"isoline\"")?),
            "partitioning" => {
                let cause = "takes \"integer\", \"pow2\", \"fractional_even\" or \"fractional_odd\"";
                StageAttribute::Partitioning(self.one_of(name, PARTITIONINGS, cause)?)
            }
            "outputtopology" => {
                let cause = "takes \"point\", \"line\", \"triangle\", \"triangle_cw\" or \"triangle_ccw\"";
                StageAttribute::OutputTopology(self.one_of(name, TOPOLOGIES, cause)?)
            }
            "outputcontrolpoints" => StageAttribute::OutputControlPoints(self.numbers(name, 1..=1)?[0]),
            "maxtessfactor" => StageAttribute::MaxTessFactor(self.float_argument(name)?),
            "patchconstantfunc" => {
                let function = self.string_argument()?;
                StageAttribute::PatchConstantFunction { name: self.check.symbols.intern(&function), function: None }
            }
            "maxvertexcount" => StageAttribute::MaxVertexCount(self.numbers(name, 1..=1)?[0]),
            "instance" => StageAttribute::Instance(self.numbers(name, 1..=1)?[0]),
            _ => return Ok(None),
        }))
    }

    fn one_of(&mut self, name: Token, words: &[&'static str], cause: &'static str) -> Result<&'static str> {
        let given = self.string_argument()?;
        let found = words.iter().find(|word| word.eq_ignore_ascii_case(&given));
        found.copied().ok_or_else(|| self.bad_attribute(name, cause))
    }

    fn float_argument(&mut self, name: Token) -> Result<f32> {
        let value = match *self.arguments()? {
            [only] => Some(self.check.convert(only, TypeId::FLOAT)?),
            _ => None,
        };
        let value = value.and_then(|value| self.check.known(value)).map(Constant::float);
        value.map(|value| value as f32).ok_or_else(|| self.bad_attribute(name, "takes one constant number"))
    }
}
