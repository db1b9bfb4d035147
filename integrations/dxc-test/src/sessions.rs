//! Longer runs of calls, which Valgrind also watches.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::SOURCE;
use crate::com::{self, Library, OBJECT, PDB, address, buffer, out, wide};

pub fn a_hundred_rounds_release_everything(path: &Path) {
    let library = Library::open(path);
    for width in 1..=100 {
        let result = library.create(com::COMPILER_3).compile(SOURCE, &format!("-T cs_6_0 -D WIDTH={width} -Zs"));
        let container = result.output(OBJECT);
        let verdict = library.create(com::VALIDATOR_2).get(0, &[library.blob(&container).0, 0]).unwrap();
        assert!(verdict.succeeded());

        let id = address(&com::ISHADER_REFLECTION);
        let reflection = library.create(com::UTILS).get(10, &[address(&buffer(&container)), id]).unwrap();
        // `GetThreadGroupSize`, then `GetVariableByName` and the variable's `GetDesc`.
        assert_eq!(reflection.call(17, &[0, 0, 0]) as u32, 2 * width);
        let variable = reflection.call(7, &[address(c"gain")]);
        assert_eq!(com::call(variable, 0, &[out(&mut [0_u64; 8])]) as i32, 0);

        let reader = library.create(com::PDB_UTILS);
        assert_eq!(reader.status(0, &[library.blob(&result.output(PDB)).0]), 0);
        let mut define = 0;
        assert_eq!(reader.status(11, &[0, out(&mut define)]), 0);
        assert_eq!(com::take_basic_string(define), wide(&format!("WIDTH={width}")));
    }
}

pub fn a_slim_pdb_compiles_to_a_full_one(path: &Path) {
    let library = Library::open(path);
    let slim = library.create(com::COMPILER_3).compile(SOURCE, "光𝄞.hlsl -T cs_6_0 -D WIDTH=3 -Zs").output(PDB);
    let reader = library.create(com::PDB_UTILS);
    let is_full = |pdb: &[u8]| reader.status(0, &[library.blob(pdb).0]) == 0 && reader.call(17, &[]) as u8 != 0;
    assert!(!is_full(&slim));
    assert!(is_full(&reader.get(18, &[]).unwrap().bytes()));
    let mut name = 0;
    assert_eq!(reader.status(14, &[out(&mut name)]), 0);
    assert_eq!(com::take_basic_string(name), wide(&format!(".{}光𝄞.hlsl", std::path::MAIN_SEPARATOR)));
}

pub fn memory_that_is_handed_over_is_freed(path: &Path) {
    static REFERENCES: AtomicUsize = AtomicUsize::new(1);
    static FREED: AtomicUsize = AtomicUsize::new(0);
    extern "system" fn add_ref(_: usize) -> usize {
        REFERENCES.fetch_add(1, Ordering::Relaxed) + 1
    }
    extern "system" fn release(_: usize) -> usize {
        REFERENCES.fetch_sub(1, Ordering::Relaxed) - 1
    }
    extern "system" fn free(_: usize, memory: usize) {
        FREED.store(memory, Ordering::Relaxed);
    }
    let unused = std::ptr::null();
    let table = [unused, add_ref as *const (), release as *const (), unused, unused, free as *const ()];
    let allocator = &table;

    let library = Library::open(path);
    let utils = library.create(com::UTILS);
    let memory = *b"handed over";
    let whole = utils.get(2, &[address(&memory), address(&allocator), memory.len(), 0]).unwrap();
    let part = utils.get(0, &[whole.0, 7, 4]).unwrap();
    drop(whole);
    assert_eq!((&part.bytes()[..], FREED.load(Ordering::Relaxed)), (&b"over"[..], 0));
    drop(part);
    assert_eq!([FREED.load(Ordering::Relaxed), REFERENCES.load(Ordering::Relaxed)], [address(&memory), 1]);
}

pub fn threads_share_a_compiler_on_small_stacks(path: &Path) {
    let library = Library::open(path);
    let compiler = library.create(com::COMPILER_3);
    let source = SOURCE.replace("*= gain", &format!("= {}gain{}", "(at + ".repeat(120), ")".repeat(120)));
    let compile = |width| compiler.compile(&source, &format!("-T cs_6_0 -D WIDTH={width}")).output(OBJECT);
    let together: Vec<_> = thread::scope(|scope| {
        let start = |width| thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, move || compile(width));
        let threads: Vec<_> = (1..=8).map(start).collect();
        threads.into_iter().map(|thread| thread.unwrap().join().unwrap()).collect()
    });
    assert!(together[0].starts_with(b"DXBC") && together.into_iter().eq((1..=8).map(compile)));
}

/// The product is a denormal double, which a host that flushes would make zero.
#[cfg(target_arch = "x86_64")]
pub fn the_hosts_mode_of_floats_changes_nothing(path: &Path) {
    const FLUSHING: u32 = 0x9fc0;
    let library = Library::open(path);
    let source = "RWStructuredBuffer<double> b; [numthreads(1, 1, 1)] void main() { b[0] = 1e-300L * 1e-10L; }";
    let compile = || library.create(com::COMPILER_3).compile(source, "-T cs_6_0").output(OBJECT);
    let usual = compile();
    let mode = exchange_mode(FLUSHING);
    let flushing = compile();
    assert_eq!(exchange_mode(mode), FLUSHING);
    assert!(usual.starts_with(b"DXBC") && usual == flushing);
}

/// Sets x86-64's register for the mode, and returns the modes that it had.
#[cfg(target_arch = "x86_64")]
fn exchange_mode(new: u32) -> u32 {
    const RAISED_EXCEPTIONS: u32 = 0x3f;
    let mut old = 0_u32;
    // SAFETY: both are `u32`s, and this program computes no floats of its own.
    unsafe { std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const new) };
    old & !RAISED_EXCEPTIONS
}
