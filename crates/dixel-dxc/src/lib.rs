//! `dxcompiler.dll` and `libdxcompiler.so`: the COM interfaces of Microsoft's DXC, over dixel's public API.
//!
//! `com` is the boundary to C++, and holds all `unsafe`. Each other module is a class, in plain Rust.

mod arguments;
mod assembler;
mod builder;
mod com;
mod compiler;
mod files;
mod linker;
mod outcome;
mod pdb;
mod reflection;
mod text;
mod utils;
mod validator;
mod version;
mod workers;

use std::sync::{Mutex, MutexGuard, PoisonError};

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
    class(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0, || Object::new(compiler::Compiler::default())),
    class(0x8ca3e215_f728_4cf3_8cdd_88af917587a1, || Object::new(validator::Validator)),
    class(0xd728db68_f903_4f80_94cd_dccf76ec7151, || Object::new(assembler::Assembler)),
    class(0xef6a8087_b0ea_4d56_9e45_d07e1a8b7806, || Object::new(linker::Linker::default())),
    class(0x94134294_411f_4574_b4d0_8741e25240d2, || Object::new(builder::ContainerBuilder::default())),
    class(0x54621dfb_f2ce_457e_ae8c_ec355faeec7c, || Object::new(pdb::PdbUtils::default())),
    class(0x3e56ae82_224d_470f_a1a1_fe3016ee9f9d, || Object::new(arguments::CompilerArguments::default())),
    class(0xb9f54489_55b8_400c_ba3a_1675e4728b91, || Object::new(reflection::ContainerReflection::default())),
    class(0x6245d6af_66e0_48fd_80b4_4d271796748c, || Object::new(utils::Utils)),
];

fn create(id: &Guid) -> Result<Object> {
    CLASSES.iter().find(|class| class.id == *id).map(|class| (class.create)()).ok_or(Error::CLASS_NOT_REGISTERED)
}

/// For the state of an object. A call that has panicked has left it whole, since each change is one step.
fn locked<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
