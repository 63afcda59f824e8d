import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves a folder until the test ends, and gives its origin. A page's `policy` parameter becomes its header. */
export async function serveFolder(context, folder) {
  const serve = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const { searchParams } = new URL(request.url, 'http://127.0.0.1');
    response.setHeader('content-security-policy', searchParams.get('policy') ?? '');
    response.setHeader('access-control-allow-origin', '*');
    serve(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
