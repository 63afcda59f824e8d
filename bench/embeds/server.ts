import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import type { Line } from './line.js';

const SCRIPT_TYPES = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm' };
const TYPES = { ...SCRIPT_TYPES, '.html': 'text/html', '.json': 'application/json' };
/** Allows everything but another origin, and has the browser report each attempt at one. */
const POLICY = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; report-uri /refused";

export interface Fetched {
  path: string;
  /** Gzipped, without headers. */
  bytes: number;
  /** When it was asked for, in milliseconds since 1970. */
  time: number;
}

export type Site = Awaited<ReturnType<typeof serve>>;

/** Serves `files` by their paths and `folders` under their names, gzipped, on loopback. */
export async function serve(folders: Record<string, string>, files: [string, Uint8Array][]) {
  const bodies = new Map(files.map(([path, bytes]) => [path, gzipSync(bytes)]));
  const refused = new Set<string>();
  let scripts: Fetched[] = [];
  let line: Line | undefined;
  let pages = 0;

  function onDisk(path: string) {
    const [, folder, ...rest] = path.split('/');
    return join(folders[folder], ...rest);
  }

  function bodyOf(path: string) {
    try {
      if (!bodies.has(path)) bodies.set(path, gzipSync(readFileSync(onDisk(path))));
      return bodies.get(path);
    } catch {
      // An unknown folder and a missing file are both "not found".
      return undefined;
    }
  }

  const server = createServer(async (request, response) => {
    const time = Date.now();
    // A folder for each tile, so that no viewer or cache can share a model or its parts between tiles.
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/^\/tile-\d+/, '');
    if (path === '/refused') refused.add((await json(request))['csp-report']['blocked-uri']);
    const body = bodyOf(path);
    if (!body) return void response.writeHead(404).end();
    if (extname(path) in SCRIPT_TYPES) scripts.push({ path, bytes: body.length, time });
    response.writeHead(200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      'content-encoding': 'gzip',
      'content-length': body.length,
      'cache-control': 'max-age=3600',
      'content-security-policy': POLICY,
    });
    // A browser that closes abandons its responses.
    await pipeline(line?.(body) ?? [body], response).catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    /** The addresses beyond this server that any page tried. */
    refused,
    /** Compresses a script and its kin beside and below it now, so that no timed visit waits for that. */
    prepare(script: string) {
      const base = posix.dirname(script);
      const ending = script.endsWith('.min.js') ? '.min.js' : '.js';
      for (const name of readdirSync(onDisk(base), { recursive: true })) {
        if (name.endsWith(ending)) bodyOf(`${base}/${name.replaceAll('\\', '/')}`);
      }
    },
    /** Gives a page's URL, and the log that fills with the scripts asked for until the next page. */
    publish(html: string, over?: Line) {
      const path = `/page-${++pages}.html`;
      bodies.set(path, gzipSync(html));
      scripts = [];
      line = over;
      return { url: `http://127.0.0.1:${server.address().port}${path}`, scripts };
    },
    close: () => server.close().closeAllConnections(),
  };
}
