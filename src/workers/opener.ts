import type { LocalFile } from '../element/dropped.js';
import { isBuiltin, openBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { absoluteUrl, urlSource, type FetchOptions } from '../pipeline/url-source.js';
import type { ResolverApi } from './resolver.js';
import { Remote, type Call } from './rpc.js';

export interface OpenRequest {
  /** A URL as the page wrote it, `builtin:…`, or files from the user's own disk. */
  source: string | LocalFile[];
  /** The page's base URL and its origin. */
  base: string;
  origin: string;
  credentials: RequestCredentials;
  /** Present when the page supplies files through `resolve`. */
  resolver?: MessagePort;
}

const BUNDLE_NAME = 'the chosen files';

/** Opens what an element asks for, in the solver. */
export async function openRequested(request: OpenRequest, { signal, notify }: Call): Promise<Walker> {
  const { source, base, origin, credentials, resolver } = request;
  const shared: FetchOptions = {
    origin,
    credentials,
    fetch: resolver && fetchThrough(new Remote(resolver, false)),
  };
  const openUrl = (reference: string, options = shared): Promise<Walker> =>
    isBuiltin(reference)
      ? openBuiltin(reference)
      : openFile(urlSource(absoluteUrl(reference, base), options), reference);
  const walker = await (typeof source === 'string'
    ? openUrl(source, { ...shared, signal, onProgress: notify })
    : openLocal(source));
  return { ...walker, openOther: (reference) => openUrl(reference) };
}

async function openLocal(files: LocalFile[]): Promise<Walker> {
  const { bundleSource } = await import('../formats/bundle/source.js');
  const entries = files.map(({ path, blob }) => ({
    path,
    size: blob.size,
    read: async () => new Uint8Array(await blob.arrayBuffer()),
  }));
  const source = await bundleSource(files.length === 1 ? files[0].path : BUNDLE_NAME, entries);
  return openFile(source, source.name.replace(` in ${BUNDLE_NAME}`, ''));
}

function fetchThrough(page: Remote<ResolverApi>): FetchOptions['fetch'] {
  return async (url, init) => {
    const answer = await page.call('supply', url);
    if (!('url' in answer)) return new Response(answer.body, { status: answer.status });
    const response = await fetch(answer.url, init);
    // A copy has no URL, so sidecars are still named from the original and not from the signed one.
    return answer.url === url ? response : new Response(response.body, response);
  };
}
