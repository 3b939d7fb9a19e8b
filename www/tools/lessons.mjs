// Writes dist/lessons/: each page of www/lessons/pages/ in the frame that they share.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const ORDER = [
  "bfs",
  "dfs",
  "costs",
  "dijkstra",
  "astar",
  "graphs",
  "heuristics",
  "design",
  "ties",
  "mistakes",
];

/** Attributes that shape a figure in its page, and mean nothing in a link. */
const PAGE_ONLY = ["id", "panels", "editable"];

/** @typedef {ReturnType<typeof readPage>} Page */

export function writeLessons() {
  const frame = readFileSync("www/lessons/frame.html", "utf8");
  const write = (/** @type {Page} */ page, /** @type {string} */ content) => {
    /** @type {Record<string, string>} */
    const slots = { ...page, content };
    const html = frame.replace(/%(title|lead|content)%/g, (_, name) => slots[name]);
    writeFileSync(`dist/lessons/${page.file}`, html);
  };
  const [index, lessons] = [readPage("index"), ORDER.map(readPage)];
  mkdirSync("dist/lessons", { recursive: true });

  const entries = lessons.map(
    ({ file, title, lead }, at) =>
      `<li><a href="${file}"><strong>${at + 1}. ${title}</strong> ${lead}</a></li>`,
  );
  write(index, `${index.body}<ol class="contents">${entries.join("\n")}</ol>`);

  for (const [at, lesson] of lessons.entries()) {
    const content = [
      `<p class="eyebrow">Lesson ${at + 1} of ${lessons.length}</p>`,
      keepNumbersTogether(addWorkbenchLinks(lesson.body)),
      '<nav class="turn" aria-label="Lessons">',
      turnLink("prev", "Previous", lessons[at - 1]),
      turnLink("next", "Next", lessons[at + 1]),
      "</nav>",
    ];
    write(lesson, content.join("\n"));
  }
}

/** @param {string} name */
function readPage(name) {
  const file = `${name}.html`;
  const body = readFileSync(`www/lessons/pages/${file}`, "utf8");
  const [, title, lead] = body.match(/<h1>(.*?)<\/h1>\s*<p class="lead">(.*?)<\/p>/s) ?? [];
  if (!title) throw new Error(`${file} must start with an <h1> and a <p class="lead">`);
  return { file, body, title, lead: lead.replace(/\s+/g, " ") };
}

/**
 * @param {string} rel
 * @param {string} label
 * @param {Page | undefined} page
 */
function turnLink(rel, label, page) {
  return page
    ? `<a rel="${rel}" href="${page.file}">${label} <strong>${page.title}</strong></a>`
    : `<a rel="${rel}" href="index.html">Back to <strong>All lessons</strong></a>`;
}

/**
 * Ends each caption with a link that spells out its figure's map and settings.
 * @param {string} body
 */
function addWorkbenchLinks(body) {
  const figure = /<grid-step([^>]*)>\s*<pre>(.*?)<\/pre>.*?(?=<\/figcaption>)/gs;
  return body.replace(figure, (all, /** @type {string} */ tag, /** @type {string} */ rows) => {
    const settings = [...tag.matchAll(/([\w-]+)(?:="(.*?)")?/g)]
      .filter(([, name]) => !PAGE_ONLY.includes(name))
      .map(([, name, value = ""]) => `&amp;${name}=${encodeURI(value)}`);
    return `${all} <a href="../index.html#map=${mapInLink(rows.trim())}${settings.join("")}">Open in the workbench</a>`;
  });
}

/** @param {string} file Rows of numbers, or JSON. */
function mapInLink(file) {
  if (file.startsWith("{")) return encodeURIComponent(JSON.stringify(JSON.parse(file)));
  return file.replace(/\s*\n\s*/g, "/").replace(/ +/g, ",");
}

/** @param {string} body */
function keepNumbersTogether(body) {
  return body.replace(/(<data value="[^"]*")>(?=[\d(])/g, '$1 class="exact">');
}
