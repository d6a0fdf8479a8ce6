//! Writes the files that commands and games make, and words what goes wrong with one.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use moonlet_level::Problem;
use moonlet_sim::Fault;

/// A reader, or the next run after a crash, finds the old text or the new, and never a part.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Fault> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let partial = folder.join(format!(".{}.partial", std::process::id()));
        let mut file = File::create(&partial)?;
        let written = file.write_all(contents.as_ref()).and_then(|()| file.sync_all());
        drop(file);
        written
            .and_then(|()| std::fs::rename(&partial, path))
            .inspect_err(|_| drop(std::fs::remove_file(&partial)))
    };
    write().map_err(|error| Box::new(unwritable(path, error)))
}

/// For an output that the user has named, which may be a pipe or a device.
pub(crate) fn write_in_place(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Fault> {
    let written = create(path).map(BufWriter::new).and_then(|mut file| write(&mut file).and(file.flush()));
    written.map_err(|error| Box::new(unwritable(path, error)))
}

/// Makes the folders above it too.
pub(crate) fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::create(path)
}

/// Whether [`create`] would succeed. A file that is there stays as it is, and none is left otherwise.
pub(crate) fn check_writable(path: &Path) -> Result<(), Fault> {
    let outcome = if path.symlink_metadata().is_ok() {
        File::options().create(true).append(true).open(path).map(drop)
    } else {
        create(path).map(drop).and_then(|()| std::fs::remove_file(path))
    };
    outcome.map_err(|error| Box::new(unwritable(path, error)))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Problem {
    Problem::error("unwritable-file", format!("it cannot be written: {cause}")).in_file(path.display())
}

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Problem {
    Problem::error("unreadable-file", format!("it cannot be read: {cause}")).in_file(path.display())
}
