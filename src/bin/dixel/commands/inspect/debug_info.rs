//! The sources and arguments that a debug file records, as a table and as JSON.

use dixel::dxc::{Argument, DebugInfo, SourceFile};
use serde_json::{Value, json};

use crate::support::Columns;

fn words(info: &DebugInfo) -> Vec<String> {
    info.arguments.iter().flat_map(Argument::words).collect()
}

pub fn table(info: &DebugInfo) -> Columns {
    let mut table = Columns::default();
    if !info.arguments.is_empty() {
        table.row([&"Arguments", &words(info).join(" ")]);
    }
    for SourceFile { name, text, .. } in &info.sources {
        table.row([&"Source", &format!("{name}, {} bytes", text.len())]);
    }
    table
}

pub fn json(info: &DebugInfo) -> Value {
    let source = |source: &SourceFile| json!({ "name": source.name, "text": source.text });
    json!({ "arguments": words(info), "sources": info.sources.iter().map(source).collect::<Value>() })
}
