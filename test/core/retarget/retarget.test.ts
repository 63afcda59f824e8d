import assert from 'node:assert/strict';
import { test } from 'node:test';
import { quat, vec3 } from 'gl-matrix';
import { GLTF_CONVENTIONS } from '../../../src/formats/gltf/read.js';
import { withClipsFrom } from '../../../src/pipeline/borrow-clips.js';
import { originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { assertNear, jointOf, partOf, readFiles } from '../../support/model-files.js';

const turn = (x, y, z) => quat.fromEuler([], x, y, z);
const track = (kind, target, ...keys) => ({
  kind,
  target,
  interpolation: 'linear',
  times: Float64Array.of(0, 1),
  values: Float64Array.from(keys.flat()),
});
const clipOf = (name, tracks) => ({ name, duration: 1, looping: true, autoPlay: false, tracks });

const BONES = [
  ['Armature', -1, [0, 0, 0]],
  ['Hips', 0, [0, 2, 0]],
  ...['Left', 'Right'].flatMap((side, index) => [
    [`${side}Thigh`, 1, [0.5 - index, 0, 0]],
    [`${side}Shin`, 2 + 3 * index, [0, -1, 0]],
    [`${side}Foot`, 3 + 3 * index, [0, -1, 0]],
  ]),
];
const [HIPS, THIGH, SHIN, FOOT, OTHER_FOOT] = [1, 2, 3, 4, 7];

/** A biped without meshes. `change` edits its nodes. */
function biped(change = () => {}, clips = []) {
  const nodes = BONES.map(([name, parent, at]) => ({
    name,
    parent,
    translation: [...at],
    rotation: turn(0, 0, 0),
    scale: [1, 1, 1],
  }));
  change(nodes);
  const rig = {
    format: 'glb',
    conventions: GLTF_CONVENTIONS,
    nodes,
    order: [...nodes.keys()],
    joints: [],
    bindings: [],
    meshes: [],
    clips,
  };
  return { source: 'biped', warnings: [], rig };
}

/** By its end the hips have gone 1 ahead, and the left leg sticks straight out in front of them. */
const kick = clipOf('kick', [
  track('translation', HIPS, [0, 2, 0], [0, 2, 1]),
  track('rotation', THIGH, turn(0, 0, 0), turn(-90, 0, 0)),
  ...[SHIN, FOOT].map((node) => track('translation', node, [0, -1, 0], [0, -1, 0])),
]);
const source = { ...biped(undefined, [kick]), source: 'source' };

function placeAtEnd({ rig }, node) {
  return originOf(new Pose(rig).sample(rig.clips[0], 1).updateWorld().world[node]);
}

for (const [how, rename] of Object.entries({
  'in another case': (name) => name.toUpperCase(),
  'in a namespace': (name) => `mixamorig:${name}`,
  'whose colon was dropped': (name) => `mixamorig1${name}`,
  'under an armature': (name) => `Armature|${name.replace(/(Left|Right)/, '$1_')}`,
})) {
  test(`names match ${how}`, async () => {
    const retargeted = await withClipsFrom(
      biped((nodes) => nodes.forEach((node) => (node.name = rename(node.name)))),
      source,
    );
    assertNear(placeAtEnd(retargeted, FOOT), [0.5, 2, 3]);
    assert.deepEqual(retargeted.warnings, []);
  });
}

test('namesakes are told apart by their path, not their order', async () => {
  const shorten = (nodes) => nodes.forEach((node) => (node.name = node.name.replace(/.*(Shin|Foot)/, '$1')));
  const swapped = biped((nodes) => {
    shorten(nodes);
    [nodes[2].name, nodes[5].name] = [nodes[5].name, nodes[2].name];
  });
  const bend = clipOf('bend', [track('rotation', SHIN, turn(0, 0, 0), turn(90, 0, 0))]);
  const retargeted = await withClipsFrom(swapped, biped(shorten, [bend]));
  assertNear(
    [FOOT, OTHER_FOOT].map((node) => placeAtEnd(retargeted, node)),
    [0.5, 0, 0, -0.5, 1, -1],
  );
});

test('bones keep their lengths, and the hips travel as far as the legs are long', async () => {
  const tall = biped((nodes) => {
    nodes[HIPS].translation[1] = 6;
    for (const shin of [3, 6]) nodes[shin].translation[1] = -5;
  });
  const retargeted = await withClipsFrom(tall, source);
  assertNear(
    [HIPS, SHIN, FOOT].map((node) => placeAtEnd(retargeted, node)),
    [0, 6, 3, 0.5, 6, 8, 0.5, 6, 9],
  );
});

test('a rig in centimetres, z up under a turned root, with other bone axes, moves the same', async () => {
  const converted = biped((nodes) => {
    Object.assign(nodes[0], { rotation: turn(-90, 0, 0), scale: [0.01, 0.01, 0.01] });
    for (const { translation } of nodes)
      vec3.scale(translation, vec3.transformQuat([], translation, turn(90, 0, 0)), 100);
  });
  assertNear(placeAtEnd(await withClipsFrom(converted, source), FOOT), [0.5, 2, 3], 1e-5);
});

test('a rig that faces the other way kicks the other way', async () => {
  const keyed = clipOf('kick', [...kick.tracks, track('rotation', 5, turn(0, 0, 0), turn(0, 0, 0))]);
  const turned = biped((nodes) => nodes.forEach(({ translation }) => (translation[0] *= -1)));
  assertNear(placeAtEnd(await withClipsFrom(turned, biped(undefined, [keyed])), FOOT), [-0.5, 2, -3]);
});

test('a source that rests in another pose gives the poses that it shows itself', async () => {
  const crouched = biped(
    (nodes) => {
      nodes[HIPS].translation[1] = 1.5;
      nodes[THIGH].rotation = turn(-40, 0, 0);
      nodes[SHIN].rotation = turn(90, 0, 0);
    },
    [kick],
  );
  assertNear(placeAtEnd(await withClipsFrom(biped(), crouched), FOOT), [0.5, 1, 2]);
});

test('borrowed clips come first and win a name, and what did not match is told', async () => {
  const walker = biped((nodes) => (nodes[FOOT].name = 'Paw'), [clipOf('kick', [])]);
  const wiggle = clipOf('wiggle', [kick.tracks[3]]);
  const { rig, warnings, own } = await withClipsFrom(walker, biped(undefined, [wiggle, kick]));
  assert.deepEqual(
    rig.clips.map(({ name, tracks }) => [name, tracks.length]),
    [
      ['kick', 3],
      ['kick (2)', 0],
    ],
  );
  assert.match(warnings.join(' '), /this rig lacks: "LeftFoot"\. .* left out: "wiggle"\.$/);
  assert.deepEqual([own, own.rig.clips[0].name], [walker, 'kick']);
});

test('no match at all, or no clips, is an error', async () => {
  const stranger = biped((nodes) => nodes.splice(1));
  await assert.rejects(withClipsFrom(stranger, source), {
    code: 'unmatched-clips',
    message: /source.*"Hips".*No legs were found in biped/,
  });
  await assert.rejects(withClipsFrom(source, biped()), { code: 'unmatched-clips', message: /no clips/ });
});

/** The biped's left leg as a `rig.json`, `size` times as large. Its x hinges are mirrored. */
async function machine(size, hip, animations = []) {
  const at = (x, y) => ({ pivot: [x * size, y * size, 0] });
  const doc = {
    parts: [
      partOf('Hips', undefined, at(0, 2).pivot),
      partOf('LeftThigh', 'Hips'),
      partOf('LeftShin', 'LeftThigh', at(0.5, 1).pivot),
    ],
    joints: [
      jointOf('Hips', 'z', 0, { kind: 'translation', max: 99 }),
      jointOf('LeftThigh', 'y', 0, at(0.5, 2)),
      jointOf('LeftThigh', 'x', 0, { name: hip, ...at(0.5, 2) }),
    ],
    animations,
  };
  return { ...(await readFiles(doc)), source: 'machine' };
}
const ramp = (joint, value) => ({
  joint,
  keyframes: [
    { tMs: 0, value: 0 },
    { tMs: 1000, value },
  ],
});
const hingedKick = {
  name: 'kick',
  periodMs: 1000,
  looping: false,
  tracks: [ramp('Hips_z', 1), ramp('hip', Math.PI / 2)],
};

test('joints match by name or by what they do, and slides are scaled', async () => {
  for (const hip of ['HIP', 'swing']) {
    const retargeted = await withClipsFrom(await machine(4, hip), await machine(1, 'hip', [hingedKick]));
    assertNear(placeAtEnd(retargeted, 2), [2, 8, 8]);
  }
});

test('clips cross between hinges and free bones', async () => {
  assertNear(
    placeAtEnd(await withClipsFrom(biped(), await machine(1, 'hip', [hingedKick])), FOOT),
    [0.5, 2, 3],
    1e-5,
  );
  const retargeted = await withClipsFrom(await machine(1, 'hip'), source);
  assertNear(new Pose(retargeted.rig).sample(retargeted.rig.clips[0], 1).jointValues, [1, 0, Math.PI / 2]);
});
