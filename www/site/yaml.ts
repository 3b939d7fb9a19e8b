// A script of its own, which the site loads on meeting a trace in YAML.

import { load } from "js-yaml";
import { offer } from "./on-demand.ts";

/** Reading more would hold up the page for many seconds. */
const MOST_LETTERS = 16 * 2 ** 20;

function yamlToJson(text: string): string {
  if (text.length > MOST_LETTERS)
    throw new Error("a trace in YAML may be up to 16 MB: save a longer one as JSON");
  // A few aliases can stand for billions of values.
  let room = 4 * text.length;
  const measured = (key: string, value: unknown): unknown => {
    room -= key.length + (typeof value === "string" ? value.length : 1);
    if (room < 0) throw new Error("its aliases stand for far more than the file holds");
    // JSON would write these as null, which is a number left out.
    return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  };
  return JSON.stringify(load(text), measured);
}

export type YamlToJson = typeof yamlToJson;

offer(yamlToJson);
