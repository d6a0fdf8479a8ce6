// Has Babylon.js write and draw the graphs in runtime/shading/tests/graphs, then draws what Moonlet compiles them to
// in the same browser, and prints how far apart the pictures are. It fails if any channel is over 3/255 out.
//
//     npm install babylonjs playwright-core       # in any folder; then, from that folder:
//     node PATH/TO/tests/babylon/materials.mjs    # needs cargo, and Chromium at $CHROMIUM or /usr/bin/chromium
//
// Every picture is 64 pixels square. It shows a 2 m square in the XY plane that faces +Z, with uv (0, 0) at its top
// left, from an orthographic camera at z = 5, against black. Most graphs show one case in each horizontal stripe.
// Those in hashed/ magnify the error in a sine, so they match only when one driver draws both pictures.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TOLERANCE = 3;
const require = createRequire(join(process.cwd(), "/"));
const folder = fileURLToPath(new URL("../../runtime/shading/tests/graphs", import.meta.url));

async function main() {
    const browser = await require("playwright-core").chromium.launch({
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
    const page = await browser.newPage();
    page.on("console", (message) => message.type() === "error" && console.error(message.text().slice(0, 300)));
    await page.addScriptTag({ path: require.resolve("babylonjs") });
    await page.addScriptTag({ content: [kit, graphs, trim, drawWithBabylon, drawCompiled].join("\n") });

    const { fixtures, timeSpeed } = await page.evaluate(() => drawWithBabylon());
    for (const { name, json, png } of fixtures) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(json)}\n`);
        if (png) writeFileSync(join(folder, `${name}.png`), Buffer.from(png.split(",")[1], "base64"));
    }
    console.log(`Babylon's Time gains ${timeSpeed.toFixed(3)} a second`);

    const command = ["run", "-q", "-p", "moonlet-shading", "--example", "glsl", ...fixtures.map((it) => `${it.name}.json`)];
    const lines = execFileSync("cargo", command, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 }).split("\n");
    for (const [index, { name, pixels }] of fixtures.entries()) {
        const ours = await page.evaluate((compiled) => drawCompiled(compiled), JSON.parse(lines[index]));
        const errors = (pixels ?? []).map((byte, at) => (at % 4 < 3 ? Math.abs(byte - ours[at]) : 0));
        const rows = new Set(errors.flatMap((error, at) => (error > TOLERANCE ? [63 - (at >> 8)] : [])));
        const result = pixels ? `${Math.max(...errors)}/255` : "compiles";
        console.log(name.padEnd(20), result, rows.size ? `in rows ${[...rows].reverse()}` : "");
        if (rows.size) process.exitCode = 1;
    }
    await browser.close();
}

// The rest runs in the page.

/** Short ways to build one material's blocks. */
function kit(scene) {
    const B = BABYLON;
    const input = (name, value, settings) => Object.assign(new B.InputBlock(name), { value }, settings).output;
    const constant = (it) => input("", Array.isArray(it) ? B[`Vector${it.length}`].FromArray(it) : it);
    const source = (name, set) => {
        const block = new B.InputBlock(name);
        set(block);
        return block.output;
    };
    /** Links go to the inputs of their names. */
    const block = (kind, links = {}, settings = {}) => {
        const made = Object.assign(new B[`${kind}Block`](kind), settings);
        for (const [port, from] of Object.entries(links)) {
            (from.connectTo ? from : constant(from)).connectTo(made.inputs.find((it) => it.name.trim() === port));
        }
        return made;
    };
    const out = (...parts) => block(...parts).outputs[0];
    const pair = (kind) => (left, right) => out(kind, { left, right });
    const [add, multiply] = [pair("Add"), pair("Multiply")];
    const attribute = (name) => source(name, (it) => it.setAsAttribute(name));
    const system = (name) => source(name, (it) => it.setAsSystemValue(B.NodeMaterialSystemValues[name]));
    const [position, normal, uv] = ["position", "normal", "uv"].map(attribute);
    const [world, viewProjection, camera] = ["World", "ViewProjection", "CameraPosition"].map(system);
    const place = block("Transform", { vector: position, transform: world });
    const facing = block("Transform", { vector: normal, transform: world });
    const { x: u, y: v } = block("VectorSplitter", { xy: uv });
    const rgb = (x, y = 0, z = 0) => block("VectorMerger", { x, y, z }).xyzOut;
    const xy = (xy) => block("VectorMerger", { xy }).xyzOut;
    const xyz = (xyzw) => block("VectorSplitter", { xyzw }).xyzOut;
    /** From -1 to 1, made visible. */
    const signed = (input) => out("Remap", { input });
    /** Top to bottom, with the borders between pixels. */
    const stripes = (...cases) => {
        const border = (index) => Math.round(((index + 1) * 64) / cases.length) / 64;
        return cases.reduceRight((below, it, index) => out("Conditional", { a: v, b: border(index), true: it, false: below }));
    };
    /** Eight pixels square, with no symmetry. */
    const image = (settings = {}, { invertY = false, samplingMode = 2, seed = 0 } = {}) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
        const bytes = Array.from({ length: 64 }, (_, at) => [(at % 8) * 30 + 20, (at >> 3) * 30 + seed, (at * 37 + seed) % 128, 255]);
        canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(bytes.flat()), 8, 8), 0, 0);
        return Object.assign(new B.Texture(canvas.toDataURL(), scene, true, invertY, samplingMode), { anisotropicFilteringLevel: 1 }, settings);
    };
    const project = (vector) => out("Transform", { vector, transform: viewProjection });
    const material = (color, { vector = project(place.output), ends = [] } = {}) => {
        const made = new B.NodeMaterial("", scene);
        const last = color.ownerBlock ? block("FragmentOutput", { rgb: color }) : color;
        for (const end of [block("VertexOutput", { vector }), last, ...ends]) made.addOutputNode(end);
        made.build();
        return made;
    };
    return {
        input, block, out, pair, add, multiply, attribute, system, position, normal, uv, u, v, world, camera, place,
        facing, rgb, xy, xyz, signed, stripes, image, project, material,
    };
}

/** By name. Each is given a new kit. */
function graphs() {
    const B = BABYLON;
    const range = (count) => [...Array(count).keys()];
    const wavy = (k) => k.out("Normalize", { input: k.rgb(k.signed(k.multiply(k.u, 1.3)), k.add(k.u, -0.62), k.add(k.v, 0.15)) });
    // Babylon allows one PerturbNormal in a graph, and one setting of HeightToNormal.
    const bumps = (k, [heightLinks, heightSettings], [mapLinks, mapSettings]) => {
        const { uv, block, out, multiply, xyz, signed, stripes, material, place, facing } = k;
        const input = multiply(out("Trigonometry", { input: out("Dot", { left: uv, right: [5, 3] }) }), 0.1);
        const raised = { input, worldPosition: place.xyz, worldNormal: facing.xyz, ...heightLinks };
        const mapped = { worldPosition: place.output, worldNormal: facing.output, uv, normalMapColor: signed(wavy(k)), ...mapLinks };
        return material(signed(stripes(block("HeightToNormal", raised, heightSettings).xyz, xyz(out("PerturbNormal", mapped, mapSettings)))));
    };
    return {
        maths({ u, v, out, pair, add, multiply, rgb, signed, stripes, material }) {
            const [color, wide] = [rgb(u, v, 0.4), add(multiply(u, 3), -1.2)];
            const wave = (kind) => signed(out("Wave", { input: wide }, { kind }));
            const step = out("Step", { value: u, edge: 0.5 });
            const test = (condition) =>
                out("Conditional", { a: step, b: out("Step", { value: out("Mod", { left: u, right: 0.5 }), edge: 0.25 }) }, { condition });
            return material(stripes(
                rgb(pair("Subtract")(1, u), pair("Divide")(u, 1.5), pair("Mod")(wide, 0.7)),
                rgb(pair("Min")(u, 0.6), pair("Max")(u, 0.3), out("Pow", { value: wide, power: 1.7 })),
                rgb(out("Negate", { value: wide }), out("OneMinus", { input: u }), out("Reciprocal", { input: add(u, 1) })),
                out("Scale", { input: color, factor: 0.8 }),
                out("Clamp", { value: color }, { minimum: 0.25, maximum: 0.7 }),
                out("Lerp", { left: color, right: [0.9, 0.1, 0.7], gradient: u }),
                out("NLerp", { left: color, right: [0.9, 0.1, 0.7], gradient: [0.1, 0.5, 0.9] }),
                out("SmoothStep", { value: color, edge0: 0.2, edge1: 0.8 }),
                out("Remap", { input: color, targetMax: 0.2 }, { sourceRange: new B.Vector2(0.1, 0.9), targetRange: new B.Vector2(1, 0) }),
                rgb(step, out("ArcTan2", { x: u, y: v }), out("Posterize", { value: u, steps: 4 })),
                rgb(wave(0), wave(1), wave(2)),
                rgb(test(0), test(1), test(2)),
                rgb(test(3), test(4), test(5)),
                rgb(test(7), test(8), out("Elbow", { input: u })),
                multiply(0.7, add(color, 0.1)),
                pair("Divide")(color, [2, 1.5, 0.8]),
            ));
        },
        trigonometry({ u, out, add, multiply, rgb, signed, stripes, material }) {
            const apply = (operation, input = add(multiply(u, 1.5), -0.75)) => out("Trigonometry", { input }, { operation });
            const shown = [...range(8).map((it) => apply(it)), apply(8, u), apply(9, add(u, 0.5))];
            shown.push(...[10, 11, 12, 13, 14, 15, 18].map((it) => apply(it)), apply(16, multiply(u, 50)));
            shown.push(apply(17, multiply(u, 0.02)), u, u);
            return material(signed(multiply(stripes(...range(7).map((row) => rgb(...shown.slice(row * 3, row * 3 + 3)))), 0.6)));
        },
        curves({ u, out, rgb, signed, stripes, material }) {
            // Babylon's OutBack raises a negative number to a power, which GLSL leaves undefined.
            const ease = (type, input = u) => (type === B.CurveBlockTypes.EaseOutBack ? u : out("Curve", { input }, { type }));
            const rows = range(9).map((shape) => rgb(...range(3).map((ends) => ease(shape * 3 + ends))));
            return material(signed(stripes(...rows, ease(8, rgb(u, 0.3, 0.8)))));
        },
        vectors(k) {
            const { u, v, uv, block, out, rgb, xy, xyz, signed, stripes, material, place, camera } = k;
            const [normal, other] = [wavy(k), [0.3, -0.5, 0.6]];
            const view = out("ViewDirection", { worldPosition: place.output, cameraPosition: camera });
            const parts = block("VectorSplitter", { xyzw: out("VectorMerger", { xy: uv, zw: [0.2, 0.9] }) });
            const worldNormal = out("VectorMerger", { xyz: normal });
            const [entrance, exit] = [block("NodeMaterialTeleportIn", { input: normal }), block("NodeMaterialTeleportOut")];
            entrance.attachToEndpoint(exit);
            return material(stripes(
                rgb(out("Length", { value: uv }), out("Dot", { left: normal, right: other }), out("Distance", { left: uv, right: [0.5, 0.2] })),
                signed(out("Cross", { left: normal, right: other })),
                signed(out("Reflect", { incident: other, normal })),
                signed(out("Refract", { incident: [0, 0.6, -0.8], normal, ior: 0.7 })),
                signed(view),
                rgb(out("Fresnel", { worldNormal, viewDirection: view, bias: 0.1, power: 2 })),
                xy(out("Rotate2d", { input: uv, angle: 0.4 })),
                xy(out("Panner", { uv, speed: [0.2, -0.1], time: 1.5 })),
                xy(out("Twirl", { input: uv, strength: 4, center: [0.4, 0.6], offset: [0.1, 0] })),
                rgb(parts.w, parts.x, parts.z),
                xy(parts.zw),
                xyz(out("VectorMerger", { x: u, y: v, w: 0.8 }, { xSwizzle: "w", ySwizzle: "x", zSwizzle: "y" })),
                xy(block("VectorMerger", { z: u, w: 0.3 }).zwOut),
                signed(exit.output),
                out("NormalBlend", { normalMap0: rgb(u, k.add(u, 0.25), 0.9), normalMap1: [0.3, 0.8, 0.7] }),
                out("MeshAttributeExists", { input: k.normal, fallback: other }),
            ));
        },
        matrices({ u, v, block, out, multiply, rgb, xyz, signed, stripes, material, place, system, input }) {
            // Babylon transforms at the vertices, which is the same as at each pixel only while the matrix is even.
            const row0 = [0.9, 0.4, 0.1, 0];
            const matrix = out("MatrixBuilder", { row0, row1: [-0.3, 1.1, 0.2, 0], row2: [0.2, 0.1, 0.8, 0], row3: [0.1, 0.2, -0.3, 1] });
            const by = (transform, settings) => signed(block("Transform", { vector: rgb(u, v, 0.3), transform }, settings).xyz);
            const parts = block("MatrixSplitter", { input: matrix });
            return material(stripes(
                by(matrix),
                by(matrix, { complementW: 0 }),
                by(out("MatrixTranspose", { input: matrix })),
                by(out("Reciprocal", { input: matrix })),
                by(multiply(matrix, input("", B.Matrix.RotationZ(0.7)))),
                rgb(out("MatrixDeterminant", { input: matrix })),
                multiply(xyz(parts.row0), xyz(parts.col1)),
                signed(multiply(block("Transform", { vector: place.output, transform: system("View") }).xyz, 0.15)),
            ));
        },
        colors({ u, v, input, block, out, multiply, rgb, stripes, material }) {
            const step = (at, ...color) => new B.GradientBlockColorStep(at, new B.Color3(...color));
            const colorSteps = [step(0.1, 1, 0, 0), step(0.4, 0.1, 0.9, 0.2), step(0.5, 0, 0.2, 1), step(0.9, 1, 0.8, 0.6)];
            const rainbow = out("Gradient", { gradient: u }, { colorSteps, name: "Rainbow" });
            const parts = block("ColorSplitter", { rgba: out("ColorMerger", { rgb: rainbow, a: v }) });
            const tint = (name, settings) => multiply(input(name, new B.Color3(0.8, 0.5, 0.3), settings), u);
            return material(stripes(
                rainbow,
                out("Desaturate", { color: rainbow, level: 0.7 }),
                out("ReplaceColor", { value: rainbow, reference: [1, 0, 0], distance: 0.5, replacement: [0.2, 0.2, 0.9] }),
                block("ColorConverter", { rgb: rainbow }).hslOut,
                block("ColorConverter", { hsl: rgb(u, 0.8, v) }).rgbOut,
                block("ColorMerger", { r: parts.a, g: parts.r, b: parts.g }, { rSwizzle: "b", bSwizzle: "r" }).rgbOut,
                tint("Tint", { convertToLinearSpace: true }),
                tint("Glow", { convertToGammaSpace: true }),
            ));
        },
        screen({ uv, u, block, out, pair, add, multiply, rgb, xy, signed, stripes, material, position, system }) {
            const slopes = block("Derivative", { input: multiply(uv, 40) });
            return material(stripes(
                xy(out("ScreenSpace", { vector: position, worldViewProjection: system("WorldViewProjection") })),
                xy(pair("Divide")(block("FragCoord").xy, block("ScreenSize").xy)),
                signed(xy(add(slopes.dx, slopes.dy))),
                multiply(add(signed(system("CameraForward")), rgb(0, 0, out("FrontFacing"))), u),
            ));
        },
        textures({ uv, block, out, add, multiply, rgb, xy, stripes, image, material }) {
            // Always enlarged, since drivers differ in how they shrink an image.
            const wide = add(multiply(uv, [2, 4]), -0.5);
            const read = (texture, settings, at = wide) => block("Texture", { uv: at }, { texture, ...settings });
            const source = block("ImageSource", {}, { texture: image({ level: 0.8 }, { seed: 40 }), name: "Shared" });
            const twirled = out("Twirl", { input: uv, strength: 1, center: [0.5, 0.5], offset: [0, 0] });
            const { r, b, a } = read(image({ wrapU: 0, wrapV: 2 }, { seed: 10 }), { convertToLinearSpace: true });
            return material(stripes(
                read(image(), { name: "Picture" }).rgb,
                read(image({}, { invertY: true, samplingMode: 1 })).rgb,
                rgb(r, b, a),
                read(image({ gammaSpace: false, level: 0.7 }), { convertToGammaSpace: true }).rgb,
                read(image({ uScale: 0.7, vScale: 0.4, uOffset: 0.2, vOffset: 0.1, wAng: 0.5, uAng: 0.3, vAng: 0.2 })).rgb,
                read(image({ uScale: 0.5, wAng: 1, homogeneousRotationInUVTransform: true })).rgb,
                read(image({ uScale: 3, level: 0.5 }), {}, twirled).rgb,
                multiply(block("Texture", { uv: wide, source: source.source }).rgb, xy(multiply(source.dimensions, 0.125))),
            ));
        },
        planar(k) {
            const { u, v, block, out, rgb, stripes, image, material } = k;
            const links = { position: rgb(u, v, k.add(u, v)), normal: k.multiply(wavy(k), [1, 1, -1]), sharpness: 3 };
            const source = (seed) => block("ImageSource", {}, { texture: image({}, { seed }) }).source;
            const texture = image({ uAng: 0.3, vAng: 0.6, wAng: 0.9, uScale: 0.8, vOffset: 0.2, level: 0.9 });
            const normal = out("Normalize", { input: rgb(u, 0.2, 0.55) });
            return material(stripes(
                block("TriPlanar", links, { texture }).rgb,
                block("TriPlanar", links, { texture: image(), projectAsCube: true }).rgb,
                block("TriPlanar", { ...links, source: source(0), sourceY: source(20), sourceZ: source(40) }).rgb,
                block("BiPlanar", { ...links, normal }, { texture: image() }).rgb,
            ));
        },
        normals: (k) => bumps(k, [{}, { generateInWorldSpace: true }], [{ strength: 0.6 }, { invertX: true }]),
        tangents: (k) => bumps(k, [{ worldTangent: [0.6, 0.8, 0] }], [{ strength: 1, worldTangent: [0.6, 0.8, 0, 1] }]),
        noise({ u, v, uv, block, out, multiply, rgb, xy, add, stripes, material }) {
            const seed = add(multiply(rgb(u, v, u), [5, 7, 2]), -1.3);
            return material(stripes(
                rgb(out("Cloud", { seed: multiply(uv, 3), offsetX: 2 }, { octaves: 3 })),
                rgb(out("Cloud", { seed, chaos: [0.2, 0.4, 0], offsetY: 1, offsetZ: 3 }, { octaves: 3 })),
                xy(block("WorleyNoise3D", { seed, jitter: 1 }).output),
                rgb(block("WorleyNoise3D", { seed, jitter: 0.6 }, { manhattanDistance: true }).x),
            ));
        },
        simplex: ({ u, v, out, add, multiply, rgb, signed, material }) =>
            material(signed(out("SimplexPerlin3D", { seed: add(multiply(rgb(u, v, u), [5, 7, 2.1]), -1.3) }))),
        "hashed/voronoi"({ uv, block, rgb, material }) {
            const { output, cells } = block("VoronoiNoise", { seed: uv, offset: 1, density: 4 });
            return material(rgb(output, cells));
        },
        "hashed/random": ({ block, out, material }) => material(out("RandomNumber", { seed: block("FragCoord").xy })),
        discard: ({ uv, block, out, xy, material }) =>
            material(block("FragmentOutput", { rgb: xy(uv) }, { convertToGammaSpace: true }), {
                ends: [block("Discard", { value: out("Distance", { left: uv, right: [0.5, 0.25] }), cutoff: 0.3 })],
            }),
        debug: ({ uv, block, rgb, material }) =>
            material(rgb(1), { ends: [block("NodeMaterialDebug", { debug: uv }, { isActive: true })] }),
        // What the editor starts a skinned, morphed, instanced and fogged material with.
        passing({ block, out, xy, material, project, position, normal, uv, world, place, system }) {
            const morphed = block("MorphTargets", { position, normal, uv });
            const transform = out("Bones", { world: out("Instances", { world }) });
            const fogged = out("Fog", { worldPosition: place.output, view: system("View"), input: xy(morphed.uvOutput), fogColor: system("FogColor") });
            const vector = project(out("Transform", { vector: morphed.positionOutput, transform }));
            return material(block("ImageProcessing", { color: fogged }).rgb, { vector });
        },
        wobble({ uv, input, out, add, rgb, xy, material, project, position, world }) {
            const lifted = add(position, rgb(0, input("Lift", 0.5)));
            return material(xy(uv), { vector: project(out("Transform", { vector: lifted, transform: world })) });
        },
        // Moves vertices after the projection, by what a texture holds.
        squeeze({ uv, block, out, add, multiply, xy, image, material, project, place }) {
            const { r } = block("Texture", { uv: [0.8125, 0.5625] }, { texture: image({}, { samplingMode: 1 }) });
            const vector = add(multiply(project(place.output), [0.5, 0.75, 1, 1]), out("VectorMerger", { x: multiply(r, 0.32) }));
            return material(xy(uv), { vector });
        },
        lit({ input, block, material, place, facing, camera, system }) {
            const { lighting } = block("PBRMetallicRoughness", {
                worldPosition: place.output, worldNormal: facing.output, view: system("View"), cameraPosition: camera,
                baseColor: input("Base color", new B.Color3(0.8, 0.4, 0.2)), metallic: input("Metallic", 0), roughness: input("Roughness", 0.5),
            });
            return material(lighting);
        },
        classic({ block, add, material, place, facing, camera, system }) {
            const links = { worldPosition: place.output, worldNormal: facing.output, cameraPosition: camera, view: system("View") };
            const light = block("Light", { ...links, diffuseColor: [0.8, 0.4, 0.2], glossPower: 64 });
            return material(add(light.diffuseOutput, light.specularOutput));
        },
    };
}

/** Leaves out the editor's layout and what holds a default, and numbers the blocks from 1. */
function trim(json) {
    const ids = new Map(json.blocks.map((block, index) => [block.id, index + 1]));
    const unwanted = /^(editorData|comments|visible\w+|target|outputs|displayName|isExposedOnFrame|exposedPortPosition|uniqueId|_imageProcessingConfiguration|stencil|plugins|internalTextureLabel|min|max|matrixMode|isBoolean|isConstant|animationType)$/;
    const replace = (key, value) => {
        if (unwanted.test(key) || value === null || (value === "" && key !== "name" && key !== "url")) return undefined;
        if (/^convertTo/.test(key) && !value) return undefined;
        if (key === "inputs") return value.filter((port) => port.targetBlockId);
        if (key === "outputNodes") return value.map((id) => ids.get(id));
        return /^(id|targetBlockId|entryPoint)$/.test(key) ? ids.get(value) : value;
    };
    return JSON.parse(JSON.stringify(json, replace));
}

async function drawWithBabylon() {
    const B = BABYLON;
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const engine = new B.Engine(canvas, false, { preserveDrawingBuffer: true, alpha: false });
    const scene = Object.assign(new B.Scene(engine), { useRightHandedSystem: true, clearColor: new B.Color4(0, 0, 0, 1) });
    const camera = new B.FreeCamera("", new B.Vector3(0, 0, 5), scene);
    Object.assign(camera, { mode: B.Camera.ORTHOGRAPHIC_CAMERA, orthoLeft: -1, orthoRight: 1, orthoTop: 1, orthoBottom: -1, minZ: 0.1, maxZ: 100 });
    camera.setTarget(B.Vector3.Zero());
    const square = Object.assign(new B.Mesh("", scene), { sideOrientation: B.Material.CounterClockWiseSideOrientation });
    Object.assign(new B.VertexData(), {
        positions: [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0],
        normals: Array(4).fill([0, 0, 1]).flat(),
        tangents: Array(4).fill([1, 0, 0, -1]).flat(),
        uvs: [0, 0, 0, 1, 1, 1, 1, 0],
        indices: [0, 1, 2, 0, 2, 3],
    }).applyToMesh(square);

    const fixtures = [];
    for (const [name, build] of Object.entries(graphs())) {
        const whole = build(kit(scene)).serialize();
        // One keeps all that Babylon saves.
        const fixture = { name, json: name === "lit" ? { ...whole, id: name } : trim(whole) };
        fixtures.push(fixture);
        if (["lit", "classic"].includes(name)) continue;
        // What is drawn is what was saved.
        square.material = B.NodeMaterial.Parse(structuredClone(fixture.json), scene);
        for (let tries = 0; !square.isReady(true); tries++) {
            if (tries > 500) throw new Error(`Babylon cannot draw ${name}`);
            await new Promise((resume) => setTimeout(resume, 20));
        }
        scene.render();
        Object.assign(fixture, { png: canvas.toDataURL(), pixels: [...(await engine.readPixels(0, 0, 64, 64))] });
    }

    const time = Object.assign(new B.InputBlock(""), { value: 0, animationType: B.AnimatedInputBlockTypes.Time });
    engine.getDeltaTime = () => 1000 / 60;
    for (let frame = 0; frame < 60; frame++) {
        scene.render();
        time.animate(scene);
    }
    return { fixtures, timeSpeed: time.value };
}

/** Draws Moonlet's code among stand-ins for the engine's declarations. */
function drawCompiled({ fragment, vertex, values, textures }) {
    window.gl ??= Object.assign(document.createElement("canvas"), { width: 64, height: 64 }).getContext("webgl2", { antialias: false });
    const shared = `#version 300 es
        precision highp float;
        struct Graph { vec4 values[128]; };
        uniform Graph graph;
        ${textures.map((_, index) => `uniform highp sampler2D graphTexture${index};`).join("\n")}
        vec3 graphPosition, graphNormal = vec3(0, 0, 1), graphCamera = vec3(0, 0, 5);
        vec4 graphUvs, graphTangent = vec4(1, 0, 0, -1), graphTint = vec4(1);
        mat4 graphWorld = mat4(1), graphView = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1);
        mat4 graphProjection = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2.0 / 99.9, 0, 0, 0, -100.1 / 99.9, 1);
        float graphTime = 0.0, graphRealTime = 0.0, graphDeltaTime = 0.0;
        vec2 graphScreenSize = vec2(64);
        void place(vec2 corner) { graphPosition = vec3(corner, 0); graphUvs = (corner * vec2(0.5, -0.5) + 0.5).xyxy; }`;
    const sources = {
        [gl.VERTEX_SHADER]: `${shared}
            out vec2 corner;
            ${vertex ?? "vec3 graphMoved() { return graphPosition; }"}
            void main() {
                place(corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0);
                gl_Position = graphProjection * graphView * vec4(graphMoved(), 1);
            }`,
        [gl.FRAGMENT_SHADER]: `${shared}
            in vec2 corner;
            out vec4 shown;
            bool graphIsFront = true;
            void graphLight(vec3 n, vec3 albedo, float m, float r, float o, out vec3 a, out vec3 b, out vec3 c, out vec3 d) {
                a = b = c = d = albedo / 4.0;
            }
            ${fragment}
            void main() {
                place(corner);
                vec3 light = max(graphColor().rgb, 0.0);
                shown = vec4(mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308))), 1);
            }`,
    };
    const program = gl.createProgram();
    for (const [stage, source] of Object.entries(sources)) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    if (values.length) gl.uniform4fv(gl.getUniformLocation(program, "graph.values[0]"), values);
    const modes = { Repeat: gl.REPEAT, Mirror: gl.MIRRORED_REPEAT, Clamp: gl.CLAMP_TO_EDGE, Nearest: gl.NEAREST, Linear: gl.LINEAR };
    for (const [index, { size, pixels, wrap, filter }] of textures.entries()) {
        gl.activeTexture(gl.TEXTURE0 + index);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels));
        for (const [setting, mode] of Object.entries({ WRAP_S: wrap[0], WRAP_T: wrap[1], MIN_FILTER: filter, MAG_FILTER: filter })) {
            gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${setting}`], modes[mode]);
        }
        gl.uniform1i(gl.getUniformLocation(program, `graphTexture${index}`), index);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    const pixels = new Uint8Array(64 * 64 * 4);
    gl.readPixels(0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
}

await main();
