//! `theme.name.colliderType[.softness]`.

use crate::problem::excerpt;
use crate::{Problem, Text, closest, did_you_mean};

const COLLIDERS: [(&str, BlockCollider); 7] = [
    ("full", BlockCollider::Full),
    ("wedge", BlockCollider::Wedge),
    ("iwedge", BlockCollider::InvertedWedge),
    ("aabb", BlockCollider::Boxes),
    ("obb", BlockCollider::Triangles),
    ("ladder", BlockCollider::Ladder),
    ("none", BlockCollider::None),
];
const FORM: &str = "theme.name.colliderType, with an optional .softness";

/// What a block collides as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockCollider {
    /// The whole cell.
    Full,
    /// The half of the cell below a ramp.
    Wedge,
    /// The half above it.
    InvertedWedge,
    /// The box of each proxy mesh.
    Boxes,
    /// The proxy's triangles.
    Triangles,
    /// Boxes that only characters touch.
    Ladder,
    /// Nothing.
    None,
}

/// What a block lets through. Each lets through all that the one before does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Softness {
    /// Nothing.
    #[default]
    Hard,
    /// Particles. It takes no decals.
    Soft,
    /// Rays too.
    VerySoft,
}

/// A block's name, taken apart.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockName {
    /// All of it.
    pub text: Text,
    /// One that is misspelt or missing is the whole cell.
    pub collider: BlockCollider,
    /// Blender's `.001` is none.
    pub softness: Softness,
}

impl BlockName {
    pub(super) fn new(text: Text) -> Self {
        let collider = part(&text, 2).and_then(collider_named).unwrap_or(BlockCollider::Full);
        let softness = match part(&text, 3).filter(|it| !is_suffix(it)) {
            None => Softness::Hard,
            Some("verysoft") => Softness::VerySoft,
            Some(_) => Softness::Soft,
        };
        Self { text, collider, softness }
    }

    /// Its first part.
    pub fn theme(&self) -> &str {
        part(&self.text, 0).unwrap_or_default()
    }

    /// As names spell it.
    pub fn collider_type(&self) -> &'static str {
        COLLIDERS.iter().find(|(_, it)| *it == self.collider).map_or("", |(name, _)| name)
    }

    /// Whether it is a mark or an invisible wall.
    pub fn is_special(&self) -> bool {
        self.theme() == "SPECIAL"
    }

    /// In `pattern`, a `*` stands for any text.
    pub fn matches(&self, pattern: &str) -> bool {
        let Some((head, pattern)) = pattern.split_once('*') else { return *self.text == *pattern };
        let (middle, tail) = pattern.rsplit_once('*').unwrap_or(("", pattern));
        let inside = self.text.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
        inside
            .and_then(|it| middle.split('*').try_fold(it, |rest, piece| Some(rest.split_once(piece)?.1)))
            .is_some()
    }

    /// What is wrong with it, as a warning.
    pub fn problem(&self) -> Option<Problem> {
        let parts = Vec::from_iter(self.text.split('.'));
        let (flaw, hint) = match parts[..] {
            [] | [_] | [_, _] => {
                ("has no collider type, so it fills its cell".to_owned(), format!("name it {FORM}"))
            }
            [_, _, collider, ..] if collider_named(collider).is_none() => {
                let names = COLLIDERS.map(|(name, _)| name);
                let hint = did_you_mean(collider, names)
                    .unwrap_or_else(|| format!("use one of {}", names.join(", ")));
                (
                    format!("has the unknown collider type \"{}\", so it fills its cell", excerpt(collider)),
                    hint,
                )
            }
            [_, _, _, .., last] if is_suffix(last) => (
                format!(
                    "ends in \".{}\", which Blender adds to a copy, and which is no softness",
                    excerpt(last)
                ),
                "take the number off, and give the block a name of its own".to_owned(),
            ),
            [_, _, _, softness] if closest(softness, ["verysoft"]).is_some() => (
                format!("has the softness \"{softness}\", which lets no rays through"),
                "did you mean \"verysoft\"?".to_owned(),
            ),
            [_, _, _, _, _, ..] => ("has more than four parts".to_owned(), format!("name it {FORM}")),
            _ => return None,
        };
        Some(self.warning("bad-block-name", &flaw, &hint))
    }

    pub(super) fn warning(&self, code: &'static str, flaw: &str, hint: &str) -> Problem {
        Problem::warning(code, format!("the block \"{}\" {flaw}", excerpt(&self.text)))
            .with_hint(hint.to_owned())
    }
}

fn part(name: &str, index: usize) -> Option<&str> {
    name.split('.').nth(index)
}

fn collider_named(name: &str) -> Option<BlockCollider> {
    COLLIDERS.iter().find(|(known, _)| *known == name).map(|(_, collider)| *collider)
}

fn is_suffix(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::BlockName;

    #[test]
    fn a_star_stands_for_any_text() {
        let name = BlockName::new("castle.brick.full".into());
        for pattern in
            ["*", "castle.*", "*.full", "*brick*", "c*b*l", "castle.brick.full", "castle.brick.full*"]
        {
            assert!(name.matches(pattern), "{pattern}");
        }
        for pattern in ["", "castle", "*.brick", "*full*brick*", "castle.brick.f*full"] {
            assert!(!name.matches(pattern), "{pattern}");
        }
    }
}
