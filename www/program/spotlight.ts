// Lights one line of the editor, with the values of its variables beside it.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface Spot {
  line: number;
  values: string;
  /** Whether it is the line at fault, and not merely the one in hand. */
  isFault: boolean;
}

export const setSpot = StateEffect.define<Spot | undefined>();

export const spotlight = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, { effects, changes, state }) {
    const effect = effects.findLast((it) => it.is(setSpot));
    if (!effect) return lit.map(changes);
    const spot: Spot | undefined = effect.value;
    if (!spot || spot.line < 1 || spot.line > state.doc.lines) return Decoration.none;
    // The style sheet shows the values, so that they are never selected or copied with the code.
    const attributes = { class: spot.isFault ? "lit fault" : "lit", "data-values": spot.values };
    return Decoration.set(Decoration.line({ attributes }).range(state.doc.line(spot.line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Where a line has got to in an edited text. Among the edits themselves there is no telling. */
export function lineAfterEdits(line: number, before: string, after: string): number | undefined {
  const [old, now] = [before.split(/\r\n?|\n/), after.split(/\r\n?|\n/)];
  const shift = now.length - old.length;
  if (old.slice(0, line).every((text, index) => text === now[index])) return line;
  const isRestSame = old.every((text, index) => index < line - 1 || text === now[index + shift]);
  return isRestSame ? line + shift : undefined;
}
