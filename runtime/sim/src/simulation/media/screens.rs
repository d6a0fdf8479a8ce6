//! The GUIs that are open, and what a modal one holds.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use moonlet_gui::{Assets, Screen};
use moonlet_level::{AssetPath, Data, Files, JsonFile, Problem};

use super::buttons::{self, Button};
use super::ledger::Ledger;
use super::{ControlId, Medium, MediumId, Recipe, sibling};
use crate::{Entity, Fault, Fields, InputMapId, PackageId, Simulation, Value};

pub(super) type GuiAssets = BTreeMap<PackageId, Assets>;

/// Where a GUI is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// Over the picture.
    Front,
    /// Behind the scene.
    Behind,
    /// On its entity's mesh, at this size in pixels.
    Mesh(Vec2),
}

/// What a screen holds while it is open.
#[derive(Clone)]
#[non_exhaustive]
pub struct Modal {
    /// Whether game time stands still.
    pub pauses: bool,
    /// Whether Escape and the pad's B close it.
    pub is_closable: bool,
    /// The input maps that go on working.
    pub live_maps: Vec<InputMapId>,
}

impl Default for Modal {
    fn default() -> Self {
        Self { pauses: true, is_closable: true, live_maps: Vec::new() }
    }
}

/// One tree of controls.
#[non_exhaustive]
pub struct Gui {
    /// The tree.
    pub screen: Screen,
    /// Where it is drawn.
    pub placement: Placement,
    /// Whether its entity is shown and its owner is running.
    pub is_shown: bool,
    /// How often `screen` was replaced.
    pub reloads: u32,
    pub(super) modal: Option<Modal>,
    pub(super) button: Option<Button>,
    pub(super) ledger: Ledger,
    /// The file's tree, before anyone changed it.
    layout: Option<Rc<Screen>>,
}

fn read_layout(
    fields: &Data,
    files: &Files,
    manifest: &AssetPath,
    problems: &mut Vec<Problem>,
) -> Option<Screen> {
    let file = JsonFile::read(files, &sibling(manifest, fields.text("file"), problems)?);
    Some(Screen::read(&file.map_err(|problem| problems.push(*problem)).ok()?, problems))
}

/// Fonts and images are looked for only in laying out.
pub(super) fn check_layout(fields: &Data, files: &Files, manifest: &AssetPath, problems: &mut Vec<Problem>) {
    let mut assets = Assets::new(files.clone());
    read_layout(fields, files, manifest, problems)
        .iter_mut()
        .for_each(|it| it.lay_out(Vec2::splat(1024.0), &mut assets));
    problems.extend(assets.take_problems());
}

impl Medium for Gui {
    const TYPES: &[&str] = &["GUI", "GUI3D_BUTTON", "GUI3D_HOLO", "GUI3D_TOUCH_HOLO", "GUI3D_MESH"];
    const LIMIT: (usize, &str) = (32, "screens");

    fn new(simulation: &Simulation, recipe: &Recipe) -> Self {
        let fields = recipe.fields();
        let placement = match fields.text("mode") {
            "MESH" => Placement::Mesh(Vec2::new(fields.number("width"), fields.number("height"))),
            _ if fields.flag("foreground") => Placement::Front,
            _ => Placement::Behind,
        };
        let screen =
            if let Placement::Mesh(size) = placement { Screen::designed_for(size) } else { Screen::new() };
        let ledger = Ledger::default();
        let mut gui = Self {
            screen,
            placement,
            is_shown: true,
            reloads: 0,
            modal: None,
            button: None,
            ledger,
            layout: None,
        };
        if &*recipe.row.type_name != "GUI" {
            buttons::furnish(&mut gui, simulation, recipe);
        }
        gui.reload(simulation, recipe);
        gui
    }

    fn reload(&mut self, simulation: &Simulation, Recipe { origin, row, .. }: &Recipe) {
        let read =
            |files: &Files, problems: &mut _| read_layout(&row.fields, files, &origin.manifest, problems);
        let layout = simulation.media.layouts.get(simulation, (origin, row.fields.text("file")), read);
        if let Some(layout) =
            layout.filter(|new| self.layout.as_ref().is_none_or(|old| !Rc::ptr_eq(old, new)))
        {
            let former = std::mem::replace(&mut self.screen, Screen::clone(&layout));
            self.ledger.carry_over(&former, &mut self.screen);
            (self.layout, self.reloads) = (Some(layout), self.reloads + 1);
        }
    }
}

impl Gui {
    pub(super) fn is_from_file(&self) -> bool {
        self.layout.is_some()
    }
}

impl Simulation {
    /// Shows each GUI to `visit`, the lowest first.
    pub fn each_gui(&self, mut visit: impl FnMut(MediumId, &Gui)) {
        self.media.guis.items.borrow().iter().for_each(|(id, (_, gui))| visit(*id, gui));
    }

    /// The root of the entity's first GUI, or of the one with this label or file. Or the same for a 3D button.
    pub fn gui_of(&self, entity: Entity, name: Option<&str>, is_button: bool) -> Option<ControlId> {
        let is_wanted =
            |&id: &MediumId| self.media.guis.with(id, |gui| gui.button.is_some()) == Some(is_button);
        self.top_control(self.media.guis.named(entity, name).into_iter().find(is_wanted)?)
    }

    /// Opens a screen over the picture, from a file's name or from descriptions of controls. It ends with the caller.
    pub fn show_screen(
        &self,
        package: PackageId,
        content: &Value,
        modal: Option<Modal>,
    ) -> Result<ControlId, Fault> {
        let fields = Data::record(content.as_text().map(|file| ("file", Data::Text(file.clone()))));
        let recipe = Recipe { owner: self.current_behavior(), ..self.recipe(package, "GUI", &fields)? };
        let gui = Gui { modal, ..Gui::new(self, &recipe) };
        let (root, is_modal) = (gui.ledger.serial_of(gui.screen.root()), gui.modal.is_some());
        let root = ControlId { screen: self.add_medium(&self.media.guis, recipe, gui, true)?, serial: root };
        let descriptions =
            if let Value::Table(_) = content { std::slice::from_ref(content) } else { content.items() };
        if let Err(fault) = descriptions.iter().try_for_each(|it| self.add_control(root, it).map(drop)) {
            self.close_screens(|id, _| id == root.screen);
            return Err(fault);
        }
        if is_modal {
            self.laid_out(root.screen, |gui| gui.screen.focus_first());
            self.follow_modals();
        }
        Ok(root)
    }

    /// Tells its listeners, and then closes a screen that a script has opened. A component's is hidden instead.
    pub fn close_screen(&self, screen: MediumId) -> Result<(), Fault> {
        let Some(root) = self.top_control(screen) else { return Ok(()) };
        if self.media.guis.items.borrow().get(&screen).is_some_and(|(recipe, _)| recipe.is_attached) {
            return self.set_control_property(root, "isVisible", &Value::Bool(false));
        }
        self.extend_chain()?;
        if self.media.guis.with(screen, |gui| std::mem::replace(&mut gui.ledger.is_closing, true))
            == Some(false)
        {
            self.tell_control(root, None);
            self.close_screens(|id, _| id == screen);
        }
        Ok(())
    }

    /// The root of the topmost modal screen.
    pub fn top_modal(&self) -> Option<ControlId> {
        let items = self.media.guis.items.borrow();
        self.top_control(*items.iter().rev().find(|(_, (_, gui))| gui.is_shown && gui.modal.is_some())?.0)
    }

    pub(super) fn close_screens(&self, is_over: impl Fn(MediumId, &Recipe) -> bool) {
        self.forget_screens(self.media.guis.remove(|id, recipe, _| is_over(id, recipe)));
    }

    pub(super) fn forget_screens(&self, closed: Vec<(MediumId, Gui)>) {
        for (screen, gui) in &closed {
            self.cancel_control_listeners(*screen, gui.ledger.listened.iter().copied());
        }
        if !closed.is_empty() {
            self.follow_modals();
        }
    }

    /// Each open modal holds the cursor and the maps, and the pause if it asks for it.
    fn follow_modals(&self) {
        let items = self.media.guis.items.borrow();
        let modals =
            || items.values().filter(|(_, gui)| gui.is_shown).filter_map(|(_, gui)| gui.modal.as_ref());
        self.clock.borrow_mut().is_held = modals().any(|modal| modal.pauses);
        self.input_mut().live_maps = modals().next_back().map(|modal| modal.live_maps.clone());
    }

    /// Runs `work` on a GUI whose layout is up to date.
    pub(super) fn laid_out<T>(&self, id: MediumId, work: impl FnOnce(&mut Gui) -> T) -> Option<T> {
        let mut items = self.media.guis.items.borrow_mut();
        let (recipe, gui) = items.get_mut(&id)?;
        self.lay_out(recipe, gui);
        Some(work(gui))
    }

    fn lay_out(&self, recipe: &Recipe, gui: &mut Gui) {
        let (package, mut all) = (recipe.origin.package, self.media.gui_assets.borrow_mut());
        let assets = all.entry(package).or_insert_with(|| Assets::new(self.files_of(package)));
        let size =
            if let Placement::Mesh(size) = gui.placement { size } else { self.input().devices.window_size };
        gui.screen.lay_out(size, assets);
        self.report_all(assets.take_problems());
    }

    pub(super) fn settle_screens(&self) {
        self.close_screens(|_, recipe| self.is_orphan(recipe));
        for (recipe, gui) in self.media.guis.items.borrow_mut().values_mut() {
            gui.is_shown = recipe.entity.is_none_or(|entity| self.world().is_shown(entity))
                && recipe.owner.is_none_or(|owner| self.should_run(owner));
            if gui.is_shown {
                self.lay_out(recipe, gui);
            }
        }
        self.follow_modals();
    }

    /// How often the open GUIs have been laid out.
    pub fn layout_count(&self) -> u64 {
        self.media.guis.items.borrow().values().map(|(_, gui)| gui.screen.layout_count()).sum()
    }
}
