// The wasm travels inside the script, since a separate file cannot be fetched under file:// or from
// a sandboxed frame, and depends on the host's MIME types and the bundler's asset handling.

import instantiate from "#wasm";
import packed from "#wasm-packed";
import { unpack } from "./unpack.ts";

let loading: Promise<void> | undefined;
let loaded = false;

/** Loads the engine. Await it once before any other call; later calls share the first. */
export function init(): Promise<void> {
  loading ??= load().catch((cause) => {
    loading = undefined;
    throw new Error(`gridstep cannot start: ${explain(cause)}`, { cause });
  });
  return loading;
}

export function requireInit(): void {
  if (!loaded) throw new Error("gridstep is not loaded yet: call `await init()` first");
}

async function load(): Promise<void> {
  await instantiate({ module_or_path: await unpack(packed) });
  loaded = true;
}

function explain(cause: unknown): string {
  if (typeof WebAssembly === "undefined") return "WebAssembly is turned off in this browser.";
  if (typeof DecompressionStream === "undefined") {
    return "this browser is too old. It takes Chrome 111, Firefox 128 or Safari 17.4.";
  }
  if (isWasmForbidden()) {
    return "this page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";
  }
  return String(cause);
}

/** Each browser words a refusal its own way, but only a policy refuses the empty module. */
function isWasmForbidden(): boolean {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));
    return false;
  } catch {
    return true;
  }
}
