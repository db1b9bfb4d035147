//! Writes a root signature as the text that HLSL has for it, which reads back as the same.
//!
//! An argument that has its default is left out. A number that has no word stands in hexadecimal, which does not read back.

use std::fmt;

use super::words::{self, Key, Words};
use super::{DescriptorRange, RootParameter, RootParameterKind, RootSignature, StaticSampler};
use crate::dxil::ResourceClass;

/// An element on each line, as in `CBV(b0, space = 1),`.
impl fmt::Display for RootSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let root_flags = (self.flags != 0).then(|| format!("RootFlags({})", flags(words::ROOT_FLAGS, self.flags)));
        let parameters = self.parameters.iter().map(parameter);
        let samplers = self.static_samplers.iter().map(|sampler| {
            let arguments = Arguments { common: *sampler, flag_words: words::SAMPLER_FLAGS, ..Arguments::DEFAULTS };
            arguments.of("StaticSampler", ResourceClass::Sampler, words::OF_STATIC_SAMPLER)
        });
        f.write_str(&root_flags.into_iter().chain(parameters).chain(samplers).collect::<Vec<_>>().join(",\n"))
    }
}

fn parameter(&RootParameter { visibility, ref kind }: &RootParameter) -> String {
    let visible = StaticSampler { visibility, ..words::DEFAULTS };
    match *kind {
        RootParameterKind::Table(ref ranges) => {
            let visibility = Arguments { common: visible, ..Arguments::DEFAULTS }.argument(words::VISIBILITY);
            format!("DescriptorTable({})", ranges.iter().map(range).chain(visibility).collect::<Vec<_>>().join(", "))
        }
        RootParameterKind::Constants { register, space, count } => {
            let common = StaticSampler { register, space, ..visible };
            let arguments = Arguments { common, count, ..Arguments::DEFAULTS };
            arguments.of("RootConstants", ResourceClass::CBuffer, words::OF_CONSTANTS)
        }
        RootParameterKind::Descriptor { class, register, space, flags } => {
            let arguments =
                Arguments { common: StaticSampler { register, space, flags, ..visible }, ..Arguments::DEFAULTS };
            arguments.of(class_word(class), class, words::OF_DESCRIPTOR)
        }
    }
}

fn range(&DescriptorRange { class, count, register, space, flags, offset }: &DescriptorRange) -> String {
    let common = StaticSampler { register, space, flags, ..words::DEFAULTS };
    Arguments { common, count, offset, ..Arguments::DEFAULTS }.of(class_word(class), class, words::OF_RANGE)
}

/// The arguments of any element. A static sampler takes the most.
struct Arguments {
    common: StaticSampler,
    count: u32,
    offset: u32,
    flag_words: Words<u32>,
}

impl Arguments {
    const DEFAULTS: Self = Self { common: words::DEFAULTS, count: 1, offset: u32::MAX, flag_words: words::RANGE_FLAGS };

    fn of(&self, element: &str, class: ResourceClass, keys: Words<Key>) -> String {
        let register = format!("{}{}", class.letter(), self.common.register);
        let others = keys.iter().filter_map(|&key| self.argument(key));
        format!("{element}({})", std::iter::once(register).chain(others).collect::<Vec<_>>().join(", "))
    }

    fn argument(&self, (name, key): (&str, Key)) -> Option<String> {
        let value = self.value(key);
        (key == Key::Constants || value != Self::DEFAULTS.value(key)).then(|| format!("{name} = {value}"))
    }

    fn value(&self, key: Key) -> String {
        let common = &self.common;
        match key {
            Key::Space => common.space.to_string(),
            Key::Visibility => format!("SHADER_VISIBILITY_{}", common.visibility.name().to_ascii_uppercase()),
            Key::Flags => flags(self.flag_words, common.flags),
            Key::Descriptors if self.count == u32::MAX => "unbounded".to_owned(),
            Key::Constants | Key::Descriptors => self.count.to_string(),
            Key::Offset => self.offset.to_string(),
            Key::Filter => words::filter_name(common.filter).unwrap_or_else(|| format!("{:#x}", common.filter)),
            Key::Address(axis) => word(words::ADDRESS_MODES, common.address[axis]),
            Key::MipBias => format!("{:?}", common.mip_bias),
            Key::MaxAnisotropy => common.max_anisotropy.to_string(),
            Key::Comparison => word(words::COMPARISONS, common.comparison),
            Key::BorderColor => word(words::BORDER_COLORS, common.border_color),
            Key::MinLod => format!("{:?}", common.min_lod),
            Key::MaxLod => format!("{:?}", common.max_lod),
        }
    }
}

fn class_word(class: ResourceClass) -> &'static str {
    words::name_of(words::CLASSES, class).unwrap_or(class.name())
}

fn word(choices: Words<u32>, value: u32) -> String {
    words::name_of(choices, value).map_or_else(|| format!("{value:#x}"), str::to_owned)
}

/// Empty for no flag.
fn flags(choices: Words<u32>, value: u32) -> String {
    let bits = (0..u32::BITS).map(|bit| value & 1 << bit).filter(|&flag| flag != 0);
    bits.map(|flag| word(choices, flag)).collect::<Vec<_>>().join(" | ")
}
