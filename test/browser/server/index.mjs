import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { PassThrough } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { tsImport } from 'tsx/esm/api';
import { bipedRig } from './biped.mjs';
import { boxGlb, boxParts } from './box.mjs';
import { history } from './history.mjs';
import { memory } from './memory.mjs';
import { serveStored } from './stored.mjs';
import { touch } from './touch.mjs';

const corpus = fileURLToPath(new URL('../../../../shared/corpus/', import.meta.url));
const build = sirv(fileURLToPath(new URL('../../../dist/', import.meta.url)), { maxAge: 3600 });
/** By the start of a path. The build is served byte for byte, without the runner's rewriting of imports. */
const folders = {
  '/dist': build,
  '/cdn/dist': build,
  '/partial/dist': build,
  '/corpus': sirv(corpus, { dev: true }),
  '/wild': sirv(`${corpus}/../wild`, { dev: true }),
};
const requests = [];
const abandoned = [];
/** By id, what sends more bytes of a slow download. */
const held = new Map();

let secondPort;
let growth = 0;

/** Another origin on the same site, since cookies are not sent across sites without TLS. */
async function listenAgain(app) {
  const server = createServer(app.callback()).listen(0, 'localhost').unref();
  await once(server, 'listening');
  return { port: server.address().port };
}

/** Serves only a request with the token, the signature or the cookie. */
function guarded(context, body) {
  const { authorization, origin } = context.headers;
  // The runner lets the browser cache everything, which would open the file to the next test.
  context.set('vary', 'authorization, cookie');
  if (origin)
    context.set({ 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' });
  if (
    authorization === 'Bearer token' ||
    context.query.signature === context.path ||
    context.cookies.get('pass')
  )
    return body();
  context.status = 401;
}

/** Made-up files and servers that misbehave, by path. Each gives a body, or sets a status. */
const routes = {
  '/test-server/state': () => ({ hasCorpus: existsSync(corpus), requests }),
  '/test-server/second-port': ({ app }) => (secondPort ??= listenAgain(app)),
  '/test-server/release': ({ query }) => (held.get(query.id)?.(Infinity), 'released'),
  // About one time in fifty, Firefox keeps the connection of an aborted fetch until more of the body comes.
  '/test-server/abandoned': ({ query }) => (
    held.get(query.id)?.(1),
    { isAbandoned: abandoned.includes(query.id) }
  ),
  '/models/biped/rig.json': ({ query }) => bipedRig(query),
  // Larger each time that it is asked for. With `vary`, the browser asks again although it may cache.
  '/models/changing/rig.json': (context) => (context.set('vary', '*'), bipedRig({ scale: ++growth })),
  '/models/box.glb': ({ query }) => boxGlb(query),
  '/models/stroll.bvh': async () => (await tsImport('../../support/bvh-take.ts', import.meta.url)).bvhTake(),
  '/models/stroll.fbx': async () =>
    (await tsImport('../../core/formats/fbx/fbx-take.ts', import.meta.url)).fbxTake({ seconds: 4 }).bytes,
  '/models/private/box.gltf': (context) => guarded(context, () => boxParts().then(({ json }) => json)),
  '/models/private/box.bin': (context) =>
    guarded(context, async () => Buffer.from((await boxParts()).resources['box.bin'])),
  '/models/private/red.png': (context) =>
    guarded(context, async () => Buffer.from((await boxParts()).resources['red.png'])),
  '/models/sign-in.glb': () => '<!doctype html><html><body>Please sign in</body></html>',
  '/models/broken-server.glb': (context) => void (context.status = 503),
  // Half arrives at once, and the rest when the test releases it.
  '/models/slow/rig.json': (context) => {
    const bytes = Buffer.from(JSON.stringify(bipedRig({})));
    const body = new PassThrough();
    let sent = 0;
    const send = (count) => {
      if (count === Infinity) body.end(bytes.subarray(sent));
      else if (sent + count < bytes.length) body.write(bytes.subarray(sent, (sent += count)));
    };
    send(bytes.length >> 1);
    held.set(context.query.id, send);
    context.res.on('close', () => context.res.writableEnded || abandoned.push(context.query.id));
    // With `vary`, the cache cannot hide a second request.
    context.set({ 'content-length': String(bytes.length), vary: '*' });
    return body;
  },
  '/pages/embed.html': (context) => {
    const { policy, script = '/dist/walker-preview.js', body } = context.query;
    if (policy) context.set('content-security-policy', policy);
    context.type = 'html';
    return `<!doctype html><script type="module" src="${script}"></script>${body}`;
  },
};

async function serveFixtures(context, next) {
  if (/^\/(models|corpus|cdn)\//.test(context.path)) requests.push(context.url);
  if (context.query.delay) await delay(Number(context.query.delay));
  // As object stores do, the CDN sends the header only when asked, and lets the answer be cached either way.
  if (context.query.cors !== undefined || (context.path.startsWith('/cdn/') && context.headers.origin))
    context.set('access-control-allow-origin', '*');
  // A copy of the build that lacks the glTF reader, as after an upload that failed.
  if (context.path.startsWith('/partial/dist/chunks/gltf-')) return void (context.status = 404);
  const route = routes[context.path];
  const prefix = Object.keys(folders).find((start) => context.path.startsWith(`${start}/`));
  if (route) {
    const body = await route(context);
    if (body) context.body = body;
  } else if (prefix) {
    context.respond = false;
    context.url = context.url.slice(prefix.length);
    folders[prefix](context.req, context.res);
  } else if (!context.path.startsWith('/models/')) {
    await next();
  }
}

/** What the browser tests add to web-test-runner's server. */
export const plugins = [touch, memory, history];
export const middleware = [serveStored, serveFixtures];
