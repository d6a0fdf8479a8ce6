//! Offers the player's input to the GUIs before the game gets it, and finds what the pointer is on.

use glam::{DVec3, Vec2, Vec3};
use moonlet_gui::Input as GuiInput;
use moonlet_level::Mesh;

use super::focus::Repeater;
use super::{ControlId, MediumId, Placement};
use crate::{Control, Entity, Filter, InputEvent, Simulation, Viewpoint};

/// In metres. A collider that is no nearer than this to the eye than a GUI does not hide it.
const SKIN: f64 = 0.02;

#[derive(Default)]
pub(super) struct Hands {
    /// None until it has been in the window.
    pointer: Option<Vec2>,
    /// The screens that were last told of it, and where.
    pointed: Vec<(MediumId, Vec2)>,
    is_over_gui: bool,
    pub(super) repeater: Repeater,
}

impl Simulation {
    /// Whether a click would go to a GUI, and not to the game.
    pub fn is_pointer_on_gui(&self) -> bool {
        self.media.hands.borrow().is_over_gui || self.top_modal().is_some()
    }

    /// Follows what has moved under the pointer, and repeats a held direction.
    pub(in crate::simulation) fn begin_gui_frame(&self) {
        if !self.media.guis.items.borrow().is_empty() {
            self.point();
            self.repeat_direction();
        }
    }

    /// Gives whether a GUI took the event.
    pub(in crate::simulation) fn offer_to_gui(&self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::Pointer(pointer) if pointer.is_finite() => {
                self.media.hands.borrow_mut().pointer = Some(pointer);
                self.point();
                false
            }
            InputEvent::Down(Control::MouseButton(0)) => self.press(&GuiInput::PointerDown),
            InputEvent::Down(Control::MouseButton(_)) => self.is_pointer_on_gui(),
            InputEvent::Motion(_) => self.top_modal().is_some(),
            InputEvent::Wheel(notches) if notches.is_finite() => self.press(&GuiInput::Wheel(notches)),
            InputEvent::Up(Control::MouseButton(0)) => {
                let screens = Vec::from_iter(self.media.guis.items.borrow().keys().copied());
                screens.into_iter().for_each(|screen| _ = self.hand_to(screen, &GuiInput::PointerUp));
                false
            }
            _ => self.navigate(event),
        }
    }

    fn press(&self, input: &GuiInput) -> bool {
        self.point();
        let (pointed, is_modal) = (self.media.hands.borrow().pointed.clone(), self.top_modal().is_some());
        pointed.into_iter().any(|(screen, _)| self.hand_to(screen, input)) || is_modal
    }

    /// Gives whether the screen took it. Its listeners hear at once.
    pub(super) fn hand_to(&self, screen: MediumId, input: &GuiInput) -> bool {
        let handle = |gui: &mut super::Gui| {
            let mut events = Vec::new();
            let is_taken = gui.screen.handle(input, &mut events);
            (
                is_taken,
                Vec::from_iter(
                    events.into_iter().map(|(control, event)| (gui.ledger.serial_of(control), event)),
                ),
            )
        };
        let (is_taken, events) = self.laid_out(screen, handle).unwrap_or_default();
        events
            .into_iter()
            .for_each(|(serial, event)| self.tell_control(ControlId { screen, serial }, Some(event)));
        is_taken
    }

    /// The screens that the player can reach, the topmost first. None lies under a modal one.
    pub(super) fn reachable(&self) -> Vec<(MediumId, Placement, Option<Entity>)> {
        let (items, modal) = (self.media.guis.items.borrow(), self.top_modal().map(|root| root.screen));
        let shown = items.iter().rev().filter(|(_, (_, gui))| gui.is_shown);
        let above = shown.filter(|(id, (_, gui))| {
            modal.is_none_or(|modal| **id >= modal && gui.placement == Placement::Front)
        });
        above.map(|(&id, (recipe, gui))| (id, gui.placement, recipe.entity)).collect()
    }

    /// Tells each screen where the pointer is, from the top down to the first that takes it.
    fn point(&self) {
        let (screens, is_captured, size) =
            (self.reachable(), self.input().holds_cursor(), self.input().devices.window_size);
        let pointer = self.media.hands.borrow().pointer.filter(|_| !is_captured);
        let flat = |wanted| {
            screens
                .iter()
                .filter(move |(_, placement, _)| *placement == wanted)
                .filter_map(|(id, ..)| Some((*id, pointer?)))
        };
        let in_world =
            if is_captured { Some(size / 2.0) } else { pointer }.and_then(|pixel| self.pick(&screens, pixel));

        let (mut pointed, mut is_over_gui) = (Vec::new(), false);
        for (screen, place) in flat(Placement::Front).chain(in_world).chain(flat(Placement::Behind)) {
            pointed.push((screen, place));
            is_over_gui = self.hand_to(screen, &GuiInput::PointerMoved(Some(place)));
            if is_over_gui {
                break;
            }
        }
        let former = std::mem::replace(&mut self.media.hands.borrow_mut().pointed, pointed.clone());
        self.media.hands.borrow_mut().is_over_gui = is_over_gui;
        for (left, _) in former.into_iter().filter(|(screen, _)| pointed.iter().all(|(now, _)| now != screen))
        {
            self.hand_to(left, &GuiInput::PointerMoved(None));
        }
    }

    /// The nearest GUI on a mesh that a pixel shows, and the place on it. Colliders hide it.
    fn pick(
        &self,
        screens: &[(MediumId, Placement, Option<Entity>)],
        pixel: Vec2,
    ) -> Option<(MediumId, Vec2)> {
        let world = self.world();
        let (origin, direction) = Viewpoint::of(&world, world.active_camera()?)?
            .screen_to_ray(pixel, self.input().devices.window_size);
        let hit = |&(screen, placement, entity): &(MediumId, Placement, Option<Entity>)| {
            let (Placement::Mesh(size), entity) = (placement, entity?) else { return None };
            let (info, to_own) = (world.info(entity).ok()?, world.drawn_transform(entity).ok()?.inverse());
            let face = info.face.as_ref()?;
            let mesh = face.plate.as_ref().or(info.shape.as_ref().map(|shape| &shape.mesh))?;
            let (distance, uv) =
                cast(mesh, to_own.transform_point3(origin), to_own.transform_vector3(direction.as_dvec3()))?;
            let is_whole = face.plate.is_some() || face.screen.is_none();
            Some((distance, entity, screen, size * if is_whole { Vec2::splat(0.5) } else { uv }))
        };
        let (distance, entity, screen, place) =
            screens.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut own = Vec::from_iter(world.lineage(entity));
        own.extend(world.active_camera().into_iter().flat_map(|camera| world.lineage(camera)));
        drop(world);
        let cover = self.physics(|it| {
            it.cast_ray(origin, direction, (distance - SKIN).max(0.0) as f32, &Filter::default())
        });
        cover.is_none_or(|cover| own.contains(&cover.entity)).then_some((screen, place))
    }
}

/// How many times `direction` a ray goes before it meets the mesh, and the first UV set there.
fn cast(mesh: &Mesh, origin: DVec3, direction: DVec3) -> Option<(f64, Vec2)> {
    let [near, far] =
        mesh.bounds.map(|it| [it.min - SKIN, it.max + SKIN].map(|corner| (corner - origin) / direction))?;
    if near.min(far).max_element() > near.max(far).min_element() {
        return None;
    }
    let triangles = mesh
        .primitives
        .iter()
        .flat_map(|primitive| primitive.triangles.iter().map(move |corners| (primitive, corners)));
    let hits = triangles.filter_map(|(primitive, corners)| {
        let [a, b, c] = corners.map(|corner| primitive.positions[corner as usize].as_dvec3() - origin);
        // The volumes that the ray makes with the edges are the weights of the opposite corners.
        let weights =
            DVec3::new(b.cross(c).dot(direction), c.cross(a).dot(direction), a.cross(b).dot(direction));
        let weights = weights / weights.element_sum();
        let distance =
            (a * weights.x + b * weights.y + c * weights.z).dot(direction) / direction.length_squared();
        let [u, v, w] =
            corners.map(|corner| primitive.uvs[0].get(corner as usize).copied().unwrap_or_default());
        let Vec3 { x, y, z } = weights.as_vec3();
        (weights.cmpge(DVec3::splat(-1e-9)).all() && distance > 0.0)
            .then_some((distance, u * x + v * y + w * z))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}
