// The site's shell around one <grid-step>. Only this stores work or changes the address.

import { render } from "lit/html.js";
import "../element/index.ts";
import { button, download } from "../element/controls.ts";
import { type GridStep, workbenchOf } from "../element/grid-step.ts";
import { holdUntil } from "../element/loader.ts";
import type { Workbench } from "../element/workbench.ts";
import { init } from "../lib/load.ts";
import { closeMenusOnLeave, header } from "./header.ts";
import { Opener } from "./open.ts";
import { ProgramDoor } from "./program.ts";
import { Sharer } from "./share.ts";
import { Shell } from "./shell.ts";
import { findFirst, Journey } from "./work/journey.ts";
import { Keeper } from "./work/keeper.ts";
import { type Found, Library } from "./work/library.ts";
import { Shelf } from "./work/shelf.ts";
import { Trouble } from "./work/trouble.ts";
import { type Migration, moveIn } from "./work/version1.ts";

interface Stored extends Migration {
  library: Library;
  first: Found | undefined;
}

const element = document.querySelector("grid-step") as GridStep;
let stored: Stored | undefined;
// Or the example would show, and could be edited, before the stored work replaced it.
holdUntil(readStorage().then((read) => (stored = read)));
void element.ready.then(() => {
  const bench = workbenchOf(element);
  if (bench && stored) start(bench, stored);
});

async function readStorage(): Promise<Stored> {
  const [library] = await Promise.all([Library.open(), init()]);
  const migration = await moveIn(library);
  // Storage that cannot be read cannot be written either, and that is reported.
  const first = await findFirst(library, migration.visit).catch(() => undefined);
  return { ...migration, library, first };
}

function start(bench: Workbench, { library, first, leftover }: Stored): void {
  const shell = new Shell(bench, element, () => {
    render(header(shell, parts), document.querySelector("header") as HTMLElement);
    document.title = [bench.view.title, "gridstep"].filter(Boolean).join(" · ");
  });
  const keeper = new Keeper(bench.store, library);
  const shelf = new Shelf(shell, keeper);
  const programs = new ProgramDoor(shell);
  const parts = {
    opener: new Opener(shell, programs),
    sharer: new Sharer(shell),
    shelf,
    trouble: new Trouble(shell, keeper, () => void shelf.show()),
  };
  bench.hasHistory = true;
  bench.offersTree = true;
  bench.redraw();
  new Journey(shell, keeper).arrive(first);
  if (leftover) {
    const save = (): void => download("saved-work.gridstep", leftover.text);
    shell.tell(leftover.notice, button("Save it as a file", save));
  }
  closeMenusOnLeave();
  shell.redraw();
}
