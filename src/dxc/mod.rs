//! The command line of Microsoft's dxc: from its words to a request, and from a request to its output.

mod flags;

use std::io;

use flags::{Effect, FLAGS, Flag};

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadFlagValue, DxcUsage, NotOffered, UnknownDxcFlag};
use crate::{Compiler, HlslOutcome, HlslVersion, Options, Profile, ShaderModel};

const FIRST_WITH_16_BITS: ShaderModel = ShaderModel::new(6, 2);

/// What a command line asks for.
#[derive(Clone, Debug)]
pub enum Command {
    /// `-help`, with the text to show.
    Help(String),
    /// A source to compile or to preprocess.
    Run(Box<Request>),
}

/// One source, and what is to be made of it.
#[derive(Clone, Debug)]
pub struct Request {
    /// The path of the source.
    pub input: String,
    /// The path of the output. Without one, the output is a listing that is meant for the terminal.
    pub output: Option<String>,
    only_preprocesses: bool,
    options: Options,
}

/// What the flags have said so far. Of two that disagree, the last one wins.
#[derive(Default)]
struct Arguments {
    options: Options,
    /// The words that are no flags.
    names: Vec<String>,
    object_file: Option<String>,
    preprocessed_file: Option<String>,
    /// With `-P`: how many of `names` came before it.
    preprocess_at: Option<usize>,
    wants_help: bool,
    /// A flag that would change the container in a way that dixel does not offer.
    unsupported: Option<&'static str>,
}

impl Command {
    /// Reads the words after `dxc`.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut arguments = Arguments::default();
        let mut words = words.iter().map(AsRef::as_ref);
        while let Some(word) = words.next() {
            match flags::find(word) {
                Some((flag, joined)) => arguments.apply(flag, joined, &mut words)?,
                None if word == "--" => arguments.names.extend(words.by_ref().map(str::to_owned)),
                None if word.starts_with('-') && word != "-" => return Err(UnknownDxcFlag { flag: word.into() }.into()),
                None => arguments.names.push(word.into()),
            }
        }
        Ok(if arguments.wants_help { Self::Help(help()) } else { Self::Run(Box::new(arguments.into_request()?)) })
    }
}

impl Arguments {
    fn apply<'a>(&mut self, flag: &Flag, joined: &'a str, words: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        let bad_value = || BadFlagValue { flag: flag.name, wanted: flag.wanted() };
        let mut value = joined;
        if joined.is_empty() {
            for _ in 0..flag.values() {
                value = words.next().ok_or_else(bad_value)?;
            }
        }
        match flag.effect {
            Effect::Switch(set) => set(self),
            Effect::Value(set) => set(self, value).ok_or_else(bad_value)?,
            Effect::Parsed(set) => set(self, value)?,
            Effect::Nothing => {}
            Effect::OnlyWithP => self.unsupported = Some(flag.name),
            Effect::Refused => return Err(unsupported(flag.name)),
        }
        Ok(())
    }

    fn into_request(mut self) -> Result<Request> {
        let usage = |problem: &str| Err(DxcUsage { problem: problem.into() }.into());
        // The older spelling is `-P FILE`.
        if let Some(after) = self.preprocess_at.filter(|&after| self.names.len() == 2 && after < 2)
            && self.preprocessed_file.is_none()
        {
            self.preprocessed_file = Some(self.names.remove(after));
        }
        let input = match &self.names[..] {
            [input] => input.clone(),
            [] => return usage("no source file is named"),
            [first, second, ..] => {
                return usage(&format!("`{first}` and `{second}` are both taken as the source file"));
            }
        };
        let only_preprocesses = self.preprocess_at.is_some();
        let Options { profile, hlsl, .. } = &self.options;
        let is_early_model = matches!(profile, Some(Profile::Shader(_, model)) if *model < FIRST_WITH_16_BITS);
        if hlsl.enable_16bit_types && (is_early_model || hlsl.version < HlslVersion::V2018) {
            return usage("`-enable-16bit-types` needs shader model 6.2 and HLSL 2018, or later ones");
        }
        let output = match self.unsupported {
            _ if only_preprocesses => Some(self.preprocessed_file.unwrap_or_else(|| preprocessed_name(&input))),
            Some(flag) => return Err(unsupported(flag)),
            None if self.preprocessed_file.is_some() => {
                return usage("`-Fi` names the output of `-P`, which is not given");
            }
            None if profile.is_none() => return usage("no profile is given with `-T`"),
            None => self.object_file,
        };
        self.options.source_name = Some(if input == "-" { "<stdin>".into() } else { input.clone() });
        Ok(Request { input, output, only_preprocesses, options: self.options })
    }
}

impl Request {
    /// Makes the bytes of the output. `read` is as for [`Compiler::preprocess_hlsl`].
    pub fn run(
        &self,
        compiler: &mut Compiler,
        source: &[u8],
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<Vec<u8>> {
        if !self.only_preprocesses {
            return compiler.compile_hlsl(source, &self.options, read);
        }
        let HlslOutcome { output, messages, included } = compiler.preprocess_hlsl(source, &self.options, read);
        HlslOutcome { output: output.map(String::into_bytes), messages, included }
    }
}

fn unsupported(flag: &str) -> crate::Diagnostic {
    NotOffered { what: format!("`-{flag}`") }.into()
}

fn preprocessed_name(input: &str) -> String {
    if input == "-" { input.into() } else { std::path::Path::new(input).with_extension("i").display().to_string() }
}

fn help() -> String {
    let mut text = String::from("Usage: dixel dxc FILE [FLAGS]\n\nFlags start with `-` or `/`.\n");
    for flag in FLAGS.iter().filter(|flag| !flag.help.is_empty()) {
        text += &format!("  {:<30} {}\n", flag.usage(), flag.help);
    }
    let ignored =
        FLAGS.iter().filter(|flag| matches!(flag.effect, Effect::Nothing)).map(Flag::usage).collect::<Vec<_>>();
    text += "\nThese are taken and do nothing:\n";
    for row in ignored.chunks(3) {
        text += &format!("  {}\n", row.join(", "));
    }
    text
}
