//! Finds the file of an `#include` where DXC would, and asks the caller for each path at most once.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::expand::Context;
use super::reader::Reader;
use super::{ReadFile, Run};
use crate::diagnostic::table::{BadDirective, IncludeMissing, IncludeUnreadable, Raise};
use crate::diagnostic::{Fixed, Result};
use crate::hlsl::source_map::{Position, Source, SourceId};
use crate::hlsl::token::{Token, TokenKind};
use crate::source;

/// How many of the paths that were tried a message lists.
const MOST_PATHS_SHOWN: usize = 8;

pub(super) struct Includes<'a> {
    read: ReadFile<'a>,
    /// Every path that was tried, and the file that is there.
    tried: HashMap<String, Option<SourceId>>,
    /// The paths at which there was one, in order.
    pub found: Vec<String>,
    /// The files that have had `#pragma once`.
    once: HashSet<Identity>,
    searches: usize,
    bytes_read: u64,
}

/// Tells whether two paths lead to one file. Case and `..` are taken as Windows takes them, which is safe on other
/// systems too because the content must also be the same.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    path: String,
    /// The address under which the cache holds the content.
    content: usize,
}

/// What stands in an `#include`.
struct Header {
    name: String,
    /// Whether it is in `<>`, and so is not looked for beside the files that include it.
    is_angled: bool,
    at: Position,
}

impl<'a> Includes<'a> {
    pub(super) fn new(read: ReadFile<'a>) -> Self {
        Self { read, tried: HashMap::new(), found: Vec::new(), once: HashSet::new(), searches: 0, bytes_read: 0 }
    }
}

impl Run<'_> {
    pub(super) fn include(&mut self, directive: Token, operands: &[Token]) -> Result<()> {
        if self.expander.is_in_call {
            return Err(BadDirective { what: "the `)` of the macro's arguments before an `#include`" }.at(directive.at));
        }
        let header = match self.angled_as_written(operands) {
            Some(header) => Some(header),
            None => self.header(operands, directive)?,
        };
        let Some(header) = header else { return Ok(()) };
        let Some(source) = self.search(&header)? else {
            let error = IncludeMissing { name: header.name.clone() }.at(header.at);
            let mut paths: Vec<_> = (0..).map_while(|index| self.candidate(&header, index)).collect();
            paths.dedup();
            paths.truncate(MOST_PATHS_SHOWN);
            return Err(if paths.is_empty() {
                error
            } else {
                error.with_note(format_args!("tried {}", paths.join(", ")))
            });
        };
        let is_guarded = self.map.sources[source].file.guard.is_some_and(|guard| self.macros.find(guard).is_some());
        if is_guarded || !self.includes.once.is_empty() && self.includes.once.contains(&self.identity(source)) {
            return Ok(());
        }
        self.enter(source, Some(directive.at))
    }

    pub(super) fn has_include(&mut self, operand: &[Token], operator: Token) -> Result<bool> {
        let Some(header) = self.header(operand, operator)? else { return Ok(false) };
        Ok(self.search(&header)?.is_some())
    }

    /// `#pragma once`.
    pub(super) fn include_no_more(&mut self, at: Position) -> Result<()> {
        let identity = self.identity(self.reader.current.segment.source);
        self.spend_bytes(identity.path.len(), at)?;
        self.includes.once.insert(identity);
        Ok(())
    }

    fn identity(&self, source: SourceId) -> Identity {
        let Source { name, file } = &self.map.sources[source];
        let mut parts = Vec::new();
        for part in name.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Identity { path: parts.join("/").to_lowercase(), content: Arc::as_ptr(file).addr() }
    }

    /// A name in `<>` that stands in the file itself is not made of tokens: `//` in it starts no comment.
    fn angled_as_written(&self, operands: &[Token]) -> Option<Header> {
        let open = operands.first().filter(|first| first.kind == TokenKind::Less)?;
        let cursor = &self.reader.current;
        let text = &cursor.file.text[(open.at.bits() - cursor.segment.shift) as usize + 1..];
        let end = text.find(['>', '\n', '\r']).filter(|&end| end > 0 && text[end..].starts_with('>'))?;
        Some(Header { name: text[..end].to_owned(), is_angled: true, at: open.at })
    }

    /// Reports operands that name no file.
    fn header(&mut self, operands: &[Token], directive: Token) -> Result<Option<Header>> {
        let is_computed = operands.first().is_some_and(|first| first.kind == TokenKind::Word);
        let operands = if is_computed { &self.expanded(operands, Context::Text)? } else { operands };
        let at = operands.first().unwrap_or(&directive).at;
        let length = match operands.first().map(|first| first.kind) {
            Some(TokenKind::String) => 1,
            Some(TokenKind::Less) => {
                operands.iter().position(|end| end.kind == TokenKind::Greater).map_or(0, |end| end + 1)
            }
            _ => 0,
        };
        let text = self.spell(&operands[..length])?;
        if text.len() <= 2 {
            return self
                .report(BadDirective { what: "the name of a file, in quotes or in `<>`" }.at(at))
                .map(|()| None);
        }
        self.expect_no_more(&operands[length..])?;
        // A backslash in the name is no escape.
        Ok(Some(Header { name: text[1..text.len() - 1].to_owned(), is_angled: length > 1, at }))
    }

    /// The paths at which a header may be, by their order: beside each open file from the innermost, then in each
    /// folder of `-I`.
    fn candidate(&self, header: &Header, index: usize) -> Option<String> {
        let Reader { current, waiting, .. } = &self.reader;
        let open_files = if header.is_angled { 0 } else { waiting.len() + 1 };
        let folder = if is_absolute(&header.name) {
            (index == 0).then_some("")?
        } else if index < open_files {
            let cursor = waiting.get(waiting.len() - index).unwrap_or(current);
            folder_of(&self.map.sources[cursor.segment.source].name)
        } else {
            self.options.hlsl.include_folders.get(index - open_files)?
        };
        Some(joined(folder, &header.name))
    }

    fn search(&mut self, header: &Header) -> Result<Option<SourceId>> {
        self.includes.searches += 1;
        Fixed::INCLUDES.check(self.includes.searches).map_err(|error| error.moved_to(header.at))?;
        let mut index = 0;
        while let Some(path) = self.candidate(header, index) {
            self.spend_bytes(path.len(), header.at)?;
            let source = match self.includes.tried.get(&path) {
                Some(&known) => known,
                None => self.load(path, header.at)?,
            };
            if source.is_some() {
                return Ok(source);
            }
            index += 1;
        }
        Ok(None)
    }

    fn load(&mut self, path: String, at: Position) -> Result<Option<SourceId>> {
        let source = match (self.includes.read)(&path) {
            Ok(bytes) => {
                self.includes.found.push(path.clone());
                self.includes.bytes_read += bytes.len() as u64;
                self.options.limits.check_input_bytes(self.includes.bytes_read).map_err(|error| error.moved_to(at))?;
                let file = self.cache.file(&source::decode(&bytes), self.symbols);
                // Paid here too, since a file may be looked for and never entered.
                self.spend(file.tokens.len(), at)?;
                Some(self.map.sources.push(Source { name: path.as_str().into(), file }))
            }
            Err(error) if source::means_no_file(&error) => None,
            Err(error) => return Err(IncludeUnreadable { path, cause: error.to_string() }.at(at)),
        };
        self.includes.tried.insert(path, source);
        Ok(source)
    }
}

/// With its last slash, so that the root stays the root.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

/// On any system, so that the paths do not depend on where dixel runs.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..])
}

/// As DXC's include handlers get a path: with `/` alone, `./` before a relative one, and `..` left in.
fn joined(folder: &str, name: &str) -> String {
    let slash = if folder.is_empty() || folder.ends_with(['/', '\\']) { "" } else { "/" };
    let path = [folder, slash, name].concat().replace('\\', "/");
    if is_absolute(&path) || path.starts_with("./") { path } else { format!("./{path}") }
}
