//! 3D buttons. Each is a screen of one control, on a plate or on its entity's own mesh.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use moonlet_gui::{Control, Event};
use moonlet_level::{Data, Mesh};

use super::{Gui, Label, MediumId, Placement, Recipe, sibling};
use crate::{Entity, Face, Fields, Handle, Simulation, Value};

static SOLID: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(Mesh::plate(0.08)));
static FLAT: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(Mesh::plate(0.02)));
const HOVERED_SCALE: f32 = 1.05;
const PRESSED_SCALE: f32 = 0.95;

pub(super) struct Button {
    pub(super) control: Control,
    plate: Option<Arc<Mesh>>,
    pub(super) tooltip: Option<Label>,
    pub(super) is_hovered: bool,
    is_pressed: bool,
}

pub(super) fn furnish(gui: &mut Gui, simulation: &Simulation, Recipe { row, origin, entity, .. }: &Recipe) {
    let (fields, text) = (&row.fields, |text: &str| Data::Text(text.into()));
    let (plate, background, border, radius) = match &*row.type_name {
        "GUI3D_BUTTON" => (Some(&SOLID), "#56637d", 0, 0),
        "GUI3D_HOLO" => (Some(&FLAT), "#1c4fa0d0", 12, 0),
        "GUI3D_TOUCH_HOLO" => (Some(&FLAT), "#16307ad0", 12, 64),
        _ => (None, "black", 0, 0),
    };
    let mut problems = Vec::new();
    let image = sibling(&origin.manifest, fields.text("image"), &mut problems);
    let is_worded = !fields.text("text").is_empty();
    let part = |kind, [height, top]: [&str; 2], own: Vec<(&str, Data)>| {
        let common = [("type", kind), ("width", "84%"), ("height", height), ("top", top)]
            .map(|(key, value)| (key, text(value)));
        Data::record(common.into_iter().chain(own))
    };
    let picture = image.map(|path| {
        let own = vec![("source", text(path.as_str())), ("stretch", text("uniform"))];
        part("Image", if is_worded { ["56%", "-14%"] } else { ["84%", "0%"] }, own)
    });
    let own = vec![
        ("text", text(fields.text("text"))),
        ("textWrapping", text("wrap")),
        ("fontSize", Data::Int(260)),
    ];
    let words = part("TextBlock", if picture.is_some() { ["30%", "30%"] } else { ["84%", "0%"] }, own);
    let description = Data::record([
        ("type", text("Button")),
        ("name", Data::Text(entity.map(|entity| simulation.world().name(entity)).unwrap_or_default())),
        ("width", text("100%")),
        ("height", text("100%")),
        ("background", text(background)),
        ("borderColor", text("#8fd3ff")),
        ("thickness", Data::Int(2 * border)),
        ("cornerRadius", Data::Int(2 * radius)),
        ("children", Data::List(picture.into_iter().chain([words]).collect())),
    ]);
    let refuse =
        |cause| problems.push(moonlet_level::Problem::warning("bad-gui", cause).in_file(&origin.manifest));
    let control =
        gui.screen.add(gui.screen.root(), &description).map_err(refuse).unwrap_or(gui.screen.root());
    simulation.report_all(problems);

    let tooltip = Some(fields.text("tooltip")).filter(|words| !words.is_empty()).and_then(|words| {
        let fields = Data::record([
            ("text", text(words)),
            ("size", Data::Float(0.16)),
            ("ignoreDepth", Data::Bool(true)),
            ("billboard", Data::Bool(true)),
        ]);
        let row = simulation.registry().make("MSDF_TEXT", &fields, &[]).ok()?;
        Some(Label { fields: Rc::new(row.fields), typeface: None, lift: 0.68 })
    });
    let side = fields.get("contentResolution").map_or(512.0, |_| fields.number("contentResolution"));
    gui.placement = Placement::Mesh(Vec2::splat(side));
    gui.button = Some(Button {
        control,
        plate: plate.map(|plate| Arc::clone(plate)),
        tooltip,
        is_hovered: false,
        is_pressed: false,
    });
}

impl Simulation {
    /// Tells the world how the entity's first GUI on a mesh, or its button, makes it look.
    pub(super) fn follow_face(&self, entity: Entity) {
        let rows = self.rows_of(entity).unwrap_or_default();
        let face_of = |screen| {
            self.media.guis.with(screen, |gui| {
                let Some(button) = &gui.button else {
                    return matches!(gui.placement, Placement::Mesh(_)).then_some(Face {
                        screen: Some(screen),
                        plate: None,
                        scale: 1.0,
                    });
                };
                let scale = if button.is_pressed {
                    PRESSED_SCALE
                } else if button.is_hovered {
                    HOVERED_SCALE
                } else {
                    1.0
                };
                Some(Face {
                    screen: button.plate.as_ref().map(|_| screen),
                    plate: button.plate.clone(),
                    scale,
                })
            })?
        };
        let face = rows.iter().filter_map(|row| self.media.guis.of_row(entity, row.index)).find_map(face_of);
        self.world_mut().set_face(entity, face);
    }

    /// Gives a button its feedback, and sends its messages on a click.
    pub(super) fn follow_button(&self, screen: MediumId, event: Event) {
        let mut items = self.media.guis.items.borrow_mut();
        let Some((Recipe { entity: Some(entity), row, .. }, Gui { button: Some(button), .. })) =
            items.get_mut(&screen)
        else {
            return;
        };
        match event {
            Event::Enter | Event::Leave => button.is_hovered = event == Event::Enter,
            Event::Press | Event::Release => button.is_pressed = event == Event::Press,
            _ => {}
        }
        let (entity, messages) = (*entity, row.fields.rows("events").to_vec());
        drop(items);
        self.follow_face(entity);
        for row in messages.iter().filter(|_| event == Event::Click) {
            let target = self.world().referent(entity, row.get("target"));
            let (message, source) =
                (Value::Text(row.text("message").into()), Value::Reference(Handle::Entity(entity)));
            target
                .into_iter()
                .for_each(|target| self.deliver(target, [message.clone(), source.clone(), Value::Nil]));
        }
    }
}
