//! Turns HLSL into LLVM IR by running an installed Clang.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use dixel::Options;

use super::includes::IncludeLists;
use crate::support::table::{
    CannotRunClang, ClangFailed, ClangWarned, HlslNeedsProfile, NoClang, NoHlslHeaders, OnlyForHlsl,
};
use crate::support::{Message, Result, interrupt};

const OLDEST: u32 = 21;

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
    /// LLVM IR, as text.
    pub module: Vec<u8>,
    pub warning: Option<Message>,
}

impl Flags {
    /// Refuses the flags that would change a shader, for an input that ignores them.
    pub fn check_unused(&self) -> Result<()> {
        let flag = if !self.defines.is_empty() {
            "-D"
        } else if !self.includes.is_empty() {
            "-I"
        } else if self.enable_16bit_types {
            "-enable-16bit-types"
        } else {
            return Ok(());
        };
        Err(OnlyForHlsl { flag }.into())
    }

    /// Runs Clang. `included` gets the files that it has read beside the source, even if it fails.
    pub fn translate(&self, source: &Path, options: &Options, included: &mut Vec<PathBuf>) -> Result<Translation> {
        let mut command = self.command(options)?;
        interrupt::watch();
        let lists = IncludeLists::new()?;
        pass_to_front_end(&mut command, lists.arguments());
        // Without a folder before it, Clang would take a name such as `@x.hlsl` for a file of arguments.
        let is_plain = !matches!(source.as_os_str().as_encoded_bytes(), [b'@' | b'-', ..]);
        command.arg("--").arg(if is_plain { source.into() } else { Path::new(".").join(source) });
        let translation = run(command);
        *included = lists.read()?;
        translation
    }

    /// Whether a file lies in a folder of Clang's own headers, which a dependency file leaves out.
    pub fn is_system_header(&self, file: &Path) -> bool {
        self.includes.iter().any(|folder| file.starts_with(folder) && is_system_folder(folder))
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
            let flag = if is_system_folder(folder) { "-isystem" } else { "-I" };
            pass_to_front_end(&mut command, [flag.as_ref(), folder.as_os_str()]);
        }
        Ok(command)
    }
}

fn is_system_folder(folder: &Path) -> bool {
    folder.join("hlsl.h").is_file()
}

fn pass_to_front_end(command: &mut Command, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
    for word in words {
        command.arg("-Xclang").arg(word);
    }
}

fn run(mut command: Command) -> Result<Translation> {
    let path = Path::new(command.get_program()).display().to_string();
    let done = command.stdin(Stdio::null()).output().map_err(|cause| CannotRunClang { path, cause })?;
    interrupt::check()?;
    let said = String::from_utf8_lossy(&done.stderr);
    let quoting = |mut message: Message| {
        message.tool_output = Some(said.clone().into_owned());
        message
    };
    if done.status.success() {
        let warning = (!said.is_empty()).then(|| quoting(Message::from(ClangWarned {}).into_warning()));
        Ok(Translation { module: done.stdout, warning })
    } else if said.contains("'hlsl.h' file not found") {
        Err(NoHlslHeaders {}.into())
    } else {
        Err(quoting(ClangFailed { status: done.status }.into()))
    }
}

struct Installed {
    program: PathBuf,
    major_version: u32,
}

/// Of the Clangs with the highest version, the first on the PATH.
static NEWEST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    // Backwards, since `max_by_key` takes the last of equals.
    let programs = folders.iter().rev().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let found = programs.filter_map(|program| Some(Installed { major_version: major_version(&program)?, program }));
    let newest = found.max_by_key(|clang| clang.major_version)?;
    (newest.major_version >= OLDEST).then_some(newest.program)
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
