//! One small file for each way in which bitcode can be wrong.

use super::super::read;
use super::super::records::*;
use super::super::stream::{Abbreviation, BitWriter, Encoding};
use crate::diagnostic::Limits;

type Records<'a> = &'a [(u32, &'a [u64])];

/// `void`, `i32`, `float`, `void (i32)`.
const TYPES: Records =
    &[(types::VOID, &[]), (types::INTEGER, &[32]), (types::FLOAT, &[]), (types::FUNCTION, &[0, 0, 1])];
const DEFINITION: &[u64] = &[3, 0, 0, 0, 0, 0, 0, 0];

fn put(bits: &mut BitWriter, block: u32, records: Records) {
    let open = bits.enter(block, 4);
    records.iter().for_each(|(code, fields)| bits.record(*code, fields));
    bits.leave(open);
}

fn module(content: impl FnOnce(&mut BitWriter)) -> Vec<u8> {
    let mut bits = BitWriter::new(Vec::new());
    let open = bits.enter(block::MODULE, 3);
    bits.record(module::VERSION, &[1]);
    put(&mut bits, block::TYPES, TYPES);
    content(&mut bits);
    bits.leave(open);
    bits.finish()
}

fn with_block(block: u32, records: Records) -> Vec<u8> {
    module(|bits| put(bits, block, records))
}

/// A function of one block and one parameter.
fn with_body(records: Records) -> Vec<u8> {
    module(|bits| {
        bits.record(module::FUNCTION, DEFINITION);
        put(bits, block::FUNCTION, &[&[(function::BLOCKS, &[1][..])], records].concat());
    })
}

#[track_caller]
fn refused(bytes: &[u8], code: &str, words: &str) {
    let error = read(bytes, &Limits::default()).unwrap_err();
    assert!(error.code() == code && error.message().contains(words), "{error}");
}

#[test]
fn the_frame_of_these_tests_is_valid() {
    let module = read(&with_body(&[(function::RETURN, &[])]), &Limits::default()).unwrap();
    assert_eq!((module.functions.len(), module.params.len(), module.insts.len()), (1, 1, 1));
}

#[test]
fn a_broken_stream() {
    refused(b"BC\xC0\xDF", "bitcode.magic", "not LLVM bitcode");
    refused(b"BC\xC0\xDE", "bitcode.missing", "a module");
    refused(&module(|_| {})[..20], "bitcode.truncated", "ends");
    let mut endless = module(|bits| bits.record(99, &[0; 40]));
    let len = endless.len();
    endless[len - 28..len - 8].fill(0xFF);
    refused(&endless, "bitcode.number", "64 bits");
    refused(&module(|bits| bits.short(Abbreviation(0, []), &[])), "bitcode.abbreviation", "undefined");
    let empty_elements = Abbreviation(0, [Encoding::Literal(1), Encoding::Array, Encoding::Fixed(0)]);
    refused(&module(|bits| bits.define(empty_elements)), "bitcode.abbreviation", "not valid");
}

#[test]
fn another_version() {
    refused(&module(|bits| bits.record(module::VERSION, &[0])), "bitcode.version", "format 0");
    let mut bits = BitWriter::new(Vec::new());
    put(&mut bits, block::IDENTIFICATION, &[(1, &b"LLVM14.0.6".map(u64::from))]);
    refused(&bits.finish(), "bitcode.version", "LLVM14.0.6");
}

#[test]
fn a_set_of_attributes_is_bounded() {
    let group = [&[1, 0][..], &[0, 18].repeat(257)].concat();
    refused(&with_block(block::ATTRIBUTE_GROUPS, &[(attribute::GROUP, &group)]), "limit", "attributes");
}

#[test]
fn broken_types() {
    refused(&with_block(block::TYPES, &[(types::INTEGER, &[0])]), "bitcode.field", "width");
    refused(&with_block(block::TYPES, &[(types::ARRAY, &[2])]), "bitcode.record", "number of fields");
    refused(&with_block(block::TYPES, &[(types::ARRAY, &[2, 0])]), "bitcode.reference", "type 0");
    refused(&with_block(block::TYPES, &[(types::POINTER, &[9])]), "bitcode.reference", "type 9");
    let error = read(&with_block(block::TYPES, &[(types::NAMED_STRUCT, &[0, 4])]), &Limits::default()).unwrap_err();
    assert!(error.message().contains("itself"), "{error}");
}

#[test]
fn broken_constants() {
    refused(&with_block(block::CONSTANTS, &[(constant::SET_TYPE, &[0])]), "bitcode.misplaced-type", "`void`");
    refused(&with_block(block::CONSTANTS, &[(constant::BINARY, &[0, 0, 0])]), "limit", "nesting");
    let doubling: Vec<_> = (0..40).map(|number| [0, number, number]).collect();
    let sums = doubling.iter().map(|fields| (constant::BINARY, &fields[..]));
    let records: Vec<_> = [(constant::UNDEF, &[][..])].into_iter().chain(sums).collect();
    refused(&with_block(block::CONSTANTS, &records), "bitcode.inflated", "far more");
}

#[test]
fn broken_globals() {
    refused(&module(|bits| bits.record(module::FUNCTION, DEFINITION)), "bitcode.missing", "body");
    let twins = module(|bits| {
        (0..2).for_each(|_| bits.record(module::VARIABLE, &[1, 2, 0, 0, 0, 0]));
        put(bits, block::SYMBOLS, &[(symbol::VALUE, &[0, 103]), (symbol::VALUE, &[1, 103])]);
    });
    refused(&twins, "bitcode.name", "`g`");
    let far_slot = module(|bits| {
        put(bits, block::ATTRIBUTE_GROUPS, &[(attribute::GROUP, &[1, 1 << 31, 0, 18])]);
        put(bits, block::ATTRIBUTES, &[(attribute::LIST, &[1])]);
    });
    refused(&far_slot, "bitcode.inflated", "far more");
    refused(&with_block(block::METADATA, &[(metadata::TUPLE, &[8])]), "bitcode.reference", "metadata node 7");
}

#[test]
fn broken_bodies() {
    let done = (function::RETURN, &[][..]);
    refused(&with_body(&[]), "bitcode.blocks", "blocks");
    refused(&with_body(&[done, done]), "bitcode.blocks", "blocks");
    refused(&with_body(&[(function::BRANCH, &[1])]), "bitcode.reference", "block 1");
    refused(&with_body(&[(function::BRANCH, &[0, 0, 1])]), "bitcode.type", "`i32` where it needs `i1`");
    refused(&with_body(&[(function::BINARY, &[1, 1, 13]), done]), "bitcode.field", "operation");
    refused(&with_body(&[(function::LOAD, &[1, 1, 0, 0]), done]), "bitcode.misplaced-type", "`i32`");
    refused(&with_body(&[(13, &[])]), "bitcode.unsupported", "code 13");
    // Each of these names the value after its own.
    refused(&with_body(&[(function::BINARY, &[1, u32::MAX.into(), 0]), done]), "bitcode.reference", "value 3");
    let later = [(function::BINARY, &[1, u32::MAX.into(), 0][..]), (function::CAST, &[1, 2, 5]), done];
    refused(&with_body(&later), "bitcode.type", "`float` where it needs `i32`");
}
