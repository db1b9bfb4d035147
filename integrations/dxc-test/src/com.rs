//! Calls methods by their place in an interface's table, with each parameter as one machine word.
//!
//! Nothing checks the words against the method. The only callers, the tests and the benchmark, are written from `dxcapi.h`.

use std::ffi::{CStr, c_void};
use std::path::Path;
use std::{mem, ptr, slice};

#[cfg(windows)]
pub type Wide = u16;
#[cfg(not(windows))]
pub type Wide = u32;

/// A class, and one of its interfaces.
#[derive(Clone, Copy)]
pub struct Kind {
    class: u128,
    interface: u128,
}

const fn kind(class: u128, interface: u128) -> Kind {
    Kind { class, interface }
}

pub const COMPILER_3: Kind = kind(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0, 0x228b4687_5a6a_4730_900c_9702b2203f54);
pub const COMPILER_2: Kind = kind(COMPILER_3.class, 0xa005a9d9_b8bb_4594_b5c9_0e633bec4d37);
pub const VERSION_2: Kind = kind(COMPILER_3.class, 0xfb6904c4_42f0_4b62_9c46_983af7da7c83);
pub const UTILS: Kind = kind(0x6245d6af_66e0_48fd_80b4_4d271796748c, 0x4605c4cb_2019_492a_ada4_65f20bb7d67f);
pub const LIBRARY: Kind = kind(UTILS.class, 0xe5204dc7_d18c_4c3c_bdfb_851673980fe7);
pub const VALIDATOR_2: Kind = kind(0x8ca3e215_f728_4cf3_8cdd_88af917587a1, 0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92);
pub const ASSEMBLER: Kind = kind(0xd728db68_f903_4f80_94cd_dccf76ec7151, 0x091f7a26_1c1f_4948_904b_e6e3a8a771d5);
pub const LINKER: Kind = kind(0xef6a8087_b0ea_4d56_9e45_d07e1a8b7806, 0xf1b5be2a_62dd_4327_a1c2_42ac1e1e78e6);
pub const BUILDER: Kind = kind(0x94134294_411f_4574_b4d0_8741e25240d2, 0x334b1f50_2292_4b35_99a1_25588d8c17fe);
pub const CONTAINER: Kind = kind(0xb9f54489_55b8_400c_ba3a_1675e4728b91, 0xd2c21b26_8350_4bdc_976a_331ce6f4c54c);
pub const PDB_UTILS: Kind = kind(0x54621dfb_f2ce_457e_ae8c_ec355faeec7c, 0xe6c9647e_9d6a_4c3b_b94c_524b5a6c343d);
pub const PDB_UTILS_2: Kind = kind(PDB_UTILS.class, 0x4315d938_f369_4f93_95a2_252017cc3807);

pub static IBLOB: [u8; 16] = guid(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102);
pub static IRESULT: [u8; 16] = guid(0x58346cda_dde7_4497_9461_6f87af5e0659);
pub static ISHADER_REFLECTION: [u8; 16] = guid(0x5a58797d_a72c_478d_8ba2_efc6b0efe88e);
pub static ILIBRARY_REFLECTION: [u8; 16] = guid(0x8e349d19_54db_4a56_9dc9_119d87bdb804);

/// The kinds of output.
pub const OBJECT: usize = 1;
pub const ERRORS: usize = 2;
pub const PDB: usize = 3;

const fn guid(id: u128) -> [u8; 16] {
    let mut bytes = id.to_be_bytes();
    bytes.swap(0, 3);
    bytes.swap(1, 2);
    bytes.swap(4, 5);
    bytes.swap(6, 7);
    bytes
}

pub fn address<T: ?Sized>(value: &T) -> usize {
    ptr::from_ref(value).expose_provenance()
}

pub fn out<T>(value: &mut T) -> usize {
    ptr::from_mut(value).expose_provenance()
}

pub fn wide(text: &str) -> Vec<Wide> {
    #[cfg(windows)]
    let units = text.encode_utf16();
    #[cfg(not(windows))]
    let units = text.chars().map(u32::from);
    units.chain([0]).collect()
}

/// The string at an address that a method has given.
pub fn narrow(start: usize) -> String {
    assert_ne!(start, 0);
    // SAFETY: the library has promised a string that ends in a zero.
    unsafe { CStr::from_ptr(ptr::with_exposed_provenance(start)) }.to_string_lossy().into_owned()
}

/// A `DxcBuffer` without an encoding.
pub fn buffer(bytes: &[u8]) -> [usize; 3] {
    [address(bytes), bytes.len(), 0]
}

pub struct Library(libloading::Library);

impl Library {
    pub fn open(path: &Path) -> Self {
        // SAFETY: it is the library under test, which runs no code as it loads.
        Self(unsafe { libloading::Library::new(path) }.unwrap())
    }

    /// `DxcCreateInstance`.
    pub fn create_instance(&self, class: usize, interface: usize, out: usize) -> i32 {
        // SAFETY: the function takes three pointers.
        let create = unsafe { self.0.get::<extern "system" fn(usize, usize, usize) -> i32>(b"DxcCreateInstance") };
        create.unwrap()(class, interface, out)
    }

    pub fn create(&self, kind: Kind) -> Object {
        let mut object = 0;
        assert_eq!(
            self.create_instance(address(&guid(kind.class)), address(&guid(kind.interface)), out(&mut object)),
            0
        );
        Object(object)
    }

    pub fn blob(&self, bytes: &[u8]) -> Object {
        self.create(UTILS).get(3, &[address(bytes), bytes.len(), 0]).unwrap()
    }
}

/// One reference, which must end before its `Library` does.
pub struct Object(pub usize);

impl Object {
    /// Counts `method` from the first after those of `IUnknown`.
    pub fn call(&self, method: usize, words: &[usize]) -> usize {
        call(self.0, method + 3, words)
    }

    pub fn status(&self, method: usize, words: &[usize]) -> i32 {
        self.call(method, words) as i32
    }

    /// The object that a method writes through a last parameter. After a failure that must be null.
    pub fn get(&self, method: usize, words: &[usize]) -> Option<Self> {
        let mut object = 1;
        let status = self.status(method, &[words, &[out(&mut object)]].concat());
        assert!(
            object != 1 && (object == 0) == (status < 0),
            "method {method}: status {status:#x}, object {object:#x}"
        );
        (object != 0).then(|| Self(object))
    }

    /// For an `IDxcBlob`.
    pub fn bytes(&self) -> Vec<u8> {
        // SAFETY: the blob's first two methods describe its memory.
        unsafe { slice::from_raw_parts(ptr::with_exposed_provenance(self.call(0, &[])), self.call(1, &[])) }.to_vec()
    }

    /// For an `IDxcCompiler3`.
    pub fn compile(&self, source: &str, line: &str) -> Self {
        let words: Vec<_> = line.split(' ').map(wide).collect();
        let list: Vec<_> = words.iter().map(|word| address(&word[..])).collect();
        self.get(0, &[address(&buffer(source.as_bytes())), address(&list[..]), list.len(), 0, address(&IRESULT)])
            .unwrap()
    }

    /// For an `IDxcResult`.
    pub fn succeeded(&self) -> bool {
        let mut status = -1_i32;
        assert_eq!(self.status(0, &[out(&mut status)]), 0);
        status >= 0
    }

    /// For an `IDxcResult`.
    pub fn output(&self, kind: usize) -> Vec<u8> {
        let mut blob = 0;
        let mut name = 0;
        assert_eq!(self.status(4, &[kind, address(&IBLOB), out(&mut blob), out(&mut name)]), 0);
        drop((name != 0).then(|| Self(name)));
        Self(blob).bytes()
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        call(self.0, 2, &[]);
    }
}

/// For any object, also one without `IUnknown`. The bits of the result beyond those of its type mean nothing.
pub fn call(this: usize, slot: usize, words: &[usize]) -> usize {
    // SAFETY: an object starts with the address of its table.
    let function = unsafe { *(*ptr::with_exposed_provenance::<*const *const c_void>(this)).add(slot) };
    macro_rules! by_count {
        (@word $name:ident) => { usize };
        ($([$($word:ident)*])*) => {
            match *words {
                $([$($word),*] => {
                    type Method = extern "system" fn(usize, $(by_count!(@word $word)),*) -> usize;
                    // SAFETY: the test gives as many words as the method has parameters.
                    let method = unsafe { mem::transmute::<*const c_void, Method>(function) };
                    method(this, $($word),*)
                })*
                _ => panic!("no method has {} parameters", words.len()),
            }
        };
    }
    by_count!([] [a] [a b] [a b c] [a b c d] [a b c d e] [a b c d e f] [a b c d e f g] [a b c d e f g h]
        [a b c d e f g h i j] [a b c d e f g h i j k l])
}

#[cfg(windows)]
#[link(name = "oleaut32")]
unsafe extern "system" {
    fn SysFreeString(text: *const Wide);
}

#[cfg(not(windows))]
unsafe extern "C" {
    fn free(memory: *const u32);
}

/// Reads a `BSTR`, with its closing zero, and frees it.
pub fn take_basic_string(start: usize) -> Vec<Wide> {
    let text = ptr::with_exposed_provenance::<Wide>(start);
    // SAFETY: the size in bytes stands before the text, a zero after it, and the string is ours to free.
    unsafe {
        let size = text.cast::<u32>().sub(1);
        let units = slice::from_raw_parts(text, *size as usize / size_of::<Wide>() + 1).to_vec();
        #[cfg(windows)]
        SysFreeString(text);
        #[cfg(not(windows))]
        free(size);
        units
    }
}
