//! From text to tokens, and the values of literals.

mod cursor;
mod lex;
pub(super) mod literal;
mod token;

pub(super) use cursor::Cursor;
pub(super) use lex::tokenize;
pub(super) use token::{Kind, Symbol, Token};
