import { MAX_FILE_BYTES } from '../formats/limits.js';
import type { FileSource } from '../formats/source.js';
import { WalkerError } from '../rig/errors.js';

export interface Progress {
  /** Bytes of the main file so far. */
  loaded: number;
  /** 0 when the server does not say. */
  total: number;
}

export type FetchInit = Pick<RequestInit, 'credentials' | 'cache'>;

export interface FetchOptions {
  /** The origin of the page that asks. */
  origin: string;
  init?: FetchInit;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Stands in for the platform's, when a page supplies the files. */
  fetch?(url: string, init: RequestInit): Promise<Response>;
}

export function absoluteUrl(reference: string, base: string | undefined): string {
  try {
    return new URL(reference, base).href;
  } catch {
    throw new WalkerError('not-found', `"${reference}" is not a URL.`);
  }
}

export function urlSource(url: string, options: FetchOptions): FileSource {
  const name = nameOf(url);
  const { origin, init, signal, fetch = globalThis.fetch } = options;
  // After a redirect, sidecars lie beside where the file was found.
  let base = url;
  return {
    name,
    async readMain() {
      try {
        const response = await fetch(url, { ...init, signal });
        if (!response.ok) throw refusal(name, response.status);
        base = response.url || url;
        return await readBody(response, name, options.onProgress);
      } catch (error) {
        throw error instanceof WalkerError ? error : unreachable(url, name, origin);
      }
    },
    async readSidecar(path) {
      const target = sidecarUrl(path, base);
      if (!target) return undefined;
      if (![origin, new URL(base).origin].includes(target.origin)) {
        throw new WalkerError(
          'unsupported',
          `${name} needs a file from ${target.origin}, but only its own server and the page's are asked.`,
        );
      }
      // Object stores answer 403 for a missing file, and error pages often lack CORS headers.
      const response = await fetch(target.href, { ...init, signal }).catch(() => undefined);
      if (response && response.status >= 500) throw refusal(path, response.status);
      return response?.ok ? readBody(response, path) : undefined;
    },
  };
}

function nameOf(url: string): string {
  const { protocol, pathname } = new URL(url);
  if (protocol === 'data:' || protocol === 'blob:') return `the ${protocol} URL`;
  const last = pathname.split('/').findLast(Boolean) ?? url;
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

/** Undefined when there is no folder to look in, as with a blob: or data: URL. */
function sidecarUrl(path: string, base: string): URL | undefined {
  const reference = /^https?:\/\//i.test(path) ? path : path.split('/').map(encodeURIComponent).join('/');
  try {
    return new URL(reference, base);
  } catch {
    return undefined;
  }
}

function refusal(name: string, status: number): WalkerError {
  return status === 404 || status === 410
    ? new WalkerError('not-found', `${name} was not found (HTTP ${status}).`)
    : new WalkerError('http-error', `The server would not give ${name} (HTTP ${status}).`);
}

/** Browsers hide why a request failed, so the likely causes are named from where it went. */
function unreachable(url: string, name: string, origin: string): WalkerError {
  const target = new URL(url);
  const cause = !target.protocol.startsWith('http')
    ? `a page cannot read this ${target.protocol} URL`
    : target.origin === origin
      ? 'the connection failed'
      : `${target.origin} is unreachable, or CORS blocks it. It must send an Access-Control-Allow-Origin header`;
  return new WalkerError('network', `Could not fetch ${name}: ${cause}.`);
}

async function readBody(
  response: Response,
  name: string,
  onProgress?: (progress: Progress) => void,
): Promise<Uint8Array> {
  const declared = Number(response.headers.get('content-length')) || 0;
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    loaded += next.value.length;
    if (Math.max(loaded, declared) > MAX_FILE_BYTES) {
      void reader?.cancel();
      throw new WalkerError('too-large', `${name} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
    }
    chunks.push(next.value);
    // A compressed response declares fewer bytes than it yields.
    onProgress?.({ loaded, total: loaded <= declared ? declared : 0 });
  }
  if (loaded !== declared) onProgress?.({ loaded, total: loaded });
  const bytes = new Uint8Array(loaded);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}
