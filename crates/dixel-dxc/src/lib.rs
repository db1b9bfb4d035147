//! `dxcompiler.dll` and `libdxcompiler.so`: the COM interfaces of Microsoft's DXC, over dixel's public API.
//!
//! `com` is the boundary to C++, and holds all `unsafe`. Each other module is a class, in plain Rust.

#![allow(dead_code, unused_imports, unused_macros)]

mod arguments;
mod com;
mod files;
mod text;
mod utils;

use com::{Error, Guid, Object, Result};

/// A class that `DxcCreateInstance` can make.
struct Creatable {
    id: Guid,
    create: fn() -> Object,
}

const fn class(id: u128, create: fn() -> Object) -> Creatable {
    Creatable { id: Guid::new(id), create }
}

const CLASSES: &[Creatable] = &[
    class(0x3e56ae82_224d_470f_a1a1_fe3016ee9f9d, || Object::new(arguments::CompilerArguments::default())),
    class(0x6245d6af_66e0_48fd_80b4_4d271796748c, || Object::new(utils::Utils)),
];

fn create(id: &Guid) -> Result<Object> {
    CLASSES.iter().find(|class| class.id == *id).map(|class| (class.create)()).ok_or(Error::CLASS_NOT_REGISTERED)
}
