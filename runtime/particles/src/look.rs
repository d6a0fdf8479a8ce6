//! What a renderer must know of a system.

use std::sync::Arc;

use moonlet_level::Image;

/// How a system's particles are drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// What each quad shows.
    pub sprite: Sprite,
    /// How it joins what is behind it.
    pub blend: Blend,
    /// Which way it turns.
    pub facing: Facing,
    /// The width and height in pixels of a sprite sheet's cells, which are counted along each row.
    pub sheet: Option<[u32; 2]>,
    /// Whether the particles are carried along with the emitter.
    pub(crate) is_local: bool,
    /// Whether the image's top row is at the quad's bottom. A sheet is flipped whole, before it is cut.
    pub is_flipped: bool,
}

/// The picture on a particle.
#[derive(Clone, Debug, Default)]
pub enum Sprite {
    /// A white disc that fades towards its edge.
    #[default]
    SoftDot,
    /// Plain white.
    Square,
    /// The author's own.
    Image(Arc<Image>),
}

/// How a particle joins what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it, by its alpha.
    #[default]
    Alpha,
    /// Adds its colour times its alpha.
    Add,
    /// Adds its colour, whatever its alpha.
    AddColor,
    /// Multiplies by its colour, which tends to white as alpha falls.
    Multiply,
    /// `Multiply`, and then `Add`.
    MultiplyAdd,
}

/// Which way a particle's quad turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    /// Flat to the screen.
    #[default]
    Camera,
    /// To the camera, but only about the world's Y axis.
    Upright,
    /// To the camera, with its height along its velocity.
    Stretched,
    /// Its normal is its velocity.
    Motion,
}
