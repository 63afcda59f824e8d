// The HTTP server of `serve`: the review app, the models and their verdicts.
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import { distFile } from '../dist-file.js';
import { reviewPage } from '../review-html.js';
import type { Catalog } from './catalog.js';
import { locate } from './folder.js';

const FILES = '/files/';
const SCRIPTS = '/element/';
/** Any port, since a tunnel or a container may forward another. Another name means DNS rebinding. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const SCRIPT_TYPE = 'text/javascript; charset=utf-8';
const PAGE = reviewPage('walker-preview', '<script type="module" src="/start.js"></script>');
const START = `import { servedSource, startReview } from '${SCRIPTS}review-page.js';\nstartReview(servedSource);\n`;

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

export function createReviewServer(catalog: Catalog): Server {
  return createServer((request, response) => {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    respond(catalog, request, response).catch(() => refuse(response, 500, 'The file could not be read.'));
  });
}

async function respond(catalog: Catalog, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
    return refuse(response, 403, 'Use 127.0.0.1 or localhost.');
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(response.setHeader('allow', 'GET, HEAD'), 405, 'Nothing here can be changed.');
  }
  const [target, query] = request.url!.split('?');
  if (target === '/') return send(response, 'text/html; charset=utf-8', PAGE);
  if (target === '/start.js') return send(response, SCRIPT_TYPE, START);
  if (target === '/models.json') return sendListing(catalog, new URLSearchParams(query), response);

  // A model is only ever bytes: no browser will run or render one.
  const model = target.startsWith(FILES) && (await catalog.read(target.slice(FILES.length)));
  if (model) return send(response, 'application/octet-stream', model);
  const isScript = target.startsWith(SCRIPTS) && target.endsWith('.js');
  const script = isScript && (await locate(fileURLToPath(distFile('.')), target.slice(SCRIPTS.length)));
  if (script) return send(response, SCRIPT_TYPE, await readFile(script));
  refuse(response, 404, 'Not found.');
}

/** `since` is the revision that the page has, and `chosen` the model that it shows. */
function sendListing(catalog: Catalog, query: URLSearchParams, response: ServerResponse): void {
  catalog.urgent = query.get('chosen') ?? '';
  void catalog.refresh();
  const update = catalog.since(Number(query.get('since')));
  if (update) send(response, 'application/json', JSON.stringify(update));
  else response.writeHead(204).end();
}

function send(response: ServerResponse, type: string, body: string | Uint8Array, status = 200): void {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  send(response, 'text/plain; charset=utf-8', `${reason}\n`, status);
}
