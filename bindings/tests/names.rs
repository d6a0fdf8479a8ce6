//! `check` finds unknown globals and members. Each line that should be reported says how, after `!!`.

#![allow(clippy::unwrap_used)]

use std::path::Path;

use moonlet_bindings::Checker;
use moonlet_level::{AssetPath, Files, Problem, Project};

fn problems_in(files: &Files) -> Vec<Problem> {
    let project = Project::bare(files.clone());
    let checker = Checker::new(&project, &Default::default());
    checker.check_all_scripts(&project.game);
    checker.finish()
}

/// A mark is a severity and a code, and then perhaps some words of the message or the hint.
#[track_caller]
fn check(scripts: &[(&str, &str)]) {
    let path = |name| AssetPath::new(&format!("scripts/{name}")).unwrap();
    let files = scripts.iter().map(|(name, text)| (path(name), text.as_bytes().to_vec().into()));
    let mut problems = problems_in(&Files::embedded(files));
    let mut missing = Vec::new();
    for (name, text) in scripts {
        for (source, line) in text.lines().zip(1..) {
            let Some((_, mark)) = source.split_once("!! ") else { continue };
            let (kind, words) = mark.split_once(' ').unwrap_or((mark, ""));
            let found = problems.iter().position(|problem| {
                problem.to_string().starts_with(&format!("{kind}: scripts/{name}:{line}:"))
                    && format!("{} {}", problem.message, problem.hint.as_deref().unwrap_or(""))
                        .contains(words)
            });
            match found {
                Some(index) => drop(problems.remove(index)),
                None => missing.push(source),
            }
        }
    }
    let unexpected: Vec<String> = problems.iter().map(Problem::to_string).collect();
    assert!(missing.is_empty() && unexpected.is_empty(), "missing: {missing:#?}\n{}", unexpected.join("\n"));
}

#[test]
fn lua_globals_follow_scopes() {
    let text = r#"
        levle:Quit() -- !! error[unknown-global] "level"
        print(speed) -- !! warning[unknown-global]
        print(os.time()) -- !! error[unknown-global] time.elapsed
        loadstring("") -- !! error[unknown-global]
        total += 1 -- !! error[unknown-global]
        if setfenv then -- !! warning[unknown-global]
            setfenv(1, {}) -- !! warning[unknown-global]
        end
        do local inner = 1 end
        print(inner + 1) -- !! error[unknown-global]
        local early = early() -- !! error[unknown-global]
        local height = 1
        print(`{hieght}`) -- !! warning[unknown-global] "height"
        for index = 1, 2 do print(index) end
        print({ [1] = index }) -- !! warning[unknown-global]
        repeat local done = true until done
        local function again(count, ...) return again(count, later, Helper) end
        function Helper() later = 1 end
        type Pair<T> = { first: T, second: typeof(height) }
        print(_G, _VERSION, unpack, typeof, utf8.char, buffer.create, vector.zero, bit32.band)
    "#;
    check(&[("A.lua", text), ("B.lua", "Helper() -- !! error[unknown-global]")]);
}

#[test]
fn lua_members_of_globals() {
    let text = r#"
        level:ByNme("Door") -- !! error[unknown-member] "ByName"
        print(vec3.Lenght) -- !! error[unknown-member] "Length"
        math.flor(1) -- !! error[unknown-member] "floor"
        print(math.flor) -- !! warning[unknown-member] "floor"
        table.insrt({}, 1) -- !! error[unknown-member] "insert"
        print(time:frame()) -- !! error[unknown-member] is a property
        time.scal = 0 -- !! error[unknown-member] "scale"
        function string.shout() end -- !! error[unknown-member] cannot be changed
        print(math.floor(math.pi), math.MoveTowards, vec3.up.X, level.ByName, game.state.anything.at.all)
        input = { mine = 1 }
        print(input.mine)
        local physics = {}
        print(physics.mine)
    "#;
    check(&[("A.lua", text)]);
}

#[test]
fn lua_members_through_chains_and_locals() {
    let text = r#"
        local Door = {}
        function Door:OnTriggerEnter(other)
            print(self.entity.positon) -- !! error[unknown-member] "position"
            self.entity.body:AplyImpulse(vec3.up) -- !! error[unknown-member] "ApplyImpulse"
            other:Destory() -- !! error[unknown-member] "Destroy"
            local lever = level:ByName("Lever")
            self:After(1, function() return lever.parent.nme end) -- !! error[unknown-member] "name"
            print((vec3(1, 2, 3) * 2 + vec3.up):Lenght()) -- !! error[unknown-member] "Length"
            for _, each in ipairs(level:ByTag("A")) do print(each.tga) end -- !! error[unknown-member] "tag"
            print(lever.children[1].tga) -- !! error[unknown-member] "tag"
            print(physics:Raycast(vec3.zero, vec3.up, 1).pont) -- !! warning[unknown-member] "point"
            self:Opn() -- !! warning[unknown-member] "Open"
        end
        function Door.OnTriggerExit(self: Behavior, other: Entity)
            print(self.entity.nme) -- !! error[unknown-member] "name"
            print(other.nme) -- !! error[unknown-member] "name"
        end
        function Door:Open()
            local target = self.entity
            local function show() print(target.mine) end
            target = { mine = 1 }
            self.input = { mine = 1 }
            print(self.input.mine, self.anything.mine, self:FromElsewhere(), (self.entity :: any).mine)
            print(self.entity:GetBehavior("Other").input.mine)
        end
        return Door
    "#;
    check(&[("A.lua", text)]);
}

#[test]
fn a_module_s_receiver_may_be_anything() {
    let lua = "local Idle = {} function Idle:OnMessage(_, data) print(data.a, self.entity.a) end return Idle";
    let rhai = "fn OnMessage(message, data) { print(data.a + this.entity.a); }";
    check(&[
        ("A.lua", "require('idle')"),
        ("idle.lua", lua),
        ("B.rhai", "import \"rest\" as rest;"),
        ("rest.rhai", rhai),
    ]);
}

#[test]
fn rhai_globals_follow_scopes() {
    let text = r#"
        import "tools" as tools;
        const LIMIT = 3;
        let speed = LIMIT;
        fn OnUpdate(dt) {
            levle.Quit(); // !! error[unknown-global] "level"
            print(speed); // !! error[unknown-global] this.speed
            prnt(dt); // !! error[unknown-global] "print"
            total = 1; // !! error[unknown-global]
            { let inner = 1; }
            print(`${inner}`); // !! error[unknown-global]
            let add = |x| |y| x + y + dt + LIMIT + time.delta;
            let broken = |x| x + missing; // !! error[unknown-global]
            if is_def_var("maybe") { print(maybe); } // !! warning[unknown-global]
            for (item, index) in [1] { print(item + index); }
            try { throw 1; } catch (fault) { print(fault); }
            switch dt { 1 if gone => 1, _ => 2 } // !! error[unknown-global]
            print([1].map(double) + tools::twice(global::LIMIT) + sin(dt) + (1 in [1]) + type_of(dt));
            peek!();
        }
        fn double(x) { x * 2 }
        fn peek() { dt }
    "#;
    check(&[("A.rhai", text), ("tools.rhai", "fn twice(x) { x * 2 }")]);
}

#[test]
fn rhai_members() {
    let text = r#"
        fn OnTriggerEnter(other) {
            level.ByNme("Door"); // !! error[unknown-member] "ByName"
            vec3.Lenght(vec3.up); // !! error[unknown-member] "Length"
            math.floor(1.5); // !! error[unknown-member] floor(…)
            this.entity.body.AplyImpulse(vec3.up); // !! error[unknown-member] "ApplyImpulse"
            this.entity.positon = vec3.up; // !! error[unknown-member] "position"
            other?.Destroy; // !! error[unknown-member] has the method
            this.Wait(1); // !! error[unknown-member] only Lua
            this.Opn(); // !! warning[unknown-member] "Open"
            let lever = level.ByName("Lever");
            this.After(1, || lever.children[0].nme); // !! error[unknown-member] "name"
            for each in level.ByTag("A") { each.tga; } // !! error[unknown-member] "tag"
            print((vec3(1, 2, 3) * 2).Lenght()); // !! error[unknown-member] "Length"
            this.list[other.nme][0].mine; // !! error[unknown-member] "name"
            this.list[0][other.nme]; // !! error[unknown-member] "name"
        }
        fn Open() {
            this.entity.nme; // !! error[unknown-member] "name"
            let target = this.entity;
            let change = || { target = #{ mine: 1 }; };
            print(target.mine + this.entity.to_string() + this.entity.type_of() + this.keys());
            this.entity.Describe();
            #{ entity: #{ mine: 1 } }.Describe();
        }
        fn Describe() { this.entity.mine }
    "#;
    check(&[("A.rhai", text)]);
}

#[test]
fn the_standard_behaviors_and_the_examples_are_clean() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let examples = repository.join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for project in examples.chain([repository.join("tests/standard")]) {
        assert_eq!(problems_in(&Files::folder(&project)), [], "in {}", project.display());
    }
    // The repository is a project only as far as its `scripts/` go.
    let mut standard = problems_in(&Files::folder(&repository));
    standard.retain(|problem| !problem.file.as_ref().is_some_and(|file| file.starts_with("tests/")));
    assert_eq!(standard, []);
    check(&[("Typed.luau", include_str!("../../typecheck/tests/Typed.luau"))]);
}

#[test]
fn the_deepest_nesting_that_compiles_is_walked() {
    for (open, close, depth) in
        [("(", ")", 990), ("{", "}", 240), ("1 + ", "", 990), ("function() return ", " end", 190)]
    {
        let text = format!(
            "return {}level.nme{} -- !! error[unknown-member]",
            open.repeat(depth),
            close.repeat(depth)
        );
        // Luau's own compiler needs more than a test's stack when it is not optimised.
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread.spawn(move || check(&[("A.lua", &text)])).unwrap().join().unwrap();
    }
}

#[test]
fn a_form_feed_is_a_space() {
    check(&[("A.lua", "local function f(a: number\x0c) end missing() -- !! error[unknown-global]")]);
}

#[test]
fn a_file_s_findings_are_capped() {
    let text = "missing()\n".repeat(5000).into_bytes();
    let files = Files::embedded([(AssetPath::new("main.lua").unwrap(), text.into())]);
    assert_eq!(problems_in(&files).len(), 100);
}
