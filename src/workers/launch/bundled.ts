// For bundlers, which break a code-split worker but keep any string. Each chunk of a worker ships as text.
// The worker asks for a chunk when it needs it, and makes a blob of the text that the page answers with.
import { WORKERS, type Chunks } from 'virtual:workers';
import { tryBlobWorker, type WorkerModule } from './attempt.js';

/** A bundle has no view.html. */
export const viewPage: URL | undefined = undefined;

/**
 * The build turns each `import()` in a chunk into `importChunk()`. A chunk gets one URL for good, because a module
 * under a second URL would run a second time.
 */
const CHUNK_LOADER = `{
  const urls = new Map();
  const link = (name, texts) => {
    if (urls.has(name)) return urls.get(name);
    const code = texts[name].replace(/"chunk:([^"]+)"/g, (_, other) => '"' + link(other, texts) + '"');
    return urls.set(name, URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))).get(name);
  };
  globalThis.importChunk = (chunk) => urls.has(chunk) ? import(urls.get(chunk)) : new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => data ? resolve(import(link(chunk, data))) : reject(new Error('Could not load ' + chunk));
    postMessage({ chunk, linked: [...urls.keys()] }, [port2]);
  });
}`;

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
    `${CHUNK_LOADER} importChunk('${entry}').catch(reportError);`,
    'classic',
    async (event) => {
      const { chunk, linked } = event.data;
      if (!chunk) return;
      event.stopImmediatePropagation();
      event.ports[0].postMessage(await textsOf(chunks, chunk, linked).catch(() => null));
    },
  );
}

export function importOnPage(name: string): Promise<WorkerModule> {
  return WORKERS[name].load();
}
