//! Paths that cannot leave their package.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Text;

/// A file's path from the root of its package, with `/` between names and no `..`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetPath(Text);

impl AssetPath {
    /// Checks a path that starts at the package's root.
    pub fn new(path: &str) -> Result<Self, String> {
        Self::resolve(Vec::new(), path)
    }

    /// For a path of our own, which needs no check.
    pub(crate) fn of_constant(path: &'static str) -> Self {
        Self(path.into())
    }

    /// Checks a path that starts at this file's folder.
    pub fn sibling(&self, path: &str) -> Result<Self, String> {
        let mut folder: Vec<&str> = self.0.split('/').collect();
        folder.pop();
        Self::resolve(folder, path)
    }

    fn resolve<'a>(mut names: Vec<&'a str>, path: &'a str) -> Result<Self, String> {
        let has_drive = matches!(path.as_bytes(), [_, b':', ..]);
        if path.starts_with(['/', '\\']) || has_drive || path.contains("://") {
            return Err(format!("\"{path}\" is not a relative path inside the project"));
        }
        for name in path.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." if names.pop().is_none() => return Err(format!("\"{path}\" leads out of the project")),
                ".." => {}
                name => names.push(name),
            }
        }
        if names.is_empty() || path.is_empty() {
            return Err(format!("\"{path}\" names no file"));
        }
        Ok(Self(composed(&names.join("/")).into()))
    }

    /// The whole path.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The last name, with its extension.
    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Whether the name ends in `suffix`, in any case.
    pub fn ends_with(&self, suffix: &str) -> bool {
        self.0.to_ascii_lowercase().ends_with(suffix)
    }

    /// The rest of the path, if it lies below `folder`.
    pub fn below(&self, folder: &str) -> Option<&str> {
        if folder.is_empty() { Some(&self.0) } else { self.0.strip_prefix(folder)?.strip_prefix('/') }
    }
}

/// macOS and some archivers store `é` as `e` and an accent. Paths and mods' names are compared with the two joined.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

impl fmt::Display for AssetPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::AssetPath;

    #[test]
    fn dots_and_backslashes_are_resolved() {
        let manifest = AssetPath::new("levels/Main.scene.json").unwrap();
        assert_eq!(manifest.sibling("./..\\art/é b.glb").unwrap().as_str(), "art/é b.glb");
    }

    #[test]
    fn nothing_leaves_the_package() {
        for path in ["../x", "a/../../x", "/etc/x", "C:\\x", "\\\\host\\x", "https://host/x", "", "."] {
            assert!(AssetPath::new(path).is_err(), "{path}");
        }
    }
}
