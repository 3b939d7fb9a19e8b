// The dialog that changes how a program is run. Whatever is left alone, gridstep works out.

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Field, fieldGroups, type Project } from "#tester";
import { button, dialog, type Part, select, typed } from "../../element/controls.ts";
import type { Surface } from "./surface.ts";

export class OptionsDialog {
  #draft: Project["options"] = {};
  #error: string | undefined;

  constructor(readonly page: Surface) {}

  show(): void {
    this.#redraft(this.page.desk.project.options);
    this.#dialog?.showModal();
  }

  template(): TemplateResult {
    const groups = fieldGroups().map(
      ({ heading, fields }) =>
        html`<fieldset><legend>${heading}</legend>${fields.map((field) => this.#field(field))}</fieldset>`,
    );
    const { isBlank, roster } = this.page.desk;
    return dialog(
      "options",
      "How it is run",
      html`<p class="hint">Set only what gridstep got wrong, or what the assignment fixes. It works out the rest.</p>
        ${this.#chosenRules()} <div class="groups">${groups}</div>
        ${this.#error ? html`<div class="alert" role="alert"><p>${this.#error}</p></div>` : nothing}
        <div class="cluster">
          ${button(isBlank && !roster ? "Apply" : "Apply and test", () => this.#apply(), { kind: "primary" })}
          ${button("Clear all", () => this.#redraft({}))}
        </div>`,
    );
  }

  get #dialog(): HTMLDialogElement | null {
    return this.page.find<HTMLDialogElement>("dialog.options");
  }

  #field({ name, label, choices, example, isCode }: Field): TemplateResult {
    const [value, found] = [this.#draft[name] ?? "", this.page.desk.result?.outcome.options[name]];
    const set = (text: string): void => {
      if (text.trim()) this.#draft[name] = text;
      else delete this.#draft[name];
    };
    const input = (event: Event): void => set(typed(event));
    const submit = (event: KeyboardEvent): void => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#apply();
    };
    const hint = found ?? (example && `For example, ${example}`);
    const isFound = found !== undefined && !(name in this.page.desk.project.options);
    const foundLabel = choices.find(([choice]) => choice === found)?.[1];
    const unset = isFound && foundLabel ? `As found: ${foundLabel}` : "Not set";
    const control =
      choices.length > 0
        ? select(label, [["", unset], ...choices], value, set)
        : isCode
          ? html`<textarea rows="2" spellcheck="false" placeholder=${hint} .value=${live(value)} @input=${input}></textarea>`
          : html`<input autocomplete="off" spellcheck="false" placeholder=${hint} .value=${live(value)} @input=${input} @keydown=${submit} />`;
    return html`<label class=${isCode ? "field" : "row"}><span>${label}</span>${control}</label>`;
  }

  /** The site's rules are only offered: most programs were written to others. */
  #chosenRules(): Part {
    const rules = this.page.desk.bench.widget.chosenRules();
    if (rules.every(([name, value]) => this.#draft[name] === value)) return nothing;
    const use = (): void => this.#redraft({ ...this.#draft, ...Object.fromEntries(rules) });
    return html`<div class="remark"><p>The rules chosen in Explore (${rules.map((rule) => rule.join(": ")).join(", ")}) are not in force here.</p>${button("Use those rules", use)}</div>`;
  }

  #redraft(options: Project["options"]): void {
    [this.#draft, this.#error] = [{ ...options }, undefined];
    this.page.redraw();
  }

  #apply(): void {
    try {
      this.page.desk.setOptions({ ...this.#draft });
      this.#dialog?.close();
      this.page.desk.stop();
      this.page.test();
    } catch (error) {
      this.#error = (error as Error).message;
    }
    this.page.redraw();
  }
}
