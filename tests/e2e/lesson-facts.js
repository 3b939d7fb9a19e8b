// What the engine says about a lesson's figure, and whether the lesson's words agree.
//
// A lesson marks each number as <data value="hill.b.cost">6</data>. The value is an expression over
// its figures' ids (`b` is the second of two compared searches). It gives what the text states, or
// is a claim that must be true, in which `it` is the stated number.

import { isDeepStrictEqual as same } from "node:util";
import { init, parseMap, search, solve } from "../../dist/gridstep.js";

await init();

const NOT_RULES = ["id", "title", "panels", "editable", "theme", "mode", "step", "compare"];

/** The facts of a `<grid-step>`, from its inline map and its attributes. */
export function figureFacts({ text, attributes }) {
  const rules = Object.entries(attributes).filter(([name]) => !NOT_RULES.includes(name));
  const options = Object.fromEntries(rules);
  const changes = attributes.compare
    ?.split(" ")
    .map((part) => (part.includes("=") ? part.split("=") : ["algorithm", part]));
  const a = searchFacts(text, options);
  const b = changes && a.with(Object.fromEntries(changes));
  const parting = b && a.order.findIndex((cell, at) => !same(cell, b.order[at])) + 1;
  return { ...a, b, parting, step: Number(attributes.step ?? 0) };
}

function searchFacts(file, options) {
  const map = parseMap(file);
  const { grid = [], nodes } = map;
  const result = solve(map, { ...options, optimal: true });
  const steps = [...search(map, options)];
  const changes = steps.flatMap((step, at) => step.changes.map((to) => ({ ...to, step: at + 1 })));
  const cells = grid.flatMap((row, r) => row.flatMap((cost, c) => (cost < 0 ? [] : [[r, c]])));
  const floor = nodes ?? cells;
  const price = ([row, col]) => grid[row][col];
  const g = (cell, step) => changes.findLast((to) => to.step <= step && same(to.cell, cell)).g;
  const h = (start) => [...search(map, { ...options, start })][0].h;
  const left = (start) => solve(map, { ...options, start, optimal: true }).optimalCost;
  return {
    ...result,
    cheapest: result.optimalCost,
    start: steps[0].cell,
    goal: result.path.at(-1),
    moves: result.path.length - 1,
    payments: nodes ? [] : result.path.slice(1).map(price),
    charges: result.path
      .slice(1)
      .map((cell, at) => g(cell, Infinity) - (at && g(result.path[at], Infinity))),
    prices: cells.map(price),
    steps,
    order: steps.map((step) => step.cell),
    improvements: changes.filter((to) => to.kind === "improved").length,
    isAdmissible: floor.every((cell) => h(cell) <= (left(cell) ?? Infinity)),
    price,
    g,
    h,
    left,
    f: (cell, step) => g(cell, step) + h(cell),
    taken: (step) => steps[step - 1].cell,
    opened: (step) => steps[step - 1].changes.map((to) => to.cell),
    stepOf: (cell) => steps.findIndex((step) => same(step.cell, cell)) + 1,
    foundAt: (cell) => changes.find((to) => same(to.cell, cell)).step,
    with: (others) => searchFacts(file, { ...options, ...others }),
    withCost: ([row, col], cost) =>
      searchFacts(JSON.stringify(grid.with(row, grid[row].with(col, cost))), options),
  };
}

/** The statements that the engine contradicts, each with what it says instead. */
export function falsehoods(statements, figures) {
  return statements.flatMap(({ expression, text }) => {
    const scope = { ...figures, same, agreed, it: Number(text) };
    const value = new Function(...Object.keys(scope), `return ${expression}`)(
      ...Object.values(scope),
    );
    const stated = numbersIn(text);
    const names = [value].flat();
    if (names.every((name) => typeof name === "string") && same(names, namesIn(text))) return [];
    const isWords = stated.length === 0;
    const holds =
      isWords || /\bit\b/.test(expression)
        ? value === true
        : same(stated, [value].flat(2).map(rounded));
    return holds ? [] : [`"${text}", but ${expression} is ${JSON.stringify(value)}`];
  });
}

const numbersIn = (text) => (text.match(/\d+(\.\d+)?/g) ?? []).map(Number);
const namesIn = (text) => text.match(/\b[A-Z]\b/g);
const rounded = (number) => Number(number.toFixed(2));

/** The one value that all of them have. */
function agreed(...values) {
  return new Set(values.map(rounded)).size === 1 ? values[0] : values;
}
