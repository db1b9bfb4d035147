//! The library's names for what the command calls by its flags and subcommands.
//!
//! A message is written once, for the command, and a caller of the library gets it in these words:
//!
//! ```text
//! pick one with `-E`, or with `-T lib_6_3`    pick one with `Options::entry`, or with `Options::profile = lib_6_3`
//! ```

/// Of two that start alike, the longer comes first.
const NAMES: &[(&str, &str)] = &[
    ("--base-group", "PipelineOptions::base_group"),
    ("--bindings", "Options::bindings"),
    ("--export-shaders-only", "Options::export_shaders_only"),
    ("--exports", "Options::exports"),
    ("--fragment-entry", "Options::fragment_entry"),
    ("--guard", "Options::guards"),
    ("--inputs", "Options::inputs"),
    ("--layout", "Bindings::Wgpu"),
    ("--multisampled", "Options::multisampled"),
    ("--next-stage", "PipelineOptions::next_stage"),
    ("--outputs", "Options::outputs"),
    ("--override", "Options::overrides"),
    ("--patch-vertices", "PipelineOptions::patch_vertices"),
    ("--previous-stage", "PipelineOptions::previous_stage"),
    ("--read-only-images", "PipelineOptions::read_only_images"),
    ("--sample-shading", "PipelineOptions::sample_shading"),
    ("--target", "Options::triple"),
    ("--threads", "Options::threads"),
    ("-D", "HlslOptions::defines"),
    ("-E", "Options::entry"),
    ("-HV", "HlslOptions::version"),
    ("-I", "HlslOptions::include_folders"),
    ("-T", "Options::profile"),
    ("-denorm", "HlslOptions::denormals"),
    ("-enable-16bit-types", "HlslOptions::enable_16bit_types"),
    ("-enable-payload-qualifiers", "HlslOptions::payload_qualifiers"),
    ("dixel as", "dixel::assemble"),
    ("dixel compile", "Compiler::compile"),
    ("dixel dis", "dixel::disassemble"),
    ("dixel dxc", "Compiler::compile_hlsl"),
    ("dixel inspect", "dixel::reflect"),
    ("dixel parts --remove STAT", "dixel::remove_part"),
    ("dixel parts", "dixel::extract_part"),
    ("dixel sign", "dixel::sign"),
];

/// `None` if the help names no flag.
pub(super) fn of_help(help: &str) -> Option<String> {
    reworded(help, |_| true)
}

/// A message quotes the source, in which `-T` may well be an expression.
pub(super) fn of_message(message: &str) -> Option<String> {
    reworded(message, |flag| flag.len() > 2)
}

fn reworded(text: &str, counts: impl Fn(&str) -> bool) -> Option<String> {
    if !text.contains("`-") && !text.contains("`dixel ") {
        return None;
    }
    let reword = |quoted: &str| {
        NAMES.iter().filter(|(flag, _)| counts(flag)).find_map(|(flag, name)| match quoted.strip_prefix(flag)? {
            "" => Some((*name).to_owned()),
            // A value in capitals, such as `X,Y,Z`, only shows the flag's form.
            value if value.starts_with(' ') && !value.contains(|it: char| it.is_lowercase() || it.is_numeric()) => {
                Some((*name).to_owned())
            }
            value => Some(format!("{name} = {}", value.strip_prefix(' ')?)),
        })
    };
    let piece = |(position, piece): (usize, &str)| {
        Some(piece).filter(|_| position % 2 == 1).and_then(reword).unwrap_or_else(|| piece.to_owned())
    };
    Some(text.split('`').enumerate().map(piece).collect::<Vec<_>>().join("`"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{of_help, of_message};

    #[test]
    fn a_flag_becomes_its_option() {
        let help = of_help("use `-E`, `-Ex`, `-T lib_6_3` or `--threads X,Y,Z`").unwrap();
        assert_eq!(help, "use `Options::entry`, `-Ex`, `Options::profile = lib_6_3` or `Options::threads`");
        assert_eq!(of_message("`-T` needs `-HV 2021`").unwrap(), "`-T` needs `HlslOptions::version = 2021`");
    }

    #[test]
    fn every_flag_in_a_help_has_an_option() {
        let pages = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/diagnostic/table")).unwrap();
        let pages = pages.map(|page| page.unwrap().path()).filter(|page| !page.ends_with("dxc.rs"));
        let text: String = pages.map(|page| fs::read_to_string(page).unwrap().replace("{kind}", "input")).collect();
        let helps = text.split("help: ").skip(1).filter_map(|row| of_help(row.split_once("explain: ")?.0));
        let helps: Vec<_> = helps.collect();
        assert!(helps.len() > 20);
        assert_eq!(helps.iter().find(|help| help.contains(" `-")), None);
    }
}
