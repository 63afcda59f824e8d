import { OpenFiles } from '../pipeline/open-files.js';
import { isBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { absoluteUrl, urlSource, type FetchInit, type FetchOptions } from '../pipeline/url-source.js';
import { receiveDownload } from './early-download.js';
import { localEntries, type LocalFile } from './local-file.js';

export interface OpenRequest {
  /** A URL as the page wrote it, `builtin:…`, or files from the user's own disk. */
  source: string | LocalFile[];
  /** The page's base URL and its origin. */
  base: string;
  origin: string;
  init: FetchInit;
  /** Present when the page supplies files through `resolve`. */
  resolver?: MessagePort;
  /** Present when the page has begun to fetch `source`. */
  download?: MessagePort;
}

const BUNDLE_NAME = 'the chosen files';

const shared = new OpenFiles();

/** Opens what an element asks for, in the solver, for as long as `lifetime` lasts. */
export async function openRequested(
  { source, base, origin, init, resolver, download }: OpenRequest,
  lifetime: AbortSignal,
  onProgress: FetchOptions['onProgress'],
): Promise<Walker> {
  lifetime.addEventListener('abort', () => resolver?.close());
  const fetch = resolver && (await import('./supplied-fetch.js')).fetchThrough(resolver, lifetime);
  const openUrl = async (
    reference: string,
    signal: AbortSignal,
    onProgress?: FetchOptions['onProgress'],
    download?: MessagePort,
  ): Promise<Walker> => {
    if (isBuiltin(reference)) return shared.openBuiltin(reference, signal);
    const url = absoluteUrl(reference, base);
    // What a page supplies may differ from one element to the next, and a download under way may be out of date.
    const access = fetch || init.cache === 'reload' ? undefined : init.credentials;
    const subscriber = { access, signal, onProgress };
    const walker = await shared.open(
      url,
      (link) =>
        urlSource(url, {
          origin,
          init,
          fetch,
          ...link,
          started: download && receiveDownload(download, link.signal),
        }),
      subscriber,
    );
    return { ...walker, source: reference };
  };
  const openOther = async (reference: string): Promise<Walker> => {
    const subscription = new AbortController();
    lifetime.addEventListener('abort', () => subscription.abort(), { signal: subscription.signal });
    return openUrl(reference, subscription.signal).finally(() => subscription.abort());
  };
  const walker = await (typeof source === 'string'
    ? openUrl(source, lifetime, onProgress, download)
    : openLocal(source));
  return { ...walker, openOther };
}

async function openLocal(files: LocalFile[]): Promise<Walker> {
  const { bundleSource } = await import('../formats/bundle/source.js');
  const isLoose = files.length === 1 && !files[0].path.includes('/');
  const source = await bundleSource(isLoose ? files[0].path : BUNDLE_NAME, localEntries(files));
  return openFile(source, source.name.replace(` in ${BUNDLE_NAME}`, ''));
}
