// Has Babylon.js write particle fixtures, play them, and note what their particles do.
//
// In a folder where `npm install babylonjs` has been run:
//
//     node REPOSITORY/tests/babylon/particles.mjs
//
// It rewrites runtime/particles/tests/particles/fixtures. It needs no browser, and takes two minutes.

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const B = createRequire(`${process.cwd()}/`)("babylonjs");
const folder = new URL("../../runtime/particles/tests/particles/fixtures/", import.meta.url);
const FRAMES = [30, 75, 130];

let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
B.Logger.LogLevels = B.Logger.ErrorLogLevel;
const scene = new B.Scene(new B.NullEngine());
new B.FreeCamera("camera", B.Vector3.Zero(), scene);
const vector = (...numbers) => new B.Vector3(...numbers);
const color = (...numbers) => new B.Color4(...numbers);
const cone = [vector(-1, 2, 0), vector(0.5, 3, 1)];

// Each is written as a classic system, and again as the graph that Babylon.js converts it to.
const SYSTEMS = {
    box(system) {
        system.createBoxEmitter(...cone, vector(-1, 0, -0.2), vector(2, 0.5, 0.2));
        Object.assign(system, {
            gravity: vector(0, -4, 1), minSize: 0.1, maxSize: 0.5, minScaleY: 1, maxScaleY: 3,
            minAngularSpeed: -1, maxAngularSpeed: 4, minInitialRotation: 0.5, maxInitialRotation: 1,
            color1: color(1, 0.5, 0.2, 1), color2: color(0.4, 0.9, 0.6, 0.6), colorDead: color(0, 0, 0.8, 0),
        });
    },
    point(system) {
        system.createPointEmitter(...cone);
        Object.assign(system, { manualEmitCount: 8000, minLifeTime: 1, maxLifeTime: 3.5 });
    },
    sphere(system) {
        system.createSphereEmitter(2, 0.5).directionRandomizer = 0.6;
        Object.assign(system, { preWarmCycles: 50, preWarmStepOffset: 2 });
    },
    "directed-sphere"(system) {
        system.createDirectedSphereEmitter(1.5, ...cone);
        system.capacity = 5000;
    },
    hemisphere(system) {
        system.createHemisphericEmitter(1.5, 0.8);
        system.updateSpeed = 0.03;
    },
    cone(system) {
        Object.assign(system.createConeEmitter(1, 0.8), { radiusRange: 0.5, heightRange: 0.7 });
        Object.assign(system, {
            isAnimationSheetEnabled: true, spriteCellWidth: 16, spriteCellHeight: 8,
            startSpriteCellID: 2, endSpriteCellID: 13, spriteCellChangeSpeed: 1.5,
        });
    },
    "directed-cone"(system) {
        system.createDirectedConeEmitter(2, 1.5, ...cone);
        system.isLocal = true;
    },
    cylinder(system) {
        system.createCylinderEmitter(1, 3, 0.4, 0.7);
        system.addAttractor(Object.assign(new B.Attractor(), { position: vector(3, 4, 0), strength: 40 }));
    },
    "directed-cylinder"(system) {
        system.createDirectedCylinderEmitter(2, 1, 1, ...cone);
        system.targetStopDuration = 2;
        system.addEmitRateGradient(0, 16000).addEmitRateGradient(1, 8000);
        system.addLifeTimeGradient(0, 0.5, 0.8).addLifeTimeGradient(1, 1.5, 2);
        system.addStartSizeGradient(0, 0.5).addStartSizeGradient(1, 3);
    },
    gradients(system) {
        system.createPointEmitter(...cone);
        system.gravity = vector(3, 0, 0);
        system.addColorGradient(0, color(1, 1, 0.5, 0), color(1, 0.6, 0, 0.2));
        system.addColorGradient(0.3, color(1, 0.4, 0.1, 1)).addColorGradient(1, color(0.2, 0.2, 0.9, 0));
        system.addSizeGradient(0, 0.1, 0.3).addSizeGradient(0.6, 1, 2).addSizeGradient(1, 0.5);
        system.addVelocityGradient(0, 2, 3).addVelocityGradient(1, 0.5);
        system.addDragGradient(0, 0.1).addDragGradient(1, 0.6, 0.8);
        system.addAngularSpeedGradient(0, 0, 2).addAngularSpeedGradient(1, 6);
        system.addLimitVelocityGradient(0, 6).addLimitVelocityGradient(1, 1);
        system.limitVelocityDamping = 0.9;
    },
};

const figures = {};
for (const [name, describe] of Object.entries(SYSTEMS)) {
    const system = new B.ParticleSystem(name, 30000, scene);
    Object.assign(system, { emitRate: 12000, updateSpeed: 1 / 60, minLifeTime: 0.8, maxLifeTime: 1.6, maxEmitPower: 2 });
    system.particleTexture = new B.Texture("dot.png", scene);
    describe(system);
    system._capacity = system.capacity ?? system._capacity;
    const classic = save(`classic-${name}`, name === "box" ? system.serialize() : withoutDefaults(system.serialize()));
    figures[`classic-${name}`] = play(B.ParticleSystem.Parse(classic, scene, "", true));
    const set = await B.ConvertToNodeParticleSystemSetAsync(name, [system]);
    const graph = save(`graph-${name}`, compact(set));
    // Read back from JSON, a graph with both velocity and drag gradients gives Babylon.js positions of NaN.
    const systems = name === "gradients" ? (await set.buildAsync(scene)).systems : await build(graph);
    figures[`graph-${name}`] = play(systems[0]);
}
const sums = (await build(save("graph-arithmetic", compact(arithmetic())))).map((system) => {
    run(system, 3, () => {});
    return system.particles[0].position.asArray().map(round);
});
save("figures", { babylon: B.Engine.Version, frames: FRAMES, systems: figures, arithmetic: sums });
process.exit();

/** The count, and the mean and spread of each measure, at each of the frames. */
function play(system) {
    system.emitter = new B.Mesh("emitter", scene);
    // Babylon.js turns an outward direction twice, so only emitters with set directions are moved and turned.
    if (/box|point|directed/.test(system.name)) {
        system.emitter.position.set(1, 2, -1);
        system.emitter.rotation.z = 0.5;
    }
    system.emitter.computeWorldMatrix(true);
    const moments = [];
    run(system, FRAMES.at(-1), (frame) => {
        if (!FRAMES.includes(frame)) return;
        const rows = system.particles.map((it) => [
            ...it.position.asArray(), it.angle, it.size * it.scale.x, it.size * it.scale.y, it.cellIndex,
            ...it.color.toLinearSpace(true).asArray(),
        ]);
        const average = (measure) => rows[0].map((_, at) => rows.reduce((sum, row) => sum + measure(row[at], at), 0) / rows.length);
        const mean = average((value) => value);
        const spread = average((value, at) => (value - mean[at]) ** 2).map(Math.sqrt);
        moments.push({ count: rows.length, mean: mean.map(round), spread: spread.map(round) });
    });
    return { emitter: [...system.emitter.position.asArray(), system.emitter.rotation.z], moments };
}

function run(system, frames, afterFrame) {
    system.isReady = () => true;
    system.start();
    for (let frame = 1; frame <= frames; frame++) {
        scene._frameId++;
        system.animate();
        afterFrame(frame);
    }
}

/** One particle for each three results of the value blocks, which shows them as its position. */
function arithmetic() {
    const block = (kind, settings, inputs) => {
        const made = Object.assign(new B[`${kind}Block`](kind), settings);
        for (const [name, source] of Object.entries(inputs)) source.connectTo(made[name] ?? made.getInputByName(name));
        return made;
    };
    const out = (kind, settings, inputs = {}) => block(`Particle${kind}`, settings, inputs).output;
    const constant = (value, type) => Object.assign(new B.ParticleInputBlock("Input", type), { value }).output;
    const [a, b, c] = [0.6, -2.7, 1.75].map((value) => constant(value));
    const [u, v] = [vector(1, -2, 3), vector(0.5, 4, -1)].map((value) => constant(value));
    const each = (count, make) => Array.from({ length: count }, (_, number) => make(number));
    const stop = (reference, value) => out("GradientValue", { reference }, { value });
    const entrance = block("ParticleTeleportIn", {}, { input: b });
    const exit = new B.ParticleTeleportOutBlock("Exit");
    entrance.attachToEndpoint(exit);
    const numbers = [
        ...each(21, (operation) => out("Trigonometry", { operation }, { input: [8, 9, 12, 13].includes(operation) ? a : b })),
        ...each(6, (operation) => out("Math", { operation }, { left: b, right: c })),
        ...each(2, (operation) => out("NumberMath", { operation }, { left: c, right: a })),
        ...each(2, (operation) => out("VectorMath", { operation }, { left: u, right: v })),
        ...each(4, (operation) => out("Math", { operation: 3 }, { left: out("FloatToInt", { operation }, { input: b }), right: a })),
        ...each(9, (test) => out("Condition", { test }, { left: a, right: c, ifTrue: b, ifFalse: c })),
        out("VectorLength", {}, { input: u }),
        out("Clamp", {}, { value: c, min: b, max: a }),
        out("Step", {}, { value: c, edge: a }),
        out("SmoothStep", {}, { value: a, edge0: b, edge1: c }),
        out("Gradient", {}, { gradient: a, value0: stop(0.9, b), value1: stop(0.2, c), value2: stop(0, a) }),
        out("Gradient", {}, { gradient: b, value0: stop(0, a), value1: stop(1, c) }),
        out("Debug", {}, { input: out("Elbow", {}, { input: exit.output }) }),
        block("ParticleConverter", {}, { xyzIn: v }).yOut,
        out("LocalVariable", {}, { input: out("Input", { contextualValue: 4 }) }),
        out("Lerp", {}, { left: b, right: c, gradient: a }),
    ];
    const results = [
        ...each(numbers.length / 3, (at) => {
            const [xIn, yIn, zIn] = numbers.slice(3 * at);
            return block("ParticleConverter", {}, { xIn, yIn, zIn }).xyzOut;
        }),
        out("NLerp", {}, { left: u, right: v, gradient: a }),
        out("Math", { operation: 1 }, { left: a, right: u }),
    ];
    const set = new B.NodeParticleSystemSet("arithmetic");
    set.attachedBlocks.push(entrance);
    const texture = block("ParticleTextureSource", { url: "dot.png" }, {}).textureOutput;
    for (const position of results) {
        const particle = block("UpdatePosition", {}, { particle: block("CreateParticle", {}, {}).particle, position }).output;
        set.systemBlocks.push(block("System", { manualEmitCount: 1 }, { particle, texture }));
    }
    set.systemBlocks.forEach((system) => set._initializeBlock(system));
    return set;
}

async function build(graph) {
    return (await B.NodeParticleSystemSet.Parse(graph).buildAsync(scene)).systems;
}

/** A graph's JSON, without what only the editor uses. */
function compact(set) {
    set.systemBlocks.forEach((system) => set._initializeBlock(system));
    const { customType, name, blocks } = set.serialize();
    const isNoise = ([key, value]) =>
        value == null || /^(outputs|visibleOnFrame|comments|min|max|\w+InInspector|displayName|isExposedOnFrame|exposedPortPosition)$/.test(key);
    const trim = (object) => Object.fromEntries(Object.entries(object).filter((entry) => !isNoise(entry)));
    const trimBlock = (block) => {
        const inputs = block.inputs.map((port) => trim(port.inputName ? { ...port, value: null, valueType: null } : port));
        return { ...trim(block), inputs, ...(block.url !== undefined && { url: "dot.png", serializedCachedData: false, textureDataUrl: undefined }) };
    };
    return { customType, name, blocks: blocks.map(trimBlock) };
}

function withoutDefaults(json) {
    const plain = new B.ParticleSystem("", 1, scene).serialize();
    // Babylon.js reads these without asking whether they are there.
    const isRequired = (key) => /^(min|max)(Size|LifeTime|EmitPower|AngularSpeed)$|^(color|gravity|emitRate|updateSpeed|target|blend|limit)|[sS]prite/.test(key);
    const isKept = ([key, value]) => key !== "textureSettings" && (isRequired(key) || JSON.stringify(value) !== JSON.stringify(plain[key]));
    return Object.fromEntries(Object.entries(json).filter(isKept));
}

function save(name, value) {
    const text = JSON.stringify(value);
    writeFileSync(new URL(`${name}.json`, folder), `${text}\n`);
    return JSON.parse(text);
}

function round(number) {
    return Number(number.toFixed(4));
}
