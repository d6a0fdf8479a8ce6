//! Turns an input into calls of the script API, and plays them as a mod for a few frames.
//!
//! The first byte picks the language. Each call then takes a byte for the hook and for where its result
//! goes, two for the member, and one for its receiver and for each argument.

#![no_main]

use std::rc::Rc;
use std::sync::LazyLock;

use moonlet_bindings::{Additions, CountingAllocator, editor_files};
use moonlet_level::{AssetPath, ComponentRegistry, Files, Problem, Project, read_mod};
use moonlet_sim::{FIXED_STEP, NoStorage, Observer, Setup, Simulation};

#[global_allocator]
static ALLOCATOR: CountingAllocator<std::alloc::System> = CountingAllocator(std::alloc::System);

const LEVEL: &str = r#"{"prefab": 1, "entities": [
    {"name": "Floor", "primitive": "box", "scale": [9, 1, 9], "components": [{"type": "COLLIDER"}]},
    {"name": "Box", "primitive": "box", "position": [0, 1, 0], "components": [
        {"type": "COLLIDER"}, {"type": "RIGIDBODY"}, {"type": "SCRIPT", "script": "Own"}]},
    {"name": "Part", "parent": "Box", "primitive": "sphere"},
    {"name": "Hero", "position": [2, 2, 0], "components": [{"type": "CHARACTER"}]}]}"#;
const OWN: &str =
    "local S = { n = 1 } function S:OnUpdate() self:Act(1) end function S:Act(n) return n end return S";
const SETTINGS: &str = "name = 'm'\nversion = '1.0.0'\n[settings]\nn = 1\n[actions]\nAct = 'q'";
const HOOKS: [&str; 8] =
    ["OnStart", "OnUpdate", "OnUpdate", "OnFixedUpdate", "OnLateUpdate", "OnMessage", "Act", "OnDestroy"];

/// Written with Lua's `:` for methods, `self`, `nil`, and `<` `>` around a table with keys.
const VALUES: &str = r#"self.r0;self.r1;self.r2;self.r3;self;nil;true;false;0;1;-1;0.5;1e30;1e-30;(0.0/0.0);1e9;"";"n";"Act";"Own";"Box"
    ;"OnUpdate";"Rotator";"Main";"q";"box";"hinge";"dynamic";"kinematic";"position";"COLLIDER";"RIGIDBODY";"CHARACTER";"SCRIPT"
    ;"CONSTRAINT";"CAMERA";"TAG";"../x";"@m/x";vec3(0,0,0);vec3(0,1,0);vec3(1e30,-1,1e-30);vec3(-1,2,0.5);vec2(1,0);quat(0,0,0,1)
    ;quat(1,2,3,4);color(1,0,0);level:ByName("Box");level:ByName("Part");level:ByName("Floor");level:ByName("Hero");level.entities
    ;level:ByName("Box"):GetBehavior("Own");<>;<parent=self.r0>;<name="Box">;<script="Own">;<scale=self.r1>;<position=self.r2>
    ;<tag="Untagged",vars=<>>;<target=self.r3>;<motion="kinematic",trigger=true>"#;
/// A way to come by each kind of receiver that is no global.
const RECEIVERS: [(&str, &str); 21] = [
    ("Behavior", "self"),
    ("Entity", r#"level:ByName("Box")"#),
    ("Timer", r#"self:After(0, "Act")"#),
    ("Inner", "a"),
    ("InputMap", "self.input"),
    ("InputAction", r#"self.input:FindAction("Act")"#),
    ("Body", r#"level:ByName("Box").body"#),
    ("Collider", r#"level:ByName("Box"):AddComponent("COLLIDER")"#),
    ("Joint", r#"level:ByName("Box"):AddComponent("CONSTRAINT", <target=level:ByName("Floor")>)"#),
    ("Character", r#"level:ByName("Hero").character"#),
    ("Camera", "level:SpawnCamera().camera"),
    ("Light", r#"level:SpawnLight("spot").light"#),
    ("Material", r#"level:ByName("Box").material"#),
    ("Particles", "level:SpawnParticles(<>, vec3(0,0,0))"),
    ("Label", r#"level:SpawnEmpty():AddComponent("MSDF_TEXT")"#),
    ("Control", "gui:Show()"),
    ("GameState", "game.baseState"),
    ("Vec3", "vec3(1,2,3)"),
    ("Vec2", "vec2(1,2)"),
    ("Quat", "quat(0,0,0,1)"),
    ("Color", "color(1,1,1)"),
];

struct Member {
    receiver: String,
    name: String,
    /// A property has none.
    parameters: Option<usize>,
}

/// Read from the editor types, so that a new member is fuzzed without being listed here.
static MEMBERS: LazyLock<Vec<Member>> = LazyLock::new(|| {
    let (mut members, mut receiver) = (Vec::new(), None);
    for line in editor_files(&Default::default(), None)[0].1.lines() {
        if let Some(class) = line.strip_prefix("declare extern type ").and_then(|rest| rest.split(' ').next())
        {
            receiver = Some(
                RECEIVERS.iter().find(|it| it.0 == class).map_or(class.to_lowercase(), |it| it.1.to_owned()),
            );
        }
        receiver = receiver.filter(|_| line != "end");
        let Some((receiver, member)) = receiver.clone().zip(line.strip_prefix("    ")) else { continue };
        let name =
            member.trim_start_matches("function ").split(['(', ':']).next().unwrap_or_default().to_owned();
        let outside_tables = member.split(['{', '}']).step_by(2).collect::<String>();
        let parameters = member.starts_with("function ").then(|| outside_tables.matches(',').count());
        members.extend(name.starts_with(char::is_alphabetic).then_some(Member {
            receiver,
            name,
            parameters,
        }));
    }
    members
});

fn in_language(expression: &str, is_lua: bool) -> String {
    let swaps: &[_] = if is_lua {
        &[("<", "{"), (">", "}")]
    } else {
        &[(":", "."), ("=", ":"), ("<", "#{"), (">", "}"), ("self", "this"), ("nil", "()")]
    };
    swaps.iter().fold(expression.trim().to_owned(), |text, (from, to)| text.replace(from, to))
}

fn program(bytes: &mut impl Iterator<Item = usize>, is_lua: bool) -> String {
    let (values, mut bodies) =
        (Vec::from_iter(VALUES.split(';').map(|it| in_language(it, is_lua))), HOOKS.map(|_| String::new()));
    let mut add_call = || {
        let (place, member) = (bytes.next()?, &MEMBERS[(bytes.next()? << 8 | bytes.next()?) % MEMBERS.len()]);
        let receiver = values.get(bytes.next()?).filter(|it| it.contains(['.', '('])).cloned();
        let receiver = receiver.unwrap_or_else(|| in_language(&member.receiver, is_lua));
        let mut value = || Some(values[bytes.next()? % values.len()].as_str());
        let (result, name) = (&values[place / 8 % 4], &member.name);
        let statement = match member.parameters {
            Some(count) => {
                let arguments = (0..count).map(|_| value()).collect::<Option<Vec<_>>>()?;
                format!("{result} = it{}{name}({})", if is_lua { ':' } else { '.' }, arguments.join(", "))
            }
            None if place >= 128 => format!("it.{name} = {}", value()?),
            None => format!("{result} = it.{name}"),
        };
        let hook = HOOKS.iter().position(|hook| *hook == HOOKS[place % HOOKS.len()])?;
        bodies[hook] += &match is_lua {
            true => format!("pcall(function() local it = {receiver}; {statement} end)\n"),
            false => format!("try {{ let it = {receiver}; {statement}; }} catch {{}}\n"),
        };
        Some(())
    };
    while add_call().is_some() {}
    let hooks = HOOKS.iter().zip(bodies).filter(|(hook, body)| **hook == "Act" || !body.is_empty());
    match is_lua {
        true => format!(
            "local S = {{}}\n{}return S",
            String::from_iter(hooks.map(|(hook, body)| format!("function S:{hook}(_, a)\n{body}end\n")))
        ),
        false => hooks.map(|(hook, body)| format!("fn {hook}(first, a) {{\n{body}}}\n")).collect(),
    }
}

struct Listener;

impl Observer for Listener {
    fn print(&self, _line: &str) {}

    fn problem(&self, problem: Problem) {
        assert!(!problem.message.contains("Rhai could not go on"), "{problem}");
        assert_ne!(problem.code, "syntax-error", "{problem}");
    }
}

fn files(files: &[(&str, &str)]) -> Files {
    Files::embedded(
        files.iter().map(|(path, text)| (AssetPath::new(path).unwrap(), text.as_bytes().to_vec().into())),
    )
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bytes = &mut input.iter().map(|&byte| usize::from(byte));
    let is_lua = bytes.next().is_some_and(|byte| byte % 4 > 0);
    let main = (if is_lua { "main.lua" } else { "main.rhai" }, &*program(bytes, is_lua));

    let (mut problems, registry) = (Vec::new(), ComponentRegistry::default());
    let mut project = Project::bare(files(&[("Main.scene.json", LEVEL), ("scripts/Own.lua", OWN)]));
    project.level = AssetPath::new("Main.scene.json").unwrap();
    project.mods.extend(read_mod(files(&[("mod.toml", SETTINGS), main]), "mods/m/", &mut problems));
    let budgets = &mut project.budgets;
    (budgets.entities, budgets.colliders, budgets.timers, budgets.messages, budgets.load_ms) =
        (200, 50, 200, 200, 250);
    let level = project.first_level(&registry, &mut problems).unwrap();
    assert_eq!(problems, []);

    let setup = Setup {
        project: project.clone(),
        level,
        registry,
        seed: 0,
        observer: Rc::new(Listener),
        storage: Box::new(NoStorage),
    };
    let simulation = Simulation::new(setup, Additions::default().script_host());
    simulation.start();
    (0..3).for_each(|_| simulation.step(FIXED_STEP, &[]));
    // Taking the mod out undoes whatever it has done.
    project.mods.clear();
    simulation.reload((project, Vec::new()), &[], &|_| true);
    simulation.step(FIXED_STEP, &[]);
    simulation.stop();
});
