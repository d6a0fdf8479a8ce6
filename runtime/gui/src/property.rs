//! Every property of a control, declared once for files, scripts and the reference.

use moonlet_level::{Data, Text};

use crate::class::*;
use crate::value::Length::{self, Auto, Percent, Pixels};
use crate::value::{Horizontal, PropertyKind, Rgba, Slant, Stretch, Value, Vertical, Weight, Wrapping};

/// Something of a control's that files and scripts can set.
pub struct Property {
    /// Its name in files and scripts.
    pub name: &'static str,
    /// What it holds.
    pub kind: PropertyKind,
    /// A sentence for the reference.
    pub doc: &'static str,
    /// The classes that have it.
    pub classes: &'static [&'static str],
    pub(crate) effect: Effect,
    pub(crate) get: fn(&Settings) -> Data,
    /// Says whether the value changed.
    pub(crate) set: fn(&mut Settings, &Data) -> Result<bool, String>,
}

/// What must be done again when a property changes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    Nothing,
    Paint,
    Layout,
}

/// All the properties. One that sets several others comes before them.
pub fn properties() -> &'static [Property] {
    PROPERTIES
}

macro_rules! declare {
    ($($name:literal $field:ident: $type:ty = $default:expr, $classes:expr, $effect:ident, $doc:literal;)*) => {
        /// The values of a control's properties. The defaults are Babylon's.
        #[derive(Clone)]
        pub(crate) struct Settings { $(pub $field: $type),* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        static PROPERTIES: &[Property] = &[$(Property {
            name: $name,
            kind: <$type>::KIND,
            doc: $doc,
            classes: $classes,
            effect: Effect::$effect,
            get: |settings| settings.$field.to_data(),
            set: |settings, data| {
                let value = <$type>::from_data(data)?;
                Ok(std::mem::replace(&mut settings.$field, value) != settings.$field)
            },
        }),*];
    };
}

pub(crate) const WHITE: Rgba = [255; 4];
pub(crate) const BLACK: Rgba = [0, 0, 0, 255];
const GRAY: Rgba = [128, 128, 128, 255];
const ZERO: Length = Pixels(0.0);

declare! {
    "name" name: Text = Text::default(), ALL, Nothing, "What scripts find it by.";
    "isVisible" is_visible: bool = true, ALL, Layout, "Whether it and its children are shown and take up room.";
    "isEnabled" is_enabled: bool = true, ALL, Paint, "Whether it and its children can be operated.";
    "isHitTestVisible" is_hit_test_visible: bool = true, ALL, Nothing, "Whether the pointer can land on it.";
    "isPointerBlocker" is_pointer_blocker: Option<bool> = None, ALL, Nothing,
        "Whether it keeps clicks from its parents and from the game.";
    "alpha" alpha: f32 = 1.0, ALL, Paint, "Its opacity and its children's, from 0 to 1.";
    "zIndex" z_index: i32 = 0, ALL, Layout, "Siblings with a higher one come later, and on top.";

    "width" width: Length = Percent(100.0), ALL, Layout, "Its width with its padding. `\"auto\"` fits the content.";
    "height" height: Length = Percent(100.0), ALL, Layout, "Its height with its padding. `\"auto\"` fits the content.";
    "left" left: Length = ZERO, ALL, Layout, "How far right of its aligned place it lies.";
    "top" top: Length = ZERO, ALL, Layout, "How far below its aligned place it lies.";
    "horizontalAlignment" horizontal_alignment: Horizontal = Horizontal::Center, ALL, Layout,
        "Its place across its parent.";
    "verticalAlignment" vertical_alignment: Vertical = Vertical::Center, ALL, Layout, "Its place down its parent.";
    "padding" padding: Length = ZERO, ALL, Layout, "Sets the padding of all four sides.";
    "paddingLeft" padding_left: Length = ZERO, ALL, Layout, "The room kept free on the left.";
    "paddingRight" padding_right: Length = ZERO, ALL, Layout, "The room kept free on the right.";
    "paddingTop" padding_top: Length = ZERO, ALL, Layout, "The room kept free at the top.";
    "paddingBottom" padding_bottom: Length = ZERO, ALL, Layout, "The room kept free at the bottom.";
    "descendantsOnlyPadding" descendants_only_padding: bool = false, ALL, Layout,
        "Whether the padding lies inside its background, around the children.";
    "fixedRatio" fixed_ratio: f32 = 0.0, ALL, Layout, "Unless 0, one side is this many times the other.";
    "fixedRatioMasterIsWidth" fixed_ratio_master_is_width: bool = true, ALL, Layout,
        "Whether `fixedRatio` gives the height from the width, or the reverse.";
    "adaptWidthToChildren" adapt_width_to_children: bool = false, PARENTS, Layout,
        "Whether it is as wide as its widest child.";
    "adaptHeightToChildren" adapt_height_to_children: bool = false, PARENTS, Layout,
        "Whether it is as high as its highest child.";
    "row" row: i32 = 0, ALL, Layout, "Its row in a Grid, from 0.";
    "column" column: i32 = 0, ALL, Layout, "Its column in a Grid, from 0.";

    "rotation" rotation: f32 = 0.0, ALL, Paint, "Its turn clockwise, in radians.";
    "scaleX" scale_x: f32 = 1.0, ALL, Paint, "Its stretch across, after layout.";
    "scaleY" scale_y: f32 = 1.0, ALL, Paint, "Its stretch downwards, after layout.";
    "transformCenterX" transform_center_x: f32 = 0.5, ALL, Paint, "The pivot, as a share of the width.";
    "transformCenterY" transform_center_y: f32 = 0.5, ALL, Paint, "The pivot, as a share of the height.";
    "clipChildren" clip_children: bool = true, ALL, Paint, "Whether children are cut to its shape.";
    "clipContent" clip_content: bool = true, ALL, Paint, "Whether its text and children are cut to its rectangle.";

    "color" color: Option<Rgba> = None, ALL, Paint, "The colour of its text, border or mark. Children inherit it.";
    "background" background: Option<Rgba> = None, FILLED, Paint, "The colour that fills it.";
    "disabledColor" disabled_color: Option<Rgba> = Some([154, 154, 154, 255]), INTERACTIVE, Paint,
        "Its background while it is disabled.";
    "thickness" thickness: f32 = 0.0, BORDERED, Layout, "The width of its border, in pixels.";
    "borderColor" border_color: Option<Rgba> = None, FILLED, Paint,
        "The colour of its border or its thumb's, in place of `color`.";
    "cornerRadius" corner_radius: f32 = 0.0, ROUNDED, Paint, "Sets the radius of all four corners, in pixels.";
    "cornerRadiusX" corner_radius_x: f32 = 0.0, ROUNDED, Paint, "The radius of the top left corner.";
    "cornerRadiusY" corner_radius_y: f32 = 0.0, ROUNDED, Paint, "The radius of the top right corner.";
    "cornerRadiusZ" corner_radius_z: f32 = 0.0, ROUNDED, Paint, "The radius of the bottom right corner.";
    "cornerRadiusW" corner_radius_w: f32 = 0.0, ROUNDED, Paint, "The radius of the bottom left corner.";
    "arc" arc: f32 = 1.0, &["Ellipse"], Paint, "The share of the outline that is drawn, clockwise from the right.";

    "fontFamily" font_family: Option<Text> = None, ALL, Layout,
        "Names or paths of fonts, with commas between. Children inherit it.";
    "fontSize" font_size: Length = Auto, ALL, Layout, "The size of text. Children inherit it.";
    "fontWeight" font_weight: Option<Weight> = None, ALL, Layout, "The weight of text. Children inherit it.";
    "fontStyle" font_style: Option<Slant> = None, ALL, Layout, "The slant of text. Children inherit it.";
    "text" text: Text = Text::default(), WORDED, Layout, "Its words or its label, always as plain text.";
    "textWrapping" text_wrapping: Wrapping = Wrapping::Clip, TEXT, Layout, "What becomes of a line that is too long.";
    "textHorizontalAlignment" text_horizontal_alignment: Horizontal = Horizontal::Center, TEXT, Paint,
        "The place of each line across it.";
    "textVerticalAlignment" text_vertical_alignment: Vertical = Vertical::Center, TEXT, Paint,
        "The place of the lines down it.";
    "resizeToFit" resize_to_fit: bool = false, TEXT, Layout,
        "Whether its height fits the text, and its width too if the text does not wrap.";
    "forceResizeWidth" force_resize_width: bool = false, TEXT, Layout,
        "Whether `resizeToFit` narrows it to wrapped text too.";
    "lineSpacing" line_spacing: Length = ZERO, TEXT, Layout, "The extra room between lines.";
    "outlineWidth" outline_width: f32 = 0.0, TEXT, Paint, "The width of a line along the letters' edges; half shows.";
    "outlineColor" outline_color: Option<Rgba> = Some(WHITE), TEXT, Paint, "The colour of the letters' outline.";
    "shadowOffsetX" shadow_offset_x: f32 = 0.0, TEXT, Paint, "How far right the text's shadow lies, in pixels.";
    "shadowOffsetY" shadow_offset_y: f32 = 0.0, TEXT, Paint, "How far down the text's shadow lies, in pixels.";
    "shadowColor" shadow_color: Option<Rgba> = Some(BLACK), TEXT, Paint, "The colour of the text's shadow.";
    "underline" underline: bool = false, TEXT, Paint, "Whether a line runs under the text.";
    "lineThrough" line_through: bool = false, TEXT, Paint, "Whether a line runs through the text.";

    "source" source: Option<Text> = None, IMAGE, Layout, "The path of a PNG, JPEG or WebP file.";
    "stretch" stretch: Stretch = Stretch::Fill, IMAGE, Paint, "How the picture fills it.";
    "autoScale" auto_scale: bool = false, IMAGE, Layout, "Whether it takes the size of the whole picture.";
    "sourceLeft" source_left: f32 = 0.0, IMAGE, Layout, "The left of the part of the picture that is shown.";
    "sourceTop" source_top: f32 = 0.0, IMAGE, Layout, "The top of the part that is shown.";
    "sourceWidth" source_width: f32 = 0.0, IMAGE, Layout, "The width of the part that is shown; 0 for all.";
    "sourceHeight" source_height: f32 = 0.0, IMAGE, Layout, "The height of the part that is shown; 0 for all.";
    "cellId" cell_id: i32 = -1, IMAGE, Layout, "The cell of a sprite sheet that is shown, from 0; -1 for none.";
    "cellWidth" cell_width: f32 = 0.0, IMAGE, Layout, "The width of a sprite sheet's cells.";
    "cellHeight" cell_height: f32 = 0.0, IMAGE, Layout, "The height of a sprite sheet's cells.";
    "sliceLeft" slice_left: f32 = 0.0, IMAGE, Paint, "Where a nine-patch's middle starts, from the left.";
    "sliceRight" slice_right: f32 = 0.0, IMAGE, Paint, "Where a nine-patch's middle ends, from the left.";
    "sliceTop" slice_top: f32 = 0.0, IMAGE, Paint, "Where a nine-patch's middle starts, from the top.";
    "sliceBottom" slice_bottom: f32 = 0.0, IMAGE, Paint, "Where a nine-patch's middle ends, from the top.";

    "x1" x1: Length = ZERO, LINE, Layout, "Its start, from its parent's left.";
    "y1" y1: Length = ZERO, LINE, Layout, "Its start, from its parent's top.";
    "x2" x2: Length = ZERO, LINE, Layout, "Its end, from its parent's left.";
    "y2" y2: Length = ZERO, LINE, Layout, "Its end, from its parent's top.";
    "lineWidth" line_width: f32 = 1.0, LINE, Layout, "Its width, in pixels.";
    "dash" dash: Vec<Length> = Vec::new(), LINE, Paint, "The lengths of its dashes and gaps, in turn.";

    "minimum" minimum: f64 = 0.0, SLIDER, Paint, "The lowest value.";
    "maximum" maximum: f64 = 100.0, SLIDER, Paint, "The highest value.";
    "value" value: f64 = 50.0, SLIDER, Paint, "Its value, kept between `minimum` and `maximum`.";
    "step" step: f64 = 0.0, SLIDER, Nothing, "Unless 0, the user can choose only its multiples.";
    "displayThumb" display_thumb: bool = true, SLIDER, Paint, "Whether the thumb is drawn.";
    "displayValueBar" display_value_bar: bool = true, SLIDER, Paint, "Whether the bar is coloured up to the value.";
    "isThumbCircle" is_thumb_circle: bool = false, SLIDER, Paint, "Whether the thumb is round.";
    "isThumbClamped" is_thumb_clamped: bool = false, SLIDER, Paint, "Whether the thumb stays within the bar's ends.";
    "thumbWidth" thumb_width: Length = Pixels(20.0), SLIDER, Paint, "The thumb's size along the bar.";
    "thumbColor" thumb_color: Option<Rgba> = None, SLIDER, Paint, "The thumb's colour, in place of `color`.";
    "barOffset" bar_offset: Length = Pixels(5.0), SLIDER, Paint, "The room on each side of the bar.";
    "isVertical" is_vertical: bool = false, &["Slider", "StackPanel"], Layout, "Whether it runs up and down.";

    "isChecked" is_checked: bool = false, CHECKED, Paint, "Whether it is on.";
    "checkSizeRatio" check_size_ratio: f32 = 0.8, CHECKED, Paint, "The share of the box that its mark fills.";
    "group" group: Text = Text::default(), &["RadioButton"], Nothing, "Checking it unchecks the others of this group.";

    "placeholderText" placeholder_text: Text = Text::default(), INPUT, Layout, "What it shows while it is empty.";
    "placeholderColor" placeholder_color: Option<Rgba> = Some(GRAY), INPUT, Paint, "The placeholder's colour.";
    "focusedBackground" focused_background: Option<Rgba> = Some(BLACK), INPUT, Paint,
        "Its background while it is typed in.";
    "margin" margin: Length = Pixels(10.0), INPUT, Paint, "The room on each side of the text.";

    "spacing" spacing: f32 = 0.0, &["StackPanel", "Grid"], Layout, "The room between children or cells, in pixels.";
    "rows" rows: Vec<Length> = Vec::new(), GRID, Layout,
        "The rows' heights. Percentages share what pixels leave. With none, equal rows are made as needed.";
    "columns" columns: Vec<Length> = Vec::new(), GRID, Layout, "The columns' widths, as for `rows`.";

    "barSize" bar_size: f32 = 20.0, SCROLL, Layout, "The width of the scroll bars, in pixels.";
    "barColor" bar_color: Option<Rgba> = Some(GRAY), SCROLL, Paint, "The colour of the bars' thumbs.";
    "barBackground" bar_background: Option<Rgba> = None, SCROLL, Paint, "The colour behind the bars' thumbs.";
    "horizontalScroll" horizontal_scroll: f32 = 0.0, SCROLL, Paint, "How far right it is scrolled, from 0 to 1.";
    "verticalScroll" vertical_scroll: f32 = 0.0, SCROLL, Paint, "How far down it is scrolled, from 0 to 1.";
}

impl Settings {
    /// Sets a property and those that it stands for, and says whether anything changed.
    pub fn apply(&mut self, property: &Property, data: &Data) -> Result<bool, String> {
        let parts: &[&str] = match property.name {
            "padding" => &["paddingLeft", "paddingRight", "paddingTop", "paddingBottom"],
            "cornerRadius" => &["cornerRadiusX", "cornerRadiusY", "cornerRadiusZ", "cornerRadiusW"],
            _ => &[],
        };
        let parts = parts.iter().filter_map(|&part| PROPERTIES.iter().find(|other| other.name == part));
        std::iter::once(property)
            .chain(parts)
            .try_fold(false, |changed, part| Ok((part.set)(self, data)? | changed))
            .map_err(|cause: String| format!("\"{}\" {cause}", property.name))
    }

    /// A slider's value. It is limited here, so that its limits can be set in any order.
    pub fn slider_value(&self) -> f64 {
        self.value.min(self.maximum).max(self.minimum)
    }

    /// The bytes that count towards a screen's cap on text.
    pub fn text_size(&self) -> usize {
        self.text.len() + self.placeholder_text.len()
    }
}
