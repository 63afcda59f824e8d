import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { createServer } from 'vite';
import webpack from 'webpack';
import { boxGlb } from '../browser/server/box.mjs';
import { Consumer, policyFor, snippet } from './consumer.js';
import { serveFolder } from './serve.js';
import { assertDraws, visit } from './visit.js';

const GLTF_CODE = /\/(renderer|gltf)-|draco/;
const BUNDLED_POLICY = policyFor('In your bundle');

async function dracoBox() {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(await boxGlb({}));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

const models = {
  'box.glb': await boxGlb({ skin: true }),
  'pbr.glb': await boxGlb({ morph: true }),
  'draco.glb': await dracoBox(),
};
const pageFor = (script) => `<!doctype html><body><script type="module" src="${script}"></script></body>`;

/** The manual's snippet, with the library beside it. */
async function createApp(publicFolder, extra = '') {
  const app = await Consumer.withPackage();
  const library = "import { check } from 'walker-preview/core';\nglobalThis.check = check;";
  app.write({
    'src/index.js': `${extra}\n${snippet('A bundler', 'js')}\n${library}`,
    'index.html': pageFor('/src/index.js'),
  });
  for (const [name, bytes] of Object.entries(models)) app.write({ [`${publicFolder}/${name}`]: bytes });
  return app;
}

/** Each text is in one chunk of the workers, and not in the library. */
function assertOnce(app, folder) {
  const files = readdirSync(app.path(folder)).filter((name) => name.endsWith('.js'));
  const scripts = files.map((name) => readFileSync(app.path(`${folder}/${name}`), 'utf8'));
  for (const text of ['The walker was closed.', 'cornerToAlong', 'sharpSky', 'pbrVertexShader'])
    assert.equal(scripts.filter((code) => code.includes(text)).length, 1, text);
}

/** `serve` gives the origin of a running app. */
function testApp(serve) {
  const open = async (context, policy) => visit(context, `${await serve(context)}/index.html`, policy);

  test('plays a built-in, and plain, PBR and Draco files in workers, under the documented policy', async (context) => {
    const { page, requests } = await open(
      context,
      BUNDLED_POLICY.replace("'self'", "'self' 'wasm-unsafe-eval'"),
    );
    assert.equal((await assertDraws(page, { paused: true })).inWorker, true);
    assert.match(await page.title(), /^(pass|warn)$/);
    assert.doesNotMatch(requests.join(), GLTF_CODE);
    for (const src of Object.keys(models)) {
      assert.equal((await assertDraws(page, { src })).report.rig.format, 'glb');
    }
    assert.equal(page.workers().length, 2);
  });

  test('plays on the main thread where no worker may start', async (context) => {
    const { page } = await open(context, "script-src 'self' blob:; worker-src 'none'");
    for (const src of ['builtin:hound', 'box.glb']) {
      assert.equal((await assertDraws(page, { src, paused: true })).inWorker, false);
    }
  });

  test('offers a link only with link-base, since a bundle has no view.html', async (context) => {
    const { page } = await open(context);
    await assertDraws(page, { paused: true });
    const link = (linkBase) =>
      page.$eval(
        'walker-preview',
        (element, linkBase) => Object.assign(element, { linkBase }).link(),
        linkBase,
      );
    await assert.rejects(link(), /link-base/);
    assert.match(await link('/copy/view.html'), /\/copy\/view\.html\?src=builtin/);
  });

  test('runs walker-preview/core', async (context) => {
    const { page } = await open(context);
    const [spider, box] = await page.evaluate(async () => {
      document.querySelector('walker-preview').remove();
      return [
        await globalThis.check('builtin:spider'),
        await globalThis.check(`${location.origin}/draco.glb`),
      ];
    });
    assert.deepEqual([spider.rig.legs.length, box.rig.format], [8, 'glb']);
  });
}

const viteApp = await createApp('public');
const webpackApp = await createApp('dist');
const strictApp = await createApp('public', "import 'walker-preview/main-thread';");
const reactApp = await Consumer.withPackage();

describe('vite build', () => {
  before(() => viteApp.tool('vite', 'build'));
  testApp((context) => serveFolder(context, viteApp.path('dist')));

  test("holds each worker's code once", () => assertOnce(viteApp, 'dist/assets'));

  test('says what to do under a policy that forbids blobs', async (context) => {
    const origin = await serveFolder(context, viteApp.path('dist'));
    const { page } = await visit(context, `${origin}/index.html`, "default-src 'self'");
    const element = await page.waitForSelector('walker-preview:defined');
    const { message } = await element.evaluate(
      async (element) => (await element.settled(), element.report.error),
    );
    assert.match(message, /import walker-preview\/main-thread/);
  });
});

describe('walker-preview/main-thread', () => {
  before(() => strictApp.tool('vite', 'build'));
  for (const [policy, inWorker] of [
    ["default-src 'self'", false],
    ["script-src 'self'; worker-src blob:", false],
    [BUNDLED_POLICY, true],
  ]) {
    test(`plays under ${policy}`, async (context) => {
      const origin = await serveFolder(context, strictApp.path('dist'));
      const { page } = await visit(context, `${origin}/index.html`, policy);
      for (const src of ['builtin:hound', 'box.glb', 'pbr.glb'])
        assert.equal((await assertDraws(page, { src, paused: true })).inWorker, inWorker);
    });
  }
});

describe('vite dev', () => {
  testApp(async (context) => {
    const sendPolicy = (request, response, next) => {
      response.setHeader(
        'content-security-policy',
        new URL(request.url, 'http://x').searchParams.get('policy') ?? '',
      );
      next();
    };
    const server = await createServer({
      root: viteApp.folder,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
      plugins: [{ name: 'policy', configureServer: ({ middlewares }) => void middlewares.use(sendPolicy) }],
    });
    await server.listen();
    context.after(() => server.close());
    return `http://127.0.0.1:${server.httpServer.address().port}`;
  });
});

async function runWebpack(app) {
  const { compilation } = await promisify(webpack)({
    context: app.folder,
    mode: 'production',
    output: { path: app.path('dist') },
  });
  const problems = [...compilation.errors, ...compilation.warnings].map(({ message }) => message);
  assert.deepEqual(
    problems.filter((message) => !/size limit|performance recommendations/.test(message)),
    [],
  );
}

test('webpack has no warning about walker-preview/main-thread', () => runWebpack(strictApp));

describe('webpack', () => {
  before(async () => {
    await runWebpack(webpackApp);
    webpackApp.write({ 'dist/index.html': '<!doctype html><body><script src="main.js"></script></body>' });
  });
  testApp((context) => serveFolder(context, webpackApp.path('dist')));

  test("holds each worker's code once", () => assertOnce(webpackApp, 'dist'));
});

test('the React snippet sets attributes and hears events', async (context) => {
  reactApp.borrow('react', 'react-dom');
  reactApp.write({
    'index.html': pageFor('/main.tsx'),
    'walk.tsx': snippet('React', 'tsx'),
    'main.tsx': `import { createRoot } from 'react-dom/client';
      import { Walk } from './walk';
      createRoot(document.body.appendChild(document.createElement('main'))).render(<Walk />);`,
  });
  await reactApp.tool('vite', 'build');
  const origin = await serveFolder(context, reactApp.path('dist'));
  const { page } = await visit(context, `${origin}/index.html`, BUNDLED_POLICY);
  assert.equal((await assertDraws(page)).inWorker, true);
  assert.equal(await page.$eval('walker-preview', ({ playbackRate }) => playbackRate), 2);
  await page.waitForFunction(() => /down: [LR]$/.test(document.querySelector('figcaption').textContent));
});
