//! The kinds of control, and the groups of them that share properties.

macro_rules! classes {
    ($($class:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Class { $($class),* }

        pub(crate) const ALL: &[&str] = &[$(stringify!($class)),*];

        impl Class {
            pub fn named(name: &str) -> Option<Self> {
                [$(Self::$class),*].into_iter().find(|class| class.name() == name)
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$class => stringify!($class)),* }
            }
        }
    };
}

classes! {
    Container Rectangle Ellipse Line TextBlock Image Button Slider Checkbox RadioButton InputText
    StackPanel Grid ScrollViewer
}

type Group = &'static [&'static str];

pub(crate) const PARENTS: Group =
    &["Container", "Rectangle", "Ellipse", "Button", "StackPanel", "Grid", "ScrollViewer"];
pub(crate) const FILLED: Group = &[
    "Container",
    "Rectangle",
    "Ellipse",
    "Button",
    "Slider",
    "Checkbox",
    "RadioButton",
    "InputText",
    "StackPanel",
    "Grid",
    "ScrollViewer",
];
pub(crate) const BORDERED: Group =
    &["Rectangle", "Ellipse", "Button", "Checkbox", "RadioButton", "InputText", "ScrollViewer"];
pub(crate) const ROUNDED: Group =
    &["Container", "Rectangle", "Button", "Checkbox", "InputText", "StackPanel", "Grid", "ScrollViewer"];
pub(crate) const WORDED: Group = &["TextBlock", "Button", "Checkbox", "RadioButton", "InputText"];
pub(crate) const INTERACTIVE: Group = &["Button", "Slider", "Checkbox", "RadioButton", "InputText"];
pub(crate) const CHECKED: Group = &["Checkbox", "RadioButton"];
pub(crate) const TEXT: Group = &["TextBlock"];
pub(crate) const IMAGE: Group = &["Image"];
pub(crate) const LINE: Group = &["Line"];
pub(crate) const SLIDER: Group = &["Slider"];
pub(crate) const INPUT: Group = &["InputText"];
pub(crate) const GRID: Group = &["Grid"];
pub(crate) const SCROLL: Group = &["ScrollViewer"];

impl Class {
    pub fn is_in(self, group: Group) -> bool {
        group.contains(&self.name())
    }
}
