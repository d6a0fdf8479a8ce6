import "sums" as sums;

const LOUDNESS = 2;
let rings = 0;
let spins = false;
let fails = false;

fn OnMessage(message, source, payload) {
    let notes = [1, #{ pitch: 2.0 }];
    let total = sums::add(payload, LOUDNESS);
    this.rings += 1;
    source.SendMessage("answer");
    print(`total ${total}`);
    this.After(0.05, || {
        print(`later ${total}`);
    });
}

fn OnUpdate(dt) {
    let lists = [[]];
    for turn in 0..3 {
        lists[0].push(turn);
    }
    while this.spins {
        this.rings += 1;
    }
    if this.fails {
        try { this.Fail("caught"); } catch { }
        this.Fail("cracked");
    }
}

fn Fail(how) {
    let words = `the bell is ${how}`;
    throw words;
}
