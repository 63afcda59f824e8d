// The only script that stands as text in a report. It makes modules of the others, and starts the app.
import { readBlock } from './sources/embedded.js';

/** By file name. A static import in one is "chunk:NAME", and a dynamic one `importChunk(NAME)`. */
const scripts: Record<string, string> = await (await readBlock('scripts')).json();
const urls = new Map<string, string>();

function link(name: string): string {
  if (!urls.has(name)) {
    const code = scripts[name].replace(/"chunk:([\w.-]+)"/g, (_, imported: string) => `"${link(imported)}"`);
    urls.set(name, URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
  }
  return urls.get(name)!;
}

const importChunk = async (name: string): Promise<unknown> => import(link(name));
Object.assign(globalThis, { importChunk, importText: async (name: string) => ({ default: scripts[name] }) });

const { startReview, embeddedSource } = (await importChunk(
  'review-page.js',
)) as typeof import('./review-page.js');
startReview(embeddedSource);
