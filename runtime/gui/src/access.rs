//! How scripts make, read and change controls.

use moonlet_level::{Data, Text};

use crate::class::{self, Class};
use crate::node::Node;
use crate::property::{Effect, Property, properties};
use crate::screen::{Control, Screen};
use crate::value::{Value, excerpt, list, suggestion};

impl Screen {
    /// Makes the controls of a record such as `{type = "Button", text = "Play", children = {…}}`.
    /// After an error the screen is as it was.
    pub fn add(&mut self, parent: Control, description: &Data) -> Result<Control, String> {
        let before = (self.revision, self.laid_out_for);
        let mut made = Vec::new();
        let result = self.build(parent, description, &mut made);
        if result.is_ok() {
            made.into_iter().for_each(|control| drop(self.uncheck_rivals(control)));
        } else if let Some(&top) = made.first() {
            self.remove(top);
            (self.revision, self.laid_out_for) = before;
        }
        result
    }

    /// The value of a property. An inherited or absent one is nil.
    pub fn get(&self, control: Control, property: &str) -> Result<Data, String> {
        let node = self.node(control)?;
        let property = property_of(node.class, property)?;
        Ok(match (property.name, self.label(control)) {
            ("text", Some(label)) => self.get(label, "text")?,
            ("value", _) => node.settings.slider_value().to_data(),
            ("isPointerBlocker", _) => node.blocks_pointer().to_data(),
            _ => (property.get)(&node.settings),
        })
    }

    /// Changes a property, which raises no event.
    pub fn set(&mut self, control: Control, property: &str, value: &Data) -> Result<(), String> {
        let node = self.node(control)?;
        let property = property_of(node.class, property)?;
        if node.class == Class::Button && property.name == "text" {
            return self.set_label(control, property, value);
        }
        let mut settings = node.settings.clone();
        if !settings.apply(property, value)? {
            return Ok(());
        }
        let parent = node.parent;
        self.exchange_text(node.settings.text_size(), settings.text_size())?;
        if let Some(node) = self.nodes.get_mut(&control) {
            node.settings = settings;
            node.keeps_picture &= property.name != "source";
            node.spans_parent &= !matches!(property.name, "width" | "height");
        }
        match (property.name, parent) {
            ("zIndex", Some(parent)) => self.sort_in(control, parent),
            ("isChecked" | "group", _) => drop(self.uncheck_rivals(control)),
            ("text", _) if self.focused() == Some(control) => self.interaction.caret = usize::MAX,
            _ => {}
        }
        self.invalidate(property.effect);
        Ok(())
    }

    fn build(
        &mut self,
        parent: Control,
        description: &Data,
        made: &mut Vec<Control>,
    ) -> Result<Control, String> {
        let mut node = Node::in_script(class_of(description)?);
        for (name, _) in description.fields().filter(|(name, _)| !matches!(&***name, "type" | "children")) {
            property_of(node.class, name)?;
        }
        let holder = self.node(parent)?;
        if holder.class == Class::Grid && ["row", "column"].iter().all(|key| description.get(key).is_none()) {
            let (index, columns) = (holder.children.len(), holder.settings.columns.len().max(1));
            (node.settings.row, node.settings.column) = ((index / columns) as i32, (index % columns) as i32);
        }
        for property in properties() {
            if let Some(value) = description.get(property.name).filter(|value| !value.is_nil()) {
                node.settings.apply(property, value)?;
            }
        }
        let label = (node.class == Class::Button).then(|| std::mem::take(&mut node.settings.text));
        let control = self.insert(parent, node)?;
        made.push(control);
        if let Some(label) = label.filter(|label| !label.is_empty()) {
            self.set(control, "text", &Data::Text(label))?;
        }
        if let Some(children) = description.get("children").filter(|children| !children.is_nil()) {
            for child in list(children).map_err(|cause| format!("\"children\" {cause}"))? {
                self.build(control, child, made)?;
            }
        }
        Ok(control)
    }

    /// The first text block in a button.
    fn label(&self, button: Control) -> Option<Control> {
        self.nodes.get(&button).filter(|node| node.class == Class::Button)?;
        self.subtree(button).find(|(_, node)| node.class == Class::TextBlock).map(|(label, _)| label)
    }

    fn set_label(&mut self, button: Control, text: &Property, value: &Data) -> Result<(), String> {
        if let Some(label) = self.label(button) {
            return self.set(label, text.name, value);
        }
        let mut label = Node::in_script(Class::TextBlock);
        label.settings.apply(text, value)?;
        self.insert(button, label).map(drop)
    }

    /// If this is a checked radio button, unchecks the rest of its group, and says which those were.
    pub(crate) fn uncheck_rivals(&mut self, control: Control) -> Vec<Control> {
        let checked_group = |node: &Node| -> Option<Text> {
            (node.class == Class::RadioButton && node.settings.is_checked)
                .then(|| node.settings.group.clone())
        };
        let Some(group) = self.nodes.get(&control).and_then(checked_group) else { return Vec::new() };
        let mut rivals = Vec::new();
        for (&other, node) in &mut self.nodes {
            if other != control && checked_group(node).as_ref() == Some(&group) {
                node.settings.is_checked = false;
                rivals.push(other);
            }
        }
        if !rivals.is_empty() {
            self.invalidate(Effect::Paint);
        }
        rivals
    }
}

fn class_of(description: &Data) -> Result<Class, String> {
    let Some(name) = description.get("type").and_then(Data::as_text) else {
        return Err("a control is described by a table with a \"type\", such as \"TextBlock\"".to_owned());
    };
    if matches!(description, Data::Table(entries) if entries.len() > description.fields().count()) {
        return Err("a control's children go in a list named \"children\"".to_owned());
    }
    Class::named(name).ok_or_else(|| {
        let hint = Some(suggestion(name, class::ALL.iter().copied())).filter(|hint| !hint.is_empty());
        let hint = hint.unwrap_or_else(|| format!(": the types are {}", class::ALL.join(", ")));
        format!("there is no type of control named \"{}\"{hint}", excerpt(name))
    })
}

fn property_of(class: Class, name: &str) -> Result<&'static Property, String> {
    let named = properties().iter().find(|property| property.name == name);
    named.filter(|property| class.is_in(property.classes)).ok_or_else(|| {
        let own = properties().iter().filter(|property| class.is_in(property.classes));
        let hint = match named {
            Some(property) => format!(": it belongs to {}", property.classes.join(", ")),
            None => suggestion(name, own.map(|property| property.name)),
        };
        format!("{} has no property \"{}\"{hint}", class.name(), excerpt(name))
    })
}
