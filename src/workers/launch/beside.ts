// For script tags: a worker is a file beside this script. The build for bundlers swaps in bundled.ts.
import { tryBlobWorker, tryWorker, type WorkerModule } from './attempt.js';

function locate(name: string): URL {
  return new URL(`${name}.js`, import.meta.url);
}

/** A worker's own script must be on the page's origin; from a CDN, it is a blob that imports the file. */
export async function startWorker(name: string): Promise<Worker | undefined> {
  const { href, origin } = locate(name);
  return (
    (origin === location.origin && (await tryWorker(href))) ||
    tryBlobWorker(`import ${JSON.stringify(href)};`)
  );
}

export function importOnPage(name: string): Promise<WorkerModule> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ locate(name).href);
}
