/** Lets the solver fetch files through the page's `resolve` function. */
import { WalkerError } from '../rig/errors.js';
import { serve, type Port } from './rpc.js';

type Supplied = string | URL | Response | Blob | BufferSource | null | undefined;

/**
 * Supplies the file at `url`, which is absolute: as another URL to fetch, as a response, or as its bytes.
 * Null says that there is no such file, and undefined leaves it to be fetched as usual.
 */
export type Resolver = (url: string) => Supplied | Promise<Supplied>;

/** A response cannot cross to a worker, so it goes as its status and body. */
type Answer = { url: string } | { status: number; body?: Blob };

async function answer(resolve: Resolver | undefined, url: string): Promise<Answer> {
  try {
    const supplied = await resolve?.(url);
    if (supplied === undefined) return { url };
    if (supplied === null) return { status: 404 };
    if (typeof supplied === 'string' || supplied instanceof URL)
      return { url: new URL(supplied, document.baseURI).href };
    if (!(supplied instanceof Response)) return { status: 200, body: new Blob([supplied]) };
    return supplied.ok ? { status: 200, body: await supplied.blob() } : { status: supplied.status || 403 };
  } catch (error) {
    throw new WalkerError(
      'network',
      `resolve failed for ${url.split('?')[0]}: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}

export type ResolverApi = { supply(url: string): Promise<Answer> };

/** Answers the solver's requests for files, on the page's side. It asks for the resolver each time, as that may change. */
export function serveResolver(port: Port, current: () => Resolver | undefined, onSupplied: () => void): void {
  const handlers: ResolverApi = {
    async supply(url) {
      const given = await answer(current(), url);
      if ('url' in given ? given.url !== url : given.body) onSupplied();
      return given;
    },
  };
  serve(port, handlers);
}
