//! The shaders of `tests/reflection`, which have each kind of thing that reflection shows.

pub struct Sample {
    pub name: &'static str,
    pub source: &'static str,
}

impl Sample {
    /// DXC's flags, from its first line.
    pub fn flags(&self) -> &'static str {
        self.source.lines().next().and_then(|line| line.strip_prefix("// ")).expect("the first line has the flags")
    }
}

macro_rules! samples {
    ($($constant:ident $name:literal)*) => {
        $(pub const $constant: Sample = Sample { name: $name, source: include_str!(concat!("../reflection/", $name, ".hlsl")) };)*
        pub const ALL: &[Sample] = &[$($constant),*];
    };
}

samples!(BUFFERS "buffers" HALVES "halves" LIBRARY "library" HULL "hull" GEOMETRY "geometry" MESH "mesh");
