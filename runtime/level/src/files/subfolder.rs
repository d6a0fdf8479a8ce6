//! A layer that is one folder of another.

use std::sync::Arc;

use super::{AssetPath, Layer};

pub(super) struct Subfolder {
    pub(super) whole: Arc<dyn Layer>,
    pub(super) folder: String,
}

impl Subfolder {
    fn in_whole(&self, path: &str) -> Result<AssetPath, String> {
        AssetPath::new(&format!("{}/{path}", self.folder))
    }
}

impl Layer for Subfolder {
    fn contains(&self, path: &AssetPath) -> bool {
        self.in_whole(path.as_str()).is_ok_and(|path| self.whole.contains(&path))
    }

    fn read(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, String> {
        self.whole.read(&self.in_whole(path.as_str())?, limit)
    }

    fn list(&self, folder: &str) -> Vec<AssetPath> {
        let paths = self.in_whole(folder).map(|folder| self.whole.list(folder.as_str())).unwrap_or_default();
        paths.iter().filter_map(|path| AssetPath::new(path.below(&self.folder)?).ok()).collect()
    }
}
