//! What a build of many shaders needs beside the compiler: [`Permutations`] of a job, and a [`Receipt`] that tells
//! whether a job must run again.
//!
//! `dixel batch` is this module with files and threads around it.
//!
//! ```
//! let source = b"[numthreads(WIDTH, 1, 1)] void main() {}";
//! let mut permutations = dixel::batch::Permutations::default();
//! permutations.add("WIDTH", ["8", "16", "32"])?;
//! permutations.add("SHADOWS", ["0", "1"])?;
//!
//! let mut compiler = dixel::Compiler::new();
//! let mut containers = Vec::new();
//! for permutation in permutations.iter() {
//!     let mut options = dixel::Options::default();
//!     options.profile = Some("cs_6_0".parse()?);
//!     options.hlsl.defines.extend(permutation.values().map(|(name, value)| (name.into(), value.into())));
//!     containers.push(compiler.compile_hlsl(source, &options, |path| std::fs::read(path)).output);
//! }
//! assert_eq!(permutations.without_effect(&containers), ["SHADOWS"]);
//! assert_eq!(dixel::batch::count_identical(containers.iter().flatten()), 6);
//! # Ok::<(), dixel::Diagnostic>(())
//! ```

mod permutations;
mod receipt;

pub use permutations::{Permutation, Permutations, count_identical};
pub use receipt::{Digest, Receipt};
