// The My work dialog: every document, to open, rename, export or delete.

import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, checkbox, dialog, download, type Part, typed } from "../../element/controls.ts";
import type { Shell } from "../shell.ts";
import { amend, type Card, type Change, type Database, erase, type Work } from "./database.ts";
import type { Keeper } from "./keeper.ts";
import type { Found } from "./library.ts";
import { snapshotOf } from "./snapshots.ts";
import { causeOf } from "./trouble.ts";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Shelf {
  /** Absent while the dialog is closed. */
  #works: Work[] | undefined;
  #renaming: string | undefined;
  #lastDeleted: Work | undefined;
  #withAnswers = false;
  #error: string | undefined;

  constructor(
    readonly shell: Shell,
    readonly keeper: Keeper,
  ) {}

  async show(): Promise<void> {
    this.shell.bench.store.pause();
    this.#renaming = this.#lastDeleted = undefined;
    this.#withAnswers = false;
    this.keeper.save();
    await this.#act(() => this.keeper.library.retry());
    this.#dialog.showModal();
    this.#dialog.onclose = () => {
      if (!this.#dialog.open) this.#works = undefined;
      this.shell.redraw();
    };
  }

  template(): TemplateResult {
    return dialog("shelf", "My work", this.#works && this.#body(this.#works));
  }

  get #dialog(): HTMLDialogElement {
    return document.querySelector("dialog.shelf") as HTMLDialogElement;
  }

  /** Only stored documents have buttons that need this. */
  get #database(): Database {
    return this.keeper.library.database as Database;
  }

  #body(works: Work[]): TemplateResult {
    const { library } = this.keeper;
    const [kept, deleted] = [false, true].map((is) => works.filter((it) => it.isDeleted === is));
    const unstored = library
      .unstored()
      .map((change) => html`<li>${this.#unstoredRow(change)}</li>`);
    const tick = (isOn: boolean): void => {
      this.#withAnswers = isOn;
    };
    const intro = library.refusal
      ? html`<p>${causeOf(library.refusal, false)}, so nothing can be kept here. Export what you must not lose.</p>`
      : html`<p class="hint">Every map that you draw, change or open from a file is saved here as you go, and so is your program. It stays in this browser alone, so export what you must not lose.</p>`;
    const isEmpty = !kept?.length && unstored.length === 0;
    return html`${intro}
      ${this.#error ? html`<div class="alert" role="alert"><p>${this.#error}</p></div>` : nothing}
      <div role="status">${this.#undoBar()}</div>
      ${isEmpty ? html`<p class="empty">Nothing yet. Draw on the map, or open a file.</p>` : checkbox("Export with my answers and programs", this.#withAnswers, tick)}
      ${unstored.length > 0 ? html`<ul class="unstored" aria-label="Unsaved work">${unstored}</ul>` : nothing}
      ${kept?.length ? list("Documents", kept, (work) => this.#row(work)) : nothing}
      ${deleted?.length ? html`<details><summary>Deleted (${deleted.length})</summary>${list("Deleted documents", deleted, (work) => this.#deletedRow(work))}</details>` : nothing}`;
  }

  #undoBar(): Part {
    const work = this.#lastDeleted;
    if (!work) return nothing;
    return html`<div class="undo"><p>Deleted “${nameOf(work)}”.</p>${button("Undo", () => this.#setDeleted(work, false), { name: "Undo the delete" })}</div>`;
  }

  #row(work: Work): TemplateResult {
    const name = nameOf(work);
    const action = (verb: string, act: () => unknown): TemplateResult =>
      button(verb, act, { name: `${verb} ${name}`, kind: "quiet" });
    const heading =
      this.#renaming === work.id
        ? this.#nameField(work)
        : button(name, () => this.#open(work), { name: `Open ${name}`, kind: "plain name" });
    return html`${face(work, heading, this.#isShown(work))}
      <div class="cluster">
        ${action("Rename", () => this.#startRenaming(work))} ${action("Export", () => this.#export(work))}
        ${action("Delete", () => this.#setDeleted(work, true))}
      </div>`;
  }

  #unstoredRow({ card, visit }: Change): TemplateResult {
    const name = nameOf({ name: card.title });
    const exportIt = (): Promise<void> =>
      this.#act(async () => {
        const found = await this.keeper.library.findVisit(visit.id);
        if (!found) throw new Error("its map has been deleted for good");
        this.#save(name, found);
      });
    const heading = html`<span class="name">${name}</span><p>Not saved: it goes with this page.</p>`;
    return html`${face({ ...card, changed: visit.time }, heading, false)}
      ${button("Export", exportIt, { name: `Export ${name}` })}`;
  }

  #deletedRow(work: Work): TemplateResult {
    const name = nameOf(work);
    const eraseIt = async (): Promise<void> => {
      if (!confirm(`Delete “${name}” for good? This cannot be undone.`)) return;
      this.#lastDeleted = undefined;
      await this.#act(() => erase(this.#database, work.id));
      await this.#act(() => this.keeper.library.retry());
    };
    return html`${face(work, html`<span class="name">${name}</span>`, false)}
      <div class="cluster">
        ${button("Restore", () => this.#setDeleted(work, false), { name: `Restore ${name}`, kind: "quiet" })}
        ${button("Delete for good", eraseIt, { name: `Delete for good: ${name}`, kind: "quiet" })}
      </div>`;
  }

  /** Leaving the field renames too, so that a name typed without Enter is not lost. */
  #nameField(work: Work): TemplateResult {
    const key = (event: KeyboardEvent): void => {
      const field = event.target as HTMLInputElement;
      if (event.key === "Escape") field.value = work.name;
      else if (event.key !== "Enter") return;
      event.preventDefault();
      field.closest("li")?.querySelector<HTMLElement>(".cluster button")?.focus();
    };
    return html`<input aria-label="Name" autocomplete="off" .value=${work.name} @keydown=${key} @blur=${(event: Event) => this.#rename(work, typed(event).trim())} />`;
  }

  #isShown({ id, stamp }: Work): boolean {
    return this.keeper.version?.id === id && this.keeper.version.stamp === stamp;
  }

  #open(work: Work): Promise<void> {
    return this.#act(async () => {
      const found = this.#isShown(work) ? undefined : await this.#find(work);
      // A double click opens it once.
      if (!this.#dialog.open) return;
      if (found) this.keeper.resume(found);
      this.#dialog.close();
      this.shell.bench.focusMap();
    });
  }

  #startRenaming({ id }: Work): void {
    this.#renaming = id;
    this.shell.redraw();
    const field = this.#dialog.querySelector<HTMLInputElement>("li input");
    field?.focus();
    field?.select();
  }

  #rename(work: Work, name: string): Promise<void> {
    this.#renaming = undefined;
    return this.#act(async () => {
      if (!name || name === work.name) return;
      if (this.#isShown(work)) {
        this.shell.bench.store.run((widget) => widget.set("title", name));
        this.keeper.save();
      }
      await amend(this.#database, work.id, { name });
    });
  }

  #export(work: Work): Promise<void> {
    return this.#act(async () => this.#save(nameOf(work), await this.#find(work)));
  }

  #save(name: string, found: Found): void {
    const snapshot = snapshotOf(found);
    try {
      download(`${name}.gridstep`, snapshot.workspaceFile(this.#withAnswers));
    } finally {
      snapshot.free();
    }
  }

  async #setDeleted(work: Work, isDeleted: boolean): Promise<void> {
    this.#lastDeleted = isDeleted ? work : undefined;
    await this.#act(() => amend(this.#database, work.id, { isDeleted }));
    // The button that was pressed is gone.
    this.#dialog.querySelector<HTMLElement>(isDeleted ? ".undo button" : "button.name")?.focus();
  }

  /** As it is now, since another tab may have changed it after it was listed. */
  async #find({ id }: Work): Promise<Found> {
    const { library } = this.keeper;
    const work = await library.database?.get("documents", id);
    const found = work && (await library.findWork(work));
    if (!found) throw new Error("it has been deleted for good in another tab");
    return found;
  }

  /** Does something to the documents, and lists them again. */
  async #act(action: () => Promise<void>): Promise<void> {
    const { library } = this.keeper;
    this.#error = undefined;
    try {
      await action();
      this.#works = await library.list();
    } catch (error) {
      this.#error = `That did not work: ${(error as Error).message}.`;
      this.#works ??= [];
    }
    this.shell.redraw();
  }
}

function nameOf({ name }: { name: string }): string {
  return name || "Untitled map";
}

function list(label: string, works: Work[], row: (work: Work) => TemplateResult): TemplateResult {
  const item = (work: Work): TemplateResult => html`<li>${row(work)}</li>`;
  return html`<ul aria-label=${label}>${repeat(works, ({ id }) => id, item)}</ul>`;
}

function face(
  { picture, size, program, changed }: Card & { changed: number },
  name: unknown,
  isShown: boolean,
): TemplateResult {
  return html`<div class="face">
    <img alt="" width="96" height="72" loading="lazy" src="data:image/svg+xml,${encodeURIComponent(picture)}" />
    <div>${name}<p class="hint">${program ? `${program} · ` : nothing}${typeof size === "number" ? `${size} ${size === 1 ? "node" : "nodes"}` : size.join(" × ")} · <time datetime=${new Date(changed).toISOString()}>${DATE.format(changed)}</time>${isShown ? html` · <b>in view</b>` : nothing}</p></div>
  </div>`;
}
