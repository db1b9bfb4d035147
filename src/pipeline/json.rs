//! Writes `pipeline.json`. The library has no dependency for that, and needs only this much.

use super::host::Interface;
use super::{Binding, Pipeline, RootPlace, root};
use crate::container::root_signature::{RootParameter, RootParameterKind};
use crate::dxil::{ResourceClass, SemanticKind, SignatureElement};
use crate::target::Profile;

pub(super) enum Json {
    /// A number, a string or `null`, as it is written.
    Plain(String),
    Array(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

impl From<u32> for Json {
    fn from(number: u32) -> Self {
        Self::Plain(number.to_string())
    }
}

/// All but printable ASCII is escaped, so that no name can do anything to a terminal.
impl From<&str> for Json {
    fn from(text: &str) -> Self {
        let mut quoted = String::from('"');
        for unit in text.encode_utf16() {
            match u8::try_from(unit).map(char::from) {
                Ok(letter @ ('"' | '\\')) => quoted.extend(['\\', letter]),
                Ok(letter @ ' '..='~') => quoted.push(letter),
                _ => quoted += &format!("\\u{unit:04x}"),
            }
        }
        Self::Plain(quoted + "\"")
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Self::Plain("null".to_owned()), Into::into)
    }
}

impl<T: Into<Json>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

impl Json {
    /// Whether it holds no object, and so stands on one line.
    fn is_flat(&self) -> bool {
        let is_plain = |item: &Self| !matches!(item, Self::Object(_)) && item.is_flat();
        match self {
            Self::Plain(_) => true,
            Self::Array(items) => items.iter().all(is_plain),
            Self::Object(fields) => fields.iter().all(|(_, value)| is_plain(value)),
        }
    }

    fn write(&self, out: &mut String, depth: usize) {
        let (brackets, items): (_, Vec<_>) = match self {
            Self::Plain(text) => return out.push_str(text),
            Self::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Self::Object(fields) => (['{', '}'], fields.iter().map(|(key, value)| (Some(key), value)).collect()),
        };
        let is_flat = self.is_flat();
        let new_line = |depth| if is_flat { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
        out.push(brackets[0]);
        for (position, (key, value)) in items.into_iter().enumerate() {
            out.extend((position > 0).then_some(if is_flat { ", " } else { "," }));
            *out += &new_line(depth + 1);
            out.extend(key.map(|key| format!("\"{key}\": ")));
            value.write(out, depth + 1);
        }
        *out += &new_line(depth);
        out.push(brackets[1]);
    }
}

pub(super) fn write(pipeline: &Pipeline, interface: &Interface) -> String {
    let stages = pipeline.stages.iter().map(|stage| {
        Json::Object(vec![
            ("stage", stage.stage.name().into()),
            ("file", stage.file_name().as_str().into()),
            ("entry", stage.entry.as_str().into()),
            ("profile", Profile::Shader(stage.stage, stage.model).to_string().as_str().into()),
        ])
    });
    let inputs = pipeline.vertex_inputs.iter().filter(|input| input.kind == SemanticKind::Arbitrary);
    let bindings = pipeline.bindings.iter().zip(interface.binding_facts());
    let whole = Json::Object(vec![
        ("stages", stages.collect()),
        ("vertex_inputs", inputs.flat_map(vertex_inputs).collect()),
        ("root_signature", pipeline.root_signature.to_string().replace('\n', " ").as_str().into()),
        ("root_parameters", pipeline.root_signature.parameters.iter().map(parameter).collect()),
        (
            "bindings",
            bindings.map(|(it, facts)| Json::Object(binding(it).into_iter().chain(facts).collect())).collect(),
        ),
        ("structs", interface.struct_facts()),
    ]);
    let mut text = String::new();
    whole.write(&mut text, 0);
    text + "\n"
}

/// One for each row, as an input layout has them.
fn vertex_inputs(element: &SignatureElement) -> impl Iterator<Item = Json> {
    element.indices.iter().map(|&index| {
        Json::Object(vec![
            ("semantic", element.name.as_str().into()),
            ("index", index.into()),
            ("scalar", element.component.name().into()),
            ("components", u32::from(element.columns).into()),
        ])
    })
}

fn parameter(parameter: &RootParameter) -> Json {
    let kind = match &parameter.kind {
        RootParameterKind::Table(ranges) if ranges.iter().any(|it| it.class == ResourceClass::Sampler) => {
            "sampler_table"
        }
        RootParameterKind::Table(_) => "table",
        RootParameterKind::Constants { .. } => "constants",
        RootParameterKind::Descriptor { .. } => "descriptor",
    };
    let visibility = parameter.visibility.name();
    Json::Object(vec![("kind", kind.into()), ("visibility", visibility.into()), ("size", root::size(parameter).into())])
}

fn binding(binding: &Binding) -> Vec<(&'static str, Json)> {
    let (group, number) = binding.group_and_binding.unzip();
    let (parameter, offset) = binding.place.parameter_and_offset().unzip();
    let static_sampler = if let RootPlace::StaticSampler { index } = binding.place { Some(index) } else { None };
    vec![
        ("name", binding.name.as_str().into()),
        ("group", group.into()),
        ("binding", number.into()),
        ("class", binding.class.name().into()),
        ("kind", binding.kind.name().into()),
        ("register", binding.register.number.into()),
        ("space", binding.register.space.into()),
        ("count", binding.count.into()),
        ("stages", binding.stages.iter().map(|stage| stage.name()).collect()),
        ("root_parameter", parameter.into()),
        ("offset", offset.into()),
        ("static_sampler", static_sampler.into()),
    ]
}
