//! What a screen keeps of one control.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use moonlet_level::Text;

use crate::assets::Picture;
use crate::class::{Class, INTERACTIVE};
use crate::defaults;
use crate::layout::Placed;
use crate::property::Settings;
use crate::rect::Rect;
use crate::screen::Control;
use crate::text::Shaped;

#[derive(Clone)]
pub(crate) struct Node {
    pub class: Class,
    /// One from a file keeps to Babylon's rules, even where a script's does something handier.
    pub is_from_file: bool,
    pub settings: Box<Settings>,
    pub parent: Option<Control>,
    /// From the bottom one to the top one.
    pub children: Vec<Control>,
    /// Whether a stack gives its children the breadth of its own parent, as Babylon's does until it is sized.
    pub spans_parent: bool,
    /// Whether the picture came with the file, and not from the assets.
    pub keeps_picture: bool,
    pub picture: Option<Picture>,
    pub shaped: Option<Arc<Shaped>>,
    pub placed: Placed,
}

impl Node {
    pub fn in_script(class: Class) -> Self {
        Self::new(class, defaults::in_script(class))
    }

    pub fn in_file(class: Class) -> Self {
        Self { is_from_file: true, ..Self::new(class, defaults::in_file(class)) }
    }

    fn new(class: Class, settings: Settings) -> Self {
        Self {
            class,
            is_from_file: false,
            settings: Box::new(settings),
            parent: None,
            children: Vec::new(),
            spans_parent: false,
            keeps_picture: false,
            picture: None,
            shaped: None,
            placed: Placed::default(),
        }
    }

    /// Whether it keeps clicks from its parents and from the game.
    pub fn blocks_pointer(&self) -> bool {
        let has_background = self.settings.background.is_some_and(|[.., alpha]| alpha > 0);
        self.class.is_in(INTERACTIVE) || self.settings.is_pointer_blocker.unwrap_or(has_background)
    }

    /// The words that it draws itself.
    pub fn shown_text(&self) -> &Text {
        if self.settings.text.is_empty() { &self.settings.placeholder_text } else { &self.settings.text }
    }

    /// Its own rotation and scale.
    pub fn transform(&self) -> Affine2 {
        let it = &self.settings;
        let scale = Vec2::new(it.scale_x, it.scale_y);
        if it.rotation == 0.0 && scale == Vec2::ONE {
            return Affine2::IDENTITY;
        }
        let Rect { start, size } = self.placed.rect;
        let pivot = start + size * Vec2::new(it.transform_center_x, it.transform_center_y);
        Affine2::from_scale_angle_translation(scale, it.rotation, pivot) * Affine2::from_translation(-pivot)
    }
}
