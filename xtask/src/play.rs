//! `cargo xtask play`

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{cargo, process};

pub fn run(workspace: &Workspace, flags: &[String]) -> Result<()> {
    let headless = has_flag(flags, "--headless");
    let virtual_display = !headless && !has_display();
    system::ensure(match (headless, virtual_display) {
        (true, _) => &[needs::BUILD],
        (_, true) => &[needs::BUILD, needs::WINDOW, needs::VIRTUAL_DISPLAY],
        _ => &[needs::BUILD, needs::WINDOW],
    })?;

    let player = cargo::build_player(workspace)?;
    let example = workspace.root.join("examples").join("platformer");
    if !virtual_display {
        return process::run(Command::new(player).arg("run").arg(example).args(flags));
    }

    eprintln!("There is no display, so the example plays under Xvfb.");
    let flags = with_screenshot(flags, &workspace.target.join("platformer.png"));
    process::run(
        Command::new("xvfb-run")
            // Some distributions default to 8-bit colour, which has no OpenGL.
            .args(["-a", "-s", "-screen 0 1920x1080x24"])
            .arg(player)
            .arg("run")
            .arg(example)
            .args(&flags),
    )?;
    if let Some(picture) = flag_value(&flags, "--screenshot") {
        eprintln!("The screenshot is in {picture}");
    }
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Adds what it takes to end with a picture, except where the user chose otherwise.
fn with_screenshot(flags: &[String], picture: &Path) -> Vec<String> {
    let defaults =
        [("--frames", "120"), ("--size", "1280x720"), ("--screenshot", &picture.to_string_lossy())];
    let added = defaults
        .into_iter()
        .filter(|(name, _)| !has_flag(flags, name))
        .flat_map(|(name, value)| [name.to_owned(), value.to_owned()]);
    added.chain(flags.iter().cloned()).collect()
}

fn has_flag(flags: &[String], name: &str) -> bool {
    flags.iter().any(|flag| flag.split('=').next() == Some(name))
}

fn flag_value<'a>(flags: &'a [String], name: &str) -> Option<&'a str> {
    let mut words = flags.iter().flat_map(|flag| match flag.split_once('=') {
        Some((key, value)) if key == name => vec![key, value],
        _ => vec![flag.as_str()],
    });
    words.find(|word| *word == name)?;
    words.next()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(flags: &str) -> Vec<String> {
        let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
        with_screenshot(&flags, Path::new("platformer.png"))
    }

    #[test]
    fn takes_a_screenshot_by_default() {
        let flags = completed("");
        assert_eq!(flags.join(" "), "--frames 120 --size 1280x720 --screenshot platformer.png");
        assert_eq!(flag_value(&flags, "--screenshot"), Some("platformer.png"));
    }

    #[test]
    fn the_users_flags_replace_the_defaults() {
        let flags = completed("--frames 3 --screenshot=a=b.png");
        assert_eq!(flags.join(" "), "--size 1280x720 --frames 3 --screenshot=a=b.png");
        assert_eq!(flag_value(&flags, "--screenshot"), Some("a=b.png"));
    }
}
