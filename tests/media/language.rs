//! `tr`, and `locale` files.

use crate::empty_game;
use crate::support::Game;
use crate::support::cues::{Cues, Language};

const ENGLISH: &str = r#"
hello = "Hello, {name}! You have {gold} gold."
yes = "Yes"
bus = "Bus"
[menu]
quit = "Quit"
[coins]
zero = "No coins"
one = "One coin"
other = "{count} coins"
"#;

fn game() -> Game {
    empty_game()
        .file("locale/en.toml", ENGLISH)
        .file("locale/pt.toml", "yes = 'Sim'\nbus = 'Autocarro'\ncoins.other = '{count} moedas'")
        .file("locale/pt-BR.toml", "bus = 'Ônibus'")
}

#[test]
fn arguments_fill_their_braces_once() {
    Cues::main()
        .see(0, r#"tr("hello", #{name: "Ada", gold: 12})"#, "Hello, Ada! You have 12 gold.")
        .see(0, r#"tr("hello", #{name: "{gold}", gold: 1.5})"#, "Hello, {gold}! You have 1.5 gold.")
        .see(0, r#"tr("hello") | tr("menu.quit")"#, "Hello, {name}! You have {gold} gold. Quit")
        .passes(&game());
}

#[test]
fn a_count_chooses_the_plural() {
    Cues::main()
        .see(0, r#"tr("coins", #{count: 0})"#, "No coins")
        .see(0, r#"tr("coins", #{count: 1})"#, "One coin")
        .see(0, r#"tr("coins", #{count: 21})"#, "21 coins")
        .passes(&game());
}

#[test]
fn a_language_with_fewer_plurals_keeps_to_its_own() {
    Cues::main()
        .at(0, r#"gui.language = "pt""#)
        .see(0, r#"tr("coins", #{count: 0})"#, "0 moedas")
        .see(0, r#"tr("coins", #{count: 2})"#, "2 moedas")
        .passes(&game());
}

#[test]
fn a_region_falls_back_on_its_language_and_then_on_english() {
    let words = r#"tr("bus") | tr("yes") | tr("menu.quit")"#;
    Cues::main()
        .see(0, "gui.language", "en")
        .at(1, r#"gui.language = "pt-BR""#)
        .see(1, words, "Ônibus Sim Quit")
        .at(2, r#"gui.language = "pt-PT""#)
        .see(2, words, "Autocarro Sim Quit")
        .refuses(3, r#"gui.language = "fr""#, "no locale/fr.toml")
        .see(3, "gui.language", "pt-PT")
        .passes(&game());
}

#[test]
fn a_missing_text_gives_the_fallback_or_else_its_key_and_one_warning() {
    let cues = Cues::main().on("OnUpdate(dt)", r#"tr("menu.quti")"#).see(
        3,
        r#"tr("level", #{n: 2}, "Level {n}") | tr("yes", #{}, "Aye")"#,
        "Level 2 Yes",
    );
    for outcome in cues.plays(&game()) {
        outcome.exits(0).reports(1).says(&[
            "missing-text",
            "locale/en.toml",
            "\"menu.quti\"",
            "\"menu.quit\"",
        ]);
    }
    for outcome in Cues::main().see(0, r#"tr("nowhere")"#, "nowhere").plays(&empty_game()) {
        outcome.exits(0).reports(1);
    }
}

#[test]
fn a_mod_adds_and_overrides_texts_and_brings_a_language() {
    let game = game()
        .with_mod("pirates", "")
        .file("mods/pirates/locale/en.toml", "yes = 'Aye'\nmenu.sail = 'Sail'")
        .file("mods/pirates/locale/de.toml", "menu.quit = 'Beenden'");
    let words = r#"tr("yes") | tr("menu.sail") | tr("menu.quit")"#;
    for stem in ["main", "mods/pirates/main"] {
        Cues::file(stem)
            .see(0, words, "Aye Sail Quit")
            .at(1, r#"gui.language = "de""#)
            .see(1, words, "Aye Sail Beenden")
            .passes(&game);
    }
}

#[test]
fn every_behavior_hears_of_a_change_and_it_outlives_the_level() {
    let listener = Cues::file("mods/hud/main").on("OnLanguageChanged()", r#"this.Log(`mod ${tr("yes")}`)"#);
    let game =
        listener.add_to(game().with_mod("hud", "").level("Next", serde_json::json!([])), Language::Rhai);
    Cues::main()
        .on("OnLanguageChanged()", r#"this.Log(tr("yes"))"#)
        .at(1, r#"gui.language = "en""#)
        .at(2, r#"gui.language = "pt"; level.Load("Next")"#)
        .see(4, r#"level.name | tr("yes")"#, "Next Sim")
        .logs(&game, &["2 Sim", "2 mod Sim"]);
}

#[test]
fn a_broken_file_is_named_with_its_line_and_the_others_work() {
    let game = game().file("locale/pt-BR.toml", "yes = 'Sim'\nbus = 'Ônibus\n");
    game.moonlet(&["check"]).reports(1).says(&["bad-toml", "locale/pt-BR.toml:2"]);
    let cues = Cues::main().at(0, r#"gui.language = "pt-BR""#).see(1, r#"tr("bus")"#, "Autocarro");
    for outcome in cues.plays(&game) {
        outcome.reports(1).says(&["bad-toml", "locale/pt-BR.toml:2"]);
    }
}

#[test]
fn a_value_that_is_no_text_is_named_and_left_out() {
    let game = empty_game().file("locale/en.toml", "yes = 'Yes'\nno = [1, 2]");
    for outcome in Cues::main().see(0, r#"tr("yes")"#, "Yes").plays(&game) {
        outcome.reports(1).says(&["locale/en.toml:2"]);
    }
}
