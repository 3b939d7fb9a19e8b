// Drives one wasm widget: runs commands, gives its long work a share of each frame, and plays.

import type { Overview, Place, Widget } from "#wasm";

/**
 * Milliseconds of work: at once after a command, which finishes a small map; in each frame, while
 * the widget is in use and while it is not; and while the step that was asked for is not recorded.
 */
const FIRST_SLICE = 3;
const FRAME_SLICE = 1.5;
const IDLE_SLICE = 24;
const SEEK_SLICE = 16;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface StoreListener {
  changed?(before: Overview): void;
  failed?(error: Error): void;
  /** A click or Enter on a cell or a node, with no tool in hand. */
  picked?(place: Place): void;
}

export class Store {
  overview: Overview;
  /** Why the last command failed. */
  error: Error | undefined;
  isPlaying = false;
  /** Whether the last change was playback passing over many steps in one frame. */
  isRushing = false;
  /** Steps a second. 0 picks a pace that suits the length of the search. */
  speed = 0;

  readonly #listeners = new Set<StoreListener>();
  #waiters: { until(view: Overview): boolean; resolve(): void }[] = [];
  #isVisible = true;
  #isFreed = false;
  /** A command is yet to be worked on and shown. */
  #isStale = false;
  #cancelTick: (() => void) | undefined;
  #lastCommand = 0;
  #playedUntil = 0;

  constructor(readonly widget: Widget) {
    this.#work(FIRST_SLICE);
    this.overview = widget.overview();
    this.#schedule();
  }

  listen(listener: StoreListener): void {
    this.#listeners.add(listener);
  }

  /** Runs a command. If it fails, its error is shown and nothing has changed. */
  run<T>(command: (widget: Widget) => T): T | undefined {
    this.error = undefined;
    return this.track(command);
  }

  /** The same, for pointer moves and the like, which leave an earlier error in view. */
  track<T>(command: (widget: Widget) => T): T | undefined {
    if (this.#isFreed) return undefined;
    this.#lastCommand = performance.now();
    this.isRushing = false;
    try {
      const result = command(this.widget);
      this.#work(FIRST_SLICE);
      this.refresh();
      return result;
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  /** The same, for a drag or the wheel. While frames are ticking, the next one shows it. */
  follow(command: (widget: Widget) => void): void {
    if (!this.#cancelTick) {
      this.track(command);
      return;
    }
    this.#lastCommand = performance.now();
    this.#isStale = true;
    try {
      command(this.widget);
    } catch (error) {
      this.fail(error);
    }
  }

  /** A command that moves along the timeline, and so takes over from playback. */
  navigate(command: (widget: Widget) => void): void {
    this.isPlaying = false;
    this.run(command);
  }

  pick(place: Place | null | undefined): void {
    if (place != null) for (const listener of this.#listeners) listener.picked?.(place);
  }

  fail(cause: unknown): void {
    const error = cause instanceof Error ? cause : new Error(String(cause));
    this.error = error;
    this.isPlaying = false;
    for (const listener of this.#listeners) listener.failed?.(error);
  }

  dismiss(): void {
    this.run(() => {});
  }

  play(): void {
    this.isPlaying = true;
    this.#playedUntil = performance.now();
    this.run((widget) => (this.overview.isAtEnd ? widget.seek(0) : widget.advance(1)));
  }

  pause(): void {
    this.isPlaying = false;
    this.refresh();
  }

  /** Resolves once `until` holds or there is no more to wait for. Work goes on even out of view. */
  when(until: (view: Overview) => boolean = () => false): Promise<void> {
    return new Promise((resolve) => {
      this.#waiters.push({ until, resolve });
      this.#cancelTick?.();
      this.refresh();
    });
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    this.#playedUntil = performance.now();
    this.#schedule();
  }

  free(): void {
    this.#isFreed = true;
    this.#cancelTick?.();
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
    this.widget.free();
  }

  /** Tells the listeners to show the state again. */
  refresh(): void {
    if (this.#isFreed) return;
    const before = this.overview;
    const view = this.widget.overview();
    this.overview = view;
    this.#isStale = false;
    const isHeldBack = view.heldBack.includes("controls");
    if (view.isAtEnd || view.isCancelled || isHeldBack) this.isPlaying = false;
    const waiters = this.#waiters.splice(0);
    for (const waiter of waiters) {
      if (!this.#isBusy || waiter.until(view)) waiter.resolve();
      else this.#waiters.push(waiter);
    }
    this.#schedule();
    for (const listener of this.#listeners) listener.changed?.(before);
  }

  get #isBusy(): boolean {
    return Boolean(this.overview.progress) && !this.overview.isCancelled;
  }

  #work(milliseconds: number): void {
    const start = performance.now();
    const hasTime = (spent = performance.now() - start): boolean =>
      spent < milliseconds || (spent < SEEK_SLICE && this.widget.overview().isSeeking);
    try {
      while (this.widget.work() && hasTime());
    } catch (error) {
      this.fail(error);
    }
  }

  #schedule(): void {
    const isAwaited = this.#waiters.length > 0;
    const hasWork = isAwaited || (this.#isVisible && (this.#isBusy || this.isPlaying));
    if (!hasWork || this.#cancelTick || this.#isFreed) return;
    // A background tab gets no animation frames, which is right unless a script is waiting.
    const id = isAwaited ? setTimeout(this.#tick) : requestAnimationFrame(this.#tick);
    this.#cancelTick = () => {
      (isAwaited ? clearTimeout : cancelAnimationFrame)(id);
      this.#cancelTick = undefined;
    };
  }

  readonly #tick = (): void => {
    this.#cancelTick = undefined;
    try {
      const due = this.isPlaying && this.#isVisible ? this.#stepsDue() : 0;
      this.isRushing = due > 4;
      if (due > 0) this.widget.advance(due);
      else if (!this.#isBusy && !this.#isStale) {
        this.#schedule();
        return;
      }
      const isInUse = this.isPlaying || performance.now() - this.#lastCommand < 250;
      this.#work(isInUse ? FRAME_SLICE : IDLE_SLICE);
      this.refresh();
    } catch (error) {
      this.fail(error);
    }
  };

  #stepsDue(): number {
    const { steps, isByLine } = this.overview;
    const perSecond = this.speed || (isByLine ? 2 : Math.max(2.5, steps / 20));
    const now = performance.now();
    // After a stall, such as a tab in the background, it goes on from where it was.
    const elapsed = Math.min(now - this.#playedUntil, 1000);
    if (reducedMotion.matches && elapsed < 500) return 0;
    const due = Math.floor((elapsed * perSecond) / 1000);
    if (due > 0) this.#playedUntil = now - (elapsed - (due * 1000) / perSecond);
    return due;
  }
}
