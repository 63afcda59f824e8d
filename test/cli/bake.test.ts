import assert from 'node:assert/strict';
import { linkSync, readdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { bake } from 'walker-preview/core';
import { assertValid, jsonOf } from '../support/baked-glb.js';
import { assertRefused, workshop } from './workshop.js';

test('a gait is written into new folders, the same as the library gives it', async (context) => {
  const { run, read, at } = workshop(context);
  const flags = '--gait trot --heading -90 --name sidle --cycles 2 --start 0.5'.split(' ');
  const { status, stdout, stderr } = run('builtin:hound', ...flags, '-o', 'new/deep/hound.GLB');
  assert.deepEqual([status, stderr, readdirSync(at('new/deep'))], [0, '', ['hound.GLB']]);
  assert.match(stdout, /sidle[^]*Wrote new.deep.hound.GLB \(\d+ kB\)/);
  const bytes = new Uint8Array(read('new/deep/hound.GLB'));
  await assertValid(bytes);
  const { name, extras } = jsonOf(bytes).animations.at(-1);
  assert.deepEqual(
    [name, extras.heading, extras.events.length, extras.events[0].time],
    ['sidle', -90, 8, 0.5],
  );
  const { files } = await bake('builtin:hound', {
    gait: 'trot',
    heading: -90,
    name: 'sidle',
    cycles: 2,
    start: 0.5,
  });
  assert.ok(Buffer.from(bytes).equals(files[0].bytes));
});

test('a list of headings may start with a minus, and a second run gives the same file', (context) => {
  const { run, read } = workshop(context);
  const args = 'builtin:hound --gait trot --heading -90,0,90 -o set.glb'.split(' ');
  assert.match(run(...args).stdout, /PASS +trot_left\n[^]*PASS +trot\n[^]*PASS +trot_right\n/);
  const first = read('set.glb');
  assert.equal(run(...args).status, 0);
  assert.deepEqual(read('set.glb'), first);
});

test('findings and notes are printed, and the status is still 0', (context) => {
  const { status, stdout } = workshop(context).run('bare', '--clip', 'walk', '-o', 'out.glb');
  assert.equal(status, 0);
  assert.match(stdout, /note: .*stand-in[^]*error (foot-slide|no-stance)/);
});

test('a rig.json takes its meshes to another folder, and leaves them be in its own', (context) => {
  const { run, read } = workshop(context);
  assert.match(run('mech/rig.json', '--clip', 'walk', '-o', 'out/rig.json').stdout, /and 1 file beside it/);
  assert.deepEqual(read('out/meshes/head.glb'), read('mech/meshes/head.glb'));
  assert.match(run('mech/rig.json', '--clip', 'walk', '-o', 'mech/second.json').stdout, /kB\)\.\n$/);
  assert.deepEqual(read('mech/second.json'), read('out/rig.json'));
});

test('the input and its meshes are safe under any other name', (context) => {
  const { run, at, contents } = workshop(context);
  symlinkSync(at('mech'), at('alias'), 'junction');
  linkSync(at('mech/rig.json'), at('twin.json'));
  const before = contents();
  for (const output of [
    'mech/rig.json',
    './none/../mech//rig.json',
    at('alias/rig.json'),
    'twin.json',
    'alias/meshes/head.glb',
  ]) {
    assertRefused(run('mech/rig.json', '--clip', 'walk', '-o', output), /part of the input.*--force/);
  }
  assert.deepEqual(contents(), before);
});

test('--force overwrites the input and any other file, and an earlier bake needs no force', (context) => {
  const { run, read, put } = workshop(context);
  assert.equal(run('bare/rig.json', '--gait', 'walk', '--force', '-o', 'bare/rig.json').status, 0);
  assert.deepEqual(
    JSON.parse(read('bare/rig.json')).animations.map(({ name }) => name),
    ['fidget', 'walk', 'biped_walk'],
  );
  put('out.glb', 'old');
  assert.equal(run('bare/rig.json', '--force', '-o', 'out.glb').status, 0);
  assert.equal(run('bare/rig.json', '--name', 'again', '-o', 'out.glb').status, 0);
  assert.equal(jsonOf(read('out.glb')).animations.at(-1).name, 'again');
});

test('a failure is one line, and leaves nothing behind', (context) => {
  const { run, put, contents } = workshop(context);
  put('blocked/meshes', 'a file where the meshes would go');
  put('folder.glb/keep', '');
  const before = contents();
  for (const [args, cause] of [
    ['mech -o blocked/rig.json', /a file stands where a folder is needed/],
    [`mech -o new/deep/${'long'.repeat(80)}.glb`, /cannot be written/],
    ['mech -o folder.glb', /is a folder/],
    ['mech', /needs -o/],
    ['-o out.glb', /needs one file/],
    ['. -o out.glb', /holds 2/],
    ['mech -o out.fbx', /must end in \.glb, \.json/],
    ['mech --cycles many -o new/out.glb', /cycles must be/],
    ['mech --heading 0,90 -o new/out.glb', /needs a gait.*--gait walk/],
    ['bare --gait trot -o new/out.glb', /does not fit 2 legs/],
    ['mech/meshes/head.glb -o new/rig.json', /bake it to \.glb/],
  ]) {
    assertRefused(run(...args.split(' ')), cause);
  }
  assert.deepEqual(contents(), before);
});

test('a terrain and the file in --clip-src are inputs too', async (context) => {
  const { put, read, run } = workshop(context);
  const other = Buffer.from((await bake('builtin:hound', { clip: 'walk' })).files[0].bytes);
  put('other.glb', other);
  for (const flags of [
    ['--clip-src', 'other.glb'],
    ['--gait', 'walk', '--terrain', './other.glb'],
  ]) {
    assert.match(run('builtin:hound', ...flags, '-o', 'other.glb').stderr, /--force/);
    assert.ok(read('other.glb').equals(other));
  }
});
