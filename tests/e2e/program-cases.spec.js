// The programs of tests/programs get the same verdicts in the page as on the command line.

import { CASES } from "../programs/cases.mjs";
import { verdictOn } from "./programs.js";
import { expect, test } from "./support.js";

const MOST_CELLS = 36;
const PYTHON = CASES.filter(({ options }) => !options?.run);

for (const verdict of ["passed", "failed"]) {
  test(`each program that should have ${verdict} has, in one warm Python`, async ({
    page,
    allowErrors,
  }) => {
    // An endless search leaves a chain of nodes that overflows the stack as it is freed.
    allowErrors(/fatal error|Maximum call stack size/);
    test.setTimeout(600_000);
    await page.goto("/");
    for (const { name, files, options = {} } of PYTHON.filter((it) => it.verdict === verdict)) {
      const found = await verdictOn(page, JSON.stringify({ files, options }));
      expect.soft(found, `${name}: ${await page.locator(".outcome").innerText()}`).toBe(verdict);
      if (found !== "failed") continue;
      const label = await page.locator(".replay canvas").getAttribute("aria-label");
      const [rows, cols] = label.match(/\d+/g);
      expect.soft(rows * cols, name).toBeLessThanOrEqual(MOST_CELLS);
    }
  });
}
