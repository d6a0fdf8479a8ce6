//! The editor types and the reference are committed, and must be what the declaration gives.

use std::fs;
use std::path::Path;

#[test]
fn generated_files_are_fresh() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (path, expected) in moonlet_bindings::generated_files() {
        if std::env::var_os("MOONLET_REGENERATE").is_some() {
            fs::write(repository.join(path), &expected).unwrap();
        }
        let found = fs::read_to_string(repository.join(path)).unwrap_or_default().replace("\r\n", "\n");
        assert!(found == expected, "{path} is stale: run `cargo xtask generate`");
    }
}
