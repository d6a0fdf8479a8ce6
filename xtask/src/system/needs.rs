//! What each kind of work needs from the system.

use super::probe::Probe::{self, Compiler, Headers, Library, LinuxProgram, Program};

#[derive(Clone, Copy, PartialEq)]
pub struct Need {
    /// The name on Debian and Ubuntu.
    pub package: &'static str,
    pub probe: Probe,
}

/// Luau is written in C++; sound and gamepads link to ALSA and udev.
pub const BUILD: &[Need] = &[
    need("g++", Compiler),
    need("pkg-config", LinuxProgram("pkg-config")),
    need("libasound2-dev", Headers("alsa")),
    need("libudev-dev", Headers("libudev")),
];

/// Loaded when a window opens, so a build succeeds without them.
pub const WINDOW: &[Need] = &[
    need("libegl1", Library("libEGL.so.1")),
    need("libgl1", Library("libGL.so.1")),
    need("libwayland-client0", Library("libwayland-client.so.0")),
    need("libwayland-egl1", Library("libwayland-egl.so.1")),
    need("libx11-6", Library("libX11.so.6")),
    need("libx11-xcb1", Library("libX11-xcb.so.1")),
    need("libxcursor1", Library("libXcursor.so.1")),
    need("libxi6", Library("libXi.so.6")),
    need("libxkbcommon-x11-0", Library("libxkbcommon-x11.so.0")),
    need("libxrandr2", Library("libXrandr.so.2")),
];

/// An X server in memory. Mesa's GLX brings the software renderer with it.
pub const VIRTUAL_DISPLAY: &[Need] = &[
    need("xvfb", LinuxProgram("xvfb-run")),
    need("xauth", LinuxProgram("xauth")),
    need("libglx-mesa0", Library("libGLX_mesa.so.0")),
];

pub const WINDOW_TESTS: &[Need] = &[need("xdotool", LinuxProgram("xdotool"))];

pub const DEBUGGER_TESTS: &[Need] = &[need("nodejs", Program("node")), need("npm", LinuxProgram("npm"))];

/// `bpy` links to these even though it opens no window.
pub const BLENDER: &[Need] = &[
    need("libgl1", Library("libGL.so.1")),
    need("libsm6", Library("libSM.so.6")),
    need("libxfixes3", Library("libXfixes.so.3")),
    need("libxi6", Library("libXi.so.6")),
    need("libxkbcommon0", Library("libxkbcommon.so.0")),
    need("libxrender1", Library("libXrender.so.1")),
    need("libxxf86vm1", Library("libXxf86vm.so.1")),
];

pub const LINT: &[Need] = &[need("git", Program("git"))];

const fn need(package: &'static str, probe: Probe) -> Need {
    Need { package, probe }
}
