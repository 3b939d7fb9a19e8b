// npm run bench -- [FOLDER] [--rounds N] [--only PART]
//
// FOLDER holds the Moving AI maps and their scenario files. PART is one of `PARTS`.

import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildDist } from "../../www/tools/dist.mjs";
import { Failure, main, output } from "../../www/tools/shell.mjs";
import { loadCases } from "./cases.mjs";
import { measureClass } from "./class.mjs";
import { measureGraphs } from "./graphs.mjs";
import { measurePage, measureSizes, measureTasks } from "./page.mjs";
import { measureProgram } from "./program.mjs";
import { compareSearches } from "./searches.mjs";

/** Each part takes the cases and the settings, and prints its own tables. */
const PARTS = {
  searches: compareSearches,
  graphs: measureGraphs,
  page: measurePage,
  sizes: measureSizes,
  tasks: measureTasks,
  class: measureClass,
  program: measureProgram,
};

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, only: { type: "string" } },
  allowPositionals: true,
});
const folder = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);

await main(async () => {
  const [names, rounds] = [Object.keys(PARTS), Number(values.rounds)];
  if (values.only && !names.includes(values.only)) {
    throw new Failure(`There is no part "${values.only}". The parts are ${names.join(", ")}.`);
  }
  if (!Number.isInteger(rounds) || rounds < 1) {
    throw new Failure(`--rounds must be a whole number from 1, not "${values.rounds}".`);
  }
  const cases = loadCases(folder);
  await buildDist({});
  const tools = `Node ${process.version}, ${output("rustc", ["--version"])}`;
  console.log(`${cpus()[0]?.model} × ${cpus().length}, ${tools}`);
  for (const name of values.only ? [values.only] : names) await PARTS[name](cases, { rounds });
});
