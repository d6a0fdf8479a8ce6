// Has Babylon.js turn a block in each of the 64 ways, and place the meshes of a nested proxy.
//
// In a folder where `npm install babylonjs` has been run:
//
//     node REPOSITORY/tests/babylon/blocks.mjs
//
// It rewrites tests/blocks/fixtures/babylon.json. All figures are in Babylon's left-handed frame.

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const B = createRequire(`${process.cwd()}/`)("babylonjs");
B.Logger.LogLevels = B.Logger.ErrorLogLevel;
const scene = new B.Scene(new B.NullEngine());
const rounded = (vector) => vector.asArray().map((it) => Math.round(it * 1e5) / 1e5);

// By 16 rx + 4 ry + rz: where the block's own X, Y and Z lead.
const turns = Array.from({ length: 64 }, (_, index) => {
  const block = new B.Mesh("block", scene);
  block.rotation = new B.Vector3(index >> 4, (index >> 2) & 3, index & 3).scale(Math.PI / 2);
  block.computeWorldMatrix(true);
  return [B.Axis.X, B.Axis.Y, B.Axis.Z].map((axis) => rounded(block.getDirection(axis)));
});

// Two unit cubes, the second a child of the first.
let parent = null;
const proxy = [
  { position: [0.2, -0.25, 0.1], rotation: [0.2, 0.5, -0.3], scaling: [0.3, 0.3, 0.3] },
  { position: [-0.9, 1.2, -0.4], rotation: [-0.4, 0.3, 0.6], scaling: [0.8, 0.5, 1.1] },
].map((pose) => {
  const mesh = B.CreateBox("proxy", {}, scene);
  for (const key in pose) mesh[key] = B.Vector3.FromArray(pose[key]);
  [mesh.parent, parent] = [parent, mesh];
  const matrix = mesh.computeWorldMatrix(true);
  const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
  const rows = [0, 1, 2, 3].map((row) => rounded(matrix.getRow(row).toVector3()));
  const quaternion = rounded(mesh.rotation.toQuaternion());
  return { ...pose, quaternion, rows, box: [minimumWorld, maximumWorld].map(rounded) };
});

writeFileSync(new URL("../blocks/fixtures/babylon.json", import.meta.url), `${JSON.stringify({ turns, proxy })}\n`);
