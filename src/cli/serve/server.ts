// The HTTP server of `serve`: the review page, the element, the models and their verdicts.
import { open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { basename, extname, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LISTS_PACKS } from '../../pipeline/url-source.js';
import type { Catalog, Listing } from './catalog.js';
import { listPack, locate } from './folder.js';
import { PAGE_FILES } from './page/files.js';

/** The folder's files have a prefix of their own, so none can take the place of the page or the element. */
const FILES = '/files/';
const ELEMENT = '/element/';
/** Any port, since a tunnel or a container may forward another. Another name means DNS rebinding. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};
/** The folder's own files are only ever bytes: no browser will run or render one. */
const BYTES = 'application/octet-stream';

const HEADERS = new Map(
  Object.entries({
    'content-security-policy': [
      "default-src 'none'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "style-src 'self'",
      "img-src 'self' blob: data:",
      "connect-src 'self' blob: data:",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join('; '),
    'cross-origin-resource-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  }),
);

interface Site {
  /** Real paths: the folder to review, and the one that holds the built element. */
  root: string;
  dist: string;
  catalog: Catalog;
  attributes: Listing['attributes'];
}

export function urlOf(path: string): string {
  return FILES + path.split('/').map(encodeURIComponent).join('/');
}

export function createReviewServer(site: Site): Server {
  return createServer((request, response) => {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    respond(site, request, response).catch(() =>
      response.headersSent ? response.destroy() : refuse(response, 500, 'The file could not be read.'),
    );
  });
}

async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
    return refuse(response, 403, 'Use 127.0.0.1 or localhost.');
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(response.setHeader('allow', 'GET, HEAD'), 405, 'Nothing here can be changed.');
  }
  const [target, query] = request.url!.split('?');
  if (target === '/models.json') return sendListing(site, new URLSearchParams(query), response);
  const name = target === '/' ? '/index.html' : target;
  if (PAGE_FILES.has(name)) return send(response, TYPES[extname(name)], PAGE_FILES.get(name)!);

  const model = await locateUnder(FILES, site.root, target);
  if (model && query === 'pack') {
    const folder = posix.dirname(decodeURIComponent(target.slice(FILES.length)));
    return send(response, 'application/json', JSON.stringify(await listPack(site.root, folder)));
  }
  if (model) return sendFile(response.setHeader(LISTS_PACKS, '1'), BYTES, model);
  const part = await locateUnder(ELEMENT, site.dist, target);
  if (part && TYPES[extname(part)]) return sendFile(response, TYPES[extname(part)], part);
  refuse(response, 404, 'Not found.');
}

async function locateUnder(prefix: string, folder: string, target: string): Promise<string | undefined> {
  if (!target.startsWith(prefix)) return undefined;
  try {
    return await locate(folder, decodeURIComponent(target.slice(prefix.length)));
  } catch {
    return undefined;
  }
}

/** `since` is the revision that the page has, and `chosen` the model that it shows. */
async function sendListing(site: Site, query: URLSearchParams, response: ServerResponse): Promise<void> {
  const { root, catalog, attributes } = site;
  catalog.urgent = query.get('chosen') ?? '';
  await catalog.refresh();
  const { revision } = catalog;
  if (query.get('since') === String(revision)) return void response.writeHead(204).end();
  const models = catalog.models.map((model) => ({ ...model, url: urlOf(model.path) }));
  const listing: Listing = { folder: basename(root), revision, attributes, models };
  send(response, 'application/json', JSON.stringify(listing));
}

async function sendFile(response: ServerResponse, type: string, path: string): Promise<void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    response.writeHead(200, { 'content-type': type, 'content-length': size });
    if (response.req.method === 'HEAD' || size === 0) return void response.end();
    // The file may be saved again meanwhile. A response that then falls short must fail, not hang.
    response.strictContentLength = true;
    await pipeline(file.createReadStream({ end: size - 1, autoClose: false }), response, { end: false });
    response.end();
  } finally {
    await file.close();
  }
}

function send(response: ServerResponse, type: string, body: string, status = 200): void {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  send(response, 'text/plain; charset=utf-8', `${reason}\n`, status);
}
