//! Leaves pairs of shaders that must compute the same in `target/tmp/twins`. A script under `.ci` runs them.

use std::fs;
use std::path::Path;

/// Leaves DXC's container and ours.
pub fn save(name: &str, reference: &[u8], ours: &[u8]) {
    save_files(name, [("reference.dxil", reference), ("ours.dxil", ours)]);
}

/// Leaves our container and the WGSL from which naga and DXC make the reference. `entry` is empty for the only one.
pub fn save_wgsl(name: &str, source: &str, entry: &str, ours: &[u8]) {
    save_files(name, [("reference.wgsl", source.as_bytes()), ("entry", entry.as_bytes()), ("ours.dxil", ours)]);
}

fn save_files<const N: usize>(name: &str, files: [(&str, &[u8]); N]) {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("twins").join(name);
    fs::create_dir_all(&folder).unwrap();
    for (file, content) in files {
        fs::write(folder.join(file), content).unwrap();
    }
}
