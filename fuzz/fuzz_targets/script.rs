//! Checks one text as a Lua script and as a Rhai script, without running it.

#![no_main]

use moonlet_bindings::Checker;
use moonlet_level::{AssetPath, Files, Project};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let paths = ["scripts/Fuzzed.lua", "scripts/Fuzzed.rhai"].into_iter().flat_map(AssetPath::new);
    let project = Project::bare(Files::embedded(paths.map(|path| (path, input.to_vec().into()))));
    let checker = Checker::new(&project, &Default::default());
    checker.check_all_scripts(&project.game);
    for problem in checker.finish() {
        std::hint::black_box(problem.to_string());
    }
});
