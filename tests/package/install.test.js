// Each way of installing gridstep, tried outside the checkout, must solve the worked example.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { files, serve } from "../../www/tools/serve.mjs";
import { ROOT, runPackage, WINDOWS } from "../../www/tools/shell.mjs";
import { targetFolder } from "../../www/tools/wasm.mjs";
import { launchOptions, WORKED_EXAMPLE } from "../e2e/support.js";

const PACKAGES = ["", "-macros", "-core", "-formats", "-teach", "-app"].map(
  (part) => `gridstep${part}`,
);
const ANSWER = {
  found: true,
  cost: 7,
  path: [
    [0, 0],
    [0, 1],
    [1, 2],
  ],
  expansions: 7,
};
const SOLVE = `solve(parseMap(${JSON.stringify(WORKED_EXAMPLE)}), { preset: "drone", start: [0, 0], goal: [1, 2] })`;
const IMPORT = 'import { init, parseMap, solve } from "gridstep";';

const scratch = mkdtempSync(join(tmpdir(), "gridstep-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

describe("the tarball", () => {
  const app = folder("tarball", { "package.json": '{ "type": "module" }' });
  const installed = join(app, "node_modules/gridstep");

  before(() => {
    run(ROOT, "npm", ["pack", "--pack-destination", app]);
    const tarball = readdirSync(app).find((name) => name.endsWith(".tgz"));
    // Any attempt to compile would fail with this in place of the compiler.
    run(app, "npm", ["install", "--offline", `./${tarball}`], { RUSTC: "no-rust" });
  });

  test("works in Node", () => assert.deepEqual(solveInNode(app), ANSWER));

  test("exports four functions, and names no folder of this machine", async () => {
    const url = pathToFileURL(join(installed, "dist/gridstep.js"));
    assert.deepEqual(Object.keys(await import(url)), ["init", "parseMap", "search", "solve"]);
    const wasm = readFileSync(join(ROOT, "www/generated/gridstep_bg.wasm"), "latin1");
    assert.doesNotMatch(wasm, /[/\\]\.(cargo|rustup)[/\\]/);
    assert.ok(!wasm.includes(ROOT));
  });

  test("has types that need no DOM and catch mistakes", () => {
    const source = `${IMPORT}
      import { search, type Cell } from "gridstep";
      const map = parseMap("1 1", { coordinates: "x-y", base: 1 });
      const path: Cell[] = solve(map, { moves: 8, ties: "fifo", order: ["N", "E"] }).path;
      for (const step of search(map)) path.push(step.cell);
      // @ts-expect-error
      solve(map, { heuristc: "zero" });
      // @ts-expect-error
      solve(map, { moves: 6 });
      // @ts-expect-error
      solve("1 1");`;
    typeCheck(app, "node.ts", source, "es2022");
  });

  test("has types for the element", () => {
    const source = `import "gridstep/element";
      const cost: number | null | undefined = document.querySelector("grid-step")?.result?.cost;
      const figure = document.createElement("grid-step");
      figure.addEventListener("step", ({ detail }) => detail.step + (detail.cell?.[0] ?? 0));
      figure.addEventListener("error", ({ detail }) => detail.message.length);
      figure.addEventListener("click", ({ clientX }) => clientX);
      // @ts-expect-error
      figure.addEventListener("practice", ({ detail }) => detail.score);`;
    typeCheck(app, "page.ts", source, "es2022,dom");
  });

  test("has a type for every option", async () => {
    const { init, parseMap, solve } = await import(
      pathToFileURL(join(installed, "dist/gridstep.js"))
    );
    await init();
    const types = readFileSync(join(installed, "dist/gridstep.d.ts"), "utf8");
    for (const call of [() => parseMap("1", { x: 1 }), () => solve(parseMap("1"), { x: 1 })]) {
      assert.throws(call, ({ message }) => {
        const names = message.split("the options are ")[1].split(", ");
        assert.deepEqual(
          names.filter((name) => !types.includes(` ${name}?:`)),
          [],
        );
        return true;
      });
    }
  });

  test("works in a Vite app, where the element and the API share one wasm instance", async () => {
    folder("tarball", {
      "index.html": `<grid-step><pre>${WORKED_EXAMPLE}</pre></grid-step>
        <script type="module" src="./main.js"></script>`,
      // The element loads the engine, so the API needs no `init` of its own.
      "main.js": `${IMPORT} import "gridstep/element";
        window.answer = document.querySelector("grid-step").ready.then(() => ${SOLVE});`,
    });
    await build({ root: app, logLevel: "error" });
    assert.deepEqual(await answerOfPage(join(app, "dist"), ""), ANSWER);
  });

  test("works by script tag", async () => {
    folder("tarball", {
      "tag.html": `<script src="node_modules/gridstep/dist/gridstep.standalone.js"></script>
        <script>
          const { init, parseMap, solve } = gridstep;
          window.answer = customElements.get("grid-step") && init().then(() => ${SOLVE});
        </script>`,
    });
    assert.deepEqual(await answerOfPage(app, "tag.html"), ANSWER);
  });
});

describe("a git install", () => {
  const repository = folder("repository");
  const url = pathToFileURL(repository).href;
  // Kept between runs, so that the dependencies compile once.
  const env = { CARGO_TARGET_DIR: join(targetFolder(), "installs") };

  // A commit of the files as they are now, whether or not the checkout has committed them.
  before(() => {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    run(repository, "git", ["init"]);
    run(repository, "git", ["--work-tree", ROOT, "add", "--all"]);
    run(repository, "git", [
      ...identity,
      "commit",
      "--no-gpg-sign",
      "--no-verify",
      "-m",
      "Snapshot",
    ]);
  });

  test("works with npm", () => {
    const app = folder("npm", { "package.json": "{}" });
    run(app, "npm", ["install", "--prefer-offline", `git+${url}`], env);
    assert.deepEqual(solveInNode(app), ANSWER);
  });

  test("works with cargo", () => {
    const home = folder("cargo", { "input.txt": WORKED_EXAMPLE });
    // Cargo takes a git checkout to be unchanging, and would reuse the last run's program.
    run(ROOT, "cargo", ["clean", ...PACKAGES.flatMap((name) => ["--package", name])], env);
    run(home, "cargo", ["install", "--git", url, "--root", home, "--debug"], env);
    const args = ["solve", "input.txt", "--preset", "drone", "--start", "0,0", "--goal", "1,2"];
    const text = run(home, join(home, "bin/gridstep"), args);
    assert.match(text, /Optimal cost: 7\b/);
    assert.ok(text.includes("Path: (0, 0) → (0, 1) → (1, 2)"), text);
  });
});

function folder(name, contents = {}) {
  const path = join(scratch, name);
  mkdirSync(path, { recursive: true });
  for (const [file, text] of Object.entries(contents)) writeFileSync(join(path, file), text);
  return path;
}

function run(cwd, program, args, env) {
  // On Windows, npm is a batch file, which only a shell can start.
  const shell = WINDOWS && program === "npm";
  const options = { cwd, shell, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" };
  return execFileSync(program, shell ? args.map((arg) => `"${arg}"`) : args, options);
}

function solveInNode(app) {
  const script = `${IMPORT} await init(); console.log(JSON.stringify(${SOLVE}));`;
  return JSON.parse(run(app, process.execPath, ["--input-type=module", "--eval", script]));
}

function typeCheck(app, name, source, libraries) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    types: [],
    lib: libraries.split(","),
  };
  writeFileSync(join(app, name), source);
  writeFileSync(join(app, "types.json"), JSON.stringify({ compilerOptions, files: [name] }));
  runPackage("typescript", "tsc", ["--project", join(app, "types.json")]);
}

async function answerOfPage(root, path) {
  const browser = await chromium.launch(launchOptions);
  const server = await serve(files(root));
  try {
    const page = await browser.newPage();
    await page.goto(server.url + path);
    return await page.evaluate("window.answer");
  } finally {
    server.close();
    await browser.close();
  }
}
