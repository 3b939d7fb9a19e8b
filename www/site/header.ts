// The bar across the top: the site's pages, and the ways in and out.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { choicesOf } from "#wasm";
import { button } from "../element/controls.ts";
import { exportMenu } from "./export.ts";
import { notice } from "./notice.ts";
import type { Opener } from "./open.ts";
import type { Sharer } from "./share.ts";
import type { Shell } from "./shell.ts";
import type { Shelf } from "./work/shelf.ts";
import type { Trouble } from "./work/trouble.ts";

interface Parts {
  opener: Opener;
  sharer: Sharer;
  shelf: Shelf;
  trouble: Trouble;
}

const MODES = [
  ["explore", "Explore"],
  ["compare", "Compare"],
  ["practice", "Practice"],
  ["check", html`<span>Check<span class="if-wide"> my answer</span></span>`, "Check my answer"],
  [
    "program",
    html`<span>Test<span class="if-wide kept"> my program</span></span>`,
    "Test my program",
  ],
] as const;

export function header(shell: Shell, { opener, sharer, shelf, trouble }: Parts): TemplateResult {
  const { store, view } = shell.bench;
  const mode = ([name, label, fullName]: (typeof MODES)[number]): TemplateResult =>
    html`<button type="button" aria-label=${fullName ?? nothing} aria-current=${view.mode === name ? "page" : nothing} @click=${() => store.navigate((widget) => widget.set("mode", name))}>${label}</button>`;
  const example = ([name, title]: [string, string]): TemplateResult =>
    button(title, () => store.navigate((widget) => widget.openExample(name)));
  return html`<div class="masthead">
      <h1>gridstep</h1>
      <nav aria-label="Pages">${MODES.map(mode)}<a href="lessons/index.html">Lessons</a></nav>
      ${button("My work", () => shelf.show(), { kind: "my-work" })}
      <div class="cluster menus">
        ${menu("Examples", choicesOf("example").map(example))}
        ${button("Open map", () => opener.show())}
        ${menu("Export", exportMenu(shell))}
        ${button(html`Share<span class="if-wide"> / embed</span>`, () => sharer.show(), { name: "Share / embed", kind: "primary" })}
      </div>
      ${button(html`<span class="theme"></span>`, () => shell.toggleTheme(), { name: shell.isDark ? "Use the light theme" : "Use the dark theme", kind: "quiet theme-switch" })}
    </div>
    <div role="status">${trouble.template()}${shell.notice ? notice(shell.notice, () => shell.tell(""), shell.noticeAction) : nothing}</div>
    ${opener.template()} ${sharer.template()} ${shelf.template()}`;
}

function menu(label: string, items: unknown): TemplateResult {
  return html`<details class="menu"><summary>${label}</summary><div class="items">${items}</div></details>`;
}

/** A menu closes on a choice, on Escape, and when the pointer or the focus goes elsewhere. */
export function closeMenusOnLeave(): void {
  const close = (event: Event): void => {
    const target = event.target as Element;
    for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
      const isDone =
        event instanceof KeyboardEvent
          ? event.key === "Escape"
          : event.type === "click" && target.closest(".items button");
      if (isDone || !menu.contains(target)) menu.open = false;
      if (isDone) menu.querySelector("summary")?.focus();
    }
  };
  for (const type of ["click", "focusin", "keydown"]) document.addEventListener(type, close);
}
