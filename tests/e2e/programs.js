// What the tests of Test my program share: small programs, and the ways to run one.

import { expect } from "./support.js";

/** A sound search. `first` is a statement that it runs before all else. */
export const bfs = (first = "pass") => `from collections import deque

def gridstep_solve(grid, start, goal):
    ${first}
    queue, routes = deque([start]), {start: [start]}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return routes[cell]
        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            near = r, c = cell[0] + dr, cell[1] + dc
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != -1:
                if near not in routes:
                    routes[near] = routes[cell] + [near]
                    queue.append(near)
    return None
`;

/** A statement that crashes on a map of one row, with some text in its message. */
export const crash = (text = "") => `len(grid) == 1 and {}["${text}"]`;

export const linkTo = (program) => `mode=program&program=${encodeURIComponent(program)}`;

export const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Pyodide starts in seconds, but not while other tests do the same. */
export const SLOW = { timeout: 80_000 };

/** Waits for a test's end, in Playwright or Puppeteer alike, and gives its verdict or its error. */
export async function verdictOf(page) {
  const read = () => {
    const end = document.querySelector(".outcome h2.headline, .outcome > .alert");
    return end?.matches("h2") ? end.classList[1] : end?.textContent;
  };
  await expect.poll(() => page.evaluate(read), { ...SLOW, intervals: [50] }).toBeTruthy();
  return page.evaluate(read);
}

/** Opens a program by its link, and presses the button. */
export async function start(page, program) {
  await page.evaluate((link) => {
    location.hash = link;
  }, linkTo(program));
  const isReady = () =>
    !location.hash &&
    !document.querySelector(".outcome .headline") &&
    document.querySelector(".run-test.primary:not([aria-disabled])") !== null;
  await expect.poll(() => page.evaluate(isReady), { intervals: [20] }).toBe(true);
  await page.click(".run-test");
}

export async function verdictOn(page, program) {
  await start(page, program);
  return verdictOf(page);
}
