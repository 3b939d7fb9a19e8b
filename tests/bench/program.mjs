// Measures Test my program, from the press of its button to the verdict.

import { readFileSync } from "node:fs";
import { against, inBrowser } from "./page.mjs";
import { press } from "./user.mjs";

/** The page's own sample of 40 lines, with its fault mended, so that it is tried on every map. */
function soundAStar() {
  const sample = readFileSync("www/program/samples/astar.py", "utf8");
  return sample.replace("near not in g:", "near not in g or g[cell] + 1 < g[near]:");
}

export function measureProgram(_, { rounds }) {
  return inBrowser("Testing a sound A* of 40 lines", async (visit) => {
    const [cold, warm] = [[], []];
    for (let round = 0; round < rounds; round++) {
      await visit(async (page) => {
        await press(page, "Test my program");
        await page.locator(".cm-content").click();
        await page.keyboard.insertText(soundAStar());
        cold.push(await secondsToVerdict(page, "Test"));
        warm.push(await secondsToVerdict(page, "Test again"));
      });
    }
    const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
    return [
      ["Button to verdict", "Result", "Target"],
      ["Pyodide cold", ...against(median(cold), 10, "s")],
      ["Pyodide warm", ...against(median(warm), 3, "s")],
    ];
  });
}

async function secondsToVerdict(page, button) {
  const start = performance.now();
  await press(page, button);
  await page.waitForFunction(() => document.querySelector("h2.headline"), null, {
    timeout: 120_000,
  });
  const seconds = (performance.now() - start) / 1000;
  const [said] = await page.locator("h2.headline:not(.passed)").allTextContents();
  if (said) throw new Error(`The page says: ${said}`);
  return seconds;
}
