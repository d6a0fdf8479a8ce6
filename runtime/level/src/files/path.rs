//! Paths that cannot leave their package.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Text;

/// The kinds of file that a game is made of, in lower case. Any other is a source, a tool or a note.
pub const FILE_EXTENSIONS: &[&str] = &[
    "3dl", "babylon", "bin", "bmp", "cube", "dds", "env", "exr", "fbx", "gif", "glb", "gltf", "hdr", "jpeg",
    "jpg", "json", "lua", "luau", "material", "mp3", "obj", "oga", "ogg", "otf", "png", "r16", "raw", "rhai",
    "tga", "tif", "tiff", "toml", "ttf", "wav", "webp",
];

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
        let has_drive = |path: &str| matches!(path.as_bytes(), [_, b':', ..]);
        let absolute = || format!("\"{path}\" is not a relative path inside the project");
        if path.starts_with(['/', '\\']) || has_drive(path) || path.contains("://") {
            return Err(absolute());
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
        // Without its dots, `./C:/x` begins with a drive too.
        let resolved = composed(&names.join("/"));
        if has_drive(&resolved) { Err(absolute()) } else { Ok(Self(resolved.into())) }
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

    /// Whether it has one of [`FILE_EXTENSIONS`].
    pub(crate) fn is_game_file(&self) -> bool {
        let extension = self.file_name().rsplit_once('.').map(|(_, it)| it.to_ascii_lowercase());
        extension.is_some_and(|extension| FILE_EXTENSIONS.contains(&&*extension))
    }

    /// Whether it is a script or a settings file.
    pub(crate) fn is_code(&self) -> bool {
        [".lua", ".luau", ".rhai", ".toml"].iter().any(|suffix| self.ends_with(suffix))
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

    #[test]
    fn dots_do_not_hide_a_drive() {
        for path in ["./C:/x", ".\\C:x", "a/../C:/x"] {
            assert!(AssetPath::new(path).is_err(), "{path}");
        }
        assert!(AssetPath::new("levels/Main.glb").unwrap().sibling("../C:/x").is_err());
    }
}
