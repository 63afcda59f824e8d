// For script tags: the workers and view.html are files beside the script. The build for bundlers swaps in bundled.ts.
import { WORKER_FILES } from 'virtual:worker-files';
import { tryBlobWorker, tryWorker, type WorkerModule } from './attempt.js';

/** Kept apart from `new URL`, or a bundler would go looking for the files. */
const scriptUrl = import.meta.url;

export const viewPage: URL | undefined = new URL('view.html', scriptUrl);

/** What to add to the message when a worker's script does not load. */
export const LOAD_ADVICE = '';

function locate(name: string): URL {
  return new URL(`chunks/${WORKER_FILES[name]}`, scriptUrl);
}

/** A worker's own script must be on the page's origin; from a CDN, it is a blob that imports the file. */
export async function startWorker(name: string): Promise<Worker | undefined> {
  const { href, origin } = locate(name);
  return (
    (origin === location.origin && (await tryWorker(href, 'module'))) ||
    tryBlobWorker(`import ${JSON.stringify(href)};`, 'module')
  );
}

/** Puts it in the browser's cache for the solver. It is asked for with CORS, since a copy cached without could not be imported. */
export function prefetchGltfReader(): void {
  const link = Object.assign(document.createElement('link'), {
    rel: 'prefetch',
    href: locate('gltf'),
    crossOrigin: '',
  });
  link.onload = link.onerror = () => link.remove();
  document.head.append(link);
}

export function importOnPage(name: string): Promise<WorkerModule> {
  return import(locate(name).href);
}
