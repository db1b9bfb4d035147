//! The macros that exist before the first line: DXC's, and the caller's.
//!
//! They are written as lines of `#define` and read like any file, so the cache spares all but the first shader the work.

use super::Run;
use super::builtin::BUILTINS;
use super::macros::Meaning;
use crate::diagnostic::Result;
use crate::diagnostic::table::{DirectiveIgnored, Raise};
use crate::hlsl::source_map::Source;
use crate::target::{Profile, ShaderModel};

const BUILT_IN: &str = "<built-in>";
const COMMAND_LINE: &str = "<command line>";
/// `__SHADER_TARGET_STAGE` where there is no shader's profile.
const NO_STAGE: u32 = 16;

/// Headers test these to learn what the compiler can do, so they are those of DXC 1.8, which is built on Clang 3.7. The
/// time is fixed, so that the output depends on the input alone.
const CONSTANT: &str = r#"#define __hlsl_dx_compiler 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 8
#define __DXC_VERSION_RELEASE 2405
#define __DXC_VERSION_COMMITS 0
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
#define __llvm__ 1
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __clang_version__ "3.7"
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __GXX_ABI_VERSION 1002
#define __VERSION__ "4.2.1 Compatible dixel"
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __LITTLE_ENDIAN__ 1
#define __FLT_RADIX__ 2
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __TIMESTAMP__ "Thu Jan  1 00:00:00 1970"
"#;

impl Run<'_> {
    pub(super) fn predefine(&mut self) -> Result<()> {
        for (name, builtin) in BUILTINS {
            self.macros.define(name, Meaning::Builtin(builtin));
        }
        self.read_text(BUILT_IN, CONSTANT)?;
        self.read_text(BUILT_IN, &self.target_macros())?;
        for (name, text) in &self.options.hlsl.defines {
            // Each is a file of its own, so that an open comment or a last backslash cannot take the next with it.
            let line = ["#define ", name, " ", text].concat();
            let (line, rest) = line.split_once(['\n', '\r']).unwrap_or((&line, ""));
            self.read_text(COMMAND_LINE, line)?;
            if !rest.trim().is_empty() {
                let what = "what follows a line break in a define";
                self.warn("extra-tokens", DirectiveIgnored { what }.at(self.reader.position()))?;
            }
        }
        Ok(())
    }

    fn target_macros(&self) -> String {
        let (stage, ShaderModel { major, minor }) = match self.options.profile {
            Some(Profile::Shader(stage, model)) => (stage.code(), model),
            Some(Profile::RootSignature(_)) | None => (NO_STAGE, ShaderModel::new(0, 0)),
        };
        let version = self.options.hlsl.version as u32;
        let bits = if self.options.hlsl.enable_16bit_types { "#define __HLSL_ENABLE_16_BIT 1\n" } else { "" };
        format!(
            "#define __HLSL_VERSION {version}\n\
             #define __SHADER_TARGET_STAGE {stage}\n\
             #define __SHADER_TARGET_MAJOR {major}\n\
             #define __SHADER_TARGET_MINOR {minor}\n\
             {bits}"
        )
    }

    fn read_text(&mut self, name: &str, text: &str) -> Result<()> {
        let source = self.map.sources.push(Source { name: name.into(), file: self.cache.file(text, self.symbols) });
        self.read_to_end(source)
    }
}
