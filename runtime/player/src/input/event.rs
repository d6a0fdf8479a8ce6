//! What the player did, in more detail than the game hears it.

use moonlet_sim::{Control, InputEvent};

pub(crate) enum Event {
    /// For the game, unless a tool takes it.
    Device(InputEvent),
    /// A key is still held, and the system repeats it.
    Repeat(Control),
    /// Characters were typed. It follows the event of their key.
    Text(String),
}

impl Event {
    /// The name of the key that went down or repeated.
    pub(crate) fn key(&self) -> Option<&str> {
        match self {
            Self::Device(InputEvent::Down(Control::Key(name))) | Self::Repeat(Control::Key(name)) => {
                Some(name)
            }
            _ => None,
        }
    }
}
