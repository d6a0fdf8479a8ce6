const { execFileSync } = require("node:child_process");
const { MOONLET, assert, fs, once, scenario, until } = require("./editor");

for (const [file, words, comment] of [["scripts/Hero.lua", "self.frames =", "--"], ["scripts/Bell.rhai", "let lists", "//"]]) {
    scenario(`a breakpoint in ${file} outlives an edit, and moves to a line with code`, async (editor) => {
        const before = await editor.launchTo(file, words);
        const line = editor.line(file, words);
        const moved = once(editor, "breakpoint");
        editor.on("stopped", () => editor.isMoved || editor.continueRequest({ threadId: 1 }));
        editor.once("breakpoint", () => Object.assign(editor, { isMoved: true, stops: [] }));
        fs.writeFileSync(editor.path(file), fs.readFileSync(editor.path(file), "utf8").replace(words, `${comment} Edited.\n${words}`));
        await editor.continueRequest({ threadId: 1 });
        assert.equal((await moved)[0].body.breakpoint.line, line + 1);
        assert.equal(await editor.stopped("breakpoint"), before);
        assert.equal(editor.frames[0].line, line + 1);
    });
}

scenario("a breakpoint says why it cannot be set", async (editor) => {
    await editor.begin("launch", {});
    const set = async (file, line) =>
        (await editor.setBreakpointsRequest({ source: { path: editor.path(file) }, breakpoints: [{ line }] })).body.breakpoints[0];
    assert.match((await set("scripts/Hero.lua", 4e9)).message, /no code/);
    assert.match((await set("scripts/Bell.rhai", 900)).message, /no code/);
    assert.match((await set("moonlet.toml", 1)).message, /no script/);
    await assert.rejects(editor.sourceRequest({ source: { path: editor.path("moonlet.toml") } }), /no such script/);
});

scenario("a standard behavior goes by a reference", async (editor) => {
    await editor.begin("launch", {});
    const { sources } = (await editor.customRequest("loadedSources")).body;
    const { sourceReference } = sources.find(({ name }) => name === "Rotator.lua");
    const lines = (await editor.sourceRequest({ sourceReference })).body.content.split("\n");
    const line = lines.findIndex((text) => text.includes(":Rotate(")) + 1;
    await editor.setBreakpointsRequest({ source: { sourceReference }, breakpoints: [{ line }] });
    assert.match(await editor.stopped("breakpoint"), /:Rotate\(/);
    assert.equal(editor.frames[0].source.sourceReference, sourceReference);
    assert.equal(await editor.evaluate("self.entity.name"), '"Wheel"');
});

scenario("a packed game is its own adapter, and takes breakpoints in extracted scripts", async (editor, another) => {
    const [folder, game] = [editor.path(".shipped"), editor.path(".shipped/game.exe")];
    execFileSync(MOONLET, ["pack", editor.folder, "-o", editor.path(".shipped/game.moonpak")], { stdio: "pipe" });
    fs.copyFileSync(MOONLET, game);
    execFileSync(game, ["extract"], { cwd: folder, stdio: "pipe" });
    const modder = another(folder, game);
    await modder.play(["--modding"], game);
    await modder.begin("attach", { project: modder.path("extracted") });
    await modder.breakAt("extracted/scripts/Hero.lua", "self.turn =");
    assert.equal(await modder.stopped("breakpoint"), "self.turn = turn");
    assert.ok(modder.frames[0].source.sourceReference > 0);
});

scenario("breakpoints hold from one test to the next", async (editor) => {
    const exited = once(editor, "exited");
    await editor.begin("launch", { test: true, args: [] }, () => editor.breakAt("tests/first.test.lua", "print"));
    await editor.stopped("breakpoint");
    await editor.go("continue", "breakpoint");
    assert.deepEqual([editor.stack()[1], await editor.evaluate("number")], ["TestTwo first.test.lua", "2"]);
    await editor.continueRequest({ threadId: 1 });
    assert.equal((await exited)[0].body.exitCode, 0);
    await until(() => editor.output.includes("checking\t2") && editor.output.includes("2 passed"));
});

scenario("a new project's launch.json works as it is", async (editor, another) => {
    const project = editor.path(".new");
    execFileSync(MOONLET, ["new", project], { stdio: "pipe" });
    const text = fs.readFileSync(`${project}/.vscode/launch.json`, "utf8");
    const [play] = JSON.parse(text.replaceAll("${workspaceFolder}", ".")).configurations;
    const user = another(project);
    await user.begin(play.request, { ...play, stopOnEntry: true });
    await user.stopped("pause");
    assert.ok(user.frames[0].source.path.startsWith(project));
    execFileSync(MOONLET, ["debug", "--vsix", editor.path("moonlet.vsix")], { stdio: "pipe" });
    assert.ok(fs.readFileSync(editor.path("moonlet.vsix")).includes("extension/package.json"));
});
