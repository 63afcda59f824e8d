// Usage: npm start [-- --no-build]
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ensureDependencies } from './project/dependencies.mjs';
import { fail, npm, root } from './project/run.mjs';

const HOST = '127.0.0.1';

const port = Number(process.env.PORT || 0);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a number from 0 to 65535, not "${process.env.PORT}".`);
}
ensureDependencies();
if (!process.argv.includes('--no-build') && !npm('run build')) fail('The build failed.');

const { default: sirv } = await import('sirv');
const [demo, dist] = ['demo', 'dist'].map((folder) => sirv(join(root, folder), { dev: true, etag: true }));

const server = createServer((request, response) => {
  const [, folder, rest] = /^\/([^/?]*)(.*)/s.exec(request.url) ?? [];
  request.url = rest;
  if (folder === '' || (folder === 'demo' && !rest.startsWith('/'))) {
    response.writeHead(302, { location: '/demo/' }).end();
  } else if (folder === 'demo') demo(request, response);
  // So that the playground's tag works when it is pasted into a page on another port, or on disk.
  else if (folder === 'dist') dist(request, response.setHeader('access-control-allow-origin', '*'));
  else response.writeHead(404).end();
});
server.on('error', ({ code }) =>
  fail(`Could not listen on port ${port} (${code}). Set another PORT, or none.`),
);
server.listen(port, HOST, () =>
  console.log(`\nThe playground is at http://${HOST}:${server.address().port}/`),
);
