// The search tree. Rust draws it, and over each of its nodes lies an item to point at and to read.

import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Place, TreeNode, TreeView } from "#wasm";
import { button, checkbox, type Part } from "../controls.ts";
import type { Workbench } from "../workbench.ts";
import { keyList } from "./bars.ts";

/** While playing, it waits this many times as long as the last tree took to make and show. */
const PATIENCE = 8;

export class TreePane {
  readonly #bench: Workbench;
  #tree: TreeView | null = null;
  #stamp = "";
  /** When work began on a tree that is yet to be shown. */
  #begun: number | undefined;
  #restsUntil = 0;
  /** Whether the whole tree is shown, however small, and whether it is too large otherwise. */
  #isFitted = false;
  #overflows = false;
  /** The id of the node that was selected in the tree itself. */
  #chosen: number | undefined;
  #selected = "";
  /** The tree that the pane has been scrolled for, and how large the pane was. */
  #scrolledFor: TreeView | null = null;
  #size = "";

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  template(): Part {
    const { store, showsTree } = this.#bench;
    const tree = showsTree ? this.#latest() : null;
    if (!tree) {
      this.#scrolledFor = null;
      return nothing;
    }
    const chosen = tree.nodes.find((node) => this.#isChosen(node));
    const pruned = checkbox("Pruned", tree.hasPruned, (isOn) => {
      this.#chosen = undefined;
      store.run((widget) => widget.showPruned(isOn));
    });
    const fit = checkbox("Fit tree", this.#isFitted, (isOn) => {
      [this.#isFitted, this.#scrolledFor] = [isOn, null];
      this.#bench.redraw();
    });
    return html`<div class="pane tree ${this.#isFitted ? "fitted" : ""}" role="group" aria-label="Search tree">
      <div class="heading"><h3>${tree.heading}</h3>${this.#isFitted || this.#overflows ? fit : nothing}${pruned}</div>
      ${tree.remark ? html`<p class="hint" role="note">${tree.remark}</p>` : nothing}
      <div class="window">${tree.nodes.length > 0 ? this.#drawing(tree, chosen) : html`<p class="hint">The first step will give the tree its root.</p>`}</div>
      ${chosen ? this.#detail(chosen) : keyList(tree.legend, "Key to the tree")}
    </div>`;
  }

  updated(): void {
    this.#scroll();
    const pane = this.#bench.find(".tree .scroll");
    const overflows =
      !!pane && (pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight);
    if (overflows !== this.#overflows) this.#bench.redraw();
    this.#overflows = overflows;
    if (this.#begun) this.#restsUntil = this.#begun + PATIENCE * (performance.now() - this.#begun);
    this.#begun = undefined;
  }

  /** Brings into view the step's node and what it has grown, or a place just selected on the map. */
  #scroll(): void {
    const selected = String(this.#bench.view.selected);
    const pane = this.#bench.find(".tree .window");
    const size = `${pane?.clientWidth} ${pane?.clientHeight}`;
    const isChanged = this.#tree !== this.#scrolledFor || size !== this.#size;
    const isSelectedOnMap = selected !== this.#selected && !this.#item("[aria-selected=true]");
    [this.#scrolledFor, this.#size, this.#selected] = [this.#tree, size, selected];
    if (isChanged) {
      const item = this.#item("[aria-current]") ?? this.#item("[aria-level='1']");
      const isParent = Number(item?.nextElementSibling?.ariaLevel) > Number(item?.ariaLevel);
      if (isParent) reveal(item?.nextElementSibling);
      reveal(item);
    } else if (isSelectedOnMap) reveal(this.#item(".selected"));
  }

  #latest(): TreeView | null {
    const { widget, store } = this.#bench;
    const [stamp, start] = [String(widget.treeStamp()), performance.now()];
    if (stamp !== this.#stamp && !(store.isPlaying && start < this.#restsUntil)) {
      [this.#tree, this.#stamp, this.#begun] = [widget.tree(), stamp, start];
    }
    return this.#tree;
  }

  #drawing(tree: TreeView, chosen: TreeNode | undefined): TemplateResult {
    const tabStop = chosen?.id ?? tree.current ?? 0;
    const item = (node: TreeNode): TemplateResult => this.#node(node, tree, node.id === tabStop);
    return html`<div class="scroll"><div class="drawing" .style=${`--width: ${tree.width}; --height: ${tree.height}`}>
      <div aria-hidden="true">${unsafeHTML(tree.svg)}</div>
      <div role="tree" aria-orientation="horizontal" aria-label="Routes. Arrow keys move${this.#bench.canStep ? "; Enter goes to a route's step" : ""}.">${repeat(tree.nodes, ({ id }) => id, item)}</div>
    </div></div>`;
  }

  #node(node: TreeNode, tree: TreeView, isTabStop: boolean): TemplateResult {
    const { store, view } = this.#bench;
    const [x, y, width, height] = node.rect;
    const lit = { hovered: isAt(node, view.hovered), selected: isAt(node, view.selected) };
    return html`<div
      role="treeitem"
      class=${classMap(lit)}
      data-id=${node.id}
      title=${node.description}
      tabindex=${isTabStop ? 0 : -1}
      aria-level=${node.level}
      aria-selected=${this.#isChosen(node)}
      aria-current=${node.id === tree.current ? "step" : nothing}
      .style=${`--x: ${x}; --y: ${y}; --w: ${width}; --h: ${height}`}
      @pointerenter=${() => store.track((widget) => widget.hoverBranch(node.id))}
      @pointerleave=${() => store.track((widget) => widget.hoverBranch())}
      @click=${() => this.#choose(node)}
      @dblclick=${() => this.#goTo(node)}
      @keydown=${(event: KeyboardEvent) => this.#press(event, node, tree.nodes)}
    ></div>`;
  }

  #detail(node: TreeNode): TemplateResult {
    const { canStep, view } = this.#bench;
    const go = button(`Go to step ${node.step}`, () => this.#goTo(node), { kind: "link actions" });
    return html`<p class="detail">${node.description} ${canStep && node.step !== view.step ? go : nothing}</p>`;
  }

  #press(event: KeyboardEvent, node: TreeNode, nodes: TreeNode[]): void {
    const at = nodes.indexOf(node);
    const targets: Record<string, TreeNode | undefined> = {
      ArrowUp: nodes.find(({ id }) => id === node.parent),
      ArrowDown: nodes.find(({ parent }) => parent === node.id),
      ArrowLeft: nodes[at - 1],
      ArrowRight: nodes[at + 1],
      Enter: node,
      " ": node,
    };
    if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const target = targets[event.key] ?? node;
    this.#choose(target);
    if (event.key === "Enter") this.#goTo(target);
  }

  #choose({ id }: TreeNode): void {
    this.#chosen = id;
    this.#bench.store.run((widget) => widget.selectBranch(id));
    const item = this.#item(`[data-id="${id}"]`);
    if (item === this.#bench.root.activeElement) return;
    item?.focus();
    reveal(item);
  }

  #goTo({ step }: TreeNode): void {
    if (this.#bench.canStep) this.#bench.store.navigate((widget) => widget.seek(step));
  }

  #isChosen(node: TreeNode): boolean {
    return node.id === this.#chosen && isAt(node, this.#bench.view.selected);
  }

  #item(selector: string): HTMLElement | null {
    return this.#bench.find(`[role=treeitem]${selector}`);
  }
}

function isAt(node: TreeNode, place: Place | null | undefined): boolean {
  return String(node.place) === String(place);
}

/** Scrolls the pane, and never the page, until a node and its labels are clear of its edges. */
function reveal(item: Element | null | undefined): void {
  const pane = item?.closest(".scroll");
  if (!(item instanceof HTMLElement) || !pane) return;
  const room = 1.3 * item.offsetHeight;
  const within = (now: number, start: number, size: number, view: number): number =>
    Math.min(Math.max(now, start + size + room - view), start - room);
  pane.scrollTo(
    within(pane.scrollLeft, item.offsetLeft, item.offsetWidth, pane.clientWidth),
    within(pane.scrollTop, item.offsetTop, item.offsetHeight, pane.clientHeight),
  );
}
