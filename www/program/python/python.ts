// Takes a test's questions to Python, which is started when first needed and then kept warm.

import { harness, importsNumpy, type Project, type Reply, Test } from "#tester";
import { download } from "./download.ts";
import { Sandbox } from "./sandbox.ts";
import type { Call } from "./worker.ts";

/** Generous, for a slow phone. */
const START_SECONDS = 60;

export interface Watcher {
  signal: AbortSignal;
  tell(progress: string, share?: number): void;
}

export class Python {
  #sandbox: Sandbox | undefined;
  #hasNumpy = false;

  /** Runs a test to its end. `maps` are workspace files. */
  async test(project: Project, maps: string[], watcher: Watcher): Promise<Test> {
    const [test, needsNumpy] = [new Test(project, maps), importsNumpy(project)];
    let reply: Reply | null = null;
    for (let question = test.resume(reply); question; question = test.resume(reply)) {
      const { message, seconds, progress } = question;
      const asked = performance.now();
      const sandbox = await this.#prepare(needsNumpy, watcher);
      test.excuse((performance.now() - asked) / 1000);
      watcher.tell(progress || "Testing…");
      reply = await sandbox.call({ kind: "ask", message }, seconds, watcher.signal);
    }
    return test;
  }

  async #prepare(needsNumpy: boolean, { signal, tell }: Watcher): Promise<Sandbox> {
    const downloading = (what: string) => (share: number) => tell(`Downloading ${what}…`, share);
    const start = async (what: string, sandbox: Sandbox, call: Call): Promise<void> => {
      tell(`Starting ${what}…`);
      const reply = await sandbox.call(call, START_SECONDS, signal);
      if (reply.kind === "answered") return;
      const why = reply.kind === "died" ? reply.text : "the browser or the host blocks it";
      throw new Error(`${what} did not start: ${why}`);
    };

    if (!this.#sandbox?.isAlive) {
      const { numpy: _, ...files } = PYTHON_FILES;
      const { worker, wasm, library } = await download(files, downloading("Python"), signal);
      signal.throwIfAborted();
      [this.#sandbox, this.#hasNumpy] = [new Sandbox(worker), false];
      await start("Python", this.#sandbox, { kind: "start", wasm, library, harness: harness() });
    }
    if (needsNumpy && !this.#hasNumpy) {
      if (!PYTHON_FILES.numpy) throw new Error("this copy of the site was built without numpy");
      const { wheel } = await download({ wheel: PYTHON_FILES.numpy }, downloading("numpy"), signal);
      await start("numpy", this.#sandbox, { kind: "addNumpy", wheel });
      this.#hasNumpy = true;
    }
    return this.#sandbox;
  }
}
