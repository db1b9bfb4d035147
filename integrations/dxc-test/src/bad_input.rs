//! A null pointer, a wrong size or a damaged blob gives a failure, never a crash.

use std::path::Path;

use crate::SOURCE;
use crate::com::{self, ERRORS, Kind, Library, OBJECT, Object, PDB, address, buffer, out};

const FLAGS: &str = "-T cs_6_0 -D WIDTH=4 -Zi -Qembed_debug";

/// How many parameters each method has. 0 is for one that cannot fail, such as a `Load` that takes null for "unload".
const METHODS: [(Kind, &[usize]); 12] = [
    (com::COMPILER_3, &[6, 3]),
    (com::COMPILER_2, &[10, 8, 2, 12]),
    (com::VERSION_2, &[2, 1, 2]),
    (com::UTILS, &[4, 4, 5, 4, 3, 2, 1, 2, 2, 4, 3, 8, 3]),
    (com::LIBRARY, &[1, 4, 3, 4, 4, 5, 1, 2, 2, 2]),
    (com::VALIDATOR_2, &[3, 4]),
    (com::ASSEMBLER, &[2]),
    (com::LINKER, &[2, 7]),
    (com::BUILDER, &[1, 2, 1, 1]),
    (com::CONTAINER, &[0, 1, 2, 2, 2, 3]),
    (com::PDB_UTILS, &[1, 1, 2, 2, 1, 2, 1, 2, 1, 3, 1, 2, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 2, 1]),
    (com::PDB_UTILS_2, &[1, 1, 2, 2, 1, 3, 1, 2, 1, 2, 1, 3, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]),
];

pub fn null_pointers_fail(path: &Path) {
    let library = Library::open(path);
    assert!(library.create_instance(0, 0, 0) < 0 && library.create_instance(0, 0, out(&mut 0_usize)) < 0);
    for (interface, (kind, counts)) in METHODS.into_iter().enumerate() {
        let object = library.create(kind);
        assert!((com::call(object.0, 0, &[0, 0]) as i32) < 0);
        for (method, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            assert!(object.status(method, &vec![0; count]) < 0, "method {method} of interface {interface}");
        }
    }
    // With a place for the result, so that the other parameters are reached.
    let compiler = library.create(com::COMPILER_3);
    let source = buffer(SOURCE.as_bytes());
    let id = address(&com::IRESULT);
    assert!(compiler.get(0, &[0, 0, 0, 0, id]).is_none());
    assert!(compiler.get(0, &[address(&source), 0, 0, 0, 0]).is_none());
    assert!(compiler.get(0, &[address(&source), address(&[0_usize]), 1, 0, id]).is_none());
    assert!(library.create(com::COMPILER_2).get(0, &[0; 9]).is_none());
    assert!(library.create(com::VALIDATOR_2).get(0, &[0, 0]).is_none());
    assert!(library.create(com::ASSEMBLER).get(0, &[0]).is_none());
    assert!(has_failed_with_a_message(&library.create(com::LINKER).get(1, &[0; 6]).unwrap()));
}

pub fn wrong_sizes_fail(path: &Path) {
    let library = Library::open(path);
    let compiler = library.create(com::COMPILER_3);
    let utils = library.create(com::UTILS);
    let id = address(&com::IRESULT);
    for wrong in [[0, 4, 0], [address(SOURCE), usize::MAX, 0]] {
        assert!(compiler.get(0, &[address(&wrong), 0, 0, 0, id]).is_none());
        assert!(compiler.get(1, &[address(&wrong), id]).is_none());
    }
    assert!(compiler.get(0, &[address(&buffer(b"")), 0, 2, 0, id]).is_none());
    assert!(utils.get(1, &[0, 4, 0]).is_none() && utils.get(3, &[0, 4, 0]).is_none());
    let blob = library.blob(b"four");
    for [offset, size] in [[5, 0], [1, 4], [2, u32::MAX as usize]] {
        assert!(utils.get(0, &[blob.0, offset, size]).is_none());
    }
    assert!(library.create(com::VALIDATOR_2).get(0, &[blob.0, 8]).is_none());
    assert!(has_failed_with_a_message(&compiler.compile("", FLAGS)));
    let misspelt = compiler.compile(SOURCE, "-T cs_6_0 -Zpx").output(ERRORS);
    assert!(String::from_utf8_lossy(&misspelt).contains("`-Zpr`"));
}

/// What is cut short must be refused. A changed byte may go unnoticed, but a failure has a message.
pub fn damaged_blobs_get_an_answer(path: &Path) {
    const STEP: usize = 61;
    let library = Library::open(path);
    let result = library.create(com::COMPILER_3).compile(SOURCE, FLAGS);
    for whole in [result.output(OBJECT), result.output(PDB)] {
        assert!(readers_that_take(&library, &whole) >= 3);
        for offset in (0..whole.len()).step_by(STEP) {
            let mut damaged = whole.clone();
            damaged[offset] ^= 0xff;
            readers_that_take(&library, &damaged);
            // The last block of a PDB ends in padding.
            assert!(offset + 512 > whole.len() || readers_that_take(&library, &whole[..offset]) == 0, "{offset} bytes");
        }
    }
}

fn readers_that_take(library: &Library, bytes: &[u8]) -> usize {
    let blob = library.blob(bytes);
    let buffer = buffer(bytes);
    let results = [
        library.create(com::COMPILER_3).get(1, &[address(&buffer), address(&com::IRESULT)]).unwrap(),
        library.create(com::VALIDATOR_2).get(0, &[blob.0, 0]).unwrap(),
        library.create(com::ASSEMBLER).get(0, &[blob.0]).unwrap(),
    ];
    assert!(results.iter().all(|result| result.succeeded() || has_failed_with_a_message(result)));
    let loaded =
        [com::BUILDER, com::CONTAINER, com::PDB_UTILS].map(|kind| library.create(kind).status(0, &[blob.0]) >= 0);
    let reflected = library.create(com::UTILS).get(10, &[address(&buffer), address(&com::ISHADER_REFLECTION)]);
    results.iter().map(Object::succeeded).chain(loaded).chain([reflected.is_some()]).filter(|&took| took).count()
}

fn has_failed_with_a_message(result: &Object) -> bool {
    !result.succeeded() && result.output(ERRORS).ends_with(b"\n\0")
}
