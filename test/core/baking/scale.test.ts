import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, check, fix } from '../../../src/core-node.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid, jsonOf, openGlb, place, poseAt, verticesOf } from '../../support/baked-glb.js';
import { exportedBiped } from '../../support/exported.js';
import { assertNear, toBytes } from '../../support/model-files.js';
import { assertSameSpeed, roughWalk, saved } from './blockbench.js';

const scale = 1 / 16;

async function posesOf(bytes) {
  const gltf = await openGlb(bytes);
  const poses = gltf
    .getRoot()
    .listAnimations()
    .map((animation) => poseAt(animation, 0.3));
  return poses.flatMap((pose) => verticesOf(gltf).flatMap((vertex) => place(vertex, pose)));
}

for (const [kind, input] of Object.entries({
  'a project': saved({ animations: [roughWalk()] }),
  'a bare rig.json': toBytes(bipedRig({})),
  'a glTF': await exportedBiped(),
})) {
  test(`${kind} is scaled with all its clips and their speeds`, async () => {
    const settings = { gait: 'walk', heading: [0, 90] };
    const [plain, small] = [await bake(input, settings), await bake(input, { ...settings, scale })];
    const [before, after] = [plain, small].map(({ files }) => files[0].bytes);
    await assertValid(after);
    assertNear(
      await posesOf(after),
      (await posesOf(before)).map((value) => value * scale),
      1e-4,
    );
    const speedsOf = (bytes) =>
      jsonOf(bytes)
        .animations.slice(-2)
        .flatMap(({ extras }) => [extras.speed, extras.walkerPreview.speed]);
    assertNear(
      speedsOf(after),
      speedsOf(before).map((speed) => speed * scale),
      1e-5,
    );

    const [again] = (await check(after, { clip: small.report.name })).clips;
    assert.deepEqual([again.verdict, again.gait], [plain.report.verdict, plain.report.gait]);
    for (const field of ['speed', 'beltSpeed', 'stride']) {
      assertSameSpeed(small.report[field], plain.report[field] * scale, 0.002);
      assertSameSpeed(again[field], small.report[field]);
    }
    const [seconds, stride] = jsonOf(after).animations.at(-2).extras.walkerPreview.judged.fingerprint;
    assertNear([seconds, stride], [again.duration, again.stride], 0.02);
  });
}

test('a fix is scaled too, with the speed given in the units of the input', async () => {
  const { files } = await fix(saved({ animations: [roughWalk()] }), { speed: 16, scale });
  assertNear(jsonOf(files[0].bytes).animations[0].extras.speed, 1, 1e-3);
});
