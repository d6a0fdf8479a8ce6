//! The I key: the tree of entities, above the details of the chosen one.

use std::collections::HashSet;

use moonlet_sim::{Control, Entity, InputEvent, Simulation, World};
use moonlet_view::{Area, Panel, Row, Tone};

use super::line_editor::LineEditor;
use super::{details, rows_of_wheel};
use crate::input::Event;

const WIDTH: usize = 56;
/// Listing walks every entity, which is too slow for each frame of a large level.
const FRAMES_PER_LISTING: u32 = 15;
const PAGE: isize = 10;
/// Deeper entities would be pushed out of sight.
const MAX_INDENT: usize = 12;

#[derive(Default)]
pub(super) struct Inspector {
    /// The tree's rows, with their depths. Only those in sight are ever put into words.
    listed: Vec<(Entity, usize)>,
    /// For how many more frames `listed` will do.
    freshness: u32,
    expanded: HashSet<Entity>,
    /// Both are places in `listed`.
    chosen: usize,
    first_shown: usize,
    /// Narrows the list to the names that hold it.
    search: LineEditor,
    is_searching: bool,
    is_in_details: bool,
    details_scroll: usize,
    tree_area: Area,
    details_area: Area,
}

impl Inspector {
    /// Takes the right side of `free`, and gives its width.
    pub(super) fn place_in(&mut self, free: Area) -> usize {
        let width = WIDTH.min(free.width / 2);
        let area = Area { left: free.left + free.width - width, width, ..free };
        (self.tree_area, self.details_area) = area.split(area.height * 2 / 5);
        width
    }

    pub(super) fn count_frame(&mut self) {
        self.freshness = self.freshness.saturating_sub(1);
    }

    pub(super) fn covers(&self, cell: [usize; 2]) -> bool {
        self.tree_area.contains(cell) || self.details_area.contains(cell)
    }

    /// Gives whether it took the event, which happened with the pointer over `cell`.
    pub(super) fn handle(&mut self, event: &Event, cell: [usize; 2], world: &World) -> bool {
        self.refresh(world);
        match *event {
            Event::Device(InputEvent::Wheel(notches)) if self.covers(cell) => {
                self.is_in_details = self.details_area.contains(cell);
                self.travel(rows_of_wheel(notches));
                true
            }
            Event::Device(InputEvent::Down(Control::MouseButton(_))) if self.covers(cell) => {
                self.click(cell);
                true
            }
            Event::Text(ref text) if self.is_searching => {
                // This may be the key that began the search.
                if text != "/" || !self.search.is_empty() {
                    self.edit_search(event);
                }
                true
            }
            _ => event.key().is_some_and(|key| self.press(key, event, world)),
        }
    }

    pub(super) fn panels(&mut self, simulation: &Simulation) -> [Panel; 2] {
        let tree = Panel { area: self.tree_area, rows: self.tree_rows(&simulation.world()) };

        let mut rows = self.entity().map(|entity| details::rows(simulation, entity)).unwrap_or_default();
        let room = self.details_area.height.saturating_sub(1);
        self.details_scroll = self.details_scroll.min(rows.len().saturating_sub(room));
        let title = Row { is_marked: self.is_in_details, ..Row::new(Tone::Faint, "Details (Tab)") };
        rows.splice(..self.details_scroll, [title]);
        [tree, Panel { area: self.details_area, rows }]
    }

    fn tree_rows(&mut self, world: &World) -> Vec<Row> {
        self.refresh(world);
        let title = if self.is_searching || !self.search.is_empty() {
            let row = self.search.row("/", self.tree_area.text_width());
            Row { caret: row.caret.filter(|_| self.is_searching), is_marked: false, ..row }
        } else {
            let (count, place) = (self.listed.len(), self.listed.len().min(self.chosen + 1));
            Row::new(Tone::Faint, format!("Entities, {place} of {count} (arrows, / finds, I closes)"))
        };
        let row = |(place, &(entity, depth)): (usize, &(Entity, usize))| {
            let sign = match world.children(entity).next() {
                Some(_) if self.search.is_empty() => ['+', '-'][usize::from(self.expanded.contains(&entity))],
                _ => ' ',
            };
            let tone = if world.is_shown(entity) { Tone::Plain } else { Tone::Faint };
            let text = format!("{}{sign} {:.WIDTH$}", "  ".repeat(depth.min(MAX_INDENT)), world.name(entity));
            Row { is_marked: place == self.chosen, ..Row::new(tone, text) }
        };
        let in_sight = self.listed.iter().enumerate().skip(self.first_shown).take(self.tree_area.height);
        std::iter::once(title).chain(in_sight.map(row)).collect()
    }

    fn press(&mut self, key: &str, event: &Event, world: &World) -> bool {
        match key {
            "arrowup" => self.travel(-1),
            "arrowdown" => self.travel(1),
            "pageup" => self.travel(-PAGE),
            "pagedown" => self.travel(PAGE),
            "tab" => self.is_in_details ^= true,
            "enter" if self.is_searching => self.is_searching = false,
            "escape" if self.is_searching || !self.search.is_empty() => self.end_search(world),
            _ if self.is_searching => self.edit_search(event),
            "/" => (self.is_searching, self.is_in_details) = (true, false),
            "home" => self.travel(isize::MIN),
            "end" => self.travel(isize::MAX),
            "arrowright" => self.set_expanded(true),
            "arrowleft" => self.step_out(world),
            _ => return false,
        }
        true
    }

    fn travel(&mut self, rows: isize) {
        if self.is_in_details {
            self.details_scroll = self.details_scroll.saturating_add_signed(rows);
        } else {
            self.chosen = self.chosen.saturating_add_signed(rows).min(self.listed.len().saturating_sub(1));
        }
    }

    /// A click chooses an entity, and one on the chosen entity opens or closes it.
    fn click(&mut self, cell @ [_, row]: [usize; 2]) {
        self.is_in_details = self.details_area.contains(cell);
        let Some(row) = row.checked_sub(self.tree_area.top + 1).filter(|_| !self.is_in_details) else {
            return;
        };
        match self.listed.get(self.first_shown + row) {
            Some(&(entity, _)) if Some(entity) == self.entity() => {
                self.set_expanded(!self.expanded.contains(&entity));
            }
            Some(_) => self.chosen = self.first_shown + row,
            None => {}
        }
    }

    fn set_expanded(&mut self, is_expanded: bool) {
        let Some(entity) = self.entity() else { return };
        if is_expanded {
            self.expanded.insert(entity);
        } else {
            self.expanded.remove(&entity);
        }
        self.freshness = 0;
    }

    /// Closes the chosen entity, or if it is closed goes to its parent.
    fn step_out(&mut self, world: &World) {
        let Some(entity) = self.entity() else { return };
        if self.expanded.contains(&entity) && world.children(entity).next().is_some() {
            self.set_expanded(false);
        } else if let Some(place) = parent_of(world, entity).and_then(|parent| self.place_of(parent)) {
            self.chosen = place;
        }
    }

    fn edit_search(&mut self, event: &Event) {
        self.search.handle(event);
        self.freshness = 0;
    }

    /// Goes back to the tree, opened as far as what was found.
    fn end_search(&mut self, world: &World) {
        let lineage = std::iter::successors(self.entity(), |&entity| parent_of(world, entity));
        self.expanded.extend(lineage.skip(1));
        (self.search, self.is_searching, self.freshness) = Default::default();
    }

    /// Brings the list up to date, and the chosen entity into sight.
    fn refresh(&mut self, world: &World) {
        if self.freshness == 0 {
            self.relist(world);
        }
        let room = self.tree_area.height.saturating_sub(1).max(1);
        self.first_shown = (self.first_shown.min(self.listed.len().saturating_sub(room)))
            .clamp((self.chosen + 1).saturating_sub(room), self.chosen);
    }

    fn relist(&mut self, world: &World) {
        let chosen = self.entity();
        self.expanded.retain(|&entity| world.contains(entity));
        self.listed = if self.search.is_empty() { self.tree(world) } else { self.matches(world) };
        let nearby = if self.is_searching { 0 } else { self.chosen.min(self.listed.len().saturating_sub(1)) };
        self.chosen = chosen.and_then(|entity| self.place_of(entity)).unwrap_or(nearby);
        self.freshness = FRAMES_PER_LISTING;
    }

    fn tree(&self, world: &World) -> Vec<(Entity, usize)> {
        let roots = world.entities().into_iter().rev().filter(|&entity| parent_of(world, entity).is_none());
        let mut pending: Vec<_> = roots.map(|root| (root, 0)).collect();
        let mut listed = Vec::with_capacity(pending.len());
        while let Some((entity, depth)) = pending.pop() {
            listed.push((entity, depth));
            if self.expanded.contains(&entity) {
                pending.extend(world.children(entity).rev().map(|child| (child, depth + 1)));
            }
        }
        listed
    }

    fn matches(&self, world: &World) -> Vec<(Entity, usize)> {
        let wanted = self.search.text().to_lowercase();
        let fits = |&entity: &Entity| world.name(entity).to_lowercase().contains(&wanted);
        world.entities().into_iter().filter(fits).map(|entity| (entity, 0)).collect()
    }

    fn entity(&self) -> Option<Entity> {
        self.listed.get(self.chosen).map(|&(entity, _)| entity)
    }

    fn place_of(&self, entity: Entity) -> Option<usize> {
        self.listed.iter().position(|&(listed, _)| listed == entity)
    }
}

fn parent_of(world: &World, entity: Entity) -> Option<Entity> {
    world.info(entity).ok()?.parent
}
