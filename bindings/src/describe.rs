//! A script's `@exposed` variables, for editors.

use std::rc::Rc;

use moonlet_level::{AssetPath, Data, FieldKind, Files, Problem, Project, Text};
use moonlet_sim::PackageId;
use serde::Serialize;

use crate::api;
use crate::source::{Language, Library, ScriptFile, Source, Variable, kind_name};

/// What `moonlet describe` prints.
#[derive(Serialize)]
pub struct Description {
    format: u32,
    script: Text,
    language: Language,
    variables: Vec<VariableDescription>,
}

/// What it prints for a folder.
#[derive(Serialize)]
pub struct ProjectDescription {
    format: u32,
    scripts: Vec<ListedScript>,
}

#[derive(Serialize)]
struct ListedScript {
    script: Text,
    /// A standard behavior has none.
    file: Option<Text>,
    /// Nothing, while its syntax is broken.
    variables: Option<Vec<VariableDescription>>,
}

/// An option that the script does not set is left out.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct VariableDescription {
    name: Text,
    r#type: &'static str,
    default: Data,
    #[serde(skip_serializing_if = "Option::is_none")]
    of: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Vec<Text>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Text>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    spawn_template: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    doc: Text,
    line: u32,
}

/// Reads the script with this `text` without running it. Gives nothing if its syntax is broken.
pub fn describe(path: &AssetPath, text: String, problems: &mut Vec<Problem>) -> Option<Description> {
    if !is_script(path) {
        let hint = "a script is a .lua, .luau or .rhai file".to_owned();
        problems.push(Problem::error("unknown-format", "this is not a script").in_file(path).with_hint(hint));
    }
    let source = Source::analyze(
        &api::declare(),
        &ScriptFile::new(PackageId::GAME, &Files::embedded([]), path.clone()),
        text,
        problems,
    )?;
    let variables = source.variables.iter().map(describe_variable).collect();
    Some(Description { format: 1, script: source.script.name.clone(), language: source.language, variables })
}

/// Describes the game's scripts, and then the standard behaviors.
pub fn describe_project(project: &Project) -> ProjectDescription {
    let library = Library::new(Rc::new(api::declare()), drop);
    library.mount(project, &[PackageId::GAME]);
    let [own, standard] = library.behaviors_on_offer();
    let list = |found: Rc<ScriptFile>, is_own: bool| ListedScript {
        script: found.name().into(),
        file: is_own.then(|| found.file.clone()),
        variables: library.source(&found).map(|it| it.variables.iter().map(describe_variable).collect()),
    };
    let own = own.into_iter().map(|found| list(found, true));
    ProjectDescription {
        format: 1,
        scripts: own.chain(standard.into_iter().map(|it| list(it, false))).collect(),
    }
}

/// Whether the file's name is that of a Lua or Rhai script.
pub fn is_script(path: &AssetPath) -> bool {
    Language::of(path.as_str()).is_some()
}

fn describe_variable(variable: &Variable) -> VariableDescription {
    let field = &variable.field;
    VariableDescription {
        name: field.name.clone(),
        r#type: kind_name(&field.kind),
        default: field.default.clone(),
        of: if let FieldKind::List(item) = &field.kind { Some(kind_name(item)) } else { None },
        options: if let FieldKind::Enum(choices) = &field.kind { Some(choices.clone()) } else { None },
        min: field.min,
        max: field.max,
        step: variable.step,
        label: variable.label.clone(),
        spawn_template: variable.is_spawn_template,
        doc: field.doc.clone(),
        line: variable.line,
    }
}
