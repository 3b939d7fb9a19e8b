// Writes the package's declarations. The generated ones also describe the widget's internals and
// need the DOM's types, so only what the public modules lead to is kept.

import { resolve } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const API = resolve("www/lib/index.ts");

export async function writeTypes() {
  await bundleTypes(API, "dist/gridstep.d.ts");
  await bundleTypes("www/lib/element.ts", "dist/gridstep.element.d.ts", [API]);
}

/**
 * @param {string} input
 * @param {string} file
 * @param {string[]} [external]
 */
async function bundleTypes(input, file, external) {
  const bundle = await rollup({ input, external, plugins: [dts({ tsconfig: "tsconfig.json" })] });
  await bundle.write({ file, paths: { [API]: "./gridstep.js" } });
  await bundle.close();
}
