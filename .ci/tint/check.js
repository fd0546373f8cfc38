// Puts every shader in a folder through Tint, Chrome's WGSL compiler. It has the language's whole
// uniformity analysis, which naga lacks. No GPU is needed.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

// Only some threads meet this barrier.
const FAULTY = `@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  if (i == 0) { workgroupBarrier(); }
}`;

const gpu = create(["backend=null"]);
const device = await (await gpu.requestAdapter()).requestDevice();

async function faultOf(code) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code });
  return (await device.popErrorScope())?.message;
}

const folder = process.argv[2];
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".wgsl"));
const faults = [];
for (const name of names) {
  const fault = await faultOf(readFileSync(join(folder, name), "utf8"));
  if (fault) faults.push(`${name}: ${fault}`);
}
if (names.length === 0) faults.push(`${folder} holds no shader`);
if (!(await faultOf(FAULTY))) faults.push("Tint accepts a shader that is known to be faulty");

for (const fault of faults) console.error(`error: ${fault}`);
if (faults.length === 0) console.log(`Tint accepts all ${names.length} shaders`);
// The device would keep the process alive.
process.exit(faults.length === 0 ? 0 : 1);
