// The rules in force, what they guarantee, and the folded form that changes them.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Guarantee, RuleField } from "#wasm";
import { button, checkbox, commit, type Part, panel, select } from "../controls.ts";
import type { Workbench } from "../workbench.ts";
import { runTabs } from "./compare.ts";
import { counterexample } from "./counterexample.ts";

export function rulesPanel(bench: Workbench): TemplateResult {
  const { widget, store, view, run } = bench;
  const { fields, guarantee, assumptions } = widget.rules(run);
  const isEditable = bench.parts.editable.has("rules");
  const toggle = (): void => {
    bench.areRulesOpen = !bench.areRulesOpen;
    bench.redraw();
  };
  const showFlaws = (isOn: boolean): void =>
    store.run((widget) => widget.set("showFlaws", String(isOn)));
  const form = html`<div class="fields">${fields.slice(1).map((entry) => field(bench, entry))}</div>`;
  const isOpen = isEditable && bench.areRulesOpen;
  return panel(
    "rules",
    "Rules",
    html`${isEditable && fields[0] ? field(bench, fields[0], false) : nothing}
      <p>${view.runs[run]?.rules}</p>
      ${promise(guarantee)}
      ${guarantee?.heuristic ? html`<p class="hint">${guarantee.heuristic}</p>` : nothing}
      ${guarantee?.hasFlaws || view.showsFlaws ? checkbox("Mark where the heuristic fails", view.showsFlaws, showFlaws) : nothing}
      ${view.runs[run]?.isTrace ? nothing : counterexample(bench, isEditable || guarantee?.cheapest === false)}
      ${isOpen ? form : nothing}
      ${assumptions ? html`<p class="hint">${isOpen ? "† " : ""}${assumptions}</p>` : nothing}`,
    html`<div class="cluster">${runTabs(bench)}${isEditable ? html`<button type="button" class="link actions" aria-expanded=${bench.areRulesOpen} @click=${toggle}>${bench.areRulesOpen ? "Done" : "Change"}</button>` : nothing}</div>`,
  );
}

export function promise(guarantee: Guarantee | undefined): Part {
  if (!guarantee) return nothing;
  return html`<p class="promise ${guarantee.cheapest ? "good" : "bad"}">${guarantee.text}</p>`;
}

function field({ store, run }: Workbench, entry: RuleField, hasHelp = true): TemplateResult {
  const set = (value?: string): void =>
    store.run((widget) => widget.setRule(run, entry.name, value));
  const control =
    entry.choices.length > 0
      ? select(entry.label, entry.choices, entry.value, set)
      : html`<input type="text" aria-label=${entry.label} .value=${entry.value} @change=${commit(entry.value, (text) => set(text.trim() || undefined))} />`;
  const reset =
    entry.overridden && hasHelp
      ? button("Reset", () => set(), { name: `Reset ${entry.label}`, kind: "link" })
      : nothing;
  return html`<div class="field">
    <div class="label"><span>${entry.label}${entry.assumed && entry.applies ? " †" : ""}</span>${reset}</div>${control}
    ${hasHelp ? html`<p class="hint">${entry.applies ? entry.help : "No effect under the other rules."}</p>` : nothing}
  </div>`;
}
