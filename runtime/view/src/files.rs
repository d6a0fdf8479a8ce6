//! Side files: which ones the settings and the entities name, and what was decoded of them.

use std::rc::Rc;

use moonlet_level::{Data, Problem};
use moonlet_sim::{EntityInfo, SideFile, Simulation};

/// The files that the settings name.
#[derive(Default)]
pub(crate) struct SettingsFiles {
    /// One picture, or six faces.
    pub(crate) sky: Vec<Rc<SideFile>>,
    pub(crate) tone_table: Option<Rc<SideFile>>,
    pub(crate) grading_table: Option<Rc<SideFile>>,
}

impl SettingsFiles {
    pub(crate) fn of(simulation: &Simulation) -> Self {
        let (level, settings) = (simulation.level(), simulation.scene_settings());
        let at = |path: &[&str]| path.iter().try_fold(&*settings, |data, key| data.get(key));
        let file = |name: Option<&Data>| {
            name?.as_text().filter(|name| !name.is_empty()).map(|name| simulation.side_file(&level, name))
        };
        // A seventh is enough to have them refused.
        let faces = at(&["environment", "faces"]).map_or(&[][..], Data::items).iter().take(7);
        let faces = Vec::from_iter(faces.filter_map(|name| file(Some(name))));
        Self {
            sky: if faces.is_empty() { Vec::from_iter(file(at(&["environment", "file"]))) } else { faces },
            tone_table: file(at(&["postProcessing", "toneMappingTable"])),
            grading_table: file(at(&["postProcessing", "colorGrading", "file"])),
        }
    }
}

/// One that an entity names. A prefab's files are beside the prefab.
pub(crate) fn file_of(info: &EntityInfo, name: &str, simulation: &Simulation) -> Option<Rc<SideFile>> {
    let level = info.source.as_ref().map_or_else(|| simulation.level(), |source| source.level().clone());
    (!name.is_empty()).then(|| simulation.side_file(&level, name))
}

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
