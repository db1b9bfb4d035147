//! The abbreviations that the writer uses. They are among those of DXC, so every driver has met them.

use super::super::records::*;
use super::super::stream::Encoding::{Array, Char6, Chunks, Fixed, Literal};
use super::super::stream::{Abbreviation, BitWriter, Encoding, INFO_BLOCK, INFO_TARGET};

/// Defines a function for each abbreviation, from the width of a type's number. Its encodings then are constants
/// wherever a record is written, and the loop over them unrolls.
macro_rules! abbreviations {
    ($($name:ident = $position:literal, |$width:tt| [$($encoding:expr),*];)*) => {$(
        #[inline(always)]
        pub(super) fn $name($width: u32) -> Abbreviation<{ [$(stringify!($encoding)),*].len() }> {
            Abbreviation($position, [$($encoding),*])
        }
    )*};
}

const fn code(code: u32) -> Encoding {
    Literal(code as u64)
}

abbreviations! {
    symbol = 0, |_| [Fixed(3), Chunks(8), Array, Fixed(8)];
    char6_value_symbol = 1, |_| [code(symbol::VALUE), Chunks(8), Array, Char6];

    set_type = 0, |width| [code(constant::SET_TYPE), Fixed(width)];
    integer = 1, |_| [code(constant::INTEGER), Chunks(8)];

    load = 0, |width| [code(function::LOAD), Chunks(6), Fixed(width), Chunks(4), Fixed(1)];
    binary = 1, |_| [code(function::BINARY), Chunks(6), Chunks(6), Fixed(4)];
    flagged_binary = 2, |_| [code(function::BINARY), Chunks(6), Chunks(6), Fixed(4), Fixed(7)];
    cast = 3, |width| [code(function::CAST), Chunks(6), Fixed(width), Fixed(4)];
    gep = 4, |width| [code(function::GEP), Fixed(1), Fixed(width), Array, Chunks(6)];

    function_type = 0, |width| [code(types::FUNCTION), Fixed(1), Array, Fixed(width)];
    char6_struct_name = 1, |_| [code(types::NAME), Array, Char6];
    named_struct = 2, |width| [code(types::NAMED_STRUCT), Fixed(1), Array, Fixed(width)];

    metadata_string = 0, |_| [code(metadata::STRING), Array, Fixed(8)];
    metadata_name = 1, |_| [code(metadata::NAME), Array, Fixed(8)];
}

/// Defines the abbreviations of the blocks that can occur more than once.
pub(super) fn write_shared(bits: &mut BitWriter, width: u32) {
    let open = bits.enter(INFO_BLOCK, 2);
    bits.record(INFO_TARGET, &[block::SYMBOLS.into()]);
    bits.define(symbol(width));
    bits.define(char6_value_symbol(width));
    bits.record(INFO_TARGET, &[block::CONSTANTS.into()]);
    bits.define(set_type(width));
    bits.define(integer(width));
    bits.record(INFO_TARGET, &[block::FUNCTION.into()]);
    bits.define(load(width));
    bits.define(binary(width));
    bits.define(flagged_binary(width));
    bits.define(cast(width));
    bits.define(gep(width));
    bits.leave(open);
}
