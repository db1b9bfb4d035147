//! dixel and DXC read each other's PDBs.

use dixel::dxc::{Argument, DebugInfo};
use dixel_testing::{dxc, scratch};

const SOURCE: &str = "RWBuffer<uint> total; [numthreads(WIDTH, 1, 1)] void main() { total[0] += 1; }";

/// DXC compresses the sources, which dixel does not.
#[test]
fn dxcs_pdbs_are_read() {
    for (kind, has_code) in [("-Zi", true), ("-Zs", false)] {
        let pdb = dxc::debug_file(SOURCE, "cs_6_0", &[kind, "-DWIDTH=4"]);
        let info = DebugInfo::read(&pdb).unwrap();
        assert_eq!((info.sources[0].text.as_str(), info.has_code), (SOURCE, has_code));
        assert!(info.arguments.iter().flat_map(Argument::words).any(|word| word == "WIDTH=4"));
        assert_eq!(dixel::disassemble(&pdb).is_ok_and(|listing| listing.contains("!DILocation")), has_code);
        let shown = scratch!().pipe("inspect -", &pdb).succeeds();
        assert!(shown.contains("shader.hlsl") && shown.contains("total"), "{shown}");
    }
}

#[test]
fn dxc_lists_our_pdb() {
    let pdb = scratch!().pipe("dxc - -T cs_6_0 -DWIDTH=4 -Zi -Fd -", SOURCE).bytes();
    assert!(dxc::disassemble(&pdb).unwrap().contains("!DILocation"));
}
