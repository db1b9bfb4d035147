//! Linking beside DXC's linker, and how its time grows with the number of exports that share an initialiser.

use std::env;

use dixel::{Compiler, Language, Library, Options};
use dixel_dxc_test::{self as com, address, wide};
use dixel_testing::dxc;

use crate::measure::{TURNS, least_of_turns, time};
use crate::report::{Bar, Report, TOOLS, cell, geometric_mean, ratio, row, table};
use crate::shaders::Shader;

const COMMON: &str = include_str!("../shaders/link/common.hlsli");
const MAIN: &str = include_str!("../shaders/link/main.hlsl");
const MATERIAL: &str = include_str!("../shaders/link/material.hlsl");
const LIGHTING: &str = include_str!("../shaders/link/lighting.hlsl");
const LIBRARY: &str = "lib_6_3";
const FEW: usize = 200;
const MANY: usize = 10 * FEW;

struct Job {
    name: String,
    profile: &'static str,
    sources: Vec<String>,
}

fn job(name: impl Into<String>, profile: &'static str, sources: &[&str]) -> Job {
    Job { name: name.into(), profile, sources: sources.iter().map(|source| COMMON.to_owned() + source).collect() }
}

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// Hit shaders that light a surface each.
fn hit_shaders(count: usize) -> Job {
    let shader = |number| {
        format!(
            r#"[shader("closesthit")] void Hit{number}(inout Payload ray, BuiltInTriangleIntersectionAttributes at) {{
                Surface surface = {{ float3(at.barycentrics, {number}), -WorldRayDirection(), 0.5, 0 }};
                ray.light = Lighting(surface, WorldRayOrigin() + RayTCurrent() * WorldRayDirection());
            }}"#
        )
    };
    let start = "struct Payload { float3 light; }; float3 Lighting(Surface surface, float3 position);";
    job(
        format!("{count} hit shaders to a library"),
        LIBRARY,
        &[&(start.to_owned() + &repeated(count, shader)), LIGHTING],
    )
}

/// A pixel shader whose lighting is one of many in a library. DXC reads only the functions that it needs.
fn variants(count: usize) -> Job {
    let variant = |number| {
        format!(
            "export float3 Variant{number}(Surface surface, float3 position) {{
                return Reflected(surface, normalize(eye - position), sunDirection) * {number}.5;
            }}"
        )
    };
    let lighting = LIGHTING.to_owned() + &repeated(count, variant);
    job(format!("the same, beside {count} unused exports"), "ps_6_3", &[MAIN, MATERIAL, &lighting])
}

/// As many static variables as exports, all set by one initialiser, and as many entry points that call one export each.
fn shared_initialiser(count: usize) -> Job {
    let export = |number| {
        format!(
            "static float weight{number} = sin(exposure * {number}.5);
             export float Weighted{number}(float x) {{ return x * weight{number} + eye.x; }}"
        )
    };
    let entry = |number| {
        format!(
            r#"float Weighted{number}(float x);
               [shader("miss")] void Miss{number}(inout Payload ray) {{ ray.light = Weighted{number}(RayTCurrent()); }}"#
        )
    };
    let entries = "struct Payload { float light; };".to_owned() + &repeated(count, entry);
    job(format!("{count} exports that share an initialiser"), LIBRARY, &[&entries, &repeated(count, export)])
}

impl Job {
    /// Both sides get the same libraries: DXC's, or without DXC our own.
    fn libraries(&self, by_dxc: bool) -> Vec<Vec<u8>> {
        let mut options = Options::default();
        options.language = Some(Language::Hlsl);
        options.profile = LIBRARY.parse().ok();
        let compile = |source: &String| match by_dxc {
            true => dxc::compile(source, &format!("-T {LIBRARY}")).unwrap(),
            false => Compiler::new().compile(source.as_bytes(), &options).unwrap(),
        };
        self.sources.iter().map(compile).collect()
    }

    fn link(&self, compiler: &mut Compiler, libraries: &[Vec<u8>]) -> Vec<u8> {
        let mut options = Options::default();
        options.profile = self.profile.parse().ok();
        let libraries: Vec<_> = libraries.iter().map(|bytes| Library::new("library", bytes)).collect();
        compiler.link(&libraries, &options).unwrap()
    }

    /// `IDxcLinker::Link`, of all the libraries that are registered.
    fn link_with(&self, linker: &com::Object) -> com::Object {
        let names: Vec<_> = (0..self.sources.len()).map(|number| wide(&number.to_string())).collect();
        let list: Vec<_> = names.iter().map(|name| address(&name[..])).collect();
        let [entry, profile] = [if self.profile == LIBRARY { "" } else { "main" }, self.profile].map(wide);
        let words = [address(&entry[..]), address(&profile[..]), address(&list[..]), list.len(), 0, 0];
        let result = linker.get(1, &words).unwrap();
        assert!(result.succeeded(), "DXC links {}", self.name);
        result
    }
}

/// An `IDxcLinker` at which each library is registered under its number.
fn linker(dxc: &com::Library, libraries: &[com::Object]) -> com::Object {
    let linker = dxc.create(com::LINKER);
    for (number, blob) in libraries.iter().enumerate() {
        assert_eq!(linker.status(0, &[address(&wide(&number.to_string())[..]), blob.0]), 0);
    }
    linker
}

pub fn compare(_: &[Shader], report: &mut Report) {
    let dxc = env::var_os(dxc::VARIABLE).map(|path| com::Library::open(path.as_ref()));
    let pixel = job("3 libraries to a pixel shader", "ps_6_3", &[MAIN, MATERIAL, LIGHTING]);
    let columns =
        ["Job", "kB", "dixel, ms", "DXC, ms", "Times as fast", "Again: dixel, ms", "DXC, ms", "Times as fast"];
    table("Linking", &columns);
    let mut first_ratios = Vec::new();
    let mut later_ratios = Vec::new();
    for job in [pixel, variants(20), hit_shaders(20), shared_initialiser(FEW)] {
        let libraries = job.libraries(dxc.is_some());
        let blobs: Vec<_> = dxc.iter().flat_map(|dxc| libraries.iter().map(|bytes| dxc.blob(bytes))).collect();
        let mut kept_compiler = Compiler::new();
        let kept_linker = dxc.as_ref().map(|dxc| linker(dxc, &blobs));
        let [ours, theirs, ours_again, theirs_again] = least_of_turns(TURNS, || {
            [
                Some(time(|| job.link(&mut Compiler::new(), &libraries))),
                dxc.as_ref().map(|dxc| time(|| job.link_with(&linker(dxc, &blobs)))),
                Some(time(|| job.link(&mut kept_compiler, &libraries))),
                kept_linker.as_ref().map(|linker| time(|| job.link_with(linker))),
            ]
        });
        let first = ratio(theirs, ours);
        let later = ratio(theirs_again, ours_again);
        let size = cell(libraries.iter().map(Vec::len).sum::<usize>() as f64 / 1e3, 0);
        let times = [cell(ours, 2), cell(theirs, 1), cell(first, 1)];
        let times_again = [cell(ours_again, 2), cell(theirs_again, 1), cell(later, 1)];
        row([job.name, size].into_iter().chain(times).chain(times_again));
        first_ratios.extend(first);
        later_ratios.extend(later);
    }
    if let Some((first, later)) = geometric_mean(&first_ratios).zip(geometric_mean(&later_ratios)) {
        row(["**Geometric mean**", "", "", "", &format!("**{first:.1}**"), "", "", &format!("**{later:.1}**")]);
        let bars = [("link", first), ("link again", later)];
        report.bars.extend(bars.map(|(label, ratio)| Bar { group: TOOLS, label: label.into(), ratio }));
    }

    table(
        &format!("Growth of linking from {FEW} to {MANY} of each thing"),
        &["Thing", "Small, ms", "Large, ms", "Growth"],
    );
    let shapes = [("unused exports", variants as fn(usize) -> Job), ("exports and their callers", shared_initialiser)];
    for (name, shape) in shapes {
        let [small, large] = [FEW, MANY].map(shape).map(|job| {
            let libraries = job.libraries(false);
            time(|| job.link(&mut Compiler::new(), &libraries))
        });
        row([name.to_owned(), cell(small, 1), cell(large, 1), cell(large / small, 1)]);
    }
}
