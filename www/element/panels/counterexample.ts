// The part of the rules panel that looks for a map on which the rules miss the cheapest path.

import { html, nothing } from "lit/html.js";
import { button, type Part } from "../controls.ts";
import type { Workbench } from "../workbench.ts";

export function counterexample(bench: Workbench, isDue: boolean): Part {
  const { widget, store, view, parts } = bench;
  const hunt = widget.hunt();
  if (!(hunt || isDue) || view.isExercise) return nothing;
  const again = hunt?.isFound ? "Find another" : "Try another seed";
  const label = hunt?.isRunning ? "Cancel" : hunt ? again : "Find a counterexample";
  const act = (): void =>
    hunt?.isRunning ? store.run((widget) => widget.stopHunt()) : void find(bench);
  // With nothing to edit, the title bar has no Undo.
  const needsUndo = view.canUndo && parts.editable.size === 0;
  return html`<div class="hunt actions">
    <div class="cluster">
      ${button(label, act)}
      ${hunt?.isRunning ? html`<progress aria-label="Looking for a counterexample" value=${view.progress?.share ?? 0}></progress>` : nothing}
      ${needsUndo ? button("Undo", () => store.run((widget) => widget.undo())) : nothing}
    </div>
    <p role="status" aria-busy=${Boolean(hunt?.isRunning)}>${hunt?.status ?? nothing}</p>
  </div>`;
}

/** The button is often far below the map, so what is found is brought into view. */
async function find(bench: Workbench): Promise<void> {
  const { store, widget, run } = bench;
  store.navigate(() => widget.findCounterexample(run));
  await store.when(() => !widget.hunt()?.isRunning);
  if (store.track(() => widget.hunt()?.isFound))
    bench.find(".figure")?.scrollIntoView({ block: "nearest" });
}
