//! Reads one input as a `mod.toml`, as a store, and as a mod's zip.

#![no_main]

use moonlet_level::{AssetPath, Files, Store, read_mod};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut problems = Vec::new();
    let folder = Files::embedded(AssetPath::new("mod.toml").map(|path| (path, input.to_vec().into())));
    let archive = Files::archive(std::io::Cursor::new(input.to_vec()), "mod.toml");
    for files in [folder].into_iter().chain(archive) {
        for path in files.list_by_layer("").concat() {
            problems.extend(files.read_text(&path).err().map(|problem| *problem));
        }
        if let Some(package) = read_mod(files, "mods/fuzzed/", &mut problems) {
            moonlet_sim::check_actions(&package, &mut problems);
        }
    }
    if let Ok(store) = Store::parse(&String::from_utf8_lossy(input)) {
        let reread = Store::parse(&store.to_text()).expect("a store that was written can be read");
        assert!(reread.values.keys().eq(store.values.keys()));
    }
    for problem in problems {
        std::hint::black_box(problem.to_string());
    }
});
