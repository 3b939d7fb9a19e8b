// Times searches of the largest graphs beside ngraph.path, and weighs the wasm's memory.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import createGraph from "ngraph.graph";
import ngraphPath from "ngraph.path";
import { Failure, say } from "../../www/tools/shell.mjs";
import { figure, printTable } from "./table.mjs";

const [NODES, DEGREE, STARTS, TARGET] = [100_000, 10, 8, 3];
const SCRIPT = fileURLToPath(import.meta.url);

/** The same numbers on every run, from 0 up to 1. */
function dice(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** One-way edges to anywhere, and no heuristic. */
function scattered(nodes) {
  const [roll, edges] = [dice(1), []];
  for (let from = 0; from < nodes; from++) {
    const ends = new Set();
    while (ends.size < DEGREE) ends.add(Math.floor(roll() * nodes));
    for (const to of ends) edges.push([`n${from}`, `n${to}`, 1 + Math.floor(roll() * 99)]);
  }
  return { directed: true, edges, goal: "n0" };
}

/** Towns on a plane, each joined both ways to those near it, with the straight line for h. */
function roads(nodes) {
  const [roll, edges, side] = [dice(2), [], Math.ceil(Math.sqrt(nodes))];
  const place = (node) => [(node % side) + roll() / 2, Math.floor(node / side) + roll() / 2];
  const places = Array.from({ length: nodes }, (_, node) => place(node));
  const gap = (a, b) => 100 * Math.hypot(places[a][0] - places[b][0], places[a][1] - places[b][1]);
  const near = [
    1,
    2,
    ...[-2, -1, 0, 1, 2].map((at) => side + at),
    ...[-1, 0, 1].map((at) => 2 * side + at),
  ];
  for (let from = 0; from < nodes; from++) {
    for (const to of near.map((step) => from + step).filter((to) => to < nodes)) {
      edges.push([`n${from}`, `n${to}`, Math.ceil(gap(from, to) * (1 + roll()))]);
    }
  }
  const guesses = places.map((_, node) => [`n${node}`, Math.floor(gap(node, 0))]);
  return { directed: false, edges, heuristic: Object.fromEntries(guesses), goal: "n0" };
}

const KINDS = { scattered, roads };

async function engine() {
  const api = await import("../../dist/gridstep.js");
  await api.init();
  return api;
}

function peer({ directed, edges, heuristic, goal }) {
  const graph = createGraph();
  for (const [from, to, cost] of edges) graph.addLink(from, to, cost);
  for (const [name, h] of Object.entries(heuristic ?? {})) graph.getNode(name).data = h;
  const finder = ngraphPath.aStar(graph, {
    oriented: directed,
    distance: (_from, _to, link) => link.data,
    heuristic: (node) => node.data ?? 0,
  });
  const link = (to, from) => graph.getLink(from, to) ?? (directed ? null : graph.getLink(to, from));
  const costOf = (back) =>
    back.slice(1).reduce((sum, from, at) => sum + link(back[at].id, from.id).data, 0);
  return (start) => costOf(finder.find(start, goal));
}

/** The mean over the starts of each one's best time, and the costs. */
function time(search, rounds) {
  const starts = Array.from(
    { length: STARTS },
    (_, at) => `n${Math.floor((NODES * (at + 0.5)) / STARTS) + 97 * at}`,
  );
  const [best, costs] = [starts.map(() => Infinity), []];
  for (let round = 0; round < rounds; round++) {
    for (const [at, start] of starts.entries()) {
      const begun = performance.now();
      costs[at] = search(start);
      best[at] = Math.min(best[at], performance.now() - begun);
    }
  }
  return { mean: best.reduce((sum, each) => sum + each) / STARTS, costs: String(costs) };
}

export async function measureGraphs(_, { rounds }) {
  const [{ parseMap, solve }, rows] = [await engine(), []];
  for (const [name, make] of Object.entries(KINDS)) {
    say(`Searching the ${name} graph`);
    const file = make(NODES);
    const [text, begun] = [JSON.stringify(file), performance.now()];
    const graph = parseMap(text);
    const reading = performance.now() - begun;
    const ours = time((start) => solve(graph, { start }).cost, rounds);
    const theirs = time(peer(file), rounds);
    if (ours.costs !== theirs.costs) {
      throw new Failure(`On ${name}, the costs are ${ours.costs}, and ngraph's ${theirs.costs}.`);
    }
    const ratio = theirs.mean / ours.mean;
    const lead = `${figure(ratio)}×, ${ratio >= TARGET ? "met" : "missed"}`;
    const memory = [4, 2, 1].map((share) => weigh(name, NODES / share)).join(", ");
    rows.push([name, ...[reading, ours.mean, theirs.mean].map(figure), lead, memory]);
  }
  console.log(`\n${NODES} nodes. Every cost agrees. Milliseconds, best of ${rounds}:`);
  const memory = "Wasm MB at ¼, ½ and all of the size";
  printTable([
    ["Graph", "Reading", "gridstep", "ngraph.path", `Lead (≥ ${TARGET}×)`, memory],
    ...rows,
  ]);
}

/** In a process of its own, since a wasm's memory never shrinks. */
function weigh(name, nodes) {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  return spawnSync(process.execPath, [SCRIPT, name, nodes], options).stdout.trim();
}

if (process.argv[1] === SCRIPT) {
  const [name, nodes] = process.argv.slice(2);
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memory = (made.instance ?? made).exports.memory;
    return made;
  };
  const { parseMap, solve } = await engine();
  const graph = parseMap(JSON.stringify(KINDS[name](Number(nodes))));
  solve(graph, { start: `n${nodes - 1}`, algorithm: "dijkstra" });
  console.log(Math.round(memory.buffer.byteLength / 1e6));
}
