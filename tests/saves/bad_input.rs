//! Kills, full disks, bad names, greedy mods, and files that are damaged or made to do harm.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use moonlet_level::Seal;
use serde_json::{Value, json};

use crate::support::{Game, Outcome};
use crate::{DATA, SLOT, busy_game, lua, play, resume, saving_at};

const SEAL: Seal = Seal { format: "save", version: 1 };

#[test]
fn two_hundred_kills_leave_the_old_save_or_the_new() {
    let main = "function M:OnUpdate()
            game.state.text = string.rep(tostring(time.frame % 10), 50000)
            level:Save('a', { onDone = 'Done' })
        end
        function M:Done() print('saved') end";
    let game = Game::new(json!([])).file("main.lua", lua(main));
    let kill = |delays: std::ops::Range<u64>| {
        let data = format!("data{}", delays.start);
        for delay in delays {
            let mut command =
                game.command(&["run", "--headless", "--no-watch", "--frames", "99999999", "--data", &data]);
            let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
            // Once it has saved, it does next to nothing else.
            std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
            std::thread::sleep(Duration::from_micros(delay * 37));
            child.kill().and_then(|()| child.wait()).unwrap();
            let bytes = fs::read(game.path(&format!("{data}/saves/a.save"))).unwrap();
            assert!(SEAL.open(&bytes).unwrap().body.len() > 50_000);
        }
    };
    std::thread::scope(|scope| {
        (0..4).for_each(|part| _ = scope.spawn(move || kill(50 * part..50 * part + 50)))
    });
    game.play_with(0, &["--load", "data0/saves/a.save"]).clean();
}

/// A limit on a file's size fails a write as a full disk does, once its signal is ignored.
#[cfg(unix)]
#[test]
fn a_full_disk_is_told_to_the_script_and_leaves_the_old_save() {
    let main = "function M:OnStart() game.state.text = string.rep('x', 100000) level:Save('a', { onDone = 'Done' }) end
        function M:Done(succeeded, reason) print(succeeded, reason) end";
    let game = Game::new(json!([])).file("main.lua", lua(main));
    play(&game, 0).clean().prints(&["true\tnil"]);
    let old = fs::read(game.path(SLOT)).unwrap();
    let mut command = std::process::Command::new("sh");
    command.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" run --headless --frames 0 --data data",
        crate::support::MOONLET,
    ]);
    let outcome = Outcome::of(command.current_dir(game.path(""))).clean();
    assert!(outcome.stdout.starts_with("false\tit cannot be written: File too large"), "{}", outcome.stdout);
    assert_eq!(
        (fs::read(game.path(SLOT)).unwrap(), fs::read_dir(game.path("data/saves")).unwrap().count()),
        (old, 1)
    );

    let game = game.file("main.lua", saving_at(1, "")).file("blocked/saves", "");
    game.play_with(1, &["--data", "blocked"]).exits(1).says(&["unwritable-file", "a.save"]);
}

#[test]
fn a_slot_cannot_leave_its_folder() {
    let main = r#"function M:OnStart()
            level:Save('Fine 1')
            for _, slot in { '', '..', '../a', '/a', 'a/b', 'a\\b', 'C:a', 'a.b', 'a\0', 'CON', 'nul ', 'Lpt1', string.rep('a', 65) } do
                for _, call in { level.Save, saves.Load, saves.Delete } do
                    local succeeded, reason = pcall(call, if call == level.Save then level else saves, slot)
                    assert(not succeeded and reason:find('no name for a slot'), reason)
                end
            end
            print(select(2, pcall(level.Save, level, 'fine 1')):find('only by case') ~= nil)
        end"#;
    let game = Game::new(json!([])).file("main.lua", lua(main));
    play(&game, 0).clean().prints(&["true"]);
    assert!(game.path("data/saves/Fine 1.save").is_file());
    assert_eq!(["data", "data/saves"].map(|folder| fs::read_dir(game.path(folder)).unwrap().count()), [1, 1]);
}

#[test]
fn a_mod_has_a_few_slots_of_its_own() {
    let greedy = "function M:OnUpdate()
            assert(not saves:Delete('a') and not saves:Find('a'))
            assert(time.frame ~= 5 or not pcall(saves.Load, saves, 'a'))
            pcall(level.Save, level, `slot{time.frame}`)
        end";
    let game = Game::new(json!([]))
        .file("main.lua", saving_at(1, ""))
        .with_mod("m", "")
        .file("mods/m/main.lua", lua(greedy));
    play(&game, 700).clean();
    assert_eq!(fs::read_dir(game.path("data/saves/mod-m")).unwrap().count(), 8);
    assert!(game.path(SLOT).is_file() && game.path("data/saves/mod-m/slot421.save").is_file());
}

#[test]
fn a_damaged_or_newer_save_is_refused_with_its_cause_and_left_alone() {
    let mut game = Game::new(json!([])).file("main.lua", saving_at(1, ""));
    play(&game, 1).clean();
    let good = fs::read_to_string(game.path(SLOT)).unwrap();
    let menu = "function M:OnStart() print(saves:List()[1].error, (pcall(saves.Load, saves, 'a'))) end";
    game = game.file("main.lua", lua(menu));
    for (text, cause) in [
        (good[..good.len() - 9].to_owned(), "cut short"),
        (good.replace("Main", "Mian"), "changed or damaged"),
        (good.clone() + "more", "added to"),
        (good.replace("moonlet save 1", "moonlet save 2"), "newer Moonlet"),
        ("{}".to_owned(), "not a Moonlet save"),
    ] {
        game = game.file(SLOT, &text);
        resume(&game, 0).exits(2).says(&[cause, "a.save"]);
        let listed = play(&game, 1).clean().stdout;
        assert!(listed.contains(cause) && listed.ends_with("\tfalse\n"), "{listed}");
        assert_eq!(fs::read_to_string(game.path(SLOT)).unwrap(), text);
    }
    let body = "{}\n{\"level\": [\"\", \"../outside.scene.json\"]}\n";
    resume(&game.file(SLOT, SEAL.line_for(body.as_bytes()) + body), 0).exits(2).says(&["bad-path"]);
}

/// `Outcome` fails on a panic or a signal. Each mutant keeps its types, so that most get past the reader.
#[test]
fn a_crafted_save_with_a_good_checksum_does_no_harm() {
    let mut game = busy_game();
    play(&game, 40).clean();
    let text = fs::read_to_string(game.path(SLOT)).unwrap();
    let mut save: Value = serde_json::from_str(text.lines().nth(2).unwrap()).unwrap();
    save["sections"][0]["random"] = json!([1, 2]);
    let mut places = Vec::new();
    leaves(&save, String::new(), &mut places);
    let texts =
        Vec::from_iter(places.iter().filter_map(|place| save.pointer(place).filter(|it| it.is_string())));
    let mut state = 1u64;
    let mut pick = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let mut loaded = 0;
    for _ in 0..40 {
        let mut mutant = save.clone();
        for _ in 0..10 {
            let leaf = mutant.pointer_mut(&places[pick(places.len())]).unwrap();
            *leaf = match &*leaf {
                Value::Bool(value) => json!(!value),
                Value::Number(number) if number.is_f64() => {
                    json!([0.0, -1.0, 1e30, -1e39, 1e300, 1e-40][pick(6)])
                }
                Value::Number(_) => json!([0, 1, 2, 7, 255][pick(5)]),
                _ => texts[pick(texts.len())].clone(),
            };
        }
        let body = format!("{{}}\n{mutant}\n");
        game = game.file(SLOT, SEAL.line_for(body.as_bytes()) + &body);
        loaded += usize::from(game.play_with(5, &[&DATA[..], &["--load", SLOT]].concat()).status != 2);
    }
    assert!(loaded >= 15, "only {loaded} got past the reader");
}

/// The JSON pointer of each number, text and flag.
fn leaves(value: &Value, place: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| leaves(it, format!("{place}/{at}"), found))
        }
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, it)| leaves(it, format!("{place}/{}", key.replace('/', "~1")), found));
        }
        Value::Null => {}
        _ => found.push(place),
    }
}
