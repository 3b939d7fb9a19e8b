// A worker in a sandboxed frame: no network, no storage, and nothing of the page but one port.

import type { Reply } from "#tester";
import type { Call, Return } from "./worker.ts";

export class Sandbox {
  readonly #frame = document.createElement("iframe");
  readonly #calls = new MessageChannel();
  readonly #failures = new MessageChannel();

  constructor(script: Blob) {
    this.#frame.sandbox.add("allow-scripts");
    Object.assign(this.#frame, { src: "program/sandbox.html", title: "Python", hidden: true });
    const code = new Blob([script], { type: "text/javascript" });
    const ports = [this.#calls.port2, this.#failures.port2];
    const start = (): void => this.#frame.contentWindow?.postMessage(code, "*", ports);
    this.#frame.addEventListener("load", start, { once: true });
    document.body.append(this.#frame);
  }

  get isAlive(): boolean {
    return this.#frame.isConnected;
  }

  /** Anything but an answer is the end of the sandbox. Rejects only if `signal` stops it. */
  async call(call: Call, seconds: number, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    const waiting = new AbortController();
    const reply = await new Promise<Reply>((resolve) => {
      // At once, since the next test may begin in the very event that stops this one.
      const giveUp = (): void => {
        this.#end();
        resolve({ kind: "timedOut" });
      };
      for (const end of [signal, AbortSignal.timeout(Math.ceil(1000 * seconds))])
        end.addEventListener("abort", giveUp, { signal: waiting.signal });
      this.#failures.port1.onmessage = ({ data }) => resolve({ kind: "died", text: String(data) });
      this.#calls.port1.onmessage = ({ data }: MessageEvent<Return>) =>
        resolve(
          "text" in data
            ? { kind: "answered", text: String(data.text) }
            : { kind: "died", text: String(data.failure) },
        );
      this.#calls.port1.postMessage(call);
    });
    waiting.abort();
    if (reply.kind === "died") this.#end();
    signal.throwIfAborted();
    return reply;
  }

  /** A frame takes its worker with it, even out of a loop in C. */
  #end(): void {
    this.#frame.remove();
    this.#calls.port1.close();
    this.#failures.port1.close();
  }
}
