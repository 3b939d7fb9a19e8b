// Fetches the site's large files, once each, and says how far that has come.

const kept = new Map<string, Blob>();

/** `tell` gets the share of the bytes that have come. */
export async function download<Name extends string>(
  files: Record<Name, SiteFile>,
  tell: (share: number) => void,
  signal: AbortSignal,
): Promise<Record<Name, Blob>> {
  const named = Object.entries<SiteFile>(files);
  const total = named.reduce((sum, [, { url, size }]) => sum + (kept.has(url) ? 0 : size), 0);
  let loaded = 0;
  const count = (bytes: number): void => {
    loaded += bytes;
    tell(loaded / total);
  };
  const get = async ([name, { url }]: [string, SiteFile]) => {
    const blob = kept.get(url) ?? (await fetchCounted(url, count, signal));
    kept.set(url, blob);
    return [name, blob];
  };
  if (total > 0) tell(0);
  return Object.fromEntries(await Promise.all(named.map(get)));
}

async function fetchCounted(
  url: string,
  count: (bytes: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new Error(`the site's file ${url} did not load (${(cause as Error).message})`, { cause });
  }
}
