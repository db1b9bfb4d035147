//! The list of subcommands. Each module has `Arguments`, whose doc comment is its help, and `run`.

mod assemble;
mod batch;
mod compile;
mod completions;
mod diff;
mod disassemble;
mod dxc;
mod explain;
mod inspect;
mod link;
mod ops;
mod parts;
mod pipeline;
mod sign;
mod validate;

use crate::support::{Reporter, Result};

macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($name(Box<$module::Arguments>),)*
        }

        impl Command {
            pub fn run(self, reporter: &Reporter) -> Result<()> {
                match self {
                    $(Self::$name(arguments) => $module::run(*arguments, reporter),)*
                }
            }
        }
    };
}

commands! {
    Compile => compile,
    Dxc => dxc,
    Batch => batch,
    Pipeline => pipeline,
    Link => link,
    Validate => validate,
    Dis => disassemble,
    As => assemble,
    Inspect => inspect,
    Diff => diff,
    Sign => sign,
    Parts => parts,
    Ops => ops,
    Explain => explain,
    Completions => completions,
}
