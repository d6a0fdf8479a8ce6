const { spawnSync } = require("node:child_process");
const net = require("node:net");
const { MOONLET, assert, fs, once, scenario, until } = require("./editor");

const HERO = "scripts/Hero.lua";
const ADDRESS = ".moonlet/local/debug.json";

function frame(text) {
    const lengths = Buffer.alloc(8);
    lengths.writeUInt32LE(Buffer.byteLength(text));
    return Buffer.concat([lengths, Buffer.from(text)]);
}

/** Sends these to the game's own port, and gives all that it says before it hangs up. */
async function say(editor, ...messages) {
    const socket = net.connect(JSON.parse(fs.readFileSync(editor.path(ADDRESS))).port, "127.0.0.1");
    let heard = "";
    socket.on("data", (bytes) => (heard += bytes)).on("error", () => {});
    messages.forEach((message) => socket.write(message));
    await new Promise((resolve) => socket.on("close", resolve));
    return heard;
}

scenario("attaching to native code finds its locals, and leaving lets it run", async (editor, another) => {
    const game = await editor.play(["--debug"]);
    await until(() => game.printed.includes("later"));
    await editor.begin("attach", {});
    await editor.breakAt(HERO, "self.turn =");
    await editor.stopped("breakpoint");
    assert.equal((await editor.open(["Locals"])).turn, "1");
    await assert.rejects(another().begin("attach", {}), /another debugger is attached/);
    await editor.evaluate('self:After(0.1, function() print("free") end)');
    editor.stopAdapter();
    await until(() => game.printed.includes("free"));

    const next = another();
    await next.begin("attach", { project: editor.path("mods/extra") });
    await next.breakAt("scripts/Bell.rhai", ".push");
    await next.stopped("breakpoint");
    await next.disconnectRequest({ terminateDebuggee: true });
    assert.deepEqual(await game.ended, [0, null]);
    assert.ok(!fs.existsSync(editor.path(ADDRESS)));
});

scenario("Ctrl+C ends a game that has stopped", async (editor) => {
    const game = await editor.play(["--debug-wait"]);
    const terminated = once(editor, "terminated");
    await editor.begin("attach", {}, () => editor.breakAt(HERO, "local power"));
    await editor.stopped("breakpoint");
    game.kill("SIGINT");
    assert.deepEqual(await game.ended, [0, null]);
    await terminated;
});

scenario("a debugged game ends as it would have", async (editor) => {
    const flags = (dump) => ["--headless", "--frames", "20", "--dump", dump];
    assert.equal(spawnSync(MOONLET, ["run", ...flags("plain.json")], { cwd: editor.folder }).status, 0);
    assert.ok(!fs.existsSync(editor.path(".moonlet/local")));
    const exited = once(editor, "exited");
    await editor.begin("launch", { args: flags("debugged.json"), stopOnEntry: true });
    await editor.stopped("pause");
    for (let step = 0; step < 80; step++) {
        await editor.go("stepIn");
        await editor.open(["Locals"]);
    }
    await editor.continueRequest({ threadId: 1 });
    assert.equal((await exited)[0].body.exitCode, 0);
    assert.deepEqual(fs.readFileSync(editor.path("debugged.json")), fs.readFileSync(editor.path("plain.json")));
});

scenario("a replay can be debugged, and stays true", async (editor) => {
    const flags = ["run", "--headless", "--frames", "20", "--record", "bug.replay"];
    assert.equal(spawnSync(MOONLET, flags, { cwd: editor.folder }).status, 0);
    const exited = once(editor, "exited");
    const configure = () => editor.breakAt(HERO, "self.frames =", { condition: "time.frame == 12" });
    await editor.begin("launch", { args: ["--headless", "--replay", "bug.replay"] }, configure);
    await editor.stopped("breakpoint");
    await assert.rejects(editor.evaluate("while true do end"), /ran for over/);
    await editor.continueRequest({ threadId: 1 });
    assert.equal((await exited)[0].body.exitCode, 0, editor.output);
});

scenario("a game whose scripts are idle pauses between frames", async (editor) => {
    ["Hero", "Bell", "Rotator"].forEach((name) => fs.writeFileSync(editor.path(`scripts/${name}.lua`), "return {}"));
    ["mods", "scripts/Bell.rhai"].forEach((path) => fs.rmSync(editor.path(path), { recursive: true }));
    await editor.begin("launch", {});
    await until(async () => Number(await editor.evaluate("time.frame")) > 0);
    await editor.go("pause", "pause");
    assert.deepEqual([editor.frames, await editor.evaluate("level.name")], [[], '"Main"']);
});

scenario("the port wants the token, and drops rubbish", async (editor) => {
    await editor.play(["--debug"]);
    const hello = (token) => frame(JSON.stringify({ type: "hello", protocol: 1, token }));
    const { token } = JSON.parse(fs.readFileSync(editor.path(ADDRESS)));
    const quit = frame(JSON.stringify({ seq: 1, command: "terminate" }));
    assert.equal(fs.statSync(editor.path(ADDRESS)).mode & 0o077, process.platform === "win32" ? 0o066 : 0);
    assert.doesNotMatch(await say(editor, hello("guess"), quit), /welcome/);
    assert.equal(await say(editor, "GET / HTTP/1.1\r\n\r\n"), "");
    for (const rubbish of [frame("[1, 2"), frame("{}"), Buffer.alloc(8, 255)]) {
        assert.match(await say(editor, hello(token), rubbish), /welcome.*goodbye/s);
    }
    await editor.begin("attach", {});
    await editor.breakAt(HERO, "self.turn =");
    await editor.stopped("breakpoint");
    for (const command of ["scopes", "variables", "setVariable", "source", "setBreakpoints", "launch", "stepBack"]) {
        for (const odd of [{}, { frameId: 99, variablesReference: 1e9, sourceReference: 0 }, { frameId: "x", source: 1 }]) {
            await assert.rejects(editor.send(command, odd), command);
        }
    }
    assert.equal(await editor.evaluate("turn"), "1");
});

scenario("the adapter says what is wrong", async (editor, another) => {
    await assert.rejects(editor.begin("attach", {}), /no game is running/);
    await assert.rejects(editor.threadsRequest(), /no game is launched/);
    const second = another();
    await assert.rejects(second.begin("launch", { project: "nowhere" }), /could not start/);
    await assert.rejects(second.launchRequest({ cwd: "nowhere" }), /the cwd "nowhere"/);
    await assert.rejects(second.launchRequest({ program: "nothing" }), /the program "nothing"/);
    await second.prints("nowhere");
    for (const input of ["hello\r\n\r\n", "Content-Length: 99999999999\r\n\r\n", "Content-Length: 2\r\n\r\n[]"]) {
        const { status, stderr } = spawnSync(MOONLET, ["debug"], { input });
        assert.deepEqual([status, stderr.includes("error[bad-request]")], [1, true]);
    }
});
