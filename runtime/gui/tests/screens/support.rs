//! A screen with all that it needs, and a plain renderer of its batches.

use std::path::Path;

use glam::{Vec2, Vec4};
use moonlet_gui::{Assets, Control, Event, GlyphAtlas, Input, Screen, Source};
use moonlet_level::{AssetPath, Data, Files, JsonFile, Problem};
use serde_json::{Value, json};

pub const SIZE: Vec2 = Vec2::new(1280.0, 720.0);

pub fn fixture(name: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/babylon").join(name);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn data(json: Value) -> Data {
    serde_json::from_value(json).unwrap()
}

pub fn files(contents: &[(&str, &[u8])]) -> Files {
    Files::embedded(
        contents.iter().map(|(path, bytes)| (AssetPath::new(path).unwrap(), bytes.to_vec().into())),
    )
}

pub struct Stage {
    pub screen: Screen,
    pub assets: Assets,
    pub size: Vec2,
    pub problems: Vec<Problem>,
    events: Vec<(Control, Event)>,
}

impl Stage {
    /// A screen with one description added.
    pub fn script(description: Value) -> Self {
        let mut screen = Screen::new();
        screen.add(screen.root(), &data(description)).unwrap();
        Self::new(screen, files(&[]), SIZE, Vec::new())
    }

    pub fn file(json: &Value, size: Vec2) -> Self {
        Self::file_beside(json, size, &[])
    }

    /// The screen of `level/gui/menu.json`, in a package with other files.
    pub fn file_beside(json: &Value, size: Vec2, others: &[(&str, &[u8])]) -> Self {
        let path = "level/gui/menu.json";
        let files = files(&[(path, json.to_string().as_bytes())]).over(files(others));
        let mut problems = Vec::new();
        let screen =
            Screen::read(&JsonFile::read(&files, &AssetPath::new(path).unwrap()).unwrap(), &mut problems);
        Self::new(screen, files, size, problems)
    }

    /// A file whose root holds these controls.
    pub fn controls(children: Value, others: &[(&str, &[u8])]) -> Self {
        Self::file_beside(
            &json!({"root": {"className": "Container", "name": "root", "children": children}}),
            SIZE,
            others,
        )
    }

    fn new(screen: Screen, files: Files, size: Vec2, problems: Vec<Problem>) -> Self {
        let mut stage = Self { screen, assets: Assets::new(files), size, problems, events: Vec::new() };
        stage.lay_out();
        stage
    }

    pub fn lay_out(&mut self) {
        self.screen.lay_out(self.size, &mut self.assets);
        self.problems.extend(self.assets.take_problems());
    }

    pub fn control(&self, name: &str) -> Control {
        self.screen.find(self.screen.root(), name).unwrap()
    }

    pub fn rectangle(&self, name: &str) -> [f32; 4] {
        self.screen.rectangle(self.control(name))
    }

    pub fn get(&self, name: &str, property: &str) -> Value {
        serde_json::to_value(self.screen.get(self.control(name), property).unwrap()).unwrap()
    }

    pub fn set(&mut self, name: &str, property: &str, value: Value) {
        self.screen.set(self.control(name), property, &data(value)).unwrap();
        self.lay_out();
    }

    pub fn send(&mut self, input: Input) -> bool {
        let is_taken = self.screen.handle(&input, &mut self.events);
        self.lay_out();
        is_taken
    }

    pub fn point_at(&mut self, x: f32, y: f32) -> bool {
        self.send(Input::PointerMoved(Some(Vec2::new(x, y))))
    }

    pub fn click_at(&mut self, x: f32, y: f32) -> bool {
        self.point_at(x, y);
        let is_taken = self.send(Input::PointerDown);
        assert_eq!(self.send(Input::PointerUp), is_taken);
        is_taken
    }

    pub fn click(&mut self, name: &str) -> bool {
        let [left, top, width, height] = self.rectangle(name);
        self.click_at(left + width / 2.0, top + height / 2.0)
    }

    fn name(&self, control: Control) -> String {
        self.screen.get(control, "name").unwrap().as_text().unwrap().to_string()
    }

    pub fn focused(&self) -> String {
        self.screen.focused().map(|control| self.name(control)).unwrap_or_default()
    }

    /// The events of these kinds since the last call, as `name:event`.
    pub fn heard(&mut self, kinds: &[Event]) -> String {
        let events = std::mem::take(&mut self.events).into_iter().filter(|(_, event)| kinds.contains(event));
        Vec::from_iter(events.map(|(control, event)| format!("{}:{}", self.name(control), event.name())))
            .join(" ")
    }

    /// The picture over black, sampled at the centres of pixels.
    pub fn picture(&self) -> Picture {
        let mut atlas = GlyphAtlas::default();
        let width = self.size.x as usize;
        let mut pixels = vec![Vec4::ZERO; width * self.size.y as usize];
        for batch in self.screen.paint(&mut atlas) {
            let image = if let Source::Image(image) = &batch.texture { image.decode().ok() } else { None };
            let texel = |uv: Vec2| match (&batch.texture, &image) {
                (Source::Glyphs, _) => {
                    let place = (uv * atlas.side() as f32).as_uvec2();
                    Vec4::ONE.with_w(
                        f32::from(atlas.pixels()[(place.y * atlas.side() + place.x) as usize]) / 255.0,
                    )
                }
                (_, Some(image)) => {
                    let size = glam::UVec2::from(image.dimensions());
                    let place = (uv * size.as_vec2()).as_uvec2().min(size - 1);
                    channels(image.get_pixel(place.x, place.y).0)
                }
                _ => Vec4::ONE,
            };
            let (start, size) = (Vec2::from_slice(&batch.clip), Vec2::from_slice(&batch.clip[2..]));
            for triangle in &batch.triangles {
                let [a, b, c] = triangle.map(|index| batch.vertices[index as usize]);
                let from = a.position.min(b.position).min(c.position).max(start).as_usizevec2();
                let to = a.position.max(b.position).max(c.position).ceil().min(start + size).as_usizevec2();
                for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
                    // Slightly off the centre, so that no sample lies on an edge that two triangles share.
                    let point = [x as f64 + 0.500_013, y as f64 + 0.500_029];
                    let Some([u, v, w]) = weights([a.position, b.position, c.position], point) else {
                        continue;
                    };
                    if batch
                        .clip_shape
                        .as_ref()
                        .is_none_or(|it| it.iter().any(|&it| weights(it, point).is_some()))
                    {
                        let tint = channels(a.color) * u + channels(b.color) * v + channels(c.color) * w;
                        let color = tint * texel(a.uv * u + b.uv * v + c.uv * w);
                        pixels[y * width + x] = pixels[y * width + x].lerp(color.with_w(1.0), color.w);
                    }
                }
            }
        }
        Picture { width, pixels }
    }
}

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Vec4>,
}

impl Picture {
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        (self.pixels[y * self.width + x].truncate() * 255.0).round().as_u8vec3().into()
    }

    /// How many pixels' worth is covered.
    pub fn area(&self) -> f32 {
        self.pixels.iter().map(|pixel| pixel.w).sum()
    }
}

fn channels(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

fn weights(corners: [Vec2; 3], point: [f64; 2]) -> Option<[f32; 3]> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec2() - glam::DVec2::from(point));
    let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
    let weights = areas.map(|area| (area / areas.iter().sum::<f64>()) as f32);
    weights.iter().all(|weight| (0.0..=1.0).contains(weight)).then_some(weights)
}
