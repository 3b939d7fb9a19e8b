// Compiles the crate into www/generated: the glue that `#wasm` names, and the wasm as text.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  CARGO_HOME,
  needNodePackages,
  needWasmBindgen,
  needZopfli,
  WASM_TARGET,
} from "./setup.mjs";
import { output, run, runPackage, say } from "./shell.mjs";

/** @typedef {"-Os" | "-Oz"} Level */

export const GENERATED = "www/generated";
export const SLIM = `${GENERATED}/slim`;
export const TESTER = `${GENERATED}/tester`;

/** Cargo does no link-time optimization on a library that is also an rlib. */
const LIBRARY = ["--lib", "--crate-type", "cdylib"];

/** What rustc emits. Every browser that has DecompressionStream and reference types has them all. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
  "simd",
];

/**
 * Builds the full wasm, and a smaller and slower one for the standalone script. A development
 * build has only the first.
 * @param {{ dev?: boolean }} options
 */
export function buildWasm({ dev }) {
  needNodePackages();
  needWasmBindgen();
  if (dev) return bind(compile("quick"), GENERATED);
  bind(compile("web"), GENERATED, "-Os");
  bind(compile("standalone", [...LIBRARY, "--no-default-features"]), SLIM, "-Oz");
}

/**
 * Builds the wasm that tests programs, which only the site has.
 * @param {{ dev?: boolean }} options
 */
export function buildTester({ dev }) {
  const target = [...LIBRARY, "--package", "gridstep-tester"];
  const compiled = compile(dev ? "quick" : "web", target, "gridstep_tester.wasm");
  bind(compiled, TESTER, dev ? undefined : "-Os");
}

/**
 * Writes a compiled wasm's glue into `folder`, unless that is up to date. The wasm goes in gzipped,
 * since base64 alone would be a quarter larger on the wire, even from a host that compresses.
 * @param {string} compiled
 * @param {string} folder
 * @param {Level} [level] Without one, nothing is optimized.
 */
function bind(compiled, folder, level) {
  const stampFile = `${folder}/stamp`;
  const stamp = fingerprint([compiled, "www/tools/wasm.mjs", "package-lock.json"]);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  rmSync(stampFile, { force: true });
  run("wasm-bindgen", [
    compiled,
    "--target",
    "web",
    "--omit-default-module-path",
    "--out-name",
    "gridstep",
    "--out-dir",
    folder,
  ]);
  const wasm = `${folder}/gridstep_bg.wasm`;
  if (level) optimize(wasm, level);
  const gzipped = level ? zopfli(wasm) : gzipSync(readFileSync(wasm), { level: 1 });
  const packed = gzipped.toString("base64");
  writeFileSync(`${folder}/packed.js`, `export default "${packed}";\n`);
  writeFileSync(`${folder}/packed.d.ts`, "declare const text: string;\nexport default text;\n");
  writeFileSync(stampFile, stamp);
}

/**
 * Zopfli writes plain gzip, 6% smaller than zlib's best.
 * @param {string} file
 */
function zopfli(file) {
  needZopfli();
  run("zopfli", [file]);
  return readFileSync(`${file}.gz`);
}

/**
 * Builds a Cargo example as the shipped wasm is built, into a module for Node.
 * @param {string} name
 * @param {string} folder
 */
export function buildExample(name, folder) {
  const compiled = compile("web", ["--example", name], `examples/${name}.wasm`);
  run("wasm-bindgen", [compiled, "--target", "experimental-nodejs-module", "--out-dir", folder]);
  optimize(`${folder}/${name}_bg.wasm`, "-Os");
}

/**
 * @param {string} wasm
 * @param {Level} level
 */
function optimize(wasm, level) {
  say("Optimizing the wasm");
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  // In the order of their names, functions that are alike lie within gzip's reach of each other.
  const passes = [level, "--reorder-functions-by-name"];
  const strip = ["--strip-debug", "--strip-producers"];
  runPackage("binaryen", "wasm-opt", [wasm, ...features, ...passes, ...strip, "-o", wasm]);
}

/**
 * Returns the path of the compiled wasm.
 * @param {"quick" | "web" | "standalone"} profile
 */
function compile(profile, target = LIBRARY, file = "gridstep.wasm") {
  const flags = [
    "-Ctarget-feature=+simd128",
    // Panic messages name source files, which would give away the builder's folders.
    `--remap-path-prefix=${join(CARGO_HOME, "registry", "src")}=crates`,
    `--remap-path-prefix=${output("rustc", ["--print", "sysroot"])}=rust`,
  ];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  run("cargo", ["rustc", ...target, "--profile", profile, "--target", WASM_TARGET], { env });
  return join(targetFolder(), WASM_TARGET, profile, file);
}

/** @returns {string} */
export function targetFolder() {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  return JSON.parse(metadata ?? "").target_directory;
}

/** @param {string[]} files */
function fingerprint(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest("hex");
}
