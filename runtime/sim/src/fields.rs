//! Reads the fields of a row that its schema has checked.

use glam::Vec3;
use moonlet_level::Data;

/// The largest size of any number that reaches the solver. Its square still fits an `f32` many times.
pub const MAX_MAGNITUDE: f32 = 1e9;

/// A missing field is zero, false or empty.
#[expect(missing_docs, reason = "each gives the field of that name and type")]
pub trait Fields {
    fn color(&self, key: &str) -> Vec3;
    fn number(&self, key: &str) -> f32;
    fn vector(&self, key: &str) -> Vec3;
    fn flag(&self, key: &str) -> bool;
    fn text(&self, key: &str) -> &str;
    fn rows(&self, key: &str) -> &[Data];
}

impl Fields for Data {
    fn color(&self, key: &str) -> Vec3 {
        let color = self.get(key).and_then(Data::as_color);
        bounded(color.map_or(Vec3::ZERO, |it| Vec3::new(it.r, it.g, it.b))).max(Vec3::ZERO)
    }

    fn number(&self, key: &str) -> f32 {
        let number = self.get(key).and_then(Data::as_number).unwrap_or_default();
        (number as f32).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE)
    }

    fn vector(&self, key: &str) -> Vec3 {
        bounded(self.get(key).and_then(Data::as_vec3).unwrap_or_default())
    }

    fn flag(&self, key: &str) -> bool {
        self.get(key) == Some(&Data::Bool(true))
    }

    fn text(&self, key: &str) -> &str {
        self.get(key).and_then(Data::as_text).map_or("", |text| text)
    }

    fn rows(&self, key: &str) -> &[Data] {
        self.get(key).map_or(&[], Data::items)
    }
}

/// NaN becomes zero.
pub(crate) fn bounded(vector: Vec3) -> Vec3 {
    Vec3::select(vector.is_nan_mask(), Vec3::ZERO, vector)
        .clamp(Vec3::splat(-MAX_MAGNITUDE), Vec3::splat(MAX_MAGNITUDE))
}
