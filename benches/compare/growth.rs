//! How time grows with the size of generated WGSL. naga's share, the phase `read`, is shown apart.

use dixel::Options;

use crate::measure;
use crate::report::{Report, cell, row, table};

/// The time of naga's WGSL parser is quadratic in the size of a function, so much larger shaders would take minutes.
const SMALL: usize = 1_000;
const LARGE: usize = 10 * SMALL;

/// Shaders whose size is a count of one thing.
struct Shape {
    name: &'static str,
    declaration: fn(usize) -> String,
    statement: fn(usize) -> String,
    /// What stands before and after all the statements.
    frame: [&'static str; 2],
}

const PLAIN: Shape = Shape { name: "", declaration: |_| String::new(), statement: |_| String::new(), frame: ["", ""] };

const SHAPES: [Shape; 5] = [
    Shape { name: "statements", statement: |n| format!("x = x * 33 ^ (x >> {});", n % 31 + 1), ..PLAIN },
    Shape { name: "branches", statement: |n| format!("if x % 7 == {} {{ x += out[{n}]; }}", n % 7), ..PLAIN },
    Shape {
        name: "cases",
        statement: |n| format!("case {n}u {{ x = x * {n} + 1; }}"),
        frame: ["switch x {", "default {} }"],
        ..PLAIN
    },
    Shape {
        name: "functions",
        declaration: |n| format!("fn f{n}(x: u32) -> u32 {{ return x * x + {n}; }}"),
        statement: |n| format!("x = f{n}(x);"),
        ..PLAIN
    },
    Shape {
        name: "resources",
        declaration: |n| format!("@group(1) @binding({n}) var<storage> in{n}: u32;"),
        statement: |n| format!("x = x * 3 + in{n};"),
        ..PLAIN
    },
];

impl Shape {
    fn source(&self, size: usize) -> String {
        let lines = |line: fn(usize) -> String| (0..size).map(line).collect::<Vec<_>>().join("\n");
        let (declarations, statements, [before, after]) = (lines(self.declaration), lines(self.statement), self.frame);
        format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n{declarations}\n\
             @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) id: u32) {{\n\
             var x = out[id];\n{before}\n{statements}\n{after}\nout[id] = x;\n}}\n"
        )
    }
}

pub fn of_wgsl(_: &[crate::Shader], _: &mut Report) {
    let title = format!("Growth of WGSL from {SMALL} to {LARGE} of each thing");
    table(&title, &["Thing", "Small, ms", "Large, ms", "Growth", "naga small, ms", "naga large, ms"]);
    for shape in SHAPES {
        let [(naga_small, small), (naga_large, large)] = [SMALL, LARGE].map(|size| {
            let [read, rest @ ..] = measure::phases(&shape.source(size), &Options::default());
            (read, rest.iter().sum::<f64>())
        });
        let figures = [small, large, large / small, naga_small, naga_large].map(|figure| cell(figure, 1));
        row([shape.name.to_owned()].into_iter().chain(figures));
    }
}
