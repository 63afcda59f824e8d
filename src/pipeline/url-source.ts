import { joinBytes } from '../formats/bytes.js';
import { MAX_FILE_BYTES } from '../formats/limits.js';
import type { FileSource } from '../formats/source.js';
import { isHtmlPage } from '../formats/text.js';
import { WalkerError } from '../rig/errors.js';

export interface DownloadProgress {
  /** Bytes of the main file so far. */
  loaded: number;
  /** 0 when the server does not say. */
  total: number;
}

export type FetchInit = Pick<RequestInit, 'credentials' | 'cache'>;

export type Fetched = Pick<Response, 'ok' | 'status' | 'url' | 'headers' | 'body'>;

export interface FetchOptions {
  /** The origin of the page that asks. */
  origin: string;
  init?: FetchInit;
  signal?: AbortSignal;
  onProgress?(progress: DownloadProgress): void;
  /** A request for the main file that is already under way. */
  started?: Promise<Fetched | undefined>;
  /** Stands in for the platform's, when a page supplies the files. */
  fetch?(url: string, init: RequestInit): Promise<Response>;
}

/** A timeout and a rate limit, which say nothing of whether a file exists. */
const BUSY_STATUSES = [408, 429];

export function absoluteUrl(reference: string, base: string | undefined): string {
  try {
    return new URL(reference, base).href;
  } catch {
    throw new WalkerError('not-found', `"${reference}" is not a URL.`);
  }
}

export function urlSource(url: string, options: FetchOptions): FileSource {
  const { origin, init, signal, fetch = globalThis.fetch } = options;
  const get = (target: string, mode?: RequestMode): Promise<Response> =>
    fetch(target, { ...init, mode, signal });
  const explained = <Result>(target: string, reading: Promise<Result>): Promise<Result> =>
    reading.catch((error: unknown) => {
      throw error instanceof WalkerError ? error : unreachable(target, origin);
    });
  let base = url;

  async function readMain(): Promise<Uint8Array> {
    const response = (await options.started) ?? (await get(url));
    if (!response.ok) throw refusal(url, response.status);
    base = response.url || url;
    return readBody(response, url, options.onProgress);
  }

  /** Undefined when there is no such file, for which object stores answer 403, and others 400 or 401. */
  async function readOptional(target: string): Promise<Uint8Array | undefined> {
    const response = await get(target).catch(async (error: unknown) => {
      if (error instanceof WalkerError) throw error;
      // A 404 with no CORS headers fails just as a dropped connection does, but not when asked for without CORS.
      const probe = await get(target, 'no-cors');
      return probe.type === 'opaque' ? get(target).catch(() => undefined) : probe;
    });
    if (response && (response.status >= 500 || BUSY_STATUSES.includes(response.status)))
      throw refusal(target, response.status);
    return response?.ok ? readBody(response, target) : undefined;
  }

  return {
    name: nameOf(url),
    isRemote: !options.fetch,
    readMain: () => explained(url, readMain()),
    async readSidecar(path) {
      // After a redirect, a sidecar should lie beside the last address. A store may hold each file at its own.
      const bases = [base, url];
      const origins = [origin, ...bases.map((address) => new URL(address).origin)];
      for (const target of new Set(bases.flatMap((address) => sidecarUrl(path, address) ?? []))) {
        const server = new URL(target).origin;
        if (!origins.includes(server)) {
          throw new WalkerError(
            'unsupported',
            `it needs a file from ${server}, but only its own server and the page's are asked`,
          );
        }
        const bytes = await explained(target, readOptional(target));
        if (bytes && !isHtmlPage(bytes)) return bytes;
      }
      return undefined;
    },
  };
}

/** What messages call a URL. Its query and its user name are left out, since they may hold a secret. */
function nameOf(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  if (protocol === 'data:' || protocol === 'blob:') return `the ${protocol} URL`;
  const name = `${protocol}//${host}${pathname}`;
  try {
    return decodeURI(name);
  } catch {
    return name;
  }
}

/** Undefined when there is no folder to look in, as with a blob: or data: URL. */
function sidecarUrl(path: string, base: string): string | undefined {
  const reference = /^https?:\/\//i.test(path) ? path : path.split('/').map(encodeURIComponent).join('/');
  try {
    return new URL(reference, base).href;
  } catch {
    return undefined;
  }
}

function refusal(url: string, status: number): WalkerError {
  const name = nameOf(url);
  return status === 404 || status === 410
    ? new WalkerError('not-found', `${name} was not found (HTTP ${status}).`)
    : new WalkerError('http-error', `The server would not give ${name} (HTTP ${status}).`);
}

/** Browsers hide why a request failed, so the likely causes are named from where it went. */
function unreachable(url: string, origin: string): WalkerError {
  const target = new URL(url);
  const cause = !target.protocol.startsWith('http')
    ? `a page cannot read this ${target.protocol} URL`
    : target.origin === origin
      ? 'the connection failed'
      : `${target.origin} is unreachable, or CORS blocks it. It must send an Access-Control-Allow-Origin header`;
  return new WalkerError('network', `Could not fetch ${nameOf(url)}: ${cause}.`);
}

async function readBody(
  response: Fetched,
  url: string,
  onProgress?: (progress: DownloadProgress) => void,
): Promise<Uint8Array> {
  const declared = Number(response.headers.get('content-length')) || 0;
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    loaded += next.value.length;
    if (Math.max(loaded, declared) > MAX_FILE_BYTES) {
      void reader?.cancel();
      throw new WalkerError(
        'too-large',
        `${nameOf(url)} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`,
      );
    }
    chunks.push(next.value);
    // A compressed response declares fewer bytes than it yields.
    onProgress?.({ loaded, total: loaded <= declared ? declared : 0 });
  }
  if (loaded !== declared) onProgress?.({ loaded, total: loaded });
  return joinBytes(chunks);
}
