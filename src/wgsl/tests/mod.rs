//! Tests of the reader alone. What compiled shaders compute is tested in `tests/files/wgsl`.

mod agreement;
mod refusals;
mod valid;

use super::{Module, read};
use crate::diagnostic::{Limits, Result};

fn check(text: &str) -> Result<Module> {
    read(text, &[], Limits::default())
}
