// What the site keeps in IndexedDB, and the one transaction that saves a change.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { StoredPiece, StoredState } from "#wasm";

const NAME = "gridstep";
/** Version 1 of browser storage was one text in local storage. */
const VERSION = 2;
/** Browsers keep 50 history entries a tab. */
const MOST_VISITS = 300;

/** One version of a document. Its stamp changes with each edit. */
export interface Version {
  id: string;
  stamp: string;
  /** The tab that made the edit. */
  tab: string;
}

interface Content {
  state: StoredState;
  /** Files are stored once, however many documents and visits show them. */
  filesId: string;
}

/** What My work lists a document by. */
export interface Card {
  title: string;
  picture: string;
  /** Of a graph, its nodes. */
  size: [rows: number, cols: number] | number;
  /** The name of its program's main file. */
  program?: string | undefined;
}

/** A document: something that the user made or opened from a file. */
export interface Work extends Version, Content, Card {
  name: string;
  changed: number;
  isDeleted: boolean;
}

/** What one history entry of one tab shows. */
export interface Visit extends Content {
  id: string;
  /** How often it has been saved, and how often edited. */
  serial: number;
  edits: number;
  time: number;
  /** The document that it shows, if it has become one. */
  of: Version | undefined;
}

/** A visit to be saved. Saving the same one twice does no harm. */
export interface Change {
  visit: Visit;
  tab: string;
  card: Card;
  /** May be left out once they are stored. */
  files: StoredPiece[] | undefined;
}

interface Schema extends DBSchema {
  documents: { key: string; value: Work; indexes: { files: string } };
  visits: { key: string; value: Visit; indexes: { files: string; time: number; of: string } };
  files: { key: string; value: StoredPiece[] };
}

export type Database = IDBPDatabase<Schema>;
type Transaction = IDBPTransaction<Schema, ("documents" | "visits" | "files")[], "readwrite">;

export async function openDatabase(): Promise<Database> {
  const database: Database = await openDB<Schema>(NAME, VERSION, {
    upgrade(fresh) {
      fresh.createObjectStore("files");
      fresh.createObjectStore("documents", { keyPath: "id" }).createIndex("files", "filesId");
      const visits = fresh.createObjectStore("visits", { keyPath: "id" });
      visits.createIndex("files", "filesId");
      visits.createIndex("time", "time");
      visits.createIndex("of", "of.id");
    },
    // A later release, in another tab, has to wait for this.
    blocking: () => database.close(),
  });
  return database;
}

/** `randomUUID` is missing on a site that is served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Saves a visit and the document that it shows, and gives that document's version. */
export function save(database: Database, change: Change): Promise<Version | undefined> {
  return transact(database, async (transaction) => {
    const { visit, files } = change;
    const visits = transaction.objectStore("visits");
    const before = await visits.get(visit.id);
    if (before && before.serial >= visit.serial) return before.of;
    if (!(await transaction.objectStore("files").getKey(visit.filesId))) {
      // Only a change left by a closed tab has none, and then they were deleted for good.
      if (!files) return undefined;
      await transaction.objectStore("files").put(files, visit.filesId);
    }
    const isEdit = visit.edits > (before?.edits ?? 0);
    const of = await saveWork(transaction, change, before?.of ?? visit.of, isEdit);
    await visits.put({ ...visit, of });
    if (before) await dropIfUnused(transaction, before.filesId);
    return of;
  });
}

/** A document that has moved on since `base` is never written over: the change becomes a copy. */
async function saveWork(
  transaction: Transaction,
  { visit: { state, filesId, time }, tab, card }: Change,
  base: Version | undefined,
  isEdit: boolean,
): Promise<Version | undefined> {
  const documents = transaction.objectStore("documents");
  const found = base && (await documents.get(base.id));
  const stored = found?.isDeleted ? undefined : found;
  const edit = { ...card, state, filesId, stamp: newId(), tab, changed: time };
  let work: Work;
  if (stored && stored.stamp === base?.stamp) {
    const name = card.title === stored.title ? stored.name : card.title;
    work = isEdit ? { ...stored, ...edit, name } : { ...stored, state, filesId };
  } else {
    // What this tab made and still shows is not lost to another tab's edit of it.
    const isOvertaken = stored && base?.tab === tab && stored.tab !== tab;
    if (!isEdit && !isOvertaken) return base;
    const name = stored ? `${card.title} (copy)`.trim() : card.title;
    work = { ...edit, id: newId(), name, isDeleted: false };
  }
  await documents.put(work);
  if (stored) await dropIfUnused(transaction, stored.filesId);
  return { id: work.id, stamp: work.stamp, tab: work.tab };
}

export function amend(
  database: Database,
  id: string,
  fields: Partial<Pick<Work, "name" | "isDeleted">>,
): Promise<void> {
  return transact(database, async (transaction) => {
    const work = await transaction.objectStore("documents").get(id);
    if (work) await transaction.objectStore("documents").put({ ...work, ...fields });
  });
}

/** Frees the room of a deleted document, and of the history entries that show it. */
export function erase(database: Database, id: string): Promise<void> {
  return transact(database, async (transaction) => {
    const work = await transaction.objectStore("documents").get(id);
    if (!work?.isDeleted) return;
    await transaction.objectStore("documents").delete(id);
    await dropVisits(transaction, await transaction.objectStore("visits").index("of").getAll(id));
    await dropIfUnused(transaction, work.filesId);
  });
}

/** No tab says when a history entry is gone, so the oldest visits are taken to be. */
export function prune(database: Database): Promise<void> {
  return transact(database, async (transaction) => {
    const byAge = transaction.objectStore("visits").index("time");
    const surplus = (await byAge.count()) - MOST_VISITS;
    if (surplus > 0) await dropVisits(transaction, await byAge.getAll(null, surplus));
  });
}

async function dropVisits(transaction: Transaction, visits: Visit[]): Promise<void> {
  for (const { id, filesId } of visits) {
    await transaction.objectStore("visits").delete(id);
    await dropIfUnused(transaction, filesId);
  }
}

async function dropIfUnused(transaction: Transaction, filesId: string): Promise<void> {
  const uses =
    (await transaction.objectStore("documents").index("files").count(filesId)) +
    (await transaction.objectStore("visits").index("files").count(filesId));
  if (uses === 0) await transaction.objectStore("files").delete(filesId);
}

/** All of `work` is stored, or none of it. */
async function transact<T>(
  database: Database,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  const transaction = database.transaction(["documents", "visits", "files"], "readwrite");
  const result = work(transaction).catch((error) => {
    // A request that failed has ended the transaction, but one that threw has not.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  });
  return (await Promise.all([result, transaction.done]))[0];
}
