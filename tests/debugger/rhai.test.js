const { assert, fs, scenario, sleep } = require("./editor");

const BELL = "scripts/Bell.rhai";

scenario("every call shows its variables", async (editor) => {
    assert.equal(await editor.launchTo("scripts/sums.rhai", "fn add"), "let sum = left + right;");
    assert.deepEqual(editor.stack(), ["add sums.rhai", "OnMessage Bell.rhai", "OnStart Hero.lua"]);
    assert.deepEqual(await editor.open(["Locals"]), { left: "11", right: "2" });
    assert.deepEqual(await editor.open(["Locals", "notes"], 1), { "[0]": "1", "[1]": "#{pitch: 2.0}" });
    assert.equal((await editor.open(["Locals", "this"], 1)).rings, "0");
    assert.deepEqual(await editor.open(["Constants"], 1), { LOUDNESS: "2" });
    assert.equal((await editor.open(["Entity"], 1)).name, '"Bell"');
});

scenario("steps go through modules, messages and languages", async (editor) => {
    await editor.launchTo(BELL, "let notes");
    assert.match(await editor.go("next"), /^let total/);
    assert.equal(await editor.go("stepIn"), "let sum = left + right;");
    assert.equal(await editor.go("next"), "sum");
    assert.equal(await editor.go("stepOut"), "this.rings += 1;");
    assert.match(await editor.go("next"), /SendMessage/);
    assert.match(await editor.go("next"), /^print/);
    assert.match(await editor.go("next"), /^this.After/);
    assert.equal(await editor.go("next"), 'print("power", power)');
});

scenario("a top level and a closure can be stopped in", async (editor) => {
    await editor.launchTo(BELL, "let spins");
    assert.deepEqual(editor.stack(), ["(top level) Bell.rhai"]);
    await editor.breakAt(BELL, "later");
    await editor.go("continue", "breakpoint");
    assert.deepEqual([editor.stack(), await editor.evaluate("total")], [["(closure) Bell.rhai"], "13"]);
});

scenario("a line in a loop is passed once a turn", async (editor) => {
    await editor.launchTo(BELL, ".push", { condition: "turn == 2" });
    assert.equal(await editor.evaluate("lists[0]"), "[0, 1]");
    await editor.breakAt(BELL, ".push", { logMessage: "{time.frame}.{turn}" });
    await editor.continueRequest({ threadId: 1 });
    await editor.prints("\n2.0\n2.1\n2.2\n");
});

scenario("evaluating assigns, and cannot hang or harm the call", async (editor) => {
    await editor.launchTo(BELL, "this.rings += 1");
    await assert.rejects(editor.evaluate("loop {}"), /ran for over 250 ms/);
    await assert.rejects(editor.evaluate("totl"), /no variable "totl"/);
    assert.equal(await editor.evaluate("[1, 2].map(|it| sums::add(it, LOUDNESS))"), "[3, 4]");
    await editor.evaluate("total = 40; this.rings = 7");
    await editor.go("next");
    assert.equal(await editor.evaluate("this.rings"), "8");
    await editor.continueRequest({ threadId: 1 });
    await editor.prints("total 40\n");
});

scenario("only an error that nothing catches stops", async (editor) => {
    await editor.launchTo(BELL, "let lists");
    await editor.setExceptionBreakpointsRequest({ filters: ["errors"] });
    await editor.evaluate("this.fails = true");
    assert.equal(await editor.go("continue", "exception"), "throw words;");
    assert.deepEqual(editor.stack(), ["Fail Bell.rhai", "OnUpdate Bell.rhai"]);
    assert.equal((await editor.open(["Locals"])).words, '"the bell is cracked"');
});

scenario("an endless loop can be paused and mended", async (editor) => {
    await editor.launchTo(BELL, "while this.spins");
    await editor.evaluate("this.spins = true");
    await editor.continueRequest({ threadId: 1 });
    assert.equal(await editor.go("pause", "pause"), "this.rings += 1;");
    await editor.evaluate("this.spins = false");
    await editor.go("continue", "breakpoint");
    assert.equal(await editor.evaluate("time.frame"), "2");
});

scenario("a stop costs no time, and a spent budget stops the game", async (editor) => {
    fs.appendFileSync(editor.path("moonlet.toml"), "[budgets]\ncall_ms = 50\n");
    await editor.launchTo(BELL, "let lists");
    await editor.setExceptionBreakpointsRequest({ filters: ["errors"] });
    // Longer than the budget, even as a debugger stretches it.
    await sleep(1500);
    await editor.go("continue", "breakpoint");
    await editor.evaluate("this.spins = true");
    await editor.breakAt(BELL);
    await editor.go("continue", "exception");
    assert.equal((await editor.exceptionInfoRequest({ threadId: 1 })).body.exceptionId, "over-budget");
});
