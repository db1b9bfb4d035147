//! Turns a module of today's LLVM into one of LLVM 3.7, without lowering it.
//!
//! The [`Importer`] copies types, constants and metadata on demand, and also serves the compiler, which makes its own
//! instructions. [`downgrade`] adds globals and function bodies. Pointers get their types from where they come from or
//! how they are used, and a `bitcast` stands wherever a use needs another.

mod body;
mod debug;
mod expression;
mod importer;
mod intrinsics;
mod metadata;
mod module;
mod pointers;
mod zeros;

pub(crate) use debug::DebugFunctions;
pub(crate) use expression::Expression;
pub(crate) use importer::Importer;
pub(crate) use module::downgrade;
