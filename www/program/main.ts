// Test my program: a script of its own, which the site loads when that mode is first opened.

import instantiate from "#tester";
import packed from "#tester-packed";
import { unpack } from "../lib/unpack.ts";
import { offer } from "../site/on-demand.ts";
import type { Site } from "./desk.ts";
import { Page } from "./page.ts";

export type { Page };
export type OpenPage = typeof openPage;

async function openPage(site: Site): Promise<Page> {
  await instantiate({ module_or_path: await unpack(packed) });
  return new Page(site);
}

offer(openPage);
