import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bipedRig } from '../browser/server/biped.mjs';
import { needsReleased, releasedFolder } from '../support/corpus.js';
import { exportedBiped, reexported, withJson } from '../support/exported.js';
import { GltfBuilder, partOf } from '../support/model-files.js';
import { assertRefused, workshop } from './workshop.js';

const meshOf = (name) => new GltfBuilder().meshNode({}, {}, { name }).glb();

/** Adds `other/`, a rig whose part of the same name has another mesh. */
function twoRigs(context) {
  const shop = workshop(context);
  shop.put('other/rig.json', bipedRig({ scale: 2 }));
  shop.put('other/meshes/head.glb', meshOf('other'));
  const bake = (...args) => {
    const { status, stderr, stdout } = shop.run(...args);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const refuse = (args, cause) => {
    const before = shop.contents();
    assertRefused(shop.run(...args.split(' ')), cause);
    assert.deepEqual(shop.contents(), before);
  };
  return { ...shop, bake, refuse };
}

test('a file that is no bake is not replaced', async (context) => {
  const { put, at, read, bake, refuse } = twoRigs(context);
  bake('mech', '-o', 'baked.glb');
  const files = {
    'package.json': { name: 'mine' },
    'by-hand.json': bipedRig({}),
    'empty.glb': '',
    'exported.glb': await exportedBiped(),
    'edited.glb': await reexported(read('baked.glb')),
  };
  for (const [path, content] of Object.entries(files)) put(path, content);
  symlinkSync(at('nowhere'), at('broken.glb'));
  symlinkSync(at('exported.glb'), at('link.glb'));
  for (const path of [...Object.keys(files), 'broken.glb', 'link.glb'])
    refuse(`mech -o ${path}`, new RegExp(`${path} exists, and is not an earlier bake.*--force`));
});

test('an earlier bake is replaced with its files, and those that would show on the new rig go', (context) => {
  const { read, at, bake } = twoRigs(context);
  bake('mech', '-o', 'out/rig.json');
  bake('other', '-o', 'out/rig.json');
  assert.deepEqual(read('out/meshes/head.glb'), meshOf('other'));
  assert.match(bake('bare', '-o', 'out/rig.json'), /head.glb .*removed/);
  assert.ok(!existsSync(at('out/meshes/head.glb')));
});

test('two rigs in one folder share a mesh only when it is the same', (context) => {
  const { bake, refuse } = twoRigs(context);
  bake('mech', '-o', 'out/a.json');
  refuse('other -o out/b.json', /head.glb would be shared with out.a.json/);
  refuse('bare -o out/b.json', /head.glb is not of this rig/);
  bake('mech', '-o', 'out/b.json');
  refuse('other -o out/b.json', /head.glb would be shared with out.a.json/);
  bake('bare', '-o', 'plain/a.json');
  refuse('mech -o plain/b.json', /head.glb would be shared with plain.a.json/);
});

test("a mesh that was edited or linked since is not the bake's any more", (context) => {
  const { put, at, read, bake, refuse } = twoRigs(context);
  bake('mech', '-o', 'out/rig.json');
  put('out/meshes/head.glb', meshOf('sculpted'));
  refuse('other -o out/rig.json', /head.glb exists/);
  rmSync(at('out/meshes'), { recursive: true });
  symlinkSync(at('mech/meshes'), at('out/meshes'), 'junction');
  refuse('other -o out/rig.json', /head.glb exists/);
  bake('other', '--force', '-o', 'out/rig.json');
  assert.deepEqual(read('out/meshes/head.glb'), meshOf('other'));
});

test("a part's name never reaches a neighbour", (context) => {
  const { put, at, read, bake, refuse } = twoRigs(context);
  const rig = bipedRig({});
  rig.parts.push(partOf('notes.txt', 'hull'));
  put('named/rig.json', rig);
  put('named/voxel-anim.config.json', { mesh: '{part}' });
  put('named/notes.txt', 'from a stranger');
  put('out/notes.txt', 'mine');
  bake('named', '-o', 'out/rig.json');
  assert.equal(String(read('out/notes.txt')), 'mine');
  bake('named', '-o', 'fresh/rig.json');
  assert.ok(!existsSync(at('fresh/notes.txt')));

  put('named/notes.txt', meshOf('disguised'));
  refuse('named -o out/rig.json', /notes.txt exists/);
  // The first release listed no files.
  const unlisted = JSON.parse(read('out/rig.json'));
  for (const { extras } of unlisted.animations) delete extras?.walkerPreview;
  put('out/rig.json', unlisted);
  refuse('named -o out/rig.json', /notes.txt exists/);
});

test('a bake with no record of its own is known by its last clip', (context) => {
  const { put, read, at, bake, refuse } = twoRigs(context);
  const unmark = (json) => json.animations.forEach(({ extras }) => delete extras?.walkerPreview);
  bake('mech', '-o', 'out.glb');
  put('out.glb', withJson(read('out.glb'), unmark));
  bake('other', '-o', 'out.glb');

  bake('mech', '-o', 'out/rig.json');
  const rig = JSON.parse(read('out/rig.json'));
  unmark(rig);
  put('out/rig.json', { ...rig, animations: rig.animations.toReversed() });
  refuse('other -o out/rig.json', /not an earlier bake/);
  put('out/rig.json', rig);
  bake('other', '-o', 'out/rig.json');
  assert.deepEqual(readFileSync(at('out/meshes/head.glb')), meshOf('other'));
});

test('what the first release baked is replaced', needsReleased, (context) => {
  const { put, bake } = twoRigs(context);
  const meshes = readdirSync(join(releasedFolder, 'strider/meshes')).map((name) => `strider/meshes/${name}`);
  const outputs = ['strafe.glb', 'recording.glb', 'strider/rig.json'];
  for (const path of [...outputs, ...meshes]) put(path, readFileSync(join(releasedFolder, path)));
  const rig = bipedRig({});
  rig.parts.push(partOf('torso', 'hull'));
  put('mech/rig.json', rig);
  put('mech/meshes/torso.glb', meshOf('torso'));
  for (const path of outputs) bake('mech', '-o', path);
});
