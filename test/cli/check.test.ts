import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import Ajv from 'ajv';
import draco from 'draco3dgltf';
import { check } from 'walker-preview/core';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { runIn, writeIn } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'walker-check-'));
after(() => rmSync(folder, { recursive: true }));

writeIn(folder, {
  'sound/rig.json': JSON.stringify(bipedRig({})),
  'sound/meshes/unused.glb': 'not a model of its own',
  'sliding/rig.json': JSON.stringify(bipedRig({ slide: true, clip: 'walk\u001b[2J' })),
  'props/box.glb': await boxGlb({}),
  'broken/empty.glb': '',
  'notes/readme.txt': '',
});
symlinkSync(folder, join(folder, 'notes', 'back'), 'junction');
mkdirSync(join(folder, 'bare'));

const run = (...args) => runIn(folder, ...args);
const reportOf = (...args) => JSON.parse(run('check', '--json', ...args).stdout);

for (const [operands, status] of [
  [['sound'], 0],
  [['builtin:hound'], 0],
  [['sliding'], 1],
  [['sliding', '--profile', 'creature'], 0],
  [['props'], 3],
  [['sound/rig.json', '--clip', 'fidget'], 3],
  [['props', 'sound'], 3],
  [['props', 'sliding'], 1],
  [['broken', 'sliding', 'props'], 2],
]) {
  test(`check ${operands.join(' ')} exits ${status}`, () =>
    assert.equal(run('check', ...operands).status, status));
}

for (const [args, cause] of [
  [['check', 'absent.glb'], /no file absent\.glb/],
  [['check', 'bare'], /no rig\.json.* in bare/],
  [['check', 'broken/empty.glb'], /empty/],
  [['check', 'sound', '--clip', 'sprint'], /sprint.*fidget, walk/],
  [['check', 'sound', '--speed', 'fast'], /speed must be a number/],
  [['check', 'sound', '--speed'], /--speed needs a value/],
  [['bake', 'sound', '--fix', '-o', 'out.glb'], /--fix needs a value/],
  [['check', 'sound', '--gait', 'moonwalk'], /gait must be one of/],
  [['check', 'sound', '--ignore', 'foot-slip'], /foot-slide.*not "foot-slip"/],
  [['check', 'sound', '--sped', '2'], /no flag --sped/],
  [['check'], /needs a file/],
  [['dance'], /no command "dance"/],
]) {
  test(`${args.join(' ')} exits 2 with one line`, () => {
    const { status, stderr, stdout } = run(...args);
    assert.deepEqual([status, stdout, stderr.trimEnd().split('\n').length], [2, '', 1]);
    assert.match(stderr, cause);
  });
}

test('the text has a footfall chart, findings with hints, and no control characters', () => {
  const [left, right] = run('check', 'sound').stdout.match(/[█·]{48}/g);
  assert.match(left, /^·{4,6}█{28,31}·+$/);
  assert.match(right, /^█{9,11}·{17,20}█+$/);
  const { stdout } = run('check', 'sliding');
  const [{ code, hint }] = reportOf('sliding').files[0].clips[0].findings;
  assert.ok(stdout.includes(`error ${code}`) && stdout.includes(hint) && !stdout.includes('\u001b'));
});

test('a folder is searched once, with progress, and a bad file does not stop the rest', () => {
  const { stdout, stderr } = run('check', '.', '--json');
  const report = JSON.parse(stdout);
  const summary = report.files.map(({ source, error, clips }) => [
    source.replace(/\\/g, '/'),
    error ? 'error' : clips[0]?.verdict,
  ]);
  assert.deepEqual(summary, [
    ['broken/empty.glb', 'error'],
    ['props/box.glb', undefined],
    ['sliding/rig.json', 'fail'],
    ['sound/rig.json', 'pass'],
  ]);
  assert.match(stderr, /\[1\/4\].*\[4\/4\]/s);
  const schema = JSON.parse(
    readFileSync(new URL('../../schema/report.schema.json', import.meta.url), 'utf8'),
  );
  const validate = new Ajv({ strict: false }).compile(schema);
  assert.ok(validate(report), JSON.stringify(validate.errors));
});

test('flags that start with a minus work as typed', () => {
  const [{ rig, clips }] = reportOf(
    'builtin:strider',
    '--gait',
    'walk',
    '--heading',
    '-90',
    '--forward',
    '-z',
  ).files;
  assert.equal(rig.forward, '-z');
  assert.ok(Math.abs(clips[0].heading + 90) < 1);
});

test('the library gives the same entry from a path and from bytes', async () => {
  const path = join(folder, 'sliding/rig.json');
  const [expected] = reportOf(path, '--speed', '12').files;
  assert.deepEqual(JSON.parse(JSON.stringify(await check(path, { speed: 12 }))), expected);
  assert.deepEqual(
    await check({ name: path, bytes: readFileSync(path) }, { speed: 12 }),
    await check(path, { speed: 12 }),
  );
  assert.equal((await check(new Uint8Array(8))).error.code, 'unknown-format');
  await assert.rejects(check(path, { sped: 1 }), { code: 'invalid-setting' });
});

test('the build decodes Draco', async () => {
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(readFileSync(join(folder, 'props/box.glb')));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const { rig, error } = await check(await io.writeBinary(document));
  assert.deepEqual([error, rig.format], [undefined, 'glb']);
});

test('gaits lists each gait with its legs', () => {
  assert.match(run('gaits').stdout, /^biped_walk +2 .*^trot +4 .*^tripod +6 /ms);
});
