//! Projects on disk: `moonlet.toml`, encodings and paths.

use std::fs;
use std::path::Path;

use moonlet_level::{AssetPath, Problem, Project, Severity};
use serde_json::json;
use tempfile::TempDir;

use crate::builder::*;

const SETTINGS: &str = "format = 1\nname = \"Café\"\nlevel = \"mes niveaux/Été.scene.json\"\n";
const MOD_SETTINGS: &str = "name = 'm'\nversion = '1.0.0'\n";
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
fn what_is_over_a_cap_is_left_out_with_a_warning() {
    let others = String::from_iter((0..256).map(|number| format!("Act{number} = 'q'\n")));
    let (project, problems) =
        open_with_settings(&format!("{SETTINGS}[actions]\nMany = {:?}\n{others}", ["q"; 33]));
    let actions = project.unwrap().game.actions;
    assert_eq!((actions.len(), actions[0].bindings.len()), (256, 32));
    let told = Vec::from_iter(problems.iter().map(|problem| (problem.code, problem.line)));
    assert_eq!(told, [("limit", Some(4)), ("limit", Some(5))]);
}

#[test]
fn a_format_in_quotes_is_not_taken_for_a_newer_one() {
    let (_, problems) = open_with_settings(&SETTINGS.replace("format = 1", "format = '1'"));
    assert_eq!(problems[0].message, "`format` must be the number 1, not '1'");
}

/// The project with one more file, and with a mod that has these.
fn open_with_mod(own: &str, files: &[(&str, &str)]) -> (TempDir, Project, Vec<Problem>) {
    let folder = project(|text| text.into());
    fs::write(folder.path().join(own), "the game's").unwrap();
    fs::create_dir_all(folder.path().join("mods/m")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join("mods/m").join(name), text).unwrap());
    let (project, mut problems) = open(folder.path());
    let mut project = project.unwrap();
    project.find_mods(&[], &mut problems);
    (folder, project, problems)
}

#[test]
fn a_mod_replaces_any_asset_at_the_top_but_no_script_or_note() {
    let cases = [("jump.wav", true), ("Sans.ttf", true), ("main.lua", false), ("README.md", false)];
    for (name, is_replaced) in cases {
        let (_folder, project, _) = open_with_mod(name, &[("mod.toml", MOD_SETTINGS), (name, "the mod's")]);
        let text = project.files_of(&project.game).read_text(&AssetPath::new(name).unwrap()).unwrap();
        assert_eq!(text, if is_replaced { "the mod's" } else { "the game's" }, "{name}");
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error_of_a_mod() {
    let strangers = String::from_iter((0..1100).map(|number| format!("key{number} = 1\n")));
    let settings = format!("{MOD_SETTINGS}{strangers}exports = 5");
    let (_folder, project, problems) = open_with_mod("README.md", &[("mod.toml", &settings)]);
    assert!(project.mods.is_empty());
    let rest = Vec::from_iter(problems[1000..].iter().map(|problem| (problem.code, problem.severity)));
    assert_eq!(rest, [("too-many-problems", Severity::Warning), ("too-many-problems", Severity::Error)]);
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
