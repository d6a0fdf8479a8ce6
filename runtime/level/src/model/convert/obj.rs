//! Checks an OBJ file line by line, so that a refusal can name the line, and parses it with its MTL files.

use std::borrow::Cow;
use std::collections::BTreeSet;

use ufbx::SceneRoot;

use super::progress::Progress;
use super::search::{Search, is_image};
use super::{Imported, Omission, fbx, refuse};
use crate::problem::excerpt;
use crate::text;

pub(super) const MAX_LIBRARIES: usize = 16;
/// Text that went through a web page or a word processor has these for its spaces.
pub(super) const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
/// These stand for a space in a texture's name, and a `#` in any name, while `ufbx` has it.
const SPACE_IN_NAME: &str = "\u{e020}";
const HASH_IN_NAME: &str = "\u{e023}";
const MAX_LIBRARY_BYTES: usize = 16 << 20;
/// What each index of a face's corner counts.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

pub(super) fn read(source: &[u8], search: &mut Search, progress: &Progress) -> Imported<SceneRoot> {
    let text = decode(source);
    let (mut survey, mut tidy) = (Survey::default(), String::with_capacity(text.len()));
    for (number, line) in statements(&text) {
        let addition = survey.check(&line, number).map_err(|cause| refuse(cause).at_line(number, &text))?;
        let is_name = ["o", "g", "usemtl", "mtllib"].contains(&split(&line).0);
        let line = if is_name { line.replace('#', HASH_IN_NAME).into() } else { line };
        tidy.extend([line.trim(), addition, "\n"]);
    }
    for (list, (index, number)) in survey.highest.into_iter().enumerate() {
        let count = survey.counts[list];
        if index > count {
            let message = format!("{} {index} is out of range: the file has {count}", LISTS[list]);
            return Err(Box::new(refuse(message).at_line(number, &text)));
        }
    }
    if !survey.has_faces {
        return Err(refuse("it has no faces: it is truncated, or not an OBJ file"));
    }
    let library = libraries(&survey.libraries, search);
    // A library that is left out has had its warning, and a model that names none wants no materials.
    if !survey.libraries.is_empty() && search.omissions.is_empty() {
        for name in library.lines().filter_map(|line| line.strip_prefix("newmtl ")) {
            survey.materials.remove(&unescaped(name));
        }
        if let Some(first) = survey.materials.pop_first() {
            search.omit(Omission::Materials { first: excerpt(&first), others: survey.materials.len() });
        }
    }
    fbx::parse(tidy.as_bytes(), Some(&library), progress)
}

/// A name from `ufbx`, as its file has it.
pub(super) fn unescaped(name: &str) -> String {
    name.replace(SPACE_IN_NAME, " ").replace(HASH_IN_NAME, "#")
}

#[derive(Default)]
struct Survey {
    counts: [i64; 3],
    /// The highest index into each list, and its line. A face may come before its vertices.
    highest: [(i64, u32); 3],
    has_faces: bool,
    libraries: Vec<String>,
    materials: BTreeSet<String>,
}

impl Survey {
    /// Gives what the line must end with, where it leaves out what `ufbx` needs.
    fn check(&mut self, line: &str, number: u32) -> Result<&'static str, String> {
        let (keyword, rest) = split(line);
        let words = rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'));
        if let Some(list) = ["v", "vt", "vn"].iter().position(|&it| it == keyword) {
            if let Some(word) = words.clone().find(|word| !word.parse().is_ok_and(f32::is_finite)) {
                return Err(format!("\"{}\" is not a finite number", excerpt(word)));
            }
            self.counts[list] += 1;
            return match (keyword, words.count()) {
                ("vt", 1) if !rest.contains('#') => Ok(" 0"),
                ("vt", 2..) | (_, 3..) => Ok(""),
                _ => Err(format!("this {} has too few numbers; the file may be truncated", LISTS[list])),
            };
        }
        match keyword {
            "f" if words.clone().count() < 3 => {
                return Err("this face has fewer than 3 corners; the file may be truncated".to_owned());
            }
            "f" | "l" | "p" => words.into_iter().try_for_each(|corner| self.check_corner(corner, number))?,
            // Blender writes "(null)" for faces that have no material.
            "usemtl" if !["", "(null)"].contains(&rest) => {
                self.materials.insert(rest.to_owned());
            }
            "mtllib" if rest.is_empty() => return Ok(" none"),
            "mtllib"
                if self.libraries.len() < MAX_LIBRARIES && !self.libraries.iter().any(|it| it == rest) =>
            {
                self.libraries.push(rest.to_owned());
            }
            _ => {}
        }
        self.has_faces |= keyword == "f";
        Ok("")
    }

    fn check_corner(&mut self, corner: &str, number: u32) -> Result<(), String> {
        for (list, index) in
            corner.splitn(3, '/').enumerate().filter(|&(list, it)| list == 0 || !it.is_empty())
        {
            let index: i64 = index.parse().map_err(|_| format!("\"{}\" is not a corner", excerpt(corner)))?;
            if index == 0 || index < -self.counts[list] {
                let (name, count) = (LISTS[list], self.counts[list]);
                return Err(format!(
                    "{name} {index} is out of range: {count} come before it, counted from 1"
                ));
            }
            if index > self.highest[list].0 {
                self.highest[list] = (index, number);
            }
        }
        Ok(())
    }
}

/// The text of all the MTL files. One line may name several, or one with spaces in its name.
fn libraries(lines: &[String], search: &mut Search) -> String {
    let model = search.model.file_name();
    let namesake = format!("{}.mtl", model.rsplit_once('.').map_or(model, |(stem, _)| stem));
    let mut all = String::new();
    for line in lines.iter().map(|line| without_comment(line)) {
        let words = Vec::from_iter(line.split_ascii_whitespace());
        let is_list =
            words.len() <= MAX_LIBRARIES && words.iter().all(|it| it.to_lowercase().ends_with(".mtl"));
        for name in if is_list { words } else { vec![line.trim_matches('"')] } {
            let mut fetch = |name: &str| search.fetch(&[name.to_owned()]).transpose();
            let named = name.to_lowercase().ends_with(".mtl").then(|| fetch(name)).flatten();
            let bytes = named.or_else(|| fetch(&namesake)).unwrap_or(Err("there is no such file".to_owned()));
            match bytes.and_then(|bytes| library(&bytes, all.len())) {
                Ok(text) => all += &text,
                Err(cause) => search.omit(Omission::Library { name: excerpt(name), cause }),
            }
        }
    }
    all
}

/// An MTL file, in the spellings that `ufbx` knows.
fn library(bytes: &[u8], bytes_before: usize) -> Result<String, String> {
    if bytes.len() + bytes_before > MAX_LIBRARY_BYTES {
        return Err(format!("the model's MTL files pass the limit of {} MiB", MAX_LIBRARY_BYTES >> 20));
    }
    let mut tidy = String::new();
    for (number, line) in statements(&decode(bytes)) {
        let (keyword, rest) = split(&line);
        // Blender writes its metalness map as a reflection map.
        let lowercase = keyword.to_ascii_lowercase().replace("map_refl", "map_pm");
        let known = ["newmtl", "Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm", "bump", "norm"];
        let name = lowercase.strip_prefix("map_").unwrap_or(&lowercase);
        let Some(name) = known.iter().find(|it| it.eq_ignore_ascii_case(name)) else { continue };
        // A halo's opacity depends on the view, and this is the least of it.
        let rest = rest.strip_prefix("-halo").map_or(rest, str::trim_start);
        if rest.is_empty() {
            return Err(format!("its line {number} has no value; it may be truncated"));
        }
        let is_map = lowercase.starts_with("map_");
        let rest = if is_map || ["bump", "norm"].contains(name) {
            &with_name_as_one_word(without_comment(rest)).replace('#', HASH_IN_NAME)
        } else if *name == "newmtl" {
            &rest.replace('#', HASH_IN_NAME)
        } else {
            rest
        };
        tidy.extend([if is_map { "map_" } else { "" }, name, " ", rest, "\n"]);
    }
    Ok(tidy)
}

/// A `#` is part of a file's name, unless it follows the extension and a space.
fn without_comment(line: &str) -> &str {
    let ends_name = |word: &str| {
        let word = word.trim_end_matches('"');
        is_image(word) || word.to_ascii_lowercase().ends_with(".mtl")
    };
    let mut end = 0;
    for part in line.split('#') {
        end += part.len();
        if part.ends_with([' ', '\t']) && ends_name(part.trim_end()) {
            return line[..end].trim_end();
        }
        end += 1;
    }
    line
}

/// A texture's options and its file's name. After an option, `ufbx` takes only the last word for the name.
fn with_name_as_one_word(line: &str) -> String {
    let (mut name, mut is_value) = (line, false);
    loop {
        let (word, rest) = split(name);
        let is_number = word.parse::<f32>().is_ok();
        let is_option = word.starts_with('-') && !is_number;
        if rest.is_empty() || !(is_option || is_value || (is_number && name.len() < line.len())) {
            return format!("{}{}", &line[..line.len() - name.len()], name.replace(' ', SPACE_IN_NAME));
        }
        (name, is_value) = (rest, is_option);
    }
}

/// Old exporters write names in their system's code page, which is most often like Latin-1.
fn decode(bytes: &[u8]) -> String {
    let latin = || String::from_iter(bytes.iter().map(|&byte| char::from(byte)));
    let text = text::decode(bytes).unwrap_or_else(|_| latin().replace("\r\n", "\n").replace('\r', "\n"));
    if text.is_ascii() { text } else { text.replace(NO_BREAK_SPACES, " ") }
}

/// The lines with their numbers. One that ends in a backslash goes on in the next, unless it ends in a name.
fn statements(text: &str) -> impl Iterator<Item = (u32, Cow<'_, str>)> {
    let mut lines = (1..).zip(text.trim_end_matches(['\0', '\u{1a}']).lines().map(str::trim));
    std::iter::from_fn(move || {
        let (number, first) = lines.find(|(_, line)| !line.is_empty() && !line.starts_with('#'))?;
        let goes_on = ["v", "vt", "vn", "f", "l", "p"].contains(&split(first).0);
        let mut line = Cow::Borrowed(if goes_on { first } else { first.trim_end_matches(['\\', ' ', '\t']) });
        while line.ends_with('\\') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(_, next)| next)]);
        }
        Some((number, line))
    })
}

/// A line's keyword, and the rest of it.
fn split(line: &str) -> (&str, &str) {
    line.split_once([' ', '\t']).map_or((line, ""), |(keyword, rest)| (keyword, rest.trim()))
}
