//! Whose files a row or a script names, and where its paths start.

use moonlet_level::{AssetPath, Component, Data, FieldKind, Files, Level, Problem};

use super::landscape::is_landscape;
use super::media::is_medium;
use super::{BLOCK_MAP, MODEL, Simulation};
use crate::value::fault;
use crate::{Entity, Fault, PackageId};

/// Where a row's paths start.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    pub(super) package: PackageId,
    pub(super) manifest: AssetPath,
}

impl Simulation {
    /// A prefab's files are beside the prefab.
    pub(super) fn origin_of(&self, entity: Entity, row: &Component) -> Origin {
        let level =
            self.world().info(entity).ok().and_then(|info| Some(info.source.as_ref()?.level().clone()));
        let scripted = row.maker.and_then(|maker| root_of(PackageId(maker)).ok());
        scripted.unwrap_or_else(|| self.origin_in(&level.unwrap_or_else(|| self.level())))
    }

    pub(super) fn origin_in(&self, level: &Level) -> Origin {
        Origin { package: self.owner_of(level), manifest: level.path.clone() }
    }

    /// One that is no longer running sees the game's.
    pub(super) fn files_of(&self, package: PackageId) -> Files {
        let project = self.project();
        project.files_of(self.declared(&project, package).unwrap_or(&project.game))
    }

    /// A script names files as it does prefabs. Gives the fields with those named from the root of their package.
    pub(super) fn with_located_files(
        &self,
        package: PackageId,
        type_name: &str,
        fields: &Data,
    ) -> Result<(PackageId, Data), Fault> {
        let schema = self
            .registry
            .get(type_name)
            .filter(|_| {
                is_medium(type_name) || is_landscape(type_name) || [BLOCK_MAP, MODEL].contains(&type_name)
            })
            .into_iter()
            .flat_map(|it| &it.fields);
        let (mut holder, mut fields) = (package, fields.clone());
        for key in schema.filter(|field| field.kind == FieldKind::File).map(|field| &field.name) {
            if let Some(name) = fields
                .get(key)
                .and_then(Data::as_text)
                .filter(|name| !name.is_empty() && !name.contains("://"))
            {
                let (owner, path) = self.locate_as(package, name, "file")?;
                (holder, fields) = (
                    if owner == package { holder } else { owner },
                    fields.with_field(key, Data::Text(path.as_str().into())),
                );
            }
        }
        Ok((holder, fields))
    }
}

/// The file that a field names, if it names one.
pub(super) fn sibling(manifest: &AssetPath, name: &str, problems: &mut Vec<Problem>) -> Option<AssetPath> {
    let refuse = |cause| problems.push(Problem::error("bad-path", cause).in_file(manifest));
    Some(name).filter(|name| !name.is_empty()).and_then(|name| manifest.sibling(name).map_err(refuse).ok())
}

/// For paths that start at the package's own folder, as a script's do.
pub(super) fn root_of(package: PackageId) -> Result<Origin, Fault> {
    AssetPath::new("moonlet.toml")
        .map(|manifest| Origin { package, manifest })
        .map_err(|cause| fault("bad-path", cause))
}
