//! The attributes of a work graph's nodes, and of their parameters.

use super::Parser;
use super::attribute::Attributes;
use crate::diagnostic::Result;
use crate::dxil::limits::{GRID_GROUPS, GRID_SIDE, NODE_RECURSION};
use crate::dxil::{NodeId, NodeLaunch};
use crate::hlsl::tree::{EntryAttribute, NodeAttribute};
use crate::hlsl::{Token, TokenKind};

impl Attributes {
    /// Only those of nodes mean anything before a parameter.
    pub(super) fn add_parameter(&mut self, own: Self, position: usize) {
        for mut attribute in own.entry {
            if let EntryAttribute::Node { parameter, .. } = &mut attribute.meaning {
                *parameter = Some(position as u32);
                self.entry.push(attribute);
            }
        }
    }
}

impl Parser<'_> {
    /// What follows an attribute's name, whose `text` is in lower case; `None` if it is not one of nodes.
    pub(super) fn node_attribute(&mut self, name: Token, text: &str) -> Result<Option<NodeAttribute>> {
        Ok(Some(match text {
            "nodelaunch" => {
                let launch = NodeLaunch::from_name(&self.string_argument()?.to_ascii_lowercase());
                let cause = "takes \"broadcasting\", \"coalescing\" or \"thread\"";
                let launch = launch.filter(|&launch| launch != NodeLaunch::Undefined);
                NodeAttribute::Launch(launch.ok_or_else(|| self.bad_attribute(name, cause))?)
            }
            "nodeid" => NodeAttribute::Id(self.node_id(name)?),
            "nodeshareinputof" => NodeAttribute::SharesInputOf(self.node_id(name)?),
            "nodedispatchgrid" => NodeAttribute::DispatchGrid(self.grid(name)?),
            "nodemaxdispatchgrid" => NodeAttribute::MaxDispatchGrid(self.grid(name)?),
            "nodemaxrecursiondepth" => match self.word_argument(name)? {
                depth @ ..=NODE_RECURSION => NodeAttribute::MaxRecursionDepth(depth),
                _ => return Err(self.bad_attribute(name, "takes at most 32")),
            },
            "nodelocalrootargumentstableindex" => NodeAttribute::LocalRootTableIndex(self.word_argument(name)?),
            "maxrecords" => NodeAttribute::MaxRecords(self.numbers(name, 1..=1)?[0]),
            "nodearraysize" => NodeAttribute::ArraySize(self.word_argument(name)?),
            "maxrecordssharedwith" => {
                self.expect(TokenKind::OpenParen)?;
                let other = self.identifier()?;
                self.expect(TokenKind::CloseParen)?;
                NodeAttribute::MaxRecordsSharedWith(other.symbol)
            }
            "nodeisprogramentry" => self.numbers(name, 0..=0).map(|_| NodeAttribute::IsProgramEntry)?,
            "allowsparsenodes" => self.numbers(name, 0..=0).map(|_| NodeAttribute::AllowsSparseNodes)?,
            "unboundedsparsenodes" => self.numbers(name, 0..=0).map(|_| NodeAttribute::UnboundedSparseNodes)?,
            _ => return Ok(None),
        }))
    }

    /// One number, for which -1 means the largest.
    fn word_argument(&mut self, name: Token) -> Result<u32> {
        self.expect(TokenKind::OpenParen)?;
        let word = self.word(name)?;
        self.expect(TokenKind::CloseParen).map(|_| word)
    }

    fn word(&mut self, name: Token) -> Result<u32> {
        let argument = self.assignment()?;
        match self.check.integer(argument, "an attribute's argument")? {
            -1 => Ok(u32::MAX),
            other => u32::try_from(other).map_err(|_| self.bad_attribute(name, "takes a number of 32 bits")),
        }
    }

    /// A name, and perhaps an index.
    fn node_id(&mut self, attribute: Token) -> Result<NodeId> {
        self.expect(TokenKind::OpenParen)?;
        let name = self.string()?;
        if name.is_empty() || name.contains('\0') {
            return Err(self.bad_attribute(attribute, "takes a name that is not empty and has no zero byte"));
        }
        let index = if self.eat(TokenKind::Comma) { self.word(attribute)? } else { 0 };
        self.expect(TokenKind::CloseParen).map(|_| NodeId { name, index })
    }

    fn grid(&mut self, name: Token) -> Result<[u32; 3]> {
        let sides = self.numbers(name, 3..=3)?;
        if !sides.iter().all(|side| (1..=GRID_SIDE).contains(side)) {
            return Err(self.bad_attribute(name, "takes numbers from 1 to 65,535"));
        }
        if sides.iter().map(|&side| u64::from(side)).product::<u64>() > GRID_GROUPS {
            return Err(self.bad_attribute(name, "takes at most 16,777,215 groups in all"));
        }
        Ok([sides[0], sides[1], sides[2]])
    }
}
