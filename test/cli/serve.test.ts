import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskSource } from '../../src/cli/disk-source.js';
import { readRig } from '../../src/formats/read.js';
import { urlSource } from '../../src/pipeline/url-source.js';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { resourcePack } from '../core/formats/bedrock/pack.js';
import { toBytes } from '../support/model-files.js';
import { bin, writeIn } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'walker-serve-'));
const SECRET = 'not for the page';
const ODD_NAME = "50% #1 & é's.rig.json";
const sound = JSON.stringify(bipedRig({}));
const sliding = JSON.stringify(bipedRig({ slide: true }));

const write = (path, content) => writeIn(scratch, { [path]: content });

writeIn(scratch, {
  'models/sound/rig.json': sound,
  'models/sliding/rig.json': sliding,
  [`models/${ODD_NAME}`]: sound,
  'models/box.glb': await boxGlb({}),
  'models/empty.glb': '',
  'models/page.html': '<script>alert(1)</script>',
  'models/.env': SECRET,
  'models/.git/config': SECRET,
  'models-private/secret.txt': SECRET,
  'models-private/rig.json': sound,
  'live/one/rig.json': sound,
  'live/other/rig.json': sound,
  'flagged/rig.json': sliding,
  'flagged/source/rig.json': JSON.stringify(bipedRig({ clip: 'march' })),
});
symlinkSync(join(scratch, 'models-private'), join(scratch, 'models/out'), 'junction');
symlinkSync(join(scratch, 'models/.git'), join(scratch, 'models/hidden'), 'junction');
symlinkSync(join(scratch, 'models/sound'), join(scratch, 'models/within'), 'junction');

const children = [];
after(async () => {
  await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
  rmSync(scratch, { recursive: true });
});

async function serve(...args) {
  const child = spawn(process.execPath, [bin, 'serve', ...args], { cwd: scratch });
  children.push(child);
  const [printed] = await once(child.stdout, 'data');
  const [, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(printed));

  /** Unlike `fetch`, this sends the path as it is written. */
  async function ask(path, options = {}) {
    const [response] = await once(request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** The listing, with its models by path, once all are judged and `isReady` accepts them. */
  async function listing(isReady = (models) => Boolean(models)) {
    for (let attempt = 0; attempt < 600; attempt++, await sleep(50)) {
      const listed = JSON.parse((await ask('/models.json')).body);
      const models = Object.fromEntries(listed.models.map((model) => [model.path, model]));
      if (listed.models.every(({ report }) => report) && isReady(models)) return { ...listed, models };
    }
    assert.fail('The listing never came to that.');
  }
  return { port, ask, listing };
}

const { port, ask, listing } = await serve('models');

test('serve lists each model in the folder with its verdict, and none that a link leads out to', async () => {
  const { models } = await listing();
  assert.deepEqual(Object.fromEntries(Object.values(models).map(({ path, status }) => [path, status])), {
    [ODD_NAME]: 'pass',
    'box.glb': 'unjudged',
    'empty.glb': 'unreadable',
    'sliding/rig.json': 'fail',
    'sound/rig.json': 'pass',
  });
  assert.equal(models['sliding/rig.json'].report.clips[0].findings[0].code, 'foot-slide');
  assert.equal((await ask(models[ODD_NAME].url)).body, sound);
});

test('serve sends no listing to a page that has the latest', async () => {
  const { revision } = await listing();
  assert.equal((await ask(`/models.json?since=${revision}`)).status, 204);
});

test('serve gives the page and all that it names, under a policy that allows no other origin', async () => {
  const { body, headers } = await ask('/');
  assert.match(headers['content-security-policy'], /^default-src 'none'/);
  assert.doesNotMatch(headers['content-security-policy'], /'unsafe-|\*|https?:/);
  const named = Array.from(body.matchAll(/(?:src|href)="(.*?)"/g), ([, path]) => path);
  const [chunk] = /chunks\/[^"]+/.exec((await ask('/element/walker-preview.js')).body);
  for (const path of [...named, `/element/${chunk}`]) {
    assert.equal((await ask(path)).status, 200, path);
  }
});

test("serve gives the folder's files only as bytes", async () => {
  const { headers } = await ask('/files/page.html');
  assert.equal(headers['content-type'], 'application/octet-stream');
  assert.equal(headers['x-content-type-options'], 'nosniff');
});

test('serve follows a link that stays inside, and forgives letter case', async () => {
  assert.equal((await ask('/files/within/rig.json')).body, sound);
  assert.equal((await ask('/files/SOUND/Rig.json')).body, sound);
});

for (const path of [
  '/files/../models-private/secret.txt',
  '/files/sound/../../models-private/secret.txt',
  '/files/%2e%2e/models-private/secret.txt',
  '/files/..%2fmodels-private%2fsecret.txt',
  '/files/%252e%252e/models-private/secret.txt',
  '/files/sound\\..\\..\\models-private\\secret.txt',
  '/files/sound%5c..%5c..%5cmodels-private%5csecret.txt',
  '/files/out/secret.txt',
  '/files/OUT/secret.txt',
  '/files/hidden/config',
  '/files/.env',
  '/files/%2eenv',
  '/files/.git/config',
  '/files/box.glb%00',
  '/files/%',
  '/files/sound',
  '/files/',
  '/element/../rollup.config.mjs',
  '/element/..%2feslint.config.js',
]) {
  test(`serve refuses ${path}`, async () => assert.equal((await ask(path)).status, 404));
}

test('serve refuses an absolute path', async () => {
  const path = `/files/${encodeURIComponent(join(scratch, 'models-private/secret.txt'))}`;
  assert.equal((await ask(path)).status, 404);
});

test('serve answers only to the names of loopback', async () => {
  const statusAs = async (host) => (await ask('/models.json', { headers: { host } })).status;
  assert.equal(await statusAs(`localhost:${port}`), 200);
  for (const host of ['rebound.example', 'localhost.rebound.example', `127.0.0.1.rebound.example:${port}`]) {
    assert.equal(await statusAs(host), 403, host);
  }
});

test('serve takes only GET and HEAD', async () => {
  const path = '/files/sound/rig.json';
  const { status, headers, body } = await ask(path, { method: 'HEAD' });
  assert.deepEqual([status, Number(headers['content-length']), body], [200, sound.length, '']);
  for (const method of ['POST', 'PUT', 'DELETE', 'OPTIONS']) {
    assert.equal((await ask(path, { method })).status, 405, method);
  }
});

test('serve notices a save, a new sidecar, a new model and a deleted one', async () => {
  const live = await serve('live');
  const { models: first } = await live.listing();

  write('live/one/rig.json', sliding);
  const { models: saved } = await live.listing((models) => models['one/rig.json'].status === 'fail');
  assert.notEqual(saved['one/rig.json'].version, first['one/rig.json'].version);

  write('live/one/meshes/hull.glb', await boxGlb({}));
  await live.listing((models) => models['one/rig.json'].version !== saved['one/rig.json'].version);

  write('live/two/rig.json', sound);
  rmSync(join(scratch, 'live/one'), { recursive: true });
  const { models: last } = await live.listing((models) => models['two/rig.json'] && !models['one/rig.json']);
  assert.deepEqual(Object.keys(last), ['other/rig.json', 'two/rig.json']);
  assert.equal(last['other/rig.json'].version, first['other/rig.json'].version);
});

test('serve gives motion flags to both the verdicts and the element', async () => {
  const flags = ['--clip-src', 'flagged/source/rig.json', '--clip', 'march', '--profile', 'creature'];
  const { models, attributes } = await (await serve('flagged', ...flags)).listing();
  const [{ name, profile }] = models['rig.json'].report.clips;
  assert.deepEqual([name, profile], ['march', 'creature']);
  assert.deepEqual(Object.fromEntries(attributes), {
    clip: 'march',
    'clip-src': '/files/source/rig.json',
    profile: 'creature',
  });
});

for (const [name, args, cause] of [
  ['no folder', [], /needs one folder/],
  ['an absent folder', ['absent'], /no folder absent/],
  ['a file', ['models/box.glb'], /is a file/],
  ['a port that is no number', ['models', '--port', 'eighty'], /--port must be/],
  ['a port in use', ['models', '--port', port], /EADDRINUSE/],
  [
    'clips from outside the folder',
    ['models', '--clip-src', 'models-private/rig.json'],
    /in the folder served/,
  ],
]) {
  test(`serve with ${name} exits 2 with one line`, () => {
    const options = { cwd: scratch, encoding: 'utf8', timeout: 60_000 } as const;
    const { status, stderr } = spawnSync(process.execPath, [bin, 'serve', ...args], options);
    assert.deepEqual([status, stderr.trimEnd().split('\n').length], [2, 1]);
    assert.match(stderr, cause);
  });
}

test('of names that differ only in case, the server takes the one that check takes', async () => {
  writeIn(scratch, { 'cased/model.gltf': '', 'cased/LEG.bin': 'one', 'cased/Leg.bin': 'other' });
  const { ask } = await serve('cased');
  const checked = await diskSource(join(scratch, 'cased/model.gltf')).readSidecar('leg.bin');
  assert.equal((await ask('/files/leg.bin')).body, String(checked));
});

test('serve lists a pack for the page, notices a file that joins it, and keeps to its folder', async () => {
  const { 'animations/shared.json': late, ...early } = resourcePack();
  for (const [path, content] of Object.entries(early)) write(`pack/${path}`, toBytes(content));
  const path = 'models/entity/yak.geo.json';
  const whole = await serve('pack');
  assert.equal((await whole.listing()).models[path].status, 'unjudged');
  write('pack/animations/shared.json', toBytes(late));
  await whole.listing((models) => models[path].report.clips[0]?.name === 'animation.cattle.walk');
  const origin = `http://127.0.0.1:${whole.port}`;
  const { rig, warnings } = await readRig(urlSource(`${origin}/files/${path}`, { origin }));
  assert.deepEqual([rig.clips[0].name, warnings], ['animation.cattle.walk', []]);

  const part = await serve('pack/models/entity');
  assert.deepEqual(JSON.parse((await part.ask('/files/yak.geo.json?pack')).body), ['yak.geo.json']);
});
