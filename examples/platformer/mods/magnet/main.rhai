// Gives a behavior to every coin of every level, and to those that other mods add.
fn OnStart() {
    level.Attach("Attracted", #{ tag: "Coin" });
}
