//! Reads the table of functions, which is all that says of an export what it needs without reading its code.

use super::sections::{Sections, records};
use crate::container::Part;
use crate::container::bytes::Reader;
use crate::diagnostic::Result;
use crate::dxil::ResourceClass;
use crate::target::Stage;

/// The words of a record that every version has.
const RESOURCE_WORDS: u32 = 8;
const FUNCTION_WORDS: u32 = 11;

pub(crate) struct ListedFunction {
    pub symbol: String,
    pub stage: Stage,
    pub features: u64,
    /// The class and the id of each resource that it or its callees use.
    pub resources: Vec<(ResourceClass, u32)>,
    /// The symbols of the functions that it needs from other libraries.
    pub imports: Vec<String>,
}

pub(crate) fn read_functions(part: Part) -> Result<Vec<ListedFunction>> {
    let mut sections = Sections::read(part)?;
    let resource = |mut record: Reader| {
        let class = record.code("the class of a resource", ResourceClass::from_code)?;
        record.words("a resource").map(|[_kind, id]| (class, id))
    };
    let resources = records(sections.resources, RESOURCE_WORDS, "the table of resources")?;
    let resources: Vec<_> = resources.into_iter().map(resource).collect::<Result<_>>()?;
    let mut functions = Vec::new();
    for mut record in records(sections.functions, FUNCTION_WORDS, "the table of functions")? {
        let [symbol, _plain_name, used, imports] = record.words("a function")?;
        let stage = record.code("the stage of a function", Stage::from_code)?;
        let [_payload, _attributes, low, high] = record.words("a function")?;
        let listed =
            |row: u32| resources.get(row as usize).copied().ok_or_else(|| record.bad("a function's resource", row));
        functions.push(ListedFunction {
            symbol: sections.string(symbol)?,
            stage,
            features: u64::from(high) << 32 | u64::from(low),
            resources: sections.list(used)?.into_iter().map(listed).collect::<Result<_>>()?,
            imports: sections.strings_of_list(imports)?,
        });
    }
    Ok(functions)
}
