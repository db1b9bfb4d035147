//! Direct3D's reflection interfaces, on the shaders of `tests/reflection`.
//!
//! A walk writes down every answer that does not depend on the code, a line each.

use std::ffi::CStr;
use std::path::Path;

use crate::com::{self, Library, OBJECT, Object, address, buffer, call, out};
use crate::reflected::{self, Sample};

/// Room for any description.
type Words = [u32; 48];

/// The words that a pointer takes.
const POINTER: usize = size_of::<usize>() / 4;

fn compile(library: &Library, sample: &Sample) -> Vec<u8> {
    library.create(com::COMPILER_3).compile(sample.source, sample.flags()).output(OBJECT)
}

fn reflect(library: &Library, container: &[u8], id: &[u8; 16]) -> Option<Object> {
    // After a failure DXC leaves the pointer as it was.
    let mut object = 0;
    let status = library.create(com::UTILS).status(10, &[address(&buffer(container)), address(id), out(&mut object)]);
    (status >= 0).then(|| Object(object))
}

/// What a method writes through its last parameter; `None` if it fails.
fn described(this: usize, slot: usize, arguments: &[usize]) -> Option<Words> {
    let mut words = [0; _];
    (call(this, slot, &[arguments, &[out(&mut words)]].concat()) as i32 >= 0).then_some(words)
}

fn name_at(words: &Words, position: usize) -> String {
    com::narrow(words[position..][..POINTER].iter().rfold(0, |high, &word| (high << 16 << 16) | word as usize))
}

fn walk_type(lines: &mut Vec<String>, ty: usize) {
    let words = described(ty, 0, &[]).unwrap();
    lines.push(format!("type {} {:?}", name_at(&words, 7_usize.next_multiple_of(POINTER)), &words[..7]));
    for member in 0..words[5] as usize {
        lines.push(format!("member {}", com::narrow(call(ty, 3, &[member]))));
        walk_type(lines, call(ty, 1, &[member]));
    }
}

/// `first` is the slot of `GetConstantBufferByIndex`, and `counts` are those of buffers and of bindings.
fn walk_resources(lines: &mut Vec<String>, this: usize, first: usize, counts: &[u32]) {
    for buffer in (0..counts[0] as usize).map(|index| call(this, first, &[index])) {
        let words = described(buffer, 0, &[]).unwrap();
        lines.push(format!("buffer {} {:?}", name_at(&words, 0), &words[POINTER..][..4]));
        for variable in (0..words[POINTER + 1] as usize).map(|index| call(buffer, 1, &[index])) {
            let words = described(variable, 0, &[]).unwrap();
            lines.push(format!("variable {} {:?}", name_at(&words, 0), &words[POINTER..][..3]));
            assert_eq!(call(variable, 2, &[]), buffer);
            walk_type(lines, call(variable, 1, &[]));
        }
    }
    for words in (0..counts[1] as usize).map(|index| described(this, first + 2, &[index]).unwrap()) {
        lines.push(format!("binding {} {:?}", name_at(&words, 0), &words[POINTER..][..9]));
    }
}

fn walk_shader(shader: &Object) -> Vec<String> {
    let words = described(shader.0, 3, &[]).unwrap();
    let numbers = &words[2 * POINTER + 1..];
    let mut lines = vec![format!("shader {:#x} {:?} {:?}", words[0], &numbers[..4], &numbers[23..32])];
    walk_resources(&mut lines, shader.0, 4, numbers);
    for slot in 7..10 {
        for words in (0..).map_while(|index| described(shader.0, slot, &[index])) {
            let row = &words[POINTER..];
            lines.push(format!("row {} {:?} {:#06x} {:?}", name_at(&words, 0), &row[..4], row[4] as u16, &row[5..7]));
        }
    }
    lines.push(format!("threads {}", shader.call(17, &[0, 0, 0]) as u32));
    lines
}

fn walk(library: &Library, container: &[u8]) -> Vec<String> {
    if let Some(shader) = reflect(library, container, &com::ISHADER_REFLECTION) {
        return walk_shader(&shader);
    }
    let functions = reflect(library, container, &com::ILIBRARY_REFLECTION).unwrap();
    let mut lines = Vec::new();
    for index in 0..described(functions.0, 3, &[]).unwrap()[POINTER + 1] as usize {
        let function = functions.call(1, &[index]);
        let words = described(function, 0, &[]).unwrap();
        let name = name_at(&words, (2 * POINTER + 25).next_multiple_of(2) + 2);
        lines.push(format!("function {name:?} {:#x}", words[0]));
        walk_resources(&mut lines, function, 1, &words[2 * POINTER + 1..]);
    }
    lines
}

/// The numbers are those of `d3d12shader.h` and `d3dcommon.h`.
const KNOWN: &[(&Sample, &[&str])] = &[
    (
        &reflected::BUFFERS,
        &[
            "buffer Frame [0, 7, 240, 0]",
            "variable time [0, 4, 0]",
            "variable view [112, 48, 2]",
            "type float3x4 [2, 3, 3, 4, 0, 0, 0]",
            "type float [0, 3, 1, 1, 6, 0, 0]",
            "type Light [5, 0, 1, 11, 0, 4, 0]",
            "type dword [8, 19, 1, 9, 0, 0, 5]",
            "buffer Table [1, 2, 80, 0]",
            "buffer turns[0][0] [3, 1, 16, 0]",
            "variable $Element [0, 112, 2]",
            "binding Frame [0, 3, 1, 1, 0, 0, 0, 1, 1]",
            "binding samples [2, 1, 1, 4, 5, 6, 4, 0, 1]",
        ],
    ),
    (&reflected::HALVES, &["type float16_t3 [1, 60, 1, 3, 0, 0, 0]", "row POSITION [0, 0, 0, 3] 0x0507 [0, 0]"]),
    (&reflected::LIBRARY, &["function \"wipe\" 0x50065", "variable horizon [16, 16, 0]"]),
    (&reflected::HULL, &["shader 0x30060 [0, 0, 1, 1] [0, 0, 11, 2, 0, 2, 2, 2, 1]"]),
    (&reflected::GEOMETRY, &["shader 0x20060 [0, 0, 1, 1] [3, 5, 3, 0, 2, 0, 0, 0, 0]"]),
    (&reflected::MESH, &["threads 3", "row SV_CULLPRIMITIVE [0, 4294967295, 25, 1] 0x0e01 [0, 0]"]),
];

pub fn each_kind_of_thing_is_described(path: &Path) {
    let library = Library::open(path);
    for &(sample, known) in KNOWN {
        let lines = walk(&library, &compile(&library, sample));
        for &line in known {
            assert!(lines.iter().any(|found| found == line), "{} lacks `{line}`:\n{lines:#?}", sample.name);
        }
    }
}

pub fn what_is_not_there_fails_at_the_end_of_the_chain(path: &Path) {
    const ABSENT: &CStr = c"absent";
    let library = Library::open(path);
    let shader = reflect(&library, &compile(&library, &reflected::BUFFERS), &com::ISHADER_REFLECTION).unwrap();
    for buffer in [shader.call(1, &[99]), shader.call(2, &[address(ABSENT)]), shader.call(2, &[0])] {
        let variable = call(buffer, 2, &[address(c"time")]);
        let member = call(call(variable, 1, &[]), 1, &[0]);
        assert!([buffer, variable, member].into_iter().all(|object| described(object, 0, &[]).is_none()));
    }
    assert!(described(shader.call(7, &[address(c"time")]), 0, &[]).is_some());
    assert!(described(shader.0, 11, &[address(ABSENT)]).is_none() && shader.status(0, &[0]) < 0);

    let functions = reflect(&library, &compile(&library, &reflected::LIBRARY), &com::ILIBRARY_REFLECTION).unwrap();
    assert!(described(call(functions.call(1, &[99]), 1, &[0]), 0, &[]).is_none());
}

/// Each library reads each library's container, and all four walks are the same.
pub fn against_dxc(path: &Path, dxc: &Path) {
    let libraries = [dxc, path].map(Library::open);
    for sample in reflected::ALL {
        let containers = libraries.each_ref().map(|library| compile(library, sample));
        let wanted = walk(&libraries[0], &containers[0]);
        for library in &libraries {
            containers.iter().for_each(|container| assert_eq!(walk(library, container), wanted, "{}", sample.name));
        }
    }
}
