//! Makes sure that the system has what a task needs.

pub mod apt;
pub mod needs;
mod probe;

use anyhow::{Result, bail};

use self::needs::Need;
use self::probe::Probe;

/// Installs what is missing on Debian and Ubuntu. Elsewhere, fails and names it.
pub fn ensure(groups: &[&[Need]]) -> Result<()> {
    let missing = missing(groups, Probe::passes);
    if missing.is_empty() {
        return Ok(());
    }
    if !apt::is_present() {
        bail!(advice(&missing));
    }
    let packages: Vec<_> = missing.iter().map(|need| need.package).collect();
    apt::install(&packages)
}

fn missing(groups: &[&[Need]], passes: impl Fn(Probe) -> bool) -> Vec<Need> {
    let mut needs = groups.concat();
    needs.sort_by_key(|need| need.package);
    needs.dedup();
    needs.retain(|need| !passes(need.probe));
    needs
}

fn advice(missing: &[Need]) -> String {
    let lines: String =
        missing.iter().map(|need| format!("\n  {} (Debian calls it {})", need.probe, need.package)).collect();
    format!("install these with your system's package manager, then try again:{lines}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_only_what_is_missing_and_only_once() {
        let absent = [Probe::Library("libGL.so.1"), Probe::Headers("alsa")];
        let groups = [needs::BUILD, needs::WINDOW, needs::BLENDER];
        let missing = missing(&groups, |probe| !absent.contains(&probe));
        assert_eq!(
            advice(&missing),
            "install these with your system's package manager, then try again:\n  \
             the development files of alsa (Debian calls it libasound2-dev)\n  \
             the library libGL.so.1 (Debian calls it libgl1)"
        );
    }
}
