//! How time grows with the size of generated WGSL. The share of the phase `read` is shown too.
//!
//! Each compilation has a process of its own. Otherwise only the large one would pay for fresh pages of memory.

use dixel::Options;

use crate::child;
use crate::measure::{self, least_of_turns};
use crate::report::{Report, cell, row, table};

pub const CHILD_FLAG: &str = "--growth-of";
const SMALL: usize = 5_000;
const LARGE: usize = 10 * SMALL;

/// Shaders whose size is a count of one thing.
struct Shape {
    name: &'static str,
    declaration: fn(usize) -> String,
    statement: fn(usize) -> String,
    /// Whether the statements are the cases of one switch.
    is_switch: bool,
}

const PLAIN: Shape = Shape { name: "", declaration: |_| String::new(), statement: |_| String::new(), is_switch: false };

const SHAPES: [Shape; 5] = [
    Shape { name: "statements", statement: |n| format!("x = x * 33 ^ (x >> {});", n % 31 + 1), ..PLAIN },
    Shape { name: "branches", statement: |n| format!("if x % 7 == {} {{ x += out[{n}]; }}", n % 7), ..PLAIN },
    Shape { name: "cases", statement: |n| format!("case {n}u {{ x = {}u; }}", n * 7), is_switch: true, ..PLAIN },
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
        let source: String = (0..size).map(self.declaration).collect();
        let statements = (0..size).map(self.statement).collect::<Vec<_>>().join("\n");
        let body = if self.is_switch { format!("switch x {{\n{statements}\ndefault {{}} }}") } else { statements };
        format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\nvar<private> x: u32;\n{source}\n\
             @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) id: u32) {{\n\
             x = out[id];\n{body}\nout[id] = x;\n}}\n"
        )
    }
}

pub fn of_wgsl(_: &[crate::Shader], _: &mut Report) {
    let title = format!("Growth of WGSL from {SMALL} to {LARGE} of each thing");
    table(&title, &["Thing", "Small, ms", "Large, ms", "Growth", "Reading small, ms", "Reading large, ms"]);
    for shape in SHAPES {
        let turn = || {
            let printed =
                [SMALL, LARGE].map(|size| child::output([CHILD_FLAG, shape.name, &size.to_string()])).join(" ");
            let mut figures = printed.split(' ');
            [(); 4].map(|()| figures.next()?.parse().ok())
        };
        let [read_small, small, read_large, large] = least_of_turns(5, turn).map(Option::unwrap);
        let figures = [small, large, large / small, read_small, read_large].map(|figure| cell(figure, 1));
        row([shape.name.to_owned()].into_iter().chain(figures));
    }
}

/// Compiles, and prints the time to read and the whole time.
pub fn run_as_child(name: &str, size: &str) {
    let shape = SHAPES.iter().find(|shape| shape.name == name).unwrap();
    let [read, rest @ ..] = measure::phases(&shape.source(size.parse().unwrap()), &Options::default());
    print!("{read} {}", read + rest.iter().sum::<f64>());
}
