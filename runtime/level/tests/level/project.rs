//! Projects on disk: `moonlet.toml`, encodings and paths.

use std::fs;
use std::path::Path;

use moonlet_level::{Problem, Project};
use serde_json::json;
use tempfile::TempDir;

use crate::builder::*;

const SETTINGS: &str = "format = 1\nname = \"Café\"\nlevel = \"mes niveaux/Été.scene.json\"\n";
const MANIFEST: &str = "mes niveaux/Été.scene.json";

/// A project whose text files have each been through `save`.
fn project(save: impl Fn(&str) -> Vec<u8>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = manifest(json!([row("clé", "Thing", json!([{"type": "TAG", "tag": "🌙"}]))]));
    fs::create_dir(folder.path().join("mes niveaux")).unwrap();
    fs::write(folder.path().join("moonlet.toml"), save(SETTINGS)).unwrap();
    fs::write(folder.path().join(MANIFEST), save(&serde_json::to_string_pretty(&manifest).unwrap())).unwrap();
    fs::write(folder.path().join("mes niveaux/Main.glb"), Gltf::triangle().to_glb()).unwrap();
    folder
}

fn open(path: &Path) -> (Option<Project>, Vec<Problem>) {
    let mut problems = Vec::new();
    (Project::open(path, &mut problems), problems)
}

fn open_with_settings(settings: &str) -> (Option<Project>, Vec<Problem>) {
    let folder = project(|text| text.into());
    fs::write(folder.path().join("moonlet.toml"), settings).unwrap();
    open(folder.path())
}

#[test]
fn no_way_of_saving_text_changes_anything() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n")] {
            let folder = project(|text| encode(&(mark.to_owned() + &text.replace('\n', line_end))));
            let (project, problems) = open(folder.path());
            assert_eq!(problems, []);
            let project = project.unwrap();
            let level = load_from(&project.game.files, &project.level).sound();
            assert_eq!((&*project.game.name, &*level.name, &*level.entities[0].id), ("Café", "Été", "clé"));
            assert_eq!(to_json(&level.entities[0].components[0].fields), json!({"tag": "🌙"}));
        }
    }
}

#[test]
fn a_file_belongs_to_the_project_around_it_or_else_to_its_folder() {
    let folder = project(|text| text.into());
    let level = || open(&folder.path().join("mes niveaux/Main.glb")).0.unwrap().level.to_string();
    assert_eq!(level(), "mes niveaux/Main.glb");
    fs::remove_file(folder.path().join("moonlet.toml")).unwrap();
    assert_eq!(level(), "Main.glb");
    assert_eq!(open(folder.path()).1[0].code, "no-project");
}

#[test]
fn faults_in_the_settings_name_their_line() {
    let cases = [
        ("name = \"Demo\"\nlevel = ", "bad-toml", Some(2)),
        ("\n\nformat = 2", "unknown-version", Some(3)),
        ("name = \"Demo\"", "missing-field", None),
        ("\nlevel = \"../Main.scene.json\"", "bad-path", Some(2)),
        ("level = 5", "wrong-type", Some(1)),
    ];
    for (settings, code, line) in cases {
        let (project, problems) = open_with_settings(settings);
        assert!(project.is_none());
        assert_eq!((problems[0].code, problems[0].line), (code, line));
    }
    let (project, problems) = open_with_settings(&format!("{SETTINGS}nmae = \"Demo\""));
    assert!(project.is_some());
    assert_eq!((problems[0].line, problems[0].hint.as_deref()), (Some(4), Some("did you mean \"name\"?")));
}

#[test]
fn case_matters_on_every_system() {
    for level in ["Mes niveaux/Été.scene.json", "mes niveaux/été.scene.json"] {
        let (_, problems) = open_with_settings(&format!("level = \"{level}\""));
        assert_eq!(problems[0].code, "missing-file");
        assert_eq!(problems[0].hint, Some(format!("did you mean \"{MANIFEST}\"?")));
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_anywhere_in_the_project_but_not_out_of_it() {
    let (folder, elsewhere) = (project(|text| text.into()), project(|text| text.into()));
    let model = folder.path().join("mes niveaux/Main.glb");
    fs::copy(&model, folder.path().join("Moved.glb")).unwrap();
    let load_linked_to = |target: &Path| {
        fs::remove_file(&model).unwrap();
        std::os::unix::fs::symlink(target, &model).unwrap();
        let project = open(folder.path()).0.unwrap();
        load_from(&project.game.files, &project.level)
    };
    load_linked_to(&elsewhere.path().join("mes niveaux/Main.glb")).refused("leads out of its project");
    assert_eq!(load_linked_to(Path::new("../Moved.glb")).sound().entities.len(), 1);
}
