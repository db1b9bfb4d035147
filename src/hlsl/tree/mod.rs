//! The typed tree: what checking leaves, and all that a front end needs.
//!
//! Every name is resolved, every overload chosen and every conversion a node of its own, so a walk over the tree decides
//! nothing. Templates, namespaces, typedefs and overloaded operators are gone. All lies in arenas.

mod code;
mod declaration;
mod library;
mod node;
mod numeric;
mod object;
mod stage;
mod types;

use std::ops::Index;

pub(crate) use code::*;
pub(crate) use declaration::*;
pub(crate) use library::*;
pub(crate) use node::*;
pub(crate) use numeric::*;
pub(crate) use object::*;
pub(crate) use stage::*;
pub(crate) use types::*;

use crate::arena::{Arena, List, Pool};

/// A checked source, with the bodies of all functions that its entry points and exports can reach.
#[derive(Default)]
pub(crate) struct Tree {
    pub types: Types,
    pub variables: Arena<VariableId, Variable>,
    pub functions: Arena<FunctionId, Function>,
    pub blocks: Arena<UniformBlockId, UniformBlock>,
    /// The variables outside functions, in the order of their declarations.
    pub globals: Vec<VariableId>,
    pub subobjects: Vec<Subobject>,
    pub expressions: Arena<ExprId, Expr>,
    pub statements: Arena<StmtId, Stmt>,
    pub expression_lists: Pool<ExprId>,
    pub statement_lists: Pool<StmtId>,
    pub arguments: Pool<Argument>,
    pub arms: Pool<Arm>,
    pub cases: Pool<Case>,
    pub registers: Pool<Register>,
}

macro_rules! indices {
    ($($field:ident[$index:ty] -> $output:ty;)*) => {$(
        impl Index<$index> for Tree {
            type Output = $output;

            #[inline]
            fn index(&self, index: $index) -> &$output {
                &self.$field[index]
            }
        }
    )*};
}

indices! {
    variables[VariableId] -> Variable;
    functions[FunctionId] -> Function;
    blocks[UniformBlockId] -> UniformBlock;
    expressions[ExprId] -> Expr;
    statements[StmtId] -> Stmt;
    expression_lists[List<ExprId>] -> [ExprId];
    statement_lists[List<StmtId>] -> [StmtId];
    arguments[List<Argument>] -> [Argument];
    arms[List<Arm>] -> [Arm];
    cases[List<Case>] -> [Case];
    registers[List<Register>] -> [Register];
}
