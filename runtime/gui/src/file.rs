//! Reads the files of Babylon's GUI Editor.

use std::collections::BTreeMap;

use glam::Vec2;
use moonlet_level::{Data, JsonFile, Problem, did_you_mean};
use serde_json::Value as Json;

use crate::assets::Picture;
use crate::class::{self, Class};
use crate::layout::Scaling;
use crate::node::Node;
use crate::property::{Property, properties};
use crate::screen::{Control, Screen};
use crate::value::{Length, MAX_NUMBER, PropertyKind, Stretch, excerpt};

/// The most problems that one file reports.
const MAX_PROBLEMS: usize = 100;
/// Babylon writes this for a control whose font was never set.
const UNSET_FONT_SIZE: Length = Length::Pixels(18.0);

impl Screen {
    /// The screen that a file describes, without the parts that are added to `problems`.
    pub fn read(file: &JsonFile, problems: &mut Vec<Problem>) -> Self {
        let mut reader = Reader { file, problems: Vec::new(), pictures: BTreeMap::new() };
        let root = &file.root["root"];
        let mut screen = if root.is_object() {
            let mut screen = Self::with_root(reader.node(root, "/root"));
            reader.children(screen.root(), root, "/root", &mut screen);
            screen
        } else {
            reader.report("", Problem::error("bad-gui", "this is not a GUI Editor file: it has no \"root\""));
            Self::new()
        };
        screen.file = Some(file.path.clone());
        screen.scaling = scaling(&file.root).unwrap_or(screen.scaling);
        problems.append(&mut reader.problems);
        screen
    }
}

fn scaling(top: &Json) -> Option<Scaling> {
    let side =
        |key| top[key].as_f64().map(|side| side as f32).filter(|side| (1.0..MAX_NUMBER).contains(side));
    Some(match (side("idealWidth"), side("idealHeight")) {
        (Some(width), Some(height)) if top["useSmallestIdeal"] == true => {
            Scaling::Smallest(Vec2::new(width, height))
        }
        (Some(width), _) => Scaling::Width(width),
        (None, Some(height)) => Scaling::Height(height),
        (None, None) => Scaling::Fit(Vec2::new(side("width")?, side("height")?)),
    })
}

struct Reader<'a> {
    file: &'a JsonFile,
    problems: Vec<Problem>,
    pictures: BTreeMap<&'a str, Option<Picture>>,
}

impl<'a> Reader<'a> {
    fn children(&mut self, parent: Control, json: &'a Json, pointer: &str, screen: &mut Screen) {
        for (index, child) in json["children"].as_array().into_iter().flatten().enumerate() {
            let pointer = format!("{pointer}/children/{index}");
            if !child.is_object() {
                self.report(&pointer, Problem::warning("bad-gui", "a control must be an object"));
                continue;
            }
            let mut node = self.node(child, &pointer);
            if let Some((row, column)) = json["tags"][index].as_str().and_then(|tag| tag.split_once(':')) {
                (node.settings.row, node.settings.column) =
                    (row.parse().unwrap_or(0), column.parse().unwrap_or(0));
            }
            let extends = node.settings.stretch == Stretch::Extend;
            if let Some(holder) = screen.nodes.get_mut(&parent).filter(|it| extends && it.parent.is_some()) {
                (holder.settings.adapt_width_to_children, holder.settings.adapt_height_to_children) =
                    (true, true);
            }
            match screen.insert(parent, node) {
                Ok(control) => self.children(control, child, &pointer, screen),
                Err(cause) => {
                    let message = format!("{cause}, so this one and its later siblings are left out");
                    return self.report(&pointer, Problem::warning("bad-gui", message));
                }
            }
        }
    }

    fn node(&mut self, json: &'a Json, pointer: &str) -> Node {
        let mut node = Node::in_file(self.class(json, pointer));
        for property in properties().iter().filter(|property| node.class.is_in(property.classes)) {
            if let Some(data) = json.get(property.name).and_then(|value| translate(property, value))
                && let Err(cause) = node.settings.apply(property, &data)
            {
                let problem = Problem::warning("bad-gui", format!("{cause}, so its default is used"));
                self.report(&format!("{pointer}/{}", property.name), problem);
            }
        }
        let it = &mut node.settings;
        // A control inherits its font's size only if it sets nothing at all of its font.
        if matches!(it.font_size, UNSET_FONT_SIZE | Length::Auto) {
            let sets_font = it.font_family.is_some() || it.font_weight.is_some() || it.font_style.is_some();
            it.font_size = if sets_font { UNSET_FONT_SIZE } else { Length::Auto };
        }
        if node.class == Class::StackPanel {
            let [along, across] = if it.is_vertical {
                ["manualHeight", "manualWidth"]
            } else {
                ["manualWidth", "manualHeight"]
            };
            node.spans_parent = json[across] != true;
            if json[along] != true {
                *(if it.is_vertical { &mut it.height } else { &mut it.width }) = Length::Auto;
            }
        }
        if let Some(address) =
            json["source"].as_str().filter(|it| node.class == Class::Image && !it.is_empty())
        {
            node.picture = self.picture(address, &format!("{pointer}/source"));
            node.keeps_picture = true;
        }
        node
    }

    fn class(&mut self, json: &Json, pointer: &str) -> Class {
        let name = json["className"].as_str().unwrap_or_default();
        Class::named(if name == "FocusableButton" { "Button" } else { name }).unwrap_or_else(|| {
            let message = format!(
                "the control \"{}\" is of the unknown class \"{}\", so a Container stands in",
                excerpt(json["name"].as_str().unwrap_or_default()),
                excerpt(name)
            );
            let hint = did_you_mean(name, class::ALL.iter().copied());
            self.report(pointer, Problem::warning("unknown-control", message).with_hint(hint));
            Class::Container
        })
    }

    fn picture(&mut self, address: &'a str, pointer: &str) -> Option<Picture> {
        let load = || {
            let picture = self.file.image(pointer, address).and_then(|image| {
                Picture::new(image, address).map_err(|problem| Box::new(self.file.place(pointer, *problem)))
            });
            let has_room = self.problems.len() < MAX_PROBLEMS;
            picture.map_err(|problem| self.problems.extend(has_room.then_some(*problem))).ok()
        };
        self.pictures.entry(address).or_insert_with(load).clone()
    }

    fn report(&mut self, pointer: &str, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(self.file.place(pointer, problem));
        }
    }
}

/// A value of a file as a script would give it, unless it is to be left at its default.
fn translate(property: &Property, json: &Json) -> Option<Data> {
    let word = |word: &str| Data::Text(word.into());
    let weight = json.as_f64().or_else(|| json.as_str()?.parse().ok());
    Some(match (property.name, property.kind, json) {
        (_, _, Json::Null) => return None,
        ("source", _, Json::String(address)) if address.starts_with("data:") => return None,
        ("fontWeight", ..) if json == "bolder" || weight.is_some_and(|weight| weight >= 600.0) => {
            word("bold")
        }
        ("fontWeight", ..) if json == "lighter" || weight.is_some() => word("normal"),
        ("fontStyle", ..) if json == "oblique" => word("italic"),
        // Wrapping by the browser, and the older switch.
        ("textWrapping", ..) if json == 4 || json == true => word("wrap"),
        ("textWrapping", ..) if json == false => word("clip"),
        (_, PropertyKind::Choice(words), Json::Number(number)) => {
            let chosen = number.as_u64().and_then(|index| words.get(index as usize));
            chosen.map_or_else(|| plain(json), |chosen| word(chosen))
        }
        ("rows" | "columns", _, Json::Array(tracks)) => Data::List(tracks.iter().map(track).collect()),
        _ => plain(json),
    })
}

fn track(json: &Json) -> Data {
    match json["value"].as_f64() {
        Some(share) if json["unit"] != 1 => Data::Text(format!("{}%", share * 100.0).into()),
        _ => plain(&json["value"]),
    }
}

fn plain(json: &Json) -> Data {
    serde::Deserialize::deserialize(json).unwrap_or_default()
}
