// Writes dist/.

import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { writeLessons } from "./lessons.mjs";
import { say } from "./shell.mjs";
import { buildWasm } from "./wasm.mjs";

/** What the site holds unchanged, and under what name. */
const COPIES = {
  "index.html": "index.html",
  "www/embed/embed.html": "embed.html",
};

/**
 * `dev` skips all optimizing; `library` builds only what the npm package holds.
 * @param {{ dev?: boolean, library?: boolean }} options
 */
export async function buildDist({ dev, library }) {
  await buildWasm({ dev });
  // Imported late, since the line above may just have installed the bundlers.
  const { bundleLibrary, bundleSite } = await import("./bundle.mjs");
  const { writeTypes } = await import("./types.mjs");
  if (!library) rmSync("dist", { recursive: true, force: true });
  await bundleLibrary({ dev });
  await writeTypes();
  if (!library) {
    await bundleSite({ dev });
    writeLessons();
    for (const [from, to] of Object.entries(COPIES)) {
      if (existsSync(from)) cpSync(from, `dist/${to}`, { recursive: true });
    }
  }
  if (dev) return say("Built dist/ for development");
  if (!library) await zipSite();
  reportSizes(["dist/gridstep.js", "dist/gridstep.element.js", "dist/gridstep.standalone.js"]);
  if (!library) reportSizes(["dist/site.js", "dist/embed.js"]);
}

async function zipSite() {
  const { zipSync } = await import("fflate");
  const files = readdirSync("dist", { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(`dist/${name}`).isFile())
    .map((name) => [name.replaceAll("\\", "/"), readFileSync(`dist/${name}`)]);
  writeFileSync("dist/gridstep-site.zip", zipSync(Object.fromEntries(files)));
}

/** @param {string[]} files */
function reportSizes(files) {
  const size = (/** @type {Buffer} */ bytes) =>
    `${(bytes.length / 1000).toFixed(1)} KB`.padStart(10);
  for (const file of files) {
    const bytes = readFileSync(file);
    say(`${basename(file).padEnd(24)}${size(bytes)}${size(gzipSync(bytes))} gzipped`);
  }
}
