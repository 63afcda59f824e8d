import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { splitGlb } from '../../src/formats/glb/container.js';
import { bipedRig } from '../browser/server/biped.mjs';
import { png } from '../core/formats/bbmodel/project.js';
import { GltfBuilder } from '../support/model-files.js';
import { zipOf } from '../support/zip.js';
import { runIn, writeIn } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'walker-formats-'));
after(() => rmSync(folder, { recursive: true }));

const write = (files) => writeIn(folder, files);
const read = (path) => readFileSync(join(folder, path));
const run = (...args) => runIn(folder, ...args);
const reportsOf = (...args) => JSON.parse(run('check', '--json', ...args).stdout).files;

const biped = bipedRig({});
const hop = new GltfBuilder()
  .meshNode({}, { material: 0 })
  .animation('hop', { node: 0, path: 'translation' }, [0, 1], 'VEC3', [0, 0, 0, 0, 1, 0]);
const hopWith = (buffer, image) => ({
  ...hop.gltf(buffer),
  materials: [{ emissiveTexture: { index: 0 } }],
  textures: [{ source: 0 }],
  images: [{ uri: image }],
});
const picture = png();

test('a folder is searched for zips, which are judged as their models are', () => {
  write({
    'set/plain/rig.json': biped,
    'set/Zipped.ZIP': zipOf({ 'top/rig.json': biped }),
    'set/a.vox': '',
    'set/b.bbmodel': '',
  });
  const [zipped, vox, bbmodel, plain] = reportsOf('set');
  assert.deepEqual([zipped.clips, zipped.clips[0].verdict], [plain.clips, 'pass']);
  assert.match(vox.error.message + bbmodel.error.message, /a\.vox.*empty.*b\.bbmodel.*empty/);
});

test('a zip bakes to a GLB with its textures, and to a rig.json with its parts', () => {
  const mesh = new GltfBuilder().meshNode().glb();
  const part = `meshes/${biped.parts[0].name}.glb`;
  write({
    'hop.zip': zipOf({ 'a.gltf': hopWith('a.bin', 'a.png'), 'A.BIN': hop.binary, 'x/a.png': picture }),
    'biped.zip': zipOf({ 'top/rig.json': biped, [`top/${part.toUpperCase()}`]: mesh }),
  });
  assert.equal(run('bake', 'hop.zip', '--clip', 'hop', '-o', 'hop.glb').stderr, '');
  assert.ok(read('hop.glb').includes(picture));
  assert.equal(run('bake', 'biped.zip', '--clip', 'walk', '-o', 'out/rig.json').stderr, '');
  assert.deepEqual(read(`out/${part}`), mesh);
});

test('the text calls a VRM by that name, and the report calls it a GLB', () => {
  write(Object.fromEntries(['a.glb', 'b.VRM', 'c.vrma'].map((name) => [`avatars/${name}`, hop.glb()])));
  assert.deepEqual(run('check', 'avatars').stdout.match(/\w+(?=, 0 legs)/g), ['glb', 'vrm', 'vrma']);
  assert.deepEqual(
    reportsOf('avatars').map(({ rig }) => rig.format),
    ['glb', 'glb', 'glb'],
  );
});

test('a zip that is named as a GLB is not baked over', () => {
  const zip = zipOf({ 'rig.json': biped });
  write({ 'zipped.glb': zip });
  assert.equal(run('bake', 'zipped.glb', '--clip', 'walk', '--force', '-o', 'zipped.glb').status, 2);
  assert.deepEqual(read('zipped.glb'), zip);
});

test('an early rig.json is baked in the current shape', () => {
  const [{ tracks, periodMs }] = biped.animations;
  const joints = biped.joints.map((joint) => {
    const keyframes = tracks.find((track) => track.joint === joint.name)?.keyframes ?? [];
    return { ...joint, drive: { type: 'auto', keyframes, periodMs, looping: true } };
  });
  write({ 'early/rig.json': { parts: biped.parts, joints } });
  run('bake', 'early', '--gait', 'walk', '--name', 'stroll', '-o', 'late/rig.json');
  const late = JSON.parse(read('late/rig.json'));
  assert.deepEqual(
    [late.joints[0].drive, ...late.animations.map(({ name }) => name)],
    ['auto', 'auto', 'stroll'],
  );
});

test('sidecars are found in another case, by their bare name, and in a shared folder of textures', () => {
  write({
    'pack/glb/DATA/E\u0301.BIN': hop.binary,
    'pack/Textures/a.png': picture,
    'pack/glb/b.png': picture,
  });
  for (const image of ['../Textures/a.png', 'C:\\Users\\me\\b.png', '../../elsewhere/b.png']) {
    write({ 'pack/glb/a.gltf': hopWith('data/%C3%A9.bin', image) });
    run('bake', 'pack/glb/a.gltf', '--clip', 'hop', '-o', 'pack.glb');
    assert.equal(splitGlb(read('pack.glb')).json.images?.length, 1, image);
    rmSync(join(folder, 'pack.glb'));
  }
});

test('a model cannot have an unrelated file baked into it', () => {
  write({
    'private.bin': hop.binary,
    'private.png': picture,
    'download/.hidden/a.bin': hop.binary,
    'download/own.bin': hop.binary,
  });
  symlinkSync(folder, join(folder, 'download', 'link'), 'junction');
  for (const buffer of [
    '../private.bin',
    '%2e%2e/private.bin',
    join(folder, 'private.bin'),
    'link/private.bin',
    '.hidden/a.bin',
  ]) {
    write({ 'download/a.gltf': hopWith(buffer, 'none.png') });
    const { status, stderr } = run('bake', 'download/a.gltf', '--clip', 'hop', '-o', 'leak.glb');
    assert.equal(status, 2, buffer);
    assert.match(stderr, /^[^\n]*its buffer [^\n]*(outside the model's folder|is missing)[^\n]*\n$/);
  }
  write({ 'download/a.gltf': hopWith('own.bin', '../Textures/../private.png') });
  assert.equal(run('bake', 'download/a.gltf', '--clip', 'hop', '-o', 'leak.glb').status, 0);
  assert.ok(!read('leak.glb').includes(picture));
});

test('a borrowed clip is the default, and is the one that is baked', () => {
  const slow = { ...biped.animations[0], periodMs: 3000 };
  write({ 'own/rig.json': biped, 'source/rig.json': { ...biped, animations: [slow] } });
  run('bake', 'own', '--clip', 'walk', '-o', 'own.glb');
  for (const [model, output] of [
    ['own', 'lent/rig.json'],
    ['own.glb', 'lent.glb'],
  ]) {
    assert.equal(
      run('bake', model, '--clip-src', 'source/rig.json', '--name', 'lent', '-o', output).stderr,
      '',
    );
    const durationOf = (clip) => reportsOf(output, '--clip', clip)[0].clips[0].duration;
    assert.deepEqual([durationOf('lent'), durationOf('walk')], [3, biped.animations[0].periodMs / 1000]);
  }
});
