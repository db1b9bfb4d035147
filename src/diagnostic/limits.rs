//! Every bound on the size of an input, so that no input can exhaust time, memory or the stack.

use super::Result;
use super::table::PastLimit;

/// How deep types, constants, metadata and expressions may nest. It protects the stack, so it cannot be raised.
pub(crate) const NESTING: u32 = 128;

/// A bound that no option changes.
pub(crate) struct Fixed {
    pub most: u32,
    what: &'static str,
}

impl Fixed {
    /// Far more than LLVM defines. Each use of a set may copy or search it.
    pub(crate) const ATTRIBUTES: Self = Self { most: 256, what: "attributes in one place" };
    /// A template that calls itself with new arguments would never end.
    pub(crate) const INSTANCES: Self = Self { most: 1 << 14, what: "instances of templates" };
    /// Inlining HLSL recurses, so this protects the stack.
    pub(crate) const INLINED_NESTING: Self = Self { most: 384, what: "levels of nesting, through all calls" };
    /// Types and constants share their parts, so a small module can spell out to any length.
    pub(crate) const LISTING: Self = Self { most: 256 << 20, what: "bytes of listing" };
    /// Structs share their parts too, and reflection shows each wherever it stands.
    pub(crate) const REFLECTED_MEMBERS: Self = Self { most: 1 << 20, what: "members of buffers, at every depth" };
    /// SPIR-V's own bound. Each id has a place in a table.
    pub(crate) const SPIRV_IDS: Self = Self { most: (1 << 22) - 1, what: "ids" };
    /// Each function may reach all that the others reach, so their number can be the square of the module's size.
    pub(crate) const USES: Self = Self { most: 1 << 22, what: "direct and indirect uses by a library's functions" };

    #[inline]
    pub(crate) fn check(self, found: usize) -> Result<()> {
        if found > self.most as usize { Err(PastLimit { what: self.what, limit: self.most }.into()) } else { Ok(()) }
    }
}

#[cfg(feature = "hlsl")]
impl Fixed {
    /// DXC's own bound. Only files that include one another reach it.
    pub(crate) const INCLUDE_DEPTH: Self = Self { most: 200, what: "files that include one another" };
    /// Each may ask the caller for several paths.
    pub(crate) const INCLUDES: Self = Self { most: 1 << 16, what: "includes" };
    /// It protects the stack.
    pub(crate) const ARGUMENT_DEPTH: Self = Self { most: 200, what: "macros in the arguments of one another" };
    pub(crate) const MADE_TEXT: Self = Self { most: 32 << 20, what: "bytes of text made by macros and directives" };
    /// Each message has a copy of it.
    pub(crate) const FILE_NAME: Self = Self { most: 4096, what: "bytes in the file name of a `#line`" };
    /// Template arguments share their parts, so a type's name can be exponentially long.
    pub(crate) const SYMBOL: Self = Self { most: 1 << 14, what: "bytes in the mangled name of a function or a type" };
    /// They are all kept until the end, when pragmas and flags decide which are shown.
    pub(crate) const WARNINGS: Self = Self { most: 1 << 18, what: "warnings" };
}

macro_rules! limits {
    ($($(#[$doc:meta])* $field:ident: $default:expr, $check:ident, $what:literal;)*) => {
        /// Bounds on an input. Past one, compiling stops with the code `limit`.
        ///
        /// The defaults are far above what real shaders need. A field can be lowered; a higher value counts as the default.
        ///
        /// ```
        /// let mut options = dixel::Options::default();
        /// options.limits.input_bytes = 1 << 20;
        /// let error = dixel::Compiler::new().compile(&vec![b' '; 2 << 20], &options).unwrap_err();
        /// assert_eq!(error.code(), "limit");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[$doc])* pub $field: u32,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Limits {
            $(
                #[inline]
                pub(crate) fn $check(&self, found: u64) -> Result<()> {
                    let limit = self.$field.min($default);
                    if found > u64::from(limit) { Err(PastLimit { what: $what, limit }.into()) } else { Ok(()) }
                }
            )*
        }
    };
}

limits! {
    /// Bytes in an input file. The default is 256 MiB.
    input_bytes: 256 << 20, check_input_bytes, "bytes of input";
    /// Levels of nesting in a type, a constant, metadata or an expression. The default is 128.
    nesting: NESTING, check_nesting, "levels of nesting";
    /// WGSL: operators in one expression, or branches in one chain of `else if`. The default is 4,096.
    chain: 1 << 12, check_chain, "operators or `else if` branches in a row";
    /// HLSL: tokens that are read from files or made by macros. The default is 16,777,216.
    tokens: 16 << 20, check_tokens, "tokens in files and macros";
    /// Scalar instructions once every call is inlined. The default is 4,194,304.
    instructions: 4 << 20, check_instructions, "instructions after inlining";
    /// Scalars in one vector, array or struct value. The default is 65,536.
    scalars: 1 << 16, check_scalars, "scalars in one value";
    /// Bytes of local, private and group-shared variables together. The default is 16 MiB.
    memory_bytes: 16 << 20, check_memory_bytes, "bytes of local memory";
}

impl Limits {
    /// For dixel's own command, and no part of the API: refuses a file that is past `input_bytes`.
    #[doc(hidden)]
    pub fn check_input(&self, file: &[u8]) -> Result<()> {
        self.check_input_bytes(file.len() as u64)
    }
}
