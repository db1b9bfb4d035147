//! Choosing among the entry points that a source declares.

use crate::diagnostic::Result;
use crate::diagnostic::table::{NoEntry, SeveralNagaEntries};
use crate::target::Stage;

#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub name: &'a str,
    /// `None` for one that cannot be compiled.
    pub stage: Option<Stage>,
}

/// The position of the one entry point that has this name and this stage, as far as they are given.
pub(crate) fn find<'a>(
    candidates: impl Iterator<Item = Candidate<'a>> + Clone,
    name: Option<&str>,
    stage: Option<Stage>,
) -> Result<usize> {
    let fits = |entry: &Candidate| {
        name.is_none_or(|name| name == entry.name) && stage.is_none_or(|it| entry.stage == Some(it))
    };
    let describe =
        |entry: Candidate| format!("{:?} ({})", entry.name, entry.stage.map_or("another stage", Stage::name));
    let known = || listed(candidates.clone().map(describe));
    let mut fitting = candidates.clone().enumerate().filter(|(_, entry)| fits(entry));
    match (fitting.next(), fitting.next()) {
        (Some((position, _)), None) => Ok(position),
        (Some(_), Some(_)) => Err(SeveralNagaEntries { known: known() }.into()),
        (None, _) => {
            let name = name.map(|name| format!(" {name:?}"));
            let stage = stage.map(|it| format!(" for the {it} stage"));
            Err(NoEntry { wanted: name.into_iter().chain(stage).collect(), known: known() }.into())
        }
    }
}

/// Whether a source with entry points of these `stages` holds only a part of the pipeline that its stage `own` is in.
pub(crate) fn lacks_stages(own: Stage, stages: impl Iterator<Item = Stage> + Clone) -> bool {
    let has = |wanted| stages.clone().any(|stage| stage == wanted);
    let is_whole = has(Stage::Pixel) && (has(Stage::Vertex) || has(Stage::Mesh));
    !is_whole && !matches!(own, Stage::Compute | Stage::Library)
}

/// Names for a message.
pub(crate) fn listed(names: impl Iterator<Item = String>) -> String {
    names.reduce(|list, name| list + ", " + &name).unwrap_or_else(|| "none".to_owned())
}
