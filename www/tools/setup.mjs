// Installs what a machine with only Node and rustup lacks. Each function is quick when nothing is.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  attempt,
  Failure,
  find,
  output,
  putOnPath,
  readJson,
  run,
  say,
  WINDOWS,
} from "./shell.mjs";
import { locate, needPrograms } from "./system.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
export const CARGO_HOME = process.env.CARGO_HOME || join(homedir(), ".cargo");

/** Outside the checkout, so that a second clone does not compile the tools again. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "gridstep");

export function needNodePackages() {
  const { packages } = readJson("package-lock.json");
  const isCurrent = (/** @type {string} */ name) => {
    const manifest = `node_modules/${name}/package.json`;
    const locked = packages[`node_modules/${name}`].version;
    return existsSync(manifest) && readJson(manifest).version === locked;
  };
  if (Object.keys(packages[""].devDependencies).every(isCurrent)) return;
  say("Installing the npm packages (esbuild, Lit, binaryen and the test tools)");
  // Without --ignore-scripts, npm would run `prepare`, which comes back here.
  run("npm ci --ignore-scripts --include=dev --no-dry-run", [], { shell: true });
}

export function needRust() {
  if (!find("cargo")) putOnPath(join(CARGO_HOME, "bin"));
  if (!find("cargo")) throw new Failure("Rust is missing. Install it from https://rustup.rs.");
  const wanted = /^rust-version = "(.+)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1] ?? "";
  if (!output("rustc", ["--version"])) {
    say("Installing the stable Rust toolchain");
    run("rustup", ["default", "stable"]);
  }
  if (!isAtLeast(versionOf("rustc"), wanted)) {
    throw new Failure(`gridstep needs Rust ${wanted} or later. Run this:\n\n  rustup update\n`);
  }
  if (process.platform === "linux") needPrograms("linker");
}

export function needWasmTarget() {
  needRust();
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (libraries && existsSync(libraries)) return;
  say(`Installing Rust's ${WASM_TARGET} target`);
  run("rustup", ["target", "add", WASM_TARGET]);
}

/** @param {"rustfmt" | "clippy"} component */
export function needComponent(component) {
  needRust();
  if (output("cargo", [component === "rustfmt" ? "fmt" : component, "--version"])) return;
  say(`Installing ${component}`);
  run("rustup", ["component", "add", component]);
}

export function needWasmBindgen() {
  needWasmTarget();
  // The program and the library must be of the very same version.
  const locked = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(
    readFileSync("Cargo.lock", "utf8"),
  );
  const version = locked?.[1] ?? "";
  needCrate("wasm-bindgen-cli", version, "wasm-bindgen", (found) => found === version);
}

export function needZopfli() {
  // It does not tell its version, and any will do.
  needCrate("zopfli", "0.8.4", "zopfli", () => Boolean(find("zopfli")));
}

export function needBrowserTests() {
  // These may need the user's help, so they come before the minutes of compiling.
  needPrograms("chromium", "chromedriver", "firefox");
  needWasmBindgen();
  needCrate("wasm-pack", "0.15.1", "wasm-pack", (found) => isAtLeast(found, "0.13"));
  needCrate("geckodriver", "0.37.1", "geckodriver", (found) => isAtLeast(found, "0.36"));
}

/** Puts Ruff, mypy and a Python that has numpy on PATH. */
export function needPythonTools() {
  const requirements = "www/tools/requirements.txt";
  const wanted = readFileSync(requirements, "utf8");
  const folder = join(CACHE, "python");
  const programs = join(folder, WINDOWS ? "Scripts" : "bin");
  const [python, installed] = [join(programs, "python"), join(folder, "installed.txt")];
  const isCurrent = existsSync(installed) && readFileSync(installed, "utf8") === wanted;
  if (!isCurrent || !output(python, ["--version"])) {
    needPrograms("python");
    say(`Installing Ruff, mypy and numpy in ${folder}`);
    if (!attempt(locate("python") ?? "", ["-m", "venv", "--clear", folder])) {
      throw new Failure("Python 3.9 or later is needed, with venv (python3-venv on Debian).");
    }
    run(python, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
    writeFileSync(installed, wanted);
  }
  putOnPath(programs);
}

/**
 * Puts a program from crates.io on PATH, unless a version that suits is there already.
 * @param {string} crate
 * @param {string} version
 * @param {string} program
 * @param {(version: string) => boolean} suits
 */
function needCrate(crate, version, program, suits) {
  if (suits(versionOf(program))) return;
  const folder = join(CACHE, `${crate}-${version}`);
  putOnPath(join(folder, "bin"));
  if (suits(versionOf(program))) return;
  say(`Installing ${crate} ${version} in ${folder}. It compiles once, for a few minutes.`);
  const install = ["install", `${crate}@${version}`, "--root", folder, "--force"];
  // These tools run for a moment, so a quick compile saves more time than optimizing them would.
  const env = { ...process.env, CARGO_PROFILE_RELEASE_OPT_LEVEL: "1" };
  if (attempt("cargo", [...install, "--locked"], { env })) return;
  say(`${crate} does not install with its locked dependencies. Trying their latest versions.`);
  run("cargo", install, { env });
}

/** @param {string} program */
function versionOf(program) {
  return /\d+\.\d+\.\d+/.exec(output(program, ["--version"]) ?? "")?.[0] ?? "0";
}

/**
 * @param {string} version
 * @param {string} oldest
 */
function isAtLeast(version, oldest) {
  return version.localeCompare(oldest, "en", { numeric: true }) >= 0;
}
