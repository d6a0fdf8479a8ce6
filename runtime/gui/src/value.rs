//! The types of properties, and their forms as plain data.

use moonlet_level::{Color, Data, Text, did_you_mean};

/// The largest size of a number or a length. Beyond it, `f32` loses parts of pixels.
pub(crate) const MAX_NUMBER: f32 = 1e6;
/// The most bytes in one text.
pub(crate) const MAX_TEXT: usize = 16_384;
/// The most rows or columns of a grid.
pub(crate) const MAX_TRACKS: usize = 1024;

/// What a property holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    /// True or false.
    Bool,
    /// A finite number.
    Number,
    /// A number of pixels, `"12px"`, `"50%"` or `"auto"`.
    Length,
    /// A colour, CSS text, or nil for none.
    Color,
    /// Text, or a number to write out.
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A list of lengths.
    Lengths,
}

pub(crate) trait Value: Sized {
    const KIND: PropertyKind;
    fn from_data(data: &Data) -> Result<Self, String>;
    fn to_data(&self) -> Data;
}

/// The start of a text that may be of any length.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(80).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn expected(what: &str, found: &Data) -> String {
    let found = match found {
        Data::Nil => "nil".to_owned(),
        Data::Float(number) => number.to_string(),
        other => other.to_string(),
    };
    format!("must be {what}, not {}", excerpt(&found))
}

impl Value for bool {
    const KIND: PropertyKind = PropertyKind::Bool;

    fn from_data(data: &Data) -> Result<Self, String> {
        data.as_bool().ok_or_else(|| expected("true or false", data))
    }

    fn to_data(&self) -> Data {
        Data::Bool(*self)
    }
}

impl Value for f64 {
    const KIND: PropertyKind = PropertyKind::Number;

    fn from_data(data: &Data) -> Result<Self, String> {
        let number = data.as_number().filter(|number| number.is_finite());
        number.map(|number| number.clamp(-1e15, 1e15)).ok_or_else(|| expected("a number", data))
    }

    fn to_data(&self) -> Data {
        Data::Float(*self)
    }
}

impl Value for f32 {
    const KIND: PropertyKind = PropertyKind::Number;

    fn from_data(data: &Data) -> Result<Self, String> {
        Ok((f64::from_data(data)? as f32).clamp(-MAX_NUMBER, MAX_NUMBER))
    }

    /// By way of its shortest decimal, so that 0.1 comes back as 0.1.
    fn to_data(&self) -> Data {
        Data::Float(self.to_string().parse().unwrap_or_default())
    }
}

impl Value for i32 {
    const KIND: PropertyKind = PropertyKind::Number;

    fn from_data(data: &Data) -> Result<Self, String> {
        Ok(f32::from_data(data)? as i32)
    }

    fn to_data(&self) -> Data {
        Data::Int((*self).into())
    }
}

impl Value for Text {
    const KIND: PropertyKind = PropertyKind::Text;

    fn from_data(data: &Data) -> Result<Self, String> {
        match data {
            Data::Text(text) if text.len() > MAX_TEXT => Err(format!("may hold at most {MAX_TEXT} bytes")),
            Data::Text(text) => Ok(text.clone()),
            Data::Int(number) => Ok(number.to_string().into()),
            Data::Float(number) => Ok(number.to_string().into()),
            other => Err(expected("text", other)),
        }
    }

    fn to_data(&self) -> Data {
        Data::Text(self.clone())
    }
}

/// Nothing stands for a value that is inherited, worked out or absent.
impl<T: Value> Value for Option<T> {
    const KIND: PropertyKind = T::KIND;

    fn from_data(data: &Data) -> Result<Self, String> {
        let is_blank = data.is_nil() || data.as_text().is_some_and(|text| text.is_empty());
        if is_blank { Ok(None) } else { T::from_data(data).map(Some) }
    }

    fn to_data(&self) -> Data {
        self.as_ref().map_or(Data::Nil, T::to_data)
    }
}

/// sRGB with straight alpha.
pub(crate) type Rgba = [u8; 4];

impl Value for Rgba {
    const KIND: PropertyKind = PropertyKind::Color;

    fn from_data(data: &Data) -> Result<Self, String> {
        let color = match data {
            Data::Color(Color { r, g, b, a }) => {
                Some(csscolorparser::Color::from_linear_rgba(*r, *g, *b, *a))
            }
            // Colours can nest, and the parser recurses.
            Data::Text(text) if text.len() <= 100 => csscolorparser::parse(text).ok(),
            _ => None,
        };
        color.map(|color| color.to_rgba8()).ok_or_else(|| expected("a colour such as \"#ff8800\"", data))
    }

    fn to_data(&self) -> Data {
        let [r, g, b, a] = *self;
        Data::Color(Color::from_array(csscolorparser::Color::from_rgba8(r, g, b, a).to_linear_rgba()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Pixels(f32),
    Percent(f32),
    /// That of the content, or for a font's size that of the parent.
    Auto,
}

impl Value for Length {
    const KIND: PropertyKind = PropertyKind::Length;

    fn from_data(data: &Data) -> Result<Self, String> {
        let number = |text: &str| f32::from_data(&Data::Float(text.trim().parse().ok()?)).ok();
        let length = match data.as_text().map(|text| text.trim()) {
            None => f32::from_data(data).ok().map(Self::Pixels),
            Some("auto") => Some(Self::Auto),
            Some(text) => match text.strip_suffix('%') {
                Some(percent) => number(percent).map(Self::Percent),
                None => number(text.strip_suffix("px").unwrap_or(text)).map(Self::Pixels),
            },
        };
        length.ok_or_else(|| expected("a length such as 12, \"12px\" or \"50%\"", data))
    }

    fn to_data(&self) -> Data {
        match self {
            Self::Pixels(pixels) => pixels.to_data(),
            Self::Percent(percent) => Data::Text(format!("{percent}%").into()),
            Self::Auto => Data::Text("auto".into()),
        }
    }
}

impl Value for Vec<Length> {
    const KIND: PropertyKind = PropertyKind::Lengths;

    fn from_data(data: &Data) -> Result<Self, String> {
        let items = list(data)?;
        if items.len() > MAX_TRACKS {
            return Err(format!("may hold at most {MAX_TRACKS} lengths"));
        }
        items.iter().map(Length::from_data).collect()
    }

    fn to_data(&self) -> Data {
        Data::List(self.iter().map(Length::to_data).collect())
    }
}

/// The items of a list. Lua cannot tell an empty one from an empty table.
pub(crate) fn list(data: &Data) -> Result<&[Data], String> {
    match data {
        Data::List(items) => Ok(items),
        Data::Table(entries) if entries.is_empty() => Ok(&[]),
        other => Err(expected("a list", other)),
    }
}

/// A hint to append to a message.
pub(crate) fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(name, candidates).map_or_else(String::new, |hint| format!(": {hint}"))
}

/// The words are in the order of the numbers that stand for them in files.
macro_rules! choices {
    ($($name:ident { $($variant:ident = $word:literal),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),* }

        impl Value for $name {
            const KIND: PropertyKind = PropertyKind::Choice(&[$($word),*]);

            fn from_data(data: &Data) -> Result<Self, String> {
                match data.as_text().map(|text| &**text) {
                    $(Some($word) => Ok(Self::$variant),)*
                    _ => Err(expected(&format!("one of {}", [$(stringify!($word)),*].join(", ")), data)),
                }
            }

            fn to_data(&self) -> Data {
                Data::Text(match self { $(Self::$variant => $word),* }.into())
            }
        }
    )*};
}

choices! {
    Horizontal { Left = "left", Right = "right", Center = "center" }
    Vertical { Top = "top", Bottom = "bottom", Center = "center" }
    Wrapping { Clip = "clip", Wrap = "wrap", Ellipsis = "ellipsis", WrapEllipsis = "wrapEllipsis" }
    Stretch { None = "none", Fill = "fill", Uniform = "uniform", Extend = "extend", NinePatch = "ninePatch" }
    Weight { Normal = "normal", Bold = "bold" }
    Slant { Normal = "normal", Italic = "italic" }
}

/// The share of the spare room that lies before an aligned thing.
pub(crate) fn alignment(horizontal: Horizontal, vertical: Vertical) -> glam::Vec2 {
    let shares = [0.0, 1.0, 0.5];
    glam::Vec2::new(shares[horizontal as usize], shares[vertical as usize])
}
