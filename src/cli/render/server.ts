// The server of one render: it gives the page its job and its files, and takes the picture.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ROUTES, type RenderJob } from '../../render/job.js';
import { WalkerError } from '../../rig/errors.js';
import { distFile } from '../dist-file.js';

const LOOPBACK = '127.0.0.1';
const PAGE = 'index.html';
const MARKUP = '<!doctype html><body><script type="module" src="render-page.js"></script>';
const SCRIPT = /^(chunks\/)?[\w-][\w.-]*\.js$/;
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript' };
const POLICY = "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'";

export interface Site {
  job: RenderJob;
  /** By address beside the page. */
  files: Map<string, Uint8Array>;
}

export interface Listener {
  progressed(fraction: number): void;
  finished(picture: Buffer): void;
  failed(error: WalkerError): void;
}

export async function startServer(site: Site, listener: Listener): Promise<{ url: string; close(): void }> {
  // Any page open on this machine can try the port, but none can guess this.
  const root = `/${randomUUID()}/`;
  const files = new Map<string, Uint8Array | string>(site.files)
    .set(PAGE, MARKUP)
    .set(ROUTES.job, JSON.stringify(site.job));

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (!request.url!.startsWith(root)) return response.writeHead(404).end();
    const route = request.url!.slice(root.length);
    if (request.method !== 'POST') {
      const body = files.get(route) ?? (SCRIPT.test(route) ? await readFile(distFile(route)) : undefined);
      const type = (!site.files.has(route) && TYPES[extname(route)]) || 'application/octet-stream';
      return response
        .writeHead(body ? 200 : 404, { 'content-type': type, 'content-security-policy': POLICY })
        .end(body);
    }
    if (route === ROUTES.alive) {
      const crash = 'The browser closed before the picture was done. It may have run out of memory.';
      return response.once('close', () => listener.failed(new WalkerError('stalled', crash)));
    }
    const body = await buffer(request);
    if (route === ROUTES.progress) listener.progressed(Number(String(body)));
    if (route === ROUTES.picture) listener.finished(body);
    if (route === ROUTES.error) {
      const message = String(body).replace(new RegExp(`(${base})?files/\\d+/`, 'g'), '');
      listener.failed(new WalkerError('internal', message));
    }
    return response.end();
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const base = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${root}`;
  return { url: base + PAGE, close: () => server.close().closeAllConnections() };
}
