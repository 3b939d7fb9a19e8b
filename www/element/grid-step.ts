// The <grid-step> element: its life in a page, and its public methods and events.

import { html, type TemplateResult } from "lit/html.js";
import type { Overview, Solution } from "#wasm";
import type { GridStepElement } from "../lib/element.ts";
import { Loader } from "./loader.ts";
import { Screen } from "./screen.ts";
import { Shadow } from "./shadow.ts";
import { DEFAULT_PARTS, LOOK, readParts } from "./source.ts";
import type { Store } from "./store.ts";
import { type Emit, Workbench } from "./workbench.ts";

/** A longer path is made only if a listener reads it, since making it would stall the page. */
const EAGER_CELLS = 100_000;

const screens = new WeakMap<Element, Screen>();

/** The insides of a ready element, for the site's own pages. No other page can reach them. */
export function workbenchOf(element: Element): Workbench | undefined {
  return screens.get(element)?.bench;
}

export class GridStep
  extends HTMLElement
  implements Omit<GridStepElement, `${string}EventListener`>
{
  #parts = DEFAULT_PARTS;
  #givenParts: string | undefined;
  #partsError: unknown;
  #isStarted = false;
  #isVisible = false;
  /** Why there is nothing to show. */
  #failure: string | undefined;
  #connection: AbortController | undefined;
  /** The end of the line of calls that wait for the map. */
  #queue: Promise<void> | undefined;
  #onConnected: (() => void) | undefined;

  readonly #shadow = new Shadow(
    this,
    () => this.#render(),
    () => screens.get(this)?.updated(),
  );
  readonly #loader = new Loader(this, {
    opened: (store) => this.#adopt(store),
    failed: (error) => this.#fail(error),
  });
  readonly #markup = new MutationObserver(() => this.#sync());
  readonly #viewport = new IntersectionObserver(
    (entries) => {
      this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
      if (this.#isVisible && !this.#isStarted) this.#start();
      this.#loader.store?.setVisible(this.#isVisible);
    },
    { rootMargin: "200px" },
  );

  get ready(): Promise<void> {
    return this.#settle(this.#withStore(() => {}));
  }

  get result(): Solution | null {
    this.#start();
    return this.#loader.store?.widget.solution() ?? null;
  }

  stepForward(): void {
    this.#withStore((store) => store.navigate((widget) => widget.advance(1)));
  }

  stepBack(): void {
    this.#withStore((store) => store.navigate((widget) => widget.advance(-1)));
  }

  async seek(step: number): Promise<void> {
    if (!(step >= 0 && (Number.isInteger(step) || step === Infinity))) {
      throw new RangeError(`a step must be a whole number from 0, or Infinity, not ${step}`);
    }
    await this.#settle(this.#withStore((store) => store.navigate((widget) => widget.seek(step))));
  }

  play(): void {
    this.#withStore((store) => store.play());
  }

  pause(): void {
    this.#withStore((store) => store.pause());
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    addEventListener("beforeprint", () => this.#print(true), { signal });
    addEventListener("afterprint", () => this.#print(false), { signal });
    this.#viewport.observe(this);
    this.#markup.observe(this, {
      attributes: true,
      childList: true,
      characterData: true,
      subtree: true,
    });
    this.#sync();
    this.#onConnected?.();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#viewport.disconnect();
    this.#markup.disconnect();
    // A move within the page reconnects it before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#isStarted = false;
      screens.get(this)?.dispose();
      screens.delete(this);
      this.#loader.park();
      // Drops the canvas too.
      this.#shadow.invalidate();
    });
  }

  #render(): TemplateResult {
    try {
      const view = screens.get(this)?.render(this.#parts);
      if (view) return view;
    } catch (error) {
      // After a panic the wasm object refuses every call.
      this.#failure = `gridstep stopped: ${error}`;
      screens.delete(this);
    }
    const message = this.#failure ? html`<p class="alert" role="alert">${this.#failure}</p>` : "";
    return html`<div class="root"><div class="card waiting ${this.#failure ? "failed" : ""}">${message}</div></div>`;
  }

  #start(): void {
    this.#isStarted = true;
    this.#sync();
  }

  #sync(): void {
    if (this.isConnected) this.#loader[this.#isStarted ? "sync" : "prefetch"]();
    const given = JSON.stringify(LOOK.map((name) => this.getAttribute(name)));
    if (given !== this.#givenParts) {
      this.#givenParts = given;
      try {
        this.#parts = readParts(this);
        const { store } = this.#loader;
        if (store && store.error === this.#partsError) store.error = undefined;
        this.#partsError = undefined;
      } catch (error) {
        this.#partsError = error;
        this.#loader.store?.fail(error);
      }
    }
    this.#shadow.invalidate();
  }

  /** At once if the element is ready, and else when it is, in the order of the calls. */
  #withStore(action: (store: Store) => void): Promise<void> | undefined {
    this.#start();
    const loader = this.#loader;
    if (loader.store && !loader.isLoading && !this.#queue) return void action(loader.store);
    const turn = Promise.resolve(this.#queue).then(async () => {
      if (!this.isConnected) {
        await new Promise<void>((resolve) => {
          this.#onConnected = resolve;
        });
      }
      this.#start();
      while (loader.isLoading) await loader.done;
      if (this.#queue === turn) this.#queue = undefined;
      if (loader.store) action(loader.store);
    });
    this.#queue = turn;
    return turn;
  }

  /** Waits for a call, and then until its step is on the screen. */
  async #settle(call: Promise<void> | undefined): Promise<void> {
    await call;
    await this.#loader.store?.when((view) => !view.isSeeking);
    await this.#shadow.settled();
  }

  #adopt(store: Store): void {
    this.#failure = undefined;
    const { root, invalidate } = this.#shadow;
    screens.set(this, new Screen(new Workbench(store, root, invalidate, this.#emit)));
    store.listen({
      changed: (before) => this.#announce(store, before),
      failed: (error) => this.#emit("error", { message: error.message }),
    });
    store.setVisible(this.#isVisible);
    if (this.#partsError) store.fail(this.#partsError);
    this.#announce(store, undefined);
    this.#shadow.invalidate();
  }

  #announce(store: Store, before: Overview | undefined): void {
    const { step, revision, isAtEnd, runs } = store.overview;
    const [cell, result] = [
      store.widget.current(),
      isAtEnd &&
        !(before?.isAtEnd && before.revision === revision) &&
        store.widget.solution(EAGER_CELLS),
    ];
    const error = runs[0]?.error;
    if (before && before.revision !== revision) this.#emit("edit", {});
    const place = typeof cell === "string" ? { cell: null, node: cell } : { cell };
    if (before && before.step !== step) this.#emit("step", { step, ...place });
    if (result && result.cost !== null && result.path.length === 0) {
      Object.defineProperty(result, "path", { get: () => this.result?.path ?? [] });
    }
    if (result) this.#emit("finish", result);
    if (error && error !== before?.runs[0]?.error) this.#emit("error", { message: error });
  }

  #fail(cause: unknown): void {
    if (this.#loader.store) {
      this.#loader.store.fail(cause);
      return;
    }
    this.#failure = cause instanceof Error ? cause.message : String(cause);
    this.#shadow.invalidate();
    this.#emit("error", { message: this.#failure });
  }

  /** An `error` that bubbled would reach `window.onerror`, as if the page's own script had thrown. */
  readonly #emit: Emit = (type, detail) => {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  };

  #print(isPrinting: boolean): void {
    this.#start();
    screens.get(this)?.bench.setPrinting(isPrinting);
    this.#shadow.flush();
  }
}
