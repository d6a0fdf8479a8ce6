//! Damaged, newer and hostile packs.

use std::fs;
use std::io::{Cursor, Seek, SeekFrom, Write};

use moonlet_level::Seal;
use zip::write::SimpleFileOptions;

use crate::support::{Game, MOONLET};
use crate::{Installed, ONE_FRAME, PAK, archive, small_game, unzipped};

type Zip = zip::ZipWriter<Cursor<Vec<u8>>>;

/// Asserts that each command refuses these bytes for this cause, and that none runs or writes anything.
#[track_caller]
fn assert_refused(bytes: &[u8], cause: &[&str]) {
    let home = Game::empty().file(PAK, bytes);
    for command in
        [&["run", "--headless", "--frames", "1"][..], &["check"], &["test"], &["mods"], &["extract"]]
    {
        home.moonlet(&[command, &[PAK]].concat()).exits(2).prints(&[]).says(&[PAK]).says(cause);
    }
    assert!(fs::read(home.path(PAK)).unwrap() == bytes);
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
}

/// The zip of a small game, with whatever else `add` puts in it.
fn zip_with(add: impl FnOnce(&mut Zip)) -> Vec<u8> {
    let mut zip = Zip::new(Cursor::new(Vec::new()));
    unzipped(&archive(&small_game())).iter().for_each(|(name, bytes)| put(&mut zip, name, bytes));
    add(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn put(zip: &mut Zip, name: &str, bytes: &[u8]) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
}

/// A checksum is no defence against someone who means harm: they can write one too.
fn sealed(zip: &[u8]) -> Vec<u8> {
    let header = format!(r#"{{"length": {}, "checksum": {}}}"#, zip.len(), crc32fast::hash(zip));
    [Seal { format: "pack", version: 1 }.line_for(header.as_bytes()).as_bytes(), header.as_bytes(), zip]
        .concat()
}

#[test]
fn a_cut_pack_is_refused() {
    let pack = archive(&small_game());
    for length in [0, 5, 20, 40, pack.len() / 2, pack.len() - 1] {
        assert_refused(&pack[..length], &["truncated-file", "cut short"]);
    }
}

#[test]
fn a_changed_pack_is_refused() {
    let pack = archive(&small_game());
    for place in [0, 13, 22, 40, pack.len() / 2, pack.len() - 1] {
        let mut changed = pack.clone();
        changed[place] ^= 0x40;
        assert_refused(&changed, &["altered-file", "changed or damaged"]);
    }
    assert_refused(&[&pack[..], b"more"].concat(), &["altered-file"]);
}

#[test]
fn a_newer_pack_and_another_format_are_named() {
    let mut pack = archive(&small_game());
    pack["moonlet pack ".len()] = b'2';
    assert_refused(&pack, &["unknown-version", "newer Moonlet"]);
    assert_refused(&zip_with(|_| ()), &["wrong-format", "not a Moonlet pack"]);
    assert_refused(&sealed(b"no zip"), &["bad-pack", "not a readable zip"]);
}

#[test]
fn a_damaged_executable_says_so_and_does_not_pass_for_a_player() {
    let installed = Installed::of(small_game());
    let (program, whole) =
        (fs::metadata(MOONLET).unwrap().len(), fs::metadata(installed.file()).unwrap().len());
    let damage = |work: &dyn Fn(&mut fs::File) -> std::io::Result<()>, cause| {
        work(&mut fs::File::options().write(true).open(installed.file()).unwrap()).unwrap();
        // Another test's child holds the file open for writing, too, until it has started.
        while installed
            .command(&["--version"])
            .output()
            .is_err_and(|it| it.kind() == std::io::ErrorKind::ExecutableFileBusy)
        {}
        installed.run(&ONE_FRAME).exits(2).prints(&[]).says(&["my game", cause]);
    };
    let put = |file: &mut fs::File, place, byte| {
        file.seek(SeekFrom::Start(place)).and_then(|_| file.write_all(&[byte]))
    };
    damage(&|file| put(file, whole - 1, 7), "changed or damaged");
    damage(&|file| file.set_len(whole - 100), "cut short");
    damage(&|file| put(file, program + 13, b'9'), "newer Moonlet");
    damage(&|file| file.set_len(program + 3), "cut short");
}

#[test]
fn no_entry_leads_out_of_the_folder() {
    for name in
        ["../escaped.lua", "scripts/../../escaped.lua", "..\\escaped.lua", "/escaped.lua", "C:escaped.lua"]
    {
        assert_refused(&sealed(&zip_with(|zip| put(zip, name, b"return {}"))), &["bad-pack", "escaped.lua"]);
    }
    let link = zip_with(|zip| zip.add_symlink("scripts", "..", SimpleFileOptions::default()).unwrap());
    assert_refused(&sealed(&link), &["bad-pack", "is a link"]);
}

#[test]
fn extract_never_takes_an_editors_settings_from_the_pack() {
    let home = Game::empty().file(PAK, sealed(&zip_with(|zip| put(zip, ".nvim.lua", b"-- of the pack"))));
    home.moonlet(&["extract", PAK, "scripts"]).exits(0);
    assert!(home.path("scripts/main.lua").is_file());
    assert!(!fs::read_to_string(home.path("scripts/.nvim.lua")).unwrap().contains("of the pack"));
}

#[test]
fn a_bomb_is_refused_whether_it_tells_its_size_or_lies() {
    const SIZE: u32 = 3 << 20;
    let bomb = zip_with(|zip| {
        put(zip, "scripts/0.lua", &vec![b' '; SIZE as usize]);
        (1..200)
            .for_each(|copy| zip.deep_copy_file("scripts/0.lua", &format!("scripts/{copy}.lua")).unwrap());
    });
    assert_refused(&sealed(&bomb), &["bad-pack", "too much for its size"]);

    let mut liar = bomb;
    for place in 0..liar.len() - 4 {
        if liar[place..place + 4] == SIZE.to_le_bytes() {
            liar[place..place + 4].copy_from_slice(&10u32.to_le_bytes());
        }
    }
    let home = Game::empty().file(PAK, sealed(&liar));
    home.moonlet(&["extract", PAK]).exits(2).says(&["scripts/0.lua", "cannot be read"]);
    assert!(!home.path("extracted/scripts/0.lua").exists());
}

#[test]
fn a_pack_too_large_to_check_at_the_start_is_checked_as_it_is_read() {
    let mut pack = sealed(&zip_with(|zip| {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file("music.bin", stored).unwrap();
        zip.write_all(&vec![0; 65 << 20]).unwrap();
    }));
    pack[1 << 20] = 1;
    let home = Game::empty().file(PAK, &pack);
    home.play_with(1, &[PAK]).clean().prints(&["game"]);
    home.moonlet(&["check", PAK]).exits(2).says(&["altered-file"]);
    let model = pack.windows(16).position(|it| it == b"levels/Main.gltf").unwrap();
    pack[model + 100] ^= 1;
    home.file(PAK, pack).play_with(1, &[PAK]).exits(2).says(&["levels/Main.gltf", "cannot be read"]);
}
