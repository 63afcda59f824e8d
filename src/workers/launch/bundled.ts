// For bundlers, which break a code-split worker but keep any string. Each chunk of a worker ships as text.
// The worker asks for a chunk when it needs it, and the page answers with the URL of a blob.
import { WORKERS, type Chunks } from 'virtual:workers';
import { scriptUrl, tryBlobWorker, type WorkerModule } from './attempt.js';

/** A bundle has no view.html. */
export const viewPage: URL | undefined = undefined;

/** The build turns each `import()` in a chunk into `importChunk()`. */
const CHUNK_LOADER = `globalThis.importChunk = (chunk) => new Promise((resolve, reject) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => data ? resolve(import(data)) : reject(new Error('Could not load ' + chunk));
  postMessage({ chunk }, [port2]);
});`;

/** Gives each chunk one URL for good, because a module under a second URL would run a second time. */
function createLinker(chunks: Chunks): (name: string) => Promise<string> {
  const urls = new Map<string, string>();
  return async function link(name): Promise<string> {
    if (urls.has(name)) return urls.get(name)!;
    const { load, imports } = chunks[name];
    const [{ default: text }] = await Promise.all([load(), ...imports.map(link)]);
    const code = text.replace(/"chunk:([^"]+)"/g, (_, imported: string) => `"${urls.get(imported)}"`);
    if (!urls.has(name)) urls.set(name, scriptUrl(code));
    return urls.get(name)!;
  };
}

export function startWorker(name: string): Promise<Worker | undefined> {
  const { entry, chunks } = WORKERS[name];
  const link = createLinker(chunks);
  return tryBlobWorker(`${CHUNK_LOADER} importChunk('${entry}').catch(reportError);`, async (event) => {
    if (!event.data.chunk) return;
    event.stopImmediatePropagation();
    event.ports[0].postMessage(await link(event.data.chunk).catch(() => null));
  });
}

export function importOnPage(name: string): Promise<WorkerModule> {
  return WORKERS[name].load();
}
