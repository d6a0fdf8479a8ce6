//! Looks for the thing itself rather than its package, which works on any system and accepts
//! whatever the user installed by other means.

use std::process::Command;
use std::sync::LazyLock;
use std::{env, fmt};

use crate::process;

#[derive(Clone, Copy, PartialEq)]
pub enum Probe {
    /// A C++ compiler.
    Compiler,
    Program(&'static str),
    LinuxProgram(&'static str),
    /// A pkg-config module, on Linux.
    Headers(&'static str),
    /// A shared library, on Linux.
    Library(&'static str),
}

impl Probe {
    pub fn passes(self) -> bool {
        match self {
            // On Windows it comes with the linker that Rust itself needs.
            Self::Compiler => cfg!(windows) || env::var_os("CXX").is_some() || is_on_path("c++"),
            Self::Program(name) => is_on_path(name),
            _ if !cfg!(target_os = "linux") => true,
            Self::LinuxProgram(name) => is_on_path(name),
            Self::Headers(module) => process::succeeds(Command::new("pkg-config").args(["--exists", module])),
            // Some systems keep no list. There, only trying can tell.
            Self::Library(name) => LIBRARIES.as_ref().is_none_or(|list| lists(list, name)),
        }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compiler => write!(formatter, "a C++ compiler"),
            Self::Program(name) | Self::LinuxProgram(name) => {
                write!(formatter, "the program {name}")
            }
            Self::Headers(module) => write!(formatter, "the development files of {module}"),
            Self::Library(name) => write!(formatter, "the library {name}"),
        }
    }
}

pub fn is_on_path(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}

/// The dynamic linker's list. Debian leaves `/sbin` off an ordinary user's PATH.
static LIBRARIES: LazyLock<Option<String>> = LazyLock::new(|| {
    ["ldconfig", "/sbin/ldconfig"]
        .into_iter()
        .filter_map(|program| Command::new(program).arg("-p").output().ok())
        .find(|output| output.status.success())
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
});

fn lists(libraries: &str, name: &str) -> bool {
    libraries.split_whitespace().any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_must_match_in_full() {
        let libraries = "1 libs found\n\tlibXi.so.61 (libc6,x86-64) => /lib/libXi.so.61\n";
        assert!(lists(libraries, "libXi.so.61"));
        assert!(!lists(libraries, "libXi.so.6"));
    }

    #[test]
    fn an_absent_program_is_missed() {
        assert!(!Probe::Program("moonlet-no-such-program").passes());
    }
}
