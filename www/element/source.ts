// What a page wrote on and in the element: the settings, the map, and which parts to show.

import { type Panel, settingNames } from "#wasm";

export type Settings = Record<string, string>;

// Listed here, since `panels` is read before the engine has loaded.
const COMPACT: readonly Panel[] = ["legend", "controls", "sentence"];
const EXTRAS: readonly Panel[] = [
  "algorithms",
  "view",
  "player",
  "verdict",
  "frontier",
  "code",
  "cell",
  "rules",
  "reading",
];
/** `all` leaves these out: the rules panel holds the one, and the other joins only a graph. */
const BY_NAME: readonly Panel[] = ["heuristics", "tree"];
const EDITABLE = ["map", "rules"] as const;
const OFFERS = ["new-problem", "worksheets"] as const;

/** The attributes that `readParts` reads. */
export const LOOK = ["panels", "editable", "offer", "theme"];

export interface Parts {
  panels: ReadonlySet<Panel>;
  editable: ReadonlySet<(typeof EDITABLE)[number]>;
  /** What practice offers beside its exercise, if the page says. */
  offer: ReadonlySet<(typeof OFFERS)[number]> | undefined;
  theme: string;
}

export const PANELS: readonly Panel[] = [...COMPACT, ...EXTRAS];
export const DEFAULT_PARTS: Parts = {
  panels: new Set(COMPACT),
  editable: new Set(),
  offer: undefined,
  theme: "auto",
};

export function readParts(element: Element): Parts {
  const words = <T extends string>(
    name: string,
    known: readonly T[],
    groups: Record<string, readonly T[]>,
    absent: string,
  ): Set<T> => {
    const listed = (element.getAttribute(name) ?? absent).trim().split(/[\s,]+/);
    return new Set(
      listed.flatMap((word) => {
        const meant = Object.hasOwn(groups, word)
          ? groups[word]
          : known.find((name) => name === word);
        const names = [...known, ...Object.keys(groups).filter(Boolean)].join(", ");
        if (!meant) throw new Error(`"${name}" takes ${names}, not "${word}"`);
        return meant;
      }),
    );
  };
  const [theme = "auto"] = words("theme", ["auto", "light", "dark"], { "": [] }, "auto");
  return {
    panels: words(
      "panels",
      [...PANELS, ...BY_NAME],
      { all: PANELS, compact: COMPACT, none: [], "": [] },
      "compact",
    ),
    editable: words("editable", EDITABLE, { all: EDITABLE, none: [], "": EDITABLE }, "none"),
    offer: element.hasAttribute("offer")
      ? words("offer", OFFERS, { all: OFFERS, none: [], "": [] }, "none")
      : undefined,
    theme,
  };
}

/** Needs the engine to be loaded, since that is where the names are listed. */
export function readSettings(element: Element): Settings {
  const present = settingNames().filter((name) => element.hasAttribute(name));
  const given = Object.fromEntries(present.map((name) => [name, element.getAttribute(name) ?? ""]));
  // Spelled out, so that adding or removing `compare` later changes the mode too.
  return "compare" in given ? { mode: "compare", ...given } : given;
}

export function readInlineMap(element: Element): string | undefined {
  // Other children are not the map: a caption, say, or what a page's own scripts add.
  const bare = [...element.childNodes].filter((node) => node instanceof Text);
  const text = element.querySelector("pre")?.textContent ?? bare.map(({ data }) => data).join("");
  if (!text.trim()) return undefined;
  // A space is floor, so indentation goes only where the closing tag shows it to be the page's own.
  const lines = text.replace(/^\n/, "").split("\n");
  const closing = lines.at(-1) ?? "";
  const rows = lines.slice(0, -1).filter(Boolean);
  if (!/^[ \t]+$/.test(closing) || !rows.every((row) => row.startsWith(closing)))
    return lines.join("\n");
  const indent = rows.reduce((least, row) => Math.min(least, row.search(/[^ \t]|$/)), Infinity);
  return lines
    .slice(0, -1)
    .map((row) => row.slice(indent))
    .join("\n");
}

export async function fetchMap(src: string): Promise<ArrayBuffer> {
  const response = await fetch(src, { priority: "low" }).catch(() => {
    throw new Error(
      `the map "${src}" could not be fetched. Under file://, or from another site, put it inside a <pre> instead.`,
    );
  });
  if (!response.ok)
    throw new Error(
      `the map "${src}" could not be fetched: the server answered ${response.status}`,
    );
  return response.arrayBuffer();
}
