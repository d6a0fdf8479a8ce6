//! Text that stands in the world.

use std::rc::Rc;
use std::sync::Arc;

use moonlet_gui::Font;
use moonlet_level::{AssetPath, BitmapFont, Data, Files, Image, JsonFile, Problem};

use super::{Medium, MediumId, Recipe, sibling};
use crate::value::fault;
use crate::{Entity, Fault, Fields, Simulation};

/// The fields of MSDF_TEXT that name its font.
pub const FONT_FIELDS: [&str; 3] = ["font", "fontJson", "fontTexture"];
const MAX_TEXT_BYTES: usize = 1 << 14;

/// What a label's letters are made from.
pub enum Typeface {
    /// A distance field, and its table.
    Bitmap(BitmapFont, Arc<Image>),
    /// A TTF or OTF.
    Outlines(Font),
}

/// One MSDF_TEXT row.
#[non_exhaustive]
pub struct Label {
    /// The row's, as scripts have changed them. Each change gives a new `Rc`.
    pub fields: Rc<Data>,
    /// None is the built-in font.
    pub typeface: Option<Rc<Typeface>>,
    /// How far above its entity's origin it stands, in the entity's space.
    pub lift: f32,
}

pub(crate) fn read_typeface(
    fields: &Data,
    files: &Files,
    manifest: &AssetPath,
    problems: &mut Vec<Problem>,
) -> Option<Typeface> {
    let read = match FONT_FIELDS.map(|key| sibling(manifest, fields.text(key), problems)) {
        [_, Some(table), Some(image)] => JsonFile::read(files, &table).and_then(|table| {
            let image = Image::read(files, &image)?;
            image.size().is_none().then(|| image.decode()).transpose()?;
            Ok(Typeface::Bitmap(BitmapFont::read(&table)?, image))
        }),
        [Some(font), ..] => Font::read(files, &font).map(Typeface::Outlines),
        _ => return None,
    };
    read.map_err(|problem| problems.push(*problem)).ok()
}

impl Medium for Label {
    const TYPES: &[&str] = &["MSDF_TEXT"];
    const LIMIT: (usize, &str) = (0, "labels");

    fn new(simulation: &Simulation, recipe: &Recipe) -> Self {
        let mut label = Self { fields: Rc::new(recipe.fields().clone()), typeface: None, lift: 0.0 };
        label.reload(simulation, recipe);
        label
    }

    fn reload(&mut self, simulation: &Simulation, Recipe { origin, row, .. }: &Recipe) {
        let read =
            |files: &Files, problems: &mut _| read_typeface(&row.fields, files, &origin.manifest, problems);
        let key = FONT_FIELDS.map(|key| row.fields.text(key)).join("\n");
        self.typeface = simulation.media.typefaces.get(simulation, (origin, &key), read);
    }
}

impl Simulation {
    /// The entity's first MSDF_TEXT, or the one with this label.
    pub fn label_of(&self, entity: Entity, name: Option<&str>) -> Option<MediumId> {
        self.media.labels.named(entity, name).first().copied()
    }

    /// Shows each label and tooltip to `visit`, with its entity.
    pub fn each_label(&self, mut visit: impl FnMut(MediumId, Entity, &Label)) {
        for (&id, (recipe, label)) in self.media.labels.items.borrow().iter() {
            recipe.entity.into_iter().for_each(|entity| visit(id, entity, label));
        }
        for (&id, (recipe, gui)) in self.media.guis.items.borrow().iter() {
            let tooltip = gui
                .button
                .as_ref()
                .filter(|button| button.is_hovered)
                .and_then(|button| button.tooltip.as_ref());
            recipe.entity.zip(tooltip).into_iter().for_each(|(entity, label)| visit(id, entity, label));
        }
    }

    /// A label's fields as they are now.
    pub fn label_fields(&self, id: MediumId) -> Result<Rc<Data>, Fault> {
        let fields = self.media.labels.with(id, |label| label.fields.clone());
        fields
            .ok_or_else(|| fault("destroyed-entity", "this label has gone with its component or its entity"))
    }

    /// Changes one of them, to a value as a manifest writes it.
    pub fn set_label_field(&self, id: MediumId, key: &str, value: &Data) -> Result<(), Fault> {
        let (fields, schema) =
            (self.label_fields(id)?, self.registry.get("MSDF_TEXT").into_iter().flat_map(|it| &it.fields));
        if value.weight() > MAX_TEXT_BYTES {
            return Err(fault("limit", format!("a label holds at most {MAX_TEXT_BYTES} bytes")));
        }
        for field in schema.filter(|field| &*field.name == key) {
            let value = field.accept(value)?;
            if fields.get(key) != Some(&value) {
                self.media.labels.with(id, |label| label.fields = Rc::new(fields.with_field(key, value)));
            }
        }
        Ok(())
    }
}
