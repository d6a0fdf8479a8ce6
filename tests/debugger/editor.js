// An editor, made of VS Code's test client, with a copy of the game to itself.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const { MOONLET, LEVELS } = process.env;
const PATIENCE = 60_000;

class Editor extends DebugClient {
    constructor(folder, executable = MOONLET) {
        super(executable, "debug", "moonlet", { cwd: folder, env: environment(folder) });
        Object.assign(this, { folder, defaultTimeout: PATIENCE, output: "", stops: [], games: [] });
        this.on("output", ({ body }) => (this.output += body.output));
        this.on("stopped", ({ body }) => this.stops.push(body));
    }

    path(file) {
        return path.join(this.folder, file);
    }

    /** The number of the first line of a file that holds these words. */
    line(file, words) {
        const index = fs.readFileSync(this.path(file), "utf8").split("\n").findIndex((line) => line.includes(words));
        assert.notEqual(index, -1, words);
        return index + 1;
    }

    /** Starts a game by itself, as from a terminal, and waits until it listens. */
    async play(flags, executable = MOONLET) {
        const game = spawn(executable, ["run", "--headless", ...flags], { cwd: this.folder, env: environment(this.folder) });
        Object.assign(game, { printed: "", ended: once(game, "close") });
        game.stdout.on("data", (bytes) => (game.printed += bytes));
        this.games.push(game);
        await until(() => fs.existsSync(this.path(".moonlet/local/debug.json")));
        return game;
    }

    /** Launches or attaches, and lets `configure` set breakpoints before any script runs. */
    async begin(request, configuration, configure = async () => {}) {
        await this.start();
        await this.initializeRequest();
        await Promise.all([once(this, "initialized"), this.send(request, { args: ["--headless"], ...configuration })]);
        await configure();
        await this.configurationDoneRequest();
    }

    async launchTo(file, words, options) {
        await this.begin("launch", {}, () => this.breakAt(file, words, options));
        return this.stopped("breakpoint");
    }

    async breakAt(file, words, options) {
        const breakpoints = words ? [{ line: this.line(file, words), ...options }] : [];
        return (await this.setBreakpointsRequest({ source: { path: this.path(file) }, breakpoints })).body.breakpoints[0];
    }

    /** Waits for the next stop, and gives the text of its line. */
    async stopped(reason) {
        await until(() => this.stops.length > 0, () => `there was no stop; the output is:\n${this.output}`);
        assert.equal(this.stops.shift().reason, reason, this.output);
        this.frames = (await this.stackTraceRequest({ threadId: 1 })).body.stackFrames;
        const [{ source, line } = {}] = this.frames;
        return source && (await this.sourceRequest({ source })).body.content.split("\n")[line - 1].trim();
    }

    async go(command, reason = "step") {
        await this.send(command, { threadId: 1 });
        return this.stopped(reason);
    }

    stack() {
        return this.frames.map(({ name, source }) => `${name} ${source.name}`);
    }

    async evaluate(expression, depth = 0) {
        return (await this.evaluateRequest({ expression, frameId: this.frames?.[depth]?.id })).body.result;
    }

    /** The reference of what is found by opening a scope and then variables, by their names. */
    async open([scope, ...names], depth = 0) {
        let { scopes: parts } = (await this.scopesRequest({ frameId: this.frames[depth].id })).body;
        for (const name of [scope, ...names]) {
            const { variablesReference } = parts.find((part) => part.name === name) ?? assert.fail(`no ${name}`);
            parts = (await this.variablesRequest({ variablesReference })).body.variables;
            this.reference = variablesReference;
        }
        return Object.fromEntries(parts.map(({ name, value }) => [name, value]));
    }

    async prints(words) {
        await until(() => this.output.includes(words), () => `${words} is not in:\n${this.output}`);
    }
}

function environment(folder) {
    return { ...process.env, XDG_DATA_HOME: path.join(folder, ".data") };
}

async function until(holds, complaint = () => `${holds} never held`) {
    for (const start = Date.now(); !(await holds()); await sleep(5)) {
        assert.ok(Date.now() - start < PATIENCE, complaint());
    }
}

/** A test that is given an editor, and a way to make more. */
function scenario(name, body) {
    test(name, { timeout: 2 * PATIENCE }, async () => {
        const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "moonlet é ")));
        fs.cpSync(path.join(__dirname, "game"), folder, { recursive: true });
        fs.cpSync(LEVELS, path.join(folder, "levels"), { recursive: true });
        const editors = [];
        const another = (where = folder, executable) => editors[editors.push(new Editor(where, executable)) - 1];
        try {
            await body(another(), another);
        } finally {
            for (const editor of editors) {
                editor.stopAdapter();
                editor.games.forEach((game) => game.kill("SIGKILL"));
            }
            fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
        }
    });
}

module.exports = { MOONLET, assert, fs, once, scenario, sleep, until };
