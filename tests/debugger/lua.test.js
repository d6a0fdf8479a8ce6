const { assert, fs, once, scenario, sleep } = require("./editor");

const HERO = "scripts/Hero.lua";

scenario("the client's own breakpoint scenario passes", async (editor) => {
    await editor.start();
    await editor.hitBreakpoint({ args: ["--headless"] }, { path: editor.path(HERO), line: editor.line(HERO, "self.frames =") });
    await Promise.all([once(editor, "terminated"), editor.disconnectRequest()]);
});

scenario("a function that could be inlined has its frame and its locals", async (editor) => {
    await editor.launchTo(HERO, "return doubled");
    assert.deepEqual(editor.stack(), ["double Hero.lua", "OnStart Hero.lua"]);
    assert.deepEqual(await editor.open(["Locals"]), { number: "3", doubled: "6" });
    assert.deepEqual(await editor.open(["Locals", "bag", "itself"], 1), {
        "[1]": '"rope"',
        gold: "3",
        itself: '{"rope", gold = 3, itself = {…}}',
    });
    assert.equal((await editor.open(["Upvalues"], 1)).bonus, "5");
    assert.equal((await editor.open(["Locals", "self"], 1)).health, "10");
    const entity = await editor.open(["Entity"]);
    assert.deepEqual([entity.name, entity.position, entity["[Hero]"]], ['"Hero"', "vec3(0, 0, 0)", "Behavior(Hero)"]);
});

scenario("steps go through modules, messages and languages", async (editor) => {
    await editor.launchTo(HERO, "local power");
    assert.equal(await editor.go("next"), "power = tools.Add(power, bonus)");
    assert.equal(await editor.go("stepIn"), "local sum = left + right");
    assert.equal(await editor.go("stepOut"), "power = tools.Add(power, bonus)");
    assert.match(await editor.go("next"), /SendMessage/);
    assert.match(await editor.go("stepIn"), /^let notes/);
    assert.deepEqual(editor.stack(), ["OnMessage Bell.rhai", "OnStart Hero.lua"]);
    assert.equal(await editor.evaluate("power + #bag", 1), "12");
    assert.equal(await editor.go("stepOut"), 'print("power", power)');
});

scenario("a step over Wait ends after it, and coroutines are on the stack", async (editor) => {
    await editor.launchTo(HERO, "self:Wait");
    assert.equal(await editor.go("next"), "self.hasWaited = true");
    assert.equal(await editor.evaluate("time.frame"), "6");
    await editor.breakAt(HERO, "self.depth");
    await editor.go("continue", "breakpoint");
    assert.deepEqual(editor.stack(), ["(unnamed) Hero.lua", "OnStart Hero.lua"]);
    assert.deepEqual([await editor.evaluate("depth"), await editor.evaluate("power", 1)], ["7", "11"]);
});

scenario("conditions and log points", async (editor) => {
    await editor.launchTo(HERO, "self.turn =", { condition: "turn == 2 and self.frames == 4" });
    assert.equal(await editor.evaluate("`{time.frame} {turn}`"), '"4 2"');
    await editor.breakAt(HERO, "self.turn =", { condition: "turn.x" });
    await editor.go("continue", "breakpoint");
    await editor.prints("the condition failed: attempt to index number");
    await editor.breakAt(HERO, "self.turn =", { logMessage: "{self.entity.name} at {({ turn })[1]}." });
    await editor.continueRequest({ threadId: 1 });
    await editor.prints("Hero at 1.\nHero at 2.\nHero at 3.\n");
    assert.deepEqual(editor.stops, []);
});

scenario("a condition cannot assign", async (editor) => {
    await editor.launchTo(HERO, "self.turn =", { condition: "self.frames = 99" });
    await editor.prints("the condition failed");
    assert.notEqual(await editor.evaluate("self.frames"), "99");
});

scenario("evaluating assigns, and cannot hang or harm the call", async (editor) => {
    await editor.launchTo(HERO, "SendMessage");
    await assert.rejects(editor.evaluate("while true do end"), /ran for over 250 ms/);
    await assert.rejects(editor.evaluate("1 +"), /Expected/);
    await assert.rejects(editor.evaluate("self:Wait(1)"), /Wait cannot be used/);
    await editor.evaluate("power = 40");
    await editor.open(["Locals", "self"]);
    await editor.setVariableRequest({ variablesReference: editor.reference, name: "health", value: "power + 1" });
    assert.equal(await editor.evaluate("self.health"), "41");
    await editor.continueRequest({ threadId: 1 });
    await editor.prints("total 42\npower\t40\n");
});

scenario("an error stops with its locals, once", async (editor) => {
    await editor.launchTo(HERO, "self.frames =");
    await editor.setExceptionBreakpointsRequest({ filters: ["errors"] });
    await editor.evaluate("self.fails = true");
    await editor.breakAt(HERO, "self.frames =", { condition: "time.frame == 5" });
    assert.equal(await editor.go("continue", "exception"), "nothing.field = 1");
    assert.match((await editor.exceptionInfoRequest({ threadId: 1 })).body.description, /attempt to index nil/);
    assert.equal((await editor.open(["Locals"])).nothing, "nil");
    await editor.go("continue", "breakpoint");
    await editor.prints("error[script-error]: scripts/Hero.lua");
});

scenario("an endless loop can be paused, and is still stopped by its budget", async (editor) => {
    fs.appendFileSync(editor.path("moonlet.toml"), "[budgets]\ncall_ms = 50\n");
    await editor.launchTo(HERO, "while self.spins");
    await editor.setExceptionBreakpointsRequest({ filters: ["errors"] });
    await editor.evaluate("self.spins = true");
    await editor.breakAt(HERO);
    await editor.continueRequest({ threadId: 1 });
    assert.match(await editor.go("pause", "pause"), /spins|bonus|end/);
    await editor.go("continue", "exception");
    assert.equal((await editor.exceptionInfoRequest({ threadId: 1 })).body.exceptionId, "over-budget");
});

scenario("a mod pays nothing for a stop, or for what is evaluated in it", async (editor) => {
    fs.appendFileSync(editor.path("moonlet.toml"), "[budgets]\ncall_ms = 50\nframe_ms = 100\n");
    await editor.launchTo("mods/extra/main.lua", "self.frames =");
    for (let turn = 0; turn < 4; turn++) {
        await assert.rejects(editor.evaluate("while true do end"), /ran for over 50 ms/);
    }
    await sleep(300);
    await editor.go("continue", "breakpoint");
    assert.equal(await editor.evaluate("self.frames"), "1");
    assert.doesNotMatch(editor.output, /over-budget/);
});
