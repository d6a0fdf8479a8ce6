//! What the live link and the debugger share: a loopback port, a token for it, and framed messages.

mod address;
mod frames;
mod server;

use serde::{Deserialize, Serialize};

pub(crate) use self::address::{Address, AddressFile};
pub(crate) use self::frames::{Caps, Frame, encode, read};
pub(crate) use self::server::{Incoming, Peer, Server};

const PROTOCOL: u32 = 1;

/// How a connection begins and ends.
#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Greeting {
    Hello {
        protocol: u32,
        token: String,
    },
    Welcome {
        protocol: u32,
        answer: String,
        version: String,
    },
    Goodbye {
        reason: String,
    },
    #[serde(other)]
    Other,
}
