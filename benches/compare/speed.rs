//! Time in a warm process: compiling, its phases, disassembling and validating.

use dixel_testing::dxc;

use crate::measure::{self, PHASES, TURNS, least_of_turns, time};
use crate::report::{Bar, COMPILING, Report, TOOLS, cell, geometric_mean, ratio, row, table};
use crate::shaders::Shader;

pub fn compile(shaders: &[Shader], report: &mut Report) {
    table("Compiling", &["Shader", "kB", "dixel, ms", "DXC, ms", "Times as fast"]);
    for members in shaders.chunk_by(|one, other| one.group() == other.group()) {
        let group = members[0].group();
        let mut ratios = Vec::new();
        for shader in members {
            let hlsl = report.has_dxc.then(|| shader.hlsl());
            let [ours, theirs] = least_of_turns(TURNS, || {
                [Some(time(|| shader.compile())), hlsl.as_ref().map(|hlsl| time(|| hlsl.compile()))]
            });
            let ratio = ratio(theirs, ours);
            let size = cell(shader.source.len() as f64 / 1e3, 1);
            row([shader.name.clone(), size, cell(ours, 2), cell(theirs, 1), cell(ratio, 1)]);
            ratios.extend(ratio);
        }
        if let Some(ratio) = geometric_mean(&ratios) {
            row([&format!("**{group}**"), "", "", "", &format!("**{ratio:.1}**")]);
            report.bars.push(Bar { group: COMPILING, label: group.into(), ratio });
        }
    }
}

pub fn phases(shaders: &[Shader], _: &mut Report) {
    table("Phases, in microseconds", &[&["Shader"], &PHASES[..]].concat());
    for shader in shaders {
        let times =
            least_of_turns(1000, || measure::phases(&shader.source, &shader.options).map(|time| Some(time * 1e3)));
        row([shader.name.clone()].into_iter().chain(times.map(|time| cell(time, 0))));
    }
}

/// Both sides get the same containers: DXC's, or without DXC our own.
pub fn tools(shaders: &[Shader], report: &mut Report) {
    let has_dxc = report.has_dxc;
    let container = |shader: &Shader| {
        if has_dxc { shader.hlsl().compile_and_validate() } else { shader.compile() }
    };
    let is_distinct = |shader: &&Shader| shader.has_ending("hlsl") || shader.has_ending("wgsl");
    let containers: Vec<_> = shaders.iter().filter(is_distinct).map(container).collect();
    let over_all = |tool: fn(&[u8])| time(|| containers.iter().for_each(|container| tool(container)));

    table(
        &format!("Other tools, over {} containers", containers.len()),
        &["Tool", "dixel, ms", "DXC, ms", "Times as fast"],
    );
    let mut compare = |name: &str, ours, theirs| {
        let [ours, theirs] = least_of_turns(3 * TURNS, || [Some(over_all(ours)), has_dxc.then(|| over_all(theirs))]);
        let ratio = ratio(theirs, ours);
        row([name.into(), cell(ours, 2), cell(theirs, 1), cell(ratio, 1)]);
        report.bars.extend(ratio.map(|ratio| Bar { group: TOOLS, label: name.into(), ratio }));
    };
    compare("dis", |bytes| drop(dixel::disassemble(bytes).unwrap()), |bytes| drop(dxc::disassemble(bytes).unwrap()));
    compare(
        "validate",
        |bytes| assert!(dixel::validate(bytes).unwrap().is_valid()),
        |bytes| dxc::validate(bytes).unwrap(),
    );
}
