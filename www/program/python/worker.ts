// Runs Pyodide and the harness, inside the sandbox. It can fetch nothing, so the page sends it all.

import { type Lockfile, loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export type Call =
  | { kind: "start"; wasm: Blob; library: Blob; harness: [name: string, text: string][] }
  | { kind: "addNumpy"; wheel: Blob }
  | { kind: "ask"; message: string };

export type Return = { text: string } | { failure: string };

/** Past this a program gets a MemoryError, long before the browser would give up the page. */
const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
/** The page reads a reply on its main thread. */
const MOST_LETTERS = 2 ** 25;

let pyodide: PyodideAPI;
let answer: (message: string) => string;

export function serve(port: MessagePort): void {
  limitMemory();
  port.onmessage = async ({ data }: MessageEvent<Call>) => {
    const result: Return = await perform(data).then(
      (text = "") => ({ text }),
      (error) => ({ failure: describe(error) }),
    );
    port.postMessage(result);
  };
}

async function perform(call: Call): Promise<string | undefined> {
  if (call.kind === "start") await start(call);
  else if (call.kind === "addNumpy") await addNumpy(call.wheel);
  else {
    const reply = answer(call.message);
    if (reply.length > MOST_LETTERS) throw new Error("it gave far too long an answer");
    return reply;
  }
  return undefined;
}

async function start({ wasm, library, harness }: Call & { kind: "start" }): Promise<void> {
  // Pyodide has no other way to be handed its files.
  const { fetch } = globalThis;
  globalThis.fetch = async (url) => {
    const headers = { "content-type": "application/wasm" };
    return new Response(String(url).endsWith(".wasm") ? wasm : library, { headers });
  };
  const ignore = (): void => {};
  pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: { info, packages: {} } as Lockfile,
    jsglobals: Object.create(null),
    // The order of a set of strings is then the same in each run.
    env: { PYTHONHASHSEED: "0" },
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
  globalThis.fetch = fetch;

  const { FS } = pyodide;
  for (const [name, text] of harness) {
    const path = `${sitePackages()}/gridstep_harness/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, text);
  }
  FS.mkdir("/scratch");
  FS.chdir("/scratch");
  answer = pyodide.pyimport("gridstep_harness").answer;
}

/** It is imported here, so that the seconds that takes are not the program's. */
async function addNumpy(wheel: Blob): Promise<void> {
  pyodide.unpackArchive(await wheel.arrayBuffer(), "wheel", { extractDir: sitePackages() });
  pyodide.pyimport("numpy");
}

function sitePackages(): string {
  return pyodide.pyimport("site").getsitepackages()[0];
}

/** Emscripten takes a refusal to grow for a failed allocation. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Of a Python error, whose message is a traceback, the last line. */
function describe(error: unknown): string {
  const message = String((error as Error)?.message ?? error).trim();
  // Freeing a chain of a few thousand objects is enough, so Python itself gets no say.
  if (/call stack size|too much recursion/i.test(message))
    return "RecursionError: the browser's stack ran out, as it can on a very long chain of objects";
  return message.slice(message.lastIndexOf("\n") + 1).slice(0, 300);
}
