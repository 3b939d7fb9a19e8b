// Reads the files and folders that the user picks or drops.

import { isLitter, mostBytes, readUpload, type Upload } from "#tester";

const MOST_FILES = 20_000;

type Named = [name: string, file: File];

export function readPicked(files: File[]): Promise<Upload[]> {
  const named = files.map((file): Named => [file.webkitRelativePath || file.name, file]);
  return read(named.filter(([name]) => !name.split("/").some(isLitter)));
}

export async function readDropped({ items, files }: DataTransfer): Promise<Upload[]> {
  // They can be had only during the event.
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return readPicked([...files]);
  const named: Named[] = [];
  // The list grows as folders are opened.
  for (const entry of entries) {
    if (isLitter(entry.name) || named.length > MOST_FILES) continue;
    if (entry.isDirectory) entries.push(...(await list(entry as FileSystemDirectoryEntry)));
    else named.push([entry.fullPath.slice(1), await fileOf(entry as FileSystemFileEntry)]);
  }
  return read(named);
}

async function read(named: Named[]): Promise<Upload[]> {
  if (named.length > MOST_FILES) throw new Error("there are more than 20,000 of them");
  const uploads: Upload[] = [];
  for (const [name, file] of named) {
    const upload = file
      .slice(0, mostBytes() + 1)
      .arrayBuffer()
      .then((bytes) => readUpload(name, new Uint8Array(bytes)));
    uploads.push(await upload.catch(() => ({ name, text: { Err: "it could not be read" } })));
  }
  return uploads;
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

/** A browser lists a folder a part at a time. */
async function list(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, all] = [folder.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (part.length === 0) return all;
    all.push(...part);
  }
}
