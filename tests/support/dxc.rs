//! Microsoft's compiler, disassembler and validator, from the library that `DXC_LIBRARY` names.

use std::env;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use hassle_rs::{Dxc, DxcBlob, DxcCompiler, DxcLibrary, DxcOperationResult, DxcValidator, Dxil};

pub const VARIABLE: &str = "DXC_LIBRARY";

/// The objects of one library.
pub struct Tools {
    blobs: DxcLibrary,
    compiler: DxcCompiler,
    validator: DxcValidator,
}

thread_local! {
    static TOOLS: Tools =
        Tools::load(env::var_os(VARIABLE).expect("DXC_LIBRARY must name libdxcompiler.so or dxcompiler.dll").into());
}

impl Tools {
    pub fn load(path: PathBuf) -> Self {
        // Never unloaded, since the objects that it has made point into it.
        let dxc = ManuallyDrop::new(Dxc::new(Some(path.clone())).unwrap());
        let dxil = ManuallyDrop::new(Dxil::new(Some(path)).unwrap());
        Self {
            blobs: dxc.create_library().unwrap(),
            compiler: dxc.create_compiler().unwrap(),
            validator: dxil.create_validator().unwrap(),
        }
    }

    /// As the function [`compile`] does.
    pub fn compile(&self, source: &str, flags: &str) -> Result<Vec<u8>, String> {
        let mut flags: Vec<_> = flags.split_whitespace().collect();
        let mut take = |flag| flags.iter().position(|&word| word == flag).and_then(|at| flags.drain(at..at + 2).nth(1));
        let profile = take("-T").expect("the flags have `-T PROFILE`");
        let entry = take("-E").unwrap_or("main");
        let blob = self.blobs.create_blob_with_encoding_from_str(source).unwrap();
        match self.compiler.compile(&blob, "shader.hlsl", entry, profile, &flags, None, &[]) {
            Ok(result) => Ok(result.get_result().unwrap().to_vec()),
            Err((result, _)) => Err(self.errors(&result)),
        }
    }

    /// The blob borrows `bytes`.
    fn blob(&self, bytes: &[u8]) -> DxcBlob {
        self.blobs.create_blob_with_encoding(bytes).unwrap().into()
    }

    fn errors(&self, result: &DxcOperationResult) -> String {
        text(result.get_error_buffer().unwrap().into())
    }
}

fn text(blob: DxcBlob) -> String {
    String::from_utf8_lossy(blob.as_slice()).trim_end_matches('\0').to_owned()
}

/// Compiles HLSL with DXC's own flags, such as `-T cs_6_0 -E go`, to a container or to DXC's messages.
pub fn compile(source: &str, flags: &str) -> Result<Vec<u8>, String> {
    TOOLS.with(|tools| tools.compile(source, flags))
}

/// The PDB that DXC writes for `-Zi` or `-Zs`, which must be among the `flags`.
pub fn debug_file(source: &str, profile: &str, flags: &[&str]) -> Vec<u8> {
    TOOLS.with(|tools| {
        let blob = tools.blobs.create_blob_with_encoding_from_str(source).unwrap();
        let made = tools.compiler.compile_with_debug(&blob, "shader.hlsl", "main", profile, flags, None, &[]);
        made.ok().expect("DXC takes the source").2.to_vec()
    })
}

/// The validator's messages, if it refuses the container. It can crash on a malformed module.
pub fn validate(container: &[u8]) -> Result<(), String> {
    // Newer validators sign in place.
    let copy = container.to_vec();
    TOOLS.with(|tools| {
        tools.validator.validate(tools.blob(&copy)).map(drop).map_err(|(result, _)| tools.errors(&result))
    })
}

/// The major and minor version of the validator.
pub fn validator_version() -> (u32, u32) {
    TOOLS.with(|tools| tools.validator.version().unwrap())
}

/// The listing of a container or of bare bitcode.
pub fn disassemble(bytes: &[u8]) -> Result<String, String> {
    let listing = TOOLS.with(|tools| tools.compiler.disassemble(&tools.blob(bytes)));
    listing.map(|blob| text(blob.into())).map_err(|error| error.to_string())
}
