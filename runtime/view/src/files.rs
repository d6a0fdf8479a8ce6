//! Side files, decoded once.

use std::rc::Rc;

use moonlet_level::Problem;
use moonlet_sim::SideFile;

/// What was made of some files, for as long as those stay the same.
pub(crate) struct Decoded<T> {
    files: Vec<Rc<SideFile>>,
    value: Option<T>,
}

impl<T> Default for Decoded<T> {
    fn default() -> Self {
        Self { files: Vec::new(), value: None }
    }
}

impl<T> Decoded<T> {
    /// Nothing for no files, or for ones that cannot be read. That gives a warning, in which they are the `role`.
    pub(crate) fn of(
        &mut self,
        (files, role): (&[Rc<SideFile>], &str),
        problems: &mut Vec<Problem>,
        decode: impl FnOnce(&[&[u8]]) -> Result<T, String>,
    ) -> Option<&T> {
        if !files.iter().map(Rc::as_ptr).eq(self.files.iter().map(Rc::as_ptr)) {
            (self.files, self.value) = (files.to_vec(), None);
            let first = files.first()?;
            let contents = files
                .iter()
                .map(|file| file.bytes.as_deref().map_err(|it| (file, it.code, it.message.clone())));
            let contents: Result<Vec<_>, _> = contents.collect();
            match contents.and_then(|contents| decode(&contents).map_err(|cause| (first, "bad-image", cause)))
            {
                Ok(value) => self.value = Some(value),
                Err((file, code, cause)) => {
                    problems.push(
                        Problem::warning(code, format!("this {role} is left out: {cause}"))
                            .in_file(&file.name),
                    );
                }
            }
        }
        self.value.as_ref()
    }
}
