// For bundlers, which break a code-split worker but keep any string. Each chunk of a worker ships as text.
// The worker asks for a chunk when it needs it, and makes a blob of the text that the page answers with.
// On the main thread the same text runs, so that a consumer's build holds it only once.
import { WORKER_FILES } from 'virtual:worker-files';
import { WORKERS, type Chunks } from 'virtual:workers';
import { blobUrlOf, tryBlobWorker, type WorkerModule } from './attempt.js';

/** A bundle has no view.html. */
export const viewPage: URL | undefined = undefined;

export const LOAD_ADVICE =
  ' If a content security policy forbids blob: scripts, allow them, or import walker-preview/main-thread.';

type ImportChunk = (chunk: string) => Promise<WorkerModule>;
type Linker = (
  entry: string,
  read: (chunk: string, linked: string[]) => Promise<unknown>,
) => Promise<WorkerModule>;

/**
 * The source of a `Linker`. The build turns each `import()` in a chunk into `importChunk()`. A chunk gets one URL for
 * good, because a module under a second URL would run a second time.
 */
const LINKER = `(entry, read) => {
  const urls = new Map();
  const link = (name, texts) => {
    if (urls.has(name)) return urls.get(name);
    const code = texts[name].replace(/"chunk:([^"]+)"/g, (_, other) => '"' + link(other, texts) + '"');
    const parts = ['const importChunk = globalThis[Symbol.for("', entry, '")];', code];
    return urls.set(name, URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }))).get(name);
  };
  const importChunk = async (chunk) => import(urls.get(chunk) ?? link(chunk, await read(chunk, [...urls.keys()])));
  return (globalThis[Symbol.for(entry)] = importChunk)(entry);
}`;

/** Its error is worded as a browser words a failed `import()`, which is how `describeError` knows one. */
const ASK_PAGE = `(chunk, linked) => new Promise((resolve, reject) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => data ? resolve(data) : reject(new Error('Could not load the dynamically imported module ' + chunk));
  postMessage({ chunk, linked }, [port2]);
})`;

/** By name, the text of a chunk and of all that it imports, but for those that the worker has. */
async function textsOf(chunks: Chunks, chunk: string, linked: string[]): Promise<Record<string, string>> {
  const names = new Set([chunk]);
  for (const name of names)
    for (const other of chunks[name].imports) if (!linked.includes(other)) names.add(other);
  const texts = Array.from(names, async (name) => [name, (await chunks[name].load()).default]);
  return Object.fromEntries(await Promise.all(texts));
}

export function startWorker(name: string): Promise<Worker | undefined> {
  const { entry, chunks } = WORKERS[name];
  // On a page opened from disk, Chromium starts only a classic worker, which can import only its own blobs.
  return tryBlobWorker(
    `(${LINKER})('${entry}', ${ASK_PAGE}).catch(reportError);`,
    'classic',
    async (event) => {
      const { chunk, linked } = event.data;
      if (!chunk) return;
      event.stopImmediatePropagation();
      event.ports[0].postMessage(await textsOf(chunks, chunk, linked).catch(() => null));
    },
  );
}

export function prefetchGltfReader(): void {
  WORKERS['solver-worker'].chunks[WORKER_FILES.gltf].load().catch(() => undefined);
}

/** `walker-preview/main-thread` supplies the chunks as modules, for a page that may not run a blob. */
export async function importOnPage(name: string): Promise<WorkerModule> {
  const { entry, chunks } = WORKERS[name];
  const supplied = (globalThis as Record<symbol, ImportChunk | undefined>)[Symbol.for(entry)];
  if (supplied) return supplied(entry);
  const link: Linker = (await import(blobUrlOf(`export default ${LINKER}`))).default;
  return link(entry, (chunk, linked) => textsOf(chunks, chunk, linked));
}
