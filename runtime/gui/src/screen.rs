//! The tree of controls.

use std::collections::BTreeMap;

use glam::Vec2;
use moonlet_level::AssetPath;

use crate::class::{Class, PARENTS};
use crate::input::Interaction;
use crate::layout::Scaling;
use crate::node::Node;
use crate::property::Effect;
use crate::rect::Rect;

const MAX_CONTROLS: usize = 4096;
/// The most controls from the root to a leaf.
const MAX_DEPTH: usize = 32;
/// The most bytes of text on one screen.
const MAX_SCREEN_TEXT: usize = 262_144;

/// A control of one screen. It is never given to another control of that screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Control(u32);

impl Control {
    /// Its serial number.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The control with that serial number, which a screen may or may not contain.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// A tree of controls, with its layout and what the user is doing to it.
#[derive(Clone)]
pub struct Screen {
    pub(crate) nodes: BTreeMap<Control, Node>,
    next_serial: u32,
    text_size: usize,
    /// The file that it was read from.
    pub(crate) file: Option<AssetPath>,
    pub(crate) scaling: Scaling,
    /// The size and the assets' generation that the layout is good for, unless something has changed.
    pub(crate) laid_out_for: Option<(Vec2, u64)>,
    /// The size at the last layout.
    pub(crate) size: Vec2,
    pub(crate) layout_count: u64,
    pub(crate) revision: u64,
    pub(crate) interaction: Interaction,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen {
    /// An empty screen, designed for 1280 by 720 pixels.
    pub fn new() -> Self {
        let mut root = Node::in_script(Class::Container);
        root.settings.name = "root".into();
        Self::with_root(root)
    }

    /// An empty screen, designed for a size of its own.
    pub fn designed_for(size: Vec2) -> Self {
        Self { scaling: Scaling::Fit(size.max(Vec2::ONE)), ..Self::new() }
    }

    pub(crate) fn with_root(root: Node) -> Self {
        Self {
            text_size: root.settings.text_size(),
            nodes: BTreeMap::from([(Control(0), root)]),
            next_serial: 1,
            file: None,
            scaling: Scaling::Fit(Vec2::new(1280.0, 720.0)),
            laid_out_for: None,
            size: Vec2::ZERO,
            layout_count: 0,
            revision: 0,
            interaction: Interaction::default(),
        }
    }

    /// The control that holds all the others.
    pub fn root(&self) -> Control {
        Control(0)
    }

    /// The first control of that name, among `from` and all below it.
    pub fn find(&self, from: Control, name: &str) -> Option<Control> {
        self.subtree(from).find(|(_, node)| &*node.settings.name == name).map(|(control, _)| control)
    }

    /// The names of the controls that have one, parents first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.subtree(self.root()).map(|(_, node)| &*node.settings.name).filter(|name| !name.is_empty())
    }

    /// Whether the control is still there.
    pub fn contains(&self, control: Control) -> bool {
        self.nodes.contains_key(&control)
    }

    /// The name of its class, such as `Button`. It is empty for a removed control.
    pub fn class(&self, control: Control) -> &'static str {
        self.nodes.get(&control).map_or("", |node| node.class.name())
    }

    /// The control that holds it.
    pub fn parent(&self, control: Control) -> Option<Control> {
        self.nodes.get(&control)?.parent
    }

    /// The controls that it holds, from the bottom one to the top one.
    pub fn children(&self, control: Control) -> &[Control] {
        self.nodes.get(&control).map_or(&[], |node| &node.children)
    }

    /// How many controls there are, with the root.
    #[expect(clippy::len_without_is_empty, reason = "the root is always there")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Removes a control and all below it. The root is only emptied.
    pub fn remove(&mut self, control: Control) {
        let root = self.root();
        let doomed = Vec::from_iter(self.subtree(control).map(|(it, _)| it).filter(|&it| it != root));
        if let Some(parent) = self.nodes.get_mut(&self.parent(control).unwrap_or(control)) {
            parent.children.retain(|&child| child != control && control != root);
        }
        for control in doomed {
            self.text_size -= self.nodes.remove(&control).map_or(0, |node| node.settings.text_size());
            self.invalidate(Effect::Layout);
        }
    }

    /// A number that goes up whenever the picture would differ.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many times it has been laid out.
    pub fn layout_count(&self) -> u64 {
        self.layout_count
    }

    /// Left, top, width and height in real pixels at the last layout: after scrolling, and before
    /// rotation and scale.
    pub fn rectangle(&self, control: Control) -> [f32; 4] {
        self.scrolled_rect(control).to_array()
    }

    pub(crate) fn scrolled_rect(&self, control: Control) -> Rect {
        let scroll: Vec2 = self.lineage(control).skip(1).map(|(_, node)| node.scroll()).sum();
        self.nodes.get(&control).map_or_else(Rect::default, |node| node.placed.rect.moved(-scroll))
    }

    pub(crate) fn node(&self, control: Control) -> Result<&Node, String> {
        self.nodes.get(&control).ok_or_else(|| "the control has been removed".to_owned())
    }

    pub(crate) fn insert(&mut self, parent: Control, node: Node) -> Result<Control, String> {
        let class = self.node(parent)?.class;
        if !class.is_in(PARENTS) {
            return Err(format!("{} controls cannot have children", class.name()));
        }
        if self.len() >= MAX_CONTROLS || self.next_serial == u32::MAX {
            return Err(format!("a screen may have at most {MAX_CONTROLS} controls"));
        }
        if self.lineage(parent).count() >= MAX_DEPTH {
            return Err(format!("controls may be nested at most {MAX_DEPTH} deep"));
        }
        self.exchange_text(0, node.settings.text_size())?;
        let control = Control(self.next_serial);
        self.next_serial += 1;
        self.nodes.insert(control, Node { parent: Some(parent), ..node });
        self.sort_in(control, parent);
        self.invalidate(Effect::Layout);
        Ok(control)
    }

    /// Puts a child after the siblings whose `zIndex` is no higher.
    pub(crate) fn sort_in(&mut self, child: Control, parent: Control) {
        let z_index = |control| self.nodes.get(&control).map(|node| node.settings.z_index);
        let mut children = self.children(parent).to_vec();
        children.retain(|&other| other != child);
        children.insert(children.partition_point(|&other| z_index(other) <= z_index(child)), child);
        if let Some(parent) = self.nodes.get_mut(&parent) {
            parent.children = children;
        }
    }

    /// Accounts for a text of `old` bytes that gives way to one of `new` bytes.
    pub(crate) fn exchange_text(&mut self, old: usize, new: usize) -> Result<(), String> {
        if self.text_size - old + new > MAX_SCREEN_TEXT {
            return Err(format!("a screen may hold at most {MAX_SCREEN_TEXT} bytes of text"));
        }
        self.text_size = self.text_size - old + new;
        Ok(())
    }

    pub(crate) fn invalidate(&mut self, effect: Effect) {
        self.revision += u64::from(effect != Effect::Nothing);
        if effect == Effect::Layout {
            self.laid_out_for = None;
        }
    }

    /// A control, its parent, and so on to the root.
    pub(crate) fn lineage(&self, control: Control) -> impl Iterator<Item = (Control, &Node)> {
        let entry = |control| Some((control, self.nodes.get(&control)?));
        std::iter::successors(entry(control), move |(_, node)| entry(node.parent?))
    }

    /// A control and all below it, in the order of painting.
    pub(crate) fn subtree(&self, control: Control) -> impl Iterator<Item = (Control, &Node)> {
        let mut pending = vec![control];
        std::iter::from_fn(move || {
            let control = pending.pop()?;
            let node = self.nodes.get(&control)?;
            pending.extend(node.children.iter().rev());
            Some((control, node))
        })
    }

    pub(crate) fn children_of<'a>(
        &'a self,
        node: &'a Node,
    ) -> impl DoubleEndedIterator<Item = (Control, &'a Node)> + Clone {
        node.children.iter().filter_map(|&child| Some((child, self.nodes.get(&child)?)))
    }
}
