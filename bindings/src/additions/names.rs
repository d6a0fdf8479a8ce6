//! The rules for an addition's names. An error says which one is broken.

use std::rc::Rc;

use moonlet_level::{ComponentRegistry, ComponentType};

use crate::declaration::Native;

/// A parameter of such a name would break the editor types.
const KEYWORDS: &str = "and break catch const continue do else elseif end export false fn for function if import in let \
                        local loop nil not or private repeat return switch then this throw true try until while";

/// Gives the signature with one space after each comma.
pub(super) fn check_function(signature: &str, count: usize, others: &[Rc<Native>]) -> Result<String, String> {
    let parts = signature.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
    let (name, parameters) = parts.ok_or("write it as \"Name(first, second)\"")?;
    let parameters = Vec::from_iter(parameters.split(',').map(str::trim).filter(|it| !it.is_empty()));
    let is_keyword = |name: &str| KEYWORDS.split(' ').any(|keyword| keyword == name);
    // In Rhai, every value has `Fn`.
    if !is_word(name, char::is_ascii_uppercase) || name == "Fn" {
        Err("name it in PascalCase".to_owned())
    } else if others.iter().any(|other| other.name == name) {
        Err("there is one of that name already".to_owned())
    } else if let Some(bad) =
        parameters.iter().find(|it| !is_word(it, char::is_ascii_lowercase) || is_keyword(it))
    {
        Err(format!("{bad:?} must be in camelCase, and no keyword of Lua or Rhai"))
    } else if parameters.len() != count {
        Err(format!("it names {} of the closure's {count} parameters after the world", parameters.len()))
    } else {
        Ok(format!("{name}({})", parameters.join(", ")))
    }
}

pub(super) fn check_component(added: &ComponentType, others: &ComponentRegistry) -> Result<(), String> {
    if !is_word(&added.name, char::is_ascii_uppercase) || added.name.contains(char::is_lowercase) {
        return Err("name it in UPPER_CASE".to_owned());
    }
    if others.get(&added.name).is_some() {
        return Err("there is one of that name already".to_owned());
    }
    let mut taken = vec!["type", "name"];
    for field in &added.fields {
        if !is_word(&field.name, char::is_ascii_lowercase) {
            return Err(format!("name its field {:?} in camelCase", field.name));
        }
        if taken.contains(&&*field.name) {
            return Err(format!("it has a field {:?} already", field.name));
        }
        taken.push(&field.name);
    }
    Ok(())
}

fn is_word(name: &str, may_begin: fn(&char) -> bool) -> bool {
    name.starts_with(|first| may_begin(&first))
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
