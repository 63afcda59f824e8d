// Usage: npm start [-- --no-build]
import { createServer } from 'node:http';
import { ensureDependencies } from './project/dependencies.mjs';
import { readServed } from './project/files.mjs';
import { fail, npm } from './project/run.mjs';

const HOST = '127.0.0.1';

async function respond(request, response) {
  const [path] = request.url.split('?');
  if (path === '/' || path === '/demo') return response.writeHead(302, { location: '/demo/' }).end();
  const file = await readServed(path, ['demo', 'dist']);
  if (!file) return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
  response.writeHead(200, {
    'content-type': file.type,
    'content-length': file.body.length,
    'cache-control': 'no-cache',
    // So that the playground's tag works when it is pasted into a page on another port, or on disk.
    ...(path.startsWith('/dist/') && { 'access-control-allow-origin': '*' }),
  });
  response.end(file.body);
}

const port = Number(process.env.PORT || 0);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a number from 0 to 65535, not "${process.env.PORT}".`);
}
ensureDependencies();
if (!process.argv.includes('--no-build') && !npm('run build')) fail('The build failed.');

const server = createServer(respond);
server.on('error', ({ code }) =>
  fail(`Could not listen on port ${port} (${code}). Set another PORT, or none.`),
);
server.listen(port, HOST, () =>
  console.log(`\nThe playground is at http://${HOST}:${server.address().port}/`),
);
