//! The extension that makes the debugger known to VS Code.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use moonlet_level::Problem;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::disk::unwritable;

/// VS Code installs a zip with these, and wants none of the marketplace's other files.
const FILES: [(&str, &str); 2] = [
    ("extension/package.json", include_str!("../../../editor_bridge/vscode/package.json")),
    ("extension/extension.js", include_str!("../../../editor_bridge/vscode/extension.js")),
];

pub(crate) fn write(path: &Path) -> Result<(), Box<Problem>> {
    let write = || {
        let mut zip = ZipWriter::new(File::create(path)?);
        for (name, text) in FILES {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        zip.finish()?.sync_all()
    };
    write().map_err(|error: io::Error| unwritable(path, error))?;
    tracing::info!("Install it with: code --install-extension {path:?}");
    Ok(())
}
