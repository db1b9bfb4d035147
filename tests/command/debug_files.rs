//! PDBs: what they hold, who reads them, and damaged ones.

use dixel::dxc::{Argument, DebugInfo};
use dixel::{PartCode, extract_part};
use dixel_testing::{Scratch, raised, scratch};

const SOURCE: &str =
    "#include \"width.h\"\nRWBuffer<uint> total; [numthreads(WIDTH, TALL, 1)] void go() { total[0] += 1; }";
const HEADER: &str = "#define WIDTH 4";
const FLAGS: &str = "a.hlsl -T cs_6_0 -E go -D TALL=2 -I inc";

fn project() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.hlsl", SOURCE).write("inc/width.h", HEADER);
    scratch
}

fn words(info: &DebugInfo) -> String {
    info.arguments.iter().flat_map(Argument::words).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_of_debug_file_has_the_sources_and_the_arguments() {
    let scratch = project();
    for (line, file, has_code, arguments) in [
        (
            "dxc /Zi -Wall -Fd a.pdb -Fo a.dxil",
            "a.pdb",
            true,
            "-Zi -Wall -Fd a.pdb -Fo a.dxil -T cs_6_0 -E go -D TALL=2 -I inc",
        ),
        ("dxc -Zs -Fda.pdb -Fo a.dxil", "a.pdb", false, "-Zs -Fd a.pdb -Fo a.dxil -T cs_6_0 -E go -D TALL=2 -I inc"),
        ("dxc -Zi -Fo a.dxil", "a.dxil", true, "-Zi -Fo a.dxil -T cs_6_0 -E go -D TALL=2 -I inc"),
        ("compile --debug-file a.pdb", "a.pdb", true, "-T cs_6_0 -E go -Zi -D TALL=2 -I inc"),
    ] {
        scratch.run(&format!("{line} {FLAGS}")).succeeds();
        let info = DebugInfo::read(&scratch.read(file)).unwrap();
        let sources: Vec<_> = info.sources.iter().map(|source| [&source.name, &source.text]).collect();
        assert_eq!(sources, [["a.hlsl", SOURCE], ["./inc/width.h", HEADER]], "{line}");
        assert_eq!((words(&info).as_str(), info.has_code), (arguments, has_code), "{line}");
        assert_eq!([info.entry.unwrap(), info.profile.unwrap()], ["go", "cs_6_0"], "{line}");
        let container = scratch.read("a.dxil");
        assert_eq!(info.hash.unwrap(), extract_part(&container, PartCode::HASH).unwrap(), "{line}");
        assert_eq!(info.name, dixel::reflect(&container).unwrap().debug_name, "{line}");
        assert_eq!(extract_part(&container, PartCode::ILDB).is_ok(), file == "a.dxil", "{line}");
    }
}

#[test]
fn in_a_folder_the_pdb_is_named_by_the_hash_which_may_cover_the_sources() {
    let scratch = project();
    let name = |flags: &str, comment: &str| {
        scratch.write("a.hlsl", format!("{SOURCE} // {comment}"));
        let container = scratch.run(&format!("dxc {FLAGS} -Zs {flags} -Fd inc/ -Fo -")).bytes();
        assert!(dixel::validate(&container).unwrap().is_valid());
        let reflection = dixel::reflect(&container).unwrap();
        let name = format!("{:032x}.pdb", u128::from_be_bytes(reflection.hash.unwrap()));
        assert_eq!(reflection.debug_name.unwrap(), name);
        assert_eq!(dixel::read_debug_file(&scratch.read(format!("inc/{name}"))).unwrap().id, reflection.hash);
        name
    };
    assert_eq!(name("-Zsb", "one"), name("", "two"));
    assert_ne!(name("-Zss", "one"), name("-Zss", "two"));
}

#[test]
fn dis_and_inspect_read_a_pdb() {
    let scratch = project();
    scratch.run(&format!("dxc {FLAGS} -Zi -Fd full.pdb")).succeeds();
    scratch.run(&format!("dxc {FLAGS} -Zs -Fd slim.pdb")).succeeds();
    assert!(scratch.run("dis full.pdb").succeeds().contains("!DILocation(line: 2,"));
    assert_eq!(scratch.run("dxc -dumpbin full.pdb").succeeds(), scratch.run("dis full.pdb").succeeds());
    assert!(scratch.run("dis slim.pdb").refuses("container.missing-part").contains("-Zs"));
    for file in ["full.pdb", "slim.pdb"] {
        let shown = scratch.run(&format!("inspect {file}")).succeeds();
        assert!(["./inc/width.h", "-D TALL=2", "total"].iter().all(|text| shown.contains(text)), "{shown}");
        let json: serde_json::Value =
            serde_json::from_str(&scratch.run(&format!("inspect {file} --json")).succeeds()).unwrap();
        assert_eq!(json["debug_info"]["sources"][1]["name"], "./inc/width.h");
    }
}

/// The stored file is the part `ILDB` alone, as version 0.1 writes it for `--debug-file`.
#[test]
fn a_debug_file_that_is_a_bare_part_opens() {
    let stored = include_bytes!("stored/bare.pdb");
    let scratch = scratch!();
    assert!(scratch.pipe("dis -", stored).succeeds().contains("define void @count()"));
    assert!(scratch.pipe("inspect -", stored).succeeds().contains("count.wgsl"));
    let info = DebugInfo::read(stored).unwrap();
    assert!(info.sources[0].text.ends_with("fn count() { total += 1; }\n"));
    assert_eq!(info.entry.unwrap(), "count");
}

#[test]
fn a_damaged_pdb_is_read_or_refused() {
    let pdb = project().run(&format!("dxc {FLAGS} -Zs -Fd -")).bytes();
    let mut refusals = 0;
    for offset in 0..pdb.len() {
        let mut damaged = pdb.clone();
        damaged[offset] ^= 0xff;
        refusals += [&damaged[..], &pdb[..offset]].into_iter().filter(|file| DebugInfo::read(file).is_err()).count();
    }
    assert!(refusals > pdb.len() / 2);
    assert_eq!(raised(DebugInfo::read(b"text").unwrap_err().code()), "container.debug-file");
}

#[test]
fn sources_that_only_claim_to_be_compressed_are_refused() {
    let pdb = project().run(&format!("dxc {FLAGS} -Zs -Fd -")).bytes();
    let mut container = dixel::read_debug_file(&pdb).unwrap().container;
    let text = container.windows(SOURCE.len()).position(|window| window == SOURCE.as_bytes()).unwrap();
    // The record of a text has three words before it, and the section three more after the kind of compression.
    container[text - 6 * 4 - 2] = 1;
    assert_eq!(raised(DebugInfo::read(&container).unwrap_err().code()), "container.compression");
}
