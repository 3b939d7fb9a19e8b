// The way into Test my program. All the rest of it loads when that mode is first opened.

import { button } from "../element/controls.ts";
import { workbenchOf } from "../element/grid-step.ts";
import type { OpenPage, Page } from "../program/main.ts";
import { demand } from "./on-demand.ts";
import type { Shell } from "./shell.ts";

export class ProgramDoor {
  #page: Promise<Page | undefined> | undefined;

  constructor(readonly shell: Shell) {
    const { bench } = shell;
    // Python has to be fetched, which a page that is a file or is sandboxed cannot do.
    bench.hasTester = location.protocol.startsWith("http") && origin !== "null";
    bench.store.listen({
      changed: ({ mode }) => mode !== "program" && bench.view.mode === "program" && this.#load(),
    });
  }

  /** Turns to the mode with some files of a program. */
  async open(files: File[]): Promise<void> {
    this.shell.bench.store.navigate((widget) => widget.set("mode", "program"));
    (await this.#page)?.take(files);
  }

  #load(): void {
    if (!this.shell.bench.hasTester) return;
    this.#page ??= demand<OpenPage>("program/page.js")
      .then((open) => open({ shell: this.shell, workbenchOf }))
      .catch((error: Error) => {
        this.#page = undefined;
        const retry = (): void => {
          this.shell.tell("");
          this.#load();
        };
        this.shell.tell(
          `Test my program did not open: ${error.message}.`,
          button("Try again", retry),
        );
        return undefined;
      });
  }
}
