//! Turns HLSL into LLVM IR by running an installed Clang.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use dixel::Options;

use crate::support::table::{
    CannotRunClang, CannotWrite, ClangFailed, ClangWarned, HlslNeedsProfile, NoClang, NoHlslHeaders, OnlyForHlsl,
};
use crate::support::{Message, Result, files, interrupt};

const OLDEST: u32 = 21;
/// The target of the rule that Clang writes. The caller puts the real one in its place.
const RULE_TARGET: &str = "output";

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "HLSL")]
pub struct Flags {
    /// Define a macro
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,

    /// Search a folder for included files, and for Clang's hlsl.h
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    includes: Vec<PathBuf>,

    /// Make half and int16_t 16 bits wide (also -enable-16bit-types)
    #[arg(long)]
    enable_16bit_types: bool,

    /// The Clang to run [default: the newest on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    clang: Option<PathBuf>,
}

pub struct Translation {
    pub module: Vec<u8>,
    /// The source and what it includes, as they stand after the colon of a Make rule. Empty unless asked for.
    pub prerequisites: Vec<u8>,
    pub warning: Option<Message>,
}

impl Flags {
    /// Refuses the flags that would change a shader, for an input that ignores them.
    pub fn check_unused(&self) -> Result<()> {
        let given = [
            ("-D", !self.defines.is_empty()),
            ("-I", !self.includes.is_empty()),
            ("-enable-16bit-types", self.enable_16bit_types),
        ];
        given.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(flag, _)| Err(OnlyForHlsl { flag }.into()))
    }

    pub fn translate(&self, source: &Path, options: &Options, lists_includes: bool) -> Result<Translation> {
        let mut command = self.command(options)?;
        interrupt::watch();
        let no_room = |cause| CannotWrite { path: env::temp_dir().display().to_string(), cause };
        let scratch = lists_includes.then(tempfile::tempdir).transpose().map_err(no_room)?;
        let rule_file = scratch.as_ref().map(|folder| folder.path().join("rule"));
        if let Some(file) = &rule_file {
            pass_to_front_end(&mut command, ["-dependency-file".as_ref(), file.as_os_str()]);
            pass_to_front_end(&mut command, ["-MT", RULE_TARGET]);
        }
        // Without a folder before it, Clang would take a name such as `@x.hlsl` for a file of arguments.
        let is_plain = !matches!(source.as_os_str().as_encoded_bytes(), [b'@' | b'-', ..]);
        command.arg("--").arg(if is_plain { source.into() } else { Path::new(".").join(source) });
        let (module, warning) = run(command)?;
        let rule = rule_file.as_deref().map(files::read).transpose()?.unwrap_or_default();
        let prerequisites = rule.get(RULE_TARGET.len() + ":".len()..).unwrap_or_default().trim_ascii_end().to_vec();
        Ok(Translation { module, prerequisites, warning })
    }

    /// Clang's DXC mode knows what each of DXC's flags means in its own version.
    fn command(&self, options: &Options) -> Result<Command> {
        let profile = options.profile.ok_or(HlslNeedsProfile {})?;
        let mut command = Command::new(self.clang.as_ref().or(NEWEST.as_ref()).ok_or(NoClang { oldest: OLDEST })?);
        // A packager's configuration file holds flags for the host, which this mode refuses.
        command.args(["--driver-mode=dxc", "--no-default-config", "-Vd", "-Wno-unused-command-line-argument"]);
        command.arg(format!("-T{profile}"));
        command.args(options.entry.iter().flat_map(|entry| ["-E", entry]));
        command.args(self.defines.iter().map(|define| format!("-D{define}")));
        command.args(self.enable_16bit_types.then_some("-enable-16bit-types"));
        command.args(options.debug_info.then_some("-Zi"));
        pass_to_front_end(&mut command, ["-emit-llvm"]);
        for folder in &self.includes {
            let flag = if folder.join("hlsl.h").is_file() { "-isystem" } else { "-I" };
            pass_to_front_end(&mut command, [flag.as_ref(), folder.as_os_str()]);
        }
        Ok(command)
    }
}

fn pass_to_front_end(command: &mut Command, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
    for word in words {
        command.arg("-Xclang").arg(word);
    }
}

/// The IR, and Clang's warnings if it has any.
fn run(mut command: Command) -> Result<(Vec<u8>, Option<Message>)> {
    let path = Path::new(command.get_program()).display().to_string();
    let done = command.stdin(Stdio::null()).output().map_err(|cause| CannotRunClang { path, cause })?;
    interrupt::check()?;
    let said = String::from_utf8_lossy(&done.stderr);
    let quoting = |mut message: Message| {
        message.tool_output = Some(said.clone().into_owned());
        message
    };
    if done.status.success() {
        Ok((done.stdout, (!said.is_empty()).then(|| quoting(Message::from(ClangWarned {}).into_warning()))))
    } else if said.contains("'hlsl.h' file not found") {
        Err(NoHlslHeaders {}.into())
    } else {
        Err(quoting(ClangFailed { status: done.status }.into()))
    }
}

/// Of the Clangs with the highest version, the first on the PATH.
static NEWEST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let programs = folders.iter().rev().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let usable = programs.filter_map(|program| Some((major_version(&program).filter(|&n| n >= OLDEST)?, program)));
    usable.max_by_key(|&(version, _)| version).map(|(_, program)| program)
});

/// `clang-N` has its version in its name, and `clang` is asked for it.
fn major_version(program: &Path) -> Option<u32> {
    match program.file_name()?.to_str()?.strip_suffix(env::consts::EXE_SUFFIX)?.strip_prefix("clang")? {
        "" => {
            let answer = Command::new(program).arg("-dumpversion").output().ok()?;
            String::from_utf8(answer.stdout).ok()?.split('.').next()?.parse().ok()
        }
        ending => ending.strip_prefix('-')?.parse().ok(),
    }
}
