//! `--player`. The other systems' players are only headers here, laid out as their specifications say.

use std::fs;
use std::path::Path;

use crate::support::{MOONLET, Outcome};
use crate::{Installed, ONE_FRAME, archive, small_game, starting};

const LENGTH: usize = 1024;

/// The copy is made by another process: one of ours could hand the open file to a child, and then it would not start.
pub fn copy_player(to: &Path) {
    if cfg!(windows) {
        fs::copy(MOONLET, to).unwrap();
    } else {
        assert!(std::process::Command::new("cp").arg(MOONLET).arg(to).status().unwrap().success());
    }
}

fn program(fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mark = concat!("This is the Moonlet player ", env!("CARGO_PKG_VERSION"), ".\n");
    let mut bytes = vec![0; LENGTH];
    for (place, field) in fields.iter().chain(&[(600, mark.as_bytes())]) {
        bytes[*place..][..field.len()].copy_from_slice(field);
    }
    bytes
}

/// One section of 512 bytes at 512, after an optional header of 240.
fn windows() -> Vec<u8> {
    let section = 0x80 + 24 + 240;
    program(&[
        (0, b"MZ"),
        (0x3c, &[0x80]),
        (0x80, b"PE"),
        (0x86, &[1]),
        (0x94, &[240]),
        (section + 16, &[0, 2, 0, 0, 0, 2]),
    ])
}

/// One `LC_SEGMENT_64` of 512 bytes at 512.
fn mac() -> Vec<u8> {
    program(&[
        (0, &[0xcf, 0xfa, 0xed, 0xfe]),
        (16, &[1]),
        (32, &[0x19, 0, 0, 0, 72]),
        (72, &[0, 2]),
        (80, &[0, 2]),
    ])
}

/// One program of 512 bytes at 512.
fn universal() -> Vec<u8> {
    program(&[(0, &[0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 1]), (16, &[0, 0, 2, 0, 0, 0, 2, 0])])
}

#[test]
fn another_systems_player_is_kept_whole_with_the_pack_after_it() {
    let pack = archive(&small_game());
    for (player, output, remark) in [
        (windows(), "game.exe", "Packed"),
        (windows(), "game", "ends in .exe"),
        (mac(), "game", "cannot sign"),
        (universal(), "game", "cannot sign"),
    ] {
        let game = small_game().file("player", &player);
        game.moonlet(&["pack", "-o", output, "--player", "player"]).exits(0).says(&[remark]);
        let packed = fs::read(game.path(output)).unwrap();
        assert!(packed == [&player[..], &pack].concat());
        let signed = game.file("signed", [&packed[..], b"a signature"].concat());
        signed.play_with(1, &["signed"]).clean().prints(&["game"]);
    }
}

#[test]
fn a_packed_game_as_the_player_loses_its_own_pack() {
    let first = Installed::of(small_game());
    let game = small_game().file("main.lua", starting("print('second')"));
    game.moonlet(&["pack", "-o", "second.exe", "--player", first.file().to_str().unwrap()])
        .exits(0)
        .says(if cfg!(windows) { &[] } else { &["will not start on Windows"] });
    let expected = [fs::read(MOONLET).unwrap(), archive(&game)].concat();
    assert!(fs::read(game.path("second.exe")).unwrap() == expected);
    Outcome::of(&mut game.command_of(&game.path("second.exe"), &ONE_FRAME)).clean().prints(&["second"]);
}

#[test]
fn what_is_no_player_is_refused() {
    let mut stranger = windows();
    stranger[600..].fill(0);
    for (player, cause) in [
        (b"#!/bin/sh\n".to_vec(), "not a 64-bit program"),
        (windows()[..900].to_vec(), "cut short"),
        (stranger, "not a player of Moonlet"),
        ([windows(), b"a signature".to_vec()].concat(), "unsigned"),
    ] {
        let game = small_game().file("player", player);
        game.moonlet(&["pack", "-o", "game.exe", "--player", "player"]).exits(2).says(&["bad-player", cause]);
        assert!(!game.path("game.exe").exists());
    }
    let game = small_game().file("player", windows());
    game.moonlet(&["pack", "-o", "game.exe", "--player", "absent"]).exits(2).says(&["absent"]);
    game.moonlet(&["pack", "-o", "a.moonpak", "--player", "player"]).exits(2).says(&["holds no player"]);
    game.moonlet(&["pack", "-o", "player", "--player", "player"]).exits(2).says(&["not written over"]);
}
