// The package's whole JS API. It runs in browsers, workers and Node, and touches no DOM.

import type { ErrorDetails, MapFacts, ParseOptions, Solution, SolveOptions, Step } from "#wasm";
import * as wasm from "#wasm";
import { requireInit } from "./load.ts";

export type {
  Algorithm,
  Arrival,
  Cell,
  Change,
  Coordinates,
  Corners,
  Costs,
  Diagonal,
  Direction,
  ErrorDetails,
  Floor,
  GoalTest,
  Guess,
  Heuristic,
  Layout,
  MapFacts,
  ParseOptions,
  Preset,
  Revisit,
  Solution,
  SolveOptions,
  Step,
  Ties,
} from "#wasm";
export { init } from "./load.ts";

/** A map, prepared for many searches. It needs no `free()`. */
export interface GridMap extends Readonly<MapFacts> {
  /** The rows of costs, with -1 for a wall. */
  readonly grid: readonly (readonly number[])[];
}

/** What bad input throws. The engine stays usable afterward. */
export interface InputError extends Error, ErrorDetails {}

/** Reads a map file: numbers, CSV, JSON, a Python list, a character maze or a Moving AI map. */
export function parseMap(file: string | Uint8Array | ArrayBuffer, options?: ParseOptions): GridMap {
  requireInit();
  const map = wasm.parseMap(file, options);
  let grid: GridMap["grid"] | undefined;
  const get = () => (grid ??= wasm.gridOf(map));
  // Frozen, since a search would not see a change such as `map.start = …`.
  return Object.freeze(Object.defineProperty(map, "grid", { get, enumerable: true })) as GridMap;
}

/** Runs a search to its end. Finding no path is a result; a bad start or option throws. */
export function solve(map: GridMap, options?: SolveOptions): Solution {
  requireInit();
  return wasm.solve(map, options);
}

/** Searches one expansion at a time. The iterator's return value is what `solve` gives. */
export function search(map: GridMap, options?: SolveOptions): Generator<Step, Solution, void> {
  requireInit();
  const steps = walk(wasm.search(map, options));
  // A generator that has not started would skip its `finally` on `return()`.
  steps.next();
  return steps as Generator<Step, Solution, void>;
}

function* walk(stepper: wasm.Stepper): Generator<Step | undefined, Solution, void> {
  try {
    yield;
    for (let step = stepper.step(); step; step = stepper.step()) yield step;
    return stepper.result();
  } finally {
    stepper.free();
  }
}
