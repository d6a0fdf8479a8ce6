// Writes the GUI fixtures with Babylon.js, reads them back with it, and records its rectangles.
//
//     npm install babylonjs babylonjs-gui playwright-core
//     node gui.mjs CHROMIUM FONTS runtime/gui/tests/babylon [PICTURES]
//
// CHROMIUM is the browser's executable. FONTS is the `fonts` folder of the crate damascene-fonts-roboto,
// whose files stand in for Arial, as they do in Moonlet. Screenshots go to the folder PICTURES.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(join(process.cwd(), "/"));
const [executablePath, fonts, output, pictures] = process.argv.slice(2);

const WORDS = "The quick brown fox jumps over the lazy dog, and AVATAR waves To You.";
const [START, END] = [0, 1];
const at = (left, top, width, height) =>
  ({ horizontalAlignment: START, verticalAlignment: START, left, top, width: `${width}px`, height: `${height}px` });
const make = (type) => (name, properties, ...children) => ({ type, name, properties, children });
const [container, rectangle, ellipse, line, text, image, button, slider, checkbox, radio, input, stack, grid, scroll] = [
  "Container", "Rectangle", "Ellipse", "Line", "TextBlock", "Image", "Button", "Slider", "Checkbox", "RadioButton",
  "InputText", "StackPanel", "Grid", "ScrollViewer",
].map(make);
const box = (name, width, height, more) => rectangle(name, { width, height, background: "teal", ...more });
const label = (name, words, more) => text(name, { text: words, color: "white", resizeToFit: true, ...more });
const paragraph = (name, top, more) => label(name, WORDS, { ...at(420, top, 220, 50), textWrapping: 1, ...more });

const SCREENS = {
  boxes: [
    rectangle("Panel", { width: "60%", height: "50%", thickness: 6, cornerRadius: 40, background: "#334", color: "gold" },
      box("TopLeft", "25%", "40px", { horizontalAlignment: START, verticalAlignment: START }),
      box("BottomRight", "120px", "30%", { horizontalAlignment: END, verticalAlignment: END, left: -10, top: "-5%" }),
      box("Padded", "50%", "50%", { paddingLeft: "10%", paddingTop: 12, paddingRight: 4, paddingBottom: "5%", zIndex: -1 }),
      ellipse("Disc", { width: "101px", height: "71px", thickness: 4, background: "rgba(255, 0, 0, 0.5)" },
        box("InDisc", "100%", "30%", { verticalAlignment: END }))),
    container("Inner", { ...at(10, 10, 200, 120), descendantsOnlyPadding: true, paddingLeft: 20, paddingTop: 10, background: "navy" },
      box("InInner", "100%", "50%")),
    box("ByWidth", "10%", "10px", { verticalAlignment: START, fixedRatio: 0.5, fixedRatioMasterIsWidth: true }),
    box("ByHeight", "10px", "15%", { verticalAlignment: END, fixedRatio: 2, fixedRatioMasterIsWidth: false }),
    rectangle("Adapting", { ...at(600, 20, 1, 1), adaptWidthToChildren: true, adaptHeightToChildren: true, paddingLeft: 8, thickness: 3 },
      box("Wide", "150px", "30px", { paddingLeft: 10 }), box("High", "40px", "90px"), box("Share", "50%", "10%")),
    rectangle("Turned", { ...at(20, 470, 140, 80), rotation: 0.4, scaleX: 1.2, alpha: 0.7, background: "orange" },
      label("InTurned", "Turned and clipped text", { fontSize: 24 })),
    line("Dashes", { x1: 600, y1: 580, x2: 780, y2: 470, lineWidth: 4, dash: [12, 6], color: "lime" }),
  ],
  text: [
    stack("Sizes", { ...at(10, 10, 400, 0), height: undefined, spacing: 3 },
      ...[9, 12, 15, 18, 23, 31, 48].map((size) => label(`Size${size}`, "Wavy Text, 1/7 joy", { fontSize: size })),
      label("Bold", "Bold AVATAR", { fontWeight: "bold", fontSize: 26, underline: true }),
      label("Italic", "Italic joy", { fontStyle: "italic", fontSize: 26, lineThrough: true }),
      label("Lines", "One\nand two\nand three", { lineSpacing: 6, paddingLeft: 7, paddingTop: 5, textHorizontalAlignment: END }),
      label("Outlined", "Outlined", { fontSize: 44, outlineWidth: 6, outlineColor: "crimson" })),
    paragraph("Wrapped", 10, { textHorizontalAlignment: START }),
    paragraph("WrappedLarge", 100, { fontSize: 27 }),
    paragraph("Shortened", 290, { textWrapping: 2 }),
    paragraph("WrappedShort", 330, { textWrapping: 3, resizeToFit: false }),
    container("Inheriting", { ...at(420, 400, 360, 180), fontSize: 30, color: "cyan", background: "#333" },
      label("Inherited", "Inherited", { color: "", verticalAlignment: START }),
      label("OwnWeight", "Own weight", { fontWeight: "700" }),
      label("ByPercent", "By percent", { fontSize: "20%", verticalAlignment: END })),
  ],
  panels: [
    stack("Column", { ...at(10, 10, 180, 0), height: undefined, spacing: 8, paddingTop: 6, background: "#333" },
      box("First", "100%", "40px"), box("Hidden", "100%", "40px", { isVisible: false }),
      box("Second", "50%", "50px", { horizontalAlignment: END, paddingBottom: 10, top: 30 }),
      stack("Row", { isVertical: false, height: "40px", spacing: 5 }, box("A", "30px", "100%"), label("B", "Bee"), box("C", "45px", "50%")),
      label("Last", WORDS, { textWrapping: 1 })),
    grid("Table", { ...at(210, 10, 333, 250), columns: ["90px", 1, 2], rows: [0.3, "41px", 0.7], background: "#333" },
      box("Cell00", "100%", "100%"), box("Cell11", "80%", "20px", { cell: [1, 1] }),
      box("Cell22", "300px", "50%", { cell: [2, 2], verticalAlignment: END }), label("Cell02", "Cell", { cell: [0, 2] })),
    scroll("List", { ...at(10, 300, 240, 200), background: "#223" },
      stack("Items", {}, ...[1, 2, 3, 4, 5, 6].map((index) => box(`Item${index}`, "90%", "50px", { paddingTop: 4 })))),
    scroll("Map", { ...at(280, 300, 240, 200), barSize: 12, thickness: 3 }, box("Large", "500px", "400px"), box("Share", "50%", "50%", { background: "plum" })),
    scroll("Roomy", at(550, 300, 240, 200), box("Small", "50px", "40px"), box("Corner", "50px", "40px", { horizontalAlignment: END, verticalAlignment: END })),
  ],
  controls: [
    button("Play", { ...at(20, 20, 200, 50), background: "#357", color: "white", cornerRadius: 10 }, text("PlayLabel", { text: "Play", textWrapping: 1 })),
    button("Locked", { ...at(240, 20, 200, 50), background: "#357", isEnabled: false }, text("LockedLabel", { text: "Locked" })),
    slider("Volume", { ...at(20, 100, 200, 30), color: "orange", value: 30 }),
    slider("Round", { ...at(240, 100, 200, 30), color: "orange", isThumbCircle: true, minimum: 1, maximum: 5, step: 1, value: 4 }),
    slider("Upright", { ...at(470, 20, 30, 200), color: "orange", isVertical: true, isThumbClamped: true, value: 25 }),
    checkbox("Music", { ...at(20, 160, 30, 30), color: "lime", isChecked: true }),
    radio("Easy", { ...at(70, 160, 30, 30), color: "lime", group: "level", isChecked: true }),
    radio("Hard", { ...at(120, 160, 30, 30), color: "lime", group: "level" }),
    input("Name", { ...at(20, 220, 200, 40), color: "white", text: "Ada" }),
    input("Empty", { ...at(240, 220, 200, 40), color: "white", placeholderText: "Type here" }),
    image("Filled", at(20, 300, 150, 80)), image("Uniform", { ...at(190, 300, 150, 80), stretch: 2 }),
    image("Part", { ...at(360, 300, 80, 80), sourceLeft: 16, sourceWidth: 16, sourceHeight: 16 }),
    image("Patches", { ...at(460, 300, 200, 120), stretch: 4, sliceLeft: 8, sliceRight: 24, sliceTop: 8, sliceBottom: 24 }),
    image("Natural", { ...at(700, 300, 1, 1), autoScale: true }),
  ],
};
// Each case is a screen, a real size, and an ideal width if any.
const CASES = [
  ...Object.keys(SCREENS).flatMap((name) => [[name, 800, 600], [name, 1111, 600]]),
  ["boxes", 1200, 700, 800], ["text", 1200, 700, 800], ["panels", 1200, 700, 800],
];

// The two functions below run in the page.

function write(controls) {
  const tile = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const context = tile.getContext("2d");
  for (const [color, ...place] of [["white", 0, 0, 32, 32], ["red", 0, 0, 8, 8], ["blue", 8, 8, 16, 16], ["green", 24, 24, 8, 8]]) {
    context.fillStyle = color;
    context.fillRect(...place);
  }
  const add = (parent, { type, name, properties: { columns = [], rows = [], cell = [], ...rest }, children }) => {
    const control = new BABYLON.GUI[type](name);
    for (const size of columns) control.addColumnDefinition(parseFloat(size), typeof size === "string");
    for (const size of rows) control.addRowDefinition(parseFloat(size), typeof size === "string");
    for (const [key, value] of Object.entries(rest)) if (value !== undefined) control[key] = value;
    if (type === "Image") control.source = tile.toDataURL();
    parent.addControl(control, ...cell);
    children.forEach((child) => add(control, child));
  };
  const texture = new BABYLON.GUI.AdvancedDynamicTexture("", 800, 600, scene);
  controls.forEach((control) => add(texture, control));
  const file = JSON.parse(JSON.stringify(texture.serializeContent()));
  texture.dispose();
  // Only what differs from a new control is kept, apart from keys whose absence means something else.
  const strip = (control) => {
    const fresh = {};
    new BABYLON.GUI[control.className]().serialize(fresh, true, false);
    for (const [key, value] of Object.entries(control)) {
      const isDefault = JSON.stringify(value) === JSON.stringify(fresh[key]) && key !== "className";
      const matters = /^manual/.test(key) || (key === "fixedRatioMasterIsWidth" && control.fixedRatio);
      if ((isDefault && !matters) || key === "fontOffset") delete control[key];
    }
    control.children?.forEach(strip);
  };
  strip(file.root);
  return file;
}

async function measure([file, width, height, idealWidth]) {
  const texture = new BABYLON.GUI.AdvancedDynamicTexture("", width, height, scene);
  texture.idealWidth = idealWidth ?? 0;
  texture.parseSerializedObject(file);
  for (let frame = 0; frame < 6; frame++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    texture.markAsDirty();
    texture._checkUpdate(scene.activeCamera);
  }
  const rectangles = {};
  const visit = (control) => {
    const { left, top, width, height } = control._currentMeasure;
    if (control.isVisible) rectangles[control.name] = [left, top, width, height].map((it) => +it.toFixed(2));
    control.children?.forEach(visit);
  };
  visit(texture.rootContainer);
  const picture = texture.getContext().canvas.toDataURL().split(",")[1];
  texture.dispose();
  return { rectangles, picture };
}

const browser = await require("playwright-core").chromium.launch({
  executablePath,
  args: ["--font-render-hinting=none", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage();
// Babylon measures a line's height in the page, where the page's own font would add to it.
await page.setContent('<!doctype html><body style="font-size: 0"><canvas></canvas>');
for (const library of ["babylonjs", "babylonjs-gui"]) await page.addScriptTag({ path: require.resolve(library) });
for (const [name, style] of [["Regular", {}], ["Bold", { weight: "bold" }], ["Italic", { style: "italic" }]]) {
  const data = readFileSync(join(fonts, `Roboto-${name}.ttf`), "base64");
  await page.evaluate(async ([data, style]) => {
    document.fonts.add(await new FontFace("Arial", `url(data:font/ttf;base64,${data})`, style).load());
  }, [data, style]);
}
await page.evaluate(() => {
  window.scene = new BABYLON.Scene(new BABYLON.Engine(document.querySelector("canvas")));
  scene.createDefaultCamera();
});

const files = {};
for (const [name, controls] of Object.entries(SCREENS)) {
  files[name] = await page.evaluate(write, controls);
  writeFileSync(join(output, `${name}.json`), JSON.stringify(files[name]) + "\n");
}
const figures = [];
for (const [name, width, height, idealWidth] of CASES) {
  const { rectangles, picture } = await page.evaluate(measure, [files[name], width, height, idealWidth]);
  figures.push(JSON.stringify({ file: `${name}.json`, size: [width, height], idealWidth, rectangles }));
  if (pictures) writeFileSync(join(pictures, `${name}-${width}.png`), picture, "base64");
}
writeFileSync(join(output, "rectangles.json"), `[\n${figures.join(",\n")}\n]\n`);
await browser.close();
