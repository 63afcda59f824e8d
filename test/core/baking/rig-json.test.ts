import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../src/core-node.js';
import { fitCurve } from '../../../src/formats/write/rig-json/fit-curve.js';
import { rigJsonText } from '../../../src/formats/write/rig-json/text.js';
import { Pose } from '../../../src/rig/pose.js';
import { loadWalker } from '../../../src/walkers/index.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid, jsonOf, measureGlb } from '../../support/baked-glb.js';
import {
  assertNear,
  GltfBuilder,
  jointOf,
  partOf,
  posedVertices,
  readFiles,
  toBytes,
} from '../../support/model-files.js';

async function baked(input, settings) {
  const { files, report } = await bake(input, { format: 'rig-json', ...settings });
  const text = Buffer.from(files[0].bytes).toString();
  const sidecars = Object.fromEntries(files.slice(1).map(({ path, bytes }) => [path, bytes]));
  const reopened = { bytes: files[0].bytes, readSidecar: (path) => sidecars[path] };
  return { text, doc: JSON.parse(text), sidecars, reopened, report };
}

test('the text follows the writing rules', () => {
  const joint = {
    note: [1],
    drive: 'caller',
    rest: -0,
    max: 2,
    min: -1e-7,
    pivot: [1, 2, 3],
    axis: 'x',
    kind: 'rotation',
    part: 'a',
    name: 'j',
  };
  const keyframes = [{ inHandle: [-3, 0.5], value: 1, tMs: 0, outHandle: null }];
  const doc = {
    version: 2,
    animations: [{ tracks: [{ keyframes, joint: 'j' }], looping: true, periodMs: 1000, name: 'w' }],
    joints: [{ ...joint, offset: [0, 0, 0], orient: [0, 1, 0] }],
    parts: [{ parent: null, name: 'a' }],
  };
  const text = rigJsonText(doc);
  assert.equal(
    text.replace(/\s/g, ''),
    '{"parts":[{"name":"a","pivot":[0,0,0]}],' +
      '"joints":[{"name":"j","part":"a","kind":"rotation","axis":"x","pivot":[1,2,3],"min":-1e-7,"max":2.0,"rest":-0.0,' +
      '"orient":[0.0,1.0,0.0],"drive":"caller","note":[1]}],' +
      '"animations":[{"name":"w","periodMs":1000,"looping":true,"autoPlay":false,"joints":[],"tracks":[{"joint":"j",' +
      '"keyframes":[{"tMs":0,"value":1.0,"interp":"linear","inHandle":[-3.0,0.5]}]}]}],"version":2}',
  );
  assert.equal(
    text.replace('-0.0', '0').replace(/\.0\b/g, ''),
    `${JSON.stringify(JSON.parse(text), null, 2)}\n`,
  );
});

/** Handles at thirds make each segment a cubic in time, which needs no search to evaluate. */
function valueAt(keys, ms) {
  const index = Math.min(
    keys.length - 2,
    keys.findLastIndex(({ tMs }) => tMs <= ms),
  );
  const [from, to] = keys.slice(index);
  const share = (ms - from.tMs) / (to.tMs - from.tMs);
  const points = [from.value, from.value + from.outHandle[1], to.value + to.inHandle[1], to.value];
  return points.reduce(
    (sum, point, power) => sum + [1, 3, 3, 1][power] * share ** power * (1 - share) ** (3 - power) * point,
    0,
  );
}

function fit(shape, periodMs, tolerance) {
  const values = Array.from({ length: 121 }, (_, index) => shape(index / 120));
  return fitCurve({ values, periodMs, tolerances: values.map(() => tolerance) });
}

test('a smooth wave gets a few smooth keys that stay within tolerance', () => {
  const amplitude = fc.double({ min: 0.05, max: 0.5, noNaN: true });
  const property = fc.property(
    amplitude,
    amplitude,
    fc.integer({ min: 200, max: 5000 }),
    (first, second, periodMs) => {
      const shape = (phase) =>
        first * Math.sin(2 * Math.PI * phase) + second * Math.cos(4 * Math.PI * phase + 1);
      const keys = fit(shape, periodMs, 0.002);
      assert.ok(keys.length <= 16, `${keys.length} keys`);
      assert.deepEqual([keys[0].tMs, keys.at(-1).tMs, keys.at(-1).value], [0, periodMs, keys[0].value]);
      for (let ms = 0; ms <= periodMs; ms += 7) assertNear(valueAt(keys, ms), shape(ms / periodMs), 0.0022);
      for (const { inHandle, outHandle } of keys.slice(1, -1))
        assertNear(inHandle[1] / inHandle[0], outHandle[1] / outHandle[0]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a thump keeps its corner', () => {
  const keys = fit((phase) => Math.max(0, 1 - (4 * phase - 1) ** 2), 1200, 0.001);
  assert.deepEqual(
    keys.map(({ tMs }) => tMs),
    [0, 600, 1200],
  );
  assertNear([keys[1].inHandle, keys[1].outHandle], [-200, 4 / 3, 200, 0]);
});

test('the sparse keys of a quick, smooth swing are not taken for stray ones', async () => {
  const { report } = await bake('builtin:hound', { clip: 'walk', format: 'rig-json' });
  assert.deepEqual(report.findings, []);
});

test('a stride of a few milliseconds still has ascending keys', () => {
  const times = fit((phase) => Math.sin(2 * Math.PI * phase), 3, 0.001).map(({ tMs }) => tMs);
  assert.deepEqual(times, [0, 1, 2, 3]);
});

for (const [name, settings] of [
  ['strider', { gait: 'walk', heading: 45, weight: 1 }],
  ['hound', { gait: 'gallop' }],
  ['fortress', { gait: 'wave' }],
  ['hound', { gait: 'walk', weight: 1 }],
]) {
  test(`the ${name}'s ${settings.gait} gets sparse keys within its limits, and its feet stay planted`, async () => {
    const { doc, reopened, report } = await baked(`builtin:${name}`, settings);
    const { tracks, periodMs, extras } = doc.animations.at(-1);
    const counts = tracks.map(({ keyframes }) => keyframes.length);
    assert.ok(
      counts.reduce((sum, count) => sum + count) / counts.length < 14 && Math.max(...counts) <= 20,
      `${counts}`,
    );
    for (const { joint, keyframes } of tracks) {
      const { min, max } = doc.joints.find((candidate) => candidate.name === joint);
      assert.deepEqual(
        [keyframes[0].tMs, keyframes.at(-1).tMs, keyframes.at(-1).value],
        [0, periodMs, keyframes[0].value],
      );
      keyframes.forEach(({ tMs, value }, index) => {
        assert.ok(
          Number.isInteger(tMs) && tMs > (keyframes[index - 1]?.tMs ?? -1) && value >= min && value <= max,
        );
      });
    }
    const [again] = (await check(reopened, { clip: report.name })).clips;
    assert.deepEqual([again.verdict, again.gait], [report.verdict, report.gait]);
    const { files } = await bake(reopened, { clip: report.name, speed: extras.speed });
    const { slide } = await measureGlb(files[0].bytes, (node) => node.includes('foot'));
    assert.ok(slide < 0.005, `slide is ${slide}`);
  });
}

test('a built-in is written with its joints, and with part meshes in the plain layout', async () => {
  const { doc, sidecars } = await baked('builtin:spider', {});
  const [{ rig }, built] = await Promise.all([readFiles(doc, sidecars), loadWalker('spider')]);
  assertNear(posedVertices(rig), posedVertices(built.rig), 1e-4);
  assertNear(
    rig.joints.map(({ axis, min, max }) => [...axis, min, max]),
    built.rig.joints.map(({ axis, min, max }) => [...axis, min, max]),
  );
  assert.ok([...doc.parts, ...doc.joints].every(({ pivot }) => pivot.every(Number.isInteger)));
  const mesh = sidecars[`meshes/${doc.parts[0].name}.glb`];
  await assertValid(mesh);
  const { accessors, materials } = jsonOf(mesh);
  assert.deepEqual(
    accessors.map(({ bufferView, componentType }) => [bufferView, componentType]),
    [
      [0, 5126],
      [1, 5126],
      [2, 5126],
      [3, 5125],
    ],
  );
  assert.equal(materials, undefined);
});

test('all that the source held is kept, and the events follow cycles and start', async () => {
  const source = bipedRig({});
  source.studio = { palette: ['#112233'] };
  source.parts[0].tag = 'core';
  source.animations[0].tracks.push({ joint: 'gone', keyframes: [], muted: true });
  const beside = {
    'voxel-anim.config.json': toBytes({ mesh: 'shapes/{part}.glb' }),
    'shapes/head.glb': new GltfBuilder().meshNode().glb(),
  };
  const input = { bytes: toBytes(source), readSidecar: (path) => beside[path] ?? toBytes('<html></html>') };
  assert.deepEqual((await baked(input, { clip: 'fidget' })).sidecars, beside);

  const { doc } = await baked(toBytes(source), {
    gait: 'walk',
    frequency: 1.25,
    speed: 10,
    cycles: 2,
    start: 0.5,
  });
  const { name, periodMs, tracks, extras } = doc.animations.pop();
  assert.deepEqual(doc, JSON.parse(JSON.stringify(source)));
  assert.deepEqual([name, periodMs, extras.speed], ['biped_walk', 2100, 10]);
  assert.deepEqual(
    extras.events.map(({ leg, time }) => `${leg} ${time}`),
    ['L 0.5', 'R 0.9', 'L 1.3', 'R 1.7'],
  );
  for (const { keyframes } of tracks) assert.deepEqual([keyframes[0].tMs, keyframes.at(-1).tMs], [500, 2100]);
});

test('a repeated clip plays as the clip does when looped, whatever its keys', async () => {
  const interp = fc.constantFrom('constant', 'linear', 'bezier', 'ease-in', 'ease-out', 'ease-in-out');
  const key = fc.record({
    tMs: fc.nat(10).map((tenth) => 100 * tenth),
    value: fc.integer({ min: -2, max: 2 }),
    interp,
  });
  const keys = fc.uniqueArray(key, { selector: ({ tMs }) => tMs, minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(keys, fc.boolean(), async (unsorted, looping) => {
    const tracks = [
      { joint: 'a_x', keyframes: unsorted.toSorted((first, second) => first.tMs - second.tMs) },
    ];
    const source = {
      parts: [partOf('a')],
      joints: [jointOf('a', 'x', 0)],
      animations: [{ name: 'nod', periodMs: 1000, looping, tracks }],
    };
    const { rig } = await readFiles((await baked(toBytes(source), { clip: 'nod', cycles: 3 })).doc);
    const valueOf = (clip, phase) => new Pose(rig).sample(rig.clips[clip], phase).jointValues[0];
    // A jump at the seam takes the last millisecond of the cycle, and hurries the segment before it.
    const tolerance = Math.abs(valueOf(0, 1 - 1e-9) - valueOf(0, 0)) > 1e-3 ? 0.08 : 1e-3;
    for (let time = 0.013; time < 3; time += 0.05)
      assertNear(valueOf(1, time / 3), valueOf(0, time % 1), tolerance);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('more cycles than a file can bear are refused', async () => {
  for (const format of ['glb', 'rig-json']) {
    await assert.rejects(bake('builtin:centipede', { format, cycles: 1000 }), {
      code: 'too-large',
      message: /at most \d+ fit\.$/,
    });
  }
});
