// npm test                      every stage
// npm test -- STAGE [args]      one stage, whose tool gets the arguments
// npm test -- e2e --dev [args]  the same on a development build

import { readdirSync } from "node:fs";
import { buildDist } from "./dist.mjs";
import {
  needBrowserTests,
  needComponent,
  needNodePackages,
  needPythonTools,
  needRust,
  needWasmTarget,
  WASM_TARGET,
} from "./setup.mjs";
import { Failure, main, run, runPackage, say } from "./shell.mjs";
import { needPrograms } from "./system.mjs";
import { buildTester, buildWasm } from "./wasm.mjs";

const words = process.argv.slice(2);
const dev = words.includes("--dev");
const [only, ...args] = words.filter((word) => word !== "--dev");

/** @type {Record<string, () => void | Promise<void>>} */
const STAGES = {
  rustfmt() {
    needComponent("rustfmt");
    run("cargo", ["fmt", "--all", "--check", ...args]);
  },
  biome() {
    needNodePackages();
    runPackage("@biomejs/biome", "biome", ["check", "--error-on-warnings", ...args]);
  },
  ruff() {
    needPythonTools();
    run("ruff", ["check", ...args]);
    run("ruff", ["format", "--check", ...args]);
  },
  mypy() {
    needPythonTools();
    const settings = ["--strict", "--python-version", "3.9", "--cache-dir", "target/mypy"];
    run("mypy", [...settings, ...args, "crate/program/gridstep_harness"]);
  },
  clippy() {
    needComponent("clippy");
    needWasmTarget();
    for (const target of [[], ["--target", WASM_TARGET]]) {
      run("cargo", [
        "clippy",
        "--workspace",
        "--all-targets",
        ...target,
        ...args,
        "--",
        "-D",
        "warnings",
      ]);
    }
  },
  tsc() {
    buildWasm({ dev });
    buildTester({ dev });
    for (const project of [".", "www/tools"]) {
      runPackage("typescript", "tsc", ["--project", project, ...args]);
    }
  },
  native() {
    needRust();
    needPythonTools();
    run("cargo", ["test", "--workspace", ...args]);
  },
  browser() {
    needBrowserTests();
    const browsers = ["--headless", "--chrome", "--firefox"];
    run("wasm-pack", ["test", "--mode", "no-install", ...browsers, "--test", "browser", ...args]);
  },
  async e2e() {
    needPrograms("chromium", "firefox");
    await buildDist({ dev });
    runPackage("@playwright/test", "playwright", ["test", "--config", "tests/e2e", ...args]);
  },
  async package() {
    needPrograms("chromium");
    await buildDist({});
    const tests = readdirSync("tests/package").filter((name) => name.endsWith(".test.js"));
    const paths = tests.map((name) => `tests/package/${name}`);
    run(process.execPath, ["--test", "--test-reporter=spec", ...args, ...paths]);
  },
};

await main(async () => {
  const names = Object.keys(STAGES);
  if (only && !names.includes(only)) {
    throw new Failure(`There is no stage "${only}". The stages are ${names.join(", ")}.`);
  }
  // Whatever needs the user's help should stop the run at its start.
  if (!only) needBrowserTests();
  for (const name of only ? [only] : names) {
    say(`\n== ${name}`);
    const start = Date.now();
    await STAGES[name]();
    say(`== ${name} passed in ${Math.round((Date.now() - start) / 1000)} s`);
  }
});
