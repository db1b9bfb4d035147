//! The published crate hassle-rs, as it is.

use std::path::Path;

use hassle_rs::{Dxc, DxcIncludeHandler, Dxil};

use crate::SOURCE;

struct Includes;

impl DxcIncludeHandler for Includes {
    fn load_source(&mut self, path: String) -> Option<String> {
        (path.replace('\\', "/") == "./inc/mix.hlsli").then(|| SOURCE.into())
    }
}

pub fn compiles_validates_and_reflects(path: &Path) {
    let dxc = Dxc::new(Some(path.into())).unwrap();
    let dxil = Dxil::new(Some(path.into())).unwrap();
    let library = dxc.create_library().unwrap();
    let compiler = dxc.create_compiler().unwrap();
    let source = library.create_blob_with_encoding_from_str("#include <mix.hlsli>").unwrap();
    let defines = [("WIDTH", Some("8"))];
    let result = compiler.compile(&source, "a.hlsl", "main", "cs_6_0", &["-I", "inc"], Some(&mut Includes), &defines);
    let signed: Vec<u8> = result.ok().unwrap().get_result().unwrap().to_vec();

    let mut unsigned = signed.clone();
    unsigned[4..20].fill(0);
    let validator = dxil.create_validator().unwrap();
    assert_eq!(validator.version().unwrap(), (1, 8));
    let blob = validator.validate(library.create_blob_with_encoding(&unsigned).unwrap().into()).ok().unwrap();
    assert!(blob.as_ref() == signed);

    let listing = library.get_blob_as_string(&compiler.disassemble(&blob).unwrap().into()).unwrap();
    assert!(listing.contains("define void @main()"));
    assert_eq!(dxc.create_reflector().unwrap().reflect(blob).unwrap().thread_group_size(), [8, 2, 1]);
}

pub fn gets_errors_as_text(path: &Path) {
    let dxc = Dxc::new(Some(path.into())).unwrap();
    let library = dxc.create_library().unwrap();
    let source = library.create_blob_with_encoding_from_str(SOURCE).unwrap();
    let compiler = dxc.create_compiler().unwrap();
    let (failed, _) = compiler.compile(&source, "größe.hlsl", "main", "cs_6_0", &[], None, &[]).err().unwrap();
    let text = library.get_blob_as_string(&failed.get_error_buffer().unwrap().into()).unwrap();
    assert!(text.starts_with("größe.hlsl:4:17: error: "), "{text}");
    assert!(failed.get_result().unwrap().as_ref().is_empty());
}
