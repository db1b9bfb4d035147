//! Gives an error the place that users see.

use crate::diagnostic::{Diagnostic, Location, Place, Span};
use crate::shader::DebugTable;
use crate::spirv::{Module, Sources};

/// The word of the instruction at fault, and its line if the module has that. With a `table`, the origin is one of its sites.
pub(crate) fn locate(error: Diagnostic, module: Option<&Module>, table: Option<&DebugTable>) -> Diagnostic {
    let Place::Origin(origin) = error.place() else { return error.located(None) };
    let origin = table.and_then(|table| table.site(origin)).map_or(origin, |site| site.place);
    let error = error.moved_to(Place::Nowhere);
    let Some(module) = module else { return error.with_note(format_args!("at word {}", origin.0)) };
    let Some(inst) = module.instruction_around(origin.0) else { return error };
    let result = if inst.result == 0 { String::new() } else { format!("%{} = ", inst.result) };
    let error = error.with_note(format_args!("at word {}, in `{result}Op{:?}`", inst.at, inst.op));
    let sources = Sources::new(module);
    let Some(place) = sources.line(origin) else { return error };
    let file = &sources.files[place.file];
    let mut lines = file
        .text
        .split_inclusive('\n')
        .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)));
    match lines.nth(place.line as usize - 1) {
        Some((start, text)) => {
            let indent = text.len() - text.trim_start().len().max(1).min(text.len());
            let span = Span::from(start + indent..start + text.trim_end().len());
            error
                .moved_to(span)
                .located_by(|span| Location { file: Some(file.name.clone()), ..Location::new(&file.text, span) })
        }
        None => error.with_note(format_args!("at line {} of {}", place.line, file.name)),
    }
}
