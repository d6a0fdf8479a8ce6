//! The order of tables is the same in every process, or else there is a warning.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{assert_alike, record, replay, set_main, with_main};

#[test]
fn tables_keyed_by_handles_go_in_the_same_order() {
    let main = r#"function Main:OnUpdate()
        local names, order = {}, {}
        for number = 1, 20 do
            local box = level:SpawnPrimitive("box")
            names[box], names[box.body], names[self:After(9, "OnUpdate")] = `e{number}`, `b{number}`, `t{number}`
            names[level:ByName(`R{number}`):GetBehavior("Empty")] = `p{number}`
        end
        for _, name in pairs(names) do table.insert(order, name) end
        game.state.order = table.concat(order, " ")
        print(#order, game.state.order, {}, print, `{self}`)
    end"#;
    let rows = Vec::from_iter((1..=20).map(|number| scripted(&format!("R{number}"), "Empty")));
    let game = set_main(Game::new(json!(rows)), main).file("scripts/Empty.rhai", "fn OnStart() {}");
    let recorded = record(&game, 2, &[]).clean();
    assert!(recorded.stdout.starts_with("80\t"));
    (0..3).for_each(|_| assert_alike(&recorded, &replay(&game, &[])));

    game.moonlet(&["make-test", "game.replay"]).exits(0);
    game.moonlet(&["test"]).exits(0).says(&["2 passed"]);
}

#[test]
fn garbage_is_collected_at_the_same_points() {
    let main = r#"local cache = setmetatable({}, { __mode = "v" })
        function Main:OnUpdate()
            self.kept = self.kept or {}
            for number = 1, 2000 do cache[number + time.frame * 2000] = { number } end
            local count = 0
            for _ in cache do count += 1 end
            print(count)
        end"#;
    let game = with_main(main);
    let recorded = record(&game, 40, &[]).clean();
    assert!(
        recorded.stdout.lines().last().unwrap().parse::<u32>().unwrap() < 80_000,
        "nothing was collected"
    );
    assert_alike(&recorded, &replay(&game, &[]));
}

#[test]
fn keys_that_go_by_address_are_warned_of() {
    let warns = |main: &str, words: &[&str]| {
        let game = with_main(main);
        game.play(3).clean();
        record(&game, 3, &[]).exits(0).reports(1).says(&["warning[unrepeatable-order]"]).says(words);
    };
    warns("function Main:OnUpdate() for _ in pairs({ [{}] = 1, [{}] = 2 }) do end end", &["main.lua:2"]);
    warns("function Main:OnStart() self.seen = { [print] = 1, [self] = 2 } end", &["main.lua", "\"seen\""]);
    warns("local seen = {} function Main:OnUpdate() seen[vec2(1, 2)] = true end", &["main.lua"]);
    warns(
        "function Main:OnStart() game.state.owners = { [{}] = 1, x = 2 } end",
        &["game.state", "\"owners\""],
    );
}
