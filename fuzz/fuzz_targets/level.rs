//! Loads a level and checks its bodies.
//!
//! An input is a `.glb`, a `.gltf`, or a manifest followed by a zero byte and its `Main.glb`.

#![no_main]

use moonlet_level::{AssetPath, ComponentRegistry, Files, Level};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = match input.iter().position(|&byte| byte == 0) {
        _ if input.starts_with(b"glTF") => vec![("Main.glb", input)],
        Some(end) => vec![("Main.scene.json", &input[..end]), ("Main.glb", &input[end + 1..])],
        None => vec![("Main.gltf", input)],
    };
    let Ok(path) = AssetPath::new(files[0].0) else { return };
    let files =
        files.iter().filter_map(|(name, bytes)| Some((AssetPath::new(name).ok()?, bytes.to_vec().into())));
    let mut problems = Vec::new();
    if let Some(level) =
        Level::load(&Files::embedded(files), &path, &ComponentRegistry::default(), &mut problems)
    {
        moonlet_sim::check_entities(&level.into(), &mut problems);
    }
    for problem in problems {
        std::hint::black_box(problem.to_string());
    }
});
