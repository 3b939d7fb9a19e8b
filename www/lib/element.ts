// What `import "gridstep/element"` promises to TypeScript users. The element implements it.

import type { Cell, Solution } from "./index.ts";

/** The `detail` of each event. */
export interface GridStepDetails {
  /** On a graph, `cell` is null and `node` has the name. */
  step: { step: number; cell: Cell | null; node?: string };
  finish: Solution;
  edit: Record<never, never>;
  practice: {
    steps: number;
    rightFirstTime: number;
    mistakes: number;
    hints: number;
    seed: number | null;
  };
  error: { message: string };
}

export interface GridStepElement extends HTMLElement {
  /** Resolves once the figure shows its map, or the reason why it cannot. */
  readonly ready: Promise<void>;
  /** What `solve` returns, once the search has finished. */
  readonly result: Solution | null;
  stepForward(): void;
  stepBack(): void;
  /** Goes to a step. `Infinity` is the end. */
  seek(step: number): Promise<void>;
  play(): void;
  pause(): void;
  addEventListener: Listening<this> & HTMLElement["addEventListener"];
  removeEventListener: Listening<this> & HTMLElement["removeEventListener"];
}

export type Listening<Target> = <Type extends keyof GridStepDetails>(
  type: Type,
  listener: (this: Target, event: CustomEvent<GridStepDetails[Type]>) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void;

declare global {
  interface HTMLElementTagNameMap {
    "grid-step": GridStepElement;
  }
}
