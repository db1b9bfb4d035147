//! The rules for the parameters that only some stages have, and the search for a hull shader's second function.

use super::{Checker, Declarator, Entity, ScopeId};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::Symbol;
use crate::hlsl::tree::*;

impl Checker<'_> {
    /// These hold for every function, since an entry point may hand such parameters on.
    pub(super) fn check_role(&self, declarator: &Declarator) -> Result<()> {
        let &Declarator { ty, modifiers, .. } = declarator;
        let role = modifiers & Modifiers::ROLE;
        let kind = self.tree.types.object(ty).map(|object| object.kind);
        let direction = modifiers.direction();
        let len = if let Type::Array { len, .. } = self.tree.types.get(ty) { len } else { None };
        let cause = match role {
            _ if kind.is_some_and(ObjectKind::is_stream) && direction != Direction::InOut => "a stream is `inout`",
            _ if kind.is_some_and(ObjectKind::is_patch) && direction != Direction::In => "a patch only goes in",
            _ if role.is_empty() => return Ok(()),
            _ if role.bits().count_ones() > 1 => "it can have only one modifier such as `triangle` or `vertices`",
            Modifiers::PAYLOAD if modifiers.contains(Modifiers::IN) => return Ok(()),
            Modifiers::PAYLOAD => "`payload` needs `in` beside it",
            _ if len.is_none() => "its modifier needs an array with a length",
            _ if role.intersects(Modifiers::MESH_OUTPUT) && direction == Direction::In => {
                "an output of a mesh shader needs `out`"
            }
            _ if role.intersects(Modifiers::MESH_OUTPUT) || len == role.primitive_vertices() => return Ok(()),
            _ => "a `point` has 1 vertex, a `line` 2, a `triangle` 3, a `lineadj` 4 and a `triangleadj` 6",
        };
        Err(self.bad_declaration(declarator, cause))
    }

    /// If `entry` names a patch constant function, notes which that is and wants its body.
    pub(crate) fn find_patch_constant_function(&mut self, entry: FunctionId) -> Result<()> {
        for position in 0..self.tree[entry].attributes.len() {
            let Attribute { meaning: EntryAttribute::Staged(StageAttribute::PatchConstantFunction { name, .. }), at } =
                self.tree[entry].attributes[position]
            else {
                continue;
            };
            let function = self.patch_constant_function(name).filter(|&function| self.has_body(function));
            let function = function.ok_or_else(|| {
                let cause = "must name a function that is defined and gives `SV_TessFactor`";
                BadAttribute { name: "patchconstantfunc".to_owned(), cause }.at(at)
            })?;
            self.wanted.push(function);
            self.tree.functions[entry].attributes[position].meaning =
                EntryAttribute::Staged(StageAttribute::PatchConstantFunction { name, function: Some(function) });
        }
        Ok(())
    }

    /// Of several overloads that would do, the last, even if it is only declared.
    fn patch_constant_function(&self, name: Symbol) -> Option<FunctionId> {
        let overloads = self.scopes.chain(self.scopes.own(ScopeId::GLOBAL, name));
        let mut functions = overloads.filter_map(|binding| match self.scopes[binding].entity {
            Entity::Function(function) => Some(function),
            _ => None,
        });
        functions.find(|&id| {
            let function = &self.tree[id];
            let parameters = function.parameters.iter().map(|id| &self.tree[id]);
            let outputs = parameters.filter(|parameter| parameter.modifiers.contains(Modifiers::OUT));
            self.has_factors(outputs.map(|output| (output.ty, output.semantic)).chain([(function.result, None)]))
        })
    }

    /// Whether one of these declarations, or a field at any depth, is `SV_TessFactor`.
    fn has_factors(&self, declarations: impl Iterator<Item = (TypeId, Option<Semantic>)>) -> bool {
        let mut pending: Vec<_> = declarations.collect();
        let mut seen = hashbrown::HashSet::new();
        while let Some((ty, semantic)) = pending.pop() {
            let name = semantic.map_or("", |semantic| self.symbols.text(semantic.name));
            if name.trim_end_matches('0').eq_ignore_ascii_case("SV_TessFactor") {
                return true;
            }
            if seen.insert(ty) {
                pending.extend(self.tree.types.fields(ty).iter().map(|field| (field.ty, field.semantic)));
            }
        }
        false
    }
}
