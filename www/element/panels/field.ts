// One rule as a form's field: a menu, a text, or a menu with a formula that applies as it is typed.

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { FormulaHelp, RuleField } from "#wasm";
import { button, commit, select, typed } from "../controls.ts";
import type { Workbench } from "../workbench.ts";

const OWN = "own";

export function field(bench: Workbench, entry: RuleField, hasHelp = true): TemplateResult {
  const set = (value?: string): void => {
    const draft = bench.drafts.get(draftKey(bench, entry));
    if (draft) draft.value = undefined;
    bench.store.run((widget) => widget.setRule(bench.run, entry.name, value || undefined));
  };
  const control = entry.formula
    ? formula(bench, entry, entry.formula, set)
    : entry.choices.length > 0
      ? select(entry.label, entry.choices, entry.value, set)
      : html`<input type="text" aria-label=${entry.label} .value=${entry.value} @change=${commit(entry.value, (text) => set(text.trim()))} />`;
  const reset =
    entry.overridden && hasHelp
      ? button("Reset", () => set(), { name: `Reset ${entry.label}`, kind: "link" })
      : nothing;
  const help = entry.applies ? (hasHelp ? entry.help : "") : "No effect under the other rules.";
  return html`<div class="field">
    <div class="label"><span>${entry.label}${entry.assumed && entry.applies ? " †" : ""}</span>${reset}</div>${control}
    ${help ? html`<p class="hint">${help}</p>` : nothing}
  </div>`;
}

function draftKey({ run }: Workbench, { name }: RuleField): string {
  return `${name}-${run}`;
}

function formula(
  bench: Workbench,
  entry: RuleField,
  { starter, key }: FormulaHelp,
  set: (value: string) => void,
): TemplateResult {
  const id = draftKey(bench, entry);
  const kept = bench.drafts.get(id);
  const draft = kept?.value === entry.value ? kept : undefined;
  const isOwn = Boolean(draft) || entry.choices.every(([value]) => value !== entry.value);
  const type = (text: string, isBegun: boolean): void => {
    const { run, store } = bench;
    const error = store.run((widget) => widget.typeRule(run, entry.name, text, isBegun)) ?? "";
    const value = bench.widget.rules(run).fields.find(({ name }) => name === entry.name)?.value;
    bench.drafts.set(id, { text, error, value, isBegun: true });
    if (error) bench.announce(error);
  };
  const pick = (value: string): void =>
    value === OWN ? type(kept && !kept.error ? kept.text : starter, false) : set(value);
  const choices = [...entry.choices, [OWN, "Your own formula…"] as const];
  const menu = select(entry.label, choices, isOwn ? OWN : entry.value, pick);
  // A usual move cost is a formula too, and shows as one to be altered.
  if (!isOwn && entry.value !== starter) return menu;
  return html`${menu}
    <input
      type="text"
      class="formula"
      aria-label="${entry.label} formula"
      aria-invalid=${Boolean(draft?.error)}
      aria-describedby="${id}-error ${id}-key"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      .value=${live(draft?.text ?? entry.value)}
      @input=${(event: Event) => type(typed(event), bench.drafts.get(id)?.isBegun ?? false)}
      @focus=${() => Object.assign(bench.drafts.get(id) ?? {}, { isBegun: false })}
    />
    <p class="hint bad capitalized" id="${id}-error" ?hidden=${!draft?.error}>${draft?.error}</p>
    <dl class="facts hint key" id="${id}-key">
      ${key.map(([names, meaning]) => html`<dt><code>${names}</code></dt><dd>${meaning}</dd>`)}
      <dt><code>+ - * / **</code></dt><dd>as in Python, with abs, min, max, sqrt and if … else</dd>
    </dl>`;
}
