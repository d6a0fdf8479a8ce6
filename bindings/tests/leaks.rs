//! Games that make and destroy things for ever must come to hold no more memory. `cargo xtask bench --soak` plays far longer.

#![allow(clippy::unwrap_used, clippy::panic, unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

use moonlet_bindings::Additions;
use moonlet_level::{AssetPath, ComponentRegistry, Files, Level, Problem, Project};
use moonlet_sim::{FIXED_STEP, NoStorage, Observer, Setup, Simulation};

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

struct Scales;

#[global_allocator]
static ALLOCATOR: Scales = Scales;

// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Scales {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }
}

struct Strict;

impl Observer for Strict {
    fn print(&self, _line: &str) {}

    fn problem(&self, problem: Problem) {
        panic!("{problem}");
    }
}

/// By how many bytes the second `frames` of a game with this `main.lua` end above the first.
fn growth(main: &'static str, frames: u32) -> isize {
    let path = |name| AssetPath::new(name).unwrap();
    let files = [
        ("main.lua", main),
        ("scripts/Bat.lua", "return { Flap = function() end }"),
        ("Main.scene.json", r#"{"prefab": 1, "entities": []}"#),
    ];
    let files = Files::embedded(files.map(|(name, text)| (path(name), text.as_bytes().into())));
    let (registry, storage) = (ComponentRegistry::default(), Box::new(NoStorage));
    let level = Level::load(&files, &path("Main.scene.json"), &registry, &mut Vec::new()).unwrap();
    let mut project = Project::bare(files);
    (project.budgets.call_ms, project.budgets.frame_ms) = (60_000, 60_000);
    let setup = Setup { project, level, registry, seed: 0, observer: Rc::new(Strict), storage };
    let simulation = Simulation::new(setup, Additions::default().script_host());
    simulation.start();
    let [first, second] = [(); 2].map(|()| {
        (0..frames).for_each(|_| simulation.step(FIXED_STEP, &[]));
        simulation.scripts().collect_garbage(moonlet_sim::PackageId::GAME);
        HELD.get()
    });
    assert!(!simulation.world().entities().is_empty(), "the script has not run");
    second - first
}

#[test]
fn bodies_that_replace_each_other_leave_nothing_and_the_rest_stay_put() {
    let main = "
        local Main = { crates = {} }
        function Main:OnStart()
            level:SpawnPrimitive('box', { motion = 'static' }).scale = vec3(100, 1, 100)
            self.sleeper = level:SpawnPrimitive('box', { position = vec3(-5, 1, 0) })
            self.hopper = level:SpawnPrimitive('sphere', { position = vec3(-10, 1, 0) })
        end
        function Main:OnUpdate()
            for index = 1, 20 do
                if self.crates[index] then self.crates[index]:Destroy() end
                self.crates[index] = level:SpawnPrimitive('box', { position = vec3(2 * index, 1, 0) })
            end
            if time.frame % 40 == 0 then self.hopper.body.velocity = vec3(0, 3, 0) end
            assert(self.hopper.position.y > 0.9 and math.abs(self.sleeper.position.y - 1) < 0.02)
            assert(physics:Raycast(vec3(-5, 9, 0), vec3(0, -1, 0), 20).entity == self.sleeper)
        end
        return Main";
    let bytes = growth(main, 200);
    assert!(bytes < 50_000, "{bytes}");
}

#[test]
fn entities_that_are_renamed_and_wrapped_leave_nothing() {
    let main = "
        local Main = { bat = level:SpawnEmpty() }
        function Main:OnUpdate()
            self.bat:Destroy()
            assert(time.frame == 1 or self.bat.name == 'Bat' and self.bat.tag == 'Enemy' and not self.wrapper.pending)
            self.bat = level:SpawnEmpty()
            self.bat.name, self.bat.tag = 'Bat', 'Enemy'
            self.wrapper = mods:Wrap(self.bat:AddComponent('SCRIPT', { script = 'Bat' }), 'Flap', function() end)
            assert(self.wrapper.pending)
        end
        return Main";
    let bytes = growth(main, 500);
    assert!(bytes < 50_000, "{bytes}");
}
