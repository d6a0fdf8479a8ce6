//! The debugger, driven by VS Code's own client. The cases are in the JavaScript files beside this one.

#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::json;
use support::{Game, MOONLET, repository, scripted};

#[test]
fn lua() {
    run_cases("lua.test.js");
}

#[test]
fn rhai() {
    run_cases("rhai.test.js");
}

#[test]
fn connections() {
    run_cases("connections.test.js");
}

#[test]
fn sources() {
    run_cases("sources.test.js");
}

fn run_cases(file: &str) {
    let packages = Path::new(MOONLET).with_file_name("../node/node_modules");
    assert!(packages.is_dir(), "`cargo xtask test` installs the client that these tests use");
    let level =
        Game::new(json!([scripted("Bell", "Bell"), scripted("Hero", "Hero"), scripted("Wheel", "Rotator")]));
    let mut node = Command::new("node");
    node.arg(repository().join("tests/debugger").join(file)).env("NODE_PATH", packages);
    let output =
        node.env("MOONLET", MOONLET).env("LEVELS", level.path("levels")).output().expect("Node is missing");
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{stdout}\n{stderr}");
}
