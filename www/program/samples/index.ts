// What a student can begin with. Each sample has one fault, of a kind that one map rarely shows.

import type { SourceFile } from "#tester";
import astar from "./astar.py";
import bfs from "./bfs.py";
import diagonals from "./diagonals.py";
import template from "./template.py";

export const TEMPLATE: SourceFile = { name: "search.py", text: template };

export const SAMPLES: readonly [label: string, file: SourceFile][] = [
  ["A* in a maze", { name: "astar.py", text: astar }],
  ["A* with diagonals", { name: "diagonals.py", text: diagonals }],
  ["Breadth-first search", { name: "bfs.py", text: bfs }],
];
