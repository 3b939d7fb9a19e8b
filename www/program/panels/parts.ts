// The small parts that the cards of Test my program share.

import { html, type TemplateResult } from "lit/html.js";
import type { Intent } from "#tester";
import { button } from "../../element/controls.ts";
import type { Surface } from "./surface.ts";

/** One button both starts and stops, so that the focus stays on it. */
export function testButton(page: Surface, label: string, disabled: boolean): TemplateResult {
  const { desk } = page;
  return button(desk.running ? "Stop" : label, () => (desk.running ? desk.stop() : page.test()), {
    kind: desk.running ? "run-test" : "run-test primary",
    disabled: disabled && !desk.running,
    isSingle: true,
  });
}

export function pick(page: Surface, intent: Intent, isFolder = false): void {
  const input = page.find<HTMLInputElement>("input[type=file]");
  if (!input) return;
  input.webkitdirectory = isFolder;
  input.dataset.intent = intent;
  input.click();
}

export function fileInput(page: Surface): TemplateResult {
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    page.take([...(input.files ?? [])], input.dataset.intent as Intent | undefined);
    input.value = "";
  };
  return html`<input type="file" multiple hidden @change=${chosen} />`;
}

/** Text from a program, which may need scrolling, by keyboard too. */
export function block(kind: string, label: string, text: string): TemplateResult {
  return html`<pre class=${kind} role="group" aria-label=${label} tabindex="0">${text}</pre>`;
}
