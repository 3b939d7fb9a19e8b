// Says that what is in view is a trace from a file, and leads on from it.

import { html, nothing } from "lit/html.js";
import { button, type Part } from "../controls.ts";
import type { Workbench } from "../workbench.ts";

export function traceRemark({ store, view, parts, traceName }: Workbench): Part {
  if (!view.traceNotes || traceName) return nothing;
  const isAlone = view.runs.length === 1;
  const show = (mode: string) => (): void => store.navigate((widget) => widget.set("mode", mode));
  const actions = html`<div class="cluster actions">
    ${isAlone ? button("Compare with ours", show("compare")) : button("Show it alone", show("explore"))}
    ${button("Close trace", () => store.navigate((widget) => widget.closeTrace()), { isSingle: true })}
  </div>`;
  return html`<div class="remark trace" role="note">
    <p><strong>${isAlone ? "This" : "B"} is a trace from a file, with its own numbers.</strong> ${view.traceNotes.join(" ")}</p>
    ${parts.editable.size > 0 ? actions : nothing}
  </div>`;
}
