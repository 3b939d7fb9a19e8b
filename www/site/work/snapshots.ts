// From a snapshot to what is stored, and back.

import { Snapshot } from "#wasm";
import type { Card } from "./database.ts";
import type { Files, Found } from "./library.ts";

export function snapshotOf({ state, files, name }: Found): Snapshot {
  const snapshot = Snapshot.load(state, files.pieces);
  if (name !== undefined) snapshot.title = name;
  return snapshot;
}

export function cardOf(snapshot: Snapshot): Card {
  const program = nameOf(snapshot.program());
  return { title: snapshot.title, picture: snapshot.picture(), size: snapshot.size(), program };
}

/** As the tester reads it: files in JSON, or else mere Python. */
function nameOf(program: string): string | undefined {
  try {
    return String(JSON.parse(program).files[0].name);
  } catch {
    return program ? "program.py" : undefined;
  }
}

/** Adds the pieces that `files` lacks, for as long as it may. True once it has all. */
export function complete(files: Files, snapshot: Snapshot, milliseconds = Infinity): boolean {
  const end = performance.now() + milliseconds;
  while (!files.isWhole && performance.now() <= end) {
    const piece = snapshot.piece(files.pieces.length);
    if (piece) files.pieces.push(piece);
    else files.isWhole = true;
  }
  return Boolean(files.isWhole);
}
