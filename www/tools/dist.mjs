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
import { gzipSync } from "node:zlib";
import { writeLessons } from "./lessons.mjs";
import { say } from "./shell.mjs";
import { buildTester, buildWasm } from "./wasm.mjs";

export const FIRST_LOAD = ["index.html", "site.css", "site.js"];

/** What the site holds unchanged, and under what name. */
const COPIES = {
  "index.html": "index.html",
  "www/embed/embed.html": "embed.html",
  "www/program/python/sandbox.html": "program/sandbox.html",
};

/**
 * `dev` skips all optimizing; `library` builds only what the npm package holds.
 * @param {{ dev?: boolean, library?: boolean }} options
 */
export async function buildDist({ dev, library }) {
  buildWasm({ dev });
  if (!library) buildTester({ dev });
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
  for (const name of ["gridstep.js", "gridstep.element.js", "gridstep.standalone.js"]) {
    reportSize(name);
  }
  if (library) return;
  reportSize("embed.js");
  reportSize("The site's first load", FIRST_LOAD);
  reportSize("program/page.js");
}

async function zipSite() {
  const { zipSync } = await import("fflate");
  const files = readdirSync("dist", { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(`dist/${name}`).isFile())
    .map((name) => [name.replaceAll("\\", "/"), readFileSync(`dist/${name}`)]);
  writeFileSync("dist/gridstep-site.zip", zipSync(Object.fromEntries(files)));
}

/**
 * The bytes that a host which compresses sends for some files of dist/.
 * @param {string[]} names
 */
export function gzippedSize(names) {
  return names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0);
}

/** @param {string} label */
function reportSize(label, names = [label]) {
  say(`${label.padEnd(24)}${(gzippedSize(names) / 1000).toFixed(1).padStart(6)} KB gzipped`);
}
