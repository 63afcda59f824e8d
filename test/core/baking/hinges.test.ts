import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, check } from '../../../src/core-node.js';
import { assertNear, posedVertices, readFiles } from '../../support/model-files.js';
import { cube, group } from '../formats/bbmodel/project.js';
import { assertSameSpeed, jsonIn, roughWalk, saved, walker } from './blockbench.js';

const besideOf = ({ files }) => Object.fromEntries(files.slice(1).map(({ path, bytes }) => [path, bytes]));

test('rigid parts become a rig.json that stands and moves as they did', async () => {
  // Pivots between the whole numbers, a rest rotation, and a name that is no file's.
  const flag = group('../a/Flag', [0.5, 20.25, 2], [cube([0, 20, 2], [1, 26, 3])], { rotation: [20, 30, 0] });
  const hips = {
    thigh_l: { origin: [-2.5, 11.5, 0.5], rotation: [0, 10, 0] },
    thigh_r: { origin: [2.5, 11.5, 0.5], rotation: [0, -10, 0] },
  };
  const wave = { '../a/Flag': roughWalk().animators['id-thigh_l'].keyframes };
  const input = saved({ animations: [roughWalk({}, wave)] }, walker({ more: [flag], hips }));
  const baked = await bake(input, { format: 'rig-json', gait: 'walk' });
  const beside = besideOf(baked);
  for (const path of Object.keys(beside)) assert.match(path, /^meshes\/[^./][^/]*\.glb$/);
  const { parts, joints } = jsonIn(baked);
  assert.ok([...parts, ...joints].every(({ pivot }) => pivot.every(Number.isInteger)));

  const [before, after] = [await readFiles(input), await readFiles(baked.files[0].bytes, beside)];
  assertNear(posedVertices(after.rig), posedVertices(before.rig), 1e-4);
  for (const phase of [0.1, 0.6])
    assertNear(posedVertices(after.rig, phase), posedVertices(before.rig, phase), 0.25);

  const meant = await check(input, { gait: 'walk' });
  const again = await check(
    { bytes: baked.files[0].bytes, readSidecar: (path) => beside[path] },
    { clip: baked.report.name },
  );
  assert.deepEqual(
    [again.rig.legs, again.rig.forward, again.clips[0].verdict],
    [meant.rig.legs, '-z', 'pass'],
  );
  assertSameSpeed(again.clips[0].speed, meant.clips[0].speed);
});
