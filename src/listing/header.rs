//! The comments at the top of a listing: features, entry points with their signatures, and bindings.

use std::fmt::Write;

use crate::container::{Container, PartCode, debug};
use crate::diagnostic::Fixed;
use crate::dxil::{Entry, Program, Resource, ResourceClass, ResourceKind, SignatureElement, feature_names};
use crate::llvm::excerpt;
use crate::target::Stage;

/// A column's title and width. The first is aligned left, and the others right.
type Column = (&'static str, usize);

const SIGNATURE_COLUMNS: [Column; 8] = [
    ("Name", 20),
    ("Index", 5),
    ("Mask", 6),
    ("Register", 8),
    ("SysValue", 14),
    ("Format", 7),
    ("Used", 6),
    ("InterpMode", 22),
];
const BINDING_COLUMNS: [Column; 7] =
    [("Name", 30), ("Class", 7), ("Kind", 23), ("Format", 11), ("ID", 7), ("HLSL Bind", 14), ("Count", 9)];

pub(super) fn program(out: &mut String, program: &Program) {
    let target = program.target;
    _ = writeln!(out, "; Shader model {}, DXIL {}, validator {}\n;", target.model, target.dxil, target.validator);
    let features = program.flags.features();
    if features != 0 {
        out.push_str("; Note: shader requires additional functionality:\n");
        feature_names(features).for_each(|name| out.extend([";       ", name, "\n"]));
        out.push_str(";\n");
    }
    program.entries.iter().for_each(|found| entry(out, found));
    table(out, "Resource Bindings", BINDING_COLUMNS, program.resources.iter().map(binding));
}

pub(super) fn parts(out: &mut String, container: &Container) {
    if let Some(Ok(name)) = container.part(PartCode::ILDN).map(debug::read_name) {
        out.extend(["; shader debug name: ", &excerpt(name.as_bytes()), "\n"]);
    }
    if let Some(Ok(hash)) = container.part(PartCode::HASH).map(debug::read_hash) {
        _ = writeln!(out, "; shader hash: {:032x}\n;", u128::from_be_bytes(hash.digest));
    }
}

fn entry(out: &mut String, entry: &Entry) {
    out.extend(["; Entry point ", &excerpt(entry.name.as_bytes()), ": ", entry.stage.name(), " shader\n"]);
    let [x, y, z] = entry.threads;
    if x > 0 {
        _ = writeln!(out, "; NumThreads=({x},{y},{z})");
    }
    out.push_str(";\n");
    let patch = if entry.stage == Stage::Mesh { "Primitive signature" } else { "Patch Constant signature" };
    let signatures = &entry.signatures;
    for (title, elements) in
        [("Input signature", &signatures.input), ("Output signature", &signatures.output), (patch, &signatures.patch)]
    {
        table(out, title, SIGNATURE_COLUMNS, elements.iter().flat_map(element_rows));
    }
}

fn element_rows(element: &SignatureElement) -> impl Iterator<Item = [String; 8]> {
    let first_column = element.start.map_or(0, |(_, column)| column);
    let letters = move |mask: u32| {
        let mask = mask.checked_shl(first_column.into()).unwrap_or(0);
        "xyzw".char_indices().map(|(bit, letter)| if mask >> bit & 1 == 0 { ' ' } else { letter }).collect::<String>()
    };
    let stream = if element.stream == 0 { String::new() } else { format!("m{}:", element.stream) };
    element.indices.iter().zip(0u64..).map(move |(index, row)| {
        [
            stream.clone() + &excerpt(element.name.as_bytes()),
            index.to_string(),
            letters((1 << element.columns.min(4)) - 1),
            element.start.map_or("none".into(), |(first, _)| (u64::from(first) + row).to_string()),
            element.kind.name().into(),
            element.component.name().into(),
            letters(element.usage_mask.into()),
            element.interpolation.name().into(),
        ]
    })
}

fn binding(resource: &Resource) -> [String; 7] {
    let ty = resource.ty;
    let format = match ty.kind {
        ResourceKind::StructuredBuffer => format!("{} B{}", ty.stride, if ty.has_counter { "+cnt" } else { "" }),
        ResourceKind::CBuffer => format!("{} B", ty.size),
        kind if kind.is_typed() => ty.element.name().into(),
        _ => String::new(),
    };
    let register = if ty.class == ResourceClass::CBuffer { "cb".into() } else { ty.class.letter().to_string() };
    let place = match (resource.lower_bound, resource.space) {
        (u32::MAX, _) => "unbound".into(),
        (first, 0) => format!("{register}{first}"),
        (first, space) => format!("{register}{first},space{space}"),
    };
    let count =
        if resource.range_size == Resource::UNBOUNDED { "unbounded".into() } else { resource.range_size.to_string() };
    let id = format!("{}{}", register.to_ascii_uppercase(), resource.id);
    [excerpt(resource.name.as_bytes()), ty.class.name().into(), ty.kind.name().into(), format, id, place, count]
}

/// Writes nothing if there are no rows.
fn table<const N: usize>(out: &mut String, title: &str, columns: [Column; N], rows: impl Iterator<Item = [String; N]>) {
    const RULE: &str = "------------------------------";
    const BLANK: &str = "                              ";
    let line = |out: &mut String, cells: [&str; N]| {
        out.push(';');
        for (position, (cell, (_, width))) in cells.into_iter().zip(columns).enumerate() {
            let padding = &BLANK[..width.saturating_sub(cell.len())];
            out.extend(if position == 0 { [" ", cell, padding] } else { [" ", padding, cell] });
        }
        out.truncate(out.trim_end().len());
        out.push('\n');
    };
    let mut rows = rows.peekable();
    if rows.peek().is_some() {
        out.extend(["; ", title, ":\n;\n"]);
        line(out, columns.map(|(title, _)| title));
        line(out, columns.map(|(_, width)| &RULE[..width]));
        // Elements and entry points may share their metadata, so a small module can describe very many rows.
        while let Some(cells) = rows.next().filter(|_| out.len() <= Fixed::LISTING.most as usize) {
            line(out, cells.each_ref().map(String::as_str));
        }
        out.push_str(";\n");
    }
}
