import { buffer } from 'node:stream/consumers';

/** By path. */
const stored = new Map();

/**
 * Files under /stored/ that a test PUTs. The query of the PUT says how the file is then served: with a `status`, with
 * `cors`, or with the connection dropped at the `start` or in the `middle`.
 */
export async function serveStored(context, next) {
  const { path, method, query, req, res } = context;
  if (!path.startsWith('/stored/')) return next();
  if (method === 'PUT') {
    stored.set(path, { ...query, bytes: await buffer(req) });
    context.status = 204;
    return;
  }
  const file = stored.get(path) ?? { status: 404 };
  const { bytes = Buffer.alloc(0), status = 200, cors, drop } = file;
  context.respond = false;
  if (drop === 'start') return void res.destroy();
  res.writeHead(Number(status), {
    'content-length': bytes.length,
    'cache-control': 'max-age=3600',
    ...(cors !== undefined && { 'access-control-allow-origin': '*' }),
  });
  if (drop === 'middle') res.write(bytes.subarray(0, bytes.length / 2), () => res.destroy());
  else res.end(bytes);
}
