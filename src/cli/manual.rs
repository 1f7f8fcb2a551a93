//! `advisor manual` writes the man pages and shell completions.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Args, Command};
use clap_complete::Shell;

use crate::check::Exit;
use crate::error::{Error, Result};

/// Where each shell looks, below the folder.
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Fish, "fish/vendor_completions.d"),
    (Shell::Zsh, "zsh/site-functions"),
];

#[derive(Args)]
#[command(after_help = "Example:\n  advisor manual ~/.local/share")]
pub struct Arguments {
    /// A folder laid out like /usr/share
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, grammar: Command) -> Result<Exit> {
    write(grammar, folder).map(|()| Exit::Ok).map_err(|cause| Error::in_file(folder, cause))
}

fn write(mut command: Command, share: &Path) -> io::Result<()> {
    let made = |folder: &str| fs::create_dir_all(share.join(folder)).map(|()| share.join(folder));
    clap_mangen::generate_to(command.clone(), made("man/man1")?)?;
    for (shell, folder) in COMPLETIONS {
        // The generator panics if it cannot write, so it is given memory.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "advisor", &mut script);
        fs::write(made(folder)?.join(clap_complete::Generator::file_name(&shell, "advisor")), script)?;
    }
    Ok(())
}
