import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskSource } from '../../src/cli/disk-source.js';
import { servedSource } from '../../src/cli/serve/folder.js';
import { readRig } from '../../src/formats/read.js';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { beast, png, project } from '../core/formats/bbmodel/project.js';
import { resourcePack } from '../core/formats/bedrock/pack.js';
import { memorySource, toBytes } from '../support/model-files.js';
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
  'unsettled/rig.json': sound,
  'unsettled/walker-preview.json': '{',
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
    const bytes = await buffer(response);
    return { status: response.statusCode, headers: response.headers, bytes, body: String(bytes) };
  }

  /** The listing, with its models by path, once all are judged and `isReady` accepts them. */
  async function listing(isReady = (models, listed) => Boolean(models && listed)) {
    for (let attempt = 0; attempt < 600; attempt++, await sleep(50)) {
      const listed = JSON.parse((await ask('/models.json')).body);
      const models = Object.fromEntries(
        listed.models.map(({ path, plan, judgement }) => [path, { path, plan, ...judgement }]),
      );
      if (listed.models.every(({ judgement }) => judgement) && isReady(models, listed))
        return { ...listed, models };
    }
    assert.fail('The listing never came to that.');
  }
  const fileOf = ({ version }, role = 'src') => ask(`/files/${version.files[role]}`);
  return { child, port, ask, listing, fileOf };
}

const { port, ask, listing, fileOf } = await serve('models');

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
  assert.equal((await fileOf(models[ODD_NAME])).body, sound);
});

test('serve sends no listing to a page that has the latest', async () => {
  const { revision } = await listing();
  assert.equal((await ask(`/models.json?since=${revision}`)).status, 204);
  const { paths, models } = JSON.parse((await ask(`/models.json?since=${revision - 1}`)).body);
  assert.deepEqual([paths.length, models.length], [5, 1], 'and else just the models that changed');
});

test('serve gives the page and all that it names, under a policy that allows no other origin', async () => {
  const { body, headers } = await ask('/');
  assert.match(headers['content-security-policy'], /^default-src 'none'/);
  assert.doesNotMatch(headers['content-security-policy'], /'unsafe-|\*|https?:/);
  const [, start] = /src="(.*?)"/.exec(body);
  const [app] = /\/element\/[^']+/.exec((await ask(start)).body);
  const [chunk] = /chunks\/[\w-]+\.js/.exec((await ask('/element/walker-preview.js')).body);
  for (const path of [app, `/element/${chunk}`]) {
    assert.equal((await ask(path)).status, 200, path);
  }
});

test('serve gives a model only as bytes', async () => {
  const { headers } = await fileOf((await listing()).models['box.glb']);
  assert.equal(headers['content-type'], 'application/octet-stream');
  assert.equal(headers['x-content-type-options'], 'nosniff');
});

test('serve reads for a model no file that is hidden or outside, but follows a link that stays inside', async () => {
  const naming = (uri) => project(beast(), { textures: [{ name: 'skin', relative_path: uri }] });
  const uris = ['../models-private/secret.txt', 'out/secret.txt', 'hidden/config', '.env', 'WITHIN/skin.png'];
  writeIn(scratch, {
    ...Object.fromEntries(uris.map((uri, index) => [`reaching/${index}.bbmodel`, naming(uri)])),
    'reaching/.env': SECRET,
    'reaching/.git/config': SECRET,
    'reaching/images/skin.png': png(),
  });
  for (const [name, target] of [
    ['out', 'models-private'],
    ['hidden', 'reaching/.git'],
    ['within', 'reaching/images'],
  ])
    symlinkSync(join(scratch, target), join(scratch, 'reaching', name), 'junction');
  const reaching = await serve('reaching');
  const { models, omissions } = await reaching.listing();
  const files = await Promise.all(Object.values(models).map((model) => reaching.fileOf(model)));
  assert.deepEqual(
    files.map(({ status, bytes }) => [status, bytes.includes(SECRET), bytes.includes(Buffer.from(png()))]),
    uris.map((uri) => [200, false, uri.endsWith('.png')]),
  );
  assert.deepEqual(
    omissions.map(({ files, unnamed }) => [files, unnamed]),
    [[[], 1]],
    'out/rig.json is not named',
  );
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
  '/files/page.html',
  '/element/view.html',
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
  const path = `/files/${(await listing()).models['sound/rig.json'].version.files.src}`;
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
  assert.notEqual(saved['one/rig.json'].version.id, first['one/rig.json'].version.id);

  write('live/one/meshes/hull.glb', await boxGlb({}));
  await live.listing((models) => models['one/rig.json'].version.id !== saved['one/rig.json'].version.id);

  write('live/two/rig.json', sound);
  rmSync(join(scratch, 'live/one'), { recursive: true });
  const { models: last } = await live.listing((models) => models['two/rig.json'] && !models['one/rig.json']);
  assert.deepEqual(Object.keys(last), ['other/rig.json', 'two/rig.json']);
  assert.deepEqual(last['other/rig.json'].version, first['other/rig.json'].version);
});

test('serve gives motion flags to both the verdicts and the element', async () => {
  const flags = ['--clip-src', 'flagged/source/rig.json', '--clip', 'march', '--profile', 'creature'];
  const flagged = await serve('flagged', ...flags);
  const model = (await flagged.listing()).models['rig.json'];
  const [{ name, profile }] = model.report.clips;
  assert.deepEqual([name, profile], ['march', 'creature']);
  assert.deepEqual(model.plan.settings, { clip: 'march', clipSrc: 'source/rig.json', profile: 'creature' });
  assert.match((await flagged.fileOf(model, 'clipSrc')).body, /"march"/);

  write('flagged/source/rig.json', JSON.stringify(bipedRig({ clip: 'march', late: 0.1 })));
  await flagged.listing((models) => models['rig.json'].version.id !== model.version.id);
});

test('serve follows the settings file as it changes, and says what is skipped', async () => {
  const settle = (settings) => write('settled/walker-preview.json', settings);
  writeIn(scratch, {
    'settled/a.rig.json': sliding,
    'settled/b.rig.json': sound,
    'settled/c.blend': 'BLENDER',
  });
  settle({ files: { 'b.*': { skip: true }, 'typo.glb': { speed: 1 } } });
  const { listing } = await serve('settled');
  const { models, omissions, problems } = await listing();
  assert.deepEqual([Object.keys(models), models['a.rig.json'].status], [['a.rig.json'], 'fail']);
  assert.deepEqual(
    omissions.map(({ files }) => files),
    [['b.rig.json'], ['c.blend']],
  );
  assert.match(String(problems), /typo\.glb/);

  settle('{ "ignore": ');
  await listing(
    (models, { problems }) => models['a.rig.json'] && /walker-preview\.json.*truncated/.test(problems),
  );
  settle({ ignore: ['foot-slide', 'no-stance'] });
  await listing(
    (models, { problems }) => models['b.rig.json'] && models['a.rig.json'].status !== 'fail' && !problems[0],
  );
});

test('a folder gets the same port each time, and the next one while that is taken', async () => {
  write('again/rig.json', sound);
  const [first, second] = [await serve('again'), await serve('again')];
  assert.ok(Number(second.port) > Number(first.port));
  first.child.kill();
  await once(first.child, 'exit');
  assert.equal((await serve('./again/')).port, first.port);
});

for (const [name, args, cause] of [
  ['no folder', [], /needs one folder/],
  ['an absent folder', ['absent'], /no folder absent/],
  ['a broken settings file', ['unsettled'], /walker-preview\.json.*truncated/],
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
  const checked = await diskSource(join(scratch, 'cased/model.gltf')).readSidecar('leg.bin');
  const served = await servedSource(
    realpathSync(join(scratch, 'cased')),
    'model.gltf',
    new Map(),
  ).readSidecar('leg.bin');
  assert.equal(String(served), String(checked));
});

test('serve packs a Minecraft model with its files, notices a file that joins it, and keeps to its folder', async () => {
  const { 'animations/shared.json': late, ...early } = resourcePack();
  for (const [path, content] of Object.entries(early)) write(`pack/${path}`, toBytes(content));
  const path = 'models/entity/yak.geo.json';
  const whole = await serve('pack');
  assert.equal((await whole.listing()).models[path].status, 'unjudged');
  write('pack/animations/shared.json', toBytes(late));
  const { models } = await whole.listing(
    (models) => models[path].report.clips[0]?.name === 'animation.cattle.walk',
  );
  const { rig, warnings } = await readRig(memorySource((await whole.fileOf(models[path])).bytes));
  assert.deepEqual([rig.clips[0].name, warnings], ['animation.cattle.walk', []]);

  const part = await serve('pack/models/entity');
  assert.deepEqual((await part.listing()).models['yak.geo.json'].report.clips, []);
});
