//! DXC accepts the stages of a pipeline, and C, C++ and Rust put each member of its structs where DXC's reflection has it.
//!
//! It needs `cc` and `c++`.

use std::process::Command;

use dixel::MemberInfo;
use dixel_testing::{Scratch, dxc, scratch};
use serde_json::Value;

const PACKING: &str = include_str!("../pipelines/packing.hlsl");

#[test]
fn dxc_accepts_every_stage() {
    let scratch = scratch!();
    scratch.write("a.hlsl", include_str!("../pipelines/stages.hlsl"));
    for stages in ["vs", "vs ps", "vs gs", "vs hs ds", "vs hs ds gs ps", "ms", "as ms ps"] {
        let flags: String = stages.split(' ').map(|stage| format!(" --{stage} a.hlsl")).collect();
        scratch.run(&format!("pipeline -o out {flags}")).succeeds();
        stages.split(' ').for_each(|it| assert_eq!(dxc::validate(&scratch.read(format!("out/{it}.dxil"))), Ok(())));
    }
}

/// A field of a generated struct, by their names in `pipeline.json`, and the offset that DXC gives it.
struct Fact<'a> {
    whole: &'a Value,
    field: &'a Value,
    offset: u32,
}

/// Every member that takes room must have its field.
fn collect<'a>(structs: &'a Value, index: &Value, members: &[MemberInfo], facts: &mut Vec<Fact<'a>>) {
    let whole = &structs[index.as_u64().unwrap() as usize];
    let fields = whole["members"].as_array().unwrap();
    for member in members.iter().filter(|member| member.size > 0) {
        let parts: Vec<_> = member.bit_fields.iter().map(|part| &*part.name).collect();
        let name = if parts.is_empty() { member.name.clone() } else { parts.join("_") };
        let field = fields.iter().find(|field| field["name"] == name).unwrap_or_else(|| panic!("{name} in {whole}"));
        facts.push(Fact { whole, field, offset: member.offset });
        if let Some(stride) = member.ty.array_stride.filter(|_| member.ty.array_lengths.iter().product::<u32>() > 1) {
            let outer = field["size"].as_u64().unwrap() / field["lengths"][0].as_u64().unwrap();
            assert_eq!(outer, u64::from(stride * member.ty.array_lengths[1..].iter().product::<u32>()), "{name}");
        }
        if !member.ty.members().is_empty() {
            collect(structs, &field["struct"], member.ty.members(), facts);
        }
    }
}

/// Compiles the generated files in `out`, with an assertion for each fact.
fn compile(scratch: &Scratch, facts: &[Fact]) {
    let lines = |key: &str, line: fn(&str, &str, u32) -> String| -> String {
        facts
            .iter()
            .map(|it| line(it.whole[key].as_str().unwrap(), it.field[key].as_str().unwrap(), it.offset))
            .collect()
    };
    let in_c = lines("c_name", |ty, field, at| format!("static_assert(offsetof({ty}, {field}) == {at}, \"\");\n"));
    let in_rust = lines("rust_name", |ty, field, at| {
        format!("const _: () = assert!(core::mem::offset_of!({ty}, {field}) == {at});\n")
    });
    let headers = ["assert", "errno", "math", "stdio", "stdlib"].map(|name| format!("#include <{name}.h>\n")).concat();
    scratch.write("a.c", format!("{headers}#include \"out/pipeline.h\"\n#include \"out/pipeline.h\"\n{in_c}"));
    scratch.write("a.rs", format!("include!(\"out/pipeline.rs\");\n{in_rust}"));
    let commands = [
        "cc -std=gnu11 -Wall -Wextra -pedantic -Werror -fsyntax-only a.c",
        "c++ -std=gnu++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -xc++ a.c",
        "rustc --crate-type=lib --emit=metadata -Dwarnings a.rs",
    ];
    for (program, arguments) in commands.map(|command| command.split_once(' ').unwrap()) {
        let output = Command::new(program).args(arguments.split(' ')).current_dir(scratch.path("")).output().unwrap();
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

/// Compares the pipeline in `out` with a container whose reflection DXC has written, and gives the number of offsets.
fn compare(scratch: &Scratch, container: &[u8]) -> usize {
    let json: Value = serde_json::from_slice(&scratch.read("out/pipeline.json")).unwrap();
    let mut facts = Vec::new();
    for buffer in
        dixel::reflect(container).unwrap().shader.unwrap().bindings.iter().filter(|it| !it.members().is_empty())
    {
        let ours = json["bindings"].as_array().unwrap().iter().find(|it| it["name"] == buffer.name).unwrap();
        let members = match buffer.members() {
            [only] if only.name == buffer.name => only.ty.members(),
            members => members,
        };
        collect(&json["structs"], &ours["struct"], members, &mut facts);
        let size = json["structs"][ours["struct"].as_u64().unwrap() as usize]["size"].as_u64().unwrap() as u32;
        let granule = if buffer.kind == dixel::ResourceKind::CBuffer { 16 } else { 1 };
        assert_eq!(Some(size), buffer.size.map(|size| size.next_multiple_of(granule)), "{}", buffer.name);
    }
    compile(scratch, &facts);
    facts.len()
}

#[test]
fn each_offset_is_that_of_dxcs_reflection() {
    let scratch = scratch!();
    for flags in ["", "-enable-16bit-types"] {
        let theirs = dxc::compile(PACKING, &format!("-T cs_6_2 {flags}")).unwrap();
        scratch.write("a.hlsl", PACKING).write("a.dxil", &theirs);
        for source in [&format!("a.hlsl {flags}"), "a.dxil"] {
            scratch.run(&format!("pipeline -o out --cs {source}")).succeeds();
            assert!(compare(&scratch, &theirs) > 70);
        }
    }
}

#[test]
fn any_name_is_harmless_in_each_language() {
    let scratch = scratch!();
    let names = include_str!("../pipelines/names.hlsl");
    scratch.write("a.hlsl", names).run("pipeline -o out --cs a.hlsl").succeeds();
    assert!(compare(&scratch, &dxc::compile(names, "-T cs_6_0").unwrap()) > 35);
    scratch.write("a.wgsl", include_str!("../pipelines/buffers.wgsl")).run("pipeline -o out --cs a.wgsl").succeeds();
    compile(&scratch, &[]);
}
