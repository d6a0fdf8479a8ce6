//! What each class looks like before any property is set.

use crate::class::{BORDERED, Class, INTERACTIVE, PARENTS};
use crate::property::{BLACK, Settings, WHITE};
use crate::value::Length::{Auto, Percent, Pixels};
use crate::value::{Rgba, Stretch, Wrapping};

const ACCENT: Rgba = [88, 166, 255, 255];
const PANEL: Rgba = [18, 21, 28, 216];
const RAISED: Rgba = [54, 62, 80, 255];
const SUNKEN: Rgba = [12, 14, 19, 255];
const EDGE: Rgba = [112, 123, 148, 255];

/// Babylon's defaults.
pub(crate) fn in_file(class: Class) -> Settings {
    let mut it = Settings { is_pointer_blocker: Some(class.is_in(INTERACTIVE)), ..Settings::default() };
    if class.is_in(BORDERED) {
        it.thickness = 1.0;
    }
    match class {
        Class::Line => it.is_hit_test_visible = false,
        Class::Slider => (it.background, it.border_color) = (Some(BLACK), Some(WHITE)),
        Class::Checkbox | Class::RadioButton => it.background = Some(BLACK),
        Class::InputText => it.background = Some([34, 34, 34, 255]),
        Class::StackPanel => it.is_vertical = true,
        _ => {}
    }
    it
}

/// Defaults with which a few lines of script make a decent menu.
pub(crate) fn in_script(class: Class) -> Settings {
    let mut it = Settings {
        width: Auto,
        height: Auto,
        clip_content: false,
        clip_children: matches!(
            class,
            Class::Rectangle | Class::Ellipse | Class::Button | Class::ScrollViewer
        ),
        descendants_only_padding: class.is_in(PARENTS),
        disabled_color: None,
        outline_color: Some(BLACK),
        ..Settings::default()
    };
    match class {
        Class::Container => (it.width, it.height) = (Percent(100.0), Percent(100.0)),
        Class::Rectangle => it.background = Some(PANEL),
        Class::Ellipse => {
            size(&mut it, 64.0, 64.0);
            it.background = Some(WHITE);
        }
        Class::Line => (it.line_width, it.is_hit_test_visible) = (2.0, false),
        Class::TextBlock => it.text_wrapping = Wrapping::Wrap,
        Class::Image => it.stretch = Stretch::Uniform,
        Class::Button => {
            frame(&mut it, RAISED, 1.0, 8.0);
            (it.padding_left, it.padding_right) = (Pixels(16.0), Pixels(16.0));
        }
        Class::Slider => {
            (it.color, it.background, it.thumb_color) = (Some(ACCENT), Some(RAISED), Some(WHITE));
            (it.is_thumb_circle, it.bar_offset) = (true, Percent(36.0));
        }
        Class::Checkbox | Class::RadioButton => {
            frame(&mut it, SUNKEN, 2.0, 5.0);
            it.check_size_ratio = 0.55;
        }
        Class::InputText => {
            size(&mut it, 260.0, 44.0);
            frame(&mut it, SUNKEN, 1.0, 6.0);
        }
        Class::StackPanel => (it.is_vertical, it.spacing) = (true, 12.0),
        Class::Grid => it.spacing = 12.0,
        Class::ScrollViewer => {
            size(&mut it, 400.0, 300.0);
            (it.bar_size, it.bar_color) = (10.0, Some(EDGE));
        }
    }
    it
}

fn size(it: &mut Settings, width: f32, height: f32) {
    (it.width, it.height) = (Pixels(width), Pixels(height));
}

fn frame(it: &mut Settings, background: Rgba, thickness: f32, radius: f32) {
    (it.background, it.border_color, it.thickness) = (Some(background), Some(EDGE), thickness);
    [it.corner_radius, it.corner_radius_x, it.corner_radius_y, it.corner_radius_z, it.corner_radius_w] =
        [radius; 5];
}
