import { readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The cases of cases.json, each with its `files` as `{ name, text }`, the program first. */
export const CASES = JSON.parse(read("cases.json")).map((entry) => {
  const { program, beside = [], replace = [] } = entry;
  const folder = program.slice(0, program.lastIndexOf("/") + 1);
  const text = replace.reduce((text, [from, to]) => text.replace(from, () => to), read(program));
  const others = beside.map((name) => ({ name, text: read(folder + name) }));
  return { ...entry, files: [{ name: program.slice(folder.length), text }, ...others] };
});
