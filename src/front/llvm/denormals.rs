//! Finds the denormal mode of each function of the output, from its attributes and those of the functions that it inlines.

use hashbrown::{HashMap, HashSet};

use super::callee::Callees;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadEntryAttribute, NeedsModel, NoShaderForm, Raise};
use crate::dxil::Denormals;
use crate::llvm::{DENORMAL_MODE, DENORMAL_MODE_OF_FLOAT, Function, FunctionId, InstKind, Module, excerpt};
use crate::target::Target;

/// The definitions that state a mode.
pub(super) struct DenormalModes(HashMap<FunctionId, Denormals>);

impl DenormalModes {
    pub(super) fn new(module: &Module) -> Result<Self> {
        let mut modes = HashMap::new();
        for (id, function) in module.functions.iter().filter(|(_, function)| !function.is_declaration()) {
            let mode = stated(module, function).map_err(|error| error.or_at(function.header.span))?;
            modes.extend(mode.map(|mode| (id, mode)));
        }
        Ok(Self(modes))
    }

    /// The one mode that serves `root` and all that it calls.
    pub(super) fn of(
        &self,
        module: &Module,
        callees: &Callees,
        root: FunctionId,
        target: Target,
    ) -> Result<Option<Denormals>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let mut common = None;
        let mut pending = vec![root];
        let mut seen = HashSet::<_>::from([root]);
        while let Some(function) = pending.pop() {
            let place = module[function].header.span;
            match (common, self.0.get(&function).copied()) {
                (_, Some(Denormals::Preserve)) if !target.has_model(2) => {
                    let what = "keeping denormal floats".to_owned();
                    return Err(
                        NeedsModel { what, model: target.model.to_string(), needed: "6.2".to_owned() }.at(place)
                    );
                }
                (None | Some(Denormals::Any), Some(own)) => common = Some(own),
                (Some(earlier), Some(own)) if own != earlier && own != Denormals::Any => {
                    return Err(NoShaderForm { what: "a shader that both keeps and flushes denormal floats" }.at(place));
                }
                _ => {}
            }
            for inst in module[function].insts.iter() {
                if let InstKind::Call(call) = &module[inst].kind {
                    pending.extend(callees.resolve(call.callee).filter(|&callee| seen.insert(callee)));
                }
            }
        }
        Ok(common)
    }
}

/// DXIL's own attribute comes first, then LLVM's for `float`, then LLVM's for all types.
fn stated(module: &Module, function: &Function) -> Result<Option<Denormals>> {
    let set = module.attributes.get(function.attributes).function;
    let keys = [Denormals::ATTRIBUTE, DENORMAL_MODE_OF_FLOAT, DENORMAL_MODE];
    let Some((key, value)) = keys.into_iter().find_map(|key| Some((key, module.text_attribute(set, key)?))) else {
        return Ok(None);
    };
    let (mode, wanted) = match key {
        Denormals::ATTRIBUTE => (Denormals::named(value), "`any`, `preserve` or `ftz`"),
        _ => (
            from_llvm(value),
            "one or two of `ieee`, `preserve-sign`, `positive-zero` and `dynamic`, with a comma between",
        ),
    };
    mode.map(Some).ok_or_else(|| BadEntryAttribute { key, found: excerpt(value), wanted }.into())
}

/// Reads `RESULTS,OPERANDS`, or one word for both. The operands decide, because LLVM only allows a result to be flushed,
/// but demands it of an operand.
fn from_llvm(value: &[u8]) -> Option<Denormals> {
    let read = |word: &[u8]| match word {
        b"ieee" | b"" => Some(Denormals::Preserve),
        b"preserve-sign" | b"positive-zero" => Some(Denormals::Flush),
        b"dynamic" => Some(Denormals::Any),
        _ => None,
    };
    let mut words = value.splitn(2, |&byte| byte == b',');
    let results = read(words.next()?)?;
    let operands = words.next().filter(|word| !word.is_empty()).map_or(Some(results), read)?;
    Some(if operands == Denormals::Any { results } else { operands })
}
